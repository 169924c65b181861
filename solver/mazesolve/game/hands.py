"""Players, and the cards that a player or a team holds."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import dataclass

from mazesolve.errors import NotationError, quoted, suggestion
from mazesolve.game.relics import Card, folded
from mazesolve.game.squares import Square, tile_after

HAND_SIZES = {1: 12, 2: 12, 3: 8, 4: 6}  # by the number of hands, so a team has 12


@dataclass(frozen=True, slots=True)
class Player:
    name: str
    home: Square
    at: Square
    side: int  # the index of its hand; partners share one
    level: int | None = None  # how well it is said to play; see `ladder`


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
        """This hand after a slide: a card that points at a tile follows it."""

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
