"""The compiled search against a naive one on the readable rules."""

import random
from dataclasses import replace

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from errands import check_against_naive, naive_can_finish
from mazesolve import MazeError, deal
from mazesolve.budget import Budget
from mazesolve.engines.plan import all_goals, next_goal, tile_goal
from mazesolve.engines.shortest import is_impossible, pars_of_deals, shortest_plan
from mazesolve.game.hands import Hand
from mazesolve.game.rules import Conditions, Rules
from mazesolve.game.squares import ARROWS, PLACES, Square, tile_after
from mazesolve.game.tiles import Mix
from referee import built, midgame, replay_alone

pytestmark = pytest.mark.kernel
at = Square.parse


def plan_for(position, goals=None, nodes=10**6, **options):
    budget = Budget(nodes, None, default_nodes=1)
    return shortest_plan(position, goals or all_goals(position), budget, **options)


switches = st.builds(
    Rules,
    share_tiles=st.booleans(),
    free_order=st.booleans(),
    return_home=st.booleans(),
    allow_reverse=st.booleans(),
    walk_past=st.booleans(),
)


@settings(max_examples=25)
@given(st.integers(0, 10**6), st.integers(1, 4), switches, st.sampled_from(PLACES))
def test_a_target_takes_as_long_as_the_naive_search_says(seed, players, rules, place):
    position = midgame(seed, players=players, rules=rules)
    plan = plan_for(position, tile_goal(place))
    as_card = position.with_hand(position.to_move, Hand((place,), hidden=1))
    as_card = replace(as_card, rules=replace(rules, walk_past=False))  # a target is ended on
    unclaimed = tuple(move._replace(collects=None) for move in plan.moves)
    check_against_naive(as_card, replace(plan, moves=unclaimed))


@settings(max_examples=40)
@given(st.integers(0, 10**6), st.integers(1, 4), switches, st.booleans())
def test_a_short_deck_with_few_arrows_takes_as_long_as_the_naive_search_says(
    seed, players, rules, no_wrap
):
    """Few arrows keep the naive search small, and make lines come back to tiles they pushed in."""
    closed = frozenset(random.Random(seed).sample(ARROWS, 9))
    conditions = Conditions(without_arrows=closed, no_wrap=no_wrap)
    position = midgame(seed, players=players, rules=rules, cards=2, mix="8/8/18")
    plan = plan_for(position, conditions=conditions, most_turns=4)
    if plan.moves is None:
        assert plan.lower_bound == 5
        assert not naive_can_finish(position, 4, conditions)
    else:
        check_against_naive(position, plan, conditions)


def test_the_naive_search_tells_four_turns_from_five():
    """So the bound above is checked to its last turn, by a search that can say both yes and no."""
    conditions = Conditions(without_arrows=frozenset(ARROWS) - {at("b1"), at("d7"), at("a4")})
    positions = [deal(seed=seed, cards=2, mix="8/8/18") for seed in range(100)]
    by_turns = {plan_for(p, conditions=conditions, most_turns=5).turns: p for p in positions}
    assert naive_can_finish(by_turns[4], 4, conditions)
    assert not naive_can_finish(by_turns[5], 4, conditions)


def test_the_search_wraps_the_pawn():
    position = built(pawns="g2", cards=[["spare"]], hidden=1)
    only_a2 = Conditions(without_arrows=frozenset(ARROWS) - {at("a2")})
    assert plan_for(position, conditions=only_a2).moves[0].end == at("a2")
    assert plan_for(position, conditions=replace(only_a2, no_wrap=True)).impossible


def test_the_search_is_told_the_last_slide():
    position = built(
        ".|..... ....... ....... ....... ....... ....... .......", "-", cards=[["book"]], hidden=1
    )
    only_b = Conditions(without_arrows=frozenset(ARROWS) - {at("b1"), at("b7")})
    for last, arrow in (("b1", "b1"), ("b7", "b7")):
        plan = plan_for(replace(position, last_slide=at(last)), conditions=only_b)
        assert [move.arrow for move in plan.moves] == [at(arrow)]


def test_a_barred_goal_is_met_from_a_distance():
    position = built(pawns="a1 c1", cards=[["book"], ["map"]])
    plan = plan_for(position, next_goal(position))
    assert [move.end for move in plan.moves] == [at("a1")]
    assert replay_alone(position, plan.moves).hand.left == 0


@pytest.mark.parametrize("seed", range(30))
def test_a_plan_to_a_target_does_not_end_the_game_on_the_way(seed):
    position = deal(seed=seed, mix="4/29/1").with_hand(0, Hand())
    place = at("f6")
    plan = plan_for(position, tile_goal(place))
    for move in plan.moves:
        place = tile_after(place, move.arrow)
    assert replay_alone(position, plan.moves).mover.at == place


def test_a_forced_first_move_starts_the_plan():
    position = deal(seed=6, cards=3)
    best = plan_for(position)
    assert plan_for(position, first=best.moves[0]).turns == best.turns
    plans = {move: plan_for(position, first=move) for move in position.legal_moves()}
    assert min(plan.turns for plan in plans.values()) == best.turns
    assert all(plan.moves[0] == move for move, plan in plans.items())
    assert all(replay_alone(position, plan.moves).is_over for plan in plans.values())


@pytest.mark.parametrize("mix", ["12/16/6", "30/3/1", "6/26/2", "9/13/5/3/4"])
@pytest.mark.parametrize(
    "rules", [Rules(), Rules(free_order=True), Rules(return_home=False, allow_reverse=True)]
)
def test_a_batch_deals_and_solves_as_single_calls_do(mix, rules):
    found = pars_of_deals(2**63 - 1, 10, 12, mix=Mix.parse(mix), cards=7, rules=rules)
    plans = [
        plan_for(deal(seed=2**63 - 1, index=index, mix=mix, cards=7, rules=rules))
        for index in range(10, 22)
    ]
    assert found.par.tolist() == found.lower_bound.tolist() == [plan.turns for plan in plans]
    assert found.nodes.tolist() == [plan.nodes for plan in plans]


def test_a_batch_marks_the_deals_that_its_nodes_did_not_settle():
    whole, capped = pars_of_deals(1, 0, 200, nodes=10**9), pars_of_deals(1, 0, 200, nodes=30)
    hard = whole.nodes > 30
    assert 0 < hard.sum() < 200
    assert (capped.par == whole.par * ~hard - hard).all()
    assert (capped.lower_bound <= whole.par).all()


@pytest.mark.parametrize("rules", ["maze-puzzle", "free_order"])
def test_a_deal_that_can_be_finished_is_not_called_impossible(rules):
    position = deal(cards=2, rules=rules)
    assert plan_for(position).proven
    assert not is_impossible(position, all_goals(position), Conditions())


def test_a_given_first_move_counts_in_the_plan_and_in_its_bound():
    position = deal(seed=3, cards=2)
    for first in position.legal_moves()[::20]:
        plan, rest = plan_for(position, first=first), plan_for(position.play(first))
        assert (plan.moves[0], plan.turns, plan.lower_bound) == (first, *[rest.turns + 1] * 2)


def test_a_run_of_deals_may_end_on_the_last_index_and_no_later():
    last = 2**63 - 1
    assert len(pars_of_deals(0, last - 1, 2, mix=Mix.parse("12/16/6"), cards=1).par) == 2
    with pytest.raises(MazeError, match="index"):
        pars_of_deals(0, last, 2, mix=Mix.parse("12/16/6"), cards=1)
