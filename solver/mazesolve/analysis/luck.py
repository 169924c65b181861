"""A game of solitaire beside its par, and where the extra slides went.

With every card known, each position has a fewest number of slides to the end. A move that does not
lower it by one loses slides, and these losses add up to the slides over par. A loss is bad play as
far as the move that was better by what the player knew would have avoided it. The rest is bad luck.
"""

from collections.abc import Mapping, Sequence
from dataclasses import asdict, dataclass
from typing import Any

from mazesolve.budget import Budget
from mazesolve.engines.shortest import finishing_plan
from mazesolve.game.entries import Entry, Move
from mazesolve.game.position import Position
from mazesolve.game.rules import Conditions

_NODES_A_POSITION = 2_000_000  # for each position; a standard deal needs about a hundred


@dataclass(frozen=True, slots=True, kw_only=True)
class Account:
    """slides + still_needed = par + bad_play + bad_luck + corrections."""

    slides: int
    still_needed: int  # at best; 0 once the game is over
    par: int  # with the slides that were made before the record starts
    bad_play: int
    bad_luck: int
    corrections: int  # what news from the table changed
    proven: bool  # every figure rests on a proven par

    def to_dict(self) -> dict[str, Any]:
        return asdict(self)


def account_for(
    positions: Sequence[Position],
    entries: Sequence[Entry],
    better: Mapping[int, Move],
    conditions: Conditions,
) -> Account | None:
    """None if a card never came to light, or if no way to the end was found.

    `positions` are those of `with_hindsight`, and `better` has the better moves by entry.
    """
    if any(position.hand.hidden for position in positions):
        return None
    distance = _Distance(conditions)
    try:
        still_needed = after = distance(positions[-1])
        lost = {"bad_play": 0, "bad_luck": 0, "corrections": 0}
        for index in reversed(range(len(entries))):
            position, before = positions[index], distance(positions[index])
            if isinstance(entries[index], Move):
                before = min(before, after + 1)  # out of budget, the game may be the best line
                at_best = distance(position.play(better[index])) if index in better else after
                avoidable = max(0, after - max(at_best, before - 1))
                lost["bad_play"] += avoidable
                lost["bad_luck"] += after + 1 - before - avoidable
            else:
                lost["corrections"] += after - before
            after = before
    except _NoWayError:
        return None
    return Account(
        slides=positions[-1].slides_made,
        still_needed=still_needed,
        par=positions[0].slides_made + after,
        bad_play=lost["bad_play"],
        bad_luck=lost["bad_luck"],
        corrections=lost["corrections"],
        proven=distance.all_proven,
    )


class _NoWayError(Exception):
    pass


class _Distance:
    """The fewest slides from a position to the end."""

    def __init__(self, conditions: Conditions) -> None:
        self._conditions = conditions
        self.all_proven = True

    def __call__(self, position: Position) -> int:
        budget = Budget(None, None, default_nodes=_NODES_A_POSITION)
        plan = finishing_plan(position, budget, self._conditions)
        if plan.turns is None:
            raise _NoWayError
        self.all_proven &= plan.proven
        return plan.turns
