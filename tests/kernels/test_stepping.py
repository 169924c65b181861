"""The compiled steps of a turn, against a twin that is written on the readable rules."""

import random

import numpy as np
import pytest

from mazesolve import IllegalMoveError, deal
from mazesolve.engines.stepping import SteppedGame, actions_of, move_of, move_texts
from mazesolve.game import turn
from mazesolve.game.squares import ARROWS, SPARE

pytestmark = pytest.mark.kernel

GAMES = [
    {"players": 1},
    {"players": 2, "rules": "allow_reverse,return_home=false"},
    {"players": 3, "rules": "labyrinth", "mix": "6/8/6/7/7"},
    {"players": 4, "rules": "free_order", "mix": "0/4/20/10/0", "cards": 4},
    {"teams": True, "rules": "free_order,walk_past", "cards": 5},
    {"players": 2, "rules": "walk_past", "layout": "7+89/4v86/42+6/1223"},
]


def naive_planes(position, seat, step, reach_from=None):
    """The table of planes in docs/learning.md."""
    planes = np.zeros((50, 34), np.int8)  # the last row is the spare

    def mark(plane, spare_plane, places):
        planes[list(places), plane] = 1
        planes[:, spare_plane] = SPARE in places

    for side in range(4):
        mark(side, 4 + side, [n for n, tile in enumerate(position.board.tiles) if tile >> side & 1])
    mark(8, 9, position.seen_by(seat).goal_of(seat))
    collected = [card for hand in position.hands for card in hand.collected]
    mark(10, 11, [place for name, place in position.relics.items() if name not in collected])
    seats = list(range(len(position.players)))
    for later, other in enumerate(seats[seat:] + seats[:seat]):
        planes[position.players[other].at, 12 + later] = 1
        planes[position.players[other].home, 16 + later] = 1
        planes[:, 20 + later] = position.hand_of(other).left
        planes[:, 24 + later] = other == position.to_move
    planes[:, 28 + step] = 1
    planes[list(position.board.reachable(position.players[seat].at)), 31] = 1
    if position.last_slide is not None:
        planes[position.last_slide, 32] = 1
    planes[:, 33] = min(position.slides_made, 127)
    return planes[:49].reshape(7, 7, 34)


def naive_actions(position, move):
    push = 4 * ARROWS.index(move.arrow) + position.board.spare.rotations.index(move.tile)
    if move.collects is None:
        return [push, 48 + move.end]
    middle = turn.slid(position, move.arrow, move.tile)
    return [push, 48 + move.end, 48 + middle.place_of(move.collects)]


def eager_move(position, moves, chance):
    """One that meets the goal if any does, and by preference with a choice of cards."""

    def worth(move):
        goal = turn.slid(position, move.arrow, move.tile).goal_of(position.to_move)
        return move.collects is not None, move.end in goal, chance.random()

    return max(moves, key=worth)


@pytest.mark.parametrize("number", range(len(GAMES)))
def test_every_step_shows_and_allows_what_the_readable_rules_do(number):
    position, chance = deal(seed=number, **{"cards": 2} | GAMES[number]), random.Random(number)
    game, steps_seen = SteppedGame(position), set()
    while not position.is_over and position.slides_made < 60:
        legal = {move: naive_actions(position, move) for move in position.legal_moves()}
        assert sorted(move_texts(position)) == sorted(map(str, legal))
        move = eager_move(position, legal, chance)
        actions, middle = legal[move], turn.slid(position, move.arrow, move.tile)
        assert (move_of(position, actions), actions_of(position, move)) == (move, actions)
        shown = [position, middle, middle.with_pawn(position.to_move, move.end)]
        for step, action in enumerate(actions):
            allowed = {other[step] for other in legal.values() if other[:step] == actions[:step]}
            for seat in range(len(position.players)):
                seen = game.observe(seat)
                assert np.array_equal(seen["observation"], naive_planes(shown[step], seat, step))
                mask = set(np.flatnonzero(seen["action_mask"]))
                assert mask == (allowed if seat == position.to_move else set())
            with pytest.raises(IllegalMoveError):
                game.act(chance.choice(sorted(set(range(97)) - allowed)))
            game.act(action)
            steps_seen.add(step)
        position = position.play(move)
    assert game.finished_by == position.finished_by is not None
    assert game.scores() == list(position.scores().values())
    assert (move_texts(position), game.observe(game.mover)["action_mask"].any()) == ([], False)
    assert 2 in steps_seen or not (position.rules.free_order and position.rules.walk_past)
