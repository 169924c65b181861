"""The compiled turn against the readable one."""

import random
from dataclasses import replace

import pytest

from mazesolve import deal
from mazesolve.game.rules import Rules
from mazesolve.kernels.bitboard import bits_of
from mazesolve.kernels.jit import kernel
from mazesolve.kernels.turn import decode, encode, encode_move, goal_of, play
from referee import random_move

pytestmark = pytest.mark.kernel


@kernel
def play_and_find_goal(states, move):
    play(states[0], move)
    return goal_of(states[0], states[0].mover)


def eager_move(position, chance):
    """The first of some random moves that makes progress, so that games come to an end."""
    for _ in range(30):
        move = random_move(position, chance)
        left = position.play(move).hand_of(position.to_move).left
        if left < position.hand.left or (left == 0 and move.end == position.mover.home):
            break
    return move


@pytest.mark.parametrize("mode", [{"players": 1}, {"players": 3}, {"teams": True}], ids=str)
@pytest.mark.parametrize(
    "switch",
    [
        {},
        {"share_tiles": True},
        {"free_order": True},
        {"return_home": False},
        {"walk_past": True},
        {"walk_past": True, "free_order": True},
    ],
    ids=str,
)
def test_the_compiled_turn_follows_the_rules(mode, switch):
    chance = random.Random(1)
    position = deal(seed=3, cards=3, mix="0/4/30", rules=replace(Rules(), **switch), **mode)
    states = encode(position)
    while not position.is_over:
        move = eager_move(position, chance)
        assert decode(position, encode_move(position, move)) == move
        goal = play_and_find_goal(states, encode_move(position, move))
        position = position.play(move)
        expected = encode(position)
        for field in set(states.dtype.names) - {"numbers"}:
            assert (states[field] == expected[field]).all(), field
        assert goal == bits_of(position.goal_of(position.to_move))
