"""The rules of solitaire as constraints, one method a rule."""

from collections.abc import Callable, Iterator
from itertools import pairwise

from ortools.sat.python.cp_model import CpModel, IntVar, LiteralT

from mazesolve.engines.cpsat.task import Task
from mazesolve.engines.cpsat.variables import SIDES, STEPS, Turn, Variables, Where
from mazesolve.game.squares import (
    ARROWS,
    LOOSE_PLACES,
    REVERSE,
    SPARE,
    SQUARES,
    Square,
    pawn_after,
    tile_after,
)

Sources = dict[Square, dict[Square, Square]]


def _sources(places: tuple[Square, ...], moved: Callable[[Square, Square], Square]) -> Sources:
    """For each place, the arrows that bring something new there, and where that comes from."""
    sources: Sources = {place: {} for place in places}
    for arrow in ARROWS:
        for old in places:
            if moved(old, arrow) != old:
                sources[moved(old, arrow)][arrow] = old
    return sources


_TILE_SOURCES = _sources(LOOSE_PLACES, tile_after)
_PAWN_SOURCES = _sources(SQUARES, pawn_after)
_NEIGHBOURS = {square: [end for start, end in STEPS if start == square] for square in SQUARES}


def _carried(
    turn: Turn, old: Where, new: Where, sources: Sources
) -> Iterator[tuple[LiteralT, IntVar, IntVar]]:
    """Triples (unless, old, new): but for `unless`, the slide carries `old` to `new`."""
    for place, variable in new.items():
        yield (False if place.is_fixed else ~turn.untouched[place]), old[place], variable
        for arrow, source in sources[place].items():
            yield ~turn.arrow[arrow], old[source], variable


