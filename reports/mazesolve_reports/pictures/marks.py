"""Telling our pictures from the user's own, so that drawing again replaces only ours.

Every picture names its maker in its metadata. Those of release 1.0.0 do not, and are told by what
matplotlib wrote there and by the colour of the board's frame.
"""

import io
from pathlib import Path

from mazesolve.files.outputs import Kind
from mazesolve_reports.pictures.palette import FRAME

MAKER = "Drawn by mazesolve"
BOOK_TITLE = "Maze puzzles"

_MOST_BYTES = 1 << 27
_LEAST_FRAME = 0.02  # of the pixels
_GIF_COLOUR_ERROR = 3


def _is_picture(file: Path) -> bool:
    data = _content(file)
    if data.startswith(b"%PDF"):
        return _is_our_pdf(data) and not _has_book_title(data)
    if data.startswith(b"<?xml"):
        is_unmarked = b"Matplotlib v" in data and b"<dc:date>" not in data
        return MAKER.encode() in data or (is_unmarked and FRAME.encode() in data)
    if data.startswith((b"\x89PNG", b"GIF8")):
        is_unmarked = b"Software\0Matplotlib" in data or b"NETSCAPE2.0" in data
        return MAKER.encode() in data or (is_unmarked and _shows_a_frame(data))
    return data.startswith(b"\xff\xd8") and MAKER.encode() in data  # a JPEG from `scan`


def _is_book(file: Path) -> bool:
    data = _content(file)
    return data.startswith(b"%PDF") and _is_our_pdf(data) and _has_book_title(data)


def _content(file: Path) -> bytes:
    return file.read_bytes() if file.stat().st_size <= _MOST_BYTES else b""


def _is_our_pdf(data: bytes) -> bool:
    if data.count(b"%%EOF") > 1:  # a viewer has appended the user's notes
        return False
    is_unmarked = b"/Producer (Matplotlib pdf backend" in data and b"/CreationDate" not in data
    return f"/Creator ({MAKER})".encode() in data or is_unmarked


def _has_book_title(data: bytes) -> bool:
    return f"/Title ({BOOK_TITLE})".encode() in data


def _shows_a_frame(data: bytes) -> bool:
    import numpy as np
    from PIL import Image, ImageColor

    try:
        pixels = np.asarray(Image.open(io.BytesIO(data)).convert("RGB"), np.int16)
    except (OSError, ValueError, SyntaxError, Image.DecompressionBombError):
        return False
    error = np.abs(pixels - np.array(ImageColor.getrgb(FRAME), np.int16)).max(axis=2)
    return bool((error <= _GIF_COLOUR_ERROR).mean() >= _LEAST_FRAME)


PICTURE = Kind("a picture that mazesolve drew", _is_picture)
PUZZLE_BOOK = Kind("a puzzle book that mazesolve made", _is_book)
