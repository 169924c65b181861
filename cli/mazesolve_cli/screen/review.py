"""The answer of `review`: a row for each move, then the summary."""

import click

from mazesolve.analysis.grading import Grade, GradedMove
from mazesolve.analysis.review import Review
from mazesolve.text.goals import estimate
from mazesolve.text.grades import grade_in_words, players_and_luck, what_decided
from mazesolve_cli.screen.fitting import LONGEST_NAME, clipped, paragraph, table


def describe_review(review: Review) -> str:
    parts = (
        _legend(review),
        _rows(review) or ['There is no move to grade. "mazesolve play" records them.'],
        map(_summary, what_decided(review)),
        map(_summary, players_and_luck(review)),
    )
    return "\n\n".join(filter(None, map("\n".join, parts)))


def _has_ratings(review: Review) -> bool:
    return any(graded.rating is not None for graded in review.moves)


def _legend(review: Review) -> list[str]:
    if not review.moves:
        return []
    arrow, tile, end = review.moves[0].move[:3]
    text = f"{arrow}:{tile}:{end} is a push at {arrow} and a walk to {end}."
    if _has_ratings(review):
        text += " Next to it is the player's chance to win after it; 50% down to 46% is 4 points."
    return [click.style(paragraph(text), dim=True)]


def _rows(review: Review) -> list[str]:
    has_ratings = _has_ratings(review)
    cells = [
        [
            f"{graded.number:3}",
            *[clipped(graded.player, LONGEST_NAME)] * (not review.position.is_solitaire),
            clipped(str(graded.move), 22),
            *[_chance(review, graded).rjust(3)] * has_ratings,
            grade_in_words(graded),
        ]
        for graded in review.moves
    ]
    return [
        click.style(row, bold=True) if graded.grading.grade is Grade.WORSE else row
        for graded, row in zip(review.moves, table(cells), strict=True)
    ]


def _chance(review: Review, graded: GradedMove) -> str:
    if graded.rating is None:
        return ""
    is_last = review.position.is_over and graded.number == review.position.slides_made
    return "won" if is_last and graded.rating == 100 else estimate(graded.rating)


def _summary(text: str) -> str:
    return paragraph(text[2:], lead="  - ") if text.startswith("- ") else paragraph(text)
