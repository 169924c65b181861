"""The mistakes of a reviewed game as puzzles, each from what its player could see."""

from dataclasses import replace

from mazesolve.analysis.best_move import answer_of
from mazesolve.analysis.grading import GRADING_NODES, GradedMove, as_legal_in
from mazesolve.analysis.reasons import Comparison
from mazesolve.analysis.review import Review
from mazesolve.budget import Effort
from mazesolve.engines.choice import Ranking, rank
from mazesolve.engines.odds import MoveTable
from mazesolve.game.entries import Move
from mazesolve.game.past import Past
from mazesolve.game.position import Position
from mazesolve.game.puzzle import PosedPuzzle, Puzzle, Task
from mazesolve.text.reasons import rivals_aims

_NODES = 4 * GRADING_NODES  # a review rates two moves, and a puzzle needs them all


def practice_puzzles(review: Review) -> list[PosedPuzzle]:
    """A puzzle for each mistake and blunder, in the order in which they were played."""
    return [_puzzle_of(move, better) for move in review.mistakes if (better := move.grading.better)]


def _puzzle_of(graded: GradedMove, better: Move) -> PosedPuzzle:
    table = MoveTable(graded.view)
    ranking = _every_move(table)
    good = _as_good_as_the_best(table, ranking)
    start = _on_its_own(graded)
    if graded.view.past:
        # The puzzle does not show the earlier moves, so a move that is good without them will do,
        # unless they make it a mistake.
        alone = MoveTable(start)
        good |= _as_good_as_the_best(alone, _every_move(alone)) - _mistakes(table, ranking)
    played = table.as_listed(Move(*as_legal_in(graded.view, graded.move)))
    puzzle = Puzzle(
        task=Task.IMPROVE,
        turns=1,
        note=" ".join(rivals_aims(answer_of(table, ranking))) if table.rivals else "",
        solution=(better,),
        answers=tuple(move for move in table.met if move in good and move not in (better, played)),
        played=played,
        reason=graded.reason or "",
    )
    return PosedPuzzle(start, puzzle)


def _on_its_own(graded: GradedMove) -> Position:
    """The position, with people in every seat and without the game that led to it."""
    view = graded.view
    players = tuple(replace(player, bot=None) for player in view.players)
    title = f"Move {graded.number}: {graded.player}'s {graded.severity}"
    return replace(view, players=players, blind=False, past=Past(), gap=0, title=title)


def _every_move(table: MoveTable) -> Ranking:
    ranking = rank(table, Effort(_NODES), compared=list(table.met))
    if ranking.interrupted:
        raise KeyboardInterrupt
    return ranking


def _as_good_as_the_best(table: MoveTable, ranking: Ranking) -> set[Move]:
    comparison = Comparison(table, ranking)
    return {move for index, move in enumerate(table.met, start=1) if comparison.is_close(index)}


def _mistakes(table: MoveTable, ranking: Ranking) -> set[Move]:
    comparison = Comparison(table, ranking)
    return {
        move
        for index, move in enumerate(table.met, start=1)
        if not comparison.is_close(index) and comparison.severity(index).is_serious
    }
