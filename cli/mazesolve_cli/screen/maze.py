"""The maze as characters: walls, rulers, arrows, and whatever is put in the corridors.

A tile is 7 characters by 3. The middle of each side tells whether it is open, and nothing is ever
written over those four, so the drawing can be pasted into a position file and read.

    ▒▒ | ▒▒      |  north and south
    ▒▒(R)  -     -  east and west
    ▒▒▒▒▒▒▒
"""

from collections.abc import Mapping, Sequence
from itertools import groupby, pairwise, zip_longest
from typing import Any, NamedTuple

import click

from mazesolve.game.squares import (
    ARROWS,
    COLUMN_LETTERS,
    SIZE,
    SQUARES,
    Square,
    heading,
    side_of_step,
)
from mazesolve.game.tiles import EAST, NORTH, SOUTH, WEST, Tile
from mazesolve_cli import console

TILE_WIDTH, TILE_HEIGHT = 7, 3
LEFT, TOP = 4, 2  # room for the rulers and the arrows
PANEL_LEFT = LEFT + SIZE * TILE_WIDTH + 5
PANEL_WIDTH = console.WIDTH - PANEL_LEFT

Style = Mapping[str, Any]  # keywords of `click.style`
PLAIN: Style = {}
FAINT: Style = {"dim": True}
STRONG: Style = {"bold": True}
ROUTE: Style = {"fg": "magenta", "bold": True}
_LOOSE_WALL: Style = {"fg": 137}
_FIXED_WALL: Style = {"fg": 244}

_POINTERS = {NORTH: "▲", EAST: "►", SOUTH: "▼", WEST: "◄"}
# From a tile's centre to its edge, as (lines, columns).
_ARMS = {
    NORTH: [(-1, 0)],
    EAST: [(0, 1), (0, 2), (0, 3)],
    SOUTH: [(1, 0)],
    WEST: [(0, -1), (0, -2), (0, -3)],
}
_POSTS = ((-1, -3), (-1, -2), (-1, 2), (-1, 3), (1, 3))
_ASCII = str.maketrans("▓▒▀▄·▲►▼◄│─┌┐└┘", '##"_.^>v<|-++++')
_WALLS = "▓▒"


class Mark(NamedTuple):
    text: str
    style: Style = PLAIN


def for_terminal(drawing: str) -> str:
    """`drawing` in characters that the terminal has."""
    return drawing if console.has_box_characters() else drawing.translate(_ASCII)


def pointer(arrow: Square) -> str:
    return for_terminal(_POINTERS[heading(arrow)])


def walked_sides(route: Sequence[Square]) -> dict[Square, int]:
    """For each square of a walk, the sides by which it is entered and left."""
    sides = dict.fromkeys(route, 0)
    for here, there in pairwise(route):
        sides[here] |= side_of_step(here, there)
        sides[there] |= side_of_step(there, here)
    return sides


def tile_lines(tile: Tile | None, wall: str = "▒") -> list[str]:
    if tile is None:
        return ["·     ·", "   ?   ", "·     ·"]
    north, east, south, west = (" " if tile & side else wall for side in (NORTH, EAST, SOUTH, WEST))
    post = wall * 2
    return [post + north * 3 + post, f"{west * 2}   {east * 2}", post + south * 3 + post]


def draw_tile(tile: Tile) -> list[str]:
    """One loose tile on its own, as three lines."""
    return [click.style(for_terminal(line), **_LOOSE_WALL) for line in tile_lines(tile)]


