"""A PDF of puzzles, two to an A4 page, with the solutions at the back."""

from collections.abc import Callable, Iterable, Sequence
from dataclasses import replace
from math import ceil
from pathlib import Path

from matplotlib import style
from matplotlib.backends.backend_pdf import PdfPages

from mazesolve.errors import FileError
from mazesolve.files.atomic import replacing
from mazesolve.game.position import Position
from mazesolve.game.puzzle import Task, task_text
from mazesolve.game.rules import Rules
from mazesolve.game.step import tell_line
from mazesolve.puzzles.checking import Checked
from mazesolve.words import listed
from mazesolve_reports.pictures import maze, palette
from mazesolve_reports.pictures.board import board_sheet
from mazesolve_reports.pictures.line import line_sheet
from mazesolve_reports.pictures.marks import BOOK_TITLE, MAKER
from mazesolve_reports.pictures.saving import check_picture_path
from mazesolve_reports.pictures.sheet import INCHES_A_TILE, Sheet

_PAGE_WIDTH, _PAGE_HEIGHT = (millimetres / 25.4 / INCHES_A_TILE for millimetres in (210, 297))
_MARGIN = 0.75
_WIDTH, _HEIGHT = _PAGE_WIDTH - 2 * _MARGIN, _PAGE_HEIGHT - 2 * _MARGIN
_TEXT_SIZE = 0.175
_STRIP_SCALE, _LEAST_STRIP_SCALE = 0.41, 0.36
_COLUMN = _WIDTH / 3  # of solutions
_ROUNDING = 1e-9

_HOW_TO_PLAY = (
    "A turn has two parts. First turn the spare tile any way you like, and push it in at one of "
    "the twelve arrows. The row or column moves along by one, and the tile that drops out is the "
    "next spare. You must push, and you may not undo the push before yours.",
    "Relics and pawns ride their tiles. A pawn that is pushed off the board wraps round: it goes "
    "onto the tile that came in.",
    "Then walk as far as you like along the corridors, or stay. You may pass other pawns, but you "
    "may share a tile with one only on a corner.",
    "End your walk on the relic of your first card to collect it, one card a turn. If a pawn "
    "stands on that relic, a way there is enough. Start a turn with no cards and end it at home, "
    "and you have won. A team shares its cards, and wins once both partners are at home.",
    "Solutions are at the back. A move such as b1:NE:c3 means: push the spare in at b1, open to "
    "the north and the east, and walk to c3.",
)
_CHANGED_RULES = {
    "share_tiles": "Pawns may share any tile.",
    "free_order": "Cards may be collected in any order.",
    "return_home": "The last card ends the game.",
    "allow_reverse": "A push may undo the one before.",
    "walk_past": "A relic within reach is collected, wherever the walk ends.",
}


def check_book_path(path: str) -> None:
    if Path(path).suffix.lower() != ".pdf":
        raise FileError("the name of a puzzle book ends in .pdf", path)
    check_picture_path(path)


def book_pages(book: Sequence[Checked]) -> list[Sheet]:
    numbered = list(enumerate(book, start=1))
    pages = [
        *_pages([_introduction(), *(_puzzle(*item) for item in numbered)]),
        *_pages([_heading("Solutions"), *(_solution(*item) for item in numbered)]),
    ]
    foot = complex(_PAGE_WIDTH / 2, _PAGE_HEIGHT - _MARGIN / 2)
    for number, page in enumerate(pages, start=1):
        page.label(foot, str(number), _TEXT_SIZE, colour=palette.FAINT)
    return pages


def save_pages(pages: Iterable[Sheet], path: str, advance: Callable[[int], None]) -> None:
    with (
        style.context(["default", {"pdf.fonttype": 42}]),  # not the user's own settings
        replacing(path) as file,
        PdfPages(
            file, metadata={"Title": BOOK_TITLE, "Creator": MAKER, "CreationDate": None}
        ) as pdf,
    ):
        for page in pages:
            pdf.savefig(page.figure(dots_an_inch=72))
            advance(1)


