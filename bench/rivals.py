"""The speed of the search among rivals, and how well it keeps to its seconds."""

import time
from statistics import fmean, quantiles

import mazesolve
from bench.measure import heading, report
from mazesolve.matches.bots import make_bot

SEED, POSITIONS, OPENING_TURNS = 1, 4, 8
MODES = {
    "2 players": (2, False),
    "3 players": (3, False),
    "4 players": (4, False),
    "teams": (4, True),
}
SHORTEST_SECONDS, TIMED_GAMES = 0.012, 3


def run() -> None:
    heading(f"Among rivals, {POSITIONS} positions of each mode after {OPENING_TURNS} turns")
    for label, (players, teams) in MODES.items():
        positions = [_midgame(index, players, teams) for index in range(POSITIONS)]
        mazesolve.best_move(positions[0], nodes=1)  # loads the kernels
        hidden, known = (
            fmean(_seconds(p, blind=blind) for p in positions) for blind in (True, False)
        )
        report(f"{label}: best_move by default", f"{hidden:.2f} s hidden, {known:.2f} s open")
    for players in (2, 3, 4):
        overruns = _overruns(players)
        *_, most = quantiles(overruns, n=20)
        value = f"mean {fmean(overruns):.2f} x, 19 of 20 {most:.2f} x"
        report(f"{players} players: the time taken, given 12 ms", value, "at most 1.1", most <= 1.1)


def _midgame(index: int, players: int, teams: bool) -> mazesolve.Position:
    position = mazesolve.deal(seed=SEED, index=index, players=players, teams=teams)
    bot = make_bot("greedy", seed=SEED, game=index)
    for _ in range(OPENING_TURNS):
        position = position.play(bot(position))
    return position


def _overruns(players: int) -> list[float]:
    ratios = []
    for index in range(TIMED_GAMES):
        position = mazesolve.deal(seed=SEED, index=index, players=players)
        while not position.is_over:
            view = position.seen_by(position.to_move)
            ratios.append(_seconds(view, seconds=SHORTEST_SECONDS) / SHORTEST_SECONDS)
            position = position.play(make_bot("level8")(view))
    return ratios


def _seconds(position: mazesolve.Position, **options: float) -> float:
    started = time.perf_counter()
    mazesolve.best_move(position, **options)
    return time.perf_counter() - started
