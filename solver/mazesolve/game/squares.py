"""Squares, the twelve arrows, and where a push takes each tile."""

from __future__ import annotations

from collections.abc import Iterable

from mazesolve.errors import NotationError, quoted
from mazesolve.game.tiles import EAST, NORTH, SOUTH, WEST
from mazesolve.typed import narrowed

SIZE = 7
COLUMN_LETTERS = "abcdefg"


class Square(int):
    """A square, numbered row by row from a1 = 0 to g7 = 48. The spare is 49."""

    __slots__ = ()

    @staticmethod
    def parse(text: str) -> Square:
        """The square called `text`, or the spare."""
        square = SQUARE_BY_NAME.get(narrowed(text).strip().lower())
        if square is None:
            raise NotationError(f"{quoted(text)} is not a square; squares are a1 to g7")
        return square

    @property
    def row(self) -> int:
        return self // SIZE

    @property
    def column(self) -> int:
        return self % SIZE

    @property
    def is_fixed(self) -> bool:
        return self.row % 2 == 0 and self.column % 2 == 0

    def __repr__(self) -> str:
        return "spare" if self == SIZE * SIZE else f"{COLUMN_LETTERS[self.column]}{self.row + 1}"


SQUARES = tuple(Square(number) for number in range(SIZE * SIZE))
SPARE = Square(SIZE * SIZE)
PLACES = (*SQUARES, SPARE)
LOOSE_PLACES = tuple(place for place in PLACES if not place.is_fixed)
SQUARE_BY_NAME = {str(place): place for place in PLACES}


def square_at(row: int, column: int) -> Square:
    return SQUARES[row * SIZE + column]


def parse_squares(names: str) -> tuple[Square, ...]:
    return tuple(Square.parse(name) for name in names.split())


def parse_board_square(text: str) -> Square:
    """A square that a pawn can stand on."""
    square = Square.parse(text)
    if square == SPARE:
        raise NotationError("a pawn cannot stand on the spare; squares are a1 to g7")
    return square


CORNERS = parse_squares("a1 g1 g7 a7")  # clockwise

# An arrow is the square where the spare enters. Each is listed next to its reverse.
ARROWS = parse_squares("b1 b7 d1 d7 f1 f7 a2 g2 a4 g4 a6 g6")
REVERSE = {arrow: ARROWS[index ^ 1] for index, arrow in enumerate(ARROWS)}


def parse_arrow(text: str) -> Square:
    arrow = SQUARE_BY_NAME.get(narrowed(text).strip().lower())
    if arrow not in ARROWS:
        names = " ".join(map(str, ARROWS))
        raise NotationError(f"{quoted(text)} is not an arrow; the arrows are {names}")
    return arrow


def parse_arrows(names: str | Iterable[str | Square]) -> frozenset[Square]:
    """Arrows given one by one, or as one text such as "b1,g4"."""
    words = names.replace(",", " ").split() if isinstance(names, str) else names
    return frozenset(parse_arrow(str(word)) for word in words)


def _lane(arrow: Square) -> tuple[Square, ...]:
    step = (REVERSE[arrow] - arrow) // (SIZE - 1)
    return tuple(SQUARES[arrow + step * distance] for distance in range(SIZE))


LANES = {arrow: _lane(arrow) for arrow in ARROWS}  # from the entry to the far end
_SHIFTS = {
    arrow: dict(zip((SPARE, *lane), (*lane, SPARE), strict=True)) for arrow, lane in LANES.items()
}


def tile_after(place: Square, arrow: Square) -> Square:
    """Where the tile on `place`, with its relic, is after a push."""
    return _SHIFTS[arrow].get(place, place)


def pawn_after(square: Square, arrow: Square) -> Square:
    """Where a pawn is after a push: one pushed off goes onto the tile that came in."""
    return arrow if wraps(square, arrow) else tile_after(square, arrow)


def wraps(square: Square, arrow: Square) -> bool:
    return square == REVERSE[arrow]


def side_of_step(here: Square, there: Square) -> int:
    """The side by which a pawn leaves `here` for its neighbour `there`."""
    return {-SIZE: NORTH, 1: EAST, SIZE: SOUTH, -1: WEST}[there - here]


def heading(arrow: Square) -> int:
    """The side towards which a push at `arrow` moves its lane."""
    return side_of_step(arrow, LANES[arrow][1])
