"""Other keyboards, other names, other boxes and other editions of the game."""

import re
import unicodedata

import pytest

from mazesolve import FileError, IllegalMoveError, NotationError, best_move, dumps
from mazesolve.files.loading import loads_record
from mazesolve.game.relics import OTHER_NAMES, parse_card
from mazesolve.game.squares import Square
from referee import ROOT

ROWS = "  .-.|.1.\n  4-777|9\n  .3.6.1.\n  11||4||\n  .7.8.|.\n  72|3733\n  .|.-.7.\n"
BOARD = f"board: |\n{ROWS}spare: NES\n"
TABLE_ROW = r"(?m)^\| \*\*(\w+)\*\* \| (.+) \|$"
TWO = f"{BOARD}players: [red, blue]\n"


def quietly(text):
    """The position, which must come with no warning, and come back from its own file."""
    record = loads_record(text)
    again = loads_record(dumps(record.position))
    assert (record.warnings, again.warnings, again.position) == ((), (), record.position)
    return record.position


def holding(cards, relics="{}"):
    return quietly(f"{BOARD}relics: {relics}\nplayers: [{{name: red, cards: {cards}}}]\n")


def test_every_dash_and_bar_is_a_straight():
    def is_dash(char):
        name = unicodedata.name(char, "")
        return unicodedata.category(char) == "Pd" and name.endswith(("EN DASH", "EM DASH", "MINUS"))

    dashes = [char for char in map(chr, range(0x10000)) if is_dash(char)]
    flat = [char for char in dashes if "VERTICAL" not in unicodedata.name(char)]
    for dash in (*flat, *"\u2010\u2011\u2012\u2015\u2212\u30fc\uff70\u3161\u4e00"):
        assert quietly(TWO.replace("-", dash)) == quietly(TWO), ascii(dash)
    for bar in "\u00a6\uff5c\u2223\u01c0\u3163\uffe8\ufe31\u2758":
        assert quietly(TWO.replace("|", bar)) == quietly(TWO), ascii(bar)


def test_a_move_may_be_typed_in_full_width():
    wide = "".join(chr(ord(char) + 0xFEE0) for char in "f7:NES:a2+bat")
    assert quietly(TWO).play(wide) == quietly(TWO).play("f7:NES:a2+bat")


@pytest.mark.parametrize(
    ("typed", "cards"),
    [
        ("[gold ring]", ("ring",)),
        ("[gold, ring]", ("gold", "ring")),
        ("[menorah]", ("candelabra",)),
        ("gold crown treasure map bag of gold coins Rüstung", ("crown", "map", "gold", "helmet")),
        ("gold gold ring gem", ("gold", "ring", "emerald")),
    ],
)
def test_the_longest_known_name_wins(typed, cards):
    assert holding(typed).hand.cards == cards


def names_in_the_manual():
    """Each relic with its other names, from the table of them in the manual's rules."""
    text = (ROOT / "docs/rules.md").read_text(encoding="utf-8")
    return {relic: names.split(", ") for relic, names in re.findall(TABLE_ROW, text)}


def test_every_name_in_the_manual_is_its_relic_and_the_manual_has_them_all():
    documented = names_in_the_manual()
    for relic, names in documented.items():
        assert {parse_card(name.upper()) for name in names} == {relic}
    assert {relic: set(names) for relic, names in OTHER_NAMES.items()} == {
        relic: set(names) for relic, names in documented.items()
    }


@pytest.mark.parametrize(
    ("typed", "cards"),
    [
        ("[set of keys]", ("keys",)),
        ("[the crown, a bunch of keys, Book of Spells]", ("crown", "keys", "book")),
        ("das Schwert pile of coins", ("sword", "gold")),
        ("crown set of keys the map", ("crown", "keys", "map")),
    ],
)
def test_a_name_with_small_words_round_it_is_that_relic(typed, cards):
    assert holding(typed).hand.cards == cards


@pytest.mark.parametrize("typed", ["chest of gold", "dragon egg", "set of", "the", "b2 of keys"])
def test_words_that_could_mean_something_else_are_refused(typed):
    with pytest.raises(FileError, match="no relic"):
        holding(f"[{typed}]")


