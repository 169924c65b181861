"""A move with what the search found out about it."""

from dataclasses import dataclass, replace

from mazesolve.engines.choice import Candidate, Ranking
from mazesolve.engines.odds import MoveTable
from mazesolve.game import scoring, turn
from mazesolve.game.entries import Move


@dataclass(frozen=True, slots=True, kw_only=True)
class Option:
    move: Move
    turns: int | None  # of the shortest plan found that starts with it
    needs_wrap: bool  # it wraps the pawn, and no plan without a wrap is as short
    forced_win_in: int | None  # the mover's own turns
    forced_loss_in: int | None  # the rounds, this one included, until a rival's proven win
    rating: float | None  # among rivals, the chance that the mover's side wins, in percent
    depth: int  # how many turns, of all players, were searched in full


def options_of(table: MoveTable, ranking: Ranking) -> list[Option]:
    """The ranked moves, and then the compared ones."""

    def rounds(ply: int | None) -> int | None:
        return ply and (ply - 1) // len(table.position.players) + 1

    def option_of(candidate: Candidate) -> Option:
        proof, turns = candidate.proof, candidate.plan.turns
        return Option(
            move=candidate.move,
            turns=turns,
            needs_wrap=candidate.needs_wrap,
            forced_win_in=rounds(proof.win_ply) or (turns if _plan_wins(table, turns) else None),
            forced_loss_in=rounds(proof.loss_ply),
            rating=candidate.value if ranking.unit == "rating" else None,
            depth=proof.depth,
        )

    return [*map(option_of, ranking.best_first + ranking.compared)]


def _plan_wins(table: MoveTable, turns: int | None) -> bool:
    """Whether a plan of so many turns ends in a win, and nobody can disturb it."""
    position = table.position
    if turns is None or position.hand.hidden or (turns > 1 and not position.is_solitaire):
        return False
    if table.target is not None or not position.is_solitaire:  # the plan is for one goal
        seat = position.to_move
        if not (turn.is_last_goal(position, seat) and table.goal == position.goal_of(seat)):
            return False
    return not scoring.missed_limit(replace(position, slides_made=position.slides_made + turns))
