"""Solitaire par: the fewest slides that finish a deal whose cards are known."""

from __future__ import annotations

from collections.abc import Callable, Iterable
from dataclasses import dataclass
from typing import Any, NamedTuple

from mazesolve.budget import Budget, Interrupted
from mazesolve.engines.plan import Plan
from mazesolve.errors import MazeError, quoted
from mazesolve.game.entries import Move
from mazesolve.game.position import Position
from mazesolve.game.rules import NO_CONDITIONS, Conditions
from mazesolve.game.scoring import solitaire_score
from mazesolve.game.squares import Square, parse_arrows
from mazesolve.notebook import ShownInNotebooks

ENGINES = {"search": ("search",), "cpsat": ("cpsat",), "both": ("search", "cpsat")}


class EnginesDisagreeError(RuntimeError):
    """The two engines contradict each other, so one of them has a fault."""


class EngineRun(NamedTuple):
    """What one engine found."""

    engine: str
    plan: Plan
    seconds: float


@dataclass(frozen=True, slots=True)
class Par(ShownInNotebooks):
    """The answer of `par`. Its figures count the slides from `position` on."""

    position: Position
    engine: str
    runs: tuple[EngineRun, ...]

    @property
    def line(self) -> tuple[Move, ...]:
        shortest: tuple[Move, ...] = ()
        for run in self.runs:
            if run.plan.moves and not 0 < len(shortest) <= len(run.plan.moves):
                shortest = run.plan.moves
        return shortest

    @property
    def par(self) -> int | None:
        """The length of the best line found."""
        return len(self.line) if any(run.plan.moves is not None for run in self.runs) else None

    @property
    def lower_bound(self) -> int:
        return max(run.plan.lower_bound for run in self.runs)

    @property
    def proven(self) -> bool:
        return self.par == self.lower_bound

    @property
    def impossible(self) -> bool:
        return any(run.plan.impossible for run in self.runs)

    @property
    def total_slides(self) -> int | None:
        """The slides of the whole game, with those already made."""
        return None if self.par is None else self.position.slides_made + self.par

    @property
    def score(self) -> int | None:
        total = self.total_slides
        return None if total is None else solitaire_score(self.position.rules, total)

    @property
    def within_limit(self) -> bool | None:
        """Whether the game can end under the slide limit; None if the bounds leave that open."""
        slides_allowed = self.position.rules.slide_limit - 1 - self.position.slides_made
        if self.impossible or self.lower_bound > slides_allowed:
            return False
        return True if self.par is not None and self.par <= slides_allowed else None

    @property
    def nodes(self) -> int:
        return sum(run.plan.nodes for run in self.runs)

    @property
    def seconds(self) -> float:
        return sum(run.seconds for run in self.runs)

    def to_dict(self) -> dict[str, Any]:
        return {
            "par": self.par,
            "lower_bound": self.lower_bound,
            "proven": self.proven,
            "impossible": self.impossible,
            "line": [str(move) for move in self.line],
            "score": self.score,
            "total_slides": self.total_slides,
            "within_limit": self.within_limit,
            "engine": self.engine,
            "nodes": self.nodes,
            "seconds": round(self.seconds, 6),
        }


def par(
    position: Position,
    *,
    engine: str = "search",
    nodes: int | None = None,
    seconds: float | None = None,
    without_arrows: str | Iterable[str | Square] = (),
    no_wrap: bool = False,
) -> Par:
    """The fewest slides for all the cards and home, or the best line and bound in the budget.

    `engine` is "search", "cpsat" or "both"; each engine gets the whole budget. `without_arrows`
    closes arrows, as in "b1,g4", and `no_wrap` forbids pushing the pawn off the edge.
    """
    if engine not in ENGINES:
        raise MazeError(f"no engine {quoted(str(engine))}; the engines are {', '.join(ENGINES)}")
    _check_solitaire(position)
    conditions = NO_CONDITIONS
    if without_arrows or no_wrap:
        conditions = Conditions(without_arrows=parse_arrows(without_arrows), no_wrap=no_wrap)
    runs: tuple[EngineRun, ...] = ()
    for name in ENGINES[engine]:
        solve, default_nodes = _load_engine(name)
        budget = Budget(nodes, seconds, default_nodes=default_nodes)
        try:
            runs += (EngineRun(name, solve(position, budget, conditions), budget.elapsed),)
        except Interrupted as stop:
            runs += (EngineRun(name, stop.result, budget.elapsed),)
            raise Interrupted(Par(position, engine, runs)) from None
    answer = Par(position, engine, runs)
    return _checked(answer) if len(runs) > 1 else answer


def _check_solitaire(position: Position) -> None:
    if not position.is_solitaire:
        raise MazeError(
            f"par is for one player, and this position has {len(position.players)}; "
            "best-move plays against rivals"
        )
    if position.hand.hidden:
        raise MazeError(
            f"par needs the order of the cards, and {position.hand.hidden} of them are hidden; "
            "list them all under cards, or ask best-move"
        )


def _load_engine(name: str) -> tuple[Callable[[Position, Budget, Conditions], Plan], int]:
    """An engine and its default nodes. Each is slow to import, so only one that runs is loaded."""
    if name == "cpsat":
        from mazesolve.engines.cpsat import solving

        return solving.solve, solving.CPSAT_NODES
    from mazesolve.engines import shortest

    return shortest.finishing_plan, shortest.PAR_NODES


def _checked(answer: Par) -> Par:
    if answer.par is not None and (answer.impossible or answer.par < answer.lower_bound):
        claims = "; ".join(
            f"{name} proves it impossible"
            if plan.impossible
            else f"{name} has a line of {plan.turns} and a lower bound of {plan.lower_bound}"
            for name, plan, _ in answer.runs
        )
        raise EnginesDisagreeError(f"the engines disagree, which is a fault in mazesolve: {claims}")
    return answer
