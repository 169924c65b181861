"""Proving what a puzzle's task allows, with one judge for each kind of task.

`finish` is judged by the exact search and by counting, `win` by alpha-beta with all the rivals
playing as one, and the two blocks by trying every move. `improve` lists the moves that solve it.
"""

from abc import ABC, abstractmethod
from collections.abc import Iterable
from dataclasses import replace
from functools import lru_cache
from itertools import count, islice

from mazesolve.budget import Budget
from mazesolve.engines.alphabeta import Aim, AlphaBeta, Proof
from mazesolve.engines.counting import finishing_arrows
from mazesolve.engines.odds import MoveTable
from mazesolve.engines.plan import all_goals
from mazesolve.engines.shortest import shortest_plan
from mazesolve.game.entries import Move
from mazesolve.game.position import Position
from mazesolve.game.puzzle import (
    MOST_COUNTED_TURNS,
    Arrows,
    Puzzle,
    Tactic,
    Task,
    UndecidedError,
    next_seat,
)
from mazesolve.game.rules import NO_CONDITIONS, Conditions
from mazesolve.game.squares import ARROWS, Square, wraps
from mazesolve.game.turn import is_last_goal

JUDGING_NODES = 200_000_000

move_table = lru_cache(maxsize=4)(MoveTable)  # the questions about one position come together


class Judge(ABC):
    """Every answer is proven. If the budget runs out first, it raises `UndecidedError`."""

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

    def solving(self, position: Position, turns: int, moves: list[Move]) -> list[Move]:
        """Those of `moves` that start a solution."""
        return [move for move in moves if self.any_solves(position, turns, [move])]

    def after_replies(self, position: Position, turns: int) -> Position:
        """The solver's next turn, once any rivals have defended. It must have one."""
        return position

    def ways(self, position: Position, turns: int, most: int) -> list[Arrows]:
        """Up to `most` different solutions, each as its arrows.

        Only the first arrow tells them apart, since the later ones depend on the rivals' replies.
        """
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
            # It is no pre-align unless some other arrow collects too, and spoils the rest.
            lack += turns == 1 or len(solving) == len({move.arrow for move in collecting})
        return lack

    def allowed_moves(self, position: Position) -> list[Move]:
        return [move for move in move_table(position).met if self.allows(position, move)]

    def allows(self, position: Position, move: Move) -> bool:
        is_forbidden_wrap = self.conditions.no_wrap and wraps(position.mover.at, move.arrow)
        return move.arrow not in self.conditions.without_arrows and not is_forbidden_wrap

    def _solving_arrows(
        self, position: Position, turns: int, moves: Iterable[Move]
    ) -> list[Square]:
        by_arrow: dict[Square, list[Move]] = {}
        for move in moves:
            by_arrow.setdefault(move.arrow, []).append(move)
        return [arrow for arrow in by_arrow if self.any_solves(position, turns, by_arrow[arrow])]


def goal_moves(position: Position) -> list[Move]:
    """The moves that collect a card or, with none left, end at home."""
    return [move for move, met in move_table(position).met.items() if met is not None]


def collecting_moves(position: Position) -> set[Move]:
    return set(goal_moves(position) if position.hand.left else ())


@lru_cache(maxsize=4)
def stopping_moves(position: Position) -> frozenset[Move]:
    """The moves after which the next player cannot meet its goal."""
    table = move_table(position)
    moves = list(table.met)
    odds = table.odds(moves, next_seat(position))
    winning = goal_moves(position) if is_last_goal(position, position.to_move) else []
    return frozenset(move for move, near in zip(moves, odds, strict=True) if not near) | {*winning}


def _moves_using(position: Position, tactic: Tactic) -> set[Move]:
    moves = move_table(position).met
    if tactic is Tactic.WRAP:
        return {move for move in moves if wraps(position.mover.at, move.arrow)}
    if tactic is Tactic.PRE_ALIGN:
        return collecting_moves(position)
    if position.is_solitaire or len(stopping_moves(position)) == len(moves):
        return set()  # there is no threat to block
    blocking = set(stopping_moves(position))
    return blocking if tactic is Tactic.BLOCK else blocking & collecting_moves(position)


