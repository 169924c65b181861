"""mazesolve match"""

from __future__ import annotations

from collections.abc import Callable, Iterable, Iterator
from typing import TYPE_CHECKING, Any

import click

from mazesolve.budget import Interrupted
from mazesolve.files.outputs import MATCH_GAMES
from mazesolve_cli import batch, console, options, outputs

if TYPE_CHECKING:
    from mazesolve.matches.match import Match, MatchResult, Part


@click.command(epilog="Example: mazesolve match --bots planner,greedy --games 200")
@click.option(
    "--bots",
    required=True,
    metavar="A,B,...",
    help="One to four of random, casual, greedy, planner, level1 to level8 and best, or your own "
    "as file.py:name or module:name. One bot plays solitaire.",
)
@click.option(
    "--games",
    type=click.IntRange(min=1),
    default=100,
    metavar="N",
    show_default=True,
    help="How many games in all.",
)
@click.option("--teams", is_flag=True, help="Two against two: a bot for each team, or each seat.")
@options.seed
@options.cards
@click.option(
    "--hands",
    type=options.CARDS,
    metavar="N/N...",
    help="Cards for each of the bots, as in 6/12. A hand stays with its bot in every seat.",
)
@options.mix
@options.rules
@click.option(
    "--nodes",
    type=click.IntRange(min=1),
    metavar="N",
    help="How much best may search for a move; by default 5 to 20 ms.",
)
@click.option(
    "--turn-cap",
    type=click.IntRange(min=1),
    default=1000,
    metavar="N",
    show_default=True,
    help="A game is unfinished after this many slides.",
)
@outputs.option("--save", kind=MATCH_GAMES, metavar="FILE", help="Write the games as records.")
@options.jobs
@options.as_json
def command(
    bots: str,
    games: int,
    save: str | None,
    hands: Any,
    jobs: int | None,
    as_json: bool,
    **settings: Any,
) -> None:
    """Play bots against each other. Each deal is played from every seat."""
    from mazesolve.matches.games import Table
    from mazesolve.matches.match import Match
    from mazesolve_cli.screen.standings import describe

    def report(result: MatchResult) -> None:
        if as_json:
            batch.print_json(result.to_dict())
        else:
            console.say(describe(result, match))

    names = tuple(name.strip() for name in bots.split(","))
    match = Match(Table(bots=names, **settings), games, save, hands)
    try:
        report(_run(match, jobs))
    except Interrupted as stop:
        report(stop.result)
        raise


def _run(match: Match, jobs: int | None) -> MatchResult:
    from mazesolve_cli.progress import progress
    from mazesolve_reports.runs.workers import Pool

    with (
        Pool(jobs=jobs, compiled=match.is_compiled).open() as workers,
        progress("Playing", match.games, unit="games") as advance,
    ):

        def each(play: Callable[[range], Part], parts: Iterable[range]) -> Iterator[Part]:
            rest = iter(parts)
            yield play(next(rest))  # here, so that kernels are compiled once, and with a notice
            yield from (part for _, part in workers.results(play, rest, in_order=True))

        return match.run(each, advance)
