"""The guard on a user's files: an output may replace only an earlier output of its kind."""

import gzip
import os
import re
import zlib
from collections.abc import Callable
from pathlib import Path
from typing import NamedTuple

from mazesolve.errors import FileError
from mazesolve.files.atomic import AnyPath

PRACTICE_HEADING = "# Puzzles from the mistakes in a game. `mazesolve play` takes them one by one."

_MATCH_HEADING = re.compile(rb'format: \d+\r?\ntitle: "?Game (\d+), deal \d+ of seed \d+: ')
_STATS_HEADING = re.compile(rb"index,(?:seed|file,line,title),mix[,\r\n]")
_GZIP_START = b"\x1f\x8b"


class Kind(NamedTuple):
    """A kind of output. `is_ours` tells whether a file is one, from this release or an earlier."""

    name: str  # as it reads after "it is not"
    is_ours: Callable[[Path], bool]


def check_output(path: AnyPath, kind: Kind, *, advice: str = "--force replaces it") -> None:
    """Refuse `path` if writing there would destroy something. An empty file or a pipe is free."""
    file = Path(path)
    try:
        if not file.is_file() or file.stat().st_size == 0:
            return
    except OSError:  # such as a name that is too long; writing names the cause
        return
    try:
        if kind.is_ours(file):
            return
    except (OSError, EOFError, zlib.error):
        pass  # what cannot be read cannot be told to be ours
    message = f"it exists, and is not {kind.name}; choose another name, or {advice}"
    raise FileError(message, os.fspath(path))


def _is_match(file: Path) -> bool:
    """Whether it holds games 1, 2, 3... of a match, and nobody has commented on or added to it."""
    games = 0
    with file.open("rb") as stream:
        while line := stream.readline(1 << 16):
            if line.rstrip() == b"---":
                games += 1
                heading = _MATCH_HEADING.match(stream.readline(80) + stream.readline(1 << 16))
                if heading is None or heading[1] != b"%d" % games:
                    return False
            elif games == 0 or b"#" in line:
                return False
    return True


def _is_practice(file: Path) -> bool:
    """Whether a review wrote it, and nobody has commented on it or made moves in it."""
    with file.open("rb") as stream:
        is_marked = stream.readline(1 << 16).rstrip() == PRACTICE_HEADING.encode()
        return is_marked and not any(b"#" in line or line.startswith(b"moves") for line in stream)


def _is_stats_table(file: Path) -> bool:
    with file.open("rb") as stream:
        start = stream.read(80)
    if start.startswith(_GZIP_START):
        with gzip.open(file) as unpacked:
            start = unpacked.read(80)
    return _STATS_HEADING.match(start) is not None


MATCH_GAMES = Kind("the games of an earlier match", _is_match)
PRACTICE = Kind("the puzzles of an earlier review", _is_practice)
STATS_TABLE = Kind("a table from an earlier run of stats", _is_stats_table)
