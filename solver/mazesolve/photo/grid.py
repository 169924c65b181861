"""Where the 7 by 7 grid lies in a picture, and the view of it from straight above.

A point on the board is measured in tiles, from (0, 0) at the outer corner of a1 to (7, 7). A point
in a picture is measured in pixels from its top left corner, so the first pixel's centre is at 0.5.
"""

from __future__ import annotations

from dataclasses import dataclass
from typing import Any

import cv2
import numpy as np
from numpy.typing import ArrayLike, NDArray

from mazesolve.game.squares import SIZE

Array = NDArray[Any]  # OpenCV's own annotations do not say what an array holds

OUTLINE = np.array([[0, 0], [SIZE, 0], [SIZE, SIZE], [0, SIZE]], np.float32)


@dataclass(frozen=True, eq=False)
class Grid:
    corners: Array  # in pixels: the outer corners of a1, g1, g7 and a7

    @property
    def tile_size(self) -> float:
        """The side of an average tile, in pixels."""
        return float(np.sqrt(cv2.contourArea(self.corners.astype(np.float32)))) / SIZE

    @property
    def is_convex(self) -> bool:
        return cv2.isContourConvex(self.corners.astype(np.float32))

    def in_pixels(self, points: ArrayLike) -> Array:
        return transformed(points, perspective(OUTLINE, self.corners))

    def moved_to(self, outline: ArrayLike) -> Grid:
        """The grid whose corners are at these points of this one."""
        return Grid(self.in_pixels(outline))

    def around(self, centre: ArrayLike, degrees: float = 0) -> Grid:
        """The grid, turned clockwise, that has its middle square on a point of this one."""
        cos, sin = np.cos(np.radians(degrees)), np.sin(np.radians(degrees))
        return self.moved_to((OUTLINE - SIZE / 2) @ [[cos, sin], [-sin, cos]] + np.asarray(centre))

    def upright(self) -> Grid:
        """The same grid, numbered so that its rows run most nearly from left to right."""
        turns = [np.roll(self.corners, -quarters, axis=0) for quarters in range(4)]
        return max(map(Grid, turns), key=Grid._rightwardness)

    def _rightwardness(self) -> float:
        left, right = self.in_pixels([[3, SIZE / 2], [4, SIZE / 2]])
        return float((right - left)[0] / np.linalg.norm(right - left))


class Picture:
    """RGB pixels, with smaller copies so that a coarse view is both quick and smooth."""

    def __init__(self, pixels: Array) -> None:
        self.pixels = pixels
        self._halvings = [pixels]

    def from_above(self, grid: Grid, tile_size: int, margin: int = 0) -> Array:
        """The grid straightened, with `margin` tiles round it. Beyond the picture is grey."""
        halvings = max(0, round(np.log2(grid.tile_size / (2 * tile_size))))
        source = grid.corners / 2**halvings - 0.5
        warp = perspective(source, (OUTLINE + margin) * 2 * tile_size - 0.5)
        side = (SIZE + 2 * margin) * tile_size
        doubled = cv2.warpPerspective(
            self._halved(halvings), warp, (2 * side, 2 * side), borderValue=(110, 110, 110)
        )
        return cv2.resize(doubled, (side, side), interpolation=cv2.INTER_AREA)

    def scaled(self, scale: float) -> Array:
        halvings = max(0, int(-np.log2(scale) - 0.5))
        return _scaled(self._halved(halvings), scale * 2**halvings)

    def _halved(self, times: int) -> Array:
        while len(self._halvings) <= times:
            self._halvings.append(_scaled(self._halvings[-1], 0.5))
        return self._halvings[times]


def _scaled(pixels: Array, scale: float) -> Array:
    if min(pixels.shape[:2]) * scale < 1:
        return pixels[:1, :1]
    return cv2.resize(pixels, None, fx=scale, fy=scale, interpolation=cv2.INTER_AREA)


def perspective(source: ArrayLike, target: ArrayLike) -> Array:
    """The matrix that takes four points to four others."""
    return cv2.getPerspectiveTransform(np.array(source, np.float32), np.array(target, np.float32))


def transformed(points: ArrayLike, matrix: Array) -> Array:
    moved: Array = cv2.perspectiveTransform(np.array([points], np.float32), matrix.astype(float))[0]
    return moved
