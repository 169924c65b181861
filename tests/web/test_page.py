"""The page in a real Chromium. A test with `visitor` runs on a phone and on a desktop."""

import io
import logging
import random
import re
import threading
from dataclasses import replace

import pytest
from PIL import Image
from playwright.sync_api import expect

import mazesolve
from mazesolve.game.squares import LOOSE_PLACES, SQUARES, Square
from mazesolve.photo import scanning
from mazesolve_web import routes
from referee import DATA
from snapshots import Scene, snapshot

pytestmark = pytest.mark.browser
at_one_size = pytest.mark.parametrize("size", ["desktop"])

TEXT = (DATA / "at-the-table.yaml").read_text("utf-8")
TABLE = mazesolve.loads(TEXT)


def open_game(visitor, folder, text=TEXT, screen="game"):
    (folder / "game.yaml").write_text(text, "utf-8")
    visitor.page.evaluate(f"location.hash = '{screen}/game.yaml'")
    if screen == "game":
        visitor.waits()


def record(start, moves):
    return mazesolve.dumps(start) + "moves:\n" + "".join(f"  - {move}\n" for move in moves)


def best(position):
    return mazesolve.best_move(position, blind=True, nodes=2000).move


def deal(visitor, mode, cards, seed, **seats):
    visitor.press("Play", exact=False)
    visitor.press(mode)
    for colour, who in seats.items():
        visitor.choose(f"Who plays {colour}", who)
    visitor.page.get_by_label("Cards each").fill(str(cards))
    visitor.touch(visitor.page.get_by_text("More choices"))
    visitor.page.get_by_label("Seed").fill(str(seed))
    visitor.press("Deal")


def show_picture(visitor, picture):
    with visitor.page.expect_file_chooser() as camera:
        visitor.press("Take a photo")
    camera.value.set_files({"name": "table.jpg", "mimeType": "image/jpeg", "buffer": picture})


def answer_the_doubts(visitor, tiles):
    visitor.sees("New photo")
    prompt = visitor.page.locator(".seat > strong")
    while asked := re.search(r"(spare|\w\d)\? \d+ to check", prompt.inner_text()):
        visitor.lay(tiles[Square.parse(asked[1])])


# The six uses.


def test_entering_a_board(visitor, folder):
    visitor.press("Enter a board", exact=False)
    visitor.sees("16 left")
    for count, place in enumerate(LOOSE_PLACES):
        if count == 5:
            visitor.page.reload()  # which loses nothing
            visitor.sees(f"Which tile lies on {place}?")
        if visitor.has_touch or count < 6:
            visitor.lay(TABLE.board[place])
        else:
            visitor.page.keyboard.press(TABLE.board[place].key)
    expect(visitor.page.get_by_text("0 left", exact=True)).to_have_count(3)
    visitor.press("Next: the players")
    for square in ("a2", "g4", "b6"):  # red, blue, and the goal
        visitor.tap(square)
    visitor.push("f7")
    visitor.choose("Cards of red", "10")
    visitor.choose("Cards of blue", "11")
    visitor.press("Follow this game")

    assert visitor.position(folder) == TABLE


def test_following_a_game(visitor, folder):
    visitor.press("Paste a position")
    visitor.page.get_by_label("Position file").fill(TEXT)
    visitor.press("Open it")
    visitor.waits()
    visitor.push("f1")
    visitor.sees("would undo the last push")
    visitor.press("Nudge")
    visitor.sees("Look at")
    visitor.press("Best")
    visitor.sees("to win")
    visitor.touch(visitor.page.locator(".option").nth(1))
    expect(visitor.page.locator(".route:not(.past)")).to_have_count(1)
    visitor.press("Take back")
    visitor.press("Maps")
    visitor.press("Goals")
    expect(visitor.page.locator(".belief")).to_contain_text("%")
    assert visitor.position(folder) == TABLE  # tried, and not played

    first = mazesolve.best_move(TABLE, target="b6").move
    middle = TABLE.play(first)
    reply, second = next(
        (reply, move)
        for reply in middle.legal_moves()
        for move in middle.play(reply).legal_moves()
        if middle.play(reply).play(move).hands[0].left == 9
    )
    for move in (first, reply, second):
        visitor.move(move)
    visitor.sees("Tap the tile with the goal of red")
    visitor.press("By name")
    visitor.press("crown")
    visitor.sees("red seeks the crown")
    visitor.press("Undo")
    assert visitor.position(folder) == middle.play(reply).play(second)

    visitor.press("Catch up")
    visitor.tap("d4")
    visitor.lay("EW")
    visitor.press("Next: the players")
    visitor.tap("c3")
    visitor.tap("e5")
    visitor.choose("Cards of blue", "9")
    visitor.press("Go on from here")
    now = visitor.position(folder)
    assert str(now.board[Square.parse("d4")]) == "EW"
    assert ([str(player.at) for player in now.players], now.hands[1].left) == (["c3", "e5"], 9)


