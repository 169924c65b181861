"""Cutting a stream of lines into the text of one position after another."""

import re
from collections.abc import Iterable, Iterator
from typing import NamedTuple

from mazesolve.errors import FileError
from mazesolve.files.keys import position_key
from mazesolve.files.limits import MOST_CHARACTERS

# How far to look for the next position after one that is too long. Some streams never end.
_MOST_SKIPPED_LINES = 1_000_000
_MOST_SKIPPED_CHARACTERS = 400 * MOST_CHARACTERS

_SEPARATOR = re.compile(r"(?:---|\.\.\.)(?:\s*$|\s+(?=[#{\[]))")
_FENCE = re.compile(r"\s*+(?:```|~~~)")
_INVISIBLE = re.compile("[\ufeff\u200b\u200e\u200f\u2060\u202a-\u202e\u00ad\x1a]")
_ODD_SPACE = re.compile("[\u00a0\u2000-\u200a\u2028\u2029\u202f\u205f\u3000\f]")


class Document(NamedTuple):
    """The lines of one position. Any that are not part of it are blank, so that numbers hold."""

    file: str
    first_line: int
    lines: list[str]

    def error(self, message: str, index: int) -> FileError:
        return FileError(message, self.file, self.first_line + index)


def is_content(line: str) -> bool:
    return line.lstrip()[:1] not in ("", "#")


def plain_spaces(line: str) -> str:
    return _ODD_SPACE.sub(" ", _INVISIBLE.sub("", line))


def split_documents(lines: Iterable[str], file: str) -> Iterator[Document | FileError]:
    """Each position's text. `---`, a new code fence or a new JSON object starts the next."""
    splitter = _Splitter(file)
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
            splitter.restart(separator + 1)
    if finished := splitter.restart(0):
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

    def __init__(self, file: str) -> None:
        self.document = Document(file, 1, [])
        self.size = 0
        self._in_fence = False
        self._in_chat = False  # after a closing fence
        self._fence_is_inside = False  # it opened within the position, round the board perhaps
        self._last_content = ""
        self._is_json = False
        self._has_key = False

    def add(self, line: str, number: int) -> Document | None:
        """Take one more line. Returns the position that it ends, if any."""
        finished = None
        size = len(line) + 1
        if separator := _SEPARATOR.match(line):
            finished, line = self.restart(number), line[separator.end() :]
        elif _FENCE.match(line):
            finished, line = self._pass_fence(number), ""
        elif self._in_chat and not position_key(line):
            line = ""
        elif self._is_json and line.startswith("{") and self._last_content.rstrip().endswith("}"):
            finished = self.restart(number)
        if is_content(line):
            self._is_json = self._is_json if self._last_content else line.startswith("{")
            self._has_key = self._has_key or position_key(line) is not None
            self._last_content, self._in_chat = line, False
        self.document.lines.append(line)
        self.size += size
        return finished

    def restart(self, number: int) -> Document | None:
        finished = self.document if self._last_content else None
        self.document = Document(self.document.file, number, [])
        self.size, self._last_content, self._is_json, self._has_key = 0, "", False, False
        return finished

    def _pass_fence(self, number: int) -> Document | None:
        self._in_fence = not self._in_fence
        if not self._in_fence:
            self._in_chat = not self._fence_is_inside
            return None
        after_chat, self._in_chat = self._in_chat, False
        self._fence_is_inside = not after_chat and self._has_key
        if self._fence_is_inside:
            return None
        finished = self.restart(number)
        return finished if after_chat else None  # before the first fence there is only chat
