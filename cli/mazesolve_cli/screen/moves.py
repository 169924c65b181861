"""Moves on the screen: one as numbered steps or on a board that fits, or a line as a table."""

from collections.abc import Collection, Sequence

from mazesolve.game.entries import Move
from mazesolve.game.position import Position
from mazesolve.game.squares import Square
from mazesolve.game.step import tell_line
from mazesolve.text.moves import instructions
from mazesolve_cli import console
from mazesolve_cli.screen.board import draw_move
from mazesolve_cli.screen.fitting import LONGEST_NAME, clipped, paragraph, table
from mazesolve_cli.screen.small_board import draw_small_move


def move_in_words(position: Position, move: Move) -> str:
    steps = instructions(position, move, glyphs=console.has_box_characters())
    return "\n".join(paragraph(step, lead=f"{number}. ") for number, step in enumerate(steps, 1))


def fit_move(
    position: Position,
    move: Move,
    above: str,
    below: str,
    *,
    goal: Collection[Square] | None = None,
) -> str:
    """The largest drawing of `move` that fits the screen between two texts, and a prompt."""
    boards = (
        draw_move(position, move, goal=goal),
        draw_move(position, move, goal=goal, low=True),
        draw_small_move(position, move, goal=goal),
    )
    screens = [gap.join((above, board, below)) for board in boards for gap in ("\n\n", "\n")]
    screens.append(screens[-1].replace("\n\n", "\n").lstrip("\n"))
    return next((s for s in screens if s.count("\n") + 2 <= console.height()), screens[-1])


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
