"""The Boolean variables of a game that lasts a fixed number of turns."""

from collections.abc import Iterable
from dataclasses import dataclass
from typing import TypeVar

from ortools.sat.python.cp_model import CpModel, IntVar

from mazesolve.engines.cpsat.task import Task
from mazesolve.game.squares import ARROWS, LOOSE_PLACES, SIZE, SQUARES, Square
from mazesolve.game.tiles import EAST, NORTH, SOUTH, WEST

Key = TypeVar("Key")
Where = dict[Square, IntVar]  # a variable for each place

SIDES = (NORTH, EAST, SOUTH, WEST)  # clockwise
_RIGHT = {(a, SQUARES[a + 1]): (EAST, WEST) for a in SQUARES if a.column < SIZE - 1}
_DOWN = {(a, SQUARES[a + SIZE]): (SOUTH, NORTH) for a in SQUARES if a.row < SIZE - 1}
# For each step to a neighbour, the side by which it leaves and the side by which it enters.
STEPS = _RIGHT | _DOWN | {(b, a): sides[::-1] for (a, b), sides in (_RIGHT | _DOWN).items()}


@dataclass(frozen=True, slots=True)
class State:
    """Where everything is after a turn.

    The pawn's variables are exact. The others are promises: a true one must be borne out by
    the turn before, and a false one says nothing. That halves the clauses, and loses no line.
    """

    opens: dict[int, Where]  # by side: the tile on this place is open that way
    relics: dict[int, Where]  # by card, for as long as it can still be taken
    pawn: Where


@dataclass(frozen=True, slots=True)
class Turn:
    before: State
    arrow: Where
    quarters: dict[int, IntVar]  # how far the spare is turned clockwise before it goes in
    entering: dict[int, IntVar]  # by side: the spare, once turned, is open that way
    untouched: Where  # the slide leaves this place alone
    landing: Where  # the pawn, between the slide and the walk
    steps: dict[tuple[Square, Square], IntVar]
    takes: dict[int, IntVar]  # by card
    idle: IntVar  # no card is taken
    after: State


class Variables:
    def __init__(self, model: CpModel, task: Task, horizon: int) -> None:
        self._model = model
        self._task = task
        self._chances = task.chances(horizon)
        self.start = self._state(0)
        self.turns: list[Turn] = []
        for number in range(1, horizon + 1):
            self.turns.append(self._turn(number))

    def _turn(self, number: int) -> Turn:
        return Turn(
            before=self.turns[-1].after if self.turns else self.start,
            arrow=self._booleans(ARROWS),
            quarters=self._booleans(range(4)),
            entering=self._booleans(SIDES),
            untouched=self._booleans(LOOSE_PLACES),
            landing=self._booleans(SQUARES),
            steps=self._booleans(STEPS),
            takes=self._booleans(c for c, turns in enumerate(self._chances) if number in turns),
            idle=self._model.new_bool_var(""),
            after=self._state(number),
        )

    def _state(self, number: int) -> State:
        places = self._task.places
        return State(
            opens={side: self._booleans(LOOSE_PLACES) for side in SIDES},
            relics={
                card: self._booleans(LOOSE_PLACES)
                for card, turns in enumerate(self._chances)
                if number < turns.stop and not places[card].is_fixed
            },
            pawn=self._booleans(SQUARES),
        )

    def _booleans(self, keys: Iterable[Key]) -> dict[Key, IntVar]:
        return {key: self._model.new_bool_var("") for key in keys}
