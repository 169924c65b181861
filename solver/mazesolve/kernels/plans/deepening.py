"""Iterative deepening on the length of the line. Exact: a line that it finds is a shortest one.

Every goal costs a turn, so a round need only ration the *slack*, the turns that meet none. The
search keeps its whole state in the workspace, and can stop and go on after any node.

A line most likely runs through the nodes that got furthest on the least slack. So a round first
lets only those waste a turn, and starts again with a wider margin until it holds no node back.
"""

from mazesolve.kernels.bitboard import (
    BOARD,
    EVERY_SLIDE,
    SPARE,
    TILE_AFTER,
    Maze,
    flood,
    push,
    pushed,
)
from mazesolve.kernels.bits import lowest
from mazesolve.kernels.compiling import inlined, subroutine
from mazesolve.kernels.plans.nodes import (
    FOUND,
    GAVE_UP,
    SEARCHING,
    Record,
    Workspace,
    set_maze,
    starts_after,
)
from mazesolve.kernels.plans.walks import add_children, slack_of
from mazesolve.kernels.state import maze_in
from mazesolve.kernels.vectors import nonzero


@inlined
def begin(work: Workspace, maze: Maze, pawn: int, barred: int, pool: int, arrows: int) -> None:
    """Start the task that `work` holds. `arrows` are those of the first turn."""
    task, root = work.tasks[0], work.path[0]
    set_maze(root, maze, 0)
    root.pawn, root.barred, root.goal, root.arrows = pawn, barred, pool, arrows & task.arrows
    task.status, task.turns = SEARCHING, task.goal_count - 1
    task.waiting, task.nodes, task.held_back = 0, 0, 0


@subroutine
def advance(work: Workspace, until_nodes: int) -> None:
    """Search until the status changes, or the task's count of nodes reaches `until_nodes`."""
    task = work.tasks[0]
    while task.status == SEARCHING:
        if not task.waiting:
            _start_pass(work)
            continue
        top = work.stack[task.waiting - 1]
        if top.done == task.goal_count:
            work.path[top.turn] = top
            task.status = FOUND
        elif task.nodes < until_nodes:
            task.nodes += 1
            _expand(work, top)
        else:
            return


@inlined
def _start_pass(work: Workspace) -> None:
    task = work.tasks[0]
    if task.held_back:
        task.margin = 2 * task.margin + 1
    else:
        task.turns, task.margin = task.turns + 1, 1
        if task.turns > task.most_turns:
            task.status = GAVE_UP
            return
        task.furthest[task.turns - task.goal_count] = 0
    work.stack[0] = work.path[0]
    work.stack[0].wasting = 0
    task.waiting, task.held_back = 1, 0


@inlined
def _expand(work: Workspace, top: Record) -> None:
    """A node comes up twice: for the turns that meet a goal, and later for those that waste one."""
    task = work.tasks[0]
    work.path[top.turn] = top
    node = work.path[top.turn]
    if not node.goal:
        top.goal = node.goal = _goal_now(work, node)
    if not node.wasting and _may_waste(task, node):
        top.wasting = 1
    else:
        task.waiting -= 1
    arrows = node.arrows if node.wasting else node.arrows & _promising_arrows(task, node)
    while arrows:
        add_children(work, node, lowest(arrows))
        arrows &= arrows - 1


@inlined
def _may_waste(task: Record, node: Record) -> bool:
    wasted = node.turn - node.done
    task.furthest[wasted] = max(task.furthest[wasted], node.done)
    if not slack_of(task, node):
        return False
    is_behind: bool = node.done + task.margin < task.furthest[wasted]
    task.held_back |= is_behind
    return not is_behind


@inlined
def _goal_now(work: Workspace, node: Record) -> int:
    """Following one goal down the path is cheaper than moving all of them at each slide."""
    index: int = work.tasks[0].goals[node.done]
    for turn in range(1, node.turn + 1):
        index = TILE_AFTER[work.path[turn].arrow, index]
    return 1 << index


@inlined
def _promising_arrows(task: Record, node: Record) -> int:
    """The slides that would connect the goal if every undecided tile were open on all sides."""
    maze, wild = maze_in(node), node.undecided | SPARE
    generous = Maze(maze.north | wild, maze.east | wild, maze.south | wild, maze.west | wild)
    reach = flood(pushed(generous, EVERY_SLIDE), starts_after(task, node.pawn, EVERY_SLIDE))
    return nonzero(reach & push(node.goal, EVERY_SLIDE) & BOARD)