@pytest.mark.parametrize(
    ("cards", "relics", "found"),
    [
        ("[witch]", "{fairy: a2}", {"fairy": "a2"}),
        ("[fairy]", "{Hexe: a2}", {"fairy": "a2"}),
        ("[gem]", "{gem: e5}", {"emerald": "e5"}),
        ("[book]", "{Buch: e1}", {"book": "e1"}),
        ("[witch, fairy]", "{witch: b2, fairy: b4}", {"witch": "b2", "fairy": "b4"}),
        ("[rat, mouse]", "{rat: b2, mouse: b4}", {"rat": "b2", "mouse": "b4"}),
        ("[Maus, mouse]", "{Maus: b2, mouse: b4}", {"rat": "b2", "mouse": "b4"}),
        ("[gem, emerald]", "{gem: b2}", {"gem": "b2", "emerald": "e5"}),
        ("[gem]", "{gem: e5, emerald: null}", {"gem": "e5"}),
    ],
)
def test_another_name_is_a_relic_of_its_own_only_with_a_place_of_its_own(cards, relics, found):
    position = holding(cards, relics)
    assert {card: str(position.place_of(card)) for card in position.hand.cards} == found


def test_a_card_that_comes_to_light_may_give_another_name_a_place_of_its_own():
    position = quietly(f"{TWO}relics: {{fairy: a2}}\n")
    assert position.play("card red witch a2").hand.cards == ("fairy",)
    assert position.play("card red witch e4").hand.cards == ("witch",)
    assert position.play("f7:NES:a2+witch").hands[0].collected == ("fairy",)
    assert best_move(position, target="witch", nodes=100).target == Square.parse("a2")


@pytest.mark.parametrize("name", ["unicorn", "cat", "mermaid", "Einhorn", "magic lamp"])
def test_a_rival_may_reveal_a_relic_that_our_list_lacks(name):
    position = quietly(f"{TWO}moves:\n  - f7:NES:a2+{name}\n")
    assert (position.hands[0].collected, str(position.relics[name])) == ((name,), "a2")
    assert quietly(TWO).play(f"card red {name} a2").hand.cards == (name,)
    walked_past = quietly(f"{TWO}rules: walk_past=true\nmoves:\n  - f7:NES:a1+{name}\n")
    assert walked_past.hands[0].collected == (name,)


@pytest.mark.parametrize("slip", ["dragn", "owk", "Fledermous", "owl bat", "", "h9", "3"])
def test_a_slip_is_not_taken_for_a_new_relic(slip):
    with pytest.raises(NotationError):
        quietly(TWO).play(f"f7:NES:a2+{slip}")


def test_a_new_relic_cannot_be_on_the_tile_of_another():
    with pytest.raises(IllegalMoveError, match="that tile carries book"):
        quietly(TWO).play("b1:ESW:c1+unicorn")


def test_homes_that_suggest_a_turned_board_are_asked_about():
    text = f"{BOARD}players: [{{name: green, home: a1}}, {{name: yellow, home: g7}}]\n"
    (warning,) = loads_record(text).warnings
    assert 'add "top_left: green"' in warning
    for colour, relic in {"red": "book", "yellow": "skull", "green": "ring"}.items():
        assert f"{colour} for {relic}" in warning
        assert str(quietly(f"{text}top_left: {colour}").relics[relic]) == "c1"


def test_the_mix_of_another_real_box_gets_no_warning():
    assert str(quietly(TWO.replace(".|.-.7.", ".|.-.|.")).board.mix) == "13/15/6"


@pytest.mark.parametrize(
    "text",
    [
        *(TWO.replace(ROWS, f"  {'7' * size}\n" * size) for size in (5, 9)),
        TWO.replace(ROWS, "  abcdefghi\n" + "".join(f"  {n} {'7' * 9}\n" for n in range(1, 10))),
        TWO.replace(ROWS, f"  {'7' * 81}\n"),
    ],
)
def test_another_edition_is_named(text):
    with pytest.raises(FileError, match="another edition of the game, which isn't supported"):
        loads_record(text)


@pytest.mark.parametrize("encoding", ["cp932", "cp949", "cp437"])
def test_box_characters_in_a_local_code_page_are_named(mazesolve, encoding):
    result = mazesolve("show", "-", stdin=dumps(quietly(TWO)).encode(encoding))
    assert "save the file as UTF-8" in result.stderr


def test_ending_on_another_pawn_names_the_rules_that_allow_it():
    text = f"{BOARD}players: [red, {{name: blue, at: c1}}]\n"
    with pytest.raises(IllegalMoveError, match='"rules: labyrinth" allows it, as the published'):
        quietly(text).play("b1:ESW:c1")
    assert str(quietly(f"{text}rules: labyrinth").play("b1:ESW:c1").players[0].at) == "c1"
