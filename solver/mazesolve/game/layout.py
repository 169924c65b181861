"""What is printed on the board: the fixed tiles, the homes and the fixed relics."""

from __future__ import annotations

import re
from collections.abc import Mapping

from mazesolve.errors import NotationError, quoted
from mazesolve.game.relics import FIXED_RELICS, folded
from mazesolve.game.squares import CORNERS, SIZE, SQUARES, Square, square_at
from mazesolve.game.tiles import EAST, NORTH, SOUTH, WEST, Tile
from mazesolve.typed import narrowed

COLOURS = ("red", "yellow", "blue", "green")  # clockwise
DEFAULT_COLOURS = {1: ("red",), 2: ("red", "blue"), 3: COLOURS[:3], 4: COLOURS}

FIXED_SQUARES = tuple(square for square in SQUARES if square.is_fixed)
_FIXED_IN_A_ROW = 4
_PRINTED_KEYS = "7889/4486/4266/1223"
_STRAIGHTS_AS_DIGITS = str.maketrans("|-", "50")  # a shell would take the others for its own


class Layout(tuple[Tile, ...]):
    """The sixteen fixed tiles, row by row."""

    __slots__ = ()

    @staticmethod
    def parse(text: str) -> Layout:
        """The layout for four rows of four keys or glyphs, with slashes or spaces between rows."""
        rows = re.findall(r"[^/\s]+", narrowed(text))
        if [len(row) for row in rows] not in ([_FIXED_IN_A_ROW] * 4, [len(FIXED_SQUARES)]):
            raise NotationError(
                f"{quoted(text)} is not a layout; write the keys of the fixed tiles in four rows "
                f"of four, as in {_PRINTED_KEYS}"
            )
        return Layout(map(Tile.parse, "".join(rows)))

    def by_square(self) -> dict[Square, Tile]:
        return dict(zip(FIXED_SQUARES, self, strict=True))

    @property
    def sealed(self) -> tuple[Square, ...]:
        """The squares whose tiles open only off the board, so that no pawn ever comes or goes.

        A pawn can get from any other place to any other, whatever the mix. Every neighbour of a
        fixed square is loose, and every loose tile can be pushed there, turned to face it. The pawn
        steps on, rides the lanes, and can be wrapped onto any loose tile, turned any way.
        """
        return tuple(
            square for square, tile in self.by_square().items() if not tile & _inward_sides(square)
        )

    def __repr__(self) -> str:
        keys = "".join(tile.key for tile in self).translate(_STRAIGHTS_AS_DIGITS)
        starts = range(0, len(keys), _FIXED_IN_A_ROW)
        return "/".join(keys[start : start + _FIXED_IN_A_ROW] for start in starts)


def _inward_sides(square: Square) -> int:
    up_and_down = NORTH * (square.row > 0) | SOUTH * (square.row < SIZE - 1)
    return up_and_down | WEST * (square.column > 0) | EAST * (square.column < SIZE - 1)


STANDARD_LAYOUT = Layout.parse(_PRINTED_KEYS)
FIXED_TILES = STANDARD_LAYOUT.by_square()


def homes(top_left: str = "red") -> dict[str, Square]:
    """Each colour's corner, when the corner at a1 has the colour `top_left`."""
    first = COLOURS.index(top_left)
    return {colour: CORNERS[(index - first) % 4] for index, colour in enumerate(COLOURS)}


def stray_colour(homes_by_name: Mapping[str, Square], top_left: str) -> str | None:
    """A player who is named after a colour, but whose home is not that colour's corner."""
    usual = homes(top_left)
    strays = (name for name, home in homes_by_name.items() if usual.get(folded(name), home) != home)
    return next(strays, None)


def fixed_relics(top_left: str = "red") -> dict[str, Square]:
    """Where the twelve fixed relics are, when the corner at a1 has the colour `top_left`."""
    squares = [square for square in FIXED_SQUARES if square not in CORNERS]
    for _ in range(COLOURS.index(top_left)):
        squares = [square_at(SIZE - 1 - square.column, square.row) for square in squares]
    return dict(zip(FIXED_RELICS, squares, strict=True))


def turnings_by_relic() -> dict[str, str]:
    """The value of `top_left` for each relic that can lie on c1. Colours differ between boxes."""
    c1 = FIXED_SQUARES[1]
    return {n: colour for colour in COLOURS for n, at in fixed_relics(colour).items() if at == c1}
