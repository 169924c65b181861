"""Each mistake gets one message, with its line, what was found and what was expected."""

import json
from pathlib import Path

import pytest

from mazesolve import FileError, load_all, loads
from mazesolve.files.loading import loads_record

CLEAN = """\
board: |
  .-.|.1.
  4-777|9
  .3.6.1.
  11||4||
  .7.8.|.
  72|3733
  .|.-.7.
spare: NES
relics: {dragon: a2}
players:
  - name: red
    cards: [dragon]
    hidden_cards: 9
  - name: blue
    at: g4
"""
TEAMS = CLEAN.partition("players")[0] + "players: [red, yellow, blue, green]\nteams:\n"
ROWS = CLEAN.splitlines()[1:8]


def swap(old, new):
    assert CLEAN.count(old) == 1
    return CLEAN.replace(old, new)


def with_rows(rows):
    return swap("\n".join(ROWS), "\n".join(rows))


MISTAKES = [
    ("", 1, "the file is empty"),
    ("# nothing\n\n", 1, "the file is empty"),
    ("\nhello\n", 2, 'found "hello", but a position needs the keys'),
    ("[1, 2]", 1, "a position needs the keys"),
    ("\x89PNG\n\x1a\n\0\0", 3, "not a text file"),
    (swap("11||4||", "11||4|"), 5, "row 4 has 6 tiles, needs 7"),
    (swap("11||4||", "11||4|||"), 5, "row 4 has 8 tiles, needs 7"),
    (swap("11||4||", "11|x4||"), 5, 'on d4, "x" is not a tile'),
    (swap("11||4||", "11.|4||"), 5, '"." stands for a fixed tile, but c4 is loose'),
    (swap("11||4||", "NENENSNS"), 5, "a gap before the next"),
    (swap("11||4||", "???????"), 5, "save the file as UTF-8"),
    (swap("11||4||", "11—4||"), 5, "one dash"),
    (swap("  .|.-.7.\n", ""), 1, "the board has 6 rows, needs 7"),
    (swap("  11||4||\n", ""), 1, "the board has 6 rows, needs 7"),
    (swap("spare", "  1111111\nspare"), 9, 'has 8 rows, needs 7; row 8 is "1111111"'),
    (with_rows([f"{7 - n} {row}" for n, row in enumerate(ROWS)]), 2, "numbered 7 to 1"),
    (with_rows([f"{n}{row}" for n, row in zip("1235467", ROWS, strict=True)]), 5, "number 4"),
    (with_rows([f"{n} {row[: 9 - (n == 2)]}" for n, row in enumerate(ROWS, 1)]), 3, "row 2 has 6"),
    (swap("spare: NES\n", ""), 1, 'the position has no "spare"'),
    (swap("spare: NES", "spare:"), 9, "spare is empty, needs a tile"),
    (swap("spare: NES", "spare: NN"), 9, '"NN" is not a tile'),
    (swap("spare: NES", "spare: [NES]"), 9, "spare is a list, needs a tile"),
    (CLEAN + "last_slid: b1", 17, 'unknown key "last_slid"; did you mean "last_slide"?'),
    ("last_slid: b1\n" + CLEAN, 1, 'unknown key "last_slid"'),
    ("Notes: red is ahead\n" + CLEAN, 1, 'if this line is a title, put "title:" before it'),
    ("last_slide b1\n" + CLEAN, 1, 'expected "key: value"'),
    (CLEAN + "last_slide b1\n", 17, 'cannot read "last_slide b1"'),
    (CLEAN + "Spare: NE", 17, 'the key "spare" is repeated, first on line 9'),
    (CLEAN + CLEAN, 17, 'put a line "---" between positions'),
    (CLEAN + "---\n" + CLEAN, 18, "a second position starts here"),
    (f"```\n{CLEAN}```\nspare: NE", 19, "repeated"),
    (CLEAN + "    at: g5", 17, 'the key "at" is repeated'),
    (CLEAN + "    mood: blue", 17, 'unknown key "mood"; '),
    (CLEAN + "cards: [map]", 17, "it belongs to a player"),
    (CLEAN.replace("\n    ", "\n").replace("\n  ", "\n"), 13, "so indent it under one"),
    (CLEAN + "format: 4\nwalls: 3", 17, "upgrade mazesolve"),
    (CLEAN + "format: one", 17, 'format is "one", needs a whole number'),
    (CLEAN + "last_slide: c1", 17, '"c1" is not an arrow'),
    (CLEAN + "top_left: pink", 17, "needs one of red, yellow, blue, green"),
    (CLEAN + "slides_made: -1", 17, "needs a whole number from 0"),
    (CLEAN + "slides_made: " + "9" * 5000, 17, "needs a whole number from 0"),
    (CLEAN + "to_move: bleu", 17, 'no player "bleu"; did you mean "blue"?'),
    (CLEAN + "finished_by: red", 17, "cannot have finished with cards left"),
    (CLEAN + "    cards: []\nfinished_by: blue", 18, "is on g4, not at home on g7"),
    (CLEAN + "rules: labirynth", 17, 'did you mean "labyrinth"?'),
    (CLEAN + "rules:\n  free_order: perhaps", 18, 'is "perhaps", needs true or false'),
    (CLEAN + "rules: {scoring: {wins: 1}}", 17, 'unknown key "wins"'),
    (CLEAN + "rules: {win: 2, scoring: {win: 1}}", 17, "repeated"),
    (swap("[dragon]", "[dragn]"), 13, 'no relic "dragn"; did you mean "dragon"?'),
    (swap("[dragon]", "[b8]"), 13, '"b8" is not a square'),
    (swap("[dragon]", "[owl]"), 13, "relics must say where it is"),
    (swap("dragon: a2", "dragn: a2"), 13, 'did you mean "dragn"?'),
    (swap("[dragon]", "[dragon, a2]"), 13, 'the card "a2" is repeated'),
    (CLEAN + "    collected: Drache", 17, 'the card "dragon" is repeated, first on line 13'),
    (swap("[dragon]\n    hidden_cards: 9", ""), 13, "cards is empty"),
    (swap("[dragon]", "[dragon"), 13, 'the "]" that closes the list'),
    (swap("[dragon]", '"dragon'), 13, "a closing quote"),
    (swap("[dragon]", "*dragon"), 13, "alias"),
    (swap("cards: 9", "cards: 25"), 14, "from 0 to 24"),
    (swap("cards: 9", "cards: 24"), 12, "holds 25 cards"),
    (swap("a2}", "a2, Dragon: b2}"), 10, 'the relic "dragon" is repeated'),
    (swap("a2}", "a2, bat: a2}"), 10, "are both on a2"),
    (swap("a2}", "a2, bat b2}"), 10, "is empty, needs a square"),
    (swap("a2}", "a2, b2: bat}"), 10, "write the name first"),
    (swap("g4", "h4"), 16, '"h4" is not a square'),
    (swap("g4", "spare"), 16, "a pawn cannot stand on the spare"),
    (swap("blue", "Ann"), 15, "is not a colour, so needs a home"),
    (swap("blue", "RED"), 15, "names must differ"),
    (swap("blue", "bl\x1bue"), 15, 'the control character "\\x1b"'),
    (swap("blue", "b" * 101), 15, "a name of 1 to 100 characters"),
    (CLEAN + "    home: d4", 17, "needs a corner"),
    (CLEAN + "    home: a1", 15, "both have their home on a1"),
    (CLEAN + "  - green\n  - yellow\n  - pink", 11, "there are 5 players"),
    (CLEAN + "teams: [[red], [blue]]", 17, "needs 2 teams and 4 players"),
    (TEAMS + "- players: red, yellow\n- players: blue, green", 13, "partners sit opposite"),
    (TEAMS + "- players: red, green\n- players: yellow, blue", 13, '"red" and "green" play one'),
    (swap("11||4||", "411||4||"), 5, "row 4 has 8 tiles"),
    (CLEAN + "    colour: red", 15, "two players are red"),
    (CLEAN + "    level: 9", 17, "is not a level"),
    (CLEAN + "    bot: exec:rm", 17, 'no bot "exec:rm"'),
    (CLEAN + "title: Friday\n  slides made: 3", 18, "check its indent"),
    (CLEAN + "moves:\n- {move: b1:NES:a2, hnit: true}", 18, 'did you mean "hint"?'),
    (TEAMS + "- players: red, blue\n- players: blue, red", 14, "the same players"),
    (TEAMS + "- players: red\n- players: yellow, green", 13, "2 different players"),
    (TEAMS.replace("[red", "[{cards: map}") + "- red, blue\n- yellow, green", 11, "to the team"),
    (CLEAN + "moves:\n- b1:NES:a1\n- b7:NS:g4", 19, "would undo the last push"),
    (CLEAN + "moves:\n- b1:NES:a1\n\n- shove", 20, '"shove" is not a move'),
    ('{"spare": "NE",\n "spare": "NS"}', 2, "repeated"),
]


