"""Who plays whom on every deal of a study."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from itertools import pairwise
from typing import NamedTuple

from mazesolve.game.layout import DEFAULT_COLOURS

STRONGEST_BOT = "best"
TACTICS = {"wrap": "wrapping", "block": "blocking"}


class Mode(NamedTuple):
    name: str
    title: str
    seats: int
    sides: int

    @property
    def has_teams(self) -> bool:
        return self.sides < self.seats

    @property
    def corners(self) -> tuple[str, ...]:
        """The colours of each side."""
        colours = DEFAULT_COLOURS[self.seats]
        return tuple("+".join(colours[side :: self.sides]) for side in range(self.sides))


SOLITAIRE = Mode("solitaire", "solitaire", 1, 1)
MODES = {  # by what --players calls them
    "1": SOLITAIRE,
    "2": Mode("2p", "2 players", 2, 2),
    "3": Mode("3p", "3 players", 3, 3),
    "4": Mode("4p", "4 players", 4, 4),
    "teams": Mode("teams", "teams", 4, 2),
}


class Seating(NamedTuple):
    first_seat: int
    bot_side: int


class Contest(NamedTuple):
    """`bot` on one side, perhaps `denied` a tactic, and `rival` on each of the others."""

    mode: Mode
    bot: str
    rival: str
    denied: str = ""

    @property
    def is_even(self) -> bool:
        return self.bot == self.rival and not self.denied

    @property
    def name(self) -> str:
        versus = f"_vs_{self.rival}" if self.rival != self.bot else ""
        return f"{self.mode.name}_{self.bot}{versus}{f'_no_{self.denied}' if self.denied else ''}"

    @property
    def players(self) -> str:
        if self.denied:
            return f"{self.bot} without {TACTICS[self.denied]}"
        return self.bot if self.is_even else f"{self.bot} against {self.rival}"

    @property
    def seatings(self) -> list[Seating]:
        """A game for each side, so that no corner, hand or place in the order is favoured.

        Among equals each side starts once, which parts the turn order from the corner.
        Otherwise the odd one out takes each side once.
        """
        sides = range(self.mode.sides)
        return [Seating(side, 0) if self.is_even else Seating(0, side) for side in sides]


def even(mode: Mode, bot: str) -> Contest:
    return Contest(mode, bot, bot)


def contests_of(rival_modes: Sequence[Mode], bots: Sequence[str]) -> Iterator[Contest]:
    """The contests of a study. `bots` go from the weakest to the strongest."""
    for mode in (SOLITAIRE, *rival_modes):
        yield from (even(mode, bot) for bot in bots)
    for mode in rival_modes:
        yield from (Contest(mode, stronger, weaker) for weaker, stronger in pairwise(bots))
    if STRONGEST_BOT in bots:
        yield even(SOLITAIRE, STRONGEST_BOT)._replace(denied="wrap")
        for mode in rival_modes[:1]:  # its games are dear, and one mode shows what a tactic does
            yield from (even(mode, STRONGEST_BOT)._replace(denied=tactic) for tactic in TACTICS)
