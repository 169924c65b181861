"""What a turn is worth, and the most that the turns still to come can be worth.

A *depth* is the number of turns, of all players, from a state to the horizon. A value counts only
what happens in those turns: a win outweighs any number of cards, and sooner outweighs later.
The *hero* is the side that is to move at the root. All other sides play as one against it.

Nobody knows where a hidden card lies, so a proof assumes the worst. A *lucky* side collects one in
each turn in which it could, wherever it walks. Any other side never does.
"""

from typing import Any

import numpy as np

from mazesolve.game.tiles import CROSSROADS
from mazesolve.kernels.bitboard import EVERY_SLIDE, carry, flood, push, slid
from mazesolve.kernels.bits import count, lowest
from mazesolve.kernels.compiling import inlined, subroutine
from mazesolve.kernels.state import State, arrows_in, goal_of, maze_in, rotations_of
from mazesolve.kernels.vectors import nonzero

DEEPEST = 32
CARD = 1 << 8
WIN = 1 << 20  # times the depth at which it comes
INFINITY = WIN * (DEEPEST + 1)

TREE = np.dtype(
    [
        ("hero", np.int64),
        ("own_card", np.int64),  # how much a card of the hero's counts,
        ("rival_card", np.int64),  # and one of a rival's; with both 0, only wins count
        ("lucky", np.int64),  # a set of sides
        ("ply", np.int64),  # where a paused search goes on
        ("nodes", np.int64),
    ]
)
Tree = Any


@inlined
def is_hero(tree: Tree, state: State, seat: int) -> bool:
    return bool(state.sides[seat] == tree.hero)


@inlined
def card_value(tree: Tree, state: State, seat: int, depth: int) -> int:
    weight: int = tree.own_card if is_hero(tree, state, seat) else tree.rival_card
    return weight * (CARD + depth)


@inlined
def has_free_card(tree: Tree, state: State) -> bool:
    """Whether the mover is lucky, and may collect a hidden card this turn."""
    side = state.sides[state.mover]
    known = count(state.cards[side])
    is_in_play = known < state.left[side] and (state.free_order or known == 0)
    return bool(tree.lucky >> side & is_in_play)


@inlined
def take_hidden_card(state: State, seat: int) -> None:
    side = state.sides[seat]
    state.left[side] -= 1
    if state.left[side] == 0 and not state.return_home:
        state.finished_by = seat


@subroutine
def value_range(tree: Tree, state: State, depth: int) -> tuple[int, int]:
    """Bounds on the value to the mover: each side takes at most a card a turn."""
    low = high = 0
    turns_by_side = 0  # a byte each
    seat = state.mover
    for remaining in range(depth, 0, -1):
        side = state.sides[seat]
        turns_by_side += 1 << 8 * side
        turns = turns_by_side >> 8 * side & 255
        cards = state.left[side] if tree.lucky >> side & 1 else count(state.cards[side])
        most = card_value(tree, state, seat, remaining) if turns <= cards else 0
        if cards == state.left[side] and turns == max(1, cards + state.return_home):
            most += WIN * remaining
        if is_hero(tree, state, seat) == is_hero(tree, state, state.mover):
            high += most
        else:
            low -= most
        seat = seat + 1 if seat + 1 < state.seats else 0
    return low, high


@subroutine
def meets_goal(state: State) -> bool:
    """Whether the mover can collect, or win, this turn. No other pawn can bar either."""
    seat, maze = state.mover, maze_in(state)
    partner = seat ^ 2
    has_partner_away = (
        state.sides[partner] == state.sides[seat] and state.pawns[partner] != state.homes[partner]
    )
    if state.left[state.sides[seat]] == 0 and (has_partner_away or not state.return_home):
        return not state.return_home
    starts = carry(state.pawns[seat], EVERY_SLIDE)
    goals = push(goal_of(state, seat), EVERY_SLIDE)
    # A tile open on all sides goes first: where that fails, so does every rotation.
    tile, untried = CROSSROADS, rotations_of(maze)
    while True:
        reach = flood(slid(maze, EVERY_SLIDE, tile), starts)
        met = nonzero(reach & goals) & arrows_in(state) != 0
        if met != (tile == CROSSROADS):
            return met
        if not untried:
            return False
        tile = lowest(untried)
        untried &= untried - 1
