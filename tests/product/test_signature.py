"""The node total and a digest of the answers of each search, on fixed positions.

A change to a search changes its signature. If that is meant, put the new figures in the commit.
"""

import hashlib
import json
import os
import subprocess
import sys
from dataclasses import replace

import numpy as np
import pytest

from mazesolve import best_move, check_puzzle, deal, heatmap, load_puzzles, match, par
from mazesolve.budget import Budget
from mazesolve.matches.bots import make_bot

PUZZLES = "there-and-back", "night-owl", "no-escape"
SIGNATURES = {
    "shortest": (1_312, "77496f5e8fc6"),
    "targets": (60, "85667d6d22e5"),
    "open_cards": (243_441, "514ac68806e0"),
    "hidden_cards": (110_448, "46616ec3dfd6"),
    "read_players": (60_711, "4938dbba0f39"),
    "hidden_solitaire": (76_212, "184ad551187d"),
    "reach": (444, "b9b474536a3d"),
    "counting": (118_365, "ae434a9587f8"),
    "bots": (0, "9bb23aaa761a"),
}


def deals(count, **options):
    return [deal(seed=11, index=index, **options) for index in range(count)]


def with_open_cards(**options):
    return [
        best_move(position, nodes=30_000).to_dict()
        for players in (2, 3)
        for position in deals(3, players=players, **options)
    ]


def shortest():
    positions = [*deals(20), *deals(3, mix="4/29/1"), *deals(3, cards=2)]
    free = [replace(p, rules=replace(p.rules, free_order=True)) for p in deals(3, cards=6)]
    return [list(map(str, par(position).line)) for position in (*positions, *free)]


def targets():
    positions = [*deals(4), *deals(4, players=4)]
    return [best_move(position, target="helmet").to_dict() for position in positions]


def open_cards():
    return [*with_open_cards(cards=1), *with_open_cards()]


def hidden_cards():
    positions = [*deals(3, players=2), *deals(2, players=4), *deals(2, teams=True, cards=1)]
    return [best_move(position, blind=True, nodes=30_000).to_dict() for position in positions]


def read_players():
    """Games of the levels that foresee, and what the engine makes of their moves."""
    answers = []
    for position in (*deals(2, players=2), *deals(2, players=3)):
        for level in "8273" * 3:
            position = position.play(make_bot(f"level{level}")(position.seen_by(position.to_move)))
        answer = best_move(position, blind=True, nodes=60_000)
        answers.append([answer.to_dict(), answer.best.rating.hex()])
    return answers


def hidden_solitaire():
    return [best_move(position, blind=True).to_dict() for position in deals(6)]


def reach():
    return [heatmap(position).to_dict() for position in (*deals(3), *deals(3, players=4))]


def counting():
    checked = [check_puzzle(*load_puzzles(name)) for name in PUZZLES]
    return [(each.ways, each.rate) for each in checked]


def bots():
    return match(["random", "casual", "greedy", "planner"], games=200, seed=11).to_dict()


@pytest.mark.parametrize(
    "search",
    [
        shortest,
        targets,
        open_cards,
        hidden_cards,
        read_players,
        hidden_solitaire,
        reach,
        counting,
        bots,
    ],
    ids=lambda search: search.__name__,
)
def test_a_search_keeps_its_signature(search, monkeypatch):
    budgets, start = [], Budget.__init__

    def watched(budget, *arguments, **options):
        start(budget, *arguments, **options)
        budgets.append(budget)

    monkeypatch.setattr(Budget, "__init__", watched)
    answers = json.dumps(search(), sort_keys=True)
    digest = hashlib.sha256(answers.encode()).hexdigest()[:12]
    assert (sum(budget.spent for budget in budgets), digest) == SIGNATURES[search.__name__]


def test_the_answers_are_the_same_without_vector_instructions(request):
    found = np.show_config(mode="dicts")["SIMD Extensions"].get("found", [])
    plain = {
        "NUMBA_CPU_NAME": "generic",
        "NUMBA_CPU_FEATURES": "",
        "NPY_DISABLE_CPU_FEATURES": " ".join(found),
    }
    test = f"{__file__}::test_a_search_keeps_its_signature[read_players]"
    done = subprocess.run(
        [sys.executable, "-m", "pytest", "-q", test],
        cwd=request.config.rootpath,
        env=os.environ | plain,
        capture_output=True,
        text=True,
    )
    assert "1 passed" in done.stdout, done.stdout
