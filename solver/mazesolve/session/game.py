"""A game in progress: every position since the start, and the puzzle that it may be."""

from __future__ import annotations

from dataclasses import dataclass, replace
from functools import cached_property
from itertools import accumulate
from typing import TYPE_CHECKING, Any

from mazesolve.errors import IllegalMoveError
from mazesolve.game.entries import BoardFix, CardsLeft, Entry, Move, RelicFix, TableNow, TopCard
from mazesolve.game.notation import parse_entry
from mazesolve.game.position import Position
from mazesolve.game.relics import FIXED_RELICS
from mazesolve.game.rules import NO_CONDITIONS, Conditions

if TYPE_CHECKING:
    from mazesolve.files.reading import Record
    from mazesolve.game.puzzle import Puzzle
    from mazesolve.puzzles.attempt import Ruling


@dataclass(frozen=True)
class Game:
    positions: tuple[Position, ...]  # the start, then the one after each entry
    entries: tuple[Entry, ...]
    puzzle: Puzzle | None

    @staticmethod
    def of(record: Record) -> Game:
        return Game((), record.entries, record.puzzle).from_start(record.start)

    def from_start(self, start: Position) -> Game:
        """The same moves from `start`, which may seat other people and bots."""
        return replace(
            self, positions=tuple(accumulate(self.entries, Position.play, initial=start))
        )

    @property
    def start(self) -> Position:
        return self.positions[0]

    @property
    def position(self) -> Position:
        return self.positions[-1]

    @cached_property
    def verdict(self) -> Ruling | None:
        if self.puzzle is None:
            return None
        from mazesolve.puzzles import attempt

        return attempt.ruling(self.puzzle, self.start, self.entries)

    @property
    def is_decided(self) -> bool:
        return self.position.is_over or (self.verdict is not None and self.verdict.state != "open")

    @property
    def conditions(self) -> Conditions:
        """What a puzzle forbids the player who solves it."""
        return self.puzzle.conditions if self.puzzle else NO_CONDITIONS

    @property
    def is_dealt(self) -> bool:
        """Whether every card lies face down in the file, so that no real table is followed."""
        return self.start.blind and not any(hand.hidden for hand in self.start.hands)

    def after(self, entry: Entry) -> Game:
        if not isinstance(entry, Move):  # with names as the file will give them back
            entry = parse_entry(str(entry), self.position)
            self.check_news(entry)
        if self.puzzle is not None:
            from mazesolve.puzzles import attempt

            attempt.check_entry(self.puzzle, self.start, self.entries, entry)
        position = self.position.play(entry)
        if isinstance(entry, Move) and not _needs_claim(self.position, entry, position):
            entry = entry._replace(collects=None)
        return Game((*self.positions, position), (*self.entries, entry), self.puzzle)

    def check_news(self, entry: Entry) -> None:
        """Refuse a new entry that cannot be right, although a stored record may hold its like."""
        if self.is_dealt and isinstance(entry, TopCard | CardsLeft):
            raise IllegalMoveError(
                "the cards of this game are dealt in the file, and stay as dealt"
            )
        if self.is_dealt and isinstance(entry, BoardFix | TableNow):
            raise IllegalMoveError(
                "this game is dealt in the file, and a new board would lose its relics; "
                'type each missed turn, or "push b1 7"'
            )
        if isinstance(entry, RelicFix | TopCard) and entry.card in FIXED_RELICS:
            place = self.position.relics.get(str(entry.card))
            if place is not None and place.is_fixed and entry.place not in (None, place):
                reason = f"the {entry.card} is printed on {place}, and a fixed relic never moves"
                raise IllegalMoveError(reason, entry)

    def up_to(self, count: int) -> Game:
        """The game after its first `count` entries."""
        return replace(self, positions=self.positions[: count + 1], entries=self.entries[:count])

    def to_dict(self) -> dict[str, Any]:
        position = self.position
        facts: dict[str, Any] = {
            "winner": position.winner,
            "scores": position.scores(),
            "over": position.is_over,
            "to_move": None if position.is_over else position.mover.name,
            "slides_made": None if position.slides_unknown else position.slides_made,
            "cards_left": {p.name: position.hands[p.side].left for p in position.players},
            "moves": [str(entry) for entry in self.entries],
        }
        if self.verdict is not None:
            facts["puzzle"] = {"state": str(self.verdict.state), "reason": self.verdict.reason}
        return facts


def _needs_claim(before: Position, move: Move, after: Position) -> bool:
    """Whether the move means something else without its `+card`."""
    try:
        return move.collects is not None and before.play(move._replace(collects=None)) != after
    except IllegalMoveError:
        return True
