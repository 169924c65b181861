"""Printing puzzles as a PDF."""

import os
from collections.abc import Callable, Iterable
from pathlib import Path

from matplotlib import style
from matplotlib.backends.backend_pdf import PdfPages

from mazesolve.errors import FileError, MazeError, quoted
from mazesolve.files.atomic import AnyPath, replacing
from mazesolve.files.outputs import check_output
from mazesolve.game.puzzle import PosedPuzzle
from mazesolve.session.puzzles import check_puzzle, load_puzzles
from mazesolve_reports.pictures.marks import BOOK_TITLE, MAKER, PUZZLE_BOOK
from mazesolve_reports.pictures.puzzle_book import PAPERS, PER_PAGE, book_pages
from mazesolve_reports.pictures.saving import check_picture_path
from mazesolve_reports.pictures.sheet import Sheet

Source = PosedPuzzle | str | os.PathLike[str]


def print_puzzles(
    puzzles: Source | Iterable[Source] | None = None,
    out: AnyPath = "puzzles.pdf",
    *,
    per_page: int = 2,
    paper: str = "a4",
    force: bool = False,
    nodes: int | None = None,
    seconds: float | None = None,
) -> Path:
    """Check some puzzles, and write them as a book with the solutions at the back.

    It takes puzzles, their files or the names of shipped ones; by default all the shipped ones.
    """
    check_book_path(out)
    if per_page not in PER_PAGE:
        raise MazeError(f"a page holds 1, 2 or 4 puzzles, not {per_page}")
    if paper.lower() not in PAPERS:
        raise MazeError(f"no paper {quoted(paper)}; choose from {', '.join(PAPERS)}")
    if not force:
        check_output(out, PUZZLE_BOOK, advice="force=True replaces it")
    sources = (
        [puzzles]
        if puzzles is None or isinstance(puzzles, PosedPuzzle | str | os.PathLike)
        else puzzles
    )
    book = [
        check_puzzle(posed, nodes=nodes, seconds=seconds)
        for source in sources
        for posed in ([source] if isinstance(source, PosedPuzzle) else load_puzzles(source))
    ]
    if not book:
        raise MazeError("there is no puzzle to print")
    save_pages(book_pages(book, per_page, paper.lower()), out)
    return Path(out)


def check_book_path(path: AnyPath) -> None:
    if Path(path).suffix.lower() != ".pdf":
        raise FileError("the name of a puzzle book ends in .pdf", os.fspath(path))
    check_picture_path(path)


def save_pages(
    pages: Iterable[Sheet], path: AnyPath, advance: Callable[[int], None] = lambda pages: None
) -> None:
    metadata = {"Title": BOOK_TITLE, "Creator": MAKER, "CreationDate": None}
    with (
        style.context(["default", {"pdf.fonttype": 42}]),  # not the user's own settings
        replacing(path) as file,
        PdfPages(file, metadata=metadata) as pdf,
    ):
        for page in pages:
            pdf.savefig(page.figure(dots_an_inch=72))
            advance(1)
