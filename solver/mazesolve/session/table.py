"""The table as it is now, for a player who has missed some turns, as entries of the record."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field

from mazesolve.game.board import Board
from mazesolve.game.entries import BoardFix, CardsLeft, Entry, PawnFix, RelicFix, Turn, TurnFix
from mazesolve.game.position import Position
from mazesolve.game.relics import Card
from mazesolve.game.squares import LOOSE_PLACES, Square


@dataclass(frozen=True, slots=True, kw_only=True)
class TableNow:
    """What is left out stays as it was. Players are given by name."""

    board: Board
    pawns: Mapping[str, Square] = field(default_factory=dict)
    cards_left: Mapping[str, int] = field(default_factory=dict)
    places: Mapping[Card, Square] = field(default_factory=dict)  # see `cards_to_find`
    to_move: str | None = None
    last_slide: Square | None = None
    slides_made: int | None = None

    def entries(self, before: Position) -> list[Entry]:
        """From a `board` to a `turn`, which `undo` takes back together."""
        pawns = [
            PawnFix(name, square)
            for name, square in self.pawns.items()
            if before.players[before.seat_of(name)].at != square
        ]
        board = BoardFix(tuple(self.board[place] for place in LOOSE_PLACES))
        turn = TurnFix(self.to_move or before.mover.name, self.last_slide, self.slides_made)
        return [board, *pawns, *self._counts(before), *self._relics(), turn]

    def cards_to_find(self, before: Position) -> list[Card]:
        """The known cards, still in a hand, whose relics may have been shifted."""
        if self.board == before.board:
            return []
        for count in self._counts(before):
            before = before.play(count)
        held = (card for hand in before.hands for card in hand.cards)
        return [card for card in held if not before.place_of(card).is_fixed]

    def _counts(self, before: Position) -> list[CardsLeft]:
        return [
            CardsLeft(name, count)
            for name, count in self.cards_left.items()
            if before.hand_of(before.seat_of(name)).left != count
        ]

    def _relics(self) -> list[RelicFix]:
        """Each fix swaps two places, so a card that points at a tile may have a new name."""
        fixes: list[RelicFix] = []
        for card, place in sorted(self.places.items(), key=lambda item: isinstance(item[0], str)):
            for earlier in fixes:
                card = earlier.card if card == earlier.place else card
            if card != place:
                fixes.append(RelicFix(card, place))
        return fixes


def start_of_last_change(entries: Sequence[Entry]) -> int:
    """The index of the last entry, or of the first of a `TableNow` that ends with it."""
    if isinstance(entries[-1], TurnFix):
        for index in reversed(range(len(entries) - 1)):
            if isinstance(entries[index], BoardFix):
                return index
            if isinstance(entries[index], Turn | TurnFix):
                break
    return len(entries) - 1
