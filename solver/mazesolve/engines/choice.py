"""Which move is best: each kind of position goes to the search that suits it."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from copy import copy
from dataclasses import dataclass, replace
from functools import cached_property
from typing import TYPE_CHECKING, Literal

from mazesolve.budget import Budget, Effort, Interrupted
from mazesolve.engines.alphabeta import Aim, Proof
from mazesolve.engines.odds import MoveTable, by_estimate
from mazesolve.engines.plan import Goals, Plan, all_goals, next_goal, tile_goal
from mazesolve.engines.shortest import shortest_plan
from mazesolve.game import turn
from mazesolve.game.entries import Move
from mazesolve.game.position import Position
from mazesolve.game.rules import Conditions
from mazesolve.game.squares import wraps
from mazesolve.lazy import HasLazyFields, Later, Lazy

Unit = Literal["turns", "rating", "cards"]

PLAN_NODES = 10_000_000
_PLAN_SHARE, _RANKING_SHARE, _ASIDE_SHARE = 0.6, 0.15, 0.02  # of the effort
_MOST_WASTE = 2  # moves that waste more turns than this are not told apart


@dataclass(frozen=True, kw_only=True)
class Candidate(HasLazyFields):
    """A move, and what the engines found out about it."""

    move: Move
    plan: Plan  # the shortest found that starts with it
    needs_wrap: Lazy[bool] = Lazy()  # it wraps the pawn, and no plan without a wrap is as short
    value: float | None  # more is better, in the `unit` of its ranking
    proof: Proof


@dataclass(frozen=True, slots=True, kw_only=True)
class Ranking:
    best_first: tuple[Candidate, ...]  # no two of one kind
    compared: tuple[Candidate, ...]  # the moves that the caller asked about
    unit: Unit
    shortest: Plan  # whatever its first move
    replies: tuple[Move, ...]  # the expected play after the best move
    interrupted: bool  # by Ctrl-C


def rank(
    table: MoveTable, effort: Effort, lines: int = 1, compared: Sequence[Move] = ()
) -> Ranking:
    """The best moves of up to `lines` kinds, and any legal moves to be `compared` with them.

    The first depends on neither. The game must not be over.
    """
    chooser = _Chooser(table, effort)
    is_one_line = lines == 1 and not compared
    return (is_one_line and chooser.planner.lone_ranking()) or chooser.ranking(lines, compared)


def choose(position: Position, *, nodes: int | None = None, denial: str | None = None) -> Move:
    """The first move of `rank`, without its figures. `denial` is a tactic to do without."""
    turn.check_not_over(position)
    if denial is not None:
        from mazesolve.engines import playouts

        return playouts.rank_lines(position, nodes=nodes, denial=denial)[0][0][0]
    chooser = _Chooser(MoveTable(position), Effort(nodes))
    move = next(chooser.ranked(1)).move
    if chooser.effort.interrupted:
        raise KeyboardInterrupt
    return move


class _Planner:
    """The goal is the target; or all listed cards in solitaire; or else the next card, or home."""

    def __init__(self, table: MoveTable, effort: Effort) -> None:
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
        move = plan.moves[0]
        best = Candidate(
            move=move,
            plan=plan,
            needs_wrap=wraps(position.mover.at, move.arrow) and Later(self.needs_wrap, move),
            value=-len(plan.moves),
            proof=Proof(move),
        )
        return Ranking(
            best_first=(best,),
            compared=(),
            unit="turns",
            shortest=plan,
            replies=(),
            interrupted=self._effort.interrupted,
        )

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
                conditions=Conditions(no_wrap=no_wrap),
                first=first,
                most_turns=most_turns,
            )
        except Interrupted as stop:
            self._effort.interrupted = True
            plan: Plan = stop.result
            return plan


if TYPE_CHECKING:
    from mazesolve.engines.alphabeta import AlphaBeta

_COMPARED_SHARE = 0.4
MOVE_NODES = 2_400_000
_BEST_SHARE, _REPLIES_SHARE, _OTHERS_SHARE, _PLAYOUTS_SHARE = 0.5, 0.1, 0.2, 0.2  # of the effort

# With hidden cards, a proof is looked for once a side could finish in this many turns.
_ENDGAME_TURNS = 3


class _Chooser:
    """A search proves what it can, and an estimate of every move decides the rest."""

    def __init__(self, table: MoveTable, effort: Effort) -> None:
        self.table = table
        self.effort = copy(effort)
        self.planner = _Planner(table, self.effort)
        self._position = table.position
        self._searches: dict[Aim, AlphaBeta] = {}
        self._values: dict[Move, float] = {}  # with hidden cards

    def ranking(self, lines: int, compared: Sequence[Move]) -> Ranking:
        planner, position = self.planner, self._position
        proofs = list(self.ranked(lines))
        if planner.decides:  # out of budget, a later move may have come by a shorter plan
            proofs.sort(key=lambda proof: planner.starting_with(proof.move).turns or 1 << 20)
        best = proofs[0]
        others = [
            best if move == best.move else self.judge_like(best, [move], _COMPARED_SHARE)
            for move in map(self.table.as_listed, compared)
        ]
        unit: Unit = "rating" if self.weighs_hidden_cards else "cards"
        unit = "turns" if position.is_solitaire else unit
        return Ranking(
            best_first=tuple(self._candidate(proof, best) for proof in proofs),
            compared=tuple(self._candidate(proof, best) for proof in others),
            unit=unit,
            shortest=planner.best,
            replies=self.with_replies(best).replies,
            interrupted=self.effort.interrupted,
        )

    def _candidate(self, proof: Proof, best: Proof) -> Candidate:
        move, position = proof.move, self._position
        plan = self.planner.starting_with(move)
        value: float | None
        if self.weighs_hidden_cards:  # alone, a move that starts no shortest line costs a turn
            value = self._values.get(move, max(self._values.values(), default=0) - 1)
        elif position.is_solitaire:
            value = plan.turns and -plan.turns
        else:
            value = proof.lead if proof.depth == best.depth > 0 else None
        needs_wrap = wraps(position.mover.at, move.arrow) and Later(self.planner.needs_wrap, move)
        return Candidate(move=move, plan=plan, needs_wrap=needs_wrap, value=value, proof=proof)

    @property
    def weighs_hidden_cards(self) -> bool:
        return self.table.target is None and any(hand.hidden for hand in self._position.hands)

    def ranked(self, count: int) -> Iterator[Proof]:
        """The best moves of up to `count` kinds. The first does not depend on `count`."""
        if self.planner.decides:
            fastest = self.planner.fastest_first(self._likeliest_first)
            yield from (Proof(move) for _, move in zip(range(count), fastest, strict=False))
            return
        moves = self._likeliest_first
        best = self._judge(moves, _BEST_SHARE)
        yield best
        last = best
        for _ in range(count - 1):
            moves = [m for m in moves if self.table.kind(m) != self.table.kind(last.move)]
            if not moves:
                return
            last = self.judge_like(best, moves, _OTHERS_SHARE / (count - 1))
            yield last

    def judge_like(self, best: Proof, moves: Sequence[Move], share: float) -> Proof:
        """The best of `moves`, searched no deeper than `best`, or a round more if that wins."""
        rounds = len(self._position.players) if best.win_ply else 0
        return self._judge(moves, share, best.depth + rounds)

    def with_replies(self, proof: Proof) -> Proof:
        """Add the expected play. Hidden cards leave none to expect, unless the end is forced."""
        aim = Aim.WIN if proof.win_ply else Aim.SURVIVAL if proof.loss_ply else None
        search = self._searches.get(Aim.CARDS) or (aim and self._searches.get(aim))
        if not search:
            return proof
        try:
            budget = self.effort.budget(1 if aim else _REPLIES_SHARE, MOVE_NODES)
            return search.with_replies(self._position, proof, budget)
        except KeyboardInterrupt:
            self.effort.interrupted = True
            return proof

    @cached_property
    def _likeliest_first(self) -> list[Move]:
        table = self.table
        if self.weighs_hidden_cards or (table.rivals and table.target is None):
            favourites = self._by_playouts()
        elif table.rivals:
            favourites = by_estimate(table)
        else:
            favourites = [*(self.planner.best.moves or ())[:1], *by_estimate(table)]
        legal = table.met
        return [move for move in dict.fromkeys([*favourites, *legal]) if move in legal]

    def _by_playouts(self) -> list[Move]:
        """With every card known, this order only breaks the ties of the alpha-beta."""
        from mazesolve.engines import playouts  # only these positions pay for loading it

        position, effort = self._position, self.effort
        share = _PLAYOUTS_SHARE if self._aims else _PLAYOUTS_SHARE + _BEST_SHARE
        nodes, seconds = effort.nodes, effort.seconds and max(effort.seconds * share, 1e-9)
        if not self.weighs_hidden_cards:
            nodes = min(nodes or playouts.PLAYOUT_NODES, playouts.PLAYOUT_NODES)
        try:
            ranking = playouts.rank_lines(position, nodes=nodes, seconds=seconds)
        except Interrupted as stop:
            effort.interrupted, ranking = True, stop.result
        if position.is_solitaire and self.planner.decides:
            for line, _ in reversed(ranking):
                if len(line) == self.planner.best.turns:
                    self.planner.keep(line)
        scale = 1 if position.is_solitaire else playouts.TOP_RATING
        self._values = {line[0]: scale * value for line, value in ranking}
        return [line[0] for line, _ in ranking]

    @cached_property
    def _aims(self) -> list[Aim]:
        position = self._position
        if self.planner.decides or position.is_solitaire:
            return []
        if not self.weighs_hidden_cards:
            return [Aim.CARDS]

        def is_near_end(seat: int) -> bool:
            hand = position.hand_of(seat)
            return not hand.hidden and hand.left + position.rules.return_home <= _ENDGAME_TURNS

        wins = [Aim.WIN] * is_near_end(position.to_move)
        return wins + [Aim.SURVIVAL] * any(map(is_near_end, self.table.rivals))

    def _judge(self, moves: Sequence[Move], share: float, most: int | None = None) -> Proof:
        proof = Proof(moves[0])
        for aim in self._aims:
            if proof.win_ply or self.effort.interrupted:
                break
            search = self._search(aim)
            budget = self.effort.budget(share / len(self._aims), MOVE_NODES)
            try:
                found = search.deepen(self._position, budget, moves, most)
            except Interrupted as stop:
                self.effort.interrupted, found = True, stop.result
            is_open = proof.depth and not found.loss_ply
            proof = replace(found, depth=min(found.depth, proof.depth)) if is_open else found
        return proof

    def _search(self, aim: Aim) -> AlphaBeta:
        from mazesolve.engines.alphabeta import AlphaBeta

        if aim not in self._searches:
            self._searches[aim] = AlphaBeta(self._position, aim)
        return self._searches[aim]
