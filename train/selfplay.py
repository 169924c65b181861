"""Games of the network against itself, and what each move teaches.

A move is judged twice: by what its player knew, and with every top card face up. The second has
less luck in it, so both learn from that of the moves that follow.
"""

import math
import random
from typing import Any

import numba
import numpy as np

from mazesolve.engines.evaluation import MODES, new_desk, world_of
from mazesolve.game.dealing import deal
from mazesolve.game.rules import Rules
from mazesolve.game.tiles import LOOSE_TILES, STANDARD_MIX, Mix
from mazesolve.kernels.beliefs import PRIVATE, keep_top_cards
from mazesolve.kernels.evaluation import INPUTS, chance_of_side, score, take_view
from mazesolve.kernels.lookahead import follow, score_cards, taken_by
from mazesolve.kernels.replies import NO_MOVE, list_moves
from mazesolve.kernels.turn import MOST_SEATS, NOBODY, arrows_in, goal_of

LAMBDA = 0.6
_MOST_TURNS = 250
_HEAT = 0.02  # in cards; with it and _WILD_HEAT the network also meets the moves that it dislikes
_WILD_HEAT, _WILD_SHARE = 0.25, 0.15

_BY_SIDE = (np.float32, MOST_SEATS)
TURN = np.dtype(
    [
        ("inputs", np.float32, (2, INPUTS)),  # as the mover knew it, and with the cards face up
        ("left", *_BY_SIDE),  # this and `target` start from the mover's side
        ("target", *_BY_SIDE),
        ("card_worth", np.float32),
        ("side", np.int64),
        ("is_decided", np.bool_),  # this move wins, or the next can; the network isn't asked
        ("after_best", *_BY_SIDE),  # the chances with the cards face up
        ("after_played", *_BY_SIDE),
    ]
)


def sides_of(mode: int) -> int:
    return 2 if MODES[mode] == "teams" else mode + 2


def play(mode: int, weights: Any, turns_wanted: int, chance: random.Random) -> Any:
    """At least so many turns of whole games, with their targets."""
    desk, games, played = new_desk(weights), [], 0
    while played < turns_wanted:
        turns = np.zeros(_MOST_TURNS, TURN)
        worlds = _random_world(mode, chance).repeat(2)
        turns = turns[: _play_game(*desk, worlds, turns, chance.getrandbits(31))]
        _set_targets(turns, sides_of(mode))
        games.append(turns[:-1][~turns["is_decided"][:-1]])
        played += len(turns)
    return np.concatenate(games)


def _random_world(mode: int, chance: random.Random) -> Any:
    """Mostly the printed game. Short hands come often, since the end is the hardest to judge."""
    teams, players, sides = MODES[mode] == "teams", min(mode + 2, 4), sides_of(mode)
    switches = {"share_tiles": 0.25, "free_order": 0.05, "allow_reverse": 0.06, "walk_past": 0.1}
    rules = Rules(
        return_home=chance.random() > 0.08,
        **{name: chance.random() < share for name, share in switches.items()},
    )
    size = min(24 // sides, chance.randint(1, 30 // sides))
    cards = tuple(max(1, size - chance.choice((0, 0, 0, 1, 2))) for _ in range(sides))
    position = deal(
        seed=chance.getrandbits(31),
        players=players,
        teams=teams,
        cards=cards,
        rules=rules,
        mix=_random_mix(chance) if chance.random() < 0.15 else STANDARD_MIX,
    )
    worlds = world_of(position)
    worlds["is_open"] = chance.random() < 0.15
    return worlds


def _random_mix(chance: random.Random) -> Mix:
    tees = int(LOOSE_TILES * chance.random() ** 2)
    straights = chance.randint(0, LOOSE_TILES - tees)
    return Mix(straights, LOOSE_TILES - tees - straights, tees)


@numba.njit
def _set_targets(turns: Any, sides: int) -> None:
    """TD(λ), in which a move that was made only to explore costs the moves before it nothing."""
    outcome = turns[-1].after_best.copy()
    for number in range(len(turns) - 2, -1, -1):
        turn = turns[number]
        for later in range(sides):
            turn.target[later] = outcome[(turn.side + later) % sides]
        outcome = turn.after_best + np.float32(LAMBDA) * (outcome - turn.after_played)


@numba.njit
def _play_game(policies: Any, judges: Any, lists: Any, worlds: Any, turns: Any, seed: int) -> int:
    np.random.seed(seed)
    policy, judge, moves, world, view = policies[0], judges[0], lists[0], worlds[0], worlds[1]
    for number in range(len(turns)):
        turn, goal = turns[number], goal_of(world, world.mover)
        turn.side = world.sides[world.mover]
        list_moves(moves, world, arrows_in(world), NO_MOVE)

        _look_with(judge, moves, worlds, 1 << turn.side)
        best, played = _choose(judge, moves, view, goal)
        took = int(taken_by(moves, world, played, goal) != 0)
        score(judge, moves, view, played, goal)
        turn.inputs[0] = judge.inputs[took]
        turn.left[:], turn.card_worth = judge.left[took], judge.card_worth

        _look_with(judge, moves, worlds, -1)
        for side in range(judge.sides):
            turn.after_best[side] = chance_of_side(judge, moves, view, best, goal, side)
        for side in range(judge.sides):
            turn.after_played[side] = chance_of_side(judge, moves, view, played, goal, side)
        turn.inputs[1], turn.is_decided = judge.inputs[took], judge.loss[took] > 0.99

        if not took and not world.is_open:
            score_cards(policy, judge, moves, world, 0.0)
        follow(policy, moves, world, played, taken_by(moves, world, played, goal))
        if world.finished_by != NOBODY:
            return number + 1
    return len(turns)


@numba.njit
def _look_with(judge: Any, moves: Any, worlds: Any, sides: int) -> None:
    """Make the second world the first, but with no cards known except the top ones of `sides`."""
    worlds[1] = worlds[0]
    if not worlds[0].is_open:
        keep_top_cards(worlds[1], sides)
    take_view(judge, moves, worlds[1], PRIVATE)


@numba.njit
def _choose(judge: Any, moves: Any, world: Any, goal: int) -> tuple[int, int]:
    """The best move, and the one to play."""
    heat = _WILD_HEAT if np.random.random() < _WILD_SHARE else _HEAT
    best = played = 0
    best_score = played_score = -math.inf
    for move in range(moves.count):
        cards = score(judge, moves, world, move, goal)
        noisy = cards + heat * np.random.gumbel(0.0, 1.0)
        if cards > best_score:
            best, best_score = move, cards
        if noisy > played_score:
            played, played_score = move, noisy
    return best, played
