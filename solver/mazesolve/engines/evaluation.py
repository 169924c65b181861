"""The network's weights, a position as a world, and the room in which the kernels judge it."""

from functools import cache
from pathlib import Path

import numpy as np
from numpy.typing import NDArray

from mazesolve.game import unseen
from mazesolve.game.hands import rivals_of
from mazesolve.game.position import Position
from mazesolve.kernels.beliefs import USUAL_HABITS, WORLD, Worlds
from mazesolve.kernels.bitboard import INDEX_OF, bits_of
from mazesolve.kernels.evaluation import JUDGE
from mazesolve.kernels.lookahead import POLICY, SCORES, Records, judge_listed, list_open_moves
from mazesolve.kernels.replies import MOVES
from mazesolve.kernels.turn import STATE, States, encode

WEIGHTS_FILE = Path(__file__).with_name("weights.npy")
MODES = ("two", "three", "four", "teams")  # each has a network of its own

Desk = tuple[Records, Records, Records]  # a policy, a judge and a list of moves

_CACHE_LINE = 64
_BLANK = np.zeros(1, WORLD)
_BLANK["evidence"], _BLANK["habits"], _BLANK["read"] = 1, USUAL_HABITS, 1


@cache
def weights() -> NDArray[np.float32]:
    """By mode, the `weights` of a `JUDGE`."""
    found: NDArray[np.float32] = np.load(WEIGHTS_FILE).astype(np.float32)
    return found


def mode_of(position: Position) -> int:
    return len(position.players) - 2 + position.has_teams


def worlds_of(states: States) -> Worlds:
    """With no relics and no evidence."""
    worlds = _BLANK.repeat(len(states))
    as_bytes = worlds.view(np.uint8).reshape(len(states), -1)
    as_bytes[:, : STATE.itemsize] = states.view(np.uint8).reshape(len(states), -1)
    return worlds


def world_of(position: Position) -> Worlds:
    """An array of one world, with no evidence."""
    worlds, hidden = worlds_of(encode(position)), unseen.unseen_relics(position)
    relics = hidden | {position.place_of(card): 1 for hand in position.hands for card in hand.cards}
    worlds["relics"][0, [INDEX_OF[place] for place in relics]] = list(relics.values())
    worlds["unseen"], worlds["is_open"] = bits_of(hidden), is_open(position)
    return worlds


def is_open(position: Position) -> bool:
    """Whether the known cards are taken to lie face up, as the mover sees every other goal."""
    rivals = [position.hand_of(seat) for seat in rivals_of(position.players, position.to_move)]
    sees_more = any(hand.cards for hand in rivals)
    sees_more |= len(position.hand.cards) > len(position.playable_cards(position.to_move))
    return sees_more and all(hand.cards or not hand.left for hand in position.hands)


def new_desk(mode_weights: NDArray[np.float32]) -> Desk:
    judges = _new_record(JUDGE)
    judges["weights"], judges["inputs"], judges["no_block"] = mode_weights, 0, False
    return _new_record(POLICY), judges, _new_record(MOVES)


def look(
    desk: Desk,
    worlds: Worlds,
    also: int,
    least_odds: float = 0,
    no_wrap: bool = False,
    wanted: int = SCORES,
    side: int = 0,
) -> int:
    """List and judge the moves of the first of `worlds`, and return the nodes that it took."""
    list_open_moves(desk[2], worlds, also, no_wrap)
    return judge_listed(*desk, worlds, float(least_odds), wanted, side)


def level_desk(position: Position) -> tuple[Records, Records, Worlds]:
    return *new_desk(weights()[mode_of(position)])[1:], _BLANK.copy()


def _new_record(dtype: np.dtype[np.void]) -> Records:
    """An array of one, not cleared. It starts on a cache line, so that no vector straddles two."""
    room = np.empty(dtype.itemsize + _CACHE_LINE, np.uint8)
    return np.ndarray(1, dtype, room, -room.ctypes.data % _CACHE_LINE)
