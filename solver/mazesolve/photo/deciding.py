"""Which tile is on each square, and how sure that is, given what is seen and what boxes hold.

The mix ties the 34 loose tiles together: a smudged one is probably of the shape that is short.
Their chances are exact, by summing over the numbers of straights and of Ts among the others.
"""

from __future__ import annotations

from functools import cache
from math import comb
from typing import NamedTuple

import numpy as np

from mazesolve.game.layout import FIXED_TILES
from mazesolve.game.squares import LOOSE_PLACES, SPARE, SQUARES, Square
from mazesolve.game.tiles import (
    BOXED_MIXES,
    BOXED_SHAPES,
    BOXED_TILES,
    LOOSE_TILES,
    ROTATIONS,
    STANDARD_MIX,
    Mix,
    Shape,
    Tile,
)
from mazesolve.photo.grid import Array
from mazesolve.photo.locating import RIM
from mazesolve.photo.network import NO_TILE

_KNOWN_MIXES = dict.fromkeys(BOXED_MIXES, 0.15) | {STANDARD_MIX: 0.7}  # others share the rest
_TURNED_INSIDE, _TURNED_ON_THE_RIM = 0.02, 0.0001  # the odds of each unusual fixed tile
_SURE = 0.99  # a tile is doubtful below this chance,
_PLAIN_TO_SEE = 0.9  # and a loose one below this chance from its looks alone
_SHAPES = np.array([[tile.shape is shape for shape in BOXED_SHAPES] for tile in BOXED_TILES], float)
_ROTATIONS = np.array([len(ROTATIONS[tile.shape]) for tile in BOXED_TILES])


class Decision(NamedTuple):
    tiles: tuple[Tile, ...]
    doubtful: tuple[Square, ...]
    likely_spare: Shape


def decide(seen: Array, spare: Shape | None) -> Decision:
    """`seen` is `Sight.tiles`, and `spare` the shape of the spare if it was seen."""
    seen = seen.reshape(len(SQUARES), -1)
    looks = seen[:, :NO_TILE] + seen[:, NO_TILE:] / len(BOXED_TILES) + 1e-6
    spare_looks = [1 if tile.shape is spare else 0.01 for tile in BOXED_TILES]
    odds = np.vstack([looks, spare_looks])
    loose = list(LOOSE_PLACES)
    odds[loose] /= _ROTATIONS
    odds[loose] *= _support_of_the_others(odds[loose] @ _SHAPES) @ _SHAPES.T
    for square, usual in FIXED_TILES.items():
        unusual = _TURNED_ON_THE_RIM if square in RIM else _TURNED_INSIDE
        odds[square] *= [1 if tile == usual else unusual for tile in BOXED_TILES]
    chances = odds / odds.sum(axis=1, keepdims=True)
    best = chances.argmax(axis=1)

    def is_doubtful(square: Square) -> bool:
        is_taken_on_trust = BOXED_TILES[best[square]] == FIXED_TILES.get(square)
        is_plain = is_taken_on_trust or looks[square, best[square]] >= _PLAIN_TO_SEE
        return bool(chances[square, best[square]] < _SURE or not is_plain)

    return Decision(
        tuple(BOXED_TILES[best[square]] for square in SQUARES),
        tuple(filter(is_doubtful, SQUARES)),
        spare or BOXED_SHAPES[(chances[SPARE] @ _SHAPES).argmax()],
    )


def _support_of_the_others(shape_odds: Array) -> Array:
    """For each loose tile and shape: how well the other 33 would then make up a box."""
    before = [np.zeros((LOOSE_TILES + 1,) * 2)]  # the odds of so many straights and Ts so far
    before[0][0, 0] = 1
    for odds in shape_odds[:-1]:
        before.append(np.tensordot(odds, _one_more(before[-1], 1), axes=1))
    support = np.empty_like(shape_odds)
    after = _odds_of_a_deal()  # the odds of the tiles still to come, given the counts so far
    for index in reversed(range(LOOSE_TILES)):
        by_shape = _one_more(after, -1)
        support[index] = (by_shape * before[index]).sum(axis=(1, 2))
        after = np.tensordot(shape_odds[index], by_shape, axes=1)
    return support


def _one_more(counts: Array, step: int) -> Array:
    """A table by straights and Ts, after one more straight, corner or T."""
    return np.stack([np.roll(counts, step, axis=0), counts, np.roll(counts, step, axis=1)])


@cache
def _odds_of_a_deal() -> Array:
    """The chance of any one order of shapes, by its numbers of straights and of Ts."""
    other = (1 - sum(_KNOWN_MIXES.values())) / comb(LOOSE_TILES + 2, 2)
    odds = np.zeros((LOOSE_TILES + 1,) * 2)
    for straights in range(LOOSE_TILES + 1):
        for tees in range(LOOSE_TILES + 1 - straights):
            mix = Mix(straights, LOOSE_TILES - straights - tees, tees)
            orders = comb(LOOSE_TILES, straights) * comb(LOOSE_TILES - straights, tees)
            odds[straights, tees] = _KNOWN_MIXES.get(mix, other) / orders
    return odds
