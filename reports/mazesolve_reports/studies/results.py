"""The figures of each variant, added up chunk by chunk, and which differences they support."""

from __future__ import annotations

import math
from collections import Counter, defaultdict
from collections.abc import Callable, Iterable, Iterator
from dataclasses import dataclass
from functools import lru_cache
from typing import NamedTuple

import numpy as np

from mazesolve.errors import FileError, MazeError, quoted
from mazesolve.game.tiles import Mix
from mazesolve.intervals import NO_ESTIMATE, RISK, Estimate, PairedTallies, Tally, crossing
from mazesolve.ladder import LEVELS
from mazesolve_reports.numbers import Unit
from mazesolve_reports.runs.chunks import Arrays, Chunk
from mazesolve_reports.runs.folder import Folder
from mazesolve_reports.studies.design import SOLITAIRE, Contest, Design, even
from mazesolve_reports.studies.measuring import UNFINISHED, Rows
from mazesolve_reports.studies.observations import Meaning, observations
from mazesolve_reports.studies.variants import Variant

EVEN_ODDS = 0.5
TARGET_BOT = "greedy"  # casual seldom meets the limit, and planner nearly always
MOST_FEATURED = 5
_KEPT_CHUNKS = 8  # of the baseline, which every variant needs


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
        return dict(self._estimates(range(self._steps.shape[1])))

    def crossing(self, share: float) -> Estimate:
        """The least threshold that gives `share`. Only those that add a win can be it."""
        rising = {}
        for threshold, estimate in self._estimates([0, *np.flatnonzero(self._steps[0]).tolist()]):
            rising[threshold] = estimate
            if estimate.low >= share:
                break
        return crossing(rising, share)

    def _estimates(self, longest_wins: Iterable[int]) -> Iterator[tuple[int, Estimate]]:
        deals, games = self._deals, self._games_a_deal
        totals, squares = self._steps.cumsum(axis=1).tolist()
        for turns in longest_wins:
            yield turns + 1, _share_of_games(deals, games, totals[turns], squares[turns])


@lru_cache(maxsize=1 << 16)  # the same few counts come up in curve after curve
def _share_of_games(deals: int, games: int, total: int, squares: int) -> Estimate:
    return Tally(deals, total, deals * games, squares, total * games, deals * games**2).share()


class Figure(NamedTuple):
    meaning: Meaning
    estimate: Estimate  # with its own 95% interval
    deals: int
    total: int | None = None
    unproven: int = 0  # if any, the figure is a lower bound
    # These two allow for all the comparisons of the study.
    strict: Estimate = NO_ESTIMATE
    difference: Estimate | None = None  # from the baseline, deal by deal

    @property
    def from_fair(self) -> int:
        """1 if it is shown to be above its fair value, -1 if below, and otherwise 0."""
        # A few deals that happen to agree give an interval of no width, which shows nothing.
        if self.meaning.fair is None or self.strict.low == self.strict.high:
            return 0
        return self.strict.side_of(self.meaning.fair)

    @property
    def from_baseline(self) -> int:
        return 0 if self.difference is None else self.difference.side_of(0)


@dataclass(frozen=True)
class VariantResult:
    variant: Variant
    deals: int  # fewer than the design has, if the study is unfinished
    figures: dict[str, Figure]
    curves: dict[Contest, Curve]
    pars: Counter[tuple[int, bool]]  # deals by par, and by whether it is proven

    @property
    def name(self) -> str:
        return self.variant.name

    @property
    def mix(self) -> Mix:
        return self.variant.mix

    def of(self, contest: Contest, measure: str) -> Figure:
        return self.figures[f"{contest.name}_{measure}"]

    @property
    def unfinished_games(self) -> int:
        return sum(f.total or 0 for name, f in self.figures.items() if name.endswith("_unfinished"))


