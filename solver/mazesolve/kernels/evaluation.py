"""Each side's chance to win after a move, by a small network that `make train` fits.

    inputs -> 64 units -> 32 units -> an output for each side, and a weight for each goal input

The network corrects a plain race for the cards left, and its outputs are in cards. The mover's goal
enters only at the end, as a weighted sum. So one pass gives the move's *score* for every card that
the mover might hold.
"""

from typing import Annotated

from mazesolve.kernels.beliefs import World, cards_left, is_last_goal, seat_after
from mazesolve.kernels.bits import lowest
from mazesolve.kernels.floats import (
    FEW,
    LANES,
    Floats,
    exponential,
    few_in,
    floats_in,
    greater,
    normalised,
    only,
    positive,
    store_few,
    store_floats,
    total,
)
from mazesolve.kernels.inputs import (
    GOAL_INPUTS,
    INPUT_COUNT,
    PER_SEAT,
    PUSH_AT,
    SEATS_AT,
    WALK_AT,
    Viewpoint,
    following_goal,
    note_push,
    note_table,
    note_walk,
    pawns_end,
    suspected_goal,
    take_view,
    without_taken,
)
from mazesolve.kernels.jit import inlined, subroutine
from mazesolve.kernels.listing import MoveList
from mazesolve.kernels.records import Float32s, Float64s, Struct
from mazesolve.kernels.replies import Replies
from mazesolve.kernels.turn import MOST_SEATS

HALVES = 2  # of the second layer; each is one vector of `FEW` units


class Network(Struct):
    first: Annotated[Float32s, INPUT_COUNT, LANES]
    second: Annotated[Float32s, LANES, HALVES, FEW]
    second_bias: Annotated[Float32s, HALVES, FEW]
    last: Annotated[Float32s, HALVES, FEW, FEW]
    last_bias: Annotated[Float32s, FEW]


class Evaluator(Struct):
    network: Network
    replies: Replies
    viewpoint: Viewpoint
    # The first layer's sums over the table's inputs, without and with a card taken,
    table_sums: Annotated[Float32s, 2, LANES]
    push_sums: Annotated[Float32s, LANES]  # and over those of the push in hand
    first_units: Annotated[Float32s, LANES]
    second_units: Annotated[Float32s, HALVES, FEW]
    outputs: Annotated[Float32s, FEW]  # the sides', from the mover's on, and then the weights
    goal_odds: Annotated[Float32s, LANES]  # on the mover's goal, as `foresee_end` last took them
    chances: Annotated[Float64s, MOST_SEATS]  # what `foresee_end` found, by side
    push_in_hand: int


@subroutine
def start_evaluating(evaluator: Evaluator, world: World, viewer: int) -> None:
    """Get ready for the moves of `world`, whose replies must be listed."""
    take_view(evaluator.viewpoint, world, viewer)
    evaluator.push_in_hand = -1
    for took in range(2):
        note_table(evaluator.viewpoint, world, took)
        sums = _first_sums(evaluator, 0, SEATS_AT + world.state.seats * PER_SEAT)
        store_floats(evaluator.table_sums[took], sums)


@subroutine
def scores_of(
    evaluator: Evaluator, moves: MoveList, world: World, move: int, took: int, likelihood: Floats
) -> Floats:
    """By place, the score of a move if the mover's goal is there afterwards.

    `likelihood` is the chance of the move for each card, by which the next player may read it.
    The score supposes that the next player does not win at once.
    """
    view, replies = evaluator.viewpoint, evaluator.replies
    if evaluator.push_in_hand != moves.push[move]:
        evaluator.push_in_hand = moves.push[move]
        note_push(view, replies, world.state, moves.push[move])
        store_floats(evaluator.push_sums, _first_sums(evaluator, PUSH_AT, pawns_end(world.state)))
    suspected = suspected_goal(view, world, moves.touched[move], took, likelihood)
    note_walk(view, moves, replies, world, move, took, suspected)
    shared = floats_in(evaluator.table_sums[took]) + floats_in(evaluator.push_sums)
    _finish_pass(evaluator, shared + _first_sums(evaluator, WALK_AT, INPUT_COUNT))
    scores = only(-1, evaluator.outputs[0] + took)
    for number in range(GOAL_INPUTS):
        scores += floats_in(view.by_place[number]) * evaluator.outputs[MOST_SEATS + number]
    return scores


