"""The questions that can be put about any task, and the answers that all tasks share."""

from abc import ABC, abstractmethod
from collections.abc import Iterable
from functools import lru_cache

from mazesolve.budget import Budget
from mazesolve.engines.odds import MoveTable
from mazesolve.game.entries import Move
from mazesolve.game.position import Position
from mazesolve.game.puzzle import Arrows, Tactic, next_seat
from mazesolve.game.rules import Conditions
from mazesolve.game.squares import ARROWS, Square, wraps
from mazesolve.game.turn import is_last_goal

DEFAULT_NODES = 200_000_000

survey_of = lru_cache(maxsize=4)(MoveTable)  # the questions about one position come together


class Judge(ABC):
    """Every answer is proven. One that the budget does not stretch to raises `UndecidedError`."""

    def __init__(self, conditions: Conditions, budget: Budget) -> None:
        self.conditions = conditions
        self.budget = budget

    @abstractmethod
    def fewest_turns(self, position: Position, most: int) -> int | None:
        """How many turns the task takes, if that is at most `most`."""

    @abstractmethod
    def solution(self, position: Position, turns: int) -> tuple[Move, ...] | None:
        """A fastest line of at most `turns` of the solver's turns, with the best replies."""

    @abstractmethod
    def any_solves(self, position: Position, turns: int, moves: list[Move]) -> bool:
        """Whether a solution starts with one of `moves`."""

    def ways(self, position: Position, turns: int, most: int) -> list[Arrows]:
        """Up to `most` different solutions. Later arrows answer the rivals, so the first counts."""
        arrows = self._solving_arrows(position, turns, self.allowed_moves(position))
        return [(arrow,) for arrow in arrows[:most]]

    def lack(self, position: Position, turns: int, tactic: Tactic) -> int:
        """0 if every solution uses `tactic`; otherwise, roughly, how many do without it."""
        if tactic is Tactic.FORCED_WIN:
            return 1
        using = _moves_using(position, tactic)
        moves = self.allowed_moves(position)
        if using.isdisjoint(moves):
            return len(ARROWS)
        lack = len(self._solving_arrows(position, turns, (m for m in moves if m not in using)))
        if tactic is Tactic.PRE_ALIGN:
            collecting = [move for move in moves if move in using]
            solving = self._solving_arrows(position, turns, collecting)
            lack += turns == 1 or len(solving) == len({move.arrow for move in collecting})
        return lack

    def allowed_moves(self, position: Position) -> list[Move]:
        closed, at = self.conditions.without_arrows, position.mover.at
        return [
            move
            for move in survey_of(position).met
            if move.arrow not in closed and not (self.conditions.no_wrap and wraps(at, move.arrow))
        ]

    def _solving_arrows(
        self, position: Position, turns: int, moves: Iterable[Move]
    ) -> list[Square]:
        by_arrow: dict[Square, list[Move]] = {}
        for move in moves:
            by_arrow.setdefault(move.arrow, []).append(move)
        return [arrow for arrow in by_arrow if self.any_solves(position, turns, by_arrow[arrow])]


def goal_moves(position: Position) -> list[Move]:
    """The moves that collect a card or, with none left, end at home."""
    return [move for move, met in survey_of(position).met.items() if met is not None]


def collecting_moves(position: Position) -> set[Move]:
    return set(goal_moves(position) if position.hand.left else ())


@lru_cache(maxsize=4)
def stopping_moves(position: Position) -> frozenset[Move]:
    """The moves after which the next player cannot meet its goal."""
    survey = survey_of(position)
    moves = list(survey.met)
    odds = survey.odds(moves, next_seat(position))
    winning = goal_moves(position) if is_last_goal(position, position.to_move) else []
    return frozenset(move for move, near in zip(moves, odds, strict=True) if not near) | {*winning}


def _moves_using(position: Position, tactic: Tactic) -> set[Move]:
    moves = survey_of(position).met
    if tactic is Tactic.WRAP:
        return {move for move in moves if wraps(position.mover.at, move.arrow)}
    if tactic is Tactic.PRE_ALIGN:
        return collecting_moves(position)
    if position.is_solitaire or len(stopping_moves(position)) == len(moves):
        return set()  # there is no threat to block
    blocking = set(stopping_moves(position))
    return blocking if tactic is Tactic.BLOCK else blocking & collecting_moves(position)
