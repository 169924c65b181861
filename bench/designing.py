"""What a designer and a parent wait for, each timed as a whole command on two cores."""

import json
import resource
import shlex
import subprocess
import sys
import tempfile
import time
from pathlib import Path
from typing import Any, NamedTuple

import pandas as pd

from bench.measure import heading, report
from mazesolve import match

_CHECKING_GAMES = 4000
_OTHER_SEED = 2028


class Timed(NamedTuple):
    answer: dict[str, Any]
    seconds: float
    cpu_seconds: float


def run() -> None:
    heading("Designing, with two workers")
    with tempfile.TemporaryDirectory() as name:
        folder = Path(name)
        warm_up(folder)
        _tune(folder)
        _handicap()
        _balance(folder)


def timed(*arguments: object, jobs: int = 2) -> Timed:
    command = [
        sys.executable,
        "-m",
        "mazesolve_cli",
        *map(str, arguments),
        f"--jobs={jobs}",
        "--json",
    ]
    started, worked = time.perf_counter(), _cpu_of_children()
    answer = json.loads(subprocess.check_output(command, stderr=subprocess.DEVNULL))
    return Timed(answer, time.perf_counter() - started, _cpu_of_children() - worked)


def warm_up(folder: Path) -> None:
    """Compiles the kernels, if need be."""
    timed("balance", "--deals=1", "--players=2", "--bots=level4", "--out", folder / "warm-up")


def report_time(label: str, run: Timed, most: int) -> None:
    value = f"{run.seconds:.1f} s ({run.cpu_seconds:.1f} s of CPU)"
    report(label, value, f"at most {most} s", run.seconds <= most)


def _cpu_of_children() -> float:
    usage = resource.getrusage(resource.RUSAGE_CHILDREN)
    return usage.ru_utime + usage.ru_stime


def _tune(folder: Path) -> None:
    figure = "4p_level4_slides"
    tuned = timed("tune", f"--goal={figure}=60", "--vary=mix", "--out", folder / "tune")
    report_time("tune, to 60 slides for four level4", tuned, 120)
    timed(*shlex.split(tuned.answer["command"])[1:], "--out", folder / "test")
    slides = pd.read_csv(folder / "test/summary.csv").set_index("variant")[figure]["tuned"]
    label = f"  {tuned.answer['best'][0]['settings']} on another seed"
    report(label, f"{slides:.1f} slides", "60 +- 3", abs(slides - 60) <= 3)


def _handicap() -> None:
    bots = ["level2", "level5"]
    found = timed("handicap", ",".join(bots))
    report_time("handicap level2,level5", found, 20)
    cards = found.answer["cards"]
    checked = match(bots, hands=cards, games=_CHECKING_GAMES, seed=_OTHER_SEED).to_dict()
    share = checked["bots"][0]["share"]
    label = f"  level2 with {cards[0]} cards against {cards[1]}, in a match"
    report(label, f"{share:.1%}", "50% +- 5", abs(share - 0.5) <= 0.05)


def _balance(folder: Path) -> None:
    study = timed("balance", "--out", folder / "balance")
    report_time("balance, with no flags", study, 120)
    orders = pd.DataFrame(study.answer["comparison"]).query(
        "measure == 'turn_order' and players == 'level4'"
    )
    figures = pd.read_csv(folder / "balance/figures.csv")
    seats = figures[figures.figure.str.fullmatch(r"[^_]+_level4_wins_(first|second|third|fourth)")]
    reach = (seats.high - seats.low).max() / 2
    is_settled = reach <= 0.03 and set(orders.verdict) <= {"fair", "unfair"}
    value = f"{100 * reach:.1f} points, {seats.deals.max():,} deals"
    report("  the least certain seat of level4", value, "at most 3", is_settled)
