"""Turning what people type into the YAML that they mean. Every line keeps its number."""

import re
from collections.abc import Callable

from mazesolve.files.documents import is_content
from mazesolve.files.keys import KEY_LINE
from mazesolve.files.outline import indent_of, is_bracketed, sections

_QUOTED = r"""(?:"(?:[^"\\]|\\.)*+"|'(?:[^']|'')*+')"""
_WHOLLY_QUOTED = re.compile(rf"{_QUOTED}\s*(?:#.*)?")
_OPEN_QUOTE = re.compile(r""""(?:[^"\\]|\\.)*+\\?|'(?:[^']|'')*+""")
# Curly quotes count only round a whole value. Straight ones are matched so as to be passed over.
_CURLY = re.compile(
    rf"""((?:^|[:,\[{{-])\s*+)(?:{_QUOTED}|[“”„«](.{{0,300}}?)[“”»"](?=\s*+(?:[:,\]}}#]|$))"""
    r"""|[‘’‚](.{0,300}?)[‘’'](?=\s*+(?:[:,\]}#]|$)))"""  # noqa: RUF001
)
_HAS_CURLY = re.compile("[“”„«‘’‚]")  # noqa: RUF001
_ESCAPE = re.compile(r"\\u(d[89ab][0-9a-f]{2})\\u(d[c-f][0-9a-f]{2})|\\.", re.IGNORECASE)
_COMMENT = re.compile(r"(?:^|\s)#")
_BLOCK_MARK = re.compile(r"[|>][+-]?[1-9]?[+-]?")
_ITEM = re.compile(r"( *+- +)(.*)")
_TILE_ITEM = re.compile(r"( *+(?:- +){1,2})(.*)")
_NAME_LINE = re.compile(r"( *+(?:- +)?name *: )(.*)", re.IGNORECASE)
_TIGHT_COLON = re.compile(rf"{_QUOTED}|(?<=[^\W\d]):(?=[^\s,}}])")
_TIGHT_DASH = re.compile(r"^( *+)(?:-(?=[^\s-])|[–—•] *|\* +)")  # noqa: RUF001
_BARE_ITEM = re.compile(rf"{_QUOTED}|#.*|([^\s\[\],#][^\[\],#]*)")
_BARE_SPARE = re.compile(r"""(\bspare["']? *: +)([|-])(?= *(?:[,}]|$))""", re.IGNORECASE)


def repaired(lines: list[str], first: int, tab_width: int) -> list[str]:
    """`lines` as YAML, for a position that starts on `lines[first]`."""
    lines = [""] * first + [_plain(line, tab_width) for line in lines[first:]]
    if is_bracketed(lines[first]):
        return [_BARE_SPARE.sub(r"\1'\2'", line) for line in lines]
    margin = indent_of(lines[first])
    for key, start, end in sections(lines, first):
        if found := KEY_LINE.match(lines[start]):
            # The value goes through the repair as the first line, without its key.
            value, *rest = _REPAIRS.get(key, list)(
                [found["value"].strip(), *lines[start + 1 : end]]
            )
            lines[start:end] = [f"{' ' * margin}{found['key']}: {value}", *rest]
    return lines


def split_comment(value: str) -> tuple[str, str]:
    """A value, and the comment after it, if any."""
    quotes = re.match(rf"\s*+(?:- +)?{_QUOTED}", value)
    found = _COMMENT.search(value, quotes.end() if quotes else 0)
    cut = found.start() if found else len(value)
    return value[:cut].strip(), value[cut:].strip()


def _plain(line: str, tab_width: int) -> str:
    line = line.expandtabs(tab_width)
    if _HAS_CURLY.search(line):
        line = _CURLY.sub(_straightened, line)
    return _ESCAPE.sub(_joined_surrogates, line) if "\\u" in line else line


def _straightened(found: re.Match[str]) -> str:
    if found[2] is not None:
        return '{}"{}"'.format(found[1], re.sub(r'(?<!\\)"', r'\\"', found[2]))
    return found[0] if found[3] is None else found[1] + _in_quotes(found[3])


def _joined_surrogates(found: re.Match[str]) -> str:
    """JSON escapes an emoji in two halves, and YAML in one piece."""
    if found[1] is None:
        return found[0]
    return f"\\U{ord(bytes.fromhex(found[1] + found[2]).decode('utf-16-be')):08x}"


