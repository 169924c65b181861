"""The entry point for one task, whose line is wanted."""

from mazesolve.kernels.bitboard import Maze
from mazesolve.kernels.compiling import kernel
from mazesolve.kernels.plans.deepening import advance, begin
from mazesolve.kernels.plans.lines import write_line
from mazesolve.kernels.plans.nodes import FOUND, IDLE, Workspace


@kernel
def search(
    work: Workspace, maze: Maze, pawn: int, barred: int, pool: int, arrows: int, more_nodes: int
) -> None:
    """Start the task of `work` from this root if it is idle, and search up to `more_nodes`."""
    task = work.tasks[0]
    if task.status == IDLE:
        begin(work, maze, pawn, barred, pool, arrows)
    advance(work, task.nodes + more_nodes)
    if task.status == FOUND:
        write_line(work)
