"""The children of a node after one slide: every walk, and the rotations that it commits to.

A walk first floods the decided tiles. Then it steps onto one undecided tile, in each rotation that
lets it, and floods on from there. So a child fixes only the tiles on the way to its own squares.
"""

from typing import Any, NamedTuple

import numpy as np

from mazesolve.game.squares import ARROWS, LANES
from mazesolve.kernels.bitboard import (
    BOARD,
    INDEX_OF,
    ROTATIONS,
    SPARE,
    Maze,
    carry,
    flood,
    open_arrows,
    push,
    pushed,
    slide_at,
    tile_on,
    with_tile,
)
from mazesolve.kernels.bits import lowest
from mazesolve.kernels.compiling import inlined
from mazesolve.kernels.plans.nodes import (
    GAVE_UP,
    MAX_NODES,
    MAX_TURNS,
    NEW,
    WASTING,
    Record,
    Workspace,
    set_maze,
    starts_after,
    without,
)
from mazesolve.kernels.state import maze_in
from mazesolve.kernels.turn import end_squares


def _slides_to_push_off() -> Any:
    slides = np.full(64, MAX_TURNS)
    for arrow in ARROWS:
        for distance, square in enumerate(reversed(LANES[arrow]), 1):
            slides[INDEX_OF[square]] = min(slides[INDEX_OF[square]], distance)
    return slides


_SLIDES_TO_PUSH_OFF = _slides_to_push_off()


class Turn(NamedTuple):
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
    turn = Turn(arrow, start, carry(node.barred, slide), push(node.goal, slide))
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
def _meeting_is_no_worse(task: Record, node: Record, turn: Turn) -> bool:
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
    work: Workspace, node: Record, turn: Turn, maze: Maze, undecided: int, goals: int, pending: int
) -> int:
    while goals:
        goal = goals & -goals
        goals ^= goal
        if goal & turn.barred:  # it is met from anywhere that connects to it, so walk on from it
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
    work: Workspace, node: Record, turn: Turn, maze: Maze, undecided: int, pawn: int, met: int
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
