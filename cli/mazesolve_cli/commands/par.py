"""mazesolve par"""

from __future__ import annotations

from typing import TYPE_CHECKING

import click

from mazesolve import MazeError
from mazesolve_cli import options
from mazesolve_cli.batch import answer_each

if TYPE_CHECKING:
    from mazesolve.analysis.par import Par
    from mazesolve.files.reading import Record
    from mazesolve.game.squares import Square


@click.command(epilog="Example: mazesolve deal --seed 7 | mazesolve par -")
@options.files
@options.open_cards
@click.option(
    "--engine",
    type=click.Choice(["search", "cpsat", "both"], case_sensitive=False),
    default="search",
    show_default=True,
    help="How to prove it: by the search, by the much slower CP-SAT model, or by both as a check "
    "on each other.",
)
@options.without_arrows
@options.no_wrap
@options.nodes
@options.seconds
@options.picture
@options.as_json
def command(
    files: tuple[str, ...],
    open_cards: bool,
    engine: str,
    without_arrows: frozenset[Square],
    no_wrap: bool,
    nodes: int | None,
    seconds: float | None,
    out: str | None,
    as_json: bool,
) -> None:
    """Prove the fewest slides that collect every card of a solitaire deal and get home."""
    from mazesolve.analysis.par import EnginesDisagreeError, par
    from mazesolve_cli.picture_files import PictureFiles
    from mazesolve_cli.screen.par import describe_par

    pictures = PictureFiles(out)

    def answer(record: Record) -> Par:
        position = record.view(open_cards=open_cards)
        if position.is_solitaire and record.start.blind and position.hand.hidden and not open_cards:
            raise MazeError("the cards lie face down, and par needs their order; --open uses it")
        try:
            result = par(
                position,
                engine=engine,
                nodes=nodes,
                seconds=seconds,
                without_arrows=without_arrows,
                no_wrap=no_wrap,
            )
        except EnginesDisagreeError as error:
            raise click.ClickException(f"{record.file}, line {record.line}: {error}") from None
        pictures.line(result.position, result.line)
        return result

    answer_each(files, as_json, answer, describe_par)
