"""Confidence intervals for figures that are measured over deals.

Every figure is a ratio of two sums over deals, such as wins over games, or turns over games. Deals
are independent and the games on one deal are not, so the variance is always taken between deals.
"""

from __future__ import annotations

import math
from collections import Counter
from collections.abc import Iterable, Iterator, Mapping
from dataclasses import dataclass
from functools import cache, lru_cache
from statistics import NormalDist
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import ArrayLike, NDArray

RISK = 0.05  # the chance that an interval misses the true value
# `anytime_risk` is tuned for this many deals, which is about where a study's questions are settled.
_NARROWEST_AT = 1500
_LEAST_RISK = 1e-15  # a smaller one is lost in rounding
_SAFE_TO_SQUARE = 2**16  # the squares of such numbers add up in 64 bits, over a billion deals


class Estimate(NamedTuple):
    """A figure from `n` observations, with its interval. What the data cannot give is NaN."""

    value: float
    low: float
    high: float
    n: int

    def side_of(self, value: float) -> int:
        """1 if the whole interval is above `value`, -1 if it is below, and otherwise 0."""
        return (self.low > value) - (self.high < value)

    def within(self, least: float, most: float) -> Estimate:
        """The interval without the part that is impossible, where the true value cannot lie."""
        if not (self.low < least or self.high > most):
            return self
        low, high = max(self.low, min(least, self.value)), min(self.high, max(most, self.value))
        return self._replace(low=low, high=high)

    def known(self) -> tuple[float | None, ...]:
        """The value and both ends, with None for NaN, as JSON needs them."""
        return tuple(number if math.isfinite(number) else None for number in self[:3])


NO_ESTIMATE = Estimate(math.nan, math.nan, math.nan, 0)


def wilson(successes: float, trials: float, *, risk: float = RISK) -> Estimate:
    """A share of independent trials, with Wilson's score interval."""
    if not trials:
        return NO_ESTIMATE
    share, weight = successes / trials, normal_factor(risk) ** 2 / trials
    centre = share + weight / 2
    reach = math.sqrt(weight * share * (1 - share) + weight**2 / 4)
    low = (centre - reach) / (1 + weight) if share > 0 else 0.0
    high = (centre + reach) / (1 + weight) if share < 1 else 1.0
    return Estimate(share, low, high, round(trials))


@dataclass(frozen=True, slots=True)
class Tally:
    """The sums that a figure and its interval need. Tallies of separate deals add up exactly."""

    deals: int = 0
    total: int = 0
    count: int = 0
    total_squares: int = 0
    products: int = 0
    count_squares: int = 0

    @staticmethod
    def of(totals: ArrayLike, counts: ArrayLike = 1) -> Tally:
        """From whole numbers for each deal: the total of its observations, and how many it has."""
        y = _whole_numbers(totals)
        m = np.broadcast_to(np.asarray(counts, np.int64), y.shape)
        return Tally(*map(int, (np.count_nonzero(m), y.sum(), m.sum(), y @ y, y @ m, m @ m)))

    @staticmethod
    def of_histogram(histogram: Counter[int]) -> Tally:
        """From how many deals gave each value."""
        deals = histogram.total()
        total = sum(value * count for value, count in histogram.items())
        squares = sum(value**2 * count for value, count in histogram.items())
        return Tally(deals, total, deals, squares, total, deals)

    def __add__(self, other: Tally) -> Tally:
        return Tally(
            self.deals + other.deals,
            self.total + other.total,
            self.count + other.count,
            self.total_squares + other.total_squares,
            self.products + other.products,
            self.count_squares + other.count_squares,
        )

    @property
    def value(self) -> float:
        return self.total / self.count if self.count else math.nan

    @property
    def scatter(self) -> float:
        """The sum over deals of ((total - value * count) / all counts) squared."""
        sums = (self.total_squares, self.products, self.products, self.count_squares)
        return _joint_scatter(self, self, sums)

    def mean(self, *, risk: float = RISK) -> Estimate:
        """The mean observation, with Student's interval on the cluster-robust variance.

        With few deals that interval is wide, so cut it with `within` before it is shown.
        """
        if not self.count:
            return NO_ESTIMATE
        return _student(self.value, self.scatter, self.deals, risk, n=self.count)

    def share(self, *, risk: float = RISK) -> Estimate:
        """Wilson's interval, for as many independent trials as these are worth (Korn and Graubard).

        They are worth at least one a deal, and never more than their number.
        """
        if not self.count:
            return NO_ESTIMATE
        share, trials = self.value, self.count**2 / self.count_squares
        if 0 < share < 1 and self.deals > 1:
            few_deals = (normal_factor(risk) / student_factor(risk, self.deals - 1)) ** 2
            worth = share * (1 - share) * few_deals / self.scatter if self.scatter else math.inf
            trials = min(max(trials, worth), self.count)
        return wilson(share * trials, trials, risk=risk)._replace(value=share, n=self.count)


