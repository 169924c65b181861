"""The file of a game at the prompt. Saving never loses what something else has written there."""

from __future__ import annotations

from contextlib import suppress
from pathlib import Path

from mazesolve.errors import FileError, MazeError, suggestion
from mazesolve.files import atomic, editing
from mazesolve.files.loading import loads_record
from mazesolve.puzzles import shipped
from mazesolve_cli.table.game import Game
from mazesolve_cli.table.seating import Seating


class GameFile:
    def __init__(self, path: str, text: str) -> None:
        self.path = path
        self.is_kept = may_rewrite(path)
        self.seating = Seating()
        self._take(text)

    def _take(self, text: str) -> None:
        record = loads_record(text, file=self.path)
        try:
            self.seating = Seating.noted_in(text, record.start) or self.seating
        except MazeError as error:
            raise FileError(str(error), self.path) from None
        self.game = self._saved_game = Game.of(record)
        self.warnings = record.warnings
        self._text = text  # as last read or written

    @property
    def is_saved(self) -> bool:
        return self.game.entries == self._saved_game.entries

    @property
    def flags_to_resume(self) -> list[str]:
        """What the file does not remember: it is JSON, or nothing was saved since the flags."""
        with suppress(MazeError):  # a comment that was spoilt in an editor
            if noted := Seating.noted_in(self._text, self.game.start):
                return self.seating.flags_beyond(noted)
        return self.seating.flags_beyond(Seating())

    def follow_disk(self) -> bool:
        """Take up a change that was made in an editor. True if it is a different game now."""
        if self.is_kept and self.is_saved:
            with suppress(MazeError):  # saving will name the fault
                text = editing.read_text(self.path)
                if self._is_another_game(text):
                    self._take(text)
                    return True
        return False

    def save(self) -> None:
        if not self.is_kept:
            return
        if Path(self.path).exists():
            on_disk = editing.read_text(self.path)
            if self._is_another_game(on_disk):
                raise FileError("something else has changed it", self.path)
            self._text = on_disk
        text = self._new_text()
        editing.save(self.path, text)
        self._text, self._saved_game = text, self.game

    def save_as(self, path: str) -> None:
        check_new(path, replace=False, advice="choose another name")
        text = self._new_text()
        atomic.write_text(path, text, replace=False)
        self.path, self.is_kept = path, True
        self._text, self._saved_game = text, self.game

    def _new_text(self) -> str:
        return editing.with_moves(self.seating.noted(self._text), self.game.entries, file=self.path)

    def _is_another_game(self, text: str) -> bool:
        if text == self._text:
            return False
        # Ctrl-C may fall between writing the game and noting that it is written.
        return Game.of(loads_record(text, file=self.path)) not in (self._saved_game, self.game)


def check_found(path: str) -> None:
    """Refuse a name that is neither a file nor a puzzle, with what may have been meant."""
    if not _exists(path):
        hint = suggestion(path, map(shipped.name_of, shipped.paths()))
        raise FileError(f"no such file or puzzle{hint or '; --deal starts a new game'}", path)


def may_rewrite(path: str) -> bool:
    """False for a shipped puzzle, however it is reached, and for a pipe."""
    is_file = path != "-" and Path(path).is_file()
    return is_file and not any(map(Path(path).samefile, shipped.paths()))


def check_new(path: str, *, replace: bool, advice: str = "--force replaces it") -> None:
    """Refuse a path that cannot take a new game, before the user has typed one."""
    if path in ("-", ""):
        raise MazeError("a game needs a file; name one, such as game.yaml")
    if _exists(path) and not may_rewrite(path):
        raise FileError("this is a folder, a device or a shipped puzzle; choose another name", path)
    if _exists(path) and not replace:
        raise FileError(f"it exists already; {advice}", path)
    with suppress(_TrialError), atomic.replacing(path):
        raise _TrialError  # so that the draft is thrown away


class _TrialError(Exception):
    pass


def _exists(path: str) -> bool:
    try:
        return Path(path).exists()
    except OSError:  # such as a name that is too long; reading or writing names the cause
        return False
