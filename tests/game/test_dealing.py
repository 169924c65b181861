from collections import Counter

import pytest

import mazesolve as library
from mazesolve import MazeError, deal
from mazesolve.game.dealing import GAMMA, scramble
from mazesolve.game.relics import CORNER_RELICS, TEE_RELICS
from mazesolve.game.tiles import Shape

PINNED = [
    (
        {"seed": 0},
        "┌┌┬─┬┌┐│┐├│┘┘┘├─├┘┬┘┤┴┌│┐┘┬┤├─┴┘┤┌┤┌─┐┤┴││└│┴└┴│┘│",
        "lizard:b4 rat:e2 fairy:g4 book:c1 sword:g5",
    ),
    (
        {"seed": 2027, "index": 1999, "players": 4},
        "┌└┬┐┬┌┐┘┬││─┐│├┐├─┬┌┤┐└┘┐─│─├┐┴└┤─┤─┬├┬┐┌┘└│┴┬┴─┘┴",
        "lizard:d5 candelabra:c7 beetle:b5 keys:e3 ring:a5",
    ),
    (
        {"seed": 9223372036854775807, "index": 7, "mix": "30/3/1"},
        "┌─┬│┬│┐│─│──│┌├─├│┬─┤│──│─┐┘├─┴─┤─┤││─┤──│└─┴│┴│┘─",
        "ghost:spare sword:g5 helmet:e7 beetle:g6 chest:c5",
    ),
]


@pytest.mark.parametrize(("options", "tiles", "cards"), PINNED)
def test_a_deal_never_changes(options, tiles, cards):
    position = deal(**options)
    assert "".join(tile.glyph for tile in position.board.tiles) == tiles
    assert " ".join(f"{c}:{position.relics[c]}" for c in position.hand.cards[:5]) == cards


def test_the_generator_is_splitmix64():
    assert [scramble(GAMMA), scramble(2 * GAMMA)] == [0xE220A8397B1DCDAF, 0x6E789E6AA1B965F4]


def test_two_mixes_on_one_seed_differ_in_one_tile():
    one, other = deal(seed=5), deal(seed=5, mix="13/15/6")
    assert sum(a != b for a, b in zip(one.board.tiles, other.board.tiles, strict=True)) == 1
    assert (one.hands, one.relics) == (other.hands, other.relics)


def test_relics_are_on_their_own_shapes_while_those_last():
    def shapes(position, names):
        return Counter(position.board[position.relics[name]].shape for name in names)

    assert shapes(deal(), CORNER_RELICS) == {Shape.CORNER: 6}
    assert shapes(deal(), TEE_RELICS) == {Shape.TEE: 6}
    assert shapes(deal(mix="32/0/2"), TEE_RELICS) == {Shape.TEE: 2, Shape.STRAIGHT: 4}


@pytest.mark.parametrize(
    ("options", "names", "sizes"),
    [
        ({}, "red", [12]),
        ({"players": 2}, "red blue", [12, 12]),
        ({"players": 3}, "red yellow blue", [8, 8, 8]),
        ({"players": 4}, "red yellow blue green", [6, 6, 6, 6]),
        ({"teams": True}, "red yellow blue green", [12, 12]),
    ],
)
def test_each_mode_has_its_players_and_hands(options, names, sizes):
    position = deal(**options)
    assert [player.name for player in position.players] == names.split()
    assert [hand.left for hand in position.hands] == sizes
    assert len({card for hand in position.hands for card in hand.cards}) == sum(sizes)


@pytest.mark.parametrize(
    ("options", "message"),
    [
        ({"mix": "12/16/5"}, "has 33 tiles, needs 34"),
        ({"players": 5}, "1 to 4 players"),
        ({"players": 2, "teams": True}, "teams need 4"),
        ({"players": 2, "cards": 13}, "1 to 12 cards"),
        ({"seed": -1}, "the seed is -1"),
        ({"rules": "labirinth"}, 'did you mean "labyrinth"'),
    ],
)
def test_a_bad_deal_is_refused(options, message):
    with pytest.raises(MazeError, match=message):
        deal(**options)


def test_the_command_prints_the_same_deals(mazesolve):
    flags = "--players 3 --seed 9 --index 4 --count 2 --cards 2 --mix 13/15/6 --rules labyrinth"
    texts = mazesolve("deal", *flags.split()).stdout.split("---\n")
    assert [library.loads(text) for text in texts] == [
        deal(players=3, seed=9, index=index, cards=2, mix="13/15/6", rules="labyrinth")
        for index in (4, 5)
    ]


@pytest.mark.parametrize("cards", ["6/5/5/5", (6, 5, 5, 5), [6, 5, 5, 5], " 6 / 5 / 5 / 5"])
def test_a_smaller_hand_is_the_equal_one_without_its_last_cards(cards):
    equal, unequal = deal(seed=3, players=4), deal(seed=3, cards=cards)
    tops = [hand.cards[:size] for hand, size in zip(equal.hands, (6, 5, 5, 5), strict=True)]
    assert ([hand.cards for hand in unequal.hands], unequal.board) == (tops, equal.board)


def test_unequal_hands_may_use_the_whole_deck_and_go_to_teams():
    position = deal(teams=True, cards="20/4")
    assert [position.hand_of(seat).left for seat in range(4)] == [20, 4, 20, 4]
    assert len({card for hand in position.hands for card in hand.cards}) == 24


@pytest.mark.parametrize(
    ("settings", "message"),
    [
        ({"players": 3, "cards": "6/5"}, "6/5 is 2 hands, but the game has 3 players"),
        ({"teams": True, "cards": "6/5/6/5"}, "is 4 hands, but the game has 2 teams"),
        ({"cards": "13/12"}, "13/12 is 25 cards, but there are only 24"),
        ({"cards": "6/0"}, "1 to 24 cards, not 0"),
        ({"cards": "6/"}, "not a number of cards"),
        ({"cards": "1/1/1/1/1"}, "1 to 4 players, not 5"),
    ],
)
def test_hands_that_cannot_be_dealt_are_refused(settings, message):
    with pytest.raises(MazeError, match=message):
        deal(**settings)


def test_a_designers_mix_and_layout_are_dealt():
    keys = "+8v9/45^6/>20</1223"
    position, usual = deal(seed=3, mix="9/13/5/3/4", layout=keys), deal(seed=3)
    assert (str(position.board.mix), str(position.board.layout)) == ("9/13/5/3/4", keys)
    assert position.hands == usual.hands
    assert {name for name in usual.relics if usual.relics[name] != position.relics[name]} <= {
        TEE_RELICS[-1]  # the mix has one T too few
    }
    assert library.loads(library.dumps(position)) == position


def test_the_printed_mix_and_layout_may_be_spelled_out():
    assert deal(mix="12/16/6/0/0", layout="┌┬┬┐ ├├┬┤ ├┴┤┤ └┴┴┘") == deal()


@pytest.mark.parametrize(
    "keys", ["", "7889/4486/4266", "78894/486/4266/1223", "7889/4486/4266/122x"]
)
def test_a_wrong_layout_is_refused(keys):
    with pytest.raises(MazeError, match=r"is not a (layout|tile)"):
        deal(layout=keys)
