"""What people who write bots rely on: the environment, the referee, the anchors, the intervals."""

import random
import shlex
import sys
import time
from pathlib import Path

import mazesolve
from bench.measure import cpu_seconds, heading, report
from mazesolve.budget import cores
from mazesolve.ladder import LEVELS
from mazesolve.matches.games import Table
from mazesolve.matches.match import run as play_schedule
from mazesolve.matches.programs import Program
from mazesolve.matches.ratings import ANCHORS
from mazesolve.matches.schedule import Schedule
from mazesolve_reports.runs.workers import Pool

sys.path.append(str(Path(__file__).parents[1] / "tests" / "support"))
from simulated_leagues import coverage

SEED = 2028
TURNS, READABLE_TURNS, FEWEST_TIMES_FASTER = 20_000, 200, 10
REFEREED_GAMES, REFEREED_SLIDES, MOST_MILLISECONDS = 20, 50, 2
ANCHOR_GAMES, MOST_DRIFT = 11_200, 40  # in Elo points; in a duel, a step of the ladder is about 150
# It answers with the last of the moves, and reads nothing else.
ECHO = "import sys\nfor line in sys.stdin: print(line.rsplit('\"', 2)[1], flush=True)"


def run() -> None:
    environment()
    referee()
    intervals()
    anchors()


def environment() -> None:
    heading("A turn of the environment (two steps, each observed), against the readable rules")
    _stepped_turns(1)
    stepped = cpu_seconds(lambda: _stepped_turns(TURNS)) / TURNS
    readable = cpu_seconds(lambda: _readable_turns(READABLE_TURNS)) / READABLE_TURNS
    ratio = readable / stepped
    value = f"{stepped * 1e6:.0f} us, {ratio:.0f} x as fast"
    report("random play", value, f"at least {FEWEST_TIMES_FASTER} x", ratio >= FEWEST_TIMES_FASTER)


def _stepped_turns(turns: int) -> None:
    env, chance = mazesolve.env(), random.Random(SEED)
    env.reset(seed=SEED)
    for _ in range(2 * turns):
        observation, _, is_terminated, is_truncated, _ = env.last()
        if is_terminated or is_truncated:
            env.reset()
        else:
            env.step(chance.choice(observation["action_mask"].nonzero()[0]))


def _readable_turns(turns: int) -> None:
    position, chance = mazesolve.deal(seed=SEED, players=2), random.Random(SEED)
    for _ in range(turns):
        position = position.play(chance.choice(position.legal_moves()))


def referee() -> None:
    heading(f"A move of an exec: bot that answers at once, in games of {REFEREED_SLIDES} slides")
    bot = Program.parse("exec:" + shlex.join([sys.executable, "-ISc", ECHO]))
    table = Table(bots=(bot, bot), seed=SEED, turn_cap=REFEREED_SLIDES)
    table.results(0, 1)
    began, began_cpu = time.perf_counter(), time.process_time()
    moves = table.results(0, REFEREED_GAMES)["slides"].sum()
    own, whole = time.process_time() - began_cpu, time.perf_counter() - began
    assert moves == REFEREED_GAMES * REFEREED_SLIDES
    for label, seconds in (("the referee's CPU time", own), ("all, with the bots' starts", whole)):
        each = seconds / moves * 1000
        report(label, f"{each:.2f} ms", f"under {MOST_MILLISECONDS} ms", each < MOST_MILLISECONDS)


def intervals() -> None:
    heading("How many Elo intervals hold the truth, in 1,000 simulated leagues of six bots")
    for sides, deals, luck in (
        (2, 4, 0),
        (2, 20, 0),
        (2, 20, 150),
        (2, 100, 150),
        (3, 10, 0),
        (4, 10, 0),
        (4, 100, 150),
    ):
        share = coverage(sides, deals, luck, leagues=1000)
        label = f"{sides} players, {deals} deals" + " that suit some bots" * bool(luck)
        report(label, f"{share:.1%}", "93 to 97%", 0.93 <= share <= 0.97)


def anchors() -> None:
    """The ratings that this prints are what `ratings.ANCHORS` should hold."""
    heading(f"Levels 1 to 8 in leagues of {ANCHOR_GAMES:,} games, and their drift from the anchors")
    for (players, sides), ladder in ANCHORS.items():
        setup = Table(bots=(), seed=SEED, teams=sides < players)
        schedule = Schedule(bots=LEVELS, setup=setup, games=ANCHOR_GAMES, players=players)
        with Pool(jobs=cores(), compiled=True).open() as workers:

            def each(play, tasks, workers=workers):
                return (part for _, part in workers.results(play, tasks, in_order=True))

            elos = [row.rating.elo.value for row in play_schedule(schedule, each).standings]
        drift = max(abs(elo - anchor) for elo, anchor in zip(elos, ladder, strict=True))
        measured = ", ".join(f"{elo - elos[0] + ladder[0]:.0f}" for elo in elos)
        is_met = drift <= MOST_DRIFT and elos == sorted(elos)
        label = "teams" if setup.teams else f"{players} players"
        report(label, f"{measured}; drift {drift:.0f}", f"at most {MOST_DRIFT}", is_met)
