"""The review of a game, as the page shows it. Every word and rounded figure is the library's."""

from collections.abc import Hashable, Sequence
from dataclasses import replace

from mazesolve.analysis.grading import GradedMove
from mazesolve.analysis.hindsight import with_hindsight
from mazesolve.analysis.par import par
from mazesolve.analysis.review import Review
from mazesolve.files.reading import Record
from mazesolve.game.entries import Move
from mazesolve.game.position import Position
from mazesolve.game.step import Step, tell_line
from mazesolve.session.review import review_record
from mazesolve.text.grades import chance_after, grade_and_cost, judgement, what_follows
from mazesolve.text.moves import step_in_words
from mazesolve.text.review import outcome, players_and_luck
from mazesolve_web import scenes
from mazesolve_web.scenes import Json
from mazesolve_web.viewer import Viewer

_MOST_KEPT = 8
_kept: dict[Hashable, Review] = {}  # oldest first; only the search thread uses it


def review_of(viewer: Viewer, nodes: int | None = None) -> Review:
    """The game's review. It is worked out once, however often it is asked for.

    Until the game is over it keeps to the cards that this screen may see. If rivals share the
    screen, those are the cards that have been collected.
    """
    game = viewer.session.game
    has_secrets = not viewer.sees_all and not game.position.is_over
    start, end = (replace(p, blind=has_secrets) for p in (game.start, game.position))
    key = start, game.puzzle, repr(game.entries), nodes
    if key not in _kept:
        record = Record(
            file="", line=0, start=start, entries=game.entries, position=end, puzzle=game.puzzle
        )
        _kept[key] = review_record(record, nodes=nodes, is_shared=has_secrets and viewer.is_shared)
        if len(_kept) > _MOST_KEPT:
            del _kept[next(iter(_kept))]
    return _kept[key]


def reviewed(viewer: Viewer, nodes: int | None) -> Json:
    review, game = review_of(viewer, nodes), viewer.session.game
    deciding = {graded.moment for graded in review.deciding}
    par_line = []
    if review.solitaire and not game.puzzle:
        start = with_hindsight(game.start, game.entries)[0]
        par_line = [_step(step) for step in tell_line(start, par(start).line)]
    return {
        "outcome": outcome(review),
        "moves": [_graded(graded, graded.moment in deciding) for graded in review.moves],
        "summary": players_and_luck(review),
        "par_line": par_line,
    }


def _graded(graded: GradedMove, is_deciding: bool) -> Json:
    view, grading = graded.view, graded.grading
    why, better = grading.why, grading.better
    return {
        "number": graded.number,
        "kind": str(graded.severity or grading.grade),
        "grade": grade_and_cost(graded),
        "is_mistake": grading.is_serious,
        "is_deciding": is_deciding,
        "reason": judgement(graded),
        "chance": graded.rating,
        "chance_in_words": chance_after(graded),
        "line_lead": next(iter(what_follows(graded)), ""),
        "played": _line(view, graded.move, why.line if why else ()),
        "better": _line(view, better, why.better_line if why else ()) if better else [],
    }


def _line(view: Position, move: Move, following: Sequence[Step]) -> list[Json]:
    return [scenes.step(view, move), *map(_step, following)]


def _step(step: Step) -> Json:
    return scenes.step(step.before, step.move) | {"caption": step_in_words(step)}
