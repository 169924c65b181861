"""The files that `--out` draws to. Matplotlib is loaded only if there are any."""

from collections.abc import Sequence
from typing import TYPE_CHECKING

from mazesolve.game.entries import Move
from mazesolve.game.position import Position
from mazesolve.game.squares import Square
from mazesolve_cli import console, outputs
from mazesolve_reports.pictures.marks import PICTURE

if TYPE_CHECKING:
    from mazesolve.analysis.heatmap import Heatmap, MeanHeatmap

_NUMBER = "{n}"


class PictureFiles:
    """`{n}` in `out` numbers the pictures from 1. Without it, only the first is drawn."""

    def __init__(self, out: str | None) -> None:
        self._out = out
        self._count = 0
        if out is not None:
            from mazesolve_reports.pictures.saving import check_picture_path

            check_picture_path(out.replace(_NUMBER, "1"))

    def position(self, position: Position) -> None:
        if path := self._next_path():
            from mazesolve_reports.pictures.saving import save_position

            save_position(position, path)

    def line(
        self,
        position: Position,
        moves: Sequence[Move],
        *,
        alone: bool = False,
        target: Square | None = None,
    ) -> None:
        if path := self._next_path():
            from mazesolve_reports.pictures.saving import save_line

            save_line(position, moves, path, alone=alone, target=target)

    def heatmap(self, result: "Heatmap | MeanHeatmap") -> None:
        if path := self._next_path():
            from mazesolve_reports.pictures.saving import save_heatmap

            save_heatmap(result, path)

    def _next_path(self) -> str | None:
        if self._out is None:
            return None
        self._count += 1
        if self._count == 1 or _NUMBER in self._out:
            path = self._out.replace(_NUMBER, str(self._count))
            outputs.guard(path, PICTURE)
            return path
        if self._count == 2:
            console.warn(f"only the first position is drawn; put {_NUMBER} in --out to draw each")
        return None
