"""The tutor of `play` asks before a mistake is saved."""

import shutil

import pytest

from mazesolve import deal, dumps, load
from mazesolve.files.loading import load_record
from mazesolve.game.hands import Hand
from mazesolve.game.squares import Square
from referee import DATA


@pytest.fixture
def path(tmp_path):
    """Red has no cards left and can walk home, so to stay where it is throws a win away."""
    start = deal(seed=1, players=2, cards=1).with_hand(0, Hand())
    start = start.play("tile b1 EW").with_pawn(0, Square.parse("c1"))
    (tmp_path / "game.yaml").write_text(dumps(start), encoding="utf-8")
    return tmp_path / "game.yaml"


@pytest.fixture
def play(type_into, path):
    def run(*lines, flags=("--tutor",)):
        said = type_into(["play", path, "--brief", "--nodes", 3000, *flags], *lines).stdout
        return " ".join(said.split()), len(load_record(path).entries)

    return run


def walk_to(path, square):
    return f"a6 {load(path).board.spare} {square}"


def test_it_gives_its_reason_in_steps_and_saves_only_what_is_confirmed(play, path):
    said, saved = play(walk_to(path, "c1"), "why", "why", "")
    assert ("Are you sure?" in said, "This is better" in said, saved) == (True, False, 0)
    said, saved = play(walk_to(path, "c1"), "why", "why", "why", "yes")
    assert ("This is better" in said, saved) == (True, 1)


def test_it_lets_a_good_move_pass_and_is_off_until_switched_on(play, path):
    said, saved = play(walk_to(path, "a1"), "undo")
    assert ("Are you sure?" in said, "red wins" in said) == (False, True)
    said, saved = play(walk_to(path, "c1"), "undo", "tutor", walk_to(path, "c1"), flags=())
    assert (said.count("Are you sure?"), saved) == (1, 0)


def test_it_does_not_judge_a_rival_whose_card_is_hidden(play, path):
    shutil.copy(DATA / "at-the-table.yaml", path)
    assert play("push g6 8", "f7 3")[1] == 2
