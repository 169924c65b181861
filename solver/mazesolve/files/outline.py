"""Where a position starts in its text, and which lines belong to each of its keys."""

import re
from collections.abc import Sequence
from itertools import takewhile
from typing import NamedTuple

from mazesolve.errors import quoted, suggestion
from mazesolve.files.documents import Document, is_content
from mazesolve.files.keys import KEY_LINE, POSITION_KEYS, position_key
from mazesolve.files.pasted_board import is_drawing, is_edge
from mazesolve.game.squares import SIZE

_BRACKETED = re.compile(r"""\s*+(?:\{|\[\s*+(?:[\[{\]]|$)|- +(?:\{|[\w"']+:(?: |$)))""")
# Taken for a title, one of these would change the position without a word.
_KEY_WITHOUT_COLON = re.compile(
    r"\s*+(?:rules|last.?slide|top.?left|to.?move|slides.?made|finished.?by|moves|relics|teams)"
    r"(?:\s*[=;{\[].*|\s+\S+\s*|\s*)",
    re.IGNORECASE,
)
_SPARE_LINE = re.compile(r" *+spare *:", re.IGNORECASE)
_GAME_NAMES = ("Labyrinth", "Maze Puzzle", "Maze-Puzzle")
# The last lines that `show` prints. They look like keys, but are sentences.
_CAPTION = re.compile(r"(?:To move|Last slide|slide|So far|far|Scores): ")
_PLAYER_CAPTION = re.compile(r" home [ag][17];")
_LONGEST_CAPTION = 40  # lines


class Section(NamedTuple):
    """The lines from one top-level key up to the next."""

    key: str | None  # None if it is not a known one
    start: int
    end: int


def indent_of(line: str) -> int:
    return len(line) - len(line.lstrip(" "))


def margin_of(lines: Sequence[str], first: int) -> int:
    """The indent of the top-level keys. In copying, the first line often loses its own."""
    spare = next(filter(_SPARE_LINE.match, lines[first:]), "")
    return max(indent_of(lines[first]), indent_of(spare))


def is_bracketed(line: str) -> bool:
    """Whether a position that starts with `line` is JSON, or a list of positions."""
    return _BRACKETED.match(line) is not None


def first_index(document: Document) -> int | None:
    """The line that the position starts on, below any title. None if there is only a title."""
    for index, line in enumerate(document.lines):
        line = line.expandtabs(1).replace("“", '"').replace("”", '"')
        if is_edge(line) and is_drawing(document.lines[index : index + 3 * SIZE]):
            message = 'a drawing gives only the tiles; put it under "board:", with the other keys'
            raise document.error(message, index)
        if not is_content(line):
            continue
        if position_key(line) or is_bracketed(line) or _may_be_key(line):
            return index
        if _KEY_WITHOUT_COLON.fullmatch(line):
            message = f'cannot read {quoted(line.strip())}: expected "key: value"'
            raise document.error(message, index)
    return None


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
        and not _is_caption(lines, index)
    ]
    ends = [*starts[1:], len(lines)]
    return [
        Section(position_key(lines[start]), start, end)
        for start, end in zip(starts, ends, strict=True)
    ]


def _is_caption(lines: Sequence[str], index: int) -> bool:
    """Whether this line is in the paragraph about the players that `show` prints last."""
    if not _CAPTION.match(lines[index].lstrip()):
        return _PLAYER_CAPTION.search(lines[index]) is not None and not position_key(lines[index])
    is_sentence = any(line.rstrip().endswith(".") for line in lines[index : index + 3])
    paragraph = takewhile(str.strip, reversed(lines[max(0, index - _LONGEST_CAPTION) : index]))
    return is_sentence and any(map(_PLAYER_CAPTION.search, paragraph))
