"""Moves on the screen: one as numbered steps, or a whole line as a table."""

from collections.abc import Sequence

from mazesolve.game.entries import Move
from mazesolve.game.position import Position
from mazesolve.game.step import tell_line
from mazesolve.text.moves import instructions
from mazesolve_cli import console
from mazesolve_cli.screen.fitting import LONGEST_NAME, clipped, paragraph, table


def move_in_words(position: Position, move: Move) -> str:
    steps = instructions(position, move, glyphs=console.has_box_characters())
    return "\n".join(paragraph(step, lead=f"{number}. ") for number, step in enumerate(steps, 1))


def line_table(position: Position, moves: Sequence[Move], *, alone: bool = False) -> str:
    """A row for each move. With `alone`, the mover makes them all while nobody else plays."""
    has_names = not (alone or position.is_solitaire)
    rows = [
        [
            f"{number:3}",
            *[clipped(step.before.mover.name, LONGEST_NAME)] * has_names,
            clipped(str(step.move), 24),
            *[step.move.tile.glyph] * console.has_box_characters(),
            ", ".join(step.events),
        ]
        for number, step in enumerate(tell_line(position, moves, alone=alone), start=1)
    ]
    return "\n".join(table(rows))
