"""The dialogue of `enter`: the board's rows or doubts, then questions that can be taken back."""

from collections.abc import Callable
from functools import partial
from typing import TypeVar

from mazesolve.errors import MazeError
from mazesolve.files.board import tile_on
from mazesolve.game.board import Board
from mazesolve.game.squares import SIZE, SPARE, Square
from mazesolve.text.setting_up import board_doubts
from mazesolve_cli import console
from mazesolve_cli.prompts import keypad, prompt
from mazesolve_cli.prompts.draft import Draft, span
from mazesolve_cli.screen.fitting import clipped

Answer = TypeVar("Answer")

_HOW_TO_TYPE = (
    "Type the tiles marked ?, left to right, one key each as shown beside the board, then Enter. "
    "A key's place on a keypad is its shape: 7 is a top left corner."
)
_HOW_TO_CHECK = (
    "Look at each tile marked ? on the table, with a1 where the picture has its top left corner. "
    "Enter keeps the tile in brackets, or type the right key as shown beside the board."
)
_HOW_TO_CORRECT = (
    'A slip? "back" takes back the last answer, "row 3" asks for that row again, '
    'and "b3 7" changes one tile.'
)
_WORDS = ("back", "help", "quit", "row", "show")


class _StartOverError(Exception):
    """An earlier answer has changed, so the questions are run through again."""


class Interview:
    """The questions depend on the answers, so `back` drops one answer and replays the rest."""

    def __init__(self, draft: Draft) -> None:
        self._draft = draft
        self._answers: list[str] = []
        self._asked = 0
        self._input_ended = False

    def run(self, questions: Callable[[Board], Answer]) -> Answer:
        """Ask for the board, then return what `questions`, which calls `ask`, makes of it."""
        prompt.edit_lines(_WORDS)
        self._show()
        if not self._draft.is_from_a_picture:
            prompt.tell(_HOW_TO_TYPE)
        elif set(self._draft.unchecked) - {SPARE}:
            prompt.tell(_HOW_TO_CHECK)
        while True:
            self._ask_for_board()
            self._asked = 0
            try:
                return questions(self._draft.board)
            except _StartOverError:
                continue

    def ask(self, question: str, default: str, parse: Callable[[str], Answer], help: str) -> Answer:
        self._asked += 1
        if self._asked <= len(self._answers):
            return parse(self._answers[self._asked - 1])
        while True:
            text = self._line_or_default(f"{clipped(question, 60)} [{default}]: ")
            try:
                if self._obey(text, help):  # never the default: a player may be called "back"
                    continue
                answer = parse(text or default)
            except MazeError as error:
                if self._input_ended:
                    raise
                prompt.refuse(error)
            else:
                self._answers.append(text or default)
                return answer

    def _line_or_default(self, question: str) -> str:
        if not self._input_ended:
            try:
                return prompt.ask(question)
            except EOFError:
                self._input_ended = True
                prompt.tell("The input has ended, so the other answers are the defaults.")
        return ""

    def _ask_for_board(self) -> None:
        while True:
            if (row := self._draft.next_row) is not None:
                take = partial(self._take_row, row, self._ask_for_row(row))
            elif places := self._draft.unchecked:
                take = partial(self._take_tile, places[0], self._ask_for_tile(places[0]))
            else:
                return
            try:
                take()
            except MazeError as error:
                prompt.refuse(error)
            except _StartOverError:
                continue

    def _take_row(self, row: int, text: str) -> None:
        if not text and self._draft.doubted_row is not None:
            self._draft.doubted_row = None
        elif not self._obey(text, _HOW_TO_TYPE):
            self._draft.fill(row, text)
            self._show()
            if row == 0:
                prompt.tell(_HOW_TO_CORRECT)

    def _take_tile(self, place: Square, text: str) -> None:
        if not self._obey(text, _HOW_TO_CHECK):
            self._draft.put(place, tile_on(place, text) if text else self._draft.guess(place))
            if not self._draft.unchecked:
                self._show()

    def _ask_for_tile(self, place: Square) -> str:
        name = "the spare" if place == SPARE else f"the tile on {place}"
        detail = " (any way round)" * (place == SPARE)
        guess = keypad.named(self._draft.guess(place))
        try:
            return prompt.ask(f"{name.capitalize()}{detail} [{guess}]: ")
        except EOFError:
            raise MazeError(f"the input ended before {name}; nothing was written") from None

    def _ask_for_row(self, row: int) -> str:
        name = f"row {row + 1}" if row < SIZE else "the spare"
        detail = f"({span(row)})" if row < SIZE else "(any way round)"
        old = self._draft.keys_of(row)
        try:
            return prompt.ask(f"{name.capitalize()} {detail}{f' [{old}]' if old else ''}: ")
        except EOFError:
            if old:
                return ""
            raise MazeError(f"the input ended before {name}; nothing was written") from None

    def _obey(self, text: str, help: str) -> bool:
        """Carry out `text` if it is one of the things that can be typed at any question."""
        match text.lower():
            case "quit" | "exit":
                raise KeyboardInterrupt
            case "help" | "?":
                prompt.tell(f'{help} {_HOW_TO_CORRECT} "quit" leaves, and writes nothing.')
            case "show":
                self._show()
            case "back" | "undo":
                self._go_back()
                raise _StartOverError
            case _:
                if not self._draft.correct(text):
                    return False
                self._show()
                raise _StartOverError
        return True

    def _go_back(self) -> None:
        if self._draft.doubted_row is not None:
            self._draft.doubted_row = None
        elif self._answers:
            self._answers.pop()
        else:
            self._draft.take_back()
            self._show()

    def _show(self) -> None:
        console.say("\n" + self._draft.drawing(low=prompt.is_low()))
        if self._draft.next_row is not None or self._draft.unchecked:
            return
        doubts = board_doubts(self._draft.board)
        if doubts:
            advice = 'If that is a slip, "row 3" asks for a row again, and "b3 7" changes a tile.'
            prompt.refuse(" ".join([*doubts, advice]))
        prompt.tell('Now the game. Enter takes the answer in brackets, and "help" explains.')