@dataclass(frozen=True, slots=True)
class Pairing:
    """How two figures vary together, deal by deal. `PairedTallies` adds it up."""

    deals: int
    products: tuple[int, int, int, int]  # of the first's total and count with the second's

    def difference(self, first: Tally, second: Tally, *, risk: float = RISK) -> Estimate:
        """The first figure less the second, with Student's interval for paired deals."""
        if not (first.count and second.count):
            return NO_ESTIMATE
        scatter = first.scatter + second.scatter - 2 * _joint_scatter(first, second, self.products)
        # As if two more deals had differed by one count, either way (after Bonett and Price).
        # Otherwise a few deals that happen to agree would give an interval of no width.
        scatter += 2 / (first.count * second.count)
        return _student(first.value - second.value, scatter, self.deals, risk, n=self.deals)


class PairedTallies:
    """The two tallies and the pairing of many pairs of figures, added up all at once."""

    def __init__(self) -> None:
        self._products: Any = 0  # by pair: between 1, both totals and both counts, over the deals
        self._deals: Any = 0  # by pair: those that the first has, the second has, and either has

    def add(self, first: NDArray[np.int64], second: NDArray[np.int64]) -> None:
        """Each is indexed by figure, then by totals or counts, and then by deal."""
        rows = _whole_numbers(np.concatenate([np.ones_like(first[:, :1]), first, second], axis=1))
        self._products += (rows @ rows.transpose(0, 2, 1)).astype(object)
        counts = [first[:, 1], second[:, 1], first[:, 1] | second[:, 1]]
        self._deals += np.count_nonzero(counts, axis=-1).T

    def __iter__(self) -> Iterator[tuple[Tally, Tally, Pairing]]:
        for products, deals in zip(self._products.tolist(), self._deals.tolist(), strict=True):
            sums, y, m, z, n = products
            yield (
                Tally(deals[0], sums[1], sums[2], y[1], y[2], m[2]),
                Tally(deals[1], sums[3], sums[4], z[3], z[4], n[4]),
                Pairing(deals[2], (y[3], y[4], m[3], m[4])),
            )


def crossing(curve: Mapping[int, Estimate], share: float) -> Estimate:
    """The least step at which a rising `curve` of shares reaches `share`.

    The interval holds the steps whose own interval cannot be told from `share` (after Woodruff).
    What the curve never reaches is infinite.
    """

    def first(reached: Iterable[float]) -> float:
        steps = (step for step, level in zip(curve, reached, strict=True) if level >= share)
        return min(steps, default=math.inf)

    values, lows, highs, counts = zip(*curve.values(), strict=True)
    return Estimate(first(values), first(highs), first(lows), max(counts))


def _whole_numbers(numbers: ArrayLike) -> NDArray[Any]:
    """Scores can be so large that their squares overflow; Python's own integers do not."""
    array = np.asarray(numbers, np.int64)
    return array.astype(object) if np.abs(array).max(initial=0) > _SAFE_TO_SQUARE else array


def _joint_scatter(a: Tally, b: Tally, products: tuple[int, ...]) -> float:
    """In whole numbers until the last step, so that nothing cancels."""
    totals, total_count, count_total, counts = products
    exact = a.count * (b.count * totals - b.total * total_count)
    exact -= a.total * (b.count * count_total - b.total * counts)
    return exact / (a.count * b.count) ** 2


def _student(value: float, scatter: float, deals: int, risk: float, *, n: int) -> Estimate:
    if deals < 2:
        return Estimate(value, math.nan, math.nan, n)
    reach = student_factor(risk, deals - 1) * math.sqrt(scatter * deals / (deals - 1))
    return Estimate(value, value - reach, value + reach, n)


@lru_cache(maxsize=256)
def anytime_risk(risk: float, deals: int) -> float:
    """The risk to ask of an interval on `deals` deals, when the results decide how many are played.

    Whoever looks again and again, and stops when the answer seems clear, is wrong more often than
    a single look would be. Intervals at this smaller risk all hold together, after every deal, but
    for a chance of `risk`. They are Robbins' normal mixture with the variance taken from the data:
    the asymptotic confidence sequence of Waudby-Smith and others.
    """
    surprise = -2 * math.log(risk)
    information = (surprise + math.log1p(surprise)) * deals / _NARROWEST_AT
    factor = math.sqrt((1 + 1 / information) * (surprise + math.log1p(information)))
    return max(math.erfc(factor / math.sqrt(2)), _LEAST_RISK)


@cache
def normal_factor(risk: float) -> float:
    """How many standard errors a two-sided normal interval reaches."""
    return -NormalDist().inv_cdf(risk / 2)


@cache
def student_factor(risk: float, freedom: int) -> float:
    """The same for Student's t. The formulas are Abramowitz and Stegun's 26.7.3 to 26.7.5."""
    if freedom > 300:
        z = normal_factor(risk)
        return z + (z**3 + z) / (4 * freedom) + (5 * z**5 + 16 * z**3 + 3 * z) / (96 * freedom**2)
    low, high = 0.0, math.pi / 2
    for _ in range(60):
        angle = (low + high) / 2
        low, high = (angle, high) if _student_within(angle, freedom) < 1 - risk else (low, angle)
    return math.sqrt(freedom) * math.tan(low)


def _student_within(angle: float, freedom: int) -> float:
    """The chance that t is within sqrt(freedom) * tan(angle) of 0."""
    odd = freedom % 2
    series, term = 0.0, math.cos(angle) ** odd
    for power in range(odd, freedom - 1, 2):
        series += term
        term *= math.cos(angle) ** 2 * (power + 1) / (power + 2)
    series *= math.sin(angle)
    return (angle + series) * 2 / math.pi if odd else series
