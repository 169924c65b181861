"""The public answers under `walk_past`. Each engine meets its naive twin in its own tests."""

from dataclasses import replace

import pytest

from errands import check_against_naive
from mazesolve import best_move, deal, heatmap, match, par
from mazesolve.game.rules import Conditions, Rules
from mazesolve.game.squares import Square, parse_arrows, tile_after
from referee import built, midgame, replay, replay_alone

RULES = [Rules(walk_past=True), Rules(walk_past=True, free_order=True)]


@pytest.mark.parametrize("rules", RULES)
def test_par_replays_and_is_never_longer_and_sometimes_shorter(rules):
    saved = []
    for index in range(40):
        position = deal(seed=3, index=index, rules=rules, cards=3, mix="8/22/4")
        answer = par(position)
        assert answer.proven
        assert replay(position, answer.line).is_over
        saved.append(par(replace(position, rules=replace(rules, walk_past=False))).par - answer.par)
    assert min(saved) == 0 < max(saved)


@pytest.mark.parametrize("rules", RULES)
def test_both_par_engines_agree_with_the_naive_search_where_it_shortens_par(rules):
    closed = "b7 d1 f1 f7 a2 g4 a6 g6"  # which keeps the naive search small

    def is_telling(position):
        usual = replace(position, rules=replace(rules, walk_past=False))
        pars = [par(p, without_arrows=closed, nodes=1000).par for p in (position, usual)]
        return pars[0] == 4 < (pars[1] or 0)

    positions = (deal(seed=seed, rules=rules, cards=2, mix="8/8/18") for seed in range(1000))
    telling = filter(is_telling, positions)
    for position in (next(telling) for _ in range(3)):
        for run in par(position, engine="both", without_arrows=closed).runs:
            check_against_naive(position, run.plan, Conditions(without_arrows=parse_arrows(closed)))


@pytest.mark.parametrize("rules", RULES)
@pytest.mark.parametrize("players", [1, 3])
def test_a_target_is_still_ended_on(rules, players):
    for seed in range(6):
        position = midgame(seed, players=players, rules=replace(rules, share_tiles=True))
        answer, place = best_move(position, target="d4"), Square.parse("d4")
        for move in answer.plan:
            place = tile_after(place, move.arrow)
        assert answer.plan[0] == answer.move
        assert replay_alone(position, answer.plan).mover.at == place


def test_the_safety_map_meets_the_goal_wherever_the_walk_ends():
    position = built(spare="-", pawns="a1 g7", cards=[["book"], ["map"]], rules=RULES[0])
    assert heatmap(position, kind="safety").refuges[Square.parse("g1")].meets_goal


def test_the_simple_bots_play_by_it():
    usual, passing = (
        match(["greedy", "planner"], games=200, seed=1, rules=rules).to_dict()
        for rules in (Rules(), RULES[0])
    )
    assert usual != passing
