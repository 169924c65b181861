"""What stands on the tiles: pawns, homes, relics and the star of a goal."""

from cmath import pi, rect
from collections.abc import Collection, Iterable, Mapping, Sequence

from matplotlib.path import Path

from mazesolve.game.position import Position
from mazesolve.game.squares import Square
from mazesolve.game.step import colour_of, initials
from mazesolve_reports.pictures import lettering, palette
from mazesolve_reports.pictures.maze import POSTS, SPOTS
from mazesolve_reports.pictures.sheet import Point, Sheet, box, circle, polygon

PAWN_RADIUS = 0.22
NAME_SIZE = 0.165
_STAR_RADIUS = 0.16
_CROWD_RADIUS = 0.125
_CROWD = (-0.17 - 0.16j, 0.17 - 0.16j, -0.17 + 0.14j, 0.17 + 0.14j)
UNDER_A_PAWN = 0.385j
_NAME_ROOM = 0.86

# The corners of each pawn's shape, in radii, so sized that all look equally large. Red is round.
_OUTLINES = {
    "yellow": (-1.25j, 1.2 + 0.8j, -1.2 + 0.8j),
    "blue": (-0.88 - 0.88j, 0.88 - 0.88j, 0.88 + 0.88j, -0.88 + 0.88j),
    "green": (-1.2j, 1.2, 1.2j, -1.2),
}


def draw_pieces(
    sheet: Sheet,
    position: Position,
    goal: Collection[Square],
    relics: Iterable[Square],
    spots: Mapping[Square, Point] = SPOTS,
) -> None:
    """Draw the pawns, name the `relics`, and star the `goal`."""
    pawns = {player.at for player in position.players}
    homes = {player.home for player in position.players}
    for place in sorted({*relics, *goal} & spots.keys()):
        at, name = spots[place], position.relics.name_on(place)
        is_covered = place in pawns | homes
        if name is not None:
            draw_name(sheet, at + UNDER_A_PAWN * is_covered, name, is_goal=place in goal)
        if place in goal:
            radius = _CROWD_RADIUS if len(seats_on(position, place)) > 2 else _STAR_RADIUS
            draw_star(sheet, at + POSTS[1] if name or is_covered else at, radius)
    for square in sorted(pawns):
        seats = seats_on(position, square)
        for seat, (at, radius) in zip(seats, _arranged(spots[square], seats), strict=True):
            draw_pawn(sheet, at, position, seat, radius)


def draw_homes(sheet: Sheet, position: Position) -> None:
    for home in sorted({player.home for player in position.players}):
        _draw_home(sheet, position, home)


def seats_on(position: Position, square: Square) -> list[int]:
    return [seat for seat, player in enumerate(position.players) if player.at == square]


def draw_pawn(sheet: Sheet, at: Point, position: Position, seat: int, radius: float) -> None:
    colour = colour_of(position, seat)
    fill, ink = palette.PAWNS[colour]
    sheet.shape(_outline(colour, at, radius), fill, palette.INK, radius / 9)
    letter = initials(position)[seat]
    sheet.label(at + radius * 0.12j * (colour == "yellow"), letter, radius, colour=ink, bold=True)


def draw_home_mark(sheet: Sheet, at: Point, colour: str, radius: float) -> None:
    """The shape of a pawn, hollow."""
    outline = _outline(colour, at, radius)
    sheet.shape(outline, palette.PAPER, palette.INK, radius * 0.5)
    sheet.shape(outline, stroke=palette.PAWNS[colour][0], width=radius * 0.32)


def draw_star(sheet: Sheet, at: Point, radius: float = _STAR_RADIUS) -> None:
    points = [at + rect(radius * (0.48 if n % 2 else 1), pi * (n / 5 - 0.5)) for n in range(10)]
    sheet.shape(polygon(points), palette.GOAL, palette.INK, radius / 9)


def draw_name(sheet: Sheet, at: Point, name: str, *, is_goal: bool = False) -> None:
    text, size = lettering.fitted(name, NAME_SIZE, _NAME_ROOM, is_goal)
    plate = box(at, lettering.width_of(text, size, is_goal) + 0.09, 0.21, 0.06)
    sheet.shape(plate, palette.GOAL if is_goal else palette.PAPER, palette.FAINT, 0.01)
    sheet.label(at - 0.005j, text, size, bold=is_goal)


def _draw_home(sheet: Sheet, position: Position, home: Square) -> None:
    owners = [seat for seat, player in enumerate(position.players) if player.home == home]
    colours = [colour_of(position, seat) for seat in owners]
    ring = palette.PAWNS[colours[0]][0]
    sheet.shape(circle(SPOTS[home], 0.36), ring, palette.INK, 0.015)
    sheet.shape(circle(SPOTS[home], 0.3), palette.PAPER, palette.INK, 0.015)
    if not seats_on(position, home):
        for colour, (at, radius) in zip(colours, _arranged(SPOTS[home], owners), strict=True):
            draw_home_mark(sheet, at, colour, radius * 0.65)


def _arranged(at: Point, seats: Sequence[int]) -> list[tuple[Point, float]]:
    """A centre and a radius for each of the things that share one tile."""
    if len(seats) == 1:
        return [(at, PAWN_RADIUS)]
    offsets = (-0.17, 0.17) if len(seats) == 2 else _CROWD[: len(seats)]
    return [(at + offset, _CROWD_RADIUS) for offset in offsets]


def _outline(colour: str, at: Point, radius: float) -> Path:
    if colour not in _OUTLINES:
        return circle(at, radius)
    return polygon([at + corner * radius for corner in _OUTLINES[colour]])
