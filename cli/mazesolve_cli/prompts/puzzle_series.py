"""`play` on a file of several puzzles: one after another, and the file never changes."""

from collections.abc import Callable, Sequence
from typing import Any

from mazesolve.files.puzzles import dumps_puzzles
from mazesolve.game.puzzle import PosedPuzzle
from mazesolve.puzzles.attempt import Status
from mazesolve.session.game_file import GameFile
from mazesolve.session.session import Session
from mazesolve.typed import parse_integer
from mazesolve.words import counted
from mazesolve_cli.prompts import prompt
from mazesolve_cli.prompts.play import PlayPrompt


def play_series(
    puzzles: Sequence[PosedPuzzle], session_of: Callable[[GameFile], Session], **options: Any
) -> None:
    """`options` are those of the prompt."""
    number, solved = 1, set()
    while 1 <= number <= len(puzzles):
        prompt.tell(f'Puzzle {number} of {len(puzzles)}. "next" skips it, and "next N" goes to N.')
        session = session_of(GameFile("-", dumps_puzzles([puzzles[number - 1]])))
        one = _OnePuzzle(session, number, len(puzzles), **options)
        one.run()
        if one.is_solved:
            solved.add(number)
        number = one.following
    prompt.tell(f"You have solved {len(solved)} of {counted(len(puzzles), 'puzzle')}.")


class _OnePuzzle(PlayPrompt):
    def __init__(self, session: Session, number: int, count: int, **options: Any) -> None:
        super().__init__(session, **options)
        self._number, self._count = number, count
        self._commands_with_text["next"] = self._go_on
        self.following = 0  # the number of the puzzle to play next; 0 if the user has left

    @property
    def is_solved(self) -> bool:
        verdict = self._session.game.verdict
        return verdict is not None and verdict.state is Status.SOLVED

    def _take_line(self) -> None:
        if not self.is_solved:
            super()._take_line()
        elif self._number == self._count:
            prompt.leave()
        else:
            self._obey(prompt.ask("Enter for the next puzzle> ") or "next")

    def _go_on(self, text: str) -> None:
        self.following = (
            parse_integer("the puzzle", text, 1, self._count) if text else self._number + 1
        )
        prompt.leave()
