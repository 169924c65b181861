"""The networks' weights, a position as a world, and the workspace in which kernels judge it."""

import threading
from functools import cache
from pathlib import Path

import numpy as np

from mazesolve.game import unseen
from mazesolve.game.hands import rivals_of
from mazesolve.game.position import Position
from mazesolve.kernels.beliefs import World
from mazesolve.kernels.bitboard import INDEX_OF, bits_of
from mazesolve.kernels.evaluation import Network
from mazesolve.kernels.player import ModelWorkspace
from mazesolve.kernels.records import Records, dtype_of, new_record
from mazesolve.kernels.turn import encode

WEIGHTS_FILE = Path(__file__).with_name("weights.npz")
MODES = ("two", "three", "four", "teams")  # each has a network of its own
NETWORK, WORKSPACE, WORLD = dtype_of(Network), dtype_of(ModelWorkspace), dtype_of(World)


@cache
def networks() -> Records:
    """By mode."""
    found = np.zeros(len(MODES), NETWORK)
    with np.load(WEIGHTS_FILE) as layers:
        for name, weights in layers.items():
            found[name] = weights
    return found


def mode_of(position: Position) -> int:
    """Solitaire needs no network, and is given the first."""
    return max(len(position.players) - 2, 0) + position.has_teams


class _Kept(threading.local):
    """To clear a new workspace takes longer than to choose a move, so each thread keeps one."""

    works: Records | None = None
    mode: int | None = None


_kept = _Kept()


def workspace_for(position: Position, *, ignores_rivals: bool = False) -> Records:
    """An array of this thread's one workspace, with the network that suits `position`."""
    if _kept.works is None:
        _kept.works = new_record(WORKSPACE)
    evaluators, mode = _kept.works["evaluator"], mode_of(position)
    if _kept.mode != mode:
        evaluators["network"], _kept.mode = networks()[mode], mode
    evaluators["viewpoint"]["ignores_rivals"] = ignores_rivals
    return _kept.works


def world_of(position: Position) -> Records:
    """An array of one world. Its evidence and traits are left for `reading` to fill in."""
    worlds, hidden = np.zeros(1, WORLD), unseen.unseen_relics(position)
    relics = hidden | {position.place_of(card): 1 for hand in position.hands for card in hand.cards}
    worlds["relics"][0, [INDEX_OF[place] for place in relics]] = list(relics.values())
    worlds["state"], worlds["is_open"] = encode(position), is_open(position)
    worlds["state"]["unseen"] = bits_of(hidden)
    return worlds


def is_open(position: Position) -> bool:
    """Whether the known cards are taken to lie face up, as the mover sees every other goal."""
    rivals = [position.hand_of(seat) for seat in rivals_of(position.players, position.to_move)]
    sees_more = any(hand.cards for hand in rivals)
    sees_more |= len(position.hand.cards) > len(position.playable_cards(position.to_move))
    return sees_more and all(hand.cards or not hand.left for hand in position.hands)
