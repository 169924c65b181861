"""The fifty tiles, pushes, and the corridors between squares."""

from __future__ import annotations

from dataclasses import dataclass
from functools import lru_cache
from typing import TYPE_CHECKING

from mazesolve.game.layout import FIXED_SQUARES, Layout
from mazesolve.game.squares import (
    LANES,
    LOOSE_PLACES,
    SIZE,
    SPARE,
    SQUARES,
    Square,
    square_at,
    tile_after,
)
from mazesolve.game.tiles import EAST, NORTH, SOUTH, WEST, Mix, Tile

if TYPE_CHECKING:
    import networkx as nx

_STEPS = ((NORTH, -1, 0, SOUTH), (WEST, 0, -1, EAST), (EAST, 0, 1, WEST), (SOUTH, 1, 0, NORTH))
# By square: each side that has a neighbour, that neighbour, and its side that faces back.
_NEIGHBOURS = {
    square: [
        (side, square_at(square.row + down, square.column + right), facing)
        for side, down, right, facing in _STEPS
        if 0 <= square.row + down < SIZE and 0 <= square.column + right < SIZE
    ]
    for square in SQUARES
}


@dataclass(frozen=True, slots=True)
class Board:
    """The 49 tiles row by row, then the spare. Index it with a square."""

    tiles: tuple[Tile, ...]

    def __getitem__(self, place: Square) -> Tile:
        return self.tiles[place]

    @property
    def spare(self) -> Tile:
        return self.tiles[SPARE]

    @property
    def mix(self) -> Mix:
        return Mix.of(self.tiles[place] for place in LOOSE_PLACES)

    @property
    def layout(self) -> Layout:
        return Layout(self.tiles[square] for square in FIXED_SQUARES)

    def with_tile(self, place: Square, tile: Tile) -> Board:
        return Board((*self.tiles[:place], tile, *self.tiles[place + 1 :]))

    def pushed(self, arrow: Square, tile: Tile) -> Board:
        """The board after the spare, turned to lie as `tile`, is pushed in at `arrow`."""
        tiles = list(self.tiles)
        for square in LANES[arrow]:
            tiles[tile_after(square, arrow)] = self.tiles[square]
        tiles[arrow] = tile
        return Board(tuple(tiles))

    def ways_out(self, square: Square) -> list[Square]:
        """The neighbours whose tiles and this one open onto each other."""
        tiles = self.tiles
        return [
            there
            for side, there, facing in _NEIGHBOURS[square]
            if tiles[square] & side and tiles[there] & facing
        ]

    def corridors(self) -> nx.Graph[Square]:
        """A graph of the squares, with an edge wherever two tiles open onto each other."""
        import networkx as nx

        return nx.from_dict_of_lists({square: self.ways_out(square) for square in SQUARES})

    def reachable(self, start: Square) -> frozenset[Square]:
        """The squares that corridors connect to `start`, itself included."""
        return _reachable(self, start)

    def route(self, start: Square, end: Square) -> tuple[Square, ...]:
        """A shortest walk between two connected squares, both included."""
        return _routes(self, start)[end]


@lru_cache(maxsize=1024)  # the moves of one turn ask about the same few boards
def _reachable(board: Board, start: Square) -> frozenset[Square]:
    return frozenset(_routes(board, start))


def _routes(board: Board, start: Square) -> dict[Square, tuple[Square, ...]]:
    """A shortest walk to each square, breadth first. Importing networkx would delay every hint."""
    routes: dict[Square, tuple[Square, ...]] = {start: (start,)}
    queue = [start]
    for here in queue:  # it grows as squares are met
        for there in board.ways_out(here):
            if there not in routes:
                routes[there] = (*routes[here], there)
                queue.append(there)
    return routes
