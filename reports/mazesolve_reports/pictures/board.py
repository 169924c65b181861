"""A position: the board, and beside it the spare, the players and the key."""

from matplotlib.axes import Axes

from mazesolve.game.position import Position
from mazesolve.game.squares import SPARE
from mazesolve.game.step import colour_of
from mazesolve.text.game import score_in_words
from mazesolve_reports.pictures import lettering, maze, palette, pieces
from mazesolve_reports.pictures.sheet import Point, Sheet

PANEL_WIDTH = 3.2
TITLE_HEIGHT = 0.65
_TITLE_SIZE, _TITLE_MARGINS = 0.32, 0.8
_TEXT_SIZE = 0.2
_INDENT = 0.55
_TEXT_ROOM = PANEL_WIDTH - _INDENT - 0.15


def draw_board(position: Position, ax: Axes | None = None) -> Axes:
    """Draw `position` on `ax`, or on a new figure, and return the axes."""
    return board_sheet(position).draw(ax)


def board_sheet(position: Position) -> Sheet:
    top = TITLE_HEIGHT if position.title else 0
    sheet = Sheet(maze.SPAN + PANEL_WIDTH, top + maze.SPAN - 0.2)
    if position.title:
        draw_title(sheet, position.title)
    board = maze.framed()
    spots = {**maze.SPOTS, SPARE: complex(maze.SPAN + 0.5, maze.MARGIN + 0.5)}
    goal = () if position.is_over else position.goal_of(position.to_move)
    maze.lay_tiles(board, position.board, spots)
    maze.draw_arrows(board, position.banned_arrow)
    pieces.draw_homes(board, position)
    pieces.draw_pieces(board, position, goal, position.relics.values(), spots)
    board.label(complex(maze.SPAN, 0.6), "Spare", 0.22, bold=True, align="left")

    at = complex(maze.SPAN, 2.35)
    for seat in range(len(position.players)):
        at = _describe_player(board, at, position, seat)
    _draw_key(board, position, has_goal=bool(goal))
    sheet.place(board, top * 1j)
    return sheet


def draw_title(sheet: Sheet, title: str) -> None:
    room = sheet.width - _TITLE_MARGINS
    sheet.label(0.43 + 0.38j, title, _TITLE_SIZE, room=room, bold=True, align="left")


def width_for(title: str) -> float:
    """The width of a sheet that has room for all of `title`."""
    return lettering.width_of(title, _TITLE_SIZE, bold=True) + _TITLE_MARGINS


def draw_meaning(sheet: Sheet, at: Point, meaning: str) -> None:
    """The words of a line of a key, whose symbol is on `at + 0.2`."""
    sheet.label(at + _INDENT, meaning, _TEXT_SIZE, room=_TEXT_ROOM, align="left")


def _describe_player(sheet: Sheet, at: Point, position: Position, seat: int) -> Point:
    pieces.draw_pawn(sheet, at + 0.2, position, seat, 0.16)
    name = position.players[seat].name
    at = sheet.paragraph(
        at + _INDENT, name, _TEXT_SIZE, room=_TEXT_ROOM, lines=2, colour=palette.INK, bold=True
    )
    lines = 12 // len(position.players)
    at = sheet.paragraph(at, _holdings(position, seat), 0.165, room=_TEXT_ROOM, lines=lines)
    return at - _INDENT + 0.2j


def _holdings(position: Position, seat: int) -> str:
    hand = position.hand_of(seat)
    cards = [card if isinstance(card, str) else f"the relic on {card}" for card in hand.cards]
    if hand.hidden:
        cards.append(f"{hand.hidden} hidden")
    seeks = f"cards: {', '.join(cards)}" if cards else "no cards left"
    if position.is_over:
        return f"scores {score_in_words(position.scores()[position.players[seat].name])}; {seeks}"
    return f"to move; {seeks}" if seat == position.to_move else seeks


def _draw_key(sheet: Sheet, position: Position, *, has_goal: bool) -> None:
    """The key stands beside the spare, and is drawn from its last line upwards."""
    at = complex(maze.SPAN + 1.15, 1.7)
    if position.banned_arrow is not None:
        maze.draw_cross(sheet, at + 0.2)
        draw_meaning(sheet, at, f"{position.banned_arrow} is banned")
        at -= 0.36j
    if has_goal:
        pieces.draw_star(sheet, at + 0.2)
        draw_meaning(sheet, at, "the goal")
        at -= 0.36j
    pieces.draw_home_mark(sheet, at + 0.2, colour_of(position, position.to_move), 0.11)
    draw_meaning(sheet, at, "a home")
