"""The grade of one move, by what its player could know."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import dataclass
from enum import StrEnum
from typing import TYPE_CHECKING, Any

from mazesolve.analysis.advice import suspicions
from mazesolve.analysis.best_move import Option, answer_of
from mazesolve.analysis.hindsight import knows_its_cards
from mazesolve.analysis.reasons import Claim, Comparison, Flaw, Reason
from mazesolve.analysis.tactics import BLOCK
from mazesolve.budget import Effort
from mazesolve.engines.choice import rank
from mazesolve.engines.odds import MoveTable
from mazesolve.game import turn, unseen
from mazesolve.game.entries import Entry, HintedMove, Move
from mazesolve.game.position import Position

if TYPE_CHECKING:
    from mazesolve.game.puzzle import Puzzle

GRADING_NODES = 100_000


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
    unit: str | None = None  # "turns" in solitaire, "rating" among rivals
    missed: Missed | None = None
    win_in: int | None = None  # own turns, with the better move
    rating: float | None = None  # the chance to win after the move that was played
    why: Reason | None = None  # the better move beside it


@dataclass(frozen=True, slots=True)
class GradedMove:
    view: Position  # what the player could know before the move
    move: Move
    grading: Grading
    moment: int = 0  # how many moves of the record came before it
    reason: str | None = None  # why it is worse, as a sentence

    @property
    def number(self) -> int:
        """Which slide of the game it is."""
        return self.view.slides_made + 1

    @property
    def player(self) -> str:
        return self.view.mover.name

    @property
    def rating(self) -> float | None:
        return self.grading.rating

    def to_dict(self) -> dict[str, Any]:
        grading = self.grading
        return {
            "number": self.number,
            "moment": self.moment,
            "player": self.player,
            "move": str(self.move),
            "grade": str(grading.grade),
            "rating": self.rating and round(self.rating, 1),
            "cost": grading.cost and round(grading.cost, 3),
            "unit": grading.unit,
            "better": grading.better and str(grading.better),
            "missed": grading.missed and str(grading.missed),
            "win_in": grading.win_in,
            "reason": self.reason,
        }


def grade_move(view: Position, move: Move, *, nodes: int | None, seconds: float | None) -> Grading:
    if not knows_its_cards(view):
        return Grading(Grade.UNKNOWN)
    table = MoveTable(view)
    effort = Effort(GRADING_NODES if nodes is None and seconds is None else nodes, seconds)
    ranking = rank(table, effort, compared=[_as_legal_in(view, move)])
    if ranking.interrupted:
        raise KeyboardInterrupt
    answer = answer_of(table, ranking)
    comparison, unit = Comparison(table, ranking, suspicions(answer)), ranking.unit
    best, played = comparison.options
    # A hint may have had another budget, or more cards to go by.
    is_hint, has_won = isinstance(move, HintedMove), view.play(played.move).winner is not None
    if played.move == best.move or is_hint or has_won:
        return Grading(Grade.BEST, cost=0, unit=unit, rating=played.rating)
    if comparison.is_close(1):
        return Grading(Grade.AS_GOOD, cost=0, unit=unit, rating=played.rating)
    cost, proven = comparison.cost(1), comparison.proven_flaw(played)
    if cost is None and proven is None:
        return Grading(Grade.UNKNOWN)
    missed = _missed(best, played, proven, view)
    return Grading(
        Grade.WORSE,
        better=best.move,
        cost=None if cost is None else max(cost, 0),
        unit=None if cost is None else unit,
        missed=missed,
        win_in=best.forced_win_in if missed in (Missed.WIN, Missed.FASTER_WIN) else None,
        rating=played.rating,
        why=comparison.reason(1),
    )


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
    # Among rivals, the ruling has already looked at every defence.
    may_be_stuck = state is attempt.Status.OPEN and start.is_solitaire
    if state is attempt.Status.FAILED or (may_be_stuck and not attempt.hint(puzzle, start, line)):
        return Grading(Grade.WORSE, solution, missed=Missed.SOLUTION)
    return Grading(Grade.AS_GOOD)


def _as_legal_in(view: Position, move: Move) -> Move:
    """The move of a record, for a view that knows more of the mover's cards than the record did."""
    middle = turn.slid(view, move.arrow, move.tile)
    claim = None if move.collects is None else unseen.as_held(middle, move.collects)
    places = (middle.place_of(card) for card in middle.hand.cards if card == claim)
    return turn.naming_card(middle, move, next(places, None))


def _missed(best: Option, played: Option, proven: Claim | None, view: Position) -> Missed | None:
    if proven is not None and proven.kind is Flaw.LOSES:
        return Missed.DEFENCE
    if proven is not None:
        return Missed.FASTER_WIN if played.forced_win_in else Missed.WIN
    if view.is_solitaire and best.forced_win_in and played.turns and not played.forced_win_in:
        return Missed.WIN  # the longer way passes the slide limit
    if best.outlook.meets_goal and not played.outlook.meets_goal:
        return Missed.GOAL
    return Missed.BLOCK if BLOCK in best.tags and BLOCK not in played.tags else None
