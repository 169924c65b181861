"""Grading a recorded game move by move, and finding what decided it."""

from __future__ import annotations

from collections import Counter
from collections.abc import Mapping
from dataclasses import dataclass, replace
from functools import partial
from typing import Any

from mazesolve.analysis.grading import Grade, GradedMove, grade_move, grade_puzzle_move
from mazesolve.analysis.habits import commonest_habit, habit_of
from mazesolve.analysis.hindsight import with_hindsight
from mazesolve.analysis.luck import Account, WonBy, account_for, total_cost, won_by
from mazesolve.analysis.severity import Severity
from mazesolve.budget import check_budget, on_all_cores
from mazesolve.engines.levels import LevelReading, read_level
from mazesolve.files.reading import Record
from mazesolve.game.entries import Move, Turn
from mazesolve.game.hands import Hand
from mazesolve.game.position import Position
from mazesolve.game.rules import NO_CONDITIONS
from mazesolve.notebook import ShownInNotebooks

_MOST_DECIDING = 3


@dataclass(frozen=True, slots=True)
class Review(ShownInNotebooks):
    position: Position  # after the last entry
    moves: tuple[GradedMove, ...]
    solitaire: Account | None
    readings: Mapping[str, LevelReading | None]  # by name; None in solitaire or with few moves

    def tally(self) -> dict[str, Counter[Grade]]:
        """How often each player who moved has each grade."""
        tally: dict[str, Counter[Grade]] = {}
        for move in self.moves:
            tally.setdefault(move.player, Counter())[move.grading.grade] += 1
        return tally

    def moves_of(self, name: str) -> list[GradedMove]:
        return [move for move in self.moves if move.player == name]

    @property
    def mistakes(self) -> tuple[GradedMove, ...]:
        """The mistakes and the blunders."""
        return tuple(move for move in self.moves if move.grading.is_serious)

    @property
    def deciding(self) -> tuple[GradedMove, ...]:
        """The costliest moves, in the order that they were played.

        Once the game is won they are the losers', if any is worse: the winner's decided nothing.
        """
        worse = [move for move in self.moves if move.grading.grade is Grade.WORSE]
        worse = [*filter(self.is_by_a_loser, worse)] or worse
        times_before, weights = Counter[object](), {}
        for move in worse:
            # Among equal costs, one error that is made again and again for a card is shown once.
            error = move.player, move.view.hand.left, habit_of(move)
            cost = round(move.grading.cost or 0, 3)
            weights[move.moment] = cost, -times_before[error]
            times_before[error] += 1
        worse.sort(key=lambda move: weights[move.moment], reverse=True)
        return tuple(sorted(worse[:_MOST_DECIDING], key=lambda move: move.moment))

    def is_by_a_loser(self, move: GradedMove) -> bool:
        finisher = self.position.finished_by
        return finisher is not None and move.view.mover.side != self.position.players[finisher].side

    @property
    def won_by(self) -> WonBy | None:
        return won_by(self.moves, self.position)

    @property
    def levels(self) -> dict[str, int | None]:
        """The level that each player's moves resemble most."""
        return {name: reading and reading.level for name, reading in self.readings.items()}

    def to_dict(self) -> dict[str, Any]:
        won_by = self.won_by
        return {
            "moves": [move.to_dict() for move in self.moves],
            "players": {name: self._player_dict(name, n) for name, n in self.tally().items()},
            "deciding": [move.number for move in self.deciding],
            "won_by": won_by and won_by.to_dict(),
            "solitaire": self.solitaire and self.solitaire.to_dict(),
            "winner": self.position.winner,
            "scores": self.position.scores(),
        }

    def _player_dict(self, name: str, grades: Counter[Grade]) -> dict[str, Any]:
        moves, reading = self.moves_of(name), self.readings[name]
        severities, habit = Counter(move.severity for move in moves), commonest_habit(moves)
        return {
            **{str(grade): grades[grade] for grade in Grade},
            **{str(severity): severities[severity] for severity in Severity},
            "level": reading and reading.level,
            "level_range": reading and [reading.lowest, reading.highest],
            "commonest_mistake": habit and str(habit[0]),
        }


def grade_record(
    record: Record,
    *,
    player: str | None,
    open_cards: bool,
    levels: Mapping[str, int | str] | None,
    nodes: int | None,
    seconds: float | None,
    is_shared: bool,
) -> Review:
    """The review without its sentences, which `session.review` adds.

    If it `is_shared`, rivals read it together, so it uses no card that anybody still holds.
    """
    check_budget(nodes, seconds)  # also if there is no move
    start, entries, puzzle = record.start.with_levels(levels or {}), record.entries, record.puzzle
    seats = range(len(start.players)) if player is None else [start.seat_of(player)]
    positions = with_hindsight(start, entries, open_cards=open_cards)
    if is_shared:
        positions = [_without_held_cards(position, positions[-1]) for position in positions]
    turns = [(index, entry) for index, entry in enumerate(entries) if isinstance(entry, Turn)]

    def grade(moment: int, index: int, move: Move) -> GradedMove:
        position = positions[index]
        view = position if open_cards or puzzle else position.seen_by(position.to_move)
        if puzzle and position.mover.side == start.mover.side:
            grading = grade_puzzle_move(puzzle, start, entries[:index], move)
        else:
            grading = grade_move(view, move, nodes=nodes, seconds=seconds)
        return GradedMove(view, move, grading, moment)

    graded = on_all_cores(
        partial(grade, moment, index, move)
        for moment, (index, move) in enumerate(turns)
        if isinstance(move, Move) and positions[index].to_move in seats
    )
    played: dict[str, list[tuple[Position, Move]]] = {}
    for move in graded:
        played.setdefault(move.player, []).append((move.view, move.move))
    readings = on_all_cores(partial(read_level, moments) for moments in played.values())

    account = None
    if start.is_solitaire:
        cost = None if puzzle else total_cost(graded)
        conditions = puzzle.conditions if puzzle else NO_CONDITIONS
        account = account_for(positions, entries, cost, conditions)
    end = positions[-1] if is_shared else record.view(open_cards=open_cards)
    return Review(end, tuple(graded), account, dict(zip(played, readings, strict=True)))


def _without_held_cards(position: Position, end: Position) -> Position:
    """Hide the cards that are still held at the `end`. They come last in each hand."""
    hands = []
    for hand, last in zip(position.hands, end.hands, strict=True):
        cards = hand.cards[: max(hand.left - last.left, 0)]
        hands.append(Hand(cards, hand.left - len(cards), hand.collected))
    return replace(position, hands=tuple(hands))
