"""The moves of a position among rivals, grouped by their pushes.

Every set of tiles here is in the places that they have before the move, so it answers for any card.
"""

from typing import Annotated

import numpy as np

from mazesolve.game.tiles import TILES
from mazesolve.kernels.ahead import ROTATION, ROTATION_COUNT, SIDES_AT
from mazesolve.kernels.bitboard import (
    SPARE_INDEX,
    Maze,
    carry,
    flood,
    push,
    slid,
    slide_at,
    tile_on,
)
from mazesolve.kernels.bits import Ints, count, lowest
from mazesolve.kernels.jit import inlined, subroutine
from mazesolve.kernels.records import Struct
from mazesolve.kernels.turn import (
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
from mazesolve.kernels.vectors import PADDED, WIDTH

MOST_PUSHES = 4 * WIDTH
MOST_MOVES = MOST_PUSHES * 49


class MoveList(Struct):
    """A push is known by its number, as in `ahead`, and a move by its index in this list."""

    count: int
    pushes: int  # the set of those that are listed
    code: Annotated[Ints, MOST_MOVES]  # the packed move
    push: Annotated[Ints, MOST_MOVES]  # the moves of one push are listed together
    touched: Annotated[Ints, MOST_MOVES]  # where the move can collect
    reach: Annotated[Ints, MOST_PUSHES]  # where the mover can walk after the push
    ends: Annotated[Ints, MOST_PUSHES]  # the squares on which its listed moves end


ARROW_OF_ELEMENT = [*range(WIDTH), *[0] * (PADDED - WIDTH)]


def _ranks_closed_first() -> Ints:
    """By the spare, a place in the order and an arrow: the rank of a rotation.

    Those with the fewest sides on the board come first. A straight or a corner is then a dead end,
    and a T at least cuts the corridor along the edge.
    """
    ranks = np.zeros((16, 4, PADDED), np.int64)
    for tile in TILES:
        for element, (inward, left, right) in enumerate(SIDES_AT[ARROW_OF_ELEMENT].tolist()):
            rotations = ROTATION[tile, : ROTATION_COUNT[tile]].tolist()
            closed_first = sorted(
                ((way & (inward | left | right)).bit_count(), not way & inward, rank)
                for rank, way in enumerate(rotations)
            )
            ranks[tile, : len(rotations), element] = [rank for *_, rank in closed_first]
    return ranks


CLOSED_FIRST = _ranks_closed_first()


@subroutine
def list_moves(moves: MoveList, state: State, pushes: int, is_short: bool) -> None:
    """List the moves of a set of `pushes`.

    The short list has half as many: each walk only with the most closed rotation that allows it.
    It keeps every rotation where no single one blocks best, which is for a T, and when another
    pawn is put on the new tile.
    """
    maze, seat = maze_in(state), state.mover
    spare, others = tile_on(maze, SPARE_INDEX), other_pawns(state, seat)
    moves.count = moves.pushes = 0
    for arrow in range(WIDTH):
        slide, reached = slide_at(arrow), 0
        start, barred = carry(state.pawns[seat], slide), carry(barred_for(state, seat), slide)
        passable = carry(passable_for(state, seat), slide)
        keeps_all = not is_short or count(spare) == 3 or others >> slide.exit & 1 == 1
        for place in range(ROTATION_COUNT[spare]):
            rank = CLOSED_FIRST[spare, place, arrow]
            number, tile = rank * WIDTH + arrow, ROTATION[spare, rank]
            if pushes >> number & 1:
                reach = flood(slid(maze, slide, tile), start)
                ends = end_squares(reach, start, barred)
                if not keeps_all and not reach & ~reached & passable:
                    ends &= ~reached
                reached |= reach
                _add_push(moves, number, tile, reach, ends, passable)


@inlined
def _add_push(
    moves: MoveList, number: int, tile: int, reach: int, ends: int, passable: int
) -> None:
    arrow = number % WIDTH
    back = slide_at(arrow ^ 1)
    moves.pushes |= (ends != 0) << number
    moves.reach[number], moves.ends[number] = push(reach, back), ends
    while ends:
        move, end, ends = moves.count, lowest(ends), ends & ends - 1
        moves.code[move], moves.push[move] = packed(arrow, tile, end, end), number
        moves.touched[move] = push(touched_squares(reach, 1 << end, passable), back)
        moves.count += 1


@inlined
def maze_after(state: State, move: int) -> Maze:
    arrow, tile, _, _ = unpacked(move)
    return slid(maze_in(state), slide_at(arrow), tile)


@inlined
def starts_push(moves: MoveList, move: int) -> bool:
    """Whether `move` is the first of its push."""
    return move == 0 or bool(moves.push[move] != moves.push[move - 1])
