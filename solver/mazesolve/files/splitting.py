"""Cutting a stream of lines into positions, and a position into the lines of each key."""

import re
from collections.abc import Iterable, Iterator, Sequence
from typing import NamedTuple

from mazesolve.errors import FileError, quoted, suggestion
from mazesolve.files.drawing import is_caption, is_drawing, is_edge
from mazesolve.files.keys import Doubt, mended
from mazesolve.files.schema import KEY_LINE, MOST_CHARACTERS, NEEDS, POSITION_KEYS, position_key
from mazesolve.game.squares import SIZE

# How far to look for the next position after one that is too long. Some streams never end.
_MOST_SKIPPED_LINES = 1_000_000
_MOST_SKIPPED_CHARACTERS = 400 * MOST_CHARACTERS

_SEPARATOR = re.compile(r"(?:---|\.\.\.)(?:\s*$|\s+(?=[#{\[]))")
_FENCE = re.compile(r"\s*+(?:```|~~~)")
_INVISIBLE = re.compile("[\ufeff\u200b\u200e\u200f\u2060\u202a-\u202e\u00ad\x1a]")
_ODD_SPACE = re.compile("[\u00a0\u2000-\u200a\u2028\u2029\u202f\u205f\u3000\f]")

_BRACKETED = re.compile(r"""\s*+(?:\{|\[\s*+(?:[\[{\]]|$)|- +(?:\{|[\w"']+:(?: |$)))""")
_SPARE_LINE = re.compile(r" *+spare *:", re.IGNORECASE)
_GAME_NAMES = ("Labyrinth", "Maze Puzzle", "Maze-Puzzle")


class Document(NamedTuple):
    """The lines of one position. Any that are not part of it are blank, so that numbers hold."""

    file: str
    first_line: int
    lines: list[str]
    doubts: dict[int, Doubt]  # by line number
    yaml: Sequence[str] = ()  # the lines once they are repaired

    def error(self, message: str, index: int) -> FileError:
        return FileError(message, self.file, self.first_line + index)


def is_content(line: str) -> bool:
    return line.lstrip()[:1] not in ("", "#")


def plain_spaces(line: str) -> str:
    return _ODD_SPACE.sub(" ", _INVISIBLE.sub("", line))


def split_documents(lines: Iterable[str], file: str) -> Iterator[Document | FileError]:
    """Each position's text. `---`, a new code fence or a new JSON object starts the next."""
    splitter = _Splitter(file, 1)
    numbered = enumerate(lines, start=1)
    for number, line in numbered:
        if "\0" in line:
            message = "this is not a text file; save the position as plain text"
            yield FileError(message, file, number)
            return
        if finished := splitter.add(line if line.isprintable() else plain_spaces(line), number):
            yield finished
        if splitter.size > MOST_CHARACTERS:
            message = f"the position is longer than the limit of {MOST_CHARACTERS:,} characters"
            yield splitter.document.error(message, 0)
            separator = _skip_to_separator(numbered)
            if separator is None:
                return
            splitter = _Splitter(file, separator + 1)
    if finished := splitter.rest():
        yield finished


def _skip_to_separator(numbered: Iterator[tuple[int, str]]) -> int | None:
    characters = 0
    for count, (number, line) in enumerate(numbered):
        if _SEPARATOR.match(line):
            return number
        characters += len(line)
        if count > _MOST_SKIPPED_LINES or characters > _MOST_SKIPPED_CHARACTERS:
            break
    return None


