"""`scan` and its answer. This module loads without the extra `photo`, and asks for it."""

from __future__ import annotations

import io
import os
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, field
from importlib.util import find_spec
from math import isfinite
from pathlib import Path
from typing import TYPE_CHECKING, Any, BinaryIO

from mazesolve.errors import FileError, MazeError, NotationError, quoted
from mazesolve.files.atomic import AnyPath, cause_of
from mazesolve.game import layout
from mazesolve.game.squares import CORNERS, SIZE, Square
from mazesolve.game.tiles import Shape, Tile

if TYPE_CHECKING:
    from PIL.Image import Image

Point = tuple[float, float]

HOW_TO_INSTALL = "reading a picture needs the extra \"photo\": pip install 'mazesolve[photo]'"
_STRAIGHTENED_TILE = 100


class MissingExtraError(MazeError):
    """The extra `photo` is not installed."""


class NoBoardError(MazeError):
    """A picture in which no board is found."""


@dataclass(frozen=True)
class Scan:
    """What a picture shows. Points are in pixels of the picture once it is upright."""

    tiles: tuple[Tile, ...]  # row by row
    doubtful: tuple[Square, ...]  # the squares that a person should check
    corners: tuple[Point, ...]  # the outer corners of a1, g1, g7 and a7
    spare: Shape | None  # None if it is not seen
    likely_spare: Shape  # the one seen, or else the one that a box's mix leaves over
    homes: Mapping[str, Square]  # by colour: those that are clear
    pawns: Mapping[str, Square]  # by colour: those that are seen
    size: tuple[int, int]  # the picture's width and height
    straightened: Image = field(repr=False, compare=False)  # just the grid, from above

    @property
    def board(self) -> tuple[str, ...]:
        """Seven rows of seven glyphs."""
        glyphs = "".join(tile.glyph for tile in self.tiles)
        return tuple(glyphs[start : start + SIZE] for start in range(0, len(glyphs), SIZE))

    @property
    def likely_homes(self) -> dict[str, Square]:
        """All four, to be confirmed: one not seen is where its pawn stands, or else as is usual."""
        homes = dict(self.homes)
        for colour, square in self.pawns.items():
            if square in CORNERS and square not in homes.values():
                homes.setdefault(colour, square)
        turnings = map(layout.homes, layout.COLOURS)
        usual = max(turnings, key=lambda order: len(order.items() & homes.items()))
        for colour in layout.COLOURS:
            free = [at for at in (usual[colour], *CORNERS) if at not in homes.values()]
            if colour not in homes:
                homes[colour] = free[0]
        return homes

    @property
    def top_left(self) -> str | None:
        """A guess at the key `top_left`, to be confirmed, if the colours run in the usual order."""
        homes = self.likely_homes if self.homes else {}
        return next((colour for colour in layout.COLOURS if layout.homes(colour) == homes), None)

    @property
    def players(self) -> tuple[str, ...]:
        """A guess at who plays: the colours of the pawns seen, made up to two."""
        colours = list(dict.fromkeys([*self.pawns, *layout.DEFAULT_COLOURS[2]]))
        return tuple(sorted(colours[: max(2, len(self.pawns))], key=layout.COLOURS.index))

    def drawing(self) -> Image:
        """The reading drawn over the straightened picture, with the doubtful tiles marked."""
        from mazesolve.photo.drawing import reading_over_picture

        return reading_over_picture(self.straightened, self.tiles, self.doubtful)

    def to_dict(self) -> dict[str, Any]:
        """What `scan --json` prints."""
        return {
            "board": list(self.board),
            "doubtful": [str(square) for square in self.doubtful],
            "corners": [list(corner) for corner in self.corners],
            "spare": self.spare and self.spare.value,
            "likely_spare": self.likely_spare.value,
            "homes": {colour: str(square) for colour, square in self.homes.items()},
            "pawns": {colour: str(square) for colour, square in self.pawns.items()},
        }


