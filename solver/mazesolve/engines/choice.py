"""Which move is best: each kind of position goes to the search that suits it."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from copy import copy
from dataclasses import dataclass, replace
from functools import cached_property
from itertools import islice
from typing import Literal

from mazesolve.budget import Budget, Effort, Interrupted
from mazesolve.engines.alphabeta import Proof
from mazesolve.engines.odds import MoveTable, by_estimate
from mazesolve.engines.plan import Goals, Plan, all_goals, next_goal, tile_goal
from mazesolve.engines.shortest import shortest_plan
from mazesolve.game import turn
from mazesolve.game.entries import Move
from mazesolve.game.position import Position
from mazesolve.game.rules import Conditions
from mazesolve.game.squares import Square, wraps

Unit = Literal["turns", "rating"]
# The seat of each rival whose goal is hidden, and the chance of each place, likeliest first.
CardOdds = tuple[tuple[int, tuple[tuple[Square, float], ...]], ...]

PLAN_NODES = 10_000_000
_PLAN_SHARE, _RANKING_SHARE, _ASIDE_SHARE = 0.6, 0.15, 0.02  # of the effort
_PLAYOUTS_SHARE = 0.7
_MOST_WASTE = 2  # moves that waste more turns than this are not told apart


@dataclass(frozen=True, slots=True, kw_only=True)
class Candidate:
    """A move, and what the engines found out about it."""

    move: Move
    plan: Plan  # the shortest found that starts with it
    needs_wrap: bool  # it wraps the pawn, and no plan without a wrap is as short
    value: float | None  # more is better, in the `unit` of its ranking
    proof: Proof


@dataclass(frozen=True, slots=True, kw_only=True)
class Ranking:
    best_first: tuple[Candidate, ...]  # no two of one kind
    compared: tuple[Candidate, ...]  # the moves that the caller asked about
    unit: Unit
    shortest: Plan  # whatever its first move
    replies: tuple[Move, ...] = ()  # the expected play after the best move
    card_odds: CardOdds = ()
    levels: tuple[int, ...] = ()  # by seat: the level that each is taken to have; none alone
    interrupted: bool  # by Ctrl-C


def rank(
    table: MoveTable,
    effort: Effort,
    lines: int = 1,
    compared: Sequence[Move] = (),
    denial: str | None = None,
) -> Ranking:
    """The best moves of up to `lines` kinds, and any legal moves to be `compared` with them.

    For the same nodes, the first depends on neither. `denial` is a tactic to do without. The game
    must not be over.
    """
    effort = copy(effort)
    planner = _Planner(table, effort, no_wrap=denial == "wrap")
    compared = [*map(table.as_listed, compared)]
    if table.rivals:
        if table.target is None:
            ranking = _among_rivals(table, effort, planner, lines, compared, denial)
        else:
            ranking = _alone(table, effort, planner, lines, compared)
        return _with_reading(ranking, table.position, effort.seconds)
    is_one_line = lines == 1 and not compared
    return (is_one_line and planner.lone_ranking()) or _alone(
        table, effort, planner, lines, compared
    )


def choose(position: Position, *, nodes: int | None = None, denial: str | None = None) -> Move:
    """The first move of `rank`."""
    turn.check_not_over(position)
    table, effort = MoveTable(position), Effort(nodes)
    if table.rivals:
        from mazesolve.engines.rivals import RivalsRanker

        move = next(RivalsRanker(table, effort, denial, 1, ()).rated())[0].move
        is_interrupted = effort.interrupted
    else:
        ranking = rank(table, effort, denial=denial)
        move, is_interrupted = ranking.best_first[0].move, ranking.interrupted
    if is_interrupted:
        raise KeyboardInterrupt
    return move


def _among_rivals(
    table: MoveTable,
    effort: Effort,
    planner: _Planner,
    lines: int,
    compared: list[Move],
    denial: str | None,
) -> Ranking:
    from mazesolve.engines.rivals import RivalsRanker  # only these positions pay for loading it

    ranker = RivalsRanker(table, effort, denial, lines, compared)
    rated = [planner.candidate(proof, rating) for proof, rating in ranker.rated()]
    ranked = len(rated) - len(compared)
    return Ranking(
        best_first=tuple(rated[:ranked]),
        compared=tuple(rated[ranked:]),
        unit="rating",
        shortest=planner.best,
        replies=ranker.replies(rated[0].proof),
        interrupted=effort.interrupted,
    )


def _alone(
    table: MoveTable, effort: Effort, planner: _Planner, lines: int, compared: list[Move]
) -> Ranking:
    """In solitaire, or for a target, a shortest plan comes first. An estimate decides the rest."""
    is_hidden = bool(table.position.hand.hidden) and table.target is None
    values = _by_playouts(table, effort, planner) if is_hidden else {}
    planned = () if is_hidden or table.rivals else (planner.best.moves or ())[:1]
    favourites = values or [*planned, *by_estimate(table)]
    moves = [move for move in dict.fromkeys([*favourites, *table.met]) if planner.allows(move)]
    best_first = list(islice(planner.fastest_first(moves), lines))
    # Out of budget, a later move may have come by a shorter plan.
    best_first.sort(key=lambda move: planner.starting_with(move).turns or 1 << 20)

    def candidate(move: Move) -> Candidate:
        turns = planner.starting_with(move).turns
        if not is_hidden:
            return planner.candidate(Proof(move), -turns if turns else None)
        # The lines give only one of the walks that are as quick after a push. Any slower move
        # costs a turn.
        is_quickest = turns is not None and turns == planner.best.turns
        alike = (value for other, value in values.items() if is_quickest and other[:2] == move[:2])
        otherwise = next(alike, max(values.values(), default=0) - 1)
        return planner.candidate(Proof(move), values.get(move, otherwise))

    return Ranking(
        best_first=tuple(map(candidate, best_first)),
        compared=tuple(map(candidate, compared)),
        unit="turns",
        shortest=planner.best,
        interrupted=effort.interrupted,
    )


def _with_reading(ranking: Ranking, position: Position, seconds: float | None) -> Ranking:
    from mazesolve.engines.levels import levels_taken
    from mazesolve.engines.reading import card_odds, reading_of

    readings = reading_of(position, seconds)
    odds = tuple(
        (seat, tuple(each.items())) for seat, each in card_odds(position, readings).items()
    )
    return replace(ranking, card_odds=odds, levels=levels_taken(position, readings))


def _by_playouts(table: MoveTable, effort: Effort, planner: _Planner) -> dict[Move, float]:
    """In solitaire with hidden cards: the better moves first, with minus their expected turns."""
    from mazesolve.engines.playouts import rank_lines

    seconds = effort.seconds and effort.seconds * _PLAYOUTS_SHARE
    try:
        lines = rank_lines(
            table.position, nodes=effort.nodes, seconds=seconds, no_wrap=planner.no_wrap
        )
    except Interrupted as stop:
        effort.interrupted, lines = True, stop.result
    for line, _ in reversed(lines):
        if planner.goals.total and len(line) == planner.best.turns:
            planner.keep(line)
    return {line[0]: value for line, value in lines}


class _Planner:
    """The goal is the target; or all listed cards in solitaire; or else the next card, or home."""

    def __init__(self, table: MoveTable, effort: Effort, *, no_wrap: bool) -> None:
        self.no_wrap = no_wrap
        self._table = table
        self._effort = effort
        self._starting_with: dict[Move, Plan] = {}
        position = table.position
        if table.target is not None:
            self.goals = tile_goal(table.target)
        elif position.is_solitaire:
            self.goals = all_goals(position)
        else:
            self.goals = next_goal(position) or Goals()

    @property
    def decides(self) -> bool:
        """Whether the best move is the start of a shortest plan, whatever else it does."""
        table = self._table
        return self.goals.total > 0 and (table.target is not None or not table.rivals)

    @cached_property
    def best(self) -> Plan:
        plan = self._plan(self._budget(_PLAN_SHARE if self.decides else _RANKING_SHARE))
        if plan.moves:
            self.keep(plan.moves)
        return plan

    def lone_ranking(self) -> Ranking | None:
        """The start of the shortest plan, where nothing else has a say. It lists no other move."""
        position = self._table.position
        is_hidden = position.hand.hidden and self._table.target is None
        if is_hidden or not position.is_solitaire or not (plan := self.best).moves:
            return None
        return Ranking(
            best_first=(self.candidate(Proof(plan.moves[0]), -len(plan.moves)),),
            compared=(),
            unit="turns",
            shortest=plan,
            interrupted=self._effort.interrupted,
        )

    def candidate(self, proof: Proof, value: float | None) -> Candidate:
        move = proof.move
        plan, needs_wrap = self.starting_with(move), self._wraps(move) and self._needs_wrap(move)
        return Candidate(move=move, plan=plan, needs_wrap=needs_wrap, value=value, proof=proof)

    def allows(self, move: Move) -> bool:
        return move in self._table.met and not (self.no_wrap and self._wraps(move))

    def _wraps(self, move: Move) -> bool:
        return wraps(self._table.position.mover.at, move.arrow)

    def keep(self, moves: tuple[Move, ...]) -> None:
        """Make `moves`, a plan found elsewhere, the one that starts with its first move."""
        self._starting_with[moves[0]] = Plan(moves, self.goals.total)

    def starting_with(self, move: Move) -> Plan:
        if self.best.impossible:
            return self.best
        if move not in self._starting_with:
            self._starting_with[move] = self._plan(self._budget(_ASIDE_SHARE), first=move)
        return self._starting_with[move]

    def _needs_wrap(self, move: Move) -> bool:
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
                kind = self._table.kind(move)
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
        table, total = self._table, self.goals.total
        near = table.odds(list(table.met), table.position.to_move).tolist()
        return {
            move: total + (met is None) + (odds == 0 and (met is None or total > 1))
            for (move, met), odds in zip(table.met.items(), near, strict=True)
        }

    def _budget(self, share: float) -> Budget:
        return self._effort.budget(share, PLAN_NODES)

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
                self._table.position,
                self.goals,
                budget,
                conditions=Conditions(no_wrap=no_wrap or self.no_wrap),
                first=first,
                most_turns=most_turns,
            )
        except Interrupted as stop:
            self._effort.interrupted = True
            plan: Plan = stop.result
            return plan
