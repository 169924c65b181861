"""The mover's shortest way to its goals while nobody else plays, within a budget."""

from __future__ import annotations

from dataclasses import replace
from typing import NamedTuple

from mazesolve.budget import Budget, Interrupted
from mazesolve.game import turn
from mazesolve.game.entries import Move
from mazesolve.game.position import Position
from mazesolve.game.rules import NO_CONDITIONS, Conditions
from mazesolve.game.squares import Square
from mazesolve.plan import Plan
from mazesolve.search.exact import ExactSearch, workspace
from mazesolve.search.goals import Goals, all_goals
from mazesolve.search.impossible import is_impossible

DEFAULT_NODES = 50_000_000
SLICE = 200_000  # nodes between two looks at the clock, and at Ctrl-C
_STAGES = (6, 3, 1)  # how many goals a quick line tries to solve at a time


def shortest_plan(
    position: Position,
    goals: Goals,
    budget: Budget,
    *,
    conditions: Conditions = NO_CONDITIONS,
    first: Move | None = None,
    most_turns: int | None = None,
) -> Plan:
    """The shortest plan, or else the best one found and a lower bound.

    `first` is the move that it must start with. With `most_turns`, only a proven plan of at most
    that length is returned. Ctrl-C raises `Interrupted` with the plan so far.
    """
    if first is not None:
        return _plan_after(position, goals, budget, conditions, first, most_turns)
    if not goals.total:
        return Plan((), 0)
    if position.is_over:
        return Plan(None, goals.total, impossible=True)
    with workspace() as work:
        with budget.paused():
            search = ExactSearch(work, position, goals, conditions)
        if most_turns is not None:
            search.stop_beyond(most_turns)
        quick = None
        try:
            _run_slice(search, budget)
            if most_turns is None and not search.has_found:
                if is_impossible(position, goals, conditions):
                    return Plan(None, search.lower_bound, impossible=True, nodes=search.nodes)
                quick = _quick_line(position, goals, conditions)
                if quick is not None:
                    search.stop_beyond(len(quick) - 1)
            while search.is_open and _run_slice(search, budget):
                pass
        except KeyboardInterrupt:
            raise Interrupted(_plan_of(search, position, goals, quick)) from None
        return _plan_of(search, position, goals, quick)


def finishing_plan(position: Position, budget: Budget, conditions: Conditions) -> Plan:
    """The shortest plan through all the listed cards, and home."""
    return shortest_plan(position, all_goals(position), budget, conditions=conditions)


def _run_slice(search: ExactSearch, budget: Budget) -> bool:
    """Search a little more, if the budget allows."""
    nodes, before = budget.next_slice(SLICE), search.nodes
    search.run(nodes)
    budget.spent += search.nodes - before
    return nodes > 0


def _plan_of(
    search: ExactSearch, position: Position, goals: Goals, quick: tuple[Move, ...] | None
) -> Plan:
    steps = search.steps()
    moves = quick
    if steps is not None:
        may_need_claims = position.rules.free_order and not position.is_solitaire
        may_end_game = goals.aside and position.hand.left < len(steps)
        if may_need_claims or may_end_game:
            played = _Progress(position, goals).playing(steps)
            moves = quick if played.goals.total else played.moves
        else:
            moves = tuple(move for move, _ in steps)
    return Plan(moves, search.lower_bound, nodes=search.nodes)


def _plan_after(
    position: Position,
    goals: Goals,
    budget: Budget,
    conditions: Conditions,
    first: Move,
    most_turns: int | None,
) -> Plan:
    def whole(rest: Plan) -> Plan:
        moves = None if rest.moves is None else (first, *rest.moves)
        return replace(rest, moves=moves, lower_bound=rest.lower_bound + 1)

    turn.check_conditions(position, first, conditions)
    after, left = turn.play_alone(position, first), goals.after(position, first)
    limit = None if most_turns is None else most_turns - 1
    try:
        return whole(shortest_plan(after, left, budget, conditions=conditions, most_turns=limit))
    except Interrupted as stop:
        raise Interrupted(whole(stop.result)) from None


class _Progress(NamedTuple):
    position: Position
    goals: Goals
    moves: tuple[Move, ...] = ()

    def playing(self, steps: list[tuple[Move, Square]]) -> _Progress:
        """Play steps under the readable rules, until the goals are met or the game is over."""
        position, goals, moves = self
        for move, met in steps:
            if position.is_over or not goals.total:
                break
            middle = turn.slid(position, move.arrow, move.tile)
            choice = {middle.place_of(card): card for card in turn.collectable(middle, move.end)}
            if len(choice) > 1:
                move = move._replace(collects=choice.get(met, choice[min(choice)]))
            position, goals = turn.play_alone(position, move), goals.after(position, move)
            moves += (move,)
        return _Progress(position, goals, moves)


def _quick_line(
    position: Position, goals: Goals, conditions: Conditions
) -> tuple[Move, ...] | None:
    """Some line, solved a few goals at a time: the exact search has none until it has the best."""
    progress = _Progress(position, goals)
    while progress.goals.total:
        steps = None if progress.position.is_over else _next_stage(progress, conditions)
        if steps is None:
            return None
        progress = progress.playing(steps)
    return progress.moves


def _next_stage(progress: _Progress, conditions: Conditions) -> list[tuple[Move, Square]] | None:
    position, goals, _ = progress
    for count in sorted({min(stage, goals.total) for stage in _STAGES}, reverse=True):
        with workspace() as work:
            search = ExactSearch(work, position, goals.only_first(count), conditions)
            search.run(SLICE)
            if search.has_found:
                return search.steps()
    return None
