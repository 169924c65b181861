"""How long the numbers of a heatmap take."""

from functools import partial
from statistics import median

import mazesolve
from bench.measure import best_seconds, heading, report
from mazesolve.engines.reach import turns_of_deals
from mazesolve.game.rules import Rules
from mazesolve.game.tiles import STANDARD_MIX

POSITIONS = 200
DEALS = 20_000
MOST_MILLISECONDS = 5


def run() -> None:
    heading("Heatmaps")
    times = _milliseconds("turns", str(STANDARD_MIX), POSITIONS)
    target = f"< {MOST_MILLISECONDS} ms"
    report(
        f"a turns map, {POSITIONS} deals", _spread(times), target, max(times) < MOST_MILLISECONDS
    )
    report("the same with 0/34/0", _spread(_milliseconds("turns", "0/34/0", POSITIONS)))
    report("a safety map, 20 deals", _spread(_milliseconds("safety", str(STANDARD_MIX), 20)))
    seconds = best_seconds(lambda: turns_of_deals(1, 0, DEALS, mix=STANDARD_MIX, rules=Rules()))
    report("turns maps in a batch", f"{seconds / DEALS * 1e6:.0f} us a deal")


def _milliseconds(kind: str, mix: str, count: int) -> list[float]:
    positions = (mazesolve.deal(seed=1, index=n, players=2, mix=mix) for n in range(count))
    return [1000 * best_seconds(partial(_numbers, position, kind)) for position in positions]


def _numbers(position: mazesolve.Position, kind: str) -> object:
    return mazesolve.heatmap(position, kind=kind).to_dict()


def _spread(times: list[float]) -> str:
    return f"median {median(times):.2f} ms, most {max(times):.2f}"
