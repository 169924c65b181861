"""The speed of the search among rivals, and how well it keeps to its seconds."""

import shutil
import time
from functools import partial
from statistics import fmean, quantiles

import mazesolve
from bench.measure import best_seconds, heading, report
from bench.opponents import Rival
from bench.versions import FIRST_NETWORK, NO_HISTORY, NOW, run_under
from mazesolve.matches.bots import make_bot

SEED, POSITIONS, OPENING_TURNS = 1, 4, 8
MODES = {
    "2 players": (2, False),
    "3 players": (3, False),
    "4 players": (4, False),
    "teams": (4, True),
}
SHORTEST_SECONDS, TIMED_GAMES, LOOKS = 0.01, 3, 50
LOOK_RUNS = 9  # a run is so short that a slow spell of the machine can cover all of it

_TIMED_LOOK = f"""
import json, timeit, numpy, mazesolve
from mazesolve.engines import evaluation
from mazesolve.kernels import lookahead

shape = evaluation.JUDGE["weights"].shape
desk = evaluation.new_desk(numpy.random.default_rng(0).normal(0, 0.1, shape))
evaluations = seconds = 0
for index in range({LOOKS}):
    worlds = evaluation.world_of(mazesolve.deal(seed={SEED}, index=index, players=2).seen_by(0))
    seconds += min(timeit.repeat(lambda: %s, number=1, repeat=9))
    evaluations += int(desk[2]["count"][0]) * (int(desk[0]["columns"][0]) %% 2**64).bit_count()
print(json.dumps([evaluations, seconds]))
"""
_TIMED_LOOKS = {
    NOW: _TIMED_LOOK % "evaluation.look(desk, worlds, -1)",
    FIRST_NETWORK: _TIMED_LOOK % "lookahead.look(*desk, worlds, 0.0, -1, False)",
}


def run() -> None:
    heading(f"Among rivals, {POSITIONS} positions of each mode after {OPENING_TURNS} turns")
    for label, (players, teams) in MODES.items():
        positions = [_midgame(index, players, teams) for index in range(POSITIONS)]
        mazesolve.best_move(positions[0], nodes=1)  # loads the kernels
        hidden, known = (
            fmean(_seconds(p, blind=blind) for p in positions) for blind in (True, False)
        )
        report(f"{label}: best_move by default", f"{hidden:.2f} s hidden, {known:.2f} s open")
    _report_first_look()
    *_, most = quantiles(_overruns(), n=20)
    value = f"{most:.2f} x in 19 of 20 moves"
    report("the time taken, given 10 ms", value, "at most 1.1", most <= 1.1)


def _report_first_look() -> None:
    """Each lists every move, and judges it for every card that the mover might hold."""
    runs = [[run_under(*pair) for pair in _TIMED_LOOKS.items()] for _ in range(LOOK_RUNS)]
    evaluations, seconds = min(now for now, _ in runs)
    report("evaluations a second", f"{evaluations / seconds:,.0f}")
    label = f"  against {FIRST_NETWORK}"
    if runs[0][1] is None:
        report(label, NO_HISTORY)
    else:
        made, taken = min(first for _, first in runs)
        ratio = evaluations / seconds / (made / taken)
        report(label, f"{ratio:.2f} x", "at least 2", ratio >= 2)
    if shutil.which("g++"):
        theirs, rival = 0.0, Rival(1)
        for index in range(LOOKS):
            view = mazesolve.deal(seed=SEED, index=index, players=2).seen_by(0)
            rival.sit({}, view)
            theirs += best_seconds(partial(rival.move, view))
        report("  against those of rival.cpp", f"{theirs / seconds:.1f} x")


def _midgame(index: int, players: int, teams: bool) -> mazesolve.Position:
    position = mazesolve.deal(seed=SEED, index=index, players=players, teams=teams)
    bot = make_bot("greedy", seed=SEED, game=index)
    for _ in range(OPENING_TURNS):
        position = position.play(bot(position))
    return position


def _overruns() -> list[float]:
    ratios = []
    for index in range(TIMED_GAMES):
        position = mazesolve.deal(seed=SEED, index=index, players=2 + index)
        while not position.is_over:
            view = position.seen_by(position.to_move)
            ratios.append(_seconds(view, seconds=SHORTEST_SECONDS) / SHORTEST_SECONDS)
            position = position.play(make_bot("level8")(view))
    return ratios


def _seconds(position: mazesolve.Position, **options: float) -> float:
    started = time.perf_counter()
    mazesolve.best_move(position, **options)
    return time.perf_counter() - started
