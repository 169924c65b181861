"""Moves and news in words."""

from mazesolve import load
from mazesolve.game.notation import parse_entry
from mazesolve.text.moves import entry_in_words, instructions
from referee import DATA

START = load(DATA / "at-the-table.yaml")
MOVE = parse_entry("g6:ESW:b3", START)


def test_a_move_is_told_with_glyphs_or_in_ascii():
    assert entry_in_words(START, MOVE) == "red pushes ┬ (ESW) in at g6 and walks to b3."
    assert entry_in_words(START, MOVE, glyphs=False) == (
        "red pushes at g6 with the spare open at the right, bottom and left, and walks to b3."
    )


def test_instructions_turn_push_and_walk():
    assert instructions(START, MOVE, glyphs=False) == [
        "Turn the spare so that it is open at the right, bottom and left.",
        "Push it in at g6, from the right, so that row 6 moves left.",
        "Walk from a2 to b3: down 1, right 1.",
    ]
