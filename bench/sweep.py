"""The sweep of all 630 mixes with its defaults, and what its tables and report take of that."""

import tempfile
from pathlib import Path

from bench.designing import report_time, timed, warm_up
from bench.measure import heading, report


def run() -> None:
    heading("The sweep of 630 mixes")
    with tempfile.TemporaryDirectory() as folder:
        warm_up(Path(folder))
        sweep = ("balance", "--sweep", "--out", Path(folder, "sweep"))
        report_time("balance --sweep, with two workers", timed(*sweep), 900)
        # The games are saved, so the same command only writes the tables and the report again.
        two, one = timed(*sweep).seconds, timed(*sweep, jobs=1).seconds
    report(
        "  its tables and report, two workers against one",
        f"{two / one:.2f} x ({two:.0f} s / {one:.0f} s)",
    )
