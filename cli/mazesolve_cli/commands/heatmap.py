"""mazesolve heatmap"""

from __future__ import annotations

from dataclasses import asdict
from itertools import chain
from typing import TYPE_CHECKING

import click

from mazesolve import FileError, MazeError
from mazesolve_cli import console, options
from mazesolve_cli.batch import Batch, answer_each, print_json

if TYPE_CHECKING:
    from collections.abc import Callable, Iterator

    from mazesolve.analysis.heatmap import Heatmap
    from mazesolve.files.reading import Record
    from mazesolve_cli.picture_files import PictureFiles


@click.command(epilog="Example: mazesolve heatmap position.yaml --kind ways --out map.png")
@options.files
@options.move
@options.open_cards
@click.option(
    "--kind",
    type=click.Choice(["turns", "ways", "safety", "threat"], case_sensitive=False),
    default="turns",
    show_default=True,
    help="Which of the maps above to draw.",
)
@click.option("--player", metavar="NAME", help="Whose map it is; by default the player to move.")
@click.option("--average", is_flag=True, help="Draw one map, with the mean of all the positions.")
@options.nodes
@options.seconds
@options.picture
@options.as_json
def command(
    files: tuple[str, ...],
    move: int | None,
    open_cards: bool,
    kind: str,
    player: str | None,
    average: bool,
    nodes: int | None,
    seconds: float | None,
    out: str | None,
    as_json: bool,
) -> None:
    """Map what a pawn can reach. There are four kinds of map:

    \b
    turns   the fewest turns to end on each square, and to each relic
    ways    how many of this turn's pushes reach each square, arrow by arrow
    safety  the share of a rival's pushes that leave the goal one turn away
    threat  where each rival can get on its next turn
    """
    from mazesolve.analysis.heatmap import heatmap
    from mazesolve.game.rules import NO_CONDITIONS
    from mazesolve_cli.picture_files import PictureFiles
    from mazesolve_cli.screen.heatmap import describe_heatmap

    pictures = PictureFiles(out)

    def map_of(record: Record) -> Heatmap:
        position = record.view(move, open_cards=open_cards)
        mapped = position.players[position.seat_of(player)] if player else position.mover
        is_solver = mapped.side == record.start.mover.side
        conditions = record.puzzle.conditions if record.puzzle and is_solver else NO_CONDITIONS
        return heatmap(
            position, kind=kind, player=player, nodes=nodes, seconds=seconds, **asdict(conditions)
        )

    def answer(record: Record) -> Heatmap:
        result = map_of(record)
        pictures.heatmap(result)
        return result

    if average:
        _answer_once(Batch(files, as_json), as_json, map_of, pictures)
    else:
        answer_each(files, as_json, answer, describe_heatmap)


def _answer_once(
    batch: Batch, as_json: bool, map_of: Callable[[Record], Heatmap], pictures: PictureFiles
) -> None:
    from mazesolve.analysis.heatmap import mean_heatmap
    from mazesolve_cli.screen.heatmap import describe_heatmap

    def each_map() -> Iterator[Heatmap]:
        for record in batch:
            try:
                yield map_of(record)
            except MazeError as error:
                batch.reject(FileError(str(error), record.file, record.line))

    maps = each_map()
    if first := next(maps, None):
        mean = mean_heatmap(chain([first], maps))
        if as_json:
            print_json(mean.to_dict())
        else:
            console.say(describe_heatmap(mean))
        pictures.heatmap(mean)
    batch.finish()
