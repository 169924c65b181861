"""The exact search for one pawn: the fewest turns to meet some goals while nobody else plays.

Every goal costs a turn, so a round need only ration the *slack*, the turns that meet none. The
search keeps its whole state in the workspace, and can stop and go on after any node.

A line most likely runs through the nodes that got furthest on the least slack. So a round first
lets only those waste a turn, and starts again with a wider margin until it holds no node back.

A walk first floods the decided tiles. Then it steps onto one undecided tile, in each rotation that
lets it, and floods on from there. So a child fixes only the tiles on the way to its own squares.
"""

from typing import Any, NamedTuple

import numpy as np

from mazesolve.game import layout
from mazesolve.game.squares import ARROWS, LANES
from mazesolve.game.tiles import Mix
from mazesolve.kernels.bitboard import (
    ALL_ARROWS,
    BOARD,
    EVERY_SLIDE,
    INDEX_OF,
    ROTATIONS,
    SPARE,
    SPARE_INDEX,
    TILE_AFTER,
    Bits,
    Maze,
    Slide,
    carry,
    flood,
    open_arrows,
    push,
    pushed,
    slide_at,
    tile_on,
    with_tile,
)
from mazesolve.kernels.bits import Ints, lowest
from mazesolve.kernels.dealing import DECK, RELIC_INDEX, deal_maze
from mazesolve.kernels.jit import inlined, kernel, subroutine
from mazesolve.kernels.turn import State, arrows_in, barred_for, end_squares, maze_in, packed
from mazesolve.kernels.vectors import nonzero

MAX_TURNS = 128
MAX_GOALS = 64
MAX_NODES = 1 << 16  # waiting at once; a search that needs more gives up
MAX_WALKS = 1 << 13  # enough for four rotations of 34 tiles, at each of 34 steps of a walk

IDLE, SEARCHING, FOUND, GAVE_UP = range(4)  # the status of a task
NEW, MEETING, WASTING = range(3)  # a node first tries the turns that meet a goal, then the others

Record = Any  # one element of a structured array; Numba reads its fields as attributes


def _fields(*names: str, **arrays: int) -> np.dtype[Any]:
    scalars = [(name, np.int64) for name in names]
    return np.dtype(scalars + [(name, np.int64, size) for name, size in arrays.items()], align=True)


# A node stands for many positions at once: the pawn is on any square of a set, and the tiles that
# were pushed in but never walked on may still lie any way.
NODE = _fields(
    *Maze._fields,
    "undecided",  # the tiles whose rotation is open; the maze gives their shape
    "pawn",
    "barred",
    "goal",  # the next goal, or several if any of them will do; 0 until it is looked up
    "met",  # the goal that the last turn met, or 0
    "done",  # how many goals have been met
    "turn",
    "arrow",  # the last slide
    "arrows",  # the set of slides that may come next
    "stage",
    "untried",  # the slides that this stage has yet to try
)

# A walk that has covered `reach`, and goes on from `seed`.
WALK = _fields(*Maze._fields, "undecided", "reach", "seed", "met")

TASK = _fields(
    "goal_count",
    "pooled",  # the first so many goals are any of the root's `goal`, in any order
    "arrows",  # the set of arrows that are not closed
    "allow_reverse",
    "no_wrap",
    "passable",  # under `walk_past`: where a goal is met by being within reach
    "shunned",  # corners that no turn may end on, except to meet a goal
    "most_turns",
    # How far the search has got:
    "status",
    "turns",  # the length of line that it is looking for; there is none shorter
    "waiting",  # the nodes on the stack
    "nodes",
    "margin",  # how many goals behind `furthest` a node may be, and still waste a turn
    "held_back",  # 1 if the margin has kept a node from that
    furthest=MAX_TURNS,  # by wasted turns: the most goals that any node has met
    goals=MAX_GOALS,  # for each goal after the pooled ones, the index of its tile at the root
    path=MAX_TURNS + 1,  # by turn: where on the stack the node in hand and its ancestors are
    line=MAX_TURNS,  # packed moves
)


class Workspace(NamedTuple):
    tasks: Any  # of one task
    stack: Any  # the root first; a node stays under its children
    walks: Any


def new_workspace() -> Workspace:
    return Workspace(
        np.zeros(1, TASK),
        np.empty(MAX_NODES, NODE),
        np.empty(MAX_WALKS, WALK),
    )


