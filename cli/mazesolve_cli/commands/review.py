"""mazesolve review"""

from functools import partial

import click

from mazesolve_cli import options
from mazesolve_cli.batch import answer_each


@click.command(epilog="Example: mazesolve review game.yaml --player red")
@options.files
@click.option("--player", metavar="NAME", help="Grade only this player's moves.")
@click.option("--open", "open_cards", is_flag=True, help="The game was played with open cards.")
@click.option("--verbose", "-v", is_flag=True, help="List every move, with its grade and reason.")
@options.nodes
@options.seconds
@options.as_json
def command(
    files: tuple[str, ...],
    player: str | None,
    open_cards: bool,
    verbose: bool,
    nodes: int | None,
    seconds: float | None,
    as_json: bool,
) -> None:
    """Grade each move of a recorded game by what its player could know then.

    It shows the three moments that decided the game, each beside a better move. Then it counts each
    player's inaccuracies, mistakes and blunders, gives a level, and tells luck from play. A budget
    is for each move.
    """
    from mazesolve.session.review import review_record
    from mazesolve_cli.screen.review import describe_review

    answer = partial(
        review_record,
        player=player,
        open_cards=open_cards,
        levels=None,
        nodes=nodes,
        seconds=seconds,
    )
    answer_each(files, as_json, answer, partial(describe_review, verbose=verbose))
