"""The arguments and flags that several commands share, so that each means one thing."""

import logging
import math
from collections.abc import Callable
from functools import partial
from typing import Any

import click

from mazesolve import MazeError
from mazesolve.ladder import level_shown, parse_level
from mazesolve.words import listed
from mazesolve_cli import console, outputs
from mazesolve_reports.pictures.marks import PICTURE


class Parsed(click.ParamType):  # type: ignore[type-arg,unused-ignore]
    """A value read by one of the library's parsers, whose error becomes a usage error."""

    def __init__(self, name: str, parse: Callable[[str], Any]) -> None:
        self.name = name
        self._parse = parse

    def convert(self, value: Any, param: click.Parameter | None, ctx: click.Context | None) -> Any:
        try:
            return self._parse(value) if isinstance(value, str) else value
        except MazeError as error:
            self.fail(str(error), param, ctx)


class FiniteRange(click.FloatRange):
    """Click's own range lets "nan" and "inf" through."""

    def convert(self, value: Any, param: click.Parameter | None, ctx: click.Context | None) -> Any:
        number = super().convert(value, param, ctx)
        if not math.isfinite(number):
            self.fail(f"{number} is not a finite number.", param, ctx)
        return number


def _parse_mix(text: str) -> Any:
    from mazesolve.game.tiles import Mix

    return Mix.parse(text)


def _parse_layout(text: str) -> Any:
    from mazesolve.game.layout import Layout

    layout = Layout.parse(text)
    if layout.sealed:
        console.warn(
            f"this layout walls in {listed([*map(str, layout.sealed)])} for good, "
            "so a game with a home or a card there can't be finished"
        )
    return layout


def _parse_cards(text: str, least: int = 1) -> Any:
    from mazesolve.game.dealing import parse_cards

    return parse_cards(text, least=least)


def _parse_rules(text: str) -> Any:
    from mazesolve.game.rules import parse_rules

    return parse_rules(text)


def _parse_arrows(text: str) -> Any:
    from mazesolve.game.squares import parse_arrows

    return parse_arrows(text)


CARDS = Parsed("cards", _parse_cards)
CARDS_OR_NONE = Parsed("cards", partial(_parse_cards, least=0))
MIX = Parsed("mix", _parse_mix)
PATH = click.Path(allow_dash=True, readable=False)  # the reader names the cause of any failure
SEED = Parsed("seed", click.IntRange(0, 2**63 - 1))  # wrapped, to keep that range out of --help

files = click.argument("files", metavar="FILE...", nargs=-1, required=True, type=PATH)
as_json = click.option("--json", "as_json", is_flag=True, help="Print JSON, one object a line.")
nodes = click.option(
    "--nodes",
    type=click.IntRange(min=1),
    metavar="N",
    help="The budget in nodes, which are small steps of search. It gives the same answer on every "
    "run.",
)
seconds = click.option(
    "--seconds",
    type=FiniteRange(min=0, min_open=True),
    metavar="S",
    help="The budget in seconds.",
)
move = click.option(
    "--move",
    type=click.IntRange(min=0),
    metavar="N",
    help="Use the position after the first N moves in the file; 0 is the start.",
)
open_cards = click.option(
    "--open", "open_cards", is_flag=True, help="Use every card, even in a blind game."
)


def _by_player(
    _context: click.Context, _option: click.Parameter, choices: tuple[str, ...]
) -> dict[str, int | str]:
    levels = {}
    for name, equals, level in (choice.rpartition("=") for choice in choices):
        if not equals:
            raise click.BadParameter("give a player and a level, as in blue=3")
        try:
            levels[name.strip()] = level_shown(parse_level(level))
        except MazeError as error:
            raise click.BadParameter(str(error)) from None
    return levels


levels = click.option(
    "--level",
    "levels",
    multiple=True,
    metavar="PLAYER=LEVEL",
    callback=_by_player,
    help="How well a player plays, as in blue=3: a level from 1 to 8, or best. Repeat it for each "
    "player.",
)
picture = outputs.option(
    "--out",
    kind=PICTURE,
    metavar="PICTURE",
    help="Also draw a picture: .png, .svg, .pdf or .gif. For several positions, put {n} in the "
    "name to number the pictures.",
)
corners = click.option(
    "--corners",
    metavar="X,Y,X,Y,X,Y,X,Y",
    help="Where the four corners of the board are in the picture, in pixels, clockwise from a1. "
    "Give this if the board is not found.",
)
seed = click.option(
    "--seed",
    type=SEED,
    default=0,
    metavar="S",
    show_default=True,
    help="The same seed always gives the same deals.",
)
mix = click.option(
    "--mix",
    type=MIX,
    default="12/16/6",
    show_default=True,
    help="How many loose tiles are straights/corners/Ts. Crossings/dead ends may follow, as in "
    "9/13/5/3/4.",
)
layout = click.option(
    "--layout",
    type=Parsed("keys", _parse_layout),
    default="7889/4486/4266/1223",
    show_default=True,
    help="The sixteen fixed tiles, row by row, as their keys on a keypad.",
)
cards = click.option(
    "--cards",
    type=CARDS,
    metavar="N[/N...]",
    help="How many cards each hand has; by default a full hand. 6/5/5/5 gives each side its own "
    "number, in turn order.",
)
rules = click.option(
    "--rules",
    type=Parsed("rules", _parse_rules),
    default="maze-puzzle",
    show_default=True,
    help="maze-puzzle or labyrinth, and any rules to change, as in "
    "labyrinth,free_order=true,bonus=0.",
)
jobs = click.option(
    "--jobs",
    type=click.IntRange(1, 256),
    metavar="J",
    help="How many workers to run at once; by default one for each core.",
)
without_arrows = click.option(
    "--without-arrows",
    type=Parsed("arrows", _parse_arrows),
    default="",
    help="Forbid pushes at these arrows, as in b1,g4.",
)
no_wrap = click.option(
    "--no-wrap", is_flag=True, help="Forbid pushing your own pawn off the board."
)
teams = click.option("--teams", is_flag=True, help="Four players, two against two.")
replace_file = click.option("--force", is_flag=True, help="Replace FILE if it exists.")


# For `stats`, `balance` and `tune`.
RESUME = "The work so far is saved. The same command goes on from there."

bot_nodes = click.option(
    "--bot-nodes",
    type=click.IntRange(min=1),
    metavar="N",
    help="The budget for each move of the bot named best, in nodes.",
)
turn_cap = click.option(
    "--turn-cap",
    type=click.IntRange(min=1),
    metavar="N",
    help="Stop a game after N slides, and count it as unfinished; by default 1000.",
)
par_nodes = click.option(
    "--nodes",
    type=click.IntRange(min=1),
    metavar="N",
    help="The budget for each par, in nodes. A par that needs more is counted as unproven.",
)


def _quieten_dask(
    _context: click.Context, _option: click.Parameter, address: str | None
) -> str | None:
    """Dask logs tracebacks when it loses its scheduler. The command reports that in one line."""
    logging.getLogger("distributed.client").disabled = address is not None
    return address


scheduler = click.option(
    "--scheduler",
    metavar="ADDRESS",
    callback=_quieten_dask,
    help="Run on the Dask cluster at this address, as in tcp://HOST:8786.",
)
