"""How figures and their intervals are written."""

import math
from enum import Enum, auto

from mazesolve.intervals import Estimate


class Unit(Enum):
    SHARE = auto()
    TURNS = auto()
    POINTS = auto()
    THRESHOLD = auto()

    @property
    def scale(self) -> int:
        return 100 if self is Unit.SHARE else 1


def rounded(number: float, unit: Unit, sign: str = "") -> str:
    """For a reader in a hurry: `61%`, or `42.1`."""
    if math.isnan(number):
        return "unknown"
    if unit is Unit.SHARE:
        # A share near 0% or 100% gets a decimal, so that it does not read as none or all.
        decimals = 1 if 0 < min(abs(number), 1 - abs(number)) < 0.02 else 0
        return f"{number:{sign}z.{decimals}%}"
    decimals = 1 if unit is Unit.TURNS else 0
    return f"{number:{sign}z,.{decimals}f}"


def percent_range(share: Estimate) -> str:
    """The interval of a share in whole points, as in `50 to 58%`. Empty if it has none."""
    return "" if math.isnan(share.low) else f"{100 * share.low:.0f} to {share.high:.0%}"


def with_interval(estimate: Estimate, unit: Unit) -> str:
    """As in `61.0% (51.2 to 70.0)`."""
    if not math.isfinite(estimate.value):
        return "none" if estimate.n else "unknown (no data)"
    return f"{value_of(estimate, unit)} ({interval_of(estimate, unit)})"


def value_of(estimate: Estimate, unit: Unit) -> str:
    return _number(estimate.value, estimate, unit) + "%" * (unit is Unit.SHARE)


def interval_of(estimate: Estimate, unit: Unit, sign: str = "") -> str:
    if estimate.low == estimate.high and unit is not Unit.THRESHOLD:
        return "all deals alike"  # an interval of no width would claim too much
    low, high = (_number(end, estimate, unit, sign) for end in (estimate.low, estimate.high))
    if math.isfinite(estimate.low):
        return f"{low} to {high}" if math.isfinite(estimate.high) else f"{low} or more"
    return f"{high} or less" if math.isfinite(estimate.high) else "no interval"


def difference_of(estimate: Estimate, unit: Unit) -> str:
    """As in `+3.0 percentage points (-1.2 to +7.2)`."""
    if math.isnan(estimate.value):
        return "no data"
    points = " percentage points" * (unit is Unit.SHARE)
    value = _number(estimate.value, estimate, unit, "+")
    return f"{value}{points} ({interval_of(estimate, unit, '+')})"


def _number(number: float, estimate: Estimate, unit: Unit, sign: str = "") -> str:
    return f"{number * unit.scale:{sign}z,.{_decimals(estimate, unit)}f}"


def _decimals(estimate: Estimate, unit: Unit) -> int:
    """As many as the width of the interval gives meaning to."""
    if unit is Unit.THRESHOLD:
        return 0
    least, most = {Unit.SHARE: (1, 2), Unit.TURNS: (1, 3), Unit.POINTS: (0, 1)}[unit]
    width = (estimate.high - estimate.low) * unit.scale
    if not 0 < width < math.inf:
        return least + (unit is Unit.TURNS)
    return min(most, max(least, math.ceil(-math.log10(width / 5))))
