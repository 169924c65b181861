"""Files as people type and save them give the position of the clean file."""

import json
import re
import textwrap
import unicodedata
from dataclasses import replace

import pytest
import yaml

import mazesolve
from mazesolve.files.decoding import BLOCK
from mazesolve.files.loading import load_record, loads_record, read_records
from mazesolve.game.rules import Rules, Scoring, parse_rules
from mazesolve.game.squares import Square
from mazesolve.game.tiles import Tile

ROWS = ["┌─┬│┬└┐", "├─┌│┌│┐", "├┘├┤┬└┤", "│└└│├││", "├┌┴┬┤│┤", "─┴┌┘┌┘┘", "└│┴─┴┌┘"]
BOARD = "board: |\n" + "".join(f"  {' '.join(row)}\n" for row in ROWS)
REST = """\
spare: NES
last_slide: f7
relics: {owl: c2, dragon: spare}
players:
  - name: red
    at: a2
    cards: [owl, keys]
    hidden_cards: 9
    collected: [chest]
  - name: blue
    at: g4
to_move: blue
"""
CLEAN = BOARD + REST
POSITION = loads_record(CLEAN).position
KEY_ROWS = ["".join(Tile.parse(glyph).key for glyph in row) for row in ROWS]
WORD_ROWS = [[str(Tile.parse(glyph)) for glyph in row] for row in ROWS]
DATA = yaml.safe_load(CLEAN)
MOVES = ["b1:NES:g4", "d1:EW:a2"]


def board(rows, head="board: |", lead="  "):
    return f"{head}\n" + "".join(f"{lead}{row}\n" for row in rows) + REST


def swap(old, new):
    assert old in CLEAN
    return CLEAN.replace(old, new)


def numbered(rows, pattern):
    return [pattern.format(n=n, row=row) for n, row in enumerate(rows, start=1)]


def with_glyphs(glyphs):
    return CLEAN.translate(str.maketrans("│─┌┐└┘┬┴├┤", glyphs))


def players(text):
    return re.sub(r"players:.*(?=to_move)", lambda _: text, CLEAN, flags=re.DOTALL)


