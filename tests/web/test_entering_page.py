"""Entering a real table and catching up with it, in a real Chromium."""

import io
import re
from dataclasses import replace

import pytest
from PIL import Image
from playwright.sync_api import expect

import mazesolve
from mazesolve.game.squares import LOOSE_PLACES, SQUARES, Square
from mazesolve.game.tiles import Tile
from mazesolve.photo import scanning
from page_scenes import TABLE, TEXT, answer_the_doubts, open_game, record, show_picture
from snapshots import Scene, snapshot

pytestmark = pytest.mark.browser
on_a_phone = pytest.mark.parametrize("size", ["phone"])
DEALT = mazesolve.deal(seed=7, players=2)


def shown(board):
    return [str(board[square]) for square in SQUARES]


def turned(tiles):
    """Squares given row by row, after a quarter turn clockwise."""
    return [str(Tile.parse(tiles[7 * (6 - s.column) + s.row]).turned()) for s in SQUARES]


def type_the_tiles(visitor, board):
    visitor.press("Enter a board", exact=False)
    visitor.answer("start", "Tap the tiles")
    for place in LOOSE_PLACES:  # on the keypad alone
        visitor.page.keyboard.press(board[place].key.replace("|", "5").replace("-", "0"))


@pytest.mark.parametrize("size", ["desktop"])
def test_entering_a_board(visitor, folder):
    visitor.press("Enter a board", exact=False)
    visitor.answer("start", "Tap the tiles")
    for count, place in enumerate(LOOSE_PLACES):
        if count == 3:
            visitor.page.reload()  # which loses nothing
        if count < 5:
            visitor.is_asked(f"tile {place}")
            visitor.lay(TABLE.board[place])
        else:
            visitor.page.keyboard.press(TABLE.board[place].key)
    visitor.answer("tiles", "It matches")
    visitor.answer("lie", "book")
    visitor.answer("box", "Maze Puzzle")
    visitor.answer("colours", "Next")
    visitor.answer("user", "red")
    visitor.point("home red", "a1")
    visitor.point("home blue", "g7")
    visitor.answer("begun", "Yes")
    visitor.point("pawn red", "a2")
    visitor.point("pawn blue", "g4")
    visitor.answer("next 0", "red")
    visitor.answer("levels", "Next")
    visitor.choose("Cards of red", "10")
    visitor.choose("Cards of blue", "11")
    visitor.page.reload()
    visitor.answer("cards", "Next")
    visitor.point("place goal", "b6")
    visitor.is_asked("last")
    visitor.push("f7")
    visitor.answer("ready", "Follow this game")

    visitor.is_asked("push")
    assert visitor.position(folder) == replace(TABLE, slides_unknown=True)
    visitor.open("", "enter")
    visitor.is_asked("start")  # the draft has gone into the file


@on_a_phone
def test_any_colour_sits_in_any_corner_and_plays_in_any_order(visitor, folder):
    type_the_tiles(visitor, mazesolve.deal(seed=1, mix="13/15/6").board)
    visitor.is_asked("tiles")
    expect(visitor.control("It matches")).to_be_visible()
    expect(visitor.page.locator(".prompt .fault")).to_have_text("")  # real boxes hold that mix
    visitor.press("It matches")
    visitor.answer("lie", "helmet")
    visitor.answer("box", "Labyrinth")
    visitor.answer("colours", "green")
    visitor.answer("colours", "yellow")
    visitor.answer("colours", "Next")
    visitor.answer("user", "green")
    homes = {"red": "a7", "blue": "a1", "green": "g7", "yellow": "g1"}
    for colour, corner in homes.items():
        visitor.point(f"home {colour}", corner)
    visitor.answer("begun", "Not yet")
    for seat, colour in enumerate(("blue", "green", "red")):
        visitor.answer(f"next {seat}", colour)
    for colour, level in zip(homes, "1447", strict=True):
        visitor.choose(f"How well {colour} plays", level)
    visitor.answer("levels", "Next")
    expect(visitor.control("Even the chances")).to_be_visible()
    visitor.answer("cards", "Next")
    visitor.answer("place goal", "On the spare")
    visitor.page.get_by_label("Name of green").fill("Anna")
    visitor.answer("ready", "Follow this game")

    visitor.is_asked("push")
    position = visitor.position(folder)
    assert [(p.name, str(p.home), str(p.at), p.level) for p in position.players] == [
        ("blue", "a1", "a1", 4),
        ("Anna", "g7", "g7", 4),
        ("red", "a7", "a7", 1),
        ("yellow", "g1", "g1", 7),
    ]
    assert visitor.pawns()[1] == "green g7"
    assert (position.to_move, position.rules.share_tiles) == (0, True)
    assert [str(goal) for seat in range(4) for goal in position.goal_of(seat)] == ["spare"]
    assert position.goal_of(1)
    assert str(position.relics["helmet"]) == "c1"