_MANY_WAYS = 100
_QUICKLY_COUNTED_TURNS = 5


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

    def solving(self, position: Position, turns: int, moves: list[Move]) -> list[Move]:
        """Those of `moves` that start a solution, given that none is shorter than `turns`.

        Most moves are ruled out without a search of their own. Either too few turns would be left
        for the goals, or no solution starts with their arrow.
        """
        table, goals = move_table(position), all_goals(position).total
        listed = [*map(table.as_listed, moves)]
        are_near = table.odds(listed, position.to_move).tolist() if moves else []
        hopeful = []
        for move, as_listed, is_near in zip(moves, listed, are_near, strict=True):
            # Each goal takes a turn, and each turn that meets none comes on top.
            misses_now = table.met[as_listed] is None
            misses_next = not is_near and (misses_now or goals > 1)
            if goals + misses_now + misses_next <= turns:
                hopeful.append(move)
        if turns <= 2 and self.conditions == NO_CONDITIONS:
            return hopeful
        if hopeful and turns <= _QUICKLY_COUNTED_TURNS:
            ways = self.ways(position, turns, _MANY_WAYS)
            if len(ways) < _MANY_WAYS:
                arrows = {way[0] for way in ways}
                hopeful = [move for move in hopeful if move.arrow in arrows]
        return super().solving(position, turns, hopeful)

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
        return len(unwrapped.ways(position, turns, _MANY_WAYS))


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
            proof = self.best(position, turns)
            if proof.win_ply is None:
                return None
            is_own = position.mover.side == self._side
            line.append(proof.move if is_own else self.defence(position, turns))
            position, turns = position.play(line[-1]), turns - is_own
        return tuple(line)

    def any_solves(self, position: Position, turns: int, moves: list[Move]) -> bool:
        return self._best_of(position, turns, moves).win_ply is not None

    def after_replies(self, position: Position, turns: int) -> Position:
        while position.mover.side != self._side:
            position = position.play(self.defence(position, turns))
        return position

    def lack(self, position: Position, turns: int, tactic: Tactic) -> int:
        return 0 if tactic is Tactic.FORCED_WIN else super().lack(position, turns, tactic)

    def best(self, position: Position, turns: int) -> Proof:
        """The fastest win in `turns` more; for a rival, an escape or else the longest defence."""
        moves = dict.fromkeys((*goal_moves(position), *move_table(position).met))
        return self._best_of(position, turns, list(moves))

    def defence(self, position: Position, turns: int) -> Move:
        """A rival's move that holds out longest, and then leaves the fewest arrows that win."""
        proof = self.best(position, turns)
        if proof.win_ply is None or position.players[next_seat(position)].side != self._side:
            return proof.move

        def ease(move: Move) -> tuple[int, int]:
            after = position.play(move)
            needed = self.fewest_turns(after, turns) or turns
            return -needed, len(self.ways(after, needed, len(ARROWS)))

        moves = (*move_table(position).met, *goal_moves(position))
        one_for_each_push = {(move.arrow, move.tile): move for move in moves}
        return min((proof.move, *one_for_each_push.values()), key=ease)

    def _best_of(self, position: Position, turns: int, moves: list[Move]) -> Proof:
        plies = self._own_plies(position, turns)[-1]
        proof = self._search.best_of(position, self.budget, moves, plies)
        if proof.win_ply is None and proof.depth < plies:
            raise UndecidedError
        return proof

    def _own_plies(self, position: Position, turns: int) -> list[int]:
        """Which of the coming turns, counted from 1, are the solver's next `turns`."""
        players = position.players
        sides = (
            (ply, players[(position.to_move + ply - 1) % len(players)].side) for ply in count(1)
        )
        return list(islice((ply for ply, side in sides if side == self._side), turns))


class OneMoveJudge(Judge):
    def fewest_turns(self, position: Position, most: int) -> int | None:
        return 1 if self.solution(position, most) else None

    def solution(self, position: Position, turns: int) -> tuple[Move, ...] | None:
        return tuple(self.solving(position, turns, self.allowed_moves(position))[:1]) or None

    def any_solves(self, position: Position, turns: int, moves: list[Move]) -> bool:
        return bool(self.solving(position, turns, moves))

    def solving(self, position: Position, turns: int, moves: list[Move]) -> list[Move]:
        right, as_listed = self._right_moves(position), move_table(position).as_listed
        return [move for move in moves if as_listed(move) in right]

    @abstractmethod
    def _right_moves(self, position: Position) -> frozenset[Move]: ...


class AnswersJudge(OneMoveJudge):
    def __init__(self, puzzle: Puzzle, budget: Budget) -> None:
        super().__init__(NO_CONDITIONS, budget)
        self._puzzle = puzzle

    def solution(self, position: Position, turns: int) -> tuple[Move, ...] | None:
        return self._puzzle.solution

    def _right_moves(self, position: Position) -> frozenset[Move]:
        answers = (*self._puzzle.solution, *self._puzzle.answers)
        return frozenset(map(move_table(position).as_listed, answers))


class BlockJudge(OneMoveJudge):
    def __init__(self, conditions: Conditions, budget: Budget, *, must_collect: bool) -> None:
        super().__init__(conditions, budget)
        self._must_collect = must_collect

    def _right_moves(self, position: Position) -> frozenset[Move]:
        stopping = stopping_moves(position)
        return stopping & collecting_moves(position) if self._must_collect else stopping


def judge_of(puzzle: Puzzle, start: Position, budget: Budget) -> Judge:
    if puzzle.task is Task.FINISH:
        return FinishJudge(puzzle.conditions, budget)
    if puzzle.task is Task.IMPROVE:
        return AnswersJudge(puzzle, budget)
    with budget.paused():  # compiling is not charged
        stopping_moves(start)
    if puzzle.task is Task.WIN:
        return WinJudge(start, budget)
    return BlockJudge(puzzle.conditions, budget, must_collect=puzzle.task is not Task.BLOCK)
