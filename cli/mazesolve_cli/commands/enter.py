"""mazesolve enter"""

import click


@click.command(epilog="Example: mazesolve enter game.yaml")
@click.argument("file", type=click.Path(readable=False))
@click.option("--force", is_flag=True, help="Replace FILE if it exists.")
def command(file: str, force: bool) -> None:
    """Type in a real board, one key a tile, and write it to FILE.

    The keys are shown beside the board. Then come the rules, the players and your card, with Enter
    for each default. At any question, "back" takes back an answer and "help" explains.
    """
    from mazesolve_cli.prompts.enter import enter

    enter(file, replace=force)