def scan(
    picture: AnyPath | bytes, *, corners: str | Iterable[Sequence[float]] | None = None
) -> Scan:
    """Read the board in a photo or a screenshot, given as a path or as the file's bytes.

    `corners` says where the grid is, if it is missed: four points from the corner of a1 round
    the board, or the text "X,Y,X,Y,X,Y,X,Y". Raises `NoBoardError` if there is no board.
    """
    _need_the_extra()
    points = None if corners is None else _points(corners)
    if isinstance(picture, bytes | bytearray | memoryview):
        return _read(io.BytesIO(picture), points)
    try:
        with Path(picture).open("rb") as file:
            return _read(file, points)
    except OSError as error:
        raise FileError(f"cannot read it: {cause_of(error)}", os.fspath(picture)) from error
    except (NoBoardError, NotationError):
        raise
    except MazeError as error:
        raise FileError(str(error), os.fspath(picture)) from error


def upright(picture: bytes) -> tuple[Image, tuple[int, int]]:
    """A small copy to point at corners in, and the full size in which `scan` takes them."""
    _need_the_extra()
    from PIL import Image

    from mazesolve.photo.opening import open_picture

    opened, size = open_picture(io.BytesIO(picture))
    return Image.fromarray(opened.pixels), size


def is_installed() -> bool:
    return all(find_spec(module) for module in ("cv2", "pillow_heif"))


def _need_the_extra() -> None:
    if not is_installed():
        raise MissingExtraError(HOW_TO_INSTALL)


def _read(file: BinaryIO, points: list[Point] | None) -> Scan:
    import numpy as np
    from PIL import Image

    from mazesolve.photo import deciding, locating, opening, pieces
    from mazesolve.photo.grid import Array, Grid
    from mazesolve.photo.spare import read_spare

    picture, size = opening.open_picture(file)
    scale: Array = np.divide(picture.pixels.shape[1::-1], size)
    if points is None:
        board = locating.find_board(picture)
    else:
        board = locating.board_at(picture, Grid(scale * _clockwise(points, size)))
    if board is None:
        raise NoBoardError(_ADVICE if points is None else _ADVICE_ON_CORNERS)
    spare = read_spare(picture, board)
    decision = deciding.decide(board.sight.tiles, spare)
    return Scan(
        tiles=decision.tiles,
        doubtful=decision.doubtful,
        corners=tuple((round(x, 1), round(y, 1)) for x, y in (board.grid.corners / scale).tolist()),
        spare=spare,
        likely_spare=decision.likely_spare,
        homes=pieces.read_homes(board.sight),
        pawns=pieces.read_pawns(board.sight),
        size=size,
        straightened=Image.fromarray(picture.from_above(board.grid, _STRAIGHTENED_TILE)),
    )


_ADVICE = (
    "no board was found in the picture. Take it from above, in even light and without flash, "
    "with all 49 tiles in place and filling most of the frame; or give the grid's four corners"
)
_ADVICE_ON_CORNERS = (
    "no board was found between those corners. Put them on the outer corners of the four corner "
    "tiles, not on the edge of the board"
)


def _points(corners: str | Iterable[Sequence[float]]) -> list[Point]:
    try:
        if isinstance(corners, str):
            numbers = corners.replace(",", " ").split()
            points = [
                (float(x), float(y)) for x, y in zip(numbers[::2], numbers[1::2], strict=True)
            ]
        else:
            points = [(float(x), float(y)) for x, y in corners]
    except (TypeError, ValueError, OverflowError):
        points = []
    if len(points) != 4 or not all(isfinite(x) and isfinite(y) for x, y in points):
        raise NotationError(
            f"{quoted(str(corners))} is not four corners; give X,Y,X,Y,X,Y,X,Y in pixels"
        )
    return points


def _clockwise(points: list[Point], size: tuple[int, int]) -> list[Point]:
    """The corners in clockwise order from the first, since a photo is never a mirror image."""
    width, height = size
    if not all(-width <= x <= 2 * width and -height <= y <= 2 * height for x, y in points):
        raise NotationError(f"a corner is far outside the picture, which is {width} by {height}")
    bends = [
        (b[0] - a[0]) * (c[1] - b[1]) - (b[1] - a[1]) * (c[0] - b[0])
        for a, b, c in zip(points, points[1:] + points[:1], points[2:] + points[:2], strict=True)
    ]
    if min(bends) > 1:
        return points
    if max(bends) < -1:
        return points[:1] + points[:0:-1]
    raise NotationError("the corners must go round the grid in order, from the corner of a1")
