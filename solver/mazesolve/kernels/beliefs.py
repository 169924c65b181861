"""A game, and what each side's moves have given away about its top card.

The odds on a card are `relics` times `evidence`, by place. Both ride with the tiles. There are two
*views*: what the whole table knows, and what the player who is thinking knows.
"""

from typing import Any

import numpy as np

from mazesolve.game.squares import ARROWS, SPARE
from mazesolve.game.squares import LANES as LANE_SQUARES
from mazesolve.kernels.bitboard import INDEX_OF, TILE_AFTER, flood, push, slide_at
from mazesolve.kernels.bits import count, lowest
from mazesolve.kernels.floats import LANES, Floats, floats_in, normalised, only, store_floats, total
from mazesolve.kernels.jit import inlined, subroutine
from mazesolve.kernels.turn import (
    MOST_SEATS,
    STATE,
    count_card,
    goal_of,
    make_slide,
    make_walk,
    maze_in,
    unpacked,
)

PUBLIC, PRIVATE = range(2)
# Ways to choose a move: well, roughly, by ending nearest to the card, and at random.
SHARP, ROUGH, HOMING, CARELESS = range(4)
USUAL_HABITS = (0.35, 0.35, 0.25, 0.05)

WORLD = np.dtype(
    [
        *((name, STATE[name]) for name in STATE.names or ()),
        ("ruled_out", np.int64, MOST_SEATS),  # by side: the cards that a line of search leaves out
        ("relics", np.float32, LANES),  # the chance of a relic that nobody has collected
        ("evidence", np.float32, (MOST_SEATS, LANES)),  # by side
        ("habits", np.float32, (MOST_SEATS, 4)),  # by seat: how often it chooses in each way
        ("read", np.float32, MOST_SEATS),  # by side: the chance that a rival reads its moves
        ("is_open", np.bool_),  # the known cards lie face up
    ],
    align=True,
)
World = Any
Worlds = Any  # an array of them

# By arrow: the indexes whose tiles move, each onto the next.
_CYCLES = np.array([[INDEX_OF[place] for place in (SPARE, *LANE_SQUARES[a])] for a in ARROWS])
_SURE = 8.0  # a goal's weight under free_order; see `odds_on`
_LEAST_EVIDENCE = 1e-5  # no move rules a card out
_RULED_OUT = 1e-9  # not 0, since a line may go on to give the remaining cards to others


@inlined
def sees_cards(world: World, view: int) -> bool:
    return bool(view == PRIVATE or world.is_open)


@subroutine
def keep_top_cards(world: World, sides: int) -> None:
    """Hide every card but those that each of a set of `sides` may collect next."""
    for side in range(MOST_SEATS):
        is_seen = sides >> side & 1 and world.sides[side] == side
        world.cards[side] &= goal_of(world, side) if is_seen else 0


@subroutine
def unseen_odds(world: World, view: int) -> Floats:
    """The odds on a card that has just been turned up."""
    held = world.cards[0] | world.cards[1] | world.cards[2] | world.cards[3]
    return normalised(only(~held if sees_cards(world, view) else -1, floats_in(world.relics)))


@subroutine
def odds_on(world: World, view: int, seat: int) -> Floats:
    """By place, the chance that it is the goal of `seat`.

    Under free_order there are several goals, and the chance of one among some tiles is
    1 - exp(-their total).
    """
    side = world.sides[seat]
    left = world.left[side]
    known = goal_of(world, seat) if sees_cards(world, view) or not left else 0
    hidden = unseen_odds(world, view)
    if world.free_order:
        return only(known, _SURE) + hidden * max(0, left - count(known))
    if known:
        return only(known, 1.0)
    possible = ~world.ruled_out[side] if view == PRIVATE else -1
    odds = hidden * floats_in(world.evidence[side])
    return normalised(only(possible, odds) + odds * _RULED_OUT)


@inlined
def has_hidden_goal(world: World, seat: int) -> bool:
    """Whether the table has one card to guess. Under free_order it has no top card."""
    return bool(world.left[world.sides[seat]] and not world.is_open and not world.free_order)


@inlined
def share_read(world: World, seat: int) -> float:
    return float(world.read[world.sides[seat]]) if has_hidden_goal(world, seat) else 1.0


@subroutine
def rivals_odds_on(world: World, seat: int) -> Floats:
    """The odds that its rivals act on: the table's, as far as they read its moves at all."""
    read = share_read(world, seat)
    return odds_on(world, PUBLIC, seat) * read + unseen_odds(world, PUBLIC) * (1 - read)


@subroutine
def weigh_evidence(world: World, likelihood: Floats) -> None:
    """Bayes' rule, for the card of the mover's side."""
    row = world.evidence[world.sides[world.mover]]
    weighed = floats_in(row) * likelihood
    mean = total(normalised(floats_in(world.relics)) * weighed)
    store_floats(row, weighed * (1 / (mean + 1e-20)) + _LEAST_EVIDENCE)


@subroutine
def advance(world: World, move: int, taken: int) -> None:
    """Play `move`. It takes the relic `taken`, known or hidden, at its place before the slide."""
    arrow, tile, end, _ = unpacked(move)
    seat, side = world.mover, world.sides[world.mover]
    if taken:
        world.relics[lowest(taken)] = 0
        store_floats(world.evidence[side], only(-1, 1.0))
        world.ruled_out[side] = 0
    _ride(world.relics, arrow)
    for each in range(MOST_SEATS):
        _ride(world.evidence[each], arrow)
        world.ruled_out[each] = push(world.ruled_out[each], slide_at(arrow))
    make_slide(world, arrow, tile)
    card = TILE_AFTER[arrow, lowest(taken)] if taken else end
    if not make_walk(world, flood(maze_in(world), world.pawns[seat]), end, card) and taken:
        count_card(world, seat)


@inlined
def _ride(by_place: Any, arrow: int) -> None:
    moving = by_place[_CYCLES[arrow, 7]]
    for step in range(8):
        index = _CYCLES[arrow, step]
        by_place[index], moving = moving, by_place[index]