RED = "at: a2, cards: [owl, keys], hidden_cards: 9, collected: [chest]"
FORMS = {
    "windows line ends": swap("\n", "\r\n"),
    "old mac line ends": swap("\n", "\r"),
    "no last line end": CLEAN.rstrip(),
    "byte-order mark": "\ufeff" + CLEAN,
    "trailing spaces": swap("\n", " \t\n"),
    "double spaced": swap("\n", "\n\n"),
    "comments": swap("\n", "  # it's: [so\n# note: |\n"),
    "document marks": f"%YAML 1.1\n---\n{CLEAN}...\n",
    "capital values": swap("f7", "F7").replace("owl", "OWL").replace("NES", "nEs"),
    "capital keys": re.sub(r"\w+:", lambda key: key[0].upper(), CLEAN),
    "spaced key": swap("last_slide", "Last Slide").replace("hidden_cards", "Hidden cards"),
    "hyphenated key": swap("last_slide", "last-slide"),
    "camel case": swap("last_slide", "lastSlide"),
    "space before colons": swap(":", " :"),
    "no space after colons": swap(": ", ":"),
    "no space after dashes": swap("- name", "-name"),
    "bullets": swap("- name", "• name"),
    "a tab for two spaces": swap("  ", "\t"),
    "a tab for four spaces": swap("    ", "\t"),
    "one tab for any indent": re.sub(r"(?m)^ +", "\t", CLEAN),
    "tabs and spaces on like lines": swap("  - name: blue\n    at", "\t- name: blue\n\t  at"),
    "tabs of four": swap("  ", "    ").replace("    - name: blue", "\t- name: blue"),
    "tabs for every space": swap(" ", "\t"),
    "ragged player": swap("    at: a2", "       at: a2"),
    "all indented": textwrap.indent(CLEAN, "    "),
    "all indented but the first line": textwrap.indent(CLEAN, "    ").lstrip(),
    "no-break spaces": swap(" ", "\u00a0"),
    "zero-width spaces": swap(": ", ":\u200b "),
    "curly quotes": swap("red", "“red”").replace("owl,", "\u2018owl\u2019,"),
    "german quotes": swap("NES", "„NES“"),
    "code fence": f"```yaml\n{CLEAN}```\n",
    "tilde fence": f"~~~\n{CLEAN}~~~",
    "chat round a fence": f"Sure! Note: it's red's.\n\n```\n{CLEAN}```\nTip: push b1.\n---\nBye",
    "fence round the board": board(["```", *ROWS, "```"], "board:", ""),
    "title": f"Friday's game\n{CLEAN}",
    "underlined title": f"Friday\n======\n\n{CLEAN}",
    "title above a separator": f"Friday\n---\n{CLEAN}",
    "title like a later key": f"Blind game\n{CLEAN}",
    "title like a key": f"Puzzle 12\n{CLEAN}",
    "numbered title": f"Puzzle 12: red to move\n{CLEAN}",
    "title with a time": f"Friday 19:30\n{CLEAN}",
    "title with the game's name": f"Labyrinth: Friday night\n{CLEAN}",
    "title with the other name": f"Maze puzzle: level one\n{CLEAN}",
    "introduction": f"Here is my position:\n{CLEAN}",
    "json": json.dumps(DATA),
    "json, tight": json.dumps(DATA, separators=(",", ":"), ensure_ascii=False),
    "json, tabs": json.dumps(DATA, indent="\t"),
    "json, curly quotes": re.sub('"(.*?)"', r"“\1”", json.dumps(DATA, indent=1)),
    "json, rows": json.dumps(DATA | {"board": KEY_ROWS}),
    "json, tiles": json.dumps(DATA | {"board": WORD_ROWS}, indent=2),
    "json, nulls": json.dumps(DATA | dict.fromkeys(["title", "rules", "teams", "moves"])),
    "json, list of one": json.dumps([DATA], indent=2),
    "json under a title": "Friday\n" + json.dumps(DATA),
    "dumped by PyYAML": yaml.safe_dump(DATA),
    "dumped by PyYAML, rows": yaml.safe_dump(DATA | {"board": ROWS}),
    "dumped by PyYAML, tiles": yaml.safe_dump(DATA | {"board": [list(r) for r in KEY_ROWS]}),
    "dumped by PyYAML, braces": yaml.safe_dump(DATA, default_flow_style=True),
    "rows without gaps": board(ROWS),
    "rows with commas": board(", ".join(row) + "," for row in KEY_ROWS),
    "rows with blank lines": board(row + "\n" for row in ROWS),
    "ragged rows": board(" " * (7 - n) + row for n, row in enumerate(ROWS)),
    "keys": board(KEY_ROWS),
    "digits": board(row.translate(str.maketrans("|-", "50")) for row in KEY_ROWS),
    "dots": board([".-.|.1.", KEY_ROWS[1], ".3.6.1.", KEY_ROWS[3], ".7.8.|.", ROWS[5], ".|.-.7."]),
    "openings": board(" ".join(row) for row in WORD_ROWS),
    "openings in any order": board(" ".join(word[::-1] for word in row) for row in WORD_ROWS),
    "double lines": with_glyphs("║═╔╗╚╝╦╩╠╣"),
    "heavy lines": with_glyphs("┃━┏┓┗┛┳┻┣┫"),
    "rounded corners": with_glyphs("│─╭╮╰╯┬┴├┤"),
    "rulers": board(["  a b c d e f g", *numbered(map(" ".join, ROWS), "{n} {row}")]),
    "rulers with keys": board(["  abcdefg", *numbered(KEY_ROWS, "{n} {row}")]),
    "rulers without a gap": board(numbered(KEY_ROWS, "{n}{row}")),
    "rulers all round": board(["ABCDEFG", *numbered(KEY_ROWS, "{n} {row} {n}"), "ABCDEFG"]),
    "rulers with colons": board(numbered(KEY_ROWS, "{n}: {row}"), "board:", ""),
    "rulers with full stops": board(numbered(KEY_ROWS, "{n}. {row}")),
    "board without its bar": board(KEY_ROWS, "board:"),
    "board without bar or indent": board(map(" ".join, KEY_ROWS), "board:", ""),
    "board without indent": board(KEY_ROWS, lead=""),
    "folded board": board(KEY_ROWS, "board: >-"),
    "first row beside the key": board(ROWS[1:], f"board: {ROWS[0]}"),
    "board on one line": board([], f"board: {' / '.join(ROWS)}"),
    "list of rows": board(KEY_ROWS, "board:", "  - "),
    "list of rows with gaps": board(map(" ".join, KEY_ROWS), "board:", "- "),
    "list of lists": board((f"[{', '.join(row)}]" for row in KEY_ROWS), "board:", "  - "),
    "rows in brackets": board([], f"board: [{', '.join(KEY_ROWS)}]"),
    "rows in brackets on lines": board([f'"{row}",' for row in ROWS] + ["]"], "board: ["),
    "spare as a key": swap("spare: NES", "spare: 4"),
    "spare with a full stop": swap("spare: NES", "spare: NES."),
    "spare as a shape": swap("spare: NES", "spare: T"),
    "cards without brackets": swap("[owl, keys]", "owl, keys").replace("[chest]", "chest"),
    "quoted cards without brackets": swap("[owl, keys]", '“owl”, "keys"  # two'),
    "cards with spaces": swap("[owl, keys]", "owl keys"),
    "cards on lines": swap(" [owl, keys]", "\n      - owl\n      - keys"),
    "other names": swap("owl", "Eule").replace("keys", "Schlüssel").replace("[", "[ "),
    "name of two words": swap("[chest]", "Treasure Chest"),
    "decomposed umlaut": unicodedata.normalize("NFD", swap("keys", "Schlüssel")),
    "relics on lines": swap(" {owl: c2, dragon: spare}", "\n  owl: c2\n  dragon: Spare"),
    "relics as a list": swap(" {owl: c2, dragon: spare}", "\n- owl: c2\n- dragon: spare"),
    "relics without braces": swap("{owl: c2, dragon: spare}", "owl: c2, dragon: spare"),
    "players in braces": players(f"players: [{{name: red, {RED}}}, {{name: blue, at: g4}}]\n"),
    "players without braces": players(f"players:\n- name: red, {RED}\n- name: blue, at: g4\n"),
    "players by name": players(f"players:\n  red: {{{RED}}}\n  blue:\n    at: g4\n"),
    "players by seat": players(f"players:\n- {{{RED}}}\n- at: g4\n"),
    "bare cards in braces": players(
        "players:\n- {name: red, at: a2, cards: owl, keys, hidden_cards: 9, collected: chest}\n"
        "- {name: blue, home: blue, at: g4}\n"
    ),
    "an alias": swap("name: blue", "name: &b blue").replace("to_move: blue", "to_move: *b"),
    "defaults spelled out": CLEAN + "format: 1\nrules: Maze Puzzle\ntop_left: Red\nmoves: []\n",
}