@pytest.mark.parametrize(("text", "line", "message"), MISTAKES, ids=[m[2] for m in MISTAKES])
def test_a_mistake_is_named_with_its_line(text, line, message):
    with pytest.raises(FileError) as caught:
        loads_record(text, file="game.yaml")
    assert message in caught.value.message
    assert str(caught.value).startswith(f"game.yaml, line {line}: ")
    assert str(caught.value).isprintable()


@pytest.mark.parametrize(
    ("text", "warning"),
    [
        (swap("11||4||", "11||1||"), "line 1: the mix of straights/corners/Ts is 12/17/5"),
        (swap(".-.|.1.", "9-.|.1."), "line 1: the fixed tile on a1 is SW, usually ES"),
        (swap(".-.|.1.", "919|.1."), "a1, c1 are not the usual ones; the mix"),
        (swap("    hidden_cards: 9\n", ""), 'line 13: "red" has 1 of the usual 12 cards'),
        (swap("cards: 9", "cards: 12"), "there are 25 cards"),
        (swap("dragon: a2", "dragon: c1"), "which is a fixed tile"),
        (swap("[dragon]", "[g1]"), "points at a home"),
        (swap("name: red", "name: red\n    at: g4"), 'line 11: "red" and "blue" are both on g4'),
    ],
)
def test_a_likely_slip_gets_one_warning(text, warning):
    [found] = loads_record(text).warnings
    assert warning in found
    with pytest.warns(UserWarning, match=warning):
        loads(text)


