"""The variants of a study, each a mix, a layout, hands and rules, and how they are typed."""

from __future__ import annotations

import math
import re
import unicodedata
from collections.abc import Iterable, Mapping
from dataclasses import asdict
from typing import Any, NamedTuple

from mazesolve.errors import MazeError, printable, quoted, suggestion
from mazesolve.game.dealing import Cards, cards_text, parse_cards
from mazesolve.game.layout import STANDARD_LAYOUT, Layout
from mazesolve.game.relics import CORNER_RELICS, TEE_RELICS
from mazesolve.game.rules import Rules, parse_rules
from mazesolve.game.tiles import LOOSE_TILES, STANDARD_MIX, Mix
from mazesolve_reports.runs.settings import rule_changes, stored_game

EVERY_MIX = tuple(
    Mix(straights, LOOSE_TILES - straights - tees, tees)
    for straights in range(LOOSE_TILES + 1)
    for tees in range(LOOSE_TILES + 1 - straights)
)
LONGEST_NAME = 60

_OWN_KEYS = ("mix", "layout", "cards")  # all others are those of the rules
_EXAMPLE = "as in 'handicap: cards=6/5/5/5'"


class Variant(NamedTuple):
    given_name: str  # empty for one that is just a mix
    mix: Mix
    cards: Cards
    rules: Rules
    layout: Layout

    @property
    def name(self) -> str:
        return self.given_name or str(self.mix)

    def changes_from(self, other: Variant) -> list[str]:
        """The settings in which it differs, as they are typed."""
        cards = "full" if self.cards is None else cards_text(self.cards)
        return [
            *[f"mix={self.mix}"] * (self.mix != other.mix),
            *[f"layout={self.layout}"] * (self.layout != other.layout),
            *[f"cards={cards}"] * (self.cards != other.cards),
            *rule_changes(self.rules, other.rules),
        ]

    def to_dict(self) -> dict[str, Any]:
        return {
            "name": self.given_name,
            "mix": str(self.mix),
            "layout": str(self.layout),
            "cards": self.cards,
            "rules": asdict(self.rules),
        }

    @staticmethod
    def from_dict(stored: Mapping[str, Any]) -> Variant:
        return Variant(
            printable(stored["name"]), Mix.parse(str(stored["mix"])), **stored_game(stored)
        )


PRINTED_GAME = Variant("", STANDARD_MIX, None, Rules(), STANDARD_LAYOUT)


def variants_of(
    plain: Variant, mixes: Iterable[str | Mix], typed: Iterable[str], baseline: str | Mix | None
) -> tuple[Variant, ...]:
    """The baseline, and then the others. `plain` has what a variant does not set."""
    others = [plain._replace(mix=Mix.parse(str(mix))) for mix in mixes]
    others += [parse_variant(text, plain) for text in typed]
    first = plain if baseline is None else _baseline(str(baseline), others, plain)
    by_name: dict[str, Variant] = {}
    for variant in (first, *others):
        if by_name.setdefault(variant.name, variant) != variant:
            raise MazeError(f"two variants have the name {quoted(variant.name)}")
    return tuple(by_name.values())


def parse_variant(text: str, plain: Variant) -> Variant:
    """From `NAME: SETTINGS`."""
    name, *settings = (part.strip() for part in re.split("[:\uff1a]", text, maxsplit=1))
    if not name or not settings:
        raise MazeError(f"the variant {quoted(text)} needs a name and a colon first, {_EXAMPLE}")
    if len(name) > LONGEST_NAME:
        raise MazeError(f"a variant's name has at most {LONGEST_NAME} letters, not {len(name)}")
    try:
        return _with_settings(plain._replace(given_name=printable(name)), settings[0])
    except MazeError as error:
        raise MazeError(f"in the variant {quoted(name)}: {error}") from None


def _with_settings(variant: Variant, text: str) -> Variant:
    own: dict[str, str] = {}
    switches = []
    for item in filter(str.strip, re.split("[,;\n]", unicodedata.normalize("NFKC", text))):
        typed, *value = re.split("[=:]", item, maxsplit=1)
        key = typed.strip().casefold()
        if key in own:
            raise MazeError(f'the key "{key}" is repeated')
        if key in _OWN_KEYS:
            own[key] = "".join(value).strip()
        elif re.fullmatch(r"[\d/ ]+", key):
            raise MazeError(f"write mix=13/15/6 or cards=6/5/5/5, not {quoted(key)} on its own")
        elif value and (hint := suggestion(key, _OWN_KEYS)) and "_" not in key:
            raise MazeError(f"unknown key {quoted(key)}{hint}")
        else:
            switches.append(item)
    return variant._replace(
        mix=Mix.parse(own["mix"]) if "mix" in own else variant.mix,
        layout=Layout.parse(own["layout"]) if "layout" in own else variant.layout,
        cards=parse_cards(own["cards"]) if "cards" in own else variant.cards,
        rules=parse_rules(",".join(switches), variant.rules),
    )


def _baseline(text: str, others: list[Variant], plain: Variant) -> Variant:
    named = {variant.given_name: variant for variant in others if variant.given_name}
    if (name := printable(text.strip())) in named:
        return named[name]
    if re.fullmatch(r"[\d\W]+", text):
        return plain._replace(mix=Mix.parse(text))
    hint = suggestion(text, named) or f", such as {STANDARD_MIX}"
    raise MazeError(f"the baseline {quoted(text)} is neither a variant's name nor a mix{hint}")


def turned(layout: Layout) -> Layout:
    """The fixed tiles after the board has had a quarter turn clockwise."""
    side = range(math.isqrt(len(layout)))
    columns = (layout[column :: len(side)] for column in side)
    return Layout(tile.turned() for column in columns for tile in reversed(column))


def moved_relics(mix: Mix) -> list[str]:
    """The relics that `mix` has no tile of the printed shape for."""
    return [*CORNER_RELICS[mix.corners :], *TEE_RELICS[mix.tees :]]
