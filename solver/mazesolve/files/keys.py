"""Lines that start with a key of a position but are not `key: value`, such as `last slide - f7`.

Titles and chat are passed over, and such a line must not go with them unnoticed. It is mended if
its meaning is plain, and is otherwise a `Doubt`.
"""

import re
import unicodedata
from typing import NamedTuple

from mazesolve.errors import quoted
from mazesolve.files.schema import POSITION_KEYS, position_key
from mazesolve.game.layout import COLOURS
from mazesolve.game.rules import PRESETS, SETTINGS
from mazesolve.typed import DASHES

_LONGEST_START = 200  # characters; the rest of a line does not decide what it is
_MOST_WORDS_BEFORE_A_VALUE = 3  # as in "rules used here are labyrinth"

# Cyrillic and Greek letters, and digits, that pass for Latin letters.
_LOOK_ALIKES = str.maketrans(
    "авсԁеһніјкморрԛѕтуυνхαβειηκμορτχζυıɡӏ",
    "abcdehhijkmoppqstyuvxabeinkmoptxzuigl",
)
_COLONS = ":\u2236\ua789\u02d0\u02f8\u0589\u05c3"
_LETTER_FORMS = {"i": "[il1]", "l": "[li1]", "o": "[o0]"}


def _loosely(name: str) -> str:
    """A pattern for `name` with any marks between its letters, and any gap between its words."""
    words = ([_LETTER_FORMS.get(char, char) for char in word] for word in re.split("[_-]", name))
    return r"[\W_]{0,3}".join(r"(?:[^\w\s]|_)?".join(letters) for letters in words)


_KEY = "|".join(f"(?P<{key}>{_loosely(key)})" for key in POSITION_KEYS)
_BULLETS = r"(?P<bullet>(?:[^\w#{/]|_){0,8}(?:\d{1,2}[.)] *)?)"
_START = re.compile(rf"\s*+{_BULLETS}(?:{_KEY})")
_SEPARATOR = re.compile(
    rf"""["']?\s*+(?:(?P<colon>[{_COLONS}])|[=;→⇒]+>?|(?<=\s)[{DASHES}]+>?|[{DASHES}]+>?(?=\s|$))"""
)

_SQUARE = r"\b[a-z]\d\b"
_COLOUR = rf"\b(?:{'|'.join(COLOURS)})\b"
_NAME = r"^\S+(?: \S+){0,2}$"
# What the value of each key looks like, as against the rest of a sentence.
_VALUES = {
    "format": r"^\d+$",
    "title": "",
    "rules": "|".join([r"\{", *map(_loosely, (*PRESETS, *SETTINGS, "scoring"))]),
    "board": r"^[|>][+-]?$|^\[|^[\W\d]{7}",
    "spare": r"^\S+$",
    "last_slide": rf"{_SQUARE}|^unknown$",
    "top_left": _COLOUR,
    "relics": rf"\{{|{_SQUARE}|\bspare\b",
    "players": rf"[\[{{]|{_COLOUR}",
    "teams": rf"[\[{{]|{_COLOUR}",
    "to_move": _NAME,
    "slides_made": r"\d",
    "finished_by": _NAME,
    "moves": rf"\[|{_SQUARE}|^(?:card|left) ",
    "puzzle": r"\{",
    "blind": r"\b(?:true|false|yes|no|on|off)$",
}
# Without one of these nothing changes, or its absence is an error of its own.
_SAFE_TO_SKIP = ("format", "title", "board", "spare", "players", "puzzle")


class Doubt(NamedTuple):
    """A line that starts like a key and is not read. If `is_grave`, the position depends on it."""

    key: str
    text: str
    is_grave: bool

    def __str__(self) -> str:
        advice = f'expected "key: value", as in "{self.key}: ..."'
        if self.is_grave:
            return f"cannot read {quoted(self.text)}: {advice}"
        return f'{quoted(self.text)} is passed over; start it with "{self.key}:" or with "#"'


def mended(line: str, *, may_have_bullet: bool) -> str | Doubt:
    """`line` as `key: value` if it plainly means that, and unchanged if it starts with no key."""
    plain = "".join(map(_plain, line[:_LONGEST_START]))
    start = _START.match(plain)
    if start is None or (start["bullet"] and not may_have_bullet):
        return line
    key = start.lastgroup or ""
    separator = _SEPARATOR.match(plain, start.end())
    cut = (separator or start).end()
    rest = re.split(r"\s#", plain[cut:])[0].strip()
    is_value = _is_value(key, rest)
    if separator and not start["bullet"] and (separator["colon"] or is_value or not rest):
        return f"{line[: start.start('bullet')]}{key}: {line[cut:].lstrip()}"
    following = line[start.end() : start.end() + 2]
    is_longer_word = following[:1].isalpha() and not following.istitle()
    if is_longer_word and (key in _SAFE_TO_SKIP or not is_value):
        return line  # such as "Boardgame"
    may_be_value = " " not in rest and key != "blind"  # "Blind game" is a title
    is_grave = key not in _SAFE_TO_SKIP and (is_value or may_be_value)
    return Doubt(key, line.strip(), is_grave)


def weighty_key(line: str) -> str | None:
    """The key of `line`, if the position would be another one without that line."""
    found = mended(line, may_have_bullet=False)
    if isinstance(found, Doubt):
        return found.key if found.is_grave else None
    key = position_key(found)
    if key is None or key in _SAFE_TO_SKIP:
        return None
    return key if _is_value(key, found.partition(":")[2].strip().lower()) else None


def _is_value(key: str, rest: str) -> bool:
    found = re.search(_VALUES[key], rest)
    return found is not None and len(rest[: found.start()].split()) <= _MOST_WORDS_BEFORE_A_VALUE


def _plain(char: str) -> str:
    """One character for one, without its width, accent, case or alphabet."""
    return unicodedata.normalize("NFKD", char)[0].lower()[0].translate(_LOOK_ALIKES)
