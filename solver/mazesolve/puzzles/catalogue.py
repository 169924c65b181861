"""What the shipped puzzles are, without their solutions."""

from typing import Any, NamedTuple

from mazesolve.files.loading import load_record
from mazesolve.game.position import Position
from mazesolve.game.puzzle import Puzzle, summary
from mazesolve.puzzles import shipped


class Listing(NamedTuple):
    number: int
    name: str
    puzzle: Puzzle
    start: Position

    def to_dict(self) -> dict[str, Any]:
        return {"number": self.number, "name": self.name} | summary(self.puzzle, self.start)


def catalogue() -> list[Listing]:
    records = {path: load_record(path) for path in shipped.paths()}
    return [
        Listing(shipped.number_of(path), shipped.name_of(path), record.puzzle, record.start)
        for path, record in records.items()
        if record.puzzle is not None
    ]
