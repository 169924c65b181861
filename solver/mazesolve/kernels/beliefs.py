"""A game, with what its moves have given away about each side's top card and each player's traits.

The odds on a card are `relics` times `evidence`, by place. Both ride with the tiles. A *viewer*
says how much of a world is taken into account:

    PRIVATE   every card that the world holds, which is what the thinking player knows
    PUBLIC    what the whole table knows
    UNREAD    the same for somebody who reads nothing from the moves
"""

from typing import Annotated

import numpy as np

from mazesolve.game.squares import ARROWS, SPARE
from mazesolve.game.squares import LANES as LANE_SQUARES
from mazesolve.kernels.bitboard import BOARD, INDEX_OF, TILE_AFTER, flood
from mazesolve.kernels.bits import lowest
from mazesolve.kernels.constants import LEAST_EVIDENCE
from mazesolve.kernels.floats import (
    LANES,
    Floats,
    floats_in,
    greater,
    normalised,
    only,
    store_floats,
    total,
)
from mazesolve.kernels.jit import inlined, subroutine
from mazesolve.kernels.records import Float32s, Struct
from mazesolve.kernels.traits import TRAIT_COUNT
from mazesolve.kernels.turn import (
    MOST_SEATS,
    State,
    count_card,
    goal_of,
    held_relics,
    make_slide,
    make_walk,
    maze_in,
    numbered,
    turns_to_win,
    unpacked,
    winning_ends,
)

PRIVATE, PUBLIC, UNREAD = range(3)


class World(Struct):
    relics: Annotated[Float32s, LANES]  # by place: the chance of a relic that nobody has collected
    evidence: Annotated[Float32s, MOST_SEATS, LANES]  # by side and place
    traits: Annotated[Float32s, MOST_SEATS, TRAIT_COUNT]  # by seat, as far as they are known
    doubt: Annotated[Float32s, MOST_SEATS]  # by seat: how far off its traits may be
    state: State
    is_open: bool  # the known cards lie face up


# By arrow: the indexes whose tiles move, each onto the next.
_CYCLES = np.array([[INDEX_OF[place] for place in (SPARE, *LANE_SQUARES[a])] for a in ARROWS])
_PLACES = BOARD | 1 << INDEX_OF[SPARE]


@inlined
def seat_after(state: State, turns: int) -> int:
    """The seat that plays so many turns after the mover."""
    seat: int = state.mover + turns
    return seat if seat < state.seats else seat - int(state.seats)


@inlined
def cards_left(state: State, seat: int) -> int:
    return int(state.left[state.sides[seat]])


@subroutine
def is_last_goal(state: State, seat: int) -> bool:
    """Whether `seat` wins by meeting its goal."""
    is_one_turn = turns_to_win(state, state.sides[seat]) == 1
    return bool(is_one_turn and (cards_left(state, seat) or winning_ends(state, seat)))


@inlined
def sees_cards(world: World, viewer: int) -> bool:
    return bool(viewer == PRIVATE or world.is_open)


@subroutine
def known_goal(world: World, viewer: int, seat: int) -> int:
    """The places that `viewer` knows `seat` to be after; 0 if its card is hidden."""
    is_known = sees_cards(world, viewer) or not cards_left(world.state, seat)
    return goal_of(world.state, seat) if is_known else 0


@inlined
def uncollected(state: State) -> int:
    """The places of the relics that a card may show."""
    return state.unseen | held_relics(state)


@subroutine
def keep_top_cards(state: State, sides: int) -> None:
    """Hide every card but those that each of a set of `sides` may collect next."""
    for side in range(MOST_SEATS):
        is_seen = sides >> side & 1 and state.sides[side] == side
        state.cards[side] &= goal_of(state, side) if is_seen else 0


@subroutine
def fresh_odds(world: World, viewer: int) -> Floats:
    """By place, the odds on a card that has just been turned up."""
    held = held_relics(world.state)
    return normalised(only(~held if sees_cards(world, viewer) else -1, floats_in(world.relics)))


@subroutine
def odds_on(world: World, viewer: int, seat: int) -> Floats:
    """By place, the chance that `seat` is after it. Under free_order they add up to its hand."""
    state, known = world.state, known_goal(world, viewer, seat)
    if known:
        return only(known, 1.0)
    if state.free_order:
        return fresh_odds(world, viewer) * cards_left(state, seat)
    if viewer == UNREAD:
        return fresh_odds(world, viewer)
    return normalised(fresh_odds(world, viewer) * floats_in(world.evidence[state.sides[seat]]))


@subroutine
def apart_from(state: State, odds: Floats, others: Floats) -> Floats:
    """The `odds` on one card, given that another is on the places of `others`.

    No two cards show the same relic. Near the end so few are left that this gives a card away.
    """
    if state.free_order:  # the odds are those of whole hands
        return odds
    return normalised(odds * greater(1 - others, LEAST_EVIDENCE))


@subroutine
def goal_with(world: World, viewer: int, seat: int, left: int) -> int:
    """The goal of `seat` once it has so many cards `left`; 0 if `viewer` doesn't know it."""
    state = world.state
    if left <= 0:
        return int(state.homes[seat])
    is_known = sees_cards(world, viewer) and not state.free_order
    return numbered(state, state.sides[seat], left) if is_known else 0


@subroutine
def weigh_evidence(evidence: Float32s, likelihood: Floats, world: World) -> float:
    """Bayes' rule, for one card. Returns the chance of what was seen, whatever the card is."""
    # Every tile has some odds, since a record may show a card where no relic was thought to be.
    # That also keeps the evidence on each from growing without bound.
    odds = normalised(floats_in(world.relics) + only(_PLACES, 1e-6))
    before = floats_in(evidence)
    after = only(_PLACES, before * likelihood)
    mean = total(odds * after) + 1e-20
    store_floats(evidence, after * (1 / mean) + LEAST_EVIDENCE)
    return mean / total(odds * before)


@subroutine
def advance(world: World, move: int, taken: int, likelihood: Floats) -> None:
    """Play `move`, which takes the relic `taken`, known or hidden, or else 0.

    The evidence on the mover's card is weighed by the `likelihood` of the move. That and `taken`
    are by the places before the push.
    """
    state, (arrow, tile, end, _) = world.state, unpacked(move)
    seat, evidence = state.mover, world.evidence[state.sides[state.mover]]
    weigh_evidence(evidence, likelihood, world)
    if taken:
        world.relics[lowest(taken)] = 0
        store_floats(evidence, only(-1, 1.0))
    ride_along(world.relics, arrow)
    for side in range(MOST_SEATS):
        ride_along(world.evidence[side], arrow)
    make_slide(state, arrow, tile)
    card = TILE_AFTER[arrow, lowest(taken)] if taken else end
    if not make_walk(state, flood(maze_in(state), state.pawns[seat]), end, card) and taken:
        count_card(state, seat)


@inlined
def ride_along(by_place: Float32s, arrow: int) -> None:
    """Move each number with its tile."""
    moving = by_place[_CYCLES[arrow, 7]]
    for step in range(8):
        index = _CYCLES[arrow, step]
        by_place[index], moving = moving, by_place[index]