class Target(NamedTuple):
    """The designer's aim: that `bot` finishes this share of solitaire deals under the limit.

    The findings speak of that bot first.
    """

    success: float
    bot: str

    @staticmethod
    def of(design: Design, success: float, bot: str | None) -> Target:
        if not 0 < success < 1:
            raise MazeError(f"the target success is a share between 0 and 1, not {success:g}")
        if bot is None:
            levels = [name for name in design.bots if name in LEVELS]
            if levels:
                return Target(success, levels[len(levels) // 2])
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
    variants: list[VariantResult]  # the baseline first
    comparisons: int

    @property
    def baseline(self) -> VariantResult:
        return self.variants[0]

    @property
    def deals_done(self) -> int:
        return sum(result.deals for result in self.variants)

    @property
    def is_finished(self) -> bool:
        return self.deals_done == self.design.deals * len(self.design.variants)

    @property
    def has_many_mixes(self) -> bool:
        """Too many to speak of each, so that those nearest the target stand for them."""
        return sum(not result.variant.given_name for result in self.variants) > MOST_FEATURED

    def target_figure(self, result: VariantResult, measure: str = "success") -> Figure:
        return result.of(even(SOLITAIRE, self.target.bot), measure)

    def nearest_target(self) -> list[VariantResult]:
        """The nearest first; among equals, the one that changes the fewest tiles."""

        def distance(result: VariantResult) -> tuple[float, int]:
            gap = abs(self.target_figure(result).estimate.value - self.target.success)
            tiles = zip(result.mix, self.baseline.mix, strict=True)
            return round(gap, 12), sum(abs(own - other) for own, other in tiles)

        return sorted(self.variants, key=distance)

    def discussed(self) -> list[VariantResult]:
        """The baseline, all that have a name, and the mixes; of many, those nearest the target."""
        if not self.has_many_mixes:
            return self.variants
        named = [result for result in self.variants[1:] if result.variant.given_name]
        mixes = [
            r for r in self.nearest_target() if r is not self.baseline and not r.variant.given_name
        ]
        return [self.baseline, *named, *mixes[: MOST_FEATURED - 1]]

    def featured(self) -> list[VariantResult]:
        """As many of those as a chart has colours for."""
        return self.discussed()[:MOST_FEATURED]


class _Sums:
    """What the chunks of a variant add up to, beside the baseline's on the same deals."""

    def __init__(self) -> None:
        self.deals = 0
        self.meanings: list[Meaning] = []
        self.curves: defaultdict[Contest, Curve] = defaultdict(Curve)
        self.pars: Counter[tuple[int, bool]] = Counter()
        self._pairs = PairedTallies()
        self._unproven = np.zeros((2, 1), np.int64)

    def add(self, design: Design, own: _Seen, baseline: _Seen) -> None:
        self.deals, self.meanings = self.deals + len(own.arrays["deals"]), own.meanings
        self._pairs.add(own.sums, baseline.sums)
        self._unproven = self._unproven + np.array([own.unproven, baseline.unproven])
        for contest in design.contests:
            if contest.is_even:
                self.curves[contest].add(own.arrays[contest.name])
        self.pars.update(own.arrays["deals"][["par_lower_bound", "par_proven"]].tolist())

    def figures(self, strict_risk: float, *, is_baseline: bool) -> Iterator[Figure]:
        rows = zip(self.meanings, self._pairs, *self._unproven.tolist(), strict=True)
        for meaning, (tally, baseline, pairing), unproven, baseline_unproven in rows:
            estimate = tally.share if meaning.unit is Unit.SHARE else tally.mean
            strict = estimate(risk=strict_risk) if meaning.is_tested else NO_ESTIMATE
            change = None
            if meaning.compared and not is_baseline:
                change = pairing.difference(tally, baseline, risk=strict_risk)
                # A lower bound may hide any larger value, so one end of the interval is open.
                low = -math.inf if baseline_unproven else change.low
                high = math.inf if unproven else change.high
                if meaning.unit is Unit.SHARE:
                    low, high = max(low, -1.0), min(high, 1.0)
                change = change._replace(low=low, high=high)
            yield Figure(meaning, estimate(), tally.deals, tally.total, unproven, strict, change)


class _Seen(NamedTuple):
    """The observations of one chunk, figure by figure."""

    arrays: Arrays
    meanings: list[Meaning]
    sums: Rows  # the totals and the counts, for each deal
    unproven: list[int]


def analyse(
    design: Design, folder: Folder, target: Target, advance: Callable[[int], None]
) -> Results:
    """Of an unfinished study, a variant has the deals that the baseline has too."""

    def seen(chunk: Chunk) -> _Seen:
        arrays, rules = folder.read(chunk), design.by_key[chunk.variant].rules
        found = list(observations(design, rules, arrays, with_races=has_races(folder)))
        sums = np.empty((len(found), 2, chunk.size), np.int64)
        for row, observed in zip(sums, found, strict=True):
            row[0], row[1] = observed.totals, observed.counts
        return _Seen(arrays, [o.meaning for o in found], sums, [o.unproven for o in found])

    first, seen_in_baseline = next(iter(design.by_key)), lru_cache(maxsize=_KEPT_CHUNKS)(seen)
    saved = folder.saved(design.by_key, design.deals)
    if first not in saved:
        raise FileError(
            "holds no deal of the baseline yet; run the study's command", str(folder.path)
        )
    paired = {chunk.first: chunk for chunk in saved[first]}
    comparisons = _count_comparisons(seen_in_baseline(saved[first][0]).meanings, design)
    results = []
    for key, chunks in saved.items():
        sums, variant = _Sums(), design.by_key[key]
        for chunk in chunks:
            if chunk.first in paired:
                baseline = seen_in_baseline(paired[chunk.first])
                sums.add(design, baseline if key == first else seen(chunk), baseline)
        if sums.deals:
            figures = [*sums.figures(RISK / comparisons, is_baseline=key == first)]
            figures += [
                _threshold(sums.deals, *item, target.success) for item in sums.curves.items()
            ]
            by_name = {figure.meaning.name: figure for figure in figures}
            results.append(
                VariantResult(variant, sums.deals, by_name, dict(sums.curves), sums.pars)
            )
        advance(1)
    return Results(design, target, results, comparisons)


def has_races(folder: Folder) -> bool:
    return folder.chunk_format > 1


def _count_comparisons(meanings: Iterable[Meaning], design: Design) -> int:
    """Bonferroni's rule shares the risk of a false claim among all that figures.csv could make.

    The races are tested at the same level. The main findings draw on them, but leave out more
    claims than they add, so those too keep within the risk.
    """
    count = len(design.variants)
    return sum(m.compared * (count - 1) + m.is_tested * count for m in meanings if not m.of_race)


def _threshold(deals: int, contest: Contest, curve: Curve, target_success: float) -> Figure:
    if contest.mode == SOLITAIRE:
        share, name, label = target_success, "limit", f"limit for {100 * target_success:g}% success"
    else:
        share, name, label = EVEN_ODDS, "threshold", "threshold for a bonus in half the games"
    meaning = Meaning(f"{contest.name}_{name}", label, Unit.THRESHOLD, contest=contest)
    return Figure(meaning, curve.crossing(share), deals)
