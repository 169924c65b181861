"""The figures of each variant of a study, and which differences they support."""

from __future__ import annotations

from collections import Counter
from dataclasses import dataclass
from functools import cached_property
from typing import NamedTuple

from mazesolve.errors import MazeError, quoted
from mazesolve.game.tiles import Mix
from mazesolve.intervals import NO_ESTIMATE, RISK, Estimate
from mazesolve.ladder import LEVELS
from mazesolve_reports.studies.curves import Curve
from mazesolve_reports.studies.design import SOLITAIRE, Contest, Design, Mode, even
from mazesolve_reports.studies.observations import Meaning
from mazesolve_reports.studies.variants import Variant

TARGET_BOT = "greedy"  # without a level: casual seldom meets the limit, and planner nearly always
MOST_FEATURED = 5


class Figure(NamedTuple):
    meaning: Meaning
    estimate: Estimate  # with its own 95% interval
    deals: int
    total: int | None = None
    unproven: int = 0  # if any, the figure is a lower bound
    # These two allow for all the comparisons of the study.
    strict: Estimate = NO_ESTIMATE
    difference: Estimate | None = None  # from the baseline, deal by deal
    risk: float = RISK  # that `estimate` was made at; less where the results decided the deals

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
    played: Counter[Contest | None]  # the deals of each contest, and under None all of them
    figures: dict[str, Figure]
    curves: dict[Contest, Curve]
    pars: Counter[tuple[int, bool]]  # deals by par, and by whether it is proven

    @property
    def name(self) -> str:
        return self.variant.name

    @property
    def mix(self) -> Mix:
        return self.variant.mix

    @property
    def deals(self) -> int:
        return self.played[None]

    @property
    def games(self) -> int:
        return sum(deals * contest.mode.sides for contest, deals in self.played.items() if contest)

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
        success = float(success)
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
        """Whether all the deals are played that the design lays down beforehand."""
        design = self.design
        done = sum(min(result.played[design.contests[0]], design.deals) for result in self.variants)
        return done == design.deals * len(design.variants)

    @property
    def games(self) -> int:
        return sum(result.games for result in self.variants)

    @cached_property
    def mixes(self) -> list[VariantResult]:
        """The variants that are just a mix."""
        return [result for result in self.variants if not result.variant.given_name]

    @property
    def has_many_mixes(self) -> bool:
        """Too many to speak of each, so that those nearest the target stand for them."""
        return len(self.mixes) > MOST_FEATURED

    def target_figure(self, result: VariantResult, measure: str = "success") -> Figure:
        return result.of(even(SOLITAIRE, self.target.bot), measure)

    def nearest_target(self) -> list[VariantResult]:
        """The mixes, the nearest first; among equals, the one that changes the fewest tiles."""

        def distance(result: VariantResult) -> tuple[float, int]:
            gap = abs(self.target_figure(result).estimate.value - self.target.success)
            tiles = zip(result.mix, self.baseline.mix, strict=True)
            return round(gap, 12), sum(abs(own - other) for own, other in tiles)

        return sorted(self.mixes, key=distance)

    def discussed(self) -> list[VariantResult]:
        """The baseline, all that have a name, and the mixes; of many, those nearest the target."""
        if not self.has_many_mixes:
            return self.variants
        named = [result for result in self.variants[1:] if result.variant.given_name]
        mixes = [result for result in self.nearest_target() if result is not self.baseline]
        return [self.baseline, *named, *mixes[: MOST_FEATURED - 1]]

    def compared_in(self, mode: Mode) -> list[VariantResult]:
        """The baseline, and those of `discussed` that are another game in this mode."""
        baseline, *others = self.discussed()
        return [baseline, *(r for r in others if self.design.differs_in(r.variant, mode))]

    def featured(self) -> list[VariantResult]:
        """As many of `discussed` as a chart has colours for."""
        return self.discussed()[:MOST_FEATURED]
