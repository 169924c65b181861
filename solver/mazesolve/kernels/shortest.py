"""The exact search for one pawn: the fewest turns to meet some goals while nobody else plays.

Every goal costs a turn, so a round need only ration the *slack*, the turns that meet none. The
search keeps its whole state in the workspace, and can stop and go on after any node.

A line most likely runs through the nodes that got furthest on the least slack. So a round first
lets only those waste a turn, and makes further passes, each with a wider margin, until it holds no
node back.

A walk first floods the decided tiles. Then it steps onto one undecided tile, in each rotation that
lets it, and floods on from there. So a child fixes only the tiles on the way to its own squares.
"""

from typing import Annotated, Any, NamedTuple

import numpy as np

from mazesolve.game.squares import ARROWS, LANES
from mazesolve.game.tiles import Mix
from mazesolve.kernels.bitboard import (
    ALL_ARROWS,
    BOARD,
    EVERY_SLIDE,
    INDEX_OF,
    INDEXES,
    LOOSE,
    ROTATIONS,
    SPARE,
    SPARE_INDEX,
    TILE_AFTER,
    Bits,
    Maze,
    Slide,
    carry,
    connecting,
    ever_in_reach,
    flood,
    open_arrows,
    push,
    pushed,
    ride,
    slide_at,
    tile_on,
    with_tile,
)
from mazesolve.kernels.bits import Ints, lowest, unsigned
from mazesolve.kernels.dealing import DECK, RELIC_INDEX, deal_maze
from mazesolve.kernels.jit import inlined, kernel, subroutine
from mazesolve.kernels.records import Records, Struct, dtype_of
from mazesolve.kernels.turn import (
    HoldsMaze,
    State,
    arrows_in,
    barred_for,
    end_squares,
    maze_in,
    packed,
)

MAX_TURNS = 128
MAX_GOALS = 64
MAX_NODES = 1 << 16  # waiting at once; a search that needs more gives up
MAX_WALKS = 1 << 13  # enough for the most rotations, four, of 34 tiles, at each of 34 steps

IDLE, SEARCHING, FOUND, GAVE_UP, IMPOSSIBLE = range(5)  # the status of a task
NEW, MEETING, WASTING = range(3)  # a node first tries the turns that meet a goal, then the others


class _Node(HoldsMaze):
    """Many positions at once.

    The pawn is on any square of a set, and the tiles that were pushed in but never walked on may
    still lie any way.
    """

    undecided: int  # the tiles whose rotation is open; the maze gives their shape
    pawn: int
    barred: int
    goal: int  # the next goal, or several if any of them will do; 0 until it is looked up
    met: int  # the goal that the last turn met, or 0
    done: int  # how many goals have been met
    turn: int
    lag: int  # the most goals that it was behind `furthest` at any wasted turn
    arrow: int  # of the last push
    arrows: int  # the set of those that may come next
    stage: int
    untried: int  # the arrows that this stage has yet to try


class _Walk(HoldsMaze):
    """A walk that has covered `reach`, and goes on from `seed`."""

    undecided: int
    reach: int
    seed: int
    met: int


class Route(NamedTuple):
    """What a search is asked, apart from where the tiles are."""

    goal_count: int
    pooled: int  # the first so many goals are any of the root's `goal`, in any order
    pawn: int
    barred: int
    first_arrows: int  # the set that the rules leave for the first turn
    arrows: int  # the set that is not closed
    allow_reverse: bool
    no_wrap: bool
    passable: int  # under `walk_past`: where a goal is met by being within reach
    shunned: int  # corners that no turn may end on, except to meet a goal


class _Task(Struct):
    # These are the route's.
    goal_count: int
    pooled: int
    arrows: int
    allow_reverse: int
    no_wrap: int
    passable: int
    shunned: int
    goals: Annotated[Ints, MAX_GOALS]  # after the pooled ones: the index of each at the root
    most_turns: int
    # The rest is how far the search has got.
    status: int
    turns: int  # the length of line that it is looking for; there is none shorter
    waiting: int  # the nodes on the stack
    nodes: int
    margin: int  # the greatest lag at which a node may waste a turn
    searched: int  # the lag up to which the earlier passes of this round found no line
    held_back: int  # 1 if the margin has kept a node from wasting a turn
    furthest: Annotated[Ints, MAX_TURNS]  # by wasted turns: the most goals that any node has met
    path: Annotated[Ints, MAX_TURNS + 1]  # by turn: where the node in hand and its ancestors are,
    slides: Annotated[Ints, MAX_TURNS + 1]  # and their arrows
    line: Annotated[Ints, MAX_TURNS]  # packed moves


