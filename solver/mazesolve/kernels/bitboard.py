"""Sets of squares as bits, and the push and the walk on them.

A square's *index* is its bit in a 64-bit word. The empty eighth column keeps the rows apart.

          a  b  c  d  e  f  g
     1    0  1  2  3  4  5  6  .
     2    8  9 10 11 12 13 14  .
     3   16 17 18 19 20 21 22  .
     4   24 25 26 27 28 29 30  .
     5   32 33 34 35 36 37 38  .
     6   40 41 42 43 44 45 46  .
     7   48 49 50 51 52 53 54  .
 spare   56

An arrow is its place in `ARROWS`, so `arrow ^ 1` undoes it. Whatever takes a `Slide` also takes
`EVERY_SLIDE`, and then answers with a `Vector` of twelve results.
"""

from collections.abc import Iterable
from typing import Any, NamedTuple

import numpy as np

from mazesolve.game import squares, tiles
from mazesolve.game.board import Board
from mazesolve.game.squares import ARROWS, LANES, PLACES, Square
from mazesolve.kernels.jit import inlined
from mazesolve.kernels.vectors import Vector, nonzero

Bits = Any  # an int, or a Vector of them: Numba compiles each function for what it is given

INDEX_OF = tuple(place.row * 8 + place.column for place in PLACES)
PLACE_AT = dict(zip(INDEX_OF, PLACES, strict=True))


def bits_of(places: Iterable[Square]) -> int:
    return sum(1 << INDEX_OF[place] for place in set(places))


def arrow_bits(arrows: Iterable[Square]) -> int:
    return sum(1 << ARROWS.index(arrow) for arrow in set(arrows))


def places_in(bits: int) -> list[Square]:
    return [place for index, place in PLACE_AT.items() if bits >> index & 1]


SPARE_INDEX = INDEX_OF[squares.SPARE]
SPARE = 1 << SPARE_INDEX
BOARD = bits_of(squares.SQUARES)
CORNERS = bits_of(squares.CORNERS)
LOOSE = bits_of(squares.LOOSE_PLACES)
ABOVE_LAST_ROW = BOARD >> 8
ALL_ARROWS = (1 << len(ARROWS)) - 1
NO_ARROW = len(ARROWS)  # the last push before the first; it bans no arrow


class Maze(NamedTuple):
    """For each side, the tiles that are open on it. The spare is among them."""

    north: Bits
    east: Bits
    south: Bits
    west: Bits


def maze_of(board: Board) -> Maze:
    open_sides = np.frombuffer(bytes(board.tiles), np.uint8) >> _SIDES & 1
    return Maze(*(open_sides @ _PLACE_BITS).tolist())


_SIDES = np.arange(4).reshape(4, 1)
INDEXES = np.array(INDEX_OF)  # for kernels
_PLACE_BITS = 1 << INDEXES


class Slide(NamedTuple):
    """How the bits move when the spare is pushed in at one arrow."""

    lane: Bits  # the seven squares that move
    riding: Bits  # those that stay on the board
    up: Bits  # how many bits they move up,
    down: Bits  # or down
    entry: Bits  # the index where the spare comes in,
    exit: Bits  # and that of the tile that goes out


def _describe(lane: tuple[Square, ...]) -> Slide:
    entry, second, last = INDEX_OF[lane[0]], INDEX_OF[lane[1]], INDEX_OF[lane[-1]]
    step = second - entry
    return Slide(bits_of(lane), bits_of(lane[:-1]), max(step, 0), max(-step, 0), entry, last)


_SLIDES = np.array([_describe(LANES[arrow]) for arrow in ARROWS], np.int64)
EVERY_SLIDE = Slide(*(Vector(column) for column in _SLIDES.T.tolist()))

# By arrow and index: where the tile on that index goes.
TILE_AFTER = np.zeros((len(ARROWS), 64), np.int8)
TILE_AFTER[:, INDEX_OF] = [
    [INDEX_OF[squares.tile_after(place, arrow)] for place in PLACES] for arrow in ARROWS
]

# By tile: the set of its distinct rotations, with bit t standing for tile t.
ROTATIONS = np.zeros(16, np.int64)
ROTATIONS[list(tiles.TILES)] = [sum(1 << way for way in tile.rotations) for tile in tiles.TILES]


@inlined
def slide_at(arrow: int) -> Slide:
    table = _SLIDES
    return Slide(
        table[arrow, 0],
        table[arrow, 1],
        table[arrow, 2],
        table[arrow, 3],
        table[arrow, 4],
        table[arrow, 5],
    )


@inlined
def open_arrows(last_arrow: int, allow_reverse: bool) -> int:
    """The set of arrows that may follow `last_arrow`."""
    return ALL_ARROWS if allow_reverse else ALL_ARROWS & ~(1 << (last_arrow ^ 1))


