"""Every move among rivals, and what is one turn from each pawn after each reply to it.

A *reply* here is an arrow, with the spare turned to close the most, as one who blocks would.
The twelve replies are the elements of a `Vector`. A *row* is a pawn: the mover's after one move,
or another's after one push. Every set of tiles is in the places that they have before the move, so
one flood answers for any card.
"""

from typing import Any

import numpy as np

from mazesolve.game.tiles import TILES
from mazesolve.kernels.ahead import (
    EVERY_REVERSE,
    ROTATION_COUNT,
    SIDES_AT,
    flood_any_rotation,
)
from mazesolve.kernels.bitboard import (
    EVERY_SLIDE,
    SPARE_INDEX,
    Bits,
    Maze,
    carry,
    flood,
    push,
    slid,
    slide_at,
    tile_on,
)
from mazesolve.kernels.bits import count, lowest
from mazesolve.kernels.floats import LANES, only, store_floats
from mazesolve.kernels.jit import inlined, subroutine
from mazesolve.kernels.regions import REGION_FIELDS, find_regions, lay_boards, near_to
from mazesolve.kernels.turn import (
    MOST_SEATS,
    State,
    barred_for,
    end_squares,
    maze_in,
    other_pawns,
    packed,
    passable_for,
    touched_squares,
    unpacked,
)
from mazesolve.kernels.vectors import PADDED, WIDTH, store_vector, vector_in

EVERY_MOVE, NO_MOVE = -1, 0
MOST_PUSHES = 48
MOST_MOVES = MOST_PUSHES * 49
_OTHERS = MOST_PUSHES * MOST_SEATS  # the rows of the other pawns come first

MOVES = np.dtype(
    [
        # By row and place: how many replies leave it one turn away.
        ("ways", np.float32, (_OTHERS + MOST_MOVES, LANES)),
        ("near", np.int64, (_OTHERS + MOST_MOVES, PADDED)),  # by row and reply: those places
        ("walks", np.int64, (MOST_PUSHES, PADDED)),  # by reply: where its own player can walk
        *REGION_FIELDS,  # of the push in hand
        ("code", np.int64, MOST_MOVES),
        ("push", np.int64, MOST_MOVES),  # the moves of one push share a number
        ("touched", np.int64, MOST_MOVES),  # where it can collect
        ("count", np.int64),
        ("takeable", np.int64),  # where any move can collect
    ],
    align=True,
)
Moves = Any

_ARROW_OF_ELEMENT = [*range(WIDTH), *[0] * (PADDED - WIDTH)]
# By the spare, a rank and an arrow: its rotations, those with the fewest sides on the board first.
# A straight or a corner is then a dead end. A T at least cuts the corridor along the edge.
_CLOSED_FIRST = np.zeros((16, 4, PADDED), np.int64)
for _tile in TILES:
    for _element, (_inward, _left, _right) in enumerate(SIDES_AT[_ARROW_OF_ELEMENT].tolist()):
        _ways = sorted(
            ((way & (_inward | _left | _right)).bit_count(), not way & _inward, way)
            for way in map(int, _tile.rotations)
        )
        _CLOSED_FIRST[_tile, : len(_ways), _element] = [way for *_, way in _ways]
# By an arrow, or WIDTH for none: all bits, except in the element of its reverse.
_BUT_REVERSE = -1 * ((np.arange(WIDTH + 1) ^ 1)[:, None] != _ARROW_OF_ELEMENT)


@inlined
def row_of_move(move: int) -> int:
    return _OTHERS + move


@inlined
def row_of_other(push_number: int, later: int) -> int:
    """The row of the pawn that plays `later` turns after the mover."""
    return push_number * MOST_SEATS + later


