"""Fitting words, and users' names among them, into lines."""

import textwrap
import unicodedata

from mazesolve.errors import printable
from mazesolve.words import counted as counted
from mazesolve.words import listed as listed
from mazesolve_cli import console


def columns(text: str) -> int:
    """How wide `text` is in a terminal."""
    visible = (char for char in text if not unicodedata.combining(char))
    return sum(2 if unicodedata.east_asian_width(char) in "WF" else 1 for char in visible)


def clipped(name: str, most: int) -> str:
    """A user's text, harmless, and at most `most` columns wide."""
    text = printable(name)
    if not console.has_box_characters():
        text = text.encode("ascii", "backslashreplace").decode()
    if columns(text) <= most:
        return text
    text = text[:most]
    while columns(text) > most - 3:
        text = text[:-1]
    return text + "..."


def padded(text: str, width: int) -> str:
    return text + " " * (width - columns(text))


def paragraph(text: str, lead: str = "") -> str:
    """`text` broken into lines, which hang under the end of `lead`."""
    width = console.WIDTH - columns(lead)
    glued = clipped(text, 4000).replace(" (", "\0(")  # a bracket stays with the word before it
    # textwrap counts characters, so each wide one is given a second for the while.
    doubled = "".join(char + "\1" * (columns(char) == 2) for char in glued)
    lines = textwrap.wrap(doubled, width - (doubled != glued), break_on_hyphens=False)
    hanging = f"\n{' ' * columns(lead)}".join(lines)
    return lead + hanging.replace("\0", " ").replace("\1", "") if hanging else lead.rstrip()
