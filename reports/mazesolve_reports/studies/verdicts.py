"""What a designer decides by: whether a change is real, absent or still open, and what is fair.

Every verdict rests on an interval that allows for all the comparisons of the study.
"""

import math
from enum import StrEnum
from typing import NamedTuple

from mazesolve.intervals import RISK, Estimate, normal_factor, student_factor
from mazesolve_reports.studies.design import SOLITAIRE, Contest, Design, Mode
from mazesolve_reports.studies.observations import ORDINALS
from mazesolve_reports.studies.results import Figure, Results, VariantResult

FAIR_MARGIN = 0.03  # a place in the order may win this much more or less than its share
FEWEST_DEALS = 20  # fewer say too little about how deals vary to show that nothing changes


class Aspect(NamedTuple):
    """A measure that matters to a designer, and the least change in it that does."""

    measure: str
    heading: str
    margin: float
    weight: float  # of a change by one margin
    is_relative: bool = False  # the margin is a share of the baseline's value


FIRST_WINS = Aspect("wins_first", "First to move wins", FAIR_MARGIN, 1)
LENGTH = Aspect("slides", "Slides", 0.05, 0.8, is_relative=True)
SKILL = Aspect("wins", "Better player wins", 0.05, 0.6)
LEAD_CHANGES = Aspect("lead_changes", "Lead changes", 0.1, 0.3, is_relative=True)
COMEBACKS = Aspect("comebacks", "Comebacks", 0.05, 0.4)
IDLE = Aspect("idle", "Turns that collect nothing", 0.05, 0.3)
SUCCESS = Aspect("success", "Under the limit", 0.05, 1)
UNFINISHED = Aspect("unfinished", "Unfinished", 0.05, 1)
BONUS = Aspect("bonus", "Speed bonus", 0.05, 0.1)
PENALTY = Aspect("penalty", "A loser's score", 0.1, 0.1, is_relative=True)
SCORE = Aspect("score", "Score", 0.1, 0.02, is_relative=True)


def main_aspects(mode: Mode) -> tuple[Aspect, ...]:
    if mode == SOLITAIRE:
        return SUCCESS, LENGTH
    return FIRST_WINS, LENGTH, SKILL, LEAD_CHANGES, COMEBACKS, IDLE


def minor_aspects(mode: Mode) -> tuple[Aspect, ...]:
    return (UNFINISHED, SCORE) if mode == SOLITAIRE else (UNFINISHED, BONUS, PENALTY)


class Verdict(StrEnum):
    HIGHER = "higher"
    LOWER = "lower"
    SAME = "same"  # to within the margin
    FAIR = "fair"
    UNFAIR = "unfair"
    OPEN = "too few deals"


class Change(NamedTuple):
    """A variant's figure beside the baseline's."""

    aspect: Aspect
    contest: Contest
    own: Figure
    baseline: Figure
    verdict: Verdict
    deals_needed: int | None  # to settle an open verdict

    @property
    def is_shown(self) -> bool:
        return self.verdict in (Verdict.HIGHER, Verdict.LOWER)

    @property
    def in_margins(self) -> Estimate:
        return _in_margins(self.aspect, self.own, self.baseline)


class Fairness(NamedTuple):
    """The wins of each place in the turn order."""

    contest: Contest
    places: list[Figure]
    verdict: Verdict
    deals_needed: int | None

    def gap(self, place: int) -> float:
        return self.places[place].estimate.value - 1 / len(self.places)

    @property
    def worst(self) -> int:
        """The place furthest from its share, of those shown to be off it if any are."""
        if len(self.places) == 2:
            return 0  # the second place only mirrors the first
        return max(
            range(len(self.places)),
            key=lambda place: (abs(self.places[place].from_fair), abs(self.gap(place))),
        )


def contests_for(design: Design, mode: Mode, aspect: Aspect) -> list[Contest]:
    """Those that give this figure, the weakest players first."""
    played = (contest for contest in design.contests if contest.mode == mode and not contest.denied)
    return [contest for contest in played if contest.is_even != (aspect == SKILL)]


def changes(results: Results, result: VariantResult, mode: Mode, aspect: Aspect) -> list[Change]:
    """One for each contest that has the figure. The oldest studies have no races."""
    return [
        change(results, result, contest, aspect)
        for contest in contests_for(results.design, mode, aspect)
        if f"{contest.name}_{aspect.measure}" in result.figures
    ]


def change(results: Results, result: VariantResult, contest: Contest, aspect: Aspect) -> Change:
    """One figure of `result` beside the baseline's. For the baseline the verdict is SAME."""
    own, baseline = (one.of(contest, aspect.measure) for one in (result, results.baseline))
    margins, needed = _in_margins(aspect, own, baseline), None
    if own.from_baseline:
        verdict = Verdict.HIGHER if own.from_baseline > 0 else Verdict.LOWER
    elif not results.design.differs_in(result.variant, contest.mode) or _is_within(margins, 1):
        verdict = Verdict.SAME
    else:
        verdict, needed = Verdict.OPEN, _deals_needed(results, result.played[contest], margins, 1)
    return Change(aspect, contest, own, baseline, verdict, needed)


def fairness(results: Results, result: VariantResult, contest: Contest) -> Fairness:
    share = 1 / contest.mode.sides
    places = [result.of(contest, f"wins_{nth}") for nth in ORDINALS[: contest.mode.sides]]
    strict = [place.strict._replace(n=place.deals) for place in places]
    gaps = [Estimate(value - share, low - share, high - share, n) for value, low, high, n in strict]
    if all(_is_within(gap, FAIR_MARGIN) for gap in gaps):
        return Fairness(contest, places, Verdict.FAIR, None)
    if any(place.from_fair for place in places):
        return Fairness(contest, places, Verdict.UNFAIR, None)
    needed = [_deals_needed(results, result.played[contest], gap, FAIR_MARGIN) or 0 for gap in gaps]
    return Fairness(contest, places, Verdict.OPEN, max(needed) or None)


def _in_margins(aspect: Aspect, own: Figure, baseline: Figure) -> Estimate:
    if own.difference is None:
        return Estimate(0, 0, 0, own.deals)
    # The floor keeps a baseline of nothing, such as a score of 0, from making any change vast.
    margin = aspect.margin * (max(abs(baseline.estimate.value), 1) if aspect.is_relative else 1)
    return scaled(own.difference, margin)


def scaled(estimate: Estimate, margin: float) -> Estimate:
    """`estimate` with `margin` as its unit."""
    value, low, high, n = estimate
    return Estimate(value / margin, low / margin, high / margin, n)


def _is_within(estimate: Estimate, margin: float) -> bool:
    return estimate.n >= FEWEST_DEALS and -margin <= estimate.low and estimate.high <= margin


def _deals_needed(results: Results, deals: int, estimate: Estimate, margin: float) -> int | None:
    """An interval no wider than the margin either leaves out 0 or stays within the margin."""
    width, risk = estimate.high - estimate.low, RISK / results.comparisons
    if estimate.n < 2 or not math.isfinite(width):
        return None
    width *= normal_factor(risk) / student_factor(risk, estimate.n - 1)
    needed = max(deals * (width / margin) ** 2, 1.2 * deals, FEWEST_DEALS)
    step: int = 10 ** (len(str(math.ceil(needed))) - 2)
    return math.ceil(needed / step) * step
