"""What is printed on the board: the fixed tiles, the homes and the fixed relics."""

from collections.abc import Mapping

from mazesolve.game.relics import FIXED_RELICS, folded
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


def stray_colour(homes_by_name: Mapping[str, Square], top_left: str) -> str | None:
    """A player who is named after a colour, but whose home is not that colour's corner."""
    usual = homes(top_left)
    strays = (name for name, home in homes_by_name.items() if usual.get(folded(name), home) != home)
    return next(strays, None)


def fixed_relics(top_left: str = "red") -> dict[str, Square]:
    """Where the twelve fixed relics are, when the corner at a1 has the colour `top_left`."""
    squares = [square for square in FIXED_SQUARES if square not in CORNERS]
    for _ in range(COLOURS.index(top_left)):
        squares = [square_at(SIZE - 1 - square.column, square.row) for square in squares]
    return dict(zip(FIXED_RELICS, squares, strict=True))
