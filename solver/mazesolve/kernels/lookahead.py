"""One look at a position among rivals: what its mover would play with each card, and what follows.

The same scores are the mover's policy and the likelihood in Bayes' rule. A *column* of them is the
index of the place that the mover is after, or `KNOWN` for the goal that the world gives it.
"""

import math
from typing import Any

import numpy as np

from mazesolve.kernels.ahead import wrapping_arrows
from mazesolve.kernels.beliefs import (
    CARELESS,
    HOMING,
    PRIVATE,
    PUBLIC,
    World,
    Worlds,
    advance,
    has_hidden_goal,
    odds_on,
    weigh_evidence,
)
from mazesolve.kernels.bitboard import SPARE_INDEX
from mazesolve.kernels.bits import count, lowest
from mazesolve.kernels.evaluation import (
    DISTANCE,
    Judge,
    chance_of_side,
    score,
    score_hidden,
    take_view,
)
from mazesolve.kernels.floats import (
    LANES,
    Floats,
    floats_in,
    greater,
    nearly_exp,
    normalised,
    only,
    store_floats,
    total,
)
from mazesolve.kernels.jit import inlined, kernel, subroutine
from mazesolve.kernels.replies import MOST_MOVES, Moves, list_moves
from mazesolve.kernels.turn import NOBODY, arrows_in, goal_of, unpacked

KNOWN = LANES - 1
SCORES, RATINGS, FORECAST = range(3)  # what a look is for
_NODES_A_MOVE, _SCORES_A_NODE = 5, 8
_HEATS = np.array([0.08, 0.2])  # in cards, for SHARP and ROUGH: how much worse a usual choice is
_PASSED_UP = 0.2  # how often a HOMING player fails to take a card that it could
_SLIP = 0.02  # however well a player has played so far
_HABIT_RATE = 0.12
LEAST_ODDS = 0.004  # on a card that is worth a reply of its own
_REPLY_HEAT, _WORST_CHOICE = 0.07, 3  # of a foreseen move; the worst is so many heats behind
_LEAST_BRANCH = 0.03
MOST_BRANCHES = int(1 / _LEAST_BRANCH)

# A HOMING player's liking, by the end of its walk and the place of its card.
_NEARNESS = np.exp(-DISTANCE.T / 0.7).copy()

POLICY = np.dtype(
    [
        ("scores", np.float32, (MOST_MOVES, LANES)),  # by move and column, as the table sees it
        ("best", np.float32, LANES),
        ("sums", np.float32, (CARELESS, LANES)),  # of `_liking` over the moves
        ("odds", np.float32, LANES),  # on each column
        ("choice", np.int64, LANES),  # this and the next three are by column: the best move,
        ("after_choice", np.float64, LANES),  # the thinking side's chance after it,
        ("weights", np.float64, LANES),  # and the sums for its mean over the likely moves
        ("weighted", np.float64, LANES),
        ("chances", np.float64, MOST_MOVES),  # the RATINGS
        ("forecast", np.float64),
        ("branch_count", np.int64),
        ("branch_moves", np.int64, MOST_BRANCHES),  # packed
        ("branch_odds", np.float64, MOST_BRANCHES),
        ("branch_chances", np.float64, MOST_BRANCHES),  # the thinking side's
        ("columns", np.int64),  # a set: those that are scored
    ],
    align=True,
)
Policy = Any
Records = Any  # an array of records; a kernel can't be handed a single one


@inlined
def _goal_in(world: World, column: int) -> int:
    return goal_of(world, world.mover) if column == KNOWN else 1 << column


@inlined
def _columns_in(odds: Any, least: float) -> int:
    columns = 0
    for column in range(SPARE_INDEX + 1):
        columns |= (odds[column] > least) << column
    return columns


@inlined
def _liking(policy: Policy, moves: Moves, move: int, habit: int) -> Floats:
    if habit == HOMING:
        return floats_in(_NEARNESS[unpacked(moves.code[move])[2]])
    behind = floats_in(policy.scores[move]) - floats_in(policy.best)
    return nearly_exp(behind * (1 / _HEATS[habit]))