class _Splitter:
    """Gathers the lines of the current position, and leaves out the chat round a code fence."""

    def __init__(self, file: str, first_line: int) -> None:
        self.document = Document(file, first_line, [], {})
        self.size = 0
        self._in_fence = False
        self._in_chat = False  # after a closing fence
        self._fence_is_inside = False  # it opened within the position, round the board perhaps
        self._may_be_title = first_line == 1
        self._margin: int | None = None  # of the keys; -1 in JSON or a list, where none is mended
        self._last_content, self._is_json, self._has_key = "", False, False

    def add(self, line: str, number: int) -> Document | None:
        """Take one more line. Returns the position that it ends, if any."""
        finished = None
        size = len(line) + 1
        if separator := _SEPARATOR.match(line):
            finished, line = self.cut(number), line[separator.end() :]
        elif _FENCE.match(line):
            finished, line = self._pass_fence(number), ""
        elif self._in_chat:
            line = self._mended(line, number)
            line = line if position_key(line) else ""
        elif self._is_json and line.startswith("{") and self._last_content.rstrip().endswith("}"):
            finished = self.cut(number)
        else:
            line = self._mended(line, number)
        if is_content(line):
            self._note_margin(line)
            self._is_json = self._is_json if self._last_content else line.startswith("{")
            self._has_key = self._has_key or position_key(line) is not None
            self._last_content, self._in_chat = line, False
        self.document.lines.append(line)
        self.size += size
        return finished

    def _mended(self, line: str, number: int) -> str:
        is_outside = self._in_chat or (self._margin is None and not is_bracketed(line))
        is_at_margin = self._margin is not None and _depth(line) <= self._margin
        if not (is_outside or is_at_margin) or position_key(line):
            return line
        found = mended(line, may_have_bullet=is_outside)
        if isinstance(found, str):
            return found
        self.document.doubts[number] = found
        return line

    def _note_margin(self, line: str) -> None:
        if self._margin is None and is_bracketed(line):
            self._margin = -1
        elif self._margin is None and position_key(line):
            self._margin = _depth(line)
        elif self._margin == 0 and _SPARE_LINE.match(line):
            self._margin = _depth(line)  # as in `margin_of`

    def cut(self, number: int) -> Document | None:
        """End the position at this line. Above the first `---` there may be only a title."""
        if self._may_be_title and self._margin is None:
            self._drop_title()
            return None
        finished = self.rest()
        self.document, self.size = Document(self.document.file, number, [], {}), 0
        self._may_be_title = False
        self._forget_content()
        return finished

    def rest(self) -> Document | None:
        return self.document if self._last_content else None

    def _drop_title(self) -> None:
        """Its doubts and comments stay, since they are about the position that follows."""
        if self._last_content:
            lines = self.document.lines
            lines[:] = ["" if is_content(line) else line for line in lines]
            self._may_be_title = False
        self._forget_content()

    def _forget_content(self) -> None:
        self._last_content, self._is_json, self._has_key = "", False, False
        self._margin = None

    def _pass_fence(self, number: int) -> Document | None:
        self._in_fence = not self._in_fence
        if not self._in_fence:
            self._in_chat = not self._fence_is_inside
            return None
        after_chat, self._in_chat = self._in_chat, False
        self._fence_is_inside = not after_chat and self._has_key
        if after_chat:
            return self.cut(number)
        if not self._fence_is_inside:
            self._drop_title()
        return None


class Section(NamedTuple):
    """The lines from one top-level key up to the next."""

    key: str | None  # None if it is not a known one
    start: int
    end: int


def indent_of(line: str) -> int:
    return len(line) - len(line.lstrip(" "))


def _depth(line: str) -> int:
    return len(line) - len(line.lstrip(" \t"))


def margin_of(lines: Sequence[str], first: int) -> int:
    """The indent of the top-level keys. In copying, the first line often loses its own."""
    spare = next(filter(_SPARE_LINE.match, lines[first:]), "")
    return max(indent_of(lines[first]), indent_of(spare))


def is_bracketed(line: str) -> bool:
    """Whether a position that starts with `line` is JSON, or a list of positions."""
    return _BRACKETED.match(line) is not None


def first_index(document: Document) -> int:
    """The line that the position starts on, below any title."""
    for index, line in enumerate(document.lines):
        line = line.expandtabs(1).replace("“", '"').replace("”", '"')
        if is_edge(line) and is_drawing(document.lines[index : index + 3 * SIZE]):
            message = 'a drawing gives only the tiles; put it under "board:", with the other keys'
            raise document.error(message, index)
        if not is_content(line):
            continue
        if position_key(line) or is_bracketed(line) or _may_be_key(line):
            return index
    index, line = next(item for item in enumerate(document.lines) if is_content(item[1]))
    raise document.error(f"found {quoted(line.strip())}, but {NEEDS}", index)


def _may_be_key(line: str) -> bool:
    """Whether to refuse `line` as an unknown key, since it may be one, or to skip it as a title."""
    found = KEY_LINE.match(line)
    if not found:
        return False
    key, value = found["key"].strip(), found["value"]
    words = key.split()
    if key.title().startswith(_GAME_NAMES) or any(map(str.isdigit, words)):
        return False
    is_sentence = key[0].isupper() and (len(words) > 2 or not value.strip())
    is_link = value.startswith("//")
    return not (is_sentence or is_link) or bool(suggestion(key, POSITION_KEYS))


def sections(lines: Sequence[str], first: int) -> list[Section]:
    """The sections of a position whose first key is on `lines[first]`. Tabs must be expanded."""
    deeper = " " * (margin_of(lines, first) + 1)
    starts = [first] + [
        index
        for index in range(first + 1, len(lines))
        if not lines[index].startswith(deeper)
        and KEY_LINE.match(lines[index])
        and not is_caption(lines, index)
    ]
    ends = [*starts[1:], len(lines)]
    return [
        Section(position_key(lines[start]), start, end)
        for start, end in zip(starts, ends, strict=True)
    ]
