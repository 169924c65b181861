"""A move on a board of one line a row, for a screen that has no room for the walls.

A tile is five characters: its corridors, with pawns to the left of the middle and `*` to the right.
"""

from collections.abc import Collection
from itertools import zip_longest

from mazesolve.game.entries import Move
from mazesolve.game.position import Position
from mazesolve.game.squares import COLUMN_LETTERS, SIZE, SPARE, SQUARES, Square, heading, tile_after
from mazesolve.game.step import Step, tell
from mazesolve.game.tiles import EAST, NORTH, SOUTH, WEST
from mazesolve_cli import console
from mazesolve_cli.screen.board import GOAL, pawn_key, pawn_letters
from mazesolve_cli.screen.maze import ROUTE, Mark, pointer, styled, walked_sides

_TILE_WIDTH, _LEFT = 5, 4
_DOUBLED = str.maketrans("│─┌┐└┘┬┴├┤-", "║═╔╗╚╝╦╩╠╣=")
_ASCII = str.maketrans("│─┌┐└┘┬┴├┤", "|-..''.'||")


def draw_small_move(position: Position, move: Move, *, goal: Collection[Square] | None) -> str:
    """The board after the push, as `draw_move` has it."""
    step = tell(position, move)
    goal = position.goal_of(position.to_move) if goal is None else goal
    goal = [tile_after(place, move.arrow) for place in goal]
    walked = walked_sides(step.route)

    tiles = [_tile(step, square, walked.get(square, 0), square in goal) for square in SQUARES]
    arrow, towards = styled(Mark(pointer(move.arrow), ROUTE)), heading(move.arrow)
    rows = []
    for row in range(SIZE):
        left, right = (
            arrow if (towards, row) == (side, move.arrow.row) else " " for side in (EAST, WEST)
        )
        rows.append(f"{row + 1} {left} {''.join(tiles[row * SIZE : (row + 1) * SIZE])} {right}   ")
    rows = [(row + key).rstrip() for row, key in zip_longest(rows, _key(step, goal), fillvalue="")]
    edge = " " * (_LEFT + move.arrow.column * _TILE_WIDTH + 2) + arrow
    ruler = " " * _LEFT + "".join(letter.center(_TILE_WIDTH) for letter in COLUMN_LETTERS)
    return "\n".join(
        [ruler.rstrip(), *[edge] * (towards == SOUTH), *rows, *[edge] * (towards == NORTH)]
    )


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


def _key(step: Step, goal: Collection[Square]) -> list[str]:
    key = pawn_key(step.middle, bracketed=False)
    if len(step.route) > 1:
        key.append(f"{styled(Mark('o', ROUTE))}{styled(_line('──', True))} the walk")
    if goal:
        key.append(f" {styled(GOAL)}  the goal{', pushed out' * (list(goal) == [SPARE])}")
    return ["Corridors after the push", *key]
