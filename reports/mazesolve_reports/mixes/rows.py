"""The raw rows as a chunk stores them. Their names and types are part of the study's format.

A chunk has the array `deals`, and one for each contest, by deal and seating, under its name.
"""

from typing import Any

import numpy as np
from numpy.typing import NDArray

from mazesolve.game.layout import homes
from mazesolve.game.relics import RELICS
from mazesolve.game.rules import Rules
from mazesolve.game.scoring import solitaire_score
from mazesolve.game.squares import SQUARES

Rows = NDArray[Any]

TARGETS = (*RELICS, *map(str, SQUARES))
STARTS = SQUARES
NAMED_TARGETS = {relic: relic for relic in RELICS} | {c: str(home) for c, home in homes().items()}
UNFINISHED = -1

DEAL = np.dtype(
    [
        ("par_lower_bound", "<i2"),
        ("par_proven", "?"),
        # For each of TARGETS, summed over STARTS. An unproven way counts as one turn.
        ("reach_turns", "<i2", len(TARGETS)),
        ("reach_unproven", "i1", len(TARGETS)),
    ]
)
GAME = np.dtype(
    [
        ("first_seat", "i1"),
        ("bot_side", "i1"),
        ("winner", "i1"),  # a side, or UNFINISHED
        ("slides", "<i4"),
        ("winner_turns", "<i4"),  # of the player whose turn ended the game
        ("idle_turns", "<i4"),  # that collected nothing, with cards still in hand
        ("cards_left", "i1", 4),  # by side
    ]
)


def finished_under(games: Rows, turns: int) -> Rows:
    under: Rows = (games["winner"] != UNFINISHED) & (games["winner_turns"] < turns)
    return under


def solitaire_scores(rules: Rules, slides: Rows, finished: Rows) -> Rows:
    scores = np.array(
        [solitaire_score(rules, count) for count in slides.ravel().tolist()], np.int64
    )
    return np.where(finished, scores.reshape(slides.shape), 0)
