"""The chance to win after each move among rivals, by expectimax over the model of each player.

The tree grows one position at a time. Where the thinking player is to move and knows its card, a
position is worth its best move. Anywhere else it is worth the mean over the mover's cards and over
the moves that the model gives it, of which the likeliest are searched further. A move that is not
searched keeps the network's value.

The thinking player is taken to play as `best` does. Its real traits count only for the chances that
are shown, and for whether it may leave a card.
"""

from __future__ import annotations

import math
from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass
from functools import cache
from itertools import takewhile
from typing import NamedTuple, TypeVar

import numpy as np

from mazesolve.budget import Budget
from mazesolve.engines.evaluation import WORKSPACE, WORLD, workspace_for
from mazesolve.engines.reading import new_reading, prepared_world, read_world, weigh_moves_of
from mazesolve.game.dealing import deal
from mazesolve.game.entries import Move
from mazesolve.game.position import Position
from mazesolve.kernels import constants
from mazesolve.kernels.floats import exponential
from mazesolve.kernels.records import Float64s, Records, new_record
from mazesolve.kernels.search import (
    EXPANSION,
    TO_CHOOSE,
    TO_FORESEE,
    TO_GO_ON,
    TO_RATE,
    TO_READ,
    judge_listed,
    list_open_moves,
)
from mazesolve.kernels.turn import encode_move, packed, unpacked

MOST_LOOKS = 10_000  # the tree holds some 15 kB for each, and stops growing here

Numbers = TypeVar("Numbers", float, Float64s)

_NEGLIGIBLE, _SURE = 0.003, 1e-12  # chances
_LOG_OF_TWO = 0.6931471805599453


@cache
def load_kernels() -> None:
    """Before any clock runs. On a first run, another core compiles the listing meanwhile."""
    weigh_moves_of(new_record(WORKSPACE), np.zeros(1, WORLD))  # there are no moves to work on
    load_listing_kernel()


def load_listing_kernel() -> None:
    worlds = read_world(deal(players=2), new_reading())
    list_open_moves(new_record(WORKSPACE), worlds, TO_READ, False)


@dataclass(slots=True)
class _Node:
    """The position after a move. Its values are the thinking side's chance to win."""

    index: int  # of its move, among those of its parent
    move: int  # packed
    chance: float  # that its parent's mover makes this move
    estimate: float  # the network's
    value: float
    worlds: Records | None  # its own and its siblings', until it has been looked into
    place: int  # of its own among them
    children: Sequence[_Node] = ()
    forecast: float | None = None  # the mean estimate over all replies; None where we choose
    looks: int = 0
    is_open: bool = True  # there is more to look into


class _Scale(NamedTuple):
    """From chances among the players whom the search prepares for, to those among the real ones.

    The network's values of the moves are matched by rank. That keeps the search's order, where
    a shift of each move by itself would add the network's noise twice.
    """

    prepared: Float64s  # both are sorted
    real: Float64s

    def of(self, value: float) -> float:
        above = int(self.prepared.searchsorted(value))
        if 0 < above < len(self.prepared):
            (low, high), (real_low, real_high) = (each[above - 1 : above + 1] for each in self)
            return float(real_low + (real_high - real_low) * (value - low) / (high - low))
        end = -1 if above else 0
        odds = _odds(value) * _odds(self.real[end]) / _odds(self.prepared[end])
        return float(odds / (1 + odds))


