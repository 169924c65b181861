"""Figures as colours: on the board, and on the triangle of all mixes."""

import math
from collections.abc import Mapping, Sequence

import numpy as np
from matplotlib.axes import Axes
from matplotlib.collections import PolyCollection
from matplotlib.figure import Figure as Canvas
from matplotlib.ticker import PercentFormatter

from mazesolve.game import layout
from mazesolve.game.squares import SQUARES
from mazesolve.game.tiles import LOOSE_TILES, Mix
from mazesolve_reports.mixes.design import REFERENCE, moved_relics
from mazesolve_reports.mixes.results import MixResult, Results
from mazesolve_reports.numbers import Unit
from mazesolve_reports.pictures import palette
from mazesolve_reports.pictures.numbers import draw_numbers
from mazesolve_reports.report.charts import WIDTH, Chart, chart

_NAMES = {place: name for name, place in (layout.fixed_relics() | layout.homes()).items()}
_HEXAGON = np.exp(1j * np.radians(np.arange(30, 390, 60))) / math.sqrt(3)
_APEX = complex(0.5, math.sqrt(3) / 2)


def boards(caption: str, mixes: Sequence[MixResult]) -> Chart:
    """The turns to a target on each square, on one scale for all the mixes."""
    turns = np.array([[r.figures[f"reach_{s}"].estimate.value for s in SQUARES] for r in mixes])
    low, high = turns.min(), max(turns.max(), turns.min() + 0.1)
    rows = math.ceil(len(mixes) / 2)

    def fill(canvas: Canvas) -> None:
        for number, (result, values) in enumerate(zip(mixes, turns, strict=True), start=1):
            ax = canvas.add_subplot(rows, min(2, len(mixes)), number)
            texts = [
                f"{value:.2f}\n{_NAMES.get(square, '')}"
                for square, value in zip(SQUARES, values, strict=True)
            ]
            scale = draw_numbers(values, ax, low=low, high=high, texts=texts)
            ax.set_title(str(result.mix))
        canvas.colorbar(scale, ax=canvas.axes, label="mean turns", shrink=0.7 / rows, aspect=30)

    return chart(caption, 0.46 * WIDTH * rows, fill)


def triangles(caption: str, results: Results, names: Mapping[str, str]) -> Chart:
    """A triangle for each of the figures that `names` has, by title."""
    columns = min(3, len(names))
    rows = math.ceil(len(names) / columns)

    def fill(canvas: Canvas) -> None:
        for number, (title, name) in enumerate(names.items(), start=1):
            ax = canvas.add_subplot(rows, columns, number)
            ax.set_title(title)
            _draw_triangle(canvas, ax, results, name)

    return chart(caption, 3.8 * rows, fill)


def _spot(mix: Mix) -> complex:
    return mix.corners + mix.tees * _APEX


def _draw_triangle(canvas: Canvas, ax: Axes, results: Results, name: str) -> None:
    figures = [result.figures[name] for result in results.mixes]
    spots = np.array([_spot(result.mix) for result in results.mixes])
    outlines = spots[:, None] + 1.04 * _HEXAGON  # they overlap, so that no seam shows
    cells = PolyCollection(list(np.stack([outlines.real, outlines.imag], -1)), cmap=palette.HEAT)
    cells.set(array=np.ma.masked_invalid([f.estimate.value for f in figures]), linewidth=0)
    ax.add_collection(cells)
    is_share = figures[0].meaning.unit is Unit.SHARE
    ticks = PercentFormatter(1) if is_share else None
    canvas.colorbar(cells, location="bottom", shrink=0.75, pad=0.02, aspect=25, format=ticks, ax=ax)

    def mark(where: Sequence[complex], marker: str, size: float, fill: str, edge: float) -> None:
        x, y = np.real(where), np.imag(where)
        ax.plot(x, y, marker, ms=size, mfc=fill, mec=palette.INK, mew=edge)

    differing = [spot for spot, f in zip(spots, figures, strict=True) if f.from_reference]
    mark(differing, "o", 1.8, palette.PAPER, 0.25)
    mark([_spot(result.mix) for result in results.featured()[1:]], "o", 5, palette.BANNED, 0.6)
    mark([_spot(REFERENCE)], "*", 11, palette.PAPER, 0.8)
    _draw_frame(ax, [result.mix for result in results.mixes])


def _draw_frame(ax: Axes, mixes: Sequence[Mix]) -> None:
    """Name the three tips, and outline the mixes that keep every relic on its shape."""
    printed = [mix for mix in mixes if not any(moved_relics(mix))]
    tips = [_spot(max(printed, key=lambda mix: mix[shape])) for shape in (0, 1, 2, 0)]
    ax.plot(np.real(tips), np.imag(tips), color=palette.INK, linewidth=0.6, linestyle="--")
    top = LOOSE_TILES * _APEX
    ax.text(-1, -1.2, "all straights", ha="left", va="top", size=8.5)
    ax.text(LOOSE_TILES + 1, -1.2, "all corners", ha="right", va="top", size=8.5)
    ax.text(top.real + 1.5, top.imag, "all Ts", va="center", size=8.5)
    ax.set(xlim=(-1, LOOSE_TILES + 1), ylim=(-3, top.imag + 1), aspect="equal")
    ax.set_axis_off()
