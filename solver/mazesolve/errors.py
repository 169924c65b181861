"""The errors that mazesolve raises for bad input."""

from collections.abc import Iterable

_ADVICE = {
    "share_tiles": '; "rules: labyrinth" allows it, as the published rulebooks do, '
    'and the entry "rules share_tiles" from now on'
}


class MazeError(ValueError):
    """The base of every error that bad input causes."""


class NotationError(MazeError):
    """Text that is not a square, a tile, a mix or a move."""


class IllegalMoveError(MazeError):
    """A well-formed move, or piece of news, that the position does not allow.

    `reason` is a plain sentence, and `rule` names the switch that would allow it, if one would.
    """

    def __init__(self, reason: str, entry: object = None, rule: str | None = None) -> None:
        super().__init__(reason, entry, rule)
        self.reason = reason
        self.entry = entry
        self.rule = rule

    def __str__(self) -> str:
        text = self.reason if self.entry is None else f"{self.entry}: {self.reason}"
        return text + _ADVICE.get(self.rule or "", "")


class FileError(MazeError):
    """A file that cannot be read or written, or that does not hold a position."""

    def __init__(self, message: str, file: str, line: int | None = None) -> None:
        super().__init__(message, file, line)
        self.message = message
        self.file = file
        self.line = line

    def __str__(self) -> str:
        place = self.file if self.line is None else f"{self.file}, line {self.line}"
        return f"{place}: {self.message}"


class NoPositionError(FileError):
    """A file that is about something else. The message quotes none of it."""


def printable(text: str) -> str:
    """`text` with control characters spelled out, so that a terminal cannot act on them."""
    return "".join(char if char.isprintable() else ascii(char)[1:-1] for char in text)


def quoted(text: str, most: int = 40) -> str:
    """A user's text as a message shows it: in quotes, short and harmless."""
    return f'"{printable(text if len(text) <= most else text[:most] + "...")}"'


def suggestion(word: str, choices: Iterable[str]) -> str:
    """The end of a message that offers the nearest choice, or nothing if none is near."""
    from difflib import get_close_matches

    by_folded = {choice.casefold(): choice for choice in choices}
    near = get_close_matches(word.casefold()[:40], by_folded, n=1, cutoff=0.65)
    return f"; did you mean {quoted(by_folded[near[0]])}?" if near else ""
