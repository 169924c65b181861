"""A heatmap on top of its maze, with its scale, and beside it a list or small maps."""

from collections.abc import Sequence
from math import ceil

from matplotlib.axes import Axes

from mazesolve.analysis.charts import Chart, Layer, Panel, Row, chart_of
from mazesolve.analysis.heatmap import Heatmap, MeanHeatmap
from mazesolve.game.position import Position
from mazesolve.game.squares import SIZE, SPARE, SQUARES
from mazesolve_reports.pictures import maze, palette, pieces
from mazesolve_reports.pictures.board import (
    PANEL_WIDTH,
    TITLE_HEIGHT,
    draw_meaning,
    draw_title,
    width_for,
)
from mazesolve_reports.pictures.scale import Scale, draw_scale, empty_board
from mazesolve_reports.pictures.sheet import Point, Sheet, box

_FOOT_HEIGHT = 1.9
_HEADING = 0.6j
_TABLE_ROWS, _ROW_HEIGHT = 24, 0.3
_PANEL_ROWS, _PANEL_SCALE = 3, 0.265
_PANEL_STEP = 2.25 + 2.48j
_KEY_STEP = 0.33j


def draw_heatmap(result: Heatmap | MeanHeatmap, ax: Axes | None = None) -> Axes:
    """Draw a result of `heatmap` or `mean_heatmap` on `ax`, or on a new figure."""
    return heatmap_sheet(result).draw(ax)


def heatmap_sheet(result: Heatmap | MeanHeatmap) -> Sheet:
    chart = chart_of(result)
    scale = Scale(chart.layer)
    side = _table(chart.heading, chart.table) if chart.table else _panels(chart)
    width = maze.SPAN + side.width
    if chart.position is None:  # its title ends in the number of positions, which must show
        width = max(width, width_for(chart.title))
    sheet = Sheet(width, TITLE_HEIGHT + maze.SPAN + _FOOT_HEIGHT)
    draw_title(sheet, chart.title)
    top, foot = TITLE_HEIGHT * 1j, (TITLE_HEIGHT + maze.SPAN - 0.1) * 1j
    if chart.position is None:
        sheet.place(empty_board(chart.layer, scale, chart.top_left), top)
    else:
        sheet.place(_maze_map(chart.position, chart.layer, scale), top)
        _draw_key(sheet, foot + maze.SPAN, chart.position)
    sheet.place(side, top + maze.SPAN)

    foot += maze.MARGIN
    draw_scale(sheet, foot, 5, chart.layer, scale)
    sheet.label(foot + 5.25, chart.unit, 0.2, align="left")
    sheet.paragraph(foot + 0.75j, chart.note, 0.19, room=7.4, lines=5)
    return sheet


def _maze_map(position: Position, layer: Layer, scale: Scale) -> Sheet:
    sheet = maze.framed()
    maze.draw_arrows(sheet, position.banned_arrow)
    for square, value, text in zip(SQUARES, layer.values, layer.texts, strict=True):
        at = maze.centre(square)
        stone = palette.PALE_FIXED if square.is_fixed else palette.PALE_LOOSE
        maze.draw_tile(sheet, at, position.board[square], stone, scale.fill(value))
        if text:
            size, room = 0.3 if len(text) < 3 else 0.19, maze.CORRIDOR - 0.04
            sheet.label(at, text, size, room=room, colour=scale.ink(value), bold=True)
    goal = position.goal_of(position.to_move)
    for square in SQUARES:
        # The middle is taken, so pawns and the star stand round the edge of their tile.
        spots = (maze.centre(square) + post for post in (*maze.POSTS, -0.38j))
        for seat in pieces.seats_on(position, square):
            pieces.draw_pawn(sheet, next(spots), position, seat, 0.15)
        if square in goal:
            pieces.draw_star(sheet, next(spots))
    return sheet


def _draw_key(sheet: Sheet, at: Point, position: Position) -> None:
    for seat in range(len(position.players)):
        pieces.draw_pawn(sheet, at + 0.2, position, seat, 0.13)
        draw_meaning(sheet, at, position.players[seat].name)
        at += _KEY_STEP
    goal = position.goal_of(position.to_move)
    if goal:
        pieces.draw_star(sheet, at + 0.2)
        draw_meaning(sheet, at, "the goal is on the spare" if goal == (SPARE,) else "the goal")
        at += _KEY_STEP
    if position.banned_arrow is not None:
        maze.draw_cross(sheet, at + 0.2)
        draw_meaning(sheet, at, f"{position.banned_arrow} is banned")


def _table(heading: str, rows: Sequence[Row]) -> Sheet:
    sheet = _side(heading, ceil(len(rows) / _TABLE_ROWS) * PANEL_WIDTH)
    for index, row in enumerate(rows):
        at = complex(index // _TABLE_ROWS * PANEL_WIDTH, 1.05 + index % _TABLE_ROWS * _ROW_HEIGHT)
        if index % 2 == 0:
            sheet.shape(box(at + 1.43, 2.96, _ROW_HEIGHT), palette.STRIPE)
        sheet.label(at + 0.05, row.name, 0.19, room=1.55, align="left")
        sheet.label(at + 1.7, row.place, 0.19, colour=palette.FAINT, align="left")
        sheet.label(at + 2.85, row.figure, 0.19, bold=True, align="right")
    return sheet


def _panels(chart: Chart) -> Sheet:
    if not chart.panels:
        return Sheet(0, maze.SPAN)
    columns = ceil(len(chart.panels) / _PANEL_ROWS)
    sheet = _side(chart.heading, max(PANEL_WIDTH, columns * _PANEL_STEP.real + 0.2))
    for index, panel in enumerate(chart.panels):
        column, row = divmod(index, _PANEL_ROWS)
        at = complex(column * _PANEL_STEP.real, 1 + row * _PANEL_STEP.imag)
        sheet.label(at + 0.1, panel.title, 0.19, room=sheet.width / columns - 0.3, align="left")
        sheet.place(_small_map(panel), at + (-0.13 + 0.05j), _PANEL_SCALE)
    return sheet


def _side(heading: str, width: float) -> Sheet:
    sheet = Sheet(width, maze.SPAN)
    sheet.label(0.05 + _HEADING, heading, 0.22, room=width - 0.2, bold=True, align="left")
    return sheet


def _small_map(panel: Panel) -> Sheet:
    sheet, scale = Sheet(maze.SPAN, maze.SPAN), Scale(panel.layer)
    sheet.shape(box(maze.MIDDLE, SIZE + 0.08, SIZE + 0.08), palette.PALE_LOOSE.wall)
    for square, value, text in zip(SQUARES, panel.layer.values, panel.layer.texts, strict=True):
        at = maze.centre(square)
        blank = palette.STRIPE if square.is_fixed else palette.PAPER
        sheet.shape(box(at, 0.92, 0.92), blank if value is None else scale.fill(value))
        if text:
            sheet.label(at, text, 0.6, room=0.84, colour=scale.ink(value), bold=True)
    if panel.arrow is not None:
        fill = palette.ARROW if any(panel.layer.texts) else palette.PAPER
        maze.draw_arrow(sheet, panel.arrow, fill, size=1.7)
    return sheet
