"""The best moves by playouts, which allow for hidden cards: alone, among rivals, or in teams.

A first look gives every option a value, and playouts then compare the best few. Among rivals a
value is the chance to win a race for the goals left. Alone it is minus the expected turns: those of
the line, and those wasted on the way to the next card. Only what the position says is used.
"""

import math
from collections import Counter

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
    ANY_CARD,
    LONGEST_LINE,
    LOST,
    MIND,
    MOST_MOVES,
    MOST_ODDS,
    ODDS_BITS,
    OPTION,
    STEP,
    WON,
    WORLD,
    Records,
    first_look,
    play_out,
    shortest_lines,
)
from mazesolve.kernels.turn import NOBODY, STATE, decode, encode, unpacked

_STEEPNESS = 2.0  # what a card's lead is worth in the last turn of a race, as a log of the odds


class Beliefs:
    """The first of `worlds` is the position; the others are room for the kernels."""

    def __init__(self, position: Position, denial: str | None) -> None:
        self.is_solitaire = position.is_solitaire
        self.worlds = _worlds_of(position)
        self.minds = _minds_of(position, denial)

    def survey(self) -> Records:
        """Every legal move as an `OPTION`, with the value of a first look."""
        moves, tables = np.zeros(MOST_MOVES, OPTION), np.zeros((2, 64), np.int64)
        return moves[: first_look(self.minds, self.worlds, tables, moves)]

    def take_nodes(self) -> int:
        """The nodes that kernels have spent since the last call."""
        nodes, self.minds["nodes"] = int(self.minds["nodes"][0]), 0
        return nodes


def _worlds_of(position: Position) -> Records:
    worlds = np.zeros(LONGEST_LINE + 1, WORLD)
    worlds[list(STATE.names or ())][:1] = encode(position)
    planes = [0] * ODDS_BITS
    for place, chance in unseen.unseen_relics(position).items():
        odds = max(1, round(chance * MOST_ODDS))
        planes = [plane | (odds >> bit & 1) << INDEX_OF[place] for bit, plane in enumerate(planes)]
    worlds["odds"][0, ANY_CARD : ANY_CARD + ODDS_BITS] = planes
    worlds["suspect"][0] = _suspect(position)
    return worlds


def _minds_of(position: Position, denial: str | None) -> Records:
    minds = np.zeros(1, MIND)
    mind = minds[0]
    mind["seat"], mind["side"] = position.to_move, position.mover.side
    mind["no_wrap"], mind["no_block"] = denial == "wrap", denial == "block"
    # Luck grows with the root of the race that is left, so a card counts for more near the end.
    goals = sum(hand.left for hand in position.hands) / len(position.hands) + 1
    steepness = _STEEPNESS / math.sqrt(goals)
    mind["strength"] = np.exp(-steepness * np.arange(len(mind["strength"])))
    return minds


def _suspect(position: Position) -> int:
    """The side that has just moved, if it has one hidden goal and seems not to have met it."""
    seat = (position.to_move - 1) % len(position.players)
    player, hand = position.players[seat], position.hand_of(seat)
    if player.side == position.mover.side or position.last_slide is None:
        return NOBODY
    if hand.cards or not hand.hidden or position.rules.free_order:
        return NOBODY
    # A file need not list what was collected, and then any relic may have been.
    taken = [
        position.relics.get(card) if isinstance(card, str) else card for card in hand.collected
    ] or unseen.unseen_relics(position)
    return NOBODY if player.at in taken else player.side


_ENTRANTS = 12
_TURNS_ALONE, _TURNS_AMONG_RIVALS = 3, 4  # the length of a playout, counting every player's turns
_FIRST_LOOK_WEIGHT = 30  # its value counts as much as so many playouts
_SLICE = 100_000  # nodes between two looks at the clock, and at Ctrl-C
_MOST_SAMPLES = 100_000  # more would not change the order


