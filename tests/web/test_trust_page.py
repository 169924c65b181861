"""In a real Chromium: the page keeps its secrets, and drops nobody's work."""

from contextlib import ExitStack
from urllib.parse import urlsplit

import pytest
from playwright.sync_api import expect

import mazesolve
from bench.browser import serving
from mazesolve.session.seating import seated
from page_scenes import TABLE, entries_in, move_of, open_game, record
from visitor import MISHAPS

pytestmark = [pytest.mark.browser, pytest.mark.parametrize("size", ["phone"])]

SHARED = seated(mazesolve.deal(seed=11, players=2, cards=2), [], blind=True)
UNTIL_BLUE_HAS_NO_CARDS = (
    *("a6:NS:c2", "g2:NE:g7", "b1:ESW:b3", "g4:SW:f2"),
    *("a6:SW:b3", "d1:NS:f4", "g2:NE:b3", "g6:NS:f4"),
)
MOVE = move_of(TABLE, "b1:NES:a2")


def is_covered(visitor, card):
    visitor.is_asked("cover")
    expect(visitor.page.locator(".goal-card")).to_have_text("?")
    return card not in " ".join(visitor.page.locator("#spoken, .prompt, .more").all_text_contents())


def test_a_player_without_cards_is_not_left_with_the_rivals(visitor, folder):
    open_game(visitor, folder, record(SHARED, UNTIL_BLUE_HAS_NO_CARDS))
    position = visitor.position(folder)
    reds = position.hand.cards[0]
    assert position.hands[1].left == 0
    visitor.answer("cover", "Show my card")
    expect(visitor.page.locator(".goal-card")).to_contain_text(reds)
    stays = next(m for m in position.legal_moves() if position.play(m).hands[0].left)
    visitor.move(stays)
    expect(visitor.page.locator(".goal-card")).to_contain_text("home")
    assert reds not in visitor.page.locator("#spoken").text_content()

    visitor.press("Undo")
    assert is_covered(visitor, reds)
    visitor.press("Redo")
    visitor.is_asked("push")
    position = position.play(stays)
    visitor.move(next(m for m in position.legal_moves() if not position.play(m).is_over))
    assert is_covered(visitor, reds)


@pytest.mark.parametrize("twice", ["tap", "key"])
def test_play_it_twice_does_not_show_the_next_card(visitor, folder, twice):
    open_game(visitor, folder, mazesolve.dumps(SHARED))
    visitor.answer("cover", "Show my card")
    visitor.is_asked("push")
    visitor.page.keyboard.press("b")
    visitor.is_asked("tried")
    if twice == "tap":
        visitor.double_tap(visitor.control("Play it"), lambda: visitor.is_asked("cover"))
    else:
        visitor.page.keyboard.down("Enter")
        visitor.is_asked("cover")
        visitor.page.wait_for_timeout(500)
        visitor.hold("Enter")
    visitor.waits()
    assert is_covered(visitor, SHARED.hand.cards[0])
    assert len(entries_in(folder / "game.yaml")) == 1


def test_b_and_enter_play_the_move_that_is_shown_and_the_focus_is_never_lost(visitor, folder):
    visitor.press("Play", exact=False)
    visitor.choose("Who plays blue", "human")
    visitor.control("Deal").press("Enter")
    visitor.is_asked("cover")
    start = visitor.position(folder)
    assert visitor.focused() == "Show my card"
    visitor.page.wait_for_timeout(500)
    visitor.page.keyboard.press("Enter")
    visitor.is_asked("push")
    assert visitor.focused().startswith("Push at")
    visitor.page.keyboard.press("b")
    visitor.is_asked("tried")
    visitor.page.keyboard.press("Enter")
    visitor.is_asked("cover")
    assert visitor.focused() == "Show my card"
    best = mazesolve.best_move(start, blind=True, nodes=2000).move
    assert entries_in(visitor.game_file(folder)) == [str(best)]


def test_holding_u_takes_one_step_back_and_it_can_be_redone(visitor, folder):
    open_game(visitor, folder, record(mazesolve.deal(seed=11, players=2), ["a6:NS:c2"]))
    visitor.move(move_of(visitor.position(folder), "g2:NE:g7"))
    for _ in range(3):
        visitor.page.keyboard.down("u")
        visitor.waits()
    visitor.page.keyboard.up("u")
    visitor.waits()
    assert entries_in(folder / "game.yaml") == ["a6:NS:c2"]
    visitor.page.reload()
    visitor.waits()
    visitor.press("Redo")
    visitor.waits()
    assert entries_in(folder / "game.yaml") == ["a6:NS:c2", "g2:NE:g7"]


def test_a_move_on_another_screen_is_neither_undone_nor_played_over_unawares(visitor, folder):
    open_game(visitor, folder)
    visitor.push("d1")
    visitor.page.reload()
    visitor.is_asked("walk")  # half a move outlives a reload
    other = visitor.second_tab()
    other.move(MOVE)

    visitor.point("moved-on", "g4")
    visitor.sees("the push of red at d1 was not played")
    visitor.answer("moved-on", "Go on from there")
    visitor.page.keyboard.press("u")
    visitor.sees("Take this back?")
    assert entries_in(folder / "game.yaml") == [str(MOVE)]
    visitor.answer("undo", "Take it back")
    visitor.waits()
    assert entries_in(folder / "game.yaml") == []


