"""Saving a game by editing the text of its file, so that comments and layout survive."""

import json
import os
import re
from collections.abc import Sequence
from pathlib import Path

from mazesolve.errors import FileError
from mazesolve.files import atomic, decoding
from mazesolve.files.atomic import AnyPath
from mazesolve.files.loading import loads_record, unreadable
from mazesolve.files.reading import Record
from mazesolve.files.repair import split_comment
from mazesolve.files.schema import HINT_MARK, MOST_CHARACTERS, MOST_ENTRIES, position_key
from mazesolve.files.splitting import (
    Document,
    first_index,
    indent_of,
    is_bracketed,
    is_content,
    margin_of,
    plain_spaces,
    sections,
    split_documents,
)
from mazesolve.files.writing import dumps_record, entry_text, format_of
from mazesolve.game.entries import Entry
from mazesolve.typed import squeezed

_MOST_BYTES = 4 * MOST_CHARACTERS
_FORMAT_NUMBER = re.compile(r"""(?im)((?:^|[{,])\s*["']?format["']?\s*:\s*["']?)[0-9]+""")


def read_text(path: AnyPath) -> str:
    """The text of a file that holds one position."""
    try:
        with Path(path).open("rb") as stream:
            data = stream.read(_MOST_BYTES + 1)
    except OSError as error:
        raise unreadable(os.fspath(path), error) from error
    if len(data) > _MOST_BYTES:
        message = f"a game is one position, within the limit of {MOST_CHARACTERS:,} characters"
        raise FileError(message, os.fspath(path), 1)
    return decoding.decode(data)


def save(path: AnyPath, text: str) -> None:
    """Write `text` to `path`, in the encoding and with the line ends that the file has now."""
    try:
        old = Path(path).read_bytes() if Path(path).is_file() else b""
    except OSError as error:
        raise unreadable(os.fspath(path), error) from error
    atomic.write_bytes(path, decoding.encode_like(old, text))


def with_moves(text: str, entries: Sequence[Entry], *, file: str = "<text>") -> str:
    """`text`, which holds one position, with `entries` as its moves and every comment kept."""
    if len(entries) > MOST_ENTRIES:
        raise FileError(f"the game is past the limit of {MOST_ENTRIES:,} moves", file)
    record = loads_record(text, file=file)
    if record.entries == tuple(entries):
        return text
    lines = list(decoding.text_lines(text))
    document = next(
        document
        for document in split_documents(lines, file)
        if isinstance(document, Document) and first_index(document) is not None
    )
    edited = "\n".join(_edited(lines, document, record, entries)) + "\n"
    if (needed := format_of(record.start, entries)) != format_of(record.start, record.entries):
        edited = _FORMAT_NUMBER.sub(rf"\g<1>{needed}", edited, count=1)
    if not _holds(edited, record, entries):  # a layout that cannot be added to
        comments = [comment + "\n" for line in lines if (comment := split_comment(line)[1])]
        edited = "".join(comments) + dumps_record(record.start, entries, record.puzzle)
        loads_record(edited, file=file)  # never hand back a game that cannot be opened
    return edited


def _holds(text: str, record: Record, entries: Sequence[Entry]) -> bool:
    try:
        found = loads_record(text)
    except FileError:
        return False
    return (found.start, found.entries) == (record.start, tuple(entries))


def _edited(
    lines: list[str], document: Document, record: Record, entries: Sequence[Entry]
) -> list[str]:
    offset, first = document.first_line - 1, first_index(document) or 0
    visible = [line.expandtabs(2) for line in document.lines]
    last = max(index for index, line in enumerate(visible) if line.strip())
    if is_bracketed(visible[first]):
        start, end = first, last + 1
        new = _json_with_moves(document.lines[start:end], entries)
    else:
        margin = " " * margin_of(visible, first)
        moves = [section for section in sections(visible, first) if section.key == "moves"]
        start = moves[0].start if moves else last + 1
        end = start
        if moves:
            # A comment at the margin, below the last move, is about what follows.
            own = (i for i in range(start, moves[0].end) if _is_part_of_list(visible[i], margin))
            end = max(own) + 1
        old = lines[offset + start : offset + end] or [f"{margin}moves:"]
        if position_key(plain_spaces(old[0])) is None:
            old[0] = document.lines[start]  # as it was mended
        new = _moves_section(old, margin, record.entries, entries)
    return [*lines[: offset + start], *new, *lines[offset + end :]]


def _is_part_of_list(line: str, margin: str) -> bool:
    return is_content(line) or (bool(line.strip()) and indent_of(line) > len(margin))


def _json_with_moves(lines: list[str], entries: Sequence[Entry]) -> list[str]:
    try:
        position = json.loads("\n".join(lines))
    except ValueError:
        return lines
    if not isinstance(position, dict):
        return lines
    key = next((key for key in position if squeezed(key) == "moves"), "moves")
    position[key] = [str(entry) for entry in entries]
    indent = 2 if len(lines) > 1 else None
    return json.dumps(position, indent=indent, ensure_ascii=all(map(str.isascii, lines))).split(
        "\n"
    )


def _moves_section(
    lines: list[str], margin: str, old: Sequence[Entry], new: Sequence[Entry]
) -> list[str]:
    """The `moves` key and its list. The line of an entry that stays is left as it was typed."""
    key, _, value = lines[0].partition(":")
    items = [index for index in range(1, len(lines)) if is_content(lines[index])]
    is_listed = not is_content(value) and all(lines[i].lstrip().startswith("- ") for i in items)
    dash = f"{margin}  - "
    if is_listed and len(items) == len(old):
        same = next((n for n, entry in enumerate(old) if entry not in new[n : n + 1]), len(old))
        cut = items[same] if same < len(old) else len(lines)
        kept, dropped = lines[:cut], lines[cut:]
        dash = lines[items[0]].partition("-")[0] + "- " if items else dash
    else:
        same, kept, dropped = 0, [f"{key}:"], [value, *lines[1:]]
    found = (split_comment(line)[1] for line in dropped)
    comments = [dash[:-2] + comment for comment in found if comment not in ("", HINT_MARK)]
    return [*kept, *comments, *(dash + entry_text(entry) for entry in new[same:])]