@subroutine
def list_moves(moves: Moves, state: State, arrows: int, also: int) -> None:
    """List each walk with the most closed push that allows it, and `also` a move, or EVERY_MOVE.

    The short list has half of the moves. It keeps every rotation where no single one blocks best:
    for a T, and when another pawn is put on the new tile.
    """
    maze, seat = maze_in(state), state.mover
    spare = tile_on(maze, SPARE_INDEX)
    moves.count = moves.takeable = pushes = 0
    others = other_pawns(state, seat)
    while arrows:
        arrow, arrows, listed = lowest(arrows), arrows & arrows - 1, 0
        slide = slide_at(arrow)
        start, barred = carry(state.pawns[seat], slide), carry(barred_for(state, seat), slide)
        keeps_all = also == EVERY_MOVE or count(spare) == 3 or others >> slide.exit & 1 == 1
        for rank in range(ROTATION_COUNT[spare]):
            tile = _CLOSED_FIRST[spare, rank, arrow]
            after = slid(maze, slide, tile)
            reach = flood(after, start)
            ends = end_squares(reach, start, barred)
            if not keeps_all and not reach & ~listed & carry(passable_for(state, seat), slide):
                ends &= ~listed | (unpacked(also)[:2] == (arrow, tile)) << unpacked(also)[2]
            listed |= reach
            if ends:
                blocking = vector_in(_CLOSED_FIRST[tile_on(after, SPARE_INDEX), 0])
                lay_boards(moves, slid(after, EVERY_SLIDE, blocking))
                _fill_next(moves, state, after, arrow, pushes)
                _fill_later(moves, state, ends, arrow, pushes)
                _list_walks(moves, state, packed(arrow, tile, 0, 0), reach, ends, pushes)
                pushes += 1


@inlined
def _fill_next(moves: Moves, state: State, maze: Maze, arrow: int, number: int) -> None:
    """The next player walks as it replies."""
    walks = flood_any_rotation(maze, carry(_pawn_after(state, 1, arrow), EVERY_SLIDE))
    store_vector(moves.walks[number], _as_before(state, walks, arrow))
    find_regions(moves, walks, state.allow_reverse, False)
    _fill_row(moves, state, row_of_other(number, 1), walks, arrow)


@inlined
def _fill_later(moves: Moves, state: State, ends: int, arrow: int, number: int) -> None:
    """The later players stand where they are. Their regions are found with those of `ends`."""
    for later in range(2, state.seats):
        ends |= _pawn_after(state, later, arrow)
    find_regions(moves, carry(ends, EVERY_SLIDE), state.allow_reverse, True)
    for later in range(2, state.seats):
        starts = carry(_pawn_after(state, later, arrow), EVERY_SLIDE)
        _fill_row(moves, state, row_of_other(number, later), starts, arrow)


@inlined
def _pawn_after(state: State, later: int, arrow: int) -> int:
    pawn: int = carry(state.pawns[(state.mover + later) % state.seats], slide_at(arrow))
    return pawn


@inlined
def _list_walks(moves: Moves, state: State, code: int, reach: int, ends: int, number: int) -> None:
    arrow = unpacked(code)[0]
    passable = carry(passable_for(state, state.mover), slide_at(arrow))
    while ends:
        move, end, ends = moves.count, lowest(ends), ends & ends - 1
        moves.code[move], moves.push[move] = code | packed(0, 0, end, end), number
        moves.touched[move] = push(touched_squares(reach, 1 << end, passable), slide_at(arrow ^ 1))
        moves.takeable |= moves.touched[move]
        _fill_row(moves, state, row_of_move(move), carry(1 << end, EVERY_SLIDE), arrow)
        moves.count += 1


@subroutine
def _fill_row(moves: Moves, state: State, row: int, starts: Bits, first_arrow: int) -> None:
    """`starts` are the squares of a pawn after each reply to a push at `first_arrow`."""
    store_vector(moves.near[row], _as_before(state, near_to(moves, starts), first_arrow))
    ones = twos = fours = eights = 0  # each place's count, in binary
    for reply in range(WIDTH):
        ones, over = _half_sum(ones, moves.near[row, reply])
        twos, over = _half_sum(twos, over)
        fours, over = _half_sum(fours, over)
        eights |= over
    ways = only(ones, 1.0) + only(twos, 2.0) + only(fours, 4.0) + only(eights, 8.0)
    store_floats(moves.ways[row], ways)


@inlined
def _half_sum(some: int, others: int) -> tuple[int, int]:
    return some ^ others, some & others


@inlined
def _as_before(state: State, tiles: Bits, arrow: int) -> Bits:
    """Tiles after each reply to a push at `arrow`, in their places before that push."""
    allowed = vector_in(_BUT_REVERSE[WIDTH if state.allow_reverse else arrow])
    return push(push(tiles, EVERY_REVERSE), slide_at(arrow ^ 1)) & allowed
