"""The compiled network against its twin in NumPy, and its inputs against the readable rules."""

from dataclasses import replace

import numpy as np
import pytest

from endgames import MODES, RULES, can_force, endgame
from mazesolve.engines.evaluation import mode_of, networks
from mazesolve.game import turn
from mazesolve.game.hands import Hand
from mazesolve.game.past import Past
from mazesolve.game.squares import SPARE, tile_after
from mazesolve.game.unseen import unseen_relics
from mazesolve.kernels import inputs
from mazesolve.kernels.beliefs import PRIVATE
from mazesolve.kernels.bitboard import INDEX_OF
from mazesolve.kernels.evaluation import foresee_end, start_evaluating
from mazesolve.kernels.floats import exponential, only
from mazesolve.kernels.jit import kernel
from mazesolve.kernels.turn import goal_of
from nearness import can_meet_goal, collects, one_turn_away
from referee import midgame
from train import network, siblings
from weighing import listed

pytestmark = pytest.mark.kernel


@kernel
def evaluate(works, worlds, move):
    work, world = works[0], worlds[0]
    goal = goal_of(world.state, world.state.mover)
    meets, ones = work.moves.touched[move] & goal != 0, only(-1, 1.0)
    start_evaluating(work.evaluator, world, PRIVATE)
    foresee_end(work.evaluator, work.moves, world, move, meets, goal, ones, ones)
    inputs.note_table(work.evaluator.viewpoint, world, int(meets))


def evaluated(position, step):
    """For some of the moves: the move, and the evaluator that has just judged it."""
    works, worlds, moves = listed(position)
    for number in range(0, len(moves), step):
        works["evaluator"]["viewpoint"]["inputs"] = 0
        evaluate(works, worlds, number)
        yield moves[number], works["evaluator"][0]


def named(evaluator, block, start):
    return block(*evaluator["viewpoint"]["inputs"][start:][: len(block._fields)].tolist())


def goal_inputs(evaluator):
    return evaluator["viewpoint"]["by_place"] @ evaluator["goal_odds"]


def layers_of(position):
    stored, like = networks()[mode_of(position)], network.first_layers(np.random.default_rng(0))
    return network.Layers(*(stored[n].reshape(each.shape) for n, each in like._asdict().items()))


@pytest.mark.parametrize("is_open", [False, True])
@pytest.mark.parametrize("mode", MODES)
def test_the_chances_are_those_of_the_plain_network(mode, is_open):
    for seed, rules in enumerate(RULES):
        position = midgame(seed, turns=5, rules=rules, **MODES[mode])
        view = position if is_open else position.seen_by(position.to_move)
        left = np.roll([hand.left for hand in view.hands], -view.mover.side)
        for move, evaluator in evaluated(view, step=41):
            took = named(evaluator, inputs.TableInputs, 0).took
            row = evaluator["viewpoint"]["inputs"], goal_inputs(evaluator), took, left[0] - left[1:]
            worth = 1.7 / np.sqrt(np.mean(left + 1))
            batch = network.Batch(*(np.array([each]) for each in (*row, worth, 0)))
            [plain] = network.chances(layers_of(view), batch)
            chances = np.roll(evaluator["chances"][: len(left)], -view.mover.side)
            assert chances == pytest.approx(plain, abs=1e-4)
            assert took == collects(view, move)


def test_the_gradient_is_that_of_the_cross_entropy():
    generator = np.random.default_rng(1)
    like = network.first_layers(generator)
    layers = network.Layers(*(generator.normal(0, 0.1, each.shape) for each in like))
    shapes = (inputs.INPUT_COUNT,), (inputs.GOAL_INPUTS,), (), (2,), (), ()
    batch = network.Batch(*(generator.uniform(0, 0.5, (5, *shape)) for shape in shapes))
    unless_lost = generator.dirichlet([1, 1, 1], 5) * (1 - batch.loss[:, None])
    target = unless_lost + np.outer(batch.loss, [0, 1, 0])

    def loss(step):
        moved = network.Layers(*(a + step * b for a, b in zip(layers, direction, strict=True)))
        chances = network.chances(moved, batch._replace(loss=0 * batch.loss))
        return -(unless_lost * np.log(chances)).sum(axis=1).mean()

    direction = [generator.normal(size=each.shape) for each in layers]
    slopes = network.gradient(layers, batch, target)
    slope = sum((a * b).sum() for a, b in zip(slopes, direction, strict=True))
    assert slope == pytest.approx((loss(1e-6) - loss(-1e-6)) / 2e-6, rel=1e-3)


