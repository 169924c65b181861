"""The search among rivals with known cards: how deep it gets, and how long the default takes."""

import time
from statistics import fmean, median

import mazesolve
from bench.measure import heading, report
from mazesolve.budget import Budget
from mazesolve.engines.alphabeta import Aim, AlphaBeta
from mazesolve.matches.bots import make_bot

SEED, POSITIONS, OPENING_TURNS = 1, 8, 8
MODES = {
    "2 players": (2, False),
    "3 players": (3, False),
    "4 players": (4, False),
    "teams": (4, True),
}
FIXED_DEPTH = 4


def run() -> None:
    heading(f"Rivals with known cards, {POSITIONS} positions after {OPENING_TURNS} turns")
    nodes = 0
    for label, (players, teams) in MODES.items():
        positions = [_midgame(index, players, teams) for index in range(POSITIONS)]
        depths = [_search(position, seconds=1)[0] for position in positions]
        spread = f"median {median(depths):g} ({min(depths)} to {max(depths)})"
        report(f"{label}: turns deep in a second", spread)
        times = [_default_seconds(position) for position in positions]
        report("  best_move by default", f"{fmean(times):.2f} s (most {max(times):.2f} s)")
        nodes += sum(_search(position, most=FIXED_DEPTH)[1] for position in positions)
    report(f"node total, {FIXED_DEPTH} turns deep", f"{nodes:,}")


def _midgame(index: int, players: int, teams: bool) -> mazesolve.Position:
    position = mazesolve.deal(seed=SEED, index=index, players=players, teams=teams)
    bot = make_bot("greedy", seed=SEED, game=index)
    for _ in range(OPENING_TURNS):
        position = position.play(bot(position))
    return position


def _search(
    position: mazesolve.Position, *, seconds: float | None = None, most: int | None = None
) -> tuple[int, int]:
    """The depth that was finished, and the nodes spent."""
    search = AlphaBeta(position, Aim.CARDS)
    budget = Budget(None, seconds, default_nodes=10**9)
    return search.deepen(position, budget, most=most).depth, budget.spent


def _default_seconds(position: mazesolve.Position) -> float:
    mazesolve.best_move(position, nodes=1)  # loads the kernels
    started = time.process_time()
    mazesolve.best_move(position)
    return time.process_time() - started