class Constraints:
    def __init__(self, model: CpModel, task: Task, variables: Variables) -> None:
        self._model = model
        self._task = task
        self._position = task.position
        self._start = variables.start
        self._turns = variables.turns

    def add_all(self) -> None:
        self.start_from_the_position()
        for turn in self._turns:
            self.slide_once(turn)
            self.turn_the_spare(turn)
            self.shift_tiles(turn)
            self.carry_relics(turn)
            self.carry_and_wrap_the_pawn(turn)
            self.step_along_corridors(turn)
            self.join_steps_into_a_walk(turn)
            self.collect_on_the_relic(turn)
            self.avoid_closed_arrows(turn)
            if self._task.conditions.no_wrap:
                self.never_wrap(turn)
        self.collect_one_card_a_turn()
        self.collect_each_card_once()
        if not self._position.rules.free_order:
            self.collect_in_order()
        if not self._position.rules.allow_reverse:
            self.never_reverse()
        if self._task.home:
            self.end_at_home()

    def start_from_the_position(self) -> None:
        def only_on(place: Square, where: Where) -> None:
            self._model.add_bool_and(v if there == place else ~v for there, v in where.items())

        only_on(self._position.mover.at, self._start.pawn)
        for card, relic in self._start.relics.items():
            only_on(self._task.places[card], relic)
        board = self._position.board
        for side, opens in self._start.opens.items():
            self._model.add_bool_and(v if board[place] & side else ~v for place, v in opens.items())

    def slide_once(self, turn: Turn) -> None:
        self._model.add_exactly_one(turn.arrow.values())
        for place, untouched in turn.untouched.items():
            self._model.add_exactly_one(untouched, *(turn.arrow[a] for a in _TILE_SOURCES[place]))

    def turn_the_spare(self, turn: Turn) -> None:
        self._model.add_exactly_one(turn.quarters.values())
        for quarters, chosen in turn.quarters.items():
            for index, side in enumerate(SIDES):
                was_open = turn.before.opens[SIDES[index - quarters]][SPARE]
                self._model.add_bool_or(~chosen, ~turn.entering[side], was_open)

    def shift_tiles(self, turn: Turn) -> None:
        for side in SIDES:
            before = turn.before.opens[side] | {SPARE: turn.entering[side]}
            for unless, old, new in _carried(turn, before, turn.after.opens[side], _TILE_SOURCES):
                self._model.add_bool_or(unless, ~new, old)

    def carry_relics(self, turn: Turn) -> None:
        for card, after in turn.after.relics.items():
            for unless, old, new in _carried(turn, turn.before.relics[card], after, _TILE_SOURCES):
                self._model.add_bool_or(unless, ~new, old)

    def carry_and_wrap_the_pawn(self, turn: Turn) -> None:
        self._model.add_exactly_one(turn.landing.values())
        for unless, old, new in _carried(turn, turn.before.pawn, turn.landing, _PAWN_SOURCES):
            self._model.add_bool_or(unless, ~new, old)
            self._model.add_bool_or(unless, ~old, new)

    def step_along_corridors(self, turn: Turn) -> None:
        for step, taken in turn.steps.items():
            for square, side in zip(step, STEPS[step], strict=True):
                if square.is_fixed:
                    self._model.add_bool_or(~taken, bool(self._position.board[square] & side))
                else:
                    self._model.add_bool_or(~taken, turn.after.opens[side][square])

    def join_steps_into_a_walk(self, turn: Turn) -> None:
        """Flow conservation: the walk passes a square by, or comes to it once and leaves once."""
        self._model.add_exactly_one(turn.after.pawn.values())
        for square, neighbours in _NEIGHBOURS.items():
            passed_by = self._model.new_bool_var("")
            steps_in = (turn.steps[other, square] for other in neighbours)
            steps_out = (turn.steps[square, other] for other in neighbours)
            self._model.add_exactly_one(passed_by, turn.landing[square], *steps_in)
            self._model.add_exactly_one(passed_by, turn.after.pawn[square], *steps_out)
        for (start, end), taken in turn.steps.items():
            if start < end:  # a step and its way back would be an idle loop
                self._model.add_bool_or(~taken, ~turn.steps[end, start])

    def collect_on_the_relic(self, turn: Turn) -> None:
        for card, takes in turn.takes.items():
            place = self._task.places[card]
            if place.is_fixed:
                self._model.add_bool_or(~takes, turn.after.pawn[place])
                continue
            for square, ends_there in turn.after.pawn.items():
                lies_there = turn.after.relics[card].get(square, False)
                self._model.add_bool_or(~takes, ~ends_there, lies_there)

    def avoid_closed_arrows(self, turn: Turn) -> None:
        closed = sorted(self._task.conditions.without_arrows)
        self._model.add_bool_and(~turn.arrow[arrow] for arrow in closed)

    def never_wrap(self, turn: Turn) -> None:
        for arrow, pushed in turn.arrow.items():
            self._model.add_bool_or(~pushed, ~turn.before.pawn[REVERSE[arrow]])

    def collect_one_card_a_turn(self) -> None:
        for turn in self._turns:
            self._model.add_exactly_one(turn.idle, *turn.takes.values())
        self._model.add(sum(t.idle for t in self._turns) == len(self._turns) - self._task.cards)

    def collect_each_card_once(self) -> None:
        left = self._position.hand.left
        once = self._model.add_exactly_one
        if self._task.cards < left:
            once = self._model.add_at_most_one
        for card in range(left):
            once(_chances(card, self._turns))

    def collect_in_order(self) -> None:
        for number, turn in enumerate(self._turns):
            for card, takes in turn.takes.items():
                if card > 0:
                    self._model.add_bool_or(~takes, *_chances(card - 1, self._turns[:number]))

    def never_reverse(self) -> None:
        if self._position.banned_arrow is not None:
            self._model.add_bool_or(~self._turns[0].arrow[self._position.banned_arrow])
        for turn, following in pairwise(self._turns):
            for arrow, pushed in turn.arrow.items():
                self._model.add_bool_or(~pushed, ~following.arrow[REVERSE[arrow]])

    def end_at_home(self) -> None:
        self._model.add_bool_or(self._turns[-1].after.pawn[self._position.mover.home])


def _chances(card: int, turns: list[Turn]) -> list[IntVar]:
    return [turn.takes[card] for turn in turns if card in turn.takes]
