"""The fifty tiles, slides, and the corridors between squares."""

from __future__ import annotations

from dataclasses import dataclass
from functools import lru_cache
from typing import TYPE_CHECKING

from mazesolve.game.layout import FIXED_SQUARES, Layout
from mazesolve.game.squares import LANES, LOOSE_PLACES, SIZE, SPARE, SQUARES, Square, tile_after
from mazesolve.game.tiles import EAST, NORTH, SOUTH, WEST, Mix, Tile

if TYPE_CHECKING:
    import networkx as nx

_ACROSS = [(square, SQUARES[square + 1]) for square in SQUARES if square.column < SIZE - 1]
_DOWN = [(square, SQUARES[square + SIZE]) for square in SQUARES if square.row < SIZE - 1]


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

    def corridors(self) -> nx.Graph[Square]:
        """A graph of the squares, with an edge wherever two tiles open onto each other."""
        import networkx as nx  # slow to import, and not needed to deal or read a position

        tiles = self.tiles
        graph: nx.Graph[Square] = nx.Graph()
        graph.add_nodes_from(SQUARES)
        graph.add_edges_from((a, b) for a, b in _ACROSS if tiles[a] & EAST and tiles[b] & WEST)
        graph.add_edges_from((a, b) for a, b in _DOWN if tiles[a] & SOUTH and tiles[b] & NORTH)
        return graph

    def reachable(self, start: Square) -> frozenset[Square]:
        """The squares that corridors connect to `start`, itself included."""
        return _reachable(self, start)

    def route(self, start: Square, end: Square) -> tuple[Square, ...]:
        """A shortest walk between two connected squares, both included."""
        import networkx as nx

        return tuple(nx.shortest_path(self.corridors(), start, end))


@lru_cache(maxsize=1024)  # the moves of one turn ask about the same few boards
def _reachable(board: Board, start: Square) -> frozenset[Square]:
    import networkx as nx

    return frozenset(nx.node_connected_component(board.corridors(), start))