@pytest.mark.parametrize("form", FORMS)
def test_a_typed_form_gives_the_clean_position(form):
    assert FORMS[form] != CLEAN
    assert loads_record(FORMS[form]).position == POSITION


def test_the_clean_file_says_what_it_seems_to():
    assert "".join(tile.glyph for tile in POSITION.board.tiles) == "".join(ROWS) + "├"
    assert [(p.name, str(p.home), str(p.at)) for p in POSITION.players] == [
        ("red", "a1", "a2"),
        ("blue", "g7", "g4"),
    ]
    assert [(h.cards, h.hidden, h.collected) for h in POSITION.hands] == [
        (("owl", "keys"), 9, ("chest",)),
        ((), 12, ()),
    ]
    assert (POSITION.to_move, str(POSITION.last_slide), len(POSITION.relics)) == (1, "f7", 14)


@pytest.mark.parametrize(
    "encoding",
    ["utf-8", "utf-8-sig", "utf-16", "utf-16-le", "utf-16-be", "utf-32", "cp1252"],
)
def test_an_encoding_gives_the_clean_position(encoding, tmp_path):
    text = board(KEY_ROWS).replace("keys", "“Schlüssel”").replace("    at", "\u00a0   at")
    path = tmp_path / "game.txt"
    path.write_bytes(text.replace("\n", "\r\n").encode(encoding))
    assert load_record(path).position == POSITION


@pytest.mark.parametrize(
    "name", ["No", "007", "Zoë", "null", "None", "1e3", "3:4", "O'Neil", "Ann B", "@ann", "A: B"]
)
def test_a_name_stays_as_typed(name):
    text = swap("name: blue", f"name: {name}\n    home: g7").replace("move: blue", f"move: {name}")
    assert loads_record(text).position.mover.name == name


@pytest.mark.parametrize("title", ["Round 2: the return", "[draft] one", '"Best" game', "*new*"])
def test_a_title_stays_as_typed(title):
    assert loads_record(f"title: {title}\n{CLEAN}").position == replace(POSITION, title=title)


def test_an_emoji_survives_json():
    assert loads_record(json.dumps(DATA | {"title": "🦉 \\ud83e"})).position.title == "🦉 \\ud83e"


@pytest.mark.parametrize(("key", "tile"), [("|", "NS"), ("-", "EW"), ("- # flat", "EW")])
def test_a_spare_may_be_a_key_that_yaml_would_misread(key, tile):
    assert str(loads_record(swap("spare: NES", f"spare: {key}")).position.board.spare) == tile


def test_rows_that_start_with_their_own_numbers_are_tiles_if_none_is_to_spare():
    rows = numbered([row[1:] for row in KEY_ROWS], "{n}{row}")
    tiles = loads_record(board(rows)).position.board.tiles
    assert list(tiles[:49:7]) == [Tile.parse(digit) for digit in "1234567"]


