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
from mazesolve.files.nodes import compose
from mazesolve.files.reading import Record, read_record
from mazesolve.files.repair import repaired
from mazesolve.files.schema import HINT_MARK, position_key
from mazesolve.files.splitting import Document, first_index, is_content, split_documents
from mazesolve.game.position import Position
from mazesolve.typed import narrowed

_TEXT = "<text>"
_NEEDS = 'a position needs the keys "board:", "spare:" and "players:"'
_TAB_WIDTHS = (2, 4, 8)


def load(path: AnyPath) -> Position:
    """The one position in the file at `path`, after its moves."""
    return _position(load_record(path))


def loads(text: str) -> Position:
    """The one position in `text`, after its moves."""
    return _position(loads_record(text))


def load_all(path: AnyPath) -> Iterator[Position]:
    """Each position in the file at `path`, read as it is asked for."""
    for record in read_records(path):
        yield _position(_good(record))


def load_record(path: AnyPath) -> Record:
    return _only(read_records(path))


def loads_record(text: str, *, file: str = _TEXT) -> Record:
    return _only(_records(decoding.text_lines(text), file))


def read_records(path: AnyPath) -> Iterator[Record | FileError]:
    """Each record of a file, or of standard input for "-", with an error in place of a bad one."""
    file = "<stdin>" if path == "-" else os.fspath(path)
    try:
        if path == "-":
            yield from _records(decoding.read_lines(standard_input()), file)
        else:
            with Path(path).open("rb") as stream:
                yield from _records(decoding.read_lines(stream), file)
    except OSError as error:
        yield unreadable(file, error)


def standard_input() -> io.BufferedIOBase:
    if sys.stdin is None:
        raise OSError("standard input is closed")
    return cast(io.BufferedIOBase, sys.stdin.buffer)


def unreadable(file: str, error: OSError) -> FileError:
    return FileError(f"cannot read it: {cause_of(error)}", file)


def _position(record: Record) -> Position:
    for warning in record.warnings:
        # `warnings.warn` would remember each text, and so grow with the length of a batch.
        warnings.warn_explicit(warning, UserWarning, "mazesolve", 0)
    return record.position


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


def _records(lines: Iterable[str], file: str) -> Iterator[Record | FileError]:
    """At least one record or error."""
    if_none: FileError | None = FileError(f"the file is empty; {_NEEDS}", file, 1)
    for count, document in enumerate(split_documents(lines, file)):
        if isinstance(document, FileError):
            results: list[Record | FileError] = [document]
        elif not (results := _read_document(document)):
            if count == 0:  # a title may stand above the first "---"
                if_none = _no_position(document)
                continue
            results = [_no_position(document)]
        if_none = None
        yield from results
    if if_none:
        yield if_none


def _no_position(document: Document) -> FileError:
    index, line = next(item for item in enumerate(document.lines) if is_content(item[1]))
    return document.error(f"found {quoted(line.strip())}, but {_NEEDS}", index)


def _read_document(document: Document) -> list[Record | FileError]:
    """The records of a document: one, several for a JSON list, or none if it has no keys."""
    attempts = []
    for spelling, tab_width in _spellings(document):
        results = _read_with_tabs(spelling, tab_width)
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


def _read_with_tabs(document: Document, tab_width: int) -> list[Record | FileError]:
    try:
        first = first_index(document)
        if first is None:
            return []
        root = compose(document, repaired(document.lines, first, tab_width))
    except FileError as error:
        return [error]
    results: list[Record | FileError] = []
    is_batch = not root.is_text and not root.is_mapping and any(n.is_mapping for n in root.items())
    lines = enumerate(document.lines, document.first_line)
    hinted = {number for number, line in lines if line.endswith(HINT_MARK)}
    for node in root.items() if is_batch else [root]:
        try:
            results.append(read_record(node, hinted))
        except FileError as error:
            results.append(error)
    return results
