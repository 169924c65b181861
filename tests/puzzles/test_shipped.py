import shutil
from collections import Counter

import pytest

from mazesolve.budget import Budget
from mazesolve.engines.cpsat.solving import solve
from mazesolve.files.loading import load_record
from mazesolve.files.writing import dumps_record
from mazesolve.game import turn
from mazesolve.game.entries import Move
from mazesolve.game.puzzle import Difficulty, Tactic, Task
from mazesolve.game.rules import Conditions
from mazesolve.puzzles import shipped
from mazesolve.puzzles.checking import check
from mazesolve.puzzles.difficulty import rates_of
from referee import replay, replay_alone
from tagging import tags_of

RECORDS = {shipped.name_of(path): load_record(path) for path in shipped.paths()}


def names(wanted):
    return [name for name, record in RECORDS.items() if wanted(record.puzzle)]


def can_meet_goal(position):
    """By the readable rules alone."""
    middles = (turn.slid(position, *push) for push in turn.pushes(position))
    return any(
        middle.board.reachable(middle.mover.at).intersection(middle.goal_of(middle.to_move))
        for middle in middles
    )


@pytest.mark.parametrize("name", RECORDS)
def test_its_claims_are_proven_again(name):
    record = RECORDS[name]
    checked = check(record)
    assert checked.had_solution
    assert checked.ways == 1
    least, most = rates_of(record.puzzle.grade)
    assert 0.8 * least <= checked.rate <= 1.2 * most, "run python -m train.grade_puzzles"
    assert not record.warnings
    end = replay(record.start, record.puzzle.solution)
    if not record.puzzle.task.is_block:
        assert end.players[end.finished_by].side == record.start.mover.side


@pytest.mark.parametrize("name", names(lambda p: p.task is Task.FINISH and p.turns <= 4))
def test_cpsat_finds_the_same_par_and_arrows(name):
    puzzle, start = RECORDS[name].puzzle, RECORDS[name].start
    plan = solve(start, Budget(10**5, None, default_nodes=1), puzzle.conditions)
    assert plan.proven
    assert replay_alone(start, plan.moves, puzzle.conditions).is_over
    assert [move.arrow for move in plan.moves] == [move.arrow for move in puzzle.solution]


def test_cpsat_needs_longer_without_the_wrap():
    record = RECORDS["emerald-orbit"]
    plan = solve(record.start, Budget(10**5, None, default_nodes=1), Conditions(no_wrap=True))
    assert plan.lower_bound > record.puzzle.turns


@pytest.mark.parametrize("name", names(lambda puzzle: puzzle.task.is_block))
def test_the_readable_rules_block_with_the_same_arrow(name):
    puzzle, start = RECORDS[name].puzzle, RECORDS[name].start
    arrows = set()
    for arrow, tile in turn.pushes(start):
        middle = turn.slid(start, arrow, tile)
        ends = turn.end_squares(middle)
        if puzzle.task is Task.COLLECT_AND_BLOCK:
            ends = [end for end in ends if turn.collectable(middle, end)]
        if ends and not can_meet_goal(start.play(Move(arrow, tile, min(ends)))):
            arrows.add(arrow)
    assert arrows == {puzzle.solution[0].arrow}


@pytest.mark.parametrize("name", ["no-escape", "quiet-move", "relay", "tug-of-war"])
def test_no_push_stops_a_win_in_two(name):
    record = RECORDS[name]
    position = record.start.play(record.puzzle.solution[0])
    for arrow, tile in turn.pushes(position):
        middle = turn.slid(position, arrow, tile)
        ends = turn.end_squares(middle)
        after = position.play(Move(arrow, tile, min(ends & {middle.mover.home} or ends)))
        assert not after.is_over
        assert after.hand.left == 0
        assert can_meet_goal(after)


@pytest.mark.parametrize("tactic", ["wrap", "pre-align", "block", "dual-purpose"])
def test_best_move_gives_a_lesson_the_same_tag(tactic):
    record = RECORDS[names(lambda puzzle: puzzle.note and tactic in puzzle.tactics)[0]]
    assert tactic in tags_of(record.start, record.puzzle.solution[0])


def test_the_set_is_graded_and_covers_every_tactic_and_mode():
    puzzles = [record.puzzle for record in RECORDS.values()]
    assert len(puzzles) >= 30
    assert [shipped.number_of(path) for path in shipped.paths()] == [*range(1, len(puzzles) + 1)]
    grades = [list(Difficulty).index(puzzle.grade) for puzzle in puzzles]
    assert grades == sorted(grades)
    assert set(grades) == set(range(len(Difficulty)))
    uses = Counter(tactic for puzzle in puzzles for tactic in puzzle.tactics)
    assert all(uses[tactic] >= 3 for tactic in Tactic)
    modes = {(len(record.start.players), record.start.has_teams) for record in RECORDS.values()}
    assert modes >= {(1, False), (2, False), (3, False), (4, True)}


def test_each_file_is_what_the_writer_writes():
    for path, record in zip(shipped.paths(), RECORDS.values(), strict=True):
        assert dumps_record(record.start, puzzle=record.puzzle) == path.read_text("utf-8")


def test_each_is_found_by_name_title_and_number():
    for path, (name, record) in zip(shipped.paths(), RECORDS.items(), strict=True):
        spellings = (name, record.start.title, path.stem, path.stem[:2], str(int(path.stem[:2])))
        assert {shipped.find(spelling) for spelling in spellings} == {path}


@pytest.mark.parametrize("name", ["", "0", "99", "first", "../pyproject.toml"])
def test_other_names_find_nothing(name):
    assert shipped.find(name) is None


def test_a_wheel_has_its_own_folder(tmp_path, monkeypatch):
    copy = shutil.copy(shipped.find("1"), tmp_path)
    monkeypatch.setattr(shipped, "_IN_A_WHEEL", tmp_path)
    assert str(shipped.find("first-steps")) == str(copy)
