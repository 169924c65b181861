"""The answer of best-move, for somebody who holds the tile."""

from collections.abc import Sequence

import click

from mazesolve.analysis.best_move import Answer, Option
from mazesolve.analysis.tactics import Threat
from mazesolve.game.position import Position
from mazesolve.text import reasons
from mazesolve.text.reasons import percent
from mazesolve_cli.screen.board import draw_move, draw_position
from mazesolve_cli.screen.fitting import clipped, paragraph, table
from mazesolve_cli.screen.moves import line_table, move_in_words

_NAME_WIDTH = 7


def describe_answer(answer: Answer) -> str:
    """The hint, then the lines, then the next best moves."""
    title = paragraph(answer.position.title)
    return _joined(title, describe_hint(answer), _line(answer), _plan(answer), _ranking(answer))


def describe_hint(answer: Answer) -> str:
    """The move on the board and in words, and the reasons for it."""
    position, best = answer.position, answer.best
    if best is None:
        return draw_position(position)
    goal = None if answer.target is None else [answer.target]
    tactics = reasons.tactic_sentences(answer, best)
    return _joined(
        _heading(f"Best move for {position.mover.name}: {best.move}"),
        draw_move(position, best.move, goal=goal),
        move_in_words(position, best.move),
        _section("Tactics", [f"{tag}: {sentence}" for tag, sentence in tactics.items()]),
        _section("Proven", reasons.proven_sentences(answer, best)),
        _section("Estimated", reasons.estimated_sentences(answer, best)),
    )


def _joined(*parts: str) -> str:
    return "\n\n".join(filter(None, parts))


def _heading(text: str) -> str:
    return click.style(paragraph(text), bold=True)


def _section(title: str, sentences: Sequence[str]) -> str:
    if not sentences:
        return ""
    return "\n".join([_heading(title), *(paragraph(text, lead="  - ") for text in sentences)])


def _line(answer: Answer) -> str:
    if len(answer.line) < 2:
        return ""
    title = "The line" if answer.position.is_solitaire else "Expected play"
    return f"{_heading(title)}\n{line_table(answer.position, answer.line)}"


def _plan(answer: Answer) -> str:
    if answer.plan in ((), answer.line[: len(answer.plan)]):
        return ""
    rows = line_table(answer.position, answer.plan, alone=True)
    return f"{_heading('The shortest way, if nobody else played')}\n{rows}"


def _ranking(answer: Answer) -> str:
    if answer.best is None or not answer.alternatives:
        return ""
    position, options = answer.position, [answer.best, *answer.alternatives]
    threats = max((option.outlook.threats for option in options), key=len)
    names = [clipped(position.players[threat.seat].name, _NAME_WIDTH) for threat in threats]
    has_ratings = answer.best.rating is not None
    header = ["", "move", *["rating"] * has_ratings, "now", "turns", "near", *names, ""]
    rows = [
        [f"{rank:3}", *_cells(answer, option, len(names)), _notes(position, option)]
        for rank, option in enumerate(options, 1)
    ]
    legend = _legend(bool(names), has_ratings)
    return "\n".join([_heading("The next best moves"), *table([header, *rows]), legend])


def _cells(answer: Answer, option: Option, rivals: int) -> list[str]:
    outlook, hand = option.outlook, answer.position.hand
    deed = "arrives" if answer.target is not None else "collects" if hand.left else "home"
    near = "-" if outlook.near_share is None else percent(outlook.near_share)
    return [
        clipped(str(option.move), 22),
        *([] if option.rating is None else [f"{option.rating:.1f}"]),
        deed if outlook.meets_goal else "-",
        "?" if option.turns is None else str(option.turns),
        near,
        *(list(map(_threat_cell, outlook.threats)) or ["-"] * rivals),
    ]


def _threat_cell(threat: Threat) -> str:
    if threat.is_hidden:
        return percent(threat.near)
    return "yes" if threat.near else "no"


def _notes(position: Position, option: Option) -> str:
    notes = list(option.tags)
    if option.forced_win_in and not position.is_solitaire:
        notes.insert(0, f"wins in {option.forced_win_in}")
    if option.forced_loss_in:
        notes.insert(0, f"loses in {option.forced_loss_in}")
    return ", ".join(notes)


def _legend(has_rivals: bool, has_ratings: bool) -> str:
    when = "the rivals' pushes" if has_rivals else "the move"
    text = "rating: how well its playouts went. " * has_ratings + (
        "turns: the shortest way that starts so. "
        f"near: how often your next goal is one turn away after {when}."
    )
    if has_rivals:
        text += " A rival: whether its goal is one turn away, or what share of the unseen relics."
    return click.style(paragraph(text, lead="  "), dim=True)
