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
CROSSING = NORTH | EAST | SOUTH | WEST  # searches also let it stand in for any tile, as a bound


class Shape(Enum):
    STRAIGHT = "straight"
    CORNER = "corner"
    TEE = "T"
    CROSSING = "crossing"
    DEAD_END = "dead end"


class Tile(int):
    """A tile as it lies: the sum of its open sides."""

    __slots__ = ()

    @staticmethod
    def parse(text: str) -> Tile:
        """The tile for a glyph, a key, or openings in any order."""
        word = narrowed(text).strip()
        letters = "".join(sorted(word.upper()))
        tile = TILE_BY_SYMBOL.get(word) or _TILE_BY_LETTERS.get(letters)
        if tile is None:
            raise NotationError(
                f"{quoted(text)} is not a tile; type its openings (NE), its key (1) or its glyph"
            )
        return tile

    @property
    def shape(self) -> Shape:
        return _SHAPE_OF[self]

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
    Tile(CROSSING): "┼+╬╋十",
    Tile(NORTH): "╵^╹",
    Tile(EAST): "╶>╺",
    Tile(SOUTH): "╷vV╻",
    Tile(WEST): "╴<╸",
}
TILES = tuple(_SYMBOLS)
TILE_BY_SYMBOL = {symbol: tile for tile, symbols in _SYMBOLS.items() for symbol in symbols}
_TILE_BY_LETTERS = {"".join(sorted(str(tile))): tile for tile in TILES}

# Each rotation is a quarter turn clockwise from the one before. The dealer relies on this order.
ROTATIONS = {
    Shape.STRAIGHT: (Tile(NORTH | SOUTH), Tile(EAST | WEST)),
    Shape.CORNER: tuple(Tile(NORTH | EAST).turned(quarters) for quarters in range(4)),
    Shape.TEE: tuple(Tile(NORTH | EAST | SOUTH).turned(quarters) for quarters in range(4)),
    Shape.CROSSING: (Tile(CROSSING),),
    Shape.DEAD_END: tuple(Tile(NORTH).turned(quarters) for quarters in range(4)),
}
_SHAPE_OF = {tile: shape for shape, tiles in ROTATIONS.items() for tile in tiles}

# Real boxes hold only these. Crossings and dead ends are for designers.
BOXED_SHAPES = (Shape.STRAIGHT, Shape.CORNER, Shape.TEE)
BOXED_TILES = tuple(tile for tile in TILES if tile.shape in BOXED_SHAPES)


class Mix(NamedTuple):
    """How many loose tiles there are of each shape."""

    straights: int
    corners: int
    tees: int
    crossings: int = 0
    dead_ends: int = 0

    @staticmethod
    def parse(text: str) -> Mix:
        counts = narrowed(text).split("/")
        are_numbers = all(re.fullmatch(r"\s*[0-9]{1,4}\s*", count) for count in counts)
        if not are_numbers or not len(BOXED_SHAPES) <= len(counts) <= len(Shape):
            raise NotationError(
                f"{quoted(text)} is not a mix; write straights/corners/Ts, as in {STANDARD_MIX}, "
                "and then any crossings/dead ends, as in 9/13/5/3/4"
            )
        mix = Mix(*map(int, counts))
        if sum(mix) != LOOSE_TILES:
            raise NotationError(f"the mix {mix} has {sum(mix)} tiles, needs {LOOSE_TILES}")
        return mix

    @staticmethod
    def of(tiles: Iterable[Tile]) -> Mix:
        shapes = [tile.shape for tile in tiles]
        return Mix(*(shapes.count(shape) for shape in Shape))

    @property
    def shapes(self) -> tuple[Shape, ...]:
        """The shapes that are counted when the mix is written."""
        return tuple(Shape) if self.crossings or self.dead_ends else BOXED_SHAPES

    @property
    def legend(self) -> str:
        """What the written numbers count, as in "straights/corners/Ts"."""
        return "/".join(f"{shape.value}s" for shape in self.shapes)

    def __str__(self) -> str:
        return "/".join(map(str, self[: len(self.shapes)]))


STANDARD_MIX = Mix(12, 16, 6)
BOXED_MIXES = (STANDARD_MIX, Mix(13, 15, 6))  # what real boxes hold
