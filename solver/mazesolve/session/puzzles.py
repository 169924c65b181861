"""Making, loading and checking puzzles from Python."""

from __future__ import annotations

import os
from collections.abc import Callable, Iterable, Sequence
from dataclasses import replace
from itertools import islice

from mazesolve.errors import MazeError
from mazesolve.files.atomic import AnyPath, write_text
from mazesolve.files.loading import load_record
from mazesolve.files.puzzles import dumps_puzzles, read_puzzles
from mazesolve.game.dealing import check_seed, parse_cards
from mazesolve.game.layout import STANDARD_LAYOUT, Layout
from mazesolve.game.puzzle import Difficulty, PosedPuzzle, Tactic, word_among
from mazesolve.game.rules import DEFAULT_PRESET, Conditions, Rules, parse_rules
from mazesolve.game.squares import Square, parse_arrows
from mazesolve.game.tiles import STANDARD_MIX, Mix
from mazesolve.puzzles import shipped
from mazesolve.puzzles.checking import Checked, check, check_posed
from mazesolve.puzzles.making import puzzles_to_order
from mazesolve.puzzles.orders import orders_of
from mazesolve.session.game_file import check_new

MOST_PUZZLES = 10_000


def make_puzzles(
    *,
    grade: str | None = None,
    count: int = 1,
    par: int | None = None,
    cards: int | str | Sequence[int] | None = None,
    tactic: str | None = None,
    unique: bool = False,
    players: int | None = None,
    teams: bool = False,
    without_arrows: str | Iterable[str | Square] = (),
    no_wrap: bool = False,
    mix: str | Mix = STANDARD_MIX,
    layout: str | Layout = STANDARD_LAYOUT,
    rules: str | Rules = DEFAULT_PRESET,
    seed: int = 0,
    title: str = "",
    out: AnyPath | None = None,
    force: bool = False,
    nodes: int | None = None,
    seconds: float | None = None,
    advance: Callable[[int], None] = lambda made: None,
) -> list[PosedPuzzle]:
    """So many different puzzles, as `mazesolve puzzle make` makes them. `out` saves them.

    `nodes` or `seconds` is the budget for each, and `advance` is called with 1 after each.
    """
    if not 1 <= count <= MOST_PUZZLES:
        raise MazeError(f"count must be from 1 to {MOST_PUZZLES:,}, not {count}")
    check_seed(seed)
    orders = orders_of(
        par=par,
        cards=parse_cards(cards, least=0),
        grade=None if grade is None else word_among(Difficulty, grade, "grade"),
        tactic=None if tactic is None else word_among(Tactic, tactic, "tactic"),
        unique=unique,
        players=players,
        teams=teams,
        conditions=Conditions(without_arrows=parse_arrows(without_arrows), no_wrap=no_wrap),
        mix=Mix.parse(str(mix)),
        layout=Layout.parse(str(layout)),
        rules=parse_rules(rules),
    )
    if out is not None:
        check_new(os.fspath(out), replace=force)  # before the search, which may take a minute
    puzzles = []
    made = puzzles_to_order(orders, seed=seed, nodes=nodes, seconds=seconds)
    for number, posed in enumerate(islice(made, count), start=1):
        numbered = f"{title or 'Puzzle'} {number}" if count > 1 else title
        puzzles.append(replace(posed, position=replace(posed.position, title=numbered)))
        advance(1)
    if out is not None:
        write_text(out, dumps_puzzles(puzzles), replace=force)
    return puzzles


def load_puzzles(path: AnyPath | None = None) -> list[PosedPuzzle]:
    """The puzzles in a file, or the shipped one of that name; by default all the shipped ones."""
    paths = shipped.paths() if path is None else [shipped.file_or_puzzle(os.fspath(path))]
    return [posed for file in paths for posed in read_puzzles(file)]


def check_puzzle(
    puzzle: PosedPuzzle | AnyPath, *, nodes: int | None = None, seconds: float | None = None
) -> Checked:
    """Prove all that a puzzle claims, and measure its grade. A false claim is a `MazeError`.

    It takes a puzzle, a file that holds one, or the name of a shipped one.
    """
    if isinstance(puzzle, PosedPuzzle):
        return check_posed(puzzle, nodes=nodes, seconds=seconds)
    record = load_record(shipped.file_or_puzzle(os.fspath(puzzle)))
    return check(record, nodes=nodes, seconds=seconds)
