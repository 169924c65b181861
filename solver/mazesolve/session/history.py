"""A game in which every step can be undone and redone, and an open question stays open.

A step is an entry with the bots' moves that follow it, or the answer to a question of `following`.
"""

from __future__ import annotations

from collections.abc import Sequence
from copy import copy
from typing import NamedTuple

from mazesolve.errors import MazeError
from mazesolve.game.entries import Entry, HintedMove, Move
from mazesolve.game.notation import parse_entry
from mazesolve.session import following
from mazesolve.session.game import Game
from mazesolve.session.session import Awaiting, Event, NotSaved, Session


class Declined(NamedTuple):
    """A question that was answered with no. That leaves no trace in the record."""

    entries: int  # how many the game had then
    side: int | None = None  # whose goal nobody could see; None if a move collected nothing
    cards_left: int = 0


class Undone(NamedTuple):
    """How to redo a step. It is plain data, so that it can be stored."""

    kept: int  # how many entries of the game stay
    entries: tuple[tuple[str, bool], ...]  # those to add, each with whether a hint gave it
    declined: Declined | None = None


class History:
    def __init__(self, session: Session, undone: Sequence[Undone] = ()) -> None:
        self.session = session
        self.undone = tuple(undone)  # the next to be redone is last
        self._declined: tuple[Declined, ...] = ()

    def snapshot(self) -> History:
        """A copy for another thread to read, which later changes leave alone."""
        twin = copy(self)
        twin.session = Session(copy(self.session.file))
        return twin

    @property
    def claims(self) -> list[Move]:
        """The last move with each card that it may have collected, until the user has said."""
        game = self.session.game
        is_declined = Declined(len(game.entries)) in self._declined
        return [] if is_declined else following.possible_claims(game)

    @property
    def goal_wanted(self) -> int | None:
        """The seat whose card the user can see on the table, and has yet to name."""
        game = self.session.game
        if self.session.awaiting is Awaiting.CARD:
            return game.position.to_move
        unseen = {(declined.side, declined.cards_left) for declined in self._declined}
        seats = following.seats_without_goal(game)
        return next((seat for seat in seats if self._hand(seat) not in unseen), None)

    def _hand(self, seat: int) -> tuple[int, int]:
        position = self.session.game.position
        return position.players[seat].side, position.hand_of(seat).left

    def enter(self, entry: Entry | str, *, instead_of_last: bool = False) -> list[Event]:
        events = _saved(self.session.enter(entry, instead_of_last=instead_of_last))
        self._forget_from(len(self.session.game.entries))
        self.undone = ()
        return events

    def decline(self) -> None:
        """Answer the open question with no."""
        count = len(self.session.game.entries)
        if self.claims:
            self._declined += (Declined(count),)
        elif (seat := self.goal_wanted) is not None and self.session.awaiting is not Awaiting.CARD:
            self._declined += (Declined(count, *self._hand(seat)),)
        else:
            raise MazeError("there is no question to say no to")
        self.undone = ()

    @property
    def last_answer(self) -> Declined | None:
        """The no that `undo` would take back, if the last step was one."""
        is_last = self._declined and self._declined[-1].entries == len(self.session.game.entries)
        return self._declined[-1] if is_last else None

    def before_last_entry(self) -> tuple[Game, int]:
        """The game that `undo` would leave, and how many of its entries are as they are now."""
        game = self.session.game
        count = len(game.entries)
        if not count:
            raise MazeError("there is nothing to undo")
        if (unclaimed := _without_claim(game)) is not None:
            return unclaimed, count - 1
        try:
            earlier = self.session.before_last_entry()[0]
        except MazeError:  # only bots have moved
            earlier = game.up_to(count - 1)
        return earlier, len(earlier.entries)

    def undo(self) -> None:
        if declined := self.last_answer:
            self._declined = self._declined[:-1]
            self.undone += (Undone(declined.entries, (), declined),)
        else:
            self._go_back(*self.before_last_entry())

    def start_over(self) -> None:
        """Undo everything, as one step."""
        self._go_back(self.session.game.up_to(0), 0)

    def redo(self) -> None:
        if not self.undone:
            raise MazeError("there is nothing to redo")
        kept, entries, declined = self.undone[-1]
        game = self.session.game.up_to(kept)
        for text, is_hinted in entries:
            entry = parse_entry(text, game.position)
            game = game.after(
                HintedMove(*entry) if is_hinted and isinstance(entry, Move) else entry
            )
        _saved(self.session.keep(game))
        self._declined += (declined,) if declined else ()
        self.undone = self.undone[:-1]

    def _go_back(self, earlier: Game, kept: int) -> None:
        dropped = self.session.game.entries[kept:]
        _saved(self.session.keep(earlier))
        self._forget_from(kept + 1)
        written = tuple((str(entry), isinstance(entry, HintedMove)) for entry in dropped)
        self.undone += (Undone(kept, written),)

    def _forget_from(self, count: int) -> None:
        self._declined = tuple(no for no in self._declined if no.entries < count)


def _without_claim(game: Game) -> Game | None:
    """If the last move was said to collect a hidden card, the game as it was before that."""
    move = game.entries[-1]
    if not isinstance(move, Move) or move.collects is None:
        return None
    try:
        unclaimed = game.up_to(len(game.entries) - 1).after(move._replace(collects=None))
    except MazeError:  # it chose among known cards
        return None
    return unclaimed if following.possible_claims(unclaimed) else None


def _saved(events: list[Event]) -> list[Event]:
    for event in events:
        if isinstance(event, NotSaved):
            raise event.error
    return events
