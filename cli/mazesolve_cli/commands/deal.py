"""mazesolve deal"""

from __future__ import annotations

from typing import TYPE_CHECKING

import click

from mazesolve_cli import console, options

if TYPE_CHECKING:
    from mazesolve.game.dealing import Cards
    from mazesolve.game.layout import Layout
    from mazesolve.game.rules import Rules
    from mazesolve.game.tiles import Mix


@click.command(epilog="Example: mazesolve deal --players 2 --seed 7 > game.yaml")
@click.option("--players", type=click.IntRange(1, 4), metavar="N", help="1 to 4; by default 1.")
@click.option("--teams", is_flag=True, help="Four players, two against two.")
@options.seed
@click.option(
    "--index",
    type=options.SEED,
    default=0,
    metavar="I",
    show_default=True,
    help="Which deal of the seed comes first.",
)
@click.option(
    "--count",
    type=click.IntRange(min=1),
    default=1,
    metavar="N",
    show_default=True,
    help="How many deals.",
)
@options.cards
@options.mix
@options.layout
@options.rules
def command(
    players: int | None,
    teams: bool,
    seed: int,
    index: int,
    count: int,
    cards: Cards,
    mix: Mix,
    layout: Layout,
    rules: Rules,
) -> None:
    """Print random positions. The same seed and index give the same deal on any machine."""
    from mazesolve.files.writing import dumps_record
    from mazesolve.game.dealing import check_seed, deal

    check_seed(seed, index + count - 1)
    for number in range(index, index + count):
        position = deal(
            seed=seed,
            index=number,
            players=players,
            teams=teams,
            cards=cards,
            mix=mix,
            layout=layout,
            rules=rules,
        )
        text = dumps_record(position, ascii_only=not console.writes_unicode())
        click.echo("---\n" * (number > index) + text, nl=False)
