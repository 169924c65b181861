"""One run of the CP-SAT solver, held to a budget and open to Ctrl-C."""

from concurrent.futures import ThreadPoolExecutor, wait

from ortools.sat.python import cp_model
from ortools.sat.python.cp_model import CpModel, CpSolver

from mazesolve.budget import UNLIMITED, Budget

_POLL_SECONDS = 0.05


class OutOfBudgetError(Exception):
    """The budget ran out before the solver could say yes or no."""


def satisfy(model: CpModel, budget: Budget) -> CpSolver | None:
    """A solver that holds a solution of `model`, or None if it is proven to have none."""
    solver = _solver(budget)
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


def _solver(budget: Budget) -> CpSolver:
    conflicts = budget.next_slice(UNLIMITED)
    if conflicts == 0:
        raise OutOfBudgetError
    solver = CpSolver()
    settings = solver.parameters
    settings.max_number_of_conflicts = conflicts
    settings.max_time_in_seconds = max(0.0, budget.seconds - budget.elapsed)
    settings.catch_sigint_signal = False
    settings.num_workers = 1  # so that a run repeats exactly
    # The model is plain clauses, and each of these costs more time than it saves.
    settings.cp_model_presolve = False
    settings.use_sat_inprocessing = False
    settings.linearization_level = 0
    settings.cp_model_probing_level = 0
    settings.symmetry_level = 0
    return solver
