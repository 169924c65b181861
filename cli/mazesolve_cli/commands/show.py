"""mazesolve show"""

from __future__ import annotations

from typing import TYPE_CHECKING

import click

from mazesolve_cli import options
from mazesolve_cli.batch import answer_each

if TYPE_CHECKING:
    from mazesolve.files.reading import Record


@click.command(epilog="Example: mazesolve show position.yaml --out board.png")
@options.files
@options.move
@options.open_cards
@options.picture
@options.as_json
def command(
    files: tuple[str, ...], move: int | None, open_cards: bool, out: str | None, as_json: bool
) -> None:
    """Draw a position, as it is after the moves in its file.

    FILE can also be a name from "mazesolve puzzle list".
    """
    from mazesolve.analysis.summary import Summary
    from mazesolve.puzzles.shipped import file_or_puzzle
    from mazesolve_cli.picture_files import PictureFiles
    from mazesolve_cli.screen.board import draw_titled

    pictures = PictureFiles(out)

    def answer(record: Record) -> Summary:
        view = record.view(move, open_cards=open_cards)
        pictures.position(view)
        return Summary.of(record, view)

    paths = map(file_or_puzzle, files)
    answer_each(paths, as_json, answer, lambda shown: draw_titled(shown.position, shown.task))
