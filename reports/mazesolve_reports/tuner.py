"""Finding the settings that come nearest to a designer's goals."""

from __future__ import annotations

import os
from collections.abc import Iterable, Mapping, Sequence
from pathlib import Path
from typing import Any

import pandas as pd

from mazesolve.files import atomic
from mazesolve.files.outputs import Kind, check_output
from mazesolve.game.dealing import parse_cards
from mazesolve.game.layout import STANDARD_LAYOUT, Layout
from mazesolve.game.rules import DEFAULT_PRESET, Rules, parse_rules
from mazesolve.game.tiles import STANDARD_MIX, Mix
from mazesolve.ladder import BEST_NODES, BOTS
from mazesolve.matches.games import TURN_CAP
from mazesolve_reports.report.tuned import Answer, answer_of, tuned_page
from mazesolve_reports.runs.chunks import Progress, no_progress
from mazesolve_reports.runs.columns import write_table
from mazesolve_reports.runs.folder import Folder
from mazesolve_reports.runs.settings import chosen
from mazesolve_reports.runs.workers import Pool
from mazesolve_reports.studies.design import STRONGEST_BOT, STUDY_PAR_NODES
from mazesolve_reports.studies.variants import Variant
from mazesolve_reports.tuning.changes import SETTINGS
from mazesolve_reports.tuning.goals import Goal, Wish, contests_for
from mazesolve_reports.tuning.search import Found, Trial, search

COMMAND = "tune"
REPORT, TRIED = "report.html", "tried.csv"
MOST_DEALS, MOST_DEALS_OF_BEST = 5000, 100  # for a finalist

_CHUNK_DEALS, _CHUNK_DEALS_OF_BEST = 100, 2


class Tuned:
    """What `tune` has found."""

    def __init__(self, folder: Folder, found: Found) -> None:
        self._folder, self._found = folder, found

    @property
    def best(self) -> list[dict[str, Any]]:
        """The finalists, nearest first. Each has `settings`, and the `figures` of the goals."""
        return [self._described(trial) for trial in self._found.best]

    def tried(self) -> pd.DataFrame:
        """A row for each setting that the search tried, with its figures on the search's deals."""
        names = [goal.figure for goal in self._found.wish.goals]
        return pd.DataFrame(
            {
                "settings": trial.settings,
                "deals": trial.deals,
                "change": trial.change,
                **{
                    name + suffix: float(number)
                    for name, estimate in zip(names, trial.estimates, strict=True)
                    for suffix, number in zip(("", "_low", "_high"), estimate, strict=False)
                },
            }
            for trial in self._found.tried
        )

    def answer(self) -> Answer:
        """The answer in words, for a front end to lay out."""
        return answer_of(self._found)

    def to_dict(self) -> dict[str, Any]:
        answer, found = self.answer(), self._found
        return {
            "met": found.is_met,
            "verdict": answer.verdict,
            "best": self.best,
            "start": self._described(found.start),
            "command": answer.command,
        }

    def write(self) -> Path:
        """Write the report and the table of what was tried. Returns the report's path."""
        path = self._folder.path
        with self._folder.alone():
            _check_outputs(path)
            write_table(path / TRIED, self.tried())
            atomic.write_text(path / REPORT, tuned_page(self._found, self._folder.version))
        return path / REPORT

    def _described(self, trial: Trial) -> dict[str, Any]:
        wish = self._found.wish
        known = {g.figure: e.known() for g, e in zip(wish.goals, trial.estimates, strict=True)}
        return {
            "settings": trial.settings,
            "figures": {name: value for name, (value, *_) in known.items()},
            "intervals": {name: ends for name, (_, *ends) in known.items()},
            "deals": trial.deals,
            "met": trial.meets(wish.aims),
        }


def tune(
    goals: str | Iterable[str] | Mapping[str, float | str],
    *,
    vary: str | Iterable[str],
    out: str | os.PathLike[str],
    deals: int | None = None,
    seed: int = 0,
    mix: str | Mix = STANDARD_MIX,
    layout: str | Layout = STANDARD_LAYOUT,
    cards: int | str | Sequence[int] | None = None,
    rules: str | Rules = DEFAULT_PRESET,
    nodes: int | None = None,
    bot_nodes: int | None = None,
    turn_cap: int | None = None,
    jobs: int | None = 1,
    scheduler: str | None = None,
    progress: Progress = no_progress,
) -> Tuned:
    """Search for the settings that come nearest to `goals`, or finish that search.

    The options are those of `mazesolve tune`. A goal is `FIGURE=VALUE`, or an item of a mapping.
    `Tuned.write` makes the report.
    """
    if isinstance(goals, Mapping):
        goals = [f"{figure}={value}" for figure, value in goals.items()]
    parsed = tuple(map(Goal.parse, [goals] if isinstance(goals, str) else goals))
    start = Variant(
        "", Mix.parse(str(mix)), parse_cards(cards), parse_rules(rules), Layout.parse(str(layout))
    )
    contests = contests_for(parsed)
    bots = tuple(bot for bot in BOTS if any(bot in (c.bot, c.rival) for c in contests))
    is_slow = STRONGEST_BOT in bots
    wish = Wish(
        goals=parsed,
        vary=chosen(vary, SETTINGS, "setting to vary"),
        deals=(MOST_DEALS_OF_BEST if is_slow else MOST_DEALS) if deals is None else deals,
        seed=seed,
        cards=start.cards,
        rules=start.rules,
        layout=start.layout,
        bots=bots,
        nodes=STUDY_PAR_NODES if nodes is None else nodes,
        bot_nodes=BEST_NODES if bot_nodes is None and is_slow else bot_nodes,
        turn_cap=TURN_CAP if turn_cap is None else turn_cap,
        variants=(start,),
        contests=contests,
    )
    pool = Pool(jobs=jobs, scheduler=scheduler, compiled=wish.has_compiled_bots)
    chunk_deals = _CHUNK_DEALS_OF_BEST if is_slow else _CHUNK_DEALS
    folder = Folder.claim(out, COMMAND, wish, chunk_deals=chunk_deals, outputs=(REPORT, TRIED))
    _check_outputs(folder.path)
    with folder.filling(wish, pool, progress, total=None) as filler:
        return Tuned(folder, search(wish, filler))


def _check_outputs(path: Path) -> None:
    for name in (REPORT, TRIED):
        check_output(path / name, _OWN_FILE, advice="move it away")


def _is_own_file(file: Path) -> bool:
    if file.name == REPORT:
        return b"<code>mazesolve tune " in file.read_bytes()
    return file.read_bytes().startswith(b"settings,deals,change,")


_OWN_FILE = Kind("a table or report of this search", _is_own_file)