def test_playing_a_whole_game_against_a_bot(visitor, folder):
    deal(visitor, "Two", cards=1, seed=5, blue="level2")
    while not (position := visitor.position(folder)).is_over:
        visitor.move(best(position))
    visitor.sees(f"{position.winner} wins")
    visitor.page.reload()
    visitor.sees(f"{position.winner} wins")
    for player, pawn in zip(position.players, visitor.pawns(), strict=True):
        assert pawn == f"{player.name} {player.at}"


@at_one_size
def test_a_team_of_bots_that_wins_gives_the_person_no_crown(visitor, caller, folder):
    bots = ["red=human", "yellow=planner", "blue=planner", "green=planner"]
    name = caller.start("deal", players=4, teams=True, cards="12/1", seed=1, bots=bots)
    while not (position := mazesolve.load(folder / name)).is_over:
        if position.mover.name == "red":
            caller.change("enter", name, entry=str(position.legal_moves()[0])).raise_for_status()
        else:
            caller.change("bot", name).raise_for_status()
    assert position.winner in ("yellow", "green")
    visitor.page.evaluate(f"location.hash = 'game/{name}'")
    expect(visitor.page.locator(".trophy use")).to_have_attribute("href", "#relic-ghost")


def test_playing_with_friends_on_one_screen(visitor, folder):
    deal(visitor, "Teams", cards=2, seed=1, yellow="human", blue="human", green="greedy")
    card = visitor.page.locator(".goal-card")
    for name in ("red", "yellow"):
        position = visitor.position(folder)
        visitor.sees(f"Pass the screen to {name}")
        expect(card).to_have_text("?")
        expect(visitor.page.locator(".goal")).to_have_count(0)
        visitor.press("Show my card")
        expect(card).to_contain_text(position.hand.cards[0])
        visitor.move(position.legal_moves()[0])


def test_reviewing_a_game_and_a_solitaire(visitor, folder):
    start = position = mazesolve.deal(seed=5, players=2, cards=2)
    moves, chance = [], random.Random(1)
    for _ in range(6):
        moves.append(chance.choice(position.legal_moves()))
        position = position.play(moves[-1])
    open_game(visitor, folder, record(start, moves), "review")
    expect(visitor.page.locator(".graph polyline")).to_have_count(2)
    visitor.press("Next move")
    visitor.sees(f"Played: Push {moves[1].arrow}")
    deciding = mazesolve.review(start, moves).deciding
    expect(visitor.page.locator(".graph .deciding")).to_have_count(len(deciding))
    visitor.press("A deciding move", exact=False)
    visitor.sees(f"Better: Push {deciding[0].grading.better.arrow}")
    visitor.sees(deciding[0].reason)

    solo = mazesolve.deal(seed=98, cards=2)
    line = mazesolve.par(solo).line
    open_game(visitor, folder, record(solo, solo.legal_moves()[:1]))
    visitor.press("Review")
    visitor.press(f"Par in {len(line)}")
    visitor.sees(f"Par: Push {line[0].arrow}")


def test_puzzles(visitor, folder):
    visitor.press("Puzzles", exact=False)
    visitor.press("First Steps", exact=False)
    start = visitor.position(folder)
    visitor.move(next(move for move in start.legal_moves() if not start.play(move).is_over))
    visitor.press("Try again")
    visitor.move(next(move for move in start.legal_moves() if start.play(move).is_over))
    visitor.sees("Solved!")
    visitor.press("Next puzzle")
    visitor.sees("Off the Edge")
    visitor.press("Back")
    expect(visitor.page.locator(".solved")).to_have_text(re.compile("First Steps"))


def test_heatmaps(visitor, folder):
    open_game(visitor, folder)
    visitor.press("Maps")
    for kind, unit in (("turns", "turns"), ("ways", "pushes")):
        visitor.press(kind.capitalize())
        expect(visitor.page.locator(".legend")).to_contain_text(unit)
        figures = getattr(mazesolve.heatmap(TABLE, kind=kind), kind)
        shown = visitor.page.locator(".heat-figure").all_text_contents()
        assert [int(text) if text.isdigit() else 0 for text in shown] == [n or 0 for n in figures]
    for kind in ("safety", "threat"):
        visitor.press(kind.capitalize())
        expect(visitor.page.locator(".heat-figure")).to_have_count(len(SQUARES))


# A photo.


