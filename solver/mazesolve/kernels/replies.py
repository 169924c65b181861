"""For each listed move, what is one turn from each pawn after each reply to it.

A *reply* here is an arrow, with the spare turned to close the most, as one who blocks would.
The twelve replies are the elements of a `Vector`. A *row* is a pawn: the mover's after one move,
or another's after one push. Every set of tiles is in the places that they have before the move, so
one flood answers for any card.
"""

from typing import Annotated

import numpy as np

from mazesolve.kernels.ahead import EVERY_REVERSE, ROTATION, flood_any_rotation
from mazesolve.kernels.beliefs import seat_after
from mazesolve.kernels.bitboard import (
    EVERY_SLIDE,
    SPARE_INDEX,
    Bits,
    Maze,
    carry,
    push,
    slid,
    slide_at,
    tile_on,
)
from mazesolve.kernels.bits import Ints
from mazesolve.kernels.floats import LANES, only, store_floats
from mazesolve.kernels.jit import inlined, subroutine
from mazesolve.kernels.listing import (
    ARROW_OF_ELEMENT,
    CLOSED_FIRST,
    MOST_MOVES,
    MOST_PUSHES,
    MoveList,
    maze_after,
    starts_push,
)
from mazesolve.kernels.records import Float32s, Struct
from mazesolve.kernels.regions import Regions, find_regions, lay_boards, near_to
from mazesolve.kernels.turn import MOST_SEATS, State, unpacked
from mazesolve.kernels.vectors import PADDED, WIDTH, store_vector, vector_in

_OTHERS = MOST_PUSHES * MOST_SEATS  # the rows of the other pawns come first


class Replies(Struct):
    # By row and place: how many replies leave it one turn away.
    ways: Annotated[Float32s, _OTHERS + MOST_MOVES, LANES]
    near: Annotated[Ints, _OTHERS + MOST_MOVES, PADDED]  # by row and reply: those places
    walks: Annotated[Ints, MOST_PUSHES, PADDED]  # by push and reply: where its player can walk
    regions: Regions  # of the push in hand


# By the spare and an arrow: its most closed rotation.
_MOST_CLOSED = np.take_along_axis(ROTATION, CLOSED_FIRST[:, 0], axis=1)
# By an arrow, or WIDTH for none: all bits, except in the element of its reverse.
_BUT_REVERSE = -1 * ((np.arange(WIDTH + 1) ^ 1)[:, None] != ARROW_OF_ELEMENT)


@inlined
def row_of_move(move: int) -> int:
    return _OTHERS + move


@inlined
def row_of_other(push_number: int, later: int) -> int:
    """The row of the pawn that plays `later` turns after the mover."""
    return push_number * MOST_SEATS + later


@subroutine
def list_replies(replies: Replies, moves: MoveList, state: State) -> None:
    for move in range(moves.count):
        arrow, _, end, _ = unpacked(moves.code[move])
        if starts_push(moves, move):
            number, after = moves.push[move], maze_after(state, moves.code[move])
            blocking = vector_in(_MOST_CLOSED[tile_on(after, SPARE_INDEX)])
            lay_boards(replies.regions, slid(after, EVERY_SLIDE, blocking))
            _fill_next(replies, state, after, arrow, number)
            _fill_later(replies, state, moves.ends[number], arrow, number)
        _fill_row(replies, state, row_of_move(move), carry(1 << end, EVERY_SLIDE), arrow)


@inlined
def _fill_next(replies: Replies, state: State, maze: Maze, arrow: int, number: int) -> None:
    """The next player walks as it replies."""
    walks = flood_any_rotation(maze, carry(_pawn_after(state, 1, arrow), EVERY_SLIDE))
    store_vector(replies.walks[number], _as_before(state, walks, arrow))
    find_regions(replies.regions, walks, state.allow_reverse, False)
    _fill_row(replies, state, row_of_other(number, 1), walks, arrow)


@inlined
def _fill_later(replies: Replies, state: State, ends: int, arrow: int, number: int) -> None:
    """The later players stand where they are. Their regions are found with those of `ends`."""
    for later in range(2, state.seats):
        ends |= _pawn_after(state, later, arrow)
    find_regions(replies.regions, carry(ends, EVERY_SLIDE), state.allow_reverse, True)
    for later in range(2, state.seats):
        starts = carry(_pawn_after(state, later, arrow), EVERY_SLIDE)
        _fill_row(replies, state, row_of_other(number, later), starts, arrow)


@inlined
def _pawn_after(state: State, later: int, arrow: int) -> int:
    pawn: int = carry(state.pawns[seat_after(state, later)], slide_at(arrow))
    return pawn


@subroutine
def _fill_row(replies: Replies, state: State, row: int, starts: Bits, first_arrow: int) -> None:
    """`starts` are the squares of a pawn after each reply to a push at `first_arrow`."""
    near = near_to(replies.regions, starts)
    store_vector(replies.near[row], _as_before(state, near, first_arrow))
    ones = twos = fours = eights = 0  # each place's count, in binary
    for reply in range(WIDTH):
        ones, over = _half_sum(ones, replies.near[row, reply])
        twos, over = _half_sum(twos, over)
        fours, over = _half_sum(fours, over)
        eights |= over
    ways = only(ones, 1.0) + only(twos, 2.0) + only(fours, 4.0) + only(eights, 8.0)
    store_floats(replies.ways[row], ways)


@inlined
def _half_sum(some: int, others: int) -> tuple[int, int]:
    return some ^ others, some & others


@inlined
def _as_before(state: State, tiles: Bits, arrow: int) -> Bits:
    """Tiles after each reply to a push at `arrow`, in their places before that push."""
    allowed = vector_in(_BUT_REVERSE[WIDTH if state.allow_reverse else arrow])
    return push(push(tiles, EVERY_REVERSE), slide_at(arrow ^ 1)) & allowed
