"""The rows of `stats`, a chunk at a time and in order, and for Python as one DataFrame."""

from __future__ import annotations

import os
from collections.abc import Callable, Generator, Iterable, Iterator
from contextlib import closing
from functools import partial
from itertools import islice
from typing import TYPE_CHECKING, Any, NamedTuple, NoReturn

import numpy as np

from mazesolve.errors import FileError, MazeError
from mazesolve.files.loading import read_records
from mazesolve.game.layout import STANDARD_LAYOUT, Layout
from mazesolve.game.position import Position
from mazesolve.game.rules import DEFAULT_PRESET, Rules
from mazesolve.game.tiles import STANDARD_MIX, Mix
from mazesolve_reports.runs.chunks import Arrays, Chunk, Progress, chunks_of, key_of, no_progress
from mazesolve_reports.runs.columns import Columns, data_frame
from mazesolve_reports.runs.folder import Folder
from mazesolve_reports.runs.workers import Pool
from mazesolve_reports.statistics.measures import (
    BOUNDED,
    NO_LINE,
    Row,
    StatsSettings,
    measure_deals,
    measure_position,
    stacked,
)

if TYPE_CHECKING:
    import pandas as pd

COMMAND = "stats"
POSITIONS_A_TASK = 50


class Source(NamedTuple):
    """A position, and where it comes from."""

    file: str
    line: int
    position: Position


def rows_of_deals(
    settings: StatsSettings, pool: Pool, progress: Progress, out: str | os.PathLike[str] | None
) -> Generator[Columns, None, None]:
    """With `out`, the chunks are kept there, and those that it already has are not done again."""
    if out is None:
        return _fresh_rows(settings, pool, progress)
    # At once, not at the first row, so that the caller can put its table in the folder.
    folder = Folder.claim(out, COMMAND, settings, chunk_deals=settings.chunk_deals)
    return _saved_rows(settings, pool, progress, folder)


def _saved_rows(
    settings: StatsSettings, pool: Pool, progress: Progress, folder: Folder
) -> Generator[Columns, None, None]:
    keys = [key_of(settings.mix)]
    chunks = partial(chunks_of, keys, settings.deals, folder.chunk_deals)
    with folder.filling(settings, pool, progress, settings.deals) as filler:
        filler.fill(chunks(), partial(measure_deals, settings))
    for chunk in chunks():
        yield _deal_columns(settings.seed, settings.mix, chunk, folder.read(chunk))


def _fresh_rows(
    settings: StatsSettings, pool: Pool, progress: Progress
) -> Generator[Columns, None, None]:
    work = partial(measure_deals, settings)
    chunks = chunks_of([key_of(settings.mix)], settings.deals, settings.chunk_deals)
    with pool.open() as workers, progress(settings.deals, done=0) as advance:
        for chunk, arrays in workers.results(work, chunks, in_order=True):
            advance(chunk.size)
            yield _deal_columns(settings.seed, settings.mix, chunk, arrays)


def rows_of_positions(
    settings: StatsSettings,
    sources: Iterable[Source],
    pool: Pool,
    progress: Progress,
    reject: Callable[[FileError], None],
) -> Generator[Columns, None, None]:
    """`reject` hears of each position that a measure does not apply to."""
    work = partial(_measure_sources, settings)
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


def _measure_sources(
    settings: StatsSettings, task: list[tuple[int, Source]]
) -> list[Row | FileError]:
    outcomes: list[Row | FileError] = []
    for number, (file, line, position) in task:
        origin = {"index": number, "file": file, "line": line, "title": position.title}
        try:
            measured = measure_position(settings, position, number)
            outcomes.append({**origin, "mix": str(position.board.mix), **measured})
        except MazeError as error:
            outcomes.append(FileError(str(error), file, line))
    return outcomes


def _deal_columns(seed: int, mix: Mix, chunk: Chunk, arrays: Arrays) -> Columns:
    return {
        "index": np.arange(chunk.first, chunk.first + chunk.size),
        "seed": np.full(chunk.size, seed),
        "mix": np.full(chunk.size, str(mix)),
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


Board = Position | str | os.PathLike[str]


def stats(
    boards: Board | Iterable[Board] | None = None,
    *,
    measures: str | Iterable[str] = "par",
    bots: str | Iterable[str] | None = None,
    open_cards: bool = False,
    deals: int = 1000,
    seed: int = 0,
    mix: str | Mix = STANDARD_MIX,
    layout: str | Layout = STANDARD_LAYOUT,
    cards: int | str | None = None,
    rules: str | Rules = DEFAULT_PRESET,
    nodes: int | None = None,
    bot_nodes: int | None = None,
    turn_cap: int | None = None,
    out: str | os.PathLike[str] | None = None,
    jobs: int | None = 1,
    scheduler: str | None = None,
    progress: Progress = no_progress,
) -> pd.DataFrame:
    """Measure `boards`, which are positions or their files, or else `deals` deals of `seed`.

    The options and the columns are those of `mazesolve stats --csv`.
    """
    settings = StatsSettings.of(
        measures=measures,
        bots=bots,
        deals=deals,
        seed=seed,
        mix=mix,
        layout=layout,
        cards=cards,
        rules=rules,
        nodes=nodes,
        bot_nodes=bot_nodes,
        turn_cap=turn_cap,
    )
    pool = Pool(jobs=jobs, scheduler=scheduler, compiled=boards is None and settings.is_compiled)
    if boards is None:
        rows = rows_of_deals(settings, pool, progress, out)
    elif out is None:
        rows = rows_of_positions(settings, _sources(boards, open_cards), pool, progress, _refuse)
    else:
        raise MazeError("only seeded deals can be saved in a folder and resumed")
    with closing(rows):
        return data_frame(rows)


def load_stats(path: str | os.PathLike[str]) -> pd.DataFrame:
    """The rows that `stats` has saved in a folder so far, whichever release it was."""
    folder = Folder.open(path, COMMAND)
    with folder.parsing() as stored:
        settings = StatsSettings.from_dict(stored)
    seed, mix = settings.seed, settings.mix
    (chunks,) = folder.saved([key_of(mix)], settings.deals).values()
    return data_frame(_deal_columns(seed, mix, chunk, folder.read(chunk)) for chunk in chunks)


def _sources(boards: Board | Iterable[Board], open_cards: bool) -> Iterator[Source]:
    listed = [boards] if isinstance(boards, Position | str | os.PathLike) else boards
    for number, board in enumerate(listed, start=1):
        if isinstance(board, Position):
            yield Source("<positions>", number, board)
            continue
        for record in read_records(board):
            if isinstance(record, FileError):
                _refuse(record)
            yield Source(record.file, record.line, record.view(open_cards=open_cards))


def _refuse(error: FileError) -> NoReturn:
    raise error
