"""The answer of `review`: a row for each move, then the summary."""

import click

from mazesolve.analysis.grading import Grade
from mazesolve.analysis.review import Review
from mazesolve.text.grades import grade_in_words, review_summary
from mazesolve_cli.screen.fitting import LONGEST_NAME, clipped, paragraph, table


def describe_review(review: Review) -> str:
    cells = [
        [
            f"{graded.number:3}",
            *[clipped(graded.player, LONGEST_NAME)] * (not review.position.is_solitaire),
            clipped(str(graded.move), 22),
            grade_in_words(graded),
        ]
        for graded in review.moves
    ]
    rows = [
        click.style(row, bold=True) if graded.grading.grade is Grade.WORSE else row
        for graded, row in zip(review.moves, table(cells), strict=True)
    ] or ['There is no move to grade. "mazesolve play" records them.']
    return "\n".join([*rows, "", *map(paragraph, review_summary(review))]).rstrip()
