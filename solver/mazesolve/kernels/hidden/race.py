"""The game as a race: an estimate of the chance to win, from the goals that each side has left.

Each side has a strength, which grows by one factor with every goal that it meets. Its chance is its
share of all the strength.
"""

from mazesolve.kernels.compiling import inlined, subroutine
from mazesolve.kernels.hidden.world import Mind, World
from mazesolve.kernels.state import MOST_SEATS, NOBODY


@subroutine
def winning_chance(mind: Mind, world: World, scorer: int) -> float:
    """The thinking side's chance, once the seat `scorer` has met its goal; NOBODY for as it is."""
    if world.finished_by != NOBODY:
        return 1.0 if world.sides[world.finished_by] == mind.side else 0.0
    own = everyone = 0.0
    for side in range(MOST_SEATS):
        if world.sides[side] != side:
            break  # the first seats hold the sides in order
        scoring = scorer != NOBODY and world.sides[scorer] == side
        goals = _goals_left(world, side, scorer if scoring else NOBODY)
        if scoring and not goals:
            return 1.0 if side == mind.side else 0.0
        everyone += mind.strength[goals]
        own += mind.strength[goals] if side == mind.side else 0.0
    return own / everyone


@inlined
def _goals_left(world: World, side: int, scorer: int) -> int:
    cards: int = world.left[side]
    homes = 0
    for seat in range(MOST_SEATS):
        is_there = not cards and (seat == scorer or world.pawns[seat] == world.homes[seat])
        homes += world.return_home and world.sides[seat] == side and not is_there
    return cards - (cards > 0 and scorer != NOBODY) + homes
