"""What a game record can hold: moves, news and catching up. `str` gives the notation."""

from dataclasses import dataclass
from itertools import groupby
from typing import NamedTuple

from mazesolve.game.relics import Card
from mazesolve.game.squares import LOOSE_PLACES, Square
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
    """A move that a hint gave. It equals the plain move, and a file marks it with a comment."""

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
    """A turn of which only the slide is known. The pawn stays on its tile and collects nothing."""

    arrow: Square
    tile: Tile

    def __str__(self) -> str:
        return f"push {self.arrow} {self.tile}"


@dataclass(frozen=True, slots=True)
class BoardFix:
    tiles: tuple[Tile, ...]  # one for each of `LOOSE_PLACES`

    def __str__(self) -> str:
        rows = groupby(zip(LOOSE_PLACES, self.tiles, strict=True), key=lambda pair: pair[0].row)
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


News = TopCard | CardsLeft | TileFix | PawnFix
CatchUp = Push | BoardFix | RelicFix | TurnFix
Turn = Move | Push
Entry = Move | News | CatchUp
