"""Games of the network against itself, and what each move teaches.

A move is judged twice: by what its player knew, and with every top card face up. Each judgement
learns from the mean over the next player's cards and likely replies, which has no luck in it.
"""

import math
import random
from typing import Any, NamedTuple

import numba
import numpy as np

from mazesolve.engines.evaluation import MODES, new_desk, world_of
from mazesolve.game.dealing import deal
from mazesolve.game.rules import Rules
from mazesolve.game.tiles import LOOSE_TILES, STANDARD_MIX, Mix
from mazesolve.kernels.beliefs import PRIVATE, keep_top_cards
from mazesolve.kernels.evaluation import INPUTS, chance_of_side, score, take_view
from mazesolve.kernels.lookahead import expected_chance, follow, score_cards, taken_by
from mazesolve.kernels.replies import NO_MOVE, list_moves
from mazesolve.kernels.turn import MOST_SEATS, NOBODY, arrows_in, goal_of


class _Style(NamedTuple):
    """With noise on its choices, the network also meets the moves that it dislikes."""

    heat: float  # in cards
    wild_share: float  # of the moves, which have _WILD_HEAT instead
    most_turns: int


LAMBDA = 0.7
_WILD_HEAT = 0.16
_LOOSE = _Style(heat=0.04, wild_share=0.4, most_turns=200)
# Three careful rivals hold a leader back for long. Loose ones would teach that a lead is safe.
_CAREFUL = _Style(heat=0.015, wild_share=0.1, most_turns=400)

KNOWN, FACE_UP = range(2)  # the two judgements
TURN = np.dtype(
    [
        ("inputs", np.float32, (2, INPUTS)),
        ("left", np.float32, MOST_SEATS),  # this and `target` start from the mover's side
        ("target", np.float32, (2, MOST_SEATS)),
        ("card_worth", np.float32),
        ("side", np.int64),
        ("is_decided", np.bool_),  # this move wins, or the next can; the network isn't asked
        ("chances", np.float32, MOST_SEATS),  # with the cards face up
        ("after_reply", np.float32, (2, MOST_SEATS)),
    ]
)


def sides_of(mode: int) -> int:
    return 2 if MODES[mode] == "teams" else mode + 2


def play(mode: int, weights: Any, turns_wanted: int, chance: random.Random) -> Any:
    """At least so many turns of whole games, with their targets."""
    desk, games, played = new_desk(weights), [], 0
    style = _CAREFUL if MODES[mode] == "four" else _LOOSE
    while played < turns_wanted:
        turns = np.zeros(style.most_turns, TURN)
        worlds = _random_world(mode, chance).repeat(2)
        turns = turns[: _play_game(*desk, worlds, turns, style, chance.getrandbits(31))]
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
    """TD(λ): the chances after the reply, and a fading share of the surprises that follow."""
    surprise = np.zeros(MOST_SEATS, np.float32)
    for number in range(len(turns) - 2, -1, -1):
        turn = turns[number]
        for later in range(sides):
            side = (turn.side + later) % sides
            for judgement in (KNOWN, FACE_UP):
                turn.target[judgement, later] = turn.after_reply[judgement, side] + surprise[side]
            surprise[side] = LAMBDA * (turn.target[FACE_UP, later] - turn.chances[side])


@numba.njit
def _play_game(
    policies: Any, judges: Any, lists: Any, worlds: Any, turns: Any, style: _Style, seed: int
) -> int:
    """The first of `worlds` is the game, and the second is what somebody sees of it."""
    np.random.seed(seed)
    policy, judge, moves, world, view = policies[0], judges[0], lists[0], worlds[0], worlds[1]
    unturned = 0  # the side whose top card is new since the last move was judged
    for number in range(len(turns)):
        turn, goal = turns[number], goal_of(world, world.mover)
        turn.side = world.sides[world.mover]
        list_moves(moves, world, arrows_in(world), NO_MOVE)
        _show(worlds, -1)
        score_cards(policy, judge, moves, view, 0.0)
        if number:
            _note_replies(policy, judge, moves, worlds, turns[number - 1], unturned)

        _show(worlds, 1 << turn.side)
        take_view(judge, moves, view, PRIVATE)
        played = _choose(judge, moves, view, goal, style)
        taken = taken_by(moves, world, played, goal)
        _note_move(judge, moves, worlds, turn, played, int(taken != 0))
        follow(policy, moves, world, played, taken)
        unturned = (taken != 0 and not world.free_order) << turn.side
        if world.finished_by != NOBODY:
            return number + 1
    return len(turns)


@numba.njit
def _note_move(judge: Any, moves: Any, worlds: Any, turn: Any, move: int, took: int) -> None:
    view, goal = worlds[1], goal_of(worlds[0], worlds[0].mover)
    score(judge, moves, view, move, goal)
    turn.inputs[KNOWN] = judge.inputs[took]
    turn.left[:], turn.card_worth = judge.left[took], judge.card_worth
    _show(worlds, -1)
    take_view(judge, moves, view, PRIVATE)
    for side in range(judge.sides):
        turn.chances[side] = chance_of_side(judge, moves, view, move, goal, side)
    turn.inputs[FACE_UP], turn.is_decided = judge.inputs[took], judge.loss > 0.99


@numba.njit
def _note_replies(
    policy: Any, judge: Any, moves: Any, worlds: Any, turn: Any, unturned: int
) -> None:
    for judgement in (KNOWN, FACE_UP):
        # Under free_order a hand is no single card to take the mean over.
        sees_all = judgement == FACE_UP or worlds[0].free_order
        _show(worlds, (-1 if sees_all else 1 << turn.side) & ~unturned)
        rest = 1.0
        for side in range(1, judge.sides):
            chance = expected_chance(policy, judge, moves, worlds[1], side)[0]
            turn.after_reply[judgement, side], rest = chance, rest - chance
        turn.after_reply[judgement, 0] = rest


@numba.njit
def _show(worlds: Any, sides: int) -> None:
    """Make the second world the first, but with no cards known except the top ones of `sides`."""
    worlds[1] = worlds[0]
    if not worlds[0].is_open:
        keep_top_cards(worlds[1], sides)


@numba.njit
def _choose(judge: Any, moves: Any, world: Any, goal: int, style: _Style) -> int:
    heat = _WILD_HEAT if np.random.random() < style.wild_share else style.heat
    best, best_score = 0, -math.inf
    for move in range(moves.count):
        noisy = score(judge, moves, world, move, goal) + heat * np.random.gumbel(0.0, 1.0)
        if noisy > best_score:
            best, best_score = move, noisy
    return best
