"""The rule switches, the two presets, their text, and the side conditions of a task."""

import re
from dataclasses import asdict, dataclass, fields, replace
from typing import Any

from mazesolve.errors import MazeError, quoted, suggestion
from mazesolve.game.squares import Square
from mazesolve.typed import LARGEST_NUMBER, parse_boolean, parse_integer, squeezed


@dataclass(frozen=True, slots=True, kw_only=True)
class Scoring:
    win: int = 1000
    card_left: int = -100
    bonus: int = 250
    bonus_under: int = 15
    unused_slide: int = 100


@dataclass(frozen=True, slots=True, kw_only=True)
class Rules:
    """The switches of a game. The defaults are the `maze-puzzle` preset."""

    share_tiles: bool = False
    free_order: bool = False
    return_home: bool = True
    allow_reverse: bool = False
    walk_past: bool = False
    slide_limit: int = 30
    scoring: Scoring = Scoring()


DEFAULT_PRESET = "maze-puzzle"
PRESETS = {DEFAULT_PRESET: Rules(), "labyrinth": Rules(share_tiles=True)}


@dataclass(frozen=True, slots=True, kw_only=True)
class Conditions:
    """What a task denies the mover, on top of the rules."""

    without_arrows: frozenset[Square] = frozenset()
    no_wrap: bool = False  # the mover may not push its own pawn off the board


NO_CONDITIONS = Conditions()

_SWITCHES = tuple(field.name for field in fields(Rules) if field.type is bool)
POINTS = tuple(field.name for field in fields(Scoring))
SETTINGS = ("preset", *_SWITCHES, "slide_limit", *POINTS)  # in the order that they apply
_SETTING_BY_SPELLING = {squeezed(key): key for key in SETTINGS}


def parse_rules(text: str | Rules, start: Rules | None = None) -> Rules:
    """The rules for text such as `labyrinth,free_order,bonus=0`. A switch on its own is on.

    What the text leaves out is as in `start`, unless it names a preset or is `none`.
    """
    if isinstance(text, Rules):
        return text
    if text in PRESETS:
        return PRESETS[text]
    if text.lower() in ("none", "null", "~", "-"):
        return Rules()
    given: dict[str, str] = {}
    for item in filter(str.strip, re.split("[,;\n]", text.strip("{} "))):
        key, value = _parse_setting(item)
        if key in given:
            raise MazeError(f'the key "{key}" is repeated')
        given[key] = value
    rules = start or Rules()
    for key in sorted(given, key=SETTINGS.index):
        rules = with_setting(rules, key, given[key])
    return rules


def _parse_setting(item: str) -> tuple[str, str]:
    typed, *value = (part.strip() for part in re.split("[=:]", item, maxsplit=1))
    key = _SETTING_BY_SPELLING.get(squeezed(typed.removeprefix("scoring.")))
    if not value:
        return (key, "true") if key in _SWITCHES else ("preset", typed)
    if key is None:
        hint = suggestion(typed, SETTINGS) or f"; the keys are {', '.join(SETTINGS)}"
        raise MazeError(f"unknown key {quoted(typed)}{hint}")
    return key, value[0]


def with_setting(rules: Rules, key: str, value: str) -> Rules:
    """`rules` with one of SETTINGS changed. A preset starts afresh."""
    if key == "preset":
        return _preset(value)
    if key in POINTS:
        points = parse_integer(key, value, 0 if key == "bonus_under" else -LARGEST_NUMBER)
        return replace(rules, scoring=replace(rules.scoring, **{key: points}))
    parsed: Any = parse_boolean(key, value) if key in _SWITCHES else parse_integer(key, value, 1)
    return replace(rules, **{key: parsed})


def _preset(name: str) -> Rules:
    key = "-".join(name.casefold().replace("_", " ").split())
    if key not in PRESETS:
        hint = suggestion(name, (*PRESETS, *_SWITCHES))
        hint = hint or f"; the presets are {' and '.join(PRESETS)}"
        raise MazeError(f"no rule set {quoted(name)}{hint}")
    return PRESETS[key]


def rules_text(rules: Rules) -> str:
    """`rules` as the value of the `rules` key."""
    name = "labyrinth" if rules.share_tiles else DEFAULT_PRESET
    changes = _changes(asdict(rules), asdict(PRESETS[name]))
    return f"{{preset: {name}, {changes}}}" if changes else name


def _changes(values: dict[str, Any], usual: dict[str, Any]) -> str:
    return ", ".join(
        f"{key}: {{{_changes(value, usual[key])}}}"
        if isinstance(value, dict)
        else f"{key}: {str(value).lower()}"
        for key, value in values.items()
        if value != usual[key]
    )
