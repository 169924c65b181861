"""The tasks `block` and `collect-and-block`, judged by trying every move."""

from mazesolve.budget import Budget
from mazesolve.game.entries import Move
from mazesolve.game.position import Position
from mazesolve.game.rules import Conditions
from mazesolve.puzzles.judge import Judge, collecting_moves, stopping_moves


class BlockJudge(Judge):
    def __init__(self, conditions: Conditions, budget: Budget, *, must_collect: bool) -> None:
        super().__init__(conditions, budget)
        self._must_collect = must_collect

    def fewest_turns(self, position: Position, most: int) -> int | None:
        return 1 if self.solution(position, most) else None

    def solution(self, position: Position, turns: int) -> tuple[Move, ...] | None:
        solving = self._solving(position, self.allowed_moves(position))
        return tuple(solving[:1]) or None

    def any_solves(self, position: Position, turns: int, moves: list[Move]) -> bool:
        return bool(self._solving(position, moves))

    def _solving(self, position: Position, moves: list[Move]) -> list[Move]:
        solving = stopping_moves(position)
        if self._must_collect:
            solving &= collecting_moves(position)
        return [move for move in moves if move in solving]
