"""Making a puzzle to order, by changing tiles for as long as that does no harm."""

from dataclasses import replace
from itertools import count

from mazesolve.budget import Budget
from mazesolve.errors import MazeError
from mazesolve.game.dealing import Generator
from mazesolve.game.position import Position
from mazesolve.game.puzzle import MOST_COUNTED_TURNS, Puzzle, UndecidedError
from mazesolve.puzzles.changes import changed
from mazesolve.puzzles.judge import Judge
from mazesolve.puzzles.judges import judge_of
from mazesolve.puzzles.order import Order

DEFAULT_NODES = 100_000_000
_NODES_A_BOARD = 3_000  # what Python's share of judging a board is charged
_PATIENCE = 300  # changes in a row that gain nothing, before a fresh deal
_MOST_WAYS = 200  # boards with more solutions than this are all as far from unique
_MOST_WAYS_AMONG_RIVALS = 3  # of the eleven or twelve arrows; with more it is no puzzle

# Turns short of the par; solutions without the tactic; solutions too many. Less is better.
Flaws = tuple[int, int, int]
_FLAWLESS = (0, 0, 0)


def make(
    order: Order, *, seed: int = 0, nodes: int | None = None, seconds: float | None = None
) -> tuple[Puzzle, Position]:
    """A puzzle, and the position where it starts. The same order and seed give the same one."""
    budget = Budget(nodes, seconds, default_nodes=DEFAULT_NODES)
    puzzle = order.puzzle
    judge = judge_of(puzzle, order.deal(seed, 0), budget)
    try:
        tries = (_refine(order, judge, seed, index) for index in count())
        start = next(filter(None, tries))
        solution = judge.solution(start, puzzle.turns) or ()
    except UndecidedError:
        raise MazeError(
            "found no such puzzle in the time allowed; try another seed, "
            "a par nearer to the number of cards, or more seconds"
        ) from None
    return replace(puzzle, solution=solution), start


def _refine(order: Order, judge: Judge, seed: int, index: int) -> Position | None:
    """One deal, changed until it fills the order; None if it has no solution, or gets stuck."""
    chance = Generator(~seed, index)  # apart from the stream of the deal
    position = order.deal(seed, index)
    flaws, stale = _flaws(order.puzzle, position, judge), 0
    while flaws != _FLAWLESS:
        if flaws is None or stale == _PATIENCE:
            return None
        stale += 1
        candidate = changed(position, chance)
        new = _flaws(order.puzzle, candidate, judge)
        if new is not None and new <= flaws:
            position, flaws, stale = candidate, new, stale * (new == flaws)
    return position


def _flaws(puzzle: Puzzle, position: Position, judge: Judge) -> Flaws | None:
    """How far `position` is from being `puzzle`; None if it cannot be solved in time."""
    if not judge.budget.next_slice(_NODES_A_BOARD):
        raise UndecidedError
    judge.budget.spent += _NODES_A_BOARD
    turns = judge.fewest_turns(position, puzzle.turns)
    if turns is None:
        return None
    if turns < puzzle.turns:  # once the last of these solutions goes, the par goes up
        ways = judge.ways(position, turns, _MOST_WAYS) if turns <= MOST_COUNTED_TURNS else []
        return puzzle.turns - turns, 0, len(ways)
    lack = sum(judge.lack(position, turns, tactic) for tactic in puzzle.tactics)
    if lack or (position.is_solitaire and not puzzle.unique):
        return 0, lack, 0
    allowed = 1 if puzzle.unique else _MOST_WAYS_AMONG_RIVALS
    return 0, 0, max(0, len(judge.ways(position, turns, _MOST_WAYS)) - allowed)
