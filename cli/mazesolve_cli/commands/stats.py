"""mazesolve stats"""

from __future__ import annotations

import os
from collections.abc import Generator, Sequence
from contextlib import ExitStack, closing
from functools import partial
from typing import TYPE_CHECKING, Any

import click
from click.core import ParameterSource

from mazesolve.files.outputs import STATS_TABLE
from mazesolve_cli import console, options, outputs
from mazesolve_cli.batch import Batch, print_json
from mazesolve_cli.progress import progress

if TYPE_CHECKING:
    from mazesolve_reports.runs.columns import Columns
    from mazesolve_reports.statistics.totals import Totals

_ONLY_FOR_DEALS = ("deals", "mix", "layout", "cards", "rules", "out")


@click.command(epilog="Example: mazesolve stats --deals 10000 --measure par,bots --csv deals.csv")
@click.argument("files", metavar="[FILE]...", nargs=-1, type=options.PATH)
@click.option(
    "--deals",
    type=click.IntRange(min=1),
    default=1000,
    metavar="N",
    show_default=True,
    help="How many deals to measure.",
)
@options.seed
@options.mix
@options.layout
@options.cards
@options.rules
@click.option(
    "--measure",
    "measures",
    multiple=True,
    default=["par"],
    metavar="NAMES",
    show_default=True,
    help="What to measure: any of par, first-relic, structure and bots, or all.",
)
@click.option(
    "--bots", metavar="A,B", help="The bots that play solitaire; by default level2,level4,level7."
)
@options.open_cards
@options.par_nodes
@options.bot_nodes
@options.turn_cap
@outputs.option(
    "--csv",
    kind=STATS_TABLE,
    metavar="OUT",
    help="Also write a table, with a row for each position.",
)
@click.option(
    "--out",
    type=click.Path(),
    metavar="DIR",
    help="Save the work in this folder. Run the same command again to resume it.",
)
@options.jobs
@options.scheduler
@options.as_json
def command(
    files: Sequence[str],
    csv: str | None,
    out: str | None,
    jobs: int | None,
    scheduler: str | None,
    open_cards: bool,
    as_json: bool,
    **flags: Any,
) -> None:
    """Measure many positions, and summarise them.

    Without FILEs, it measures random solitaire deals.
    """
    _check_flags(files, csv)

    from mazesolve_reports.runs.workers import Pool
    from mazesolve_reports.statistics.measures import StatsSettings
    from mazesolve_reports.statistics.rows import Source, rows_of_deals, rows_of_positions
    from mazesolve_reports.statistics.totals import Totals

    settings, batch = StatsSettings.of(**flags), Batch(files, as_json)
    pool = Pool(jobs=jobs, scheduler=scheduler, compiled=not files and settings.is_compiled)
    if files:
        sources = (
            Source(record.file, record.line, record.view(open_cards=open_cards)) for record in batch
        )
        show = partial(progress, "Measuring", unit="positions")
        rows = rows_of_positions(settings, sources, pool, show, batch.reject)
    else:
        rows = rows_of_deals(settings, pool, partial(progress, "Measuring"), out)
    totals = Totals(settings, is_dealt=not files)
    try:
        _gather(rows, totals, csv)
    except KeyboardInterrupt:
        if out is None:
            _print(totals, as_json)
        else:
            console.note(options.RESUME)
        raise
    _print(totals, as_json)
    batch.finish()


def _check_flags(files: Sequence[str], csv: str | None) -> None:
    context = click.get_current_context()
    for name in _ONLY_FOR_DEALS if files else ():
        if context.get_parameter_source(name) is not ParameterSource.DEFAULT:
            raise click.UsageError(f"--{name} is for seeded deals, and cannot go with files")
    if csv in ("", "-"):
        raise click.UsageError("--csv needs the name of a file")
    if csv is not None and os.path.realpath(csv) in map(os.path.realpath, files):
        raise click.UsageError("--csv names a file that is to be read")


def _gather(rows: Generator[Columns, None, None], totals: Totals, csv: str | None) -> None:
    from mazesolve_reports.runs.columns import csv_file

    with ExitStack() as stack:
        sinks = [totals.add] if csv is None else [totals.add, stack.enter_context(csv_file(csv))]
        for part in stack.enter_context(closing(rows)):
            for sink in sinks:
                sink(part)


def _print(totals: Totals, as_json: bool) -> None:
    from mazesolve_cli.screen.stats import describe

    if not totals.deals:
        return
    if as_json:
        print_json(totals.to_dict())
    else:
        console.say(describe(totals))
