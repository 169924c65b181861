"""The task `win`, judged by alpha-beta with all the rivals playing as one."""

from itertools import count, islice

from mazesolve.budget import Budget
from mazesolve.engines.alphabeta import Aim, AlphaBeta, Proof
from mazesolve.game.entries import Move
from mazesolve.game.position import Position
from mazesolve.game.puzzle import Tactic, UndecidedError, next_seat
from mazesolve.game.rules import NO_CONDITIONS
from mazesolve.game.squares import ARROWS
from mazesolve.puzzles.judge import Judge, goal_moves, survey_of


class WinJudge(Judge):
    def __init__(self, start: Position, budget: Budget) -> None:
        super().__init__(NO_CONDITIONS, budget)
        self._side = start.mover.side
        with budget.paused():
            self._search = AlphaBeta(start, Aim.WIN)

    def fewest_turns(self, position: Position, most: int) -> int | None:
        ply = self.best(position, most).win_ply
        return None if ply is None else self._own_plies(position, most).index(ply) + 1

    def solution(self, position: Position, turns: int) -> tuple[Move, ...] | None:
        line = []
        while not position.is_over:
            verdict = self.best(position, turns)
            if verdict.win_ply is None:
                return None
            is_own = position.mover.side == self._side
            line.append(verdict.move if is_own else self.defence(position, turns))
            position, turns = position.play(line[-1]), turns - is_own
        return tuple(line)

    def any_solves(self, position: Position, turns: int, moves: list[Move]) -> bool:
        return self._best_of(position, turns, moves).win_ply is not None

    def lack(self, position: Position, turns: int, tactic: Tactic) -> int:
        return 0 if tactic is Tactic.FORCED_WIN else super().lack(position, turns, tactic)

    def best(self, position: Position, turns: int) -> Proof:
        """The fastest win in `turns` more; for a rival, an escape or else the longest defence."""
        moves = dict.fromkeys((*goal_moves(position), *survey_of(position).met))
        return self._best_of(position, turns, list(moves))

    def defence(self, position: Position, turns: int) -> Move:
        """A rival's move that holds out longest, and then leaves the fewest arrows that win."""
        verdict = self.best(position, turns)
        if verdict.win_ply is None or position.players[next_seat(position)].side != self._side:
            return verdict.move

        def ease(move: Move) -> tuple[int, int]:
            after = position.play(move)
            needed = self.fewest_turns(after, turns) or turns
            return -needed, len(self.ways(after, needed, len(ARROWS)))

        moves = (*survey_of(position).met, *goal_moves(position))
        one_for_each_push = {(move.arrow, move.tile): move for move in moves}
        return min((verdict.move, *one_for_each_push.values()), key=ease)

    def _best_of(self, position: Position, turns: int, moves: list[Move]) -> Proof:
        plies = self._own_plies(position, turns)[-1]
        verdict = self._search.deepen(position, self.budget, moves, plies)
        if verdict.win_ply is None and verdict.depth < plies:
            raise UndecidedError
        return verdict

    def _own_plies(self, position: Position, turns: int) -> list[int]:
        """Which of the coming turns, counted from 1, are the solver's next `turns`."""
        players = position.players
        sides = (
            (ply, players[(position.to_move + ply - 1) % len(players)].side) for ply in count(1)
        )
        return list(islice((ply for ply, side in sides if side == self._side), turns))
