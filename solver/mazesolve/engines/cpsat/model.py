"""Solitaire of a fixed number of turns as Boolean variables, with a method for each rule."""

from __future__ import annotations

from collections.abc import Callable, Iterable, Iterator
from dataclasses import dataclass
from itertools import pairwise
from typing import TypeVar

from mazesolve.engines.cpsat.clauses import FALSE, Boolean, Clauses
from mazesolve.game.position import Position
from mazesolve.game.rules import Conditions
from mazesolve.game.squares import (
    ARROWS,
    LOOSE_PLACES,
    REVERSE,
    SIZE,
    SPARE,
    SQUARES,
    Square,
    pawn_after,
    tile_after,
)
from mazesolve.game.tiles import EAST, NORTH, SOUTH, WEST


@dataclass(frozen=True, slots=True)
class Errand:
    """From `position`, collect `cards` of the cards, and then go home if `home` is set."""

    position: Position
    conditions: Conditions
    cards: int
    home: bool

    @staticmethod
    def whole_deck(position: Position, conditions: Conditions) -> Errand:
        return Errand(position, conditions, position.hand.left, position.rules.return_home)

    @staticmethod
    def next_goal(position: Position, conditions: Conditions) -> Errand:
        if position.hand.left:
            return Errand(position, conditions, cards=1, home=False)
        return Errand.whole_deck(position, conditions)

    @property
    def places(self) -> list[Square]:
        """Where the relic of each card starts."""
        return [self.position.place_of(card) for card in self.position.hand.cards]

    @property
    def fewest_turns(self) -> int:
        """Each card takes a turn of its own, and so does home."""
        return max(1, self.cards + self.home)

    def chances(self, horizon: int) -> list[range]:
        """For each card that can matter, the turns on which it can be taken, counted from 1."""
        slack = horizon - self.fewest_turns
        if self.position.rules.free_order:
            return [range(1, self.cards + slack + 1)] * self.position.hand.left
        return [range(number, number + slack + 1) for number in range(1, self.cards + 1)]


Key = TypeVar("Key")
Where = dict[Square, Boolean]  # a variable for each place

SIDES = (NORTH, EAST, SOUTH, WEST)  # clockwise
_RIGHT = {(a, SQUARES[a + 1]): (EAST, WEST) for a in SQUARES if a.column < SIZE - 1}
_DOWN = {(a, SQUARES[a + SIZE]): (SOUTH, NORTH) for a in SQUARES if a.row < SIZE - 1}
# For each step to a neighbour, the side by which it leaves and the side by which it enters.
STEPS = _RIGHT | _DOWN | {(b, a): sides[::-1] for (a, b), sides in (_RIGHT | _DOWN).items()}


@dataclass(frozen=True, slots=True)
class Snapshot:
    """Where everything is after a turn.

    The pawn's variables are exact. The others are promises: a true one must be borne out by
    the turn before, and a false one says nothing. That halves the clauses, and loses no line.
    """

    opens: dict[int, Where]  # by side: the tile on this place is open that way
    relics: dict[int, Where]  # by card, for as long as it can still be taken
    pawn: Where


@dataclass(frozen=True, slots=True)
class Leg:
    start: Where
    steps: dict[tuple[Square, Square], Boolean]
    end: Where


@dataclass(frozen=True, slots=True)
class TurnVariables:
    before: Snapshot
    arrow: Where
    quarters: dict[int, Boolean]  # how far the spare is turned clockwise before it goes in
    entering: dict[int, Boolean]  # by side: the spare, once turned, is open that way
    untouched: Where  # the push leaves this place alone
    landing: Where  # the pawn, between the push and the walk
    legs: list[Leg]  # the walk; under `walk_past` it has a second leg, on from the relic
    takes: dict[int, Boolean]  # by card
    idle: Boolean  # no card is taken
    after: Snapshot


