"""mazesolve puzzle"""

from __future__ import annotations

from collections.abc import Iterator
from typing import TYPE_CHECKING, Any

import click

from mazesolve import FileError
from mazesolve_cli import console, options, outputs
from mazesolve_cli.batch import Batch, print_json
from mazesolve_reports.pictures.marks import PUZZLE_BOOK

if TYPE_CHECKING:
    from mazesolve.puzzles.checking import Checked

_TACTICS = ("wrap", "pre-align", "block", "dual-purpose", "forced-win")

_puzzles = click.argument("puzzles", metavar="[FILE_OR_NAME]...", nargs=-1, type=options.PATH)


@click.group(epilog="Example: mazesolve puzzle list")
def command() -> None:
    """List, make, check and print puzzles. To solve one, run "mazesolve play NAME"."""


@command.command("list", epilog="Example: mazesolve puzzle list")
@options.as_json
def list_shipped(as_json: bool) -> None:
    """List the puzzles that come with mazesolve, easiest first."""
    from mazesolve.puzzles.shipped import catalogue
    from mazesolve_cli.screen.puzzles import catalogue_table

    if as_json:
        for listing in catalogue():
            print_json(listing.to_dict())
    else:
        console.say(catalogue_table(catalogue()))


@command.command(epilog="Example: mazesolve puzzle make --grade easy --count 20 --out easy.yaml")
@click.option(
    "--grade",
    metavar="GRADE",
    help="How hard to make it: lesson, easy, medium, hard or very-hard.",
)
@click.option(
    "--count",
    type=click.IntRange(min=1),
    default=1,
    metavar="N",
    help="How many different puzzles to make; by default 1.",
)
@click.option(
    "--par",
    type=click.IntRange(1, 40),
    metavar="N",
    help="How many turns the solution takes. By default it suits the grade. Without a grade it is "
    "3, or 2 for a forced win, or 1 for a block.",
)
@click.option(
    "--cards",
    type=options.CARDS_OR_NONE,
    metavar="N[/N...]",
    help="How many cards each hand has, or each side as in 1/2; by default as many as the par "
    "allows.",
)
@click.option(
    "--tactic",
    type=click.Choice(_TACTICS, case_sensitive=False),
    help="A tactic that every solution must use. The last three add a rival.",
)
@click.option(
    "--unique",
    is_flag=True,
    help="Allow only one sequence of arrows to solve it. A grade from easy up implies this, "
    "unless you give the par or the cards.",
)
@click.option(
    "--players",
    type=click.IntRange(1, 4),
    metavar="N",
    help="How many players; by default 1, or 2 if the tactic needs a rival.",
)
@options.teams
@options.without_arrows
@options.no_wrap
@options.mix
@options.layout
@options.rules
@options.seed
@click.option("--title", default="", help="A title for the puzzle. Several puzzles are numbered.")
@click.option(
    "--out",
    type=options.PATH,
    default="-",
    metavar="FILE",
    help="Write the puzzles to FILE instead of printing them.",
)
@options.replace_file
@options.nodes
@options.seconds
def make(out: str, count: int, **wishes: Any) -> None:
    """Make new puzzles, and print them as a position file. The same flags give the same puzzles.

    --nodes and --seconds are the budget for each puzzle.
    """
    from mazesolve.files.puzzles import dumps_puzzles
    from mazesolve.session.puzzles import make_puzzles
    from mazesolve_cli.progress import progress

    with progress("Making", count, unit="puzzles") as advance:
        made = make_puzzles(count=count, out=None if out == "-" else out, advance=advance, **wishes)
    if out == "-":
        click.echo(dumps_puzzles(made).encode(), nl=False)  # a file is UTF-8 on any terminal


@command.command(epilog="Example: mazesolve puzzle check mine.yaml")
@_puzzles
@options.nodes
@options.seconds
@options.as_json
def check(
    puzzles: tuple[str, ...], nodes: int | None, seconds: float | None, as_json: bool
) -> None:
    """Solve puzzles again, prove what they claim, and measure their grades.

    By default it checks the puzzles that come with mazesolve. A false claim is an error, with exit
    status 2. A grade that is far off is only noted.
    """
    from mazesolve_cli.screen.puzzles import describe_check

    batch = Batch(_files(puzzles), as_json)
    for number, checked in enumerate(_checked(batch, nodes, seconds)):
        if as_json:
            print_json(checked.to_dict())
        else:
            console.say("\n" * bool(number) + describe_check(checked))
    batch.finish()


@command.command("print", epilog="Example: mazesolve puzzle print 1 2 mine.yaml --out book.pdf")
@_puzzles
@outputs.option(
    "--out",
    kind=PUZZLE_BOOK,
    default="puzzles.pdf",
    metavar="PDF",
    show_default=True,
    help="The file to write.",
)
@click.option(
    "--per-page",
    type=click.Choice([1, 2, 4]),
    default=2,
    show_default=True,
    help="How many puzzles go on a page.",
)
@click.option(
    "--paper",
    type=click.Choice(["a4", "letter"], case_sensitive=False),
    default="a4",
    show_default=True,
    help="The size of the pages.",
)
@options.nodes
@options.seconds
def print_book(
    puzzles: tuple[str, ...],
    out: str,
    per_page: int,
    paper: str,
    nodes: int | None,
    seconds: float | None,
) -> None:
    """Make a PDF of puzzles, with the solutions at the back.

    By default it prints the puzzles that come with mazesolve. Each is checked first, and nothing is
    written unless all of them pass.
    """
    from mazesolve.words import counted
    from mazesolve_cli.progress import progress
    from mazesolve_reports.pictures.puzzle_book import book_pages
    from mazesolve_reports.printing import check_book_path, save_pages

    check_book_path(out)
    batch = Batch(_files(puzzles), as_json=False)
    book = list(_checked(batch, nodes, seconds))
    batch.finish()
    pages = book_pages(book, per_page, paper)
    with progress("Drawing", len(pages), unit="pages") as advance:
        save_pages(pages, out, advance)
    console.note(f"Wrote {counted(len(book), 'puzzle')} to {out}")


def _files(puzzles: tuple[str, ...]) -> list[str]:
    from mazesolve.puzzles import shipped

    return [*map(shipped.file_or_puzzle, puzzles)] or [*map(str, shipped.paths())]


def _checked(batch: Batch, nodes: int | None, seconds: float | None) -> Iterator[Checked]:
    from mazesolve.puzzles import checking

    for record in batch:
        try:
            yield checking.check(record, nodes=nodes, seconds=seconds)
        except FileError as error:
            batch.reject(error)
