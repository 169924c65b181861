"""`play FILE MOVE...`: checking moves without a prompt."""

from collections.abc import Sequence
from contextlib import nullcontext, suppress
from itertools import chain, islice
from pathlib import Path

import click

from mazesolve.errors import FileError, MazeError
from mazesolve.files import editing
from mazesolve.files.editing import GameText
from mazesolve.files.loading import loads_record, read_encoded, read_records, read_text
from mazesolve.files.locking import locked
from mazesolve.files.moves import split_moves
from mazesolve.files.reading import Record
from mazesolve.files.writing import dumps, dumps_record
from mazesolve.game.notation import parse_entry
from mazesolve.puzzles import shipped
from mazesolve.session import game_file
from mazesolve.session.game import Game
from mazesolve.text.game import result, standing
from mazesolve_cli import console
from mazesolve_cli.batch import Batch, print_json


def check_moves(
    name: str, moves: Sequence[str], *, save: bool, open_cards: bool, as_json: bool
) -> None:
    """Play `moves` on each position of the file, and print the new file or its JSON."""
    path = shipped.file_or_puzzle(name)
    # The lock lasts from reading to saving, so the moves are checked against the game they join.
    with locked(path) if save else nullcontext():
        _check_each(path, moves, save, open_cards, as_json)


def _check_each(
    path: str, moves: Sequence[str], save: bool, open_cards: bool, as_json: bool
) -> None:
    batch = Batch([path], as_json)
    separator = ""
    records = read_records(path)
    # A pipe is answered as it arrives, so only a file is looked at for a second position.
    first = list(islice(records, 2)) if path != "-" and Path(path).is_file() else []
    for record in batch.good_ones(chain(first, records)):
        try:
            game = _after(record, moves)
            if save:
                _save(path, record, game)
        except FileError as error:
            batch.reject(error)
            break  # the fault is the whole file's
        except MazeError as error:
            batch.reject(FileError(str(error), record.file, record.line))
            continue
        if as_json:
            print_json(game.to_dict())
            continue
        is_face_down = game.start.blind and not open_cards
        if is_face_down and save:
            console.note("Saved. The file is not printed, since it shows every card.")
        elif is_face_down:
            view = game.position.view()
            click.echo((separator + dumps(view)).encode(), nl=False)
            console.note(
                f"The cards lie face down, so this is only what {view.players[view.viewer].name} "
                "can see now. --open prints the whole file."
            )
        else:
            text = _new_text(record, game, keeps_text=len(first) == 1)
            click.echo((separator + text).encode(), nl=False)  # a file is UTF-8
        separator = "---\n"
        if game.position.is_over:
            console.note(result(game.position))
        if game.verdict is not None:
            console.note(standing(game.verdict))
    batch.finish()


def _after(record: Record, moves: Sequence[str]) -> Game:
    game = Game.of(record)
    texts = (text for line in moves for text in split_moves(line) or [line])
    for number, text in enumerate(texts, start=1):
        try:
            game = game.after(parse_entry(text, game.position))
        except MazeError as error:
            raise MazeError(f"move {number}: {error}") from None
    return game


def _save(path: str, record: Record, game: Game) -> None:
    if not game_file.may_rewrite(path):
        message = "--save cannot change a pipe or a shipped puzzle; send the output to a file"
        raise FileError(message, record.file)
    text, encoding = read_encoded(path)
    stored = GameText.of(text, loads_record(text, file=path))  # refuses a file of many positions
    editing.save(path, stored.holding(game.start, game.entries).text, encoding)


def _new_text(record: Record, game: Game, *, keeps_text: bool) -> str:
    """The file with its comments. One of many positions, or one from a pipe, is written afresh."""
    if keeps_text:
        with suppress(FileError):
            stored = GameText.of(read_text(record.file), record)
            return stored.holding(game.start, game.entries).text.removeprefix("\ufeff")
    return dumps_record(game.start, game.entries, game.puzzle)
