"""The design of a balance study: who plays whom on which deals, and all else that decides a row."""

from __future__ import annotations

from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass
from itertools import pairwise
from typing import Any, NamedTuple

from mazesolve.errors import MazeError
from mazesolve.game.hands import HAND_SIZES
from mazesolve.game.layout import DEFAULT_COLOURS
from mazesolve.game.relics import CORNER_RELICS, RELICS, TEE_RELICS
from mazesolve.game.tiles import LOOSE_TILES, STANDARD_MIX, Mix
from mazesolve_reports.runs.settings import Settings, stored_rules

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


class Lineup(NamedTuple):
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
    def lineups(self) -> list[Lineup]:
        """A game for each side, so that no corner, hand or place in the order is favoured.

        Among equals each side starts once, which parts the turn order from the corner.
        Otherwise the odd one out takes each side once.
        """
        sides = range(self.mode.sides)
        return [Lineup(side, 0) if self.is_even else Lineup(0, side) for side in sides]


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


REFERENCE = STANDARD_MIX
EVERY_MIX = tuple(
    Mix(straights, LOOSE_TILES - straights - tees, tees)
    for straights in range(LOOSE_TILES + 1)
    for tees in range(LOOSE_TILES + 1 - straights)
)
STUDY_PAR_NODES = 1_000_000  # a corner-heavy deal can take a hundred times that

_FEWEST_CHUNKS = 16
_LARGEST_CHUNK = 200


@dataclass(frozen=True, kw_only=True)
class Design(Settings):
    mixes: tuple[Mix, ...]  # the reference first
    contests: tuple[Contest, ...]

    @property
    def is_sweep(self) -> bool:
        return len(self.mixes) == len(EVERY_MIX)

    @property
    def rival_modes(self) -> list[Mode]:
        modes = dict.fromkeys(contest.mode for contest in self.contests)
        return [mode for mode in modes if mode != SOLITAIRE]

    @property
    def games_a_deal(self) -> int:
        return sum(contest.mode.sides for contest in self.contests)

    @property
    def chunk_deals(self) -> int:
        """Few enough that a small study is shared out, and that a kill loses only seconds."""
        if not self.has_compiled_bots:
            return 2
        return min(self.deals * len(self.mixes) // _FEWEST_CHUNKS + 1, _LARGEST_CHUNK)

    def cards_in(self, mode: Mode) -> int:
        """A hand holds the cards asked for, or as many as the deck allows."""
        return min(self.cards or HAND_SIZES[mode.sides], len(RELICS) // mode.sides)

    def to_dict(self) -> dict[str, Any]:
        contests = [{**c._asdict(), "mode": c.mode.name} for c in self.contests]
        return super().to_dict() | {"mixes": list(map(str, self.mixes)), "contests": contests}

    @staticmethod
    def from_dict(stored: Mapping[str, Any]) -> Design:
        modes = {mode.name: mode for mode in MODES.values()}
        parsed = {
            "rules": stored_rules(stored["rules"]),
            "bots": tuple(stored["bots"]),
            "mixes": with_reference(stored["mixes"]),
            "contests": tuple(
                Contest(**{**contest, "mode": modes[contest["mode"]]})
                for contest in stored["contests"]
            ),
        }
        return Design(**{**stored, **parsed})


def with_reference(mixes: Iterable[str | Mix]) -> tuple[Mix, ...]:
    parsed = [Mix.parse(str(mix)) for mix in mixes]
    if not parsed:
        raise MazeError("name a mix to compare, or ask for a sweep")
    return tuple(dict.fromkeys((REFERENCE, *parsed)))


def moved_relics(mix: Mix) -> Iterator[str]:
    """The relics that `mix` has no tile of the printed shape for."""
    yield from CORNER_RELICS[mix.corners :]
    yield from TEE_RELICS[mix.tees :]