@inlined
def node_at(work: Workspace, turn: int) -> Record:
    return work.stack[work.tasks[0].path[turn]]


@inlined
def set_maze(record: Record, maze: Maze, undecided: int) -> None:
    record.north, record.east, record.south, record.west = maze
    record.undecided = undecided


@inlined
def without(maze: Maze, tiles: int) -> Maze:
    """The maze with `tiles` closed on every side."""
    return Maze(maze.north & ~tiles, maze.east & ~tiles, maze.south & ~tiles, maze.west & ~tiles)


@inlined
def starts_after(task: Record, pawn: int, slide: Slide) -> Bits:
    """Where the walk can start after a slide."""
    return carry(pawn & ~(task.no_wrap << slide.exit), slide)


# The rounds.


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


# The children of a node after one slide: every walk, and the rotations that it commits to.


def _slides_to_push_off() -> Any:
    slides = np.full(64, MAX_TURNS)
    for arrow in ARROWS:
        for distance, square in enumerate(reversed(LANES[arrow]), 1):
            slides[INDEX_OF[square]] = min(slides[INDEX_OF[square]], distance)
    return slides


_SLIDES_TO_PUSH_OFF = _slides_to_push_off()


class SlideMade(NamedTuple):
    """What all the walks after one slide share."""

    arrow: int
    start: int
    barred: int
    goal: int


@inlined
def add_children(work: Workspace, node: Record, arrow: int) -> None:
    """Stack the turns by `arrow` that meet a goal; or, when WASTING, those that do not."""
    task, slide = work.tasks[0], slide_at(arrow)
    start = starts_after(task, node.pawn, slide)
    turn = SlideMade(arrow, start, carry(node.barred, slide), push(node.goal, slide))
    undecided = push(node.undecided | SPARE, slide)
    pending = _add_walk(work, 0, pushed(maze_in(node), slide), undecided, 0, start, 0)
    while pending and task.status != GAVE_UP:
        pending -= 1
        walk = work.walks[pending]
        maze, undecided, reach, met = maze_in(walk), walk.undecided, walk.reach, walk.met
        fresh = flood(without(maze, undecided | reach & ~walk.seed), walk.seed)
        new = fresh & ~reach
        ends = end_squares(new, start & new, turn.barred)
        if node.stage == WASTING:
            if new & turn.goal and _meeting_is_no_worse(task, node, turn):
                continue
            _add_child(work, node, turn, maze, undecided, ends & ~(turn.goal | task.shunned), 0)
        elif met:
            _add_child(work, node, turn, maze, undecided, ends, met)
        elif new & turn.goal:
            pending = _meet(work, node, turn, maze, undecided, new & turn.goal, pending)
            if not turn.goal & ~(reach | new):
                continue
        pending = _step_onto_undecided(work, pending, maze, undecided, reach, fresh, met)


@inlined
def _meeting_is_no_worse(task: Record, node: Record, turn: SlideMade) -> bool:
    """Whether to take a goal within reach now, and not later.

    A pawn that takes it now can ride its tile, and be just where a later taker would be. That
    fails only if the tile leaves the board and comes back in the meantime.
    """
    is_plain = turn.goal & (turn.goal - 1 | turn.barred) == 0
    return is_plain and bool(slack_of(task, node) <= _SLIDES_TO_PUSH_OFF[lowest(turn.goal)])


@inlined
def slack_of(task: Record, node: Record) -> int:
    """How many more turns may pass without a goal."""
    slack: int = task.turns - node.turn - (task.goal_count - node.done)
    return slack


@inlined
def _meet(
    work: Workspace,
    node: Record,
    turn: SlideMade,
    maze: Maze,
    undecided: int,
    goals: int,
    pending: int,
) -> int:
    while goals:
        goal = goals & -goals
        goals ^= goal
        if goal & (turn.barred | work.tasks[0].passable):  # it is met in passing, so walk on
            pending = _add_walk(work, pending, maze, undecided, 0, goal, goal)
        else:
            _add_child(work, node, turn, maze, undecided, goal, goal)
    return pending


