"""mazesolve review"""

from functools import partial

import click

from mazesolve_cli import options
from mazesolve_cli.batch import answer_each


@click.command(epilog="Example: mazesolve review game.yaml --player red")
@options.files
@click.option("--player", metavar="NAME", help="Grade only this player's moves.")
@click.option("--open", "open_cards", is_flag=True, help="The game was played with open cards.")
@options.nodes
@options.seconds
@options.as_json
def command(
    files: tuple[str, ...],
    player: str | None,
    open_cards: bool,
    nodes: int | None,
    seconds: float | None,
    as_json: bool,
) -> None:
    """Grade each move of a recorded game by what its player could know then.

    A move is the best, as good, or worse for a reason and at a cost. The summary names the moves
    that decided the game, tells luck from play, and gives each player's level. A budget is for
    each move.
    """
    from mazesolve.session.review import review_record
    from mazesolve_cli.screen.review import describe_review

    answer = partial(
        review_record, player=player, open_cards=open_cards, nodes=nodes, seconds=seconds
    )
    answer_each(files, as_json, answer, describe_review)
