"""The `board` and `spare` of a position file, typed in rows or pasted from what `show` prints.

In such a drawing, a tile is 7 characters by 3, and the middle of each side is a wall or not:

        ▓▓▓▓▓▓▓▒▒   ▒▒
    1   ▓▓(R)  ▒▒
        ▓▓   ▓▓▒▒▒▒▒▒▒

On a small screen the prompts draw one line between two rows, where a half block is the wall of
only one of them.

Only the tiles are read. Pawns, relics, the key and the words round the drawing are passed over.
"""

import re
from collections.abc import Sequence
from math import isqrt
from string import ascii_lowercase

from mazesolve.errors import NotationError, quoted
from mazesolve.files import keys
from mazesolve.files.nodes import Node
from mazesolve.files.splitting import WALLS, is_drawing, is_edge
from mazesolve.game.board import Board
from mazesolve.game.layout import FIXED_TILES
from mazesolve.game.squares import SIZE, SQUARES, Square, square_at
from mazesolve.game.tiles import (
    BOXED_MIXES,
    EAST,
    NORTH,
    ROTATIONS,
    SOUTH,
    STANDARD_MIX,
    TILE_BY_SYMBOL,
    WEST,
    Tile,
)
from mazesolve.typed import narrowed, squeezed
from mazesolve.words import counted

Row = tuple[Node, list[str]]  # a line, and the symbols on it

_SYMBOL = re.compile(r"""[vV](?![A-UW-Za-uw-z])|[A-Za-z]+|[^\s,;/"'\[\]]""")
_TILE_OF_SHAPE = {squeezed(shape.value): tiles[0] for shape, tiles in ROTATIONS.items()}
_STANDARD_TILE = tuple(".·\u2022\u2024\u2219\u22c5\u30fb\uff65")

_SMALLEST_EDITION = 5
_MOJIBAKE = re.compile("[?\ufffd\u201e\xa1-\xb6\xb8-\xff]")  # box characters in a local code page

_WIDTH = 7
_NORTH_WALLS, _SOUTH_WALLS = WALLS + "▄_", WALLS + '▀"'
_NUMBERED = re.compile(r" *+([1-7]) ")


def read_board(rows: Node, spare: Node, warnings: list[str]) -> Board:
    lines = _lines(rows)
    is_pasted = is_drawing([line.text() for line in lines])
    tiles = _read_drawing(lines) if is_pasted else _read_rows(rows, lines)
    board = Board((*tiles, spare.parse(_parse_spare, "a tile, such as NE")))
    if oddities := _oddities(board):
        warnings.append(rows.warning(f"{'; '.join(oddities)}; playing the board as typed"))
    return board


def row_symbols(text: str) -> list[str]:
    """The tiles of a typed row. A run of letters is one tile's openings, but `v` is a key."""
    return _SYMBOL.findall(narrowed(text).partition("#")[0])


def tile_on(square: Square, symbol: str) -> Tile:
    """The tile that `symbol` stands for on `square`."""
    if symbol not in _STANDARD_TILE:
        return Tile.parse(symbol)
    if square not in FIXED_TILES:
        raise NotationError(f'"." stands for a fixed tile, but {square} is loose')
    return FIXED_TILES[square]


def _parse_spare(text: str) -> Tile:
    """The spare's rotation does not matter, so its shape will do."""
    return _TILE_OF_SHAPE.get(squeezed(text.strip())) or Tile.parse(text)


def _oddities(board: Board) -> list[str]:
    odd = [square for square, tile in FIXED_TILES.items() if board[square] != tile]
    notes = []
    if len(odd) == 1:
        square = odd[0]
        notes.append(
            f"the fixed tile on {square} is {board[square]}, usually {FIXED_TILES[square]}"
        )
    elif odd:
        notes.append(f"the fixed tiles on {', '.join(map(str, odd))} are not the usual ones")
    if (mix := board.mix) not in BOXED_MIXES:
        notes.append(f"the mix of {mix.legend} is {mix}, usually {STANDARD_MIX}")
    return notes


def _lines(board: Node) -> list[Node]:
    if board.is_mapping:
        raise board.mismatch("seven rows of seven tiles")
    lines = []
    for row in [board] if board.is_text else board.items():
        parts = [row] if row.is_text else row.items()
        text = " ".join(part.text("a tile") for part in parts)
        lines += [row.part(line) for line in text.split("\n")] if "\n" in text else [row.part(text)]
    return lines


