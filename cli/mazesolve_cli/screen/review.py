"""The answer of `review`: the moments that decided the game, the players, and on request all."""

import click

from mazesolve.analysis.grading import GradedMove
from mazesolve.analysis.review import Review
from mazesolve.text.goals import estimate
from mazesolve.text.grades import grade_and_cost, judgement
from mazesolve.text.review import moment, outcome, players_and_luck
from mazesolve.words import counted, listed
from mazesolve_cli.screen.fitting import LONGEST_NAME, clipped, paragraph, table
from mazesolve_cli.screen.grades import beside_the_better
from mazesolve_cli.screen.small_board import pair_key

_MOST_NAMED = 12  # the other mistakes are listed by number, unless there are more than this


def describe_review(review: Review, *, verbose: bool = False) -> str:
    if not review.moves:
        return 'There is no move to grade. "mazesolve play" records them.'
    parts = [
        paragraph(outcome(review)),
        *map(_moment, review.deciding),
        pair_key(review.position) if review.deciding else "",
        *map(paragraph, players_and_luck(review)),
        _every_move(review) if verbose else paragraph(_folded(review)),
    ]
    return "\n\n".join(filter(None, parts))


def _moment(graded: GradedMove) -> str:
    heading = click.style(paragraph(moment(graded)), bold=True)
    return f"{heading}\n{paragraph(judgement(graded))}\n\n{beside_the_better(graded)}"


def _folded(review: Review) -> str:
    shown = {graded.moment for graded in review.deciding}
    others = [str(graded.number) for graded in review.mistakes if graded.moment not in shown]
    more = "--verbose lists every move, with its reason."
    if len(others) > _MOST_NAMED:
        return f"Another {counted(len(others), 'move')} were mistakes or blunders. {more}"
    if others:
        return f"Also worth a look: move{'s' * (len(others) > 1)} {listed(others)}. {more}"
    return more


def _every_move(review: Review) -> str:
    has_ratings = any(graded.rating is not None for graded in review.moves)
    has_names = not review.position.is_solitaire
    header = ["", *[""] * has_names, "played", *["win"] * has_ratings, "better", ""]
    cells = [
        [
            f"{graded.number:3}",
            *[clipped(graded.player, LONGEST_NAME)] * has_names,
            clipped(str(graded.move), 22),
            *[_chance(review, graded).rjust(4)] * has_ratings,
            clipped(str(graded.grading.better or ""), 22),
            _verdict(graded),
        ]
        for graded in review.moves
    ]
    heading, *rows = table([header, *cells])
    rows = [
        click.style(row, bold=True) if graded.grading.is_serious else row
        for graded, row in zip(review.moves, rows, strict=True)
    ]
    return "\n".join(
        [heading, *rows, click.style(paragraph(_legend(review, has_ratings)), dim=True)]
    )


def _verdict(graded: GradedMove) -> str:
    label = grade_and_cost(graded)
    return f"{label}. {graded.reason}" if graded.reason else label


def _legend(review: Review, has_ratings: bool) -> str:
    first = review.moves[0]
    arrow, tile, end = first.move[:3]
    blind = " --blind" * any(hand.hidden for hand in first.view.hands)
    figure = ' "win" is the chance to win after it, and 50% down to 46% is 4 points.'
    return (
        f"{arrow}:{tile}:{end} is a push at {arrow} and a walk to {end}.{figure * has_ratings} "
        f"To see the board before move {first.number}, give --move {first.moment} to show, "
        f"heatmap or best-move{blind}."
    )


def _chance(review: Review, graded: GradedMove) -> str:
    if graded.rating is None:
        return ""
    is_last = review.position.is_over and graded.number == review.position.slides_made
    return "won" if is_last and graded.rating == 100 else estimate(graded.rating)
