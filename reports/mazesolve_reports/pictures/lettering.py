"""Measuring and fitting text. A size is the height of the font, in tile widths."""

from functools import cache, lru_cache

from matplotlib.font_manager import FontProperties, findfont, get_font
from matplotlib.textpath import text_to_path

from mazesolve.errors import printable

FAMILY = "DejaVu Sans"  # it comes with matplotlib, so a picture is the same on every machine
_MEASURING_SIZE = 100
_LONGEST_TEXT = 1000
_SMALLEST_SHARE = 0.75  # text shrinks this far before it is cut short


def font(bold: bool) -> FontProperties:
    weight = "bold" if bold else "normal"
    return FontProperties(family=FAMILY, style="normal", weight=weight, size=_MEASURING_SIZE)


def legible(text: str) -> str:
    """`text` with control characters, and those that the font lacks, spelled out."""
    known = _characters()
    return "".join(
        char if ord(char) in known else ascii(char)[1:-1]
        for char in printable(text[:_LONGEST_TEXT])
    )


def width_of(text: str, size: float, bold: bool = False) -> float:
    return size * _unit_width(text, bold)


def fitted(text: str, size: float, room: float, bold: bool = False) -> tuple[str, float]:
    """The text and size to use so that it is at most `room` wide."""
    text = legible(text)
    if width_of(text, size, bold) <= room:
        return text, size
    size = max(size * _SMALLEST_SHARE, room / _unit_width(text, bold) * 0.999)
    return _clipped(text, size, room, bold), size


def wrapped(text: str, size: float, room: float, most_lines: int) -> list[str]:
    """`text` in lines of at most `room`. What does not fit is cut short."""
    lines: list[str] = []
    for word in legible(text).split():
        if lines and (len(lines) == most_lines or width_of(f"{lines[-1]} {word}", size) <= room):
            lines[-1] += f" {word}"
        else:
            lines.append(word)
    return [_clipped(line, size, room, False) for line in lines]


def _clipped(text: str, size: float, room: float, bold: bool) -> str:
    if width_of(text, size, bold) <= room:
        return text
    kept = 0
    while width_of(f"{text[: kept + 1]}…", size, bold) <= room:
        kept += 1
    return f"{text[:kept].rstrip()}…"


@lru_cache(maxsize=4096)
def _unit_width(text: str, bold: bool) -> float:
    width, _, _ = text_to_path.get_text_width_height_descent(text, font(bold), ismath=False)
    return float(width) / _MEASURING_SIZE


@cache
def _characters() -> frozenset[int]:
    regular, bold = (get_font(findfont(font(bold))).get_charmap() for bold in (False, True))
    return frozenset(regular.keys() & bold.keys())
