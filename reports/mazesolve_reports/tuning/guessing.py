"""A guess at the figures of settings that have not been played, from those that have.

Two goals often leave only a narrow way, along which several settings must move together. Random
changes seldom find it, but a plane fitted through the figures near the best setting does.
"""

from collections.abc import Sequence

import numpy as np
from numpy.typing import NDArray

from mazesolve_reports.numbers import Unit
from mazesolve_reports.tuning.goals import Aim

Floats = NDArray[np.float64]

_NEAR = 4  # a setting that is so many steps from the best one weighs a quarter as much
_RIDGE = 0.1  # holds the slope at 0 for a number that has hardly been varied
_SUREST_SHARE = 0.99


def guessed_misses(
    aims: Sequence[Aim], played: Floats, deals: Floats, figures: Floats, wanted: Floats
) -> Floats:
    """For each row of `wanted` and each goal, by how many margins it is likely to miss.

    Rows of `played` and `wanted` are settings as numbers, less those of the best setting. Each row
    of `played` has its `deals`, and a row of `figures` with one for each goal.
    """
    nearness = 1 / (1 + (played**2).sum(axis=1) / _NEAR**2) ** 2
    known, unknown = (np.insert(rows, 0, 1, axis=1) for rows in (played, wanted))
    ridge = _RIDGE * np.diag([1e-6, *[1] * played.shape[1]])
    misses = []
    for aim, values in zip(aims, figures.T, strict=True):
        heights = _straightened(values, aim)
        weights = np.where(np.isfinite(heights), nearness * np.sqrt(deals), 0)
        weighted = known.T * weights
        plane = np.linalg.solve(weighted @ known + ridge, weighted @ np.where(weights, heights, 0))
        misses.append(np.abs(_restored(unknown @ plane, aim) - aim.value) / aim.margin)
    return np.transpose(misses)


def _straightened(values: Floats, aim: Aim) -> Floats:
    """Shares as log odds, and the rest on a scale on which doubling is one step."""
    if aim.meaning.unit is not Unit.SHARE:
        return np.arcsinh(values)
    shares = values.clip(1 - _SUREST_SHARE, _SUREST_SHARE)
    log_odds: Floats = np.log(shares / (1 - shares))
    return log_odds


def _restored(heights: Floats, aim: Aim) -> Floats:
    heights = heights.clip(-50, 50)
    if aim.meaning.unit is not Unit.SHARE:
        return np.sinh(heights)
    shares: Floats = 1 / (1 + np.exp(-heights))
    return shares
