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
from mazesolve.game.tiles import BOXED_SHAPES, BOXED_TILES, ROTATIONS, Shape
from mazesolve.photo.grid import OUTLINE, Array, Grid, Picture
from mazesolve.photo.locating import Located
from mazesolve.photo.network import NO_TILE, TILE_SIZE, look

_REACH = 5  # how far from the grid it looks, in tiles
_SEARCH_TILE = 10
_TURNS = range(0, 360, 15)
_PLACES_TRIED = 4
_RIDGE = 0.5  # a bare table matches about this well
_HOPELESS, _SURE = 0.95, 0.75


class _Pose(NamedTuple):
    centre: Array
    degrees: int


def read_spare(picture: Picture, board: Located) -> Shape | None:
    """None unless tiles of just one shape lie beside the board."""
    shapes = {
        next(filter(None, (_shape_at(picture, board.grid, pose) for pose in poses)), None)
        for poses in _places(picture, board)
    } - {None}
    return shapes.pop() if len(shapes) == 1 else None


def _places(picture: Picture, board: Located) -> Iterator[list[_Pose]]:
    """Where a tile may lie, each place with the pose that suits each shape best."""
    table = picture.from_above(board.grid, _SEARCH_TILE, _REACH)
    grey = cv2.cvtColor(table, cv2.COLOR_RGB2GRAY).astype(np.float32)
    patterns = [[_turned(face, turn) for turn in _TURNS] for face in _faces(grey, board)]
    if not patterns:
        return
    scores = np.array(
        [[cv2.matchTemplate(grey, p, cv2.TM_CCOEFF_NORMED) for p in turns] for turns in patterns]
    )
    by_shape = scores.max(axis=1)
    best, window = by_shape.max(axis=0), len(patterns[0][0])
    along = (np.arange(len(best)) + window / 2) / _SEARCH_TILE - _REACH
    on_the_board = abs(along - SIZE / 2) < SIZE / 2 + 0.4
    # The board's edge matches well all along its length, and a tile in one place only.
    ridges = np.median(best[:, on_the_board], axis=1), np.median(best[on_the_board], axis=0)
    best[:, on_the_board] -= np.maximum(ridges[0] - _RIDGE, 0)[:, None]
    best[on_the_board] -= np.maximum(ridges[1] - _RIDGE, 0)
    best -= _colour_gap(table, window)
    best[np.ix_(on_the_board, on_the_board)] = -np.inf
    for _ in range(_PLACES_TRIED):
        *_, (x, y) = cv2.minMaxLoc(best)
        cv2.circle(best, (x, y), _SEARCH_TILE * 2 // 3, -np.inf, cv2.FILLED)
        near = cv2.circle(np.zeros(best.shape, np.uint8), (x, y), _SEARCH_TILE // 3, 1, cv2.FILLED)
        peaks = [cv2.minMaxLoc(by_place, near)[1::2] for by_place in by_shape]
        yield [
            _Pose(along[[x, y]], _TURNS[scores[shape, :, y, x].argmax()])
            for shape, (_, (x, y)) in sorted(enumerate(peaks), key=lambda peak: -peak[1][0])
        ]


def _colour_gap(table: Array, window: int) -> Array:
    """For each place of a window: how unlike the board it is, in hue and in contrast."""
    light = np.log(table.astype(np.float32) + 12)
    grey = light.mean(axis=2)
    mean, square = (cv2.blur(values, (window, window)) for values in (grey, grey * grey))
    contrast = np.log(abs(square - mean * mean) + 1e-4) / 8
    looks = np.dstack([cv2.blur(light, (window, window)) - mean[..., None], contrast])
    board = np.s_[_REACH * _SEARCH_TILE : -_REACH * _SEARCH_TILE]
    gap: Array = np.linalg.norm(looks - np.median(looks[board, board], axis=(0, 1)), axis=2)
    inside = np.s_[window // 2 : len(gap) - (window - 1) // 2]
    return gap[inside, inside]


def _faces(grey: Array, board: Located) -> Iterator[Array]:
    """The average look of each shape on the board, with floor where its relics are."""
    side = SIZE + 2 * _REACH
    faces = grey.reshape(side, _SEARCH_TILE, side, _SEARCH_TILE)[_REACH:, :, _REACH:]
    middle = np.s_[_SEARCH_TILE // 3 : -(_SEARCH_TILE // 3)]
    floor = np.median(faces[:SIZE, middle, :SIZE, middle])
    read = board.sight.tiles.argmax(axis=-1).ravel()
    for shape in BOXED_SHAPES:
        alike = [
            np.rot90(faces[square.row, :, square.column], quarters)
            for quarters, tile in enumerate(ROTATIONS[shape])
            for square in SQUARES
            if read[square] == BOXED_TILES.index(tile)
        ]
        if alike:
            face = np.median(alike, axis=0)
            face[middle, middle] = floor
            yield face


def _turned(face: Array, degrees: int) -> Array:
    """The middle of a face turned clockwise. Its corners would show the table."""
    turn = cv2.getRotationMatrix2D(((len(face) - 1) / 2,) * 2, -degrees, 1)
    return cv2.warpAffine(face, turn, face.shape, borderMode=cv2.BORDER_REPLICATE)[1:-1, 1:-1]


def _shape_at(picture: Picture, grid: Grid, pose: _Pose) -> Shape | None:
    """The network is surest of a tile among tiles, so the place is also shown set in the board."""
    around = grid.around(pose.centre, pose.degrees)
    if not around.is_convex:
        return None
    alone = picture.from_above(around, TILE_SIZE, margin=-1)
    glance = look(alone)
    if glance.tiles[2, 2, NO_TILE] > _HOPELESS:
        return None
    centred = around.moved_to(OUTLINE + glance.offsets[2, 2])
    alone, set_in = (picture.from_above(at, TILE_SIZE, margin=-1) for at in (centred, grid))
    middle = np.s_[2 * TILE_SIZE : 3 * TILE_SIZE]
    set_in[middle, middle] = alone[middle, middle]
    chances = np.mean([look(view).tiles[2, 2, :NO_TILE] for view in (alone, set_in)], axis=0)
    return BOXED_TILES[chances.argmax()].shape if chances.max() >= _SURE else None
