"""One turn ahead, over all pushes at once. Results are in the squares of the board as it is now.

A *push* is a number: 12 times the rank of the spare's rotation, plus the arrow. `no_wrap` is 1
for a pawn that may not push itself off the board, and otherwise 0.
"""

import numpy as np

from mazesolve.game.squares import ARROWS, heading
from mazesolve.game.tiles import TILES, Shape, Tile
from mazesolve.kernels.bitboard import (
    BOARD,
    EVERY_SLIDE,
    SPARE_INDEX,
    Bits,
    Maze,
    Slide,
    carry,
    flood_each,
    push,
    slid,
    tile_on,
)
from mazesolve.kernels.jit import inlined, subroutine
from mazesolve.kernels.vectors import WIDTH, Vector, nonzero

EVERY_REVERSE = Slide(
    *(Vector(part.elements[arrow ^ 1] for arrow in range(WIDTH)) for part in EVERY_SLIDE)
)

# By arrow: the side of the tile coming in that faces the board, and the two along the edge.
SIDES_AT = np.array(
    [[Tile(heading(arrow)).turned(quarters) for quarters in (0, -1, 1)] for arrow in ARROWS]
)
_INWARD, _LEFT, _RIGHT = map(Vector, SIDES_AT.T.tolist())

# By tile: how many distinct rotations it has, and which they are.
ROTATION_COUNT = np.zeros(16, np.int64)
ROTATION = np.zeros((16, 4), np.int64)
for _tile in TILES:
    ROTATION_COUNT[_tile] = len(_tile.rotations)
    ROTATION[_tile, : len(_tile.rotations)] = sorted(_tile.rotations)

# The outward side of a tile that comes in leads nowhere, and a way uses at most two of the others.
# So these sets of open sides allow just the ways that some rotation of each shape allows.
_IN, _TO_LEFT, _TO_RIGHT = 1, 2, 4
_COVERING_SIDES = {
    Shape.STRAIGHT: (_IN, _TO_LEFT | _TO_RIGHT, 0),
    Shape.CORNER: (_IN | _TO_LEFT, _IN | _TO_RIGHT, 0),
    Shape.TEE: (_IN | _TO_LEFT | _TO_RIGHT, 0, 0),
    Shape.CROSSING: (_IN | _TO_LEFT | _TO_RIGHT, 0, 0),
    Shape.DEAD_END: (_IN, _TO_LEFT, _TO_RIGHT),
}
_COVERING = np.zeros((16, 3), np.int64)  # by tile
_COVERING[list(TILES)] = [_COVERING_SIDES[tile.shape] for tile in TILES]


@inlined
def push_parts(maze: Maze, number: int) -> tuple[int, int]:
    """The arrow and the tile of a push."""
    return number % WIDTH, ROTATION[tile_on(maze, SPARE_INDEX), number // WIDTH]


@inlined
def pushes_at(maze: Maze, arrows: int) -> int:
    """The set of all pushes at `arrows`."""
    twice = arrows | arrows << WIDTH
    rotations: int = ROTATION_COUNT[tile_on(maze, SPARE_INDEX)]
    return (twice | twice << 2 * WIDTH) & (1 << rotations * WIDTH) - 1


@inlined
def wrapping_arrows(pawn: int) -> int:
    return nonzero(pawn >> EVERY_SLIDE.exit & 1)


@subroutine
def pushes_to(maze: Maze, pawn: int, goal: int) -> int:
    """The set of pushes, legal or not, after which `pawn` can walk to a tile of `goal`."""
    spare, found = tile_on(maze, SPARE_INDEX), 0
    for rank in range(ROTATION_COUNT[spare]):
        reach = flood_each(slid(maze, EVERY_SLIDE, ROTATION[spare, rank]), carry(pawn, EVERY_SLIDE))
        found |= nonzero(reach & push(goal, EVERY_SLIDE)) << WIDTH * rank
    return found


@subroutine
def tiles_in_reach(maze: Maze, pawn: int, arrows: int) -> int:
    """The tiles, the spare among them, that `pawn` can walk to after a push at one of `arrows`."""
    reach = flood_any_rotation(maze, carry(pawn, EVERY_SLIDE))
    return _union(push(reach, EVERY_REVERSE), arrows)


@subroutine
def squares_in_range(maze: Maze, goal: int, arrows: int, no_wrap: int) -> int:
    """The squares from which a pawn is one turn from `goal`. It floods from the goal."""
    reach = flood_any_rotation(maze, push(goal, EVERY_SLIDE) & BOARD)
    return _union(carry(reach & ~(no_wrap << EVERY_SLIDE.entry), EVERY_REVERSE), arrows)


@subroutine
def flood_any_rotation(maze: Maze, start: Bits) -> Bits:
    """For each push, what can be reached from `start` with the spare turned to suit each way."""
    reach = start
    for rank in range(_COVERING.shape[1]):
        sides = _COVERING[tile_on(maze, SPARE_INDEX), rank]
        if not sides:
            break
        tile = _INWARD & -(sides & 1) | _LEFT & -(sides >> 1 & 1) | _RIGHT & -(sides >> 2)
        reach |= flood_each(slid(maze, EVERY_SLIDE, tile), start)
    return reach


@inlined
def _union(vector: Vector, arrows: int) -> int:
    bits = 0
    for arrow in range(WIDTH):
        bits |= vector[arrow] & -(arrows >> arrow & 1)
    return bits
