"""The best move of any position, and other moves beside it, each with a sentence that says why."""

from __future__ import annotations

from collections.abc import Iterable, Mapping
from dataclasses import replace
from typing import TYPE_CHECKING

from mazesolve.analysis.best_move import Answer, Compared, find_answer, table_for
from mazesolve.budget import Effort, Interrupted
from mazesolve.game.entries import Move
from mazesolve.game.position import Position

if TYPE_CHECKING:
    from mazesolve.analysis.advice import Advice


def best_move(
    position: Position,
    *,
    target: str | None = None,
    blind: bool = False,
    lines: int = 3,
    levels: Mapping[str, int | str] | None = None,
    compare: str | Move | Iterable[str | Move] = (),
    nodes: int | None = None,
    seconds: float | None = None,
) -> Answer:
    """The best move for the player to move, and up to `lines - 1` alternatives.

    `target` is a relic or a square to head for instead of the cards. `blind` hides every card that
    the mover could not see. `levels` says how well some of the players, by name, play. Each move
    to `compare` is rated beside the best one. The same `nodes` always give the same answer;
    `seconds` may not. Ctrl-C raises a `KeyboardInterrupt` whose `result`, if it has one, is the
    answer so far.
    """
    if not compare:
        return find_answer(
            table_for(position, target, blind, levels), Effort(nodes, seconds), lines
        )

    from mazesolve.analysis.advice import advise  # only a comparison pays for the reasons

    try:
        advice = advise(
            position,
            target=target,
            blind=blind,
            lines=lines,
            levels=levels,
            compare=[compare] if isinstance(compare, str | Move) else compare,
            nodes=nodes,
            seconds=seconds,
        )
    except Interrupted as stop:
        raise Interrupted(_with_compared(stop.result)) from None
    return _with_compared(advice)


def _with_compared(advice: Advice) -> Answer:
    from mazesolve.text.grades import judgement

    target = advice.answer.target
    compared = (
        Compared(move.move, move.rating, move.grading.cost, move.severity, judgement(move, target))
        for move in advice.compared
    )
    return replace(advice.answer, compared=tuple(compared))
