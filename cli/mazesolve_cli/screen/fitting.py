"""Fitting words, and users' names among them, into lines and tables."""

import textwrap
import unicodedata
from collections.abc import Container, Sequence

from mazesolve.errors import printable
from mazesolve_cli import console

LONGEST_NAME = 20
_NOTES_WIDTH = 14  # the least room for the last column of a table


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


def paragraph(text: str, lead: str = "") -> str:
    """`text` broken into lines, which hang under the end of `lead`."""
    width = console.WIDTH - columns(lead)
    glued = clipped(text, 4000).replace(" (", "\0(")  # a bracket stays with the word before it
    # textwrap counts characters, so each wide one is padded with a second until it is done.
    doubled = "".join(char + "\1" * (columns(char) == 2) for char in glued)
    lines = textwrap.wrap(doubled, width - (doubled != glued), break_on_hyphens=False)
    hanging = f"\n{' ' * columns(lead)}".join(lines)
    return lead + hanging.replace("\0", " ").replace("\1", "") if hanging else lead.rstrip()


def table(rows: Sequence[Sequence[str]], *, right: Container[int] = (), gap: int = 2) -> list[str]:
    """The text of each row, with the columns in `right` flush right. The last one may wrap."""
    widths = [max(map(columns, column)) for column in zip(*rows, strict=True)]
    texts = []
    for *cells, notes in rows:
        lead = ""
        for index, cell in enumerate(cells):
            room = " " * (widths[index] - columns(cell))
            lead += (room + cell if index in right else cell + room) + " " * gap
        if not notes:
            texts.append(lead.rstrip())
        elif columns(lead) + min(widths[-1], _NOTES_WIDTH) > console.WIDTH:
            texts.append(f"{lead.rstrip()}\n{paragraph(notes, lead=' ' * 5)}")
        else:
            texts.append(paragraph(notes, lead))
    return texts
