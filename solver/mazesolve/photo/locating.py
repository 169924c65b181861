"""From a guess at the grid to the grid itself, by what the network sees there."""

from __future__ import annotations

from collections.abc import Iterable
from itertools import product
from typing import NamedTuple

import cv2
import numpy as np

from mazesolve.game.layout import FIXED_TILES
from mazesolve.game.squares import SIZE, SQUARES
from mazesolve.game.tiles import BOXED_TILES
from mazesolve.photo.finding import guesses
from mazesolve.photo.grid import OUTLINE, Grid, Picture, transformed
from mazesolve.photo.network import NO_TILE, TILE_SIZE, Sight, look, look_four_ways

RIM = tuple(square for square in FIXED_TILES if {square.row, square.column} & {0, SIZE - 1})
"""The fixed tiles that every edition shares. Some apps turn the inner four."""

_CERTAIN, _PLAUSIBLE, _PROMISING = 0.85, 0.6, 0.25  # values of `Located.likeness`
_CENTRES = np.array([(square.column + 0.5, square.row + 0.5) for square in SQUARES])


class Located(NamedTuple):
    grid: Grid
    sight: Sight  # of its 49 squares

    @property
    def likeness(self) -> float:
        return _likeness(self.sight)


def find_board(picture: Picture) -> Located | None:
    for grids in guesses(picture):
        if found := _best_of(picture, grids):
            return _studied(picture, found.grid)
    return None


def board_at(picture: Picture, grid: Grid) -> Located | None:
    """The board whose corners a user has pointed at, to within a third of a tile or so."""
    found = _settled(picture, _seen(picture, grid))
    return _studied(picture, found.grid) if found.likeness >= _PROMISING else None


def _best_of(picture: Picture, grids: Iterable[Grid]) -> Located | None:
    best = None
    for grid in grids:
        found = _slid_by_whole_tiles(picture, grid.upright())
        if found.likeness < _PROMISING:
            continue
        found = _settled(picture, found)
        if found.likeness >= _CERTAIN:
            return found
        if found.likeness >= (best.likeness if best else _PLAUSIBLE):
            best = found
    return best


def _likeness(sight: Sight) -> float:
    """How much it looks like a board, from 0 to 1.

    That is the share of the rim with the right tiles, times the share of squares with any tile.
    """
    rim = [sight.tiles[sq.row, sq.column, BOXED_TILES.index(FIXED_TILES[sq])] for sq in RIM]
    return float(np.mean(rim) * (1 - sight.tiles[..., NO_TILE].mean()))


def _seen(picture: Picture, grid: Grid) -> Located:
    return Located(grid, look(picture.from_above(grid, TILE_SIZE, margin=1))[1:-1, 1:-1])


def _studied(picture: Picture, grid: Grid) -> Located:
    return Located(grid, look_four_ways(picture.from_above(grid, TILE_SIZE, margin=1))[1:-1, 1:-1])


def _slid_by_whole_tiles(picture: Picture, grid: Grid, reach: int = 2) -> Located:
    sight = look(picture.from_above(grid, TILE_SIZE, margin=reach))
    windows = {
        (x - reach, y - reach): sight[y : y + SIZE, x : x + SIZE]
        for x, y in product(range(2 * reach + 1), repeat=2)
    }
    shift = max(windows, key=lambda shift: _likeness(windows[shift]))
    return Located(grid.moved_to(OUTLINE + shift), windows[shift])


def _settled(picture: Picture, found: Located) -> Located:
    """Move the grid onto the centres of the tiles, until it stays put."""
    for _ in range(5):
        is_tile = found.sight.tiles[..., NO_TILE].ravel() < 0.3
        if is_tile.sum() < 12:
            break
        centres = _CENTRES + found.sight.offsets.reshape(-1, 2)
        warp, _ = cv2.findHomography(_CENTRES[is_tile], centres[is_tile], cv2.RANSAC, 0.15)
        if warp is None:
            break
        outline = transformed(OUTLINE, warp)
        step, grid = abs(outline - OUTLINE).max(), found.grid.moved_to(outline)
        if step > 1.5 or not grid.is_convex:
            break
        found = _seen(picture, grid)
        if step < 0.1:
            break
    return found
