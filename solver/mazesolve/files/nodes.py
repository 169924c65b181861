"""The values of a position file, each with its line, and checked ways to read them.

Every scalar is text until it is asked for as something else, so `No` and `007` stay names.
"""

from __future__ import annotations

import re
from collections.abc import Callable, Sequence
from dataclasses import dataclass, replace
from functools import cache
from typing import TypeVar

from mazesolve.errors import FileError, MazeError, quoted, suggestion
from mazesolve.files.keys import PLAYER_KEYS, POSITION_KEYS, squeezed
from mazesolve.files.limits import LARGEST_NUMBER, LONGEST_NAME

Parsed = TypeVar("Parsed")

_NOTHING = ("", "~", "null")
_NONE = ("none", "-")
_BOOLEANS = {"true": True, "yes": True, "on": True, "false": False, "no": False, "off": False}
_INTEGER = re.compile(r"([+-]?(?:[0-9]{1,18}|[0-9]{1,3}(?:,[0-9]{3}){1,5}))(?:\.0)?")
_LIST_KEYS = ("cards", "collected", "players")


@dataclass(slots=True)
class Node:
    """A text, a list, or a mapping, whose `value` has keys and values by turns."""

    value: str | list[Node]
    file: str
    line: int | None
    is_mapping: bool = False
    is_quoted: bool = False
    label: str = "the position"  # what messages call it

    def error(self, message: str) -> FileError:
        return FileError(message, self.file, self.line)

    def warning(self, message: str) -> str:
        return str(self.error(message))

    def mismatch(self, expected: str) -> FileError:
        if isinstance(self.value, str):
            found = quoted(self.value) if self.value else "empty"
        else:
            found = "a mapping" if self.is_mapping else "a list"
        return self.error(f"{self.label} is {found}, needs {expected}")

    @property
    def is_text(self) -> bool:
        return isinstance(self.value, str)

    @property
    def is_blank(self) -> bool:
        """Whether this was left empty, or is YAML's null."""
        return self.value == "" or self._is_word(_NOTHING)

    @property
    def is_none(self) -> bool:
        """Whether this is blank, or says that there is none."""
        return self.is_blank or self._is_word(_NONE)

    def _is_word(self, words: Sequence[str]) -> bool:
        return isinstance(self.value, str) and not self.is_quoted and self.value.lower() in words

    def part(self, text: str) -> Node:
        """A piece of this node's text, as a node on the same line."""
        return Node(text, self.file, self.line, label=self.label)

    def text(self, expected: str = "text") -> str:
        if not isinstance(self.value, str):
            raise self.mismatch(expected)
        return self.value

    def name(self) -> str:
        name = self.text("a name")
        if not name.strip() or len(name) > LONGEST_NAME:
            raise self.mismatch(f"a name of 1 to {LONGEST_NAME} characters")
        return name

    def parse(self, parser: Callable[[str], Parsed], expected: str = "text") -> Parsed:
        """What `parser` makes of the text. Its errors get this file and line."""
        text = self.text(expected)
        if not text:
            raise self.mismatch(expected)
        try:
            return parser(text)
        except MazeError as error:
            raise self.error(str(error)) from None

    def integer(self, least: int = 0, most: int = LARGEST_NUMBER) -> int:
        expected = f"a whole number from {least:,} to {most:,}"
        found = _INTEGER.fullmatch(self.text(expected).strip().replace("\N{MINUS SIGN}", "-"))
        if not found or not least <= (number := int(found[1].replace(",", ""))) <= most:
            raise self.mismatch(expected)
        return number

    def boolean(self) -> bool:
        answer = _BOOLEANS.get(self.text("true or false").strip().lower())
        if answer is None:
            raise self.mismatch("true or false")
        return answer

    def items(self) -> list[Node]:
        """The items of a list, which may be typed without brackets: `owl, keys`."""
        if self.is_mapping:
            raise self.mismatch("a list")
        if isinstance(self.value, str):
            parts = [] if self.is_none else re.split("[,;\n]", self.value)
            return [self.part(part.strip()) for part in parts if part.strip()]
        for item in self.value:
            item.label = f"an item of {self.label}"
        return self.value

    def pairs(self, expected: str = "a mapping of keys to values") -> list[tuple[Node, Node]]:
        if isinstance(self.value, str) or not self.is_mapping:
            raise self.mismatch(expected)
        keys = self.value[::2]
        for key in keys:
            key.label = "a key"
        return list(zip(keys, self.value[1::2], strict=True))

    def fields(self, known: tuple[str, ...], required: Sequence[str] = ()) -> dict[str, Node]:
        """The values of a mapping by key. An unknown, repeated or missing key is an error."""
        spellings = _spellings(known)
        fields: dict[str, Node] = {}
        last = ""
        for key, value in self.pairs(f"a mapping with keys such as {', '.join(known[:3])}"):
            typed = key.text()
            name = spellings.get(squeezed(typed))
            if name is None and value.value == "" and _continues_list(last, fields, key):
                # Between braces, YAML takes the `keys` of `cards: owl, keys` for a key.
                fields[last] = replace(fields[last], value=f"{fields[last].value}, {typed}")
                continue
            if name is None:
                raise key.error(f"unknown key {quoted(typed)}{_hint(typed, known, not fields)}")
            if name in fields:
                raise key.error(_repeated(name, fields[name]))
            value.label, value.line = name, key.line
            fields[last := name] = value
        for name in required:
            if name not in fields:
                raise self.error(f'{self.label} has no "{name}"; it needs {", ".join(required)}')
        return fields


@cache
def _spellings(known: tuple[str, ...]) -> dict[str, str]:
    return {squeezed(key): key for key in known}


def _continues_list(last: str, fields: dict[str, Node], key: Node) -> bool:
    return last in _LIST_KEYS and fields[last].is_text and fields[last].line == key.line


def _hint(typed: str, known: tuple[str, ...], is_first: bool) -> str:
    if known == POSITION_KEYS and squeezed(typed) in _spellings(PLAYER_KEYS):
        return "; it belongs to a player, so indent it under one"
    near = suggestion(typed, known)
    if known == POSITION_KEYS and is_first:
        return f'; if this line is a title, put "title:" before it{near}'
    return near or f"; the keys are {', '.join(known)}"


def _repeated(name: str, first: Node) -> str:
    hints = {"board": '; put a line "---" between positions', "name": '; start a player with "- "'}
    where = "" if first.line is None else f", first on line {first.line}"
    return f'the key "{name}" is repeated{where}{hints.get(name, "")}'
