"""The tables of a study, a part at a time, as columns for a CSV file or a DataFrame."""

import math
from collections.abc import Iterable, Iterator, Mapping
from typing import Any

import numpy as np

from mazesolve.intervals import NO_ESTIMATE
from mazesolve_reports.mixes.contests import Contest
from mazesolve_reports.mixes.design import Design, moved_relics
from mazesolve_reports.mixes.results import Figure, MixResult
from mazesolve_reports.mixes.rows import NAMED_TARGETS, STARTS, TARGETS, UNFINISHED, Rows
from mazesolve_reports.numbers import Unit
from mazesolve_reports.runs.chunks import Arrays, Chunk
from mazesolve_reports.runs.columns import Columns


def summary(design: Design, result: MixResult) -> Columns:
    """One row, with the figures that mixes are compared on."""
    row: dict[str, Any] = {"mix": str(result.mix), "deals": design.deals}
    par = result.figures["par"]
    row |= dict(zip(("par_mean", "par_low", "par_high"), par.estimate[:3], strict=True))
    row |= {"par_unproven": par.unproven, "games": design.deals * design.games_a_deal}
    row |= {"unfinished_games": result.unfinished_games, **result.mix._asdict()}
    row["moved_relics"] = len(list(moved_relics(result.mix)))
    row["differences"] = sum(bool(figure.from_reference) for figure in result.figures.values())
    for name, figure in result.figures.items():
        if figure is not par and (figure.meaning.compared or figure.meaning.unit is Unit.THRESHOLD):
            names = (name, f"{name}_low", f"{name}_high")
            row |= dict(zip(names, map(float, figure.estimate[:3]), strict=True))
    return _columns([row])


def figures(result: MixResult) -> Columns:
    """A row for each figure."""
    return _columns({"mix": str(result.mix), **_figure_row(f)} for f in result.figures.values())


def _figure_row(figure: Figure) -> dict[str, Any]:
    meaning, difference = figure.meaning, figure.difference or NO_ESTIMATE
    return {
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


def thresholds(result: MixResult) -> Columns:
    """A row for each mode, bot and threshold."""
    return _columns(
        {"mix": str(result.mix), "mode": contest.mode.name, "bot": contest.bot, "threshold": step}
        | estimate._asdict()
        for contest, curve in result.curves.items()
        for step, estimate in curve.estimates().items()
    )


def deals(chunk: Chunk, arrays: Arrays) -> Columns:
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


def games(design: Design, chunk: Chunk, arrays: Arrays) -> Columns:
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


def _columns(rows: Iterable[Mapping[str, Any]]) -> Columns:
    listed = list(rows)
    return {name: np.array([row[name] for row in listed]) for name in listed[0]}
