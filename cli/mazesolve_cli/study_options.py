"""The flags that `stats` and `balance` share."""

import logging

import click

RESUME = "The finished chunks are saved. The same command goes on from there."

bot_nodes = click.option(
    "--bot-nodes", type=click.IntRange(min=1), metavar="N", help="Search of the bot best, a move."
)
turn_cap = click.option(
    "--turn-cap",
    type=click.IntRange(min=1),
    metavar="N",
    help="A game is unfinished after N slides; by default 1000.",
)
par_nodes = click.option(
    "--nodes",
    type=click.IntRange(min=1),
    metavar="N",
    help="Most search for one par. One that needs more is counted as unproven.",
)


def _quieten_dask(
    _context: click.Context, _option: click.Parameter, address: str | None
) -> str | None:
    """Dask logs tracebacks when it loses its scheduler, which the command says in one line."""
    logging.getLogger("distributed.client").disabled = address is not None
    return address


scheduler = click.option(
    "--scheduler",
    metavar="ADDRESS",
    callback=_quieten_dask,
    help="Work on this Dask cluster, as in tcp://HOST:8786.",
)
