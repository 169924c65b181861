"""Quotes and comments within one line of YAML."""

import re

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
