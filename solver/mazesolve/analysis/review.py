"""Grading a recorded game, move by move, and telling bad luck from bad play in solitaire.

With every card known, each position has a fewest number of slides to the end. A move that does not
lower it by one loses slides, and these losses add up to the slides over par. A loss is bad play as
far as the move that was better by what the player knew would have avoided it. The rest is bad luck.
"""

from __future__ import annotations

import os
from collections import Counter
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import asdict, dataclass, replace
from typing import Any

from mazesolve.analysis.grading import Grade, Grading, grade_move, grade_puzzle_move
from mazesolve.analysis.hindsight import with_hindsight
from mazesolve.budget import Budget, check_budget
from mazesolve.engines.shortest import finishing_plan
from mazesolve.files.loading import load_record
from mazesolve.files.reading import Record
from mazesolve.game.entries import Entry, Move
from mazesolve.game.notation import parse_entry
from mazesolve.game.position import Position
from mazesolve.game.rules import NO_CONDITIONS, Conditions

_NODES_A_POSITION = 2_000_000  # for each position; a standard deal needs about a hundred


@dataclass(frozen=True, slots=True, kw_only=True)
class Account:
    """slides + still_needed = par + bad_play + bad_luck + corrections."""

    slides: int
    still_needed: int  # at best; 0 once the game is over
    par: int  # with the slides that were made before the record starts
    bad_play: int
    bad_luck: int
    corrections: int  # what news from the table changed
    proven: bool  # every figure rests on a proven par

    def to_dict(self) -> dict[str, Any]:
        return asdict(self)


def account_for(
    positions: Sequence[Position],
    entries: Sequence[Entry],
    better: Mapping[int, Move],
    conditions: Conditions,
) -> Account | None:
    """None if a card never came to light, or if no way to the end was found.

    `positions` are those of `with_hindsight`, and `better` has the better moves by entry.
    """
    if any(position.hand.hidden for position in positions):
        return None
    distance = _Distance(conditions)
    try:
        still_needed = after = distance(positions[-1])
        lost = {"bad_play": 0, "bad_luck": 0, "corrections": 0}
        for index in reversed(range(len(entries))):
            position, before = positions[index], distance(positions[index])
            if isinstance(entries[index], Move):
                before = min(before, after + 1)  # out of budget, the game may be the best line
                at_best = distance(position.play(better[index])) if index in better else after
                avoidable = max(0, after - max(at_best, before - 1))
                lost["bad_play"] += avoidable
                lost["bad_luck"] += after + 1 - before - avoidable
            else:
                lost["corrections"] += after - before
            after = before
    except _NoWayError:
        return None
    return Account(
        slides=positions[-1].slides_made,
        still_needed=still_needed,
        par=positions[0].slides_made + after,
        bad_play=lost["bad_play"],
        bad_luck=lost["bad_luck"],
        corrections=lost["corrections"],
        proven=distance.all_proven,
    )


class _NoWayError(Exception):
    pass


class _Distance:
    """The fewest slides from a position to the end."""

    def __init__(self, conditions: Conditions) -> None:
        self._conditions = conditions
        self.all_proven = True

    def __call__(self, position: Position) -> int:
        budget = Budget(None, None, default_nodes=_NODES_A_POSITION)
        plan = finishing_plan(position, budget, self._conditions)
        if plan.turns is None:
            raise _NoWayError
        self.all_proven &= plan.proven
        return plan.turns


@dataclass(frozen=True, slots=True)
class GradedMove:
    view: Position  # what the player could know before the move
    move: Move
    grading: Grading

    @property
    def number(self) -> int:
        """Which slide of the game it is."""
        return self.view.slides_made + 1

    @property
    def player(self) -> str:
        return self.view.mover.name

    def to_dict(self) -> dict[str, Any]:
        grading = self.grading
        return {
            "number": self.number,
            "player": self.player,
            "move": str(self.move),
            "grade": str(grading.grade),
            "cost": grading.cost and round(grading.cost, 3),
            "unit": grading.unit,
            "better": grading.better and str(grading.better),
            "missed": grading.missed and str(grading.missed),
            "win_in": grading.win_in,
        }


@dataclass(frozen=True, slots=True)
class Review:
    position: Position  # after the last entry
    moves: tuple[GradedMove, ...]
    solitaire: Account | None

    def tally(self) -> dict[str, Counter[Grade]]:
        """How often each player who moved has each grade."""
        tally: dict[str, Counter[Grade]] = {}
        for move in self.moves:
            tally.setdefault(move.player, Counter())[move.grading.grade] += 1
        return tally

    def to_dict(self) -> dict[str, Any]:
        return {
            "moves": [move.to_dict() for move in self.moves],
            "players": {
                name: {str(grade): counts[grade] for grade in Grade}
                for name, counts in self.tally().items()
            },
            "solitaire": self.solitaire and self.solitaire.to_dict(),
            "winner": self.position.winner,
            "scores": self.position.scores(),
        }


def review(
    game: str | os.PathLike[str] | Position,
    moves: Iterable[str | Entry] = (),
    *,
    player: str | None = None,
    open_cards: bool = False,
    nodes: int | None = None,
    seconds: float | None = None,
) -> Review:
    """Grade the moves in the file `game`, or those played from a position, and then `moves`.

    Each is graded by the cards that its player could see; with `open_cards`, by all that the record
    knows. `player` keeps to that player's moves, and `nodes` or `seconds` is the budget for each.
    """
    if isinstance(game, Position):
        record = Record(file="", line=0, start=game, entries=(), position=game)
    else:
        record = load_record(game)
    for move in moves:
        entry = parse_entry(move, record.position) if isinstance(move, str) else move
        after = record.position.play(entry)
        record = replace(record, entries=(*record.entries, entry), position=after)
    return review_record(record, player=player, open_cards=open_cards, nodes=nodes, seconds=seconds)


def review_record(
    record: Record,
    *,
    player: str | None,
    open_cards: bool,
    nodes: int | None,
    seconds: float | None,
) -> Review:
    check_budget(nodes, seconds)  # also if there is no move
    start, entries, puzzle = record.start, record.entries, record.puzzle
    seats = range(len(start.players)) if player is None else [start.seat_of(player)]
    positions = with_hindsight(start, entries)
    graded = {}
    for index, (position, move) in enumerate(zip(positions, entries, strict=False)):
        if not isinstance(move, Move) or position.to_move not in seats:
            continue
        view = position if open_cards or puzzle else position.seen_by(position.to_move)
        if puzzle and position.mover.side == start.mover.side:
            grading = grade_puzzle_move(puzzle, start, entries[:index], move)
        else:
            grading = grade_move(view, move, nodes=nodes, seconds=seconds)
        graded[index] = GradedMove(view, move, grading)

    account = None
    if start.is_solitaire:
        better = {n: move.grading.better for n, move in graded.items() if move.grading.better}
        conditions = puzzle.conditions if puzzle else NO_CONDITIONS
        account = account_for(positions, entries, better, conditions)
    return Review(record.position, tuple(graded.values()), account)
