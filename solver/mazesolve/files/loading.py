"""Reading positions from files, standard input and text."""

import io
import os
import sys
import warnings
from collections.abc import Iterable, Iterator
from dataclasses import replace
from pathlib import Path
from typing import cast

from mazesolve.errors import FileError, quoted
from mazesolve.files import decoding
from mazesolve.files.atomic import AnyPath, cause_of
from mazesolve.files.decoding import BLOCK
from mazesolve.files.migration import SEATING_COMMENT
from mazesolve.files.nodes import compose
from mazesolve.files.reading import Record, read_record
from mazesolve.files.repair import repaired
from mazesolve.files.schema import MOST_CHARACTERS, position_key
from mazesolve.files.splitting import Document, first_index, is_content, split_documents
from mazesolve.game.position import Position
from mazesolve.typed import narrowed

Comment = tuple[int, str] | None  # a line number, and that line

_TEXT = "<text>"
_NEEDS = 'a position needs the keys "board:", "spare:" and "players:"'
_MOST_BYTES = 4 * MOST_CHARACTERS
_TAB_WIDTHS = (2, 4, 8)


def load(path: AnyPath, *, open_cards: bool = False) -> Position:
    """The one position in the file at `path`, after its moves.

    Of a blind game it has only the cards that the next person to move can see, unless `open_cards`.
    """
    return _position(load_record(path), open_cards)


def loads(text: str, *, open_cards: bool = False) -> Position:
    """The one position in `text`, as `load` gives it."""
    return _position(loads_record(text), open_cards)


def load_all(path: AnyPath, *, open_cards: bool = False) -> Iterator[Position]:
    """Each position in the file at `path`, as `load` gives it, read as it is asked for."""
    for record in read_records(path):
        yield _position(_good(record), open_cards)


def load_record(path: AnyPath) -> Record:
    return _only(read_records(path))


def loads_record(text: str, *, file: str = _TEXT) -> Record:
    return _only(text_records(text, file=file))


def text_records(text: str, *, file: str = _TEXT) -> Iterator[Record | FileError]:
    blocks = (text[start : start + BLOCK] for start in range(0, len(text), BLOCK))
    return _records(blocks, file)


def read_records(path: AnyPath) -> Iterator[Record | FileError]:
    """Each record of a file, or of standard input for "-", with an error in place of a bad one."""
    file = "<stdin>" if path == "-" else os.fspath(path)
    try:
        if path == "-":
            yield from _records(decoding.read_blocks(standard_input()), file)
        else:
            with Path(path).open("rb") as stream:
                yield from _records(decoding.read_blocks(stream), file)
    except OSError as error:
        yield unreadable(file, error)


def read_text(path: AnyPath) -> str:
    """The text of a file that holds one position, with its own line ends."""
    return read_encoded(path)[0]


def read_encoded(path: AnyPath) -> tuple[str, str]:
    """That text, and the encoding to save it in."""
    try:
        with Path(path).open("rb") as stream:
            data = stream.read(_MOST_BYTES + 1)
    except OSError as error:
        raise unreadable(os.fspath(path), error) from error
    if len(data) > _MOST_BYTES:
        message = f"a game is one position, within the limit of {MOST_CHARACTERS:,} characters"
        raise FileError(message, os.fspath(path), 1)
    encoding = decoding.encoding_of(data)
    try:
        return data.decode(encoding), encoding
    except UnicodeDecodeError:
        message = "it is not text in UTF-8, UTF-16 or Windows-1252; save the file as UTF-8"
        raise FileError(message, os.fspath(path)) from None


def standard_input() -> io.BufferedIOBase:
    if sys.stdin is None:
        raise OSError("standard input is closed")
    return cast(io.BufferedIOBase, sys.stdin.buffer)


def unreadable(file: str, error: OSError) -> FileError:
    return FileError(f"cannot read it: {cause_of(error)}", file)


