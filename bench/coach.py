"""The review: how fast and how steady it is, and how many blunders it finds at each level."""

import os
from itertools import pairwise
from pathlib import Path
from statistics import fmean, stdev

import mazesolve
from bench.measure import best_seconds, heading, report
from mazesolve.analysis.grading import GRADING_NODES
from mazesolve.analysis.review import Review
from mazesolve.analysis.severity import Severity
from mazesolve.budget import cores
from mazesolve.engines.bots import compiled_bot
from mazesolve.ladder import LEVELS

GAME = Path(__file__).parent.parent / "tests" / "data" / "faults" / "all-called-worse.yaml"
SEED, GAMES, MOST_MOVES = 2028, 40, 400
LONGER = 10  # times the budget, for the grades that the usual ones are held against


def run(games: int = GAMES) -> None:
    heading("A review of 74 moves")
    usual = mazesolve.review(GAME)  # loads the kernels
    _speed(usual)
    _steadiness(usual, mazesolve.review(GAME, nodes=LONGER * GRADING_NODES))
    heading(f"Blunders a game by one player, in {games} duels of each level against itself")
    means = [_blunders(level, games) for level in LEVELS]
    falls = all(weaker > stronger for weaker, stronger in pairwise(means))
    report("they fall with each level", "yes" if falls else "no", "yes", falls)


def _speed(review: Review) -> None:
    seconds = best_seconds(lambda: mazesolve.review(GAME))
    hints = best_seconds(lambda: [mazesolve.best_move(m.view, lines=1) for m in review.moves], 1)
    report(f"on {cores()} cores", f"{seconds:.2f} s")
    report("against a hint for each move", f"{seconds / hints:.2f} x")
    if hasattr(os, "sched_setaffinity") and cores() > 1:
        every_core = os.sched_getaffinity(0)
        os.sched_setaffinity(0, {min(every_core)})
        try:
            alone = best_seconds(lambda: mazesolve.review(GAME))
        finally:
            os.sched_setaffinity(0, every_core)
        report("against one core", f"{seconds / alone:.2f} x")


def _steadiness(usual: Review, longer: Review) -> None:
    pairs = [(a.grading, b.grading) for a, b in zip(usual.moves, longer.moves, strict=True)]
    same = fmean(a.severity == b.severity for a, b in pairs)
    change = fmean(abs((a.cost or 0) - (b.cost or 0)) for a, b in pairs)
    report(f"the same severity with {LONGER} times the nodes", f"{same:.0%} of the moves")
    report("the mean change of a cost", f"{change:.1f} points")


def _blunders(level: str, games: int) -> float:
    counts = [_severities(level, game).count(Severity.BLUNDER) / 2 for game in range(games)]
    report(level, f"{fmean(counts):.2f} +- {stdev(counts) / games**0.5:.2f}")
    return fmean(counts)


def _severities(level: str, game: int) -> list[Severity | None]:
    """The review is not told who plays."""
    position = start = mazesolve.deal(seed=SEED, index=game, players=2)
    bot, moves = compiled_bot(level, SEED, game), []
    while not position.is_over and len(moves) < MOST_MOVES:
        moves.append(bot(position.seen_by(position.to_move)))
        position = position.play(moves[-1])
    return [move.severity for move in mazesolve.review(start, moves).moves]
