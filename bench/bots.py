"""Whole games a second for each bot, and each level against the one below."""

from itertools import pairwise

import mazesolve
from bench.measure import best_seconds, heading, report
from mazesolve.ladder import LEVELS, SIMPLE_BOTS
from mazesolve.matches.games import Table

SEED = 1
GAMES = {"random": 500, "level4": 1000, "level8": 100, "best": 2}  # their games are long, or dear
USUAL_GAMES, REFEREED_GAMES = 5000, 10
FEWEST_GREEDY_GAMES = 2000
LADDER_SEED, LADDER_DUELS, LADDER_GAMES_OF_FOUR = 2028, 20_000, 2000
MOST_PLANNER_GAMES = 50  # that one game of level4 may cost


def run() -> None:
    heading("Games a second, for two of a bot on one core")
    rates = {}
    for bot in (*SIMPLE_BOTS, "level4", "level8", "best"):
        table = Table(bots=(bot, bot), seed=SEED)
        rate = rates[bot] = _compiled_rate(table, GAMES.get(bot, USUAL_GAMES))
        if bot == "greedy":
            value = f"{rate:,.0f} ({rate / _refereed_rate(table):,.0f} x refereed)"
            report(bot, value, f"at least {FEWEST_GREEDY_GAMES}", rate >= FEWEST_GREEDY_GAMES)
        else:
            report(bot, f"{rate:,.{int(rate < 100)}f}")
    ratio = rates["planner"] / rates["level4"]
    label, most = "a game of level4, against one of planner", MOST_PLANNER_GAMES
    report(label, f"{ratio:.0f} x", f"at most {most}", ratio <= most)
    heading(f"Each level against the one below, {LADDER_DUELS:,} games of seed {LADDER_SEED}")
    for lower, higher in pairwise(LEVELS):
        result = mazesolve.match([higher, lower], games=LADDER_DUELS, seed=LADDER_SEED)
        share = result.standings[0].share.value
        value = f"{share:.1%}, {result.unfinished} unfinished"
        report(higher, value, "60 to 72%", 0.6 <= share <= 0.72)
        four = [higher, *[lower] * 3]
        result = mazesolve.match(four, games=LADDER_GAMES_OF_FOUR, seed=LADDER_SEED)
        among_four = result.standings[0].share
        label = f"  against three of them, {LADDER_GAMES_OF_FOUR:,} games"
        report(label, f"{among_four.value:.1%}", "over 25%", among_four.low > 0.25)


def _compiled_rate(table: Table, games: int) -> float:
    return games / best_seconds(lambda: table.results(0, games))


def _refereed_rate(table: Table) -> float:
    games = range(REFEREED_GAMES)
    return len(games) / best_seconds(lambda: [table.play(table.start(n), n) for n in games])
