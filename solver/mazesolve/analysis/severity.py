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
# tell two moves apart. The points of rating give a middling player a few blunders a game, and a
# strong one almost none, which `bench/coach.py` measures.
BANDS: dict[Unit, tuple[float, float, float]] = {"rating": (2, 7, 15), "turns": (0.1, 0.6, 1.5)}


def severity_of(cost: float, unit: Unit, at_least: Severity = Severity.INACCURACY) -> Severity:
    """Of a move that is known to be worse than the best."""
    _, mistake, blunder = BANDS[unit]
    if cost >= blunder or at_least is Severity.BLUNDER:
        return Severity.BLUNDER
    return Severity.MISTAKE if cost >= mistake else at_least
