"""A line of moves as a strip of boards, each drawn after its push."""

from collections.abc import Iterator, Sequence
from math import ceil, sqrt
from typing import Protocol

from matplotlib.axes import Axes

from mazesolve.game.entries import Move
from mazesolve.game.position import Position
from mazesolve.game.squares import SPARE, Square, tile_after
from mazesolve.game.step import Step, tell_line
from mazesolve_reports.pictures import lettering, maze, palette, pieces
from mazesolve_reports.pictures.board import board_sheet
from mazesolve_reports.pictures.sheet import Sheet, box, circle

HEADING_HEIGHT = 1.25
_SCALE = 0.7
_NOTE = (
    "Each board is drawn after its push. The tile that came in has a frame, "
    "and the walk starts at the dot."
)


class HasLine(Protocol):
    @property
    def position(self) -> Position: ...

    @property
    def line(self) -> Sequence[Move] | None: ...


def draw_line(result: HasLine, ax: Axes | None = None) -> Axes:
    """Draw the line of a result of `best_move` or `par` on `ax`, or on a new figure."""
    steps = tell_line(result.position, result.line or ())
    return line_sheet(result.position, steps, getattr(result, "target", None)).draw(ax)


def line_sheet(position: Position, steps: Sequence[Step], target: Square | None = None) -> Sheet:
    """The strip, in rows; just the position if there are no steps."""
    if not steps:
        return board_sheet(position)
    columns = len(steps) if len(steps) <= 3 else ceil(sqrt(len(steps)))
    width, height = maze.SPAN * _SCALE, (HEADING_HEIGHT + maze.SPAN) * _SCALE
    foot = ceil(len(steps) / columns) * height
    sheet = Sheet(columns * width, foot + (0.35 if columns > 1 else 0.6))
    for index, (step, goal) in enumerate(zip(steps, goals_of(steps, target), strict=True)):
        at = complex(index % columns * width, index // columns * height)
        sheet.place(step_heading(step, index + 1), at, _SCALE)
        sheet.place(_walked_board(step, goal), at + HEADING_HEIGHT * _SCALE * 1j, _SCALE)
    sheet.paragraph(complex(0.3, foot), _NOTE, 0.2, room=sheet.width - 0.5, lines=2)
    return sheet


def goals_of(steps: Sequence[Step], target: Square | None) -> Iterator[tuple[Square, ...]]:
    """The places to star after each push: the mover's goal, or the first mover's `target`."""
    for step in steps:
        target = None if target is None else tile_after(target, step.move.arrow)
        if target is not None and step.seat == steps[0].seat:
            yield (target,)
        elif step.prize_place is not None:
            yield (step.prize_place,)
        else:
            yield step.middle.goal_of(step.seat)


def step_heading(step: Step, number: int) -> Sheet:
    """The move's number and notation, its player and events, and the tile as it is turned."""
    sheet = Sheet(maze.SPAN, HEADING_HEIGHT)
    room = maze.SPAN - 3
    pieces.draw_pawn(sheet, 0.8 + 0.65j, step.before, step.seat, 0.3)
    sheet.label(1.4 + 0.42j, f"{number}.  {step.move}", 0.42, room=room, bold=True, align="left")
    words = step.events
    if not step.before.is_solitaire:  # a long name leaves room for the events
        name = lettering.wrapped(step.name_of(step.seat), 0.3, 2.4 if words else room, 1, False)
        words = name + words
    sheet.label(1.4 + 0.95j, ", ".join(words), 0.3, room=room, colour=palette.FAINT, align="left")
    at = complex(maze.SPAN - maze.MARGIN - 0.1, 0.68)
    maze.draw_tile(sheet, at, step.move.tile)
    sheet.shape(box(at, 1, 1, 0.08), stroke=palette.ROUTE, width=0.07)
    return sheet


def draw_walk(sheet: Sheet, step: Step, route: Sequence[Square]) -> None:
    """The push of `step`, and as much of its walk as `route` holds."""
    arrow = step.move.arrow
    maze.draw_arrow(sheet, arrow, palette.ROUTE, size=1.35)
    sheet.shape(box(maze.centre(arrow), 1, 1, 0.08), stroke=palette.ROUTE, width=0.07)
    if len(route) > 1:
        sheet.line([maze.centre(square) for square in route], palette.ROUTE, 0.11)
        sheet.shape(circle(maze.centre(route[0]), 0.13), palette.ROUTE, palette.PAPER, 0.03)


def _walked_board(step: Step, goal: Sequence[Square]) -> Sheet:
    sheet = maze.framed()
    maze.lay_tiles(sheet, step.middle.board, maze.SPOTS)
    walked = step.middle.with_pawn(step.seat, step.move.end)
    pieces.draw_homes(sheet, walked)
    draw_walk(sheet, step, step.route)
    pieces.draw_pieces(sheet, walked, goal, ())
    if SPARE in goal:
        at = complex(maze.MARGIN, maze.SPAN - 0.22)
        pieces.draw_star(sheet, at)
        sheet.label(at + 0.25, "is on the spare", 0.26, align="left")
    return sheet
