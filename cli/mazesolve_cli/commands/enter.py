"""mazesolve enter"""

import click

from mazesolve_cli import options


@click.command(epilog="Example: mazesolve enter game.yaml")
@click.argument("file", type=click.Path(readable=False))
@click.option(
    "--photo",
    type=click.Path(readable=False),
    metavar="PICTURE",
    help="Read the board from a photo or a screenshot, and ask only about doubtful tiles.",
)
@options.corners
@options.replace_file
def command(file: str, photo: str | None, corners: str | None, force: bool) -> None:
    """Type in a real board, one key a tile, and write it to FILE.

    The keys are shown beside the board. Questions about the rules, the players and your card
    follow, and Enter takes the answer in brackets. At any question, "back" takes back an answer
    and "help" explains.
    """
    from mazesolve_cli.prompts.enter import enter

    if corners is not None and photo is None:
        raise click.UsageError("--corners needs --photo")
    enter(file, replace=force, photo=photo, corners=corners)
