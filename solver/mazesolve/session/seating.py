"""Giving seats to bots, as the flags `--bot PLAYER[=BOT]` and `--blind` ask."""

from collections.abc import Iterable
from dataclasses import replace

from mazesolve.game.hands import parse_bot
from mazesolve.game.position import Position

DEFAULT_BOT = "best"


def seated(start: Position, choices: Iterable[str], *, blind: bool = False) -> Position:
    """`start` with these bots. Giving a seat to one turns the cards face down."""
    bots = {name: parse_bot(bot) for name, bot in map(split_choice, choices)}
    return replace(start.with_bots(bots), blind=start.blind or blind or any(bots.values()))


def split_choice(choice: str) -> tuple[str, str]:
    name, equals, bot = choice.rpartition("=")
    return (name, bot) if equals else (choice, DEFAULT_BOT)
