"""The served folder: the only files that the page can name, read or write."""

import hashlib
import os
import re
import threading
from collections.abc import Callable, Iterator
from contextlib import suppress
from dataclasses import dataclass
from datetime import date
from itertools import count
from pathlib import Path

from mazesolve.errors import FileError, MazeError, quoted
from mazesolve.files import atomic
from mazesolve.files.loading import loads_record, read_text
from mazesolve.files.schema import position_key
from mazesolve.puzzles import shipped
from mazesolve.session.game_file import GameFile, may_rewrite
from mazesolve_web.refusals import NotFoundError

ATTEMPTS = "puzzle-attempts"  # the one subfolder, with a copy of each puzzle that was opened
_SOLVED = ".solved"  # an empty file beside an attempt, which outlasts playing it again
SUFFIXES = (".yaml", ".yml", ".json", ".txt")
_NAME = re.compile(rf"({ATTEMPTS}/)?[^./\\:\0][^/\\:\0]*")
_JSON_KEY = re.compile(r'"(board|spare)"\s*:', re.IGNORECASE)


@dataclass(frozen=True, slots=True)
class Stored:
    """A position file, as it was read just now."""

    name: str
    path: Path
    text: str

    @property
    def version(self) -> str:
        return hashlib.sha256(self.text.encode(errors="replace")).hexdigest()[:16]

    def open(self) -> GameFile:
        return GameFile(str(self.path), self.text)


class Folder:
    """With a file for `path`, its folder's other files stay out of sight."""

    def __init__(self, path: str) -> None:
        target = Path(os.path.realpath(path))
        self.first_game: str | None = None
        self._adding = threading.Lock()
        self._only: set[str] | None = None
        if target.is_dir():
            self.path = target
            return
        GameFile(path, read_text(path))  # says what is wrong with it
        if not may_rewrite(path):
            raise FileError("the page cannot save to it; shipped puzzles are on its list", path)
        self.path, self.first_game, self._only = target.parent, target.name, {target.name}

    def read(self, name: str) -> Stored:
        path = self._path_of(name)
        if path is not None:
            text = read_text(path)
            # An error quotes the file, so a file of any other kind is not even parsed.
            if name == self.first_game or _looks_like_a_position(text):
                return Stored(name, path, text)
        raise NotFoundError(f"there is no game {quoted(name)} in the folder")

    def games(self) -> Iterator[Stored]:
        """The one that was changed last comes first."""
        changed = {}
        for path in self.path.iterdir():
            with suppress(OSError):
                changed[path.name] = path.stat().st_mtime_ns
        for name in sorted(changed, key=changed.__getitem__, reverse=True):
            with suppress(MazeError):
                yield self.read(name)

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
        loads_record(text, file="the position")
        return self.add(kind, lambda path: atomic.write_text(path, text, replace=False))

    def attempt(self, puzzle: str) -> str:
        """The name of the copy of a shipped puzzle, which is made if there is none."""
        source = shipped.find(puzzle)
        if source is None:
            raise NotFoundError(f"there is no puzzle {quoted(puzzle)}")
        copy = self.path / attempt_name(source)
        copy.parent.mkdir(exist_ok=True)
        if copy.parent.is_symlink():
            raise FileError("it is a link, and only the served folder is written to", ATTEMPTS)
        if not os.path.lexists(copy):
            atomic.write_text(copy, read_text(source), replace=False)
        return attempt_name(source)

    def mark_solved(self, stored: Stored) -> None:
        if stored.name.startswith(f"{ATTEMPTS}/") and not self.is_marked_solved(stored):
            atomic.write_text(f"{stored.path}{_SOLVED}", "", replace=False)

    def is_marked_solved(self, stored: Stored) -> bool:
        return os.path.lexists(f"{stored.path}{_SOLVED}")

    def _path_of(self, name: str) -> Path | None:
        is_listed = self._only is None or name in self._only or name.startswith(f"{ATTEMPTS}/")
        is_well_named = _NAME.fullmatch(name) and name.lower().endswith(SUFFIXES)
        if not is_listed or not (is_well_named or name == self.first_game):
            return None
        with suppress(OSError, ValueError):  # such as a name that is too long
            path = Path(os.path.realpath(self.path / name))
            if path.is_relative_to(self.path) and may_rewrite(str(path)):
                return path
        return None


def attempt_name(puzzle: Path) -> str:
    return f"{ATTEMPTS}/{puzzle.name}"


def _looks_like_a_position(text: str) -> bool:
    keys = {*map(position_key, text.expandtabs().splitlines()), *_JSON_KEY.findall(text)}
    return {"board", "spare"} <= {key.lower() for key in keys if key}
