"""Elo ratings from the games of a league, on a scale that the levels fix.

The winner of a game is taken to have beaten each of its rivals, and choix fits the Bradley-Terry
model to that. The intervals come from how much the results vary from deal to deal.
"""

import math
from collections.abc import Mapping, Sequence
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from mazesolve.intervals import RISK, Estimate, student_factor
from mazesolve.ladder import LEVELS

Floats = NDArray[np.float64]

# The ratings of levels 1 to 8 in the printed game, by the number of players and of sides. Level 1
# is 1000 by definition. `python -m bench leagues` measures the others, and a test holds them.
ANCHORS = {
    (2, 2): (1000, 1150, 1320, 1480, 1620, 1760, 1930, 2070),
    (3, 3): (1000, 1100, 1210, 1310, 1410, 1460, 1530, 1630),
    (4, 4): (1000, 1090, 1180, 1270, 1330, 1380, 1420, 1480),
    (4, 2): (1000, 1140, 1300, 1440, 1580, 1720, 1880, 2090),
}

_ELO_POINTS = 400 / math.log(10)  # for one unit of log-odds
# Each bot is given one drawn game, spread over its rivals. Otherwise a bot that never wins, or
# never loses, would have no finite rating.
_DRAWS_ADDED = 1
# A few deals say little about how results vary. So the variance that independent games would have
# counts for this many more.
_DEALS_ASSUMED = 5


class Rating(NamedTuple):
    elo: Estimate
    level: float | None  # on the ladder, from 0 to 9; None if the anchors do not apply


def anchors_of(bots: Sequence[str], ladder: Sequence[int]) -> dict[int, int]:
    """The rating of each of `bots` that is a level, by its place among them."""
    return {number: ladder[LEVELS.index(bot)] for number, bot in enumerate(bots) if bot in LEVELS}


def fit_elo(beaten: Floats, sides: int, anchors: Mapping[int, float]) -> list[Estimate]:
    """The rating of each bot, with its interval.

    `beaten[g, a, b]` is how often a beat b on the deals of group g, and `sides` how many met in a
    game. All are shifted so that on average the `anchors` hold. Without any, they are centred
    on 0.
    """
    import choix  # slow to import, and needed only by a league

    groups, bots, _ = beaten.shape
    added = (1 - np.eye(bots)) * _DRAWS_ADDED / 2 / (bots - 1)
    wins = beaten.sum(axis=0) + added
    strengths = choix.ilsr_pairwise_dense(wins, max_iter=100_000, tol=1e-7)
    chances = 1 / (1 + np.exp(strengths[None, :] - strengths[:, None]))
    information = _laplacian((wins + wins.T) * chances * chances.T)

    # The sandwich estimate. The winner of a game beats all its rivals at once, so even independent
    # games vary more than as many duels would, by about half the number of sides.
    surprises = (beaten * chances.T - beaten.transpose(0, 2, 1) * chances).sum(axis=2)
    surprises -= surprises.mean(axis=0)
    counted = groups - 1 + _DEALS_ASSUMED
    seen, assumed = groups * surprises.T @ surprises, _DEALS_ASSUMED * information * sides / 2
    variance = (seen + assumed) / counted + _laplacian(added)
    inverse = np.linalg.pinv(information, rcond=1e-12, hermitian=True)

    # An anchor weighs as much as the games say about it. Otherwise a level that is far from the
    # other bots would widen all their intervals.
    anchors = anchors or dict.fromkeys(range(bots), 0)
    weights, fixed = np.zeros((2, bots))
    for bot, elo in anchors.items():
        weights[bot], fixed[bot] = information[bot, bot], elo
    weights /= weights.sum()
    shift = (np.eye(bots) - weights) * _ELO_POINTS
    values = shift @ strengths + weights @ fixed
    errors = np.sqrt(np.diag(shift @ inverse @ variance @ inverse @ shift.T))
    freedom = counted**2 // max(1, groups - 1)  # Satterthwaite's: only the part seen is uncertain
    reaches = errors * student_factor(RISK, freedom)
    return [
        Estimate(value, value - reach, value + reach, groups)
        for value, reach in zip(values.tolist(), reaches.tolist(), strict=True)
    ]


def _laplacian(pairs: Floats) -> Floats:
    """From a variance for the difference of each pair, the matrix for the bots themselves."""
    matrix: Floats = np.diag(pairs.sum(axis=1)) - pairs
    return matrix


def level_at(elo: float, ladder: Sequence[int]) -> float:
    """Where `elo` stands among the levels. 0 and 9 are a whole step or more beyond the ends."""
    steps = [2 * ladder[0] - ladder[1], *ladder, 2 * ladder[-1] - ladder[-2]]
    return float(np.interp(elo, steps, range(len(steps))))
