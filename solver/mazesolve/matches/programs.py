"""A bot that is a program in any language: `exec:COMMAND`.

The program is started afresh for each game. A match plays each deal from every seat, so a program
that lived on could remember its rivals' cards.
"""

from __future__ import annotations

import os
import re
import shlex
import shutil
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from dataclasses import dataclass

import msgspec

from mazesolve.errors import MazeError, quoted
from mazesolve.game.position import Position
from mazesolve.matches import protocol
from mazesolve.matches.processes import Process, ProgramError, running
from mazesolve.matches.protocol import Ending, PlayedTurn

PREFIX = "exec:"
MOVE_SECONDS, MOST_MOVE_SECONDS = 2.0, 3600
SECONDS_TO_START = 5.0  # added to the time for a game's first move

# One bot of a list with commas. In a command, a comma that is quoted belongs to its word.
_LISTED_BOT = re.compile(rf"""(?:^|,)\s*({PREFIX}(?:"(?:\\.|[^"\\])*"|'[^']*'|[^,])*|[^,]*)""")


def split_bots(text: str) -> tuple[str, ...]:
    return tuple(bot.strip() for bot in _LISTED_BOT.findall(text))


@dataclass(frozen=True, slots=True)
class Program:
    words: tuple[str, ...]
    seconds: float  # for a move

    @staticmethod
    def parse(bot: str, seconds: float = MOVE_SECONDS) -> Program:
        command = bot.removeprefix(PREFIX)
        try:
            # On Windows a backslash separates folders, and escapes nothing.
            words = shlex.split(command.replace("\\", "\\\\") if os.name == "nt" else command)
        except ValueError as error:
            raise MazeError(f"cannot read {quoted(bot, 200)}: {str(error).lower()}") from None
        if not words or "\0" in command:
            raise MazeError(f'give a command after {PREFIX}, as in "{PREFIX}node bot.js"')
        program = shutil.which(words[0])
        if program is None:
            is_file = os.path.isfile(words[0])  # noqa: PTH113 (Path raises for a very long name)
            hint = "; put what runs it first, or make it executable and give its path" * is_file
            raise MazeError(f"there is no program {quoted(words[0], 200)}{hint}")
        return Program((program, *words[1:]), seconds)

    @contextmanager
    def playing(self, seat: int, played: Sequence[PlayedTurn]) -> Iterator[Conversation]:
        """Run it for one game. `played` is the referee's list of turns, which grows."""
        with running(self.words) as process:
            yield Conversation(process, self.seconds, seat, played)


class Conversation:
    """A program in one game. It is called like any other bot."""

    def __init__(
        self, process: Process, seconds: float, seat: int, played: Sequence[PlayedTurn]
    ) -> None:
        self._process = process
        self._seconds = seconds
        self._seat = seat
        self._played = played
        self._turns_told = 0
        self._has_started = False

    def __call__(self, view: Position) -> str:
        message = protocol.question(view, self._untold_turns(), self._seconds)
        seconds = self._seconds + (0 if self._has_started else SECONDS_TO_START)
        self._has_started = True
        answer = self._process.ask(_line_of(message), seconds)
        if answer not in message["moves"]:
            raise ProgramError(f"answered {quoted(answer)}, which is not one of the moves")
        return answer

    def tell_end(self, view: Position, ending: Ending) -> None:
        message = protocol.farewell(view, self._seat, self._untold_turns(), ending)
        self._process.send_last(_line_of(message))
        if self._seat not in ending.forfeited:
            self._process.wait_briefly()

    def _untold_turns(self) -> Sequence[PlayedTurn]:
        untold, self._turns_told = self._played[self._turns_told :], len(self._played)
        return untold


def _line_of(message: protocol.Message) -> bytes:
    return msgspec.json.encode(message) + b"\n"
