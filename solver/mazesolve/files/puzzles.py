"""Files of one puzzle or many."""

from collections.abc import Iterable, Iterator
from pathlib import Path

from mazesolve.errors import FileError
from mazesolve.files.atomic import AnyPath, write_text
from mazesolve.files.loading import read_records
from mazesolve.files.outputs import Kind
from mazesolve.files.reading import Record
from mazesolve.files.writing import dumps_record
from mazesolve.game.puzzle import PosedPuzzle

_PRACTICE_MARK = "# Puzzles from the mistakes in a game. `mazesolve play` takes them one by one.\n"


def puzzle_in(record: Record | FileError) -> PosedPuzzle:
    if isinstance(record, FileError):
        raise record
    if record.puzzle is None:
        raise FileError('the position has no "puzzle" block', record.file, record.line)
    return PosedPuzzle(record.start, record.puzzle)


def read_puzzles(path: AnyPath) -> Iterator[PosedPuzzle]:
    return map(puzzle_in, read_records(path))


def series_in(path: AnyPath) -> list[PosedPuzzle]:
    """The puzzles of a file that holds several; none if it is any other kind of file."""
    records = read_records(path)
    first, second = next(records), next(records, None)
    if second is None or isinstance(first, FileError) or first.puzzle is None:
        return []
    return [*map(puzzle_in, (first, second, *records))]


def dumps_puzzles(puzzles: Iterable[PosedPuzzle]) -> str:
    return "---\n".join(dumps_record(posed.position, puzzle=posed.puzzle) for posed in puzzles)


def save_practice(puzzles: Iterable[PosedPuzzle], path: AnyPath) -> None:
    write_text(path, _PRACTICE_MARK + dumps_puzzles(puzzles))


def _is_practice(file: Path) -> bool:
    """One that somebody has commented on, or made moves in, is theirs."""
    with file.open("rb") as stream:
        has_mark = stream.readline(1000).rstrip() == _PRACTICE_MARK.rstrip().encode()
        return has_mark and not any(b"#" in line or line.startswith(b"moves") for line in stream)


PRACTICE = Kind("the puzzles of an earlier review", _is_practice)
