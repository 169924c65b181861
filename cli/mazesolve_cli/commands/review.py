"""mazesolve review"""

from __future__ import annotations

import shlex
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from functools import partial
from typing import TYPE_CHECKING

import click

from mazesolve.files.outputs import PRACTICE
from mazesolve_cli import console, options, outputs
from mazesolve_cli.batch import answer_each

if TYPE_CHECKING:
    from mazesolve.analysis.review import Review
    from mazesolve.game.puzzle import PosedPuzzle


@click.command(epilog="Example: mazesolve review game.yaml --player red")
@options.files
@click.option("--player", metavar="NAME", help="Grade only this player's moves.")
@options.open_cards
@options.levels
@click.option("--verbose", "-v", is_flag=True, help="List every move, with its grade and reason.")
@outputs.option(
    "--puzzles", kind=PRACTICE, metavar="FILE", help="Write the mistakes to FILE, as puzzles."
)
@options.nodes
@options.seconds
@options.as_json
def command(
    files: tuple[str, ...],
    player: str | None,
    open_cards: bool,
    levels: dict[str, int],
    verbose: bool,
    puzzles: str | None,
    nodes: int | None,
    seconds: float | None,
    as_json: bool,
) -> None:
    """See where a recorded game went wrong, and why.

    It shows the three moments that decided the game, each beside a better move. Then it counts each
    player's inaccuracies, mistakes and blunders, names the level that they played at, and says how
    much was luck.

    Each move is graded by what its player could see, or with --open as if every card had been face
    up. --nodes and --seconds are the budget for each move.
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
    describe = partial(describe_review, verbose=verbose)
    if puzzles is None:
        answer_each(files, as_json, answer, describe)
        return
    with _gathering_puzzles(puzzles) as gather:
        answer_each(files, as_json, lambda record: gather(answer(record)), describe)


@contextmanager
def _gathering_puzzles(path: str) -> Iterator[Callable[[Review], Review]]:
    """Gives a function that takes the puzzles of a review. They are saved if all goes well."""
    from mazesolve.files.puzzles import save_practice
    from mazesolve.session.practice import practice_puzzles
    from mazesolve.words import counted

    found: list[PosedPuzzle] = []

    def gather(review: Review) -> Review:
        found.extend(practice_puzzles(review))
        return review

    yield gather
    save_practice(found, path)
    if found:
        play = shlex.join(["mazesolve", "play", path])
        console.note(f"Wrote {counted(len(found), 'puzzle')} to {path}. To practise: {play}")
    else:
        console.note(f"There is no mistake to practise, so {path} is not written.")
