"""Reading the hidden cards from the moves, and what a position remembers of those."""

import random
from dataclasses import replace
from statistics import fmean, geometric_mean

import pytest

import mazesolve
from mazesolve import best_move, deal
from mazesolve.engines.beliefs import card_odds, world_with_evidence
from mazesolve.game.hands import Hand
from mazesolve.matches.bots import make_bot
from referee import random_move


def odds_on_the_truth(rival, games=8):
    """After each idle move of `rival`: the odds on its card, over those of a blind guess."""
    gains = []
    for index in range(games):
        position, own = deal(seed=4, index=index, players=2), make_bot("level5")
        while not position.is_over and position.hands[1].left and position.slides_made < 40:
            held = position.hand.left
            mover = rival(position) if position.to_move else own(position.seen_by(0))
            position = position.play(mover)
            if position.to_move == 0 and position.hands[1].left == held:
                odds = card_odds(position.seen_by(0))[1]
                assert sum(odds.values()) == pytest.approx(1)
                gains.append(odds[position.goal_of(1)[0]] * len(odds))
    return gains


@pytest.mark.parametrize(
    ("bot", "least"), [("casual", 2), ("greedy", 2), ("planner", 1.1), ("level7", 2)]
)
def test_a_rival_who_heads_for_its_card_gives_it_away(bot, least):
    """The geometric mean also counts against a belief that is sure and wrong."""
    assert geometric_mean(odds_on_the_truth(lambda game: make_bot(bot)(game.seen_by(1)))) > least


def test_a_rival_who_moves_at_random_or_bluffs_never_has_its_card_ruled_out():
    def bluff(game):
        other = game.hands[0].cards[-1:] or game.hands[1].cards
        hand = replace(game.hands[1], cards=other, hidden=game.hands[1].left - 1)
        return make_bot("greedy")(game.with_hand(0, Hand(hidden=5)).with_hand(1, hand))

    chance = random.Random(1)
    assert geometric_mean(odds_on_the_truth(lambda game: random_move(game, chance))) > 0.6
    assert min(odds_on_the_truth(bluff)) > 0


def thought_to_be_read_by(bot):
    """Late in some games of `best`: the mean chance that it gives `bot` of reading its moves."""
    chances = []
    for index in range(24):
        position, bots = deal(seed=4, index=index, players=2), ("best", bot)
        for turn in range(24):
            move = make_bot(bots[turn % 2], game=index, nodes=5000)(position.seen_by(turn % 2))
            position = position.play(move)
        own, theirs = world_with_evidence(position.seen_by(0))["read"][0, :2]
        assert theirs == 1
        chances.append(own)
    return fmean(chances)


def test_it_learns_whether_its_rival_reads_cards():
    assert thought_to_be_read_by("best") > 0.75
    assert thought_to_be_read_by("level7") < 0.6
    assert thought_to_be_read_by("planner") < 0.2


def played(turns):
    position = deal(seed=4, players=3)
    for _ in range(turns):
        position = position.play(make_bot("planner")(position.seen_by(position.to_move)))
    return position


def test_the_past_changes_neither_equality_nor_the_file_and_holds_no_card():
    position = played(9)
    forgetful = replace(position, past=())
    assert len(position.past) == 9
    assert (position, mazesolve.dumps(position)) == (forgetful, mazesolve.dumps(forgetful))
    assert not any(hand.cards for seen in position.past for hand in seen.before.hands)


def test_the_answer_does_not_depend_on_what_was_asked_before():
    position = deal(seed=4, players=3)
    for seen in played(9).past:
        best_move(position, blind=True, nodes=1)
        position = position.play(seen.move)
    asked_often, asked_once = (best_move(p, blind=True, nodes=9000) for p in (position, played(9)))
    assert asked_often.to_dict() == asked_once.to_dict()


def test_a_new_card_is_unknown_and_open_cards_need_no_guess():
    position = next(p for p in map(played, range(1, 30)) if p.past[-1].took)
    odds = card_odds(position.seen_by(position.to_move))[(position.to_move - 1) % 3]
    assert max(odds.values()) == pytest.approx(min(odds.values()))
    assert best_move(position, nodes=1).to_dict()["beliefs"] == {}
