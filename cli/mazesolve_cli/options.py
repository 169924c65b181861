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
SEED = click.IntRange(0, 2**63 - 1)

files = click.argument("files", metavar="FILE...", nargs=-1, required=True, type=PATH)
as_json = click.option("--json", "as_json", is_flag=True, help="Print JSON, one object a line.")
nodes = click.option(
    "--nodes",
    type=click.IntRange(min=1),
    metavar="N",
    help="Stop after this much search. The answer is the same on every run.",
)
seconds = click.option(
    "--seconds",
    type=FiniteRange(min=0, min_open=True),
    metavar="S",
    help="Stop after this much time.",
)
move = click.option(
    "--move",
    type=click.IntRange(min=0),
    metavar="N",
    help="Take the position after the record's first N moves; 0 is the start.",
)
open_cards = click.option(
    "--open", "open_cards", is_flag=True, help="Use every card, also those that lie face down."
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
    help="How well a player plays: 1 to 8, or best. Repeat it for each.",
)
picture = outputs.option(
    "--out",
    kind=PICTURE,
    metavar="PICTURE",
    help="Also draw a .png, .svg, .pdf or .gif. {n} in the name numbers many.",
)
corners = click.option(
    "--corners",
    metavar="X,Y,X,Y,X,Y,X,Y",
    help="If the grid is missed: the pixels of its four corners, clockwise from that of a1.",
)
seed = click.option(
    "--seed", type=SEED, default=0, metavar="S", show_default=True, help="Picks the random deals."
)
mix = click.option(
    "--mix",
    type=MIX,
    default="12/16/6",
    show_default=True,
    help="Loose straights/corners/Ts, and then any crossings/dead ends: 9/13/5/3/4.",
)
layout = click.option(
    "--layout",
    type=Parsed("keys", _parse_layout),
    default="7889/4486/4266/1223",
    show_default=True,
    help="The keys of the sixteen fixed tiles, row by row.",
)
cards = click.option(
    "--cards",
    type=CARDS,
    metavar="N[/N...]",
    help="Cards in each hand, if not a full one, or for each side in turn order: 6/5/5/5.",
)
rules = click.option(
    "--rules",
    type=Parsed("rules", _parse_rules),
    default="maze-puzzle",
    show_default=True,
    help="A preset, switches, or both: labyrinth,free_order=true,bonus=0",
)
jobs = click.option(
    "--jobs", type=click.IntRange(1, 256), metavar="J", help="Workers; by default one a core."
)
without_arrows = click.option(
    "--without-arrows",
    type=Parsed("arrows", _parse_arrows),
    default="",
    help="Close these arrows, as in b1,g4.",
)
no_wrap = click.option(
    "--no-wrap", is_flag=True, help="Forbid pushing one's own pawn off the edge and round."
)


# For `stats` and `balance`.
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
