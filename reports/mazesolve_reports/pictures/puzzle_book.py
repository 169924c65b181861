"""The pages of a puzzle book: puzzles that fill each sheet, and the solutions at the back."""

from collections.abc import Iterator, Sequence
from math import ceil
from typing import NamedTuple

from mazesolve.game.position import Position
from mazesolve.game.puzzle import PosedPuzzle, Task, next_seat
from mazesolve.game.rules import Rules
from mazesolve.game.step import colour_of, tell_line
from mazesolve.words import listed
from mazesolve_reports.pictures import lettering, maze, palette, pieces, puzzle_boards
from mazesolve_reports.pictures.line import HEADING_HEIGHT, goals_of, step_heading
from mazesolve_reports.pictures.puzzle_boards import SPARE_HEIGHT, SPARE_WIDTH
from mazesolve_reports.pictures.sheet import INCHES_A_TILE, Point, Sheet

PAPERS = {"a4": (210 / 25.4, 297 / 25.4), "letter": (8.5, 11.0)}  # in inches
PER_PAGE = (1, 2, 4)

_MARGIN, _FOOT, _GAP = 0.6, 0.3, 0.25
_TEXT_SIZE, _SMALL_SIZE = 0.175, 0.14  # 10 and 8 points
_NARROW = 5  # a puzzle with less width than this has small text
_MOST_LINES = 14
_WRITING_HEIGHT = 0.45  # between the lines for an answer
_CAPTION_HEIGHT = 0.9  # over a board of a solution, in its own tiles
_MOST_COLUMNS = 4  # of those boards

_NOTATION = (
    "A move such as b1:NE:c3 means: push the spare in at b1, open to the north and the east, and "
    "walk to c3."
)
_HOW_TO_PLAY = (
    "A turn is a push and then a walk. Turn the spare any way you like, and push it in at an "
    "arrow. That row or column moves along by one, and the tile that drops out is the next spare. "
    "You may not undo the push before yours. A pawn that is pushed off the board goes onto the "
    "tile that came in. Then walk as far as you like, or stay. You may pass other pawns, but share "
    "a tile with one only in a corner of the board. End on the relic of your top card to collect "
    "it, one card a turn; if a pawn stands there, a way to it is enough. To win, start a turn with "
    "no cards and end it at home. A team shares its cards, and needs both partners at home. "
    f"{_NOTATION}"
)
_HOW_TO_READ = (
    f"{_NOTATION} Each board is drawn after its push. The tile that came in has a frame, and the "
    "walk starts at the dot. Where rivals reply, one defence is shown, and no other holds out."
)
_CHANGED_RULES = {
    "share_tiles": "Pawns may share any tile.",
    "free_order": "Cards may be collected in any order.",
    "return_home": "The last card ends the game.",
    "allow_reverse": "A push may undo the one before.",
    "walk_past": "A relic within reach is collected, wherever the walk ends.",
}


class _Numbered(NamedTuple):
    number: int
    posed: PosedPuzzle

    @property
    def title(self) -> str:
        title, plain = self.posed.position.title, f"Puzzle {self.number}"
        return plain if title in ("", plain) else f"{self.number}. {title}"