class Variables:
    def __init__(self, clauses: Clauses, errand: Errand, horizon: int) -> None:
        self._clauses = clauses
        self._errand = errand
        self._chances = errand.chances(horizon)
        self.start = self._snapshot(0)
        self.turns: list[TurnVariables] = []
        for number in range(1, horizon + 1):
            self.turns.append(self._turn(number))

    def in_order_of_play(self) -> Iterator[Boolean]:
        """What the solver should try to make true, first things first.

        It settles each turn before the next, as a player would, so that a walk that is walled off
        fails at once. In the solver's own order, a standard deal takes many times as long.
        """
        for turn in self.turns:
            yield from turn.takes.values()
            yield from turn.arrow.values()
            for leg in turn.legs:
                yield from (~step for step in leg.steps.values())

    def _turn(self, number: int) -> TurnVariables:
        landing, after = self._booleans(SQUARES), self._snapshot(number)
        relic = [self._booleans(SQUARES)] if self._errand.position.rules.walk_past else []
        stops = pairwise([landing, *relic, after.pawn])
        return TurnVariables(
            before=self.turns[-1].after if self.turns else self.start,
            arrow=self._booleans(ARROWS),
            quarters=self._booleans(range(4)),
            entering=self._booleans(SIDES),
            untouched=self._booleans(LOOSE_PLACES),
            landing=landing,
            legs=[Leg(start, self._booleans(STEPS), end) for start, end in stops],
            takes=self._booleans(c for c, turns in enumerate(self._chances) if number in turns),
            idle=self._clauses.booleans(1)[0],
            after=after,
        )

    def _snapshot(self, number: int) -> Snapshot:
        places = self._errand.places
        return Snapshot(
            opens={side: self._booleans(LOOSE_PLACES) for side in SIDES},
            relics={
                card: self._booleans(LOOSE_PLACES)
                for card, turns in enumerate(self._chances)
                if number < turns.stop and not places[card].is_fixed
            },
            pawn=self._booleans(SQUARES),
        )

    def _booleans(self, keys: Iterable[Key]) -> dict[Key, Boolean]:
        listed = list(keys)
        return dict(zip(listed, self._clauses.booleans(len(listed)), strict=True))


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
    turn: TurnVariables, old: Where, new: Where, sources: Sources
) -> Iterator[tuple[Boolean, Boolean, Boolean]]:
    """Triples (unless, old, new): but for `unless`, the push carries `old` to `new`."""
    for place, variable in new.items():
        yield (FALSE if place.is_fixed else ~turn.untouched[place]), old[place], variable
        for arrow, source in sources[place].items():
            yield ~turn.arrow[arrow], old[source], variable


