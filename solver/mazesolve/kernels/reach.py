"""Where a pawn can get while nobody else plays: this turn, in the fewest turns, and after a reply.

The search for the fewest turns deepens a turn at a time, and carries the set of squares that the
pawn may be on. It first tries each sequence of arrows with every inserted tile as a crossing.
That can only add corridors, whatever the tile, so real rotations need trying only where it reaches
something new. Every figure that it writes down is exact.
"""

from typing import Annotated, NamedTuple

import numpy as np
from numpy.typing import NDArray

from mazesolve.game.tiles import CROSSING, Mix
from mazesolve.kernels.bitboard import (
    EVERY_SLIDE,
    Bits,
    Maze,
    Slide,
    carry,
    flood_each,
    open_arrows,
    push,
    slid,
    slide_at,
)
from mazesolve.kernels.bits import Ints, lowest
from mazesolve.kernels.dealing import CARDS, RELIC_INDEX, deal_maze
from mazesolve.kernels.jit import inlined, kernel, subroutine
from mazesolve.kernels.records import Records, Struct, dtype_of
from mazesolve.kernels.turn import end_squares, rotations_of
from mazesolve.kernels.vectors import nonzero

MOST_TURNS = 12
_HOPED, _REAL = 0, 1  # the two stacks of a search: with open tiles, and with real rotations


class Walker(NamedTuple):
    """A maze, the squares that a pawn may be on, and those that other pawns bar."""

    north: Bits
    east: Bits
    south: Bits
    west: Bits
    region: Bits
    barred: Bits


class _Search(Struct):
    start: Annotated[Ints, len(Walker._fields)]
    allow_reverse: bool
    closed: int  # a set of arrows
    no_wrap: int  # 1 if the pawn may not be pushed off
    squares: int  # those still sought
    tiles: int  # those still sought, by their places at the start
    square_turns: Annotated[NDArray[np.int8], 64]  # by index; 0 until found
    tile_turns: Annotated[NDArray[np.int8], 64]
    nodes: int  # floods made
    exhausted: int  # every way of this many turns has been tried
    # The stacks, by the number of turns made. They let a search stop and go on.
    level: int
    arrows: Annotated[Ints, MOST_TURNS]  # the last push; the caller sets the first
    tried: Annotated[Ints, 2, MOST_TURNS]  # a set of arrows, and a set of rotations
    walkers: Annotated[Ints, 2, MOST_TURNS, len(Walker._fields)]


SEARCH = dtype_of(_Search)
Searches = Records


@kernel
def find_turns(searches: Searches, most_nodes: int) -> None:
    """Go on with each search until it has found all that it seeks, or has made `most_nodes`."""
    for search in searches:
        for stack in (_HOPED, _REAL):
            for field in range(len(search.start)):
                search.walkers[stack, 0, field] = search.start[field]
        while search.squares | search.tiles and search.nodes < most_nodes:
            if search.exhausted == MOST_TURNS:
                break
            _advance(search)


@kernel
def fill_ends(walker: Walker, ends: Ints) -> None:
    """Set `ends[arrow, tile]` to where that push lets the pawn end, banned or not."""
    for tile in range(ends.shape[1]):
        if rotations_of(_maze(walker)) >> tile & 1:
            after, _ = _turn(walker, EVERY_SLIDE, tile, 0)
            for arrow in range(ends.shape[0]):
                ends[arrow, tile] = after.region[arrow]


@kernel
def count_harmless(walker: Walker, relics: int, home: int, last: int, allow_reverse: bool) -> int:
    """How many pushes after the arrow `last` leave one of `relics`, or `home`, one turn away."""
    harmless = 0
    arrows = open_arrows(last, allow_reverse)
    while arrows:
        arrow = lowest(arrows)
        arrows &= arrows - 1
        slide = slide_at(arrow)
        rotations = rotations_of(_maze(walker))
        while rotations:
            after = _ridden(walker, slide, lowest(rotations))
            rotations &= rotations - 1
            ways = _arrows_to_goal(after, push(relics, slide), home)
            harmless += ways & open_arrows(arrow, allow_reverse) != 0
    return harmless


@kernel
def deal_searches(seed: int, first: int, mix: Mix, deal: Ints, starts: Ints, relics: Ints) -> None:
    """Fill a row of `starts` with each deal's maze, and one of `relics` with their indexes."""
    for row in range(len(starts)):
        maze = deal_maze(seed, first + row, mix, deal)
        starts[row, 0], starts[row, 1], starts[row, 2], starts[row, 3] = maze
        for relic in range(CARDS):
            relics[row, relic] = deal[RELIC_INDEX, relic]


