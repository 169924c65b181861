"""How well ratings foretell the winner, and how well a level is read from a game.

`python -m bench.chances` plays all the games, in about 20 minutes on two cores, and
`make bench` a tenth of them. The engine is not told who plays.
"""

import random
from collections.abc import Sequence
from concurrent.futures import ProcessPoolExecutor
from functools import partial
from typing import Any, NamedTuple

import numpy as np

import mazesolve
from bench.measure import heading, report
from bench.opponents import Bot, Seated
from bench.tables import SEED, Game, Seating, family, referee
from mazesolve.budget import Effort, cores
from mazesolve.engines.choice import rank
from mazesolve.engines.levels import read_level
from mazesolve.engines.odds import MoveTable
from mazesolve.ladder import LEVELS

GAMES, LEVEL_GAMES = 4000, 300
NODES = 20_000
# The moves of one game say much the same, so only a share is rated. High ratings are rare, and come
# to a leader with few cards left. More of those moves are rated, and each counts for less.
RATED_SHARE, LEADERS_SHARE, FEW_CARDS = 0.1, 0.5, 2
LEAST_GAIN, MOST_POINTS_OFF, LEAST_RIGHT = 0.07, 6, 0.75
_PLAYERS = (2, 3, 4)


class Forecast(NamedTuple):
    chance: float  # the rating of the move that was played, from 0 to 1
    cards_left: list[int]  # after that move, in turn order from the mover's
    has_won: bool
    weight: float  # how many moves it stands for


def run(part: float = 0.1) -> None:
    with ProcessPoolExecutor(cores()) as pool:
        for label, seating in (("simulated people", family), ("mixed levels", mixed_levels)):
            for players in _PLAYERS:
                games = range(round(GAMES * part))
                heading(f"Ratings in {len(games):,} games of {players} {label}, seed {SEED}")
                rated = pool.map(partial(forecasts_in, seating, players, SEED), games, chunksize=10)
                report_chances([forecast for game in rated for forecast in game])
        games = range(round(LEVEL_GAMES * part))
        heading(f"Levels read from one whole game, in {len(games):,} games of mixed levels")
        for players in _PLAYERS:
            read = pool.map(partial(level_errors, players, SEED), games, chunksize=10)
            report_levels(players, [player for game in read for player in game])


def _levels_of(deal: int, count: int) -> list[str]:
    return random.Random(f"levels {deal}").choices(LEVELS, k=count)


def mixed_levels(deal: int, count: int) -> list[Seated]:
    return [Bot(name) for name in _levels_of(deal, count)]


def _game(seating: Seating, players: int, seed: int, deal: int) -> Game:
    start = mazesolve.deal(seed=seed, index=deal, players=players)
    return referee(start, seating(deal, players), f"{seed} {deal}")


def forecasts_in(seating: Seating, players: int, seed: int, deal: int) -> list[Forecast]:
    game, generator, forecasts = _game(seating, players, seed, deal), random.Random(deal), []
    for view, move, _ in game.turns[:-1]:  # the last move needs no rating
        left, side = [hand.left for hand in view.play(move).hands], view.mover.side
        own, *others = left = left[side:] + left[:side]
        share = LEADERS_SHARE if own <= FEW_CARDS and own < min(others) else RATED_SHARE
        if generator.random() < share:
            # This is the rating of `best_move`, whose reasons would take most of the time.
            [played] = rank(MoveTable(view), Effort(NODES), compared=[move]).compared
            forecasts.append(Forecast(played.value / 100, left, game.winner == side, 1 / share))
    return forecasts


def level_errors(players: int, seed: int, deal: int) -> list[tuple[int | None, bool]]:
    """For each player: how far off its level is read, and whether the range holds it."""
    game, errors = _game(mixed_levels, players, seed, deal), []
    for seat, name in enumerate(_levels_of(deal, players)):
        read = read_level([turn[:2] for turn in game.turns if turn.view.to_move == seat])
        level = LEVELS.index(name) + 1
        errors.append((read and read.level - level, bool(read and read[1] <= level <= read[2])))
    return errors


def report_levels(players: int, errors: Sequence[tuple[int | None, bool]]) -> None:
    """A game that is too short to give a level counts as wrong."""
    right = np.mean([off is not None and abs(off) <= 1 for off, _ in errors])
    value = f"{right:.1%}; in range {np.mean([is_held for _, is_held in errors]):.1%}"
    report(f"{players} players: within one level", value, "at least 75%", right >= LEAST_RIGHT)


def report_chances(forecasts: Sequence[Forecast]) -> None:
    chances, left, won, weights = map(np.array, zip(*forecasts, strict=True))
    guesses = chances, _fitted(left, won, weights)
    ours, theirs = (np.average((guess - won) ** 2, weights=weights) for guess in guesses)
    gain = 1 - ours / theirs
    value = f"{gain:.1%} lower ({ours:.4f} / {theirs:.4f})"
    report("Brier score, against the cards'", value, "7% lower", gain >= LEAST_GAIN)

    tenths = np.minimum(10 * chances, 9).astype(int)
    errors = 100 * (won - chances)
    off = [np.average(errors, weights=weights * (tenths == each)) for each in np.unique(tenths)]
    worst = max(map(abs, off))
    report("worst tenth, points off", f"{worst:.1f}", "within 6", worst <= MOST_POINTS_OFF)
    report("by tenth", " ".join(f"{points:+.1f}" for points in off))
    report("moves in each", " ".join(map(str, np.unique(tenths, return_counts=True)[1])))


def _fitted(left: Any, won: Any, weights: Any) -> Any:
    """A logistic model. It is fitted to the very games that it is judged on, which favours it."""
    leads = left[:, 1:] - left[:, :1]
    race = -np.log(np.exp(-leads).sum(axis=1))
    plain = np.column_stack([np.ones(len(left)), leads, leads.min(axis=1), race, left == 0])
    turns = left.mean(axis=1, keepdims=True) + 1
    terms = np.hstack([plain, plain / np.sqrt(turns), plain / turns])
    factors, chances = np.zeros(terms.shape[1]), np.full(len(won), 0.5)
    weighted = terms.T * weights / weights.mean()
    for _ in range(25):  # Newton's method
        curvature = weighted * (chances * (1 - chances)) @ terms + 0.01 * np.eye(len(factors))
        factors += np.linalg.solve(curvature, weighted @ (won - chances) - 0.01 * factors)
        chances = 1 / (1 + np.exp(-terms @ factors))
    return chances


if __name__ == "__main__":
    run(part=1)
