"""In a real Chromium: the page says what the library knows, and leads at a real table."""

import os
import re
from dataclasses import replace

import pytest
from playwright.sync_api import expect

import mazesolve
from mazesolve.game import turn
from mazesolve.game.squares import SQUARES
from mazesolve.session.seating import seated
from mazesolve.session.tutor import second_opinion
from mazesolve.text.moves import short_move
from page_scenes import TABLE, TEXT, entries_in, move_of, open_game, record
from referee import DATA

pytestmark = [pytest.mark.browser, pytest.mark.parametrize("size", ["phone"])]

EXAMPLES = DATA.parents[1] / "examples"
STAY = move_of(TABLE, "b1:NES:a2")
ONTO_THE_SKULL = next(m for m in TABLE.play(STAY).legal_moves() if str(m.end) == "g3")
A_CODE = re.compile(r"\b[a-g][1-7]:[NESW]+|\b(?:NE|NS|NW|ES|EW|SW|NES|NEW|NSW|ESW|NESW)\b")


def collecting(position):
    return next(
        m
        for m in position.legal_moves()
        if turn.play(position, m).hands != turn.slid(position, *m[:2]).hands
    )


def test_a_refused_square_gets_its_reason_and_a_rule_can_be_switched(visitor, folder):
    middle = turn.slid(TABLE, STAY.arrow, STAY.tile)
    reach = middle.board.reachable(middle.mover.at)
    taken = next(s for s in sorted(reach) if s.row % 2 == 0 and str(s) not in ("a1", "a7"))
    walled_off = next(square for square in SQUARES if square not in reach)
    open_game(visitor, folder, mazesolve.dumps(TABLE.with_pawn(1, taken)))
    visitor.push_for(STAY)
    visitor.tap(walled_off)
    visitor.sees(f"no corridor leads from a2 to {walled_off}")
    visitor.point("walk", taken)
    visitor.sees(f"blue stands on {taken}")
    visitor.sees("Pawns may share any tile")
    expect(visitor.page.locator("#screen")).not_to_contain_text("no corridor")
    visitor.answer("rule", "Yes, allow it")
    visitor.sees("Slides: 1")
    position = visitor.position(folder)
    assert (position.rules.share_tiles, {p.at for p in position.players}) == (True, {taken})

    visitor.press("More")
    visitor.press("Change the rules")
    visitor.touch(visitor.page.get_by_label("Collect by walking past"))
    visitor.press("Play by these")
    assert visitor.position(folder).rules == replace(position.rules, walk_past=True)


def test_the_spare_stays_as_it_was_turned_when_a_banned_push_is_allowed(visitor, folder):
    free = TABLE.play("rules allow_reverse=true")
    move = next(m for m in free.legal_moves() if str(m.arrow) == "f1" and m.tile != STAY.tile)
    open_game(visitor, folder)
    visitor.push_for(move)
    visitor.answer("rule", "Yes, allow it")
    visitor.point("walk", move.end)
    assert visitor.position(folder) == free.play(move)


def test_whether_a_rival_collected_is_asked_until_it_is_answered(visitor, folder):
    open_game(visitor, folder, record(TABLE, [STAY]))
    visitor.move(ONTO_THE_SKULL)
    visitor.push("d1")
    visitor.page.reload()
    visitor.sees("Did blue collect the skull?")
    visitor.answer("claim", "Yes")
    assert visitor.position(folder).hands[1].collected == ("skull",)
    expect(visitor.page.locator(".board [href='#relic-skull']")).to_have_count(0)
    visitor.press("Undo")
    visitor.answer("claim", "No")
    visitor.is_asked("push")
    assert entries_in(folder / "game.yaml") == [str(STAY), str(ONTO_THE_SKULL)]


def test_the_next_goal_is_asked_for_until_it_is_named(visitor, folder):
    start = TABLE.play("card red map")
    open_game(visitor, folder, mazesolve.dumps(start))
    move = collecting(start)
    visitor.push_for(move)
    end = visitor.page.locator(f"[data-square={move.end}]")
    visitor.double_tap(end, lambda: visitor.is_asked("goal"))
    visitor.push("d1")
    visitor.page.keyboard.press("b")
    visitor.page.reload()
    visitor.answer("goal", "By name")
    visitor.press("crown")
    visitor.is_asked("push")
    assert visitor.position(folder).hands[0].cards == ("crown",)