@inlined
def push(things: Bits, slide: Slide) -> Bits:
    """Where tiles, or relics, are after a push. The spare comes in, and the last tile goes out."""
    staying = things & ~(slide.lane | SPARE) | (things & slide.riding) << slide.up >> slide.down
    return (
        staying | things >> SPARE_INDEX << slide.entry | (things >> slide.exit & 1) << SPARE_INDEX
    )


@inlined
def ride(things: Bits, slide: Slide) -> Bits:
    """Where the things on the board are after a push, but for the one that is pushed off."""
    return things & ~slide.lane | (things & slide.riding) << slide.up >> slide.down


@inlined
def carry(pawns: Bits, slide: Slide) -> Bits:
    """Where pawns are after a push. One that is pushed off comes back on at the entry."""
    return ride(pawns, slide) | (pawns >> slide.exit & 1) << slide.entry


@inlined
def pushed(maze: Maze, slide: Slide) -> Maze:
    """The maze after the spare is pushed in as it lies."""
    return Maze(
        push(maze.north, slide),
        push(maze.east, slide),
        push(maze.south, slide),
        push(maze.west, slide),
    )


@inlined
def tile_on(maze: Maze, index: int) -> int:
    north, east = maze.north >> index & 1, maze.east >> index & 1
    south, west = maze.south >> index & 1, maze.west >> index & 1
    tile: int = north | east << 1 | south << 2 | west << 3
    return tile


@inlined
def with_tile(maze: Maze, index: Bits, tile: int) -> Maze:
    others = ~(1 << index)
    return Maze(
        maze.north & others | (tile & 1) << index,
        maze.east & others | (tile >> 1 & 1) << index,
        maze.south & others | (tile >> 2 & 1) << index,
        maze.west & others | (tile >> 3 & 1) << index,
    )


@inlined
def slid(maze: Maze, slide: Slide, tile: Bits) -> Maze:
    """The maze after the spare is turned to lie as `tile`, and pushed in."""
    return pushed(with_tile(maze, SPARE_INDEX, tile), slide)


@inlined
def corridors(maze: Maze) -> tuple[Bits, Bits]:
    """The squares that are joined to their neighbour to the east, and to the south."""
    return maze.east & maze.west >> 1, maze.south & maze.north >> 8 & ABOVE_LAST_ROW


@inlined
def flood(maze: Maze, start: Bits) -> Bits:
    """The squares that corridors connect to any of `start`."""
    eastward, southward = corridors(maze)
    reach = _step(start, eastward, southward)
    while True:
        # Two steps for each test, because a mispredicted branch costs more than a step.
        near = _step(reach, eastward, southward)
        reach = _step(near, eastward, southward)
        if not reach != near:  # noqa: SIM202 (a Vector has only !=)
            return reach


@inlined
def _step(reach: Bits, eastward: Bits, southward: Bits) -> Bits:
    across = (reach & eastward) << 1 | reach >> 1 & eastward
    return reach | across | (reach & southward) << 8 | reach >> 8 & southward


@inlined
def flood_each(mazes: Maze, start: Bits) -> Bits:
    """`flood` for vectors, where the count of instructions matters more than their chain."""
    eastward, southward = corridors(mazes)
    reach = start
    while True:
        near = zigzag(reach, eastward, southward)
        reach = zigzag(near, eastward, southward)
        if not reach != near:  # noqa: SIM202 (a Vector has only !=)
            return reach


@inlined
def connecting(mazes: Maze, here: Vector, there: Vector) -> int:
    """The set of elements in which corridors lead from `here` to `there`.

    It floods from both ends, and so can stop when they meet, or when either is shut in.
    """
    eastward, southward = corridors(mazes)
    for _ in range(2):  # few floods end sooner, and a mispredicted branch costs more than a step
        here, there = zigzag(here, eastward, southward), zigzag(there, eastward, southward)
    while True:
        near, far = zigzag(here, eastward, southward), zigzag(there, eastward, southward)
        here, there = zigzag(near, eastward, southward), zigzag(far, eastward, southward)
        met = nonzero(here & there)
        if not nonzero(here ^ near) & nonzero(there ^ far) & ~met:
            return met


@inlined
def zigzag(reach: Bits, eastward: Bits, southward: Bits) -> Bits:
    """A step across and then one up or down: as many instructions as `_step`, but in a chain."""
    reach |= reach << 1 & eastward << 1 | reach >> 1 & eastward
    return reach | reach << 8 & southward << 8 | reach >> 8 & southward


@inlined
def ever_in_reach(maze: Maze, pawn: int) -> int:
    """The places that a pawn can get to in any number of turns: see `Layout.sealed`."""
    upright = maze.north & BOARD << 8 | maze.south & BOARD >> 8
    across = maze.west & BOARD << 1 | maze.east & BOARD >> 1
    unsealed: int = LOOSE | upright | across
    return unsealed if pawn & unsealed else pawn


@inlined
def neighbours(region: Bits) -> Bits:
    """`region` and the squares beside it, whatever the walls."""
    return (
        region | region << 1 | region >> 1 | (region & BOARD) << 8 | (region & BOARD) >> 8
    ) & BOARD
