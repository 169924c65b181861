"""Saving a game by editing the text of its file, so that all else in it stays as it was.

Only `moves` and `format` change, and the keys that say who plays. The edited text is read again
before it is handed back: if it does not hold the game, the file is left alone.
"""

from __future__ import annotations

import io
import json
import re
from collections.abc import Iterator, Sequence
from contextlib import suppress
from dataclasses import dataclass, replace
from itertools import accumulate
from typing import NamedTuple

from mazesolve.errors import FileError
from mazesolve.files import atomic, writing
from mazesolve.files.loading import loads_record
from mazesolve.files.migration import HINT_COMMENT, SEATING_COMMENT
from mazesolve.files.nodes import Mark, Node
from mazesolve.files.reading import Record
from mazesolve.files.repair import split_comment
from mazesolve.files.schema import MOST_CHARACTERS, MOST_ENTRIES
from mazesolve.files.splitting import indent_of, is_content
from mazesolve.game.entries import Entry, HintedMove
from mazesolve.game.position import Position
from mazesolve.typed import squeezed

_SEATING_LINE = re.compile(rf"(?<![^\r\n\ufeff]){SEATING_COMMENT}[^\r\n]*(?:\r\n?|\n)?")


class _Splice(NamedTuple):
    start: int
    end: int
    new: str


class _ListEnd(NamedTuple):
    """How to add to the moves. An entry is written between `lead` and `trail`."""

    lead: str
    trail: str
    as_json: bool
    offsets: tuple[int, ...] = ()  # where each of the latest entries ends in the text

    def written(self, entry: Entry) -> str:
        item = writing.entry_json(entry) if self.as_json else writing.entry_text(entry)
        return self.lead + item + self.trail


@dataclass(frozen=True, slots=True)
class GameText:
    """The text of a file with one position, and the game that it holds."""

    text: str
    file: str
    start: Position
    entries: tuple[Entry, ...]
    _list_end: _ListEnd | None = None  # known once an edit there has been read back

    @staticmethod
    def of(text: str, record: Record) -> GameText:
        return GameText(text, record.file, record.start, record.entries)

    def holding(self, start: Position, entries: Sequence[Entry]) -> GameText:
        """This text with other moves, which must be legal, or with other people and bots."""
        entries = tuple(entries)
        if len(entries) > MOST_ENTRIES:
            raise FileError(f"the game is past the limit of {MOST_ENTRIES:,} moves", self.file)
        same = _in_common(self.entries, entries)
        if start == self.start and same == len(entries) == len(self.entries):
            return self
        return self._with_latest(start, entries, same) or self._edited(start, entries)

    def _with_latest(
        self, start: Position, entries: tuple[Entry, ...], same: int
    ) -> GameText | None:
        """Add or drop the latest entries without reading the game, which may be long, again."""
        end, dropped = self._list_end, len(self.entries) - same
        if end is None or dropped >= len(end.offsets) or start != self.start:
            return None
        if writing.format_of(start, entries) != writing.format_of(start, self.entries):
            return None
        *offsets, cut = end.offsets[: len(end.offsets) - dropped]
        pieces = [end.written(entry) for entry in entries[same:]]
        text = self.text[:cut] + "".join(pieces) + self.text[end.offsets[-1] :]
        if len(text) > MOST_CHARACTERS:
            return None
        end = end._replace(offsets=(*offsets, *accumulate(map(len, pieces), initial=cut)))
        return replace(self, text=text, entries=entries, _list_end=end)

    def _edited(self, start: Position, entries: tuple[Entry, ...]) -> GameText:
        editor = _Editor(self.text, self.file)
        cause = "the game cannot be added to it as it is laid out"
        for seated in editor.with_keys(start, writing.format_of(start, entries)):
            try:
                text, end = seated.with_moves(entries)
                found = loads_record(text, file=self.file)
            except FileError as error:
                cause = f"it could not be read again ({error.message})"
                continue
            is_same = len(found.entries) == len(entries) == _in_common(found.entries, entries)
            if is_same and (found.start, found.puzzle) == (start, editor.record.puzzle):
                return GameText(text, self.file, start, entries, end)
        raise FileError(f"{cause}, so it is left alone", self.file)


def save(path: atomic.AnyPath, text: str, encoding: str) -> None:
    # All that is added beyond ASCII is in double quotes, where YAML reads these escapes.
    atomic.write_bytes(path, text.encode(encoding, "backslashreplace"))


def _in_common(old: Sequence[Entry], new: Sequence[Entry]) -> int:
    """How many entries are alike from the start. A hinted move is not like the plain one."""
    pairs = enumerate(zip(old, new, strict=False))
    unlike = (n for n, (a, b) in pairs if a is not b and (a != b or type(a) is not type(b)))
    return next(unlike, min(len(old), len(new)))


