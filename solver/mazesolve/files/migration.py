"""Files in formats 1 and 2, which kept the seating and the marks of hints in comments.

They are read as if those comments were the keys of format 3, and the next save writes the keys.
"""

import json
from collections.abc import Sequence
from dataclasses import replace

from mazesolve.errors import MazeError
from mazesolve.files.nodes import Node
from mazesolve.files.splitting import Document
from mazesolve.game.entries import BoardFix, Entry, Turn, TurnFix
from mazesolve.game.hands import parse_bot
from mazesolve.game.position import Position

LAST_FORMAT_WITH_COMMENTS = 2
SEATING_COMMENT = "# mazesolve play: "  # then {"blind": true, "bots": {"blue": "casual"}}
HINT_COMMENT = "# hint"  # at the end of the line of a move


def seated(start: Position, document: Document) -> Position:
    """The start of a game, with the seating that a comment remembers, if one does."""
    comments = (item for item in enumerate(document.lines) if item[1].startswith(SEATING_COMMENT))
    index, comment = next(comments, (0, None))
    if comment is None:
        return start
    try:
        noted = json.loads(comment.removeprefix(SEATING_COMMENT))
        start = start.with_bots({name: parse_bot(bot) for name, bot in noted["bots"].items()})
        has_bots = any(player.bot for player in start.players)
        return replace(start, blind=start.blind or bool(noted["blind"]) or has_bots)
    except (ValueError, LookupError, TypeError, AttributeError, RecursionError) as error:
        cause = f" ({error})" if isinstance(error, MazeError) else ""
        advice = 'write "blind: true", and "bot:" under a player, instead'
        message = f'cannot read the comment "{SEATING_COMMENT}..."{cause}; {advice}'
        raise document.error(message, index) from None


def is_hinted(move: Node) -> bool:
    return move.source.lines[move.line - move.source.first_line].endswith(HINT_COMMENT)


def entry_before(entry: Entry, position: Position, earlier: Sequence[Entry]) -> Entry | None:
    """The entry to put before a push that would now be refused as a reverse, if one is needed.

    In the older formats every `board` entry lifted the ban, even one that fixed a single tile.
    """
    if not isinstance(entry, Turn) or entry.arrow != position.banned_arrow:
        return None
    latest = next(
        (other for other in reversed(earlier) if isinstance(other, Turn | BoardFix)), None
    )
    return TurnFix(position.mover.name, entry.arrow) if isinstance(latest, BoardFix) else None
