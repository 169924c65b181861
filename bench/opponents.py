"""The players that the engine is measured with: itself, rival.cpp, and `best` of the last release.

Each is told only what a player at the table sees, and keeps the processor time of its thinking.
"""

import ctypes
import json
import time
from functools import cache
from typing import Any

import mazesolve
from bench.baseline import built
from bench.versions import RELEASE, start_under
from mazesolve import Move, Position
from mazesolve.engines.evaluation import is_open
from mazesolve.game.notation import parse_entry
from mazesolve.game.relics import RELICS
from mazesolve.game.squares import Square
from mazesolve.game.tiles import Tile

_RIVAL_FLAGS = ("-mprefer-vector-width=512", "-ffast-math", "-shared", "-fPIC")
_RIVAL_ARROWS = ["b1", "b7", "a2", "g2", "d1", "d7", "a4", "g4", "f1", "f7", "a6", "g6"]
_REMEMBERS_ALL = 2


class Seated:
    seconds = 0.0

    def sit(self, deal: dict[str, Any], start: Position) -> None:
        """A new game begins. `deal` has the arguments that dealt it."""

    def move(self, view: Position) -> Move:
        raise NotImplementedError

    def see(self, move: Move, card: str | None) -> None:
        """Anybody has moved, and has perhaps collected."""


class Engine(Seated):
    def __init__(self, nodes: int) -> None:
        self._nodes = nodes
        self.rating = 0.0  # of its last move

    def move(self, view: Position) -> Move:
        started = time.process_time()
        best = mazesolve.best_move(view, lines=1, nodes=self._nodes).best
        self.seconds += time.process_time() - started
        self.rating = best.rating
        return best.move


class Rival(Seated):
    def __init__(self, level: int) -> None:
        self._level = level

    def sit(self, deal: dict[str, Any], start: Position) -> None:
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


_RELEASED_NODES = 40_000  # they take it as long as the engine's take the engine
_RELEASED_BEST = f"""
import json, sys, time, mazesolve
for line in sys.stdin:
    verb, _, rest = line.strip().partition(" ")
    if verb == "deal":
        position = mazesolve.deal(**json.loads(rest))
    elif verb == "play":
        position = position.play(rest)
    else:
        started = time.process_time()
        blind = rest == "True"
        answer = mazesolve.best_move(position, blind=blind, lines=1, nodes={_RELEASED_NODES})
        print(answer.move, time.process_time() - started, flush=True)
"""


class Released(Seated):
    """It runs in a process of its own, which follows the game."""

    def __init__(self) -> None:
        self._process = start_under(RELEASE, _RELEASED_BEST)

    def sit(self, deal: dict[str, Any], start: Position) -> None:
        self._send(f"deal {json.dumps(deal)}")

    def move(self, view: Position) -> Move:
        self._send(f"move {not is_open(view)}")
        move, seconds = self._process.stdout.readline().split()
        self.seconds += float(seconds)
        return parse_entry(move, view)

    def see(self, move: Move, card: str | None) -> None:
        self._send(f"play {move}")

    def _send(self, line: str) -> None:
        print(line, file=self._process.stdin, flush=True)
