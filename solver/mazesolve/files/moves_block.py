"""The `moves` of a position file."""

import re
from functools import partial

from mazesolve.files.limits import MOST_ENTRIES
from mazesolve.files.nodes import Node
from mazesolve.game.entries import Entry
from mazesolve.game.notation import parse_entry
from mazesolve.game.position import Position

_EXPECTED = "a move, such as b1:NE:c3"
_BEFORE_A_MOVE = re.compile(r"(?<=[\s,;])(?=[a-g][1-7]:[^\s:,])", re.IGNORECASE)


def read_moves(node: Node, start: Position) -> tuple[tuple[Entry, ...], Position]:
    """The entries of a list of moves, and the position after them."""
    items = entry_nodes(node)
    if len(items) > MOST_ENTRIES:
        raise node.error(f"{node.label} has {len(items):,} entries; the limit is {MOST_ENTRIES:,}")
    entries, position = [], start
    for item in items:
        entry, position = item.parse(partial(_played, position), _EXPECTED)
        entries.append(entry)
    return tuple(entries), position


def entry_nodes(node: Node) -> list[Node]:
    """A node for each entry. Several moves may share a line."""
    nodes: list[Node] = []
    for item in node.items():
        text = item.text(_EXPECTED)
        nodes += map(item.part, [text] if item.is_quoted and text else split_moves(text))
    return nodes


def split_moves(line: str) -> list[str]:
    """The entries of a line such as `b1:NE:c3 d7:NS:a1`."""
    return [entry for part in _BEFORE_A_MOVE.split(line) if (entry := part.strip(" ,;"))]


def _played(position: Position, text: str) -> tuple[Entry, Position]:
    entry = parse_entry(text, position)
    return entry, position.play(entry)
