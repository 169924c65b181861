"""The terminal: what it can show, and the lines that go to standard error."""

import codecs
import io
import os
import shutil
import sys

import click

from mazesolve.errors import printable

BAD_INPUT = 2
INTERRUPTED = 130
WIDTH = 80


def has_box_characters() -> bool:
    try:
        "┌─┤▲".encode(getattr(sys.stdout, "encoding", None) or "ascii")
    except UnicodeEncodeError:
        return False
    return os.environ.get("TERM") != "dumb" and os.environ.get("LC_ALL") not in ("C", "POSIX")


def writes_unicode() -> bool:
    """Whether a printed file may use box characters, which read back only from Unicode."""
    encoding = codecs.lookup(getattr(sys.stdout, "encoding", None) or "ascii").name
    return encoding.startswith("utf-") and encoding != "utf-7" and has_box_characters()


def height() -> int:
    """The terminal's lines; in a pipe, LINES or else 24."""
    return shutil.get_terminal_size().lines


def has_colour() -> bool:
    plain = os.environ.get("NO_COLOR") or os.environ.get("TERM") == "dumb"
    return sys.stdout.isatty() and not plain


def replace_closed_streams() -> None:
    """Point a closed stream at the null device, or the next file opened would get its output."""
    for number, name in ((1, "stdout"), (2, "stderr")):
        if getattr(sys, name) is None:
            nowhere = os.open(os.devnull, os.O_WRONLY)
            if nowhere != number:
                os.dup2(nowhere, number)
                os.close(nowhere)
            os.set_inheritable(number, True)
            setattr(sys, name, os.fdopen(number, "w", encoding="utf-8", closefd=False))


def tolerate_any_text() -> None:
    """Spell out the characters that the terminal lacks, so that a name cannot crash a command."""
    for stream in (sys.stdout, sys.stderr):
        if isinstance(stream, io.TextIOWrapper):
            stream.reconfigure(errors="backslashreplace")


def say(text: str = "") -> None:
    """Print for people. Styles from `click.style` are dropped where there is no colour."""
    click.echo(text, color=has_colour())


def note(message: str) -> None:
    click.echo(printable(message), err=True)


def warn(message: str) -> None:
    note(f"Warning: {message}")


def error(message: str) -> None:
    note(f"Error: {message}")
