"""The raw rows of a study, a chunk at a time, as columns for a CSV file or a DataFrame."""

from collections.abc import Iterator

import numpy as np

from mazesolve_reports.mixes.contests import Contest
from mazesolve_reports.mixes.design import Design
from mazesolve_reports.mixes.rows import NAMED_TARGETS, STARTS, TARGETS, UNFINISHED, Rows
from mazesolve_reports.runs.chunks import Arrays, Chunk
from mazesolve_reports.runs.columns import Columns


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
