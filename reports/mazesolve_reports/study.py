"""Running a balance study, and opening one that has been run."""

from __future__ import annotations

import gzip
import os
from collections.abc import Iterable, Iterator, Mapping, Sequence
from pathlib import Path

import pandas as pd

from mazesolve.errors import MazeError
from mazesolve.files import atomic
from mazesolve.files.outputs import Kind, check_output
from mazesolve.game.dealing import parse_cards
from mazesolve.game.layout import STANDARD_LAYOUT, Layout
from mazesolve.game.rules import DEFAULT_PRESET, Rules, parse_rules
from mazesolve.game.tiles import STANDARD_MIX, Mix
from mazesolve.ladder import BEST_NODES, BOTS
from mazesolve.matches.games import TURN_CAP
from mazesolve_reports.report.findings import findings_of
from mazesolve_reports.report.headlines import headlines
from mazesolve_reports.report.opening import Opening, opening
from mazesolve_reports.runs.chunks import Arrays, Chunk, Progress, no_progress
from mazesolve_reports.runs.columns import data_frame, write_table
from mazesolve_reports.runs.folder import Folder
from mazesolve_reports.runs.settings import DEFAULT_BOTS, chosen
from mazesolve_reports.runs.workers import Pool
from mazesolve_reports.studies import tables
from mazesolve_reports.studies.analysis import saved_chunks
from mazesolve_reports.studies.design import (
    FIRST_ROUND,
    MODES,
    SOLITAIRE,
    STRONGEST_BOT,
    STUDY_PAR_NODES,
    Design,
    contests_of,
)
from mazesolve_reports.studies.playing import play
from mazesolve_reports.studies.results import Results, Target
from mazesolve_reports.studies.variants import EVERY_MIX, Variant, variants_of
from mazesolve_reports.studies.writing import analyse, local_pool, write_rows

COMMAND = "balance"
SECONDS = 90  # after which a study that plays on starts no more deals
SWEEP_DEALS, SWEEP_BOTS = 100, ("level4",)
REPORT = "report.html"
SUMMARY, FIGURES, RACES = "summary.csv", "figures.csv", "races.csv"
DEALS, GAMES = "deals.csv", "games.csv.gz"
OUTPUTS = (REPORT, SUMMARY, FIGURES, RACES, DEALS, GAMES)


class Study:
    """A balance study, or the finished part of one. Get it from `balance` or `load_study`."""

    def __init__(self, folder: Folder, design: Design, target: Target) -> None:
        self._folder, self._design, self._target = folder, design, target
        self._analysed: Results | None = None

    def summary(self) -> pd.DataFrame:
        """A row for each variant."""
        return tables.summary(self._results().variants)

    def figures(self) -> pd.DataFrame:
        """A row for each figure of each variant, with its intervals and what they show."""
        return tables.figures(self._results().variants)

    def races(self) -> pd.DataFrame:
        """The rows of `figures` on lead changes, comebacks and turns with nothing to collect."""
        return tables.races(self._results().variants)

    def comparison(self) -> pd.DataFrame:
        """A verdict on each main figure against the baseline, or the deals that it would take."""
        return tables.comparison(self._results())

    def thresholds(self) -> pd.DataFrame:
        """The share of games won under each slide limit, or each threshold of the speed bonus."""
        return tables.thresholds(self._results())

    def deals(self) -> pd.DataFrame:
        """A row for each deal of each variant."""
        return data_frame(tables.deal_rows(self._design, *saved) for saved in self._chunks())

    def games(self) -> pd.DataFrame:
        """A row for each game."""
        return data_frame(tables.game_rows(self._design, *saved) for saved in self._chunks())

    def headlines(self) -> list[dict[str, str]]:
        """The findings that open the report, at most five: `variant`, `sentence` and `note`."""
        return [
            {"variant": one.variants[-1].name, "sentence": one.sentence, "note": one.note}
            for one in headlines(self._results())
        ]

    def findings(self) -> dict[str, list[str]]:
        """All that the figures show, in sentences by topic."""
        return findings_of(self._results())

    def write(
        self, *, title: str | None = None, jobs: int | None = 1, progress: Progress = no_progress
    ) -> Path:
        """Write the tables and the report into the study's folder. Returns the report's path."""
        from mazesolve_reports.report.page import page

        design, folder, path = self._design, self._folder, self._folder.path
        with folder.alone():
            _check_outputs(path)
            chunks = saved_chunks(design, folder)
            with (
                local_pool(len(chunks), jobs).open() as workers,
                progress(2 * len(chunks), done=0) as advance,
            ):
                self._analysed = results = analyse(workers, design, folder, self._target, advance)
                write_rows(workers, design, folder, chunks, (path / DEALS, path / GAMES), advance)
            whole = {SUMMARY: self.summary(), FIGURES: self.figures(), RACES: self.races()}
            for name, table in whole.items():
                if len(table):
                    write_table(path / name, table)
            atomic.write_text(path / REPORT, page(results, title, self._folder.version))
        return path / REPORT

    def _repr_html_(self) -> str:
        from mazesolve_reports.report.page import opening_html

        return opening_html(self._results())

    def _results(self) -> Results:
        if self._analysed is None:
            with Pool(compiled=False).open() as worker:
                self._analysed = analyse(worker, self._design, self._folder, self._target)
        return self._analysed

    def _chunks(self) -> Iterator[tuple[Chunk, Arrays]]:
        chunks = saved_chunks(self._design, self._folder)
        return ((chunk, self._folder.read(chunk)) for chunk in chunks)


