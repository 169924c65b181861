"""How the share of games that end in time rises with the time allowed."""

from __future__ import annotations

from collections.abc import Iterable, Iterator
from dataclasses import dataclass, field, replace
from functools import lru_cache

import numpy as np

from mazesolve.intervals import RISK, Estimate, Tally, crossing
from mazesolve_reports.studies.measuring import UNFINISHED, Rows


@dataclass(frozen=True)
class Curve:
    """The share of games won in fewer than so many turns, at each possible threshold.

    In solitaire the threshold is the slide limit. Among rivals it is that of the speed bonus.
    """

    deals: int = 0
    games_a_deal: int = 0
    # By the winner's turns: what the wins of that length add to a Tally's two sums.
    steps: Rows = field(default_factory=lambda: np.zeros((2, 1), np.int64))
    risk: float = RISK  # of its intervals

    def with_games(self, games: Rows) -> Curve:
        never = np.iinfo(np.int32).max
        turns = np.sort(np.where(games["winner"] == UNFINISHED, never, games["winner_turns"]))
        won = turns != never
        # A deal's k-th fastest win lifts the square of its count from (k - 1)^2 to k^2.
        lifts = np.broadcast_to(2 * np.arange(games.shape[1]) + 1, turns.shape)
        size = max(self.steps.shape[1], turns[won].max(initial=0) + 1)
        added = [np.bincount(turns[won], weights, size) for weights in (None, lifts[won])]
        steps = np.array(added, np.int64)
        steps[:, : self.steps.shape[1]] += self.steps
        return replace(
            self, deals=self.deals + len(games), games_a_deal=games.shape[1], steps=steps
        )

    def estimates(self) -> dict[int, Estimate]:
        """From the threshold 1 to the least that every finished game is under."""
        return dict(self._estimates(range(self.steps.shape[1])))

    def crossing(self, share: float) -> Estimate:
        """The least threshold that gives `share`. Only those that add a win can be it."""
        rising = {}
        for threshold, estimate in self._estimates([0, *np.flatnonzero(self.steps[0]).tolist()]):
            rising[threshold] = estimate
            if estimate.low >= share:
                break
        return crossing(rising, share)

    def _estimates(self, longest_wins: Iterable[int]) -> Iterator[tuple[int, Estimate]]:
        totals, squares = self.steps.cumsum(axis=1).tolist()
        for turns in longest_wins:
            sums = (totals[turns], squares[turns])
            yield turns + 1, _share_of_games(self.deals, self.games_a_deal, *sums, self.risk)


@lru_cache(maxsize=1 << 16)  # the same few counts come up in curve after curve
def _share_of_games(deals: int, games: int, total: int, squares: int, risk: float) -> Estimate:
    tally = Tally(deals, total, deals * games, squares, total * games, deals * games**2)
    return tally.share(risk=risk)
