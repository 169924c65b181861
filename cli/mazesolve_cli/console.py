"""The terminal: what it can show, and the lines that go to standard error."""

import io
import os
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


def has_colour() -> bool:
    plain = os.environ.get("NO_COLOR") or os.environ.get("TERM") == "dumb"
    return sys.stdout.isatty() and not plain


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
