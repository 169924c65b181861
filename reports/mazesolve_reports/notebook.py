"""Positions and results as a notebook shows them: a few sentences, a picture and a table."""

import base64
from collections.abc import Iterable, Sequence
from functools import singledispatch
from html import escape

from mazesolve.analysis.best_move import Answer
from mazesolve.analysis.charts import chart_of
from mazesolve.analysis.heatmap import Heatmap, MeanHeatmap
from mazesolve.analysis.options import Option
from mazesolve.analysis.par import Par
from mazesolve.analysis.review import Review
from mazesolve.analysis.tactics import Outlook
from mazesolve.errors import printable
from mazesolve.game.position import Position
from mazesolve.game.step import tell_line
from mazesolve.matches.standings import MatchResult
from mazesolve.text import details, par
from mazesolve.text.game import state_of_play
from mazesolve.text.goals import estimate
from mazesolve.text.grades import grade_in_words, judgement
from mazesolve.text.moves import instructions
from mazesolve.text.reasons import prospects
from mazesolve.text.review import moment, outcome, players_and_luck
from mazesolve.words import counted
from mazesolve_reports.numbers import Unit, with_interval
from mazesolve_reports.pictures.board import board_sheet
from mazesolve_reports.pictures.heatmaps import heatmap_sheet
from mazesolve_reports.pictures.line import line_sheet
from mazesolve_reports.pictures.saving import still
from mazesolve_reports.pictures.sheet import Sheet

_CELL = "text-align: left; padding: 0.2em 0.6em"
_PIXELS_AN_INCH = 80  # fewer than the picture has, so that it is sharp on a fine screen


@singledispatch
def html_of(shown: object) -> str:
    raise TypeError(f"a notebook cannot show a {type(shown).__name__}")


@html_of.register
def _position(position: Position) -> str:
    return _picture(board_sheet(position), "The board") + _paragraph(state_of_play(position))


@html_of.register
def _heatmap(result: Heatmap | MeanHeatmap) -> str:
    return _picture(heatmap_sheet(result), chart_of(result).title)


@html_of.register
def _par(result: Par) -> str:
    line = line_sheet(result.position, tell_line(result.position, result.line))
    return _paragraph(par.verdict(result), par.outcome(result)) + _picture(line, "The line")


@html_of.register
def _answer(answer: Answer) -> str:
    position, best = answer.position, answer.best
    if best is None:
        return _position(position)
    shows_plan = answer.target is not None and bool(answer.plan)
    steps = tell_line(position, answer.plan if shows_plan else answer.line, alone=shows_plan)
    outlooks = answer.work_out_outlooks()
    return "".join(
        [
            f"<p><b>{_text(f'Best move for {position.mover.name}: {best.move}')}</b></p>",
            _paragraph(*instructions(position, best.move)),
            _paragraph(*details.proven_sentences(answer, best, outlooks[0]), prospects(answer)),
            _picture(line_sheet(position, steps, answer.target), "The line"),
            _table([*map(_option, answer.options, outlooks)]),
        ]
    )


def _option(option: Option, outlook: Outlook) -> dict[str, str]:
    return {
        "Move": str(option.move),
        "Chance to win": "" if option.rating is None else f"{option.rating:.1f}%",
        "Turns, if nobody else played": str(option.turns or ""),
        "Wins in": str(option.forced_win_in or ""),
        "Loses in": str(option.forced_loss_in or ""),
        "Tactics": ", ".join(outlook.tags),
    }


@html_of.register
def _review(review: Review) -> str:
    rows = [
        {
            "Slide": str(graded.number),
            "Player": graded.player,
            "Move": str(graded.move),
            "Chance to win": "" if graded.rating is None else estimate(graded.rating),
            "Grade": grade_in_words(graded),
        }
        for graded in review.moves
    ]
    moments = (f"{moment(graded)} {judgement(graded)}" for graded in review.deciding)
    summary = "".join(map(_paragraph, (outcome(review), *moments, *players_and_luck(review))))
    return (summary + _table(rows)) or _paragraph("There is no move to grade.")


@html_of.register
def _match(result: MatchResult) -> str:
    rows = [
        {
            "Bot": standing.name,
            "Elo": with_interval(standing.rating.elo, Unit.POINTS) if standing.rating else "",
            "Wins": f"{standing.wins:,}",
            "Share": with_interval(standing.share, Unit.SHARE),
            "Score": with_interval(standing.score, Unit.POINTS),
            "Forfeits": str(standing.forfeits or ""),
        }
        for standing in result.standings
    ]
    games = f"{counted(result.games, 'game')}, of which {result.unfinished:,} unfinished."
    return _table(rows) + _paragraph(games, "Brackets hold 95% intervals.")


def _text(text: str) -> str:
    """Jupyter reads what stands between two dollar signs as a formula, unless a tag is between."""
    return escape(printable(text)).replace("$", "<span>$</span>")


def _paragraph(*sentences: str) -> str:
    text = " ".join(filter(None, sentences))
    return f"<p>{_text(text)}</p>" if text else ""


def _picture(sheet: Sheet, description: str) -> str:
    data = base64.b64encode(still(sheet, "png")).decode()
    return (
        f'<img alt="{escape(printable(description))}" style="max-width: 100%" '
        f'width="{sheet.inches[0] * _PIXELS_AN_INCH:.0f}" src="data:image/png;base64,{data}">'
    )


def _table(rows: Sequence[dict[str, str]]) -> str:
    """Without the columns that are empty."""
    if not rows:
        return ""
    headings = [heading for heading in rows[0] if any(row[heading] for row in rows)]
    body = "".join(_row("td", map(row.__getitem__, headings)) for row in rows)
    return f"<table><thead>{_row('th', headings)}</thead><tbody>{body}</tbody></table>"


def _row(tag: str, cells: Iterable[str]) -> str:
    inner = "".join(f'<{tag} style="{_CELL}">{_text(cell)}</{tag}>' for cell in cells)
    return f"<tr>{inner}</tr>"
