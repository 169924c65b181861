"""From bytes to text, whatever editor saved it. A byte-order mark stays in the text."""

import codecs
import io
import math
from collections.abc import Iterable, Iterator

from mazesolve.files.schema import MOST_CHARACTERS

BLOCK = 1 << 16
_ENCODINGS = ["utf_8", "utf_16_le", "utf_16_be", "utf_32_le", "utf_32_be", "cp1252"]


def encoding_of(data: bytes) -> str:
    from charset_normalizer import from_bytes

    # To the library a board looks like noise, so no threshold of noise may rule an encoding out.
    match = from_bytes(
        data, cp_isolation=_ENCODINGS, threshold=math.inf, preemptive_behaviour=False
    ).best()
    return match.encoding if match else "utf_8"


def read_blocks(stream: io.BufferedIOBase) -> Iterator[str]:
    """The text of `stream`, as it arrives. Plain ASCII at its start leaves the encoding open."""
    blocks = iter(lambda: stream.read1(BLOCK), b"")
    for block in blocks:
        if block.isascii() and b"\0" not in block:
            yield block.decode()
            continue
        if not block[-1:].isascii():  # it may end within a character
            block += stream.readline(BLOCK)
        decoder = codecs.getincrementaldecoder(encoding_of(block))("replace")
        yield decoder.decode(block)
        yield from map(decoder.decode, blocks)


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
