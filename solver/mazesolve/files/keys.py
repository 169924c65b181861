"""The keys of a position file, and how a typed key is recognised."""

import re
from functools import lru_cache

FORMAT = 1

REQUIRED_KEYS = ("board", "spare", "players")
POSITION_KEYS = (
    *("format", "title", "rules", "board", "spare", "last_slide", "top_left", "relics"),
    *("players", "teams", "to_move", "slides_made", "finished_by", "moves", "puzzle"),
)
HAND_KEYS = ("cards", "hidden_cards", "collected")
PLAYER_KEYS = ("name", "home", "at", *HAND_KEYS)
TEAM_KEYS = ("players", *HAND_KEYS)

# A line that starts with a key, whether a known one or not.
KEY_LINE = re.compile(r""" *+["']?(?P<key>[^\W\d][\w -]{0,40})["']? *:(?P<value>.*)""")


@lru_cache(maxsize=256)
def squeezed(key: str) -> str:
    """What is the same in `last_slide`, `Last Slide` and `last-slide`."""
    return key.casefold().replace("_", "").replace("-", "").replace(" ", "")


_POSITION_KEY = {squeezed(key): key for key in POSITION_KEYS}


def position_key(line: str) -> str | None:
    """The key of a position that `line` starts with, if any."""
    found = KEY_LINE.match(line)
    return _POSITION_KEY.get(squeezed(found["key"])) if found else None
