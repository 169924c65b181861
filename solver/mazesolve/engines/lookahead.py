"""The chance to win after each move among rivals: a first look, then down the likeliest lines.

A move's chance starts as the evaluation's. Looking one turn further down a line gives a second
opinion on that line, and the difference is added to the move, in proportion to how likely the line
is. The next line to look at is always the likeliest of a move that may still be the best.
"""

import heapq
import math
from collections import Counter
from collections.abc import Sequence
from functools import cache
from itertools import count, takewhile
from typing import Any, NamedTuple

import numpy as np

from mazesolve.budget import Budget
from mazesolve.engines.evaluation import look, mode_of, new_desk, weights, world_of
from mazesolve.game.dealing import deal
from mazesolve.game.entries import Move
from mazesolve.game.position import Position
from mazesolve.kernels.beliefs import WORLD, Worlds
from mazesolve.kernels.bitboard import bits_of
from mazesolve.kernels.evaluation import JUDGE
from mazesolve.kernels.lookahead import (
    FORECAST,
    LEAST_ODDS,
    MOST_BRANCHES,
    POLICY,
    RATINGS,
    SCORES,
    judge_listed,
    list_open_moves,
    play_scored,
)
from mazesolve.kernels.replies import EVERY_MOVE, MOVES, NO_MOVE
from mazesolve.kernels.turn import encode_move, packed, unpacked

_TRUST = 0.6  # in each further turn's opinion
_HOPE = 0.2  # a move this many cards behind the best gets 1/e of its attention
_TWIN = 0.7  # the attention to a move, beside that to the same one with the spare turned better
_UNTRIED = 0.15  # in cards: a move must be this much better than one that has been looked into
_ENTRANTS = 80
_MOST_WAITING = 4000  # lines of one move; beyond that, the less likely half is dropped
_REPEATING = 0.8  # the factor of a move's chance, for each time that its position has come before
_LEAST_WEIGHT = 1e-4  # of a line that is worth a look
_NEGLIGIBLE, _SURE = 0.003, 1e-12  # chances
_OUTLOOK = ("forecast", "branch_count", "branch_moves", "branch_odds", "branch_chances")


@cache
def load_kernels() -> None:
    """Before any clock runs. On a first run, another core compiles the listing meanwhile."""
    desk = np.zeros(1, POLICY), np.zeros(1, JUDGE), np.zeros(1, MOVES)
    worlds = world_of(deal(players=2))
    judge_listed(*desk, worlds, LEAST_ODDS, SCORES, 0)
    list_open_moves(desk[2], worlds, NO_MOVE, False)
    play_scored(desk[0], desk[2], worlds, 0)


def load_listing_kernel() -> None:
    list_open_moves(np.zeros(1, MOVES), world_of(deal(players=2)), NO_MOVE, False)


class _Line(NamedTuple):
    """A position that is waiting to be looked into. Lines compare likeliest first."""

    minus_weight: float  # its odds, times the trust in a look so deep
    number: int
    chance: float
    world: bytes  # empty for the move itself, until it is needed
    codes: tuple[int, ...]