class Workspace(NamedTuple):
    tasks: Records  # of one task
    stack: Records  # the root first; a node stays under its children
    walks: Records


def new_workspace() -> Workspace:
    return Workspace(
        np.zeros(1, dtype_of(_Task)),
        np.empty(MAX_NODES, dtype_of(_Node)),
        np.empty(MAX_WALKS, dtype_of(_Walk)),
    )


@inlined
def node_at(work: Workspace, turn: int) -> _Node:
    node: _Node = work.stack[work.tasks[0].path[turn]]
    return node


@inlined
def set_maze(record: _Node | _Walk, maze: Maze, undecided: int) -> None:
    record.north, record.east, record.south, record.west = maze
    record.undecided = undecided


@inlined
def without(maze: Maze, tiles: int) -> Maze:
    """The maze with `tiles` closed on every side."""
    return Maze(maze.north & ~tiles, maze.east & ~tiles, maze.south & ~tiles, maze.west & ~tiles)


@inlined
def opened(maze: Maze, tiles: int) -> Maze:
    return Maze(maze.north | tiles, maze.east | tiles, maze.south | tiles, maze.west | tiles)


@inlined
def starts_after(task: _Task, pawn: int, slide: Slide) -> Bits:
    """Where the walk can start after a push."""
    return carry(pawn & ~(task.no_wrap << slide.exit), slide)


# The rounds.


@inlined
def begin(work: Workspace, route: Route, maze: Maze, pool: int) -> None:
    """Start a task, whose `goals` are in place."""
    task, root = work.tasks[0], work.stack[0]
    task.goal_count, task.pooled, task.arrows = route.goal_count, route.pooled, route.arrows
    task.allow_reverse, task.no_wrap = route.allow_reverse, route.no_wrap
    task.passable, task.shunned = route.passable, route.shunned
    task.status, task.turns, task.most_turns = SEARCHING, task.goal_count - 1, MAX_TURNS
    task.waiting, task.nodes, task.held_back = 0, 0, 0
    set_maze(root, maze, 0)
    root.pawn, root.barred, root.goal = route.pawn, route.barred, pool
    root.done, root.turn, root.arrows = 0, 0, route.first_arrows & route.arrows


@subroutine
def advance(work: Workspace, until_nodes: int) -> None:
    """Search until the status changes, or the task's count of nodes reaches `until_nodes`."""
    task = work.tasks[0]
    while task.status == SEARCHING:
        if not task.waiting:
            _start_pass(work)
            continue
        node = work.stack[unsigned(task.waiting - 1)]
        if node.stage == NEW:
            turn = unsigned(node.turn)
            task.path[turn], task.slides[turn] = task.waiting - 1, node.arrow
            if node.done == task.goal_count:
                task.status = FOUND
            if task.status == FOUND or task.nodes >= until_nodes:
                return
            _open(task, node)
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
    if not task.held_back:
        task.turns, task.margin, task.searched = task.turns + 1, 0, -1
        if task.turns > task.most_turns:
            task.status = GAVE_UP
            return
        task.furthest[task.turns - task.goal_count] = 0
    else:
        task.searched, task.margin = task.margin, task.margin + 1
    work.stack[0].stage, work.stack[0].lag = NEW, 0
    task.waiting, task.held_back = 1, 0


@inlined
def _open(task: _Task, node: _Node) -> None:
    task.nodes += 1
    if not node.goal:
        node.goal = _goal_now(task, node)
    node.stage, node.untried = MEETING, node.arrows & _promising_arrows(task, node)


@inlined
def _may_waste(task: _Task, node: _Node) -> bool:
    wasted, slack = unsigned(node.turn - node.done), slack_of(task, node)
    task.furthest[wasted] = max(task.furthest[wasted], node.done)
    if not slack:
        return False
    node.lag = max(node.lag, task.furthest[wasted] - node.done)
    is_behind = node.lag > task.margin
    task.held_back |= is_behind
    # A lag never shrinks from pass to pass, so an earlier one has seen all that follows this waste.
    is_searched = slack == 1 and node.lag <= task.searched
    return not (is_behind or is_searched)


@inlined
def _goal_now(task: _Task, node: _Node) -> int:
    """Following one goal down the path is cheaper than moving all of them at each push."""
    index: int = task.goals[unsigned(node.done)]
    if LOOSE >> index & 1:
        for turn in range(1, node.turn + 1):
            index = TILE_AFTER[unsigned(task.slides[unsigned(turn)]), unsigned(index)]
    return 1 << index


