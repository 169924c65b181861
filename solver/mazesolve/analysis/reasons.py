"""Why one move is better than another, as claims that can be checked under the rules.

A player *has a way* to a tile if it could push and walk there, were it to move on that board.
"""

from __future__ import annotations

from collections.abc import Iterator, Mapping
from dataclasses import dataclass
from enum import Enum, auto
from statistics import fmean
from typing import NamedTuple

from mazesolve.analysis.best_move import Option, options_of
from mazesolve.analysis.tactics import Threat
from mazesolve.engines.choice import Ranking
from mazesolve.engines.odds import MoveTable
from mazesolve.game.entries import Move
from mazesolve.game.hands import Hand
from mazesolve.game.squares import Square

# An estimated difference below this is within the error of the estimate.
NOISE = {"turns": 0.1, "rating": 1}
_NOTICEABLE = 0.05  # of a share of pushes, or of the unseen relics
_LATER_RIVAL = 0.5  # what a way is worth to a rival, if others push before it does
_UNLIKELY = 0.25  # a share of pushes, or of the unseen relics


class Gain(Enum):
    """What holds of the better move."""

    WINS = auto()  # within `turns` rounds against any defence; 0 is with this very move
    HOLDS_OUT = auto()  # the rivals can force a win in `turns` rounds, and no move delays it more
    MEETS = auto()  # it collects, gets home or reaches the target, on `places`
    CLOSES = auto()  # it leaves the rival `seat` no way to `places`, as some other push would
    HEMS_IN = auto()  # it leaves `seat` a way to under half of the unseen relics
    SECURES = auto()  # the ally `seat` has a way to `places` whatever the next push, if any
    LINES_UP = auto()  # the same, after most of those pushes
    SHORTEST = auto()  # it starts a plan of `turns`, and none is shorter
    STARTS = auto()  # it starts a plan of `turns`


class Flaw(Enum):
    """What holds of the worse move, and not of the better."""

    MISSES_WIN = auto()  # the better wins in `turns`, and no win as fast was found after this one
    LOSES = auto()  # the rivals can force a win in `turns` rounds
    OPENS = auto()  # it leaves the rival `seat` a way to `places`
    PASSES_UP = auto()  # it does not meet the goal on `places`
    LONGER = auto()  # every plan that starts with it takes at least `turns` more
    EXPOSES = auto()  # fewer of the next pushes leave the ally `seat` a way to `places`
    MISSES = auto()  # the same, and under a quarter of them do
    STALLS = auto()  # it meets the goal, but the next one is then unlikely to be a turn away
    STRANDS = auto()  # it leaves the ally `seat` a way to fewer unseen relics, after the next push
    FREES = auto()  # it leaves the rival `seat` a way to more unseen `relics`
    RATED_LOWER = auto()  # by the search, for nothing that shows in one turn


class Claim(NamedTuple):
    kind: Gain | Flaw
    seat: int = 0
    places: tuple[Square, ...] = ()  # of tiles before the move; any one of them will do
    turns: int = 0
    relics: tuple[float, float] = (0, 0)  # after the worse move, and after the better


class Suspicion(NamedTuple):
    """The likeliest hidden card of a rival."""

    place: Square
    chance: float

    @property
    def is_probable(self) -> bool:
        return self.chance > 0.5


@dataclass(frozen=True, slots=True)
class Reason:
    move: Move
    gains: tuple[Claim, ...]  # the weightiest first
    other: Move | None = None  # what the search compared it with
    flaw: Claim | None = None  # none if the two are about equal
    other_rating: float | None = None


