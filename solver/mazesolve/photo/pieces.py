"""The homes and the pawns, where the picture leaves little doubt of them."""

from __future__ import annotations

from collections.abc import Sequence

import numpy as np

from mazesolve.game.layout import COLOURS
from mazesolve.game.squares import CORNERS, SQUARES, Square
from mazesolve.photo.grid import Array
from mazesolve.photo.network import NO_COLOUR, Sight

_SURE = 0.8
_SURE_OF_A_HOME = 0.7  # a mark is read on four squares only, so a false one is rarer


def read_homes(sight: Sight) -> dict[str, Square]:
    """The corners whose mark is clear. Each is read by itself, as boxes differ in their order."""
    return _clear_squares(sight.homes, CORNERS, _SURE_OF_A_HOME)


def read_pawns(sight: Sight) -> dict[str, Square]:
    """The colours of which just one pawn is seen, and seen clearly."""
    return _clear_squares(sight.pawns, SQUARES, _SURE)


def _clear_squares(seen: Array, squares: Sequence[Square], sure: float) -> dict[str, Square]:
    """Each colour that has a chance of `sure` on one of `squares`, and is unlikely on the rest."""
    by_square = seen.reshape(len(SQUARES), -1)[list(squares), :NO_COLOUR]
    found = {}
    for colour, chances in zip(COLOURS, by_square.T, strict=True):
        second, first = np.sort(chances)[-2:]
        if first >= sure and second < 0.5:
            found[colour] = squares[chances.argmax()]
    return found
