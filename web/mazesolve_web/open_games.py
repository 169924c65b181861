"""The games that screens have open. Each is read once, and again only if its file is changed."""

import hashlib
import secrets
import threading
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from copy import copy
from typing import Self

import msgspec

from mazesolve.errors import MazeError
from mazesolve.game.entries import Entry
from mazesolve.session.history import History, Undone
from mazesolve.session.session import MOST_BOT_TURNS, Awaiting, Event, Session
from mazesolve_web.folder import Folder, Stored
from mazesolve_web.refusals import ChangedError
from mazesolve_web.viewer import Viewer

Screen = int | None  # the number that a screen gave itself
_MOST_OPEN = 32


class _RedoNote(msgspec.Struct):
    """What was undone is kept beside the games, so that a restart does not lose it."""

    digest: str  # of the file that it belongs to
    undone: tuple[Undone, ...]


class OpenGame:
    """A game, with what its file does not hold: the steps to redo, and who has seen a card."""

    def __init__(self, stored: Stored, folder: Folder) -> None:
        self.name, self._folder = stored.name, folder
        self.history = History(Session(stored.open()), self._noted_undone(stored.text))
        self.version = secrets.token_hex(8)  # never the same twice, not even after an undo
        self.is_paused = bool(self.history.undone)  # a bot's move would replace what was undone
        self.authors: frozenset[Screen] = frozenset()  # who made the last change, if anybody
        self._uncovered: frozenset[Screen] = frozenset()
        self._bot_turns = 0  # in a row

    @property
    def session(self) -> Session:
        return self.history.session

    def snapshot(self) -> Self:
        twin = copy(self)
        twin.history = self.history.snapshot()
        return twin

    def viewer(self, screen: Screen) -> Viewer:
        return Viewer(self.session, has_asked=screen in self._uncovered)

    def check_version(self, version: str) -> None:
        if version != self.version:
            raise ChangedError

    def uncover(self, screen: Screen) -> None:
        if self.session.awaiting is not Awaiting.PERSON:
            raise MazeError("it is not the turn of a person")
        self._uncovered |= {screen}

    def pause(self, is_paused: bool) -> None:
        self.is_paused, self._bot_turns = is_paused, 0
        self.version = secrets.token_hex(8)

    def move_bot(self, move: Entry) -> list[Event]:
        turns, authors = self._bot_turns + 1, self.authors
        with self.changing(None) as history:
            events = history.enter(move)
        self._bot_turns, self.authors = turns, authors
        self.is_paused = turns >= MOST_BOT_TURNS
        return events

    @contextmanager
    def changing(self, screen: Screen) -> Iterator[History]:
        """If the block raises, the game stays as it was."""
        before, changed = self.history, self.history.snapshot()
        yield changed
        self.history, self.authors = changed, frozenset({screen})
        self.pause(bool(changed.undone))
        if _turn_of(changed) != _turn_of(before):
            self._uncovered = frozenset()
        if changed.undone or before.undone:
            self._note_undone()

    def _noted_undone(self, text: str) -> tuple[Undone, ...]:
        with suppress(msgspec.DecodeError):
            note = msgspec.json.decode(self._folder.note(self.name), type=_RedoNote)
            return note.undone if note.digest == _digest(text) else ()
        return ()

    def _note_undone(self) -> None:
        undone = self.history.undone
        note = msgspec.json.encode(_RedoNote(_digest(self.session.file.text), undone))
        with suppress(MazeError, OSError):  # the game is saved, and Redo works from memory
            self._folder.keep_note(self.name, note if undone else b"")


def _turn_of(history: History) -> tuple[int, int]:
    position = history.session.game.position
    return position.to_move, position.slides_made


def _digest(text: str) -> str:
    return hashlib.sha256(text.encode(errors="replace")).hexdigest()


class OpenGames:
    def __init__(self, folder: Folder) -> None:
        self._folder = folder
        self._games: dict[str, OpenGame] = {}  # the one that was used last is last
        self._lock = threading.Lock()

    @contextmanager
    def holding(self, name: str) -> Iterator[OpenGame]:
        """The game as its file has it now. No other thread can change it meanwhile."""
        with self._lock:
            stored = self._folder.read(name)
            game = self._games.pop(name, None)
            if game is None or game.session.file.text != stored.text:
                game = OpenGame(stored, self._folder)
            self._games[name] = game
            if len(self._games) > _MOST_OPEN:
                del self._games[next(iter(self._games))]
            yield game

    def read(self, name: str) -> OpenGame:
        with self.holding(name) as game:
            return game.snapshot()

    def version_of(self, name: str) -> str | None:
        with suppress(MazeError), self.holding(name) as game:
            return game.version
        return None
