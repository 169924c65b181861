"""Shortest plans for one answer: the best of all, and the best that start in different ways."""

from collections.abc import Iterator, Sequence
from functools import cached_property

from mazesolve.budget import Budget, Interrupted
from mazesolve.game.entries import Move
from mazesolve.game.rules import Conditions
from mazesolve.plan import Plan
from mazesolve.search.effort import Effort
from mazesolve.search.goals import Goals, all_goals, next_goal, tile_goal
from mazesolve.search.shortest import shortest_plan
from mazesolve.search.survey import Survey

DEFAULT_NODES = 10_000_000
_BEST_SHARE, _RANKING_SHARE, _ASIDE_SHARE = 0.6, 0.15, 0.02  # of the effort
_MOST_WASTE = 2  # moves that waste more turns than this are not told apart


class Planner:
    """The goal is the target; or all listed cards in solitaire; or else the next card, or home."""

    def __init__(self, survey: Survey, effort: Effort) -> None:
        self._survey = survey
        self._effort = effort
        self._starting_with: dict[Move, Plan] = {}
        position = survey.position
        if survey.target is not None:
            self.goals = tile_goal(survey.target)
        elif position.is_solitaire:
            self.goals = all_goals(position)
        else:
            self.goals = next_goal(position) or Goals()

    @property
    def decides(self) -> bool:
        """Whether the best move is the start of a shortest plan, whatever else it does."""
        survey = self._survey
        return self.goals.total > 0 and (survey.target is not None or not survey.rivals)

    @cached_property
    def best(self) -> Plan:
        plan = self._plan(self._budget(_BEST_SHARE if self.decides else _RANKING_SHARE))
        if plan.moves:
            self.keep(plan.moves)
        return plan

    def keep(self, moves: tuple[Move, ...]) -> None:
        """Make `moves`, a plan found elsewhere, the one that starts with its first move."""
        self._starting_with[moves[0]] = Plan(moves, self.goals.total)

    def starting_with(self, move: Move) -> Plan:
        if self.best.impossible:
            return self.best
        if move not in self._starting_with:
            self._starting_with[move] = self._plan(self._budget(_ASIDE_SHARE), first=move)
        return self._starting_with[move]

    def needs_wrap(self, move: Move) -> bool:
        """Whether it is proven that no plan without a wrap is as short as that of `move`."""
        turns = self.starting_with(move).turns
        if turns is None:
            return False
        unwrapped = self._plan(self._budget(_ASIDE_SHARE), most_turns=turns, no_wrap=True)
        return unwrapped.impossible or unwrapped.lower_bound > turns

    def fastest_first(self, moves: Sequence[Move]) -> Iterator[Move]:
        """One of each kind of `moves`, by the length of its plan, and then in the given order."""
        kinds = set()
        budget, shortest = self._budget(_RANKING_SHARE), self.best.turns
        limits = range(shortest, shortest + _MOST_WASTE + 1) if shortest else ()
        for limit in (*limits, None):
            for move in moves:
                kind = self._survey.kind(move)
                if kind not in kinds and (limit is None or self._is_within(move, limit, budget)):
                    kinds.add(kind)
                    yield move

    def _is_within(self, move: Move, limit: int, budget: Budget) -> bool:
        if move not in self._starting_with:
            if self._effort.interrupted or not budget.next_slice(1) or self._floors[move] > limit:
                return False
            plan = self._plan(budget, first=move, most_turns=limit)
            if plan.moves is not None:
                self._starting_with[move] = plan
        turns = self._starting_with[move].turns if move in self._starting_with else None
        return turns is not None and turns <= limit

    @cached_property
    def _floors(self) -> dict[Move, int]:
        """For each move, a lower bound on its plan from what its first two turns must waste."""
        survey, total = self._survey, self.goals.total
        near = survey.odds(list(survey.met), survey.position.to_move).tolist()
        return {
            move: total + (met is None) + (odds == 0 and (met is None or total > 1))
            for (move, met), odds in zip(survey.met.items(), near, strict=True)
        }

    def _budget(self, share: float) -> Budget:
        return self._effort.budget(share, DEFAULT_NODES)

    def _plan(
        self,
        budget: Budget,
        *,
        first: Move | None = None,
        most_turns: int | None = None,
        no_wrap: bool = False,
    ) -> Plan:
        if not self.goals.total:
            return Plan(None, 1)  # the card is hidden
        try:
            return shortest_plan(
                self._survey.position,
                self.goals,
                budget,
                conditions=Conditions(no_wrap=no_wrap),
                first=first,
                most_turns=most_turns,
            )
        except Interrupted as stop:
            self._effort.interrupted = True
            plan: Plan = stop.result
            return plan
