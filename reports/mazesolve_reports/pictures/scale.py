"""Figures on squares: their colours, their scale, and the empty board to put them on."""

import numpy as np
from matplotlib import colormaps
from matplotlib.cm import ScalarMappable
from matplotlib.colors import ListedColormap, Normalize, to_hex, to_rgb
from matplotlib.ticker import MaxNLocator

from mazesolve.analysis.charts import Layer
from mazesolve.game import layout
from mazesolve.game.squares import SQUARES
from mazesolve_reports.pictures import maze, palette
from mazesolve_reports.pictures.sheet import Point, Sheet, box

COLOURS = ListedColormap(colormaps[palette.HEAT](np.linspace(*palette.HEAT_RANGE, 256)))
_STRIPES = 64
_LUMA = (0.299, 0.587, 0.114)


class Scale(ScalarMappable):
    """From a figure to its colour: the higher, the darker."""

    def __init__(self, layer: Layer) -> None:
        super().__init__(Normalize(layer.low, layer.high), COLOURS)
        self._layer = layer

    def fill(self, value: float | None) -> str:
        return palette.PAPER if value is None else to_hex(COLOURS(self._layer.share(value)))

    def ink(self, value: float | None) -> str:
        is_dark = np.dot(to_rgb(self.fill(value)), _LUMA) < 0.5
        return palette.PAPER if is_dark else palette.INK


def empty_board(layer: Layer, scale: Scale, top_left: str | None) -> Sheet:
    """With `top_left`, the fixed squares are named after their relics and homes."""
    places = layout.fixed_relics(top_left) | layout.homes(top_left) if top_left else {}
    names = {square: name for name, square in places.items()}
    sheet = maze.framed()
    maze.draw_arrows(sheet, None)
    for square, value, text in zip(SQUARES, layer.values, layer.texts, strict=True):
        at, ink = maze.centre(square), scale.ink(value)
        if square.is_fixed:
            sheet.shape(box(at, maze.TILE, maze.TILE, 0.07), palette.FIXED.outline)
            sheet.shape(box(at, 0.87, 0.87, 0.04), scale.fill(value), palette.PAPER, 0.02)
        else:
            sheet.shape(box(at, maze.TILE, maze.TILE, 0.07), scale.fill(value))
        if text:
            sheet.label(at - 0.12j * (square in names), text, 0.28, room=0.8, colour=ink, bold=True)
        if square in names:
            sheet.label(at + 0.2j, names[square], 0.19, room=0.82, colour=ink)
    return sheet


def draw_scale(sheet: Sheet, at: Point, width: float, layer: Layer, scale: Scale) -> None:
    """A colour bar, with `at` in the middle of its left end."""
    span, stripe = layer.high - layer.low, width / _STRIPES
    for index in range(_STRIPES):
        # Each stripe runs on to the end, under the next, so that no seam shows between them.
        rest = width - index * stripe
        fill = scale.fill(layer.low + span * (index + 0.5) / _STRIPES)
        sheet.shape(box(at + width - rest / 2, rest, 0.2), fill)
    is_whole = all(value is None or value == int(value) for value in layer.values)
    for tick in MaxNLocator(6, steps=[1, 2, 5], integer=is_whole).tick_values(
        layer.low, layer.high
    ):
        if layer.low <= tick <= layer.high:
            spot = at + width * layer.share(tick)
            sheet.line([spot + 0.1j, spot + 0.16j], palette.INK, 0.015)
            sheet.label(spot + 0.3j, f"{tick:g}", 0.18)
