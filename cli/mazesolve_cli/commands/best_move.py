"""mazesolve best-move"""

from __future__ import annotations

from functools import partial
from typing import TYPE_CHECKING

import click
from click.core import ParameterSource

from mazesolve_cli import options
from mazesolve_cli.batch import answer_each

if TYPE_CHECKING:
    from mazesolve.files.reading import Record


@click.command(epilog="Example: mazesolve best-move position.yaml --target owl --lines 5")
@options.files
@options.move
@click.option(
    "--target",
    metavar="RELIC_OR_SQUARE",
    help="Head for this relic, or for the tile now on this square, whatever the cards say.",
)
@click.option("--blind", is_flag=True, help="Hide the cards that the player to move cannot see.")
@options.open_cards
@options.levels
@click.option(
    "--lines",
    type=click.IntRange(min=1),
    default=3,
    metavar="K",
    show_default=True,
    help="List the K best moves.",
)
@click.option(
    "--compare",
    multiple=True,
    metavar="MOVE",
    help="Rate this move, such as b1:NE:c3, beside the best one. Repeat it for more.",
)
@click.option(
    "--verbose",
    "-v",
    is_flag=True,
    help="Also show the tactics, what is proven, the expected play and the next best moves.",
)
@options.nodes
@options.seconds
@options.picture
@options.as_json
def command(
    files: tuple[str, ...],
    move: int | None,
    target: str | None,
    blind: bool,
    open_cards: bool,
    levels: dict[str, int],
    lines: int,
    compare: tuple[str, ...],
    verbose: bool,
    nodes: int | None,
    seconds: float | None,
    out: str | None,
    as_json: bool,
) -> None:
    """Find the best move in a position file, and say why.

    Ctrl-C stops the search, and prints the best move so far.
    """
    from mazesolve.analysis.advice import Advice, advise
    from mazesolve.session.best_move import best_move
    from mazesolve_cli.picture_files import PictureFiles
    from mazesolve_cli.screen.answer import describe_advice

    if blind and open_cards:
        raise click.UsageError("--blind hides cards and --open shows them, so give only one.")
    pictures = PictureFiles(out)

    def answer(record: Record) -> Advice:
        position = record.view(move, open_cards=open_cards)
        search = best_move if as_json else advise  # the JSON has no use for a reason
        result = search(
            position,
            target=target,
            blind=blind,
            lines=lines,
            levels=levels,
            compare=compare,
            nodes=nodes,
            seconds=seconds,
        )
        advice = result if isinstance(result, Advice) else Advice(result)
        found = advice.answer
        shows_plan = found.target is not None and bool(found.plan)
        moves = found.plan if shows_plan else found.line
        pictures.line(found.position, moves, alone=shows_plan, target=found.target)
        return advice

    source = click.get_current_context().get_parameter_source("lines")
    describe = partial(
        describe_advice, verbose=verbose, ranked=source is not ParameterSource.DEFAULT
    )
    answer_each(files, as_json, answer, describe)
