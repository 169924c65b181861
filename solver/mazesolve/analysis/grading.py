"""The grade of one move, by what its player could know."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import dataclass
from enum import StrEnum
from typing import TYPE_CHECKING, Any

from mazesolve.analysis.claims import Flaw, Reason
from mazesolve.analysis.hindsight import knows_its_cards
from mazesolve.analysis.options import Option
from mazesolve.analysis.reasons import Comparison
from mazesolve.analysis.severity import Severity
from mazesolve.budget import Effort
from mazesolve.engines.choice import rank
from mazesolve.engines.odds import MoveTable
from mazesolve.game import turn, unseen
from mazesolve.game.entries import Entry, HintedMove, Move
from mazesolve.game.position import Position

if TYPE_CHECKING:
    from mazesolve.game.puzzle import Puzzle

# A quick search grades most moves. Only a mistake or a blunder is looked at with the whole budget.
GRADING_NODES, _QUICK_NODES = 100_000, 25_000
# If the mover could win within this many turns, the quick search is skipped: a proof needs more.
_NEAR_THE_END = 2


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
    severity: Severity | None = None  # of a worse move, and of no other
    better: Move | None = None
    cost: float | None = None
    unit: str | None = None  # "turns" in solitaire, "rating" among rivals
    missed: Missed | None = None
    win_in: int | None = None  # the better move wins in this many of the mover's own turns
    rating: float | None = None  # the chance to win after the move that was played
    why: Reason | None = None  # what makes the better move better

    @property
    def is_serious(self) -> bool:
        """Whether the move is a mistake or a blunder."""
        return self.severity is not None and self.severity.is_serious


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

    @property
    def severity(self) -> Severity | None:
        return self.grading.severity

    def to_dict(self) -> dict[str, Any]:
        grading = self.grading
        return {
            "number": self.number,
            "moment": self.moment,
            "player": self.player,
            "move": str(self.move),
            "grade": str(grading.grade),
            "severity": grading.severity and str(grading.severity),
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
    table, played = MoveTable(view), as_legal_in(view, move)

    def compare(most_nodes: int | None) -> Comparison:
        ranking = rank(table, Effort(most_nodes, seconds), compared=[played])
        if ranking.interrupted:
            raise KeyboardInterrupt
        return Comparison(table, ranking)

    # A hint may have had another budget, or more cards to go by.
    is_hint = isinstance(move, HintedMove)
    if nodes is not None or seconds is not None:
        return grading_of(compare(nodes), 1, is_hint=is_hint)
    if table.rivals and view.hand.left + view.rules.return_home > _NEAR_THE_END:
        quick = compare(_QUICK_NODES)
        if is_hint or quick.is_close(1) or not quick.severity(1).is_serious:
            return grading_of(quick, 1, is_hint=is_hint)
    return grading_of(compare(GRADING_NODES), 1, is_hint=is_hint)


def grading_of(comparison: Comparison, index: int, *, is_hint: bool = False) -> Grading:
    best, played, unit = comparison.options[0], comparison.options[index], comparison.unit
    if played.move == best.move or is_hint or played.forced_win_in == 1:
        return Grading(Grade.BEST, cost=0, unit=unit, rating=played.rating)
    if comparison.is_close(index):
        return Grading(Grade.AS_GOOD, cost=0, unit=unit, rating=played.rating)
    why, cost = comparison.reason(index, is_brief=True), comparison.cost(index)
    if why.flaw is None:
        return Grading(Grade.UNKNOWN)
    missed = _missed(comparison, played)
    return Grading(
        Grade.WORSE,
        severity=comparison.severity(index),
        better=best.move,
        cost=cost,
        unit=None if cost is None else unit,
        missed=missed,
        win_in=best.forced_win_in if missed in (Missed.WIN, Missed.FASTER_WIN) else None,
        rating=played.rating,
        why=why,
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
        return Grading(Grade.WORSE, Severity.BLUNDER, solution, missed=Missed.SOLUTION)
    return Grading(Grade.AS_GOOD)


def as_legal_in(view: Position, move: Move) -> Move:
    """The move of a record, for a view that knows more of the mover's cards than the record did."""
    middle = turn.slid(view, move.arrow, move.tile)
    claim = None if move.collects is None else unseen.as_held(middle, move.collects)
    places = (middle.place_of(card) for card in middle.hand.cards if card == claim)
    return turn.naming_card(middle, move, next(places, None))


def _missed(comparison: Comparison, played: Option) -> Missed | None:
    best, table, proven = comparison.options[0], comparison.table, comparison.proven_flaw(played)
    if proven is not None and proven.kind is Flaw.LOSES:
        return Missed.DEFENCE
    if proven is not None:
        return Missed.FASTER_WIN if played.forced_win_in else Missed.WIN
    if not table.rivals and best.forced_win_in and played.turns and not played.forced_win_in:
        return Missed.WIN  # the longer way passes the slide limit
    if table.met[best.move] is not None and table.met[played.move] is None:
        return Missed.GOAL
    blocks = comparison.tactics.blocks
    return Missed.BLOCK if blocks(best.move) and not blocks(played.move) else None
