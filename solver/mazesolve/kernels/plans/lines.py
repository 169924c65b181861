"""From the path that the search found, with its sets and undecided tiles, to plain moves."""

from mazesolve.kernels.bitboard import (
    SPARE_INDEX,
    TILE_AFTER,
    carry,
    flood,
    slide_at,
    tile_on,
)
from mazesolve.kernels.bits import lowest
from mazesolve.kernels.compiling import inlined, subroutine
from mazesolve.kernels.plans.nodes import Record, Workspace, node_at, starts_after, without
from mazesolve.kernels.state import maze_in, packed


@subroutine
def write_line(work: Workspace) -> None:
    """Fill the task's `line`, once its status is FOUND. The pawn walks only when it has to."""
    task = work.tasks[0]
    for turn in range(task.turns, 1, -1):
        _keep_useful_squares(task, node_at(work, turn - 1), node_at(work, turn))
    pawn = node_at(work, 0).pawn
    for turn in range(1, task.turns + 1):
        node = node_at(work, turn)
        pawn = carry(pawn, slide_at(node.arrow))
        if not pawn & node.pawn:
            pawn = 1 << lowest(_connected(node, pawn) & node.pawn & ~node.barred)
        tile = _rotation_pushed_in(work, turn)
        task.line[turn - 1] = packed(node.arrow, tile, lowest(pawn), lowest(node.met or pawn))


@inlined
def _keep_useful_squares(task: Record, parent: Record, node: Record) -> None:
    """Narrow the parent's squares to those from which the node's can be reached."""
    starts = starts_after(task, parent.pawn, slide_at(node.arrow))
    starts &= _connected(node, node.pawn & ~node.barred) | node.pawn
    parent.pawn = carry(starts, slide_at(node.arrow ^ 1))


@inlined
def _connected(node: Record, squares: int) -> int:
    region: int = flood(without(maze_in(node), node.undecided), squares)
    return region


@inlined
def _rotation_pushed_in(work: Workspace, turn: int) -> int:
    """Follow the tile to the last turn before it leaves the board, when it lies as decided."""
    index = TILE_AFTER[node_at(work, turn).arrow, SPARE_INDEX]
    while turn < work.tasks[0].turns:
        following = TILE_AFTER[node_at(work, turn + 1).arrow, index]
        if following == SPARE_INDEX:
            break
        turn, index = turn + 1, following
    return tile_on(maze_in(node_at(work, turn)), index)
