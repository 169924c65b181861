"""The data of the search: the task, a node, and the arrays that the kernels work in."""

from typing import Any, NamedTuple

import numpy as np

from mazesolve.kernels.bitboard import Maze
from mazesolve.kernels.compiling import inlined

MAX_TURNS = 128
MAX_GOALS = 64

Record = Any  # one element of a structured array
Records = Any


def _fields(*names: str) -> np.dtype[Any]:
    return np.dtype([(name, np.int64) for name in names], align=True)


_MAZE = ("north", "east", "south", "west")

# A node stands for many positions at once: the pawn is on any square of a set, and the tiles that
# were pushed in but never walked on may still lie any way.
NODE = _fields(
    *_MAZE,
    "undecided",  # the tiles whose rotation is open; the maze gives their shape
    "pawn",
    "barred",
    "goal",  # the next goal, or several if any of them will do
    "met",  # the goal that the last turn met, or 0
    "done",  # how many goals have been met
    "turn",
    "arrow",  # the last slide
    "arrows",  # the set of slides that may come next
    "wasting",  # 1 once the turns that meet a goal have been tried, and the others are due
)

# A walk that has got as far as `reach`, and goes on from `seed`.
WALK = _fields(*_MAZE, "undecided", "reach", "seed", "met")


class Task(NamedTuple):
    goal_count: int
    pooled: int  # the first so many goals are any of the first bitboard, in any order
    arrows: int  # the set of arrows that are not closed
    allow_reverse: bool
    no_wrap: bool


@inlined
def maze_in(record: Record) -> Maze:
    return Maze(record.north, record.east, record.south, record.west)


@inlined
def set_maze(record: Record, maze: Maze, undecided: int) -> None:
    record.north, record.east, record.south, record.west = maze
    record.undecided = undecided


@inlined
def decided_only(maze: Maze, undecided: int) -> Maze:
    """The maze with the undecided tiles closed on every side."""
    known = ~undecided
    return Maze(maze.north & known, maze.east & known, maze.south & known, maze.west & known)
