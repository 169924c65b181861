"""What a position file may hold: its keys, and its limits."""

import re

from mazesolve.typed import squeezed

FORMAT = 3  # `writing.format_of` says what each format adds

REQUIRED_KEYS = ("board", "spare", "players")
NEEDS = 'a position needs the keys "board:", "spare:" and "players:"'
POSITION_KEYS = (
    *("format", "title", "rules", "board", "spare", "last_slide", "top_left", "relics"),
    *("players", "teams", "to_move", "slides_made", "finished_by", "moves", "puzzle"),
    "blind",
)
HAND_KEYS = ("cards", "hidden_cards", "collected")
PLAYER_KEYS = ("name", "home", "at", *HAND_KEYS, "colour", "level", "bot")
TEAM_KEYS = ("players", *HAND_KEYS)
MOVE_KEYS = ("move", "hint")
UNKNOWN, AT_LEAST = "unknown", "at least "  # of `last_slide` and `slides_made`

# A line that starts with a key, whether a known one or not.
KEY_LINE = re.compile(r""" *+["']?(?P<key>[^\W\d][\w -]{0,40})["']? *:(?P<value>.*)""")


_POSITION_KEY = {squeezed(key): key for key in POSITION_KEYS}


def position_key(line: str) -> str | None:
    """The key of a position that `line` starts with, if any."""
    found = KEY_LINE.match(line)
    return _POSITION_KEY.get(squeezed(found["key"])) if found else None


# The most that one position may hold. Each is far above real use; a file has no limit.
MOST_CHARACTERS = 500_000
MOST_VALUES = 60_000  # keys, texts, lists and mappings, with every alias counted in full
MOST_NESTING = 10
MOST_ENTRIES = 10_000  # in `moves`
LONGEST_NAME = 100  # of a player or a relic
