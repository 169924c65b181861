"""Files of one puzzle or many."""

from collections.abc import Iterable, Iterator, Sequence

from mazesolve.errors import FileError
from mazesolve.files.atomic import AnyPath, write_text
from mazesolve.files.loading import read_records
from mazesolve.files.outputs import PRACTICE_HEADING
from mazesolve.files.reading import Record
from mazesolve.files.writing import dumps_record
from mazesolve.game.puzzle import PosedPuzzle


def puzzle_in(record: Record | FileError) -> PosedPuzzle:
    if isinstance(record, FileError):
        raise record
    if record.puzzle is None:
        raise FileError('the position has no "puzzle" block', record.file, record.line)
    return PosedPuzzle(record.start, record.puzzle)


def read_puzzles(path: AnyPath) -> Iterator[PosedPuzzle]:
    return map(puzzle_in, read_records(path))


def series_in(records: Iterator[Record | FileError]) -> list[PosedPuzzle]:
    """The puzzles of a file that holds several; none if it is any other kind of file."""
    first, second = next(records), next(records, None)
    if second is None or isinstance(first, FileError) or first.puzzle is None:
        return []
    return [*map(puzzle_in, (first, second, *records))]


def dumps_puzzles(puzzles: Iterable[PosedPuzzle]) -> str:
    return "---\n".join(dumps_record(posed.position, puzzle=posed.puzzle) for posed in puzzles)


def save_practice(puzzles: Sequence[PosedPuzzle], path: AnyPath) -> None:
    """Write the puzzles. If there are none, any earlier file is kept."""
    if puzzles:
        write_text(path, f"{PRACTICE_HEADING}\n{dumps_puzzles(puzzles)}")
