"""Reading back the drawing of a board that `show` prints.

A tile is 7 characters by 3, and the middle of each side is a wall or not:

        ▓▓▓▓▓▓▓▒▒   ▒▒
    1   ▓▓(R)  ▒▒
        ▓▓   ▓▓▒▒▒▒▒▒▒

On a small screen the prompts draw one line between two rows, where a half block is the wall of
only one of them.

Only the tiles are read. Pawns, relics, the key and the words round the drawing are passed over.
"""

import re
from collections.abc import Sequence

from mazesolve.files.nodes import Node
from mazesolve.game.squares import SIZE, Square, square_at
from mazesolve.game.tiles import EAST, NORTH, SOUTH, TILES, WEST, Tile

_WIDTH = 7
_WALLS = "▓▒#"
_NORTH_WALLS, _SOUTH_WALLS = _WALLS + "▄_", _WALLS + '▀"'
_EDGE = re.compile(rf" *+(?:[{_WALLS}]{{2}}.{{3}}[{_WALLS}]{{2}}){{{SIZE}}}(?= |$)")
_NUMBERED = re.compile(r" *+([1-7]) ")


def is_drawing(lines: Sequence[str]) -> bool:
    return len(lines) > SIZE and sum(map(is_edge, lines)) > SIZE


def read_drawing(lines: Sequence[Node]) -> list[Tile]:
    """The 49 tiles of a drawing."""
    lines = [line for line in lines if line.text().strip()]
    index = next(index for index, line in enumerate(lines) if is_edge(line.text()))
    is_low = sum(is_edge(line.text()) for line in lines) == SIZE + 1
    tiles = []
    for row in range(SIZE):
        band = lines[index + (2 if is_low else 3) * row :][:3]
        texts = [line.text() for line in band]
        if len(band) < 3 or not (is_edge(texts[0]) and is_edge(texts[2])):
            raise (band or lines[-1:])[0].error(_damaged(f"row {row + 1} is incomplete"))
        top, middle, bottom = texts[0].lstrip(), _middle(band, row), texts[2].lstrip()
        for column in range(SIZE):
            left = column * _WIDTH
            sides = top[left + 3], middle[left + 6], bottom[left + 3], middle[left]
            tiles.append(_tile(sides, square_at(row, column), band[1]))
    return tiles


def is_edge(text: str) -> bool:
    """Whether `text` is the upper or the lower line of a row of tiles."""
    return _EDGE.match(text) is not None


def _middle(band: Sequence[Node], row: int) -> str:
    """The middle line of a row, from its first tile on."""
    above, text = band[0].text(), band[1].text()
    number = _NUMBERED.match(text)
    if number and number[1] != str(row + 1):
        raise band[1].error(_damaged(f"row {number[1]} is where row {row + 1} belongs"))
    start = number.start(1) + 4 if number else len(above) - len(above.lstrip())
    middle = text[start:].ljust(SIZE * _WIDTH)
    for left in range(0, SIZE * _WIDTH, _WIDTH):
        # A wall is two characters thick, and only the inner one is ever written over.
        for outer, inner in ((left, left + 1), (left + 6, left + 5)):
            if middle[inner] in _WALLS and middle[outer] not in _WALLS:
                raise band[1].error(_damaged(f"row {row + 1} is out of line"))
    return middle


def _tile(sides: Sequence[str], square: Square, line: Node) -> Tile:
    walls = {NORTH: _NORTH_WALLS, EAST: _WALLS, SOUTH: _SOUTH_WALLS, WEST: _WALLS}
    pairs = zip(walls, sides, strict=True)
    tile = Tile(sum(side for side, char in pairs if char not in walls[side]))
    if tile not in TILES:
        raise line.error(_damaged(f"the tile on {square} needs two or three openings"))
    return tile


def _damaged(problem: str) -> str:
    return f"in the drawing of the board, {problem}; paste it again with its spaces"
