"""The mover's shortest way to its goals while nobody else plays, within a budget."""

from __future__ import annotations

from dataclasses import replace
from functools import lru_cache
from typing import NamedTuple

import numpy as np

from mazesolve.budget import Budget, Interrupted
from mazesolve.engines.plan import Goals, Plan, all_goals, places_not_walled_off
from mazesolve.errors import MazeError
from mazesolve.game import turn
from mazesolve.game.dealing import check_seed, deal, hand_sizes
from mazesolve.game.entries import Move
from mazesolve.game.layout import STANDARD_LAYOUT, Layout
from mazesolve.game.position import Position
from mazesolve.game.rules import DEFAULT_PRESET, NO_CONDITIONS, PRESETS, Conditions, Rules
from mazesolve.game.squares import ARROWS, Square, tile_after
from mazesolve.game.tiles import STANDARD_MIX, Mix, Tile
from mazesolve.kernels.bitboard import (
    ALL_ARROWS,
    INDEX_OF,
    PLACE_AT,
    arrow_bits,
    bits_of,
    open_arrows,
)
from mazesolve.kernels.bits import Ints
from mazesolve.kernels.dealing import new_deal_array
from mazesolve.kernels.shortest import (
    FOUND,
    GAVE_UP,
    IDLE,
    MAX_GOALS,
    MAX_TURNS,
    SEARCHING,
    DealRun,
    Route,
    Workspace,
    new_workspace,
    search,
    solve_deals,
)
from mazesolve.kernels.turn import last_arrow_of, passable_squares, unpacked

PAR_NODES = 50_000_000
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
    with ExactSearch(position, goals, conditions) as search:
        if search.may_have_to_load:
            with budget.paused():
                search.run(0)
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
        rules = position.rules
        may_need_claims = rules.free_order and (rules.walk_past or not position.is_solitaire)
        if may_need_claims or (goals.aside and _may_end_game(position, steps[:-1])):
            played = _Progress(position, goals).playing(steps)
            moves = quick if played.goals.total else played.moves
        else:
            moves = tuple([move for move, _ in steps])
    return Plan(moves, search.lower_bound, nodes=search.nodes)


def _may_end_game(position: Position, steps: list[tuple[Move, Square]]) -> bool:
    """False only if `steps` surely leave the game open. That saves playing them through."""
    hand, rules = position.hand, position.rules
    if hand.hidden or hand.left + rules.return_home > len(steps):
        return False
    if rules.walk_past or not position.is_solitaire:
        return True
    relics = [*map(position.place_of, hand.cards)]
    for move, _ in steps:
        relics = [tile_after(place, move.arrow) for place in relics]
        if move.end in relics:
            return True
    return False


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
            move = turn.naming_card(turn.slid(position, move.arrow, move.tile), move, met)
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
        with ExactSearch(position, goals.only_first(count), conditions) as search:
            search.run(SLICE)
            if search.has_found:
                return search.steps()
    return None


def is_impossible(position: Position, goals: Goals, conditions: Conditions) -> bool:
    """True only with a proof: there is no push to make, or a goal is walled off for good."""
    region = places_not_walled_off(position, conditions)
    return len(region.intersection(goals.pooled)) < goals.needed or not region >= {*goals.ordered}


def _route(position: Position, goals: Goals, conditions: Conditions) -> Route:
    if goals.total > MAX_GOALS:
        raise MazeError(f"a line has at most {MAX_GOALS} goals, not {goals.total}")
    rules, mover = position.rules, position.mover
    barred = 0 if position.is_solitaire else bits_of(turn.barred_squares(position))
    first_arrows = open_arrows(last_arrow_of(position), rules.allow_reverse)
    arrows = ALL_ARROWS ^ arrow_bits(conditions.without_arrows)
    passable = passable_squares(0, rules.walk_past and not goals.aside)
    shunned = 0
    if goals.aside and not position.hand.left and turn.is_last_goal(position, position.to_move):
        shunned = 1 << INDEX_OF[mover.home]
    return Route(
        goals.total,
        goals.needed,
        1 << INDEX_OF[mover.at],
        barred,
        first_arrows,
        arrows,
        bool(rules.allow_reverse),
        bool(conditions.no_wrap),
        passable,
        shunned,
    )


_idle_workspaces: list[Workspace] = []  # making one takes longer than most searches


class ExactSearch:
    """The search for at least one goal, in a game that is not over. Use it in a `with`."""

    def __init__(self, position: Position, goals: Goals, conditions: Conditions) -> None:
        route = tuple(_route(position, goals, conditions))
        self._task = route, bytes(position.board.tiles), bytes(goals.pooled + goals.ordered)
        self._status, self._most_turns = IDLE, MAX_TURNS
        self.lower_bound, self.nodes = goals.total, 0

    def __enter__(self) -> ExactSearch:
        try:
            self._work, self.may_have_to_load = _idle_workspaces.pop(), False
        except IndexError:
            self._work, self.may_have_to_load = new_workspace(), True
        return self

    def __exit__(self, *_: object) -> None:
        _idle_workspaces.append(self._work)

    def run(self, more_nodes: int) -> None:
        if self.is_open:
            self._status, self.lower_bound, self.nodes = search(
                *self._work, *self._task, self._status, self._most_turns, more_nodes
            )

    def stop_beyond(self, turns: int) -> None:
        """Do not look for a line longer than `turns`."""
        self._most_turns = min(turns, self._most_turns)
        if self.is_open and self.lower_bound > turns:
            self._status = GAVE_UP

    @property
    def is_open(self) -> bool:
        return self._status in (IDLE, SEARCHING)

    @property
    def has_found(self) -> bool:
        return self._status == FOUND

    def steps(self) -> list[tuple[Move, Square]] | None:
        """The moves found, each with the place of the goal that it meets, if it meets one."""
        if not self.has_found:
            return None
        return [*map(_step, self._work.tasks["line"][0, : self.lower_bound].tolist())]


@lru_cache(maxsize=1 << 14)
def _step(move: int) -> tuple[Move, Square]:
    arrow, tile, end, met = unpacked(move)
    return Move(ARROWS[arrow], Tile(tile), PLACE_AT[end]), PLACE_AT[met]


class Pars(NamedTuple):
    """An element for each deal.

    `par` is proven, or -1 where the nodes ran out. It and `lower_bound` are both -1 where the deal
    is proven impossible.
    """

    par: Ints
    lower_bound: Ints
    nodes: Ints


def pars_of_deals(
    seed: int,
    first: int,
    count: int,
    *,
    mix: Mix = STANDARD_MIX,
    layout: Layout = STANDARD_LAYOUT,
    cards: int | None = None,
    rules: Rules = PRESETS[DEFAULT_PRESET],
    nodes: int | None = None,
) -> Pars:
    """Solve `count` deals of `seed` from index `first`, with at most `nodes` for each."""
    check_seed(seed, first)
    check_seed(seed, first + max(0, count - 1))
    (cards,) = hand_sizes(1, False, cards)
    start = deal(cards=cards, rules=rules)
    route = _route(start, all_goals(start), NO_CONDITIONS)
    most_nodes = Budget(nodes, None, default_nodes=PAR_NODES).nodes
    run = DealRun(seed, first, cards, most_nodes, route)
    work, dealt = new_workspace(), new_deal_array(layout)
    results, done = np.zeros((len(Pars._fields), count), np.int64), 0
    while done < count:
        done = solve_deals(work, dealt, run, mix, results, done, SLICE)
    return Pars(*results)
