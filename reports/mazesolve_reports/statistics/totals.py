"""The summary of `stats`. It keeps counts, not rows, so its size does not grow with the deals."""

from __future__ import annotations

from collections import Counter
from typing import Any

import numpy as np
from numpy.typing import NDArray

from mazesolve.intervals import Estimate, Tally, wilson
from mazesolve_reports.runs.columns import Columns
from mazesolve_reports.statistics.measures import BOUNDED, STRUCTURE, StatsSettings


class Spread:
    """How often a column had each value, and the first row that had its highest."""

    def __init__(self, possible: tuple[float, float]) -> None:
        self.possible = possible
        self.counts: Counter[int] = Counter()
        self.highest: dict[str, Any] = {}

    def add(self, column: NDArray[Any], rows: Columns) -> None:
        values, counts = np.unique(np.ma.compressed(column), return_counts=True)
        if len(values) and (not self.highest or values[-1] > self.highest["value"]):
            row = np.argmax(column)
            origin = {
                key: rows[key][row].item() for key in ("index", "file", "line") if key in rows
            }
            self.highest = {"value": int(values[-1]), **origin}
        self.counts.update(dict(zip(values.tolist(), counts.tolist(), strict=True)))

    @property
    def mean(self) -> Estimate:
        return Tally.of_histogram(self.counts).mean().within(*self.possible)

    def to_dict(self) -> dict[str, Any]:
        counts = {str(value): count for value, count in sorted(self.counts.items())}
        return {**_named("mean", self.mean), "counts": counts, "highest": self.highest or None}


class Totals:
    """An unproven search counts at its lower bound, and an unfinished game at the turn cap."""

    def __init__(self, settings: StatsSettings, *, is_dealt: bool) -> None:
        self.settings, self.is_dealt = settings, is_dealt
        self.deals = 0
        self.spreads: dict[str, Spread] = {}
        self._true: Counter[str] = Counter()

    def add(self, rows: Columns) -> None:
        self.deals += len(rows["index"])
        for name in self.searches:
            self._spread(name).add(rows[f"{name}_lower_bound"], rows)
        for name in rows:
            if name in STRUCTURE or name.endswith(("_slides", "_score")):
                self._spread(name).add(rows[name], rows)
            elif rows[name].dtype == bool:
                self._true[name] += int(rows[name].sum())

    def _spread(self, name: str) -> Spread:
        possible = self.settings.possible(name, is_dealt=self.is_dealt)
        return self.spreads.setdefault(name, Spread(possible))

    @property
    def searches(self) -> list[str]:
        return [BOUNDED[measure] for measure in self.settings.measures if measure in BOUNDED]

    def unproven(self, search: str) -> int:
        return self.deals - self._true[f"{search}_proven"]

    def impossible(self, search: str) -> int:
        return self.deals - self.spreads[search].counts.total()

    def unfinished(self, bot: str) -> int:
        return self.deals - self._true[f"{bot}_finished"]

    def under_limit(self, bot: str) -> Estimate:
        return wilson(self._true[f"{bot}_under_limit"], self.deals)

    def to_dict(self) -> dict[str, Any]:
        found: dict[str, Any] = {"deals": self.deals}
        if self.is_dealt:
            found |= {"seed": self.settings.seed, "mix": str(self.settings.mix)}
            found["layout"] = str(self.settings.layout)
        for name in self.searches:
            doubts = {"unproven": self.unproven(name), "impossible": self.impossible(name)}
            found[name] = self.spreads[name].to_dict() | doubts
        if "structure" in self.settings.measures:
            found["structure"] = {name: self.spreads[name].to_dict() for name in STRUCTURE}
        if self.settings.bots:
            found["bots"] = {bot: self._of_bot(bot) for bot in self.settings.bots}
        return found

    def _of_bot(self, bot: str) -> dict[str, Any]:
        return {
            "slides": self.spreads[f"{bot}_slides"].to_dict(),
            "score": _named("mean", self.spreads[f"{bot}_score"].mean),
            "under_limit": _named("share", self.under_limit(bot)),
            "unfinished": self.unfinished(bot),
        }


def _named(name: str, estimate: Estimate) -> dict[str, Any]:
    return dict(zip((name, "low", "high", "n"), (*estimate.known(), estimate.n), strict=True))
