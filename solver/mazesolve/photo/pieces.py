"""The homes and the pawns, where the picture leaves little doubt of them."""

from __future__ import annotations

import numpy as np

from mazesolve.game.layout import COLOURS
from mazesolve.game.squares import CORNERS, SQUARES, Square
from mazesolve.photo.network import NO_COLOUR, Sight

_SURE = 0.8
_SURE_OF_A_HOME = 0.7  # a mark is read on four squares only, so a false one is rarer


def read_homes(sight: Sight) -> dict[str, Square]:
    """The corners whose mark is clear. Each is read by itself, as boxes differ in their order."""
    marks = sight.homes.reshape(len(SQUARES), -1)[list(CORNERS), :NO_COLOUR]
    homes = {}
    for colour, chances in zip(COLOURS, marks.T, strict=True):
        second, first = np.sort(chances)[-2:]
        if first >= _SURE_OF_A_HOME and second < 0.5:
            homes[colour] = CORNERS[chances.argmax()]
    return homes


def read_pawns(sight: Sight) -> dict[str, Square]:
    """The colours of which just one pawn is seen, and seen clearly."""
    seen = sight.pawns.reshape(len(SQUARES), -1)
    pawns = {}
    for colour, chances in zip(COLOURS, seen.T, strict=False):
        second, first = np.sort(chances)[-2:]
        if first >= _SURE and second < 0.5:
            pawns[colour] = SQUARES[chances.argmax()]
    return pawns
