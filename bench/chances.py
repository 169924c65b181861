"""How well ratings foretell the winner, beside a model of the cards left."""

from collections.abc import Sequence
from typing import Any, NamedTuple

import numpy as np

from bench.measure import report

LEAST_GAIN, MOST_POINTS_OFF = 0.03, 5


class Forecast(NamedTuple):
    side: int
    chance: float  # the rating of its move, from 0 to 1
    cards_left: list[int]  # after that move, in turn order from its own


def report_chances(games: Sequence[tuple[int | None, list[Forecast]]]) -> None:
    """Each game is its winner, and the forecasts that were made in it."""
    forecasts = [forecast for _, made in games for forecast in made]
    won = np.array([forecast.side == winner for winner, made in games for forecast in made])
    chances = np.array([forecast.chance for forecast in forecasts])
    by_cards = _fitted(np.array([forecast.cards_left for forecast in forecasts]), won)
    ours, theirs = (np.mean((guess - won) ** 2) for guess in (chances, by_cards))
    gain = 1 - ours / theirs
    value = f"{gain:.1%} lower ({ours:.4f} / {theirs:.4f})"
    report("  Brier score, against the cards'", value, "3% lower", gain >= LEAST_GAIN)

    tenths = np.minimum(10 * chances, 9).astype(int)
    off = [100 * np.mean((won - chances)[tenths == tenth]) for tenth in np.unique(tenths)]
    worst = max(map(abs, off))
    report("  worst tenth, points off", f"{worst:.1f}", "within 5", worst <= MOST_POINTS_OFF)
    report("  by tenth", " ".join(f"{points:+.1f}" for points in off))


def _fitted(left: Any, won: Any) -> Any:
    """A logistic model. It is fitted to the very games that it is judged on, which favours it."""
    leads = left[:, 1:] - left[:, :1]
    race = -np.log(np.exp(-leads).sum(axis=1))
    plain = np.column_stack([np.ones(len(left)), leads, leads.min(axis=1), race, left == 0])
    turns = left.mean(axis=1, keepdims=True) + 1
    terms = np.hstack([plain, plain / np.sqrt(turns), plain / turns])
    weights, chances = np.zeros(terms.shape[1]), np.full(len(won), 0.5)
    for _ in range(25):  # Newton's method
        curvature = terms.T * (chances * (1 - chances)) @ terms + 0.01 * np.eye(len(weights))
        weights += np.linalg.solve(curvature, terms.T @ (won - chances) - 0.01 * weights)
        chances = 1 / (1 + np.exp(-terms @ weights))
    return chances
