"""How well the engine plays among rivals, and how well it knows its chances.

`python -m bench.strength [NAME ...]` plays all the games, in two to four hours on two cores.
`make bench` plays a twentieth of them. Nothing was tuned on this seed, and nothing may be.
"""

import shutil
import sys
from collections.abc import Callable, Sequence
from concurrent.futures import Executor, ProcessPoolExecutor
from functools import partial
from typing import NamedTuple

import mazesolve
from bench.baseline import SKIPPED
from bench.chances import Forecast, report_chances
from bench.measure import heading, report
from bench.opponents import Engine, Rival, Seated
from mazesolve.budget import cores
from mazesolve.intervals import wilson
from mazesolve.matches.games import TURN_CAP

SEED = 2027
MOST_SLIDES, SOLITAIRE_GAMES = 14.9, 2000
NODES = 45_000  # about 12 ms a move, on a machine where the rival's level 2 takes as long
_ITSELF = partial(Engine, NODES)


class Pairing(NamedTuple):
    label: str
    rival: Callable[[], Seated]
    games: int
    least_share: float = 0  # none in self-play
    players: int = 2
    teams: bool = False
    is_open: bool = False
    nodes: int = NODES


PAIRINGS = {
    "rival": Pairing("against the rival's level 2", partial(Rival, 2), 1000, 0.6),
    "rivals3": Pairing("against two of its level 1", partial(Rival, 1), 600, 0.4, 3),
    "rivals4": Pairing("against three of its level 1", partial(Rival, 1), 600, 0.3, 4),
    "self2": Pairing("self-play of 2", _ITSELF, 600),
    "self4": Pairing("self-play of 4", _ITSELF, 300, players=4),
    "self3": Pairing("self-play of 3", _ITSELF, 100, players=3),
    "teams": Pairing("self-play of teams", _ITSELF, 100, players=4, teams=True),
    "open2": Pairing("self-play of 2, open cards", _ITSELF, 100, is_open=True),
    "open3": Pairing("self-play of 3, open cards", _ITSELF, 100, players=3, is_open=True),
    "open4": Pairing("self-play of 4, open cards", _ITSELF, 100, players=4, is_open=True),
    "open-teams": Pairing("self-play of teams, open cards", _ITSELF, 100, 0, 4, True, True),
    "tenfold": Pairing("ten times the nodes, against itself", _ITSELF, 400, 0.55, nodes=10 * NODES),
}
_RATED = ("self2", "self4")


class Game(NamedTuple):
    seat: int  # of the engine
    winner: int | None  # a side
    cards_left: list[int]  # by side
    forecasts: list[Forecast]
    seconds: list[float]  # this and the next are by side
    turns: list[int]


def run(names: Sequence[str] = (*PAIRINGS, "solitaire"), part: float = 0.05) -> None:
    heading(f"The strength of best, on deals of seed {SEED}")
    with ProcessPoolExecutor(cores()) as pool:
        for name in names:
            if name == "solitaire":
                _report_solitaire(round(SOLITAIRE_GAMES * part))
            elif name.startswith("rival") and not shutil.which("g++"):
                report(PAIRINGS[name].label, SKIPPED)
            else:
                games = _shared_out(pool, PAIRINGS[name], part)
                _report_games(PAIRINGS[name], games)
                if name in _RATED:
                    report_chances([(game.winner, game.forecasts) for game in games])


def _shared_out(pool: Executor, pairing: Pairing, part: float) -> list[Game]:
    numbers = range(round(pairing.games * part))
    shares = filter(None, (numbers[first :: cores()] for first in range(cores())))
    return [game for games in pool.map(partial(play, pairing), shares) for game in games]


def _report_games(pairing: Pairing, games: list[Game]) -> None:
    unfinished = sum(game.winner is None for game in games)
    finished = f"{unfinished} of {len(games):,} unfinished"
    if least := pairing.least_share:
        share = wilson(sum(game.winner == game.seat for game in games), len(games))
        value = f"{share.value:.1%} ({share.low:.1%} to {share.high:.1%})"
        report(pairing.label, value, f"at least {least:.0%}", share.value >= least)
        own = sum(g.seconds[g.seat] for g in games), sum(g.turns[g.seat] for g in games)
        every = sum(sum(g.seconds) for g in games), sum(sum(g.turns) for g in games)
        times = 1000 * own[0] / own[1], 1000 * (every[0] - own[0]) / (every[1] - own[1])
        report("  ms a move, against theirs", f"{times[0]:.1f}, {times[1]:.1f}; {finished}")
    else:
        report(pairing.label, finished, "under 1%", unfinished < len(games) / 100)


def _report_solitaire(games: int) -> None:
    result = mazesolve.match([lambda view: mazesolve.best_move(view).move], games=games, seed=SEED)
    mean = result.lengths.mean()
    value = f"{mean.value:.2f} ({mean.low:.2f} to {mean.high:.2f})"
    is_met = mean.value <= MOST_SLIDES and not result.unfinished
    report("solitaire with hidden cards, slides", value, f"at most {MOST_SLIDES}", is_met)


def play(pairing: Pairing, numbers: Sequence[int], seed: int = SEED) -> list[Game]:
    """Each deal is played once from each side, but only once in self-play."""
    sides = 2 if pairing.teams else pairing.players
    engine, rivals = Engine(pairing.nodes), [pairing.rival() for _ in range(sides - 1)]

    def game(number: int) -> Game:
        index, seat = divmod(number, sides if pairing.least_share else 1)
        deal = {"seed": seed, "index": index, "players": pairing.players, "teams": pairing.teams}
        return _referee(deal, [*rivals[:seat], engine, *rivals[seat:]], seat, pairing.is_open)

    mazesolve.best_move(mazesolve.deal(players=2, cards=1), nodes=1)  # loads the kernels
    return [*map(game, numbers)]


def _referee(deal: dict, sides: list[Seated], seat: int, is_open: bool) -> Game:
    position, forecasts, turns = mazesolve.deal(**deal), [], [0] * len(sides)
    for player in sides:
        player.seconds = 0
        player.sit(deal, position.seen_by(0))
    while not position.is_over and position.slides_made < TURN_CAP:
        side, held = position.mover.side, position.hand.left
        move = sides[side].move(position if is_open else position.seen_by(position.to_move))
        position, turns[side] = position.play(move), turns[side] + 1
        hand, left = position.hands[side], [hand.left for hand in position.hands]
        for player in sides:
            player.see(move, hand.collected[-1] if hand.left < held else None)
        if isinstance(sides[side], Engine) and not position.is_over:
            forecasts.append(Forecast(side, sides[side].rating / 100, left[side:] + left[:side]))
    winner = position.players[position.finished_by].side if position.is_over else None
    return Game(seat, winner, left, forecasts, [player.seconds for player in sides], turns)


if __name__ == "__main__":
    run(sys.argv[1:] or (*PAIRINGS, "solitaire"), part=1)
