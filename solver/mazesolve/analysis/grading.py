"""The grade of one move, by what its player could know."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import dataclass
from enum import StrEnum
from typing import TYPE_CHECKING, Literal

from mazesolve.analysis.best_move import Option, options_of
from mazesolve.analysis.hindsight import knows_its_cards
from mazesolve.analysis.tactics import BLOCK
from mazesolve.budget import Effort
from mazesolve.engines.choice import Chooser
from mazesolve.engines.odds import MoveTable
from mazesolve.game import turn, unseen
from mazesolve.game.entries import Entry, Move
from mazesolve.game.position import Position

if TYPE_CHECKING:
    from mazesolve.game.puzzle import Puzzle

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
    unit: str | None = None  # see `Assessment`
    missed: Missed | None = None
    win_in: int | None = None  # own turns, with the better move


def grade_move(view: Position, move: Move, *, nodes: int | None, seconds: float | None) -> Grading:
    if not knows_its_cards(view):
        return Grading(Grade.UNKNOWN)
    found = assess(view, _as_legal_in(view, move), nodes=nodes, seconds=seconds)
    if found.played.move == found.best.move:
        return Grading(Grade.BEST, cost=0, unit=found.unit)
    missed = _proven_miss(found, view)
    if missed is None:
        if found.cost is None:
            return Grading(Grade.UNKNOWN)
        if found.cost < NOISE[found.unit] or _ends_alike(found, view):
            return Grading(Grade.AS_GOOD, cost=0, unit=found.unit)
        missed = _estimated_miss(found)
    cost = found.cost if found.cost and found.cost >= NOISE[found.unit] else None
    win_in = found.best.forced_win_in if missed in (Missed.WIN, Missed.FASTER_WIN) else None
    unit = None if cost is None else found.unit
    return Grading(Grade.WORSE, found.best.move, cost, unit, missed, win_in)


def grade_puzzle_move(
    puzzle: Puzzle, start: Position, earlier: Sequence[Entry], move: Move
) -> Grading:
    """In a puzzle, a move is good exactly if the task can still be done after it."""
    from mazesolve.puzzles import holding

    solution = holding.hint(puzzle, start, earlier)
    if solution is None:
        return Grading(Grade.UNKNOWN)
    if solution == move:
        return Grading(Grade.BEST)
    line = [*earlier, move]
    state = holding.verdict(puzzle, start, line).state
    # Among rivals, the verdict has already looked at every defence.
    is_stuck = state is holding.State.OPEN and start.is_solitaire
    if state is holding.State.FAILED or (is_stuck and not holding.hint(puzzle, start, line)):
        return Grading(Grade.WORSE, solution, missed=Missed.SOLUTION)
    return Grading(Grade.AS_GOOD)


def _as_legal_in(view: Position, move: Move) -> Move:
    """The move of a record, for a view that knows more of the mover's cards than the record did."""
    middle = turn.slid(view, move.arrow, move.tile)
    choice = turn.collectable(middle, move.end)
    if len(choice) < 2:
        return move._replace(collects=None)
    claim = None if move.collects is None else unseen.as_held(middle, move.collects)
    return move._replace(collects=claim if claim in choice else choice[0])


def _proven_miss(found: Assessment, view: Position) -> Missed | None:
    best, played = found.best, found.played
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


def _ends_alike(found: Assessment, view: Position) -> bool:
    """Whether the end is proven after both moves, so that an estimate cannot tell them apart."""
    is_won, is_lost = found.played.forced_win_in, found.best.forced_loss_in
    return not view.is_solitaire and bool(is_won or is_lost)


def _estimated_miss(found: Assessment) -> Missed | None:
    best, played = found.best, found.played
    if best.outlook.meets_goal and not played.outlook.meets_goal:
        return Missed.GOAL
    return Missed.BLOCK if BLOCK in best.tags and BLOCK not in played.tags else None


GRADING_NODES = 100_000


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
    nodes = GRADING_NODES if nodes is None and seconds is None else nodes
    chooser = Chooser(MoveTable(position), Effort(nodes, seconds))
    move = chooser.survey.as_listed(move)
    first = next(chooser.ranked(1))
    second = first if move == first.move else chooser.judge_like(first, [move], share=0.4)
    best, played = options_of(chooser, [first, second])
    if chooser.effort.interrupted:
        raise KeyboardInterrupt

    if chooser.weighs_hidden_cards:
        from mazesolve.engines.playouts import TOP_RATING, rank_moves, value_of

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
