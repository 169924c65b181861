"""`show` and `heatmap` as a user runs them."""

import json

import pytest

from mazesolve import deal, dumps, heatmap, load, loads
from referee import DATA, ROOT

FOUR, TABLE = DATA / "four-players.yaml", DATA / "at-the-table.yaml"


def objects(result):
    return [json.loads(line) for line in result.stdout.splitlines()]


def test_show_draws_the_position_after_the_moves(mazesolve):
    result = mazesolve("show", "-", stdin=FOUR.read_text() + "title: Friday\nmoves: [f7:NEW:e5]\n")
    assert result.exit_code == 0
    assert result.stdout.startswith("Friday\n\n")
    assert "To move: blue. Last push: f7." in result.stdout


def test_show_gives_the_task_of_a_puzzle_and_can_be_pasted_back(mazesolve):
    puzzle = min((ROOT / "puzzles").glob("*.yaml"))
    shown = mazesolve("show", puzzle).stdout
    assert "\nTask: " in shown
    block = "".join(f"  {line}\n" for line in shown.splitlines())
    pasted = loads(f"board: |\n{block}spare: NE\nplayers: [red]\n")
    assert pasted.board.tiles[:49] == load(puzzle).board.tiles[:49]


def test_show_json(mazesolve):
    four, table = objects(mazesolve("show", FOUR, TABLE, "--json"))
    assert four["board"][0] == ["ES", "EW", "ESW", "ES", "ESW", "NE", "SW"]
    assert (four["to_move"], four["banned_arrow"], four["relics"]["ghost"]) == (
        "yellow",
        "g2",
        "spare",
    )
    assert (table["players"][0]["cards"], table["players"][0]["hidden_cards"]) == (["b6"], 9)


@pytest.mark.parametrize(
    ("kind", "own_keys"),
    [
        ("turns", set()),
        ("ways", {"arrows"}),
        ("safety", {"safety", "moves"}),
        ("threat", {"threat", "rivals"}),
    ],
)
def test_every_kind_has_the_promised_keys(mazesolve, kind, own_keys):
    (answer,) = objects(mazesolve("heatmap", TABLE, "--kind", kind, "--json"))
    assert answer == heatmap(load(TABLE), kind=kind).to_dict()
    assert own_keys <= answer.keys()
    assert [list(map(len, answer[key])) for key in ("turns", "ways")] == [[7] * 7] * 2
    assert answer["tiles"][5][1] == 2  # red's card, on b6
    assert answer["relics"].keys() == load(TABLE).relics.keys()


def test_player(mazesolve):
    assert "Fewest turns for green" in mazesolve("heatmap", FOUR, "--player", "Green").stdout


def test_a_mean_goes_on_past_a_bad_position(mazesolve, tmp_path):
    texts = [dumps(deal(players=2)), "board: 1\n", dumps(deal()), dumps(deal(index=1, players=2))]
    flags = ["--average", "--kind", "threat", "--json", "--out", tmp_path / "mean.svg"]
    result = mazesolve("heatmap", "-", *flags, stdin="---\n".join(texts))
    broken, alone, mean = objects(result)
    assert result.exit_code == 2
    assert "error" in broken
    assert "needs a rival" in alone["error"]["message"]
    assert (mean["positions"], mean["turns"][0][0]) == (2, 1)
    assert (tmp_path / "mean.svg").exists()


def test_a_mean_of_nothing_is_only_the_error(mazesolve, tmp_path):
    result = mazesolve("heatmap", tmp_path / "missing.yaml", "--average")
    assert (result.exit_code, result.stdout, result.stderr.count("\n")) == (2, "", 1)


@pytest.mark.parametrize(
    ("name", "files", "warned"),
    [("a.svg", ["a.svg"], True), ("{n}.svg", ["1.svg", "2.svg"], False)],
)
def test_pictures_of_a_batch(mazesolve, tmp_path, name, files, warned):
    result = mazesolve("show", FOUR, TABLE, "--out", tmp_path / name)
    assert result.exit_code == 0
    assert sorted(path.name for path in tmp_path.iterdir()) == files
    assert ("only the first" in result.stderr) == warned


@pytest.mark.parametrize("command", ["show", "heatmap"])
def test_a_bad_picture_name_is_refused_before_any_work(mazesolve, tmp_path, command):
    result = mazesolve(command, FOUR, "--out", tmp_path / "board.bmp")
    assert (result.exit_code, result.stdout) == (2, "")
    assert "ends in .png, .svg, .pdf or .gif" in result.stderr
