"""The reading drawn over the straightened picture, for a person to check."""

from collections.abc import Sequence

from PIL import Image, ImageDraw, ImageFont

from mazesolve.game.squares import COLUMN_LETTERS, SIZE, SQUARES, Square
from mazesolve.game.tiles import EAST, NORTH, SOUTH, WEST, Tile

_STEPS = {NORTH: (0, -1), EAST: (1, 0), SOUTH: (0, 1), WEST: (-1, 0)}
_SURE, _DOUBTFUL, _INK = "#0072b2", "#e6007e", "#222222"
_MARGIN, _CAPTION = 36, 40  # in pixels


def reading_over_picture(
    straightened: Image.Image, tiles: Sequence[Tile], doubtful: Sequence[Square]
) -> Image.Image:
    side = straightened.width
    image = Image.new("RGB", (side + 2 * _MARGIN, side + _MARGIN + _CAPTION), "white")
    image.paste(straightened, (_MARGIN, _MARGIN))
    pen = _Pen(image, side / SIZE)
    for number, letter in enumerate(COLUMN_LETTERS):
        along = _MARGIN + (number + 0.5) * pen.tile_size
        pen.write((along, _MARGIN / 2), letter)
        pen.write((_MARGIN / 2, along), str(number + 1))
    for square, tile in zip(SQUARES, tiles, strict=True):
        pen.trace(square, tile, _DOUBTFUL if square in doubtful else _SURE)
    for square in doubtful:
        pen.question(square)
    caption = "The lines are the corridors as read."
    if doubtful:
        caption += " Check the tiles marked ?"
    pen.write((image.width / 2, image.height - _CAPTION / 2), caption)
    return image


class _Pen:
    def __init__(self, image: Image.Image, tile_size: float) -> None:
        self._draw = ImageDraw.Draw(image)
        self._font = ImageFont.load_default(20)
        self.tile_size = tile_size

    def write(self, centre: tuple[float, float], text: str, colour: str = _INK) -> None:
        self._draw.text(centre, text, colour, self._font, anchor="mm")

    def trace(self, square: Square, tile: Tile, colour: str) -> None:
        """A white edge keeps the line plain on any artwork."""
        centre = self._point(square, 0, 0)
        ends = [self._point(square, 0.44 * x, 0.44 * y) for s, (x, y) in _STEPS.items() if tile & s]
        for ink, width in (("white", 11), (colour, 7)):
            self._draw.circle(centre, width // 2, ink)
            for end in ends:
                self._draw.line([centre, end], ink, width)

    def question(self, square: Square) -> None:
        frame = [self._point(square, -0.5, -0.5), self._point(square, 0.5, 0.5)]
        self._draw.rectangle(frame, outline=_DOUBTFUL, width=4)
        badge = self._point(square, -0.33, -0.33)
        self._draw.circle(badge, 13, _DOUBTFUL, "white", 2)
        self.write(badge, "?", "white")

    def _point(self, square: Square, across: float, down: float) -> tuple[float, float]:
        """The pixel at so many tiles from a square's centre."""
        return (
            _MARGIN + (square.column + 0.5 + across) * self.tile_size,
            _MARGIN + (square.row + 0.5 + down) * self.tile_size,
        )
