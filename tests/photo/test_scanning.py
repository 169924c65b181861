import io
import json

import numpy as np
import pytest
from PIL import Image

from artwork import STYLES
from grading import MEASURING_SEEDS, Tally, read_made_up_photos
from mazesolve import NotationError, deal, load, scan
from mazesolve.files.loading import loads_record
from mazesolve.game.squares import CORNERS, LOOSE_PLACES, SPARE, Square
from mazesolve.photo.scanning import NoBoardError
from mazesolve.photo.writing import position_file
from referee import DATA
from snapshots import Scene, snapshot

EXAMPLE = load(DATA / "at-the-table.yaml")


@pytest.fixture(scope="module")
def photo():
    return snapshot(1, Scene.of(EXAMPLE), easy=True)


def test_hard_photos_are_read_and_the_errors_are_marked():
    """Ten of each style, so chance moves the share by 5 points. `make bench` holds 308 to 95%."""
    tally, rest = read_made_up_photos(MEASURING_SEEDS[: 10 * len(STYLES)])
    assert tally.exact >= 0.9 * tally.boards
    assert tally.unmarked <= 0.01 * tally.wrong
    assert tally.marked <= 3 * tally.boards
    for found in rest.values():
        assert found.right >= 0.5 * found.shown
        assert found.wrong <= 0.05 * found.shown


def test_the_grading_notices_a_wrong_tile(photo):
    tally = Tally()
    tally.read(photo.encoded(), ("┌│┬│┬└┐", *photo.scene.board[1:]), photo.corners)
    assert (tally.exact, tally.wrong, tally.unmarked) == (0, 1, 1)


def test_a_gentle_photo_gives_the_whole_table(photo):
    found = scan(photo.encoded())
    assert found.tiles == EXAMPLE.board.tiles[:SPARE]
    assert found.doubtful == ()
    assert found.spare is EXAMPLE.board.spare.shape
    assert found.top_left == EXAMPLE.top_left
    assert found.pawns == {player.name: player.at for player in EXAMPLE.players}
    assert abs(found.corners - photo.corners).max() < 5
    assert json.loads(json.dumps(found.to_dict()))["board"] == list(photo.scene.board)


@pytest.mark.parametrize("marked", [4, 2, 0])
def test_homes_in_another_order_are_read_one_by_one_or_left_out(marked):
    scene = Scene.of(EXAMPLE)
    scene.homes = dict(zip(CORNERS[:marked], ("red", "blue", "green", "yellow"), strict=False))
    found = scan(snapshot(1, scene, easy=True).encoded())
    assert found.homes == {colour: corner for corner, colour in scene.homes.items()}
    assert found.top_left is None
    text = position_file(found)
    assert "\ntop_left" not in text
    assert text.count("home not seen") == 2 * (marked == 0)
    homes = {player.name: player.home for player in loads_record(text).position.players}
    assert not marked or homes == {"red": CORNERS[0], "blue": CORNERS[1]}


@pytest.mark.parametrize("quarters", [1, 2, 3])
def test_a_photo_on_its_side_is_read_as_it_lies(quarters):
    photo = snapshot(7)
    pixels, corners = photo.pixels, photo.corners
    for _ in range(quarters):
        corners = np.c_[corners[:, 1], pixels.shape[1] - corners[:, 0]]
        pixels = np.rot90(pixels)
    tally = Tally()
    tally.read(encoded(pixels), photo.scene.board, corners)
    assert tally.exact


@pytest.mark.parametrize("seed", [50_026, 50_033])
def test_floors_that_differ_from_the_walls_mostly_in_hue(seed):
    photo = snapshot(seed)
    assert abs(scan(photo.encoded()).corners - photo.corners).max() < 20


def test_a_screenshot_of_the_grid_alone(photo):
    assert scan(encoded(scan(photo.encoded()).straightened)).board == photo.scene.board


def test_a_covered_tile_is_doubtful(photo):
    flat = np.array(scan(photo.encoded()).straightened)
    flat[300:400, 100:200] = 200, 150, 130
    assert Square.parse("b4") in scan(encoded(flat)).doubtful


def test_a_board_of_another_mix_is_not_bent_to_the_box():
    photo = snapshot(2, Scene.of(deal(seed=1, mix="6/14/14")), easy=True)
    assert scan(photo.encoded()).board == photo.scene.board


def test_rough_corners_will_do_in_either_direction(photo):
    rough = photo.corners + np.array([[9, -8], [-7, 9], [8, 8], [-9, 6]])
    for corners in (rough, rough[[0, 3, 2, 1]]):
        assert scan(photo.encoded(), corners=corners).board == photo.scene.board


def test_the_first_corner_is_a1(photo):
    found = scan(photo.encoded(), corners=np.roll(photo.corners, 2, axis=0))
    assert found.tiles == tuple(tile.turned(2) for tile in reversed(EXAMPLE.board.tiles[:SPARE]))


@pytest.mark.parametrize(
    ("corners", "message"),
    [
        ("1,2,3", "is not four corners"),
        ("0,0,9,0,9,9,0,nan", "is not four corners"),
        ("0,0,500,500,500,0,0,500", "go round the grid in order"),
        ("5,5,5,5,5,5,5,5", "go round the grid in order"),
        ("0,0,1e9,0,500,500,0,500", "far outside the picture"),
    ],
)
def test_bad_corners(photo, corners, message):
    with pytest.raises(NotationError, match=message):
        scan(photo.encoded(), corners=corners)


@pytest.mark.parametrize("corners", ["0,0,90,0,90,90,0,90", "0,0,2,0,2,2,0,2"])
def test_corners_beside_the_board(photo, corners):
    with pytest.raises(NoBoardError, match="between those corners"):
        scan(photo.encoded(), corners=corners)


def test_a_board_without_its_loose_tiles_is_no_board():
    scene = Scene.of(EXAMPLE)
    scene.tiles = tuple(
        None if place in LOOSE_PLACES and place != SPARE else tile
        for place, tile in enumerate(scene.tiles)
    )
    with pytest.raises(NoBoardError, match="all 49 tiles in place"):
        scan(snapshot(0, scene, easy=True).encoded())


def encoded(pixels):
    file = io.BytesIO()
    Image.fromarray(np.asarray(pixels)).save(file, "PNG", compress_level=1)
    return file.getvalue()
