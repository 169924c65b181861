"""The figures of each mix, added up chunk by chunk, and which differences they support."""

from __future__ import annotations

import math
from collections import Counter, defaultdict
from collections.abc import Callable, Iterable
from dataclasses import dataclass
from typing import NamedTuple

import numpy as np

from mazesolve.errors import MazeError, quoted
from mazesolve.game.tiles import Mix
from mazesolve.intervals import NO_ESTIMATE, RISK, Estimate, Pairing, Tally, crossing
from mazesolve_reports.numbers import Unit
from mazesolve_reports.runs.chunks import Arrays, chunks_of
from mazesolve_reports.runs.folder import Folder
from mazesolve_reports.studies.design import REFERENCE, SOLITAIRE, Contest, Design, even
from mazesolve_reports.studies.measuring import UNFINISHED, Rows
from mazesolve_reports.studies.observations import Meaning, Observed, observations

EVEN_ODDS = 0.5
TARGET_BOT = "greedy"  # casual seldom meets the limit, and planner nearly always
MOST_FEATURED = 5


class Curve:
    """The share of games won in fewer than so many turns, at each possible threshold.

    In solitaire the threshold is the slide limit. Among rivals it is that of the speed bonus.
    """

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


class Figure(NamedTuple):
    meaning: Meaning
    estimate: Estimate  # with its own 95% interval
    deals: int
    total: int | None = None
    unproven: int = 0  # if any, the figure is a lower bound
    # These two allow for all the comparisons of the study.
    strict: Estimate = NO_ESTIMATE
    difference: Estimate | None = None  # from the reference mix, deal by deal

    @property
    def from_fair(self) -> int:
        """1 if it is shown to be above its fair value, -1 if below, and otherwise 0."""
        # A few deals that happen to agree give an interval of no width, which shows nothing.
        if self.meaning.fair is None or self.strict.low == self.strict.high:
            return 0
        return self.strict.side_of(self.meaning.fair)

    @property
    def from_reference(self) -> int:
        return 0 if self.difference is None else self.difference.side_of(0)


@dataclass(frozen=True)
class MixResult:
    mix: Mix
    figures: dict[str, Figure]
    curves: dict[Contest, Curve]
    pars: Counter[tuple[int, bool]]  # deals by par, and by whether it is proven

    def of(self, contest: Contest, measure: str) -> Figure:
        return self.figures[f"{contest.name}_{measure}"]

    @property
    def unfinished_games(self) -> int:
        return sum(f.total or 0 for name, f in self.figures.items() if name.endswith("_unfinished"))


class Target(NamedTuple):
    """The designer's aim: that `bot` finishes this share of solitaire deals under the limit."""

    success: float
    bot: str

    @staticmethod
    def of(design: Design, success: float, bot: str | None) -> Target:
        if not 0 < success < 1:
            raise MazeError(f"the target success is a share between 0 and 1, not {success:g}")
        if bot is None:
            return Target(success, TARGET_BOT if TARGET_BOT in design.bots else design.bots[-1])
        if bot not in design.bots:
            playing = ", ".join(design.bots)
            raise MazeError(
                f"the target bot {quoted(bot)} is not in the study, which has {playing}"
            )
        return Target(success, bot)


@dataclass(frozen=True)
class Results:
    design: Design
    target: Target
    mixes: list[MixResult]  # the reference first
    comparisons: int

    @property
    def reference(self) -> MixResult:
        return self.mixes[0]

    def target_figure(self, result: MixResult, measure: str = "success") -> Figure:
        return result.of(even(SOLITAIRE, self.target.bot), measure)

    def nearest_target(self) -> list[MixResult]:
        """The nearest first; among equals, the one that changes the fewest tiles."""

        def distance(result: MixResult) -> tuple[float, int]:
            gap = abs(self.target_figure(result).estimate.value - self.target.success)
            return round(gap, 12), sum(
                abs(a - b) for a, b in zip(result.mix, REFERENCE, strict=True)
            )

        return sorted(self.mixes, key=distance)

    def featured(self) -> list[MixResult]:
        """The mixes that the report shows in full: all, or else those nearest the target."""
        if len(self.mixes) <= MOST_FEATURED:
            return self.mixes
        others = [result for result in self.nearest_target() if result is not self.reference]
        return [self.reference, *others[: MOST_FEATURED - 1]]


