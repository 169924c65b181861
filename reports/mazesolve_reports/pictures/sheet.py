"""A drawing as a list of shapes and labels, which fits itself to any matplotlib axes.

Every length is in tile widths, with y growing downwards. That includes fonts and strokes, which
matplotlib measures in points, so nothing overlaps however large or small the axes are.
"""

from collections.abc import Sequence
from typing import Any, Literal, NamedTuple

from matplotlib import rc_context
from matplotlib.axes import Axes
from matplotlib.backend_bases import RendererBase
from matplotlib.collections import PathCollection
from matplotlib.figure import Figure
from matplotlib.patches import BoxStyle
from matplotlib.path import Path
from matplotlib.text import Text
from matplotlib.transforms import Affine2D

from mazesolve_reports.pictures import lettering
from mazesolve_reports.pictures.palette import FAINT, INK, PAPER

Point = complex  # x + yj, so that points add and scale
Align = Literal["left", "center", "right"]

INCHES_A_TILE = 0.8
_HALF_CAPITAL = 0.36  # from the baseline to the middle of a capital, in font sizes
_LINE_SPACING = 1.4


class Outline(NamedTuple):
    path: Path
    fill: str
    stroke: str
    stroke_width: float


class Label(NamedTuple):
    at: Point
    text: str
    size: float
    colour: str
    bold: bool
    align: Align


class Sheet:
    """Shapes lie in the order they were added, and labels above them all."""

    def __init__(self, width: float, height: float) -> None:
        self.width = width
        self.height = height
        self.shapes: list[Outline] = []
        self.labels: list[Label] = []

    def shape(self, path: Path, fill: str = "none", stroke: str = "none", width: float = 0) -> None:
        self.shapes.append(Outline(path, fill, stroke, width))

    def line(self, points: Sequence[Point], colour: str, width: float) -> None:
        self.shape(Path([(point.real, point.imag) for point in points]), "none", colour, width)

    def label(
        self,
        at: Point,
        text: str,
        size: float,
        *,
        room: float = 99,
        colour: str = INK,
        bold: bool = False,
        align: Align = "center",
    ) -> None:
        """One line of plain text, shrunk or cut short to be at most `room` wide."""
        text, size = lettering.fitted(text, size, room, bold)
        self.labels.append(Label(at, text, size, colour, bold, align))

    def paragraph(
        self,
        at: Point,
        text: str,
        size: float,
        *,
        room: float,
        lines: int,
        colour: str = FAINT,
        bold: bool = False,
    ) -> Point:
        """Text from the left, in at most `lines` lines. Returns where the next line would go."""
        for line in lettering.wrapped(text, size, room, lines, bold):
            self.labels.append(Label(at, line, size, colour, bold, "left"))
            at += size * _LINE_SPACING * 1j
        return at

    def place(self, other: "Sheet", at: Point, scale: float = 1) -> None:
        """Copy `other` here, with its origin on `at`."""
        move = Affine2D().scale(scale).translate(at.real, at.imag)
        self.shapes += [
            Outline(path.transformed(move), fill, stroke, width * scale)
            for path, fill, stroke, width in other.shapes
        ]
        self.labels += [
            label._replace(at=at + label.at * scale, size=label.size * scale)
            for label in other.labels
        ]

    @property
    def inches(self) -> tuple[float, float]:
        return self.width * INCHES_A_TILE, self.height * INCHES_A_TILE

    def figure(self, dots_an_inch: int) -> Figure:
        """A figure of its own, which pyplot knows nothing of and which needs no screen."""
        figure = Figure(figsize=self.inches, dpi=dots_an_inch, facecolor=PAPER)
        self.draw(figure.add_axes((0, 0, 1, 1)))
        return figure

    def draw(self, ax: Axes | None) -> Axes:
        """Fill `ax`, or else a new pyplot figure, which a notebook then shows."""
        if ax is None:
            from matplotlib import pyplot

            ax = pyplot.figure(figsize=self.inches, facecolor=PAPER).add_axes((0, 0, 1, 1))
        ax.set(xlim=(0, self.width), ylim=(self.height, 0), aspect="equal")
        ax.set_axis_off()
        ax.add_collection(_Outlines(self.shapes), autolim=False)
        for label in self.labels:
            ax.add_artist(_ScaledText(label))
        return ax


def box(centre: Point, width: float, height: float, rounding: float = 0) -> Path:
    style = BoxStyle.Round(pad=0, rounding_size=rounding) if rounding else BoxStyle.Square(pad=0)
    return style(centre.real - width / 2, centre.imag - height / 2, width, height, 1)


def circle(centre: Point, radius: float) -> Path:
    return Path.circle((centre.real, centre.imag), radius)


def polygon(corners: Sequence[Point]) -> Path:
    return Path([(corner.real, corner.imag) for corner in (*corners, corners[0])], closed=True)


def _points_a_tile(artist: Any) -> float:
    (left, _), (right, _) = artist.axes.transData.transform([(0, 0), (1, 0)])
    return float((right - left) * 72 / artist.figure.dpi)


class _Outlines(PathCollection):
    def __init__(self, shapes: Sequence[Outline]) -> None:
        paths, fills, strokes, self._widths = zip(*shapes, strict=True)
        super().__init__(
            paths, facecolors=fills, edgecolors=strokes, joinstyle="round", capstyle="round"
        )
        self.set_snap(False)

    def draw(self, renderer: RendererBase) -> None:
        scale = _points_a_tile(self)
        self.set_linewidth([width * scale for width in self._widths])
        super().draw(renderer)


class _ScaledText(Text):
    def __init__(self, label: Label) -> None:
        self._size = label.size
        super().__init__(
            label.at.real,
            label.at.imag + label.size * _HALF_CAPITAL,
            label.text,
            color=label.colour,
            fontproperties=lettering.font(label.text, label.bold),
            horizontalalignment=label.align,
            parse_math=False,
            usetex=False,
            in_layout=False,
        )

    def draw(self, renderer: RendererBase) -> None:
        self.set_fontsize(self._size * _points_a_tile(self))
        # Hinting would make small text up to a seventh wider than it was measured.
        with rc_context({"text.hinting": "no_hinting"}):
            super().draw(renderer)
