"""The judge for each task."""

from mazesolve.budget import Budget
from mazesolve.game.position import Position
from mazesolve.game.puzzle import Puzzle, Task
from mazesolve.puzzles.blocking import BlockJudge
from mazesolve.puzzles.finishing import FinishJudge
from mazesolve.puzzles.judge import Judge, stopping_moves
from mazesolve.puzzles.winning import WinJudge


def judge_of(puzzle: Puzzle, start: Position, budget: Budget) -> Judge:
    if puzzle.task is Task.FINISH:
        return FinishJudge(puzzle.conditions, budget)
    with budget.paused():  # compiling is not charged
        stopping_moves(start)
    if puzzle.task is Task.WIN:
        return WinJudge(start, budget)
    return BlockJudge(puzzle.conditions, budget, must_collect=puzzle.task is not Task.BLOCK)
