"""Par by CP-SAT: fix the number of turns, and raise it until the model has a solution."""

from contextlib import suppress
from functools import reduce

from ortools.sat.python.cp_model import CpModel

from mazesolve.budget import Budget, Interrupted
from mazesolve.engines.cpsat.constraints import Constraints
from mazesolve.engines.cpsat.decoding import decode
from mazesolve.engines.cpsat.running import OutOfBudgetError, satisfy
from mazesolve.engines.cpsat.task import Task
from mazesolve.engines.cpsat.variables import Variables
from mazesolve.engines.cpsat.walls import is_walled_off
from mazesolve.engines.plan import Plan
from mazesolve.errors import MazeError
from mazesolve.game.entries import Move
from mazesolve.game.position import Position
from mazesolve.game.rules import NO_CONDITIONS, Conditions

CPSAT_NODES = 200_000  # a node is one of the solver's conflicts
MOST_WASTED_TURNS = 40  # a goal that is out of reach for ever costs hardly any nodes
LONGEST_LEG = 8  # turns; the quick line gives up on a goal that is further away


def solve(position: Position, budget: Budget, conditions: Conditions = NO_CONDITIONS) -> Plan:
    """The fewest slides that finish a one-player game whose cards are all known.

    Each horizon without a solution raises the lower bound. Ctrl-C raises `Interrupted` with the
    plan so far.
    """
    if not position.is_solitaire or position.hand.hidden:
        raise MazeError("CP-SAT solves a game of one player whose cards are all known")
    if position.is_over:
        return Plan((), 0)

    task = Task.whole_deck(position, conditions)
    best, bound = None, task.fewest_turns
    try:
        if is_walled_off(task):
            return Plan(None, bound, impossible=True)
        with suppress(OutOfBudgetError):
            best = _card_by_card(position, conditions, budget)
            while bound < (len(best) if best else task.fewest_turns + MOST_WASTED_TURNS):
                if line := _line_of_length(task, bound, budget):
                    best = line
                else:
                    bound += 1
    except KeyboardInterrupt:
        raise Interrupted(Plan(best, bound, nodes=budget.spent)) from None
    return Plan(best, bound, nodes=budget.spent)


def _line_of_length(task: Task, turns: int, budget: Budget) -> tuple[Move, ...] | None:
    """A line of `turns` moves that does `task`, or None. No shorter line may exist."""
    model = CpModel()
    variables = Variables(model, task, turns)
    Constraints(model, task, variables).add_all()
    solver = satisfy(model, budget)
    return None if solver is None else decode(solver, variables, task.position)


def _card_by_card(
    position: Position, conditions: Conditions, budget: Budget
) -> tuple[Move, ...] | None:
    """A quick line, to fall back on: a shortest way to each goal, with no thought for the next."""
    line: tuple[Move, ...] = ()
    while not position.is_over:
        task = Task.next_goal(position, conditions)
        legs = (_line_of_length(task, turns, budget) for turns in range(1, LONGEST_LEG + 1))
        leg = next(filter(None, legs), None)
        if leg is None:
            return None
        line += leg
        position = reduce(Position.play, leg, position)
    return line
