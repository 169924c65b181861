"""`stats` for Python: a DataFrame with a row for each board."""

from __future__ import annotations

import os
from collections.abc import Iterable, Iterator
from contextlib import closing
from typing import TYPE_CHECKING, NoReturn

from mazesolve.errors import FileError, MazeError
from mazesolve.files.loading import read_records
from mazesolve.game.position import Position
from mazesolve.game.rules import DEFAULT_PRESET, Rules
from mazesolve.game.tiles import STANDARD_MIX, Mix
from mazesolve_reports.boards.rows import Source, rows_of_deals, rows_of_positions
from mazesolve_reports.boards.survey import Survey
from mazesolve_reports.runs.chunks import Progress, no_progress
from mazesolve_reports.runs.columns import data_frame
from mazesolve_reports.runs.workers import Pool

if TYPE_CHECKING:
    import pandas as pd

Board = Position | str | os.PathLike[str]


def stats(
    boards: Board | Iterable[Board] | None = None,
    *,
    measures: str | Iterable[str] = "par",
    bots: str | Iterable[str] | None = None,
    deals: int = 1000,
    seed: int = 0,
    mix: str | Mix = STANDARD_MIX,
    cards: int | None = None,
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
    survey = Survey.of(
        measures=measures,
        bots=bots,
        deals=deals,
        seed=seed,
        mix=mix,
        cards=cards,
        rules=rules,
        nodes=nodes,
        bot_nodes=bot_nodes,
        turn_cap=turn_cap,
    )
    pool = Pool(jobs=jobs, scheduler=scheduler, compiled=boards is None and survey.is_compiled)
    if boards is None:
        rows = rows_of_deals(survey, pool, progress, out)
    elif out is None:
        rows = rows_of_positions(survey, _sources(boards), pool, progress, _refuse)
    else:
        raise MazeError("only seeded deals can be saved in a folder and resumed")
    with closing(rows):
        return data_frame(rows)


def _sources(boards: Board | Iterable[Board]) -> Iterator[Source]:
    listed = [boards] if isinstance(boards, Position | str | os.PathLike) else boards
    for number, board in enumerate(listed, start=1):
        if isinstance(board, Position):
            yield Source("<positions>", number, board)
            continue
        for record in read_records(board):
            if isinstance(record, FileError):
                _refuse(record)
            yield Source(record.file, record.line, record.position)


def _refuse(error: FileError) -> NoReturn:
    raise error