@inlined
def _promising_arrows(task: _Task, node: _Node) -> int:
    """The arrows that would connect the goal if every undecided tile were a crossing.

    A crossing has every opening of every tile, so no other arrow can meet the goal.
    """
    slides = EVERY_SLIDE
    north, east, south, west = opened(maze_in(node), node.undecided)
    mazes = Maze(ride(north, slides), ride(east, slides), ride(south, slides), ride(west, slides))
    starts, goals = starts_after(task, node.pawn, slides), push(node.goal, slides) & BOARD
    return connecting(opened(mazes, 1 << slides.entry), starts, goals)


# The children of a node after one push: every walk, and the rotations that it commits to.


def _slides_to_push_off() -> Ints:
    slides = np.full(64, MAX_TURNS)
    for arrow in ARROWS:
        for distance, square in enumerate(reversed(LANES[arrow]), 1):
            slides[INDEX_OF[square]] = min(slides[INDEX_OF[square]], distance)
    return slides


_SLIDES_TO_PUSH_OFF = _slides_to_push_off()

# By tile and set of sides: the set of its rotations that are open on any of those.
_ROTATIONS_OPENING = ROTATIONS[:, np.newaxis] & [
    sum(1 << tile for tile in range(16) if tile & sides) for sides in range(16)
]


class SlideMade(NamedTuple):
    """What all the walks after one push share."""

    arrow: int
    start: int
    barred: int
    goal: int


@inlined
def add_children(work: Workspace, node: _Node, arrow: int) -> None:
    """Stack the turns by `arrow` that meet a goal; or, when WASTING, those that do not."""
    task, slide = work.tasks[0], slide_at(arrow)
    start = starts_after(task, node.pawn, slide)
    turn = SlideMade(arrow, start, carry(node.barred, slide), push(node.goal, slide))
    undecided = push(node.undecided | SPARE, slide)
    pending = _add_walk(work, 0, pushed(maze_in(node), slide), undecided, 0, start, 0)
    while pending and task.status != GAVE_UP:
        pending -= 1
        walk = work.walks[unsigned(pending)]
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
        last = BOARD if met or node.stage == WASTING else turn.goal
        pending = _step_onto_undecided(work, pending, maze, undecided, reach, fresh, met, last)


@inlined
def _meeting_is_no_worse(task: _Task, node: _Node, turn: SlideMade) -> bool:
    """Whether to take a goal within reach now, and not later.

    A pawn that takes it now can ride its tile, and be just where a later taker would be. That
    fails only if the tile leaves the board and comes back in the meantime.
    """
    is_plain = turn.goal & (turn.goal - 1 | turn.barred) == 0
    return is_plain and bool(slack_of(task, node) <= _SLIDES_TO_PUSH_OFF[lowest(turn.goal)])


@inlined
def slack_of(task: _Task, node: _Node) -> int:
    """How many more turns may pass without a goal."""
    slack: int = task.turns - node.turn - (task.goal_count - node.done)
    return slack


@inlined
def _meet(
    work: Workspace,
    node: _Node,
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
    work: Workspace,
    pending: int,
    maze: Maze,
    undecided: int,
    reach: int,
    fresh: int,
    met: int,
    last: int,
) -> int:
    """Add a walk for each undecided tile and rotation that `fresh` stands on or leads onto.

    The rotation must also lead on to a new square, unless the walk may end there: on `last`.
    That holds for any shape. A dead end is entered only to end on it, and left only from the start.
    """
    entries = opened(_facing(without(maze, undecided | ~fresh)), fresh)
    exits = opened(_facing(without(opened(maze, undecided), reach | fresh | ~BOARD)), last)
    frontier = undecided & ~reach & BOARD & _any_side(entries) & _any_side(exits)
    while frontier:
        index = lowest(frontier)
        frontier &= frontier - 1
        opening = _ROTATIONS_OPENING[unsigned(tile_on(maze, index))]
        rotations = opening[unsigned(tile_on(entries, index))]
        rotations &= opening[unsigned(tile_on(exits, index))]
        while rotations:
            decided, seed = with_tile(maze, index, lowest(rotations)), 1 << index
            rotations &= rotations - 1
            pending = _add_walk(work, pending, decided, undecided ^ seed, reach | fresh, seed, met)
    return pending


@inlined
def _facing(maze: Maze) -> Maze:
    """For each side, the squares whose neighbour on that side is open towards them."""
    return Maze(maze.south << 8, maze.west >> 1, maze.north >> 8, maze.east << 1)


