"""Reading the hidden cards from the moves, and what a position remembers of those."""

import random
from dataclasses import replace
from statistics import geometric_mean

import numpy as np
import pytest

import mazesolve
from mazesolve import best_move, deal
from mazesolve.engines import reading
from mazesolve.game.hands import Hand
from mazesolve.kernels.bitboard import INDEX_OF
from mazesolve.kernels.traits import SIGHT, Traits
from mazesolve.matches.bots import make_bot
from nearness import can_meet_goal
from referee import random_move


def card_odds(view):
    return reading.card_odds(view, reading.reading_of(view))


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
    ("bot", "least"), [("casual", 2), ("greedy", 2), ("planner", 1.1), ("level2", 2), ("level7", 2)]
)
def test_a_rival_who_heads_for_its_card_gives_it_away(bot, least):
    """The geometric mean also counts against a belief that is sure and wrong."""
    assert geometric_mean(odds_on_the_truth(lambda game: make_bot(bot)(game.seen_by(1)))) > least


def test_a_rival_who_moves_at_random_is_hardly_believed():
    chance = random.Random(1)
    assert geometric_mean(odds_on_the_truth(lambda game: random_move(game, chance))) > 0.6


def test_a_rival_who_gives_up_a_bluff_is_soon_read_rightly():
    """It heads for another card for two turns, and then for its own."""
    gains = []
    for index in range(40):
        position = deal(seed=4, index=index, players=2)
        bluff = Hand(position.hands[1].cards[-1:], hidden=11)
        for turn in range(4):
            position = position.play(make_bot("level1", game=index)(position.seen_by(0)))
            view = position.seen_by(1).with_hand(1, bluff) if turn < 2 else position.seen_by(1)
            position = position.play(make_bot("casual", game=index)(view))
            if turn == 1:
                while_bluffing = card_odds(position.seen_by(0))[1][position.goal_of(1)[0]]
        if position.hands[1].left == 12:
            gains.append(card_odds(position.seen_by(0))[1][position.goal_of(1)[0]] / while_bluffing)
    assert len(gains) > 5
    assert geometric_mean(gains) > 3


def traits_read(bot, games=10):
    """The mean traits that a rival is taken to have, after some games of a dozen turns each."""
    found = []
    for index in range(games):
        position, bots = deal(seed=4, index=index, players=2), ("level7", bot)
        for turn in range(24):
            move = make_bot(bots[turn % 2], game=index, nodes=1)(position.seen_by(turn % 2))
            position = position.play(move)
        view = position.seen_by(0)
        found.append(reading.read_world(view, reading.reading_of(view))["traits"][0, 1])
    return Traits(*np.mean(found, axis=0))


def test_traits_are_read_apart():
    bots = "random", "casual", "greedy", "planner", "level8", "best"
    wanderer, casual, greedy, planner, master, best = map(traits_read, bots)
    assert wanderer.wanders > 0.6 > 0.2 > casual.wanders
    assert casual.sight < 0.5 < 0.7 < greedy.sight
    assert greedy.plans < 0.4 < 0.6 < planner.plans
    assert max(greedy.foresees, planner.foresees) < 0.2 < 0.6 < best.foresees
    assert master.reads < 0.15 < 0.35 < best.reads


def test_the_search_hedges_its_guess_at_a_thinker_and_fears_for_its_own_card():
    positions = (played(turns, "level1") for turns in range(12, 60, 3))
    position = next(each for each in positions if not any(seen.took for seen in each.past[-3:]))
    view = position.seen_by(0).with_levels({"red": "best", "yellow": 2, "blue": "best"})
    readings = reading.reading_of(view)
    seen = reading.read_world(view, readings)
    own, weak, strong = seen["evidence"][0, :3].copy()
    own[INDEX_OF[view.goal_of(0)[0]]] *= 3
    prepared = reading.prepared_world(view, readings, seen)["evidence"][0, :3]
    assert min(own.max(), weak.max(), strong.max()) > 1.5
    assert prepared == pytest.approx(np.array([own, weak, strong**0.75]))


def test_a_player_who_has_overlooked_its_card_knows_that_before_the_table_does():
    ratios = []
    for index in range(30):
        position = deal(seed=4, index=index, players=2)
        if can_meet_goal(position, 0):
            position = position.play(make_bot("casual", game=index)(position.seen_by(0)))
            position = position.play(make_bot("level4")(position.seen_by(1)))
            if not position.past[0].took:
                own, tables = (sights_read(position.seen_by(seat)) for seat in (0, 1))
                assert own[1] == tables[1]
                ratios.append(own[0] / tables[0])
    assert len(ratios) > 3
    assert max(ratios) < 0.9


def test_an_own_card_that_the_moves_have_ruled_out_tells_nothing_of_the_player():
    start = deal(seed=4, players=2)
    position, card = next(
        (after, card)
        for after in map(start.play, start.legal_moves())
        for card in start.hands[1].cards[1:]
        if after.place_of(card) == after.players[0].at
    )
    position = position.play(position.legal_moves()[0])
    view = position.seen_by(0).with_hand(0, Hand((card,), position.hand.left - 1))
    assert sights_read(view)[0] == pytest.approx(sights_read(position.seen_by(1))[0])


def sights_read(view):
    return reading.read_world(view, reading.reading_of(view))["traits"][0, :, SIGHT]


def played(turns, bot="planner"):
    position = deal(seed=4, players=3)
    for _ in range(turns):
        position = position.play(make_bot(bot)(position.seen_by(position.to_move)))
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


def test_a_hurried_reading_leaves_no_trace_in_a_later_one():
    hurried, fresh = played(12), played(12)
    assert not np.array_equal(*(reading.reading_of(hurried, s)["fits"] for s in (0.001, None)))
    assert reading.reading_of(hurried).tobytes() == reading.reading_of(fresh).tobytes()


def test_after_missed_turns_the_cards_are_unknown_but_the_players_are_not():
    view = played(9).seen_by(0)
    later = replace(view, gap=len(view.past))
    assert any(max(odds.values()) > 2 * min(odds.values()) for odds in card_odds(view).values())
    assert all(len(set(odds.values())) == 1 for odds in card_odds(later).values())
    assert np.array_equal(*(reading.reading_of(each)["fits"] for each in (view, later)))