@inlined
def _step_onto_undecided(
    work: Workspace, pending: int, maze: Maze, undecided: int, reach: int, fresh: int, met: int
) -> int:
    """Add a walk for each undecided tile and rotation that `fresh` stands on or leads onto."""
    leaving = without(maze, undecided | ~fresh)
    # As a maze: the sides through which each square can be entered.
    entries = Maze(
        leaving.south << 8 | fresh,
        leaving.west >> 1 | fresh,
        leaving.north >> 8 | fresh,
        leaving.east << 1 | fresh,
    )
    frontier = (entries.north | entries.east | entries.south | entries.west) & BOARD
    frontier &= undecided & ~reach
    while frontier:
        index = lowest(frontier)
        frontier &= frontier - 1
        sides, rotations = tile_on(entries, index), ROTATIONS[tile_on(maze, index)]
        while rotations:
            tile = lowest(rotations)
            rotations &= rotations - 1
            if tile & sides:
                decided, seed = with_tile(maze, index, tile), 1 << index
                pending = _add_walk(
                    work, pending, decided, undecided ^ seed, reach | fresh, seed, met
                )
    return pending


@inlined
def _add_walk(
    work: Workspace, pending: int, maze: Maze, undecided: int, reach: int, seed: int, met: int
) -> int:
    walk = work.walks[pending]
    set_maze(walk, maze, undecided)
    walk.reach, walk.seed, walk.met = reach, seed, met
    return pending + 1


@inlined
def _add_child(
    work: Workspace, node: Record, turn: SlideMade, maze: Maze, undecided: int, pawn: int, met: int
) -> None:
    task = work.tasks[0]
    if task.waiting == MAX_NODES:
        task.status = GAVE_UP
    elif pawn:
        child = work.stack[task.waiting]
        task.waiting += 1
        set_maze(child, maze, undecided)
        child.pawn, child.barred, child.met = pawn, turn.barred, met
        child.done = node.done + (met != 0)
        child.goal = turn.goal ^ met if not met or child.done < task.pooled else 0
        child.turn, child.arrow, child.stage = node.turn + 1, turn.arrow, NEW
        child.arrows = open_arrows(turn.arrow, task.allow_reverse) & task.arrows


# From the path found, with its sets and undecided tiles, to plain moves.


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


# The ways in: one task, a bot's next goal, and a run of deals.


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
    task.no_wrap, task.shunned, task.passable = 0, 0, 0
    barred = barred_for(state, seat)
    begin(work, maze_in(state), state.pawns[seat], barred, goal, arrows & arrows_in(state))
    advance(work, most_nodes if goal else 0)
    if task.status != FOUND:
        return 0, 0
    write_line(work)
    return task.turns, task.line[0]


PAR, LOWER_BOUND, NODES = range(3)  # the rows of the results
NO_PAR = -1

_HOME = INDEX_OF[layout.homes()[layout.DEFAULT_COLOURS[1][0]]]


class DealRun(NamedTuple):
    seed: int
    first: int
    cards: int
    nodes_a_deal: int


@kernel
def solve_deals(
    work: Workspace, deal: Ints, run: DealRun, mix: Mix, results: Ints, done: int, more_nodes: int
) -> int:
    """Go on from deal `done`, perhaps in mid-search, for `more_nodes`. Returns the new `done`."""
    task = work.tasks[0]
    while done < results.shape[1] and more_nodes > 0:
        if task.status != SEARCHING:
            _begin_deal(work, deal, run, mix, run.first + done)
        before = task.nodes
        advance(work, min(run.nodes_a_deal, before + more_nodes))
        more_nodes -= task.nodes - before
        if task.status == SEARCHING and task.nodes == run.nodes_a_deal:
            task.status = GAVE_UP
        if task.status != SEARCHING:
            results[PAR, done] = task.turns if task.status == FOUND else NO_PAR
            results[LOWER_BOUND, done], results[NODES, done] = task.turns, task.nodes
            done += 1
    return done


@inlined
def _begin_deal(work: Workspace, deal: Ints, run: DealRun, mix: Mix, index: int) -> None:
    task = work.tasks[0]
    maze = deal_maze(run.seed, index, mix, deal)
    pool = 0
    for card in range(run.cards):
        task.goals[card] = deal[RELIC_INDEX, deal[DECK, card]]
        pool |= 1 << task.goals[card]
    task.goals[run.cards] = _HOME
    begin(work, maze, 1 << _HOME, 0, pool if task.pooled else 0, ALL_ARROWS)
