"""mazesolve handicap"""

from __future__ import annotations

from collections.abc import Sequence
from typing import Any

import click

from mazesolve_cli import console, options
from mazesolve_cli.batch import print_json
from mazesolve_cli.progress import progress


@click.command(epilog="Example: mazesolve handicap level2,level5")
@click.argument("levels", metavar="LEVEL,LEVEL[,...]", nargs=-1, required=True)
@click.option(
    "--games",
    type=click.IntRange(min=1),
    metavar="N",
    help="How many games to measure the hands with; by default 1600, or 200 if a level is best, "
    "which is slow.",
)
@options.seed
@options.mix
@options.layout
@options.rules
@options.jobs
@options.as_json
def command(levels: Sequence[str], games: int | None, as_json: bool, **settings: Any) -> None:
    """Find how many cards each of two to four players should take, for equal chances.

    Give each player's level, from 1 to 8, or best. Level 2 plays like a child, level 4 like a
    family player and level 7 like an expert.
    """
    from mazesolve.matches.handicap import bots_of, default_games, handicap
    from mazesolve_cli.screen.handicap import describe

    bots = bots_of([level for typed in levels for level in typed.split(",") if level.strip()])
    games = games or default_games(bots)
    with progress("Playing", 2 * games, unit="games") as advance:
        answer = handicap(bots, games=games, advance=advance, **settings)
    if as_json:
        print_json(answer.to_dict())
    else:
        console.say(describe(answer))
