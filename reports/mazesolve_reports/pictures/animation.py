"""A line of moves as the frames of a film: the lane slides, then the pawn walks."""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import replace
from typing import NamedTuple

from mazesolve.game.position import Position
from mazesolve.game.squares import LANES, REVERSE, SPARE, Square, tile_after
from mazesolve.game.step import Step
from mazesolve_reports.pictures import maze, pieces
from mazesolve_reports.pictures.line import HEADING_HEIGHT, draw_walk, goals_of, step_heading
from mazesolve_reports.pictures.sheet import Point, Sheet

_BORDER = 0.3  # with the board's own margin, room for a tile outside it
_SLIDING = ((0, 700), (1 / 3, 90), (2 / 3, 90))  # how far the lane has moved, and milliseconds
_AFTER_SLIDE, _HALF_WAY, _AFTER_WALK, _AT_THE_END = 350, 200, 1200, 3000


class Frame(NamedTuple):
    sheet: Sheet
    milliseconds: int


def frames(steps: Sequence[Step], target: Square | None = None) -> Iterator[Frame]:
    for number, (step, goal) in enumerate(zip(steps, goals_of(steps, target), strict=True), 1):
        heading = step_heading(step, number)
        for share, milliseconds in _SLIDING:
            yield Frame(_page(heading, _sliding(step, goal, share)), milliseconds)
        route = step.route
        last = _AT_THE_END if number == len(steps) else _AFTER_WALK
        pauses = {1: _AFTER_SLIDE} | {(len(route) + 1) // 2: _HALF_WAY} | {len(route): last}
        for length, milliseconds in pauses.items():
            yield Frame(_page(heading, _walking(step, goal, route[:length])), milliseconds)


def _sliding(step: Step, goal: Sequence[Square], share: float) -> Sheet:
    arrow, before = step.move.arrow, step.before
    forwards = maze.heading(arrow)
    spots = {**maze.SPOTS, SPARE: maze.centre(arrow) - forwards}
    for place in (*LANES[arrow], SPARE):
        spots[place] += forwards * share
    turned = replace(before, board=before.board.with_tile(SPARE, step.move.tile))
    if before.hand.left:  # a relic rides its tile, and a home does not
        goal = [tile_after(place, REVERSE[arrow]) for place in goal]
    sheet = _tiles(turned, arrow, spots)
    pieces.draw_pieces(sheet, turned, goal, turned.relics.values(), spots)
    return sheet


def _walking(step: Step, goal: Sequence[Square], route: Sequence[Square]) -> Sheet:
    arrow = step.move.arrow
    spots = {**maze.SPOTS, SPARE: maze.centre(REVERSE[arrow]) + maze.heading(arrow)}
    walked = step.middle.with_pawn(step.seat, route[-1])
    sheet = _tiles(walked, arrow, spots)
    draw_walk(sheet, step, route)
    pieces.draw_pieces(sheet, walked, goal, walked.relics.values(), spots)
    return sheet


def _tiles(position: Position, arrow: Square, spots: Mapping[Square, Point]) -> Sheet:
    sheet = maze.framed(moving=arrow)
    maze.lay_tiles(sheet, position.board, spots)
    pieces.draw_homes(sheet, position)
    return sheet


def _page(heading: Sheet, board: Sheet) -> Sheet:
    side = maze.SPAN + 2 * _BORDER
    page = Sheet(side, HEADING_HEIGHT + side)
    page.place(heading, _BORDER)
    page.place(board, complex(_BORDER, HEADING_HEIGHT + _BORDER))
    return page
