"""The rows of `stats`, a chunk at a time and in order, whoever measures them."""

from __future__ import annotations

import os
from collections.abc import Callable, Generator, Iterable, Iterator
from functools import partial
from itertools import islice
from typing import Any, NamedTuple

import numpy as np

from mazesolve.errors import FileError, MazeError
from mazesolve.game.position import Position
from mazesolve_reports.boards.measuring import (
    NO_LINE,
    Row,
    measure_deals,
    measure_position,
    stacked,
)
from mazesolve_reports.boards.survey import BOUNDED, Survey
from mazesolve_reports.runs.chunks import Arrays, Chunk, Progress, chunks_of
from mazesolve_reports.runs.columns import Columns
from mazesolve_reports.runs.folder import Folder
from mazesolve_reports.runs.workers import Pool

COMMAND = "stats"
POSITIONS_A_TASK = 50


class Source(NamedTuple):
    """A position, and where it comes from."""

    file: str
    line: int
    position: Position


def rows_of_deals(
    survey: Survey, pool: Pool, progress: Progress, out: str | os.PathLike[str] | None
) -> Generator[Columns, None, None]:
    """With `out`, the chunks are kept there, and those that it already has are not done again."""
    if out is None:
        return _fresh_rows(survey, pool, progress)
    # At once, not at the first row, so that the caller can put its table in the folder.
    folder = Folder.claim(out, COMMAND, survey.to_dict(), chunk_deals=survey.chunk_deals)
    return _saved_rows(survey, pool, progress, folder)


def _saved_rows(
    survey: Survey, pool: Pool, progress: Progress, folder: Folder
) -> Generator[Columns, None, None]:
    folder.fill([survey.mix], survey.deals, partial(measure_deals, survey), pool, progress)
    for chunk in chunks_of([survey.mix], survey.deals, folder.chunk_deals):
        yield _deal_columns(survey, chunk, folder.read(chunk))


def _fresh_rows(survey: Survey, pool: Pool, progress: Progress) -> Generator[Columns, None, None]:
    work = partial(measure_deals, survey)
    chunks = chunks_of([survey.mix], survey.deals, survey.chunk_deals)
    with pool.open() as workers, progress(survey.deals, done=0) as advance:
        for chunk, arrays in workers.results(work, chunks, in_order=True):
            advance(chunk.size)
            yield _deal_columns(survey, chunk, arrays)


def rows_of_positions(
    survey: Survey,
    sources: Iterable[Source],
    pool: Pool,
    progress: Progress,
    reject: Callable[[FileError], None],
) -> Generator[Columns, None, None]:
    """`reject` hears of each position that a measure does not apply to."""
    work = partial(_measure_sources, survey)
    with pool.open() as workers, progress(None, done=0) as advance:
        for task, outcomes in workers.results(work, _tasks(sources), in_order=True):
            for outcome in outcomes:
                if isinstance(outcome, FileError):
                    reject(outcome)
            advance(len(task))
            if rows := [row for row in outcomes if not isinstance(row, FileError)]:
                yield dict(_with_proofs(stacked(rows)))


def _tasks(sources: Iterable[Source]) -> Iterator[list[tuple[int, Source]]]:
    numbered = enumerate(sources)
    while task := list(islice(numbered, POSITIONS_A_TASK)):
        yield task


def _measure_sources(survey: Survey, task: list[tuple[int, Source]]) -> list[Row | FileError]:
    outcomes: list[Row | FileError] = []
    for number, (file, line, position) in task:
        origin = {"index": number, "file": file, "line": line, "title": position.title}
        try:
            measured = measure_position(survey, position, number)
            outcomes.append({**origin, "mix": str(position.board.mix), **measured})
        except MazeError as error:
            outcomes.append(FileError(str(error), file, line))
    return outcomes


def _deal_columns(survey: Survey, chunk: Chunk, arrays: Arrays) -> Columns:
    return {
        "index": np.arange(chunk.first, chunk.first + chunk.size),
        "seed": np.full(chunk.size, survey.seed),
        "mix": np.full(chunk.size, str(chunk.mix)),
        **dict(_with_proofs(arrays)),
    }


def _with_proofs(arrays: Arrays) -> Iterator[tuple[str, Any]]:
    """Leave NO_LINE empty, and say of each search whether its answer is proven."""
    searches = {f"{name}_lower_bound": name for name in BOUNDED.values()}
    for name, column in arrays.items():
        is_bound = name in searches or name in searches.values()
        yield name, np.ma.array(column, mask=column == NO_LINE) if is_bound else column
        if name in searches:
            yield f"{searches[name]}_proven", arrays[searches[name]] == column
