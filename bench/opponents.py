"""The players that the engine is measured with: itself, people, the bots and rival.cpp.

Each is told only what a player at the table sees, and keeps the processor time of its thinking.
"""

import ctypes
import random
import time
from functools import cache
from typing import Any

import mazesolve
from bench import people
from bench.baseline import built
from mazesolve import Move, Position
from mazesolve.game.relics import RELICS
from mazesolve.game.squares import Square
from mazesolve.game.tiles import Tile
from mazesolve.matches.bots import make_bot

_RIVAL_FLAGS = ("-mprefer-vector-width=512", "-ffast-math", "-shared", "-fPIC")
_RIVAL_ARROWS = ["b1", "b7", "a2", "g2", "d1", "d7", "a4", "g4", "f1", "f7", "a6", "g6"]
_REMEMBERS_ALL = 2


class Seated:
    seconds = 0.0
    rating: float | None = None  # of its last move, if it gives one

    def sit(self, start: Position, seed: int) -> None:
        """A new game begins. `seed` is its own, for whatever it leaves to chance."""

    def move(self, view: Position) -> Move:
        raise NotImplementedError

    def see(self, move: Move, card: str | None) -> None:
        """Anybody has moved, and has perhaps collected."""


class Engine(Seated):
    """The public `best_move`. It is not told who anybody is, not even itself."""

    def __init__(self, nodes: int | None) -> None:
        self._nodes = nodes

    def move(self, view: Position) -> Move:
        started = time.process_time()
        best = mazesolve.best_move(view, lines=1, nodes=self._nodes).best
        self.seconds += time.process_time() - started
        self.rating = best.rating
        return best.move


class Person(Seated):
    def __init__(self, person: people.Person) -> None:
        self._person = person

    def sit(self, start: Position, seed: int) -> None:
        self._generator = random.Random(seed)

    def move(self, view: Position) -> Move:
        return people.move_of(self._person, view, self._generator)


class Bot(Seated):
    def __init__(self, name: str) -> None:
        self._name = name

    def sit(self, start: Position, seed: int) -> None:
        self._bot = make_bot(self._name, seed=seed)

    def move(self, view: Position) -> Move:
        return self._bot(view)


class Rival(Seated):
    def __init__(self, level: int) -> None:
        self._level = level

    def sit(self, start: Position, seed: int) -> None:
        numbers = [self._level, _REMEMBERS_ALL, start.rules.share_tiles, len(start.players), 0]
        numbers += [*start.board.tiles, *(start.relics[name] for name in RELICS)]
        for seat, player in enumerate(start.players):
            numbers += [player.home, start.hand_of(seat).left]
        self._mind = ctypes.c_void_p(_library().rival_new(_ints(numbers)))

    def move(self, view: Position) -> Move:
        tops = [RELICS.index(hand.cards[0]) if hand.cards else -1 for hand in view.hands]
        answer = _ints([0] * 3)
        self._timed(_library().rival_move, _ints(tops), answer)
        arrow, tile, end = answer
        return Move(Square.parse(_RIVAL_ARROWS[arrow]), Tile(tile), Square(end))

    def see(self, move: Move, card: str | None) -> None:
        arrow, taken = _RIVAL_ARROWS.index(str(move.arrow)), RELICS.index(card) if card else -1
        self._timed(_library().rival_saw, arrow, int(move.tile), int(move.end), taken)

    def _timed(self, function: Any, *arguments: Any) -> None:
        started = time.process_time()
        function(self._mind, *arguments)
        self.seconds += time.process_time() - started


@cache
def _library() -> ctypes.CDLL:
    library = ctypes.CDLL(str(built("rival", *_RIVAL_FLAGS)))
    library.rival_new.restype = ctypes.c_void_p
    return library


def _ints(numbers: list[Any]) -> Any:
    return (ctypes.c_int * len(numbers))(*map(int, numbers))
