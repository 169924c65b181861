"""The charts of the report. The baseline is always the black dot."""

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
from mazesolve_reports.pictures.lettering import fitted, font
from mazesolve_reports.studies.design import Contest
from mazesolve_reports.studies.results import VariantResult

WIDTH = 10  # inches

COLOURS = (palette.INK, "#0072b2", "#d55e00", "#009e73", "#cc79a7")  # of Okabe and Ito
_MARGIN, _FOOT = 0.6, 0.7  # inches
_MARKERS = "osD^v"
_LETTERS_AN_INCH = 17
_SMALL_WIDTH, _SMALL_HEIGHT = 4.6, 2.0
_LONGEST_LABEL = 1.5  # inches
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
    "text.parse_math": False,  # a dollar sign in a variant's name is just that
}


def as_percent(share: float, _tick: float) -> str:
    return f"{100 * share:z.4g}%"


Draw = Callable[[Axes, Sequence[VariantResult]], None]


class Plot(NamedTuple):
    caption: str
    image: str  # a data URI


def chart(
    caption: str, height: float, fill: Callable[[Canvas], None], width: float = WIDTH
) -> Plot:
    with mpl.rc_context(_STYLE):
        canvas = Canvas((width, height))
        fill(canvas)
        picture = io.BytesIO()
        canvas.savefig(picture, format="svg", metadata={"Date": None, "Creator": None})
    return Plot(
        caption, f"data:image/svg+xml;base64,{base64.b64encode(picture.getvalue()).decode()}"
    )


def panels(
    caption: str,
    variants: Sequence[VariantResult],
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
                _prepare(ax, title)
                draw(ax, variants)
        _legend(canvas, variants)

    return chart(caption, height, fill)


def small_panels(
    caption: str, variants: Sequence[VariantResult], row: Mapping[str, Mapping[str, str]]
) -> Plot:
    """The picture beside a finding: `dots` by title, on one scale."""

    def fill(canvas: Canvas) -> None:
        axes = canvas.subplots(1, len(row), squeeze=False, sharey=True)[0]
        canvas.subplots_adjust(left=0.11, right=0.99, bottom=0.2, top=0.76, wspace=0.08)
        for ax, (title, names) in zip(axes, row.items(), strict=True):
            _prepare(ax, title)
            dots(names)(ax, variants)
        if axes[0].get_ylim()[0] > 0:  # or any difference would look large
            axes[0].set_ylim(0, 1.08 * axes[0].get_ylim()[1])
        _legend(canvas, variants)

    return chart(caption, _SMALL_HEIGHT, fill, _SMALL_WIDTH)


def label_of(result: VariantResult) -> str:
    return fitted(result.name, _STYLE["font.size"] / 72, _LONGEST_LABEL / 1.3)[0]


def _prepare(ax: Axes, title: str) -> None:
    ax.set_title(title)
    ax.grid(axis="y")
    ax.yaxis.set_major_locator(MaxNLocator(5, steps=[1, 2, 5, 10]))


def _legend(canvas: Canvas, variants: Sequence[VariantResult]) -> None:
    keys = [Line2D([], [], color=c, marker=m) for c, m in zip(COLOURS, _MARKERS, strict=True)]
    names = [f" {label_of(result)}" for result in variants]  # matplotlib hides "_name"
    legend = canvas.legend(
        keys[: len(names)], names, loc="upper right", ncols=5, frameon=False, borderaxespad=0
    )
    for text in legend.get_texts():
        text.set_fontfamily(font(text.get_text(), False).get_family())


def dots(names: Mapping[str, str]) -> Draw:
    """The figures of these `names`, by label, with a line at their fair value."""

    def draw(ax: Axes, variants: Sequence[VariantResult]) -> None:
        rows = [[result.figures[name].estimate for name in names.values()] for result in variants]
        meaning = variants[0].figures[next(iter(names.values()))].meaning
        _draw_dots(ax, list(names), rows, meaning.unit)
        if meaning.fair is not None:
            ax.axhline(meaning.fair, color=palette.FAINT, linestyle="--", linewidth=0.8)

    return draw


def par_shares(ax: Axes, variants: Sequence[VariantResult]) -> None:
    """The share of deals with each proven par, and then the share that is unproven."""
    proven = [par for result in variants for par, is_proven in result.pars if is_proven]
    pars = range(min(proven, default=1), max(proven, default=0) + 1)
    rows = [
        [
            wilson(result.pars[par, True], result.deals, risk=result.figures["par"].risk)
            for par in pars
        ]
        + [result.figures["par_unproven_share"].estimate]
        for result in variants
    ]
    _draw_dots(ax, [*map(str, pars), "unproven"], rows, Unit.SHARE)


def curves(contest: Contest, mark: int, label: str, level: float) -> Draw:
    """The share of games under each threshold, with lines at the rules' `mark` and at `level`."""

    def draw(ax: Axes, variants: Sequence[VariantResult]) -> None:
        lines = [result.curves[contest].estimates() for result in variants]
        spans = [_rising_span(line) for line in lines]
        edges = [edge for span in spans for edge in span] + [min(mark, 10 * max(spans)[1])]
        steps = range(max(1, min(edges) - 2), max(edges) + 3)
        for number, (line, colour) in enumerate(zip(lines, COLOURS, strict=False)):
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
        ax.vlines(at, lows, highs, color=COLOURS[number], linewidth=1.2)
        ax.plot(at, values, _MARKERS[number], color=COLOURS[number], markersize=4)
    longest = max(len(line) for label in labels for line in label.split("\n"))
    is_crowded = longest * len(labels) > _LETTERS_AN_INCH * ax.bbox.width / ax.figure.dpi
    ax.set_xticks(range(len(labels)), labels)
    if is_crowded:
        ax.set_xticklabels(labels, rotation=40, ha="right", rotation_mode="anchor")
    ax.set_xlim(-0.6, len(labels) - 0.4)
    if unit is Unit.SHARE:
        ax.yaxis.set_major_formatter(as_percent)