@inlined
def _advance(search: _Search) -> None:
    """One step of the depth-first walk over the arrows of all turns but the last."""
    level = search.level
    untried = _open_arrows(search) & ~search.tried[_HOPED, level]
    if level < search.exhausted and untried:
        arrow = lowest(untried)
        search.tried[_HOPED, level] |= 1 << arrow
        search.arrows[level + 1] = arrow
        _descend(search, _HOPED, level, CROSSING)
        search.level += 1
        return
    if level == search.exhausted:
        _try_rotations(search)
    if level:
        search.level -= 1
    else:
        search.exhausted += 1
        search.tried[_HOPED, 0] = 0


@inlined
def _open_arrows(search: _Search) -> int:
    return open_arrows(search.arrows[search.level], search.allow_reverse) & ~search.closed


@inlined
def _try_rotations(search: _Search) -> None:
    """Write down all that the arrows on the stack, and any one more, really reach."""
    hoped_squares, hoped_tiles = _finds(search, _HOPED, CROSSING)
    level = search.tried[_REAL, 0] = 0
    while level >= 0 and hoped_squares & search.squares | hoped_tiles & search.tiles:
        rotations = rotations_of(_maze(_walker(search, _REAL, level)))
        untried = rotations & ~search.tried[_REAL, level]
        if not untried:
            level -= 1
            continue
        tile = lowest(untried)
        search.tried[_REAL, level] |= 1 << tile
        if level < search.level:
            _descend(search, _REAL, level, tile)
            level += 1
        else:
            squares, tiles = _finds(search, _REAL, tile)
            search.squares ^= squares
            search.tiles ^= tiles
            _write_down(search.square_turns, squares, level + 1)
            _write_down(search.tile_turns, tiles, level + 1)


@subroutine
def _descend(search: _Search, stack: int, level: int, tile: int) -> None:
    slide = slide_at(search.arrows[level + 1])
    after, _ = _turn(_walker(search, stack, level), slide, tile, search.no_wrap)
    for field in range(len(after)):
        search.walkers[stack, level + 1, field] = after[field]
    search.tried[stack, level + 1] = 0
    search.nodes += 1


@subroutine
def _finds(search: _Search, stack: int, tile: int) -> tuple[int, int]:
    """The sought squares and tiles that one more turn, with `tile` at any arrow, reaches."""
    level = search.level
    search.nodes += 1
    sought = search.tiles
    for turn in range(1, level + 1):
        sought = push(sought, slide_at(search.arrows[turn]))
    after, reach = _turn(_walker(search, stack, level), EVERY_SLIDE, tile, search.no_wrap)
    new_squares, new_tiles = after.region & search.squares, reach & push(sought, EVERY_SLIDE)
    arrows = nonzero(new_squares | new_tiles)
    arrows &= _open_arrows(search)
    squares = tiles = 0
    while arrows:
        arrow = lowest(arrows)
        arrows &= arrows - 1
        squares |= new_squares[arrow]
        tiles |= push(new_tiles[arrow], slide_at(arrow ^ 1))
    for turn in range(level if tiles else 0, 0, -1):
        tiles = push(tiles, slide_at(search.arrows[turn] ^ 1))
    return squares, tiles


@inlined
def _write_down(turns_by_index: NDArray[np.int8], found: int, turns: int) -> None:
    while found:
        turns_by_index[lowest(found)] = turns
        found &= found - 1


@inlined
def _arrows_to_goal(walker: Walker, relics: int, home: int) -> int:
    arrows = 0
    rotations = rotations_of(_maze(walker))
    while rotations:
        after, reach = _turn(walker, EVERY_SLIDE, lowest(rotations), 0)
        rotations &= rotations - 1
        arrows |= nonzero(reach & push(relics, EVERY_SLIDE) | after.region & home)
    return arrows


@inlined
def _turn(walker: Walker, slide: Slide, tile: int, no_wrap: int) -> tuple[Walker, Bits]:
    """The walker after a push and any walk, and all that it can walk to, barred or not."""
    north, east, south, west, start, barred = _ridden(walker, slide, tile)
    start &= ~(no_wrap << slide.entry)
    reach = flood_each(Maze(north, east, south, west), start)
    return Walker(north, east, south, west, end_squares(reach, start, barred), barred), reach


@inlined
def _ridden(walker: Walker, slide: Slide, tile: int) -> Walker:
    north, east, south, west = slid(_maze(walker), slide, tile)
    region, barred = carry(walker.region, slide), carry(walker.barred, slide)
    return Walker(north, east, south, west, region, barred)


@inlined
def _maze(walker: Walker) -> Maze:
    return Maze(walker.north, walker.east, walker.south, walker.west)


@inlined
def _walker(search: _Search, stack: int, level: int) -> Walker:
    row = search.walkers[stack, level]
    return Walker(row[0], row[1], row[2], row[3], row[4], row[5])