class _Halving:
    """`options` come best first, and `entrants` are the numbers of those that may take part."""

    def __init__(self, options: Records, entrants: list[int], beliefs: Beliefs) -> None:
        self._options = options
        self._beliefs = beliefs
        self._entrants = np.array(entrants[:_ENTRANTS], np.int64)  # kept best first
        self._values = options["value"].copy()
        self._samples = 0

    def run(self, budget: Budget) -> None:
        budget.spent += self._beliefs.take_nodes()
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
        ranked = self._options[order]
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
            nodes = self._beliefs.take_nodes()
            budget.spent += nodes
            samples = max(1, int(min(_SLICE, until_nodes - budget.spent) * samples / nodes))
            if self._samples - before >= _MOST_SAMPLES:
                break
        self._options[field] = options

        # Playouts look further than the first look, so only their differences carry over.
        blend = options["total"] + _FIRST_LOOK_WEIGHT * options["value"]
        blend = (blend - blend.mean()) / (self._samples + _FIRST_LOOK_WEIGHT)
        if not self._beliefs.is_solitaire:  # a chance stays above 0
            blend = np.maximum(blend, -0.5 * self._values[field].mean())
        self._values[field] = self._values[field].mean() + blend
        self._entrants[:size] = field[np.argsort(-blend, kind="stable")]

    def _play(self, options: Records, samples: int) -> None:
        beliefs = self._beliefs
        turns = _TURNS_ALONE if beliefs.is_solitaire else _TURNS_AMONG_RIVALS
        play_out(beliefs.minds, beliefs.worlds, options, turns, self._samples, samples)
        self._samples += samples


Line = tuple[Move, ...]
ValuedLines = list[tuple[Line, float]]

# Users see a value as a rating, not as a chance: a race ignores that rivals gang up on the leader.
TOP_RATING = 100
PLAYOUT_NODES = 500_000
SOLITAIRE_NODES = 15_000
_MOST_LINES = 4096
_WALKS_A_PUSH = 2  # that enter the playouts, so that one good push does not crowd out the rest
_LINE_NODES = 100_000  # on top of the budget, since a longer line is never the better one


def rank_moves(
    position: Position,
    *,
    nodes: int | None = None,
    seconds: float | None = None,
    denial: str | None = None,
) -> list[tuple[Move, float]]:
    """The first moves of `rank_lines`, with their values."""
    ranking = rank_lines(position, nodes=nodes, seconds=seconds, denial=denial)
    return [(line[0], value) for line, value in ranking]


def rank_lines(
    position: Position,
    *,
    nodes: int | None = None,
    seconds: float | None = None,
    denial: str | None = None,
) -> ValuedLines:
    """Lines with distinct first moves, best first. Ctrl-C raises `Interrupted` with the ranking.

    Alone, these are shortest lines to the listed cards. Otherwise they are all the legal moves.
    The first look is always finished, however small the budget. `denial` is a tactic to do without.
    """
    check_not_over(position)
    default = SOLITAIRE_NODES if position.is_solitaire else PLAYOUT_NODES
    budget, beliefs = Budget(nodes, seconds, default_nodes=default), Beliefs(position, denial)
    if position.is_solitaire and position.goal_of(0):
        with budget.paused():
            lines = _shortest_lines(position, beliefs)
        if len(lines):
            return _compared(position, lines, list(range(len(lines))), beliefs, budget)
        if plan := _long_plan(position, budget, denial):
            return [(plan, -float(len(plan)))]
    with budget.paused():
        moves = _best_first(beliefs.survey())
    return _compared(position, moves, _worth_comparing(moves), beliefs, budget)


def _shortest_lines(position: Position, beliefs: Beliefs) -> Records:
    lines, steps = np.zeros(_MOST_LINES, OPTION), np.zeros(LONGEST_LINE + 1, STEP)
    goals = all_goals(position).total
    found = shortest_lines(beliefs.minds, beliefs.worlds, steps, goals, _LINE_NODES, lines)
    lines["value"][:found] -= np.count_nonzero(lines["line"][0])
    return _best_first(lines[:found])


def _long_plan(position: Position, budget: Budget, denial: str | None) -> Line | None:
    """Where the shortest lines are too many to list, the exact search gives one of them."""
    try:
        return finishing_plan(position, budget, Conditions(no_wrap=denial == "wrap")).moves
    except Interrupted as stop:
        plan = stop.result.moves
        raise Interrupted([(plan, -float(len(plan)))] if plan else []) from None


def _best_first(options: Records) -> Records:
    return options[np.argsort(-options["value"], kind="stable")]


def _worth_comparing(moves: Records) -> list[int]:
    """Nothing beside a win, nothing that loses at once, and few walks of any one push."""
    best = moves["value"][0]
    if best == WON:
        return []
    chosen, walks = [], Counter[tuple[int, int]]()
    for number, move in enumerate(moves["line"][moves["value"] > best * LOST**0.5, 0].tolist()):
        push = unpacked(move)[:2]
        walks[push] += 1
        if walks[push] <= _WALKS_A_PUSH:
            chosen.append(number)
    return chosen


def _compared(
    position: Position, options: Records, entrants: list[int], beliefs: Beliefs, budget: Budget
) -> ValuedLines:
    halving = _Halving(options, entrants, beliefs)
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
            ranking[codes[0]] = line, 1.0 if value == WON else min(value, 0.999)
    return list(ranking.values())
