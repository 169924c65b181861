"""The page in a real Chromium. A test with `visitor` runs on a phone and on a desktop."""

import logging
import re
import threading
from dataclasses import replace

import pytest
from playwright.sync_api import expect

import mazesolve
from mazesolve.game.squares import SQUARES
from mazesolve_web import routes
from page_scenes import TABLE, TEXT, open_game, record

pytestmark = pytest.mark.browser
at_one_size = pytest.mark.parametrize("size", ["desktop"])


def best(position):
    return mazesolve.best_move(position, blind=True, nodes=2000).move


def deal(visitor, mode, cards, seed, **seats):
    visitor.press("Play", exact=False)
    visitor.press(mode)
    for colour, who in seats.items():
        visitor.choose(f"Who plays {colour}", who)
    for hand in visitor.page.get_by_label("Cards of").all():
        hand.select_option(str(cards))
    visitor.touch(visitor.page.get_by_text("More choices"))
    visitor.page.get_by_label("Seed").fill(str(seed))
    visitor.press("Deal")


def test_following_a_game(visitor, folder):
    visitor.press("Paste a position")
    visitor.page.get_by_label("Position file").fill(TEXT)
    visitor.press("Open it")
    visitor.waits()
    visitor.push("f1")
    visitor.sees("would undo the last push")
    visitor.answer("rule", "No")
    visitor.press("Nudge")
    visitor.sees("Look at")
    visitor.answer("push", "Tell me more")
    visitor.is_asked("walk")
    visitor.press("Best")
    visitor.is_asked("tried")
    visitor.sees("to win")
    visitor.touch(visitor.page.locator(".option").nth(1))
    expect(visitor.page.locator(".route:not(.past)")).to_have_count(1)
    visitor.press("Take back")
    visitor.suffer("hung request")  # so that the first map is still awaited
    visitor.press("Maps")
    visitor.press("Goals")
    expect(visitor.page.locator(".belief")).to_contain_text("%")
    assert visitor.position(folder) == TABLE  # tried, and not played


@at_one_size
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


@pytest.mark.parametrize("size", ["phone"])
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


@at_one_size
def test_heatmaps(visitor, folder):
    open_game(visitor, folder)
    visitor.press("Maps")
    for kind, unit in (("turns", "turns"), ("ways", "pushes")):
        visitor.press(kind.capitalize())
        visitor.sees("to end on each square" if kind == "turns" else "this turn")
        expect(visitor.page.locator(".legend")).to_contain_text(unit)
        figures = getattr(mazesolve.heatmap(TABLE, kind=kind), kind)
        shown = visitor.page.locator(".heat-figure").all_text_contents()
        assert [int(text) if text.isdigit() else 0 for text in shown] == [n or 0 for n in figures]
    for kind in ("safety", "threat"):
        visitor.press(kind.capitalize())
        expect(visitor.page.locator(".heat-figure")).to_have_count(len(SQUARES))


# What holds on every screen.


@at_one_size
def test_the_keyboard_makes_a_move_and_a_screen_reader_hears_it(visitor, folder):
    open_game(visitor, folder)
    for key in ("r", "Enter", "Escape", "Enter", "ArrowDown", "ArrowUp", "Enter"):  # it stays
        visitor.page.keyboard.press(key)
    expect(visitor.page.get_by_role("log")).to_contain_text(re.compile("at b1.* stays on a2"))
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
    visitor.sees(f"{name} pushes")
    expect(visitor.page.locator("img")).to_have_count(0)
    visitor.page.evaluate("location.hash = 'games'")
    visitor.sees(f"{name}: 10")
    expect(visitor.page.locator("img")).to_have_count(0)


@at_one_size
def test_a_move_made_elsewhere_and_a_stopped_server_are_noticed(visitor, folder, server):
    open_game(visitor, folder)
    (folder / "game.yaml").write_text(record(TABLE, ["b1:NES:a2"]), "utf-8")
    visitor.sees(re.compile("red pushes.* at b1"))
    assert visitor.faults == []
    server.stop()
    visitor.sees("The server does not answer")
    visitor.page.goto("about:blank")


@at_one_size
def test_a_pawn_whose_move_cannot_be_saved_is_put_back(visitor, folder, monkeypatch):
    def refuse(path, *content):
        raise mazesolve.FileError("the disk is full", path)

    open_game(visitor, folder)
    monkeypatch.setattr("mazesolve.files.editing.save", refuse)
    visitor.move(
        next(m for m in TABLE.legal_moves() if str(m.arrow) == "b1" and str(m.end) != "a2")
    )
    visitor.sees("the disk is full")
    assert visitor.pawns() == ["red a2", "blue g4"]
    visitor.is_asked("walk")  # the push is still there, to try again


@at_one_size
def test_a_first_search_shows_that_it_is_compiling(visitor, folder, monkeypatch):
    seen, answer = threading.Event(), routes.answer

    def first_search(question, viewer):
        logging.getLogger("mazesolve.compiling").info("compiling a kernel")
        seen.wait(120)
        return answer(question, viewer)

    monkeypatch.setattr(routes, "answer", first_search)
    open_game(visitor, folder)
    visitor.press("Nudge")
    visitor.sees("Compiling the search")
    seen.set()
    visitor.sees("Look at")
    expect(visitor.page.locator("#compiling")).to_be_hidden()
