"""Reading positions from files, standard input and text."""

import io
import os
import sys
import warnings
from collections.abc import Iterable, Iterator
from pathlib import Path
from typing import cast

from mazesolve.errors import FileError
from mazesolve.files import decoding
from mazesolve.files.atomic import AnyPath, cause_of
from mazesolve.files.decoding import BLOCK
from mazesolve.files.nodes import compose
from mazesolve.files.reading import Record, read_record
from mazesolve.files.repair import readings, repaired
from mazesolve.files.schema import MOST_CHARACTERS, NEEDS
from mazesolve.files.splitting import Document, split_documents
from mazesolve.game.position import Position

Result = Record | FileError

_TEXT = "<text>"
_MOST_BYTES = 4 * MOST_CHARACTERS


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


def read_records(path: AnyPath) -> Iterator[Result]:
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
    """The text of a file that holds one position, and the encoding to save it in."""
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


def _good(record: Result) -> Record:
    if isinstance(record, FileError):
        raise record
    return record


def _only(records: Iterator[Result]) -> Record:
    first = _good(next(records))
    if second := next(records, None):
        message = "a second position starts here, and only one is expected"
        raise FileError(message, first.file, _good(second).line)
    return first


def _records(blocks: Iterable[str], file: str) -> Iterator[Result]:
    """The records in some text. There is always at least one record or error."""
    document = None
    for document in split_documents(decoding.split_lines(blocks), file):
        yield from [document] if isinstance(document, FileError) else _read_document(document)
    if document is None:
        yield FileError(f"the file is empty; {NEEDS}", file, 1)


def _read_document(document: Document) -> list[Result]:
    """The first reading that works, or else the one that gets furthest."""
    failures = []
    for reading, tab_width in readings(document):
        results = _read_yaml(reading, tab_width)
        errors = [result.line or 0 for result in results if isinstance(result, FileError)]
        if not errors:
            return results
        failures.append((errors[0], results))
    return max(failures, key=lambda failure: failure[0])[1]


def _read_yaml(document: Document, tab_width: int) -> list[Result]:
    """One result, or several for a list of positions."""
    try:
        root = compose(repaired(document, tab_width))
    except FileError as error:
        return [error]
    results: list[Result] = []
    is_batch = not root.is_text and not root.is_mapping and any(n.is_mapping for n in root.items())
    for node in root.items() if is_batch else [root]:
        try:
            results.append(read_record(node))
        except FileError as error:
            results.append(error)
    return results
