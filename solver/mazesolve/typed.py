"""Keys, numbers and switches as people type them, in a file or after a flag."""

import re
from functools import lru_cache

from mazesolve.errors import MazeError, quoted

LARGEST_NUMBER = 1_000_000

_BOOLEANS = {"true": True, "yes": True, "on": True, "false": False, "no": False, "off": False}
_INTEGER = re.compile(r"([+-]?(?:[0-9]{1,18}|[0-9]{1,3}(?:,[0-9]{3}){1,5}))(?:\.0)?")


@lru_cache(maxsize=256)
def squeezed(key: str) -> str:
    """What is the same in `last_slide`, `Last Slide` and `last-slide`."""
    return key.casefold().replace("_", "").replace("-", "").replace(" ", "")


def parse_integer(label: str, text: str, least: int, most: int = LARGEST_NUMBER) -> int:
    found = _INTEGER.fullmatch(text.strip().replace("\N{MINUS SIGN}", "-"))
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
