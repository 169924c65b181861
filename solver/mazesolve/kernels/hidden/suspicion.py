"""What the last move gives away, if it collected nothing.

A player takes its card when it can, and otherwise gets ready to. So its relic was probably out of
reach before that move, and is probably one turn away now. No relic is ever ruled out.
"""

from mazesolve.kernels.ahead import tiles_in_reach
from mazesolve.kernels.bitboard import (
    ALL_ARROWS,
    carry,
    flood,
    push,
    slid,
    slide_at,
)
from mazesolve.kernels.bits import Ints, count, lowest
from mazesolve.kernels.compiling import inlined
from mazesolve.kernels.hidden.world import (
    MOST_ODDS,
    ODDS_BITS,
    SUSPECTED_CARD,
    Mind,
    World,
    odds_on,
    reach_of,
)
from mazesolve.kernels.state import NOBODY, maze_in

_NOT_READY = 0.2  # the likelihood of a relic that is not one turn away, against one that is
_OVERLOOKED = 0.05  # how often a player misses its card
_CLOSED = 0  # a view doesn't say how the spare lay before it was pushed out


@inlined
def suspect_last_mover(mind: Mind, world: World, tables: Ints) -> None:
    """Fill in the odds on the suspect's card. The first row of `tables` is scratch."""
    seat = (world.mover + world.seats - 1) % world.seats
    done, undone = slide_at(world.last_arrow), slide_at(world.last_arrow ^ 1)
    maze_before = slid(maze_in(world), undone, _CLOSED)
    region, near = flood(maze_in(world), world.pawns[seat]), reach_of(mind, world, seat)
    for place in range(tables.shape[1]):
        tables[0, place] = 0
    starts = carry(region, undone)  # it walked from one of these
    while starts:
        missed = world.unseen & ~push(
            tiles_in_reach(maze_before, starts & -starts, ALL_ARROWS), done
        )
        starts &= starts - 1
        while missed:
            tables[0, lowest(missed)] += 1
            missed &= missed - 1
    relics = world.unseen
    while relics:
        place, relics = lowest(relics), relics & relics - 1
        likelihood = tables[0, place] / count(region) * (1.0 if near >> place & 1 else _NOT_READY)
        likelihood = _OVERLOOKED + (1 - _OVERLOOKED) * likelihood
        odds = max(1, int(odds_on(world, NOBODY, 1 << place) * likelihood + 0.5))
        for bit in range(ODDS_BITS):
            world.odds[SUSPECTED_CARD + bit] |= (min(odds, MOST_ODDS) >> bit & 1) << place
