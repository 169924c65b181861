"""Looking for the spare on the table round the board.

The board's own tiles show what one looks like. Their average, for each shape, is slid over the
table at every turn, and the network judges the best matches.
"""

from __future__ import annotations

from collections.abc import Iterator
from typing import NamedTuple

import cv2
import numpy as np

from mazesolve.game.squares import SIZE, SQUARES
from mazesolve.game.tiles import ROTATIONS, TILES, Shape
from mazesolve.photo.grid import Array, Grid, Picture
from mazesolve.photo.locating import Located
from mazesolve.photo.network import NO_TILE, TILE_SIZE, look

_REACH = 6  # how far from the grid it looks, in tiles
_SEARCH_TILE = 12
_TURNS = range(0, 360, 15)
_PLACES_TRIED = 5
_ALIKE, _SURE = 0.5, 0.9


class _Pose(NamedTuple):
    likeness: float
    centre: Array
    degrees: int


def read_spare(picture: Picture, board: Located) -> Shape | None:
    """None unless tiles of just one shape lie beside the board."""
    shapes = {_shape_at(picture, board.grid, pose) for pose in _poses(picture, board)} - {None}
    return shapes.pop() if len(shapes) == 1 else None


def _poses(picture: Picture, board: Located) -> Iterator[_Pose]:
    table = picture.from_above(board.grid, _SEARCH_TILE, _REACH)
    grey = cv2.cvtColor(table, cv2.COLOR_RGB2GRAY).astype(np.float32)
    patterns = [(turn, _turned(face, turn)) for face in _faces(grey, board) for turn in _TURNS]
    scores = np.array([cv2.matchTemplate(grey, p, cv2.TM_CCOEFF_NORMED) for _, p in patterns])
    best = scores.max(axis=0)
    along = (np.arange(len(best)) + len(patterns[0][1]) / 2) / _SEARCH_TILE - _REACH
    on_the_board = abs(along - SIZE / 2) < SIZE / 2 + 0.4
    best[np.ix_(on_the_board, on_the_board)] = 0
    for _ in range(_PLACES_TRIED):
        _, likeness, _, (x, y) = cv2.minMaxLoc(best)
        if likeness < _ALIKE:
            return
        yield _Pose(likeness, along[[x, y]], patterns[scores[:, y, x].argmax()][0])
        cv2.circle(best, (x, y), _SEARCH_TILE * 2 // 3, 0, cv2.FILLED)


def _faces(grey: Array, board: Located) -> Iterator[Array]:
    """The average look of each shape on the board."""
    side = SIZE + 2 * _REACH
    faces = grey.reshape(side, _SEARCH_TILE, side, _SEARCH_TILE)[_REACH:, :, _REACH:]
    read = board.sight.tiles.argmax(axis=-1).ravel()
    for rotations in ROTATIONS.values():
        alike = [
            np.rot90(faces[square.row, :, square.column], quarters)
            for quarters, tile in enumerate(rotations)
            for square in SQUARES
            if read[square] == TILES.index(tile)
        ]
        if alike:
            yield np.mean(alike, axis=0)


def _turned(face: Array, degrees: int) -> Array:
    """The middle of a face turned clockwise. Its corners would show the table."""
    turn = cv2.getRotationMatrix2D(((len(face) - 1) / 2,) * 2, -degrees, 1)
    return cv2.warpAffine(face, turn, face.shape, borderMode=cv2.BORDER_REPLICATE)[1:-1, 1:-1]


def _shape_at(picture: Picture, grid: Grid, pose: _Pose) -> Shape | None:
    around = grid.around(pose.centre, pose.degrees)
    if not around.is_convex:
        return None
    view = picture.from_above(around, TILE_SIZE)[TILE_SIZE:-TILE_SIZE, TILE_SIZE:-TILE_SIZE]
    chances = look(view).tiles[2, 2, :NO_TILE]
    return TILES[chances.argmax()].shape if chances.max() >= _SURE else None
