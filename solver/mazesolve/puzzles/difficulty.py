"""The grade of a puzzle, from how often the eight levels solve it at the first try.

Nearly every try at a long puzzle fails early, so whole tries would measure nothing. Instead the
levels try each turn many times, and only the tries that can still succeed go on to the next. The
product of the shares that survive is the chance of solving the whole.
"""

from dataclasses import replace
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from mazesolve.budget import Budget
from mazesolve.engines.bots import level_choices
from mazesolve.game.entries import Move
from mazesolve.game.hands import Hand
from mazesolve.game.position import Position
from mazesolve.game.puzzle import Difficulty, Puzzle, UndecidedError, next_seat
from mazesolve.ladder import LEVELS
from mazesolve.puzzles.judges import JUDGING_NODES, Judge, judge_of

# The share of first tries that must succeed for each grade. They are set so that each grade has
# about a fifth of the shipped puzzles. A single turn with a single solution comes out as a lesson.
LEAST_RATE = {
    Difficulty.LESSON: 0.70,
    Difficulty.EASY: 0.40,
    Difficulty.MEDIUM: 0.15,
    Difficulty.HARD: 0.04,
    Difficulty.VERY_HARD: 0.0,
}
HOPELESS = 1e-5  # a rate that is not worth measuring any further

_TRIES = 192  # of each level on each turn
_MOST_BRANCHES = 4  # the positions among which a later turn's tries are shared
_UNSEEN = 0.5 / (_TRIES * len(LEVELS))  # the chance of a turn that no try finds

ByLevel = NDArray[np.float64]


class _Step(NamedTuple):
    """A move that keeps the puzzle solvable, and the chance that a try gets so far."""

    position: Position
    move: Move
    chances: ByLevel


def grade_of(rate: float) -> Difficulty:
    return next(grade for grade, least in LEAST_RATE.items() if rate >= least)


def rates_of(grade: Difficulty) -> tuple[float, float]:
    """The lowest rate of a grade, and that at which the next easier one begins."""
    least = LEAST_RATE[grade]
    return least, min((rate for rate in LEAST_RATE.values() if rate > least), default=1.0)


def measured_rate(
    puzzle: Puzzle, start: Position, *, nodes: int | None = None, seconds: float | None = None
) -> float | None:
    """`solving_rate` on a budget of its own, or None if that runs out."""
    budget = Budget(nodes, seconds, default_nodes=JUDGING_NODES)
    try:
        return solving_rate(puzzle, start, judge_of(puzzle, start, budget), floor=HOPELESS)
    except UndecidedError:
        return None


def solving_rate(puzzle: Puzzle, start: Position, judge: Judge, *, floor: float = 0) -> float:
    """The mean over the levels, for a puzzle that takes exactly its turns. It has a fixed seed.

    It stops early at a turn that takes the rate below `floor`.
    """
    with judge.budget.paused():  # one try loads the levels, which may have to be compiled
        level_choices(_as_posed(puzzle, start), range(1))
    branches, left = [(start, np.ones(len(LEVELS)))], puzzle.turns
    while True:
        steps, left = _surviving(puzzle, judge, branches, left), left - 1
        rate = float(np.sum([step.chances for step in steps]) / len(LEVELS))
        if not left or rate < floor:
            return rate
        branches = [
            (judge.after_replies(position.play(move), left), chances)
            for position, move, chances in _sample_of(steps)
        ]


def _surviving(
    puzzle: Puzzle, judge: Judge, branches: list[tuple[Position, ByLevel]], left: int
) -> list[_Step]:
    steps, tries = [], _TRIES // len(branches)
    for number, (position, chances) in enumerate(branches):
        first_try = left * _TRIES + number * tries
        counts = level_choices(_as_posed(puzzle, position), range(first_try, first_try + tries))
        # A level knows no side conditions. As in `play`, it tries again when a move is refused.
        allowed = [move for move in counts if judge.allows(position, move)]
        made = np.maximum(1, np.sum([counts[move] for move in allowed], axis=0))
        for move in judge.solving(position, left, allowed):
            steps.append(_Step(position, move, chances * counts[move] / made))
    if any(step.chances.any() for step in steps):
        return steps
    return [
        _Step(position, move, chances * _UNSEEN)
        for position, chances in branches
        for move in (judge.solution(position, left) or ())[:1]
    ]


def _sample_of(steps: list[_Step]) -> list[_Step]:
    """A few of the steps, picked at even intervals of their chances, to stand for them all."""
    if len(steps) <= _MOST_BRANCHES:
        return steps
    weights = np.array([step.chances.sum() for step in steps])
    interval = weights.sum() / _MOST_BRANCHES
    picked = np.searchsorted(weights.cumsum(), (np.arange(_MOST_BRANCHES) + 0.5) * interval)
    return [steps[n]._replace(chances=steps[n].chances * interval / weights[n]) for n in picked]


def _as_posed(puzzle: Puzzle, position: Position) -> Position:
    """What a level is shown.

    It blocks only a rival who is about to win. So for a block, the rival is shown with no cards
    and with its home on its goal, and any partner of it as already at home.
    """
    view = position.seen_by(position.to_move)
    if not puzzle.task.is_block:
        return view
    rival = next_seat(position)
    side, goal = position.players[rival].side, position.goal_of(rival)[0]
    players = tuple(
        replace(player, home=goal if seat == rival else player.at)
        if player.side == side
        else player
        for seat, player in enumerate(position.players)
    )
    rules = replace(position.rules, return_home=True)
    return replace(view, players=players, rules=rules).with_hand(rival, Hand())
