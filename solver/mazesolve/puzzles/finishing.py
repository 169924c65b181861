"""The task `finish`, judged by the exact search and by counting."""

from dataclasses import replace

from mazesolve.engines.counting import finishing_arrows
from mazesolve.engines.plan import all_goals
from mazesolve.engines.shortest import shortest_plan
from mazesolve.game.entries import Move
from mazesolve.game.position import Position
from mazesolve.game.puzzle import MOST_COUNTED_TURNS, Arrows, Tactic, UndecidedError
from mazesolve.puzzles.judge import Judge

_MOST_UNWRAPPED = 100


class FinishJudge(Judge):
    def fewest_turns(self, position: Position, most: int) -> int | None:
        line = self.solution(position, most)
        return None if line is None else len(line)

    def solution(
        self, position: Position, turns: int, first: Move | None = None
    ) -> tuple[Move, ...] | None:
        plan = shortest_plan(
            position,
            all_goals(position),
            self.budget,
            conditions=self.conditions,
            first=first,
            most_turns=turns,
        )
        if plan.moves is None and plan.lower_bound <= turns and not plan.impossible:
            raise UndecidedError
        return plan.moves

    def any_solves(self, position: Position, turns: int, moves: list[Move]) -> bool:
        return any(self.solution(position, turns, move) for move in moves)

    def ways(self, position: Position, turns: int, most: int) -> list[Arrows]:
        """Nobody replies, so every arrow of a line counts."""
        return finishing_arrows(position, turns, self.conditions, self.budget, most=most)

    def lack(self, position: Position, turns: int, tactic: Tactic) -> int:
        if tactic is not Tactic.WRAP:
            return super().lack(position, turns, tactic)
        # The wrap may come on any turn.
        unwrapped = FinishJudge(replace(self.conditions, no_wrap=True), self.budget)
        if turns > MOST_COUNTED_TURNS:
            return int(unwrapped.solution(position, turns) is not None)
        return len(unwrapped.ways(position, turns, _MOST_UNWRAPPED))
