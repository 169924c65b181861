"""The compiled evaluation, against a network in plain NumPy and counts on the readable rules."""

import numpy as np
import pytest

from endgames import MODES, RULES, can_force, endgame
from mazesolve.engines.evaluation import look, mode_of, new_desk, weights, world_of
from mazesolve.game.hands import Hand
from mazesolve.game.unseen import unseen_relics
from mazesolve.kernels import evaluation
from mazesolve.kernels.beliefs import PRIVATE
from mazesolve.kernels.evaluation import INPUTS, chance_of_side, take_view
from mazesolve.kernels.jit import kernel
from mazesolve.kernels.replies import EVERY_MOVE
from mazesolve.kernels.turn import decode, goal_of
from nearness import collects, one_turn_away
from referee import midgame

pytestmark = pytest.mark.kernel


@kernel
def judge_move(judges, lists, worlds, move, chances):
    judge, world = judges[0], worlds[0]
    take_view(judge, lists[0], world, PRIVATE)
    for side in range(len(chances)):
        goal = goal_of(world, world.mover)
        chances[side] = chance_of_side(judge, lists[0], world, move, goal, side)


def judged(position, step, read=1):
    """For some of the moves: the move, the network's inputs, and each side's chance."""
    desk, worlds = new_desk(weights()[mode_of(position)]), world_of(position)
    worlds["read"] = read
    look(desk, worlds, EVERY_MOVE)
    _, judges, lists = desk
    for number in range(0, lists["count"][0], step):
        move, chances = decode(position, lists["code"][0, number]), np.zeros(len(position.hands))
        judge_move(judges, lists, worlds, number, chances)
        yield move, judges["inputs"][0, int(collects(position, move))].copy(), chances


def plain_chances(network, inputs, left, card_worth):
    """By side, from the mover's on."""
    outputs = network[INPUTS : INPUTS + len(left)] @ np.maximum(inputs @ network[:INPUTS], 0)
    odds = np.exp((outputs - left) * card_worth)
    own = odds[0] / (odds[0] + np.exp(-left[1:] * card_worth).sum())
    return np.array([own, *(1 - own) * odds[1:] / odds[1:].sum()])


@pytest.mark.parametrize("is_open", [False, True])
@pytest.mark.parametrize("mode", MODES)
def test_the_chances_are_those_of_the_plain_network(mode, is_open):
    for seed, rules in enumerate(RULES):
        position = midgame(seed, turns=5, rules=rules, **MODES[mode])
        view, side = (
            position if is_open else position.seen_by(position.to_move),
            position.mover.side,
        )
        card_worth = 1.7 / np.sqrt(np.mean([hand.left + 1 for hand in view.hands]))
        for move, inputs, chances in judged(view, step=41):
            left = np.roll([hand.left for hand in view.play(move).hands], -side)
            plain = plain_chances(weights()[mode_of(view)], inputs, left, card_worth)
            assert np.roll(chances, -side) == pytest.approx(plain, abs=1e-5)


def test_the_chance_that_the_next_player_can_collect_is_a_share_of_the_unseen_relics():
    view = midgame(4, players=2).seen_by(0)
    for move, inputs, _ in judged(view, step=29):
        after = view.play(move)
        unseen = set(unseen_relics(after))
        share = len(unseen & one_turn_away(after, 1)) / len(unseen)
        assert inputs[evaluation._PUSH] == pytest.approx(share)


def test_a_move_gives_nothing_away_to_rivals_who_do_not_read_it():
    view = midgame(4, players=2).seen_by(0)
    blind_guess = 1 / (len(unseen_relics(view)) + 1)
    read, unread = (
        [inputs[evaluation._WALK + 6] for _, inputs, _ in judged(view, 29, read)] for read in (1, 0)
    )
    assert unread == pytest.approx([blind_guess] * len(unread))
    assert max(read) > 1.5 * blind_guess


def test_a_move_has_no_chance_just_when_it_lets_the_next_player_get_home():
    verdicts = set()
    for seed in range(12):
        position = endgame(seed, players=2, mix="17/17/0")
        position = position.with_hand(1 - position.to_move, Hand())
        for move, _, chances in judged(position, step=17):
            loses = can_force(position.play(move), {1 - position.to_move}, 1)
            assert (chances[position.to_move] < 1e-5) == loses
            verdicts.add(loses)
    assert verdicts == {True, False}
