"""What the moves so far say about the hidden cards."""

import numpy as np

from mazesolve.game import unseen
from mazesolve.game.position import Position
from mazesolve.kernels.beliefs import USUAL_HABITS, WORLD, Worlds
from mazesolve.kernels.bitboard import INDEX_OF
from mazesolve.kernels.turn import STATE, encode

_BLANK = np.zeros(1, WORLD)
_BLANK["evidence"], _BLANK["habits"] = 1, USUAL_HABITS


def world_of(position: Position) -> Worlds:
    """An array of one world, with no evidence."""
    worlds = _BLANK.copy()
    worlds.view(np.uint8)[: STATE.itemsize] = encode(position).view(np.uint8)
    held = {position.place_of(card): 1.0 for hand in position.hands for card in hand.cards}
    relics = unseen.unseen_relics(position) | held
    worlds["relics"][0, [INDEX_OF[place] for place in relics]] = list(relics.values())
    worlds["is_open"] = all(hand.cards or not hand.left for hand in position.hands)
    return worlds
