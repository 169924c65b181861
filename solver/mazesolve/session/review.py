"""The review of a recorded game: its grades, each worse one with a sentence that says why."""

from __future__ import annotations

import os
from collections.abc import Iterable, Mapping
from dataclasses import replace

from mazesolve.analysis.review import Review, grade_record
from mazesolve.files.loading import load_record
from mazesolve.files.outputs import PRACTICE, check_output
from mazesolve.files.puzzles import save_practice
from mazesolve.files.reading import Record
from mazesolve.game.entries import Entry
from mazesolve.game.notation import parse_entry
from mazesolve.game.position import Position
from mazesolve.session.practice import practice_puzzles
from mazesolve.text.grades import why_worse


def review(
    game: str | os.PathLike[str] | Position,
    moves: Iterable[str | Entry] = (),
    *,
    player: str | None = None,
    open_cards: bool = False,
    levels: Mapping[str, int | str] | None = None,
    nodes: int | None = None,
    seconds: float | None = None,
    puzzles: str | os.PathLike[str] | None = None,
    force: bool = False,
) -> Review:
    """Grade the moves in the file `game`, or those played from a position, and then `moves`.

    Each is graded by the cards that its player could see; with `open_cards`, by all that the record
    knows. `player` keeps to that player's moves, `levels` says how well some of the players play,
    and `nodes` or `seconds` is the budget for each move. `puzzles` names a file to which any
    mistakes are written as puzzles. Only with `force` does it replace a file of another kind.
    """
    if puzzles is not None and not force:
        check_output(puzzles, PRACTICE, advice="force=True replaces it")
    if isinstance(game, Position):
        record = Record(file="", line=0, start=game, entries=(), position=game)
    else:
        record = load_record(game)
    for move in moves:
        entry = parse_entry(move, record.position) if isinstance(move, str) else move
        after = record.position.play(entry)
        record = replace(record, entries=(*record.entries, entry), position=after)
    found = review_record(
        record, player=player, open_cards=open_cards, levels=levels, nodes=nodes, seconds=seconds
    )
    if puzzles is not None:
        save_practice(practice_puzzles(found), puzzles)
    return found


def review_record(
    record: Record,
    *,
    player: str | None = None,
    open_cards: bool = False,
    levels: Mapping[str, int | str] | None = None,
    nodes: int | None = None,
    seconds: float | None = None,
    is_shared: bool = False,
) -> Review:
    found = grade_record(
        record,
        player=player,
        open_cards=open_cards,
        levels=levels,
        nodes=nodes,
        seconds=seconds,
        is_shared=is_shared,
    )
    return replace(found, moves=tuple(replace(m, reason=why_worse(m)) for m in found.moves))
