"""The searches that the page can ask for. Each is given only what its viewer may see."""

from dataclasses import replace

from mazesolve import review
from mazesolve.analysis.best_move import Answer
from mazesolve.analysis.charts import chart_of
from mazesolve.analysis.grading import GradedMove
from mazesolve.analysis.heatmap import heatmap
from mazesolve.analysis.hindsight import with_hindsight
from mazesolve.analysis.options import Option
from mazesolve.analysis.par import par
from mazesolve.errors import MazeError
from mazesolve.game.entries import Move
from mazesolve.game.position import Position
from mazesolve.game.squares import SQUARES
from mazesolve.game.step import tell_line
from mazesolve.session.session import Session
from mazesolve.session.solver import find_hint
from mazesolve.text.grades import grade_in_words
from mazesolve.text.moves import instructions
from mazesolve.text.review import players_and_luck
from mazesolve_web import bodies, scenes
from mazesolve_web.scenes import Json
from mazesolve_web.state import Viewer

_MOVES_SHOWN = 3
_CARDS_SHOWN = 3  # of each rival


def answer(question: bodies.Question, session: Session) -> Json:
    viewer = Viewer(session, question.viewer)
    if isinstance(question, bodies.Review):
        return _review(session, viewer, question.nodes)
    session.check_may_move()
    view = viewer.sight(session.game.position)
    if isinstance(question, bodies.Heatmap):
        return _heatmap(view, question.kind, question.nodes)
    return _hint(session, view, question.nodes)


def _hint(session: Session, view: Position, nodes: int | None) -> Json:
    hint = find_hint(session.game, view, lines=_MOVES_SHOWN, nodes=nodes)
    found = hint.answer  # a puzzle has none
    ranked = zip(found.options, found.work_out_outlooks(), strict=True) if found else ()
    options = [_option(view, option.move, option, outlook.tags) for option, outlook in ranked]
    return {
        "nudge": hint.nudge,
        "push": hint.push,
        "reason": hint.reason,
        "prospects": hint.prospects,
        "options": options or [_option(view, hint.move, None)],
        "beliefs": _beliefs(found) if found else [],
    }


def _beliefs(found: Answer) -> list[Json]:
    view = found.position
    one_a_side = {view.players[view.seat_of(name)].side: name for name in found.beliefs}
    return [
        {
            "seat": view.seat_of(name),
            "cards": [
                scenes.card(view, card) | {"chance": 100 * chance}
                for card, chance in found.beliefs[name][:_CARDS_SHOWN]
            ],
        }
        for name in one_a_side.values()
    ]


def _option(view: Position, move: Move, figures: Option | None, tags: tuple[str, ...] = ()) -> Json:
    return {
        "step": scenes.step(view, move),
        "instructions": instructions(view, move, glyphs=False),
        "rating": figures and figures.rating,
        "note": ", ".join(tags),
    }


def _heatmap(view: Position, kind: str, nodes: int | None) -> Json:
    chart = chart_of(heatmap(view, kind=kind, nodes=nodes))
    layer = chart.layer
    squares = {
        str(square): {"share": None if value is None else layer.share(value), "text": text}
        for square, value, text in zip(SQUARES, layer.values, layer.texts, strict=True)
    }
    legend = {"unit": chart.unit, "low": layer.low, "high": layer.high}
    return {"title": chart.title, "note": chart.note, "squares": squares} | legend


def _review(session: Session, viewer: Viewer, nodes: int | None) -> Json:
    """While cards lie face down, a review keeps to the viewer's moves, and gives no par."""
    game = session.game
    has_secrets = not viewer.sees_all and not game.position.is_over
    if has_secrets and (viewer.is_covered or viewer.is_shared):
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
