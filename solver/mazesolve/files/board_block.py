"""The `board` and `spare` of a position file."""

import re

from mazesolve.errors import NotationError, quoted
from mazesolve.files.nodes import Node
from mazesolve.files.pasted_board import is_drawing, read_drawing
from mazesolve.game.board import Board
from mazesolve.game.layout import FIXED_TILES
from mazesolve.game.squares import COLUMN_LETTERS, SIZE, SQUARES, Square
from mazesolve.game.tiles import ROTATIONS, STANDARD_MIX, TILE_BY_SYMBOL, Tile
from mazesolve.words import counted

Row = tuple[Node, list[str]]  # a line, and the symbols on it

_SYMBOL = re.compile(r"""[A-Za-z]+|[^\s,;/"'\[\]]""")
_TILE_OF_SHAPE = {shape.value.lower(): tiles[0] for shape, tiles in ROTATIONS.items()}
_STANDARD_TILE = (".", "·")


def read_board(rows: Node, spare: Node, warnings: list[str]) -> Board:
    lines = _lines(rows)
    is_pasted = is_drawing([line.text() for line in lines])
    tiles = read_drawing(lines) if is_pasted else _read_rows(rows, lines)
    board = Board((*tiles, spare.parse(_parse_spare, "a tile, such as NE")))
    if oddities := _oddities(board):
        warnings.append(rows.warning(f"{'; '.join(oddities)}; playing the board as typed"))
    return board


def row_symbols(text: str) -> list[str]:
    """The tiles of a typed row. A run of letters is one tile's openings."""
    return _SYMBOL.findall(text.partition("#")[0])


def tile_on(square: Square, symbol: str) -> Tile:
    """The tile that `symbol` stands for on `square`."""
    if symbol not in _STANDARD_TILE:
        return Tile.parse(symbol)
    if square not in FIXED_TILES:
        raise NotationError(f'"." stands for a fixed tile, but {square} is loose')
    return FIXED_TILES[square]


def _parse_spare(text: str) -> Tile:
    """The spare's rotation does not matter, so its shape will do."""
    return _TILE_OF_SHAPE.get(text.strip().lower()) or Tile.parse(text)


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
    if (mix := board.mix) != STANDARD_MIX:
        notes.append(f"the mix of straights/corners/Ts is {mix}, usually {STANDARD_MIX}")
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
    return "".join(symbols).lower() == COLUMN_LETTERS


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
    if any(symbol in "?\ufffdâ" for symbol in symbols):
        return "; if box characters were lost in saving, save the file as UTF-8"
    if any(len(symbol) > 3 and not symbol.upper().strip("NESW") for symbol in symbols):
        return "; a tile has two or three openings, and a gap before the next"
    if any(symbol in "▒▓" for symbol in symbols):
        return "; paste a drawing whole, with its spaces"
    if "—" in symbols:
        return '; an editor may have joined "--" into one dash'
    return ""
