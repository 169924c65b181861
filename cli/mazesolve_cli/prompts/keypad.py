"""The legend of tile keys, laid out as on a keypad."""

from mazesolve.game.position import Position
from mazesolve.game.tiles import Tile
from mazesolve_cli import console
from mazesolve_cli.screen.maze import STRONG, Mark, for_terminal, styled, tile_lines

_ROWS = ("789", "456", "123", "0")
_DESIGNERS_ROWS = ("^>v", "<+")
_KEY_OF = {Tile.parse(key): key for key in "".join(_ROWS + _DESIGNERS_ROWS)}


def in_pictures() -> list[str]:
    """Each tile drawn with its key inside, narrow enough to stand beside the board."""
    lines: list[str] = []
    for digits in _ROWS:
        pictures = [_picture(digit) for digit in digits]
        if len(digits) == 1:
            pictures.append(["| is 5, - is 0", "+ a crossing", "^>v< dead ends"])
        lines += ("  ".join(parts) for parts in zip(*pictures, strict=True))
        lines.append(" ")  # not empty, because a low board leaves out the empty lines beside it
    return lines[:-1]


def in_letters() -> list[str]:
    rows = _ROWS + _DESIGNERS_ROWS
    return ["".join(f"{_letters(key):14}" for key in keys).rstrip() for keys in rows]


def spare_keys(position: Position) -> str:
    turnings = sorted(map(named, position.board.spare.rotations))
    return f"Spare: {', '.join(turnings)}."


def named(tile: Tile) -> str:
    """A tile's key and its look, as in "7 ┌"."""
    return f"{_KEY_OF[tile]} {_glyph(tile)}"


def _glyph(tile: Tile) -> str:
    return tile.glyph if console.has_box_characters() else f"({tile})"


def _picture(digit: str) -> list[str]:
    top, middle, bottom = (for_terminal(line[1:-1]) for line in tile_lines(Tile.parse(digit)))
    return [top, middle[:2] + styled(Mark(digit, STRONG)) + middle[3:], bottom]


def _letters(key: str) -> str:
    tile = Tile.parse(key)
    return f"{key} {tile.glyph} {tile}" if console.has_box_characters() else f"{key} {tile}"
