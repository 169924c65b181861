"""Figures as colours: on the board, and on the triangle of all mixes."""

import math
from collections.abc import Mapping, Sequence
from typing import Any

import numpy as np
from matplotlib.axes import Axes
from matplotlib.collections import PolyCollection
from matplotlib.colors import LogNorm
from matplotlib.figure import Figure as Canvas
from matplotlib.ticker import FuncFormatter, LogLocator

from mazesolve.analysis.charts import Layer
from mazesolve.game.squares import SQUARES
from mazesolve.game.tiles import BOXED_SHAPES, LOOSE_TILES, Mix
from mazesolve_reports.numbers import Unit
from mazesolve_reports.pictures import palette
from mazesolve_reports.pictures.lettering import font
from mazesolve_reports.pictures.scale import COLOURS, Scale, empty_board
from mazesolve_reports.report.charts import WIDTH, Plot, as_percent, chart, label_of
from mazesolve_reports.studies.results import Results, VariantResult
from mazesolve_reports.studies.variants import moved_relics

_NO_FIGURE = "#b4b4b4"
_HEXAGON = np.exp(1j * np.radians(np.arange(30, 390, 60))) / math.sqrt(3)
_WIDE_RANGE = 4
_APEX = complex(0.5, math.sqrt(3) / 2)


def boards(caption: str, variants: Sequence[VariantResult]) -> Plot:
    """The turns to a target on each square, on one scale for all the variants."""
    turns = np.array([[r.figures[f"reach_{s}"].estimate.value for s in SQUARES] for r in variants])
    low, high = turns.min(), max(turns.max(), turns.min() + 0.1)
    rows = math.ceil(len(variants) / 2)

    def fill(canvas: Canvas) -> None:
        canvas.set_layout_engine("constrained")
        for number, (result, values) in enumerate(zip(variants, turns, strict=True), start=1):
            ax = canvas.add_subplot(rows, min(2, len(variants)), number)
            layer = Layer(values.tolist(), [f"{value:.2f}" for value in values], low, high)
            scale, label = Scale(layer), label_of(result)
            empty_board(layer, scale, "red").draw(ax).set_title(
                label, fontfamily=font(label, False).get_family()
            )
        canvas.colorbar(
            scale, ax=canvas.axes, label="mean turns", shrink=0.7 / rows, aspect=30, panchor=False
        )

    return chart(caption, 0.46 * WIDTH * rows, fill)


def triangles(caption: str, results: Results, names: Mapping[str, str]) -> Plot:
    """A triangle for each of the figures that `names` has, by title."""
    columns = min(4, len(names))
    rows = math.ceil(len(names) / columns)

    def fill(canvas: Canvas) -> None:
        canvas.set_layout_engine("constrained")
        for number, (title, name) in enumerate(names.items(), start=1):
            ax = canvas.add_subplot(rows, columns, number)
            ax.set_title(title)
            _draw_triangle(canvas, ax, results, name)

    return chart(caption, 3.15 * rows, fill)


def _is_on_triangle(mix: Mix) -> bool:
    return mix.shapes == BOXED_SHAPES


def _spot(mix: Mix) -> complex:
    return mix.corners + mix.tees * _APEX


def _draw_triangle(canvas: Canvas, ax: Axes, results: Results, name: str) -> None:
    mixes = [result for result in results.mixes if _is_on_triangle(result.mix)]
    figures = [result.figures[name] for result in mixes]
    spots = np.array([_spot(result.mix) for result in mixes])
    outlines = spots[:, None] + 1.04 * _HEXAGON  # they overlap, so that no seam shows
    cells = PolyCollection(list(np.stack([outlines.real, outlines.imag], -1)))
    cells.set_cmap(COLOURS.with_extremes(bad=_NO_FIGURE))
    cells.set(array=np.ma.masked_invalid([f.estimate.value for f in figures]), linewidth=0)
    ax.add_collection(cells)
    _draw_scale(canvas, ax, cells, figures[0].meaning.unit)

    def mark(where: Sequence[complex], marker: str, size: float, fill: str, edge: float) -> None:
        x, y = np.real(where), np.imag(where)
        ax.plot(x, y, marker, ms=size, mfc=fill, mec=palette.INK, mew=edge)

    differing = [spot for spot, f in zip(spots, figures, strict=True) if f.from_baseline]
    nearest = [_spot(r.mix) for r in results.discussed()[1:] if not r.variant.given_name]
    mark(differing, "o", 1.4, palette.PAPER, 0.2)
    mark(nearest, "o", 4, palette.BANNED, 0.6)
    if _is_on_triangle(results.baseline.mix):
        mark([_spot(results.baseline.mix)], "*", 9, palette.PAPER, 0.8)
    _draw_frame(ax, [result.mix for result in mixes])


def _draw_scale(canvas: Canvas, ax: Axes, cells: PolyCollection, unit: Unit) -> None:
    """Games on a few corner-heavy mixes are so long that a linear scale would hide the rest."""
    cells.autoscale_None()
    least, most = cells.get_clim()
    look: dict[str, Any] = {"format": FuncFormatter(as_percent)} if unit is Unit.SHARE else {}
    if unit is Unit.SHARE and least == most:  # matplotlib would widen it beyond 0% or 100%
        cells.set_clim(0, 1)
    if unit is not Unit.SHARE and least and most and most > _WIDE_RANGE * least:
        cells.set_norm(LogNorm(least, most))
        look = {"format": "{x:g}", "ticks": LogLocator(subs=(1, 2, 5))}
    bar = canvas.colorbar(cells, ax=ax, location="bottom", shrink=0.75, pad=0.02, aspect=25, **look)
    bar.minorticks_off()


def _draw_frame(ax: Axes, mixes: Sequence[Mix]) -> None:
    """Rule the triangle, and outline the mixes that keep every relic on its shape."""
    printed = [mix for mix in mixes if not any(moved_relics(mix))]
    tips = [_spot(max(printed, key=lambda mix: mix[shape])) for shape in (0, 1, 2, 0)]
    ax.plot(np.real(tips), np.imag(tips), "--", color=palette.INK, gapcolor=palette.PAPER, lw=0.7)
    for count in range(0, LOOSE_TILES, 10):
        rest = LOOSE_TILES - count
        foot, side = _spot(Mix(rest, count, 0)), _spot(Mix(rest, 0, count))
        for ends in ((foot, _spot(Mix(0, count, rest))), (side, _spot(Mix(0, rest, count)))):
            ax.plot(np.real(ends), np.imag(ends), color=palette.FAINT, linewidth=0.3)
        ax.text(foot.real - 0.5, -1.2, str(count), ha="center", va="top", size=8)
        ax.text(side.real - 1.2, side.imag, f"{count} Ts" * bool(count), ha="right", size=8)
    ax.text(LOOSE_TILES / 2, -3.4, "corners; the rest are straights", ha="center", va="top", size=8)
    ax.set(xlim=(-1, LOOSE_TILES + 1), ylim=(-5, LOOSE_TILES * _APEX.imag + 1), aspect="equal")
    ax.set_axis_off()
