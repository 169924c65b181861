"""Collecting, winning, scoring, and what is hidden. The top row is one corridor throughout."""

from dataclasses import replace

import pytest

from mazesolve import IllegalMoveError, NotationError, deal
from mazesolve.game import turn, unseen
from mazesolve.game.hands import Hand
from mazesolve.game.relics import RelicMap
from mazesolve.game.rules import Rules, Scoring
from mazesolve.game.squares import SPARE, Square
from referee import built, replay

at = Square.parse


def test_only_the_top_card_is_collected_and_only_by_ending_on_it():
    position = built(spare="-", cards=[["book", "gold"]])
    assert position.play("a6:EW:e1").hand.collected == ()
    assert position.play("a6:EW:c1").hand.cards == ("gold",)


def test_standing_on_the_relic_counts_but_not_on_another_players_turn():
    position = built(spare="-", pawns="c1 e1", cards=[["book"], ["gold"]]).play("a6:EW")
    assert [hand.left for hand in position.hands] == [0, 1]


def test_a_wrap_collects_a_relic_that_was_on_the_spare():
    assert built(pawns="b7", cards=[["spare"]]).play("b1:NE").hand.collected == (at("b1"),)


def test_a_barred_relic_is_collected_from_anywhere_connected_but_one_card_a_turn():
    position = built(pawns="a1 c1", cards=[["book", "gold"], ["map"]]).play("a6:NE:e1")
    assert position.hands[0].cards == ("gold",)


def test_free_order_collects_any_card_and_asks_which_of_two():
    rules = Rules(free_order=True)
    assert built(cards=[["book", "gold"]], rules=rules).play("a6:NE:e1").hand.cards == ("book",)
    barred = built(pawns="a1 c1", cards=[["book", "gold"], ["map"]], rules=rules)
    assert {"a6:NE:e1+book", "a6:NE:e1+gold"} <= set(map(str, barred.legal_moves()))
    with pytest.raises(IllegalMoveError, match="say which card"):
        barred.play("a6:NE:e1")
    assert barred.play("a6:NE:e1+gold").hands[0].cards == ("book",)


def test_walk_past_collects_one_card_from_anywhere_but_home_must_be_ended_on():
    position = built(spare="-", cards=[["book", "gold"]], rules=Rules(walk_past=True))
    position = position.play("a6:EW:g1")
    assert position.hand.cards == ("gold",)
    position = replay(position, ["a6:EW:g1", "a6:EW:b1"])
    assert (position.hand.left, position.is_over) == (0, False)
    assert position.play("a6:EW:a1").is_over


def test_walk_past_needs_the_relic_within_reach():
    assert built(spare="-", cards=[["map"]], rules=Rules(walk_past=True)).play("a6:EW").hand.left


def test_a_solo_game_goes_on_after_the_last_card_until_home():
    position = built(spare="-", cards=[["book"]]).play("a6:EW:a1")
    assert not position.is_over
    position = position.play("a6:EW:c1")
    assert not position.is_over
    position = position.play("a6:EW:a1")
    assert (position.winner, position.scores()) == ("red", {"red": 2700})
    assert position.legal_moves() == []
    with pytest.raises(IllegalMoveError, match="over"):
        position.play("a6:EW")


def test_the_last_card_and_home_take_two_turns_even_if_one_walk_does_both():
    position = built(spare="-", pawns="b1 c1", cards=[["book"], ["map"]]).play("a6:EW:a1")
    assert (position.hands[0].left, position.is_over) == (0, False)


def test_without_return_home_the_last_card_wins():
    assert built(cards=[["book"]], rules=Rules(return_home=False)).play("a6:NE:c1").winner == "red"


@pytest.mark.parametrize(
    ("made", "winner", "score"), [(28, "red", 100), (29, None, 0), (40, None, 0)]
)
def test_solitaire_must_finish_under_the_limit(made, winner, score):
    end = built(slides_made=made).play("a6:NE:a1")
    assert (end.is_over, end.winner, end.scores()) == (True, winner, {"red": score})


@pytest.mark.parametrize(("made", "score"), [(26, 1250), (28, 1000)])
def test_the_bonus_needs_fourteen_own_turns_or_fewer(made, score):
    end = built(pawns="a1 g7", cards=[[], ["map", "ring"]], slides_made=made).play("a6:NE")
    assert end.scores() == {"red": score, "blue": -200}


def test_scoring_follows_the_rules():
    rules = Rules(scoring=Scoring(win=7, bonus=0, card_left=-1))
    end = built(pawns="a1 g7", cards=[[], ["map"]], rules=rules).play("a6:NE")
    assert end.scores() == {"red": 7, "blue": -1}


def test_partners_share_a_deck_and_both_must_be_home():
    position = built(spare="-", pawns="a1 g1 f7 a7", cards=[["helmet"], ["map"]], teams=True)
    position = replay(position, ["a6:EW", "a6:EW", "a6:EW:e7", "a6:EW", "a6:EW", "a6:EW"])
    assert (position.hands[0].left, position.is_over) == (0, False)
    end = position.play("a6:EW:g7")
    assert end.scores() == {"red": 1250, "yellow": -100, "blue": 1250, "green": -100}


