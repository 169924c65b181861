"""The boards of a puzzle book: pale, so that they print well, and with only what the task needs."""

from collections.abc import Iterable, Mapping

from mazesolve.game.board import Board
from mazesolve.game.position import Position
from mazesolve.game.puzzle import PosedPuzzle, Task, next_seat
from mazesolve.game.squares import ARROWS, SPARE, Square
from mazesolve.game.step import Step, initials
from mazesolve_reports.pictures import maze, palette, pieces
from mazesolve_reports.pictures.line import draw_walk
from mazesolve_reports.pictures.sheet import Point, Sheet, box

SPARE_WIDTH, SPARE_HEIGHT = 1.3, 1.55
_STAR_RADIUS, _CORNER = 0.26, 0.33 - 0.36j
_FEW_NAMES, _NAME_SCALE = 8, 1.3  # where so few relics are named, their names can be larger


def starred(posed: PosedPuzzle) -> dict[Square, str]:
    """The places that the task is about, each with its number in order or its player's letter."""
    start, task = posed.position, posed.puzzle.task
    stars: dict[Square, str] = {}
    if task.is_block:
        rival = next_seat(start)
        stars |= dict.fromkeys(start.goal_of(rival), initials(start)[rival])
    if task in (Task.FINISH, Task.WIN) and not start.rules.free_order and start.hand.left > 1:
        places = map(start.place_of, start.hand.cards)
        stars |= {place: str(number) for number, place in enumerate(places, start=1)}
    elif task is not Task.BLOCK:
        letter = initials(start)[start.to_move] if task.is_block else ""
        stars |= dict.fromkeys(start.goal_of(start.to_move), letter)
    return stars


def relics_in_play(posed: PosedPuzzle) -> set[Square]:
    start, task = posed.position, posed.puzzle.task
    if task.is_block:
        return set(starred(posed))
    held = {start.place_of(card) for hand in start.hands for card in hand.cards}
    if task is not Task.IMPROVE:
        return held
    collected = {card for hand in start.hands for card in hand.collected}
    return held | {place for name, place in start.relics.items() if name not in collected}


def start_board(posed: PosedPuzzle) -> Sheet:
    start, sheet = posed.position, maze.framed()
    _lay_tiles(sheet, start.board, maze.SPOTS)
    closed = {start.banned_arrow, *posed.puzzle.conditions.without_arrows}
    for arrow in ARROWS:
        if arrow in closed:
            maze.draw_cross(sheet, maze.arrow_spot(arrow))
        else:
            maze.draw_arrow(sheet, arrow, palette.FAINT)
    pieces.draw_homes(sheet, start)
    pieces.draw_pieces(sheet, start, (), ())
    _draw_relics(sheet, start, relics_in_play(posed), starred(posed), maze.SPOTS)
    return sheet


def spare_tile(posed: PosedPuzzle) -> Sheet:
    sheet, spots = Sheet(SPARE_WIDTH, SPARE_HEIGHT), {SPARE: complex(SPARE_WIDTH / 2, 0.6)}
    sheet.shape(box(spots[SPARE], 1.15, 1.15, 0.12), palette.FRAME, palette.FAINT, 0.015)
    _lay_tiles(sheet, posed.position.board, spots)
    _draw_relics(sheet, posed.position, relics_in_play(posed), starred(posed), spots)
    sheet.label(complex(SPARE_WIDTH / 2, 1.4), "the spare", 0.24)
    return sheet


def solved_board(step: Step, goal: Iterable[Square]) -> Sheet:
    """The board after the push of `step`, with its walk."""
    sheet, walked = maze.framed(), step.middle.with_pawn(step.seat, step.move.end)
    _lay_tiles(sheet, step.middle.board, maze.SPOTS)
    pieces.draw_homes(sheet, walked)
    draw_walk(sheet, step, step.route)
    pieces.draw_pieces(sheet, walked, (), ())
    _draw_relics(sheet, walked, (), dict.fromkeys(goal, ""), maze.SPOTS)
    return sheet


def _lay_tiles(sheet: Sheet, board: Board, spots: Mapping[Square, Point]) -> None:
    for place, spot in spots.items():
        stone = palette.PALE_FIXED if place.is_fixed else palette.PALE_LOOSE
        maze.draw_tile(sheet, spot, board[place], stone, palette.PAPER)


def _draw_relics(
    sheet: Sheet,
    position: Position,
    named: Iterable[Square],
    stars: Mapping[Square, str],
    spots: Mapping[Square, Point],
) -> None:
    covered = {square for player in position.players for square in (player.at, player.home)}
    names = {place: position.relics.name_on(place) for place in {*named} & spots.keys()}
    scale = _NAME_SCALE if len(names) <= _FEW_NAMES else 1
    for place, name in sorted(names.items()):
        if name is not None:
            plate = Sheet(0, 0)
            pieces.draw_name(plate, 0, name, is_goal=place in stars)
            # In the middle of a tile it hides no opening. Under a pawn it is kept small.
            offset, size = (pieces.UNDER_A_PAWN, 1.0) if place in covered else (0j, scale)
            sheet.place(plate, spots[place] + offset, size)
    for place in sorted(stars.keys() & spots.keys()):
        at = spots[place] + _CORNER * bool(place in covered or names.get(place))
        pieces.draw_star(sheet, at, _STAR_RADIUS)
        sheet.label(at, stars[place], 0.72 * _STAR_RADIUS, bold=True)
