"""The grade of one move, by what its player could know."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import dataclass
from enum import StrEnum
from typing import TYPE_CHECKING

from mazesolve.analysis.best_move import Option, options_of
from mazesolve.analysis.hindsight import knows_its_cards
from mazesolve.analysis.tactics import BLOCK
from mazesolve.budget import Effort
from mazesolve.engines.choice import rank
from mazesolve.engines.odds import MoveTable
from mazesolve.game import turn, unseen
from mazesolve.game.entries import Entry, Move
from mazesolve.game.position import Position

if TYPE_CHECKING:
    from mazesolve.game.puzzle import Puzzle

GRADING_NODES = 100_000
# An estimated cost below this is within the error of the estimate.
NOISE = {"turns": 0.1, "rating": 1, "cards": 0.1}


class Grade(StrEnum):
    BEST = "best"
    AS_GOOD = "as-good"
    WORSE = "worse"
    UNKNOWN = "unknown"


class Missed(StrEnum):
    """What the better move does, and the played one does not. The first that holds is named."""

    SOLUTION = "solution"  # of a puzzle
    WIN = "win"  # proven, against any defence
    FASTER_WIN = "faster-win"
    DEFENCE = "defence"  # it puts off a rival's proven win
    GOAL = "goal"  # it collects, or gets home
    BLOCK = "block"


@dataclass(frozen=True, slots=True)
class Grading:
    grade: Grade
    better: Move | None = None
    cost: float | None = None
    unit: str | None = None  # "turns" in solitaire, "rating" or "cards" among rivals
    missed: Missed | None = None
    win_in: int | None = None  # own turns, with the better move


def grade_move(view: Position, move: Move, *, nodes: int | None, seconds: float | None) -> Grading:
    if not knows_its_cards(view):
        return Grading(Grade.UNKNOWN)
    table = MoveTable(view)
    effort = Effort(GRADING_NODES if nodes is None and seconds is None else nodes, seconds)
    ranking = rank(table, effort, compared=[_as_legal_in(view, move)])
    if ranking.interrupted:
        raise KeyboardInterrupt
    (best, played), unit = options_of(table, ranking), ranking.unit
    if played.move == best.move:
        return Grading(Grade.BEST, cost=0, unit=unit)
    high, low = ranking.best_first[0].value, ranking.compared[0].value
    cost = None if high is None or low is None else high - low
    missed = _proven_miss(best, played, view)
    if missed is None:
        if cost is None:
            return Grading(Grade.UNKNOWN)
        if cost < NOISE[unit] or _ends_alike(best, played, view):
            return Grading(Grade.AS_GOOD, cost=0, unit=unit)
        missed = _estimated_miss(best, played)
    cost = cost if cost and cost >= NOISE[unit] else None
    win_in = best.forced_win_in if missed in (Missed.WIN, Missed.FASTER_WIN) else None
    return Grading(Grade.WORSE, best.move, cost, None if cost is None else unit, missed, win_in)


def grade_puzzle_move(
    puzzle: Puzzle, start: Position, earlier: Sequence[Entry], move: Move
) -> Grading:
    """In a puzzle, a move is good exactly if the task can still be done after it."""
    from mazesolve.puzzles import attempt

    solution = attempt.hint(puzzle, start, earlier)
    if solution is None:
        return Grading(Grade.UNKNOWN)
    if solution == move:
        return Grading(Grade.BEST)
    line = [*earlier, move]
    state = attempt.ruling(puzzle, start, line).state
    # Among rivals, the verdict has already looked at every defence.
    is_stuck = state is attempt.Status.OPEN and start.is_solitaire
    if state is attempt.Status.FAILED or (is_stuck and not attempt.hint(puzzle, start, line)):
        return Grading(Grade.WORSE, solution, missed=Missed.SOLUTION)
    return Grading(Grade.AS_GOOD)


def _as_legal_in(view: Position, move: Move) -> Move:
    """The move of a record, for a view that knows more of the mover's cards than the record did."""
    middle = turn.slid(view, move.arrow, move.tile)
    claim = None if move.collects is None else unseen.as_held(middle, move.collects)
    places = (middle.place_of(card) for card in middle.hand.cards if card == claim)
    return turn.naming_card(middle, move, next(places, None))


def _proven_miss(best: Option, played: Option, view: Position) -> Missed | None:
    if view.is_solitaire:  # a longer way is told by its cost, unless it passes the slide limit
        is_too_long = played.turns is not None and not played.forced_win_in
        return Missed.WIN if best.forced_win_in and is_too_long else None
    if best.forced_win_in:
        if not played.forced_win_in:
            return Missed.WIN
        return Missed.FASTER_WIN if best.forced_win_in < played.forced_win_in else None
    if played.forced_loss_in and not 0 < (best.forced_loss_in or 0) <= played.forced_loss_in:
        return Missed.DEFENCE
    return None


def _ends_alike(best: Option, played: Option, view: Position) -> bool:
    """Whether the end is proven after both moves, so that an estimate cannot tell them apart."""
    is_won, is_lost = played.forced_win_in, best.forced_loss_in
    return not view.is_solitaire and bool(is_won or is_lost)


def _estimated_miss(best: Option, played: Option) -> Missed | None:
    if best.outlook.meets_goal and not played.outlook.meets_goal:
        return Missed.GOAL
    return Missed.BLOCK if BLOCK in best.tags and BLOCK not in played.tags else None
