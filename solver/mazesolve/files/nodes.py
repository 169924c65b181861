"""The values of a position file, each with its line, and checked ways to read them.

Every scalar is text until it is asked for as something else, so `No` and `007` stay names. Nodes
are built from the YAML parser's events, since PyYAML's own composer recurses without a limit, and
would finish a file before anything could count it.
"""

from __future__ import annotations

import re
from collections.abc import Callable, Sequence
from dataclasses import dataclass, replace
from functools import cache, partial
from typing import Any, NamedTuple, TypeVar

import yaml

from mazesolve.errors import FileError, MazeError, quoted, suggestion
from mazesolve.files.schema import (
    LONGEST_NAME,
    MOST_CHARACTERS,
    MOST_NESTING,
    MOST_VALUES,
    PLAYER_KEYS,
    POSITION_KEYS,
)
from mazesolve.files.splitting import Document, is_content
from mazesolve.typed import LARGEST_NUMBER, parse_boolean, parse_integer, squeezed

Parsed = TypeVar("Parsed")

_NOTHING = ("", "~", "null")
_NONE = ("none", "-")
_LIST_KEYS = ("cards", "collected", "players")

_Parser = yaml.CBaseLoader if yaml.__with_libyaml__ else yaml.BaseLoader
_CONTROL = re.compile("[\x00-\x08\x0b-\x1f\x7f-\x9f\ud800-\udfff\ufffe\uffff]")
_TOO_DEEP = f"lists and mappings nest deeper than the limit of {MOST_NESTING}"

# What to say for YAML's complaints, by a phrase of each.
_ADVICE = {
    "nesting": _TOO_DEEP,  # libyaml looks ahead, and may meet its own limit first
    "flow sequence": 'expected "," or the "]" that closes the list',
    "flow mapping": 'expected "," or the "}" that closes the mapping',
    "escape": "expected a known escape after the backslash; use single quotes",
    "quoted scalar": "expected a closing quote",
    "simple key": 'expected "key: value"',
    "mapping values": "check its indent and the line above, and quote any text that has a colon",
    "block": "expected a key or a list item in line with those above it",
}
_OTHER_ADVICE = "put text that starts with a symbol in quotes"


class Mark(NamedTuple):
    """A place in the repaired lines of a document."""

    row: int  # from 0
    column: int


_NOWHERE = Mark(0, 0)


@dataclass(slots=True)
class Node:
    """A text, a list, or a mapping, whose `value` has keys and values by turns."""

    value: str | list[Node]
    source: Document
    line: int
    is_mapping: bool = False
    is_quoted: bool = False
    label: str = "the position"  # what messages call it
    is_flow: bool = False  # in brackets or braces
    start: Mark = _NOWHERE
    end: Mark = _NOWHERE

    def error(self, message: str) -> FileError:
        return FileError(message, self.source.file, self.line)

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
        return Node(text, self.source, self.line, label=self.label)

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
        parser = partial(parse_integer, self.label, least=least, most=most)
        return self.parse(parser, f"a whole number from {least:,} to {most:,}")

    def boolean(self) -> bool:
        return self.parse(partial(parse_boolean, self.label), "true or false")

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


def optional(fields: dict[str, Node], key: str) -> Node | None:
    """The value of an optional key. To leave it empty is to leave it out."""
    node = fields.get(key)
    return None if node is None or node.is_none or node.value == [] else node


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
    return f'the key "{name}" is repeated, first on line {first.line}{hints.get(name, "")}'


def compose(document: Document) -> Node:
    """The value that the repaired lines of `document` hold."""
    text = "\n".join(document.yaml)
    if control := _CONTROL.search(text):
        message = f"found the control character {quoted(control[0])}, expected plain text"
        raise document.error(message, text.count("\n", 0, control.start()))
    try:
        return _Composer(document, text).root()
    except yaml.MarkedYAMLError as error:
        raise _syntax_error(document, error) from None


def _syntax_error(document: Document, error: yaml.MarkedYAMLError) -> FileError:
    complaint = f"{error.context} {error.problem}"
    cause = next((phrase for phrase in _ADVICE if phrase in complaint), "")
    # An unclosed bracket or quote is noticed later, but the mistake is where it opens.
    opens_earlier = cause.startswith(("flow", "quoted", "simple"))
    mark = (error.context_mark if opens_earlier else None) or error.problem_mark
    index = min(mark.line if mark else 0, len(document.lines) - 1)
    while index and not is_content(document.lines[index]):
        index -= 1
    found = quoted(document.lines[index].strip())
    return document.error(f"cannot read {found}: {_ADVICE.get(cause, _OTHER_ADVICE)}", index)


def _mark(mark: Any) -> Mark:
    return Mark(mark.line, mark.column)


class _Composer:
    def __init__(self, document: Document, text: str) -> None:
        self._document = document
        self._next_event: Callable[[], Any] = _Parser(text).get_event
        self._anchors: dict[str, tuple[Node, int, int]] = {}  # with its values and characters
        self._values = 0
        self._characters = 0

    def root(self) -> Node:
        self._next_event()
        if not isinstance(self._next_event(), yaml.DocumentStartEvent):
            return Node("", self._document, self._document.first_line)
        root = self._node(self._next_event(), 1)
        self._next_event()
        following = self._next_event()
        if not isinstance(following, yaml.StreamEndEvent):
            message = 'a new position starts here; put "---" on a line of its own'
            raise self._document.error(message, following.start_mark.line)
        return root

    def _node(self, event: yaml.NodeEvent, depth: int) -> Node:
        start, end = _mark(event.start_mark), _mark(event.end_mark)
        node = Node("", self._document, self._document.first_line + start.row, start=start, end=end)
        values, characters = self._values, self._characters
        if isinstance(event, yaml.ScalarEvent):
            node.value, node.is_quoted = event.value, bool(event.style)
            self._count(node, 1, len(node.value))
        elif isinstance(event, yaml.AliasEvent):
            return self._alias(node, event.anchor or "")
        else:
            self._count(node, 1, 0)
            node.is_mapping = isinstance(event, yaml.MappingStartEvent)
            node.is_flow = bool(getattr(event, "flow_style", False))
            node.value = self._children(node, depth)
        if event.anchor:
            self._anchors[event.anchor] = node, self._values - values, self._characters - characters
        return node

    def _children(self, parent: Node, depth: int) -> list[Node]:
        if depth > MOST_NESTING:
            raise parent.error(_TOO_DEEP)
        children = []
        while not isinstance(event := self._next_event(), yaml.CollectionEndEvent):
            children.append(self._node(event, depth + 1))
        parent.end = _mark(event.end_mark)
        return children

    def _alias(self, node: Node, anchor: str) -> Node:
        if anchor not in self._anchors:
            alias = quoted(f"*{anchor}")
            raise node.error(
                f"{alias} is a YAML alias of nothing above it; if it is text, quote it"
            )
        original, values, characters = self._anchors[anchor]
        self._count(node, values, characters)
        return replace(original, line=node.line, start=node.start, end=node.end)

    def _count(self, node: Node, values: int, characters: int) -> None:
        self._values += values
        self._characters += characters
        if self._values > MOST_VALUES or self._characters > MOST_CHARACTERS:
            raise node.error(
                f"the position is past the limit of {MOST_VALUES:,} values or "
                f"{MOST_CHARACTERS:,} characters, with any aliases written out"
            )
