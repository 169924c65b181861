"""Writing a file completely or not at all."""

import errno
import os
import stat
import time
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path
from typing import BinaryIO

from mazesolve.errors import FileError

AnyPath = str | os.PathLike[str]

_PAUSES = (0.01, 0.02, 0.05, 0.1, 0.3)  # in seconds


def write_text(path: AnyPath, text: str, *, replace: bool = True) -> None:
    """With `replace=False`, a file that is already there is an error, and is left alone."""
    with replacing(path, replace=replace) as file:
        file.write(text.encode(errors="backslashreplace"))


def write_bytes(path: AnyPath, data: bytes) -> None:
    with replacing(path) as file:
        file.write(data)


@contextmanager
def replacing(path: AnyPath, *, replace: bool = True) -> Iterator[BinaryIO]:
    """A binary file that takes the place of `path` once the block ends without an exception.

    A link stays a link, and a file keeps its permissions. Any `OSError` becomes a `FileError`.
    """
    target = Path(path)
    try:
        if target.exists() and not target.is_file():  # a pipe or a device cannot be replaced
            with target.open("wb") as file:
                yield file
        else:
            with _draft_of(Path(os.path.realpath(target)), replace) as file:
                yield file
    except OSError as error:
        cause = "its folder does not exist" if error.errno == errno.ENOENT else cause_of(error)
        raise FileError(f"cannot write it: {cause}", os.fspath(path)) from error


def cause_of(error: OSError) -> str:
    """What went wrong, as the end of a message."""
    if isinstance(error, IsADirectoryError):
        return "it is a folder"
    cause = error.strerror or str(error)
    return cause[:1].lower() + cause[1:]


@contextmanager
def _draft_of(target: Path, replace: bool) -> Iterator[BinaryIO]:
    mode = _mode_to_keep(target)
    draft = target.with_name(f".mazesolve-{os.urandom(6).hex()}.tmp")
    try:
        with draft.open("xb") as file:
            if mode is not None:
                with suppress(OSError):  # some file systems have no permissions
                    draft.chmod(mode)
            yield file
            file.flush()
            os.fsync(file.fileno())  # a full disk may show only now
        if not replace:
            target.touch(exist_ok=False)  # claims the name, also where there are no hard links
        _rename(draft, target)
    finally:
        with suppress(OSError):
            draft.unlink()


def _rename(draft: Path, target: Path) -> None:
    """Windows refuses while anything has the target open, as the page does whenever it polls."""
    for pause in _PAUSES:
        with suppress(PermissionError):
            draft.replace(target)
            return
        time.sleep(pause)
    draft.replace(target)


def _mode_to_keep(target: Path) -> int | None:
    try:
        mode = stat.S_IMODE(target.stat().st_mode)
    except FileNotFoundError:
        return None
    if not os.access(target, os.W_OK):  # a rename would go through regardless
        raise PermissionError(errno.EACCES, "it is read-only")
    return mode