def _read_rows(board: Node, lines: list[Node]) -> list[Tile]:
    rows = [(line, row_symbols(line.text())) for line in lines]
    rows = [row for row in rows if row[1] and not _is_letter_ruler(row[1])]
    if len(rows) in (1, SIZE * SIZE) and sum(len(symbols) for _, symbols in rows) == SIZE * SIZE:
        rows = _in_sevens(rows)
    _check_edition(board, rows)
    rows = _without_numbers(rows)
    for index, (line, symbols) in enumerate(rows[:SIZE]):
        if len(symbols) != SIZE:
            count = counted(len(symbols), "tile")
            raise line.error(f"row {index + 1} has {count}, needs {SIZE}{_likely_cause(symbols)}")
    if len(rows) != SIZE:
        line = rows[SIZE][0] if len(rows) > SIZE else board
        extra = f"; row 8 is {quoted(line.text().strip())}" if len(rows) > SIZE else ""
        raise line.error(f"the board has {counted(len(rows), 'row')}, needs {SIZE}{extra}")
    return [
        TILE_BY_SYMBOL.get(symbol) or _read_tile(symbol, square, line)
        for (line, symbol), square in zip(_flat(rows), SQUARES, strict=True)
    ]


def _flat(rows: list[Row]) -> list[tuple[Node, str]]:
    return [(line, symbol) for line, symbols in rows for symbol in symbols]


def _is_letter_ruler(symbols: list[str]) -> bool:
    letters = "".join(symbols).lower()
    return len(letters) >= _SMALLEST_EDITION and ascii_lowercase.startswith(letters)


def _check_edition(board: Node, rows: list[Row]) -> None:
    """A square board of another odd size is no slip of the pen."""
    count = sum(len(symbols) for _, symbols in rows)
    size = isqrt(count) if len(rows) == 1 else len(rows)
    is_square = count in (size * size, size * (size + 1))  # the rows may be numbered
    is_whole = len(rows) == 1 or len({len(symbols) for _, symbols in rows}) == 1
    if is_square and is_whole and size % 2 and _SMALLEST_EDITION <= size != SIZE:
        raise board.error(
            f"the board is {size} by {size}, not 7 by 7, "
            "so this is another edition of the game, which isn't supported"
        )


def _in_sevens(rows: list[Row]) -> list[Row]:
    """The rows of a board that came as one line, or as one list of tiles."""
    flat = _flat(rows)
    return [
        (flat[start][0], [symbol for _, symbol in flat[start : start + SIZE]])
        for start in range(0, len(flat), SIZE)
    ]


def _without_numbers(rows: list[Row]) -> list[Row]:
    """Digits are tiles too, so numbers are a ruler only if most rows have their own to spare."""
    for end in (0, -1):
        extra = [symbols[end] if len(symbols) > SIZE else "" for _, symbols in rows]
        if extra == list("7654321"):
            raise rows[0][0].error("the rows are numbered 7 to 1, but row 1 is at the top")
        if sum(symbol == str(n) for n, symbol in enumerate(extra, start=1)) > SIZE // 2:
            rows = [_without_number(n, row, end) for n, row in enumerate(rows, start=1)]
    return rows


def _without_number(number: int, row: Row, end: int) -> Row:
    line, symbols = row
    if symbols[end : end + 1 or None] != [str(number)]:
        if number > SIZE:
            return row
        raise line.error(f"the rows are numbered, and this one needs the number {number}")
    if end:
        return line, symbols[:-1]
    # In "1. ┌" the dot belongs to the number, but in "1.-.|.1." it is a tile.
    has_mark = symbols[1:2] in ([":"], [")"]) or (
        len(symbols) > SIZE + 1 and line.text().lstrip().startswith(f"{number}. ")
    )
    return line, symbols[1 + has_mark :]


def _read_tile(symbol: str, square: Square, line: Node) -> Tile:
    try:
        return tile_on(square, symbol)
    except NotationError as error:
        cause = _likely_cause([symbol])
        message = f"{quoted(symbol)} is not a tile{cause}" if cause else str(error)
        raise line.error(f"on {square}, {message}") from None


def _likely_cause(symbols: list[str]) -> str:
    if any(_MOJIBAKE.match(symbol) and symbol not in TILE_BY_SYMBOL for symbol in symbols):
        return "; if box characters were lost in saving, save the file as UTF-8"
    if any(_is_run_of_tiles(symbol) for symbol in symbols):
        return "; a tile names each opening once, and has a gap before the next"
    if any(symbol in "▒▓" for symbol in symbols):
        return "; paste a drawing whole, with its spaces"
    if len(symbols) > 1 and set(symbols) & set("\u2013\u2014\u2015"):
        return '; an editor may have joined "--" into one dash'
    return ""


def _is_run_of_tiles(symbol: str) -> bool:
    letters = symbol.upper()
    return not letters.strip("NESW") and len(set(letters)) < len(letters)


def _read_drawing(lines: Sequence[Node]) -> list[Tile]:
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
        is_caption = text.endswith((".", ":")) or ". " in text
        if not is_caption and (key := keys.weighty_key(text)):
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
