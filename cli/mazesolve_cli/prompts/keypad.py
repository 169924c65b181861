"""The legend of tile keys, laid out as on a keypad."""

from mazesolve.game.position import Position
from mazesolve.game.tiles import Tile
from mazesolve_cli import console
from mazesolve_cli.screen.maze import STRONG, Mark, for_terminal, styled, tile_lines

_ROWS = ("789", "456", "123", "0")
_DIGIT_OF = {Tile.parse(digit): digit for digit in "".join(_ROWS)}


def in_pictures() -> list[str]:
    """Each tile drawn with its key inside, narrow enough to stand beside the board."""
    lines = []
    for digits in _ROWS:
        pictures = [_picture(digit) for digit in digits]
        if len(digits) == 1:
            pictures.append(["", "| is 5 too", "- is 0 too"])
        lines += [
            *("  ".join(parts) for parts in zip(*pictures, strict=True)),
            " ",
        ]  # a low board drops ""
    return lines[:-1]


def in_letters() -> list[str]:
    return ["".join(f"{_letters(digit):14}" for digit in digits).rstrip() for digits in _ROWS]


def spare_keys(position: Position) -> str:
    turnings = sorted(map(named, position.board.spare.rotations))
    return f"Spare: {', '.join(turnings)}."


def named(tile: Tile) -> str:
    """A tile's key and its look, as in "7 ┌"."""
    return f"{_DIGIT_OF.get(tile, tile.key)} {_glyph(tile)}"


def _glyph(tile: Tile) -> str:
    return tile.glyph if console.has_box_characters() else f"({tile})"


def _picture(digit: str) -> list[str]:
    top, middle, bottom = (for_terminal(line[1:-1]) for line in tile_lines(Tile.parse(digit)))
    return [top, middle[:2] + styled(Mark(digit, STRONG)) + middle[3:], bottom]


def _letters(digit: str) -> str:
    tile = Tile.parse(digit)
    return f"{digit} {tile.glyph} {tile}" if console.has_box_characters() else f"{digit} {tile}"
