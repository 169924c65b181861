"""mazesolve puzzle"""

from __future__ import annotations

from collections.abc import Iterator
from dataclasses import replace
from typing import TYPE_CHECKING, Any

import click

from mazesolve import FileError
from mazesolve_cli import console, options, outputs
from mazesolve_cli.batch import Batch, print_json
from mazesolve_reports.pictures.marks import PUZZLE_BOOK

if TYPE_CHECKING:
    from mazesolve.game.squares import Square
    from mazesolve.puzzles.checking import Checked

_TACTICS = ("wrap", "pre-align", "block", "dual-purpose", "forced-win")

_puzzles = click.argument("puzzles", metavar="[FILE_OR_NAME]...", nargs=-1, type=options.PATH)


@click.group(epilog="Example: mazesolve puzzle list")
def command() -> None:
    """List, make, check and print puzzles. To solve one: mazesolve play NAME"""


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


@command.command(epilog="Example: mazesolve puzzle make --par 3 --tactic wrap --unique > wrap.yaml")
@click.option(
    "--par",
    type=click.IntRange(1, 40),
    metavar="N",
    help="Turns of the solution; by default 3, or 2 for a forced win, or 1 for a block.",
)
@click.option(
    "--cards",
    type=options.CARDS_OR_NONE,
    metavar="N[/N...]",
    help="Cards in a hand, or for each side as in 1/2; by default as many as the par allows.",
)
@click.option(
    "--tactic",
    type=click.Choice(_TACTICS, case_sensitive=False),
    help="What every solution must use. The last three bring in a rival.",
)
@click.option("--unique", is_flag=True, help="Only one choice of arrows may solve it.")
@click.option("--players", type=click.IntRange(1, 4), metavar="N", help="1 to 4.")
@click.option("--teams", is_flag=True, help="Four players, two against two.")
@options.without_arrows
@options.no_wrap
@options.mix
@options.rules
@options.seed
@click.option("--title", default="", help="A title for the puzzle.")
@click.option("--out", type=options.PATH, default="-", metavar="FILE", help="Write it to FILE.")
@click.option("--force", is_flag=True, help="Replace FILE if it exists.")
@options.nodes
@options.seconds
def make(
    tactic: str | None,
    without_arrows: frozenset[Square],
    no_wrap: bool,
    seed: int,
    title: str,
    out: str,
    force: bool,
    nodes: int | None,
    seconds: float | None,
    **wishes: Any,
) -> None:
    """Make a puzzle to order, and print its file. The same flags give the same puzzle."""
    from mazesolve.files.atomic import write_text
    from mazesolve.files.writing import dumps_record
    from mazesolve.game.puzzle import Tactic
    from mazesolve.game.rules import Conditions
    from mazesolve.puzzles import making
    from mazesolve.puzzles.making import order_of
    from mazesolve.session.game_file import check_new

    if out != "-":
        check_new(out, replace=force)  # before the search, which may take a minute
    conditions = Conditions(without_arrows=without_arrows, no_wrap=no_wrap)
    order = order_of(tactic=Tactic(tactic) if tactic else None, conditions=conditions, **wishes)
    puzzle, start = making.make(order, seed=seed, nodes=nodes, seconds=seconds)
    text = dumps_record(replace(start, title=title), puzzle=puzzle)
    if out == "-":
        click.echo(text.encode(), nl=False)  # a position file is UTF-8 whatever the terminal is
    else:
        write_text(out, text, replace=force)


@command.command(epilog="Example: mazesolve puzzle check mine.yaml")
@_puzzles
@options.nodes
@options.seconds
@options.as_json
def check(
    puzzles: tuple[str, ...], nodes: int | None, seconds: float | None, as_json: bool
) -> None:
    """Solve puzzles again, and prove all that they claim; by default the shipped ones.

    A false claim is an error, with exit status 2.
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
@options.nodes
@options.seconds
def print_book(
    puzzles: tuple[str, ...], out: str, nodes: int | None, seconds: float | None
) -> None:
    """Make a PDF of puzzles, with the solutions at the back; by default the shipped ones.

    Each is checked first, and nothing is written unless all of them pass.
    """
    from mazesolve.words import counted
    from mazesolve_cli.progress import progress
    from mazesolve_reports.pictures.puzzle_book import book_pages, check_book_path, save_pages

    check_book_path(out)
    batch = Batch(_files(puzzles), as_json=False)
    book = list(_checked(batch, nodes, seconds))
    batch.finish()
    pages = book_pages(book)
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