def _in_quotes(text: str) -> str:
    return "'" + text.replace("'", "''") + "'"


def _as_text(value: str) -> str:
    """`value` in quotes if YAML would take it for something other than text."""
    value = value.strip()
    if _WHOLLY_QUOTED.fullmatch(value) or _OPEN_QUOTE.fullmatch(value):
        return value
    text = split_comment(value)[0]
    is_yaml = re.fullmatch(r"\*[\w-]+|&[\w-]+ .*|!!str .*|\[.*\]|\{.*\}|~|", text)
    is_plain = text[:1].isalnum() and ": " not in text and not text.endswith(":")
    return text if is_yaml or is_plain else _in_quotes(text)


def _one_text(lines: list[str]) -> list[str]:
    return lines if any(map(is_content, lines[1:])) else [_as_text(lines[0]), *lines[1:]]


def _title(lines: list[str]) -> list[str]:
    value, *rest = _one_text(lines)
    is_cut_short = value[:1] in ("[", "{", "*") and not any(map(is_content, rest))
    return [_in_quotes(value) if is_cut_short else value, *rest]


def _mappings(lines: list[str]) -> list[str]:
    """Add the spaces that `-name:red` lacks, and let a name hold any character."""

    def repair(line: str) -> str:
        if name := _NAME_LINE.match(line):
            in_braces = re.search(r"[,}]\s*$|, *\w+ *:", name[2])
            if not in_braces:
                return name[1] + _as_text(name[2])
        return _TIGHT_COLON.sub(lambda found: ": " if found[0] == ":" else found[0], line)

    return [repair(lines[0]), *(repair(_TIGHT_DASH.sub(r"\1- ", line)) for line in lines[1:])]


def _relics(lines: list[str]) -> list[str]:
    """Add the braces that `relics: owl: b2, bat: c4` lacks."""
    value, *rest = _mappings(lines)
    if KEY_LINE.match(value) and not any(map(is_content, rest)):
        value = "{" + split_comment(value)[0] + "}"
    return [value, *rest]


def _moves(lines: list[str]) -> list[str]:
    value = split_comment(lines[0])[0]
    content = [line.strip() for line in lines if is_content(line)]
    if (
        not content
        or content[0].startswith(("[", '"', "'", "&", "*"))
        or len(content) == 1 == bool(value)
    ):
        return lines
    if value and not _BLOCK_MARK.fullmatch(value):
        return lines

    def item(line: str) -> str:
        line = _TIGHT_DASH.sub(r"\1- ", line)
        found = _ITEM.match(line)
        return "  - " + _as_text(found[2] if found else line)

    return ["", *(item(line) if is_content(line) else "" for line in lines[1:])]


def _board(lines: list[str]) -> list[str]:
    """The board as a list of quoted rows, since YAML has its own ideas about `|` and `-`."""
    value = split_comment(lines[0])[0]
    content = [line.strip() for line in (value, *lines[1:]) if is_content(line)]
    if not content or value.startswith(('"', "'", "&", "*", "!")):
        return lines
    if content[0].startswith("[") and (value or not content[0].endswith("]") or len(content) == 1):
        return [_bare_items_quoted(line) for line in lines]
    if not value and all(line.startswith("- ") for line in content):
        item = _TILE_ITEM if len(content) == 49 else _ITEM  # a line for each tile, or each row
        return [_row_item(item.match(line), line) for line in lines]
    rows = [f" {_in_quotes(line)}," for line in lines[1:]]
    head = "[" if _BLOCK_MARK.fullmatch(value) else f"[{_in_quotes(value)},"
    *others, last = [head, *rows]
    return [*others, last + "]"]


def _row_item(item: re.Match[str] | None, line: str) -> str:
    if item is None:
        return line
    return item[1] + (_bare_items_quoted if item[2].startswith("[") else _as_text)(item[2])


def _bare_items_quoted(line: str) -> str:
    return _BARE_ITEM.sub(lambda found: _in_quotes(found[1]) if found[1] else found[0], line)


_REPAIRS: dict[str | None, Callable[[list[str]], list[str]]] = {
    "title": _title,
    "rules": _mappings,
    "board": _board,
    "spare": _one_text,
    "last_slide": _one_text,
    "relics": _relics,
    "players": _mappings,
    "teams": _mappings,
    "to_move": _one_text,
    "finished_by": _one_text,
    "moves": _moves,
}
