"""A board that is pasted from what `show` prints.

In such a drawing, a tile is 7 characters by 3, and the middle of each side is a wall or not:

        ▓▓▓▓▓▓▓▒▒   ▒▒
    1   ▓▓(R)  ▒▒
        ▓▓   ▓▓▒▒▒▒▒▒▒

On a small screen the prompts draw one line between two rows, where a half block is the wall of
only one of them.

Only the tiles are read. Pawns, relics, the key and the words round the drawing are passed over.
"""

from __future__ import annotations

import re
from collections.abc import Sequence
from itertools import takewhile
from typing import TYPE_CHECKING

from mazesolve.errors import quoted
from mazesolve.files import keys
from mazesolve.files.schema import position_key
from mazesolve.game.squares import SIZE, Square, square_at
from mazesolve.game.tiles import EAST, NORTH, SOUTH, WEST, Tile

if TYPE_CHECKING:
    from mazesolve.files.nodes import Node

_WIDTH = 7
WALLS = "▓▒#"
_EDGE = re.compile(rf" *+(?:[{WALLS}]{{2}}.{{3}}[{WALLS}]{{2}}){{{SIZE}}}(?= |$)")
_NORTH_WALLS, _SOUTH_WALLS = WALLS + "▄_", WALLS + '▀"'
_NUMBERED = re.compile(r" *+([1-7]) ")
# The last lines that `show` prints. They look like keys, but are sentences.
_CAPTION = re.compile(r"(?:To move|Last push|push|Last slide|slide|So far|far|Scores): ")
_PLAYER_CAPTION = re.compile(r" home [ag][17];")
_LONGEST_CAPTION = 40  # lines


def is_caption(lines: Sequence[str], index: int) -> bool:
    """Whether this line is in the paragraph about the players that `show` prints last."""
    if not _CAPTION.match(lines[index].lstrip()):
        return _PLAYER_CAPTION.search(lines[index]) is not None and not position_key(lines[index])
    is_sentence = any(line.rstrip().endswith(".") for line in lines[index : index + 3])
    paragraph = takewhile(str.strip, reversed(lines[max(0, index - _LONGEST_CAPTION) : index]))
    return is_sentence and any(map(_PLAYER_CAPTION.search, paragraph))


def is_drawing(lines: Sequence[str]) -> bool:
    return len(lines) > SIZE and sum(map(is_edge, lines)) > SIZE


def is_edge(text: str) -> bool:
    """Whether `text` is the upper or the lower line of a row of tiles."""
    return _EDGE.match(text) is not None


def read_tiles(lines: Sequence[Node]) -> list[Tile]:
    """The 49 tiles of a drawing."""
    lines = [line for line in lines if line.text().strip()]
    _check_no_key_among(lines)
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
            tiles.append(_drawn_tile(sides, square_at(row, column), band[1]))
    return tiles


def _check_no_key_among(lines: Sequence[Node]) -> None:
    """A key that is indented like the drawing would be passed over with the words round it."""
    for line in lines:
        text = line.text().strip()
        is_sentence = text.endswith((".", ":")) or ". " in text
        if not is_sentence and (key := keys.weighty_key(text)):
            raise line.error(
                f'{quoted(text)} is inside the drawing; write "{key}:" in line with "board:"'
            )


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
            if middle[inner] in WALLS and middle[outer] not in WALLS:
                raise band[1].error(_damaged(f"row {row + 1} is out of line"))
    return middle


def _drawn_tile(sides: Sequence[str], square: Square, line: Node) -> Tile:
    walls = {NORTH: _NORTH_WALLS, EAST: WALLS, SOUTH: _SOUTH_WALLS, WEST: WALLS}
    pairs = zip(walls, sides, strict=True)
    tile = Tile(sum(side for side, char in pairs if char not in walls[side]))
    if not tile:
        raise line.error(_damaged(f"the tile on {square} has no opening"))
    return tile


def _damaged(problem: str) -> str:
    return f"in the drawing of the board, {problem}; paste it again with its spaces"
