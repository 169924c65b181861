"""`play` and `review` on puzzles."""

import json
from dataclasses import replace

import pytest

from mazesolve import review
from mazesolve.files.loading import load_record
from mazesolve.files.writing import dumps_record
from mazesolve.game.puzzle import Task, task_text
from mazesolve.game.rules import Conditions
from mazesolve.puzzles import attempt, shipped
from mazesolve.session.game_file import ATTEMPTS, was_solved


@pytest.fixture(scope="module")
def first_of():
    """The easiest shipped puzzle of each task."""
    return {r.puzzle.task: r for r in map(load_record, reversed(shipped.paths()))}


@pytest.fixture(autouse=True)
def shipped_puzzles_never_change():
    before = [path.read_bytes() for path in shipped.paths()]
    yield
    assert [path.read_bytes() for path in shipped.paths()] == before


def name_of(record):
    return next(shipped.name_of(path) for path in shipped.paths() if str(path) == record.file)


def wrong_move(record):
    def spoils(move):
        solved = attempt.ruling(record.puzzle, record.start, [move]).state
        is_stuck = record.start.is_solitaire and not attempt.hint(
            record.puzzle, record.start, [move]
        )
        return solved == "failed" or (solved == "open" and is_stuck)

    return next(filter(spoils, record.start.legal_moves()))


@pytest.mark.parametrize("task", [Task.FINISH, Task.WIN, Task.BLOCK])
def test_a_puzzle_by_name_is_spoilt_taken_back_and_solved(type_into, first_of, task, tmp_path):
    record, copy = first_of[task], tmp_path / "mine.yaml"
    lines = [wrong_move(record), "hint", "undo", *["hint", "ok"] * record.puzzle.turns]
    result = type_into(["play", name_of(record), "--brief"], *lines, f"save {copy}")
    said = " ".join(result.stdout.split())
    assert task_text(record.puzzle, record.start) in said
    assert said.count('"undo" goes back') >= 2
    assert said.count("Solved") == 1
    assert attempt.ruling(record.puzzle, record.start, load_record(copy).entries).state == "solved"


def test_a_users_own_puzzle_holds_the_player_to_its_conditions(type_into, first_of, tmp_path):
    record, path = first_of[Task.FINISH], tmp_path / "mine.yaml"
    used = {move.arrow for move in record.puzzle.solution}
    closed = next(move for move in record.start.legal_moves() if move.arrow not in used)
    puzzle = replace(record.puzzle, conditions=Conditions(without_arrows=frozenset({closed.arrow})))
    path.write_text(dumps_record(record.start, puzzle=puzzle))
    result = type_into(["play", path], closed, "left red 0", *puzzle.solution)
    assert f"the arrow {closed.arrow} is closed" in result.stdout
    assert "a puzzle takes only moves" in result.stdout
    assert (load_record(path).entries, load_record(path).puzzle) == (puzzle.solution, puzzle)


@pytest.mark.parametrize("task", [Task.FINISH, Task.WIN, Task.BLOCK])
def test_a_claimed_solution_is_checked_and_graded(mazesolve, first_of, task):
    record = first_of[task]
    solution, wrong = record.puzzle.solution, wrong_move(record)

    def state(*line):
        answer = mazesolve("play", name_of(record), *line, "--json")
        return json.loads(answer.stdout)["puzzle"]["state"]

    assert state(*solution) == "solved"
    assert state(wrong) != "solved"
    graded = review(record.file, solution, player=record.start.mover.name).moves
    assert {move.grading.grade for move in graded} <= {"best", "as-good"}
    assert review(record.file, [wrong]).moves[0].grading.missed == "solution"


def test_a_shipped_puzzle_is_safe_also_when_named_by_its_path(mazesolve, type_into, first_of):
    record = first_of[Task.FINISH]
    move = record.puzzle.solution[0]
    assert type_into(["play", record.file], move, "save").exit_code == 0
    assert mazesolve("play", record.file, move, "--save").exit_code == 2
    assert type_into(["play", record.file, "--deal", "--force"]).exit_code == 2
    assert type_into(["play", record.file, "--bot", "red"]).exit_code == 2


def test_taking_back_a_puzzle_that_the_page_has_solved_keeps_its_mark(
    type_into, first_of, tmp_path
):
    record, path = first_of[Task.FINISH], tmp_path / ATTEMPTS / "mine.yaml"
    path.parent.mkdir()
    path.write_text(dumps_record(record.start, puzzle=record.puzzle), encoding="utf-8")
    type_into(["play", path], record.puzzle.solution[0], "undo")
    assert was_solved(path) == (len(record.puzzle.solution) == 1)
    type_into(["play", path], *record.puzzle.solution, "undo")
    assert was_solved(path)
