"""The review of a game: what the server sends, and the screen in a real Chromium."""

import random
from dataclasses import replace

import pytest
from playwright.sync_api import expect

import mazesolve
from mazesolve.matches.bots import make_bot
from mazesolve.text.grades import grade_and_cost
from mazesolve_web import reviewing
from page_scenes import open_game, record
from referee import ROOT, replay

NAME = "<b>Ann</b>"


def careless_game():
    """Both play at random, so there are mistakes."""
    start = mazesolve.deal(seed=5, players=2, cards=3)
    start = position = replace(start, players=(replace(start.mover, name=NAME), start.players[1]))
    moves, chance = [], random.Random(1)
    for _ in range(8):
        moves.append(chance.choice(position.legal_moves()))
        position = position.play(moves[-1])
    return start, moves


def test_rivals_at_one_screen_get_a_review_of_the_cards_that_were_collected(caller, folder):
    start = position = replace(mazesolve.deal(seed=4, players=2, cards=6), blind=True)
    bot, moves = make_bot("greedy"), []
    while len(moves) < 4 or position.hand.left == 6 or position.past[-1].took:
        moves.append(bot(position.seen_by(position.to_move)))
        position = position.play(moves[-1])
    (folder / "game.yaml").write_text(record(start, moves), "utf-8")
    sent = caller.ask("review").raise_for_status().json()["moves"]
    for number, move in enumerate(sent):
        before = replay(start, moves[:number])
        is_still_held = before.hand.left == position.hand_of(before.to_move).left
        goals = [pawn["goals"] for pawn in move["played"][0]["middle"]["pawns"]]
        assert (move["kind"] == "unknown") == is_still_held == (goals == [[], []])
    assert len({move["kind"] == "unknown" for move in sent}) == 2


def test_a_game_is_graded_once_until_it_changes(caller, folder, monkeypatch):
    graded, review_record = [], reviewing.review_record

    def counting(found, **options):
        graded.append(len(found.entries))
        return review_record(found, **options)

    monkeypatch.setattr(reviewing, "review_record", counting)
    start, moves = careless_game()
    for count in (2, 2, 3):
        (folder / "game.yaml").write_text(record(start, moves[:count]), "utf-8")
        assert len(caller.ask("review").json()["moves"]) == count
    assert graded == [2, 3]


@pytest.mark.browser
def test_a_review_opens_at_a_deciding_moment_and_leads_to_each_mistake(visitor, folder):
    start, moves = careless_game()
    review = mazesolve.review(start, moves)
    page, first = visitor.page, review.deciding[0]
    open_game(visitor, folder, record(start, moves), "review")

    def shows(graded):
        expect(page.locator(".verdict h2")).to_have_text(f"Move {graded.number}, {graded.player}")
        expect(page.locator(".verdict .tag")).to_have_text(grade_and_cost(graded))
        return page.locator(".played .board").bounding_box()["width"]

    widths = {shows(first)}
    visitor.sees(first.reason)
    expect(page.locator(".graph .deciding")).to_have_count(len(review.deciding))
    if visitor.size == "phone":
        visitor.press("Better")
    visitor.sees(f"Better: Push at {first.grading.better.arrow}")

    later = [move for move in review.mistakes if move.number > first.number]
    visitor.press("Next mistake")
    shows((later or review.mistakes)[0])
    page.reload()
    shows((later or review.mistakes)[0])
    for _ in review.moves:
        page.keyboard.press("ArrowLeft")
    for graded in review.moves:
        widths.add(shows(graded))
        page.keyboard.press("ArrowRight")
    assert len(widths) == 1
    visitor.sees(f"{NAME} made")
    expect(page.locator("#screen b")).to_have_count(0)


@pytest.mark.browser
def test_the_line_behind_a_reason_and_the_par_of_a_solitaire(visitor, folder):
    race = mazesolve.load(ROOT / "examples" / "race-home.yaml")
    open_game(visitor, folder, record(race, ["a4:NS:a3"]), "review")
    visitor.press("What follows")
    visitor.sees("reaches home, and wins.")
    visitor.press("Back to the move")
    visitor.sees("Played: Push at a4")

    solo = mazesolve.deal(seed=98, cards=2)
    line = mazesolve.par(solo).line
    open_game(visitor, folder, record(solo, solo.legal_moves()[:1]))
    visitor.press("More")
    visitor.press("Review the game")
    visitor.press(f"Par in {len(line)}")
    visitor.sees(f"Par: Red pushes at {line[0].arrow}")
