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
from mazesolve_reports.studies import verdicts
from mazesolve_reports.studies.design import SOLITAIRE, Contest, Design, Mode, even
from mazesolve_reports.studies.measuring import NAMED_TARGETS, STARTS, TARGETS, UNFINISHED, Rows
from mazesolve_reports.studies.results import Figure, Results, VariantResult
from mazesolve_reports.studies.variants import moved_relics

# In every table `variant` comes last, so that the other columns are where they were in 1.0.0.
_FIGURE_COLUMNS = [
    *("mix", "figure", *Estimate._fields, "deals", "unproven", "fair", "from_fair"),
    *("difference", "difference_low", "difference_high", "from_reference", "variant"),
]


def figures(results: Results, *, of_race: bool = False) -> pd.DataFrame:
    """A row for each figure of each variant: those of the races, or else all the others."""
    rows = [
        _figure_row(result, figure)
        for result in results.variants
        for figure in result.figures.values()
        if figure.meaning.of_race == of_race
    ]
    return pd.DataFrame(rows, columns=_FIGURE_COLUMNS)


def summary(results: Results) -> pd.DataFrame:
    """A row for each variant, with the figures that variants are compared on."""
    return pd.DataFrame(_summary_row(results, result) for result in results.variants)


def comparison(results: Results) -> pd.DataFrame:
    """A row for each variant, mode, kind of player and main measure."""
    rows = [
        (result.name, mode.name, *row)
        for result in results.variants
        for mode in (*results.design.rival_modes, SOLITAIRE)
        for row in _verdicts(results, result, mode)
    ]
    columns = [
        "variant",
        "mode",
        "players",
        "measure",
        "value",
        "change",
        "verdict",
        "deals_needed",
    ]
    return pd.DataFrame(rows, columns=columns).astype({"deals_needed": "Int64"})


def _verdicts(results: Results, result: VariantResult, mode: Mode) -> Iterator[tuple[Any, ...]]:
    for bot in results.design.bots if mode != SOLITAIRE else ():
        order = verdicts.fairness(results, result, even(mode, bot))
        gap = order.gap(order.worst)
        yield bot, "turn_order", gap, math.nan, str(order.verdict), order.deals_needed
    for aspect in verdicts.main_aspects(mode):
        for _, contest, own, _, verdict, needed in verdicts.changes(results, result, mode, aspect):
            value, change = own.estimate.value, (own.difference or NO_ESTIMATE).value
            yield contest.players, aspect.measure, value, change, str(verdict), needed


def thresholds(results: Results) -> pd.DataFrame:
    """A row for each variant, mode, bot and threshold."""
    rows = (
        (str(result.mix), contest.mode.name, contest.bot, step, *estimate, result.name)
        for result in results.variants
        for contest, curve in result.curves.items()
        for step, estimate in curve.estimates().items()
    )
    columns = ["mix", "mode", "bot", "threshold", *Estimate._fields, "variant"]
    return pd.DataFrame(rows, columns=columns)


def _summary_row(results: Results, result: VariantResult) -> dict[str, Any]:
    par, *others = (figure for figure in result.figures.values() if not figure.meaning.of_race)
    return {
        "mix": str(result.mix),
        "deals": result.deals,
        "par_mean": par.estimate.value,
        "par_low": par.estimate.low,
        "par_high": par.estimate.high,
        "par_unproven": par.unproven,
        "games": result.deals * results.design.games_a_deal,
        "unfinished_games": result.unfinished_games,
        **result.mix._asdict(),
        "moved_relics": len(moved_relics(result.mix)),
        "differences": sum(abs(figure.from_baseline) for figure in (par, *others)),
        **{
            figure.meaning.name + suffix: float(number)
            for figure in others
            if figure.meaning.compared or figure.meaning.unit is Unit.THRESHOLD
            for suffix, number in zip(("", "_low", "_high"), figure.estimate, strict=False)
        },
        "variant": result.name,
    }


def _figure_row(result: VariantResult, figure: Figure) -> tuple[Any, ...]:
    fair = math.nan if figure.meaning.fair is None else figure.meaning.fair
    return (
        *(str(result.mix), figure.meaning.name, *figure.estimate, figure.deals, figure.unproven),
        *(fair, figure.from_fair, *(figure.difference or NO_ESTIMATE)[:3], figure.from_baseline),
        result.name,
    )


def deal_rows(design: Design, chunk: Chunk, arrays: Arrays) -> Columns:
    rows, variant = arrays["deals"], design.by_key[chunk.variant]
    reach = (rows["reach_turns"] / len(STARTS)).round(3)
    return {
        "mix": np.full(chunk.size, str(variant.mix)),
        "index": np.array(chunk.indexes),
        "par": np.ma.array(rows["par_lower_bound"], mask=~rows["par_proven"]),
        "par_lower_bound": rows["par_lower_bound"],
        "par_proven": rows["par_proven"],
        **{
            f"reach_{name}": reach[:, TARGETS.index(target)]
            for name, target in NAMED_TARGETS.items()
        },
        "reach_unproven": rows["reach_unproven"].sum(axis=1),
        "variant": np.full(chunk.size, variant.name),
    }


def game_rows(design: Design, chunk: Chunk, arrays: Arrays) -> Columns:
    """Deal by deal, so that the order does not depend on the size of the chunks."""
    parts = [dict(_games_of(contest, arrays[contest.name])) for contest in design.contests]
    variant, count = design.by_key[chunk.variant], chunk.size * design.games_a_deal
    columns = {
        "mix": _texts(count, str(variant.mix)),
        "index": np.repeat(chunk.indexes, design.games_a_deal),
    }
    for name, sample in parts[0].items():
        join = np.ma.concatenate if isinstance(sample, np.ma.MaskedArray) else np.concatenate
        columns[name] = join([part[name] for part in parts], axis=1).ravel()
    return columns | {"variant": _texts(count, variant.name)}


def _texts(shape: int | tuple[int, ...], text: str) -> Rows:
    """One string many times over, where NumPy's own type would make a copy for each row."""
    return np.broadcast_to(np.array(text, object), shape)


def _games_of(contest: Contest, rows: Rows) -> Iterator[tuple[str, Rows]]:
    corners = np.array([*contest.mode.corners, ""], object)  # so that UNFINISHED names nobody
    unfinished = rows["winner"] == UNFINISHED
    for name, text in {**contest._asdict(), "mode": contest.mode.name}.items():
        yield name, _texts(rows.shape, text)
    yield "bot_plays", _texts(rows.shape, "") if contest.is_even else corners[rows["bot_side"]]
    yield "starts", corners[rows["first_seat"]]
    yield "winner", corners[rows["winner"]]
    yield "slides", rows["slides"]
    yield "winner_turns", np.ma.array(rows["winner_turns"], mask=unfinished)
    yield "idle_turns", rows["idle_turns"]
    for side in range(rows["cards_left"].shape[-1]):
        is_empty = np.full(rows.shape, side >= contest.mode.sides)
        yield f"cards_left_{side + 1}", np.ma.array(rows["cards_left"][..., side], mask=is_empty)