class Constraints:
    def __init__(self, clauses: Clauses, errand: Errand, variables: Variables) -> None:
        self._clauses = clauses
        self._errand = errand
        self._position = errand.position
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
            for leg in turn.legs:
                self.step_along_corridors(turn, leg)
                self.join_steps_into_a_walk(leg)
            self.collect_on_the_relic(turn)
            self.avoid_closed_arrows(turn)
            if self._errand.conditions.no_wrap:
                self.never_wrap(turn)
        self.collect_one_card_a_turn()
        self.collect_each_card_once()
        if not self._position.rules.free_order:
            self.collect_in_order()
        if not self._position.rules.allow_reverse:
            self.never_reverse()
        if self._errand.home:
            self.end_at_home()

    def start_from_the_position(self) -> None:
        def only_on(place: Square, where: Where) -> None:
            self._clauses.all_of(v if there == place else ~v for there, v in where.items())

        only_on(self._position.mover.at, self._start.pawn)
        for card, relic in self._start.relics.items():
            only_on(self._errand.places[card], relic)
        board = self._position.board
        for side, opens in self._start.opens.items():
            self._clauses.all_of(v if board[place] & side else ~v for place, v in opens.items())

    def slide_once(self, turn: TurnVariables) -> None:
        self._clauses.one_of(*turn.arrow.values())
        for place, untouched in turn.untouched.items():
            self._clauses.one_of(untouched, *(turn.arrow[a] for a in _TILE_SOURCES[place]))

    def turn_the_spare(self, turn: TurnVariables) -> None:
        self._clauses.one_of(*turn.quarters.values())
        for quarters, chosen in turn.quarters.items():
            for index, side in enumerate(SIDES):
                was_open = turn.before.opens[SIDES[index - quarters]][SPARE]
                self._clauses.any_of(~chosen, ~turn.entering[side], was_open)

    def shift_tiles(self, turn: TurnVariables) -> None:
        for side in SIDES:
            before = turn.before.opens[side] | {SPARE: turn.entering[side]}
            for unless, old, new in _carried(turn, before, turn.after.opens[side], _TILE_SOURCES):
                self._clauses.any_of(unless, ~new, old)

    def carry_relics(self, turn: TurnVariables) -> None:
        for card, after in turn.after.relics.items():
            for unless, old, new in _carried(turn, turn.before.relics[card], after, _TILE_SOURCES):
                self._clauses.any_of(unless, ~new, old)

    def carry_and_wrap_the_pawn(self, turn: TurnVariables) -> None:
        self._clauses.one_of(*turn.landing.values())
        for unless, old, new in _carried(turn, turn.before.pawn, turn.landing, _PAWN_SOURCES):
            self._clauses.any_of(unless, ~new, old)
            self._clauses.any_of(unless, ~old, new)

    def step_along_corridors(self, turn: TurnVariables, leg: Leg) -> None:
        for step, taken in leg.steps.items():
            for square, side in zip(step, STEPS[step], strict=True):
                if square in turn.after.opens[side]:
                    self._clauses.any_of(~taken, turn.after.opens[side][square])
                elif not self._position.board[square] & side:  # a fixed tile's wall
                    self._clauses.any_of(~taken)

    def join_steps_into_a_walk(self, leg: Leg) -> None:
        """Flow conservation: the walk passes a square by, or comes to it once and leaves once."""
        self._clauses.one_of(*leg.end.values())
        for square, neighbours in _NEIGHBOURS.items():
            passed_by = self._clauses.booleans(1)[0]
            steps_in = (leg.steps[other, square] for other in neighbours)
            steps_out = (leg.steps[square, other] for other in neighbours)
            self._clauses.one_of(passed_by, leg.start[square], *steps_in)
            self._clauses.one_of(passed_by, leg.end[square], *steps_out)
        for (start, end), taken in leg.steps.items():
            if start < end:  # a step and its way back would be an idle loop
                self._clauses.any_of(~taken, ~leg.steps[end, start])

    def collect_on_the_relic(self, turn: TurnVariables) -> None:
        stop = turn.legs[0].end
        for card, takes in turn.takes.items():
            place = self._errand.places[card]
            if place.is_fixed:
                self._clauses.any_of(~takes, stop[place])
                continue
            for square, ends_there in stop.items():
                lies_there = turn.after.relics[card].get(square, FALSE)
                self._clauses.any_of(~takes, ~ends_there, lies_there)

    def avoid_closed_arrows(self, turn: TurnVariables) -> None:
        closed = sorted(self._errand.conditions.without_arrows)
        self._clauses.all_of(~turn.arrow[arrow] for arrow in closed)

    def never_wrap(self, turn: TurnVariables) -> None:
        for arrow, pushed in turn.arrow.items():
            self._clauses.any_of(~pushed, ~turn.before.pawn[REVERSE[arrow]])

    def collect_one_card_a_turn(self) -> None:
        for turn in self._turns:
            self._clauses.one_of(turn.idle, *turn.takes.values())
        self._clauses.exactly(len(self._turns) - self._errand.cards, [t.idle for t in self._turns])

    def collect_each_card_once(self) -> None:
        left = self._position.hand.left
        once = self._clauses.one_of
        if self._errand.cards < left:
            once = self._clauses.at_most_one_of
        for card in range(left):
            once(*_chances(card, self._turns))

    def collect_in_order(self) -> None:
        for number, turn in enumerate(self._turns):
            for card, takes in turn.takes.items():
                if card > 0:
                    self._clauses.any_of(~takes, *_chances(card - 1, self._turns[:number]))

    def never_reverse(self) -> None:
        if self._position.banned_arrow is not None:
            self._clauses.any_of(~self._turns[0].arrow[self._position.banned_arrow])
        for turn, following in pairwise(self._turns):
            for arrow, pushed in turn.arrow.items():
                self._clauses.any_of(~pushed, ~following.arrow[REVERSE[arrow]])

    def end_at_home(self) -> None:
        self._clauses.any_of(self._turns[-1].after.pawn[self._position.mover.home])


def _chances(card: int, turns: list[TurnVariables]) -> list[Boolean]:
    return [turn.takes[card] for turn in turns if card in turn.takes]
