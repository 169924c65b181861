"""Tiles, their shapes and rotations, and the mix of loose tiles."""

from __future__ import annotations

import re
from collections.abc import Iterable
from enum import Enum
from typing import NamedTuple

from mazesolve.errors import NotationError, quoted
from mazesolve.typed import BARS, DASHES, narrowed

NORTH, EAST, SOUTH, WEST = 1, 2, 4, 8
SIDE_BY_LETTER = {"N": NORTH, "E": EAST, "S": SOUTH, "W": WEST}
LOOSE_TILES = 34
CROSSROADS = NORTH | EAST | SOUTH | WEST  # no real tile: it stands in for any, to get a bound


class OtherEditionError(NotationError):
    def __str__(self) -> str:
        return f"{self.args[0]}, so this is another edition of the game, which isn't supported"


class Shape(Enum):
    STRAIGHT = "straight"
    CORNER = "corner"
    TEE = "T"


class Tile(int):
    """A tile as it lies: the sum of its open sides."""

    __slots__ = ()

    @staticmethod
    def parse(text: str) -> Tile:
        """The tile for a glyph, a key, or openings in any order."""
        word = narrowed(text).strip()
        letters = "".join(sorted(word.upper()))
        tile = TILE_BY_SYMBOL.get(word) or _TILE_BY_LETTERS.get(letters)
        if letters == "ENSW" or word.lower() in _FOUR_WAYS:
            raise OtherEditionError(f"{quoted(text)} is a tile with four openings")
        if tile is None:
            raise NotationError(
                f"{quoted(text)} is not a tile; type its openings (NE), its key (1) or its glyph"
            )
        return tile

    @property
    def shape(self) -> Shape:
        if self.bit_count() == 3:
            return Shape.TEE
        return Shape.STRAIGHT if self in (NORTH | SOUTH, EAST | WEST) else Shape.CORNER

    @property
    def rotations(self) -> tuple[Tile, ...]:
        """The distinct ways that this tile can lie, in a fixed order."""
        return ROTATIONS[self.shape]

    @property
    def glyph(self) -> str:
        return _SYMBOLS[self][0]

    @property
    def key(self) -> str:
        return _SYMBOLS[self][1]

    def turned(self, quarters: int = 1) -> Tile:
        """This tile after some quarter turns clockwise."""
        sides = self << quarters % 4
        return Tile((sides | sides >> 4) & 15)

    def __repr__(self) -> str:
        return "".join(letter for letter, side in SIDE_BY_LETTER.items() if self & side)


# For each tile: its glyph, its key, then the other characters that people type for it.
_SYMBOLS = {
    Tile(NORTH | SOUTH): "│|5║┃╎╏┆┇┊┋" + BARS,
    Tile(EAST | WEST): "─-0═━╌╍┄┅┈┉" + DASHES,
    Tile(EAST | SOUTH): "┌7╔┏╭",
    Tile(SOUTH | WEST): "┐9╗┓╮",
    Tile(NORTH | EAST): "└1╚┗╰",
    Tile(NORTH | WEST): "┘3╝┛╯",
    Tile(EAST | SOUTH | WEST): "┬8╦┳",
    Tile(NORTH | EAST | WEST): "┴2╩┻",
    Tile(NORTH | EAST | SOUTH): "├4╠┣",
    Tile(NORTH | SOUTH | WEST): "┤6╣┫",
}
_FOUR_WAYS = (*"┼╬╋+十", "cross", "crossroads")
TILES = tuple(_SYMBOLS)
TILE_BY_SYMBOL = {symbol: tile for tile, symbols in _SYMBOLS.items() for symbol in symbols}
_TILE_BY_LETTERS = {"".join(sorted(str(tile))): tile for tile in TILES}

# Each rotation is a quarter turn clockwise from the one before. The dealer relies on this order.
ROTATIONS = {
    Shape.STRAIGHT: (Tile(NORTH | SOUTH), Tile(EAST | WEST)),
    Shape.CORNER: tuple(Tile(NORTH | EAST).turned(quarters) for quarters in range(4)),
    Shape.TEE: tuple(Tile(NORTH | EAST | SOUTH).turned(quarters) for quarters in range(4)),
}


class Mix(NamedTuple):
    """How many loose tiles there are of each shape."""

    straights: int
    corners: int
    tees: int

    @staticmethod
    def parse(text: str) -> Mix:
        found = re.fullmatch(
            r"\s*([0-9]{1,4})\s*/\s*([0-9]{1,4})\s*/\s*([0-9]{1,4})\s*", narrowed(text)
        )
        if not found:
            raise NotationError(
                f"{quoted(text)} is not a mix; write straights/corners/Ts, as in {STANDARD_MIX}"
            )
        mix = Mix(*map(int, found.groups()))
        if sum(mix) != LOOSE_TILES:
            raise NotationError(f"the mix {mix} has {sum(mix)} tiles, needs {LOOSE_TILES}")
        return mix

    @staticmethod
    def of(tiles: Iterable[Tile]) -> Mix:
        shapes = [tile.shape for tile in tiles]
        return Mix(*(shapes.count(shape) for shape in Shape))

    def __str__(self) -> str:
        return f"{self.straights}/{self.corners}/{self.tees}"


STANDARD_MIX = Mix(12, 16, 6)
BOXED_MIXES = (STANDARD_MIX, Mix(13, 15, 6))  # what real boxes hold
