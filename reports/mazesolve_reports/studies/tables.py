"""The tables of a study: its results whole, and its raw rows a chunk at a time."""

import math
from collections.abc import Iterable, Iterator
from functools import lru_cache
from typing import Any

import numpy as np
import pandas as pd

from mazesolve.intervals import NO_ESTIMATE, Estimate
from mazesolve_reports.numbers import Unit
from mazesolve_reports.runs.chunks import Arrays, Chunk
from mazesolve_reports.runs.columns import Columns
from mazesolve_reports.studies import verdicts
from mazesolve_reports.studies.design import SOLITAIRE, Contest, Design, Mode, even
from mazesolve_reports.studies.measuring import (
    GAME,
    IMPOSSIBLE,
    NAMED_TARGETS,
    STARTS,
    TARGETS,
    UNFINISHED,
    Rows,
)
from mazesolve_reports.studies.observations import RACE_MEASURES
from mazesolve_reports.studies.results import Figure, Results, VariantResult
from mazesolve_reports.studies.variants import moved_relics

_FIGURE_COLUMNS = [
    *("variant", "mix", "figure", *Estimate._fields, "deals", "unproven", "fair", "from_fair"),
    *("difference", "difference_low", "difference_high", "from_reference"),
]
_WHOLE_GAME = np.dtype((np.void, GAME.itemsize))  # NumPy joins raw bytes faster than fields


def figures(variants: Iterable[VariantResult]) -> pd.DataFrame:
    """A row for each figure of each variant."""
    rows = [
        _figure_row(result, figure) for result in variants for figure in result.figures.values()
    ]
    return pd.DataFrame(rows, columns=_FIGURE_COLUMNS)


def races(variants: Iterable[VariantResult]) -> pd.DataFrame:
    """The rows of `figures` that tell how the race went."""
    rows = [
        _figure_row(result, figure)
        for result in variants
        for name, figure in result.figures.items()
        if name.endswith(RACE_MEASURES)
    ]
    return pd.DataFrame(rows, columns=_FIGURE_COLUMNS)


def summary(variants: Iterable[VariantResult]) -> pd.DataFrame:
    """A row for each variant, with the figures that variants are compared on."""
    return pd.DataFrame(map(_summary_row, variants))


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
        (result.name, str(result.mix), contest.mode.name, contest.bot, step, *estimate)
        for result in results.variants
        for contest, curve in result.curves.items()
        for step, estimate in curve.estimates().items()
    )
    columns = ["variant", "mix", "mode", "bot", "threshold", *Estimate._fields]
    return pd.DataFrame(rows, columns=columns)


def _summary_row(result: VariantResult) -> dict[str, Any]:
    par, *others = result.figures.values()
    return {
        "variant": result.name,
        "mix": str(result.mix),
        "deals": result.deals,
        "par_mean": par.estimate.value,
        "par_low": par.estimate.low,
        "par_high": par.estimate.high,
        "par_unproven": par.unproven,
        "games": result.games,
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
    }


def _figure_row(result: VariantResult, figure: Figure) -> tuple[Any, ...]:
    fair = math.nan if figure.meaning.fair is None else figure.meaning.fair
    return (
        *(result.name, str(result.mix), figure.meaning.name),
        *(*figure.estimate, figure.deals, figure.unproven),
        *(fair, figure.from_fair, *(figure.difference or NO_ESTIMATE)[:3], figure.from_baseline),
    )


def deal_rows(design: Design, chunk: Chunk, arrays: Arrays) -> Columns:
    rows, variant = arrays["deals"], design.by_key[chunk.variant]
    reach = (rows["reach_turns"] / len(STARTS)).round(3)
    bounds = np.ma.masked_equal(rows["par_lower_bound"], IMPOSSIBLE)
    return {
        "variant": np.full(chunk.size, variant.name),
        "mix": np.full(chunk.size, str(variant.mix)),
        "index": np.array(chunk.indexes),
        "par": np.ma.array(bounds, mask=~rows["par_proven"]),
        "par_lower_bound": bounds,
        "par_proven": rows["par_proven"],
        **{
            f"reach_{name}": reach[:, TARGETS.index(target)]
            for name, target in NAMED_TARGETS.items()
        },
        "reach_unproven": rows["reach_unproven"].sum(axis=1),
    }


def game_rows(design: Design, chunk: Chunk, arrays: Arrays) -> Columns:
    """Deal by deal, so that the order does not depend on the size of the chunks."""
    contests = tuple(contest for contest in design.contests if contest.name in arrays)
    rows = np.hstack([arrays[contest.name].view(_WHOLE_GAME) for contest in contests])
    rows, variant = rows.view(GAME).ravel(), design.by_key[chunk.variant]
    texts, corners, sides = _games_of_a_deal(contests)
    game = np.tile(np.arange(len(sides)), chunk.size)
    return {
        "variant": _texts(len(rows), variant.name),
        "mix": _texts(len(rows), str(variant.mix)),
        "index": np.repeat(chunk.indexes, len(sides)),
        **{name: column[game] for name, column in texts.items()},
        "starts": corners[game, rows["first_seat"]],
        "winner": corners[game, rows["winner"]],
        "slides": rows["slides"],
        "winner_turns": np.ma.array(rows["winner_turns"], mask=rows["winner"] == UNFINISHED),
        "idle_turns": rows["idle_turns"],
        **{
            f"cards_left_{side + 1}": np.ma.array(left, mask=sides[game] <= side)
            for side, left in enumerate(rows["cards_left"].T)
        },
    }


def _texts(count: int, text: str) -> Rows:
    """One string many times over, where NumPy's own type would make a copy for each row."""
    return np.broadcast_to(np.array(text, object), count)


@lru_cache(maxsize=1)
def _games_of_a_deal(contests: tuple[Contest, ...]) -> tuple[Columns, Rows, Rows]:
    """For each game: the columns that no deal changes, its sides' names, and how many."""
    texts, corners, sides = [], [], []
    for contest in contests:
        mode = contest.mode
        for lineup in contest.lineups:
            plays = "" if contest.is_even else mode.corners[lineup.bot_side]
            texts.append({**contest._asdict(), "mode": mode.name, "bot_plays": plays})
            corners.append([*mode.corners, *[""] * (5 - mode.sides)])  # UNFINISHED names nobody
            sides.append(mode.sides)
    columns = {name: np.array([row[name] for row in texts], object) for name in texts[0]}
    return columns, np.array(corners, object), np.array(sides)