def test_a_double_tap_on_deal_makes_one_game(visitor, folder):
    visitor.press("Play", exact=False)
    visitor.suffer("late reply")
    visitor.double_tap(visitor.control("Deal"))
    visitor.waits()
    assert len(list(folder.glob("*.yaml"))) == 1


def test_a_move_is_made_once_whatever_befalls_its_request(visitor, folder):
    position = mazesolve.deal(seed=3, players=2)
    open_game(visitor, folder, mazesolve.dumps(position))
    for mishap in MISHAPS:
        move = next(m for m in position.legal_moves() if m.tile == position.board.spare)
        visitor.suffer(mishap)
        visitor.move(move)
        position = position.play(move)
        assert visitor.position(folder) == position, mishap
        assert visitor.pawns() == [f"{p.name} {p.at}" for p in position.players]
        expect(visitor.page.locator("#error")).to_be_hidden()


@pytest.fixture
def restart(visitor, folder):
    """Moves the visitor to a server of its own. A call restarts that, and gives the new address."""
    with ExitStack() as running:
        address = running.enter_context(serving(folder)).addresses[0]
        visitor.page.goto(address)
        visitor.sees("Your games")

        def start_again():
            running.close()
            return running.enter_context(serving(folder, port=urlsplit(address).port)).addresses[0]

        yield start_again


def cut_off(visitor, *, is_saved):
    """No reply to a change arrives until the page is loaded again."""
    script = """(isSaved) => {
      const realFetch = (window.realFetch = fetch);
      window.fetch = async (address, message) => {
        if (message.method !== "POST") return realFetch(address, message);
        if (isSaved) await realFetch(address, message);
        window.wasCutOff = true;
        throw new TypeError("the connection broke");
      };
    }"""
    visitor.page.evaluate(script, is_saved)


@pytest.mark.parametrize("is_reloaded", [True, False])
@pytest.mark.parametrize("is_saved", [True, False])
def test_a_move_without_a_reply_is_made_once_and_not_denied_after_a_restart(
    visitor, folder, restart, is_saved, is_reloaded
):
    open_game(visitor, folder)
    visitor.push_for(MOVE)
    cut_off(visitor, is_saved=is_saved)
    visitor.tap(MOVE.end)
    visitor.page.wait_for_function("() => window.wasCutOff")
    address = restart()
    if is_reloaded:
        visitor.page.goto(f"{address}#game/game.yaml")
    else:
        visitor.page.evaluate("() => { window.fetch = realFetch }")
        visitor.sees("The server was restarted")
        visitor.context.new_page().goto(address)
        visitor.page.bring_to_front()
    visitor.sees("Slides: 1")
    if is_saved:
        visitor.sees("red pushes at b1")
        visitor.answer("reply-lost", "Go on from there")
    visitor.is_asked("push")
    expect(visitor.page.locator("#error")).to_be_hidden()
    assert entries_in(folder / "game.yaml") == [str(MOVE)]


def test_a_catch_up_outlives_a_restart_and_is_not_offered_again_once_saved(
    visitor, folder, restart
):
    open_game(visitor, folder, mazesolve.dumps(TABLE.play("card red crown")), "catch-up")
    visitor.answer("start", "Tap the tiles")
    visitor.answer("tiles", "It matches")
    visitor.answer("missed", "2")
    visitor.page.goto(f"{restart()}#catch-up/game.yaml")
    visitor.point("pawn red", "c3")
    visitor.answer("pawn blue", "g4 is right")
    visitor.answer("cards", "Next")
    visitor.answer("last", "Not sure")
    visitor.is_asked("ready")
    cut_off(visitor, is_saved=True)
    visitor.press("Go on from here")
    visitor.page.wait_for_function("() => window.wasCutOff")
    visitor.page.reload()
    visitor.answer("saved", "Back to the game")
    visitor.is_asked("push")
    assert visitor.position(folder).slides_made == 2


def test_a_reload_does_not_show_a_card_that_was_asked_for_before(visitor, folder):
    open_game(visitor, folder, mazesolve.dumps(SHARED))
    cut_off(visitor, is_saved=False)
    visitor.answer("cover", "Show my card")
    visitor.page.wait_for_function("() => window.wasCutOff")
    visitor.page.reload()
    visitor.waits()
    assert is_covered(visitor, SHARED.hand.cards[0])


def test_a_reload_sees_an_unanswered_move_through(visitor, folder):
    open_game(visitor, folder)
    visitor.push_for(MOVE)
    visitor.suffer("hung request")
    visitor.tap(MOVE.end)
    visitor.page.reload()
    visitor.waits()
    assert entries_in(folder / "game.yaml") == [str(MOVE)]