@pytest.mark.parametrize(
    "text",
    [
        CLEAN,
        swap("cards: 9", "cards: 0"),
        swap("[dragon]\n    hidden_cards: 9", "[]"),
        CLEAN.partition("    hidden_cards")[0],
    ],
)
def test_a_hand_that_is_meant_to_be_short_gets_no_warning(text):
    assert loads_record(text).warnings == ()


@pytest.mark.parametrize(("square", "rules"), [("g7", "maze-puzzle"), ("g4", "labyrinth")])
def test_pawns_that_may_share_a_tile_get_no_warning(square, rules):
    text = swap("name: red", "name: red\n    at: g4").replace("g4", square)
    assert loads_record(f"{text}rules: {rules}").warnings == ()


def test_a_bad_position_in_a_batch_gets_an_error_in_its_place(mazesolve):
    solo = (Path(__file__).parents[2] / "examples/solitaire.yaml").read_text(encoding="utf-8")
    text = "---\n".join([swap("11||4||", "11"), solo, "oops\n", solo])
    result = mazesolve("par", "-", "--json", stdin=text.encode("utf-16"))
    first, second, third, fourth = map(json.loads, result.stdout.splitlines())
    assert result.exit_code == 2
    assert first == {
        "error": {"file": "<stdin>", "line": 5, "message": "row 4 has 2 tiles, needs 7"}
    }
    assert third["error"]["line"] == text.splitlines().index("oops") + 1
    assert second["proven"]
    assert second["line"] == fourth["line"]


def test_load_all_gives_the_good_positions_before_it_fails(tmp_path):
    (tmp_path / "two").write_text(CLEAN + "---\nspare: NE\n")
    positions = load_all(tmp_path / "two")
    assert next(positions) == loads(CLEAN)
    with pytest.raises(FileError, match="line 18"):
        next(positions)


@pytest.mark.parametrize("command", ["show", "best-move", "heatmap", "review"])
def test_control_characters_in_names_never_reach_the_terminal(mazesolve, command):
    odd = r"\e]0;\a\x9b\r\u202e"
    text = swap("name: red", f'name: "{odd}"\n    home: a1').replace("dragon", f'"d{odd}"')
    text = text.replace("    hidden_cards: 9\n", "") + f'title: "{odd}"\nmoves: [b1:NES:a1, d1:NS]'
    result = mazesolve(command, "-", stdin=text)
    assert result.exit_code == 0
    assert "\\x1b" in result.stderr
    assert result.output.replace("\n", "").isprintable()
