"""What a puzzle asks, and what it claims about its solution."""

from dataclasses import dataclass
from enum import StrEnum
from typing import Any, TypeVar

from mazesolve.errors import MazeError, NotationError, quoted, suggestion
from mazesolve.game.entries import Move
from mazesolve.game.position import Position
from mazesolve.game.relics import Card
from mazesolve.game.rules import NO_CONDITIONS, Conditions
from mazesolve.game.squares import Square
from mazesolve.typed import squeezed
from mazesolve.words import counted, listed

Arrows = tuple[Square, ...]  # all that tells one solution from another
Word = TypeVar("Word", bound=StrEnum)

_MOST_NAMED = 8  # the text of a task names at most this many cards
MOST_TURNS = 40
MOST_WAYS = 100  # a check counts solutions this far
MOST_COUNTED_TURNS = 8  # the longest solitaire puzzle whose solutions can be counted


class UndecidedError(MazeError):
    """The budget ran out before a question about a puzzle was settled."""

    def __str__(self) -> str:
        return "the search ran out before it could settle this puzzle; allow it more seconds"


class Task(StrEnum):
    FINISH = "finish"  # end a game of solitaire
    WIN = "win"  # against any defence
    BLOCK = "block"  # leave the next player no way to its goal
    COLLECT_AND_BLOCK = "collect-and-block"
    IMPROVE = "improve"  # find one of the moves that a review has judged good

    @property
    def is_block(self) -> bool:
        return self in (Task.BLOCK, Task.COLLECT_AND_BLOCK)

    @property
    def is_one_move(self) -> bool:
        return self.is_block or self is Task.IMPROVE


class Tactic(StrEnum):
    WRAP = "wrap"
    PRE_ALIGN = "pre-align"
    BLOCK = "block"
    DUAL_PURPOSE = "dual-purpose"
    FORCED_WIN = "forced-win"


class Difficulty(StrEnum):
    LESSON = "lesson"
    EASY = "easy"
    MEDIUM = "medium"
    HARD = "hard"
    VERY_HARD = "very hard"


@dataclass(frozen=True, slots=True, kw_only=True)
class Puzzle:
    """The `puzzle` block of a file. The *solver* is the side that is to move at the start."""

    task: Task
    turns: int  # the solver's; a team counts those of both partners
    conditions: Conditions = NO_CONDITIONS
    tactics: tuple[Tactic, ...] = ()  # no solution does without these
    unique: bool = False
    grade: Difficulty | None = None
    note: str = ""
    solution: tuple[Move, ...] = ()  # with the rivals' replies
    # For the task improve.
    answers: tuple[Move, ...] = ()  # the moves that solve it besides the solution
    played: Move | None = None  # the mistake that it comes from
    reason: str = ""  # why that was a mistake; it gives the solution away


@dataclass(frozen=True, slots=True)
class PosedPuzzle:
    """A puzzle, with the position in which it starts."""

    position: Position
    puzzle: Puzzle

    @property
    def task(self) -> str:
        """In words."""
        return task_text(self.puzzle, self.position)

    @property
    def grade(self) -> Difficulty | None:
        return self.puzzle.grade

    @property
    def solution(self) -> tuple[Move, ...]:
        return self.puzzle.solution

    def to_dict(self) -> dict[str, Any]:
        return summary(self.puzzle, self.position) | {"solution": [*map(str, self.solution)]}


def word_among(words: type[Word], text: str, kind: str) -> Word:
    """The task, tactic or grade that `text` names."""
    for word in words:
        if squeezed(word) == squeezed(text):
            return word
    hint = suggestion(text, words) or f"; the {kind}s are {', '.join(words)}"
    raise NotationError(f"no {kind} {quoted(text)}{hint}")


def check_fit(puzzle: Puzzle, start: Position) -> None:
    """Refuse a task that makes no sense in `start`."""
    task = puzzle.task
    if task is not Task.IMPROVE and start.is_solitaire != (task is Task.FINISH):
        needs = "one player; among rivals it is win" if task is Task.FINISH else "a rival"
        raise MazeError(f"the task {task} needs {needs}")
    if start.is_over:
        raise MazeError("the game is over before the puzzle starts")
    if task.is_one_move and puzzle.turns != 1:
        raise MazeError(f"the task {task} takes 1 turn, not {puzzle.turns}")
    if task is Task.IMPROVE:
        _check_improving(puzzle)
        return
    if puzzle.answers or puzzle.played or puzzle.reason:
        raise MazeError('only the task improve takes "answers", "played" and "reason"')
    if puzzle.unique and task is Task.FINISH and puzzle.turns > MOST_COUNTED_TURNS:
        raise MazeError(f"a unique puzzle has at most {MOST_COUNTED_TURNS} turns")
    if task is Task.WIN and puzzle.conditions != NO_CONDITIONS:
        raise MazeError("a puzzle that asks for a forced win takes no side conditions")
    if task.is_block:
        _check_blocking(task, start)
    elif any(hand.hidden for hand in start.hands):
        raise MazeError(f"the task {task} needs every card listed, and none hidden")


