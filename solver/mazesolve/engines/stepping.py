"""A game that is played one action at a time on the compiled turn, and a fast list of moves."""

import operator
from collections.abc import Sequence
from dataclasses import replace
from functools import cache
from typing import Any

import numpy as np

from mazesolve.errors import IllegalMoveError, quoted
from mazesolve.game import turn, unseen
from mazesolve.game.entries import Move
from mazesolve.game.hands import Hand
from mazesolve.game.position import Position
from mazesolve.game.relics import RELICS
from mazesolve.game.squares import ARROWS, SIZE, SQUARES, Square
from mazesolve.game.tiles import Tile
from mazesolve.kernels import stepping
from mazesolve.kernels.bitboard import PLACE_AT, bits_of
from mazesolve.kernels.stepping import ACTIONS, MOST_ROTATIONS, PLANES, PUSHES, Bytes
from mazesolve.kernels.turn import NOBODY, decode, encode, unpacked

__all__ = [
    "ACTIONS",
    "Observation",
    "SteppedGame",
    "actions_of",
    "highest_planes",
    "move_of",
    "move_texts",
    "push_of",
]

Observation = dict[str, Bytes]  # "observation" has the planes, and "action_mask" the actions


class SteppedGame:
    """`kernels.stepping` says what the actions and the planes are."""

    def __init__(self, start: Position) -> None:
        self._start = start
        self._states = encode(start)
        self._states["unseen"] = _uncollected_relics(start)
        self._finished_by = self._states["finished_by"]
        self._turn = np.array([stepping.PUSHING, 0, start.slides_made], np.int64)
        self.mover = start.to_move

    def act(self, action: Any) -> int:
        """Make an action, which may be any kind of whole number, and return it as an int."""
        try:
            number = operator.index(action)
        except TypeError:
            raise IllegalMoveError(
                f"an action is a whole number, not {quoted(repr(action))}"
            ) from None
        if not 0 <= number < ACTIONS:
            raise IllegalMoveError(f"the actions are 0 to {ACTIONS - 1}, not {number}")
        mover = stepping.take_step(self._states, self._turn, number)
        if mover == NOBODY:
            raise IllegalMoveError(f"the action mask does not allow action {number} now")
        self.mover = mover
        return number

    def observe(self, seat: int) -> Observation:
        planes, mask = np.zeros((len(SQUARES), PLANES), np.int8), np.zeros(ACTIONS, np.int8)
        stepping.observe(self._states, self._turn, seat, planes, mask)
        return {"observation": planes.reshape(SIZE, SIZE, PLANES), "action_mask": mask}

    @property
    def is_between_turns(self) -> bool:
        return self._turn.item(stepping.STEP) == stepping.PUSHING

    @property
    def slides_made(self) -> int:
        return self._turn.item(stepping.SLIDES_MADE)

    @property
    def finished_by(self) -> int | None:
        seat: int = self._finished_by.item()
        return None if seat == NOBODY else seat

    def scores(self) -> list[int]:
        """By seat. They are counted by the readable rules, without replaying the game."""
        start, cards_left = self._start, self._states["left"][0].tolist()
        end = replace(
            start,
            hands=tuple(Hand((), left) for left in cards_left[: len(start.hands)]),
            to_move=self.mover,
            slides_made=self.slides_made,
            finished_by=self.finished_by,
        )
        return [score or 0 for score in end.scores().values()]


def _uncollected_relics(position: Position) -> int:
    collected = {card for hand in position.hands for card in hand.collected}
    relics = position.relics.items()
    return bits_of(place for name, place in relics if collected.isdisjoint((name, place)))


def highest_planes() -> Bytes:
    """The most that each number of an observation can be."""
    highest = np.ones((SIZE, SIZE, PLANES), np.int8)
    highest[..., stepping.CARDS_LEFT : stepping.MOVER] = len(RELICS)
    highest[..., stepping.SLIDES] = stepping.MOST_SLIDES_SHOWN
    return highest


def push_of(position: Position, action: int) -> tuple[Square, Tile]:
    arrow, rotation = divmod(action, MOST_ROTATIONS)
    return ARROWS[arrow], position.board.spare.rotations[rotation]


def move_of(position: Position, actions: Sequence[int]) -> Move:
    """The move that the two or three actions of a whole turn make."""
    arrow, tile = push_of(position, actions[0])
    end, *chosen = (SQUARES[action - PUSHES] for action in actions[1:])
    move = Move(arrow, tile, end)
    return turn.naming_card(turn.slid(position, arrow, tile), move, *chosen) if chosen else move


def actions_of(position: Position, move: Move) -> list[int]:
    """The other way round, for a legal move."""
    rotation = position.board.spare.rotations.index(move.tile)
    actions = [ARROWS.index(move.arrow) * MOST_ROTATIONS + rotation, PUSHES + move.end]
    middle = turn.slid(position, move.arrow, move.tile)
    if move.collects is not None and len(turn.collectable(middle, move.end)) > 1:
        actions.append(PUSHES + middle.place_of(unseen.as_held(middle, move.collects)))
    return actions


def move_texts(position: Position) -> list[str]:
    """The notation of each of `position.legal_moves()`, but compiled."""
    cards = position.playable_cards(position.to_move)
    # No other card bears on the moves, and hidden ones take long to encode.
    states = encode(replace(position, hands=(Hand(cards),) * len(position.hands)), 2)
    room = np.empty(PUSHES * len(SQUARES) * max(1, len(cards)), np.int64)
    moves = room[: stepping.list_legal_moves(states, room)].tolist()
    return [_plain_text(move) or str(decode(position, move)) for move in moves]


@cache
def _plain_text(move: int) -> str | None:
    """None if the move names a card, since that takes a position."""
    arrow, tile, end, card = unpacked(move)
    return None if card else str(Move(ARROWS[arrow], Tile(tile), PLACE_AT[end]))
