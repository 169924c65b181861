"""Telling our pictures from the user's own, so that drawing again replaces only ours.

Every picture names its maker in its metadata, and nothing else counts.
"""

from pathlib import Path

from mazesolve.files.outputs import Kind

MAKER = "Drawn by mazesolve"
BOOK_TITLE = "Maze puzzles"

_MOST_BYTES = 1 << 27
_PNG_GIF_JPEG_SVG = (b"\x89PNG", b"GIF8", b"\xff\xd8", b"<?xml")  # how each begins


def _is_picture(file: Path) -> bool:
    data = _content(file)
    if data.startswith(b"%PDF"):
        return _is_our_pdf(data) and not _has_book_title(data)
    return data.startswith(_PNG_GIF_JPEG_SVG) and MAKER.encode() in data


def _is_book(file: Path) -> bool:
    data = _content(file)
    return data.startswith(b"%PDF") and _is_our_pdf(data) and _has_book_title(data)


def _content(file: Path) -> bytes:
    return file.read_bytes() if file.stat().st_size <= _MOST_BYTES else b""


def _is_our_pdf(data: bytes) -> bool:
    if data.count(b"%%EOF") > 1:  # a viewer has appended the user's notes
        return False
    return f"/Creator ({MAKER})".encode() in data


def _has_book_title(data: bytes) -> bool:
    return f"/Title ({BOOK_TITLE})".encode() in data


PICTURE = Kind("a picture that mazesolve drew", _is_picture)
PUZZLE_BOOK = Kind("a puzzle book that mazesolve made", _is_book)