def test_a_wrong_tile_or_pawn_is_fixed_in_place(visitor, folder):
    open_game(visitor, folder)
    visitor.press("Fix")
    visitor.point("fix", "d4")
    visitor.sees("What is on d4?")
    visitor.press("Other tiles")
    visitor.lay("NESW")
    visitor.is_asked("push")
    visitor.press("Fix")
    visitor.point("fix", "e5")
    visitor.sees("What is on e5?")
    visitor.press("blue stands here")
    visitor.is_asked("push")
    assert visitor.position(folder) == TABLE.play("tile d4 NESW").play("pawn blue e5")


def test_maps_give_the_turns_to_a_relic_and_name_the_safest_push(visitor, folder):
    solitaire = mazesolve.load(EXAMPLES / "solitaire.yaml")
    open_game(visitor, folder, mazesolve.dumps(solitaire))
    visitor.press("Maps")
    lizard = visitor.page.locator(f"[data-square={solitaire.relics['lizard']}]")
    expect(lizard).to_have_attribute("aria-label", re.compile(r"lizard.*, 2$"))

    (folder / "game.yaml").write_text(TEXT, "utf-8")
    visitor.sees("blue")
    visitor.press("Maps")
    visitor.press("Safety")
    refuges = mazesolve.heatmap(TABLE, kind="safety").refuges.values()
    safest = max(refuges, key=lambda refuge: (refuge.meets_goal, refuge.share))
    visitor.press(short_move(TABLE, safest.move), exact=False)
    visitor.is_asked("tried")


def test_a_failed_puzzle_draws_the_reply_and_speaks_no_code(visitor, caller, folder):
    listed = caller.get("api/games").json()["puzzles"]
    name = caller.start("attempt", puzzle=next(p["name"] for p in listed if p["task"] == "block"))
    visitor.open(name)
    visitor.press("Best")
    visitor.is_asked("tried")
    assert not A_CODE.search(visitor.page.locator("#screen").inner_text())
    visitor.press("Take back")
    visitor.move(visitor.position(folder).legal_moves()[0])
    visitor.sees("Not solved")
    visitor.is_asked("over")
    expect(visitor.page.locator(".route.blue:not(.past)")).to_have_count(1)
    assert not A_CODE.search(visitor.page.locator("#screen").inner_text())


def test_a_message_has_no_path_and_goes_with_its_cause(visitor, folder):
    open_game(visitor, folder)
    (folder / "game.yaml").write_text(TEXT.replace("at: a2", "at: z9"), "utf-8")
    visitor.sees("z9")
    assert str(folder) not in visitor.page.locator("#error").inner_text()
    (folder / "game.yaml").write_text(TEXT, "utf-8")
    expect(visitor.page.locator("#error")).to_be_hidden()


def test_a_solitaire_says_when_it_is_lost(visitor, folder):
    late = replace(mazesolve.deal(seed=1, cards=1), slides_made=27)
    open_game(visitor, folder, mazesolve.dumps(late))
    expect(visitor.page.get_by_text("This game is lost")).to_have_count(0)
    for count in ("28 of 29", "29 of 29", "30, 1 too many"):
        position = visitor.position(folder)
        visitor.move(next(m for m in position.legal_moves() if position.play(m).hand.left))
        visitor.sees(f"Slides: {count}")
        visitor.sees("This game is lost")
        visitor.is_asked("push")


def test_the_tutor_asks_before_a_mistake_is_saved_and_rates_any_move(visitor, folder):
    start = mazesolve.deal(seed=5, players=2, cards=1).play("card red map").play("pawn red a2")
    start = replace(start, rules=replace(start.rules, return_home=False), board=TABLE.board)
    assert start.play(collecting(start)).is_over
    blunder = next(m for m in start.legal_moves() if not start.play(m).is_over)
    opinion = second_opinion(start, blunder)
    open_game(visitor, folder, mazesolve.dumps(start))
    visitor.press("More")
    visitor.touch(visitor.page.get_by_label("before a mistake"))
    visitor.press("What about my move?")
    visitor.sees("rated, not played")
    visitor.answer("push", "Cancel")
    expect(visitor.page.get_by_text("rated, not played")).to_have_count(0)
    visitor.press("More")
    visitor.press("What about my move?")
    visitor.move(blunder)
    visitor.sees(opinion.verdict)
    visitor.answer("tutor 0", "Take back")

    visitor.move(blunder)
    visitor.answer(f"tutor {len(opinion.steps)}", "Tell me more")
    visitor.answer(f"tutor {len(opinion.steps) - 1}", "Take back")
    visitor.is_asked("push")
    visitor.sees(opinion.steps[0])  # the clue stays while the player tries again

    visitor.move(blunder)
    visitor.sees("Are you sure?")
    for told, step in enumerate(opinion.steps):
        visitor.answer(f"tutor {len(opinion.steps) - told}", "Tell me more")
        visitor.sees(step)
    assert entries_in(folder / "game.yaml") == []
    shown = turn.slid(start, opinion.better.arrow, opinion.better.tile).board
    assert visitor.tiles() == [str(shown[square]) for square in SQUARES]
    visitor.answer("tutor 0", "Play my move")
    visitor.sees("Slides: 1")
    assert entries_in(folder / "game.yaml") == [str(blunder)]