@on_a_phone
def test_crossings_dead_ends_and_other_fixed_tiles_can_be_entered(visitor):
    type_the_tiles(visitor, TABLE.board)
    for square, tile in (("b2", "NESW"), ("c3", "S")):
        visitor.point("tiles", square)
        visitor.answer(f"tile {square}", "Other tiles")
        visitor.lay(tile)
        assert visitor.tiles()[Square.parse(square)] == tile
    visitor.sees("The fixed tile on c3")
    visitor.sees("1 crossing more")


@on_a_phone
def test_nothing_that_was_entered_from_a_photo_is_lost(visitor, folder):
    visitor.press("Enter a board", exact=False)
    show_picture(visitor, snapshot(1, Scene.of(DEALT), easy=True).encoded())
    answer_the_doubts(visitor, DEALT.board)
    visitor.tap("d4")
    visitor.lay(fix := DEALT.board[SQUARES[24]].turned())
    tiles = shown(DEALT.board.with_tile(SQUARES[24], fix))

    visitor.press("Corners")
    visitor.press("Read it again")
    answer_the_doubts(visitor, DEALT.board)
    assert visitor.tiles() == tiles
    visitor.press("Clear")
    visitor.is_asked("start")
    visitor.page.reload()
    visitor.press("Undo")
    assert visitor.tiles() == tiles
    visitor.press("Photo")
    expect(visitor.page.get_by_role("img", name="The photo").locator("image")).to_be_visible()
    visitor.press("Board")

    visitor.answer("tiles", "It matches")
    visitor.answer("lie", "book")
    visitor.answer("box", "Labyrinth")
    visitor.answer("colours", "Next")
    visitor.answer("user", "blue")
    visitor.point("home red", "a1")
    visitor.point("home blue", "g7")
    visitor.answer("begun", "Yes")
    visitor.point("pawn red", "b3")
    visitor.answer("pawn blue", "g7 is right")
    visitor.answer("next 0", "blue")
    visitor.answer("levels", "Next")
    visitor.choose("Cards of red", "5")
    visitor.answer("cards", "Next")
    visitor.point("place goal", "c3")
    visitor.is_asked("last")
    visitor.push("b1")
    visitor.is_asked("ready")

    visitor.press("Playing: blue, red", exact=False)
    visitor.answer("colours", "yellow")
    visitor.answer("colours", "Next")
    visitor.point("home yellow", "g1")
    visitor.answer("pawn yellow", "g1 is right")
    visitor.answer("next 0", "blue")
    visitor.answer("next 1", "red")
    visitor.answer("levels", "Next")
    visitor.answer("cards", "Next")
    visitor.press("Turn")
    visitor.answer("ready", "Follow this game")

    visitor.is_asked("push")
    position = visitor.position(folder)
    assert shown(position.board) == turned(tiles)
    assert [(p.name, str(p.home), str(p.at)) for p in position.players] == [
        ("blue", "a7", "a7"),
        ("red", "g1", "e2"),
        ("yellow", "g7", "g7"),
    ]
    assert position.hands[1].left == 5
    assert position.relics.name_on(*position.goal_of(0)) == "crown"
    assert str(position.last_slide) == "g2"
    assert [path.suffix for path in folder.iterdir()] == [".yaml"]


@on_a_phone
def test_a_doubt_about_a_photo_stays_until_it_is_answered(visitor, monkeypatch):
    def doubting(*arguments, **options):
        return replace(scanning.scan(*arguments, **options), doubtful=(SQUARES[1], SQUARES[8]))

    monkeypatch.setattr("mazesolve_web.photos.scan", doubting)
    visitor.press("Enter a board", exact=False)
    show_picture(visitor, snapshot(1, Scene.of(DEALT), easy=True).encoded())
    visitor.point("tile b1", "d4")
    visitor.answer("tile d4", "It is right")
    visitor.answer("tile b1", "It is right")
    visitor.is_asked("tile b2")
    expect(visitor.control("It matches")).to_have_count(0)


def test_dragging_the_corners_when_the_grid_is_missed(visitor, monkeypatch):
    monkeypatch.setattr("mazesolve.photo.locating.find_board", lambda picture: None)
    shot = snapshot(2, easy=True)
    visitor.press("Enter a board", exact=False)
    show_picture(visitor, shot.encoded())
    visitor.sees("No board was found")
    frame = visitor.page.locator(".corners image").bounding_box()
    scale = frame["width"] / shot.pixels.shape[1]
    for name, (x, y) in zip(("a1", "g1", "g7", "a7"), shot.corners.tolist(), strict=True):
        ring = visitor.page.get_by_label(f"Corner {name}").locator("circle").first
        visitor.drag(ring, frame["x"] + x * scale, frame["y"] + y * scale)
    visitor.press("Read it again")
    answer_the_doubts(visitor, shot.scene.tiles)
    assert visitor.tiles() == shown(shot.scene.tiles)