class _Page:
    """A sheet, and the room that is left on it under its heading."""

    def __init__(self, paper: str, heading: str = "", text: str = "") -> None:
        width, height = (inches / INCHES_A_TILE for inches in PAPERS[paper])
        self.sheet, self.width = Sheet(width, height), width - 2 * _MARGIN
        self.corner = complex(_MARGIN, _MARGIN)
        if heading:
            self.sheet.label(self.corner + 0.15j, heading, 0.36, bold=True, align="left")
            self.corner = _write(self.sheet, self.corner + 0.58j, text, _SMALL_SIZE, self.width)
            self.corner += 0.1j
        self.height = height - _MARGIN - _FOOT - self.corner.imag

    def cells(self, columns: int, rows: int) -> Iterator[tuple[Point, Sheet]]:
        """An empty sheet for each cell of a grid, and where it belongs."""
        across, down = (self.width + _GAP) / columns, (self.height + _GAP) / rows
        for index in range(columns * rows):
            at = self.corner + complex(index % columns * across, index // columns * down)
            yield at, Sheet(across - _GAP, down - _GAP)


def book_pages(book: Sequence[PosedPuzzle], per_page: int = 2, paper: str = "a4") -> list[Sheet]:
    """Each puzzle must have its solution."""
    numbered = [_Numbered(*item) for item in enumerate(book, start=1)]
    pages = [*_puzzle_pages(numbered, per_page, paper), *_solution_pages(numbered, paper)]
    for number, page in enumerate(pages, start=1):
        foot = complex(page.width - _MARGIN, page.height - _MARGIN)
        page.label(foot, str(number), _SMALL_SIZE, align="right")
    return pages


def _puzzle_pages(book: Sequence[_Numbered], per_page: int, paper: str) -> Iterator[Sheet]:
    for first in range(0, len(book), per_page):
        page = _Page(paper) if first else _Page(paper, "Maze puzzles", _HOW_TO_PLAY)
        puzzles = book[first : first + per_page]  # fewer on the last page are drawn larger
        columns, rows = (2, 2) if len(puzzles) > 2 else (1, len(puzzles))
        for puzzle, (at, cell) in zip(puzzles, page.cells(columns, rows), strict=False):
            _draw_puzzle(cell, puzzle)
            page.sheet.place(cell, at)
        _draw_key(page.sheet, puzzles[0].posed.position)
        yield page.sheet


def _draw_puzzle(cell: Sheet, puzzle: _Numbered) -> None:
    """The words go beside the board in a wide cell, and over it in a tall one."""
    board, spare = puzzle_boards.start_board(puzzle.posed), puzzle_boards.spare_tile(puzzle.posed)
    cell.line([0, cell.width], palette.INK, 0.015)
    if cell.width > cell.height:
        side = min(cell.height - 0.1, 0.7 * cell.width)
        scale, left = side / maze.SPAN, side + _GAP / 2
        cell.place(board, 0.1j, scale)
        at = _draw_words(cell, left + 0.45j, puzzle, cell.width - left)
        cell.place(spare, at + 0.1j, scale)
        _draw_answer_lines(cell, at + (SPARE_HEIGHT * scale + 0.5) * 1j, side - 0.3)
        return
    scale = cell.width / maze.SPAN
    at = _draw_words(cell, 0.3j, puzzle, cell.width - SPARE_WIDTH * scale - 0.1)
    top = max(at.imag - 0.1, SPARE_HEIGHT * scale + 0.1)
    scale = min(scale, (cell.height - top) / maze.SPAN)
    cell.place(spare, cell.width - SPARE_WIDTH * scale + 0.1j, scale)
    cell.place(board, complex((cell.width - maze.SPAN * scale) / 2, top), scale)


def _draw_answer_lines(cell: Sheet, at: Point, bottom: float) -> None:
    if count := max(0, int((bottom - at.imag) / _WRITING_HEIGHT)):
        cell.label(at, "Your answer", _SMALL_SIZE, colour=palette.FAINT, align="left")
    for line in range(1, count + 1):
        left = at + line * _WRITING_HEIGHT * 1j
        cell.line([left, complex(cell.width, left.imag)], palette.FAINT, 0.006)


def _draw_words(cell: Sheet, at: Point, puzzle: _Numbered, room: float) -> Point:
    """Returns where the next line would go."""
    posed, start = puzzle.posed, puzzle.posed.position
    size = _SMALL_SIZE if cell.width < _NARROW else _TEXT_SIZE
    at = _write(cell, at, puzzle.title, 1.35 * size, room, bold=True)
    task = [posed.task, *_hands(posed), *_rule_changes(start.rules)]
    at = _write(cell, at, " ".join(task), size, room) + 0.04j
    remarks = f"{posed.puzzle.note} {f'Grade: {posed.grade}.' if posed.grade else ''}"
    at = _write(cell, at, remarks, size, room, colour=palette.FAINT) + 0.04j
    return at if start.is_solitaire else _draw_players(cell, at, start, size, room)


def _draw_players(cell: Sheet, at: Point, start: Position, size: float, room: float) -> Point:
    """Each pawn with its name, in the order of play, since print may lose the colours."""
    used, line_height = 0.0, 2.1j * size
    for step in range(len(start.players)):
        seat = (start.to_move + step) % len(start.players)
        name, name_size = lettering.fitted(start.players[seat].name, size, room - 3 * size)
        width = lettering.width_of(name, name_size) + 3 * size
        if used + width > room:
            at, used = at + line_height, 0
        pieces.draw_pawn(cell, at + used + 0.8 * size, start, seat, 0.7 * size)
        cell.label(at + used + 2 * size, name, name_size, align="left")
        used += width
    return at + line_height


def _hands(posed: PosedPuzzle) -> list[str]:
    """The teams and the cards, where they matter and the task does not name them."""
    start = posed.position
    if start.is_solitaire or posed.puzzle.task.is_block:
        return []
    sides = [
        listed([p.name for p in start.players if p.side == n]) for n in range(len(start.hands))
    ]
    sentences = [f"Teams: {' against '.join(sides)}."] if start.has_teams else []
    for owners, hand in zip(sides, start.hands, strict=True):
        cards = [*map(str, hand.cards), *[f"{hand.hidden} hidden"] * bool(hand.hidden)]
        sentences.append(f"Cards of {owners}: {', '.join(cards) or 'none'}.")
    return sentences


def _rule_changes(rules: Rules) -> list[str]:
    usual = Rules()
    return [
        sentence
        for switch, sentence in _CHANGED_RULES.items()
        if getattr(rules, switch) != getattr(usual, switch)
    ]


def _draw_key(sheet: Sheet, position: Position) -> None:
    at = complex(_MARGIN + 0.1, sheet.height - _MARGIN)

    def explain(meaning: str) -> Point:
        sheet.label(at + 0.2, meaning, _SMALL_SIZE, align="left")
        return at + lettering.width_of(meaning, _SMALL_SIZE) + 0.65

    pieces.draw_star(sheet, at, 0.13)
    at = explain("a goal, with its order or its player's letter")
    pieces.draw_home_mark(sheet, at, colour_of(position, position.to_move), 0.08)
    at = explain("a home, in the shape of its pawn")
    cross = Sheet(0, 0)
    maze.draw_cross(cross, 0)
    sheet.place(cross, at, 0.6)
    explain("no push here")


def _solution_pages(book: Sequence[_Numbered], paper: str) -> Iterator[Sheet]:
    """A board for each turn, as large as they can be without taking another page."""
    boards = [board for puzzle in book for board in _solution_boards(puzzle)]
    first_page = _Page(paper, "Solutions", _HOW_TO_READ)
    shape = boards[0].height / boards[0].width

    def rows(columns: int) -> int:
        return max(1, round(first_page.height / (first_page.width / columns * shape)))

    columns = min(range(1, _MOST_COLUMNS + 1), key=lambda n: ceil(len(boards) / (n * rows(n))))
    for first in range(0, len(boards), columns * rows(columns)):
        page = _Page(paper) if first else first_page
        cells = page.cells(columns, rows(columns))
        for board, (at, cell) in zip(boards[first:], cells, strict=False):
            page.sheet.place(board, at, min(cell.width / board.width, cell.height / board.height))
        yield page.sheet


def _solution_boards(puzzle: _Numbered) -> Iterator[Sheet]:
    posed = puzzle.posed
    steps = tell_line(posed.position, posed.solution)
    for number, (step, goal) in enumerate(zip(steps, goals_of(steps, None), strict=True), start=1):
        if posed.puzzle.task.is_block:
            own = goal if posed.puzzle.task is Task.COLLECT_AND_BLOCK else ()
            goal = (*own, *step.middle.goal_of(next_seat(step.before)))
        sheet = Sheet(maze.SPAN, _CAPTION_HEIGHT + HEADING_HEIGHT + maze.SPAN - 0.3)
        caption = puzzle.title if number == 1 else f"Puzzle {puzzle.number}, continued"
        colour, room = palette.INK if number == 1 else palette.FAINT, maze.SPAN - 0.8
        sheet.label(
            0.45 + 0.5j, caption, 0.55, room=room, colour=colour, bold=number == 1, align="left"
        )
        sheet.place(step_heading(step, number), _CAPTION_HEIGHT * 1j)
        sheet.place(puzzle_boards.solved_board(step, goal), (_CAPTION_HEIGHT + HEADING_HEIGHT) * 1j)
        yield sheet


def _write(
    sheet: Sheet,
    at: Point,
    text: str,
    size: float,
    room: float,
    *,
    colour: str = palette.INK,
    bold: bool = False,
) -> Point:
    return sheet.paragraph(at, text, size, room=room, lines=_MOST_LINES, colour=colour, bold=bold)
