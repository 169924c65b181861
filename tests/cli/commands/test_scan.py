import json

import numpy as np
import pytest
from PIL import Image

from mazesolve import load, loads, scan
from mazesolve.game.squares import SPARE, Square
from mazesolve.photo import scanning
from mazesolve_cli.main import cli
from referee import DATA
from snapshots import Scene, snapshot

EXAMPLE = load(DATA / "at-the-table.yaml")
PHOTO = snapshot(1, Scene.of(EXAMPLE), easy=True)
# Rules, corner, players, red's square and cards, blue's, last slide, slides, seat, card.
ANSWERS = ["", "", "", "", "10", "", "11", "f7", "", "", "b6"]


@pytest.fixture
def picture(tmp_path):
    path = tmp_path / "table.jpg"
    path.write_bytes(PHOTO.encoded())
    return path


@pytest.fixture
def covered(picture):
    """The grid alone, so with no spare, and with a thumb on b4."""
    flat = scan(picture).straightened
    flat.paste((200, 150, 130), (100, 300, 200, 400))
    flat.save(picture)
    return picture


def assert_is_the_example(position):
    assert position.board.tiles[:SPARE] == EXAMPLE.board.tiles[:SPARE]
    assert position.board.spare.shape is EXAMPLE.board.spare.shape
    assert position.players == EXAMPLE.players


def test_the_output_is_a_position_file_and_nothing_is_kept(mazesolve, picture):
    result = mazesolve("scan", picture)
    assert (result.exit_code, result.stderr) == (0, "")
    assert_is_the_example(loads(result.stdout))
    assert list(picture.parent.iterdir()) == [picture]


def test_json_from_standard_input_with_corners(mazesolve):
    corners = ",".join(map(str, PHOTO.corners.ravel()))
    result = mazesolve("scan", "-", "--json", "--corners", corners, stdin=PHOTO.encoded())
    answer = json.loads(result.stdout)
    assert answer["board"] == list(PHOTO.scene.board)
    assert set(answer["doubtful"]) <= {"a2", "g4"}  # under the pawns
    assert answer["spare"] == EXAMPLE.board.spare.shape.value
    assert abs(answer["corners"] - PHOTO.corners).max() < 5


def test_a_closed_standard_input_is_an_error(monkeypatch, capsys):
    monkeypatch.setattr("sys.stdin", None)
    assert cli(["scan", "-"], standalone_mode=False) == 2
    assert capsys.readouterr().err == "Error: -: cannot read it: standard input is closed\n"


def test_a_doubtful_tile_is_named_and_framed(mazesolve, covered, tmp_path):
    result = mazesolve("scan", covered, "--out", tmp_path / "check.png")
    assert "check 1 doubtful tile: b4" in result.stderr
    assert "doubtful tiles: b4" in result.stdout
    assert "not seen; a guess from the mix" in result.stdout
    rows, columns = (np.array(Image.open(tmp_path / "check.png")) == (230, 0, 126)).all(2).nonzero()
    assert (columns.min(), rows.min(), columns.max(), rows.max()) == (136, 336, 236, 436)


def test_out_replaces_its_own_picture_but_never_the_photo(mazesolve, picture, tmp_path):
    for _ in range(2):
        assert mazesolve("scan", picture, "--out", tmp_path / "check.jpg").exit_code == 0
    assert mazesolve("scan", picture, "--out", picture).exit_code == 2
    assert picture.read_bytes() == PHOTO.encoded()


def test_no_board_gives_status_2_and_advice(mazesolve, picture):
    Image.new("RGB", (300, 300), "tan").save(picture)
    result = mazesolve("scan", picture, "--json")
    assert result.exit_code == 2
    assert "Take it from above" in json.loads(result.stdout)["error"]["message"]


def test_without_the_extra_both_commands_say_how_to_get_it(mazesolve, picture, monkeypatch):
    monkeypatch.setattr(scanning, "find_spec", lambda _module: None)
    for arguments in (["scan"], ["enter", picture.with_suffix(".yaml"), "--photo"]):
        result = mazesolve(*arguments, picture)
        assert result.exit_code == 2
        assert "mazesolve[photo]" in result.stderr


def test_enter_asks_for_no_tile_of_a_clear_photo(type_into, picture, tmp_path):
    result = type_into(["enter", tmp_path / "new.yaml", "--photo", picture], *ANSWERS)
    assert "The tile on" not in result.stdout
    assert_is_the_example(load(tmp_path / "new.yaml"))


def test_enter_asks_for_just_the_doubtful_tile_and_the_spare(type_into, covered, tmp_path):
    right = EXAMPLE.board.tiles[Square.parse("b4")]
    lines = [right.turned(1).key, "back", right.key, "", *ANSWERS]
    lines[7], lines[9] = "a2", "g4"
    result = type_into(["enter", tmp_path / "new.yaml", "--photo", covered], *lines)
    assert result.stdout.count("The tile on") == result.stdout.count("The tile on b4") == 2
    assert_is_the_example(load(tmp_path / "new.yaml"))
