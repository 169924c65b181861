"""The design of a balance study: who plays whom on which deals, and all else that decides a row."""

from __future__ import annotations

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass
from functools import cached_property
from itertools import pairwise
from typing import Any, NamedTuple

from mazesolve.errors import MazeError, quoted
from mazesolve.game.dealing import Cards, cards_text, hand_sizes
from mazesolve.game.hands import HAND_SIZES
from mazesolve.game.layout import DEFAULT_COLOURS
from mazesolve.game.relics import RELICS
from mazesolve.game.tiles import STANDARD_MIX
from mazesolve.ladder import LEVELS
from mazesolve_reports.runs.chunks import key_of
from mazesolve_reports.runs.settings import MOST_DEALS, Settings, stored_game
from mazesolve_reports.studies.variants import EVERY_MIX, Variant, variants_of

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
    def is_race(self) -> bool:
        return self.is_even and self.mode != SOLITAIRE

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

        Among equals each side starts once, which separates the turn order from the corner.
        Otherwise the odd one out takes each side once.
        """
        sides = range(self.mode.sides)
        return [Lineup(side, 0) if self.is_even else Lineup(0, side) for side in sides]


def even(mode: Mode, bot: str) -> Contest:
    return Contest(mode, bot, bot)


def contests_of(rival_modes: Sequence[Mode], bots: Sequence[str]) -> Iterator[Contest]:
    """The contests of a study. `bots` are the simple ones and then the levels, weakest first."""
    # A simple bot is not paired with a level, since either of them may be the better player.
    pairs = [(a, b) for a, b in pairwise(bots) if (a in LEVELS) or (b not in LEVELS)]
    for mode in (SOLITAIRE, *rival_modes):
        yield from (even(mode, bot) for bot in bots)
    for mode in rival_modes:
        yield from (Contest(mode, stronger, weaker) for weaker, stronger in pairs)
    if STRONGEST_BOT in bots:
        yield even(SOLITAIRE, STRONGEST_BOT)._replace(denied="wrap")
        for mode in rival_modes[:1]:  # its games are slow, and one mode shows what a tactic does
            yield from (even(mode, STRONGEST_BOT)._replace(denied=tactic) for tactic in TACTICS)


STUDY_PAR_NODES = 1_000_000  # a corner-heavy deal can take a hundred times that

FIRST_ROUND = 200  # the deals of every contest, in a study that plays on

_FEWEST_CHUNKS = 16
_LARGEST_CHUNK = 200
_CHUNK_OF_LEVELS = 1200  # games, which take a second or two
_CHUNK_OF_ROUNDS = 25  # deals. It divides FIRST_ROUND


@dataclass(frozen=True, kw_only=True)
class Design(Settings):
    """The `cards`, `rules` and `layout` are those of the plain flags. Each variant has its own."""

    variants: tuple[Variant, ...]  # the baseline first
    contests: tuple[Contest, ...]
    # If so, `deals` are only the first round, and the main contests go on until they are settled.
    plays_on: bool = False

    def __post_init__(self) -> None:
        super().__post_init__()
        for variant in (self.plain, *self.variants):
            try:
                self.check_turn_cap(variant.rules)
                self._check_hands(variant.cards)
            except MazeError as error:
                where = f"in the variant {quoted(variant.name)}: " * bool(variant.given_name)
                raise MazeError(f"{where}{error}") from None

    def _check_hands(self, cards: Cards) -> None:
        if isinstance(cards, tuple):
            modes = [mode for mode in self.rival_modes if mode.sides == len(cards)]
            if not modes:
                raise MazeError(
                    f"{cards_text(cards)} is {len(cards)} hands, "
                    "and no game of this study has that many sides"
                )
            hand_sizes(modes[0].seats, modes[0].has_teams, cards)

    @property
    def plain(self) -> Variant:
        return Variant("", STANDARD_MIX, self.cards, self.rules, self.layout)

    @cached_property
    def by_key(self) -> dict[str, Variant]:
        """By what their chunks call them. A user's name might not do for a file."""
        return {
            f"variant{number}" if variant.given_name else key_of(variant.mix): variant
            for number, variant in enumerate(self.variants)
        }

    @property
    def has_only_mixes(self) -> bool:
        return not any(variant.given_name for variant in self.variants)

    @cached_property
    def is_sweep(self) -> bool:
        return {variant.mix for variant in self.variants if not variant.given_name} >= {*EVERY_MIX}

    @property
    def last_deal(self) -> int | None:
        return None if self.plays_on else super().last_deal

    @property
    def most_deals(self) -> int:
        return MOST_DEALS if self.plays_on else self.deals

    @property
    def has_deal_figures(self) -> bool:
        """Whether it measures par and reach, which need no bot."""
        return True

    @property
    def rival_modes(self) -> list[Mode]:
        modes = dict.fromkeys(contest.mode for contest in self.contests)
        return [mode for mode in modes if mode != SOLITAIRE]

    @cached_property
    def modes_in_question(self) -> list[Mode]:
        """Those that some variant changes. A study of the baseline alone asks about all."""
        return [
            mode
            for mode in (*self.rival_modes, SOLITAIRE)
            if len(self.variants) == 1 or any(self.differs_in(v, mode) for v in self.variants)
        ]

    def main_contests(self, main_bot: str) -> list[Contest]:
        """Those that the report leads with: every bot's in a lone mode, or else the main bot's."""
        modes = self.modes_in_question
        bots = self.bots if len(modes) == 1 else [main_bot]
        return [even(mode, bot) for mode in modes for bot in bots]

    @property
    def chunk_deals(self) -> int:
        """Few enough that a small study is shared out, and that a kill loses only seconds."""
        if not self.has_compiled_bots:
            return 2
        if self.plays_on:
            return _CHUNK_OF_ROUNDS
        size = min(self.deals * len(self.variants) // _FEWEST_CHUNKS + 1, _LARGEST_CHUNK)
        if self.rival_modes and any(bot in LEVELS for bot in self.bots):
            games_a_deal = sum(contest.mode.sides for contest in self.contests)
            return min(size, max(_CHUNK_OF_ROUNDS, _CHUNK_OF_LEVELS // games_a_deal))
        return size

    def hands(self, variant: Variant, mode: Mode) -> tuple[int, ...]:
        """The sizes of the hands, in turn order.

        A single size is cut to what the deck allows. A list applies only to a mode with that many
        sides.
        """
        for cards in (variant.cards, self.cards):
            if isinstance(cards, int):
                return (min(cards, len(RELICS) // mode.sides),) * mode.sides
            if cards is not None and len(cards) == mode.sides:
                return cards
        return (HAND_SIZES[mode.sides],) * mode.sides

    def differs_in(self, variant: Variant, mode: Mode) -> bool:
        """Whether `variant` is another game than the baseline in this mode."""
        pair = (variant, self.variants[0])
        one, other = ((v.mix, v.layout, v.rules, self.hands(v, mode)) for v in pair)
        return one != other

    def to_dict(self) -> dict[str, Any]:
        return super().to_dict() | {
            "variants": [variant.to_dict() for variant in self.variants],
            "contests": [{**c._asdict(), "mode": c.mode.name} for c in self.contests],
            "plays_on": self.plays_on,
        }

    @staticmethod
    def from_dict(stored: Mapping[str, Any]) -> Design:
        return Design(**stored_design(stored))


def stored_design(stored: Mapping[str, Any]) -> dict[str, Any]:
    """The fields of a Design from its manifest, with any others as they stand there."""
    modes, fields = {mode.name: mode for mode in MODES.values()}, {**stored, **stored_game(stored)}
    if "mixes" in fields:  # an older manifest, whose variants are all just mixes
        plain = Variant("", STANDARD_MIX, **stored_game(stored))
        variants = variants_of(plain, fields.pop("mixes"), (), None)
    else:
        baseline, *others = map(Variant.from_dict, stored["variants"])
        variants = (baseline, *others)
    contests = (Contest(**{**c, "mode": modes[c["mode"]]}) for c in stored["contests"])
    return fields | {"bots": tuple(stored["bots"]), "variants": variants, "contests": (*contests,)}
