"""The shortest way to one goal, for compiled players."""

from mazesolve.kernels.bitboard import ALL_ARROWS
from mazesolve.kernels.compiling import subroutine
from mazesolve.kernels.plans.deepening import advance, begin
from mazesolve.kernels.plans.lines import write_line
from mazesolve.kernels.plans.nodes import FOUND, MAX_TURNS, Workspace, new_workspace
from mazesolve.kernels.state import State, arrows_in, barred_for, maze_in

__all__ = ["first_step", "new_workspace"]


@subroutine
def first_step(
    work: Workspace, state: State, goal: int, arrows: int, most_nodes: int
) -> tuple[int, int]:
    """The length and first move of a shortest plan to any tile of `goal`, or (0, 0).

    The first slide is one of `arrows`.
    """
    task, seat = work.tasks[0], state.mover
    task.goal_count, task.pooled, task.most_turns = 1, 1, MAX_TURNS
    task.arrows, task.allow_reverse = ALL_ARROWS, state.allow_reverse
    task.no_wrap, task.shunned = 0, 0
    barred = barred_for(state, seat)
    begin(work, maze_in(state), state.pawns[seat], barred, goal, arrows & arrows_in(state))
    advance(work, most_nodes if goal else 0)
    if task.status != FOUND:
        return 0, 0
    write_line(work)
    return task.turns, task.line[0]
