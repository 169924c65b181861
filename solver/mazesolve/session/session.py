"""A game in progress. Each change is saved at once, and returns what happened as events.

Bad input raises a `MazeError`, and changes nothing.
"""

from collections.abc import Iterator, Mapping, Sequence
from enum import StrEnum
from typing import TYPE_CHECKING, NamedTuple

from mazesolve.analysis.hindsight import knows_its_cards
from mazesolve.errors import IllegalMoveError, MazeError
from mazesolve.game import turn
from mazesolve.game.entries import BoardFix, Entry, HintedMove, Move, TableNow, Turn, TurnFix
from mazesolve.game.notation import parse_entry
from mazesolve.game.position import Position
from mazesolve.game.squares import Square
from mazesolve.session import following
from mazesolve.session.game import Game
from mazesolve.session.game_file import GameFile
from mazesolve.session.solver import Hint, find_hint, has_the_move, solvers_move

if TYPE_CHECKING:
    from mazesolve.session.tutor import Opinion

MOST_BOT_TURNS = 400  # in a row; the rules know no draw, and weak bots may never finish


class Played(NamedTuple):
    before: Position  # with every card: it is for `text`, and not to be shown
    entry: Entry


class TookBack(NamedTuple):
    entries: tuple[Entry, ...]


class NotSaved(NamedTuple):
    """The game goes on, and the next change tries again."""

    error: MazeError


class BotsStopped(NamedTuple):
    turns: int


Event = Played | TookBack | NotSaved | BotsStopped


class Awaiting(StrEnum):
    PERSON = "person"
    BOT = "bot"  # or the defence of a puzzle
    CARD = "card"  # beside a real board, somebody has to turn a bot's cards over for it
    NOTHING = "nothing"  # the game or the puzzle is decided


class Session:
    def __init__(
        self,
        file: GameFile,
        *,
        nodes: int | None = None,
        seconds: float | None = None,
        levels: Mapping[str, int | str] | None = None,
    ) -> None:
        """`nodes` is the budget of a hint or a bot's move, and `seconds` that of a hint.

        `levels` says how well some of the players play, whatever the file says. It is not saved.
        """
        self.file = file
        self._levels = levels or {}
        file.game.start.with_levels(self._levels)  # refuses an unknown name or level
        self._nodes, self._seconds = nodes, seconds
        self._hinted: tuple[Position, Move] | None = None

    @property
    def game(self) -> Game:
        return self.file.game

    @property
    def view(self) -> Position:
        """The position, with only the cards that may be shown."""
        return self.game.position.view().with_levels(self._levels)

    @property
    def awaiting(self) -> Awaiting:
        game = self.game
        if game.is_decided:
            return Awaiting.NOTHING
        if not has_the_move(game):
            return Awaiting.PERSON
        return Awaiting.BOT if game.puzzle or knows_its_cards(game.position) else Awaiting.CARD

    @property
    def card_holder(self) -> str:
        """Whose card it is when none is named: a bot's on its turn, or else the user's."""
        position = self.game.position
        if position.mover.bot:
            return position.mover.name
        users = following.users(self.game)
        lacking = [seat for seat in users if not position.hand_of(seat).cards]
        return position.players[(lacking or users or position.people())[0]].name

    @property
    def unplaced_find(self) -> tuple[str, list[Square]] | None:
        """The relic that the last move collected, and where it may lie, if only the table knows."""
        game = self.game
        move = game.entries[-1] if game.entries else None
        if not isinstance(move, Move) or not isinstance(move.collects, str):
            return None
        if move.collects in game.position.relics or game.position.rules.walk_past:
            return None
        return move.collects, turn.possible_finds(game.positions[-2], move)

    def enter(self, entry: Entry | str, *, instead_of_last: bool = False) -> list[Event]:
        """Take a move or news. With `instead_of_last`, it replaces what `undo` would take back."""
        game = self.before_last_entry()[0] if instead_of_last else self.game
        before = game.position
        entry = parse_entry(entry, before) if isinstance(entry, str) else entry
        if isinstance(entry, Move) and (before, entry) == self._hinted:
            entry = HintedMove(*entry)
        return [*self.keep(game.after(entry)), Played(before, entry)]

    def check_may_catch_up(self) -> None:
        """Raise if this game cannot be caught up with, before the user enters the whole table."""
        self.game.after(TableNow(missed=0))

    def undo(self) -> list[Event]:
        earlier, dropped = self.before_last_entry()
        return [*self.keep(earlier), TookBack(dropped)]

    def before_last_entry(self) -> tuple[Game, tuple[Entry, ...]]:
        """The game before a person's last entry, and the entries from that one on."""
        game = self.game
        for count in reversed(range(len(game.entries))):
            is_move = isinstance(game.entries[count], Move)
            if not is_move or not has_the_move(game.up_to(count)):
                first = _start_of_last_change(game.entries[: count + 1])
                return game.up_to(first), game.entries[first:]
        raise MazeError("no move has been typed yet")

    def move_bots(self) -> Iterator[Event]:
        """Play until a person is needed. Each move is made as its event is asked for."""
        for _ in range(MOST_BOT_TURNS):
            if self.awaiting is not Awaiting.BOT:
                return
            yield from self.enter(solvers_move(self.game, nodes=self._nodes, levels=self._levels))
        if self.awaiting is Awaiting.BOT:
            yield BotsStopped(MOST_BOT_TURNS)

    def hint(self) -> Hint:
        """If its move is played here, the record says that a hint gave it."""
        self.check_may_move()
        hint = find_hint(self.game, self.view, nodes=self._nodes, seconds=self._seconds)
        self._hinted = self.game.position, hint.move
        return hint

    def second_opinion(self, move: Move) -> "Opinion | None":
        """The tutor's opinion. It has none on a hint, in a puzzle, or without the mover's card."""
        from mazesolve.session.tutor import second_opinion

        view, is_hinted = self.view, (self.game.position, move) == self._hinted
        is_judged = self.awaiting is Awaiting.PERSON and self.game.puzzle is None
        if is_hinted or not is_judged or not knows_its_cards(view):
            return None
        return second_opinion(view, move, nodes=self._nodes, seconds=self._seconds)

    def check_may_move(self) -> None:
        awaiting, name = self.awaiting, self.game.position.mover.name
        if awaiting is Awaiting.NOTHING:
            raise IllegalMoveError('the game is over; "undo" goes back')
        if awaiting is Awaiting.CARD:
            raise IllegalMoveError(f"{name} is a bot, and needs its card first")
        if awaiting is Awaiting.BOT:
            raise IllegalMoveError(f"{name} has yet to move")

    def keep(self, game: Game) -> list[Event]:
        """Make `game` the game in progress, and save it."""
        self.file.game = game
        try:
            self.file.save()
        except MazeError as error:
            return [NotSaved(error)]
        return []


def _start_of_last_change(entries: Sequence[Entry]) -> int:
    """Where the last change begins. The entries from a `board` to a `turn` are one change."""
    if isinstance(entries[-1], TurnFix):
        for index in reversed(range(len(entries) - 1)):
            if isinstance(entries[index], BoardFix):
                return index
            if isinstance(entries[index], Turn | TurnFix | TableNow):
                break
    return len(entries) - 1
