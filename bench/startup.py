"""How long the command takes to start: cold, warm, and for --help."""

import os
import subprocess
import sys
import tempfile
from pathlib import Path

from bench.measure import best_seconds, heading, report

EXAMPLES = Path(__file__).parent.parent / "examples"
PROGRAM = ("-m", "mazesolve_cli")
BEST_MOVE = ("best-move", str(EXAMPLES / "at-the-table.yaml"))
FIRST_RUNS = 3


def run() -> None:
    heading("Starting up, against `python -c 'import numba'`")
    with tempfile.TemporaryDirectory() as cache:
        _seconds(*PROGRAM, *BEST_MOVE, cache=cache, repeats=1)
        numba = _seconds("-c", "import numba", cache=cache)
        for label, arguments, most in (
            ("warm best-move", BEST_MOVE, 1.7),
            ("  without its search, by --nodes 1", [*BEST_MOVE, "--nodes", "1"], 1.7),
            ("warm best-move --target", [*BEST_MOVE, "--target", "crown"], 1.7),
            ("--help", ["--help"], 0.5),
        ):
            seconds = _seconds(*PROGRAM, *arguments, cache=cache)
            value = f"{seconds / numba:.2f} x ({seconds:.2f} s / {numba:.2f} s)"
            report(label, value, f"at most {most}", seconds <= most * numba)
    heading("A first best-move, which compiles, against the same import")
    for name in ("solitaire", "at-the-table", "four-players"):
        seconds = min(_first_answer(name) for _ in range(FIRST_RUNS))
        report(f"{name}.yaml", f"{seconds / numba:.0f} x ({seconds:.1f} s / {numba:.2f} s)")


def _first_answer(example: str) -> float:
    command = *PROGRAM, "best-move", str(EXAMPLES / f"{example}.yaml")
    with tempfile.TemporaryDirectory() as cache:
        return _seconds(*command, cache=cache, repeats=1)


def _seconds(*arguments: str, cache: str, repeats: int = 7) -> float:
    command = [sys.executable, "-P", *arguments]
    # An installed program has its bytecode, so this one must be allowed to write it.
    environment = os.environ | {"MAZESOLVE_CACHE": cache, "PYTHONDONTWRITEBYTECODE": ""}
    return best_seconds(
        lambda: subprocess.run(command, env=environment, capture_output=True, check=True), repeats
    )
