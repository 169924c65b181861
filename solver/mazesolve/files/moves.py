"""The `moves` of a position file, each checked by playing it."""

import re
from functools import partial

from mazesolve.errors import MazeError
from mazesolve.files import migration
from mazesolve.files.nodes import Node, optional
from mazesolve.files.schema import (
    MOST_ENTRIES,
    MOVE_KEYS,
)
from mazesolve.game.entries import Entry, HintedMove, Move
from mazesolve.game.notation import parse_entry
from mazesolve.game.position import Position

A_MOVE = "a move, such as b1:NE:c3"
_BEFORE_A_MOVE = re.compile(r"(?<=[\s,;])(?=[a-g][1-7]:[^\s:,])", re.IGNORECASE)


def read_moves(node: Node, start: Position, is_old: bool) -> tuple[tuple[Entry, ...], Position]:
    """The entries of a list of moves, and the position after them."""
    items = entry_nodes(node)
    if len(items) > MOST_ENTRIES:
        raise node.error(f"{node.label} has {len(items):,} entries; the limit is {MOST_ENTRIES:,}")
    entries: list[Entry] = []
    position = start
    for item, is_hinted in items:
        entry = item.parse(partial(parse_entry, position=position), A_MOVE)
        if isinstance(entry, Move) and (is_hinted or (is_old and migration.is_hinted(item))):
            entry = HintedMove(*entry)
        if is_old and (repair := migration.entry_before(entry, position, entries)):
            entries.append(repair)
            position = position.play(repair)
        try:
            position = position.play(entry)
        except MazeError as error:
            raise item.error(str(error)) from None
        entries.append(entry)
    return tuple(entries), position


def entry_nodes(node: Node) -> list[tuple[Node, bool]]:
    """A node for each entry, and whether a hint gave it. Several moves may share a line."""
    nodes = []
    for item in node.items():
        fields = item.fields(MOVE_KEYS, required=["move"]) if item.is_mapping else {"move": item}
        move, hint = fields["move"], optional(fields, "hint")
        text = move.text(A_MOVE)
        parts = [text] if move.is_quoted and text else split_moves(text)
        nodes += [(move.part(part), bool(hint and hint.boolean())) for part in parts]
    return nodes


def split_moves(line: str) -> list[str]:
    """The entries of a line such as `b1:NE:c3 d7:NS:a1`."""
    return [entry for part in _BEFORE_A_MOVE.split(line) if (entry := part.strip(" ,;"))]
