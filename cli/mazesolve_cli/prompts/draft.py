"""A board while it is being typed or checked, and its drawing with the legend of keys."""

import re

from mazesolve.errors import NotationError, quoted
from mazesolve.files.board import row_symbols, tile_on
from mazesolve.game import layout
from mazesolve.game.board import Board
from mazesolve.game.squares import LOOSE_PLACES, PLACES, SIZE, SPARE, SQUARES, Square
from mazesolve.game.tiles import ROTATIONS, STANDARD_MIX, Mix, Tile
from mazesolve.photo.scanning import Scan
from mazesolve.words import counted, listed
from mazesolve_cli.prompts import keypad
from mazesolve_cli.screen.maze import ROUTE, Mark, MazeText

# What one answer fills in: the seven rows, then the spare.
ROWS = (*(SQUARES[start : start + SIZE] for start in range(0, len(SQUARES), SIZE)), (SPARE,))
_ROW_AGAIN = re.compile(r"(?:row\s*([0-9]+)\b\s*:?|([0-9]+)\s*:)(.*)", re.IGNORECASE)
_TILE_AGAIN = re.compile(r"(?:tile\s+)?([a-g][1-7]|spare)[\s:]+(\S+)", re.IGNORECASE)


class Draft:
    def __init__(self, board: Board | None = None) -> None:
        self.is_from_a_picture = False
        self._tiles: dict[Square, Tile] = dict(layout.FIXED_TILES)
        if board is not None:
            self._tiles = dict(zip(PLACES, board.tiles, strict=True))
        self.doubted_row: int | None = None  # to be typed again; its tiles stay until then
        self._doubtful: tuple[Square, ...] = ()  # what the picture left in doubt
        self._checked: list[Square] = []

    @staticmethod
    def of(seen: Scan) -> "Draft":
        draft = Draft(Board((*seen.tiles, ROTATIONS[seen.likely_spare][0])))
        draft.is_from_a_picture = True
        draft._doubtful = seen.doubtful + (SPARE,) * (seen.spare is None)
        return draft

    @property
    def unchecked(self) -> list[Square]:
        return [place for place in self._doubtful if place not in self._checked]

    def guess(self, place: Square) -> Tile:
        """What a doubtful tile seems to be. The spare follows the corrections to the others."""
        if place == SPARE:
            for tile, *_ in ROTATIONS.values():
                if self.board.with_tile(SPARE, tile).mix == STANDARD_MIX:
                    return tile
        return self._tiles[place]

    def put(self, place: Square, tile: Tile) -> None:
        self._tiles[place] = tile
        if place in self.unchecked:
            self._checked.append(place)

    @property
    def next_row(self) -> int | None:
        """The doubted row, or else the first of `ROWS` that lacks a tile."""
        if self.doubted_row is not None:
            return self.doubted_row
        open_rows = (n for n, row in enumerate(ROWS) if any(p not in self._tiles for p in row))
        return next(open_rows, None)

    @property
    def board(self) -> Board:
        return Board(tuple(self._tiles[place] for place in PLACES))

    def fill(self, row: int, text: str) -> None:
        """Take the loose tiles of a row, or all seven with `.` for the fixed ones."""
        words, loose = row_symbols(text), loose_places(row)
        places = ROWS[row] if len(words) == len(ROWS[row]) else loose
        if len(words) != len(places):
            for word in filter(lambda word: word != ".", words):
                Tile.parse(word)  # a stray character is the likelier cause, so name it first
            wanted = f"{len(loose)}, for {span(row)}" if len(loose) > 1 else "1"
            raise NotationError(f"that is {counted(len(words), 'tile')}; it needs {wanted}")
        tiles = [tile_on(place, word) for place, word in zip(places, words, strict=True)]
        for place, tile in zip(places, tiles, strict=True):
            self.put(place, tile)
        self.doubted_row = None

    def keys_of(self, row: int) -> str:
        """The loose tiles of a row as they are typed, or nothing if one is missing."""
        places = loose_places(row)
        is_typed = all(place in self._tiles for place in places)
        return "".join(self._tiles[place].key for place in places) if is_typed else ""

    def take_back(self) -> None:
        """Undo the last check of a doubtful tile, or erase the last row that was typed."""
        if not self.is_from_a_picture:
            self._erase_last_row()
        elif self._checked:
            self._checked.pop()
        else:
            raise NotationError('this is the first question; "b3 7" changes a tile')

    def _erase_last_row(self) -> None:
        after = len(ROWS) if self.next_row is None else self.next_row
        if after == 0:
            raise NotationError("this is the first row; quit leaves")
        for place in loose_places(after - 1):
            del self._tiles[place]

    def correct(self, text: str) -> bool:
        """Take `3: 1|9` for a row or `b3 7` for a tile; `row 3` asks again. False if neither."""
        if found := _TILE_AGAIN.fullmatch(text):
            place = Square.parse(found[1])
            self.put(place, tile_on(place, found[2]))
        elif found := _ROW_AGAIN.fullmatch(text):
            number = found[1] or found[2]
            if number not in map(str, range(1, SIZE + 1)):
                raise NotationError(f"there is no row {quoted(number)}; the rows are 1 to {SIZE}")
            row = int(number) - 1
            if found[3].strip():
                self.fill(row, found[3])
            elif self.keys_of(row):
                self.doubted_row = row
            else:
                raise NotationError(f"row {number} has not been typed yet")
        else:
            return False
        return True

    def drawing(self, *, low: bool) -> str:
        maze = MazeText([self._tiles.get(square) for square in SQUARES])
        for square in set(self.unchecked) - {SPARE}:
            maze.mark(square, Mark("?", ROUTE))
        return f"{maze.text(keypad.in_pictures(), low=low)}\n{self._counts()}"

    def _counts(self) -> str:
        known = dict(self._tiles)
        if SPARE in self.unchecked:
            del known[SPARE]
        typed = Mix.of(known[place] for place in LOOSE_PLACES if place in known)
        counts = zip(typed, STANDARD_MIX, typed.shapes, strict=False)
        words = listed(
            [
                f"{count} of {in_box} {shape.value}s" if in_box else counted(count, shape.value)
                for count, in_box, shape in counts
            ]
        )
        spare = known.get(SPARE)
        lead = "Read" if self.is_from_a_picture else "Typed"
        return f"{lead}: {words}." + (f" The spare is a {spare.shape.value}." if spare else "")


def loose_places(row: int) -> tuple[Square, ...]:
    return tuple(place for place in ROWS[row] if not place.is_fixed)


def span(row: int) -> str:
    places = loose_places(row)
    return f"{places[0]} to {places[-1]}" if len(places) == SIZE else " ".join(map(str, places))
