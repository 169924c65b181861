"""Guessing where the grid is, from what all boards share.

Every tile has wall in its corners and floor in its middle, and sixteen tiles are known whole.
That average board is drawn as many cameras would see it, and slid over the picture at many sizes.
The best matches are then bent to fit. Floors may be lighter than walls or darker, or else differ
from them only in hue.
"""

from __future__ import annotations

from collections.abc import Callable, Iterable, Iterator
from functools import cache
from itertools import product
from typing import NamedTuple

import cv2
import numpy as np

from mazesolve.game.layout import FIXED_TILES
from mazesolve.game.squares import SIZE, SQUARES
from mazesolve.game.tiles import EAST, NORTH, SOUTH, WEST
from mazesolve.photo.grid import OUTLINE, Array, Grid, Picture, perspective, transformed

_SEARCH_TILE, _FIT_TILE = 5, 10  # a tile's side in pixels, while sliding and while bending
_SPANS = 1.05 * 0.935 ** np.arange(24)  # the grid's side, as a share of the picture's shorter one
_TURNS = range(-42, 48, 6)  # in degrees; a quarter turn changes nothing
# A camera's tilt from straight down, in degrees, and its distance in widths of the grid.
_CAMERAS = ((0, 2), (22, 1.6), (34, 1.6), (43, 1.5), (43, 3), (52, 1.6), (52, 3), (60, 3))
_SIDEWAYS_CAMERAS = ((30, 1.8), (45, 1.8), (58, 2.5))
_LOW_CAMERAS = ((56, 3), (63, 3), (69, 3))
_GUESSES_A_ROUND = 8

_Cue = Callable[[Array], Array]  # for each pixel, a number that may tell floor from wall


class _View(NamedTuple):
    pattern: Array
    corners: Array


class _Match(NamedTuple):
    strength: float
    cue: _Cue
    floor_sign: int  # 1 if floors have more of the cue than walls, else -1
    grid: Grid


def guesses(picture: Picture) -> Iterator[Iterator[Grid]]:
    """Rounds of places where the grid may be, give or take whole tiles. The likely come first."""
    rounds = (
        (_paleness, _SPANS[:12], _CAMERAS, (0,)),
        (_warmth, _SPANS[:12], _CAMERAS, (0,)),
        (_paleness, _SPANS[12:], _CAMERAS, (0,)),
        (_paleness, _SPANS[:20], _SIDEWAYS_CAMERAS, (45, 90, 135, 180, 225, 270, 315)),
        (_paleness, _SPANS[4:20], _LOW_CAMERAS, (-20, -10, 0, 10, 20)),
    )
    for cue, spans, cameras, rolls in rounds:
        views = _views(cameras, rolls)
        matches = [match for span in spans for match in _matches(picture, cue, span, views)]
        matches.sort(key=lambda match: -match.strength)
        yield filter(None, (_bent_to_fit(picture, match) for match in matches[:_GUESSES_A_ROUND]))


def _matches(picture: Picture, cue: _Cue, span: float, views: Iterable[_View]) -> Iterator[_Match]:
    """Each view's best place, in the picture shrunk until a grid of this span is its size."""
    scale = SIZE * _SEARCH_TILE / (span * min(picture.pixels.shape[:2]))
    contrast = np.pad(_contrast(cue(picture.scaled(scale)), _SEARCH_TILE), _SEARCH_TILE)
    for pattern, corners in views:
        if pattern.shape[0] <= contrast.shape[0] and pattern.shape[1] <= contrast.shape[1]:
            low, high, at_low, at_high = cv2.minMaxLoc(
                cv2.matchTemplate(contrast, pattern, cv2.TM_CCORR)
            )
            strength, sign, at = max((high, 1, at_high), (-low, -1, at_low))
            yield _Match(strength, cue, sign, Grid((corners + at - _SEARCH_TILE) / scale))


