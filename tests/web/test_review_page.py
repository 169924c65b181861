"""The review of a game in a real Chromium."""

import random

import pytest
from playwright.sync_api import expect

import mazesolve
from page_scenes import open_game, record

pytestmark = pytest.mark.browser


def test_reviewing_a_game_and_a_solitaire(visitor, folder):
    start = position = mazesolve.deal(seed=5, players=2, cards=2)
    moves, chance = [], random.Random(1)
    for _ in range(6):
        moves.append(chance.choice(position.legal_moves()))
        position = position.play(moves[-1])
    open_game(visitor, folder, record(start, moves), "review")
    expect(visitor.page.locator(".graph polyline")).to_have_count(2)
    visitor.press("Next move")
    visitor.sees(f"Played: Push at {moves[1].arrow}")
    deciding = mazesolve.review(start, moves).deciding
    expect(visitor.page.locator(".graph .deciding")).to_have_count(len(deciding))
    visitor.press("A deciding move", exact=False)
    visitor.sees(f"Better: Push at {deciding[0].grading.better.arrow}")
    visitor.sees(deciding[0].reason)

    solo = mazesolve.deal(seed=98, cards=2)
    line = mazesolve.par(solo).line
    open_game(visitor, folder, record(solo, solo.legal_moves()[:1]))
    visitor.press("More")
    visitor.press("Review the game")
    visitor.press(f"Par in {len(line)}")
    visitor.sees(f"Par: Push at {line[0].arrow}")
