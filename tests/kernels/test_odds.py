"""The list of moves and the odds of a survey, against the readable rules."""

from dataclasses import replace
from statistics import fmean

import pytest

from endgames import MODES
from mazesolve.engines.odds import MoveTable
from mazesolve.game import turn
from mazesolve.game.rules import Rules
from mazesolve.game.unseen import unseen_relics
from nearness import can_meet_goal, one_turn_away
from referee import midgame

pytestmark = pytest.mark.kernel

RULES = [
    Rules(),
    Rules(share_tiles=True, allow_reverse=True),
    Rules(free_order=True),
    Rules(walk_past=True, free_order=True),
]


@pytest.mark.parametrize("mode", MODES)
@pytest.mark.parametrize("rules", RULES)
def test_the_moves_are_the_legal_ones_with_what_they_collect(mode, rules):
    position = midgame(5, turns=12, rules=rules, **MODES[mode])
    met = MoveTable(position).met
    assert list(met) == position.legal_moves()
    for move, place in met.items():
        taken = (
            position.play(move).hand_of(position.to_move).collected[len(position.hand.collected) :]
        )
        assert [position.place_of(card) for card in taken] == [place] * (place is not None)


@pytest.mark.parametrize("rules", RULES)
def test_the_odds_of_each_seat_are_those_of_the_rules(rules):
    position = midgame(2, players=3, cards=2, rules=rules)
    survey = MoveTable(position)
    moves = list(survey.met)[:: len(survey.met) // 6]
    found = [survey.odds(moves, seat).tolist() for seat in range(3)]
    assert found == [[can_meet_goal(position.play(m), seat) for m in moves] for seat in range(3)]
    assert {odds for row in found for odds in row} == {0, 1}


def test_the_share_of_rival_pushes_is_counted_exactly():
    position = midgame(4, players=2)
    survey = MoveTable(position)
    moves = list(survey.met)
    odds = survey.odds(moves, 0, slides=1)
    move, share = next(pair for pair in zip(moves, odds, strict=True) if 0.2 < pair[1] < 0.9)
    after = position.play(move)
    replies = [turn.slid(after, *push) for push in turn.pushes(after)]
    assert share == pytest.approx(fmean(can_meet_goal(reply, 0) for reply in replies))


def test_a_hidden_card_is_any_unseen_relic_wherever_it_may_lie():
    position = midgame(4, players=2).seen_by(0)
    unplaced = {name: at for name, at in position.relics.items() if name not in ("owl", "bat")}
    position = replace(position, relics=type(position.relics)(unplaced))
    move = position.legal_moves()[7]
    after = position.play(move)
    chances = unseen_relics(after)
    near = sum(chances.get(place, 0) for place in one_turn_away(after, 1))
    assert MoveTable(position).odds([move], 1)[0] == pytest.approx(near / sum(chances.values()))
