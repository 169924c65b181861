"""Holding a player to a puzzle. Each function takes the puzzle, its start and the play so far."""

from collections.abc import Sequence
from enum import StrEnum
from functools import reduce
from typing import NamedTuple

from mazesolve.budget import Budget
from mazesolve.errors import IllegalMoveError
from mazesolve.game import turn
from mazesolve.game.entries import Entry, Move
from mazesolve.game.position import Position
from mazesolve.game.puzzle import Puzzle, Task
from mazesolve.game.squares import pawn_after
from mazesolve.puzzles.judges import JUDGING_NODES, WinJudge, goal_moves, judge_of
from mazesolve.words import counted, listed


class Status(StrEnum):
    OPEN = "open"
    SOLVED = "solved"
    FAILED = "failed"


class Ruling(NamedTuple):
    state: Status
    reason: str
    reply: Move | None = None  # the rival's move that refutes the attempt


def is_solvers_turn(start: Position, position: Position) -> bool:
    return position.mover.side == start.mover.side


def check_entry(puzzle: Puzzle, start: Position, entries: Sequence[Entry], entry: Entry) -> None:
    """Refuse what the puzzle forbids. The rules of the game are for `Position.play` to check."""
    state = ruling(puzzle, start, entries).state
    if state is not Status.OPEN:
        raise IllegalMoveError(f"{entry}: the puzzle is already {state}")
    _check_allowed(puzzle, start, reduce(Position.play, entries, start), entry)


def ruling(
    puzzle: Puzzle, start: Position, entries: Sequence[Entry], *, budget: Budget | None = None
) -> Ruling:
    """How the puzzle stands. The first entry that solves or fails it decides."""
    position, left = start, puzzle.turns
    for entry in entries:
        try:
            _check_allowed(puzzle, start, position, entry)
        except IllegalMoveError as error:
            return Ruling(Status.FAILED, f"{error}.")
        was_solvers, position = is_solvers_turn(start, position), position.play(entry)
        left -= was_solvers
        if puzzle.task is Task.IMPROVE:
            return _after_improving(puzzle, start, position)
        if puzzle.task.is_block:
            return _after_a_block(puzzle, start, position)
        if decided := _at_the_end(puzzle, start, position, left):
            return decided
        if puzzle.task is Task.WIN and was_solvers:
            defence = WinJudge(start, budget or _budget()).best(position, left)
            if defence.win_ply is None:
                return _refuted(position, defence.move, "holds out")
    return Ruling(Status.OPEN, f"{counted(left, 'turn')} left.")


def reply(puzzle: Puzzle, start: Position, entries: Sequence[Entry]) -> Move | None:
    """The defence that holds out longest; None on the solver's turn, and once all is decided."""
    position, left = _progress(puzzle, start, entries)
    if is_solvers_turn(start, position) or ruling(puzzle, start, entries).state is not Status.OPEN:
        return None
    return WinJudge(start, _budget()).defence(position, left)


def hint(puzzle: Puzzle, start: Position, entries: Sequence[Entry]) -> Move | None:
    """The next move of a solution from here; None if there is none."""
    if ruling(puzzle, start, entries).state is not Status.OPEN:
        return None
    line = judge_of(puzzle, start, _budget()).solution(*_progress(puzzle, start, entries))
    return line[0] if line else None


def _budget() -> Budget:
    return Budget(None, None, default_nodes=JUDGING_NODES)


def _progress(puzzle: Puzzle, start: Position, entries: Sequence[Entry]) -> tuple[Position, int]:
    """The position, and the turns that the solver has left."""
    position, left = start, puzzle.turns
    for entry in entries:
        left -= is_solvers_turn(start, position)
        position = position.play(entry)
    return position, left


def _check_allowed(puzzle: Puzzle, start: Position, position: Position, entry: Entry) -> None:
    if not isinstance(entry, Move):
        raise IllegalMoveError(f"{entry}: a puzzle takes only moves")
    if is_solvers_turn(start, position):
        turn.check_conditions(position, entry, puzzle.conditions)


def _at_the_end(puzzle: Puzzle, start: Position, position: Position, left: int) -> Ruling | None:
    if position.finished_by is None:
        out_of_turns = Ruling(Status.FAILED, f"It is not done in {counted(puzzle.turns, 'turn')}.")
        return None if left else out_of_turns
    finisher = position.players[position.finished_by]
    if finisher.side != start.mover.side:
        return Ruling(Status.FAILED, f"The winner is {finisher.name}.")
    done = "Finished" if position.is_solitaire else "Won"
    return Ruling(Status.SOLVED, f"{done} in {counted(puzzle.turns - left, 'turn')}.")


def _refuted(position: Position, reply: Move, outcome: str) -> Ruling:
    stays = reply.end == pawn_after(position.mover.at, reply.arrow)
    walk = f"{'stays on' if stays else 'walks to'} {reply.end}"
    deeds = listed([f"pushes in at {reply.arrow}", walk, outcome])
    return Ruling(Status.FAILED, f"Now {position.mover.name} {deeds}.", reply)


def _after_improving(puzzle: Puzzle, start: Position, position: Position) -> Ruling:
    def leads_here(*moves: Move | None) -> bool:
        end = position.players[start.to_move].at
        near = (
            move for move in moves if move and (move.arrow, move.end) == (position.last_slide, end)
        )
        return any(start.play(move) == position for move in near)

    if leads_here(*puzzle.solution, *puzzle.answers):
        praise = (
            "the best move" if leads_here(*puzzle.solution) else "about as good as the best move"
        )
        in_the_game = f" Your move in the game was worse. {puzzle.reason}" * bool(puzzle.reason)
        return Ruling(Status.SOLVED, f"That is {praise}.{in_the_game}")
    if leads_here(puzzle.played):
        return Ruling(Status.FAILED, "That is your move from the game, and there is a better one.")
    return Ruling(Status.FAILED, "There is a better move.")


def _after_a_block(puzzle: Puzzle, start: Position, position: Position) -> Ruling:
    has_collected = position.hand_of(start.to_move).left < start.hand.left
    if puzzle.task is Task.COLLECT_AND_BLOCK and not has_collected:
        return Ruling(Status.FAILED, "That collects no card.")
    if position.is_over:
        return Ruling(Status.SOLVED, "That wins the game.")
    goal, rival = "collects" if position.hand.left else "gets home", position.mover.name
    if answers := goal_moves(position):
        return _refuted(position, answers[0], goal)
    return Ruling(Status.SOLVED, f"There is no move with which {rival} {goal}.")
