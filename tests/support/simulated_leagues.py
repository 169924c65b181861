"""Leagues among bots whose true ratings are known, to see how often the intervals hold them."""

from itertools import combinations

import numpy as np

from mazesolve.matches.ratings import fit_elo

TRUE_ELOS = np.array([1000, 1150, 1250, 1330, 1440, 1600])
ANCHORED = {0: 1000, 3: 1330, 5: 1600}


def coverage(sides, deals, deal_luck, leagues):
    """The share of intervals that hold the truth.

    Each deal suits each bot by so many points, as a standard deviation, which makes its games
    alike. That blurs the ratings a little, so the truth is that of a very long league.
    """
    chance = np.random.default_rng([sides, deals])
    truth = TRUE_ELOS
    if deal_luck:
        endless = _games(chance, sides, 50_000, deal_luck).sum(axis=0, keepdims=True)
        truth = [elo.value for elo in fit_elo(endless, sides, ANCHORED)]
    anchors = {bot: truth[bot] for bot in ANCHORED}
    fits = (
        fit_elo(_games(chance, sides, deals, deal_luck), sides, anchors) for _ in range(leagues)
    )
    return np.mean(
        [e.low <= true <= e.high for fit in fits for e, true in zip(fit, truth, strict=True)]
    )


def _games(chance, sides, deals, deal_luck):
    bots = len(TRUE_ELOS)
    strengths = 10 ** ((TRUE_ELOS + chance.normal(0, deal_luck, (deals, bots))) / 400)
    beaten = np.zeros((deals, bots, bots))
    for table in map(list, combinations(range(bots), sides)):
        seated = strengths[:, table]
        wins = chance.multinomial(sides, seated / seated.sum(axis=1, keepdims=True))
        for place, winner in enumerate(table):
            beaten[:, winner, [bot for bot in table if bot != winner]] += wins[:, [place]]
    return beaten
