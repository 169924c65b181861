"""Tiles, and the frame round them with its rulers and arrows."""

from collections.abc import Mapping

import numpy as np
from matplotlib.path import Path

from mazesolve.game.board import Board
from mazesolve.game.squares import (
    ARROWS,
    COLUMN_LETTERS,
    LANES,
    REVERSE,
    SIZE,
    SQUARES,
    Square,
    square_at,
)
from mazesolve.game.tiles import EAST, NORTH, SOUTH, WEST, Tile
from mazesolve_reports.pictures import palette
from mazesolve_reports.pictures.palette import Stone
from mazesolve_reports.pictures.sheet import Point, Sheet, box, circle, polygon

MARGIN = 0.85  # round the tiles: the frame with its arrows, then the rulers
SPAN = SIZE + 2 * MARGIN
MIDDLE = SPAN / 2 * (1 + 1j)
FRAME_WIDTH = 0.42
TILE = 0.97  # the rest of a square is the gap between tiles
CORRIDOR = 0.5
POSTS = tuple(0.355 * corner for corner in (-1 - 1j, 1 - 1j, -1 + 1j, 1 + 1j))  # always wall

_DIRECTIONS = {NORTH: -1j, EAST: 1 + 0j, SOUTH: 1j, WEST: -1 + 0j}  # clockwise
_COURSES = 8


def centre(square: Square) -> Point:
    return complex(MARGIN + square.column + 0.5, MARGIN + square.row + 0.5)


SPOTS = {square: centre(square) for square in SQUARES}


def heading(arrow: Square) -> Point:
    """One tile's step in the direction of a push."""
    return centre(LANES[arrow][1]) - centre(arrow)


def framed(moving: Square | None = None) -> Sheet:
    """The frame of a board. The lane of the arrow `moving` sticks out, in place of its ruler."""
    sheet = Sheet(SPAN, SPAN)
    side = SIZE + 2 * FRAME_WIDTH
    sheet.shape(box(MIDDLE, side, side, 0.2), palette.FRAME)
    ends = () if moving is None else (moving, REVERSE[moving])
    for index, letter in enumerate(COLUMN_LETTERS):
        along = MARGIN + index + 0.5
        if square_at(0, index) not in ends:
            sheet.label(complex(along, 0.21), letter, 0.26, colour=palette.FAINT)
        if square_at(index, 0) not in ends:
            sheet.label(complex(0.23, along), str(index + 1), 0.26, colour=palette.FAINT)
    return sheet


def lay_tiles(sheet: Sheet, board: Board, spots: Mapping[Square, Point]) -> None:
    """Draw the tile of each place in `spots` there."""
    for place, spot in spots.items():
        draw_tile(sheet, spot, board[place], palette.FIXED if place.is_fixed else palette.LOOSE)


def draw_tile(
    sheet: Sheet, at: Point, tile: Tile, stone: Stone = palette.LOOSE, floor: str = palette.FLOOR
) -> None:
    sheet.shape(box(at, TILE, TILE, 0.07), stone.wall)
    if stone.mortar != stone.wall:
        sheet.shape(_moved(_BRICKS, at), stroke=stone.mortar, width=0.012)
    walls = _walls(tile)
    sheet.shape(polygon([at + corner for wall in walls for corner in wall]), floor)
    for wall in walls:
        sheet.line([at + corner for corner in wall], stone.outline, 0.02)
    if stone in (palette.FIXED, palette.PALE_FIXED):
        for post in POSTS:
            sheet.shape(circle(at + post, 0.04), palette.FRAME, stone.outline, 0.012)


def draw_arrows(sheet: Sheet, banned: Square | None) -> None:
    for arrow in ARROWS:
        draw_arrow(sheet, arrow, palette.PAPER if arrow == banned else palette.ARROW)
    if banned is not None:
        draw_cross(sheet, arrow_spot(banned))


def draw_arrow(sheet: Sheet, arrow: Square, fill: str, size: float = 1) -> None:
    """A larger arrow keeps its tip where it is."""
    tip, forwards = arrow_spot(arrow) + 0.14 * heading(arrow), heading(arrow) * size
    corners = (0, -0.26 + 0.2j, -0.26 - 0.2j)
    sheet.shape(polygon([tip + forwards * corner for corner in corners]), fill, palette.INK, 0.015)


def draw_cross(sheet: Sheet, at: Point) -> None:
    for arm in (0.13 + 0.13j, 0.13 - 0.13j):
        sheet.line([at - arm, at + arm], palette.BANNED, 0.06)


def arrow_spot(arrow: Square) -> Point:
    return centre(arrow) - heading(arrow) * (0.5 + FRAME_WIDTH / 2)


def _walls(tile: Tile) -> list[list[Point]]:
    """The edges of a tile's corridor: a line from each opening to the next, clockwise."""
    near, far = CORRIDOR / 2, TILE / 2
    directions = list(_DIRECTIONS.items())
    first = next(index for index, (side, _) in enumerate(directions) if tile & side)
    walls: list[list[Point]] = [[]]
    for side, outwards in directions[first:] + directions[:first]:
        if tile & side:
            walls[-1].append(outwards * complex(far, -near))
            walls.append([outwards * complex(far, near)])
        walls[-1].append(outwards * complex(near, near))
    return [*walls[1:-1], walls[-1] + walls[0]]


def _moved(path: Path, by: Point) -> Path:
    return Path(np.add(path.vertices, (by.real, by.imag)), path.codes)


def _brickwork() -> Path:
    edge, course = TILE / 2, TILE / _COURSES
    joints = []
    for row in range(_COURSES):
        top = row * course - edge
        if row:
            joints.append([(-edge, top), (edge, top)])
        upright = (column * course - edge for column in range(1 + row % 2, _COURSES, 2))
        joints += [[(x, top), (x, top + course)] for x in upright]
    return Path.make_compound_path(*(Path(ends) for ends in joints))


_BRICKS = _brickwork()
