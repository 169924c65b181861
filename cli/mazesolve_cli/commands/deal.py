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
@click.option(
    "--players", type=click.IntRange(1, 4), metavar="N", help="How many players; by default 1."
)
@options.teams
@options.seed
@click.option(
    "--index",
    type=options.SEED,
    default=0,
    metavar="I",
    show_default=True,
    help="Each seed has many deals, numbered from 0. Start at this one.",
)
@click.option(
    "--count",
    type=click.IntRange(min=1),
    default=1,
    metavar="N",
    show_default=True,
    help="How many deals to print.",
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
    """Print random deals as position files. They are the same on every machine."""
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
