"""Testing all that a puzzle claims, by solving it again."""

from dataclasses import dataclass, replace
from typing import Any

from mazesolve.budget import Budget
from mazesolve.errors import MazeError
from mazesolve.game.position import Position
from mazesolve.puzzles import holding
from mazesolve.puzzles.judge import DEFAULT_NODES, Judge
from mazesolve.puzzles.judges import judge_of
from mazesolve.puzzles.task import MOST_COUNTED_TURNS, Puzzle, Tactic, Task, summary, turns_text

MOST_WAYS = 100  # counting stops here


class FalseClaimError(MazeError):
    """A puzzle that is not what its block says."""


@dataclass(frozen=True, slots=True)
class Checked:
    """A puzzle whose claims are all proven."""

    start: Position
    puzzle: Puzzle  # with a solution, even if its file has none
    had_solution: bool
    ways: int | None  # different solutions, up to MOST_WAYS; None if too long to count

    def to_dict(self) -> dict[str, Any]:
        solution = [str(move) for move in self.puzzle.solution]
        return summary(self.puzzle, self.start) | {"solutions": self.ways, "solution": solution}


def check(
    puzzle: Puzzle, start: Position, *, nodes: int | None = None, seconds: float | None = None
) -> Checked:
    """Raises `FalseClaimError` with the first claim that fails, or else `UndecidedError`."""
    judge = judge_of(puzzle, start, Budget(nodes, seconds, default_nodes=DEFAULT_NODES))
    _check_turns(puzzle, start, judge)
    if puzzle.solution:
        _check_solution(puzzle, start, judge.budget)
    for tactic in puzzle.tactics:
        if judge.lack(start, puzzle.turns, tactic):
            raise FalseClaimError(f"the puzzle can be solved without the tactic {tactic}")
    ways = _count_ways(puzzle, start, judge)
    solution = puzzle.solution or judge.solution(start, puzzle.turns) or ()
    return Checked(start, replace(puzzle, solution=solution), bool(puzzle.solution), ways)


def _check_turns(puzzle: Puzzle, start: Position, judge: Judge) -> None:
    fewest = judge.fewest_turns(start, puzzle.turns)
    if fewest is None:
        raise FalseClaimError(f"the puzzle has no solution in {turns_text(puzzle.turns)}")
    if fewest < puzzle.turns:
        line = " ".join(map(str, judge.solution(start, fewest) or ()))
        raise FalseClaimError(f"the puzzle takes {turns_text(fewest)}, not {puzzle.turns}: {line}")
    if puzzle.task.is_block and judge.lack(start, puzzle.turns, Tactic.BLOCK):
        raise FalseClaimError("there is nothing to block: no move lets the rival meet its goal")


def _check_solution(puzzle: Puzzle, start: Position, budget: Budget) -> None:
    verdict = holding.verdict(puzzle, start, puzzle.solution, budget=budget)
    if verdict.state is holding.State.OPEN:
        raise FalseClaimError("the solution stops before the puzzle is solved")
    if verdict.state is holding.State.FAILED:
        raise FalseClaimError(f"the solution fails. {verdict.reason}")


def _count_ways(puzzle: Puzzle, start: Position, judge: Judge) -> int | None:
    if puzzle.task is Task.FINISH and puzzle.turns > MOST_COUNTED_TURNS:
        return None
    ways = judge.ways(start, puzzle.turns, MOST_WAYS)
    if puzzle.unique and len(ways) > 1:
        one, other = (" ".join(map(str, way)) for way in ways[:2])
        raise FalseClaimError(f"the puzzle is not unique: pushing at {one} works, as does {other}")
    return len(ways)