@pytest.mark.parametrize(
    "moves",
    [
        "[{}, {}]",
        "{}, {}",
        "{} {}",
        "\n  - {}\n  - {}",
        "\n- {} # why\n\n- '{}'\n-",
        "\n  {}\n  {}",
        "\n  1. {}\n  2) {}",
        "|\n  {}\n  {}",
        "\n  - {}, {}",
        "\n  [{},\n   {}]",
    ],
)
def test_moves_in_any_layout_are_played(moves):
    record = loads_record(f"{CLEAN}moves: {moves.format(*MOVES)}\n")
    assert record.start == POSITION
    assert record.position == POSITION.play(MOVES[0]).play(MOVES[1])


@pytest.mark.parametrize(
    "text",
    [
        f"---\n{CLEAN}--- # two\n{CLEAN}---\n",
        f"\ufeff{CLEAN}---\n\ufeff{CLEAN}",
        f"One:\n```\n{CLEAN}```\nAnd two:\n```\n{CLEAN}```",
        f"{json.dumps(DATA)}\n{json.dumps(DATA, indent=2)}\n",
        json.dumps([DATA, DATA]),
    ],
    ids=["separators", "joined files", "fences", "json lines", "json list"],
)
def test_a_file_may_hold_several_positions(text, tmp_path):
    (tmp_path / "two").write_text(text, encoding="utf-8")
    assert [record.position for record in read_records(tmp_path / "two")] == [POSITION] * 2


def test_rules_are_a_preset_and_switches():
    rules = Rules(share_tiles=True, free_order=True, slide_limit=20, scoring=Scoring(bonus=0))
    text = "rules: {preset: Labyrinth, Free Order: yes, slide-limit: 20, scoring: {bonus: 0}}\n"
    assert loads_record(CLEAN + text).position.rules == rules
    assert parse_rules("labyrinth,free_order=true,slide_limit=20,bonus=0") == rules
    assert parse_rules("slide_limit=20, scoring.bonus=0, share_tiles, free-order") == rules


@pytest.mark.parametrize("text", ["labyrint", "free_order=maybe", "bonus=1,bonus=2", "speed=3"])
def test_a_bad_rule_flag_is_refused_without_naming_a_file(text):
    with pytest.raises(mazesolve.MazeError) as caught:
        parse_rules(text)
    assert not isinstance(caught.value, mazesolve.FileError)


def test_top_left_turns_the_homes_and_the_fixed_relics():
    position = loads_record(CLEAN + "top_left: blue\n").position
    assert [str(player.home) for player in position.players] == ["g7", "a1"]
    assert str(position.relics["book"]) == "e7"


def test_a_square_as_a_card_follows_its_tile():
    position = loads_record(swap("[owl, keys]", "[b2]") + f"moves: {MOVES[0]}").position
    assert position.hands[0].cards == (Square.parse("b3"),)


def test_a_name_of_ones_own_takes_the_place_of_a_fixed_relic():
    position = loads_record(swap("owl: c2", "Grail: c1").replace("[owl", "[grail")).position
    assert position.hands[0].cards[0] == "Grail"
    assert "book" not in position.relics


@pytest.mark.parametrize(
    ("keys", "left"),
    [("", 12), (", collected: [map]", 11), (", cards: []", 0), (", hidden_cards: 3", 3)],
)
def test_the_size_of_a_hand(keys, left):
    text = players(f"players: [red, {{name: blue{keys}}}]\n")
    assert loads_record(text).position.hand.left == left


def test_a_bot_brings_its_own_level_if_it_has_one():
    seats = "players: [{name: red, bot: casual, level: 2}, {name: blue, bot: Level 5, level: 2}]\n"
    assert [player.level for player in loads_record(players(seats)).position.players] == [2, 5]


def test_a_colour_gives_a_home_unless_one_is_named():
    seats = "players: [{name: Ann, colour: green}, {colour: blue, home: a1}]\ntop_left: red\n"
    found = loads_record(players(seats)).position.players
    assert [(p.name, p.colour, str(p.home)) for p in found] == [
        ("Ann", "green", "a7"),
        ("blue", "blue", "a1"),
    ]


@pytest.mark.parametrize("padding", [BLOCK - 2, BLOCK - 1])
def test_a_character_may_straddle_two_blocks_of_a_file(padding, tmp_path):
    (tmp_path / "game").write_text("#" * padding + "┌\n" + CLEAN, encoding="utf-8")
    assert load_record(tmp_path / "game").position == POSITION
