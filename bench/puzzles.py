"""Making puzzles to order, how often the levels solve each grade, and checking the shipped ones."""

import time
from functools import partial
from itertools import pairwise, product
from statistics import fmean, stdev

import mazesolve
from bench.measure import best_seconds, cpu_seconds, heading, report
from mazesolve.game.puzzle import Difficulty, PosedPuzzle
from mazesolve.ladder import LEVELS
from mazesolve.matches.bots import make_bot
from mazesolve.puzzles import attempt

SEEDS, MOST_SECONDS = 10, 3
ORDERS = {
    "par 3, two cards": {"par": 3},
    "par 3, one card, with a wrap": {"par": 3, "cards": 1, "tactic": "wrap"},
    "a block": {"tactic": "block"},
    "a forced win in 2": {"tactic": "forced-win"},
}
COUNT, MOST_SECONDS_FOR_ALL = 20, 10
TRIES, TRYING_SEED = 8, 2027  # for each level and puzzle; grading uses another seed


def run() -> None:
    heading(f"Making a unique puzzle, {SEEDS} seeds")
    for label, order in ORDERS.items():
        make = partial(mazesolve.make_puzzles, unique=True, **order)
        make()  # loads the kernels
        times = [cpu_seconds(partial(make, seed=seed)) for seed in range(SEEDS)]
        text = f"{fmean(times):.2f} s (most {max(times):.2f} s)"
        report(label, text, f"<= {MOST_SECONDS} s", max(times) <= MOST_SECONDS)
    _grades()
    shipped = mazesolve.load_puzzles()
    seconds = best_seconds(lambda: [*map(mazesolve.check_puzzle, shipped)])
    report(f"checking all {len(shipped)} shipped puzzles", f"{seconds:.2f} s")


def _grades() -> None:
    heading(f"{COUNT} puzzles of each grade: CPU time, and whole tries that the levels solve")
    intervals = []
    for grade in Difficulty:
        started = time.process_time()
        puzzles = mazesolve.make_puzzles(grade=grade, count=COUNT, seed=1)
        seconds, most = time.process_time() - started, MOST_SECONDS_FOR_ALL
        report(f"{grade}: making them", f"{seconds:.1f} s", f"<= {most} s", seconds <= most)
        shares = [share_solved(posed, TRIES, n * TRIES) for n, posed in enumerate(puzzles)]
        mean, error = fmean(shares), 2.09 * stdev(shares) / COUNT**0.5  # Student's, for 20
        intervals.append((max(0, mean - error), mean + error))
        report("  solved", "{:.1%} ({:.1%} to {:.1%})".format(mean, *intervals[-1]))
    are_apart = all(easier[0] > harder[1] for easier, harder in pairwise(intervals))
    report("the five intervals", "apart" if are_apart else "overlap", "apart", are_apart)


def share_solved(posed: PosedPuzzle, tries: int, first: int = 0) -> float:
    """Each level plays the puzzle through, and the rules referee it. No rival gets a turn."""
    games = range(first, first + tries)
    return fmean(_solves(posed, level, game) for level, game in product(LEVELS, games))


def _solves(posed: PosedPuzzle, level: str, game: int) -> bool:
    puzzle, start, line = posed.puzzle, posed.position, []
    bot, position = make_bot(level, seed=TRYING_SEED + LEVELS.index(level), game=game), start
    while len(line) < puzzle.turns and not position.is_over:
        line.append(bot(position.seen_by(position.to_move)))
        position = position.play(line[-1])
    return attempt.ruling(puzzle, start, line).state is attempt.Status.SOLVED


if __name__ == "__main__":
    run()
