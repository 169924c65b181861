"""mazesolve review"""

from functools import partial

import click

from mazesolve_cli import options
from mazesolve_cli.batch import answer_each


@click.command(epilog="Example: mazesolve review game.yaml --player red")
@options.files
@click.option("--player", metavar="NAME", help="Grade only this player's moves.")
@options.open_cards
@options.levels
@click.option("--verbose", "-v", is_flag=True, help="List every move, with its grade and reason.")
@options.nodes
@options.seconds
@options.as_json
def command(
    files: tuple[str, ...],
    player: str | None,
    open_cards: bool,
    levels: dict[str, int],
    verbose: bool,
    nodes: int | None,
    seconds: float | None,
    as_json: bool,
) -> None:
    """Grade each move of a recorded game by what its player could know then.

    It shows the three moments that decided the game, each beside a better move. Then it counts each
    player's inaccuracies, mistakes and blunders, gives a level, and tells luck from play. A budget
    is for each move. With --open, each move is graded as if all cards had lain open.
    """
    from mazesolve.session.review import review_record
    from mazesolve_cli.screen.review import describe_review

    answer = partial(
        review_record,
        player=player,
        open_cards=open_cards,
        levels=levels,
        nodes=nodes,
        seconds=seconds,
    )
    answer_each(files, as_json, answer, partial(describe_review, verbose=verbose))
