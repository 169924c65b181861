"""Players, and the cards that a player or a team holds."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import dataclass, replace

from mazesolve.errors import NotationError, quoted, suggestion
from mazesolve.game.relics import Card, folded
from mazesolve.game.squares import Square, tile_after
from mazesolve.ladder import BOTS, SIMPLE_BOTS, parse_level

HUMAN = "human"
HAND_SIZES = {1: 12, 2: 12, 3: 8, 4: 6}  # by the number of hands, so a team has 12


@dataclass(frozen=True, slots=True)
class Player:
    name: str
    home: Square
    at: Square
    side: int  # the index of its hand; partners share one
    level: int | None = None  # how well it is said to play; see `ladder`
    bot: str | None = None  # the bot that the program plays this seat as
    colour: str | None = None  # of its pawn, where its name and its home do not tell

    def standing_on(self, square: Square) -> Player:
        return Player(self.name, self.home, square, self.side, self.level, self.bot, self.colour)

    def played_by(self, bot: str | None) -> Player:
        """This seat once `bot`, or else a person, takes it. A bot brings its own level."""
        return self if bot == self.bot else replace(self, bot=bot, level=level_of_bot(bot))


def parse_bot(name: str) -> str | None:
    """A bot's name, or None for `human`. A file from somebody else must not name code to run."""
    names, word = (*BOTS, HUMAN), "".join(name.lower().split())
    if word not in names:
        hint = suggestion(name, names) or f"; the choices are {', '.join(names)}"
        raise NotationError(f"no bot {quoted(name)}{hint}")
    return None if word == HUMAN else word


def level_of_bot(bot: str | None) -> int | None:
    """The simple bots have no place on the ladder, so their moves have to tell."""
    return None if bot is None or bot in SIMPLE_BOTS else parse_level(bot)


def seat_named(players: Sequence[Player], name: str) -> int:
    names = [player.name for player in players]
    for seat, candidate in enumerate(names):
        if folded(candidate) == folded(name):
            return seat
    hint = suggestion(name, names) or f"; the players are {', '.join(map(quoted, names))}"
    raise NotationError(f"no player {quoted(name)}{hint}")


@dataclass(frozen=True, slots=True)
class Hand:
    cards: tuple[Card, ...] = ()  # the known ones, top first
    hidden: int = 0  # how many unseen cards lie under them
    collected: tuple[Card, ...] = ()

    @property
    def left(self) -> int:
        return len(self.cards) + self.hidden

    def after(self, arrow: Square) -> Hand:
        """This hand after a push: a card that points at a tile follows it."""

        def follow(cards: tuple[Card, ...]) -> tuple[Card, ...]:
            return tuple(c if isinstance(c, str) else tile_after(c, arrow) for c in cards)

        return Hand(follow(self.cards), self.hidden, follow(self.collected))

    def collecting(self, card: Card) -> Hand:
        """This hand after `card`, a known one or else a hidden one, is collected."""
        rest = tuple(other for other in self.cards if other != card)
        return Hand(rest, self.hidden - (card not in self.cards), (*self.collected, card))


def rivals_of(players: Sequence[Player], seat: int) -> list[int]:
    """The seats of the other sides, in the order that they play after `seat`."""
    later = [*range(seat + 1, len(players)), *range(seat)]
    return [other for other in later if players[other].side != players[seat].side]
