"""The served folder: the only files that the page can name, read or write."""

import os
import threading
from collections.abc import Callable
from contextlib import suppress
from dataclasses import dataclass
from datetime import date
from itertools import count
from pathlib import Path, PurePosixPath

from mazesolve.errors import FileError, MazeError, printable, quoted
from mazesolve.files import atomic
from mazesolve.files.loading import loads_record, read_records, read_text, text_records
from mazesolve.files.locking import locked
from mazesolve.files.puzzles import series_in
from mazesolve.session.game_file import ATTEMPTS, GameFile, may_rewrite, open_game
from mazesolve_web.refusals import NotFoundError

PUT_AWAY = "put-away"  # the subfolder with the games that were taken off the list
LAST_DEAL = "last deal"  # the name of a note
SUFFIXES = (".yaml", ".yml", ".json", ".txt")
_NOTES = ".mazesolve"  # the subfolder with what the page remembers beside the games
_NOT_IN_NAMES = '/\\:*?"<>|'  # on one system or another


@dataclass(frozen=True, slots=True)
class Stored:
    """A position file, as it was read just now."""

    name: str
    path: Path
    text: str

    def open(self) -> GameFile:
        return GameFile(str(self.path), self.text)


class Folder:
    """If `path` is a file, the other files in its folder are not served."""

    def __init__(self, path: str) -> None:
        target = Path(os.path.realpath(path))
        self.first_game: str | None = None
        self._adding = threading.Lock()
        self._only: set[str] | None = None
        if target.is_dir():
            self.path = target
            return
        if not series_in(read_records(path)):
            open_game(path)  # says what is wrong with it
        if not may_rewrite(path):
            raise FileError("the page cannot save to it; shipped puzzles are on its list", path)
        self.path, self.first_game = target.parent, printable(target.name)
        self._only = {self.first_game}

    def read(self, name: str) -> Stored:
        path = self._path_of(name)
        if path is None:
            raise NotFoundError(f"there is no game {quoted(name)} in the folder")
        return Stored(name, path, read_text(path))

    def files(self, subfolder: str = "") -> dict[str, float]:
        """When each file that may be a game was changed, by its name, with the latest first."""
        changed = {}
        for name, path in self._listing(subfolder).items():
            with suppress(OSError):
                if self._is_offered(name) and self._checked(path):
                    changed[name] = path.stat().st_mtime
        return dict(sorted(changed.items(), key=lambda item: -item[1]))

    def move(self, name: str, label: str | None, put_away: bool | None) -> str:
        """Give a game another name, put it away or bring it back. Returns its new name."""
        old, source = PurePosixPath(name), self.read(name).path
        subfolder = old.parent.name
        if put_away is not None:
            subfolder = PUT_AWAY if put_away else ""
        wanted = old.stem if label is None else _checked_label(label)
        suffix = old.suffix if old.suffix.lower() in SUFFIXES else SUFFIXES[0]
        labels = (f"{wanted}{f' {n}' * (n > 1)}" for n in count(1))
        names = (str(PurePosixPath(subfolder, f"{label}{suffix}")) for label in labels)
        with self._adding, locked(source):
            new = next(n for n in names if n == name or not os.path.lexists(self.path / n))
            if new != name:
                source.rename(self._subfolder(subfolder) / PurePosixPath(new).name)
                with suppress(OSError):
                    self._note_path(name).replace(self._note_path(new))
        if self._only is not None:
            self._only.add(new)
        self.first_game = new if self.first_game == name else self.first_game
        return new

    def note(self, name: str) -> bytes:
        """What the page has remembered under that name, or nothing."""
        with suppress(OSError):
            if self._checked(self._note_path(name)):
                return self._note_path(name).read_bytes()
        return b""

    def keep_note(self, name: str, content: bytes) -> None:
        self._subfolder(_NOTES)
        path = self._note_path(name)
        if path.is_symlink() or not content:
            path.unlink(missing_ok=True)
        if content:
            atomic.write_bytes(path, content)

    def add(self, kind: str, write: Callable[[str], object]) -> str:
        """Have a new file written to a free path, and return its name."""
        names = (f"{kind}-{date.today()}{f'-{n}' * (n > 1)}.yaml" for n in count(1))
        with self._adding:
            name = next(name for name in names if not os.path.lexists(self.path / name))
            write(str(self.path / name))
        if self._only is not None:
            self._only.add(name)
        return name

    def add_text(self, kind: str, text: str) -> str:
        if not series_in(text_records(text, file="the puzzles")):
            loads_record(text, file="the position")
        return self.add(kind, lambda path: atomic.write_text(path, text, replace=False))

    def add_attempt(self, name: str, text: str) -> str:
        """Write the copy of a puzzle, unless there is one. Returns its `name`, in `ATTEMPTS`."""
        copy = self._subfolder(ATTEMPTS) / PurePosixPath(name).name
        with self._adding:
            if not os.path.lexists(copy):
                atomic.write_text(copy, text, replace=False)
        return name

    def _subfolder(self, name: str) -> Path:
        """The subfolder of that name, which is made if there is none."""
        path = self.path / name
        path.mkdir(exist_ok=True)
        if path.is_symlink():
            raise FileError("it is a link, and only the served folder is written to", name)
        return path

    def _note_path(self, name: str) -> Path:
        return self.path / _NOTES / f"{name.replace('/', '%')}.json"

    def _listing(self, subfolder: str) -> dict[str, Path]:
        """The files by name. Bytes that are not valid text are escaped, so a name can be sent."""
        with suppress(FileNotFoundError, NotADirectoryError):
            paths = (self.path / subfolder).iterdir()
            return {str(PurePosixPath(subfolder, printable(path.name))): path for path in paths}
        return {}

    def _is_offered(self, name: str) -> bool:
        subfolder, _, file = name.rpartition("/")
        is_listed = self._only is None or name in self._only or subfolder == ATTEMPTS
        is_well_named = file.lower().endswith(SUFFIXES) and not file.startswith(".")
        is_inside = subfolder in ("", ATTEMPTS, PUT_AWAY) and not name.startswith("/")
        return is_listed and is_inside and (is_well_named or name == self.first_game)

    def _path_of(self, name: str) -> Path | None:
        if not self._is_offered(name):
            return None
        if "\\" not in name:
            return self._checked(self.path / name)
        listed = self._listing(name.rpartition("/")[0]).get(name)
        return listed and self._checked(listed)

    def _checked(self, path: Path) -> Path | None:
        """The real path, if that is a file within the folder."""
        with suppress(OSError, ValueError):  # such as a name that is too long
            real = Path(os.path.realpath(path))
            if real.is_relative_to(self.path) and may_rewrite(str(real)):
                return real
        return None


def label_of(name: str) -> str:
    """What a game is called on the page."""
    return PurePosixPath(name).stem


def _checked_label(label: str) -> str:
    label = label.strip()
    if not label or label.startswith(".") or not label.isprintable():
        raise MazeError("a name has to start with a letter or a digit")
    if wrong := next((char for char in label if char in _NOT_IN_NAMES), None):
        raise MazeError(f"a game's name is that of its file, so it cannot have {wrong} in it")
    return label
