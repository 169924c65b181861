"""Par by CP-SAT: fix the number of turns, and raise it until the model has a solution."""

from collections.abc import Mapping
from concurrent.futures import ThreadPoolExecutor, wait
from contextlib import suppress
from functools import reduce
from itertools import pairwise

import networkx as nx
from ortools.sat.python import cp_model
from ortools.sat.python.cp_model import CpModel, CpSolver

from mazesolve.budget import UNLIMITED, Budget, Interrupted
from mazesolve.engines.cpsat.clauses import Boolean, Clauses
from mazesolve.engines.cpsat.model import STEPS, Constraints, Errand, Key, Variables
from mazesolve.engines.plan import Plan
from mazesolve.errors import MazeError
from mazesolve.game import turn
from mazesolve.game.entries import Move
from mazesolve.game.position import Position
from mazesolve.game.rules import NO_CONDITIONS, Conditions
from mazesolve.game.squares import ARROWS, LANES, SPARE, Square

CPSAT_NODES = 200_000  # a node is one of the solver's conflicts
MOST_WASTED_TURNS = 40  # a goal that is out of reach for ever costs hardly any nodes
LONGEST_LEG = 8  # turns; the quick line gives up on a goal that is further away
_POLL_SECONDS = 0.05
# Most deals are proven sooner than a line to fall back on is found. So a budget that can spare it
# first tries a few horizons without one.
_FIRST_TRY_HORIZONS, _FIRST_TRY_CONFLICTS = 3, 3_000
_AMPLE_NODES, _AMPLE_SECONDS = 30_000, 10

Line = tuple[Move, ...]


def solve(position: Position, budget: Budget, conditions: Conditions = NO_CONDITIONS) -> Plan:
    """The fewest slides that finish a one-player game whose cards are all known.

    Each horizon without a solution raises the lower bound. Ctrl-C raises `Interrupted` with the
    plan so far.
    """
    if not position.is_solitaire or position.hand.hidden:
        raise MazeError("CP-SAT solves a game of one player whose cards are all known")
    if position.is_over:
        return Plan((), 0)

    errand = Errand.whole_deck(position, conditions)
    best: Line | None = None
    bound = errand.fewest_turns

    def raise_horizon(most_wasted: int, conflicts: int) -> None:
        nonlocal best, bound
        while bound < (len(best) if best else errand.fewest_turns + most_wasted):
            if line := _line_of_length(errand, bound, budget, conflicts):
                best = line
            else:
                bound += 1

    try:
        if _is_walled_off(errand):
            return Plan(None, bound, impossible=True)
        if budget.nodes >= _AMPLE_NODES and budget.seconds >= _AMPLE_SECONDS:
            with suppress(OutOfBudgetError):
                raise_horizon(_FIRST_TRY_HORIZONS, _FIRST_TRY_CONFLICTS)
        with suppress(OutOfBudgetError):
            best = best or _card_by_card(position, conditions, budget)
            raise_horizon(MOST_WASTED_TURNS, UNLIMITED)
    except KeyboardInterrupt:
        raise Interrupted(Plan(best, bound, nodes=budget.spent)) from None
    return Plan(best, bound, nodes=budget.spent)


def _line_of_length(
    errand: Errand, turns: int, budget: Budget, conflicts: int = UNLIMITED
) -> Line | None:
    """A line of `turns` moves that does `errand`, or None. No shorter line may exist."""
    clauses = Clauses()
    variables = Variables(clauses, errand, turns)
    Constraints(clauses, errand, variables).add_all()
    clauses.try_first(variables.in_order_of_play())
    solver = _satisfy(clauses.model(), budget, conflicts)
    return None if solver is None else _decode(solver, variables, errand.position)


