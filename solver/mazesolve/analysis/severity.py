"""How much a worse move matters, by what it costs."""

from enum import StrEnum

from mazesolve.engines.choice import Unit


class Severity(StrEnum):
    """From the mildest to the gravest."""

    INACCURACY = "inaccuracy"
    MISTAKE = "mistake"
    BLUNDER = "blunder"

    @property
    def is_serious(self) -> bool:
        return self is not Severity.INACCURACY


# The cost at which an inaccuracy, a mistake and a blunder begin. Below the first, the search cannot
# tell two moves apart. Among rivals, most blunders are instead mistakes that are plain to see. Cost
# alone would give good players the most, since their races home are so close that one fine point
# swings 30 points. `bench/coach.py` counts the blunders of each level.
BANDS: dict[Unit, tuple[float, float, float]] = {"rating": (2, 5, 40), "turns": (0.1, 0.6, 1.5)}


def severity_of(cost: float, unit: Unit, *, is_plain: bool) -> Severity:
    """How bad a move is, once it is known to be worse than the best."""
    _, mistake, blunder = BANDS[unit]
    if cost >= (mistake if is_plain else blunder):
        return Severity.BLUNDER
    return Severity.MISTAKE if cost >= mistake else Severity.INACCURACY
