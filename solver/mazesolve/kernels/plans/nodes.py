"""The data of the search: the task, a node, and the arrays that the kernels work in."""

from typing import Any, NamedTuple

import numpy as np

from mazesolve.kernels.bitboard import Bits, Maze, Slide, carry
from mazesolve.kernels.compiling import inlined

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
