"""From YAML text to nodes, within the limits.

The nodes are built from the parser's events. PyYAML's own composer recurses without a limit, and
would finish a file before anything could count it.
"""

import re
from collections.abc import Callable, Sequence
from typing import Any

import yaml

from mazesolve.errors import FileError, quoted
from mazesolve.files.documents import Document, is_content
from mazesolve.files.limits import MOST_CHARACTERS, MOST_NESTING, MOST_VALUES
from mazesolve.files.nodes import Node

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


def compose(document: Document, repaired: Sequence[str]) -> Node:
    """The value that the `repaired` lines of `document` hold."""
    text = "\n".join(repaired)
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
            return Node("", self._document.file, self._document.first_line)
        root = self._node(self._next_event(), 1)
        self._next_event()
        following = self._next_event()
        if not isinstance(following, yaml.StreamEndEvent):
            message = 'a new position starts here; put "---" on a line of its own'
            raise self._document.error(message, following.start_mark.line)
        return root

    def _node(self, event: yaml.NodeEvent, depth: int) -> Node:
        line = self._document.first_line + (event.start_mark.line if event.start_mark else 0)
        node = Node("", self._document.file, line)
        values, characters = self._values, self._characters
        if isinstance(event, yaml.ScalarEvent):
            node.value, node.is_quoted = event.value, bool(event.style)
            self._count(node, 1, len(node.value))
        elif isinstance(event, yaml.AliasEvent):
            return self._alias(node, event.anchor or "")
        else:
            self._count(node, 1, 0)
            node.is_mapping = isinstance(event, yaml.MappingStartEvent)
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
        return children

    def _alias(self, node: Node, anchor: str) -> Node:
        if anchor not in self._anchors:
            alias = quoted(f"*{anchor}")
            raise node.error(
                f"{alias} is a YAML alias of nothing above it; if it is text, quote it"
            )
        original, values, characters = self._anchors[anchor]
        self._count(node, values, characters)
        return Node(original.value, node.file, node.line, original.is_mapping, original.is_quoted)

    def _count(self, node: Node, values: int, characters: int) -> None:
        self._values += values
        self._characters += characters
        if self._values > MOST_VALUES or self._characters > MOST_CHARACTERS:
            raise node.error(
                f"the position is past the limit of {MOST_VALUES:,} values or "
                f"{MOST_CHARACTERS:,} characters, with any aliases written out"
            )