def _position(record: Record, open_cards: bool) -> Position:
    for warning in record.warnings:
        # `warnings.warn` would remember each text, and so grow with the length of a batch.
        warnings.warn_explicit(warning, UserWarning, "mazesolve", 0)
    return record.view(open_cards=open_cards)


def _good(record: Record | FileError) -> Record:
    if isinstance(record, FileError):
        raise record
    return record


def _only(records: Iterator[Record | FileError]) -> Record:
    first = _good(next(records))
    if second := next(records, None):
        message = "a second position starts here, and only one is expected"
        raise FileError(message, first.file, _good(second).line)
    return first


def _records(blocks: Iterable[str], file: str) -> Iterator[Record | FileError]:
    """At least one record or error."""
    if_none: FileError | None = FileError(f"the file is empty; {_NEEDS}", file, 1)
    comment: Comment = None  # it may stand above a title or a code fence

    def watched() -> Iterator[str]:
        nonlocal comment
        for number, line in enumerate(decoding.split_lines(blocks), start=1):
            if line.removeprefix("\ufeff").startswith(SEATING_COMMENT):
                comment = comment or (number, line.removeprefix("\ufeff"))
            yield line

    for count, document in enumerate(split_documents(watched(), file)):
        if isinstance(document, FileError):
            results: list[Record | FileError] = [document]
        elif not (results := _read_document(document, comment)):
            if count == 0:  # a title may stand above the first "---"
                if_none = _no_position(document)
                continue
            results = [_no_position(document)]
        if_none = comment = None
        yield from results
    if if_none:
        yield if_none


def _no_position(document: Document) -> FileError:
    index, line = next(item for item in enumerate(document.lines) if is_content(item[1]))
    return document.error(f"found {quoted(line.strip())}, but {_NEEDS}", index)


def _read_document(document: Document, comment: Comment) -> list[Record | FileError]:
    """The records of a document: one, several for a JSON list, or none if it has no keys."""
    attempts = []
    for spelling, tab_width in _spellings(document):
        results = _read_with_tabs(spelling, tab_width, comment)
        lines = [result.line or 0 for result in results if isinstance(result, FileError)]
        if not lines:
            return _with_doubts(results, document)
        attempts.append((lines[0], results))
    return _with_doubts(max(attempts, key=lambda attempt: attempt[0])[1], document)


def _spellings(document: Document) -> Iterator[tuple[Document, int]]:
    """The ways to read a document, each with a width for tabs. The first that works is meant."""
    # Tabs mixed with spaces line up only at the width that the writer's editor had.
    widths = _TAB_WIDTHS if any("\t" in line for line in document.lines) else _TAB_WIDTHS[:1]
    yield from ((document, width) for width in widths)
    # A full-width comma or colon may be part of a name, so it is syntax only if it has to be.
    narrow = [line if position_key(line) == "title" else narrowed(line) for line in document.lines]
    if narrow != document.lines:
        yield from ((document._replace(lines=narrow), width) for width in widths)


def _with_doubts(results: list[Record | FileError], document: Document) -> list[Record | FileError]:
    """Refuse, or warn of, each line that starts like a key and was not read."""
    if not results or not document.doubts:
        return results
    notes = []
    for line, doubt in document.doubts.items():
        error = FileError(str(doubt), document.file, line)
        if doubt.is_grave:
            return [error]
        notes.append(str(error))
    first, *rest = results
    if isinstance(first, Record):
        first = replace(first, warnings=(*notes, *first.warnings))
    return [first, *rest]


def _read_with_tabs(
    document: Document, tab_width: int, comment: Comment
) -> list[Record | FileError]:
    try:
        first = first_index(document)
        if first is None:
            return []
        root = compose(document._replace(yaml=repaired(document.lines, first, tab_width)))
    except FileError as error:
        return [error]
    results: list[Record | FileError] = []
    is_batch = not root.is_text and not root.is_mapping and any(n.is_mapping for n in root.items())
    for node in root.items() if is_batch else [root]:
        try:
            results.append(read_record(node, comment))
        except FileError as error:
            results.append(error)
    return results
