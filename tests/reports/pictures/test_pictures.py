"""What the pictures hold, and that nothing in them overlaps or is cut off."""

import io
from dataclasses import replace
from itertools import combinations, pairwise
from xml.etree import ElementTree

import numpy as np
import pytest
from matplotlib import pyplot
from matplotlib.backends.backend_agg import FigureCanvasAgg
from matplotlib.colors import to_rgb
from matplotlib.figure import Figure
from PIL import Image

from awkward import NAMES, crowded, random_line
from mazesolve import FileError, deal, heatmap, load, mean_heatmap, par
from mazesolve.analysis.charts import Layer, chart_of
from mazesolve.analysis.heatmap import KINDS
from mazesolve.game.squares import SQUARES, tile_after
from mazesolve.game.step import tell_line
from mazesolve.game.tiles import EAST, NORTH, SOUTH, WEST
from mazesolve_reports import draw_board, draw_heatmap, draw_line
from mazesolve_reports.pictures import lettering, maze, palette
from mazesolve_reports.pictures.animation import frames
from mazesolve_reports.pictures.board import board_sheet
from mazesolve_reports.pictures.heatmaps import heatmap_sheet
from mazesolve_reports.pictures.line import goals_of, line_sheet
from mazesolve_reports.pictures.saving import pixels, save_line, save_position
from mazesolve_reports.pictures.scale import Scale
from mazesolve_reports.pictures.sheet import INCHES_A_TILE, Sheet
from referee import DATA

CROWDED = crowded()
SHEETS = {
    "board": lambda: board_sheet(CROWDED),
    "one move": lambda: line_sheet(CROWDED, steps(1)),
    "16 moves": lambda: line_sheet(CROWDED, steps(16)),
    "frame": lambda: next(frames(steps(1))).sheet,
    **{kind: lambda kind=kind: heatmap_sheet(heatmap(CROWDED, kind=kind)) for kind in KINDS},
    **{f"mean {kind}": lambda kind=kind: heatmap_sheet(mean_of(kind)) for kind in KINDS},
}


def steps(length):
    return tell_line(CROWDED, random_line(CROWDED, length))


def mean_of(kind):
    return mean_heatmap(heatmap(one, kind=kind) for one in (CROWDED, deal(players=2)))


def extent(label):
    """Left, top, right and bottom, from the top of a capital to the foot of a descender."""
    width = lettering.width_of(label.text, label.size, label.bold)
    left = label.at.real - width * {"left": 0, "center": 0.5, "right": 1}[label.align]
    return left, label.at.imag - 0.4 * label.size, left + width, label.at.imag + 0.55 * label.size


def faults(sheet):
    boxes = [(label.text, *extent(label)) for label in sheet.labels]
    found = [
        (a[0], b[0])
        for a, b in combinations(boxes, 2)
        if a[1] < b[3] and b[1] < a[3] and a[2] < b[4] and b[2] < a[4]
    ]
    corners = [("a shape", *corner) for shape in sheet.shapes for corner in shape.path.vertices]
    corners += [(box[0], *corner) for box in boxes for corner in (box[1:3], box[3:])]
    return found + [
        (what, "is cut off")
        for what, x, y in corners
        if not (0 <= x <= sheet.width and 0 <= y <= sheet.height)
    ]


@pytest.mark.parametrize("name", SHEETS)
def test_nothing_overlaps_or_is_cut_off(name):
    assert faults(SHEETS[name]()) == []


def test_the_check_above_sees_faults():
    sheet = Sheet(2, 2)
    sheet.label(1 + 1j, "one", 0.3)
    sheet.label(1.2 + 1.1j, "two", 0.3)
    sheet.label(0.1 + 0.5j, "three", 0.3)
    assert faults(sheet) == [("one", "two"), ("three", "is cut off")]


def test_corridors_are_drawn_where_the_tiles_are_open():
    position = deal(seed=4)
    bare = Sheet(maze.SPAN, maze.SPAN)
    maze.lay_tiles(bare, position.board, maze.SPOTS)
    image, dots = pixels(bare, 50), 50 * INCHES_A_TILE
    floor = tuple(round(255 * part) for part in to_rgb(palette.FLOOR))
    for square in SQUARES:
        for side, towards in {NORTH: -1j, EAST: 1, SOUTH: 1j, WEST: -1}.items():
            spot = (maze.centre(square) + 0.38 * towards) * dots
            is_floor = image.getpixel((spot.real, spot.imag)) == floor
            assert is_floor == bool(position.board[square] & side)