def _bent_to_fit(picture: Picture, match: _Match) -> Grid | None:
    seen = _contrast(match.cue(picture.from_above(match.grid, _FIT_TILE, margin=1)), _FIT_TILE)
    pattern = match.floor_sign * _average_board(_FIT_TILE)
    start = np.array([[1, 0, _FIT_TILE], [0, 1, _FIT_TILE], [0, 0, 1]], np.float32)
    until = cv2.TERM_CRITERIA_COUNT | cv2.TERM_CRITERIA_EPS, 25, 1e-3
    try:
        _, warp = cv2.findTransformECC(pattern, seen, start, cv2.MOTION_HOMOGRAPHY, until)
    except cv2.error:  # it found nothing to settle on
        return None
    outline = (transformed(OUTLINE * _FIT_TILE - 0.5, warp) + 0.5) / _FIT_TILE - 1
    grid = match.grid.moved_to(outline)
    is_near = abs(outline - OUTLINE).max() < 2 and grid.is_convex
    return grid if is_near else None


def _paleness(pixels: Array) -> Array:
    red, green, blue = cv2.split(pixels.astype(np.float32))
    least = cv2.min(cv2.min(red, green), blue)
    return np.asarray(np.log(0.6 * least + (red + green + blue) * 0.133 + 20))


def _warmth(pixels: Array) -> Array:
    red, _, blue = cv2.split(pixels.astype(np.float32))
    return np.asarray(np.log((red + 20) / (blue + 20)))


def _contrast(values: Array, tile_size: int) -> Array:
    """How far each pixel stands out from its surroundings, evened out for light and shade."""
    detail = _blurred(values, tile_size / 14) - _blurred(values, tile_size * 0.5)
    contrast: Array = detail / np.sqrt(_blurred(detail * detail, tile_size * 0.7) + 0.03**2)
    return contrast


@cache
def _views(cameras: tuple[tuple[float, float], ...], rolls: tuple[int, ...]) -> tuple[_View, ...]:
    board = _average_board(_FIT_TILE)
    views = []
    for (tilt, distance), roll, turn in product(cameras, rolls, _TURNS):
        corners = _seen_from(tilt, distance, roll, turn)
        warp = perspective(OUTLINE * _FIT_TILE - 0.5, corners - 0.5)
        pattern = cv2.warpPerspective(board, warp, np.ceil(corners.max(axis=0)).astype(int))
        views.append(_View(pattern / np.linalg.norm(pattern), corners))
    return tuple(views)


def _seen_from(tilt: float, distance: float, roll: float, turn: float) -> Array:
    """The grid's corners in a camera's picture, with _SEARCH_TILE pixels to an average tile."""

    def rotation(axis: int, degrees: float) -> Array:
        return np.asarray(cv2.Rodrigues(np.eye(3)[axis] * np.radians(degrees))[0])

    flat = np.c_[OUTLINE / SIZE - 0.5, np.zeros(4)]
    seen = flat @ (rotation(2, roll) @ rotation(0, -tilt) @ rotation(2, turn)).T
    corners = seen[:, :2] / (distance + seen[:, 2:])
    corners *= _SEARCH_TILE / Grid(corners).tile_size
    return np.array(corners - corners.min(axis=0), np.float32)


@cache
def _average_board(tile_size: int) -> Array:
    """How likely each pixel is to be floor, less the mean."""
    cells = np.zeros((SIZE, 3, SIZE, 3), np.float32)  # each tile is three cells by three
    for square in SQUARES:
        tile = cells[square.row, :, square.column]
        tile[1, 1] = 0.85  # a relic may darken it
        for side, cell in {NORTH: (0, 1), EAST: (1, 2), SOUTH: (2, 1), WEST: (1, 0)}.items():
            tile[cell] = bool(FIXED_TILES[square] & side) if square.is_fixed else 0.55
    widths = np.tile([2, 3, 2], SIZE)  # of wall, corridor and wall
    floor: Array = cells.reshape(3 * SIZE, -1).repeat(widths, axis=0).repeat(widths, axis=1)
    floor = cv2.resize(floor, (SIZE * tile_size,) * 2, interpolation=cv2.INTER_AREA)
    return _blurred(floor - floor.mean(), tile_size / 12)


def _blurred(values: Array, spread: float) -> Array:
    return cv2.GaussianBlur(values, (0, 0), spread)