@inlined
def _first_sums(evaluator: Evaluator, first: int, last: int) -> Floats:
    sums = only(0, 0.0)
    for number in range(first, last):
        sums += floats_in(evaluator.network.first[number]) * evaluator.viewpoint.inputs[number]
    return sums


@inlined
def _finish_pass(evaluator: Evaluator, first_sums: Floats) -> None:
    network, units = evaluator.network, evaluator.second_units
    store_floats(evaluator.first_units, greater(first_sums, 0.0))
    low, high = few_in(network.second_bias[0]), few_in(network.second_bias[1])
    active = positive(first_sums)  # most units are 0
    while active:
        unit, active = lowest(active), active & active - 1
        low += few_in(network.second[unit, 0]) * evaluator.first_units[unit]
        high += few_in(network.second[unit, 1]) * evaluator.first_units[unit]
    store_few(units[0], greater(low, 0.0))
    store_few(units[1], greater(high, 0.0))
    outputs = few_in(network.last_bias)
    for unit in range(FEW):
        low = few_in(network.last[0, unit]) * units[0, unit]
        outputs += low + few_in(network.last[1, unit]) * units[1, unit]
    store_few(evaluator.outputs, outputs)


@subroutine
def odds_after(
    evaluator: Evaluator, world: World, touched: int, took: int, hand: int, odds: Floats
) -> Floats:
    """The odds on the mover's goal after the move that was last scored.

    `hand` is the set of goals that it was known to have, and `odds` serve if that is empty.
    Of several goals, the one that is most often near stands for all.
    """
    view, met = evaluator.viewpoint, hand & touched
    goals = following_goal(world, view.viewer, hand ^ met & -met) if took else hand
    if not goals and took:
        return without_taken(view, world.state, floats_in(view.fresh), touched)
    if not goals:
        return normalised(odds)
    best, shares = lowest(goals), view.by_place[0]
    while goals:
        place, goals = lowest(goals), goals & goals - 1
        best = place if shares[place] > shares[best] else best
    return only(1 << best, 1.0)


@subroutine
def foresee_end(
    evaluator: Evaluator,
    moves: MoveList,
    world: World,
    move: int,
    meets: bool,
    hand: int,
    odds: Floats,
    likelihood: Floats,
) -> None:
    """Fill in each side's chance after a move that `meets` the mover's goal, or does not.

    That goal is any of `hand`, or if that is empty, it has these `odds`.
    """
    state, view, chances = world.state, evaluator.viewpoint, evaluator.chances
    own_side = state.sides[state.mover]
    if meets and is_last_goal(state, state.mover):
        for side in range(view.sides):
            chances[side] = side == own_side
        return
    took = int(meets and cards_left(state, state.mover) > 0)
    scores = scores_of(evaluator, moves, world, move, took, likelihood)
    odds = odds_after(evaluator, world, moves.touched[move], took, hand, odds)
    store_floats(evaluator.goal_odds, odds)
    race = rivals = 0.0
    for later in range(1, view.sides):
        seat = seat_after(state, later)
        lead = cards_left(state, state.mover) - cards_left(state, seat)
        race += exponential(lead * view.card_worth)
        chances[state.sides[seat]] = exponential(
            (lead + evaluator.outputs[later]) * view.card_worth
        )
        rivals += chances[state.sides[seat]]
    own = 1 / (1 + race * exponential(-total(odds * scores) * view.card_worth))
    for side in range(view.sides):
        chances[side] = (own if side == own_side else (1 - own) * chances[side] / rivals) * (
            1 - view.loss
        )
    chances[state.sides[seat_after(state, 1)]] += view.loss
