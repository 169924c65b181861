"""mazesolve tune"""

from __future__ import annotations

from collections.abc import Sequence
from functools import partial
from typing import Any

import click

from mazesolve.errors import printable
from mazesolve_cli import console, options
from mazesolve_cli.batch import print_json
from mazesolve_cli.progress import progress


@click.command(epilog="Example: mazesolve tune --goal 4p_level4_slides=60 --vary mix --out short")
@click.option(
    "--goal",
    "goals",
    multiple=True,
    required=True,
    metavar="FIGURE=VALUE",
    help="A figure of a study and the value that you wish for, such as 4p_level4_slides=60, "
    "2p_level4_wins_first=50% or solitaire_level2_success=30%+-2. Repeat it for more.",
)
@click.option(
    "--vary",
    multiple=True,
    required=True,
    metavar="LIST",
    help="What may change: any of mix, cards, layout, slide_limit and bonus_under.",
)
@click.option(
    "--out",
    type=click.Path(),
    required=True,
    metavar="DIR",
    help="The folder for the search. Run the same command again to resume it.",
)
@click.option(
    "--deals",
    type=click.IntRange(min=1),
    metavar="N",
    help="Measure each of the best settings with at most N deals; by default 5000. Fewer deals are "
    "faster, but less exact.",
)
@options.seed
@options.mix
@options.layout
@options.cards
@options.rules
@options.par_nodes
@options.bot_nodes
@options.turn_cap
@options.jobs
@options.scheduler
@options.as_json
def command(goals: Sequence[str], as_json: bool, **settings: Any) -> None:
    """Find the settings that come nearest to your goals for the game.

    The search starts from the printed game, or from what --mix, --layout, --cards and --rules say.
    """
    from mazesolve_cli.screen.tuned import describe
    from mazesolve_reports.tuner import tune

    try:
        tuned = tune(goals, progress=partial(progress, "Searching"), **settings)
    except KeyboardInterrupt:
        console.note(options.RESUME)
        raise
    report = tuned.write()
    if as_json:
        print_json({**tuned.to_dict(), "report": str(report)})
    else:
        console.say(describe(tuned.answer()))
        console.say(f"The report is {printable(str(report))}")
