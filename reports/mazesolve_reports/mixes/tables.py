"""The results of a study as pandas tables."""

import math
from typing import Any

import pandas as pd

from mazesolve.intervals import NO_ESTIMATE, Estimate
from mazesolve_reports.mixes.design import moved_relics
from mazesolve_reports.mixes.results import Figure, MixResult, Results
from mazesolve_reports.numbers import Unit

_SUFFIXES = {"value": "", "low": "_low", "high": "_high"}


def figures(results: Results) -> pd.DataFrame:
    """A row for each figure of each mix."""
    parts = (
        pd.DataFrame(_figure_row(result, figure) for figure in result.figures.values())
        for result in results.mixes
    )
    return pd.concat(parts, ignore_index=True)


def summary(results: Results, figures: pd.DataFrame) -> pd.DataFrame:
    """A row for each mix: `figures` pivoted, for those that mixes are compared on."""
    meanings = (figure.meaning for figure in results.reference.figures.values())
    names = [m.name for m in meanings if m.compared or m.unit is Unit.THRESHOLD]
    names.remove("par")  # it leads the row, as par_mean
    wide = figures.pivot(index="mix", columns="figure", values=list(_SUFFIXES))
    wide = wide[[(part, name) for name in names for part in _SUFFIXES]]
    wide.columns = pd.Index([name + suffix for name in names for suffix in _SUFFIXES.values()])
    differences = figures["from_reference"].abs().groupby(figures["mix"]).sum()
    table = pd.DataFrame(_mix_row(results, result) for result in results.mixes)
    return table.join(differences.rename("differences"), on="mix").join(wide, on="mix")


def thresholds(results: Results) -> pd.DataFrame:
    """A row for each mix, mode, bot and threshold."""
    rows = (
        (str(result.mix), contest.mode.name, contest.bot, step, *estimate)
        for result in results.mixes
        for contest, curve in result.curves.items()
        for step, estimate in curve.estimates().items()
    )
    return pd.DataFrame(rows, columns=["mix", "mode", "bot", "threshold", *Estimate._fields])


def _mix_row(results: Results, result: MixResult) -> dict[str, Any]:
    design, par = results.design, result.figures["par"]
    return {
        "mix": str(result.mix),
        "deals": design.deals,
        "par_mean": par.estimate.value,
        "par_low": par.estimate.low,
        "par_high": par.estimate.high,
        "par_unproven": par.unproven,
        "games": design.deals * design.games_a_deal,
        "unfinished_games": result.unfinished_games,
        **result.mix._asdict(),
        "moved_relics": len(list(moved_relics(result.mix))),
    }


def _figure_row(result: MixResult, figure: Figure) -> dict[str, Any]:
    meaning, difference = figure.meaning, figure.difference or NO_ESTIMATE
    return {
        "mix": str(result.mix),
        "figure": meaning.name,
        **figure.estimate._asdict(),
        "deals": figure.deals,
        "unproven": figure.unproven,
        "fair": math.nan if meaning.fair is None else meaning.fair,
        "from_fair": figure.from_fair,
        "difference": difference.value,
        "difference_low": difference.low,
        "difference_high": difference.high,
        "from_reference": figure.from_reference,
    }
