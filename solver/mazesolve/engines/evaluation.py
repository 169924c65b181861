"""The network's weights, and the room in which the kernels judge the moves of a world."""

from functools import cache
from pathlib import Path

import numpy as np
from numpy.typing import NDArray

from mazesolve.game.position import Position
from mazesolve.kernels.evaluation import JUDGE
from mazesolve.kernels.lookahead import POLICY, Records
from mazesolve.kernels.replies import MOVES

WEIGHTS_FILE = Path(__file__).with_name("weights.npy")
MODES = ("two", "three", "four", "teams")  # each has a network of its own

_CACHE_LINE = 64


@cache
def weights() -> NDArray[np.float32]:
    """By mode, the `weights` of a `JUDGE`."""
    found: NDArray[np.float32] = np.load(WEIGHTS_FILE).astype(np.float32)
    return found


def mode_of(position: Position) -> int:
    return len(position.players) - 2 + position.has_teams


def new_record(dtype: np.dtype[np.void]) -> Records:
    """An array of one, which starts on a cache line, so that its vectors straddle none."""
    room = np.zeros(dtype.itemsize + _CACHE_LINE, np.uint8)
    return np.ndarray(1, dtype, room, -room.ctypes.data % _CACHE_LINE)


def new_desk(mode_weights: NDArray[np.float32]) -> tuple[Records, Records, Records]:
    """A policy, a judge and a list of moves, as the kernels take them."""
    judges = new_record(JUDGE)
    judges["weights"] = mode_weights
    return new_record(POLICY), judges, new_record(MOVES)
