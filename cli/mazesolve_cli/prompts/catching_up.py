"""The questions of `catchup`, which fill in a `TableNow`. Enter takes the answer in brackets."""

from collections.abc import Callable
from dataclasses import replace
from functools import partial
from operator import ne
from typing import Any, TypeVar

from mazesolve.errors import MazeError
from mazesolve.game.board import Board
from mazesolve.game.catching_up import open_questions
from mazesolve.game.entries import TableNow
from mazesolve.game.position import Position
from mazesolve.game.relics import RELICS, Card, parse_cards_in_a_row
from mazesolve.game.squares import SIZE, Square, parse_arrow, parse_board_square
from mazesolve.typed import parse_boolean, parse_integer
from mazesolve_cli.prompts import prompt
from mazesolve_cli.prompts.draft import ROWS, Draft, span
from mazesolve_cli.screen.fitting import LONGEST_NAME, clipped

Answer = TypeVar("Answer")

_UNKNOWN = "unknown"
# A push nearly always changes more tiles than this, so this few are more likely corrections.
_FEW_TILES = 2


def ask_about_the_table(view: Position) -> TableNow:
    prompt.tell(
        "Type the table as it is now, with the loose tiles of each row as keys. "
        'Enter takes what is in brackets, and "cancel" changes nothing.'
    )
    return _Interview(view).table


class _Interview:
    def __init__(self, view: Position) -> None:
        self._view = view
        board = _ask_for_board(view.board)
        has_moved = sum(map(ne, board.tiles, view.board.tiles)) > _FEW_TILES
        has_moved = has_moved or _ask("Were any turns missed", "no", _yes_or_no)
        self.table = TableNow(missed=None if has_moved else 0, board=board, to_move=view.mover.name)
        self._ask_about_players()
        self._ask_about_cards()
        self._ask_about_the_turn()
        self._ask_about_the_end()

    def _tell(self, **told: Any) -> None:
        """Take an answer, unless it contradicts the others: then its question is asked again."""
        table = replace(self.table, **told)
        self._view.play(table)
        self.table = table

    def _ask_about_players(self) -> None:
        view, pawns, cards_left = self._view, {}, {}
        for seat, player in enumerate(view.players):
            name = _short(player.name)
            pawns[player.name] = _ask(f"Square of {name}", player.at, parse_board_square)
            if all(other.side != player.side for other in view.players[:seat]):
                left = view.hand_of(seat).left
                cards_left[player.name] = _ask(f"Cards left to {name}", left, _number_of_cards)
        self._tell(pawns=pawns, cards_left=cards_left)

    def _ask_about_cards(self) -> None:
        for name, cards in open_questions(self._view, self.table).which_collected.items():
            prompt.tell(f"{name} held {', '.join(map(str, cards))}.")
            question = f"Which of them has {_short(name)} collected"
            _ask(question, _UNKNOWN, partial(self._take_collected, name))
        for card in open_questions(self._view, self.table).cards_to_find:
            relic = _short(card) if isinstance(card, str) else f"relic that was on {card}"
            _ask(f"Square of the {relic}", _UNKNOWN, partial(self._take_place, card))

    def _take_collected(self, name: str, text: str) -> None:
        if text.lower() != _UNKNOWN:
            relics, words = self._view.relics, "" if text.lower() == "none" else text
            taken = tuple(parse_cards_in_a_row(words.replace(",", " "), relics))
            self._tell(collected={**self.table.collected, name: taken})

    def _take_place(self, card: Card, text: str) -> None:
        if text.lower() != _UNKNOWN:
            self._tell(places={**self.table.places, card: Square.parse(text)})

    def _ask_about_the_turn(self) -> None:
        view, has_moved = self._view, self.table.missed != 0
        if not view.is_solitaire:
            seat = _ask("Who moves next", view.mover.name, view.seat_of)
            self._tell(to_move=view.players[seat].name)
        last_slide = _UNKNOWN if has_moved else view.last_slide or _UNKNOWN
        _ask("Arrow of the last push", last_slide, self._take_arrow)
        if has_moved:
            prompt.tell('Give all the slides of the game, or "+3" if three turns were missed.')
        is_counted = not has_moved and not view.slides_unknown
        _ask("Slides so far", view.slides_made if is_counted else _UNKNOWN, self._take_slides)

    def _take_arrow(self, text: str) -> None:
        if text.lower() not in (_UNKNOWN, "none"):
            self._tell(last_slide=parse_arrow(text))

    def _take_slides(self, text: str) -> None:
        if text.startswith("+"):
            self._tell(missed=parse_integer("the number of missed turns", text, 0))
        elif text.lower() != _UNKNOWN:
            slides = parse_integer("the number of slides", text, 0)
            is_same = slides == self._view.slides_made and not self._view.slides_unknown
            self._tell(slides_made=slides, missed=0 if is_same else self.table.missed)

    def _ask_about_the_end(self) -> None:
        now = self._view.play(self.table)
        seat = (now.to_move - 1) % len(now.players)
        name = now.players[seat].name
        try:
            now.ended_by(seat)
        except MazeError:
            return
        if not now.is_over and _ask(f"Has {_short(name)} finished", "no", _yes_or_no):
            self._tell(finished_by=name)


def _ask_for_board(board: Board) -> Board:
    draft = Draft(board)
    for row in range(len(ROWS)):
        question = f"Row {row + 1} ({span(row)})" if row < SIZE else "The spare"
        _ask(question, draft.keys_of(row), partial(draft.fill, row))
    if draft.board.mix != board.mix:
        prompt.refuse(
            f"These tiles are {draft.board.mix} ({draft.board.mix.legend}), and the game had "
            f'{board.mix}. If that is a slip, "tile b3 7" corrects it afterwards.'
        )
    return draft.board


def _ask(question: str, default: object, parse: Callable[[str], Answer]) -> Answer:
    while True:
        text = prompt.ask(f"{question} [{_short(str(default))}]: ")
        if text.lower() == "quit":
            prompt.leave()
        if text.lower() in ("cancel", "back", "undo"):
            raise MazeError("nothing was changed")
        try:
            return parse(text or str(default))
        except MazeError as error:
            prompt.refuse(error)


def _short(name: str) -> str:
    return clipped(name, LONGEST_NAME)


def _number_of_cards(text: str) -> int:
    return parse_integer("the number of cards", text, 0, len(RELICS))


def _yes_or_no(text: str) -> bool:
    return parse_boolean("the answer", {"y": "yes", "n": "no"}.get(text.lower(), text))
