"""Plain pictures of a view, fast enough for every step of a video: as text, and as pixels."""

import numpy as np
from numpy.typing import NDArray
from PIL import Image, ImageDraw

from mazesolve.errors import printable
from mazesolve.game.position import Position
from mazesolve.game.squares import COLUMN_LETTERS, PLACES, SIZE, SPARE, SQUARES, Square
from mazesolve.game.step import colour_of
from mazesolve.game.tiles import EAST, NORTH, SOUTH, WEST
from mazesolve.text.game import state_of_play, whereabouts

Pixels = NDArray[np.uint8]

_TILE, _WALL = 48, 12  # pixels. The spare has a column of its own, so a picture is 336 by 400
_GAP = 16
_PAWN_PLACES = ((-7, -7), (7, -7), (7, 7), (-7, 7))  # by seat, so that none covers another
_FLOOR, _LOOSE_WALL, _FIXED_WALL = "oldlace", "tan", "slategray"
_PAWN_COLOURS = {"red": "red", "yellow": "gold", "blue": "royalblue", "green": "seagreen"}


def as_text(view: Position) -> str:
    """A pawn is the number of its agent, left of its tile's middle, and the goal a star."""
    ruler = "  " + "".join(letter.center(5) for letter in COLUMN_LETTERS)
    rows = [
        f"{row + 1} " + "".join(_tile_text(view, square) for square in SQUARES if square.row == row)
        for row in range(SIZE)
    ]
    players = [
        printable(f"{seat} {player.name}: {whereabouts(view, seat)}")
        for seat, player in enumerate(view.players)
    ]
    spare = f"Spare: {_tile_text(view, SPARE)}"
    lines = [ruler, *rows, spare, *players, printable(state_of_play(view))]
    return "\n".join(line.rstrip() for line in lines)


def _tile_text(view: Position, place: Square) -> str:
    tile = view.board[place]
    west, east = ("─" if tile & side else " " for side in (WEST, EAST))
    cells = [west, west, tile.glyph, "*" if place in _goal_in(view) else east, east]
    seats = [seat for seat, player in enumerate(view.players) if player.at == place]
    for cell, seat in zip((1, 0, 4, 3), seats, strict=False):
        cells[cell] = str(seat)
    return "".join(cells)


def _goal_in(view: Position) -> tuple[Square, ...]:
    return () if view.is_over else view.goal_of(view.to_move)


def as_pixels(view: Position) -> Pixels:
    """Pawns are discs and homes are frames. Relics are diamonds, the goal a large one."""
    image = Image.new("RGB", ((SIZE + 1) * _TILE + _GAP, SIZE * _TILE), "white")
    pen = ImageDraw.Draw(image)
    for place in PLACES:
        _draw_tile(pen, view, place)
    collected = {card for hand in view.hands for card in hand.collected}
    for name, place in view.relics.items():
        if name not in collected:
            pen.regular_polygon((_centre(place), 4), 4, 45, "gray")
    for place in _goal_in(view):
        pen.regular_polygon((_centre(place), 12), 4, 45, "magenta", "black")
    for seat, player in enumerate(view.players):
        colour = _PAWN_COLOURS[colour_of(view, seat)]
        pen.rectangle(_box(_centre(player.home), _TILE // 2 - 2), outline=colour, width=4)
    for seat, player in enumerate(view.players):
        (x, y), (right, down) = _centre(player.at), _PAWN_PLACES[seat]
        colour, rim = _PAWN_COLOURS[colour_of(view, seat)], 3 if seat == view.to_move else 1
        pen.ellipse(_box((x + right, y + down), 8), colour, "black", rim)
    return np.array(image)


def _draw_tile(pen: ImageDraw.ImageDraw, view: Position, place: Square) -> None:
    (x, y), tile = _centre(place), view.board[place]
    wall = _FIXED_WALL if place.is_fixed else _LOOSE_WALL
    pen.rectangle(_box((x, y), _TILE // 2), wall, "dimgray")
    steps = {NORTH: (0, -_WALL), EAST: (_WALL, 0), SOUTH: (0, _WALL), WEST: (-_WALL, 0)}
    for right, down in [(0, 0), *(step for side, step in steps.items() if tile & side)]:
        pen.rectangle(_box((x + right, y + down), _TILE // 2 - _WALL), _FLOOR)


def _centre(place: Square) -> tuple[int, int]:
    if place == SPARE:
        return SIZE * _TILE + _GAP + _TILE // 2, _TILE // 2
    return place.column * _TILE + _TILE // 2, place.row * _TILE + _TILE // 2


def _box(centre: tuple[int, int], reach: int) -> tuple[int, int, int, int]:
    x, y = centre
    return x - reach, y - reach, x + reach - 1, y + reach - 1
