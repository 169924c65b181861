"""Turning what people type into the YAML that they mean. Every line keeps its number.

Each top-level key has a repair. It is given the key's lines, the first one without the key.
"""

import re
from collections.abc import Callable

from mazesolve.files.documents import is_content
from mazesolve.files.keys import KEY_LINE, PLAYER_KEYS, TEAM_KEYS, squeezed
from mazesolve.files.outline import indent_of, is_bracketed, margin_of, sections
from mazesolve.files.quoting import QUOTED, as_text, in_quotes, split_comment, with_yaml_quotes
from mazesolve.game.squares import SQUARES

_BLOCK_MARK = re.compile(r"[|>][+-]?[1-9]?[+-]?")
_ITEM = re.compile(r"( *+- +)(.*)")
_NESTED_ITEM = re.compile(r"( *+(?:- +){1,2})(.*)")
_BULLET = re.compile(r"^( *+)(?:-(?=[^\s-])|[\u2013\u2014•] *|\* +)")
_TIGHT_COLON = re.compile(rf"{QUOTED}|((?:^|[{{,])[ -]*+[^\W\d][\w -]{{0,40}}:)(?=[^\s,}}])")
_BARE_ITEM = re.compile(rf"{QUOTED}|#.*|([^\s\[\],#][^\[\],#]*)")
_BARE_SPARE = re.compile(r"""((?:^|[{,]) *+["']?spare["']?: +)([|-])(?= *+(?:[,}]|$))""", re.I)
_NEXT_KEY = re.compile(r", *+(?:name|home|at|cards|hidden.?cards|collected) *+:", re.I)
_QUOTED_THEN_MORE = re.compile(rf" *+{QUOTED} *+,")
_MOVE_NUMBER = re.compile(r"^ *+[0-9]+[.)] +")
_SEAT_KEYS = {squeezed(key) for key in (*PLAYER_KEYS, *TEAM_KEYS)}


def repaired(lines: list[str], first: int, tab_width: int) -> list[str]:
    """`lines` as YAML, for a position that starts on `lines[first]`."""
    lines = [""] * first + [with_yaml_quotes(line.expandtabs(tab_width)) for line in lines[first:]]
    if is_bracketed(lines[first]):
        return [_BARE_SPARE.sub(r"\1'\2'", line) for line in lines]
    if margin := margin_of(lines, first):
        lines = [line[min(margin, indent_of(line)) :] for line in lines]
    for key, start, end in sections(lines, first):
        if found := KEY_LINE.match(lines[start]):
            repair = _REPAIRS.get(key, _stray if squeezed(found["key"]) in _SEAT_KEYS else list)
            value, *rest = repair([found["value"].strip(), *lines[start + 1 : end]])
            lines[start:end] = [f"{found['key']}: {value}", *rest]
    return lines


def _is_one_line(lines: list[str]) -> bool:
    return not any(map(is_content, lines[1:]))


def _stray(lines: list[str]) -> list[str]:
    """A player's key that lost its indent is the mistake to name, not the lines that follow."""
    return [""] * len(lines)


def _text(lines: list[str]) -> list[str]:
    """Quote the likes of `spare: -` and `title: Round 2: the return`."""
    return [as_text(lines[0]), *lines[1:]] if _is_one_line(lines) else lines


def _spaced(lines: list[str]) -> list[str]:
    """Add the spaces that `-name:red` lacks."""
    lines = [lines[0], *(_BULLET.sub(r"\1- ", line) for line in lines[1:])]
    return [_TIGHT_COLON.sub(lambda found: found[0] + " " * bool(found[1]), line) for line in lines]


def _mapping(lines: list[str]) -> list[str]:
    """Add the braces that `relics: owl: b2, bat: c4` lacks."""
    value, *rest = _spaced(lines)
    return [_in_braces(value) if KEY_LINE.match(value) and _is_one_line(lines) else value, *rest]


def _in_braces(text: str) -> str:
    return "{" + split_comment(text)[0] + "}"


def _seats(lines: list[str]) -> list[str]:
    """Line up the keys of each player or team, and let a name hold any character."""
    value, *rest = _spaced(lines)
    result = [value]
    column = None  # where the keys of the current item start, unless it is in braces
    for line in rest:
        item = _ITEM.match(line)
        lead, body = (item[1], item[2]) if item else (line[: indent_of(line)], line.lstrip(" "))
        pair = KEY_LINE.match(body)
        key = squeezed(pair["key"]) if pair else ""
        if item and (pair or body.startswith("{")):
            column = len(lead) if key in _SEAT_KEYS else None
        if pair and column is not None and key in _SEAT_KEYS:
            if item and _NEXT_KEY.search(body) and not re.match(r""" *["']""", pair["value"]):
                body = _in_braces(body)
            elif key == "name":
                body = f"name: {as_text(pair['value'])}"
            elif _QUOTED_THEN_MORE.match(pair["value"]):
                body = f"{pair['key']}: [{split_comment(pair['value'])[0]}]"
            lead = lead if item else " " * column
        result.append(lead + body)
    return result


def _moves(lines: list[str]) -> list[str]:
    """Make each line an item, with a dash, a number or neither."""
    value = split_comment(lines[0])[0]
    below = next((line.lstrip() for line in lines[1:] if is_content(line)), "")
    if (value and not _BLOCK_MARK.fullmatch(value)) or below.startswith("["):
        return lines

    def item(line: str) -> str:
        found = _ITEM.match(_BULLET.sub(r"\1- ", line))
        text = _MOVE_NUMBER.sub("", found[2] if found else line)
        return "- " + ("" if text.strip() == "-" else as_text(text))

    return ["", *(item(line) if is_content(line) else "" for line in lines[1:])]


def _board(lines: list[str]) -> list[str]:
    """Quote every row, since YAML has its own ideas about `|`, `-` and `#`."""
    value = split_comment(lines[0])[0]
    content = [line.strip() for line in (value, *lines[1:]) if is_content(line)]
    if not content or value.startswith(('"', "'", "&", "*", "!")):
        return lines
    has_row_in_brackets = not value and len(content) > 1 and content[0].endswith("]")
    if content[0].startswith("[") and not has_row_in_brackets:
        return [_bare_items_quoted(line) for line in lines]
    if not value and all(line.startswith("- ") for line in content):
        item = _NESTED_ITEM if len(content) == len(SQUARES) else _ITEM  # a line a tile, or a row
        return [_board_item(found) if (found := item.match(line)) else line for line in lines]
    rows = ["" if _BLOCK_MARK.fullmatch(value) else value, *lines[1:]]
    items = [f" {in_quotes(row)}," for row in rows]
    items[0] = "[" + items[0]
    items[-1] += "]"
    return items


def _board_item(item: re.Match[str]) -> str:
    dashes, text = item.groups()
    return f"{dashes}{_bare_items_quoted(text) if text.startswith('[') else as_text(text)}"


def _bare_items_quoted(line: str) -> str:
    return _BARE_ITEM.sub(lambda found: in_quotes(found[1]) if found[1] else found[0], line)


_REPAIRS: dict[str | None, Callable[[list[str]], list[str]]] = {
    **dict.fromkeys(("title", "spare", "last_slide", "to_move", "finished_by"), _text),
    **dict.fromkeys(("rules", "relics"), _mapping),
    **dict.fromkeys(("players", "teams"), _seats),
    "board": _board,
    "moves": _moves,
}
