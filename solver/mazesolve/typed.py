"""Keys, numbers and switches as people type them, in a file or after a flag."""

import re
from functools import lru_cache

from mazesolve.errors import MazeError, quoted

LARGEST_NUMBER = 1_000_000

# What keyboards, input methods and word processors give for "-" and "|". The hyphen comes first,
# so that either can stand between the brackets of a pattern.
DASHES = (
    "-\u2010\u2011\u2012\u2013\u2014\u2015\u2043\u2212\u02d7\u058a\u05be\u0640\u23af\u2796"
    "\u2e3a\u2e3b\u30fc\u3161\u4e00\ufe58\ufe63\uff0d\uff70\uffda"
)
BARS = (
    "|\u00a6\u01c0\u01c1\u05c0\u0964\u2016\u2223\u2225\u23d0\u2758\u2759\u275a\u3163\u4e28"
    "\ufe31\ufe32\ufe33\uff5c\uffdc\uffe4\uffe8"
)

_FULL_WIDTH = 0xFF01 - ord("!")
_NARROW = {
    **{code + _FULL_WIDTH: code for code in range(ord("!"), ord("~") + 1)},
    **str.maketrans("\u3001\uff64\u3002\uff61\u3010\u3011\u2236\ufe55\ua789", ",,..[]:::"),
}
_BOOLEANS = {"true": True, "yes": True, "on": True, "false": False, "no": False, "off": False}
_INTEGER = re.compile(r"([+-]?(?:[0-9]{1,18}|[0-9]{1,3}(?:,[0-9]{3}){1,5}))(?:\.0)?")


def narrowed(text: str) -> str:
    """`text` with ASCII for the full-width forms that East Asian keyboards give."""
    return text if text.isascii() else text.translate(_NARROW)


@lru_cache(maxsize=256)
def squeezed(key: str) -> str:
    """What is the same in `last_slide`, `Last Slide` and `last-slide`."""
    return re.sub(f"[{DASHES}_ ]", "", key.casefold())


def parse_integer(label: str, text: str, least: int, most: int = LARGEST_NUMBER) -> int:
    found = _INTEGER.fullmatch(re.sub(f"^[{DASHES}]", "-", narrowed(text).strip()))
    if not found or not least <= (number := int(found[1].replace(",", ""))) <= most:
        raise _mismatch(label, text, f"a whole number from {least:,} to {most:,}")
    return number


def parse_boolean(label: str, text: str) -> bool:
    answer = _BOOLEANS.get(text.strip().lower())
    if answer is None:
        raise _mismatch(label, text, "true or false")
    return answer


def _mismatch(label: str, text: str, expected: str) -> MazeError:
    return MazeError(f"{label} is {quoted(text) if text else 'empty'}, needs {expected}")
