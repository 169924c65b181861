"""Getting the game that the prompt starts from: a saved one, or a fresh deal."""

import secrets
from collections.abc import Mapping, Sequence
from dataclasses import replace as with_changes
from typing import Any

from mazesolve import MazeError, deal, dumps
from mazesolve.files import atomic, editing
from mazesolve.game.layout import DEFAULT_COLOURS
from mazesolve.puzzles import shipped
from mazesolve_cli import console
from mazesolve_cli.table import game_file
from mazesolve_cli.table.game_file import GameFile
from mazesolve_cli.table.seating import Seating, split_choice

_RANDOM_SEEDS = 1_000_000  # few enough digits to pass on to a friend


def saved_game(name: str, bots: Sequence[str], *, blind: bool) -> GameFile:
    path = shipped.file_or_puzzle(name)
    game_file.check_found(path)
    file = GameFile(path, editing.read_text(path))
    file.seating = file.seating.changed(file.game.start, bots, blind=blind)
    if file.game.puzzle is not None and file.seating != Seating():
        raise MazeError("a puzzle has open cards and its own defence, so no --bot or --blind")
    for warning in file.warnings:
        console.warn(warning)
    return file


def dealt_game(
    path: str, bots: Sequence[str], dealing: Mapping[str, Any], *, replace: bool
) -> GameFile:
    game_file.check_new(
        path, replace=replace, advice="without --deal it resumes, and --force replaces it"
    )
    seed = secrets.randbelow(_RANDOM_SEEDS) if dealing["seed"] is None else dealing["seed"]
    players = dealing["players"] or (4 if dealing["teams"] else _fewest_players(bots))
    position = deal(**{**dealing, "seed": seed, "players": players})
    seating = Seating().changed(position, bots, blind=True)
    text = seating.noted(dumps(with_changes(position, title=f"Dealt with seed {seed}")))
    atomic.write_text(path, text, replace=replace)
    return GameFile(path, text)


def _fewest_players(bots: Sequence[str]) -> int:
    """The smallest game that has a seat for each of `bots`, and against bots at least two."""
    names = {split_choice(choice)[0].strip().lower() for choice in bots}
    counts = (count for count in (2, 3) if names <= set(DEFAULT_COLOURS[count]))
    return next(counts, 4) if bots else 1
