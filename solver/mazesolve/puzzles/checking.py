"""Testing all that a puzzle claims, by solving it again."""

from dataclasses import dataclass, replace
from typing import Any

from mazesolve.budget import Budget
from mazesolve.errors import FileError, MazeError
from mazesolve.files.puzzles import puzzle_in
from mazesolve.files.reading import Record
from mazesolve.game.position import Position
from mazesolve.game.puzzle import (
    MOST_COUNTED_TURNS,
    MOST_WAYS,
    Difficulty,
    PosedPuzzle,
    Puzzle,
    Tactic,
    Task,
)
from mazesolve.puzzles import attempt
from mazesolve.puzzles.difficulty import grade_of, measured_rate
from mazesolve.puzzles.judges import JUDGING_NODES, Judge, judge_of
from mazesolve.words import counted

_FAR_OFF = 2  # grades; a claim for the next one may be a matter of taste, or of chance


@dataclass(frozen=True, slots=True)
class Checked(PosedPuzzle):
    """A puzzle whose claims are all proven. It has a solution, and the grade that was measured."""

    source: str
    had_solution: bool
    ways: int | None  # different solutions, up to MOST_WAYS; None if too long to count
    rate: float | None  # how often the levels solve it at the first try; None if the budget ran out
    claimed_grade: Difficulty | None

    @property
    def is_grade_far_off(self) -> bool:
        if self.grade is None or self.claimed_grade is None:
            return False
        place = list(Difficulty).index
        return abs(place(self.grade) - place(self.claimed_grade)) >= _FAR_OFF

    def to_dict(self) -> dict[str, Any]:
        return PosedPuzzle.to_dict(self) | {
            "solutions": self.ways,
            "rate": self.rate and float(f"{self.rate:.3g}"),
            "claimed_grade": self.claimed_grade and self.claimed_grade.value,
            "grade_far_off": self.is_grade_far_off,
        }


def check(record: Record, *, nodes: int | None = None, seconds: float | None = None) -> Checked:
    """Raises `FileError` with the first claim that is false, or that the budget cannot settle."""
    posed = puzzle_in(record)
    try:
        return check_posed(posed, record.file, nodes=nodes, seconds=seconds)
    except MazeError as error:
        raise FileError(str(error), record.file, record.line) from None


def check_posed(
    posed: PosedPuzzle, source: str = "", *, nodes: int | None = None, seconds: float | None = None
) -> Checked:
    puzzle, start = posed.puzzle, posed.position
    judge = judge_of(puzzle, start, Budget(nodes, seconds, default_nodes=JUDGING_NODES))
    _check_turns(puzzle, start, judge)
    _check_solution(puzzle, start, judge)
    _check_tactics(puzzle, start, judge)
    ways = _count_ways(puzzle, start, judge)
    solution = puzzle.solution or judge.solution(start, puzzle.turns) or ()
    rate = measured_rate(puzzle, start, nodes=nodes, seconds=seconds)
    return Checked(
        start,
        replace(puzzle, solution=solution, grade=None if rate is None else grade_of(rate)),
        source=source,
        had_solution=bool(puzzle.solution),
        ways=ways,
        rate=rate,
        claimed_grade=puzzle.grade,
    )


def _check_turns(puzzle: Puzzle, start: Position, judge: Judge) -> None:
    fewest = judge.fewest_turns(start, puzzle.turns)
    if fewest is None:
        raise MazeError(f"the puzzle has no solution in {counted(puzzle.turns, 'turn')}")
    if fewest < puzzle.turns:
        line = " ".join(map(str, judge.solution(start, fewest) or ()))
        raise MazeError(f"the puzzle takes {counted(fewest, 'turn')}, not {puzzle.turns}: {line}")
    if puzzle.task.is_block and judge.lack(start, puzzle.turns, Tactic.BLOCK):
        raise MazeError("there is nothing to block: no move lets the rival meet its goal")


def _check_solution(puzzle: Puzzle, start: Position, judge: Judge) -> None:
    if puzzle.played and judge.any_solves(start, puzzle.turns, [puzzle.played]):
        raise MazeError(f"the move that was played, {puzzle.played}, solves the puzzle")
    if not puzzle.solution:
        return
    ruling = attempt.ruling(puzzle, start, puzzle.solution, budget=judge.budget)
    if ruling.state is attempt.Status.OPEN:
        raise MazeError("the solution stops before the puzzle is solved")
    if ruling.state is attempt.Status.FAILED:
        raise MazeError(f"the solution fails. {ruling.reason}")


def _check_tactics(puzzle: Puzzle, start: Position, judge: Judge) -> None:
    for tactic in puzzle.tactics:
        if judge.lack(start, puzzle.turns, tactic):
            raise MazeError(f"the puzzle can be solved without the tactic {tactic}")


def _count_ways(puzzle: Puzzle, start: Position, judge: Judge) -> int | None:
    if puzzle.task is Task.FINISH and puzzle.turns > MOST_COUNTED_TURNS:
        return None
    ways = judge.ways(start, puzzle.turns, MOST_WAYS)
    if puzzle.unique and len(ways) > 1:
        one, other = (" ".join(map(str, way)) for way in ways[:2])
        raise MazeError(f"the puzzle is not unique: pushing at {one} works, as does {other}")
    return len(ways)