class _Sums:
    def __init__(self) -> None:
        self.meanings: dict[str, Meaning] = {}
        self.tallies: defaultdict[str, Tally] = defaultdict(Tally)
        self.pairings: defaultdict[str, Pairing] = defaultdict(Pairing)
        self.unproven: Counter[str] = Counter()
        self.curves: defaultdict[Contest, Curve] = defaultdict(Curve)
        self.pars: Counter[tuple[int, bool]] = Counter()

    def add(self, design: Design, chunk: Arrays, reference: Arrays) -> None:
        pairs = zip(observations(design, chunk), observations(design, reference), strict=True)
        for own, other in pairs:
            self._add_figure(own, other)
        for contest in design.contests:
            if contest.is_even:
                self.curves[contest].add(chunk[contest.name])
        self.pars.update(chunk["deals"][["par_lower_bound", "par_proven"]].tolist())

    def _add_figure(self, own: Observed, reference: Observed) -> None:
        name = own.meaning.name
        self.meanings[name] = own.meaning
        self.tallies[name] += Tally.of(*own.sums)
        self.unproven[name] += own.unproven
        if own.meaning.compared:
            self.pairings[name] += Pairing.of(own.sums, reference.sums)


def analyse(
    design: Design, folder: Folder, target: Target, advance: Callable[[int], None]
) -> Results:
    """Bonferroni's rule shares the risk of a false claim among all that the study could make."""
    reference = _sums_of(design, folder, REFERENCE)
    comparisons = _count_comparisons(reference.meanings.values(), len(design.mixes))
    results = []
    for mix in design.mixes:
        sums = reference if mix == REFERENCE else _sums_of(design, folder, mix)
        figures = [_figure(name, sums, reference, RISK / comparisons) for name in sums.meanings]
        figures += [_threshold(design, *item, target.success) for item in sums.curves.items()]
        by_name = {figure.meaning.name: figure for figure in figures}
        results.append(MixResult(mix, by_name, dict(sums.curves), sums.pars))
        advance(1)
    return Results(design, target, results, comparisons)


def _sums_of(design: Design, folder: Folder, mix: Mix) -> _Sums:
    sums = _Sums()
    for chunk in chunks_of([mix], design.deals, folder.chunk_deals):
        sums.add(design, folder.read(chunk), folder.read(chunk._replace(mix=REFERENCE)))
    return sums


def _count_comparisons(meanings: Iterable[Meaning], mixes: int) -> int:
    return sum(m.compared * (mixes - 1) + m.is_tested * mixes for m in meanings)


def _figure(name: str, sums: _Sums, reference: _Sums, strict_risk: float) -> Figure:
    meaning, tally = sums.meanings[name], sums.tallies[name]
    estimate = tally.share if meaning.unit is Unit.SHARE else tally.mean
    figure = Figure(meaning, estimate(), tally.deals, tally.total, sums.unproven[name])
    if meaning.is_tested:
        figure = figure._replace(strict=estimate(risk=strict_risk))
    if meaning.compared and sums is not reference:
        difference = sums.pairings[name].difference(
            tally, reference.tallies[name], risk=strict_risk
        )
        # A lower bound may hide any larger value, which leaves one end of the interval open.
        low = -math.inf if reference.unproven[name] else difference.low
        high = math.inf if sums.unproven[name] else difference.high
        if meaning.unit is Unit.SHARE:
            low, high = max(low, -1.0), min(high, 1.0)
        figure = figure._replace(difference=difference._replace(low=low, high=high))
    return figure


def _threshold(design: Design, contest: Contest, curve: Curve, target_success: float) -> Figure:
    if contest.mode == SOLITAIRE:
        share, name, label = target_success, "limit", f"limit for {100 * target_success:g}% success"
    else:
        share, name, label = EVEN_ODDS, "threshold", "threshold for a bonus in half the games"
    meaning = Meaning(f"{contest.name}_{name}", label, Unit.THRESHOLD, contest=contest)
    return Figure(meaning, crossing(curve.estimates(), share), design.deals)
