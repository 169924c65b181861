"""Boards drawn flat, in several styles of our own. `snapshots.py` photographs them."""

from dataclasses import dataclass, field, replace
from functools import cache

import cv2
import numpy as np

from mazesolve.game.tiles import EAST, NORTH, SOUTH, WEST

PIXELS = 48  # to a tile
INK = (40, 30, 30)
PAINTS = {
    "red": (205, 35, 35),
    "yellow": (240, 205, 30),
    "blue": (30, 90, 200),
    "green": (25, 140, 65),
}


@dataclass(frozen=True)
class Style:
    wall: tuple
    floor: tuple
    backing: tuple
    pattern: str  # of the walls
    mortar: float = 0.45  # the brightness of the joints, as a share of the wall's
    variety: float = 0.18  # how much one stone differs from the next
    corridor: float = 0.44  # its width, in tiles
    rounding: float = 0.12
    outline: float = 0.6  # the brightness of the line between wall and floor
    stone: float = 1.0  # scales the pattern
    stains: float = 0.04  # how uneven the floor is
    relic: float = 0.3  # the greatest radius, in tiles
    home: float = 0.18  # the radius of its mark
    pawn: float = 1.0  # the greatest height
    gap: int = 0  # between two tiles, in pixels
    paints: dict = field(default_factory=PAINTS.copy)  # of the pawns and the homes


STYLES = {
    "cobbles": Style((175, 125, 70), (238, 226, 196), (30, 45, 110), "stones"),
    "bricks": Style((205, 120, 65), (240, 236, 225), (60, 30, 35), "bricks", mortar=0.6),
    "hedges": Style((60, 120, 55), (215, 195, 140), (70, 50, 30), "leaves", variety=0.3),
    "cave": Style((80, 75, 85), (225, 205, 180), (45, 35, 30), "stones", variety=0.3),
    "ice": Style((120, 165, 205), (240, 246, 250), (25, 60, 100), "bricks", mortar=1.3),
    "night": Style((165, 170, 195), (40, 40, 70), (15, 15, 25), "stones", mortar=0.7),
    "plain": Style((115, 115, 120), (250, 250, 250), (170, 205, 225), "flat", outline=1, stains=0),
}


def varied(style, rng):
    """Another printing of a style."""

    def tinted(colour):
        return tuple(np.clip(colour * rng.uniform(0.92, 1.08, 3), 0, 255))

    return replace(
        style,
        wall=tinted(style.wall),
        floor=tinted(style.floor),
        corridor=rng.uniform(0.34, 0.54),
        rounding=rng.uniform(0.02, 0.2),
    )


def clouds(rng, height, width, grain):
    """Smooth noise of about unit size, with features `grain` pixels across."""
    coarse = rng.standard_normal((int(height / grain) + 2, int(width / grain) + 2), np.float32)
    return cv2.resize(coarse, (width, height), interpolation=cv2.INTER_CUBIC)


class TileSet:
    """Draws the tiles of one box, each with its own patch of wall and floor."""

    def __init__(self, style, rng):
        self.style, self.rng = style, rng
        side = 3 * PIXELS
        self.walls = np.float32(style.wall) * _wall_shades(style, rng, side)
        stains = style.stains * clouds(rng, side, side, rng.uniform(2, 12))
        self.floors = np.float32(style.floor) * (1 + stains)[..., None]

    def face(self, tile, relic=False, home=None):
        """A tile's colours, and its outline as a mask."""
        y, x = self.rng.integers(0, 2 * PIXELS, 2)
        patch = np.s_[y : y + PIXELS, x : x + PIXELS]
        floor, edge = _corridor(tile, round(PIXELS * (1 - self.style.corridor) / 2))
        face = np.where(floor, self.floors[patch], self.walls[patch])
        face[edge] *= self.style.outline
        face = np.clip(face, 0, 255).astype(np.uint8)
        if relic:
            doodle(face, self.rng, PIXELS / 2, PIXELS * self.rng.uniform(0.14, self.style.relic))
        if home:
            radius = round(PIXELS * self.style.home)
            centre = PIXELS // 2, PIXELS // 2
            cv2.circle(face, centre, radius, self.style.paints[home], -1, cv2.LINE_AA)
            if self.style.outline < 0.7:
                cv2.circle(face, centre, radius, INK, 1, cv2.LINE_AA)
        return face, _rounded_square(round(PIXELS * self.style.rounding), self.style.gap)


def doodle(picture, rng, centre, radius):
    """A made-up relic: a few coloured shapes with ink lines."""
    main = rng.integers(0, 230, 3)
    for _ in range(rng.integers(2, 7)):
        points = (centre + rng.uniform(-radius, radius, (rng.integers(3, 7), 2))).astype(np.int32)
        if rng.random() < 0.4:
            middle = (centre + rng.uniform(-0.4, 0.4, 2) * radius).astype(int).tolist()
            axes = (rng.uniform(0.2, 0.8, 2) * radius).astype(int).tolist()
            points = cv2.ellipse2Poly(middle, axes, int(rng.integers(180)), 0, 360, 30)
        colour = main * rng.uniform(0.7, 1.1) if rng.random() < 0.6 else rng.integers(0, 256, 3)
        cv2.fillPoly(picture, [points], colour.tolist(), cv2.LINE_AA)
        if rng.random() < 0.6:
            cv2.polylines(picture, [points], True, INK, 1, cv2.LINE_AA)
    if rng.random() < 0.5:
        scribble = centre + rng.uniform(-radius, radius, (rng.integers(2, 9), 2))
        cv2.polylines(picture, [scribble.astype(np.int32)], False, (main / 2).tolist())


def _wall_shades(style, rng, side):
    if style.pattern == "flat":
        return np.ones((side, side, 1), np.float32)
    if style.pattern == "leaves":
        return 1 + style.variety * clouds(rng, side, side, 3.5 * style.stone)[..., None]
    stones = (_bricks if style.pattern == "bricks" else _cobbles)(rng, side, style.stone)
    count = stones.max() + 1
    shades = rng.normal(1, style.variety, (count, 1)) + rng.normal(0, style.variety / 3, (count, 3))
    shades = shades.astype(np.float32)[stones]
    shades[(stones != np.roll(stones, 1, 0)) | (stones != np.roll(stones, 1, 1))] = style.mortar
    return shades


def _bricks(rng, side, scale):
    height, length = round(scale * rng.uniform(4, 6)), round(scale * rng.uniform(7, 13))
    y, x = np.indices((side, side))
    return y // height * 30 + (x + y // height % 2 * length // 2) // length


def _cobbles(rng, side, scale):
    gaps = (rng.random((side, side)) > rng.uniform(0.015, 0.04) / scale**2).astype(np.uint8)
    return cv2.distanceTransformWithLabels(gaps, cv2.DIST_L2, 3)[1]


@cache
def _corridor(tile, wall):
    """Where the floor is, and the line of wall beside it."""
    floor = np.zeros((PIXELS, PIXELS), np.uint8)
    middle = slice(wall, -wall)
    near, far = slice(-wall), slice(wall, None)
    arms = {NORTH: (near, middle), SOUTH: (far, middle), WEST: (middle, near), EAST: (middle, far)}
    for side, arm in arms.items():
        if tile & side:
            floor[arm] = 1
    return floor[..., None] > 0, cv2.dilate(floor, None) > floor


@cache
def _rounded_square(radius, gap):
    straight = (PIXELS - gap) / 2 - radius
    beyond = np.maximum(abs(np.arange(PIXELS) - (PIXELS - 1) / 2) - straight, 0)
    return np.hypot(beyond[:, None], beyond) <= radius
