"""The share of games won in fewer than so many turns, at each possible threshold.

In solitaire the threshold is the slide limit. Among rivals it is that of the speed bonus.
"""

from __future__ import annotations

import numpy as np

from mazesolve.intervals import Estimate, Tally
from mazesolve_reports.mixes.rows import UNFINISHED, Rows


class Curve:
    def __init__(self) -> None:
        self._deals = self._games_a_deal = 0
        # By the winner's turns: what the wins of that length add to a Tally's two sums.
        self._steps = np.zeros((2, 1), np.int64)

    def add(self, games: Rows) -> None:
        self._deals += len(games)
        self._games_a_deal = games.shape[1]
        never = np.iinfo(np.int32).max
        turns = np.sort(np.where(games["winner"] == UNFINISHED, never, games["winner_turns"]))
        won = turns != never
        # A deal's k-th fastest win lifts the square of its count from (k - 1)^2 to k^2.
        lifts = np.broadcast_to(2 * np.arange(games.shape[1]) + 1, turns.shape)
        size = max(self._steps.shape[1], turns[won].max(initial=0) + 1)
        steps = [np.bincount(turns[won], weights, size) for weights in (None, lifts[won])]
        self._steps = np.pad(self._steps, ((0, 0), (0, size - self._steps.shape[1])))
        self._steps += np.array(steps, np.int64)

    def estimates(self) -> dict[int, Estimate]:
        """From the threshold 1 to the least that every finished game is under."""
        deals, games = self._deals, self._games_a_deal
        totals, squares = self._steps.cumsum(axis=1).tolist()
        return {
            threshold: Tally(deals, y, deals * games, yy, y * games, deals * games**2).share()
            for threshold, (y, yy) in enumerate(zip(totals, squares, strict=True), start=1)
        }
