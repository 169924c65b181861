"""Grades are measured, and puzzles are made to a grade."""

import json
import time
from dataclasses import replace
from itertools import pairwise

import pytest

from bench.puzzles import share_solved
from mazesolve import MazeError, check_puzzle, load_puzzles, make_puzzles
from mazesolve.budget import Budget
from mazesolve.engines.bots import level_choices
from mazesolve.game.puzzle import Difficulty
from mazesolve.puzzles import difficulty
from mazesolve.puzzles.judges import JUDGING_NODES, judge_of
from referee import DATA

ANY_GRADE = DATA / "faults/any-grade.yaml"


def test_a_two_turn_puzzle_is_not_very_hard_because_its_file_says_so(mazesolve):
    facts = json.loads(mazesolve("puzzle", "check", ANY_GRADE, "--json").stdout)
    assert (facts["claimed_grade"], facts["grade_far_off"]) == ("very hard", True)
    assert facts["grade"] in ("lesson", "easy")
    result = mazesolve("puzzle", "check", ANY_GRADE)
    assert result.exit_code == 0
    assert "The file says very hard, which is far off." in " ".join(result.stdout.split())


def test_the_claim_does_not_sway_the_measure_and_the_next_grade_is_not_far_off():
    (posed,) = load_puzzles(ANY_GRADE)
    grades, measured = list(Difficulty), check_puzzle(posed)
    for steps in (0, 1, 2):
        claim = grades[grades.index(measured.grade) + steps]
        checked = check_puzzle(replace(posed, puzzle=replace(posed.puzzle, grade=claim)))
        assert (checked.rate, checked.is_grade_far_off) == (measured.rate, steps == 2)


@pytest.mark.parametrize("name", ["first-steps", "think-ahead", "bat-in-a-helmet", "shut-the-door"])
def test_the_rate_is_how_often_the_levels_solve_it_in_whole_tries(name):
    (posed,) = load_puzzles(name)
    rate, tries = check_puzzle(posed).rate, 40
    three_errors = 3 * (rate * (1 - rate) / (8 * tries)) ** 0.5
    assert share_solved(posed, tries) == pytest.approx(rate, abs=three_errors + 0.01)


@pytest.mark.parametrize("rules", ["maze-puzzle", "free_order", "walk_past,return_home=false"])
@pytest.mark.parametrize("par", [1, 2, 3])
def test_the_quick_test_for_a_hopeless_move_loses_no_solution(rules, par):
    (posed,) = make_puzzles(
        par=par, cards=max(par - 1, int("false" in rules)), rules=rules, seed=par
    )
    start, moves = posed.position, posed.position.legal_moves()
    judge = judge_of(posed.puzzle, start, Budget(JUDGING_NODES, None, default_nodes=1))
    one_by_one = [move for move in moves if judge.any_solves(start, par, [move])]
    assert judge.solving(start, par, moves) == one_by_one != []


def test_puzzles_are_made_to_each_grade_and_check_agrees(mazesolve, tmp_path):
    rates = []
    for grade in ("lesson", "easy", "medium", "hard", "very-hard"):
        file = tmp_path / f"{grade}.yaml"
        mazesolve("puzzle", "make", "--grade", grade, "--count", 3, "--out", file)
        checked = [
            *map(json.loads, mazesolve("puzzle", "check", file, "--json").stdout.splitlines())
        ]
        assert [(c["grade"], c["claimed_grade"]) for c in checked] == [
            (grade.replace("-", " "),) * 2
        ] * 3
        assert len({posed.position.board for posed in load_puzzles(file)}) == 3
        rates.append([facts["rate"] for facts in checked])
    assert all(min(easier) > max(harder) for easier, harder in pairwise(rates))


@pytest.mark.parametrize(
    ("grade", "tactic", "task"),
    [("lesson", "block", "block"), ("easy", "dual-purpose", "win"), ("hard", "block", "win")],
)
def test_a_block_gets_the_length_that_its_grade_needs(grade, tactic, task):
    checked = check_puzzle(*make_puzzles(grade=grade, tactic=tactic))
    assert (checked.grade, checked.puzzle.task) == (grade, task)
    assert tactic in checked.puzzle.tactics
    assert checked.puzzle.unique == (grade != "lesson")


def test_the_time_that_the_levels_take_counts_against_the_budget(monkeypatch):
    def slow_levels(view, tries):
        if len(tries) > 1:
            time.sleep(0.3)
        return level_choices(view, tries)

    monkeypatch.setattr(difficulty, "level_choices", slow_levels)
    (posed,) = load_puzzles("first-steps")
    budget = Budget(None, 1000, default_nodes=1)
    difficulty.solving_rate(
        posed.puzzle, posed.position, judge_of(posed.puzzle, posed.position, budget)
    )
    assert budget.elapsed >= 0.3


def test_python_makes_what_the_command_makes(mazesolve, tmp_path):
    flags = "--grade medium --count 2 --tactic wrap --unique --seed 4 --title Homework"
    printed = mazesolve("puzzle", "make", *flags.split()).stdout
    wishes = {"grade": "medium", "count": 2, "tactic": "wrap", "unique": True, "seed": 4}
    made = make_puzzles(**wishes, title="Homework", out=tmp_path / "two.yaml")
    assert (tmp_path / "two.yaml").read_text("utf-8") == printed
    assert load_puzzles(tmp_path / "two.yaml") == made
    assert [posed.position.title for posed in made] == ["Homework 1", "Homework 2"]
    assert all(check_puzzle(posed).ways == 1 for posed in made)
    with pytest.raises(MazeError, match="exists already"):
        make_puzzles(out=tmp_path / "two.yaml")


@pytest.mark.parametrize(
    ("wishes", "cause"),
    [
        ({"grade": "eazy"}, 'did you mean "easy"'),
        ({"tactic": "zigzag"}, "the tactics are"),
        ({"count": 0}, "count must be"),
        ({"par": 41}, "par must be"),
        ({"grade": "very hard", "par": 2, "nodes": 10**4}, "another grade"),
        ({"grade": "very hard", "par": 1}, "one turn is too simple to be very hard"),
        ({"grade": "medium", "par": 1, "tactic": "block"}, "one turn is too simple to be medium"),
    ],
)
def test_a_wish_that_cannot_be_met_says_why(wishes, cause):
    with pytest.raises(MazeError, match=cause):
        make_puzzles(**wishes)
