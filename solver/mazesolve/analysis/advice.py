"""The best move beside the one that a person would try first, from one search."""

from __future__ import annotations

from collections.abc import Iterable, Mapping
from dataclasses import dataclass, replace
from typing import Any

from mazesolve.analysis.best_move import Answer, answer_of, find_answer, table_for
from mazesolve.analysis.claims import Reason
from mazesolve.analysis.grading import GradedMove, grading_of
from mazesolve.analysis.reasons import Comparison
from mazesolve.analysis.tactics import first_try
from mazesolve.budget import Effort, Interrupted
from mazesolve.engines.choice import rank
from mazesolve.engines.odds import MoveTable, by_estimate
from mazesolve.errors import NotationError, quoted
from mazesolve.game.entries import Move
from mazesolve.game.notation import parse_entry
from mazesolve.game.position import Position


@dataclass(frozen=True, slots=True)
class Advice:
    answer: Answer
    reason: Reason | None = None  # none once the game is over
    is_other_obvious: bool = False  # if not, `reason.other` is the next best move
    compared: tuple[GradedMove, ...] = ()  # the moves that the caller asked about

    def to_dict(self) -> dict[str, Any]:
        return self.answer.to_dict()


def advise(
    position: Position,
    *,
    target: str | None = None,
    blind: bool = False,
    lines: int = 3,
    levels: Mapping[str, int | str] | None = None,
    compare: Iterable[str | Move] = (),
    nodes: int | None = None,
    seconds: float | None = None,
) -> Advice:
    """The answer of `best_move`, with its reason."""
    table, effort = table_for(position, target, blind, levels), Effort(nodes, seconds)
    asked = [_legal_move(table, move) for move in compare]
    if position.is_over or lines < 1:
        return Advice(find_answer(table, effort, lines))
    obvious = obvious_moves(table)
    ranking = rank(table, effort, lines, compared=list(dict.fromkeys([*obvious, *asked])))
    answer, comparison = answer_of(table, ranking), Comparison(table, ranking)
    # A move may be both ranked and compared. This finds the ranked one, so it has only one rating.
    index_of = [option.move for option in comparison.options].index
    rival = _obvious_rival(comparison, [*map(index_of, obvious)])
    runner_up = 1 if answer.alternatives else None
    reason = comparison.reason(runner_up if rival is None else rival)
    compared = tuple(_graded(comparison, index_of(move)) for move in asked)
    advice = Advice(answer, reason, rival is not None, compared)
    if ranking.interrupted:
        raise Interrupted(advice)
    return advice


def _legal_move(table: MoveTable, typed: str | Move) -> Move:
    move = parse_entry(typed, table.position) if isinstance(typed, str) else typed
    if not isinstance(move, Move):
        raise NotationError(f"{quoted(str(typed))} is no move; give one such as b1:NE:c3")
    table.position.play(move)  # refuses an illegal move, and any once the game is over
    return table.as_listed(move)


def _graded(comparison: Comparison, index: int) -> GradedMove:
    """The grade of a move that was asked about. It keeps its cost, however small that is."""
    grading = replace(grading_of(comparison, index), cost=comparison.cost(index))
    return GradedMove(comparison.table.position, comparison.options[index].move, grading)


def obvious_moves(table: MoveTable) -> list[Move]:
    """What a person would try first and, if that meets the goal, the most careful way to."""
    tried = first_try(table)
    if tried is None or table.met[tried] is None:
        return [tried] if tried else []
    careful = next(move for move in by_estimate(table) if table.met[move] is not None)
    return list(dict.fromkeys([tried, careful]))


def _obvious_rival(comparison: Comparison, obvious: list[int]) -> int | None:
    """The obvious move to set against the best. None if that is the best itself."""
    if not obvious or obvious[0] == 0:
        return None
    meets = [comparison.table.met[option.move] is not None for option in comparison.options]
    if meets[0] or not meets[obvious[0]]:
        return obvious[0]
    # To pass up the goal needs a reason that holds against the best way to meet it.
    return min(
        (index for index, meets_goal in enumerate(meets) if meets_goal),
        key=lambda index: (not comparison.is_close(index), comparison.cost(index) or 0),
    )
