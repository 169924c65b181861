"""The review of a game, as the page shows it."""

from dataclasses import replace

from mazesolve import review
from mazesolve.analysis.grading import GradedMove
from mazesolve.analysis.hindsight import with_hindsight
from mazesolve.analysis.par import par
from mazesolve.errors import MazeError
from mazesolve.game.step import tell_line
from mazesolve.session.session import Session
from mazesolve.text.grades import grade_in_words
from mazesolve.text.review import players_and_luck
from mazesolve_web import scenes
from mazesolve_web.scenes import Json
from mazesolve_web.viewer import Viewer


def reviewed(viewer: Viewer, nodes: int | None) -> Json:
    """While cards lie face down, a review keeps to the viewer's moves, and gives no par."""
    session = viewer.session
    game = session.game
    has_secrets = not viewer.sees_all and not game.position.is_over
    if has_secrets and viewer.is_shared:
        raise MazeError("a review would show the players each other's cards, so finish first")
    player = game.position.players[viewer.seat].name if has_secrets else None
    result = review(game.start, game.entries, player=player, nodes=nodes)
    if has_secrets:
        result = replace(result, solitaire=None)
    return {
        "moves": [_graded(move, move in result.deciding) for move in result.moves],
        "summary": players_and_luck(result),
        "par_line": _par_line(session) if result.solitaire else [],
    }


def _graded(graded: GradedMove, is_deciding: bool) -> Json:
    view, better = graded.view, graded.grading.better
    return {
        "number": graded.number,
        "grade": str(graded.grading.grade),
        "verdict": grade_in_words(graded),
        "reason": graded.reason,
        "chance": graded.rating,
        "lost": graded.grading.cost if graded.grading.unit == "rating" else None,
        "deciding": is_deciding,
        "played": scenes.step(view, graded.move),
        "better": better and scenes.step(view, better),
    }


def _par_line(session: Session) -> list[Json]:
    start = with_hindsight(session.game.start, session.game.entries)[0]
    return [scenes.step(told.before, told.move) for told in tell_line(start, par(start).line)]