@inlined
def _any_side(maze: Maze) -> int:
    squares: int = maze.north | maze.east | maze.south | maze.west
    return squares


@inlined
def _add_walk(
    work: Workspace, pending: int, maze: Maze, undecided: int, reach: int, seed: int, met: int
) -> int:
    walk = work.walks[unsigned(pending)]
    set_maze(walk, maze, undecided)
    walk.reach, walk.seed, walk.met = reach, seed, met
    return pending + 1


@inlined
def _add_child(
    work: Workspace, node: _Node, turn: SlideMade, maze: Maze, undecided: int, pawn: int, met: int
) -> None:
    task = work.tasks[0]
    if task.waiting == MAX_NODES:
        task.status = GAVE_UP
    elif pawn:
        child = work.stack[unsigned(task.waiting)]
        task.waiting += 1
        set_maze(child, maze, undecided)
        child.pawn, child.barred, child.met = pawn, turn.barred, met
        child.done = node.done + (met != 0)
        child.goal = turn.goal ^ met if not met or child.done < task.pooled else 0
        child.turn, child.lag, child.arrow, child.stage = node.turn + 1, node.lag, turn.arrow, NEW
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
def _keep_useful_squares(task: _Task, parent: _Node, node: _Node) -> None:
    """Narrow the parent's squares to those from which the node's can be reached."""
    starts = starts_after(task, parent.pawn, slide_at(node.arrow))
    starts &= _connected(node, node.pawn & ~node.barred) | node.pawn
    parent.pawn = carry(starts, slide_at(node.arrow ^ 1))


@inlined
def _connected(node: _Node, squares: int) -> int:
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
    tasks: Records,
    stack: Records,
    walks: Records,
    route: tuple[Any, ...],
    tiles: bytes,
    goals: bytes,
    status: int,
    most_turns: int,
    more_nodes: int,
) -> tuple[int, int, int]:
    """Search up to `more_nodes`, from the start if `status` is IDLE. Returns status, turns, nodes.

    `tiles` are those of a board, and `goals` are places: the pool, and then the ordered ones.
    The workspace and the route come without their names, which take Numba longer to read than
    most searches take.
    """
    work, task = Workspace(tasks, stack, walks), tasks[0]
    if status == IDLE:
        _begin_on_board(work, Route(*route), tiles, goals)
    task.most_turns = most_turns
    advance(work, task.nodes + more_nodes)
    if task.status == FOUND:
        write_line(work)
    return task.status, task.turns, task.nodes


@inlined
def _begin_on_board(work: Workspace, route: Route, tiles: bytes, goals: bytes) -> None:
    maze, pool = Maze(0, 0, 0, 0), 0
    for place in range(len(tiles)):
        maze = with_tile(maze, INDEXES[place], int(np.int64(tiles[place])))
    pool_size = len(goals) - (route.goal_count - route.pooled)
    for number in range(len(goals)):
        if number < pool_size:
            pool |= 1 << INDEXES[goals[number]]
        else:
            work.tasks[0].goals[route.pooled + number - pool_size] = INDEXES[goals[number]]
    begin(work, route, maze, pool if route.pooled else 0)


@subroutine
def first_step(
    work: Workspace, state: State, goal: int, arrows: int, most_nodes: int
) -> tuple[int, int]:
    """The length and first move of a shortest plan to any tile of `goal`, or (0, 0).

    The first push is one of `arrows`.
    """
    task, seat = work.tasks[0], state.mover
    pawn, barred, first = state.pawns[seat], barred_for(state, seat), arrows & arrows_in(state)
    goal &= ever_in_reach(maze_in(state), pawn)
    route = Route(1, 1, pawn, barred, first, ALL_ARROWS, state.allow_reverse, False, 0, 0)
    begin(work, route, maze_in(state), goal)
    advance(work, most_nodes if goal else 0)
    if task.status != FOUND:
        return 0, 0
    write_line(work)
    return task.turns, task.line[0]


PAR, LOWER_BOUND, NODES = range(3)  # the rows of the results
NO_PAR = -1


class DealRun(NamedTuple):
    seed: int
    first: int
    cards: int
    nodes_a_deal: int
    route: Route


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
            results[LOWER_BOUND, done] = NO_PAR if task.status == IMPOSSIBLE else task.turns
            results[NODES, done] = task.nodes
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
    task.goals[run.cards] = lowest(run.route.pawn)  # it starts at home
    begin(work, run.route, maze, pool if run.route.pooled else 0)
    if pool & ~ever_in_reach(maze, run.route.pawn):
        task.status = IMPOSSIBLE
