"""A move on a board of one line a row, for a screen that has no room for the walls.

A tile is five characters: its corridors, with pawns to the left of the middle and `*` to the right.
"""

from collections.abc import Collection, Iterable, Mapping
from itertools import zip_longest

from mazesolve.game.entries import Move
from mazesolve.game.position import Position
from mazesolve.game.squares import COLUMN_LETTERS, SIZE, SPARE, SQUARES, Square, heading
from mazesolve.game.step import Step, tell
from mazesolve.game.tiles import EAST, NORTH, SOUTH, WEST
from mazesolve_cli import console
from mazesolve_cli.screen.board import GOAL, goal_after_push, pawn_key, pawn_letters
from mazesolve_cli.screen.fitting import clipped, columns
from mazesolve_cli.screen.maze import ROUTE, Mark, pointer, styled, walked_sides

_TILE_WIDTH = 5
_NARROW = SIZE * _TILE_WIDTH + 3  # a board without gaps, of which two fit side by side
_DOUBLED = str.maketrans("│─┌┐└┘┬┴├┤┼╵╶╷╴-", "║═╔╗╚╝╦╩╠╣╬╹╺╻╸=")
_ASCII = str.maketrans("│─┌┐└┘┬┴├┤┼╵╶╷╴", "|-..''.'||+^>v<")


def draw_small_move(position: Position, move: Move, *, goal: Collection[Square] | None) -> str:
    """The board after the push, as `draw_move` has it."""
    step = tell(position, move)
    goal = goal_after_push(step, goal)
    rows = [row for row in _rows(step, goal, " ") if row.strip()]
    first = 1 + (heading(move.arrow) == SOUTH)  # the key starts beside the first row of tiles
    key = [""] * first + _key(step, goal)
    return "\n".join(
        f"{row}   {entry}".rstrip() for row, entry in zip_longest(rows, key, fillvalue="")
    )


def draw_pair(steps: Mapping[str, Step]) -> str:
    """One or two moves side by side, each under its caption."""
    boards = []
    for caption, step in steps.items():
        goal = goal_after_push(step)
        caption = clipped(caption, _NARROW)
        boards.append([caption + " " * (_NARROW - columns(caption)), *_rows(step, goal, "")])
    rows = ("   ".join(row).rstrip() for row in zip(*boards, strict=True))
    return "\n".join(filter(None, rows))


def pair_key(position: Position) -> str:
    """The key to the boards of `draw_pair`."""
    pawns = "  ".join(entry.strip() for entry in pawn_key(position, bracketed=False))
    return f"Each board is drawn after the push.  {_walk_key()}  {styled(GOAL)} the goal\n{pawns}"


def _rows(step: Step, goal: Collection[Square], gap: str) -> list[str]:
    """The ruler, then the tiles, with a row above and below for an arrow. All are equally wide."""
    walked, entry = walked_sides(step.route), step.move.arrow
    tiles = [_tile(step, square, walked.get(square, 0), square in goal) for square in SQUARES]

    def arrow(side: int, lane: int) -> str:
        own_lane = entry.column if side in (NORTH, SOUTH) else entry.row
        is_here = (heading(entry), own_lane) == (side, lane)
        return styled(Mark(pointer(entry), ROUTE)) if is_here else " "

    def row(cells: Iterable[str], number: str = " ", left: str = " ", right: str = " ") -> str:
        return gap.join([number, left, "".join(cells), right])

    return [
        row(letter.center(_TILE_WIDTH) for letter in COLUMN_LETTERS),
        row(f"  {arrow(SOUTH, column)}  " for column in range(SIZE)),
        *(
            row(tiles[n * SIZE : (n + 1) * SIZE], str(n + 1), arrow(EAST, n), arrow(WEST, n))
            for n in range(SIZE)
        ),
        row(f"  {arrow(NORTH, column)}  " for column in range(SIZE)),
    ]


def _tile(step: Step, square: Square, walked: int, is_goal: bool) -> str:
    tile = step.middle.board[square]
    west, east = (_line("─" if tile & side else " ", walked & side) for side in (WEST, EAST))
    cells = [west, west, _line(tile.glyph, walked), east, east]
    marks = pawn_letters(step.middle.with_pawn(step.seat, step.move.end), square)
    if square == step.route[0] != step.move.end:
        marks.append(Mark("o", ROUTE))
    if is_goal:
        cells[3] = GOAL
    for index, mark in zip((1, 0, 4, 3), marks, strict=False):
        cells[index] = mark
    return "".join(map(styled, cells))


def _line(glyph: str, is_walked: int) -> Mark:
    glyph = glyph if console.has_box_characters() else glyph.translate(_ASCII)
    return Mark(glyph.translate(_DOUBLED), ROUTE) if is_walked else Mark(glyph)


def _walk_key() -> str:
    return f"{styled(Mark('o', ROUTE))}{styled(_line('──', True))} the walk"


def _key(step: Step, goal: Collection[Square]) -> list[str]:
    key = pawn_key(step.middle, bracketed=False)
    if len(step.route) > 1:
        key.append(_walk_key())
    if goal:
        key.append(f" {styled(GOAL)}  the goal{', pushed out' * (list(goal) == [SPARE])}")
    return ["Corridors after the push", *key]
