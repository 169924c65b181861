"""Who plays: the traits of a player, the ladder, and the kinds of player that the engine knows."""

from itertools import product
from typing import NamedTuple

import numpy as np

from mazesolve.kernels.bits import Ints
from mazesolve.kernels.floats import Floats, only
from mazesolve.kernels.jit import inlined
from mazesolve.kernels.records import Float32s
from mazesolve.kernels.vectors import WIDTH


class Traits(NamedTuple):
    """Each is a chance, from 0 to 1, that is drawn anew on every turn. `player` uses them."""

    sight: float  # it notices an arrow at which it could meet its goal
    foresees: float  # it weighs the replies to each move, as the engine does
    reads: float  # when it foresees, it also reads its rivals' cards and strength
    blocks: float  # when it doesn't foresee, it still stops a rival who is about to win
    wanders: float  # when it doesn't foresee, it moves at random
    plans: float  # when it does neither, it looks for a square that is one turn from its goal


TRAIT_COUNT = len(Traits._fields)
SIGHT, FORESEES, READS = map(Traits._fields.index, ("sight", "foresees", "reads"))

# Levels 1 to 8, and then `best`. `python -m train.ladder` shows how each does against the next.
LADDER = (
    Traits(sight=0.48, foresees=0.00, reads=0, blocks=0.35, wanders=0.08, plans=0.34),
    Traits(sight=0.56, foresees=0.00, reads=0, blocks=0.57, wanders=0.03, plans=0.58),
    Traits(sight=0.66, foresees=0.00, reads=0, blocks=0.77, wanders=0.00, plans=0.77),
    Traits(sight=0.79, foresees=0.00, reads=0, blocks=0.90, wanders=0.00, plans=0.90),
    Traits(sight=0.93, foresees=0.00, reads=0, blocks=0.98, wanders=0.00, plans=0.99),
    Traits(sight=0.96, foresees=0.13, reads=0, blocks=1.00, wanders=0.00, plans=1.00),
    Traits(sight=0.98, foresees=0.34, reads=0, blocks=1.00, wanders=0.00, plans=1.00),
    Traits(sight=0.99, foresees=0.60, reads=0, blocks=1.00, wanders=0.00, plans=1.00),
    Traits(sight=0.99, foresees=0.99, reads=1, blocks=1.00, wanders=0.00, plans=1.00),
)
# A real person may be quick and never block, so these vary the traits apart.
_PEOPLE = tuple(
    Traits(sight, 0, 0, blocks, 0.04, plans)
    for sight, blocks, plans in product((0.27, 0.48, 0.72, 0.97), (0.1, 0.9), (0.03, 0.5, 0.92))
)
_CARELESS = Traits(0.05, 0, 0, 0, 1, 0), Traits(0.5, 0, 0, 0.3, 0.6, 0.3)
_THINKERS = (
    *(Traits(sight, often, 0, 0.9, 0.1, 0.6) for sight, often in product((0.7, 0.9), (0.25, 0.6))),
    Traits(0.95, 0.4, 1, 0.9, 0.0, 0.8),
)

# A player is read as a blend of these *kinds*. The ladder comes first.
KINDS = np.array([*LADDER, *_PEOPLE, *_CARELESS, *_THINKERS], np.float32)
KIND_COUNT, BEST_KIND = len(KINDS), len(LADDER) - 1

# How often each kind sits at a family's table. It is a judgement: there are no records to count.
# Traits mostly go together, from a child who neither sees nor plans to an adult who does both.
_BY_SIGHT_AND_PLANS = np.array([[8, 1, 0.3], [4, 2, 0.7], [3, 4, 2], [3, 3, 8]])
_BY_BLOCKS_AND_PLANS = np.array([[0.8, 0.5, 0.25], [0.2, 0.5, 0.75]])
_PERCENT = np.concatenate(
    [
        [9, 9, 8, 7, 6, 4, 4, 4, 4],
        (_BY_SIGHT_AND_PLANS[:, None] * _BY_BLOCKS_AND_PLANS).ravel(),
        [0.5] * len(_CARELESS),
        [1] * len(_THINKERS),
    ]
)
FAMILY = _PERCENT / _PERCENT.sum()
# Roughly, how much one move of `best` matters in a duel with each kind. Against a weak player it
# wins anyway, so while it is unsure of its rival, the search had better prepare for a strong one.
_FORESIGHT = KINDS[:, FORESEES].astype(np.float64)
DANGER = 0.02 + _FORESIGHT * _FORESIGHT * _FORESIGHT
IS_THINKER = _FORESIGHT > 0.28  # from level 7 up


@inlined
def traits_in(row: Float32s) -> Traits:
    return Traits(row[0], row[1], row[2], row[3], row[4], row[5])


@inlined
def noticed(sight: float, met_by_arrow: Ints) -> Floats:
    """By place, the chance that a player who is after it notices one of the arrows that meet it."""
    overlooked = only(-1, 1.0)
    for arrow in range(WIDTH):
        overlooked *= 1 - only(met_by_arrow[arrow], sight)
    return 1 - overlooked