def test_from_a_picture_to_a_hint(visitor, folder):
    table = mazesolve.deal(seed=7, players=2)
    visitor.press("Enter a board", exact=False)
    show_picture(visitor, snapshot(1, Scene.of(table), easy=True).encoded())
    answer_the_doubts(visitor, table.board)
    expect(visitor.page.get_by_role("img", name="The photo")).to_be_visible()
    visitor.tap("d4")
    visitor.lay(wrong := table.board[SQUARES[24]].turned())
    visitor.press("Next: the players")
    for colour, square in (("red", "a1"), ("blue", "g7")):
        visitor.press(f"Place {colour}")
        visitor.tap(square)
    visitor.tap("c3")
    visitor.press("Follow this game")
    read = visitor.position(folder).board
    assert {str(s): read[s] for s in SQUARES if read[s] != table.board[s]} == {"d4": wrong}
    assert read.spare.shape == table.board.spare.shape

    visitor.press("Best")
    visitor.sees("Play it")
    assert [path.suffix for path in folder.iterdir()] == [".yaml"]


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
    assert visitor.draft() == {str(s): str(shot.scene.tiles[s]) for s in SQUARES}


@at_one_size
def test_catching_up_from_a_photo_taken_on_the_other_side(visitor, folder):
    start, later = mazesolve.deal(seed=7, players=2), mazesolve.deal(seed=8, players=2)
    open_game(visitor, folder, mazesolve.dumps(start.seen_by(0)), "catch-up")
    turned = io.BytesIO()
    pixels = snapshot(1, Scene.of(later), easy=True).pixels
    Image.fromarray(pixels).rotate(90, expand=True).save(turned, "jpeg", quality=95)
    show_picture(visitor, turned.getvalue())
    answer_the_doubts(visitor, later.board)
    visitor.press("Next: the players")
    visitor.press("Go on from here")
    assert visitor.position(folder).board.tiles[:49] == later.board.tiles[:49]


@at_one_size
def test_without_the_extra_the_camera_says_how_to_get_it(visitor, monkeypatch):
    monkeypatch.setattr(scanning, "is_installed", lambda: False)
    visitor.press("Enter a board", exact=False)
    visitor.press("Take a photo")
    visitor.sees("[photo]")


# What holds on every screen.


@at_one_size
def test_the_keyboard_makes_a_move_and_a_screen_reader_hears_it(visitor, folder):
    open_game(visitor, folder)
    for key in ("Tab", "Tab", "r", "Enter", "Escape", "Enter", "Enter"):  # the walk is to stay
        visitor.page.keyboard.press(key)
    expect(visitor.page.get_by_role("log")).to_contain_text("in at b1 and stays on a2")
    assert visitor.position(folder) == TABLE.play("b1:ESW:a2")


@at_one_size
def test_a_name_that_is_html_stays_text(visitor, folder):
    name = "<img src=x onerror=alert(1)>"
    players = (replace(TABLE.players[0], name=name), TABLE.players[1])
    text = record(replace(TABLE, players=players, title=name), ["b1:NES:a2"])
    visitor.page.evaluate(
        """(text) => {
          const dataTransfer = new DataTransfer();
          dataTransfer.items.add(new File([text], "game.yaml"));
          dispatchEvent(new DragEvent("drop", { dataTransfer }));
        }""",
        text,
    )
    for control, words in ((None, f"{name} pushes"), ("Review", f"1. {name}")):
        if control:
            visitor.press(control)
        visitor.sees(words)
        expect(visitor.page.locator("img")).to_have_count(0)
    visitor.page.evaluate("location.hash = 'games'")
    visitor.sees(f"{name}, blue")
    expect(visitor.page.locator("img")).to_have_count(0)


@at_one_size
def test_a_move_made_elsewhere_and_a_stopped_server_are_noticed(visitor, folder, server):
    open_game(visitor, folder)
    (folder / "game.yaml").write_text(record(TABLE, ["b1:NES:a2"]), "utf-8")
    visitor.sees("red pushes NES in at b1")
    assert visitor.faults == []
    server.stop()
    visitor.sees("The server has stopped")
    visitor.page.goto("about:blank")
    visitor.faults[:] = [fault for fault in visitor.faults if "net::ERR_" not in fault]


@at_one_size
def test_a_pawn_whose_move_cannot_be_saved_is_put_back(visitor, folder, monkeypatch):
    def refuse(path, text):
        raise mazesolve.FileError("the disk is full", path)

    open_game(visitor, folder)
    monkeypatch.setattr("mazesolve.files.editing.save", refuse)
    visitor.move(
        next(m for m in TABLE.legal_moves() if str(m.arrow) == "b1" and str(m.end) != "a2")
    )
    visitor.sees("the disk is full")
    assert visitor.pawns() == ["red a2", "blue g4"]
    assert "status of 400" in visitor.faults.pop()


@at_one_size
def test_a_first_search_shows_that_it_is_compiling(visitor, folder, monkeypatch):
    seen, answer = threading.Event(), routes.answer

    def first_search(question, session):
        logging.getLogger("mazesolve.compiling").info("compiling a kernel")
        seen.wait(120)
        return answer(question, session)

    monkeypatch.setattr(routes, "answer", first_search)
    open_game(visitor, folder)
    visitor.press("Nudge")
    visitor.sees("Compiling the search")
    seen.set()
    visitor.sees("Look at")
    expect(visitor.page.locator("#compiling")).to_be_hidden()
