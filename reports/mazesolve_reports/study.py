"""Running a balance study, and opening one that has been run."""

from __future__ import annotations

import os
from collections.abc import Callable, Iterable, Iterator
from functools import partial
from pathlib import Path

import pandas as pd

from mazesolve.errors import FileError, MazeError
from mazesolve.files import atomic
from mazesolve.game.rules import DEFAULT_PRESET, Rules, parse_rules
from mazesolve.game.tiles import Mix
from mazesolve.ladder import BEST_NODES, BOTS
from mazesolve.matches.games import TURN_CAP
from mazesolve_reports.report.findings import findings_of
from mazesolve_reports.runs.chunks import Arrays, Chunk, Progress, chunks_of, no_progress
from mazesolve_reports.runs.columns import csv_file, data_frame
from mazesolve_reports.runs.folder import MANIFEST, Folder
from mazesolve_reports.runs.settings import DEFAULT_BOTS, chosen
from mazesolve_reports.runs.workers import Pool
from mazesolve_reports.studies import tables
from mazesolve_reports.studies.design import (
    EVERY_MIX,
    MODES,
    SOLITAIRE,
    STRONGEST_BOT,
    STUDY_PAR_NODES,
    Design,
    contests_of,
    with_reference,
)
from mazesolve_reports.studies.measuring import measure
from mazesolve_reports.studies.results import Results, Target, analyse

COMMAND = "balance"
REPORT = "report.html"
SUMMARY, FIGURES, DEALS, GAMES = "summary.csv", "figures.csv", "deals.csv", "games.csv.gz"
OUTPUTS = (REPORT, SUMMARY, FIGURES, DEALS, GAMES)


class Study:
    """A finished balance study. Get one from `balance` or `load_study`."""

    def __init__(self, folder: Folder, design: Design, target: Target) -> None:
        self._folder, self._design, self._target = folder, design, target
        self._analysed: Results | None = None

    def summary(self) -> pd.DataFrame:
        """A row for each mix."""
        return tables.summary(self._results(), self.figures())

    def figures(self) -> pd.DataFrame:
        """A row for each figure of each mix, with its intervals and what they show."""
        return tables.figures(self._results())

    def thresholds(self) -> pd.DataFrame:
        """The share of games won under each slide limit, or each threshold of the speed bonus."""
        return tables.thresholds(self._results())

    def deals(self) -> pd.DataFrame:
        """A row for each deal of each mix."""
        return data_frame(tables.deal_rows(*saved) for saved in self._chunks(self._design.mixes))

    def games(self) -> pd.DataFrame:
        """A row for each game."""
        design = self._design
        return data_frame(tables.game_rows(design, *saved) for saved in self._chunks(design.mixes))

    def findings(self) -> dict[str, list[str]]:
        """The sentences that open the report, by topic."""
        return findings_of(self._results())

    def write(self, *, title: str | None = None, progress: Progress = no_progress) -> Path:
        """Write the tables and the report into the study's folder. Returns the report's path."""
        from mazesolve_reports.report.page import page

        design, path = self._design, self._folder.path
        with progress(2 * len(design.mixes), done=0) as advance:
            results = self._results(advance)
            self._write_raw_rows(advance)
        figures = self.figures()
        for name, table in {SUMMARY: tables.summary(results, figures), FIGURES: figures}.items():
            with csv_file(path / name) as add:
                add({column: table[column].to_numpy() for column in table.columns})
        atomic.write_text(path / REPORT, page(results, title, self._folder.version))
        return path / REPORT

    def _write_raw_rows(self, advance: Callable[[int], None]) -> None:
        """A chunk at a time, since they grow with the deals."""
        design, path = self._design, self._folder.path
        with csv_file(path / DEALS) as deals, csv_file(path / GAMES) as games:
            for mix in design.mixes:
                for chunk, arrays in self._chunks([mix]):
                    deals(tables.deal_rows(chunk, arrays))
                    games(tables.game_rows(design, chunk, arrays))
                advance(1)

    def _results(self, advance: Callable[[int], None] = lambda mixes: None) -> Results:
        if self._analysed is None:
            self._analysed = analyse(self._design, self._folder, self._target, advance)
        return self._analysed

    def _chunks(self, mixes: Iterable[Mix]) -> Iterator[tuple[Chunk, Arrays]]:
        for mix in mixes:
            for chunk in chunks_of([mix], self._design.deals, self._folder.chunk_deals):
                yield chunk, self._folder.read(chunk)


def balance(
    mixes: str | Iterable[str | Mix] = (),
    *,
    out: str | os.PathLike[str],
    sweep: bool = False,
    deals: int = 100,
    seed: int = 0,
    players: str | Iterable[int | str] = tuple(MODES),
    bots: str | Iterable[str] = DEFAULT_BOTS,
    cards: int | None = None,
    rules: str | Rules = DEFAULT_PRESET,
    nodes: int | None = None,
    bot_nodes: int | None = None,
    turn_cap: int | None = None,
    target_success: float = 0.5,
    target_bot: str | None = None,
    jobs: int | None = 1,
    scheduler: str | None = None,
    progress: Progress = no_progress,
) -> Study:
    """Play the study that compares `mixes` with 12/16/6, or finish it if `out` has it begun.

    The options are those of `mazesolve balance`. `Study.write` makes the tables and the report.
    """
    mixes = [mixes] if isinstance(mixes, str) else list(mixes)
    if sweep and mixes:
        raise MazeError("a sweep has every mix; name mixes or ask for a sweep, not both")
    names = chosen(bots, BOTS, "bot")
    modes = [MODES[name] for name in chosen(players, tuple(MODES), "number of players")]
    design = Design(
        deals=deals,
        seed=seed,
        cards=cards,
        rules=parse_rules(rules),
        bots=names,
        nodes=STUDY_PAR_NODES if nodes is None else nodes,
        bot_nodes=BEST_NODES if bot_nodes is None and STRONGEST_BOT in names else bot_nodes,
        turn_cap=TURN_CAP if turn_cap is None else turn_cap,
        mixes=with_reference(EVERY_MIX if sweep else mixes),
        contests=tuple(contests_of([mode for mode in modes if mode != SOLITAIRE], names)),
    )
    target = Target.of(design, target_success, target_bot)
    pool = Pool(jobs=jobs, scheduler=scheduler, compiled=design.has_compiled_bots)
    folder = Folder.claim(
        out, COMMAND, design.to_dict(), chunk_deals=design.chunk_deals, outputs=OUTPUTS
    )
    folder.fill(design.mixes, deals, partial(measure, design), pool, progress)
    return Study(folder, design, target)


def load_study(
    path: str | os.PathLike[str], *, target_success: float = 0.5, target_bot: str | None = None
) -> Study:
    """The balance study in a folder, also one that an earlier release made."""
    folder = Folder.open(path, COMMAND)
    try:
        design = Design.from_dict(folder.settings)
    except (KeyError, TypeError, ValueError):
        raise FileError("its settings are damaged", str(folder.path / MANIFEST)) from None
    return Study(folder, design, Target.of(design, target_success, target_bot))
