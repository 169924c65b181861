"""Making a puzzle to order: deal a board, and change tiles for as long as that does no harm."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from dataclasses import replace
from itertools import count
from typing import NamedTuple

from mazesolve.budget import Budget
from mazesolve.errors import MazeError
from mazesolve.game.dealing import Generator
from mazesolve.game.position import Position
from mazesolve.game.puzzle import MOST_COUNTED_TURNS, PosedPuzzle, Puzzle, UndecidedError
from mazesolve.puzzles.changes import changed
from mazesolve.puzzles.difficulty import grade_of, measured_rate, rates_of, solving_rate
from mazesolve.puzzles.judges import Judge, judge_of
from mazesolve.puzzles.orders import Order

MAKING_NODES = 100_000_000  # for each puzzle
_NODES_A_BOARD = 3_000  # the charge for the work that Python does in judging a board
_PATIENCE = 300  # boards in a row that gain nothing, before a fresh deal
_BOARDS_A_TURN = 20  # to measure a turn of a puzzle takes as long as to judge so many boards
_MOST_WAYS = 200  # boards with more solutions than this are all as far from unique
_MOST_WAYS_AMONG_RIVALS = 3  # of the eleven or twelve arrows; with more it is no puzzle
_MARGIN = 0.1  # a made puzzle keeps this share of its grade's range away from either end


class _Flaws(NamedTuple):
    """How far a position is from the order. An earlier field counts before a later one."""

    turns_short: int = 0
    ways_without_tactic: int = 0
    ways_too_many: int = 0


def puzzles_to_order(
    orders: Sequence[Order],
    *,
    seed: int = 0,
    nodes: int | None = None,
    seconds: float | None = None,
) -> Iterator[PosedPuzzle]:
    """Ever more puzzles, each from a deal of its own. The same seed gives the same ones."""
    indexes = count()
    while True:
        budget = Budget(nodes, seconds, default_nodes=MAKING_NODES)
        judge = judge_of(orders[0].puzzle, orders[0].deal(seed, 0), budget)
        try:
            tries = (_refine(orders[index % len(orders)], judge, seed, index) for index in indexes)
            puzzle, start = next(filter(None, tries))
            solution = judge.solution(start, puzzle.turns) or ()
        except UndecidedError:
            other = (
                "another grade or par" if orders[0].puzzle.grade else "a par nearer to the cards"
            )
            raise MazeError(
                f"found no such puzzle in the time allowed; try another seed, {other}, "
                "or more seconds"
            ) from None
        if puzzle.grade is None and (rate := measured_rate(puzzle, start)) is not None:
            puzzle = replace(puzzle, grade=grade_of(rate))
        yield PosedPuzzle(start, replace(puzzle, solution=solution))


def _refine(order: Order, judge: Judge, seed: int, index: int) -> tuple[Puzzle, Position] | None:
    """One deal, changed until it fills the order; None if it cannot be made to."""
    chance = Generator(~seed, index)  # apart from the stream of the deal
    position = order.deal(seed, index)
    flaws, stale = _flaws(order.puzzle, position, judge), 0
    while flaws != _Flaws():
        if flaws is None or stale >= _PATIENCE:
            return None
        candidate = changed(position, chance)
        new = _flaws(order.puzzle, candidate, judge)
        stale += 1
        if new is not None and new <= flaws:
            if new < flaws:
                stale = 0
            position, flaws = candidate, new
    return (order.puzzle, position) if _has_grade(order.puzzle, position, judge) else None


def _has_grade(puzzle: Puzzle, position: Position, judge: Judge) -> bool:
    """Most changes leave the grade as it is, so a fresh deal is the quicker way to another."""
    if puzzle.grade is None:
        return True
    _charge(judge.budget, boards=_BOARDS_A_TURN * puzzle.turns)
    least, most = rates_of(puzzle.grade)
    margin = _MARGIN * (most - least)
    most -= margin
    if least > 0:  # the hardest grade has no lower end to keep away from
        least += margin
    return least <= solving_rate(puzzle, position, judge, floor=least or most) < most


def _flaws(puzzle: Puzzle, position: Position, judge: Judge) -> _Flaws | None:
    """How far `position` is from being `puzzle`; None if it cannot be solved in time."""
    _charge(judge.budget, boards=1)
    turns = judge.fewest_turns(position, puzzle.turns)
    if turns is None:
        return None
    if turns < puzzle.turns:  # once the last of these solutions goes, the par goes up
        ways = judge.ways(position, turns, _MOST_WAYS) if turns <= MOST_COUNTED_TURNS else []
        return _Flaws(turns_short=puzzle.turns - turns, ways_too_many=len(ways))
    if lack := sum(judge.lack(position, turns, tactic) for tactic in puzzle.tactics):
        return _Flaws(ways_without_tactic=lack)
    if puzzle.unique or not position.is_solitaire:
        allowed = 1 if puzzle.unique else _MOST_WAYS_AMONG_RIVALS
        if (surplus := len(judge.ways(position, turns, _MOST_WAYS)) - allowed) > 0:
            return _Flaws(ways_too_many=surplus)
    return _Flaws()


def _charge(budget: Budget, *, boards: int) -> None:
    if not budget.next_slice(1):
        raise UndecidedError
    budget.spent += boards * _NODES_A_BOARD
