"""Reading a line from a terminal or from a pipe, and answering it."""

import sys
from collections.abc import Callable, Iterable
from contextlib import suppress
from typing import NoReturn

import click

from mazesolve.errors import MazeError, printable
from mazesolve_cli import console
from mazesolve_cli.screen.fitting import paragraph

LONGEST_LINE = 1000
_LINES_FOR_FULL_BOARD = 32


def is_terminal() -> bool:
    return sys.stdin is not None and sys.stdin.isatty() and sys.stdout.isatty()


def is_low() -> bool:
    """Whether the full-size board would push its own top off the screen."""
    return sys.stdout.isatty() and console.height() < _LINES_FOR_FULL_BOARD


def edit_lines(words: Iterable[str]) -> None:
    """Give a terminal the arrow keys, a history, and Tab to complete `words`."""
    if not is_terminal():
        return
    with suppress(ImportError):  # Windows has no readline, and its console edits lines itself
        import readline

        choices = sorted(words)

        def complete(start: str, index: int) -> str | None:
            found = [f"{word} " for word in choices if word.startswith(start.lower())]
            return found[index] if index < len(found) else None

        readline.set_completer(complete)
        is_libedit = "libedit" in (readline.__doc__ or "")
        readline.parse_and_bind("bind ^I rl_complete" if is_libedit else "tab: complete")


def ask(question: str) -> str:
    """The next line, stripped. Raises EOFError at the end of input."""
    try:
        line = _from_terminal(question) if is_terminal() else _from_pipe(question)
    except (EOFError, KeyboardInterrupt):
        console.say()
        raise
    return line.strip()


def ask_until(question: str, take: Callable[[str], object]) -> bool:
    """Ask again while `take` refuses the answer. False if the user gives up."""
    while (answer := ask(question)).lower() not in ("", "back", "undo"):
        if answer.lower() == "quit":
            leave()
        try:
            take(answer)
        except MazeError as error:
            refuse(error)
        else:
            return True
    return False


def leave() -> NoReturn:
    """End the dialogue, as the end of input does."""
    raise EOFError


def _from_terminal(question: str) -> str:
    while True:
        try:
            return input(question)[:LONGEST_LINE]
        except UnicodeDecodeError:
            refuse("that line has a character that this terminal's encoding lacks")


def _from_pipe(question: str) -> str:
    click.echo(question, nl=False)
    data = rest = b"" if sys.stdin is None else sys.stdin.buffer.readline(LONGEST_LINE)
    if not data:
        raise EOFError
    while rest and not rest.endswith(b"\n"):
        rest = sys.stdin.buffer.readline(LONGEST_LINE)
    line = data.decode("utf-8-sig", errors="replace").strip()
    if not sys.stdin.isatty():
        console.say(printable(line))  # so that the output reads like a dialogue
    return line


def tell(text: str) -> None:
    console.say(paragraph(text))


def refuse(reason: object) -> None:
    """Say why a line was not taken. The prompt goes on, so this is no error of the command."""
    console.say(click.style(paragraph(str(reason), lead="! "), fg="red"))
