"""Telling luck from play. Play is what the graded moves cost, and luck is the rest."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import asdict, dataclass
from typing import Any

from mazesolve.analysis.grading import GradedMove
from mazesolve.budget import Budget
from mazesolve.engines.shortest import finishing_plan
from mazesolve.game.entries import Entry, Move
from mazesolve.game.position import Position
from mazesolve.game.rules import Conditions

_NODES_A_POSITION = 2_000_000  # a standard deal needs about a hundred


@dataclass(frozen=True, slots=True, kw_only=True)
class Account:
    """The sum for solitaire: slides + still_needed = par + bad_play + bad_luck + corrections."""

    slides: int
    still_needed: int  # at best; 0 once the game is over
    par: int  # with the slides that were made before the record starts
    bad_play: int  # the costs of the moves, rounded, as far as the game went over par
    bad_luck: int
    corrections: int  # what news from the table changed
    proven: bool  # every figure rests on a proven par

    def to_dict(self) -> dict[str, Any]:
        return asdict(self)


@dataclass(frozen=True, slots=True)
class WonBy:
    """The points by which the winner's chance rose from its first turn to 100."""

    play: float  # its share of what the others' moves cost them, less what its own cost
    luck: float

    def to_dict(self) -> dict[str, Any]:
        return {"play": round(self.play, 1), "luck": round(self.luck, 1)}


def total_cost(moves: Sequence[GradedMove]) -> float:
    return sum(move.grading.cost or 0 for move in moves)


def won_by(moves: Sequence[GradedMove], end: Position) -> WonBy | None:
    """None unless the game is won, and most moves of every side have a rating."""
    if end.finished_by is None or end.is_solitaire:
        return None
    by_side = [[m for m in moves if m.view.mover.side == side] for side in range(len(end.hands))]
    if not all(2 * sum(m.rating is not None for m in own) > len(own) for own in by_side):
        return None
    own = by_side.pop(end.players[end.finished_by].side)
    play = sum(map(total_cost, by_side)) / len(by_side) - total_cost(own)
    start = next(m.rating + (m.grading.cost or 0) for m in own if m.rating is not None)
    return WonBy(play, 100 - start - play)


def account_for(
    positions: Sequence[Position],
    entries: Sequence[Entry],
    cost: float | None,
    conditions: Conditions,
) -> Account | None:
    """None if a card never came to light, a slide was not counted, or no way was found.

    `positions` are those of `with_hindsight`, and `cost` is that of all the moves. It is None in
    a puzzle, whose open cards leave nothing to luck.
    """
    if any(position.hand.hidden or position.slides_unknown for position in positions):
        return None
    fewest = _FewestSlides(conditions)
    try:
        at_the_end = after = fewest(positions[-1])
        corrections = 0
        for position, entry in zip(positions[-2::-1], entries[::-1], strict=True):
            before = fewest(position)
            if isinstance(entry, Move):
                before = min(before, after)  # out of budget, the game may be the best line
            else:
                corrections += after - before
            after = before
    except _NoWayError:
        return None
    over_par = at_the_end - after - corrections
    bad_play = over_par if cost is None else min(over_par, int(cost + 0.5))
    return Account(
        slides=positions[-1].slides_made,
        still_needed=at_the_end - positions[-1].slides_made,
        par=after,
        bad_play=bad_play,
        bad_luck=over_par - bad_play,
        corrections=corrections,
        proven=fewest.all_proven,
    )


class _NoWayError(Exception):
    pass


class _FewestSlides:
    """The length of the whole game, if it is played perfectly from a position on."""

    def __init__(self, conditions: Conditions) -> None:
        self._conditions = conditions
        self.all_proven = True

    def __call__(self, position: Position) -> int:
        budget = Budget(None, None, default_nodes=_NODES_A_POSITION)
        plan = finishing_plan(position, budget, self._conditions)
        if plan.turns is None:
            raise _NoWayError
        self.all_proven &= plan.proven
        return position.slides_made + plan.turns
