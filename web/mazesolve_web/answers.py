"""The searches that the page can ask for. Each is given only what its viewer may see."""

from collections.abc import Iterable
from dataclasses import asdict

from mazesolve import handicap
from mazesolve.analysis.best_move import Answer
from mazesolve.analysis.charts import chart_of
from mazesolve.analysis.heatmap import heatmap
from mazesolve.analysis.options import Option
from mazesolve.budget import Budget
from mazesolve.game.entries import Move
from mazesolve.game.notation import parse_move
from mazesolve.game.position import Position
from mazesolve.game.rules import Conditions
from mazesolve.game.squares import SQUARES, Square
from mazesolve.game.step import Step
from mazesolve.ladder import LEVELS, parse_level
from mazesolve.session.session import Session
from mazesolve.session.solver import find_hint
from mazesolve.session.tutor import second_opinion
from mazesolve.text.moves import instructions
from mazesolve.words import listed
from mazesolve_web import bodies, scenes
from mazesolve_web.reviewing import reviewed
from mazesolve_web.scenes import Json
from mazesolve_web.viewer import Viewer

_MOVES_SHOWN = 3
_CARDS_SHOWN = 3  # of each rival
_HANDICAP_GAMES = 800  # enough for a family, and quick enough to wait for


def answer(question: bodies.Question, viewer: Viewer) -> Json:
    if isinstance(question, bodies.Review):
        return reviewed(viewer, question.nodes)
    view = viewer.view_to_move()
    if isinstance(question, bodies.Heatmap):
        return _heatmap(view, question, viewer.session.game.conditions)
    if isinstance(question, bodies.Compare):
        return _compared(view, parse_move(question.move, view), question.nodes)
    return _hint(viewer.session, view, question.nodes)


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
        "line": _line(hint.line),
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


def _compared(view: Position, move: Move, nodes: int | None) -> Json:
    opinion = second_opinion(view, move, nodes=nodes)
    played = scenes.step(view, move)
    return {
        "is_mistake": opinion.is_doubtful,
        "question": opinion.question,
        "verdict": opinion.verdict,
        "steps": opinion.steps,
        "played": played,
        "better": opinion.better and scenes.step(view, opinion.better),
        "line": [played, *_line(opinion.line)],
    }


def _line(steps: Iterable[Step]) -> list[Json]:
    return [scenes.step(step.before, step.move) for step in steps]


def _heatmap(view: Position, question: bodies.Heatmap, conditions: Conditions) -> Json:
    found = heatmap(view, kind=question.kind, nodes=question.nodes, **asdict(conditions))
    chart = chart_of(found)
    layer = chart.layer
    never = "-" if found.proven else f">{found.unknown_beyond}"

    def figure(value: float | None, text: str) -> Json:
        return {"share": None if value is None else min(1, layer.share(value)), "text": text}

    squares = zip(SQUARES, layer.values, layer.texts, strict=True)
    scene = scenes.scene(view)
    relics = {p: found.tiles[Square.parse(p)] for p in scene["relics"] if p not in scene["taken"]}
    safest = sorted(found.refuges.values(), key=lambda r: (-r.meets_goal, -r.share))
    return {
        "title": chart.title,
        "note": chart.note,
        "unit": chart.unit,
        "low": layer.low,
        "high": layer.high,
        "squares": {str(square): figure(value, text) for square, value, text in squares},
        "relics": {place: figure(turns, str(turns or never)) for place, turns in relics.items()},
        "safest": [
            {"step": scenes.step(view, refuge.move), "figure": layer.texts[refuge.move.end]}
            for refuge in safest[:_MOVES_SHOWN]
        ],
    }


def fair_hands(wish: bodies.Handicap) -> Json:
    # The strongest level stands in for the best bot, whose games would take a minute.
    levels = [min(parse_level(level), len(LEVELS)) for level in wish.levels]
    found = handicap(levels, rules=wish.rules, games=_HANDICAP_GAMES, jobs=1, advance=_check_wanted)
    shares = listed([f"{share:.0%}" for share in found.shares])
    verdict = "" if found.is_fair else " That is the nearest that whole cards allow."
    return {"cards": found.cards, "words": f"With these cards, the chances are {shares}.{verdict}"}


def _check_wanted(games: int) -> None:
    """Raise if nobody waits for the search any more. Asking a budget for work checks that."""
    Budget(1, None, default_nodes=1).next_slice(1)
