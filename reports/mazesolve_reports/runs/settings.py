"""What every study settles before it starts: which deals, under which rules, at which budgets."""

from __future__ import annotations

import shlex
from abc import ABC, abstractmethod
from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import asdict, dataclass, fields
from typing import Any

import numpy as np
from numpy.typing import NDArray

from mazesolve.budget import UNLIMITED
from mazesolve.errors import MazeError, quoted, suggestion
from mazesolve.game.dealing import Cards, cards_text, check_seed, parse_cards
from mazesolve.game.layout import STANDARD_LAYOUT, Layout
from mazesolve.game.rules import Rules, Scoring
from mazesolve.game.scoring import solitaire_score
from mazesolve.ladder import COMPILED_BOTS

DEFAULT_BOTS = ("level2", "level4", "level7")  # a child, a family player and an expert
MOST_DEALS = 10**9
MOST_TURNS = 100_000


@dataclass(frozen=True, kw_only=True)
class Settings(ABC):
    deals: int
    seed: int
    cards: Cards
    rules: Rules
    layout: Layout
    bots: tuple[str, ...]  # weakest first
    nodes: int | None  # for each par
    bot_nodes: int | None  # for each move of the bot `best`
    turn_cap: int  # a game stops after so many slides

    def __post_init__(self) -> None:
        check_seed(self.seed)
        limits = {
            "deals": (self.deals, MOST_DEALS),
            "nodes": (self.nodes, UNLIMITED),
            "bot nodes": (self.bot_nodes, UNLIMITED),
            "the turn cap": (self.turn_cap, MOST_TURNS),
        }
        for name, (value, most) in limits.items():
            if value is not None and not 1 <= value <= most:
                raise MazeError(f"{name} must be from 1 to {most:,}, not {value}")
        self.check_turn_cap(self.rules)

    def check_turn_cap(self, rules: Rules) -> None:
        if self.bots and self.turn_cap < rules.slide_limit - 1:
            raise MazeError(
                f"the turn cap of {self.turn_cap} would stop games that can still meet "
                f"the slide limit of {rules.slide_limit}; raise the cap"
            )

    @property
    def last_deal(self) -> int | None:
        """The index of the last deal, or None if the results decide how many are played."""
        return self.deals - 1

    @property
    def has_compiled_bots(self) -> bool:
        return all(bot in COMPILED_BOTS for bot in self.bots)

    def deal_flags(self) -> Iterator[str]:
        """The flags for the layout, the cards and the rules, where they are not the usual ones."""
        if self.layout != STANDARD_LAYOUT:
            yield f"--layout {shlex.quote(str(self.layout))}"
        if self.cards is not None:
            yield f"--cards {cards_text(self.cards)}"
        if changes := rule_changes(self.rules, Rules()):
            yield f"--rules {','.join(changes)}"

    def to_dict(self) -> dict[str, Any]:
        shared = {field.name: getattr(self, field.name) for field in fields(Settings)}
        return shared | {"rules": asdict(self.rules), "layout": str(self.layout)}

    @staticmethod
    @abstractmethod
    def from_dict(stored: Mapping[str, Any]) -> Settings:
        """What `to_dict` gave, in this release or an earlier one."""


def rule_changes(rules: Rules, usual: Rules) -> list[str]:
    """The settings of `--rules` that turn `usual` into `rules`."""
    given, before = _switches(rules), _switches(usual)
    return [f"{key}={value}".lower() for key, value in given.items() if value != before[key]]


def _switches(rules: Rules) -> dict[str, Any]:
    switches = asdict(rules)
    return {**switches.pop("scoring"), **switches}


def stored_game(stored: Mapping[str, Any]) -> dict[str, Any]:
    """The `cards`, `rules` and `layout` of a study or a variant, from its manifest."""
    rules = stored["rules"]
    return {
        "cards": parse_cards(stored["cards"]),
        "rules": Rules(**{**rules, "scoring": Scoring(**rules["scoring"])}),
        "layout": Layout.parse(str(stored.get("layout", STANDARD_LAYOUT))),
    }


def chosen(words: str | Iterable[object], choices: Sequence[str], noun: str) -> tuple[str, ...]:
    """The `choices` that `words` name, in their own order. Commas may separate the words."""
    text = words if isinstance(words, str) else ",".join(map(str, words))
    spelled = {choice.replace("_", "-"): choice for choice in choices}
    typed = text.casefold().replace("_", "-").replace(",", " ").split()
    names = [spelled.get(name, name) for name in typed]
    for name in names or [""]:
        if name not in choices:
            hint = suggestion(name, choices) or f"; choose from {', '.join(choices)}"
            raise MazeError(f"no {noun} {quoted(name)}{hint}")
    return tuple(choice for choice in choices if choice in names)


def solitaire_scores(rules: Rules, slides: NDArray[Any], finished: NDArray[Any]) -> NDArray[Any]:
    scores = np.array(
        [solitaire_score(rules, count) for count in slides.ravel().tolist()], np.int64
    )
    return np.where(finished, scores.reshape(slides.shape), 0)
