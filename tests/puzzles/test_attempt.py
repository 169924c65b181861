import pytest

from mazesolve import IllegalMoveError
from mazesolve.files.loading import load_record
from mazesolve.game.entries import CardsLeft
from mazesolve.game.squares import wraps
from mazesolve.puzzles import attempt, shipped
from mazesolve.puzzles.attempt import Status
from mazesolve.puzzles.judges import goal_moves


def opened(name):
    record = load_record(shipped.find(name))
    return record.puzzle, record.start


@pytest.mark.parametrize(
    "name", ["rusted-shut", "two-birds", "no-escape", "relay", "threes-a-crowd"]
)
def test_hints_solve_it_against_the_replies(name):
    puzzle, start = opened(name)
    line = []
    while attempt.ruling(puzzle, start, line).state is Status.OPEN:
        move = attempt.reply(puzzle, start, line) or attempt.hint(puzzle, start, line)
        attempt.check_entry(puzzle, start, line, move)
        line.append(move)
    assert attempt.ruling(puzzle, start, line).state is Status.SOLVED
    assert attempt.reply(puzzle, start, line) is attempt.hint(puzzle, start, line) is None
    with pytest.raises(IllegalMoveError, match="already solved"):
        attempt.check_entry(puzzle, start, line, line[0])


def test_side_conditions_and_news_are_refused():
    puzzle, start = opened("rusted-shut")
    closed = next(m for m in start.legal_moves() if m.arrow in puzzle.conditions.without_arrows)
    for entry, cause in ((closed, "is closed"), (CardsLeft("red", 0), "only moves")):
        with pytest.raises(IllegalMoveError, match=cause):
            attempt.check_entry(puzzle, start, [], entry)
        verdict = attempt.ruling(puzzle, start, [entry])
        assert verdict.state is Status.FAILED
        assert cause in verdict.reason


def test_a_forbidden_wrap_is_refused():
    puzzle, start = opened("feet-on-the-ground")
    start = start.with_pawn(0, start.open_arrows[0])
    move = next(move for move in start.legal_moves() if wraps(start.mover.at, move.arrow))
    with pytest.raises(IllegalMoveError, match="wrapping"):
        attempt.check_entry(puzzle, start, [], move)


def test_solitaire_goes_on_until_the_turns_run_out():
    puzzle, start = opened("there-and-back")
    first = next(move for move in start.legal_moves() if move not in goal_moves(start))
    assert attempt.ruling(puzzle, start, [first]) == (Status.OPEN, "1 turn left.", None)
    assert attempt.hint(puzzle, start, [first]) is None
    second = start.play(first).legal_moves()[0]
    assert attempt.ruling(puzzle, start, [first, second]).state is Status.FAILED


def test_a_failed_block_names_a_move_that_gets_through():
    puzzle, start = opened("shut-the-door")
    move = next(m for m in start.legal_moves() if m.arrow != puzzle.solution[0].arrow)
    verdict = attempt.ruling(puzzle, start, [move])
    assert verdict.state is Status.FAILED
    assert start.play(move).play(verdict.reply).winner == "blue"
    assert (
        verdict.reason == f"Now blue pushes in at {verdict.reply.arrow}, walks to g7 and gets home."
    )


def test_a_block_without_the_card_is_not_enough():
    puzzle, start = opened("two-birds")
    [key] = puzzle.solution
    idle = next(m for m in start.legal_moves() if m[:2] == key[:2] and m not in goal_moves(start))
    assert attempt.ruling(puzzle, start, [idle]) == (Status.FAILED, "That collects no card.", None)


def test_a_win_that_needs_the_rivals_help_fails():
    puzzle, start = opened("quiet-move")
    firsts = (move for move in start.legal_moves() if move.arrow != puzzle.solution[0].arrow)
    helped = (
        (first, help_, last)
        for first in firsts
        for help_ in start.play(first).legal_moves()
        if not (position := start.play(first).play(help_)).is_over
        for last in goal_moves(position)
    )
    line = next(helped)
    assert start.play(line[0]).play(line[1]).play(line[2]).winner == "red"
    assert "holds out" in attempt.ruling(puzzle, start, line).reason