def _check_improving(puzzle: Puzzle) -> None:
    if len(puzzle.solution) != 1:
        raise MazeError('the task improve needs a "solution" of one move')
    if puzzle.conditions != NO_CONDITIONS or puzzle.tactics:
        raise MazeError("the task improve takes no side conditions and no tactics")


def _check_blocking(task: Task, start: Position) -> None:
    if not start.goal_of(next_seat(start)):
        raise MazeError(f"the task {task} needs the top card of the player who moves next")
    if task is Task.COLLECT_AND_BLOCK and not start.hand.cards:
        raise MazeError(f"the task {task} needs a card to collect")


def next_seat(position: Position) -> int:
    return (position.to_move + 1) % len(position.players)


def summary(puzzle: Puzzle, start: Position) -> dict[str, Any]:
    """What `--json` says of any puzzle. It gives nothing of the solution away."""
    return {
        "title": start.title,
        "task": puzzle.task.value,
        "turns": puzzle.turns,
        "players": len(start.players),
        "teams": start.has_teams,
        "without_arrows": sorted(map(str, puzzle.conditions.without_arrows)),
        "no_wrap": puzzle.conditions.no_wrap,
        "tactics": [tactic.value for tactic in puzzle.tactics],
        "unique": puzzle.unique,
        "grade": puzzle.grade and puzzle.grade.value,
    }


def task_text(puzzle: Puzzle, start: Position) -> str:
    """The task and its side conditions, in a few sentences."""
    sentences = [_demand(puzzle, start)]
    closed = sorted(map(str, puzzle.conditions.without_arrows))
    if closed:
        sentences.append(f"You may not push at {listed(closed, 'or')}.")
    if puzzle.conditions.no_wrap:
        sentences.append("You may not push your own pawn off the board.")
    return " ".join(sentences)


def _demand(puzzle: Puzzle, start: Position) -> str:
    if puzzle.task is Task.FINISH:
        return f"In {counted(puzzle.turns, 'turn')}, {_errands(start)}."
    if puzzle.task is Task.IMPROVE:
        goal = f"Your goal is to {_goal(start, start.to_move)}." if start.goal else ""
        who = f"You play {start.mover.name}. " * (not start.is_solitaire)
        return f"{who}Find the best move, or one that is about as good. {goal}".rstrip()
    seats = range(start.to_move, start.to_move + len(start.players))
    players = [start.players[seat % len(start.players)] for seat in seats]
    you = listed([player.name for player in players if player.side == start.mover.side])
    if puzzle.task is Task.WIN:
        between = " between you" * start.has_teams
        return (
            f"You play {you}. Win in {counted(puzzle.turns, 'turn')}{between}, against any defence."
        )
    goal = _goal(start, next_seat(start))
    action = "Move" if puzzle.task is Task.BLOCK else "Collect your card, and in the same turn push"
    return (
        f"You play {start.mover.name}. {action} so that {players[1].name} cannot {goal} next turn."
    )


def _goal(start: Position, seat: int) -> str:
    cards = [*map(_relic, start.playable_cards(seat))]
    return f"collect {listed(cards, 'or')}" if cards else "get home"


def _errands(start: Position) -> str:
    cards, is_free = start.hand.cards, start.rules.free_order and start.hand.left > 1
    if not cards:
        return "get home"
    wanted = (
        listed([*map(_relic, cards)]) if len(cards) <= _MOST_NAMED else f"your {len(cards)} cards"
    )
    order = " in any order" if is_free else " in that order" * (1 < len(cards) <= _MOST_NAMED)
    return f"collect {wanted}{order}" + ", then get home" * start.rules.return_home


def _relic(card: Card) -> str:
    return f"the {card}" if isinstance(card, str) else f"the relic on {card}"
