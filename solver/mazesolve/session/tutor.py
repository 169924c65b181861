"""A second opinion on a move before it is played. Like a hint, it changes nothing."""

from typing import NamedTuple

from mazesolve.analysis.grading import GradedMove, grade_move
from mazesolve.game.entries import Move
from mazesolve.game.position import Position
from mazesolve.game.step import Step
from mazesolve.text.grades import are_you_sure, grade_in_words, reason_in_steps


class Opinion(NamedTuple):
    is_doubtful: bool  # the move is a mistake or a blunder, so the tutor asks before it is saved
    question: str  # what it asks then
    steps: tuple[str, ...]  # why a worse move is worse; each step gives away more than the last
    verdict: str  # the grade, the cost and the whole reason
    better: Move | None
    line: tuple[Step, ...]  # what follows the move, and shows its flaw


def second_opinion(
    view: Position, move: Move, *, nodes: int | None = None, seconds: float | None = None
) -> Opinion:
    """It grades the move as a review would, from what `view` shows and nothing else."""
    view.play(move)  # refuses an illegal move
    grading = grade_move(view, move, nodes=nodes, seconds=seconds)
    graded, why = GradedMove(view, move, grading), grading.why
    return Opinion(
        is_doubtful=grading.is_serious,
        question=are_you_sure(graded),
        steps=reason_in_steps(graded),
        verdict=grade_in_words(graded),
        better=grading.better,
        line=why.line if why else (),
    )
