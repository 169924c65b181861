"""Letting one command at a time change a file or a folder.

The lock is the operating system's, so it ends with its process, however that dies. It is held on
an empty file in the user's cache, named after the real path: saving replaces the game's own file,
and a lock file beside that would be litter.
"""

import hashlib
import os
import tempfile
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import TYPE_CHECKING

from mazesolve.errors import FileError
from mazesolve.files.atomic import AnyPath, cause_of

if TYPE_CHECKING:
    from filelock import BaseFileLock

PATIENCE = 30.0  # seconds; saving a game takes a few milliseconds


class BusyError(FileError):
    """Another command holds the lock."""


@contextmanager
def locked(path: AnyPath, *, wait: float = PATIENCE) -> Iterator[None]:
    """Keep other processes and threads off `path`, which need not exist. Blocks may be nested.

    Raises `BusyError` if the lock is still another's after `wait` seconds.
    """
    lock = _acquired(os.fspath(path), wait)
    try:
        yield
    finally:
        lock.release()


def _acquired(path: str, wait: float) -> "BaseFileLock":
    from filelock import FileLock, Timeout  # slow to import, and most commands only read

    real = os.path.normcase(os.path.realpath(path))
    name = hashlib.sha256(os.fsencode(real)).hexdigest()[:32]
    for folder in _folders():
        try:
            folder.mkdir(mode=0o700, parents=True, exist_ok=True)
            lock = FileLock(folder / name, is_singleton=True)  # so each thread may take it again
            lock.acquire(timeout=wait, poll_interval=0.01)
        except Timeout:
            message = "another mazesolve command is writing to it; try again when that has ended"
            raise BusyError(message, path) from None
        except OSError as error:
            cause = f"{folder}: {cause_of(error)}"
        else:
            return lock
    raise FileError(f"cannot lock it, since no lock file can be made in {cause}", path)


def _folders() -> Iterator[Path]:
    from platformdirs import user_cache_path

    yield user_cache_path("mazesolve") / "locks"
    user = os.getuid() if hasattr(os, "getuid") else "user"  # Windows has a temp folder for each
    yield Path(tempfile.gettempdir(), f"mazesolve-locks-{user}")  # where the home is read-only
