"""A game as one player sees it: a `State`, and the odds on the hidden cards.

The odds of a place are a whole number up to `MOST_ODDS`. Bit k of it is stored at that place in
`odds[row + k]`, so that it rides with the tile. One row is for any hidden card, and one for the top
card of the `suspect` side, whose last move has given something away.
"""

from typing import Any

import numpy as np

from mazesolve.kernels.ahead import tiles_in_reach, wrapping_arrows
from mazesolve.kernels.bitboard import push, slide_at
from mazesolve.kernels.bits import count, lowest
from mazesolve.kernels.compiling import inlined, subroutine
from mazesolve.kernels.state import (
    NOBODY,
    NUMBER_BITS,
    STATE,
    arrows_in,
    goal_of,
    make_slide,
    maze_in,
)

ODDS_BITS = 4
MOST_ODDS = (1 << ODDS_BITS) - 1
ANY_CARD, SUSPECTED_CARD = 0, ODDS_BITS
LONGEST_LINE = 6

WORLD = np.dtype(
    [
        *((name, STATE[name]) for name in STATE.names or ()),
        ("odds", np.int64, 2 * ODDS_BITS),
        ("suspect", np.int64),  # a side, or NOBODY
    ],
    align=True,
)

# What stays put while worlds are copied.
MIND = np.dtype(
    [
        ("seat", np.int64),  # the player who is thinking,
        ("side", np.int64),
        ("no_wrap", np.int64),  # 1 if it is denied wrapping,
        ("no_block", np.int64),  # or blocking
        ("strength", np.float64, 128),  # by the goals that a side has yet to meet
        ("nodes", np.int64),  # a node is one flood, of one slide or of all twelve
        ("chance", np.int64),
    ],
    align=True,
)

# A way to begin: packed moves of the thinking player, and 0 after the last.
OPTION = np.dtype(
    [("line", np.int64, LONGEST_LINE), ("value", np.float64), ("total", np.float64)], align=True
)

World = Any
Mind = Any
Records = Any  # an array of any of the three


@subroutine
def slide_world(world: World, arrow: int, tile: int) -> None:
    make_slide(world, arrow, tile)
    slide = slide_at(arrow)
    for plane in range(2 * ODDS_BITS):
        world.odds[plane] = push(world.odds[plane], slide)


@inlined
def no_wrap_for(mind: Mind, seat: int) -> int:
    denied: int = mind.no_wrap & (seat == mind.seat)
    return denied


@inlined
def arrows_for(mind: Mind, world: World, seat: int) -> int:
    """The arrows that `seat` could use if it were to move now."""
    return arrows_in(world) & ~(wrapping_arrows(world.pawns[seat]) * no_wrap_for(mind, seat))


@inlined
def reach_of(mind: Mind, world: World, seat: int) -> int:
    """The tiles that are one turn from `seat`."""
    mind.nodes += 2
    return tiles_in_reach(maze_in(world), world.pawns[seat], arrows_for(mind, world, seat))


@subroutine
def odds_on(world: World, side: int, places: int) -> int:
    """The odds that a hidden card of `side` shows a relic on any of `places`."""
    row = SUSPECTED_CARD if side == world.suspect else ANY_CARD
    total = 0
    for bit in range(ODDS_BITS):
        total += count(places & world.unseen & world.odds[row + bit]) << bit
    return total


@inlined
def hidden_goals(world: World, side: int, known: int) -> int:
    """How many hidden cards `side` may collect next, beside the `known` goals."""
    left: int = world.left[side]
    return left - count(known) if world.free_order and left else int(known == 0)


@subroutine
def chance_to_meet(world: World, seat: int, tiles: int) -> float:
    """The chance that a goal of `seat` is among `tiles`."""
    side, known = world.sides[seat], goal_of(world, seat)
    if known & tiles:
        return 1.0
    missing = 1.0
    for _ in range(hidden_goals(world, side, known)):
        missing *= 1 - odds_on(world, side, tiles) / max(1, odds_on(world, side, -1))
    return 1 - missing


@subroutine
def drawn_card(world: World, side: int, fraction: float) -> int:
    """The relic that lies `fraction` of the way through the odds; 0 if none is unseen."""
    rest, relics = fraction * odds_on(world, side, -1), world.unseen
    while relics:
        relic = 1 << lowest(relics)
        rest -= odds_on(world, side, relic)
        if rest < 0:
            return relic
        relics ^= relic
    return 0


@inlined
def reveal(world: World, side: int, relic: int) -> None:
    """Make `relic`, an unseen one, the top card of `side`."""
    world.cards[side] |= relic
    world.unseen ^= relic
    for bit in range(NUMBER_BITS):
        world.numbers[bit] |= relic * (world.left[side] >> bit & 1)
    if side == world.suspect:
        world.suspect = NOBODY
