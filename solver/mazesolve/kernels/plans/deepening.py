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
    MEETING,
    NEW,
    SEARCHING,
    WASTING,
    Record,
    Workspace,
    node_at,
    set_maze,
    starts_after,
)
from mazesolve.kernels.plans.walks import add_children, slack_of
from mazesolve.kernels.state import maze_in
from mazesolve.kernels.vectors import nonzero


@inlined
def begin(work: Workspace, maze: Maze, pawn: int, barred: int, pool: int, arrows: int) -> None:
    """Start the task that `work` holds. `arrows` are those of the first turn."""
    task, root = work.tasks[0], work.stack[0]
    set_maze(root, maze, 0)
    root.pawn, root.barred, root.goal, root.arrows = pawn, barred, pool, arrows & task.arrows
    root.done, root.turn = 0, 0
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
        node = work.stack[task.waiting - 1]
        if node.stage == NEW:
            task.path[node.turn] = task.waiting - 1
            if node.done == task.goal_count:
                task.status = FOUND
            if task.status == FOUND or task.nodes >= until_nodes:
                return
            _open(work, node)
        if node.untried:
            arrow = lowest(node.untried)
            node.untried &= node.untried - 1
            add_children(work, node, arrow)
        elif node.stage == MEETING and _may_waste(task, node):
            node.stage, node.untried = WASTING, node.arrows
        else:
            task.waiting -= 1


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
    work.stack[0].stage = NEW
    task.waiting, task.held_back = 1, 0


@inlined
def _open(work: Workspace, node: Record) -> None:
    task = work.tasks[0]
    task.nodes += 1
    if not node.goal:
        node.goal = _goal_now(work, node)
    node.stage, node.untried = MEETING, node.arrows & _promising_arrows(task, node)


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
        index = TILE_AFTER[node_at(work, turn).arrow, index]
    return 1 << index


@inlined
def _promising_arrows(task: Record, node: Record) -> int:
    """The slides that would connect the goal if every undecided tile were open on all sides."""
    maze, wild = maze_in(node), node.undecided | SPARE
    generous = Maze(maze.north | wild, maze.east | wild, maze.south | wild, maze.west | wild)
    reach = flood(pushed(generous, EVERY_SLIDE), starts_after(task, node.pawn, EVERY_SLIDE))
    return nonzero(reach & push(node.goal, EVERY_SLIDE) & BOARD)
