"""Making puzzles to order, and checking the shipped ones."""

import time
from statistics import fmean

from bench.measure import best_seconds, heading, report
from mazesolve.files.loading import load_record
from mazesolve.game.puzzle import Tactic
from mazesolve.puzzles import shipped
from mazesolve.puzzles.checking import check
from mazesolve.puzzles.making import Order, make, order_of

SEEDS = 10
MOST_SECONDS = 3
ORDERS = {
    "par 3, two cards": order_of(par=3, unique=True),
    "par 3, one card, with a wrap": order_of(par=3, cards=1, tactic=Tactic.WRAP, unique=True),
    "a block": order_of(tactic=Tactic.BLOCK, unique=True),
    "a forced win in 2": order_of(tactic=Tactic.FORCED_WIN, unique=True),
}


def seconds_to_make(order: Order, seed: int) -> float:
    started = time.process_time()
    make(order, seed=seed)
    return time.process_time() - started


def run() -> None:
    heading(f"Making a unique puzzle, {SEEDS} seeds")
    for label, order in ORDERS.items():
        make(order)  # loads the kernels
        times = [seconds_to_make(order, seed) for seed in range(SEEDS)]
        text = f"{fmean(times):.2f} s (most {max(times):.2f} s)"
        report(label, text, f"<= {MOST_SECONDS} s", max(times) <= MOST_SECONDS)

    records = [load_record(path) for path in shipped.paths()]
    seconds = best_seconds(lambda: [check(record) for record in records])
    report(f"checking all {len(records)} shipped puzzles", f"{seconds:.2f} s")
