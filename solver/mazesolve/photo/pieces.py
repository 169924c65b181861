"""The homes and the pawns, where the picture leaves little doubt of them."""

from __future__ import annotations

from itertools import permutations

import numpy as np

from mazesolve.game.layout import COLOURS, homes
from mazesolve.game.squares import CORNERS, SQUARES, Square
from mazesolve.photo.network import NO_COLOUR, Sight

_SURE = 0.8
_UNMARKED = 0.1  # how well a corner with neither mark nor pawn fits a colour
_UNUSUAL_ORDER = 0.02  # the odds of each order of the colours that is not the box's


def read_homes(sight: Sight) -> dict[str, Square]:
    """All four homes or none. One that is hidden is settled by the others, or by its pawn."""
    marks, pawns = (seen.reshape(len(SQUARES), -1) for seen in (sight.homes, sight.pawns))
    unmarked = marks[:, NO_COLOUR:] * (_UNMARKED + pawns[:, :NO_COLOUR])
    looks = marks[:, :NO_COLOUR] + unmarked + 0.01
    usual = [homes(top_left) for top_left in COLOURS]
    orders = [dict(zip(COLOURS, corners, strict=True)) for corners in permutations(CORNERS)]
    odds = [
        looks[list(order.values()), range(NO_COLOUR)].prod()
        * (1 if order in usual else _UNUSUAL_ORDER)
        for order in orders
    ]
    return orders[np.argmax(odds)] if max(odds) >= _SURE * sum(odds) else {}


def read_pawns(sight: Sight) -> dict[str, Square]:
    """The colours of which just one pawn is seen, and seen clearly."""
    seen = sight.pawns.reshape(len(SQUARES), -1)
    pawns = {}
    for colour, chances in zip(COLOURS, seen.T, strict=False):
        second, first = np.sort(chances)[-2:]
        if first >= _SURE and second < 0.5:
            pawns[colour] = SQUARES[chances.argmax()]
    return pawns
