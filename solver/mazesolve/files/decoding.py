"""From bytes to lines of text, whatever editor saved them."""

import codecs
import io
import re
from collections.abc import Iterable, Iterator
from contextlib import suppress
from itertools import chain

from mazesolve.files.schema import MOST_CHARACTERS

BLOCK = 1 << 16
BYTE_ORDER_MARK = "\ufeff"

_UNDECODED = re.compile("[\udc80-\udcff]")


def unicode_encoding(start: bytes) -> str:
    """The encoding that a file's first four bytes show. A byte-order mark stays in the text."""
    for encoding in ("utf-32-le", "utf-32-be", "utf-16-le", "utf-16-be"):
        if start.startswith(BYTE_ORDER_MARK.encode(encoding)):
            return encoding
    zeros = [byte == 0 for byte in start[:2]]
    if zeros == [False, True]:
        return "utf-16-le"
    return "utf-16-be" if zeros == [True, False] else "utf-8"


def read_lines(stream: io.BufferedIOBase) -> Iterator[str]:
    """The lines of `stream` without their ends, each as soon as it has arrived."""
    start = stream.read(4)
    encoding = unicode_encoding(start)
    blocks = chain([start], iter(lambda: stream.read1(BLOCK), b""))
    errors = "surrogateescape" if encoding == "utf-8" else "replace"
    for line in split_lines(codecs.iterdecode(blocks, encoding, errors)):
        yield _as_windows_1252(line) if _UNDECODED.search(line) else line


def split_lines(blocks: Iterable[str]) -> Iterator[str]:
    """The lines in some blocks of text. One that no position could hold comes in pieces."""
    newlines = io.IncrementalNewlineDecoder(None, translate=True)
    rest = ""
    for block in blocks:
        *lines, rest = (rest + newlines.decode(block)).split("\n")
        yield from lines
        if len(rest) > MOST_CHARACTERS:
            yield rest
            rest = ""
    if rest:
        yield rest


def text_lines(text: str) -> Iterator[str]:
    return split_lines(text[start : start + BLOCK] for start in range(0, len(text), BLOCK))


def _as_windows_1252(line: str) -> str:
    return line.encode(errors="surrogateescape").decode("cp1252", errors="replace")


def decode(data: bytes) -> str:
    """A whole file as text, with plain line ends and no byte-order mark."""
    text = "".join(line + "\n" for line in read_lines(io.BytesIO(data)))
    return text.removeprefix(BYTE_ORDER_MARK)


def encode_like(old: bytes, text: str) -> bytes:
    """`text` with the encoding, byte-order mark and line ends of `old`."""
    encoding = unicode_encoding(old)
    old_text = old.decode(encoding, "surrogateescape" if encoding == "utf-8" else "replace")
    if line_end := re.search("\r\n?|\n", old_text):
        text = text.replace("\n", line_end[0])
    if old_text.startswith(BYTE_ORDER_MARK):
        text = BYTE_ORDER_MARK + text
    if _UNDECODED.search(old_text):
        with suppress(UnicodeEncodeError):  # a new name may need more than Windows-1252 has
            return text.encode("cp1252")
    return text.encode(encoding)
