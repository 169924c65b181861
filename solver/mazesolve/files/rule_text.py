"""Rules as a file or a flag gives them: a preset, and the switches that differ from it."""

import re
from dataclasses import asdict, fields, replace
from typing import Any

from mazesolve.errors import FileError, MazeError
from mazesolve.files.keys import squeezed
from mazesolve.files.limits import LARGEST_NUMBER
from mazesolve.files.nodes import Node
from mazesolve.game.rules import DEFAULT_PRESET, PRESETS, Rules, Scoring, preset

_SWITCHES = tuple(field.name for field in fields(Rules) if field.type is bool)
_POINTS = tuple(field.name for field in fields(Scoring))
_KEYS = ("preset", *_SWITCHES, "slide_limit", "scoring", *_POINTS)


def parse_rules(text: str) -> Rules:
    """The rules for text such as `labyrinth,free_order=true,bonus=0`."""
    try:
        return read_rules(Node(text, "", None, label="rules"))
    except FileError as error:
        raise MazeError(error.message) from None


def read_rules(node: Node) -> Rules:
    if isinstance(node.value, str) and node.value in PRESETS:
        return PRESETS[node.value]
    given = (node if node.is_mapping else _as_mapping(node)).fields(_KEYS)
    rules = given["preset"].parse(preset, "a preset's name") if "preset" in given else Rules()
    changes: dict[str, Any] = {key: given[key].boolean() for key in _SWITCHES if key in given}
    if "slide_limit" in given:
        changes["slide_limit"] = given["slide_limit"].integer(1)
    return replace(rules, scoring=_read_scoring(given), **changes)


def _read_scoring(given: dict[str, Node]) -> Scoring:
    points = given["scoring"].fields(_POINTS) if "scoring" in given else {}
    for key in _POINTS:
        if key in given and points.setdefault(key, given[key]) is not given[key]:
            raise given[key].error(f'the key "{key}" is repeated, in and beside scoring')
    least = {key: 0 if key == "bonus_under" else -LARGEST_NUMBER for key in points}
    return Scoring(**{key: node.integer(least[key]) for key, node in points.items()})


def _as_mapping(node: Node) -> Node:
    """The mapping for `labyrinth, free_order, bonus=0`. A switch on its own is switched on."""
    parts = []
    for item in node.part(node.text("a preset's name, or a mapping").strip("{} ")).items():
        key, *value = (part.strip() for part in re.split("[=:]", item.text(), maxsplit=1))
        if not value:
            is_switch = squeezed(key) in map(squeezed, _SWITCHES)
            key, value = (key, ["true"]) if is_switch else ("preset", [key])
        parts += [node.part(key.removeprefix("scoring.")), node.part(value[0])]
    return replace(node, value=parts, is_mapping=True)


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