def _card_by_card(position: Position, conditions: Conditions, budget: Budget) -> Line | None:
    """A quick line, to fall back on: a shortest way to each goal, with no thought for the next."""
    line: Line = ()
    while not position.is_over:
        errand = Errand.next_goal(position, conditions)
        legs = (_line_of_length(errand, turns, budget) for turns in range(1, LONGEST_LEG + 1))
        leg = next(filter(None, legs), None)
        if leg is None:
            return None
        line += leg
        position = reduce(Position.play, leg, position)
    return line


class OutOfBudgetError(Exception):
    """The budget ran out before the solver could say yes or no."""


def _satisfy(model: CpModel, budget: Budget, conflicts: int) -> CpSolver | None:
    """A solver that holds a solution of `model`, or None if it is proven to have none."""
    solver = _solver(budget, conflicts)
    with ThreadPoolExecutor(1) as thread:  # Python sees Ctrl-C only while it waits
        try:
            run = thread.submit(solver.solve, model)
            while not run.done():
                wait([run], _POLL_SECONDS)
        finally:
            solver.parameters.max_time_in_seconds = 0  # in case the solver has yet to start
            solver.stop_search()
    status = run.result()
    budget.spent = min(budget.nodes, budget.spent + 1 + solver.num_conflicts)
    if status == cp_model.MODEL_INVALID:
        raise AssertionError(model.validate())
    if status == cp_model.UNKNOWN:
        raise OutOfBudgetError
    return None if status == cp_model.INFEASIBLE else solver


def _solver(budget: Budget, most_conflicts: int) -> CpSolver:
    conflicts = budget.next_slice(most_conflicts)
    if conflicts == 0:
        raise OutOfBudgetError
    solver = CpSolver()
    settings = solver.parameters
    settings.max_number_of_conflicts = conflicts
    settings.max_time_in_seconds = max(0.0, budget.seconds - budget.elapsed)
    settings.catch_sigint_signal = False
    settings.num_workers = 1  # so that a run repeats exactly
    settings.search_branching = cp_model.FIXED_SEARCH
    # The model is plain clauses, and each of these costs more time than it saves.
    settings.cp_model_presolve = False
    settings.use_sat_inprocessing = False
    settings.linearization_level = 0
    settings.cp_model_probing_level = 0
    settings.symmetry_level = 0
    return solver


def _decode(solver: CpSolver, variables: Variables, position: Position) -> Line:
    """The line that the solver found. Each move is played, so the rules check the model."""
    values = list(solver.response_proto.solution)

    def chosen(options: Mapping[Key, Boolean]) -> Key:
        return next(key for key, variable in options.items() if values[variable])

    line = []
    for step in variables.turns:
        tile = position.board.spare.turned(chosen(step.quarters))
        move = Move(chosen(step.arrow), tile, chosen(step.after.pawn))
        middle, stop = turn.slid(position, move.arrow, tile), chosen(step.legs[0].end)
        choice = turn.collectable(middle, move.end)
        if len(choice) > 1:
            meant = (card for card in choice if middle.place_of(card) == stop)
            move = move._replace(collects=next(meant, choice[0]))
        position = position.play(move)
        line.append(move)
    return tuple(line)


def _is_walled_off(errand: Errand) -> bool:
    """Whether a goal is out of reach even if every tile that can move is open on all sides."""
    position, closed = errand.position, errand.conditions.without_arrows
    if closed.issuperset(position.open_arrows):
        return True
    lanes = [LANES[arrow] for arrow in ARROWS if arrow not in closed]
    movable = {SPARE}.union(*lanes)

    def may_open(square: Square, side: int) -> bool:
        return square in movable or bool(position.board[square] & side)

    ways = nx.Graph(step for step, sides in STEPS.items() if all(map(may_open, step, sides)))
    ways.add_edges_from(ride for lane in lanes for ride in pairwise(lane))
    ways.add_node(position.mover.at)
    reach = nx.node_connected_component(ways, position.mover.at)
    if reach & movable:
        reach |= movable  # any of these tiles may be brought to the pawn
    return not reach.issuperset(errand.places + [position.mover.home] * errand.home)
