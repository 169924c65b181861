"""The best moves by playouts, which allow for hidden cards: alone, among rivals, or in teams.

A first look gives every option a value, and playouts then compare the best few. Among rivals a
value is the chance to win a race for the goals left. Alone it is minus the expected turns: those of
the line, and those wasted on the way to the next card. Only what the position says is used.
"""

from collections import Counter

import numpy as np

from mazesolve.budget import Budget, Interrupted
from mazesolve.game.entries import Move
from mazesolve.game.position import Position
from mazesolve.game.rules import Conditions
from mazesolve.kernels.hidden.lines import STEP, shortest_lines
from mazesolve.kernels.hidden.survey import LOST, WON
from mazesolve.kernels.hidden.world import LONGEST_LINE, OPTION, Records
from mazesolve.kernels.state import decode, unpacked
from mazesolve.players.beliefs import Beliefs
from mazesolve.players.bots import check_not_over
from mazesolve.players.halving import Contest
from mazesolve.search.goals import all_goals
from mazesolve.search.shortest import finishing_plan

Line = tuple[Move, ...]
Ranking = list[tuple[Line, float]]

# Users see a value as a rating, not as a chance: a race ignores that rivals gang up on the leader.
TOP_RATING = 100
DEFAULT_NODES = 500_000
SOLITAIRE_NODES = 15_000
_MOST_LINES = 4096
_WALKS_A_PUSH = 2  # that enter the playouts, so that one good push does not crowd out the rest
_LINE_NODES = 100_000  # on top of the budget, since a longer line is never the better one


def rank_moves(
    position: Position,
    *,
    nodes: int | None = None,
    seconds: float | None = None,
    denial: str | None = None,
) -> list[tuple[Move, float]]:
    """The first moves of `rank_lines`, with their values."""
    ranking = rank_lines(position, nodes=nodes, seconds=seconds, denial=denial)
    return [(line[0], value) for line, value in ranking]


def rank_lines(
    position: Position,
    *,
    nodes: int | None = None,
    seconds: float | None = None,
    denial: str | None = None,
) -> Ranking:
    """Lines with distinct first moves, best first. Ctrl-C raises `Interrupted` with the ranking.

    Alone, these are shortest lines to the listed cards. Otherwise they are all the legal moves.
    The first look is always finished, however small the budget. `denial` is a tactic to do without.
    """
    check_not_over(position)
    default = SOLITAIRE_NODES if position.is_solitaire else DEFAULT_NODES
    budget, beliefs = Budget(nodes, seconds, default_nodes=default), Beliefs(position, denial)
    if position.is_solitaire and position.goal_of(0):
        with budget.paused():
            lines = _shortest_lines(position, beliefs)
        if len(lines):
            return _compared(position, lines, list(range(len(lines))), beliefs, budget)
        if plan := _long_plan(position, budget, denial):
            return [(plan, -float(len(plan)))]
    with budget.paused():
        moves = _best_first(beliefs.survey())
    return _compared(position, moves, _worth_comparing(moves), beliefs, budget)


def value_of(position: Position, move: Move, ranking: list[tuple[Move, float]]) -> float:
    """Of a legal move, by `rank_moves`. Alone, one that starts no shortest line costs a turn."""
    after = position.play(move)
    for other, value in ranking:
        if other[:3] == move[:3] and (other.collects is None or position.play(other) == after):
            return value
    return ranking[0][1] - 1


def _shortest_lines(position: Position, beliefs: Beliefs) -> Records:
    lines, steps = np.zeros(_MOST_LINES, OPTION), np.zeros(LONGEST_LINE + 1, STEP)
    goals = all_goals(position).total
    found = shortest_lines(beliefs.minds, beliefs.worlds, steps, goals, _LINE_NODES, lines)
    lines["value"][:found] -= np.count_nonzero(lines["line"][0])
    return _best_first(lines[:found])


def _long_plan(position: Position, budget: Budget, denial: str | None) -> Line | None:
    """Where the shortest lines are too many to list, the exact search gives one of them."""
    try:
        return finishing_plan(position, budget, Conditions(no_wrap=denial == "wrap")).moves
    except Interrupted as stop:
        plan = stop.result.moves
        raise Interrupted([(plan, -float(len(plan)))] if plan else []) from None


def _best_first(options: Records) -> Records:
    return options[np.argsort(-options["value"], kind="stable")]


def _worth_comparing(moves: Records) -> list[int]:
    """Nothing beside a win, nothing that loses at once, and few walks of any one push."""
    best = moves["value"][0]
    if best == WON:
        return []
    chosen, walks = [], Counter[tuple[int, int]]()
    for number, move in enumerate(moves["line"][moves["value"] > best * LOST**0.5, 0].tolist()):
        push = unpacked(move)[:2]
        walks[push] += 1
        if walks[push] <= _WALKS_A_PUSH:
            chosen.append(number)
    return chosen


def _compared(
    position: Position, options: Records, entrants: list[int], beliefs: Beliefs, budget: Budget
) -> Ranking:
    contest = Contest(options, entrants, beliefs)
    try:
        contest.run(budget)
    except KeyboardInterrupt:
        raise Interrupted(_decoded(position, contest.standings())) from None
    return _decoded(position, contest.standings())


def _decoded(position: Position, options: Records) -> Ranking:
    ranking: dict[int, tuple[Line, float]] = {}
    for codes, value in zip(options["line"].tolist(), options["value"].tolist(), strict=True):
        if codes[0] not in ranking:
            line = tuple(decode(position, code) for code in codes if code)
            ranking[codes[0]] = line, 1.0 if value == WON else min(value, 0.999)
    return list(ranking.values())