@subroutine
def score_cards(
    policy: Policy, judge: Judge, moves: Moves, world: World, least_odds: float
) -> None:
    """Score the moves for the known goal, and for each card with more than `least_odds`."""
    take_view(judge, moves, world, PUBLIC)
    known, places = goal_of(world, world.mover), 0
    if has_hidden_goal(world, world.mover) or not known:
        odds = greater(odds_on(world, PUBLIC, world.mover), odds_on(world, PRIVATE, world.mover))
        store_floats(policy.odds, odds)
        places = _columns_in(policy.odds, least_odds)
    policy.columns, best = places | (known != 0) << KNOWN, only(-1, -1e9)
    for move in range(moves.count):
        score_hidden(judge, moves, world, move, places, policy.scores[move])
        if known:
            policy.scores[move, KNOWN] = score(judge, moves, world, move, known)
    for move in range(moves.count):
        best = greater(best, floats_in(policy.scores[move]))
    store_floats(policy.best, best)
    for habit in range(CARELESS):
        sums = only(0, 0.0)
        for move in range(moves.count):
            sums += _liking(policy, moves, move, habit)
        store_floats(policy.sums[habit], sums)


@subroutine
def _chosen_by(policy: Policy, moves: Moves, move: int, habit: int) -> Floats:
    """By card, the chance that a player of this habit makes `move` and takes nothing."""
    if habit == CARELESS:
        return only(~moves.touched[move], 1 / moves.count)
    chance = _liking(policy, moves, move, habit) / floats_in(policy.sums[habit])
    if habit == HOMING:
        chance = greater(only(~moves.takeable, chance), chance * _PASSED_UP)
    return only(~moves.touched[move], chance)


@subroutine
def follow(policy: Policy, moves: Moves, world: World, move: int, taken: int) -> None:
    """Play a scored move, which takes the relic `taken` or 0, and learn what it gives away."""
    if has_hidden_goal(world, world.mover) and not taken:
        habits, odds = world.habits[world.mover], odds_on(world, PUBLIC, world.mover)
        likelihood = _chosen_by(policy, moves, move, CARELESS) * _SLIP
        for habit in range(CARELESS + 1):
            likelihood += _chosen_by(policy, moves, move, habit) * habits[habit]
        usual = total(odds * likelihood) + 1e-20
        for habit in range(CARELESS + 1):
            fit = total(odds * _chosen_by(policy, moves, move, habit)) / usual
            habits[habit] += _HABIT_RATE * (
                (habits[habit] + _SLIP * (habit == CARELESS)) * fit - habits[habit]
            )
        weigh_evidence(world, likelihood)
    advance(world, moves.code[move], taken)


@inlined
def taken_by(moves: Moves, world: World, move: int, goal: int) -> int:
    met: int = moves.touched[move] & goal if world.left[world.sides[world.mover]] else 0
    return met & -met


@kernel
def list_open_moves(lists: Records, worlds: Worlds, also: int, no_wrap: bool) -> None:
    """List the moves of the first of `worlds`. The other kernels go on from this, in order."""
    world = worlds[0]
    arrows = arrows_in(world) & ~(wrapping_arrows(world.pawns[world.mover]) * no_wrap)
    list_moves(lists[0], world, arrows, also)


