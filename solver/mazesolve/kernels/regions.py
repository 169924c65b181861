"""What is one turn from many squares, on the twelve boards that the replies to a push leave.

A *region* is what corridors join after one more push, with a gap where the spare comes in. Most
squares share theirs with others, so each region is flooded once, and a square is then looked up
among them. In all its rotations, the new tile only adds the regions at its *doors*:

    edge   gap   edge      A straight joins the two edges, a corner an edge and the inner door,
          inner            a T or a crossing all three, and a dead end none.

The floods run on a pair of vectors, for an arrow and its reverse:

    element   0 .. 11          12 .. 23
    board     reply 0 .. 11    reply 0 .. 11
    push at   arrow            arrow ^ 1
"""

from typing import Annotated

import numpy as np

from mazesolve.game.squares import SQUARES
from mazesolve.kernels.bitboard import (
    EVERY_SLIDE,
    SPARE_INDEX,
    Bits,
    Maze,
    Slide,
    carry,
    corridors,
    push,
    ride,
    zigzag,
)
from mazesolve.kernels.bits import Ints
from mazesolve.kernels.jit import inlined, subroutine
from mazesolve.kernels.records import Struct
from mazesolve.kernels.vectors import (
    PADDED,
    WIDTH,
    Vector,
    doubled,
    either_half,
    firsts,
    joined,
    nonzero,
    pair_in,
    store_pair,
    thirds,
    where,
)

_PAIR = 2 * PADDED
# The corridors, the squares that the new tile joins to each kind of door, and what lies behind it.
_EASTWARD, _SOUTHWARD, _TO_EDGE, _TO_INNER, _EDGE, _INNER = range(6)


class Regions(Struct):
    boards: Annotated[Ints, WIDTH // 2, 6, _PAIR]  # by pair of arrows
    # The squares from which a pawn lands in a region, and where it gets, both as before the push.
    regions: Annotated[Ints, WIDTH // 2 * len(SQUARES), 2, _PAIR]
    region_count: int


# All by the first arrow of a pair.
_ARROWS = np.arange(WIDTH)[:, None] ^ (np.arange(_PAIR) >= WIDTH)
_SLIDES = np.array([part.elements for part in EVERY_SLIDE])[:, _ARROWS].swapaxes(0, 1).copy()
_UNDOES_REPLY = -1 * (np.arange(_PAIR) % WIDTH == _ARROWS ^ 1)


@inlined
def _slides_at(arrow: int) -> Slide:
    parts = _SLIDES[arrow]
    return Slide(
        pair_in(parts[0]),
        pair_in(parts[1]),
        pair_in(parts[2]),
        pair_in(parts[3]),
        pair_in(parts[4]),
        pair_in(parts[5]),
    )


@inlined
def lay_boards(regions: Regions, mazes: Maze) -> None:
    """Get ready to find regions in the twelve `mazes`."""
    north, east, south, west = mazes
    bends = doubled(((north | south) & (east | west)) >> SPARE_INDEX)
    runs = doubled((north & south | east & west) >> SPARE_INDEX)
    stops = (bends | runs) ^ 1
    for arrow in range(0, WIDTH, 2):
        slides, board = _slides_at(arrow), regions.boards[arrow // 2]
        after = Maze(
            ride(doubled(north), slides),
            ride(doubled(east), slides),
            ride(doubled(south), slides),
            ride(doubled(west), slides),
        )
        gap = 1 << slides.entry
        doors = _doors(after, gap)
        edge, inner = doors & ~slides.lane, doors & slides.lane
        eastward, southward = corridors(after)
        store_pair(board[_EASTWARD], eastward)
        store_pair(board[_SOUTHWARD], southward)
        store_pair(board[_TO_EDGE], gap | where(bends, inner) | where(runs, edge))
        store_pair(board[_TO_INNER], gap | inner | where(bends | stops, edge))
        # From a dead end's gap every door can be taken, and from any door only the gap. So its
        # inner door counts as one more edge, which leaves the row _INNER for the gap alone.
        as_edge = where(stops, inner)
        for row in range(_EDGE, _INNER + 1):
            starts = edge | as_edge if row == _EDGE else inner ^ as_edge
            store_pair(board[row], gap | _flood(board, starts))


@inlined
def _flood(board: Ints, start: Vector) -> Vector:
    """A third of the pair at a time, since the whole does not fit in the registers of AVX2."""
    eastward, southward = thirds(pair_in(board[_EASTWARD])), thirds(pair_in(board[_SOUTHWARD]))
    first = zigzag(thirds(start)[0], eastward[0], southward[0])
    second = zigzag(thirds(start)[1], eastward[1], southward[1])
    third = zigzag(thirds(start)[2], eastward[2], southward[2])
    while True:
        first, grew = _grown(first, eastward[0], southward[0])
        second, more = _grown(second, eastward[1], southward[1])
        grew |= more
        third, more = _grown(third, eastward[2], southward[2])
        if not grew | more != grew & 0:  # noqa: SIM202 (a Vector has only !=)
            return joined((first, second, third))


@inlined
def _grown(reach: Vector, eastward: Vector, southward: Vector) -> tuple[Vector, Vector]:
    """`reach` after two steps, and what the second added."""
    near = zigzag(reach, eastward, southward)
    far = zigzag(near, eastward, southward)
    return far, far ^ near


@inlined
def _doors(maze: Maze, gap: Bits) -> Bits:
    """The squares that are open towards `gap`."""
    across = maze.east & gap >> 1 | maze.west & gap << 1
    return across | maze.south & gap >> 8 | maze.north & gap << 8


@subroutine
def find_regions(regions: Regions, squares: Vector, allow_reverse: bool, apart: bool) -> None:
    """Flood from `squares`. Those that are not kept `apart` can only be looked up together."""
    found = 0
    for arrow in range(0, WIDTH, 2):
        board, back = regions.boards[arrow // 2], _slides_at(arrow + 1)
        barred = pair_in(_UNDOES_REPLY[arrow]) & allow_reverse - 1
        rest = carry(doubled(squares), _slides_at(arrow)) & ~barred
        while nonzero(rest):
            region = _flood(board, firsts(rest) if apart else rest)
            reach = region | where(region & pair_in(board[_TO_EDGE]), pair_in(board[_EDGE]))
            reach |= where(region & pair_in(board[_TO_INNER]), pair_in(board[_INNER]))
            store_pair(regions.regions[found, 0], carry(region, back))
            store_pair(regions.regions[found, 1], push(reach, back))
            rest, found = rest & ~region, found + 1
    regions.region_count = found


@inlined
def near_to(regions: Regions, squares: Vector) -> Vector:
    """The tiles that are one turn from any of `squares`, whose regions have been found."""
    starts = doubled(squares)
    near = starts & 0
    for number in range(regions.region_count):
        is_in = starts & pair_in(regions.regions[number, 0])
        near |= where(is_in, pair_in(regions.regions[number, 1]))
    return either_half(near)
