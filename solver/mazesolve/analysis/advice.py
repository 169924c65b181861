"""The best move beside the one that a person would try first, from one search."""

from __future__ import annotations

from dataclasses import dataclass
from typing import Any

from mazesolve.analysis.best_move import Answer, answer_of, best_move
from mazesolve.analysis.reasons import Comparison, Reason, Suspicion
from mazesolve.budget import Effort, Interrupted
from mazesolve.engines.choice import rank
from mazesolve.engines.odds import MoveTable, by_estimate
from mazesolve.engines.plan import target_place
from mazesolve.game.entries import Move
from mazesolve.game.position import Position
from mazesolve.game.squares import SIZE, SPARE, Square, pawn_after, tile_after

# A card is worth naming from this chance on, if it is so many times as likely as the next.
_WORTH_NAMING, _STANDS_OUT = 0.2, 1.1


@dataclass(frozen=True, slots=True)
class Advice:
    answer: Answer
    reason: Reason | None = None  # none once the game is over
    is_other_obvious: bool = False  # or else `reason.other` is the next best move

    def to_dict(self) -> dict[str, Any]:
        return self.answer.to_dict()


def advise(
    position: Position,
    *,
    target: str | None = None,
    blind: bool = False,
    lines: int = 3,
    nodes: int | None = None,
    seconds: float | None = None,
) -> Advice:
    """The answer of `best_move`, with its reason."""
    effort = Effort(nodes, seconds)
    if position.is_over:
        return Advice(best_move(position, target=target, blind=blind, lines=lines))
    view = position.seen_by(position.to_move) if blind else position
    table = MoveTable(view, None if target is None else target_place(view, target))
    ranking = rank(table, effort, lines, compared=obvious_moves(table))
    answer = answer_of(table, ranking)
    comparison = Comparison(table, ranking, suspicions(answer))
    obvious = _obvious_rival(table, comparison, len(ranking.best_first))
    runner_up = 1 if answer.alternatives else None
    reason = comparison.reason(runner_up if obvious is None else obvious)
    advice = Advice(answer, reason, obvious is not None)
    if ranking.interrupted:
        raise Interrupted(advice)
    return advice


def suspicions(answer: Answer) -> dict[int, Suspicion]:
    """By seat, the hidden cards that the moves so far point to."""
    if answer.position.rules.free_order:  # a rival is after all its cards at once
        return {}
    likeliest = {seat: [Suspicion(*card) for card in odds[:2]] for seat, odds in answer.suspected}
    return {
        seat: cards[0]
        for seat, cards in likeliest.items()
        if cards
        and cards[0].chance >= max(_WORTH_NAMING, _STANDS_OUT * sum(c.chance for c in cards[1:]))
    }


def obvious_moves(table: MoveTable) -> list[Move]:
    """To meet the goal by the shortest walk, and by the most careful; or else to end nearest it."""
    start = table.position.mover.at

    def walk(move: Move) -> int:
        return _distance(pawn_after(start, move.arrow), move.end)

    def gap(move: Move) -> int:
        return min(_distance(move.end, tile_after(place, move.arrow)) for place in table.goal)

    if meeting := [move for move, met in table.met.items() if met is not None]:
        careful = next(move for move in by_estimate(table) if table.met[move] is not None)
        return list(dict.fromkeys([min(meeting, key=walk), careful]))
    return [min(table.met, key=lambda move: (gap(move), walk(move)))] if table.goal else []


def _distance(here: Square, there: Square) -> int:
    return (
        2 * SIZE if there == SPARE else abs(here.row - there.row) + abs(here.column - there.column)
    )


def _obvious_rival(table: MoveTable, comparison: Comparison, first: int) -> int | None:
    """The obvious move to set against the best. None if that is the best itself."""
    moves = [option.move for option in comparison.options]
    if not moves[first:] or moves[first] == moves[0]:
        return None
    if table.met[moves[0]] is not None or table.met[moves[first]] is None:
        return first
    # To pass up the goal needs a reason that holds against the best way to meet it.
    meeting = (index for index, move in enumerate(moves) if table.met[move] is not None)
    return min(
        meeting, key=lambda index: (not comparison.is_close(index), comparison.cost(index) or 0)
    )
