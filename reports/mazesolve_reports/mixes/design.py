"""The design of a balance study: everything that decides its rows."""

from __future__ import annotations

from collections.abc import Iterable, Iterator, Mapping
from dataclasses import dataclass
from typing import Any

from mazesolve.errors import MazeError
from mazesolve.game.hands import HAND_SIZES
from mazesolve.game.relics import CORNER_RELICS, RELICS, TEE_RELICS
from mazesolve.game.tiles import LOOSE_TILES, STANDARD_MIX, Mix
from mazesolve_reports.mixes.contests import MODES, SOLITAIRE, Contest, Mode
from mazesolve_reports.runs.settings import Settings, stored_rules

REFERENCE = STANDARD_MIX
EVERY_MIX = tuple(
    Mix(straights, LOOSE_TILES - straights - tees, tees)
    for straights in range(LOOSE_TILES + 1)
    for tees in range(LOOSE_TILES + 1 - straights)
)
PAR_NODES = 1_000_000  # a corner-heavy deal can take a hundred times that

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
