"""Measuring and fitting text. A size is the height of the font, in tile widths."""

from functools import cache, lru_cache

from matplotlib.font_manager import FontProperties, findfont, get_font, get_font_names
from matplotlib.textpath import text_to_path

from mazesolve.errors import printable

_FAMILY = "DejaVu Sans"  # it comes with matplotlib, so a picture is the same on every machine
# It lacks the scripts of East Asia. Most machines have one of these for them.
_FALLBACKS = (
    *("Noto Sans CJK JP", "Droid Sans Fallback", "WenQuanYi Zen Hei"),
    *("Hiragino Sans", "Arial Unicode MS", "Microsoft YaHei", "Malgun Gothic"),
)
_MEASURING_SIZE = 100
_LONGEST_TEXT = 1000
_SMALLEST_SHARE = 0.75  # text shrinks this far before it is cut short


def font(text: str, bold: bool) -> FontProperties:
    """The font for a `legible` text. One that needs a fallback is never bold."""
    if _characters(_FAMILY).issuperset(text):
        return _font([_FAMILY], bold)
    return _font([_FAMILY, *_fallbacks()], False)


def legible(text: str) -> str:
    """`text` with control characters, and those that no font has, spelled out."""
    return "".join(map(_legible_character, printable(text[:_LONGEST_TEXT])))


def width_of(text: str, size: float, bold: bool = False) -> float:
    return size * _unit_width(text, bold)


def fitted(text: str, size: float, room: float, bold: bool = False) -> tuple[str, float]:
    """The text and size to use so that it is at most `room` wide."""
    text = legible(text)
    if width_of(text, size, bold) <= room:
        return text, size
    size = max(size * _SMALLEST_SHARE, room / _unit_width(text, bold) * 0.999)
    return _clipped(text, size, room, bold), size


def wrapped(text: str, size: float, room: float, most_lines: int, bold: bool) -> list[str]:
    """`text` in lines of at most `room`. What does not fit is cut short."""
    lines: list[str] = []
    for word in legible(text).split():
        is_last = len(lines) == most_lines
        if lines and (is_last or width_of(f"{lines[-1]} {word}", size, bold) <= room):
            lines[-1] += f" {word}"
        else:
            lines.append(word)
    return [_clipped(line, size, room, bold) for line in lines]


def _clipped(text: str, size: float, room: float, bold: bool) -> str:
    if width_of(text, size, bold) <= room:
        return text
    kept = 0
    while width_of(f"{text[: kept + 1]}…", size, bold) <= room:
        kept += 1
    return f"{text[:kept].rstrip()}…"


@lru_cache(maxsize=4096)
def _unit_width(text: str, bold: bool) -> float:
    width, _, _ = text_to_path.get_text_width_height_descent(text, font(text, bold), False)
    return float(width) / _MEASURING_SIZE


def _font(families: list[str], bold: bool) -> FontProperties:
    weight = "bold" if bold else "normal"
    return FontProperties(family=families, style="normal", weight=weight, size=_MEASURING_SIZE)


def _legible_character(char: str) -> str:
    is_known = any(char in _characters(family) for family in (_FAMILY, *_fallbacks()))
    return char if is_known else ascii(char)[1:-1]


@cache
def _fallbacks() -> list[str]:
    installed = get_font_names()
    return [family for family in _FALLBACKS if family in installed]


@cache
def _characters(family: str) -> frozenset[str]:
    """Those that `family` has in every weight that is used."""
    weights = (False, True) if family == _FAMILY else (False,)
    codes = (get_font(findfont(_font([family], bold))).get_charmap() for bold in weights)
    return frozenset.intersection(*(frozenset(map(chr, some)) for some in codes))
