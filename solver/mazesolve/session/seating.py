"""Which seats are bots, and what the screen may show. A comment in the file remembers both."""

from __future__ import annotations

import json
import re
from collections.abc import Iterable, Mapping
from dataclasses import dataclass, field

from mazesolve.errors import IllegalMoveError, MazeError, quoted, suggestion
from mazesolve.game.entries import BoardFix, CardsLeft, Entry, TopCard
from mazesolve.game.position import Position
from mazesolve.ladder import BOTS

HUMAN = "human"
DEFAULT_BOT = "best"
_LEAD = "# mazesolve play: "
_COMMENT = re.compile(rf"^{_LEAD}(.*)\n?", re.MULTILINE)


@dataclass(frozen=True, slots=True)
class Seating:
    bots: Mapping[str, str] = field(default_factory=dict)  # by the player's name
    blind: bool = False  # everybody sees only what the rules allow

    @staticmethod
    def noted_in(text: str, position: Position) -> Seating | None:
        found = _COMMENT.search(text)
        if found is None:
            return None
        try:
            noted = json.loads(found[1])
            choices = [f"{name}={bot}" for name, bot in noted["bots"].items()]
            return Seating(blind=bool(noted["blind"])).changed(position, choices, blind=False)
        except (ValueError, LookupError, TypeError, AttributeError, RecursionError) as error:
            cause = f" ({error})" if isinstance(error, MazeError) else ""
            raise MazeError(
                f'cannot read the comment "{_LEAD}..."{cause}; delete it, and use --bot or --blind'
            ) from None

    def noted(self, text: str) -> str:
        """The text of a file, with the comment that `noted_in` reads. JSON has no comments."""
        if self == Seating() or text.lstrip().startswith(("{", "[")):
            return text
        note = json.dumps({"blind": self.blind, "bots": self.bots})
        line = f"{_LEAD}{note}\n"
        return _COMMENT.sub(lambda _: line, text) if _COMMENT.search(text) else line + text

    def flags_beyond(self, noted: Seating) -> list[str]:
        """The flags that turn the `noted` seating into this one."""
        seats = {**dict.fromkeys(noted.bots, HUMAN), **self.bots}
        changed = [f"{name}={bot}" for name, bot in seats.items() if noted.bots.get(name) != bot]
        flags = [word for choice in changed for word in ("--bot", choice)]
        return flags or ["--blind"] * (self.blind and not noted.blind)

    def changed(self, position: Position, choices: Iterable[str], *, blind: bool) -> Seating:
        """This seating after the flags `--bot PLAYER[=BOT]` and `--blind`."""
        bots = dict(self.bots)
        for choice in choices:
            name, bot = split_choice(choice)
            bots[position.players[position.seat_of(name)].name] = _checked(bot)
        bots = {name: bot for name, bot in bots.items() if bot != HUMAN}
        return Seating(bots, self.blind or blind or bool(bots))

    def check_entry(self, start: Position, entry: Entry) -> None:
        """News of cards that lie face down in the file could only cheat, or give them away."""
        is_dealt = self.blind and not any(hand.hidden for hand in start.hands)
        if is_dealt and isinstance(entry, TopCard | CardsLeft):
            raise IllegalMoveError(
                "the cards of this game are dealt in the file, and stay as dealt"
            )
        if is_dealt and isinstance(entry, BoardFix):
            raise IllegalMoveError(
                "this game is dealt in the file, and a new board would lose its relics; "
                'type each missed turn, or "push b1 7"'
            )

    def people(self, position: Position) -> list[int]:
        """The seats that no bot plays, in turn order from the mover."""
        count = len(position.players)
        seats = ((position.to_move + step) % count for step in range(count))
        return [seat for seat in seats if position.players[seat].name not in self.bots]

    def view(self, position: Position) -> Position:
        """What the screen shows and a hint uses: the view of the next person to move."""
        if not self.blind:
            return position
        return position.seen_by(next(iter(self.people(position)), position.to_move))


def split_choice(choice: str) -> tuple[str, str]:
    name, equals, bot = choice.rpartition("=")
    return (name, bot) if equals else (choice, DEFAULT_BOT)


def _checked(bot: str) -> str:
    # Only these names: a file from somebody else must not be able to name code to run.
    names = (*BOTS, HUMAN)
    if bot.lower() not in names:
        hint = suggestion(bot, names) or f"; the choices are {', '.join(names)}"
        raise MazeError(f"no bot {quoted(bot)}{hint}")
    return bot.lower()
