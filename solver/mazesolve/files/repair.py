"""Turning what people type into the YAML that they mean. Every line keeps its number.

Each top-level key has a repair. It is given the key's lines, the first one without the key.
"""

import re
from collections.abc import Callable, Iterator

from mazesolve.errors import FileError
from mazesolve.files.schema import KEY_LINE, PLAYER_KEYS, TEAM_KEYS, position_key
from mazesolve.files.splitting import (
    Document,
    first_index,
    indent_of,
    is_bracketed,
    is_content,
    margin_of,
    sections,
)
from mazesolve.game.squares import SQUARES
from mazesolve.typed import BARS, DASHES, narrowed, squeezed

_DOUBLE = r'"(?:[^"\\]|\\.?)*+'
_SINGLE = r"'(?:[^']|'')*+"
# Text in straight quotes, which may go on in the next line. A pattern that has this as its first
# choice passes over what is quoted.
QUOTED = rf"""(?:{_DOUBLE}(?:"|$)|{_SINGLE}(?:'|$))"""

_WHOLLY_QUOTED = re.compile(rf"{QUOTED}\s*+(?:#.*)?")
_QUOTED_START = re.compile(rf"\s*+(?:- +)?{QUOTED}")
_COMMENT = re.compile(r"(?:^|\s)#")
_YAML_SYNTAX = re.compile(r"\*[\w-]+|&[\w-]+ .*|!.* .*|\[.*\]|\{.*\}|[\[{]{2}.*|~|")
_ESCAPE = re.compile(r"\\u(d[89ab][0-9a-f]{2})\\u(d[c-f][0-9a-f]{2})|\\.", re.IGNORECASE)

_CURLY_DOUBLE, _CURLY_SINGLE = "\u201c\u201d\u201e«»", "\u2018\u2019\u201a"
_HAS_CURLY = re.compile(f"[{_CURLY_DOUBLE}{_CURLY_SINGLE}]")
# Curly quotes count only round a whole value, since an apostrophe may be one.
_VALUE_START, _VALUE_END = r"((?:^|[:,\[{-])\s*+)", r"(?=\s*+(?:[:,\]}#]|$))"
_IN_DOUBLE = rf'[{_CURLY_DOUBLE}]([^{_CURLY_DOUBLE}]*+|.{{0,100}}?)[{_CURLY_DOUBLE}"]'
_IN_SINGLE = rf"[{_CURLY_SINGLE}]([^{_CURLY_SINGLE}]*+|.{{0,100}}?)[{_CURLY_SINGLE}']"
_CURLY = re.compile(rf"{_VALUE_START}(?:{QUOTED}|(?:{_IN_DOUBLE}|{_IN_SINGLE}){_VALUE_END})")


def in_quotes(text: str) -> str:
    return "'" + text.replace("'", "''") + "'"


def as_text(value: str) -> str:
    """`value`, in quotes if it is text that YAML would stumble over."""
    value = value.strip()
    if _WHOLLY_QUOTED.fullmatch(value):
        return value
    text = split_comment(value)[0]
    is_plain = text[:1].isalnum() and ": " not in text and not text.endswith(":")
    return text if is_plain or _YAML_SYNTAX.fullmatch(text) else in_quotes(text)


def split_comment(value: str) -> tuple[str, str]:
    """A value, and the comment after it, if any."""
    quotes = _QUOTED_START.match(value)
    found = _COMMENT.search(value, quotes.end() if quotes else 0)
    cut = found.start() if found else len(value)
    return value[:cut].strip(), value[cut:].strip()


def with_yaml_quotes(line: str) -> str:
    """`line` with straight quotes for curly ones, and YAML's escapes for JSON's."""
    if _HAS_CURLY.search(line):
        line = _CURLY.sub(_straightened, line)
    return _ESCAPE.sub(_joined_surrogates, line) if "\\u" in line else line


def _straightened(found: re.Match[str]) -> str:
    before, double, single = found.groups()
    if double is not None:
        return before + '"' + re.sub(r'(?<!\\)"', r'\\"', double) + '"'
    return found[0] if single is None else before + in_quotes(single)