class _Editor:
    """One text, with the place in it of every value that the reader has found."""

    def __init__(self, text: str, file: str) -> None:
        self.record = loads_record(text, file=file)
        assert self.record.root is not None
        self._text, self._root, self._document = text, self.record.root, self.record.root.source
        self._lines = io.StringIO(text, newline="").readlines()
        self._starts = [0, *accumulate(map(len, self._lines))]  # the offset of each line
        self._starts[0] = text.startswith("\ufeff")
        self._lines[0] = self._lines[0].removeprefix("\ufeff")
        self._newline = found[0] if (found := re.search(r"\r\n?|\n", text)) else "\n"

    def with_keys(self, start: Position, needed_format: int) -> Iterator[_Editor]:
        """The text with its seating and format up to date: the smallest edit, then a larger."""
        stated = self.record.stated_start or self.record.start
        # The comments of an older file go, and keys take their place.
        splices = [_Splice(*line.span(), "") for line in _SEATING_LINE.finditer(self._text)]
        old_format = writing.format_of(stated, self.record.entries)
        number = _value_of(self._root, "format")
        is_too_low = number and not number.is_blank and number.integer() < needed_format
        if number and (is_too_low or needed_format < old_format):
            splices.append(self._setting(self._root, "format", needed_format))
        if start.blind != stated.blind:
            splices.append(self._setting(self._root, "blind", start.blind))
        if start.players == stated.players:
            yield self._after(splices)
            return
        with suppress(FileError):
            yield self._after(splices + self._seating(stated, start))
        if not self._root.is_flow:
            yield self._after([*splices, self._players_afresh(start)])

    def _after(self, splices: list[_Splice]) -> _Editor:
        return _Editor(self._spliced(splices), self.record.file) if splices else self

    def _spliced(self, splices: list[_Splice]) -> str:
        text = self._text
        for start, end, new in sorted(splices, key=lambda splice: splice[:2])[::-1]:
            text = text[:start] + new + text[end:]
        return text

    def _offset(self, mark: Mark) -> int:
        """Where a mark is in the text. Its line may have been mended, before it or after it."""
        index = self._document.first_line - 1 + mark.row
        typed, mended = self._lines[index].rstrip(), self._document.yaml[mark.row].rstrip()
        is_alike = typed[: mark.column] == mended[: mark.column]
        return self._starts[index] + mark.column + (0 if is_alike else len(typed) - len(mended))

    def _replacing(self, node: Node, new: str) -> _Splice:
        return _Splice(self._offset(node.start), self._offset(node.end), new)

    def _setting(self, mapping: Node, key: str, value: object) -> _Splice:
        """Give a key of the position, or of a player, a value."""
        pairs = mapping.pairs()
        is_json = mapping.is_flow and pairs[0][0].is_quoted
        text = value if isinstance(value, str) and not is_json else json.dumps(value)
        if old := _value_of(mapping, key):
            return self._replacing(old, text)
        pair = f'"{key}": {text}' if is_json else f"{key}: {text}"
        if mapping.is_flow:
            end = self._offset(pairs[-1][1].end)
            return _Splice(end, end, f",{self._gap_before(pairs[-1][0])}{pair}")
        # The lead of the last key's line, whatever its tabs, with any dash blanked out.
        lead = re.split(r"[^\s•*-]", self._lines[pairs[-1][0].line - 1])[0]
        index = self._section("board")[0] if mapping is self._root else _last_line(mapping)
        return self._replacing_lines(index, index, [re.sub(r"\S", " ", lead) + pair])

    def _gap_before(self, node: Node) -> str:
        """A new line with the indent of `node`, if that starts a line, or else a space."""
        before = self._text[self._starts[node.line - 1] : self._offset(node.start)]
        return self._newline + before if before.isspace() else " "

    def _replacing_lines(self, start: int, end: int, lines: Sequence[str]) -> _Splice:
        is_open = start > 0 and not self._lines[start - 1].endswith(("\r", "\n"))
        ended = (line if line.endswith(("\r", "\n")) else line + self._newline for line in lines)
        new = self._newline * is_open + "".join(ended)
        return _Splice(self._starts[start], self._starts[end], new)

    def _seating(self, old: Position, new: Position) -> list[_Splice]:
        listed = _value_of(self._root, "players")
        assert listed is not None
        seats = [value for _, value in listed.pairs()] if listed.is_mapping else listed.items()
        splices: list[_Splice] = []
        for seat, before, now in zip(seats, old.players, new.players, strict=False):
            was, keys = writing.seat_keys(before), writing.seat_keys(now)
            changed = {key: keys.get(key) for key in was | keys if keys.get(key) != was.get(key)}
            if seat.is_mapping:
                splices += (self._setting(seat, key, value) for key, value in changed.items())
            elif changed:  # it was only a name
                splices.append(self._replacing(seat, json.dumps({"name": now.name, **keys})))
        return splices

    def _players_afresh(self, start: Position) -> _Splice:
        first, end = self._section("players")
        lines = [*_comments(self._lines[first:end]), *writing.player_lines(start)]
        return self._replacing_lines(first, end, [self._margin + line for line in lines])

    @property
    def _margin(self) -> str:
        """The indent of the keys. The first of them often loses its own in copying."""
        line = self._lines[self._root.pairs()[-1][0].line - 1]
        return line[: len(line) - len(line.lstrip())]

    def _section(self, key: str) -> tuple[int, int]:
        """The lines of a key, without the comments below it. If it is missing, where it belongs."""
        offset = self._document.first_line - 1
        lines = dict(enumerate(self._document.lines, offset))
        starts = {squeezed(name.text()): name.line - 1 for name, _ in self._root.pairs()}
        after_all = max(index for index, line in lines.items() if line.strip()) + 1
        if key not in starts:
            return after_all, after_all
        end = min((start for start in starts.values() if start > starts[key]), default=after_all)
        own = (
            index
            for index in range(starts[key], end)
            if is_content(line := lines[index])
            or (line.strip() and indent_of(line.expandtabs(2)) > len(self._margin))
        )
        return starts[key], max(own) + 1

    def with_moves(self, entries: Sequence[Entry]) -> tuple[str, _ListEnd | None]:
        """The text with these moves, and how to add more."""
        moves = _value_of(self._root, "moves")
        if moves is None and not entries:
            return self._text, None
        edit = self._moves_in_brackets if self._root.is_flow else self._moves_on_lines
        splice, closing, end = edit(moves, entries)
        end = end._replace(offsets=(splice.start + len(splice.new) - closing,))
        return self._spliced([splice]), end if entries else None

    def _moves_in_brackets(
        self, moves: Node | None, entries: Sequence[Entry]
    ) -> tuple[_Splice, int, _ListEnd]:
        """The edit, how much of it comes after the last entry, and the way to add another."""
        gap = self._gap_before(self._root.pairs()[-1][0])
        inner = gap + gap.lstrip("\r\n") if gap != " " else ""
        end = _ListEnd(f",{inner or ' '}", "", as_json=True)
        closing = gap + "]" if inner and entries else "]"
        listed = "[" + inner + "".join(map(end.written, entries)).removeprefix(end.lead)
        listed = (listed if entries else "[") + closing
        if moves is not None:
            return self._replacing(moves, listed), len(closing), end
        splice = self._setting(self._root, "moves", "")
        return splice._replace(new=splice.new.removesuffix('""') + listed), len(closing), end

    def _moves_on_lines(
        self, moves: Node | None, entries: Sequence[Entry]
    ) -> tuple[_Splice, int, _ListEnd]:
        """The line of an entry that stays is left as it was typed, and every comment is kept."""
        first, after = self._section("moves")
        lines, old = self._lines[first:after], list(self.record.entries)
        items = [n for n in range(1, len(lines)) if lines[n].lstrip().startswith("- ")]
        key = self._document.lines[first - self._document.first_line + 1] if lines else ""
        key = key.partition(":")[0] or f"{self._margin}moves"
        is_bare_key = bool(lines) and not is_content(lines[0].partition(":")[2])
        if moves and is_bare_key and len(items) == len(moves.items()) == len(old):
            dash = lines[items[0]].partition("-")[0] + "- " if items else f"{self._margin}  - "
            for number, (index, entry) in enumerate(zip(items, entries, strict=False)):
                comment = split_comment(lines[index])[1]
                is_same_hint = isinstance(entry, HintedMove) and entry == old[number]
                if is_same_hint and comment.endswith(HINT_COMMENT):  # the mark of an older file
                    rest = comment.removesuffix(HINT_COMMENT)
                    lines[index] = f"{dash}{writing.entry_text(entry)}  {rest}".rstrip()
                    old[number] = entry
            same = _in_common(old, entries)
            cut = items[same] if same < len(old) else len(lines)
            kept, dropped = lines[:cut], lines[cut:]
        else:
            same, dash, kept, dropped = 0, f"{self._margin}  - ", [key + ":"], lines
        end = _ListEnd(dash, self._newline, as_json=False)
        comments = [dash[:-2] + comment for comment in _comments(dropped)]
        new = [*kept, *comments, *map(end.written, entries[same:])]
        return self._replacing_lines(first, after, new), 0, end


def _value_of(mapping: Node, key: str) -> Node | None:
    return next((value for name, value in mapping.pairs() if squeezed(name.text()) == key), None)


def _last_line(node: Node) -> int:
    """The number of the line on which `node` ends."""
    if node.is_flow or isinstance(node.value, str):
        return node.source.first_line + node.end.row
    return _last_line(node.value[-1])


def _comments(lines: Sequence[str]) -> list[str]:
    found = (split_comment(line)[1] for line in lines)
    return [comment for comment in found if comment not in ("", HINT_COMMENT)]
