"""The answer of best-move, for somebody who holds the tile."""

from collections.abc import Sequence

import click

from mazesolve.analysis.advice import Advice
from mazesolve.analysis.best_move import Answer
from mazesolve.analysis.grading import GradedMove
from mazesolve.analysis.options import Option
from mazesolve.analysis.tactics import Outlook, Threat
from mazesolve.game.position import Position
from mazesolve.text import details
from mazesolve.text.goals import percent, roughly
from mazesolve.text.grades import grade_in_words
from mazesolve.text.news import unknown_ban
from mazesolve.text.reasons import prospects, reason_in_words
from mazesolve_cli.screen.board import draw_move, draw_position
from mazesolve_cli.screen.fitting import clipped, paragraph, table
from mazesolve_cli.screen.grades import beside_the_better
from mazesolve_cli.screen.moves import fit_move, line_table, move_in_words

_NAME_WIDTH = 7


def describe_advice(advice: Advice, *, verbose: bool = False, ranked: bool = False) -> str:
    """The move on the board and in words, why, and how the game stands, all on one screen.

    `ranked` adds the next best moves, and `verbose` those and the figures behind them.
    """
    answer = advice.answer
    position, best, title = answer.position, answer.best, paragraph(answer.position.title)
    if best is None:
        return _joined(title, draw_position(position))
    heading = _heading(f"Best move for {position.mover.name}: {best.move}")
    above = f"{title}\n{heading}".lstrip()
    sentences = reason_in_words(advice), prospects(answer), unknown_ban(position)
    why = "\n".join(filter(None, map(paragraph, sentences)))
    below = _joined(move_in_words(position, best.move), why)
    goal = None if answer.target is None else [answer.target]
    compared = [_compared(answer, graded) for graded in advice.compared]
    outlooks = answer.work_out_outlooks() if verbose or ranked else []
    if verbose:
        board = draw_move(position, best.move, goal=goal)
        more = _details(answer, best, outlooks[0])
        return _joined(above, board, below, *compared, *more, _ranking(answer, outlooks))
    screen = fit_move(position, best.move, above, below, goal=goal)
    return _joined(screen, *compared, _ranking(answer, outlooks))


def _compared(answer: Answer, graded: GradedMove) -> str:
    verdict = grade_in_words(graded, answer.target)
    if graded.severity is None and graded.rating is not None:
        verdict += f" Your chance to win after it is {roughly(graded.rating)}."
    text = f"{_heading(f'What about {graded.move}?')}\n{paragraph(verdict)}"
    return _joined(text, beside_the_better(graded, "Yours") if graded.severity else "")


def _details(answer: Answer, best: Option, outlook: Outlook) -> list[str]:
    tactics = details.tactic_sentences(answer, outlook)
    return [
        _section("Tactics", [f"{tag}: {sentence}" for tag, sentence in tactics.items()]),
        _section("Proven", details.proven_sentences(answer, best, outlook)),
        _section("Estimated", details.estimated_sentences(answer, best, outlook)),
        _line(answer),
        _plan(answer),
    ]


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


def _ranking(answer: Answer, outlooks: Sequence[Outlook]) -> str:
    if answer.best is None or len(outlooks) < 2:
        return ""
    position = answer.position
    threats = max((outlook.threats for outlook in outlooks), key=len)
    names = [clipped(position.players[threat.seat].name, _NAME_WIDTH) for threat in threats]
    has_ratings = answer.best.rating is not None
    header = ["", "move", *["chance"] * has_ratings, "now", "turns", "near", *names, ""]
    rows = [
        [f"{rank:3}", *_cells(answer, *move, len(names)), _notes(position, *move)]
        for rank, move in enumerate(zip(answer.options, outlooks, strict=True), 1)
    ]
    legend = _legend(bool(names), has_ratings)
    return "\n".join([_heading("The next best moves"), *table([header, *rows]), legend])


def _cells(answer: Answer, option: Option, outlook: Outlook, rivals: int) -> list[str]:
    hand = answer.position.hand
    deed = "arrives" if answer.target is not None else "collects" if hand.left else "home"
    near = "-" if outlook.near_share is None else percent(outlook.near_share)
    return [
        clipped(str(option.move), 22),
        *([] if option.rating is None else [f"{option.rating:.1f}%"]),
        deed if outlook.meets_goal else "-",
        "?" if option.turns is None else str(option.turns),
        near,
        *(list(map(_threat_cell, outlook.threats)) or ["-"] * rivals),
    ]


def _threat_cell(threat: Threat) -> str:
    if threat.is_hidden:
        return percent(threat.near)
    return "yes" if threat.near else "no"


def _notes(position: Position, option: Option, outlook: Outlook) -> str:
    notes = list(outlook.tags)
    if option.forced_win_in and not position.is_solitaire:
        notes.insert(0, f"wins in {option.forced_win_in}")
    if option.forced_loss_in:
        notes.insert(0, f"loses in {option.forced_loss_in}")
    return ", ".join(notes)


def _legend(has_rivals: bool, has_ratings: bool) -> str:
    when = "random pushes of the rivals" if has_rivals else "the move"
    text = "chance: yours to win. " * has_ratings + (
        "turns: the shortest way that starts with it. "
        f"near: how often your next goal is one turn away after {when}."
    )
    if has_rivals:
        text += " A rival: whether its goal is one turn away, or what share of the unseen relics."
    return click.style(paragraph(text, lead="  "), dim=True)