def _pages(blocks: Iterable[Sheet]) -> list[Sheet]:
    """The blocks in rows, like words, with none split between pages."""
    pages: list[Sheet] = []
    left, top, bottom = _WIDTH, _HEIGHT, _HEIGHT
    for block in blocks:
        if left + block.width > _WIDTH + _ROUNDING:
            left, top = 0, bottom
        if top + block.height > _HEIGHT + _ROUNDING:
            pages.append(Sheet(_PAGE_WIDTH, _PAGE_HEIGHT))
            left = top = bottom = 0
        pages[-1].place(block, complex(_MARGIN + left, _MARGIN + top))
        left, bottom = left + block.width, max(bottom, top + block.height)
    return pages


def _heading(text: str) -> Sheet:
    block = Sheet(_WIDTH, 0.9)
    block.label(0.3j, text, 0.5, bold=True, align="left")
    return block


def _introduction() -> Sheet:
    block = Sheet(_WIDTH, _HEIGHT / 2)
    block.place(_heading("Maze puzzles"), 0.4j)
    at = 1.6j
    for text in _HOW_TO_PLAY:
        at = block.paragraph(at, text, 0.19, room=_WIDTH, lines=4, colour=palette.INK) + 0.18j
    return block


def _puzzle(number: int, checked: Checked) -> Sheet:
    puzzle, start = checked.puzzle, checked.position
    block = Sheet(_WIDTH, _HEIGHT / 2)
    _draw_title(block, number, checked, room=_WIDTH - 1.4)
    block.label(_WIDTH + 0.2j, puzzle.grade or "", 0.2, colour=palette.FAINT, align="right")
    task = " ".join([task_text(puzzle, start), *_hands(start), *_rule_changes(start.rules)])
    at = block.paragraph(0.58j, task, _TEXT_SIZE, room=_WIDTH, lines=6, colour=palette.INK)
    at = block.paragraph(at, puzzle.note, _TEXT_SIZE, room=_WIDTH, lines=3, colour=palette.FAINT)

    board = board_sheet(replace(start, title=""))
    for arrow in sorted(puzzle.conditions.without_arrows):
        maze.draw_arrow(board, arrow, palette.PAPER)
    scale = (block.height - at.imag - 0.1) / board.height
    block.place(board, at + (_WIDTH - board.width * scale) / 2 - 0.1j, scale)
    return block


def _hands(start: Position) -> list[str]:
    """The teams, and the cards of each side that has any. A solitaire task names them itself."""
    if start.is_solitaire:
        return []
    sides = [
        listed([p.name for p in start.players if p.side == n]) for n in range(len(start.hands))
    ]
    sentences = [f"Teams: {' against '.join(sides)}."] if start.has_teams else []
    for owners, hand in zip(sides, start.hands, strict=True):
        cards = [*map(str, hand.cards), *[f"{hand.hidden} hidden"] * bool(hand.hidden)]
        if cards:
            sentences.append(f"Cards of {owners}: {', '.join(cards)}.")
    return sentences


def _rule_changes(rules: Rules) -> list[str]:
    usual = Rules()
    return [
        sentence
        for switch, sentence in _CHANGED_RULES.items()
        if getattr(rules, switch) != getattr(usual, switch)
    ]


def _solution(number: int, checked: Checked) -> Sheet:
    puzzle, start = checked.puzzle, checked.position
    strip = line_sheet(start, tell_line(start, puzzle.solution))
    top, gap = 0.8, 0.2
    scale = min(_STRIP_SCALE, _WIDTH / strip.width, (_HEIGHT - 2) / strip.height)
    half_a_page = (_HEIGHT / 2 - top - gap) / strip.height
    if half_a_page >= _LEAST_STRIP_SCALE:  # a little over half would leave the rest empty
        scale = min(scale, half_a_page)
    block = Sheet(
        _COLUMN * ceil(strip.width * scale / _COLUMN - _ROUNDING), top + strip.height * scale + gap
    )
    _draw_title(block, number, checked, room=block.width - 0.2)
    remarks = [f"Needs: {', '.join(puzzle.tactics)}."] if puzzle.tactics else []
    if puzzle.task is Task.WIN and puzzle.turns > 1:
        remarks.append("The replies are one defence; none holds out.")
    block.label(0.55j, " ".join(remarks), _TEXT_SIZE, room=block.width - 0.2, align="left")
    block.place(strip, top * 1j, scale)
    return block


def _draw_title(block: Sheet, number: int, checked: Checked, *, room: float) -> None:
    title = f"{number}. {checked.position.title}" if checked.position.title else f"Puzzle {number}"
    block.label(0.2j, title, 0.26, room=room, bold=True, align="left")
