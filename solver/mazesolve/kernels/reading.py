"""Reading cards and traits from the moves, by Bayes' rule over the model in `player`.

The two are read together. A move that passes a relic by shows either that the player is not after
it, or that the player overlooks things, and a later card tells which.
"""

import math
from typing import Annotated

from mazesolve.kernels.beliefs import World, cards_left, ride_along, weigh_evidence
from mazesolve.kernels.bits import lowest
from mazesolve.kernels.constants import SLIP
from mazesolve.kernels.floats import LANES, floats_in, only, store_floats
from mazesolve.kernels.jit import kernel, subroutine
from mazesolve.kernels.player import ModelWorkspace, chance_of_move, meeting_cards, set_player
from mazesolve.kernels.records import Float32s, Float64s, Records, Struct
from mazesolve.kernels.traits import (
    FORESEES,
    KIND_COUNT,
    KINDS,
    READS,
    SIGHT,
    TRAIT_COUNT,
    traits_in,
)
from mazesolve.kernels.turn import MOST_SEATS, NOBODY, goal_of, unpacked

_LEAST_FIT = 1e-200  # so that a very long game leaves no zero
_LEAST_WEIGHT = 1e-9  # tiny floats are slow


class Reading(Struct):
    """All is by seat and kind of player. The evidence and the fits are ones before any move."""

    # By place: how well the moves since the last card fit that card, for a player of that kind.
    evidence: Annotated[Float32s, MOST_SEATS, KIND_COUNT, LANES]
    fits: Annotated[Float64s, MOST_SEATS, KIND_COUNT]  # the likelihood of all the seat's moves
    weights: Annotated[Float64s, MOST_SEATS, KIND_COUNT]  # the posterior that was last concluded


@subroutine
def learn(reading: Reading, work: ModelWorkspace, world: World, move: int, took: bool) -> None:
    """Take in a move that has been weighed, in a `world` that `conclude` has filled in."""
    state, policy, moves = world.state, work.policy, work.moves
    seat, side = state.mover, state.sides[state.mover]
    meeting = meeting_cards(policy, moves, move)
    fitting = (meeting if took else ~meeting) if cards_left(state, seat) else -1
    best_fit = 0.0
    for kind in range(KIND_COUNT):
        traits = traits_in(KINDS[kind])
        set_player(policy, traits)
        # One who nearly always wanders may even walk past its card, which the model never does.
        heedless = traits.wanders**3
        chance = chance_of_move(policy, moves, move) * (1 - heedless)
        slips = only(meeting, SLIP) + only(~meeting, floats_in(policy.slips))
        likelihood = only(fitting, chance + (slips + heedless) / moves.count)
        reading.fits[seat, kind] *= weigh_evidence(reading.evidence[seat, kind], likelihood, world)
        best_fit = max(best_fit, reading.fits[seat, kind])
    for kind in range(KIND_COUNT):
        reading.fits[seat, kind] = max(reading.fits[seat, kind] / best_fit, _LEAST_FIT)
        for other in range(state.seats):
            if took and state.sides[other] == side:
                store_floats(reading.evidence[other, kind], only(-1, 1.0))
            ride_along(reading.evidence[other, kind], unpacked(moves.code[move])[0])


@subroutine
def conclude(reading: Reading, priors: Float64s, world: World) -> None:
    """Fill in the evidence and the traits of `world`. `priors` are by seat and kind."""
    conclude_traits(reading, priors, world, NOBODY, 0)
    for side in range(MOST_SEATS):
        store_floats(world.evidence[side], only(-1, 1.0))
    for seat in range(world.state.seats):
        blend = only(0, 0.0)
        for kind in range(KIND_COUNT):
            blend += floats_in(reading.evidence[seat, kind]) * reading.weights[seat, kind]
        evidence = world.evidence[world.state.sides[seat]]
        store_floats(evidence, floats_in(evidence) * blend)


@subroutine
def conclude_traits(reading: Reading, priors: Float64s, world: World, side: int, card: int) -> None:
    """As a `side` reads them who knows that its own `card` is at that place, or as NOBODY does.

    Only that side can tell how often it has overlooked this card.
    """
    for seat in range(world.state.seats):
        whole = squares = reading_share = 0.0
        for kind in range(KIND_COUNT):
            fit = reading.evidence[seat, kind, card] if world.state.sides[seat] == side else 1
            reading.weights[seat, kind] = priors[seat, kind] * reading.fits[seat, kind] * fit
            whole += reading.weights[seat, kind]
        means = world.traits[seat]
        for trait in range(TRAIT_COUNT):
            means[trait] = 0
        for kind in range(KIND_COUNT):
            weight, traits = reading.weights[seat, kind] / whole, KINDS[kind]
            reading.weights[seat, kind] = weight = weight if weight > _LEAST_WEIGHT else 0
            for trait in range(TRAIT_COUNT):
                means[trait] += weight * traits[trait]
            squares += weight * (traits[SIGHT] ** 2 + traits[FORESEES] ** 2)
            reading_share += weight * traits[FORESEES] * traits[READS]
        means[READS] = min(reading_share / (means[FORESEES] + _LEAST_WEIGHT), 1.0)
        variance = squares - means[SIGHT] ** 2 - means[FORESEES] ** 2
        world.doubt[seat] = 2 * math.sqrt(max(variance, 0.0))


@kernel
def learn_move(readings: Records, works: Records, worlds: Records, move: int, took: bool) -> None:
    learn(readings[0], works[0], worlds[0], move, took)


@kernel
def conclude_reading(readings: Records, priors: Float64s, worlds: Records) -> None:
    """The traits are those that the mover reads, if the world has the mover's card."""
    world: World = worlds[0]
    conclude(readings[0], priors, world)
    goal = goal_of(world.state, world.state.mover)
    if goal:
        side = int(world.state.sides[world.state.mover])
        conclude_traits(readings[0], priors, world, side, lowest(goal))
