"""The sweep of all 630 mixes, with its tables and report, against the last release."""

import gzip
import tempfile
from itertools import zip_longest
from pathlib import Path

from bench.measure import heading, report
from bench.versions import NO_HISTORY, NOW, RELEASE, run_under

DEALS = 100
TABLES = ("summary.csv", "figures.csv", "deals.csv", "games.csv.gz")

_SWEEP = """
import json, time
from mazesolve_reports import balance

balance("13/15/6", deals=1, out={out!r} + "-warm-up").write()  # compiles, if need be
started, worked = time.perf_counter(), time.process_time()
balance(sweep=True, deals={deals}, jobs=2, out={out!r}).write()
print(json.dumps([time.perf_counter() - started, time.process_time() - worked]))
"""


def run() -> None:
    heading(f"The sweep of 630 mixes, {DEALS} deals each, against {RELEASE}")
    with tempfile.TemporaryDirectory() as folder:
        old, new = Path(folder, "old"), Path(folder, "new")
        before = run_under(RELEASE, _SWEEP.format(out=str(old), deals=DEALS))
        now = run_under(NOW, _SWEEP.format(out=str(new), deals=DEALS))
        if before is None:
            report("on two cores", f"{now[0]:.0f} s; {NO_HISTORY}")
            return
        if differing := [name for name in TABLES if not _is_same(old / name, new / name)]:
            raise SystemExit(f"the sweep differs from that of {RELEASE} in {', '.join(differing)}")
    seconds, work = (
        f"{a / b:.2f} x ({a:.0f} s / {b:.0f} s)" for a, b in zip(now, before, strict=True)
    )
    report("on two cores, the same tables", seconds, "at most 0.5", now[0] <= before[0] / 2)
    report("  in CPU time", work)


def _is_same(old: Path, new: Path) -> bool:
    """Byte for byte, but for the last column, `variant`, which is new."""
    opener = gzip.open if old.suffix == ".gz" else open
    with opener(old, "rb") as old_lines, opener(new, "rb") as new_lines:
        pairs = zip_longest(old_lines, new_lines, fillvalue=b"")
        return all(was.rstrip() == now.rpartition(b",")[0] for was, now in pairs)
