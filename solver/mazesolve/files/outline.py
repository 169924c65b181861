"""Where a position starts in its text, and which lines belong to each of its keys."""

import re
from collections.abc import Sequence
from typing import NamedTuple

from mazesolve.errors import quoted, suggestion
from mazesolve.files.documents import Document, is_content
from mazesolve.files.keys import KEY_LINE, POSITION_KEYS, position_key

_BRACKETED = re.compile(r"""\s*+(?:\{|\[\s*+(?:[\[{\]]|$)|- +(?:\{|[\w"']+:(?: |$)))""")
_KEY_WITHOUT_COLON = re.compile(
    r"\s*+(?:{})(?:\s*=.*|\s+\S+\s*|\s*)".format("|".join(POSITION_KEYS).replace("_", "[ _-]?")),
    re.IGNORECASE,
)
# The last line that `show` prints. It looks like a key, but is a sentence.
_CAPTION = re.compile(r"To move: .*\.(?: |$)")


class Section(NamedTuple):
    """The lines from one top-level key up to the next."""

    key: str | None  # None if it is not a known one
    start: int
    end: int


def indent_of(line: str) -> int:
    return len(line) - len(line.lstrip(" "))


def is_bracketed(line: str) -> bool:
    """Whether a position that starts with `line` is JSON, or a list of positions."""
    return _BRACKETED.match(line) is not None


def first_index(document: Document) -> int | None:
    """The line that the position starts on, below any title. None if there is only a title."""
    for index, line in enumerate(document.lines):
        line = line.expandtabs(1).replace("“", '"').replace("”", '"')
        if not is_content(line):
            continue
        if position_key(line) or is_bracketed(line) or _looks_like_key(line):
            return index
        if _KEY_WITHOUT_COLON.fullmatch(line):
            raise document.error(
                f'cannot read {quoted(line.strip())}: expected "key: value"', index
            )
    return None


def _looks_like_key(line: str) -> bool:
    """Whether to refuse `line` as an unknown key, since it may be one, or to skip it as a title."""
    found = KEY_LINE.match(line)
    if not found:
        return False
    key, value = found["key"].strip(), found["value"]
    if suggestion(key, POSITION_KEYS):
        return True
    if value[:1].strip():  # a time of day, or a link
        return False
    is_phrase = " " in key and (not value.strip() or any(map(str.isdigit, key)))
    return not is_phrase


def sections(lines: Sequence[str], first: int) -> list[Section]:
    """The sections of a position whose first key is on `lines[first]`. Tabs must be expanded."""
    margin = indent_of(lines[first])
    starts = [first] + [
        index
        for index in range(first + 1, len(lines))
        if not lines[index].startswith(" " * (margin + 1))
        and KEY_LINE.match(lines[index])
        and not _is_caption(lines, index)
    ]
    ends = [*starts[1:], len(lines)]
    return [
        Section(position_key(lines[start]), start, end)
        for start, end in zip(starts, ends, strict=True)
    ]


def _is_caption(lines: Sequence[str], index: int) -> bool:
    above = lines[max(0, index - 20) : index]
    return bool(_CAPTION.match(lines[index].lstrip())) and any(", home " in line for line in above)
