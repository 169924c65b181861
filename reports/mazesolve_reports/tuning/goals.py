"""What a designer wishes for: goals, which name figures of a study, and what may vary."""

from __future__ import annotations

import math
import re
from collections.abc import Iterable, Mapping
from dataclasses import dataclass
from functools import cached_property
from itertools import combinations_with_replacement
from typing import Any, NamedTuple

from mazesolve.errors import MazeError, quoted, suggestion
from mazesolve.ladder import BOTS
from mazesolve.typed import narrowed
from mazesolve_reports.numbers import Unit
from mazesolve_reports.studies.design import (
    MODES,
    SOLITAIRE,
    Contest,
    Design,
    contests_of,
    stored_design,
)
from mazesolve_reports.studies.observations import (
    EVEN_ODDS,
    Meaning,
    meanings_of,
    threshold_meaning,
)
from mazesolve_reports.studies.variants import Variant
from mazesolve_reports.studies.verdicts import FAIR_MARGIN

_EXAMPLES = "4p_level4_slides=60, 2p_level4_wins_first=50% or solitaire_level2_success=0.3"
_NUMBER = r"(\d+\.?\d*|\.\d+)(%?)"
_GOAL = re.compile(rf"([\w+]+)=([+-]?){_NUMBER}(?:(?:±|\+/?-){_NUMBER})?")
_LARGEST = 10**15
_MARGIN_OF_GAMES = 0.03  # of the goal's value
_MARGIN_OF_DEALS = 0.01  # the same for par and reach, which differ far less between mixes


class Goal(NamedTuple):
    figure: str
    value: float
    given_margin: float | None = None

    @staticmethod
    def parse(text: str) -> Goal:
        """From `FIGURE=VALUE`, or `FIGURE=VALUE+-MARGIN`. A share may be given in percent."""
        typed = _GOAL.fullmatch("".join(narrowed(text).casefold().split()))
        if typed is None:
            raise MazeError(f"{quoted(text)} is not a goal; write FIGURE=VALUE, as in {_EXAMPLES}")
        figure, sign, value, in_percent, margin, margin_in_percent = typed.groups()
        scale = 100 if in_percent else 1
        if margin_in_percent and not in_percent:
            raise MazeError(f"in {quoted(text)}, only a share in percent has a margin in percent")
        if float(value) > _LARGEST or not 0 < float(margin or 1) <= _LARGEST:
            raise MazeError(f"in {quoted(text)}, a number is too large, or the margin is 0")
        return Goal(figure, float(sign + value) / scale, float(margin) / scale if margin else None)

    def __str__(self) -> str:
        margin = f"+-{self.given_margin:.12g}" if self.given_margin else ""
        return f"{self.figure}={self.value:.12g}{margin}"


class Aim(NamedTuple):
    """A goal, once its figure is known. A value within `margin` of it meets it."""

    meaning: Meaning
    value: float
    margin: float

    def miss(self, value: float) -> float:
        """How far `value` is off, in margins."""
        return abs(value - self.value) / self.margin if math.isfinite(value) else math.inf


@dataclass(frozen=True, kw_only=True)
class Wish(Design):
    """Its one variant is the game that the search starts from.

    Its contests are those that the goals need, and `deals` is the most that measure a finalist.
    """

    goals: tuple[Goal, ...]
    vary: tuple[str, ...]

    def __post_init__(self) -> None:
        super().__post_init__()
        figures = [aim.meaning.name for aim in self.aims]
        if not figures:
            raise MazeError(f"name a goal, such as {_EXAMPLES}")
        if repeated := [figure for figure in figures if figures.count(figure) > 1]:
            raise MazeError(f"two goals name {repeated[0]}")

    @property
    def start(self) -> Variant:
        return self.variants[0]

    @property
    def last_deal(self) -> None:
        return None

    @cached_property
    def has_deal_figures(self) -> bool:
        return any(contest_of(goal.figure) is None for goal in self.goals)

    @cached_property
    def aims(self) -> list[Aim]:
        meanings = meanings_of(self, self.start) + [
            threshold_meaning(self, self.start, contest, EVEN_ODDS)[0]
            for contest in self.contests
            if contest.is_even
        ]
        return [_aim(goal, {meaning.name: meaning for meaning in meanings}) for goal in self.goals]

    def to_dict(self) -> dict[str, Any]:
        return super().to_dict() | {"goals": self.goals, "vary": self.vary}

    @staticmethod
    def from_dict(stored: Mapping[str, Any]) -> Wish:
        goals = tuple(Goal(*goal) for goal in stored["goals"])
        fields = stored_design(stored)
        fields.update(goals=goals, vary=tuple(stored["vary"]))
        return Wish(**fields)


def contest_of(figure: str) -> Contest | None:
    """The contest that a figure's name begins with, of all that a study can have."""
    rival_modes = [mode for mode in MODES.values() if mode != SOLITAIRE]
    pairs = combinations_with_replacement(BOTS, 2)
    possible = {c for pair in pairs for c in contests_of(rival_modes, [*dict.fromkeys(pair)])}
    named = [contest for contest in possible if figure.startswith(f"{contest.name}_")]
    return max(named, key=lambda contest: len(contest.name), default=None)


def contests_for(goals: Iterable[Goal]) -> tuple[Contest, ...]:
    needed = [contest for goal in goals if (contest := contest_of(goal.figure))]
    # What a denied tactic costs in solitaire is the difference from the free bot's slides.
    needed += [contest._replace(denied="") for contest in needed if contest.mode == SOLITAIRE]
    return tuple(dict.fromkeys(needed))


def _aim(goal: Goal, meanings: Mapping[str, Meaning]) -> Aim:
    if goal.figure not in meanings:
        hint = suggestion(goal.figure, meanings)
        if "_vs_" in goal.figure and not any("_vs_" in name for name in meanings):
            hint = "; the stronger bot comes first, as in 2p_level5_vs_level2_wins"
        hint = hint or f"; a goal names a figure of figures.csv, as in {_EXAMPLES}"
        raise MazeError(f"no figure {quoted(goal.figure)}{hint}")
    meaning = meanings[goal.figure]
    if meaning.unit is Unit.SHARE and not 0 <= goal.value <= 1:
        raise MazeError(
            f"{goal.figure} is a share, such as 0.6 or 60%, and cannot be {goal.value:g}"
        )
    return Aim(meaning, goal.value, goal.given_margin or _usual_margin(meaning, goal.value))


def _usual_margin(meaning: Meaning, value: float) -> float:
    if meaning.unit is Unit.SHARE:
        return FAIR_MARGIN
    if meaning.unit is Unit.THRESHOLD:
        return 1
    least = 10 if meaning.unit is Unit.POINTS else 0.05 if meaning.contest else 0.01
    return max(least, abs(value) * (_MARGIN_OF_GAMES if meaning.contest else _MARGIN_OF_DEALS))
