"""The file of a game in progress. Saving never loses what something else has written there."""

from __future__ import annotations

import os
import re
import secrets
from collections.abc import Mapping, Sequence
from contextlib import suppress
from dataclasses import replace as with_changes
from pathlib import Path
from typing import Any

from mazesolve.errors import FileError, MazeError, NoPositionError, suggestion
from mazesolve.files import atomic, editing
from mazesolve.files.editing import GameText
from mazesolve.files.loading import loads_record, read_encoded, read_text
from mazesolve.files.locking import locked
from mazesolve.files.reading import Record
from mazesolve.files.schema import NEEDS
from mazesolve.files.writing import dumps, dumps_record
from mazesolve.game.dealing import deal
from mazesolve.game.layout import DEFAULT_COLOURS
from mazesolve.puzzles import shipped
from mazesolve.session.game import Game
from mazesolve.session.seating import seated, split_choice

ATTEMPTS = "puzzle-attempts"  # the page keeps a copy of each puzzle that it opens in this folder
_SOLVED_MARK = ".solved"  # ends the name of an empty file beside that copy
_RANDOM_SEEDS = 1_000_000  # few enough digits to pass on to a friend
_KEY_OF_A_POSITION = re.compile(r"""(?im)(?:^|[{,])[ \t"']*(?:board|spare)["']? *[:=]""")


class GameFile:
    def __init__(self, path: str, text: str) -> None:
        self.path = path
        self.is_kept = may_rewrite(path)
        self._take(text, read_game(text, path))

    def _take(self, text: str, record: Record) -> None:
        self.game = self._saved_game = Game.of(record)
        self.warnings = record.warnings
        self._saved = GameText.of(text, record)

    @property
    def text(self) -> str:
        """The file's text, as it was last read or written."""
        return self._saved.text

    @property
    def is_saved(self) -> bool:
        return _holds(self._saved, self.game)

    def follow_disk(self) -> bool:
        """Take up a change that was made in an editor. True if it is a different game now."""
        if self.is_kept and self.is_saved:
            with suppress(MazeError):  # saving will name the fault
                if (text := read_text(self.path)) != self.text:
                    record = read_game(text, self.path)
                    is_another = not _holds(record, self.game)
                    self._take(text, record)
                    return is_another
        return False

    def save(self) -> None:
        if not self.is_kept:
            return
        with locked(self.path):
            on_disk, encoding = (
                read_encoded(self.path) if _exists(self.path) else (self.text, "utf-8")
            )
            if on_disk != self.text:
                record = read_game(on_disk, self.path)
                # Ctrl-C may fall between writing the game and noting that it is written.
                if not _holds(record, self._saved_game) and not _holds(record, self.game):
                    raise FileError("something else has changed it", self.path)
                self._saved = GameText.of(on_disk, record)
            edited = self._saved.holding(self.game.start, self.game.entries)
            self._keep_solved_mark()
            editing.save(self.path, edited.text, encoding)
        self._saved, self._saved_game = edited, self.game

    def _keep_solved_mark(self) -> None:
        """Mark a solved puzzle before its solution is undone, so that the page still ticks it."""
        verdict, path = self._saved_game.verdict, Path(self.path).resolve()
        is_solved = verdict is not None and verdict.state == "solved"
        if is_solved and path.parent.name == ATTEMPTS and not was_solved(path):
            atomic.write_text(f"{path}{_SOLVED_MARK}", "", replace=False)

    def save_as(self, path: str) -> None:
        check_new(path, replace=False, advice="choose another name")
        game = self.game
        try:
            text = self._saved.holding(game.start, game.entries).text
        except FileError:  # a layout that cannot be added to; the old file keeps that
            text = dumps_record(game.start, game.entries, game.puzzle)
        record = read_game(text, path)
        atomic.write_text(path, text, replace=False)
        self.path, self.is_kept = path, True
        self._saved, self._saved_game = GameText.of(text, record), game


def was_solved(attempt: Path) -> bool:
    """Whether a puzzle in `ATTEMPTS` was solved, and has been taken back since."""
    return os.path.lexists(f"{attempt}{_SOLVED_MARK}")


def _holds(stored: GameText | Record, game: Game) -> bool:
    return (stored.start, stored.entries) == (game.start, game.entries)


def open_game(path: str) -> GameFile:
    """The one reader of games. If the file holds no game, a `FileError` says why."""
    return GameFile(path, read_text(path))


def read_game(text: str, file: str) -> Record:
    try:
        return loads_record(text, file=file)
    except FileError:
        # An error quotes the file, which must not happen to one that is about something else.
        if _KEY_OF_A_POSITION.search(text):
            raise
        raise NoPositionError(f"it holds no position; {NEEDS}", file) from None


def saved_game(name: str, bots: Sequence[str] = (), *, blind: bool = False) -> GameFile:
    """The game in a file, or a shipped puzzle. Each of `bots` is `PLAYER` or `PLAYER=BOT`."""
    path = shipped.file_or_puzzle(name)
    _check_found(path)
    file = open_game(path)
    start = seated(file.game.start, bots, blind=blind)
    if file.game.puzzle is not None and (start.blind or any(p.bot for p in start.players)):
        raise MazeError("a puzzle has open cards and its own defence, so no --bot or --blind")
    if start != file.game.start:
        file.game = file.game.from_start(start)
    return file


def dealt_game(
    path: str,
    bots: Sequence[str],
    dealing: Mapping[str, Any],
    *,
    levels: Mapping[str, int | str] | None = None,
    names: Mapping[str, str] | None = None,
    replace: bool = False,
) -> GameFile:
    """A fresh game, written to `path`. `dealing` has keywords of `deal`; no seed means any.

    `bots`, `levels` and `names` go by colour.
    """
    check_new(path, replace=replace, advice="without --deal it resumes, and --force replaces it")
    seed = secrets.randbelow(_RANDOM_SEEDS) if dealing.get("seed") is None else dealing["seed"]
    count = dealing.get("players")
    if not count and not dealing.get("teams") and not isinstance(dealing.get("cards"), tuple):
        count = _fewest_players(bots)
    start = deal(**{**dealing, "seed": seed, "players": count}).with_levels(levels or {})
    start = seated(start, bots, blind=True)
    called = {start.seat_of(colour): name for colour, name in (names or {}).items()}
    players = tuple(
        with_changes(player, name=called[seat], colour=player.name) if seat in called else player
        for seat, player in enumerate(start.players)
    )
    text = dumps(with_changes(start, players=players, title=f"Dealt with seed {seed}"))
    loads_record(text, file=path)  # refuses names that are alike or too long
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
