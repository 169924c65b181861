"""How often each tile is one turn away, over all the pushes that others may make first."""

from mazesolve.game.squares import ARROWS
from mazesolve.kernels.ahead import tiles_in_reach
from mazesolve.kernels.bitboard import (
    Maze,
    carry,
    open_arrows,
    push,
    slid,
    slide_at,
)
from mazesolve.kernels.bits import Ints, count, lowest
from mazesolve.kernels.dealing import nth_bit
from mazesolve.kernels.jit import inlined, kernel
from mazesolve.kernels.turn import States, maze_in, rotations_of, unpacked

# Two columns of a tally that are the index of no tile.
ANY_GOAL, TOTAL = 62, 63
_ARROWS = len(ARROWS)
_PUSHES = _ARROWS * 4  # a tile with fewer rotations repeats them, so all arrows weigh the same


@kernel
def tally_near(
    states: States, moves: Ints, goals: Ints, seat: int, slides: int, tallies: Ints
) -> None:
    """Count what `seat` can walk to in one turn, after each of `moves` and `slides` more pushes.

    `tallies[m, i]` gains one for each legal sequence of pushes that leaves it the tile that is
    on index i before the move, and ANY_GOAL for each that leaves it one of `goals[m]`.
    No pawn can keep another from collecting, so the others' walks play no part.
    """
    state = states[0]
    sequences = 1
    for _ in range(slides):
        sequences *= _PUSHES
    for number in range(len(moves)):
        first, tile, end, _ = unpacked(moves[number])
        moved = slid(maze_in(state), slide_at(first), tile)
        start = 1 << end if seat == state.mover else carry(state.pawns[seat], slide_at(first))
        for sequence in range(sequences):
            near = _near_after(moved, start, first, sequence, slides, state.allow_reverse)
            tallies[number, TOTAL] += near != 0
            tallies[number, ANY_GOAL] += near & goals[number] != 0
            while near:
                tallies[number, lowest(near)] += 1
                near &= near - 1


@inlined
def _near_after(
    maze: Maze, pawn: int, arrow: int, sequence: int, slides: int, allow_reverse: bool
) -> int:
    """The tiles in reach, where they were before `arrow`; 0 if the sequence breaks the ban."""
    undoing = arrow ^ 1  # a stack of arrows, four bits each
    for _ in range(slides):
        allowed = open_arrows(arrow, allow_reverse)
        arrow, quarters = sequence % _ARROWS, sequence // _ARROWS % 4
        sequence //= _PUSHES
        if not allowed >> arrow & 1:
            return 0
        tiles = rotations_of(maze)
        maze = slid(maze, slide_at(arrow), nth_bit(tiles, quarters % count(tiles)))
        pawn = carry(pawn, slide_at(arrow))
        undoing = undoing << 4 | arrow ^ 1
    near = tiles_in_reach(maze, pawn, open_arrows(arrow, allow_reverse))
    for _ in range(slides + 1):
        near = push(near, slide_at(undoing & 15))
        undoing >>= 4
    return near
