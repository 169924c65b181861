"""What a game record can hold: moves, and news from the table. `str` gives the notation."""

from dataclasses import dataclass
from typing import NamedTuple

from mazesolve.game.relics import Card
from mazesolve.game.squares import Square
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


News = TopCard | CardsLeft | TileFix | PawnFix
Entry = Move | News
