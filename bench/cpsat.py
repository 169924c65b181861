"""CP-SAT on the standard example deals."""

import time
from itertools import islice
from pathlib import Path
from statistics import fmean

from bench.measure import heading, report
from mazesolve import load_all
from mazesolve.budget import Budget
from mazesolve.engines.cpsat.solving import CPSAT_NODES, solve
from mazesolve.game.tiles import STANDARD_MIX

DEALS = Path(__file__).parent.parent / "tests" / "data" / "solitaire-deals.yaml"
STANDARD_DEALS = 40  # they come first
MOST_SECONDS = 0.7


def run() -> None:
    times, nodes, right = [], [], 0
    for position in islice(load_all(DEALS), STANDARD_DEALS):
        started = time.process_time()
        plan = solve(position, Budget(None, None, default_nodes=CPSAT_NODES))
        times.append(time.process_time() - started)
        nodes.append(plan.nodes)
        right += plan.proven and position.title.startswith(f"par {plan.turns},")

    heading(f"CP-SAT, {len(times)} deals of {STANDARD_MIX}")
    report("proven, with the par in the title", str(right), "all", right == len(times))
    mean = fmean(times)
    text = f"{mean:.2f} s (most {max(times):.2f} s)"
    report("CPU time a deal", text, f"<= {MOST_SECONDS} s", mean <= MOST_SECONDS)
    report("nodes a deal", f"{fmean(nodes):,.0f} (most {max(nodes):,})")
