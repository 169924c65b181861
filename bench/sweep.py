"""The sweep of all 630 mixes: its games, and what its tables and report add to them."""

import tempfile
import time
from pathlib import Path

from bench.measure import cpu_seconds, heading, report
from mazesolve_reports import balance

DEALS = 100


def run() -> None:
    heading(f"The sweep of 630 mixes, {DEALS} deals each")
    with tempfile.TemporaryDirectory() as folder:
        balance("13/15/6", deals=1, out=Path(folder, "warm-up")).write()  # compiles, if need be
        started, worked = time.perf_counter(), time.process_time()
        study = balance(sweep=True, deals=DEALS, jobs=2, out=Path(folder, "sweep"))
        playing = time.process_time() - worked
        writing = cpu_seconds(study.write)
        report("on two cores", f"{time.perf_counter() - started:.0f} s")
    value = f"{writing / playing:.2f} x ({writing:.0f} s / {playing:.0f} s)"
    report("tables and report against games, CPU time", value)
