"""What is printed on the board: the fixed tiles, the homes and the fixed relics."""

from mazesolve.game.relics import FIXED_RELICS
from mazesolve.game.squares import CORNERS, SIZE, SQUARES, Square, square_at
from mazesolve.game.tiles import Tile

COLOURS = ("red", "yellow", "blue", "green")  # clockwise
DEFAULT_COLOURS = {1: ("red",), 2: ("red", "blue"), 3: COLOURS[:3], 4: COLOURS}

FIXED_SQUARES = tuple(square for square in SQUARES if square.is_fixed)
FIXED_TILES = dict(zip(FIXED_SQUARES, map(Tile.parse, "┌┬┬┐├├┬┤├┴┤┤└┴┴┘"), strict=True))


def homes(top_left: str = "red") -> dict[str, Square]:
    """Each colour's corner, when the corner at a1 has the colour `top_left`."""
    first = COLOURS.index(top_left)
    return {colour: CORNERS[(index - first) % 4] for index, colour in enumerate(COLOURS)}


def fixed_relics(top_left: str = "red") -> dict[str, Square]:
    """Where the twelve fixed relics are, when the corner at a1 has the colour `top_left`."""
    squares = [square for square in FIXED_SQUARES if square not in CORNERS]
    for _ in range(COLOURS.index(top_left)):
        squares = [square_at(SIZE - 1 - square.column, square.row) for square in squares]
    return dict(zip(FIXED_RELICS, squares, strict=True))
