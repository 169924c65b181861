"""Building and running par.cpp, the plain C++ search that speeds are compared with."""

import shutil
import subprocess
import tempfile
from collections.abc import Iterable
from functools import cache
from pathlib import Path
from typing import NamedTuple

from mazesolve import Position
from mazesolve.engines.plan import all_goals

SKIPPED = "no g++, so the comparison with the baseline was skipped"


class Baseline(NamedTuple):
    pars: list[int]
    nodes: int
    seconds: float  # of its search alone, without reading the deals


def run_baseline(positions: Iterable[Position], repeats: int = 3) -> Baseline | None:
    """The fastest of some runs on fresh solitaire deals, or None if there is no compiler."""
    if shutil.which("g++") is None:
        return None
    deals = "".join(map(_input_line, positions))
    program = built("par")
    return min((_run_once(program, deals) for _ in range(repeats)), key=lambda run: run.seconds)


@cache
def built(name: str, *flags: str) -> Path:
    """The program or library that g++ makes of `name`.cpp."""
    source, made = Path(__file__).with_name(f"{name}.cpp"), Path(_build_folder().name) / name
    subprocess.run(["g++", "-O3", "-march=native", *flags, "-o", made, source], check=True)
    return made


@cache
def _build_folder() -> tempfile.TemporaryDirectory[str]:
    return tempfile.TemporaryDirectory()


def _input_line(position: Position) -> str:
    goals = all_goals(position).ordered
    numbers = (*position.board.tiles, position.mover.at, len(goals), *goals)
    return " ".join(str(int(number)) for number in numbers) + "\n"


def _run_once(program: Path, deals: str) -> Baseline:
    done = subprocess.run([program], input=deals, capture_output=True, text=True, check=True)
    numbers = [int(word) for word in done.stdout.split()]
    return Baseline(numbers[::2], sum(numbers[1::2]), float(done.stderr.split()[0]))
