"""`play FILE MOVE...`"""

import json
from pathlib import Path

import pytest

from mazesolve import deal, dumps, load, loads, par
from referee import DATA

MOVES = ["b1:NES:a2", "card blue skull", "b1 5 g3"]


@pytest.fixture
def solved(tmp_path):
    position = deal(seed=1, cards=3)
    path = tmp_path / "deal.yaml"
    path.write_text(dumps(position))
    return path, [str(move) for move in par(position).line]


def test_the_new_file_is_printed_and_saved_only_on_request(mazesolve, game):
    before, expected = game.read_text(), load(game)
    for move in MOVES:
        expected = expected.play(move)
    printed = mazesolve("play", game, *MOVES).stdout
    assert (loads(printed), game.read_text()) == (expected, before)
    assert printed.startswith(before)
    assert mazesolve("play", game, *MOVES, "--save").stdout == game.read_text() == printed


def test_a_claimed_solution_is_checked(mazesolve, solved):
    path, line = solved
    won = json.loads(mazesolve("play", path, *line, "--json").stdout)
    assert (won["winner"], won["scores"]) == ("red", {"red": 100 * (30 - len(line))})
    short = json.loads(mazesolve("play", path, *line[:-1], "--json").stdout)
    assert (short["winner"], short["scores"], short["over"]) == (None, {"red": 0}, False)


@pytest.mark.parametrize("gap", [" ", ", ", "\n"])
def test_a_pasted_line_of_moves_may_be_one_argument(mazesolve, solved, gap):
    path, line = solved
    assert json.loads(mazesolve("play", path, gap.join(line), "--json").stdout)["moves"] == line


def test_json_needs_no_moves_and_never_prompts(mazesolve, solved):
    path, line = solved
    assert "red wins" in mazesolve("play", path, *line, "--save").stderr
    assert json.loads(mazesolve("play", path, "--json").stdout)["winner"] == "red"


@pytest.mark.parametrize(
    ("move", "cause"),
    [("b7:NS:g4", "would undo"), ("sideways", "is not a move"), ("card blue owl", "say where")],
)
def test_one_bad_move_saves_none(mazesolve, game, move, cause):
    before = game.read_bytes()
    result = mazesolve("play", game, MOVES[0], move, "--save", "--json")
    message = json.loads(result.stdout)["error"]["message"]
    assert (result.exit_code, game.read_bytes()) == (2, before)
    assert message.startswith("move 2: ")
    assert cause in message


def test_standard_input_can_be_played_on_but_not_saved(mazesolve, game):
    text = game.read_text()
    assert loads(mazesolve("play", "-", MOVES[0], stdin=text).stdout) == load(game).play(MOVES[0])
    assert mazesolve("play", "-", MOVES[0], "--save", stdin=text).exit_code == 2


def test_a_file_of_many_positions_is_answered_for_each_and_never_rewritten(mazesolve, game):
    text = game.read_text()
    game.write_text("---\n".join([text, (DATA / "four-players.yaml").read_text(), text]))
    before = game.read_bytes()
    result = mazesolve("play", game, MOVES[0], "--json")
    answers = [json.loads(line) for line in result.stdout.splitlines()]
    assert ["error" in answer for answer in answers] == [False, True, False]
    assert mazesolve("play", game, MOVES[0]).stdout.count("board:") == 2
    for arguments in ([MOVES[0], "--save"], []):
        refused = mazesolve("play", game, *arguments, stdin="b1 4\n")
        assert "a second position" in refused.stderr
        assert (refused.exit_code, game.read_bytes()) == (2, before)


def test_a_file_of_many_positions_is_not_read_again_for_each(mazesolve, game, monkeypatch):
    game.write_text("---\n".join([game.read_text()] * 6))
    opened, real_open = [], Path.open
    monkeypatch.setattr(
        Path, "open", lambda path, *mode: opened.append(path) or real_open(path, *mode)
    )
    assert mazesolve("play", game, "b1:NES:a2").stdout.count("- b1:NES:a2") == 6
    assert opened.count(game) == 1
