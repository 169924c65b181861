"""One turn ahead, over all pushes at once. Results are in the squares of the board as it is now.

A *push* is a number: 12 times the rank of the spare's rotation, plus the arrow. `no_wrap` is 1
for a pawn that may not push itself off the board, and otherwise 0.
"""

import numpy as np

from mazesolve.game.squares import ARROWS, LANES
from mazesolve.game.tiles import EAST, NORTH, SOUTH, TILES, WEST, Tile
from mazesolve.kernels.bitboard import (
    BOARD,
    EVERY_SLIDE,
    SPARE_INDEX,
    Bits,
    Maze,
    Slide,
    carry,
    flood,
    push,
    slid,
    tile_on,
)
from mazesolve.kernels.jit import inlined, subroutine
from mazesolve.kernels.vectors import WIDTH, Vector, nonzero

_EVERY_REVERSE = Slide(
    *(Vector(part.elements[arrow ^ 1] for arrow in range(WIDTH)) for part in EVERY_SLIDE)
)

# By arrow: the side of the tile coming in that faces the board, and the two along the edge.
_SIDE_OF_STEP = {-7: NORTH, 1: EAST, 7: SOUTH, -1: WEST}
_INWARD, _LEFT, _RIGHT = (
    Vector(int(Tile(_SIDE_OF_STEP[LANES[arrow][1] - arrow]).turned(quarters)) for arrow in ARROWS)
    for quarters in (0, -1, 1)
)

# By tile: how many distinct rotations it has, and which they are.
ROTATION_COUNT = np.zeros(16, np.int64)
ROTATION = np.zeros((16, 4), np.int64)
for _tile in TILES:
    ROTATION_COUNT[_tile] = len(_tile.rotations)
    ROTATION[_tile, : len(_tile.rotations)] = sorted(_tile.rotations)


@inlined
def push_parts(maze: Maze, number: int) -> tuple[int, int]:
    """The arrow and the tile of a push."""
    return number % WIDTH, ROTATION[tile_on(maze, SPARE_INDEX), number // WIDTH]


@inlined
def pushes_at(maze: Maze, arrows: int) -> int:
    """The set of all pushes at `arrows`."""
    twice = arrows | arrows << WIDTH
    return twice if ROTATION_COUNT[tile_on(maze, SPARE_INDEX)] == 2 else twice | twice << 2 * WIDTH


@inlined
def wrapping_arrows(pawn: int) -> int:
    return nonzero(pawn >> EVERY_SLIDE.exit & 1)


@subroutine
def pushes_to(maze: Maze, pawn: int, goal: int) -> int:
    """The set of pushes, legal or not, after which `pawn` can walk to a tile of `goal`."""
    spare, found = tile_on(maze, SPARE_INDEX), 0
    for rank in range(ROTATION_COUNT[spare]):
        reach = flood(slid(maze, EVERY_SLIDE, ROTATION[spare, rank]), carry(pawn, EVERY_SLIDE))
        found |= nonzero(reach & push(goal, EVERY_SLIDE)) << WIDTH * rank
    return found


@subroutine
def tiles_in_reach(maze: Maze, pawn: int, arrows: int) -> int:
    """The tiles, the spare among them, that `pawn` can walk to after a push at one of `arrows`."""
    reach = _flood_any_rotation(maze, carry(pawn, EVERY_SLIDE))
    return _union(push(reach, _EVERY_REVERSE), arrows)


@subroutine
def squares_in_range(maze: Maze, goal: int, arrows: int, no_wrap: int) -> int:
    """The squares from which a pawn is one turn from `goal`. It floods from the goal."""
    reach = _flood_any_rotation(maze, push(goal, EVERY_SLIDE) & BOARD)
    return _union(carry(reach & ~(no_wrap << EVERY_SLIDE.entry), _EVERY_REVERSE), arrows)


@subroutine
def _flood_any_rotation(maze: Maze, start: Bits) -> Bits:
    """A way uses at most two sides of the new tile, so two floods cover all its rotations."""
    spare = tile_on(maze, SPARE_INDEX)
    straight = -(ROTATION_COUNT[spare] == 2)  # all bits, or none
    is_tee = (spare ^ spare >> 1 ^ spare >> 2 ^ spare >> 3) & 1
    tile, reach = _INWARD | _LEFT & ~straight | _RIGHT & -is_tee, start
    for _ in range(2 - is_tee):
        reach |= flood(slid(maze, EVERY_SLIDE, tile), start)
        tile = _RIGHT | _INWARD & ~straight | _LEFT & straight
    return reach


@inlined
def _union(vector: Vector, arrows: int) -> int:
    bits = 0
    for arrow in range(WIDTH):
        bits |= vector[arrow] & -(arrows >> arrow & 1)
    return bits
