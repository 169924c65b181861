"""How long the command takes to start: cold, warm, and for --help."""

import subprocess
import sys
import tempfile
from pathlib import Path

from bench.measure import best_seconds, heading, report
from bench.versions import NO_HISTORY, NOW, RELEASE, environment_of, folder_of

EXAMPLES = Path(__file__).parent.parent / "examples"
PROGRAM = ("-m", "mazesolve_cli")
TARGET = ("best-move", str(EXAMPLES / "at-the-table.yaml"), "--target", "crown")
FIRST_RUNS = 3


def run() -> None:
    heading("Starting up, against `python -c 'import numba'`")
    with tempfile.TemporaryDirectory() as cache:
        _seconds(*PROGRAM, *TARGET, cache=cache, repeats=1)
        numba = _seconds("-c", "import numba", cache=cache)
        for label, arguments, most in (
            ("warm best-move --target", TARGET, 3),
            ("--help", ["--help"], 0.5),
        ):
            seconds = _seconds(*PROGRAM, *arguments, cache=cache)
            value = f"{seconds / numba:.2f} x ({seconds:.2f} s / {numba:.2f} s)"
            report(label, value, f"at most {most}", seconds <= most * numba)
    heading(f"A first best-move, which compiles, against {RELEASE}")
    for name in ("solitaire", "at-the-table", "four-players"):
        if folder_of(RELEASE) is None:
            report(f"{name}.yaml", f"{_first_answer(name, NOW):.1f} s; {NO_HISTORY}")
            continue
        runs = [[_first_answer(name, v) for v in (NOW, RELEASE)] for _ in range(FIRST_RUNS)]
        now, before = map(min, zip(*runs, strict=True))
        value = f"{now / before:.2f} x ({now:.1f} s / {before:.1f} s)"
        report(f"{name}.yaml", value, "at most 1", now <= before)


def _first_answer(example: str, version: str) -> float:
    command = *PROGRAM, "best-move", str(EXAMPLES / f"{example}.yaml")
    with tempfile.TemporaryDirectory() as cache:
        return _seconds(*command, cache=cache, repeats=1, version=version)


def _seconds(*arguments: str, cache: str, repeats: int = 7, version: str = NOW) -> float:
    command = [sys.executable, "-P", *arguments]
    environment = environment_of(version) | {"MAZESOLVE_CACHE": cache}
    return best_seconds(
        lambda: subprocess.run(command, env=environment, capture_output=True, check=True), repeats
    )
