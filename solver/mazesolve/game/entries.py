"""What a game record can hold: moves, news and catching up. `str` gives the notation."""

from collections.abc import Iterable, Mapping
from dataclasses import dataclass, field
from itertools import groupby
from typing import NamedTuple

from mazesolve.game.board import Board
from mazesolve.game.relics import Card
from mazesolve.game.rules import Rules, rules_text
from mazesolve.game.squares import LOOSE_PLACES, PLACES, Square
from mazesolve.game.tiles import Tile


class Move(NamedTuple):
    """Push the spare in at `arrow`, lying as `tile`, and end the walk on `end`."""

    arrow: Square
    tile: Tile
    end: Square
    collects: Card | None = None  # needed only for a hidden card, or to choose among several

    def __str__(self) -> str:
        claim = "" if self.collects is None else f"+{self.collects}"
        return f"{self.arrow}:{self.tile}:{self.end}{claim}"


class HintedMove(Move):
    """A move that a hint gave. It equals the plain move, and a file marks it with a key."""

    __slots__ = ()


@dataclass(frozen=True, slots=True)
class TopCard:
    player: str
    card: Card
    place: Square | None = None

    def __str__(self) -> str:
        return f"card {self.player} {self.card}" + ("" if self.place is None else f" {self.place}")


@dataclass(frozen=True, slots=True)
class CardsLeft:
    player: str
    count: int

    def __str__(self) -> str:
        return f"left {self.player} {self.count}"


@dataclass(frozen=True, slots=True)
class TileFix:
    place: Square
    tile: Tile

    def __str__(self) -> str:
        return f"tile {self.place} {self.tile}"


@dataclass(frozen=True, slots=True)
class PawnFix:
    player: str
    square: Square

    def __str__(self) -> str:
        return f"pawn {self.player} {self.square}"


@dataclass(frozen=True, slots=True)
class Push:
    """A turn of which only the push is known. The pawn stays on its tile and collects nothing."""

    arrow: Square
    tile: Tile

    def __str__(self) -> str:
        return f"push {self.arrow} {self.tile}"


@dataclass(frozen=True, slots=True)
class BoardFix:
    tiles: tuple[Tile, ...]  # one for each of `LOOSE_PLACES`

    def laid_on(self, board: Board) -> Board:
        loose = dict(zip(LOOSE_PLACES, self.tiles, strict=True))
        return Board(tuple(loose.get(place, board[place]) for place in PLACES))

    def __str__(self) -> str:
        return _board_text(LOOSE_PLACES, self.tiles)


def _board_text(places: Iterable[Square], tiles: Iterable[Tile]) -> str:
    rows = groupby(zip(places, tiles, strict=True), key=lambda pair: pair[0].row)
    return " ".join(["board", *("".join(tile.key for _, tile in row) for _, row in rows)])


@dataclass(frozen=True, slots=True)
class RelicFix:
    card: Card
    place: Square

    def __str__(self) -> str:
        return f"relic {self.card} {self.place}"


@dataclass(frozen=True, slots=True)
class TurnFix:
    player: str  # who is to move
    last_slide: Square | None = None  # None leaves it as it is
    slides_made: int | None = None

    def __str__(self) -> str:
        parts = ("turn", self.player, self.last_slide, self.slides_made)
        return " ".join(str(part) for part in parts if part is not None)


@dataclass(frozen=True, slots=True)
class RulesFix:
    rules: Rules  # from now on

    def __str__(self) -> str:
        return f"rules {rules_text(self.rules)}"


@dataclass(frozen=True, slots=True, kw_only=True)
class TableNow:
    """The table as it is now, for `catching_up`. Players are given by name.

    With `missed=0` it only corrects, and all that it leaves out stays. After missed turns it needs
    the board, the pawns and the cards left, and anything else that it leaves out becomes unknown.
    """

    missed: int | None = None  # how many turns; None if there were some, but nobody counted
    board: Board | None = None
    pawns: Mapping[str, Square] = field(default_factory=dict)
    cards_left: Mapping[str, int] = field(default_factory=dict)
    # In these two, a card is as the position knew it: a name, or the square where its tile was.
    collected: Mapping[str, tuple[Card, ...]] = field(default_factory=dict)  # in the missed turns
    places: Mapping[Card, Square] = field(default_factory=dict)  # where each relic is now
    # The goal of a player, or its cards under free_order. A square means the tile there now.
    cards: Mapping[str, tuple[Card, ...]] = field(default_factory=dict)
    to_move: str | None = None
    last_slide: Square | None = None
    slides_made: int | None = None  # in the whole game
    finished_by: str | None = None

    def __str__(self) -> str:
        single = {
            "missed": self.missed,
            "turn": self.to_move,
            "last": self.last_slide,
            "slides": self.slides_made,
            "finished": self.finished_by,
        }
        parts = [
            "catchup",
            *(f"{word} {value}" for word, value in single.items() if value is not None),
            *([_board_text(PLACES, self.board.tiles)] if self.board else []),
            *(PawnFix(*pawn) for pawn in self.pawns.items()),
            *(CardsLeft(*count) for count in self.cards_left.items()),
            *(f"took {name} {c}" for name, cards in self.collected.items() for c in cards or "-"),
            *(RelicFix(*relic) for relic in self.places.items()),
            *(TopCard(name, card) for name, cards in self.cards.items() for card in cards),
        ]
        return "; ".join(map(str, parts))


CatchUp = Push | BoardFix | RelicFix | TurnFix | TableNow
News = TopCard | CardsLeft | TileFix | PawnFix | RulesFix | CatchUp
Turn = Move | Push
Entry = Move | News
