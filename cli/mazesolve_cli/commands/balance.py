"""mazesolve balance"""

from __future__ import annotations

import json
from collections.abc import Sequence
from functools import partial
from typing import TYPE_CHECKING, Any

import click

from mazesolve.errors import printable
from mazesolve_cli import console, options
from mazesolve_cli.batch import print_json
from mazesolve_cli.progress import progress

if TYPE_CHECKING:
    from mazesolve.game.tiles import Mix


def share(text: str | float) -> float:
    """The number for a share that is typed as 0.8 or as 80%."""
    number = str(text).strip()
    return float(number[:-1]) / 100 if number.endswith("%") else float(number)


@click.command(epilog="Example: mazesolve balance --variant 'short: cards=3' --out study")
@click.option(
    "--variant",
    "variants",
    multiple=True,
    metavar="'NAME: SETTINGS'",
    help="A design to compare. Its settings have commas between them: anything that --rules takes, "
    "mix=, layout= or cards=. Repeat it for more.",
)
@click.option(
    "--mix",
    "mixes",
    type=options.MIX,
    multiple=True,
    help="A mix of straights/corners/Ts to compare, as in 13/15/6. Crossings/dead ends may follow. "
    "Repeat it for more.",
)
@click.option("--sweep", is_flag=True, help="Compare all 630 mixes of straights, corners and Ts.")
@click.option(
    "--baseline",
    metavar="NAME_OR_MIX",
    help="The variant or mix that the others are compared with; by default 12/16/6.",
)
@click.option(
    "--out",
    type=click.Path(),
    required=True,
    metavar="DIR",
    help="The folder for the study. Run the same command again to resume it.",
)
@click.option(
    "--deals",
    type=click.IntRange(min=1),
    metavar="N",
    help="Play exactly N deals of each variant. Without it, the study plays on until its main "
    "questions are settled, and a sweep plays 100.",
)
@click.option(
    "--seconds",
    type=options.FiniteRange(min=0),
    metavar="S",
    help="Start no more deals after S seconds; by default 90. It does not go with --deals or "
    "--sweep.",
)
@options.seed
@click.option(
    "--players",
    multiple=True,
    default=["2,3,4,teams"],
    metavar="LIST",
    show_default=True,
    help="The numbers of players to study besides solitaire. Give 1 for solitaire alone.",
)
@click.option(
    "--bots",
    metavar="A,B",
    help="The bots that play; by default level2,level4,level7, or level4 in a sweep. The bot named "
    "best is slow, but also measures what wraps and blocks are worth.",
)
@options.cards
@options.layout
@options.rules
@click.option(
    "--target-success",
    type=share,
    default=0.5,
    metavar="SHARE",
    show_default=True,
    help="The share of solitaire games that should end under the slide limit.",
)
@click.option(
    "--target-bot",
    metavar="BOT",
    help="The bot that --target-success is for. The findings speak of it first.",
)
@click.option("--title", metavar="TEXT", help="The heading of the report.")
@options.par_nodes
@options.bot_nodes
@options.turn_cap
@options.jobs
@options.scheduler
@options.as_json
def command(mixes: Sequence[Mix], title: str | None, as_json: bool, **settings: Any) -> None:
    """Test whether a game is fair, and what a change of rules, hands or tiles does to it.

    With no mix or variant, it studies the printed game. The answer is printed, and written to an
    HTML report.
    """
    if mixes and settings["sweep"]:
        raise click.UsageError("give either --mix or --sweep")

    from mazesolve_cli.screen.study import describe
    from mazesolve_reports.study import SECONDS, balance, opening_of

    label = "Playing"
    if settings["deals"] is None and not settings["sweep"]:
        seconds = SECONDS if settings["seconds"] is None else settings["seconds"]
        label += f" until settled, or for {seconds:g} seconds"

    try:
        study = balance(mixes, progress=partial(progress, label), **settings)
        reporting = partial(progress, "Reporting", unit="steps")
        report = study.write(title=title, jobs=settings["jobs"], progress=reporting)
    except KeyboardInterrupt:
        console.note(options.RESUME)
        raise
    if as_json:
        comparison = json.loads(study.comparison().to_json(orient="records"))
        print_json(
            {
                "report": str(report),
                "headlines": study.headlines(),
                "comparison": comparison,
                "findings": study.findings(),
            }
        )
    else:
        console.say(describe(opening_of(study)))
        console.say(f"The report is {printable(str(report))}")
