"""A heatmap for the terminal: figures in the corridors, and a list or small maps under them."""

from collections.abc import Sequence
from math import ceil

from mazesolve.analysis.charts import Chart, Layer, Panel, Row, chart_of
from mazesolve.analysis.grids import rows
from mazesolve.analysis.heatmap import Heatmap, MeanHeatmap
from mazesolve.game.position import Position
from mazesolve.game.squares import COLUMN_LETTERS, SPARE, SQUARES
from mazesolve_cli import console
from mazesolve_cli.screen.board import GOAL, key_line, pawn_key, pawn_letters
from mazesolve_cli.screen.fitting import clipped, columns, paragraph, table
from mazesolve_cli.screen.maze import PLAIN, STRONG, Mark, MazeText, Style, styled

# From pale yellow to deep blue in the 256 terminal colours, ever darker: (background, text).
_RAMP = ((230, 16), (193, 16), (151, 16), (115, 16), (74, 16), (31, 231), (25, 231))
_GAP = "    "


def describe_heatmap(result: Heatmap | MeanHeatmap) -> str:
    chart = chart_of(result)
    parts = [styled(Mark(paragraph(chart.title), STRONG)), _board(chart), paragraph(chart.note)]
    if chart.table:
        parts.append(f"{chart.heading}:\n{_table(chart.table)}")
    elif chart.panels:
        parts.append(f"{chart.heading}:\n\n{_panels(chart.panels)}")
    return "\n\n".join(parts)


def _board(chart: Chart) -> str:
    position, layer = chart.position, chart.layer
    fixed = chart.fixed_tiles.by_square() if chart.fixed_tiles else {}
    empty = [fixed.get(square) for square in SQUARES]
    maze = MazeText(empty if position is None else position.board.tiles)
    maze.arrows(None if position is None else position.banned_arrow)
    for square, value, text in zip(SQUARES, layer.values, layer.texts, strict=True):
        maze.mark(square, Mark(text.center(3), STRONG))
        maze.tint(square, _heat(layer, value))
    return maze.text(() if position is None else _mark_pieces(maze, position))


def _mark_pieces(maze: MazeText, position: Position) -> list[str]:
    """Put the pawns and the goal on the corners of their tiles, and return their key."""
    goal = position.goal_of(position.to_move)
    for square in SQUARES:
        maze.tag(square, [*pawn_letters(position, square), *[GOAL] * (square in goal)])
    key = pawn_key(position, bracketed=False)
    if goal:
        key.append(key_line(GOAL, "goal: the spare" if goal == (SPARE,) else "the goal"))
    if position.banned_arrow is not None:
        key.append(key_line(Mark("x"), f"{position.banned_arrow} is banned"))
    return key


def _heat(layer: Layer, value: float | None) -> Style:
    if value is None:
        return PLAIN
    background, ink = _RAMP[round(layer.share(value) * (len(_RAMP) - 1))]
    return {"bg": background, "fg": ink}


def _table(entries: Sequence[Row]) -> str:
    """The rows in as many columns as fit, to be read downwards."""
    cells = [(clipped(row.name, 24), row.place, row.figure, "") for row in entries]
    lines = table(cells, right=[2], gap=1)
    down = ceil(len(lines) / _fitting(columns(lines[0])))
    return "\n".join("  " + _GAP.join(lines[first::down]) for first in range(down))


def _panels(panels: Sequence[Panel]) -> str:
    cell = max(2, *(len(text) + 1 for panel in panels for text in panel.layer.texts))
    across = _fitting(1 + len(COLUMN_LETTERS) * cell)
    drawn = [_small_map(panel, cell) for panel in panels]
    down = ceil(len(drawn) / across)
    return "\n\n".join(
        "\n".join(_GAP.join(parts).rstrip() for parts in zip(*drawn[first::down], strict=True))
        for first in range(down)
    )


def _fitting(width: int) -> int:
    """How many columns of `width` fit side by side, after an indent of two."""
    return (console.WIDTH - 2 + len(_GAP)) // (width + len(_GAP))


def _small_map(panel: Panel, cell: int) -> list[str]:
    layer = panel.layer
    ruler = " " + "".join(letter.rjust(cell) for letter in COLUMN_LETTERS)
    cells = [
        styled(Mark((text or ".").rjust(cell), _heat(layer, value)))
        for value, text in zip(layer.values, layer.texts, strict=True)
    ]
    title = clipped(panel.title, len(ruler))
    top = styled(Mark(title, STRONG)) + " " * (len(ruler) - columns(title))
    return [top, ruler, *(f"{n}{''.join(row)}" for n, row in enumerate(rows(cells), start=1))]