def test_bots_that_play_alone_can_be_paused(visitor, folder):
    start = seated(mazesolve.deal(seed=1, players=2), ["red=random", "blue=random"], blind=True)
    (folder / "game.yaml").write_text(mazesolve.dumps(start), "utf-8")
    visitor.page.evaluate("location.hash = 'game/game.yaml'")
    visitor.sees(re.compile("Slides: [1-9]"))
    visitor.control("Pause").dispatch_event("click")
    visitor.is_asked("paused")
    made = entries_in(visitor.game_file(folder))
    visitor.press("Undo")
    visitor.answer("undo", "Take it back")
    visitor.waits()
    visitor.page.reload()
    visitor.is_asked("paused")
    assert entries_in(visitor.game_file(folder)) == made[:-1]


def test_a_new_game_evens_the_chances_and_remembers_the_last_ones_choices(visitor, folder):
    visitor.press("Play", exact=False)
    visitor.choose("Who plays blue", "human")
    visitor.page.get_by_label("Name of red").fill("Mia")
    visitor.choose("How well red plays", "1")
    expect(visitor.page.get_by_text("Even the chances")).to_have_count(0)
    visitor.choose("How well blue plays", "6")
    visitor.press("Labyrinth")
    visitor.page.reload()
    visitor.press("Even the chances")
    visitor.sees("With these cards")
    visitor.press("Deal")
    first = visitor.position(folder)
    assert [(p.name, p.level) for p in first.players] == [("Mia", 1), ("blue", 6)]
    assert first.hands[0].left < first.hands[1].left

    visitor.page.evaluate("sessionStorage.clear(); location.hash = 'deal'")
    visitor.press("Deal")
    second = visitor.position(folder)
    assert (second.players, second.rules) == (first.players, first.rules)
    assert [hand.left for hand in second.hands] == [hand.left for hand in first.hands]


def test_games_are_all_listed_and_can_be_named_and_put_away(visitor, folder):
    for number in range(61):
        (folder / f"{number}.yaml").write_text(TEXT, "utf-8")
        os.utime(folder / f"{number}.yaml", (number, number))
    visitor.page.reload()
    for count in (30, 60):
        expect(visitor.page.locator(".games li")).to_have_count(count)
        visitor.press("Show more games")
    visitor.press("More about 0")
    visitor.press("Name this game")
    visitor.page.get_by_label("Name", exact=True).fill("Sunday with Oma")
    visitor.press("Keep this name")
    visitor.sees("Sunday with Oma")
    visitor.press("More about Sunday with Oma")
    visitor.press("Put it away")
    visitor.sees("1 game put away")
    assert (folder / "put-away" / "Sunday with Oma.yaml").read_text("utf-8") == TEXT
    visitor.press("1 game put away")
    visitor.press("More about Sunday with Oma")
    visitor.press("Bring it back")
    visitor.sees("None.")
    assert (folder / "Sunday with Oma.yaml").read_text("utf-8") == TEXT


def test_large_text_keeps_every_seat_on_the_screen(visitor, folder):
    def all_fit(selector):
        edges = "(all) => all.map((e) => e.getBoundingClientRect().right)"
        rights = visitor.page.locator(selector).evaluate_all(edges)
        return len(rights) >= 4 and max(rights) <= 375 and not visitor.is_too_wide()

    visitor.page.evaluate("document.documentElement.style.fontSize = '200%'")
    assert not visitor.is_too_wide()
    visitor.press("Play", exact=False)
    visitor.press("Four")
    assert all_fit(".seat select")
    visitor.press("Deal")
    visitor.waits()
    assert all_fit(".player")
    cut_off = "(all) => all.filter((e) => e.scrollWidth > e.clientWidth).length"
    assert visitor.page.locator(".player small").evaluate_all(cut_off) == 0
