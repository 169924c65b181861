"""The tables of a study: its results whole, and its raw rows a chunk at a time."""

import math
from collections.abc import Iterator
from typing import Any

import numpy as np
import pandas as pd

from mazesolve.intervals import NO_ESTIMATE, Estimate
from mazesolve_reports.numbers import Unit
from mazesolve_reports.runs.chunks import Arrays, Chunk
from mazesolve_reports.runs.columns import Columns
from mazesolve_reports.studies.design import Contest, Design, moved_relics
from mazesolve_reports.studies.measuring import NAMED_TARGETS, STARTS, TARGETS, UNFINISHED, Rows
from mazesolve_reports.studies.results import Figure, MixResult, Results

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


def deal_rows(chunk: Chunk, arrays: Arrays) -> Columns:
    rows = arrays["deals"]
    reach = (rows["reach_turns"] / len(STARTS)).round(3)
    return {
        "mix": np.full(chunk.size, str(chunk.mix)),
        "index": np.array(chunk.indexes),
        "par": np.ma.array(rows["par_lower_bound"], mask=~rows["par_proven"]),
        "par_lower_bound": rows["par_lower_bound"],
        "par_proven": rows["par_proven"],
        **{
            f"reach_{name}": reach[:, TARGETS.index(target)]
            for name, target in NAMED_TARGETS.items()
        },
        "reach_unproven": rows["reach_unproven"].sum(axis=1),
    }


def game_rows(design: Design, chunk: Chunk, arrays: Arrays) -> Columns:
    """Deal by deal, so that the order does not depend on the size of the chunks."""
    parts = [dict(_games_of(contest, arrays[contest.name])) for contest in design.contests]
    columns = {
        "mix": np.full(chunk.size * design.games_a_deal, str(chunk.mix)),
        "index": np.repeat(chunk.indexes, design.games_a_deal),
    }
    for name, sample in parts[0].items():
        join = np.ma.concatenate if isinstance(sample, np.ma.MaskedArray) else np.concatenate
        columns[name] = join([part[name] for part in parts], axis=1).ravel()
    return columns


def _games_of(contest: Contest, rows: Rows) -> Iterator[tuple[str, Rows]]:
    corners = np.array([*contest.mode.corners, ""])  # so that UNFINISHED names nobody
    unfinished = rows["winner"] == UNFINISHED
    for name, text in {**contest._asdict(), "mode": contest.mode.name}.items():
        yield name, np.full(rows.shape, text)
    yield "bot_plays", np.full(rows.shape, "") if contest.is_even else corners[rows["bot_side"]]
    yield "starts", corners[rows["first_seat"]]
    yield "winner", corners[rows["winner"]]
    yield "slides", rows["slides"]
    yield "winner_turns", np.ma.array(rows["winner_turns"], mask=unfinished)
    yield "idle_turns", rows["idle_turns"]
    for side in range(rows["cards_left"].shape[-1]):
        is_empty = np.full(rows.shape, side >= contest.mode.sides)
        yield f"cards_left_{side + 1}", np.ma.array(rows["cards_left"][..., side], mask=is_empty)
