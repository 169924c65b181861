"""How well `best` plays with hidden cards. `python -m bench.strength` plays the full 2,000 games.

Nothing was tuned on this seed, and nothing may be.
"""

import time
from collections.abc import Sequence
from concurrent.futures import ProcessPoolExecutor
from functools import partial
from statistics import fmean
from typing import NamedTuple

import mazesolve
from bench.measure import heading, report
from mazesolve.intervals import Tally
from mazesolve.ladder import BEST_NODES
from mazesolve.matches.bots import Bot, make_bot
from mazesolve.matches.match import MatchResult

SEED, FULL_GAMES = 2027, 2000
MOST_SLIDES, MOST_MILLISECONDS = 14.9, 10


class Contest(NamedTuple):
    label: str
    rivals: Sequence[str]
    least_share: float
    teams: bool = False
    nodes: int = BEST_NODES
    part: float = 1  # of the games


CONTESTS = (
    Contest("against planner", ["planner"], 0.65),
    Contest("against greedy", ["greedy"], 0.82),
    Contest("against three planners", ["planner"] * 3, 0.35),
    Contest("as a team, against two planners", ["planner"], 0.65, teams=True),
)
# Its edge is too small for a short run to show, and its games are dear.
TENFOLD = Contest(
    "with ten times the nodes, against itself", ["best"], 0.5, nodes=10 * BEST_NODES, part=0.3
)


class Timed:
    """A bot that keeps the processor time of each of its moves."""

    def __init__(self, bot: Bot) -> None:
        self._bot = bot
        self.milliseconds: list[float] = []

    def __call__(self, view: mazesolve.Position) -> mazesolve.Move | str:
        started = time.process_time()
        move = self._bot(view)
        self.milliseconds.append(1000 * (time.process_time() - started))
        return move


def run(games: int = 200, contests: Sequence[Contest] = CONTESTS) -> None:
    heading(f"The strength of best, {games:,} games of seed {SEED}")
    with ProcessPoolExecutor(2) as pool:
        alone = pool.submit(_solitaire, games)
        outcomes = pool.map(partial(_play, games), contests)
        slides, milliseconds = alone.result()
        mean = slides.mean()
        value = f"{mean.value:.2f} ({mean.low:.2f} to {mean.high:.2f})"
        report("solitaire by best_move, slides", value, "at most 14.9", mean.value <= MOST_SLIDES)
        _report_time(milliseconds)
        for contest, (result, milliseconds) in zip(contests, outcomes, strict=True):
            share, least = result.standings[0].share, contest.least_share
            value = f"{share.value:.1%} ({share.low:.1%} to {share.high:.1%})"
            report(contest.label, value, f"at least {least:.0%}", share.value >= least)
            report("  games, and those unfinished", f"{result.games:,}, {result.unfinished}")
            _report_time(milliseconds, is_limited=contest.nodes == BEST_NODES)


def _solitaire(games: int) -> tuple[Tally, float]:
    bot = Timed(lambda view: str(mazesolve.best_move(view).move))
    mazesolve.match([bot], games=1)  # loads the kernels
    bot.milliseconds.clear()
    result = mazesolve.match([bot], games=games, seed=SEED)
    if result.unfinished:
        raise SystemExit(f"{result.unfinished} games of solitaire were not finished")
    return result.lengths, fmean(bot.milliseconds)


def _play(games: int, contest: Contest) -> tuple[MatchResult, float]:
    bot = Timed(make_bot("best", nodes=contest.nodes))
    play = partial(mazesolve.match, [bot, *contest.rivals], teams=contest.teams)
    play(games=1)  # loads the kernels
    bot.milliseconds.clear()
    return play(games=round(games * contest.part), seed=SEED), fmean(bot.milliseconds)


def _report_time(milliseconds: float, is_limited: bool = True) -> None:
    limit = (f"at most {MOST_MILLISECONDS}", milliseconds <= MOST_MILLISECONDS) * is_limited
    report("  ms a move", f"{milliseconds:.1f}", *limit)


if __name__ == "__main__":
    run(FULL_GAMES, (TENFOLD, *CONTESTS))