class Comparison:
    """The best move of a ranking beside its other moves, which are given by their index."""

    def __init__(
        self, table: MoveTable, ranking: Ranking, suspicions: Mapping[int, Suspicion]
    ) -> None:
        self._table, self._position = table, table.position
        self._ranking, self._suspicions = ranking, suspicions
        self._candidates = ranking.best_first + ranking.compared
        self.options = options_of(table, ranking)
        self._best = self.options[0]

    def reason(self, index: int | None) -> Reason:
        if index is None:
            return Reason(self._best.move, self._gains(None))
        flaw = self._flaw(index)
        if flaw == Claim(Flaw.RATED_LOWER) and self.cost(index) is None:
            return self.reason(None)
        other = self.options[index]
        return Reason(self._best.move, self._gains(flaw), other.move, flaw, other.rating)

    def cost(self, index: int) -> float | None:
        """In the unit of the ranking; None if the budget gave no figure."""
        high, low = self._candidates[0].value, self._candidates[index].value
        return None if high is None or low is None else high - low

    def is_close(self, index: int) -> bool:
        """Whether the search cannot tell the move from the best."""
        if self.proven_flaw(self.options[index]):
            return False
        ends_alike = self.options[index].forced_win_in or self._best.forced_loss_in
        cost = self.cost(index)
        is_noise = cost is not None and cost <= self._noise(self.options[index])
        return is_noise or bool(ends_alike and self._table.rivals)

    def _noise(self, other: Option) -> float:
        """In a game that is all but decided every move costs little, but a card is still a card."""
        rating, met = self._best.rating, self._table.met
        if rating is not None and met[self._best.move] is not None and met[other.move] is None:
            return NOISE["rating"] * rating * (100 - rating) / 50**2
        return NOISE[self._ranking.unit] - 1e-9

    @property
    def _rounds_to_win(self) -> int:
        return 0 if self._position.play(self._best.move).is_over else self._best.forced_win_in or 0

    def _gains(self, flaw: Claim | None) -> tuple[Claim, ...]:
        best, table = self._best, self._table
        if best.forced_win_in and table.target is None and table.rivals:
            return (Claim(Gain.WINS, turns=self._rounds_to_win),)
        gains = [Claim(Gain.HOLDS_OUT, turns=best.forced_loss_in)] if best.forced_loss_in else []
        if (met := table.met[best.move]) is not None:
            gains.append(Claim(Gain.MEETS, self._position.to_move, (met,)))
        if self._position.play(best.move).is_over or best.forced_loss_in == 1:
            return tuple(gains)
        block = None if table.target is not None else self._block(flaw)
        progress = None if best.forced_loss_in else self._progress()
        return (*gains, *filter(None, (block, progress)))

    def _block(self, flaw: Claim | None) -> Claim | None:
        """The block that the other move lacks, or else the one that matters most."""
        if flaw is not None and flaw.kind is Flaw.OPENS:
            return flaw._replace(kind=Gain.CLOSES)
        blocks = []
        outlook = self._best.outlook
        for threat in outlook.threats:
            seat, weight = threat.seat, self._weight(threat)
            if threat.is_hidden and self._is_seen_through(seat):
                pushes = {move[:2]: move for move in self._table.met}.values()
                left, *usual = self._ways_to_suspected(seat, [self._best.move, *pushes])
                if not left and fmean(usual) > 0.5:
                    places: tuple[Square, ...] = (self._suspicions[seat].place,)
                    blocks.append((weight, Claim(Gain.CLOSES, seat, places)))
            elif threat in outlook.blocks and threat.is_stopped:
                kind = Gain.HEMS_IN if threat.is_hidden else Gain.CLOSES
                places = self._table.goal_after(seat, None).places
                blocks.append((weight, Claim(kind, seat, places)))
        return _weightiest(blocks)

    def _is_seen_through(self, seat: int) -> bool:
        return seat in self._suspicions and self._suspicions[seat].is_probable

    def _ways_to_suspected(self, seat: int, moves: list[Move]) -> list[float]:
        """For each move, 1 if it leaves `seat` a way to its likeliest card, and else 0."""
        hand = Hand((self._suspicions[seat].place,), self._position.hand_of(seat).left - 1)
        supposed = MoveTable(self._position.with_hand(seat, hand), self._table.target)
        return [*map(float, supposed.odds(moves, seat))]

    def _progress(self) -> Claim | None:
        best, table, shortest = self._best, self._table, self._ranking.shortest
        is_met = table.met[best.move] is not None
        if is_met and table.target is not None:
            return None
        plan = None
        if best.turns is not None and best.turns > 1:
            kind = Gain.SHORTEST if best.turns == shortest.lower_bound else Gain.STARTS
            plan = Claim(kind, turns=best.turns)
        if not table.rivals and plan and plan.turns > 2:
            return plan
        seat, places = table.next_ally[0], self._next_goal(best)
        is_waiting = seat != self._position.to_move and (self._position.players[seat].at,) == places
        if places and not is_waiting and (share := self._readiness(best)) > 0.5:
            return Claim(Gain.SECURES if share == 1 else Gain.LINES_UP, seat, places)
        return plan if plan and (plan.kind is Gain.SHORTEST or not table.rivals) else None

    def _flaw(self, index: int) -> Claim | None:
        other = self.options[index]
        if self.is_close(index):
            return None
        flaws = [*self._passed_up(other)]
        if not self._ends(other):
            flaws += [*self._own_flaws(index), *self._gifts(other)]
        shown, proven = _weightiest(flaws), self.proven_flaw(other)
        is_at_once = proven == Claim(Flaw.LOSES, turns=1) and shown and shown.kind is Flaw.OPENS
        return shown if is_at_once else proven or shown or Claim(Flaw.RATED_LOWER)

    def _ends(self, other: Option) -> bool:
        return any(self._position.play(option.move).is_over for option in (self._best, other))

    def proven_flaw(self, other: Option) -> Claim | None:
        best = self._best
        if not self._table.rivals:
            return None
        if best.forced_win_in and not 0 < (other.forced_win_in or 0) <= best.forced_win_in:
            return Claim(Flaw.MISSES_WIN, turns=self._rounds_to_win)
        if other.forced_loss_in and not 0 < (best.forced_loss_in or 0) <= other.forced_loss_in:
            return Claim(Flaw.LOSES, turns=other.forced_loss_in)
        return None

    def _passed_up(self, other: Option) -> Iterator[tuple[float, Claim]]:
        """Like every flaw, it comes with its weight, which is roughly in turns."""
        met = self._table.met[self._best.move]
        if met is not None and self._table.met[other.move] is None:
            yield 1, Claim(Flaw.PASSES_UP, self._position.to_move, (met,))

    def _own_flaws(self, index: int) -> Iterator[tuple[float, Claim]]:
        table, best, other = self._table, self._best, self.options[index]
        met = table.met[best.move]
        if best.turns is not None and (table.target is not None or not table.rivals):
            longer = self._candidates[index].plan.lower_bound - best.turns
            if longer > 0:
                yield 0.9, Claim(Flaw.LONGER, turns=longer)
        if table.target is not None and table.met[other.move] is not None:
            return
        seat, places, ready = table.next_ally[0], self._next_goal(other), self._readiness(other)
        if table.met[other.move] == met:
            kind = Flaw.MISSES if ready < _UNLIKELY else Flaw.EXPOSES
            yield (
                self._readiness(best) - ready,
                Claim(kind if places else Flaw.STRANDS, seat, places),
            )
        elif met is None and ready < _UNLIKELY:  # then to wait a turn may cost nothing
            yield _NOTICEABLE, Claim(Flaw.STALLS, seat, places)

    def _gifts(self, other: Option) -> Iterator[tuple[float, Claim]]:
        for kept, given in zip(self._best.outlook.threats, other.outlook.threats, strict=True):
            seat, weight = kept.seat, self._weight(kept)
            goal, more = self._table.goal_after(seat, None), given.near - kept.near
            if not kept.is_hidden:
                yield weight * more, Claim(Flaw.OPENS, seat, goal.places)
                continue
            chance = 0.0
            if seat in self._suspicions:
                place, chance = self._suspicions[seat]
                closed, opened = self._ways_to_suspected(seat, [self._best.move, other.move])
                yield weight * chance * (opened - closed), Claim(Flaw.OPENS, seat, (place,))
            unseen = sum(goal.chances.values())
            relics = given.near * unseen, kept.near * unseen
            yield weight * (1 - chance) * more, Claim(Flaw.FREES, seat, relics=relics)

    def _weight(self, threat: Threat) -> float:
        weight = 0.9 if threat.seat == self._table.rivals[0] else _LATER_RIVAL
        return weight * (5 if threat.would_win and not threat.is_hidden else 1)

    def _next_goal(self, option: Option) -> tuple[Square, ...]:
        table = self._table
        return table.goal_after(table.next_ally[0], table.met[option.move]).places

    def _readiness(self, option: Option) -> float:
        """How often the side's next goal is one turn away, after the next player's push."""
        return float(self._table.odds([option.move], *self._table.next_ally_soon)[0])


def _weightiest(claims: list[tuple[float, Claim]]) -> Claim | None:
    weight, claim = max(claims, key=lambda pair: pair[0], default=(0, None))
    return claim if weight >= _NOTICEABLE else None
