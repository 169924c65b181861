"""Testing all that a puzzle claims, by solving it again."""

from dataclasses import dataclass, replace
from typing import Any

from mazesolve.budget import Budget
from mazesolve.errors import FileError, MazeError
from mazesolve.files.reading import Record
from mazesolve.game.position import Position
from mazesolve.game.puzzle import (
    MOST_COUNTED_TURNS,
    MOST_WAYS,
    Puzzle,
    Tactic,
    Task,
    summary,
)
from mazesolve.puzzles import attempt
from mazesolve.puzzles.judges import JUDGING_NODES, Judge, judge_of
from mazesolve.words import counted


@dataclass(frozen=True, slots=True)
class Checked:
    """A puzzle whose claims are all proven."""

    source: str
    start: Position
    puzzle: Puzzle  # with a solution, even if its file has none
    had_solution: bool
    ways: int | None  # different solutions, up to MOST_WAYS; None if too long to count

    def to_dict(self) -> dict[str, Any]:
        solution = [str(move) for move in self.puzzle.solution]
        return summary(self.puzzle, self.start) | {"solutions": self.ways, "solution": solution}


def check(record: Record, *, nodes: int | None = None, seconds: float | None = None) -> Checked:
    """Raises `FileError` with the first claim that is false, or that the budget cannot settle."""
    puzzle, start = record.puzzle, record.start
    try:
        if puzzle is None:
            raise MazeError('the position has no "puzzle" block')
        judge = judge_of(puzzle, start, Budget(nodes, seconds, default_nodes=JUDGING_NODES))
        _check_turns(puzzle, start, judge)
        _check_solution(puzzle, start, judge)
        _check_tactics(puzzle, start, judge)
        ways = _count_ways(puzzle, start, judge)
        solution = puzzle.solution or judge.solution(start, puzzle.turns) or ()
    except MazeError as error:
        raise FileError(str(error), record.file, record.line) from None
    solved = replace(puzzle, solution=solution)
    return Checked(record.file, start, solved, bool(puzzle.solution), ways)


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