def test_a_hidden_card_is_collected_only_when_the_move_names_it():
    position = built(hidden=3)
    assert position.play("a6:NE:c1").hand.left == 3
    assert position.play("a6:NE:c1+book").hand.left == 2
    assert position.play("a6:NE:c1+book").play("a6:EW:c1").hand.collected == ("book",)
    with pytest.raises(IllegalMoveError, match="gold is on e1"):
        position.play("a6:NE:c1+gold")
    with pytest.raises(IllegalMoveError, match="already collected"):
        position.play("a6:NE:c1+book").play("a6:EW:c1+book")


def test_news_from_the_table():
    position = built(pawns="a1 g7", cards=[[], []], hidden=5)
    position = replay(position, ["card red Drache a6", "left blue 3", "tile b3 SW", "pawn blue g5"])
    assert (position.hands[0].cards, position.hands[0].hidden) == (("dragon",), 4)
    assert position.relics["dragon"] == at("a6")
    assert (position.hands[1].left, position.players[1].at) == (3, at("g5"))
    assert (str(position.board[at("b3")]), position.slides_made) == ("SW", 0)
    with pytest.raises(IllegalMoveError, match="say where owl is"):
        position.play("card blue owl")


@pytest.mark.parametrize("text", ["a6:NE:c1", "A6 EN C1", "a6 1 c1", "a6:└:c1", "a6, ne, c1"])
def test_a_move_reads_in_any_notation(text):
    assert built(hidden=1).play(text) == built(hidden=1).play("a6:NE:c1")


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("a1:NE:c1", '"a1" is not an arrow'),
        ("a6:NN:c1", '"NN" is not a tile'),
        ("a6:NE:h1", '"h1" is not a square'),
        ("", "is not a move"),
        ("card red dragn", 'no relic "dragn"; did you mean "dragon"'),
        ("left rde 3", 'did you mean "red"'),
    ],
)
def test_bad_notation_is_quoted(text, message):
    with pytest.raises(NotationError, match=message):
        built(hidden=1).play(text)


def test_a_player_sees_only_its_own_top_card():
    position = deal(seed=2, teams=True)
    hands = position.seen_by(2).hands
    assert [(hand.cards, hand.hidden) for hand in hands] == [
        (position.hand.cards[:1], 11),
        ((), 12),
    ]


@pytest.mark.parametrize("mix", ["12/16/6", "31/2/1", "0/34/0"])
def test_the_chances_of_unplaced_relics_add_up_to_the_cards_not_seen(mix):
    position = deal(seed=4, mix=mix, players=2).seen_by(0)
    known = {n: p for n, p in position.relics.items() if n in position.hand.cards or p.is_fixed}
    chances = unseen.unseen_relics(replace(position, relics=RelicMap(known)))
    assert sum(chances.values()) == pytest.approx(23)
    assert all(0 < chance <= 1 and place <= SPARE for place, chance in chances.items())


@pytest.mark.parametrize("seen", [(), ("owl",), ("owl", "rat", "bat")])
def test_the_chances_of_the_unseen_relics_add_up_when_a_collected_one_has_no_place(seen):
    position = deal(players=2)
    fixed = {name: place for name, place in position.relics.items() if place.is_fixed}
    hands = (Hand((), 12 - len(seen), seen), Hand((), 12))
    chances = unseen.unseen_relics(replace(position, relics=RelicMap(fixed), hands=hands))
    assert sum(chances.values()) == pytest.approx(24 - len(seen))


def test_home_is_a_teams_last_goal_only_once_the_partner_is_there():
    for partner, is_last in (("g7", True), ("f7", False)):
        position = built(pawns=f"c1 g1 {partner} a7", cards=((), ("book",)), teams=True)
        assert turn.is_last_goal(position, 0) == is_last


def test_a_relic_that_comes_to_light_is_not_on_the_tile_of_another_card():
    position = built(pawns="b1 d1", cards=((), ("b1",)), hidden=1).play("a6:NE:b1+cat")
    assert str(position.relics["cat"]) == "d1"


def test_two_cards_cannot_turn_out_to_be_one_relic():
    position = built(pawns="a1 g7", cards=(("b2",), ())).with_hand(1, Hand((), 1, ("owl",)))
    with pytest.raises(IllegalMoveError, match="belongs to another card"):
        position.play("relic owl b2")


def test_under_free_order_a_count_takes_the_hidden_cards_first():
    position = built(cards=(("book", "map"),), hidden=2, rules=Rules(free_order=True))
    assert position.play("left red 3").hand == Hand(("book", "map"), 1)


def test_a_move_may_name_a_card_that_was_known_only_by_its_square():
    position = built(cards=(("b1",),)).play("a6:NE:b1+cat")
    assert (position.hand, str(position.relics["cat"])) == (Hand(collected=("cat",)), "b1")