@on_a_phone
def test_without_the_extra_the_camera_says_how_to_get_it(visitor, monkeypatch):
    monkeypatch.setattr(scanning, "is_installed", lambda: False)
    visitor.press("Enter a board", exact=False)
    visitor.press("Take a photo")
    visitor.sees("[photo]")


@on_a_phone
def test_a_catch_up_outlives_a_reload_and_a_change_of_its_file(visitor, folder):
    open_game(visitor, folder)
    visitor.press("Fix")
    visitor.answer("fix", "Missed turns")
    visitor.answer("start", "Tap the tiles")
    visitor.point("tiles", "d4")
    visitor.lay("EW")
    visitor.answer("tiles", "It matches")
    visitor.answer("missed", "3")
    visitor.point("pawn red", "c3")
    visitor.page.reload()
    visitor.is_asked("pawn blue")
    (folder / "game.yaml").write_text(record(TABLE, ["b1:NES:a2"]), "utf-8")
    visitor.answer("changed", "Go on")
    visitor.answer("missed", "2")
    visitor.point("pawn blue", "e5")
    visitor.choose("Cards of blue", "10")
    visitor.answer("cards", "Next")
    visitor.point("place b7", "d2")
    visitor.is_asked("last")
    visitor.push("d7")
    visitor.answer("ready", "Go on from here")

    visitor.is_asked("push")
    now = visitor.position(folder)
    assert now.board == TABLE.board.with_tile(SQUARES[24], Tile.parse("EW"))
    assert ([str(player.at) for player in now.players], now.hands[1].left) == (["c3", "e5"], 10)
    assert (now.mover.name, now.slides_made, str(now.last_slide)) == ("blue", 3, "d7")
    assert now.goal_of(0) == (Square.parse("d2"),)


@on_a_phone
def test_after_a_missed_card_the_new_goal_is_asked_for_and_kept(visitor, folder):
    later = mazesolve.deal(seed=8, players=2)
    open_game(visitor, folder, mazesolve.dumps(DEALT.seen_by(0)), "catch-up")
    from_the_side = io.BytesIO()
    pixels = snapshot(1, Scene.of(later), easy=True).pixels
    Image.fromarray(pixels).rotate(90, expand=True).save(from_the_side, "jpeg", quality=95)
    show_picture(visitor, from_the_side.getvalue())
    answer_the_doubts(visitor, later.board)
    visitor.answer("tiles", "It matches")
    visitor.answer("missed", "Not sure")
    visitor.answer("pawn red", "a1 is right")
    visitor.answer("pawn blue", "g7 is right")
    visitor.choose("Cards of red", "11")
    visitor.answer("cards", "Next")
    visitor.answer("mover", "red")
    visitor.answer("last", "Not sure")
    visitor.answer("ready", "Go on from here")
    visitor.point("goal", "d4")

    now = visitor.position(folder)
    assert shown(now.board) == shown(later.board)
    assert (now.goal_of(0), now.hand.collected) == ((SQUARES[24],), DEALT.hand.cards[:1])
    visitor.sees(re.compile(r"Slides: \d+ or more"))


@on_a_phone
def test_a_catch_up_in_free_order_asks_which_card_was_collected(visitor, folder):
    text = re.sub(r"cards: \[b6\]", "cards: [crown, ring]", TEXT)
    start = replace(mazesolve.loads(text), rules=replace(TABLE.rules, free_order=True))
    open_game(visitor, folder, mazesolve.dumps(start), "catch-up")
    visitor.answer("start", "Tap the tiles")
    visitor.answer("tiles", "It matches")
    visitor.answer("missed", "2")
    visitor.answer("pawn red", "a2 is right")
    visitor.answer("pawn blue", "g4 is right")
    visitor.choose("Cards of red", str(start.hand.left - 1))
    visitor.answer("cards", "Next")
    visitor.answer("collected red", "ring")
    visitor.answer("collected red", "Next")
    visitor.answer("last", "Not sure")
    visitor.answer("ready", "Go on from here")
    visitor.is_asked("push")
    hand = visitor.position(folder).hand
    assert (hand.cards, hand.collected) == (("crown",), ("ring",))


@on_a_phone
def test_a_catch_up_asks_whether_a_player_at_home_without_cards_has_won(visitor, folder):
    open_game(visitor, folder, mazesolve.dumps(TABLE.play("card red crown")), "catch-up")
    visitor.answer("start", "Tap the tiles")
    visitor.answer("tiles", "It matches")
    visitor.answer("missed", "2")
    visitor.answer("pawn red", "a2 is right")
    visitor.point("pawn blue", "g7")
    visitor.choose("Cards of blue", "0")
    visitor.answer("cards", "Next")
    visitor.answer("last", "Not sure")
    visitor.answer("finished blue", "Yes")
    visitor.answer("ready", "Go on from here")
    visitor.sees("blue wins")
    expect(visitor.page.locator(".trophy use")).to_have_attribute("href", "#relic-ghost")