class Lookahead:
    """Moves are packed. `denial` is a tactic that the mover's side does without."""

    def __init__(self, position: Position, worlds: Worlds, denial: str | None = None) -> None:
        self._position, self._no_wrap = position, denial == "wrap"
        network = weights()[mode_of(position)]
        self._root, self._desk = new_desk(network), new_desk(network)
        policies, judges, lists = self._root
        judges["no_block"] = denial == "block"
        self.first_nodes = look(self._root, worlds, EVERY_MOVE, LEAST_ODDS, self._no_wrap, RATINGS)
        size = int(lists["count"][0])
        self._codes: list[int] = lists["code"][0, :size].tolist()
        self._first = policies["chances"][0, :size]
        self._factors = _REPEATING ** _repetitions(position, self._codes)
        self._chances = self._first.copy()
        goal = position.goal_of(position.to_move)
        self._takes = lists["touched"][0, :size] & bits_of(goal if position.hand.left else ()) != 0
        self._card_worth = float(judges["card_worth"][0])
        self._looks = np.zeros(size, np.int64)
        self._waiting: dict[int, list[_Line]] = {}
        self._numbers = count()
        self._deepest: dict[int, _Line] = {}
        self._worlds = np.empty(1 + MOST_BRANCHES, WORLD)  # the one looked into, and its branches
        # NumPy copies a record field by field, which would take a tenth of the time.
        self._world_bytes = [row.data for row in self._worlds[:, None].view(np.uint8)]
        self._outlook = [self._desk[0][field][0, ...] for field in _OUTLOOK]
        self._root_bytes = worlds.view(np.uint8).tobytes()

        # One card a side is what the replies are worked out for. To look at them is to block.
        has_one_goal = not position.rules.free_order or not any(h.hidden for h in position.hands)
        self._can_deepen = (
            has_one_goal and bool(goal) and denial != "block" and self._first.max() < 1
        )

    def deepen(self, budget: Budget) -> None:
        """Spend `budget` on the moves that may be best."""
        entrants = np.argsort(-self._first * self._factors, kind="stable")[:_ENTRANTS]
        entrants, twins, shares = entrants.tolist(), Counter[tuple[int, int]](), []
        for move in entrants:
            arrow, _, end, _ = unpacked(self._codes[move])
            shares.append(twins[arrow, end] * math.log(_TWIN))
            twins[arrow, end] += 1
        # The log of each move's claim to the next look.
        claims = self._in_cards(entrants) / _HOPE + shares
        while self._can_deepen and budget.next_slice(1):
            place = claims.argmax()
            if claims[place] == -math.inf:
                break
            weight = self._look_into(entrants[place], budget)
            hope = self._in_cards(entrants[place]) / _HOPE + shares[place]
            claims[place] = hope + math.log(weight) if weight else -math.inf

    def deepen_alike(self, codes: Sequence[int], best: int, budget: Budget) -> None:
        """Look into `codes` as often as into the move `best`, so that they can be compared."""
        moves, wanted = [*map(self._index, codes)], self._looks[self._index(best)]
        while moves and self._can_deepen and budget.next_slice(1):
            move = moves.pop(0)
            if self._looks[move] < wanted and self._look_into(move, budget):
                moves.append(move)

    def best_first(self) -> list[int]:
        every = np.arange(len(self._codes))
        cards = self._in_cards(every) - _UNTRIED * (self._looks == 0)
        order, chances = np.argsort(-cards, kind="stable"), self._chances * self._factors
        # In a game that is as good as over, a card still counts for the score.
        is_free = self._takes[order] & (chances[order] > chances[order[0]] - _NEGLIGIBLE)
        is_free &= self._first[order] > self._first[order[0]] / 100  # but not a loss at once
        if self._first[order[0]] < 1:
            order = np.concatenate([order[is_free], order[~is_free]])
        return [self._codes[move] for move in order.tolist()]

    def chance(self, code: int) -> float:
        move = self._index(code)
        return float(min(max(self._chances[move], 0), 1) * self._factors[move])

    def cards_behind(self, code: int) -> float:
        """How much worse than the best the move looks, in cards."""
        cards = self._in_cards(slice(None))
        return float(cards.max() - cards[self._index(code)])

    def expected_play(self, code: int) -> tuple[int, ...]:
        """The last line that was looked into after the move. With open cards it is the only one."""
        line = self._deepest.get(self._index(code))
        return line.codes if line else ()

    def _index(self, code: int) -> int:
        arrow, tile, end, _ = unpacked(code)
        return self._codes.index(packed(arrow, tile, end, end))

    def _in_cards(self, moves: Any) -> Any:
        chance = np.minimum(np.maximum(self._chances[moves], self._first[moves] * 0.01), 1 - _SURE)
        chance = chance * self._factors[moves] + 1e-300
        return np.log(chance / (1 - chance)) / self._card_worth

    def _look_into(self, move: int, budget: Budget) -> float:
        """Take the likeliest line after `move`. Returns the weight of the next, or 0 for none."""
        if move not in self._waiting:
            self._waiting[move] = [_Line(-_TRUST, 0, self._first[move], b"", ())]
        if not (waiting := self._waiting[move]):
            return 0
        line = self._deepest[move] = heapq.heappop(waiting)
        worlds, side = self._worlds, self._position.mover.side
        self._world_bytes[0][:] = line.world or self._root_bytes
        if not line.world:
            play_scored(self._root[0], self._root[2], worlds, move)
        no_wrap = self._no_wrap and int(worlds["sides"][0, worlds["mover"][0]]) == side
        budget.spent += look(self._desk, worlds, NO_MOVE, LEAST_ODDS, no_wrap, FORECAST, side)
        forecast, found, *branches = (field.tolist() for field in self._outlook)
        self._chances[move] -= line.minus_weight * (forecast - line.chance)
        self._looks[move] += 1

        for room, code, odds, chance in zip(
            self._world_bytes[1 : 1 + found], *branches, strict=False
        ):
            weight, world = line.minus_weight * odds * _TRUST, room.tobytes()
            if -weight > _LEAST_WEIGHT:
                child = _Line(weight, next(self._numbers), chance, world, (*line.codes, code))
                heapq.heappush(waiting, child)
        if len(waiting) > _MOST_WAITING:
            waiting[:] = sorted(waiting)[: _MOST_WAITING // 2]
        return -waiting[0].minus_weight if waiting else 0


def _repetitions(position: Position, codes: list[int]) -> Any:
    """For each move, how often its position has come before, since a card was last taken."""
    times = np.zeros(len(codes))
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
            times[np.equal(codes, code)] += 1
    return times
