"""The different solutions of a solitaire puzzle: its sequences of arrows."""

from functools import cache

import numpy as np
from numpy.typing import NDArray

from mazesolve.budget import Budget
from mazesolve.game.position import Position
from mazesolve.game.puzzle import Arrows, UndecidedError
from mazesolve.game.rules import Conditions
from mazesolve.game.squares import ARROWS, Square
from mazesolve.kernels import counting
from mazesolve.kernels.bitboard import ALL_ARROWS, CORNERS, arrow_bits, bits_of, maze_of
from mazesolve.kernels.bits import Ints
from mazesolve.kernels.counting import ANYWHERE, ARROW_BITS, FIRST_GOAL
from mazesolve.kernels.turn import last_arrow_of

_NODES_PER_SLICE = 50_000


def finishing_arrows(
    position: Position, turns: int, conditions: Conditions, budget: Budget, *, most: int
) -> list[Arrows]:
    """The sequences of `turns` arrows with which the game can be finished, up to `most` of them.

    No shorter line may exist, and `turns` is at most MOST_COUNTED_TURNS.
    """
    rules, cards = position.rules, position.hand.cards
    if len(cards) + rules.return_home > turns:
        return []
    goals = [*map(position.place_of, cards), position.mover.home]
    steps = _steps(len(cards), rules.free_order, rules.return_home)
    stack = _stack(position, turns, goals, width=steps["target"].max() + 1)
    counts = np.zeros(1, counting.COUNT)
    counts["arrows"] = ALL_ARROWS ^ arrow_bits(conditions.without_arrows)
    counts["no_wrap"], counts["allow_reverse"] = conditions.no_wrap, rules.allow_reverse
    counts["passable"] = ~CORNERS * rules.walk_past
    counts["first_stage"], counts["height"] = FIRST_GOAL + len(goals), 2
    found = np.zeros(most, np.int64)

    with budget.paused():  # compiling is not charged
        counting.list_sequences(counts, steps, stack, found, 0)
    spent_before, is_done = budget.spent, False
    while not is_done:
        nodes = budget.next_slice(_NODES_PER_SLICE)
        if not nodes:
            raise UndecidedError
        is_done = counting.list_sequences(counts, steps, stack, found, nodes)
        budget.spent = spent_before + int(counts["nodes"][0])
    return [_unpacked(code, turns) for code in sorted(found[: counts["found"][0]].tolist())]


def _stack(position: Position, turns: int, goals: list[Square], width: int) -> Ints:
    stack = np.zeros((turns * counting.ROWS_PER_TURN, width), np.int64)
    places = [bits_of([place]) for place in (*goals, position.mover.at)]
    root = (*maze_of(position.board), last_arrow_of(position), turns, 0, *places)
    stack[1, : len(root)] = root
    return stack


@cache
def _steps(cards: int, free_order: bool, return_home: bool) -> NDArray[np.void]:
    """The steps between stages. A stage is the goals still to meet, and goal `cards` is home."""
    stages = [tuple(range(cards + return_home))]
    first_stage = FIRST_GOAL + cards + 1
    steps = []
    for stage in stages:  # the list grows as stages are met
        source = first_stage + stages.index(stage)
        steps.append((source, ANYWHERE, source, len(stage)))
        choice = [goal for goal in stage if goal < cards] if free_order else []
        for goal in choice or stage[:1]:
            rest = tuple(other for other in stage if other != goal)
            if rest not in stages:
                stages.append(rest)
            steps.append((source, FIRST_GOAL + goal, first_stage + stages.index(rest), len(rest)))
    return np.array(steps, counting.STEP)


def _unpacked(code: int, turns: int) -> Arrows:
    digits = (code >> ARROW_BITS * place & (1 << ARROW_BITS) - 1 for place in range(turns))
    return tuple(ARROWS[digit] for digit in digits)[::-1]
