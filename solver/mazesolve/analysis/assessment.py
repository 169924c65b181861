"""Any move beside the best one, on one scale."""

from dataclasses import dataclass
from typing import Literal

from mazesolve.analysis.answer import Option
from mazesolve.analysis.best_move import options_of
from mazesolve.game.entries import Move
from mazesolve.game.position import Position
from mazesolve.search.choice import Chooser
from mazesolve.search.effort import Effort
from mazesolve.search.survey import Survey

DEFAULT_NODES = 100_000


@dataclass(frozen=True, slots=True)
class Assessment:
    """`cost` is what the move gives up against the best one, in `unit`; None if it is not known.

    Turns are those to finish a solitaire, or to collect its listed cards and the next. A rating is
    that of an `Option`. Cards are the lead that the search can make sure of.
    """

    best: Option
    played: Option
    cost: float | None
    unit: Literal["turns", "rating", "cards"]


def assess(
    position: Position, move: Move, *, nodes: int | None = None, seconds: float | None = None
) -> Assessment:
    """Judge a legal move. The best one is that of `best_move` with the same `nodes`."""
    nodes = DEFAULT_NODES if nodes is None and seconds is None else nodes
    chooser = Chooser(Survey(position), Effort(nodes, seconds))
    move = chooser.survey.as_listed(move)
    first = next(chooser.ranked(1))
    second = first if move == first.move else chooser.judge_like(first, [move], share=0.4)
    best, played = options_of(chooser, [first, second])
    if chooser.effort.interrupted:
        raise KeyboardInterrupt

    if chooser.weighs_hidden_cards:
        from mazesolve.players.hidden import TOP_RATING, rank_moves, value_of

        ranking = rank_moves(position, nodes=nodes)
        gap = value_of(position, best.move, ranking) - value_of(position, move, ranking)
        if position.is_solitaire:
            return Assessment(best, played, max(0, gap), "turns")
        return Assessment(best, played, TOP_RATING * max(0, gap), "rating")
    if position.is_solitaire:
        waste = None if best.turns is None or played.turns is None else played.turns - best.turns
        return Assessment(best, played, waste and max(0, waste), "turns")
    is_comparable = first.depth == second.depth > 0
    return Assessment(
        best, played, max(0, first.lead - second.lead) if is_comparable else None, "cards"
    )