class Search:
    """Moves are packed. `denial` is a tactic that the mover's side does without.

    Only a search that `compares` is ready to look into any move, however bad.
    """

    def __init__(
        self,
        position: Position,
        readings: Records,
        denial: str | None = None,
        *,
        compares: bool = False,
    ) -> None:
        self._position, self._no_wrap = position, denial == "wrap"
        self._works = workspace_for(position, ignores_rivals=denial == "block")
        self._expansions = new_record(EXPANSION)
        self._moves, self._found = self._works["moves"][0], self._expansions[0]
        self._branches, self._side, self._size = self._found["branches"], position.mover.side, 0
        seat, as_seen = position.to_move, read_world(position, readings)
        worlds = prepared_world(position, readings, as_seen)

        self._list(worlds, seat, TO_CHOOSE)
        count = int(self._moves["count"])
        self._codes: list[int] = self._moves["code"][:count].tolist()
        # One card a side is what the replies are worked out for. To look at them is to block.
        has_one_goal = not position.rules.free_order or not any(h.hidden for h in position.hands)
        can_deepen = has_one_goal and bool(position.goal_of(seat)) and denial != "block"
        most = count if compares else constants.ENTRANTS
        branches, best, work = self._judge(worlds, TO_CHOOSE, most * can_deepen)
        self.first_nodes = 2 * work  # the moves are valued once more below
        self._first = self._values_by_move()
        self._takes = (self._found["chances"][1 : 2 * count : 2] > 0.5) & bool(position.hand.left)
        self._card_worth = float(self._works["evaluator"]["viewpoint"]["card_worth"][0])
        self._nodes = {node.index: node for node in branches if best < 1}
        self._factors = _repeating_factors(position, self._codes)

        self._judge(as_seen, TO_RATE, 0)
        # A card is worth more to a player who may overlook it next turn, so it has its own scale.
        real = self._values_by_move()
        self._scales = [
            _Scale(np.sort(self._first[alike]), np.sort(real[alike]))
            for alike in (~self._takes, self._takes)
        ]
        self._common_surprise = 0.0  # in cards, over the moves that `deepen` has searched

    @property
    def stakes(self) -> float:
        """The share of the nodes that this move deserves: 1 in an even race for the last card.

        About half of all that a search gains in a duel comes once a player has one card left.
        """
        # A game may be open only for the real players.
        bests = self._first.max(), max(scale.real.max(initial=0) for scale in self._scales)
        suspense = max(0.0, *(4 * best * (1 - best) for best in bests))
        worth = self._card_worth * math.sqrt(2) / constants.CARD_WORTH
        share = math.sqrt(suspense * worth * worth * worth)
        return min(max(share, constants.LEAST_STAKES), 1.0)

    def deepen(self, budget: Budget) -> None:
        """Spend `budget` on the moves that may be best."""
        cards = self._in_cards(self._first * self._factors) + constants.CARD_IN_HAND * self._takes
        entrants, twins, handicaps = [*self._nodes][: constants.ENTRANTS], Counter[object](), []
        log_of_twin = _logarithm(constants.TWIN)
        for move in entrants:
            arrow, _, end, _ = unpacked(self._codes[move])
            handicaps.append(twins[arrow, end] * log_of_twin)
            twins[arrow, end] += 1
        claims = cards[entrants] / constants.HOPE + handicaps
        offsets = handicaps + self._takes[entrants] * (constants.CARD_IN_HAND / constants.HOPE)
        try:
            while entrants and claims.max() > -math.inf and self._may_go_on(budget):
                place = claims.argmax()
                node, factor = self._nodes[entrants[place]], self._factors[entrants[place]]
                self._look_below(node, 1, budget)
                claims[place] = self._claim(node, factor) + offsets[place]
        finally:  # Ctrl-C still gets an answer
            self._common_surprise = self._mean_surprise()

    def deepen_alike(self, codes: Sequence[int], best: int, budget: Budget) -> None:
        """Look into `codes` as often as into the move `best`, so that they can be compared."""
        leader, *others = (self._nodes.get(self._index(code)) for code in (best, *codes))
        waiting = [node for node in others if node and leader]
        while leader and waiting and self._may_go_on(budget):
            node = waiting.pop(0)
            if node.is_open and node.looks < leader.looks:
                self._look_below(node, 1, budget)
                waiting.append(node)

    def best_first(self) -> list[int]:
        values, is_untried = self._first.copy(), np.ones(len(self._codes))
        for move, node in self._nodes.items():
            values[move], is_untried[move] = node.value, not node.looks
        values *= self._factors
        cards = self._in_cards(values) + constants.CARD_IN_HAND * self._takes
        # If the moves that were searched have disappointed, so would the others.
        margin = constants.UNTRIED + max(0.0, -self._common_surprise)
        order = np.argsort(margin * is_untried - cards, kind="stable")
        # In a game that is as good as over, a card still counts for the score.
        is_free = self._takes[order] & (values[order] > values[order[0]] - _NEGLIGIBLE)
        is_free &= values[order] > values[order[0]] / 2  # but it is not worth the last hope
        # Nor is a card left for a move that only a better player could make pay.
        top, taking = order[0], order[self._takes[order].argmax()]
        if taking != top and self._chance(taking) > self._chance(top):
            is_free |= order == taking
        if self._first[top] < 1:
            order = np.concatenate([order[is_free], order[~is_free]])
        return [self._codes[move] for move in order.tolist()]

    def chance(self, code: int) -> float:
        """The chance to win after the move, if all go on as they are said or seen to play.

        In a duel the search flatters every move, since its replies are looser than real ones.
        That leaves their order as it is, but would add two points to a rating.
        """
        is_duel = len(self._position.players) == 2
        return self._chance(self._index(code), max(0.0, self._common_surprise) * is_duel)

    def expected_play(self, code: int) -> list[int]:
        """The likeliest line after the move, as far as it was searched."""
        node, line = self._nodes.get(self._index(code)), []
        while node and node.children:
            is_ours = node.forecast is None
            node = (
                max(node.children, key=lambda child: child.value) if is_ours else node.children[0]
            )
            line.append(node.move)
        return line

    def _mean_surprise(self) -> float:
        """In cards: how much better the searched moves look than the network took them to be."""
        tried = [node for node in self._nodes.values() if node.looks]
        rises = [self._in_cards(node.value) - self._in_cards(node.estimate) for node in tried]
        return math.fsum(rises) / max(len(rises), 1)

    def _chance(self, move: int, flattery: float = 0.0) -> float:
        """`flattery` is how many cards to take off, if the move has been searched."""
        node = self._nodes.get(move)
        value = node.value if node else self._first[move]
        if flattery and node and node.looks:
            value /= value + (1 - value) * exponential(flattery * self._card_worth)
        scale = self._scales[int(self._takes[move])]
        return 1.0 if value == 1 else float(scale.of(value) * self._factors[move])

    def _index(self, code: int) -> int:
        arrow, tile, end, _ = unpacked(code)
        return self._codes.index(packed(arrow, tile, end, end))

    def _may_go_on(self, budget: Budget) -> bool:
        return self._size < MOST_LOOKS and budget.next_slice(1) > 0

    def _in_cards(self, values: Numbers) -> Numbers:
        return _logarithm(_odds(values)) / self._card_worth

    def _claim(self, node: _Node, factor: float = 1.0) -> float:
        """The log of a move's claim to the next look. Good moves with few looks have the most."""
        if not node.is_open:
            return -math.inf
        waiting = _logarithm(constants.SECOND_LOOK / node.looks) if node.looks else 0
        return self._in_cards(node.value * factor) / constants.HOPE + waiting

    def _look_below(self, node: _Node, depth: int, budget: Budget) -> None:
        """Look into one more position at or below `node`, and back its value up."""
        if node.worlds is not None:
            self._look_into(node, node.worlds[node.place : node.place + 1], depth, budget)
        else:
            open_children = [child for child in node.children if child.is_open]
            claim = self._claim if node.forecast is None else _share_of_looks
            self._look_below(max(open_children, key=claim), depth + 1, budget)
        if node.forecast is None:
            deeper = max((child.value for child in node.children), default=1.0)
        else:
            deeper = _mean_value(node.forecast, node.children)
        node.value = node.estimate + constants.TRUST * (deeper - node.estimate)
        node.looks += 1
        node.is_open = any(child.is_open for child in node.children)

    def _look_into(self, node: _Node, worlds: Records, depth: int, budget: Budget) -> None:
        position, side = self._position, self._side
        seat = (position.to_move + depth) % len(position.players)
        purpose = own_purpose(worlds, side) if seat == position.to_move else TO_FORESEE
        chooses = purpose == TO_GO_ON
        self._list(worlds, seat, purpose)
        most = constants.OWN_BRANCHES if chooses else constants.OTHERS_BRANCHES
        children, value, work = self._judge(worlds, purpose, most)
        budget.spent += work
        if not chooses:
            node.forecast = value
        elif value == 1:
            children = []  # it wins at once
        node.children, node.worlds = children, None
        self._size += 1

    def _list(self, worlds: Records, seat: int, purpose: int) -> None:
        no_wrap = self._no_wrap and self._position.players[seat].side == self._side
        list_open_moves(self._works, worlds, purpose, no_wrap)

    def _judge(self, worlds: Records, purpose: int, most: int) -> tuple[list[_Node], float, int]:
        """Up to `most` nodes after the listed moves, the world's value, and the work it took."""
        children = np.empty(most, WORLD)
        work, found, whole = judge_listed(
            self._works, self._expansions, worlds, children, purpose, self._side
        )
        branches = [
            _Node(int(outcome) // 2, int(code), chance, value, value, children, place)
            for place, (outcome, code, chance, value) in enumerate(self._branches[:found].tolist())
        ]
        return branches, whole, work

    def _values_by_move(self) -> Float64s:
        """The mean over the two outcomes of each move, which differ only if the card is hidden."""
        chances, values = (
            self._found[field][: 2 * len(self._codes)] for field in ("chances", "values")
        )
        weighted = chances * values
        means: Float64s = (weighted[::2] + weighted[1::2]) / (chances[::2] + chances[1::2])
        return means


def own_purpose(worlds: Records, side: int) -> int:
    """For a later turn of the thinking side: it can choose only while it knows its goal."""
    state = worlds["state"][0]
    return TO_GO_ON if state["cards"][side] or not state["left"][side] else TO_FORESEE


def _mean_value(forecast: float, children: Sequence[_Node]) -> float:
    """Replies are much alike, so the surprises after some tell a part of those after the rest."""
    searched = [child for child in children if child.looks]
    if not searched:
        return forecast
    rest = 1 - math.fsum([child.chance for child in searched])
    shared = constants.ALIKE * rest / len(searched)
    surprises = [(child.chance + shared) * (child.value - child.estimate) for child in searched]
    # What is shared is a guess, and must never make a win or a loss look certain.
    return min(max(forecast + math.fsum(surprises), forecast / 10), 1 - (1 - forecast) / 10)


def _share_of_looks(node: _Node) -> float:
    return node.chance * (constants.DEEPER / node.looks if node.looks else 1)


def _odds(chance: Numbers) -> Numbers:
    return (chance + _SURE) / (1 - chance + _SURE)


def _logarithm(number: Numbers) -> Numbers:
    """To six digits. The last bits of `np.log` and `math.log` depend on the processor."""
    mantissa, exponent = math.frexp(number) if isinstance(number, float) else np.frexp(number)
    ratio = (mantissa - 1) / (mantissa + 1)
    square = ratio * ratio
    series = 1 + square * (1 / 3 + square * (1 / 5 + square * (1 / 7 + square / 9)))
    logarithm: Numbers = 2 * ratio * series + exponent * _LOG_OF_TWO
    return logarithm


def _repeating_factors(position: Position, codes: list[int]) -> Float64s:
    """For each move: what marks it down, if its position has come since a card was last taken."""
    factors = np.ones(len(codes))
    for seen in takewhile(lambda seen: not seen.took, reversed(position.past)):
        earlier, arrow = seen.before, seen.before.last_slide
        is_turn = (earlier.to_move - 1) % len(position.players) == position.to_move
        if not is_turn or arrow not in position.open_arrows:
            continue
        tile = earlier.board[arrow]
        if (
            tile in position.board.spare.rotations
            and position.board.pushed(arrow, tile).tiles[:-1] == earlier.board.tiles[:-1]
        ):
            code = encode_move(position, Move(arrow, tile, earlier.players[position.to_move].at))
            factors[np.equal(codes, code)] *= constants.REPEATING
    return factors