def opening_of(study: Study) -> Opening:
    """For a front end to lay out."""
    return opening(study._results())


def _check_outputs(path: Path) -> None:
    for name in OUTPUTS:
        check_output(path / name, _STUDY_FILE, advice="move it away")


def _is_study_file(file: Path) -> bool:
    if file.name == REPORT:
        return b"<code>mazesolve balance " in file.read_bytes()
    with (gzip.open if file.name == GAMES else open)(file, "rb") as stream:
        heading = stream.read(30).removeprefix(b"variant,")  # older tables end with that column
    return heading.startswith((b"mix,deals,", b"mix,figure,", b"mix,index,"))


_STUDY_FILE = Kind("a table or report of this study", _is_study_file)


def balance(
    mixes: str | Iterable[str | Mix] = (),
    *,
    out: str | os.PathLike[str],
    variants: str | Iterable[str] | Mapping[str, str] = (),
    baseline: str | Mix | None = None,
    sweep: bool = False,
    deals: int | None = None,
    seconds: float | None = None,
    seed: int = 0,
    players: str | Iterable[int | str] = tuple(MODES),
    bots: str | Iterable[str] | None = None,
    cards: int | str | Sequence[int] | None = None,
    layout: str | Layout = STANDARD_LAYOUT,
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
    """Play the study that compares `mixes` and `variants` with a baseline, or finish it.

    The options are those of `mazesolve balance`. A variant is `NAME: SETTINGS`, or an item of a
    mapping. Without `deals`, it plays on until its main questions are settled or `seconds` have
    passed. `Study.write` makes the tables and the report.
    """
    mixes = [mixes] if isinstance(mixes, str) else list(mixes)
    if sweep and mixes:
        raise MazeError("a sweep has every mix; name mixes or ask for a sweep, not both")
    plays_on = deals is None and not sweep
    if seconds is not None and not (plays_on and seconds >= 0):
        raise MazeError("seconds, 0 or more, are for a study with no number of deals and no sweep")
    if deals is None:
        deals = SWEEP_DEALS if sweep else FIRST_ROUND
    if bots is None:
        bots = SWEEP_BOTS if sweep else DEFAULT_BOTS
    if isinstance(variants, Mapping):
        variants = [f"{name}: {settings}" for name, settings in variants.items()]
    typed = [variants] if isinstance(variants, str) else variants
    plain = Variant(
        "", STANDARD_MIX, parse_cards(cards), parse_rules(rules), Layout.parse(str(layout))
    )
    names = chosen(bots, BOTS, "bot")
    modes = [MODES[name] for name in chosen(players, tuple(MODES), "number of players")]
    design = Design(
        deals=deals,
        plays_on=plays_on,
        seed=seed,
        cards=plain.cards,
        rules=plain.rules,
        layout=plain.layout,
        bots=names,
        nodes=STUDY_PAR_NODES if nodes is None else nodes,
        bot_nodes=BEST_NODES if bot_nodes is None and STRONGEST_BOT in names else bot_nodes,
        turn_cap=TURN_CAP if turn_cap is None else turn_cap,
        variants=variants_of(plain, EVERY_MIX if sweep else mixes, typed, baseline),
        contests=tuple(contests_of([mode for mode in modes if mode != SOLITAIRE], names)),
    )
    target = Target.of(design, target_success, target_bot)
    pool = Pool(jobs=jobs, scheduler=scheduler, compiled=design.has_compiled_bots)
    folder = Folder.claim(out, COMMAND, design, chunk_deals=design.chunk_deals, outputs=OUTPUTS)
    _check_outputs(folder.path)
    play(design, folder, target, pool, progress, SECONDS if seconds is None else seconds)
    return Study(folder, design, target)


def load_study(
    path: str | os.PathLike[str], *, target_success: float = 0.5, target_bot: str | None = None
) -> Study:
    """The balance study in a folder, also one that is unfinished or of an earlier release."""
    folder = Folder.open(path, COMMAND)
    with folder.parsing() as stored:
        design = Design.from_dict(stored)
    return Study(folder, design, Target.of(design, target_success, target_bot))
