"""The best moves in solitaire with hidden cards.

Playouts compare the shortest lines to the known cards. A value is minus the expected turns: those
of the line, and those wasted on the way to the next card. Only what the position says is used.
"""

import math

import numpy as np

from mazesolve.budget import Budget, Interrupted
from mazesolve.engines.plan import all_goals
from mazesolve.engines.shortest import finishing_plan
from mazesolve.game import unseen
from mazesolve.game.entries import Move
from mazesolve.game.position import Position
from mazesolve.game.rules import Conditions
from mazesolve.game.turn import check_not_over
from mazesolve.kernels.bitboard import INDEX_OF
from mazesolve.kernels.playouts import (
    LONGEST_LINE,
    MOST_ODDS,
    ODDS_BITS,
    OPTION,
    SEARCH,
    SOLO,
    STEP,
    blind_moves,
    play_out,
    shortest_lines,
)
from mazesolve.kernels.records import Records
from mazesolve.kernels.turn import STATE, decode, encode


class _Solitaire:
    """The first of `games` is the position; the others are room for the kernels."""

    def __init__(self, position: Position, no_wrap: bool) -> None:
        self.games, self.searches = np.zeros(LONGEST_LINE + 1, SOLO), np.zeros(1, SEARCH)
        self.games[list(STATE.names or ())][:1] = encode(position)
        self.searches["no_wrap"] = no_wrap
        planes = [0] * ODDS_BITS
        for place, chance in unseen.unseen_relics(position).items():
            odds = max(1, round(chance * MOST_ODDS))
            planes = [bits | (odds >> n & 1) << INDEX_OF[place] for n, bits in enumerate(planes)]
        self.games["odds"][0] = planes

    def take_nodes(self) -> int:
        """The nodes that kernels have spent since the last call."""
        nodes, self.searches["nodes"] = int(self.searches["nodes"][0]), 0
        return nodes


_ENTRANTS = 12
_PLAYOUT_TURNS = 3
_FIRST_LOOK_WEIGHT = 30  # its value counts as much as so many playouts
_SLICE = 100_000  # nodes between two looks at the clock, and at Ctrl-C
_MOST_SAMPLES = 100_000  # more would not change the order


class _Halving:
    """`options` come best first. Each round of playouts drops the worse half of the best few."""

    def __init__(self, options: Records, solitaire: _Solitaire) -> None:
        self._options = options
        self._solitaire = solitaire
        self._entrants = np.arange(min(len(options), _ENTRANTS))  # kept best first
        self._values = options["value"].copy()
        self._samples = 0

    def run(self, budget: Budget) -> None:
        budget.spent += self._solitaire.take_nodes()
        left = len(self._entrants)
        if left < 2 or not budget.next_slice(1):
            return
        with budget.paused():
            self._play(self._options[:0], 0)
        for rounds in range(math.ceil(math.log2(left)), 0, -1):
            self._round(left, budget, 1 / rounds)
            left = (left + 1) // 2

    def standings(self) -> Records:
        """All the options, best first. None has a higher value than one before it."""
        others = np.delete(np.arange(len(self._options)), self._entrants)
        order = np.concatenate([self._entrants, others])
        ranked: Records = self._options[order]
        ranked["value"] = np.minimum.accumulate(self._values[order])
        return ranked

    def _round(self, size: int, budget: Budget, share: float) -> None:
        """Give the first `size` entrants `share` of what is left of `budget`, and sort them."""
        field = self._entrants[:size]
        options = self._options[field]
        until_nodes = budget.spent + (budget.nodes - budget.spent) * share
        until_seconds = budget.elapsed * (1 - share) + budget.seconds * share
        samples, before = 1, self._samples
        while budget.spent < until_nodes and budget.elapsed < until_seconds:
            self._play(options, samples)
            nodes = self._solitaire.take_nodes()
            budget.spent += nodes
            samples = max(1, int(min(_SLICE, until_nodes - budget.spent) * samples / nodes))
            if self._samples - before >= _MOST_SAMPLES:
                break
        self._options[field] = options

        # Playouts look further than the first look, so only their differences carry over.
        blend = options["total"] + _FIRST_LOOK_WEIGHT * options["value"]
        blend = (blend - blend.mean()) / (self._samples + _FIRST_LOOK_WEIGHT)
        self._values[field] = self._values[field].mean() + blend
        self._entrants[:size] = field[np.argsort(-blend, kind="stable")]

    def _play(self, options: Records, samples: int) -> None:
        searches, games = self._solitaire.searches, self._solitaire.games
        play_out(searches, games, options, _PLAYOUT_TURNS, self._samples, samples)
        self._samples += samples


Line = tuple[Move, ...]
ValuedLines = list[tuple[Line, float]]

SOLITAIRE_NODES = 15_000
_MOST_LINES = 4096
_LINE_NODES = 100_000  # on top of the budget, since a longer line is never the better one


def rank_lines(
    position: Position,
    *,
    nodes: int | None = None,
    seconds: float | None = None,
    no_wrap: bool = False,
) -> ValuedLines:
    """Lines with distinct first moves, best first. Ctrl-C raises `Interrupted` with the ranking.

    They are shortest lines to the listed cards, or all the legal moves if there are none.
    """
    check_not_over(position)
    budget = Budget(nodes, seconds, default_nodes=SOLITAIRE_NODES)
    solitaire = _Solitaire(position, no_wrap)
    if position.goal_of(0):
        with budget.paused():
            lines = _shortest_lines(position, solitaire)
        if len(lines):
            return _compared(position, lines, solitaire, budget)
        if plan := _long_plan(position, budget, no_wrap):
            return [(plan, -float(len(plan)))]
    with budget.paused():
        moves = np.zeros(_MOST_LINES, OPTION)
        moves = _best_first(moves[: blind_moves(solitaire.searches, solitaire.games, moves)])
    return _compared(position, moves, solitaire, budget)


def _shortest_lines(position: Position, solitaire: _Solitaire) -> Records:
    lines, steps = np.zeros(_MOST_LINES, OPTION), np.zeros(LONGEST_LINE + 1, STEP)
    goals = all_goals(position).total
    found = shortest_lines(solitaire.searches, solitaire.games, steps, goals, _LINE_NODES, lines)
    lines["value"][:found] -= np.count_nonzero(lines["line"][0])
    return _best_first(lines[:found])


def _long_plan(position: Position, budget: Budget, no_wrap: bool) -> Line | None:
    """Where the shortest lines are too many to list, the exact search gives one of them."""
    try:
        return finishing_plan(position, budget, Conditions(no_wrap=no_wrap)).moves
    except Interrupted as stop:
        plan = stop.result.moves
        raise Interrupted([(plan, -float(len(plan)))] if plan else []) from None


def _best_first(options: Records) -> Records:
    return options[np.argsort(-options["value"], kind="stable")]


def _compared(
    position: Position, options: Records, solitaire: _Solitaire, budget: Budget
) -> ValuedLines:
    halving = _Halving(options, solitaire)
    try:
        halving.run(budget)
    except KeyboardInterrupt:
        raise Interrupted(_decoded(position, halving.standings())) from None
    return _decoded(position, halving.standings())


def _decoded(position: Position, options: Records) -> ValuedLines:
    ranking: dict[int, tuple[Line, float]] = {}
    for codes, value in zip(options["line"].tolist(), options["value"].tolist(), strict=True):
        if codes[0] not in ranking:
            line = tuple(decode(position, code) for code in codes if code)
            ranking[codes[0]] = line, value
    return list(ranking.values())
