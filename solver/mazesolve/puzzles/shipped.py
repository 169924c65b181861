"""The puzzles that come with mazesolve."""

import os
from pathlib import Path
from typing import Any, NamedTuple

from mazesolve.files.loading import load_record
from mazesolve.game.position import Position
from mazesolve.game.puzzle import Puzzle, summary
from mazesolve.game.relics import folded

_PACKAGE = Path(__file__).parent.parent
_IN_A_WHEEL = _PACKAGE / "shipped_puzzles"
_IN_THE_SOURCES = _PACKAGE.parent.parent / "puzzles"  # an editable install copies no files


def paths() -> list[Path]:
    """Their files, easiest first. Each is called NUMBER-NAME.yaml."""
    folder = _IN_A_WHEEL if _IN_A_WHEEL.is_dir() else _IN_THE_SOURCES
    return sorted(folder.glob("[0-9][0-9]-*.yaml"))


def number_of(path: Path) -> int:
    return int(path.stem.partition("-")[0])


def name_of(path: Path) -> str:
    return path.stem.partition("-")[2]


def find(name: str) -> Path | None:
    """The file of the puzzle with this name, this number, or both: `first-steps`, `1`."""
    wanted = folded(name).replace("'", "").lstrip("0")
    for path in paths():
        number, words = str(number_of(path)), folded(name_of(path))
        if wanted in (number, words, f"{number} {words}"):
            return path
    return None


def file_or_puzzle(name: str) -> str:
    """The path that `name` stands for: a file of that name, or else a shipped puzzle."""
    path = None if os.path.isfile(name) else find(name)  # noqa: PTH113 (Path's raises)
    return name if path is None else str(path)


class Listing(NamedTuple):
    number: int
    name: str
    puzzle: Puzzle
    start: Position

    def to_dict(self) -> dict[str, Any]:
        return {"number": self.number, "name": self.name} | summary(self.puzzle, self.start)


def catalogue() -> list[Listing]:
    records = {path: load_record(path) for path in paths()}
    return [
        Listing(number_of(path), name_of(path), record.puzzle, record.start)
        for path, record in records.items()
        if record.puzzle is not None
    ]
