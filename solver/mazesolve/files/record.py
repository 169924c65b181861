"""One position of a file, with the game that was played from it."""

from __future__ import annotations

from dataclasses import dataclass
from typing import TYPE_CHECKING

from mazesolve.game.entries import Entry
from mazesolve.game.position import Position

if TYPE_CHECKING:
    from mazesolve.game.puzzle import Puzzle


@dataclass(frozen=True, slots=True, kw_only=True)
class Record:
    file: str
    line: int  # where the position starts
    start: Position
    entries: tuple[Entry, ...]
    position: Position  # after the entries
    warnings: tuple[str, ...] = ()  # each begins with its file and line
    puzzle: Puzzle | None = None
