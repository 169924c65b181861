"""`mazesolve stats` on 200,000 deals, timed as a whole command: start-up and dealing count."""

import json
import subprocess
import sys
import tempfile
from collections import Counter
from pathlib import Path
from typing import NamedTuple

import mazesolve
from bench.baseline import SKIPPED, run_baseline
from bench.measure import heading, report

SEED, DEALS = 1, 200_000

# On Linux a process starts with its parent's peak memory, so a small one stands in between.
_WITH_PEAK = """
import resource, subprocess, sys, time
started = time.perf_counter()
subprocess.run(sys.argv[1:], check=True)
print(time.perf_counter() - started, resource.getrusage(resource.RUSAGE_CHILDREN).ru_maxrss)
"""


class Timing(NamedTuple):
    seconds: float
    peak_memory: int
    output: str


def run() -> None:
    heading("Statistics")
    _stats(1)  # compiles, if need be
    runs = [[_stats(DEALS, "--jobs", jobs) for jobs in ("1", "2")] for _ in range(5)]
    one, two = map(min, zip(*runs, strict=True))
    par = json.loads(one.output)["par"]
    is_near = abs(par["mean"] - 13.96) <= 0.02 and not par["unproven"]
    report(f"mean par of {DEALS:,} deals", f"{par['mean']:.3f}", "13.96 +- 0.02", is_near)
    _against_baseline(one.seconds, par["counts"])
    if two.output != one.output:
        raise SystemExit("two workers give another summary than one")
    gain = one.seconds / two.seconds
    report("two workers against one", _ratio(one.seconds, two.seconds), "at least 1.7", gain >= 1.7)
    start_up = min(_stats(1).seconds for _ in runs)
    report("  the same, less start-up", _ratio(one.seconds - start_up, two.seconds - start_up))
    with tempfile.TemporaryDirectory() as folder:
        _memory(Path(folder, "rows.csv"))


def _command(*arguments: str) -> Timing:
    command = [sys.executable, "-c", _WITH_PEAK, sys.executable, "-m", "mazesolve_cli", *arguments]
    output, measures = subprocess.check_output([*command, "--json"], text=True).splitlines()
    seconds, peak_memory = measures.split()
    return Timing(float(seconds), int(peak_memory), output)


def _stats(deals: int, *flags: str) -> Timing:
    return _command("stats", "--deals", str(deals), "--seed", str(SEED), *flags)


def _ratio(seconds: float, other_seconds: float) -> str:
    return f"{seconds / other_seconds:.2f} x ({seconds:.2f} s / {other_seconds:.2f} s)"


def _against_baseline(seconds: float, counts: dict[str, int]) -> None:
    label = "one worker against the baseline's search"
    deals = (mazesolve.deal(seed=SEED, index=index) for index in range(DEALS))
    baseline = run_baseline(deals, repeats=1)
    if baseline is None:
        report(label, f"{seconds:.2f} s; {SKIPPED}")
        return
    if Counter(map(str, baseline.pars)) != counts:
        raise SystemExit("the pars differ from the baseline's")
    report(label, _ratio(seconds, baseline.seconds), "at most 2", seconds <= 2 * baseline.seconds)


def _memory(csv: Path) -> None:
    few, many = (_stats(deals, "--csv", str(csv)).peak_memory for deals in (DEALS // 10, DEALS))
    report(
        "memory, ten times the deals, with --csv",
        f"{many / few:.2f} x",
        "at most 1.2",
        many <= 1.2 * few,
    )
