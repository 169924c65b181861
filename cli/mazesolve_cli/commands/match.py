"""mazesolve match"""

from __future__ import annotations

from collections.abc import Callable, Iterable, Iterator
from typing import TYPE_CHECKING, Any

import click

from mazesolve.budget import Interrupted
from mazesolve.files.outputs import MATCH_GAMES
from mazesolve_cli import batch, console, options, outputs

if TYPE_CHECKING:
    from mazesolve.matches.match import Part
    from mazesolve.matches.schedule import Schedule, TableTask
    from mazesolve.matches.standings import MatchResult


@click.command(epilog="Example: mazesolve match --bots planner,greedy --games 200")
@click.option(
    "--bots",
    required=True,
    metavar="A,B,...",
    help="Any of random, casual, greedy, planner, level1 to level8 and best. Give a bot of your "
    "own as file.py:name or module:name, or as exec:COMMAND if it is a program in any language. "
    "A single bot plays solitaire.",
)
@click.option(
    "--players",
    type=click.IntRange(1, 4),
    metavar="N",
    help="How many seats a game has; by default one for each bot. With more bots than seats, they "
    "play a league and get Elo ratings.",
)
@click.option(
    "--games",
    type=click.IntRange(min=1),
    metavar="N",
    help="How many games in all; by default 100, or in a league 100 for each bot.",
)
@click.option(
    "--teams",
    is_flag=True,
    help="Play two against two. Give a bot for each team, or for each seat.",
)
@options.seed
@options.cards
@click.option(
    "--hands",
    type=options.CARDS,
    metavar="N/N...",
    help="How many cards each bot gets, as in 6/12. It keeps that number in every seat.",
)
@options.mix
@options.layout
@options.rules
@click.option(
    "--nodes",
    type=click.IntRange(min=1),
    metavar="N",
    help="The budget for each move of the bot named best, in nodes. The default takes 5 to 20 ms.",
)
@click.option(
    "--move-seconds",
    type=options.FiniteRange(min=0, min_open=True),
    default=2,
    metavar="S",
    show_default=True,
    help="How long an exec: bot may take for a move. If it takes longer, it forfeits the game.",
)
@click.option(
    "--turn-cap",
    type=click.IntRange(min=1),
    default=1000,
    metavar="N",
    show_default=True,
    help="Stop a game after N slides, and count it as unfinished.",
)
@outputs.option(
    "--save", kind=MATCH_GAMES, metavar="FILE", help="Write the record of every game to FILE."
)
@options.jobs
@options.as_json
def command(
    bots: str,
    players: int | None,
    games: int | None,
    hands: Any,
    move_seconds: float,
    save: str | None,
    jobs: int | None,
    as_json: bool,
    **setup: Any,
) -> None:
    """Play bots against each other, in a match or a league. Each deal is played from every seat."""
    from mazesolve.matches.games import Table
    from mazesolve.matches.programs import split_bots
    from mazesolve.matches.schedule import Schedule
    from mazesolve_cli.screen.standings import describe

    def report(result: MatchResult) -> None:
        if as_json:
            batch.print_json(result.to_dict())
        else:
            console.say(describe(result, schedule))

    schedule = Schedule(
        bots=split_bots(bots),
        setup=Table(bots=(), **setup),
        games=games,
        players=players,
        hands=hands,
        move_seconds=move_seconds,
        save=save,
    )
    try:
        report(_run(schedule, jobs))
    except Interrupted as stop:
        report(stop.result)
        raise


def _run(schedule: Schedule, jobs: int | None) -> MatchResult:
    from mazesolve.matches.match import run
    from mazesolve_cli.progress import progress
    from mazesolve_reports.runs.workers import Pool

    with (
        Pool(jobs=jobs, compiled=schedule.is_compiled).open() as workers,
        progress("Playing", schedule.total_games, unit="games") as advance,
    ):

        def each(play: Callable[[TableTask], Part], tasks: Iterable[TableTask]) -> Iterator[Part]:
            rest = iter(tasks)
            # The first runs in this process, so that kernels are compiled once, with a notice.
            yield play(next(rest))
            yield from (part for _, part in workers.results(play, rest, in_order=True))

        return run(schedule, each, advance, console.note)