@kernel
def judge_listed(
    policies: Records,
    judges: Records,
    lists: Records,
    worlds: Worlds,
    least_odds: float,
    wanted: int,
    side: int,
) -> int:
    """Score the moves, and go on to what is `wanted`. As three kernels, it would compile thrice.

    Returns the nodes of listing and judging. One is as much work as in the other searches.
    """
    policy, judge, moves = policies[0], judges[0], lists[0]
    score_cards(policy, judge, moves, worlds[0], least_odds)
    if wanted == RATINGS:
        _rate_moves(policy, judge, moves, worlds[0])
    elif wanted == FORECAST:
        _forecast(policy, judge, moves, worlds, side)
    nodes: int = moves.count * (_NODES_A_MOVE + count(policy.columns) // _SCORES_A_NODE)
    return nodes


@kernel
def play_scored(policies: Records, lists: Records, worlds: Worlds, move: int) -> None:
    """Play a move of the list in the first of `worlds`. A hidden card stays in its hand."""
    world = worlds[0]
    taken = taken_by(lists[0], world, move, goal_of(world, world.mover))
    follow(policies[0], lists[0], world, move, taken)


@subroutine
def _weigh_columns(
    policy: Policy, judge: Judge, moves: Moves, world: World, least_odds: float
) -> int:
    """Take the thinking player's view, and return the columns that the mover may be after."""
    take_view(judge, moves, world, PRIVATE)
    is_known = goal_of(world, world.mover) != 0
    store_floats(
        policy.odds, only(1 << KNOWN, 1.0) if is_known else normalised(floats_in(judge.odds[0]))
    )
    return 1 << KNOWN if is_known else _columns_in(policy.odds, least_odds)


@inlined
def _rate_moves(policy: Policy, judge: Judge, moves: Moves, world: World) -> None:
    """Fill in the mover's `chances`, by all that it knows."""
    columns, side = _weigh_columns(policy, judge, moves, world, 0.0), world.sides[world.mover]
    for move in range(moves.count):
        chance, rest = 0.0, columns
        while rest:
            column, rest = lowest(rest), rest & rest - 1
            goal = _goal_in(world, column)
            chance += policy.odds[column] * chance_of_side(judge, moves, world, move, goal, side)
        policy.chances[move] = chance


@inlined
def _forecast(policy: Policy, judge: Judge, moves: Moves, worlds: Worlds, side: int) -> None:
    """The chance of the thinking `side` once the mover has played as it is likely to.

    The best move for each card starts a branch, whose world is put after the first of `worlds`.
    """
    world, found = worlds[0], 0
    policy.forecast, columns = expected_chance(policy, judge, moves, world, side)
    while columns:
        move = policy.choice[lowest(columns)]
        taken = taken_by(moves, world, move, _goal_in(world, lowest(columns)))
        alike, rest, odds, chance = 0, columns, 0.0, 0.0
        while rest:
            column, rest = lowest(rest), rest & rest - 1
            if policy.choice[column] == move and taken == taken_by(
                moves, world, move, _goal_in(world, column)
            ):
                alike |= 1 << column
                odds += policy.odds[column]
                chance += policy.odds[column] * policy.after_choice[column]
        columns ^= alike
        if odds > _LEAST_BRANCH:
            policy.branch_moves[found] = moves.code[move]
            policy.branch_odds[found], policy.branch_chances[found] = odds, chance / odds
            worlds[1 + found] = world
            child = worlds[1 + found]
            child.ruled_out[world.sides[world.mover]] = ~alike
            follow(policy, moves, child, move, taken)
            found += child.finished_by == NOBODY
    policy.branch_count = found


@subroutine
def expected_chance(
    policy: Policy, judge: Judge, moves: Moves, world: World, side: int
) -> tuple[float, int]:
    """The chance of `side` after the mover's likely moves, and the columns that it is over."""
    columns = _weigh_columns(policy, judge, moves, world, LEAST_ODDS)
    _weigh_choices(policy, judge, moves, world, columns, side)
    chance = odds = 0.0
    for column in range(LANES):
        if columns >> column & 1:
            chance += policy.odds[column] * policy.weighted[column] / policy.weights[column]
            odds += policy.odds[column]
    return chance / odds, columns


@inlined
def _weigh_choices(
    policy: Policy, judge: Judge, moves: Moves, world: World, columns: int, side: int
) -> None:
    for column in range(LANES):
        policy.weights[column] = policy.weighted[column] = 0
    for move in range(moves.count):
        rest = columns
        while rest:
            column, rest = lowest(rest), rest & rest - 1
            heats = (policy.best[column] - policy.scores[move, column]) / _REPLY_HEAT
            if heats < _WORST_CHOICE:
                chance = chance_of_side(judge, moves, world, move, _goal_in(world, column), side)
                policy.weights[column] += math.exp(-heats)
                policy.weighted[column] += math.exp(-heats) * chance
                if not heats:
                    policy.choice[column], policy.after_choice[column] = move, chance
