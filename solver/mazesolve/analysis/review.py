"""Grading a recorded game move by move, and finding what decided it."""

from __future__ import annotations

from collections import Counter
from dataclasses import dataclass
from typing import Any

from mazesolve.analysis.grading import Grade, GradedMove, grade_move, grade_puzzle_move
from mazesolve.analysis.hindsight import with_hindsight
from mazesolve.analysis.luck import Account, WonBy, account_for, total_cost, won_by
from mazesolve.budget import check_budget
from mazesolve.files.reading import Record
from mazesolve.game.entries import Move, Turn
from mazesolve.game.position import Position
from mazesolve.game.rules import NO_CONDITIONS
from mazesolve.notebook import ShownInNotebooks

_MOST_DECIDING = 3


@dataclass(frozen=True, slots=True)
class Review(ShownInNotebooks):
    position: Position  # after the last entry
    moves: tuple[GradedMove, ...]
    solitaire: Account | None

    def tally(self) -> dict[str, Counter[Grade]]:
        """How often each player who moved has each grade."""
        tally: dict[str, Counter[Grade]] = {}
        for move in self.moves:
            tally.setdefault(move.player, Counter())[move.grading.grade] += 1
        return tally

    def moves_of(self, name: str) -> list[GradedMove]:
        return [move for move in self.moves if move.player == name]

    @property
    def deciding(self) -> tuple[GradedMove, ...]:
        """The costliest moves, in the order that they were played.

        Once the game is won they are the losers', if any is worse: the winner's decided nothing.
        """
        worse = [move for move in self.moves if move.grading.grade is Grade.WORSE]
        if (finisher := self.position.finished_by) is not None:
            winners = self.position.players[finisher].side
            worse = [move for move in worse if move.view.mover.side != winners] or worse
        worse.sort(key=lambda move: -(move.grading.cost or 0))
        return tuple(sorted(worse[:_MOST_DECIDING], key=lambda move: move.moment))

    @property
    def won_by(self) -> WonBy | None:
        return won_by(self.moves, self.position)

    @property
    def levels(self) -> dict[str, int | None]:
        """The level that each player's moves resemble. It takes rivals, and enough moves."""
        from mazesolve.engines.levels import resembled_level

        return {
            name: resembled_level(tuple((m.view, m.move) for m in self.moves_of(name)))
            for name in self.tally()
        }

    def to_dict(self) -> dict[str, Any]:
        levels, won_by = self.levels, self.won_by
        return {
            "moves": [move.to_dict() for move in self.moves],
            "players": {
                name: {**{str(grade): counts[grade] for grade in Grade}, "level": levels[name]}
                for name, counts in self.tally().items()
            },
            "deciding": [move.number for move in self.deciding],
            "won_by": won_by and won_by.to_dict(),
            "solitaire": self.solitaire and self.solitaire.to_dict(),
            "winner": self.position.winner,
            "scores": self.position.scores(),
        }


def grade_record(
    record: Record,
    *,
    player: str | None,
    open_cards: bool,
    nodes: int | None,
    seconds: float | None,
) -> Review:
    """The review without its sentences, which `session.review` adds."""
    check_budget(nodes, seconds)  # also if there is no move
    start, entries, puzzle = record.start, record.entries, record.puzzle
    seats = range(len(start.players)) if player is None else [start.seat_of(player)]
    positions = with_hindsight(start, entries)
    turns = [(index, entry) for index, entry in enumerate(entries) if isinstance(entry, Turn)]
    graded = []
    for moment, (index, move) in enumerate(turns):
        position = positions[index]
        if not isinstance(move, Move) or position.to_move not in seats:
            continue
        view = position if open_cards or puzzle else position.seen_by(position.to_move)
        if puzzle and position.mover.side == start.mover.side:
            grading = grade_puzzle_move(puzzle, start, entries[:index], move)
        else:
            grading = grade_move(view, move, nodes=nodes, seconds=seconds)
        graded.append(GradedMove(view, move, grading, moment))

    account = None
    if start.is_solitaire:
        cost = None if puzzle else total_cost(graded)
        conditions = puzzle.conditions if puzzle else NO_CONDITIONS
        account = account_for(positions, entries, cost, conditions)
    return Review(record.position, tuple(graded), account)
