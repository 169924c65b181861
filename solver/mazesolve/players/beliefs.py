"""A position as the arrays that the search for hidden cards works in."""

import math

import numpy as np

from mazesolve.game import unseen
from mazesolve.game.position import Position
from mazesolve.kernels.bitboard import INDEX_OF
from mazesolve.kernels.hidden.survey import MOST_MOVES, survey_moves
from mazesolve.kernels.hidden.world import (
    ANY_CARD,
    LONGEST_LINE,
    MIND,
    MOST_ODDS,
    ODDS_BITS,
    OPTION,
    WORLD,
    Records,
)
from mazesolve.kernels.state import NOBODY, STATE, encode

_STEEPNESS = 2.0  # what a card's lead is worth in the last turn of a race, as a log of the odds


class Beliefs:
    """The first of `worlds` is the position; the others are room for the kernels."""

    def __init__(self, position: Position, denial: str | None) -> None:
        self.is_solitaire = position.is_solitaire
        self.worlds = _worlds_of(position)
        self.minds = _minds_of(position, denial)

    def survey(self) -> Records:
        """Every legal move as an `OPTION`, with the value of a first look."""
        moves, tables = np.zeros(MOST_MOVES, OPTION), np.zeros((2, 64), np.int64)
        return moves[: survey_moves(self.minds, self.worlds, tables, moves)]

    def take_nodes(self) -> int:
        """The nodes that kernels have spent since the last call."""
        nodes, self.minds["nodes"] = int(self.minds["nodes"][0]), 0
        return nodes


def _worlds_of(position: Position) -> Records:
    worlds = np.zeros(LONGEST_LINE + 1, WORLD)
    worlds[list(STATE.names or ())][:1] = encode(position)
    planes = [0] * ODDS_BITS
    for place, chance in unseen.unseen_relics(position).items():
        odds = max(1, round(chance * MOST_ODDS))
        planes = [plane | (odds >> bit & 1) << INDEX_OF[place] for bit, plane in enumerate(planes)]
    worlds["odds"][0, ANY_CARD : ANY_CARD + ODDS_BITS] = planes
    worlds["suspect"][0] = _suspect(position)
    return worlds


def _minds_of(position: Position, denial: str | None) -> Records:
    minds = np.zeros(1, MIND)
    mind = minds[0]
    mind["seat"], mind["side"] = position.to_move, position.mover.side
    mind["no_wrap"], mind["no_block"] = denial == "wrap", denial == "block"
    # Luck grows with the root of the race that is left, so a card counts for more near the end.
    goals = sum(hand.left for hand in position.hands) / len(position.hands) + 1
    steepness = _STEEPNESS / math.sqrt(goals)
    mind["strength"] = np.exp(-steepness * np.arange(len(mind["strength"])))
    return minds


def _suspect(position: Position) -> int:
    """The side that has just moved, if it has one hidden goal and seems not to have met it."""
    seat = (position.to_move - 1) % len(position.players)
    player, hand = position.players[seat], position.hand_of(seat)
    if player.side == position.mover.side or position.last_slide is None:
        return NOBODY
    if hand.cards or not hand.hidden or position.rules.free_order:
        return NOBODY
    # A file need not list what was collected, and then any relic may have been.
    taken = [
        position.relics.get(card) if isinstance(card, str) else card for card in hand.collected
    ] or unseen.unseen_relics(position)
    return NOBODY if player.at in taken else player.side
