"""The questions of `catchup`: the table as it is now. Enter keeps an answer as it was."""

from collections.abc import Callable
from dataclasses import replace
from functools import partial
from typing import TypeVar

from mazesolve.errors import MazeError
from mazesolve.game.board import Board
from mazesolve.game.position import Position
from mazesolve.game.relics import RELICS
from mazesolve.game.squares import SIZE, Square, parse_arrow, parse_board_square
from mazesolve.session.table import TableNow
from mazesolve.typed import parse_integer
from mazesolve_cli.prompts import prompt
from mazesolve_cli.prompts.draft import ROWS, Draft, span
from mazesolve_cli.screen.fitting import LONGEST_NAME, clipped

Answer = TypeVar("Answer")


def ask_about_the_table(view: Position) -> TableNow:
    prompt.tell(
        "Type the table as it is now, with the loose tiles of each row as keys. "
        'Enter keeps what is in brackets, and "cancel" changes nothing.'
    )
    table = TableNow(board=_ask_for_board(view.board))
    pawns, cards_left = {}, {}
    for seat, player in enumerate(view.players):
        name = clipped(player.name, LONGEST_NAME)
        pawns[player.name] = _ask(f"Square of {name}", player.at, parse_board_square)
        if all(other.side != player.side for other in view.players[:seat]):
            cards_left[player.name] = _ask(f"Cards left to {name}", view.hand_of(seat).left, _cards)
    table = replace(table, pawns=pawns, cards_left=cards_left)
    places = {}
    for card in table.cards_to_find(view):
        relic = (
            clipped(card, LONGEST_NAME) if isinstance(card, str) else f"relic that was on {card}"
        )
        places[card] = _ask(f"Square of the {relic}", view.place_of(card), Square.parse)
    seat = view.to_move
    if not view.is_solitaire:
        seat = _ask("Who moves next", view.mover.name, view.seat_of)
    return replace(
        table,
        places=places,
        to_move=view.players[seat].name,
        last_slide=_ask("Arrow of the last slide", "unknown", _arrow),
        slides_made=_ask("Slides so far", view.slides_made, _slides),
    )


def _ask_for_board(board: Board) -> Board:
    draft = Draft(board)
    for row in range(len(ROWS)):
        question = f"Row {row + 1} ({span(row)})" if row < SIZE else "The spare"
        _ask(question, draft.keys_of(row), partial(draft.fill, row))
    if draft.board.mix != board.mix:
        prompt.refuse(
            f"These tiles are {draft.board.mix} (straights/corners/Ts), and the game had "
            f'{board.mix}. If that is a slip, "tile b3 7" corrects it afterwards.'
        )
    return draft.board


def _ask(question: str, default: object, parse: Callable[[str], Answer]) -> Answer:
    while True:
        text = prompt.ask(f"{question} [{clipped(str(default), LONGEST_NAME)}]: ")
        if text.lower() == "quit":
            prompt.leave()
        if text.lower() in ("cancel", "back", "undo"):
            raise MazeError("nothing was changed")
        try:
            return parse(text or str(default))
        except MazeError as error:
            prompt.refuse(error)


def _cards(text: str) -> int:
    return parse_integer("the number of cards", text, 0, len(RELICS))


def _slides(text: str) -> int:
    return parse_integer("the number of slides", text, 0)


def _arrow(text: str) -> Square | None:
    return None if text.lower() in ("unknown", "none") else parse_arrow(text)