class MazeText:
    """A drawing of the board. Squares beyond the end of `tiles`, or None in it, are left open."""

    def __init__(self, tiles: Sequence[Tile | None]) -> None:
        height = TOP + SIZE * TILE_HEIGHT + 1
        self._cells = [[Mark(" ")] * PANEL_LEFT for _ in range(height)]
        for square, tile in zip_longest(SQUARES, tiles[: len(SQUARES)]):
            self._lay(square, tile)
        for index in range(SIZE):
            line, column = _centre(SQUARES[index * (SIZE + 1)])
            self._write(0, column, Mark(COLUMN_LETTERS[index]))
            self._write(line, 0, Mark(str(index + 1)))

    def mark(self, square: Square, *marks: Mark) -> None:
        """Write up to five characters in the middle of a tile."""
        line, column = _centre(square)
        column -= sum(len(mark.text) for mark in marks) // 2
        for mark in marks:
            self._write(line, column, mark)
            column += len(mark.text)

    def tag(self, square: Square, letters: Sequence[Mark]) -> None:
        """Write up to five letters on the corners of a tile, and leave its middle free."""
        line, column = _centre(square)
        for (down, right), letter in zip(_POSTS, letters, strict=False):
            self._write(line + down, column + right, letter)

    def tint(self, square: Square, style: Style) -> None:
        """Add `style` to the corridor of a tile, and to whatever is written in it."""
        line, column = _centre(square)
        for cells in self._cells[line - 1 : line + 2]:
            for index in range(column - TILE_WIDTH // 2, column + TILE_WIDTH // 2 + 1):
                char, old = cells[index]
                if old not in (_LOOSE_WALL, _FIXED_WALL):
                    cells[index] = Mark(char, {**old, **style})

    def arrow(self, arrow: Square, mark: Mark) -> None:
        line, column = _centre(arrow)
        down, right = _ARMS[heading(arrow)][0]
        self._write(line - 2 * down, column - 5 * right - len(mark.text) // 2, mark)

    def arrows(self, banned: Square | None) -> None:
        for arrow in ARROWS:
            is_banned = arrow == banned
            self.arrow(arrow, Mark("x", {"fg": "red"}) if is_banned else Mark(pointer(arrow)))

    def route(self, squares: Sequence[Square]) -> None:
        sides = walked_sides(squares)
        for square in squares:
            line, column = _centre(square)
            for side, arm in _ARMS.items():
                for down, right in arm if sides[square] & side else ():
                    self._write(line + down, column + right, Mark("│" if down else "─", ROUTE))
        for square in squares[1:-1]:
            self.mark(square, Mark(Tile(sides[square]).glyph, ROUTE))

    def text(self, panel: Sequence[str] = (), *, low: bool = False) -> str:
        """The drawing, with the lines of `panel` to the right of the tiles.

        A `low` one is for a small screen: it has one line for the walls between two rows.
        """
        maze = [for_terminal(_styled(cells)) for cells in self._lines(low)]
        beside = [""] * TOP + [line for line in panel if line or not low]
        lines = zip_longest(maze, beside, fillvalue="")
        return "\n".join(
            ((left or " " * PANEL_LEFT) + right).rstrip() for left, right in lines
        ).rstrip()

    def _lines(self, low: bool) -> list[list[Mark]]:
        lines = list(self._cells)
        for row in range(SIZE - 1, 0, -1) if low else ():
            top = TOP + row * TILE_HEIGHT
            lines[top - 1 : top + 1] = [list(map(_merged, lines[top - 1], lines[top]))]
        return lines

    def _lay(self, square: Square, tile: Tile | None) -> None:
        wall, style = ("▓", _FIXED_WALL) if square.is_fixed else ("▒", _LOOSE_WALL)
        line, column = _centre(square)
        for down, text in enumerate(tile_lines(tile, wall), start=-1):
            for right, char in enumerate(text, start=-(TILE_WIDTH // 2)):
                self._write(
                    line + down, column + right, Mark(char, style if char != " " else PLAIN)
                )

    def _write(self, line: int, column: int, mark: Mark) -> None:
        cells = [Mark(char, mark.style) for char in mark.text]
        self._cells[line][column : column + len(cells)] = cells


def _centre(square: Square) -> tuple[int, int]:
    return (
        TOP + square.row * TILE_HEIGHT + TILE_HEIGHT // 2,
        LEFT + square.column * TILE_WIDTH + TILE_WIDTH // 2,
    )


def _merged(upper: Mark, lower: Mark) -> Mark:
    """One character for two that lie above one another."""
    if upper.text in _WALLS and lower.text == " ":
        return Mark("▀", upper.style)
    if lower.text in _WALLS and upper.text == " ":
        return Mark("▄", lower.style)
    return lower if upper.text in " ▒" and lower.text not in " ·" else upper


def _styled(cells: Sequence[Mark]) -> str:
    runs = groupby(cells, key=lambda cell: cell.style)
    return "".join(styled(Mark("".join(cell.text for cell in run), style)) for style, run in runs)


def styled(mark: Mark) -> str:
    return click.style(mark.text, **mark.style) if mark.style else mark.text
