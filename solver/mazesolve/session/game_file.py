"""The file of a game in progress. Saving never loses what something else has written there."""

from __future__ import annotations

import secrets
from collections.abc import Mapping, Sequence
from contextlib import suppress
from dataclasses import replace as with_changes
from pathlib import Path
from typing import Any

from mazesolve.errors import FileError, MazeError, suggestion
from mazesolve.files import atomic, editing
from mazesolve.files.loading import loads_record
from mazesolve.files.locking import locked
from mazesolve.files.writing import dumps
from mazesolve.game.dealing import deal
from mazesolve.game.layout import DEFAULT_COLOURS
from mazesolve.puzzles import shipped
from mazesolve.session.game import Game
from mazesolve.session.seating import Seating, split_choice

_RANDOM_SEEDS = 1_000_000  # few enough digits to pass on to a friend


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
        return self.seating.flags_beyond(self._noted(self._text) or Seating())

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
        with locked(self.path):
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
        game = Game.of(loads_record(text, file=self.path))
        if game not in (self._saved_game, self.game):
            return True
        return self._noted(text) not in (None, self._noted(self._text), self.seating)

    def _noted(self, text: str) -> Seating | None:
        with suppress(MazeError):  # a comment that was spoilt in an editor
            return Seating.noted_in(text, self.game.start)
        return None


def saved_game(name: str, bots: Sequence[str] = (), *, blind: bool = False) -> GameFile:
    """The game in a file, or a shipped puzzle. Each of `bots` is `PLAYER` or `PLAYER=BOT`."""
    path = shipped.file_or_puzzle(name)
    _check_found(path)
    file = GameFile(path, editing.read_text(path))
    file.seating = file.seating.changed(file.game.start, bots, blind=blind)
    if file.game.puzzle is not None and file.seating != Seating():
        raise MazeError("a puzzle has open cards and its own defence, so no --bot or --blind")
    return file


def dealt_game(
    path: str, bots: Sequence[str], dealing: Mapping[str, Any], *, replace: bool = False
) -> GameFile:
    """A fresh game, written to `path`. `dealing` has keywords of `deal`; no seed means any."""
    check_new(path, replace=replace, advice="without --deal it resumes, and --force replaces it")
    seed = secrets.randbelow(_RANDOM_SEEDS) if dealing.get("seed") is None else dealing["seed"]
    players = dealing.get("players")
    if not players and not dealing.get("teams") and not isinstance(dealing.get("cards"), tuple):
        players = _fewest_players(bots)
    position = deal(**{**dealing, "seed": seed, "players": players})
    seating = Seating().changed(position, bots, blind=True)
    text = seating.noted(dumps(with_changes(position, title=f"Dealt with seed {seed}")))
    with locked(path):
        atomic.write_text(path, text, replace=replace)
    return GameFile(path, text)


def _fewest_players(bots: Sequence[str]) -> int:
    """The smallest game that has a seat for each of `bots`, and against bots at least two."""
    names = {split_choice(choice)[0].strip().lower() for choice in bots}
    counts = (count for count in (2, 3) if names <= set(DEFAULT_COLOURS[count]))
    return next(counts, 4) if bots else 1


def _check_found(path: str) -> None:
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
