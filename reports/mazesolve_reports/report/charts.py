"""The charts of the report. Each mix keeps one colour and one marker throughout."""

import base64
import io
from collections.abc import Callable, Mapping, Sequence
from typing import Any, NamedTuple

import matplotlib as mpl
import numpy as np
from matplotlib.axes import Axes
from matplotlib.figure import Figure as Canvas
from matplotlib.lines import Line2D
from matplotlib.ticker import MaxNLocator

from mazesolve.intervals import Estimate, wilson
from mazesolve_reports.numbers import Unit
from mazesolve_reports.pictures import palette
from mazesolve_reports.studies.design import Contest
from mazesolve_reports.studies.results import MixResult

WIDTH = 10  # inches

_COLOURS = (palette.INK, "#0072b2", "#d55e00", "#009e73", "#cc79a7")  # of Okabe and Ito
_MARGIN, _FOOT = 0.6, 0.7  # inches
_MARKERS = "osD^v"
_LETTERS_ACROSS = 170
_FADED = 0.99  # a curve is cut off where it has all but stopped rising
_STYLE: dict[Any, Any] = {
    "font.size": 9.5,
    "axes.titlesize": 10,
    "axes.titley": 1,
    "axes.spines.top": False,
    "axes.spines.right": False,
    "axes.edgecolor": palette.FAINT,
    "grid.color": palette.FRAME,
    "svg.hashsalt": "mazesolve",  # the same study gives the same file
}


def as_percent(share: float, _tick: float) -> str:
    return f"{100 * share:z.4g}%"


Draw = Callable[[Axes, Sequence[MixResult]], None]


class Plot(NamedTuple):
    caption: str
    image: str  # a data URI


def chart(caption: str, height: float, fill: Callable[[Canvas], None]) -> Plot:
    with mpl.rc_context(_STYLE):
        canvas = Canvas((WIDTH, height))
        fill(canvas)
        picture = io.BytesIO()
        canvas.savefig(picture, format="svg", metadata={"Date": None, "Creator": None})
    return Plot(
        caption, f"data:image/svg+xml;base64,{base64.b64encode(picture.getvalue()).decode()}"
    )


def panels(
    caption: str,
    mixes: Sequence[MixResult],
    rows: Sequence[Mapping[str, Draw]],
    *,
    same_scale: bool = False,
) -> Plot:
    """Rows of titled panels, under one legend."""
    height = 0.6 + 2.2 * len(rows)

    def fill(canvas: Canvas) -> None:
        grid = canvas.subplots(len(rows), len(rows[0]), squeeze=False, sharey=same_scale)
        # Fixed margins, because a layout engine would double the time that the report takes.
        gap = (0.2 if same_scale else _MARGIN) * len(rows[0]) / (WIDTH - 3 * _MARGIN)
        canvas.subplots_adjust(left=_MARGIN / WIDTH, right=0.985, wspace=gap)
        canvas.subplots_adjust(bottom=_FOOT / height, top=1 - _MARGIN / height, hspace=0.35)
        for axes, row in zip(grid, rows, strict=True):
            for ax, (title, draw) in zip(axes, row.items(), strict=True):
                ax.set_title(title)
                ax.grid(axis="y")
                ax.yaxis.set_major_locator(MaxNLocator(5, steps=[1, 2, 5, 10]))
                draw(ax, mixes)
        keys = [Line2D([], [], color=c, marker=m) for c, m in zip(_COLOURS, _MARKERS, strict=True)]
        names = [str(result.mix) for result in mixes]
        canvas.legend(keys[: len(names)], names, loc="upper right", ncols=5, frameon=False)

    return chart(caption, height, fill)


def dots(names: Mapping[str, str]) -> Draw:
    """The figures of these `names`, by label, with a line at their fair value."""

    def draw(ax: Axes, mixes: Sequence[MixResult]) -> None:
        rows = [[result.figures[name].estimate for name in names.values()] for result in mixes]
        meaning = mixes[0].figures[next(iter(names.values()))].meaning
        _draw_dots(ax, list(names), rows, meaning.unit)
        if meaning.fair is not None:
            ax.axhline(meaning.fair, color=palette.FAINT, linestyle="--", linewidth=0.8)

    return draw


def par_shares(ax: Axes, mixes: Sequence[MixResult]) -> None:
    """The share of deals with each proven par, and then the share that is unproven."""
    proven = [par for result in mixes for par, is_proven in result.pars if is_proven]
    pars = range(min(proven, default=1), max(proven, default=0) + 1)
    rows = [
        [wilson(result.pars[par, True], result.pars.total()) for par in pars]
        + [result.figures["par_unproven_share"].estimate]
        for result in mixes
    ]
    _draw_dots(ax, [*map(str, pars), "unproven"], rows, Unit.SHARE)


def curves(contest: Contest, mark: int, label: str, level: float) -> Draw:
    """The share of games under each threshold, with lines at the rules' `mark` and at `level`."""

    def draw(ax: Axes, mixes: Sequence[MixResult]) -> None:
        lines = [result.curves[contest].estimates() for result in mixes]
        spans = [_rising_span(line) for line in lines]
        edges = [edge for span in spans for edge in span] + [min(mark, 10 * max(spans)[1])]
        steps = range(max(1, min(edges) - 2), max(edges) + 3)
        for number, (line, colour) in enumerate(zip(lines, _COLOURS, strict=False)):
            values, lows, highs, _ = zip(
                *(line[min(step, len(line))] for step in steps), strict=True
            )
            ax.fill_between(steps, lows, highs, color=colour, alpha=0.15, linewidth=0)
            marker, spacing = _MARKERS[number], (0.04 * number, 0.2)
            ax.plot(steps, values, color=colour, lw=1.3, marker=marker, ms=4, markevery=spacing)
        ax.axvline(mark, color=palette.FAINT, linestyle="--", linewidth=0.8)
        ax.axhline(level, color=palette.FAINT, linestyle=":", linewidth=0.8)
        ax.set(xlabel=label, xlim=(steps[0], steps[-1]), ylim=(-0.02, 1.02))
        ax.xaxis.set_major_locator(MaxNLocator(6, integer=True))
        ax.yaxis.set_major_formatter(as_percent)

    return draw


def _rising_span(line: Mapping[int, Estimate]) -> tuple[int, int]:
    top = line[len(line)].value
    start = max(step for step, estimate in line.items() if not estimate.value)
    return start, min(step for step, estimate in line.items() if estimate.value >= _FADED * top)


def _draw_dots(
    ax: Axes, labels: Sequence[str], rows: Sequence[Sequence[Estimate]], unit: Unit
) -> None:
    for number, row in enumerate(rows):
        values, lows, highs, _ = np.array(row).T
        at = np.arange(len(labels)) + (number - (len(rows) - 1) / 2) * min(0.2, 0.7 / len(rows))
        ax.vlines(at, lows, highs, color=_COLOURS[number], linewidth=1.2)
        ax.plot(at, values, _MARKERS[number], color=_COLOURS[number], markersize=4)
    longest = max(len(line) for label in labels for line in label.split("\n"))
    is_crowded = longest * len(labels) > _LETTERS_ACROSS * ax.get_position().width
    ax.set_xticks(range(len(labels)), labels)
    if is_crowded:
        ax.set_xticklabels(labels, rotation=40, ha="right", rotation_mode="anchor")
    ax.set_xlim(-0.6, len(labels) - 0.4)
    if unit is Unit.SHARE:
        ax.yaxis.set_major_formatter(as_percent)