def test_each_figure_stands_on_its_square():
    result = heatmap(load(DATA / "four-players.yaml"), kind="ways")
    texts = {label.at: label.text for label in heatmap_sheet(result).labels}
    top = next(at for at, text in texts.items() if text == "a").imag - 0.21
    for square, ways in zip(SQUARES, result.ways, strict=True):
        middle = maze.centre(square) + top * 1j
        here = [text for at, text in texts.items() if abs(at - middle) < 0.01]
        assert here == [str(ways)] * (ways > 0)


def test_the_scale_darkens_evenly_for_grey_print():
    scale = Scale(Layer((), (), 0, 10))
    fills = [to_rgb(scale.fill(value)) for value in (None, *range(11))]
    greys = np.dot(fills, (0.299, 0.587, 0.114))
    assert all(lighter - darker > 0.02 for lighter, darker in pairwise(greys))


@pytest.mark.parametrize("inches", [3, 9])
def test_a_drawing_fits_the_axes_that_it_is_given(inches):
    figure = Figure(figsize=(2 * inches, inches))
    unused, ax = figure.subplots(1, 2)
    assert draw_board(CROWDED, ax) is ax
    FigureCanvasAgg(figure).draw()
    frame = ax.get_window_extent().padded(1)
    assert NAMES[1] in [text.get_text() for text in ax.texts]
    for text in ax.texts:
        assert all(frame.contains(*corner) for corner in text.get_window_extent().corners())
    assert not unused.texts
    assert pyplot.get_fignums() == []


def test_without_axes_there_is_one_new_figure_for_a_notebook_to_show():
    solo = deal(seed=1, cards=1)
    drawn = [draw_board(solo), draw_heatmap(heatmap(solo)), draw_line(par(solo))]
    assert [ax.figure.number for ax in drawn] == pyplot.get_fignums()
    assert f"1.  {par(solo).line[0]}" in [text.get_text() for text in drawn[2].texts]
    pyplot.close("all")


@pytest.mark.parametrize("kind", KINDS)
def test_a_mean_map_has_its_whole_title_and_note(kind):
    mean = replace(mean_of(kind), positions=1_000_000, proven=False)
    drawn = " ".join(label.text for label in heatmap_sheet(mean).labels)
    assert "over 1,000,000 positions" in drawn
    assert chart_of(mean).note in drawn


def test_the_star_follows_a_target():
    solo = deal(seed=1)
    line = tell_line(solo, random_line(solo, 3))
    target = line[0].move.arrow
    for step, goal in zip(line, goals_of(line, target), strict=True):
        target = tile_after(target, step.move.arrow)
        assert goal == (target,)


@pytest.mark.filterwarnings("error")
@pytest.mark.parametrize(
    ("name", "is_valid"),
    [
        ("a.PNG", lambda data: Image.open(io.BytesIO(data)).format == "PNG"),
        ("a.gif", lambda data: Image.open(io.BytesIO(data)).format == "GIF"),
        ("a.svg", lambda data: ElementTree.fromstring(data).tag.endswith("svg")),
        ("a.pdf", lambda data: data.startswith(b"%PDF")),
    ],
)
def test_each_format_is_valid_and_the_same_every_time(tmp_path, name, is_valid):
    position = replace(CROWDED, title="--> <b> & \\ $")
    save_position(position, tmp_path / name)
    first = (tmp_path / name).read_bytes()
    with pyplot.rc_context({"text.usetex": True, "savefig.bbox": "tight"}):
        save_position(position, tmp_path / name)
    assert is_valid(first)
    assert (tmp_path / name).read_bytes() == first


def test_a_gif_moves(tmp_path):
    solo = deal(seed=1)
    save_line(solo, random_line(solo, 1), tmp_path / "line.gif")
    with Image.open(tmp_path / "line.gif") as film:
        assert film.n_frames >= 4


@pytest.mark.parametrize(("name", "cause"), [("a.jpg", "ends in .png"), ("no/a.png", "folder")])
def test_a_bad_name_is_refused(tmp_path, name, cause):
    with pytest.raises(FileError, match=cause):
        save_position(deal(), tmp_path / name)
    assert list(tmp_path.iterdir()) == []
