"""The answer of `review`: a row for each move, then the summary."""

import click

from mazesolve.analysis.grading import Grade
from mazesolve.analysis.review import Review
from mazesolve.text.goals import estimate
from mazesolve.text.grades import grade_in_words, review_summary
from mazesolve_cli.screen.fitting import LONGEST_NAME, clipped, paragraph, table


def describe_review(review: Review) -> str:
    has_ratings = any(graded.rating is not None for graded in review.moves)
    cells = [
        [
            f"{graded.number:3}",
            *[clipped(graded.player, LONGEST_NAME)] * (not review.position.is_solitaire),
            clipped(str(graded.move), 22),
            *(
                []
                if not has_ratings
                else ["" if graded.rating is None else estimate(graded.rating).rjust(3)]
            ),
            grade_in_words(graded),
        ]
        for graded in review.moves
    ]
    rows = [
        click.style(row, bold=True) if graded.grading.grade is Grade.WORSE else row
        for graded, row in zip(review.moves, table(cells), strict=True)
    ] or ['There is no move to grade. "mazesolve play" records them.']
    if has_ratings:
        rows.insert(
            0, "After each move stands its player's chance to win. A point is 1% of that.\n"
        )
    return "\n".join([*rows, "", *map(_summary, review_summary(review))]).rstrip()


def _summary(text: str) -> str:
    return paragraph(text[2:], lead="  - ") if text.startswith("- ") else paragraph(text)
