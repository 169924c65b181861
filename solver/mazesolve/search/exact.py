"""One run of the compiled search for a shortest plan: setting it up, and reading its answer."""

from __future__ import annotations

from collections.abc import Iterator
from contextlib import contextmanager

from mazesolve.errors import MazeError
from mazesolve.game import turn
from mazesolve.game.entries import Move
from mazesolve.game.position import Position
from mazesolve.game.rules import Conditions, Rules
from mazesolve.game.squares import ARROWS, Square
from mazesolve.game.tiles import Tile
from mazesolve.kernels.bitboard import INDEX_OF, PLACE_AT, bits_of, maze_of
from mazesolve.kernels.plans.nodes import (
    FOUND,
    GAVE_UP,
    IDLE,
    MAX_GOALS,
    MAX_TURNS,
    SEARCHING,
    Workspace,
    new_workspace,
)
from mazesolve.kernels.plans.whole import search
from mazesolve.kernels.state import unpacked
from mazesolve.search.goals import Goals

_idle_workspaces: list[Workspace] = []


@contextmanager
def workspace() -> Iterator[Workspace]:
    """Lend a workspace, since making one takes longer than most searches."""
    try:
        work = _idle_workspaces.pop()
    except IndexError:
        work = new_workspace()
    yield work
    _idle_workspaces.append(work)


def set_task(
    work: Workspace, goal_count: int, pooled: int, rules: Rules, conditions: Conditions
) -> None:
    if goal_count > MAX_GOALS:
        raise MazeError(f"a line has at most {MAX_GOALS} goals, not {goal_count}")
    task = work.tasks[0]
    task["goal_count"], task["pooled"], task["most_turns"] = goal_count, pooled, MAX_TURNS
    task["arrows"] = ~_arrow_bits(*conditions.without_arrows)
    task["allow_reverse"], task["no_wrap"] = rules.allow_reverse, conditions.no_wrap
    task["shunned"], task["status"] = 0, IDLE


def _arrow_bits(*arrows: Square) -> int:
    return sum(1 << ARROWS.index(arrow) for arrow in arrows)


class ExactSearch:
    """The search for at least one goal, in a game that is not over."""

    def __init__(
        self, work: Workspace, position: Position, goals: Goals, conditions: Conditions
    ) -> None:
        set_task(work, goals.total, goals.needed, position.rules, conditions)
        self._task = work.tasks[0]
        self._task["goals"][goals.needed : goals.total] = [INDEX_OF[p] for p in goals.ordered]
        if goals.aside and _wins_at_home(position):
            self._task["shunned"] = bits_of([position.mover.home])
        self._arguments = (
            work,
            maze_of(position.board),
            bits_of([position.mover.at]),
            bits_of(turn.barred_squares(position)),
            bits_of(goals.pooled) if goals.needed else 0,
            _arrow_bits(*position.open_arrows),
        )
        self.run(0)  # loads or compiles the kernel

    def run(self, more_nodes: int) -> None:
        search(*self._arguments, more_nodes)

    def stop_beyond(self, turns: int) -> None:
        """Do not look for a line longer than `turns`."""
        self._task["most_turns"] = min(turns, self._task["most_turns"])
        if self.is_open and self.lower_bound > turns:
            self._task["status"] = GAVE_UP

    @property
    def is_open(self) -> bool:
        return bool(self._task["status"] == SEARCHING)

    @property
    def has_found(self) -> bool:
        return bool(self._task["status"] == FOUND)

    @property
    def lower_bound(self) -> int:
        return int(self._task["turns"])

    @property
    def nodes(self) -> int:
        return int(self._task["nodes"])

    def steps(self) -> list[tuple[Move, Square]] | None:
        """The moves found, each with the place of the goal that it meets, if it meets one."""
        if not self.has_found:
            return None
        line = map(unpacked, self._task["line"][: self.lower_bound].tolist())
        return [
            (Move(ARROWS[arrow], Tile(tile), PLACE_AT[end]), PLACE_AT[met])
            for arrow, tile, end, met in line
        ]


def _wins_at_home(position: Position) -> bool:
    mover = position.mover
    partners = [p for p in position.players if p.side == mover.side and p is not mover]
    return position.hand.left == 0 and all(partner.at == partner.home for partner in partners)