def _joined_surrogates(found: re.Match[str]) -> str:
    """JSON escapes an emoji in two halves, and YAML in one piece."""
    if found[1] is None:
        return found[0]
    return f"\\U{ord(bytes.fromhex(found[1] + found[2]).decode('utf-16-be')):08x}"


_TAB_WIDTHS = (2, 4, 8)
_BLOCK_MARK = re.compile(rf"[>{BARS}][+-]?[1-9]?[+-]?")
_ITEM = re.compile(r"( *+- +)(.*)")
_NESTED_ITEM = re.compile(r"( *+(?:- +){1,2})(.*)")
_BULLET = re.compile(rf"^( *+)(?:-(?=[^\s-])|[\u2013\u2014•] *|[*·\u30fb{DASHES[1:]}] +)")
_TIGHT_COLON = re.compile(rf"{QUOTED}|((?:^|[{{,])[ -]*+[^\W\d][\w -]{{0,40}}:)(?=[^\s,}}])")
_BARE_ITEM = re.compile(rf"{QUOTED}|#.*|([^\s\[\],#][^\[\],#]*)")
_BARE_SPARE = re.compile(r"""((?:^|[{,]) *+["']?spare["']?: +)([|-])(?= *+(?:[,}]|$))""", re.I)
_NEXT_KEY = re.compile(
    r", *+(?:name|home|at|cards|hidden.?cards|collected|colour|level|bot) *+:", re.I
)
_QUOTED_THEN_MORE = re.compile(rf" *+{QUOTED} *+,")
_MOVE_NUMBER = re.compile(r"^ *+[0-9]+[.)] +")
_LONG_ITEM = re.compile(r"""( *+)- +(?:["'{]|catchup|move:|hint:)""", re.IGNORECASE)
_SEAT_KEYS = {squeezed(key) for key in (*PLAYER_KEYS, *TEAM_KEYS)}


def readings(document: Document) -> Iterator[tuple[Document, int]]:
    """Each way in which `document` may be meant, with a width for tabs; the likeliest first."""
    # A full-width comma or colon may be part of a name, so it is syntax only if it has to be.
    narrow = [line if position_key(line) == "title" else narrowed(line) for line in document.lines]
    # Tabs mixed with spaces line up only at the width that the writer's editor had.
    widths = _TAB_WIDTHS if any("\t" in line for line in document.lines) else _TAB_WIDTHS[:1]
    for lines in [document.lines, narrow][: 1 + (narrow != document.lines)]:
        yield from ((document._replace(lines=lines), width) for width in widths)


def repaired(document: Document, tab_width: int) -> Document:
    """`document` with its `yaml`, unless a line that may matter could not be read as a key."""
    first = first_index(document)
    for line, doubt in document.doubts.items():
        if doubt.is_grave:
            raise FileError(str(doubt), document.file, line)
    return document._replace(yaml=_as_yaml(document.lines, first, tab_width))


def _as_yaml(lines: list[str], first: int, tab_width: int) -> list[str]:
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
    """Make each line an item, with a dash, a number or neither, unless it continues one."""
    value = split_comment(lines[0])[0]
    below = next((line.lstrip() for line in lines[1:] if is_content(line)), "")
    if (value and not _BLOCK_MARK.fullmatch(value)) or below.startswith("["):
        return lines

    def item(line: str) -> str:
        found = _ITEM.match(_BULLET.sub(r"\1- ", line))
        text = _MOVE_NUMBER.sub("", found[2] if found else line)
        return "- " + ("" if text.strip() == "-" else as_text(text))

    result, dash = [""], None  # the indent of an item that may go on in the lines below it
    for line, following in zip(lines[1:], [*lines[2:], ""], strict=False):
        if not is_content(line):
            result.append("")
        elif dash is not None and indent_of(line) > dash:
            result.append(line[dash:])
        else:
            long = _LONG_ITEM.match(line)
            goes_on = long and is_content(following) and indent_of(following) > len(long[1])
            dash = indent_of(line) if goes_on or (long and long[0].endswith(":")) else None
            result.append(item(line) if dash is None else line[dash:])
    return result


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
