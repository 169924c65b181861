"""The `board` and `spare` of a position file, typed in rows or pasted as a drawing."""

import re
from math import isqrt
from string import ascii_lowercase

from mazesolve.errors import NotationError, quoted
from mazesolve.files import drawing
from mazesolve.files.nodes import Node
from mazesolve.game.board import Board
from mazesolve.game.layout import FIXED_TILES
from mazesolve.game.squares import SIZE, SQUARES, Square
from mazesolve.game.tiles import (
    BOXED_MIXES,
    ROTATIONS,
    STANDARD_MIX,
    TILE_BY_SYMBOL,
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


def read_board(rows: Node, spare: Node, warnings: list[str]) -> Board:
    lines = _lines(rows)
    is_pasted = drawing.is_drawing([line.text() for line in lines])
    tiles = drawing.read_tiles(lines) if is_pasted else _read_rows(rows, lines)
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
    word = text.strip().removesuffix(".") or text  # a full stop may end the line
    return _TILE_OF_SHAPE.get(squeezed(word)) or Tile.parse(word)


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
    """Refuse a square board of another odd size as another edition, and not as a typing slip."""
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
    """Drop the row numbers. Digits are tiles too, so most rows must have theirs as an extra."""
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