def test_the_exponential_is_close_to_the_true_one():
    powers = np.linspace(-40, 40, 81)
    assert [*map(exponential, powers)] == pytest.approx(np.exp(powers), rel=2e-4)


def test_the_inputs_say_what_the_readable_rules_do():
    view = replace(midgame(4, players=2).seen_by(0), past=Past())
    for move, evaluator in evaluated(view, step=29):
        after = view.play(move)
        unseen, push = (
            set(unseen_relics(after)),
            named(evaluator, inputs.PushInputs, inputs.PUSH_AT),
        )
        assert push.can_meet == pytest.approx(len(unseen & one_turn_away(after, 1)) / len(unseen))
        assert push.spare_sides == after.board.spare.bit_count() - 2
        if not collects(view, move):
            goal = inputs.GoalInputs(*goal_inputs(evaluator))
            there = tile_after(view.goal_of(0)[0], move.arrow)
            assert (goal.is_pushed_out, goal.is_fixed) == (there == SPARE, there.is_fixed)
            steps = abs(there.row - move.end.row) + abs(there.column - move.end.column)
            assert there == SPARE or 6 * goal.distance == pytest.approx(steps)


def last_cards(seed, own, theirs):
    """The mover's view of a duel in which only so many cards are left to collect."""
    position = replace(midgame(seed, players=2), past=Past())
    for seat, left in (position.to_move, own), (1 - position.to_move, theirs):
        hand = position.hand_of(seat)
        collected = (*hand.collected, *hand.cards[left:])
        position = position.with_hand(seat, Hand(hand.cards[:left], 0, collected))
    return position.seen_by(position.to_move)


@pytest.mark.parametrize("seed", range(3))
def test_the_last_two_cards_are_no_secret_and_home_follows_them(seed):
    view = last_cards(seed, own=1, theirs=1)
    _, evaluator = next(evaluated(view, step=1))
    seen, [goal] = evaluator["viewpoint"], view.goal_of(view.to_move)
    assert seen["public"][0, INDEX_OF[goal]] > 0.999
    for later in range(2):
        home = view.players[(view.to_move + later) % 2].home
        assert seen["following"][later, 0, INDEX_OF[home]] == 1


def test_nobody_suspects_the_card_that_has_just_been_taken():
    views = (last_cards(seed, own=2, theirs=1) for seed in range(99))
    view = next(view for view in views if can_meet_goal(view, view.to_move))
    [goal] = view.goal_of(view.to_move)
    evaluator = next(each for move, each in evaluated(view, step=1) if collects(view, move))
    suspected = inputs.GoalInputs(*evaluator["viewpoint"]["by_place"]).suspected
    assert suspected[[INDEX_OF[place] for place in unseen_relics(view)]].sum() > 0.999
    assert suspected[INDEX_OF[goal]] < 0.001


def test_siblings_teach_how_they_differ_and_not_how_good_their_position_is():
    generator = np.random.default_rng(2)
    race, zeros = network.first_layers(generator), np.zeros(4)
    rows = np.zeros((4, inputs.INPUT_COUNT)), np.zeros((4, inputs.GOAL_INPUTS))
    batch = network.Batch(*rows, zeros, zeros[:, None], zeros + 1, zeros)
    values, groups = np.array([0.9, 0.7, 0.1, 0.2]), np.array([0, 0, 1, 1])
    targets = siblings.targets_of(siblings.Siblings(batch, values, groups), race)
    assert targets[:, 0] == pytest.approx([0.6, 0.4, 0.45, 0.55], abs=1e-5)


@pytest.mark.parametrize(("level", "sight"), [("best", 0.99), (2, 0.56)])
def test_the_next_player_wins_at_once_as_often_as_it_notices_a_way_home(level, sight):
    verdicts = set()
    for seed in range(8):
        position = endgame(seed, players=2, mix="17/17/0")
        rival = 1 - position.to_move
        position = position.with_hand(rival, Hand()).with_hand(position.to_move, Hand(("crown",)))
        position = position.with_levels({position.players[rival].name: level})
        for move, evaluator in evaluated(position, step=17):
            after = position.play(move)
            home, pawn = after.mover.home, lambda middle: middle.mover.at
            middles = ((push[0], turn.slid(after, *push)) for push in turn.pushes(after))
            arrows = {arrow for arrow, m in middles if home in m.board.reachable(pawn(m))}
            expected = 1 - (1 - sight) ** len(arrows)
            assert evaluator["viewpoint"]["loss"] == pytest.approx(expected, abs=2e-3)
            assert evaluator["chances"][position.to_move] <= 1.002 - expected
            verdicts.add(can_force(after, {rival}, 1))
    assert verdicts == {True, False}
