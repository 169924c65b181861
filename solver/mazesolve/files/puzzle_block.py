"""The `puzzle` block of a position file."""

from enum import StrEnum
from functools import partial
from typing import TypeVar

from mazesolve.errors import MazeError, quoted, suggestion
from mazesolve.files.keys import squeezed
from mazesolve.files.moves_block import entry_nodes, read_moves
from mazesolve.files.nodes import Node
from mazesolve.files.writing import entry_text, flow_list, scalar
from mazesolve.game.entries import Move
from mazesolve.game.position import Position
from mazesolve.game.puzzle import MOST_TURNS, Grade, Puzzle, Tactic, Task, check_fit
from mazesolve.game.rules import Conditions
from mazesolve.game.squares import parse_arrow

Word = TypeVar("Word", bound=StrEnum)

KEYS = (
    *("task", "turns", "without_arrows", "no_wrap"),
    *("tactics", "unique", "grade", "note", "solution"),
)


def read_puzzle(node: Node, start: Position) -> Puzzle:
    """The block as it is written. `puzzles.checking` tests whether its claims are true."""
    fields = node.fields(KEYS, required=("task",))
    task = _word(fields["task"], Task)
    given = {key: value for key, value in fields.items() if not value.is_blank}
    if "turns" not in given and not task.is_block:
        raise node.error(f'the task {task} needs "turns"')

    def items(key: str) -> list[Node]:
        return given[key].items() if key in given else []

    def switch(key: str) -> bool:
        return key in given and given[key].boolean()

    closed = frozenset(item.parse(parse_arrow, "an arrow") for item in items("without_arrows"))
    puzzle = Puzzle(
        task=task,
        turns=given["turns"].integer(1, MOST_TURNS) if "turns" in given else 1,
        conditions=Conditions(without_arrows=closed, no_wrap=switch("no_wrap")),
        tactics=tuple(dict.fromkeys(_word(item, Tactic) for item in items("tactics"))),
        unique=switch("unique"),
        grade=_word(given["grade"], Grade) if "grade" in given else None,
        note=given["note"].text().strip() if "note" in given else "",
        solution=_read_solution(given["solution"], start) if "solution" in given else (),
    )
    try:
        check_fit(puzzle, start)
    except MazeError as error:
        raise node.error(str(error)) from None
    return puzzle


def puzzle_lines(puzzle: Puzzle) -> list[str]:
    closed = sorted(map(str, puzzle.conditions.without_arrows))
    values = {
        "task": puzzle.task,
        "turns": puzzle.turns,
        "without_arrows": closed and flow_list(closed),
        "no_wrap": puzzle.conditions.no_wrap and "true",
        "tactics": puzzle.tactics and flow_list(puzzle.tactics),
        "unique": puzzle.unique and "true",
        "grade": puzzle.grade,
        "note": puzzle.note and scalar(puzzle.note),
    }
    lines = ["puzzle:", *(f"  {key}: {value}" for key, value in values.items() if value)]
    if puzzle.solution:
        lines += ["  solution:", *(f"    - {entry_text(move)}" for move in puzzle.solution)]
    return lines


def parse_word(words: type[Word], text: str) -> Word:
    """The task, tactic or grade that `text` names."""
    for word in words:
        if squeezed(word) == squeezed(text):
            return word
    kind = words.__name__.lower()
    hint = suggestion(text, words) or f"; the {kind}s are {', '.join(words)}"
    raise MazeError(f"no {kind} {quoted(text)}{hint}")


def _word(node: Node, words: type[Word]) -> Word:
    return node.parse(partial(parse_word, words), f"one of {', '.join(words)}")


def _read_solution(node: Node, start: Position) -> tuple[Move, ...]:
    entries, _ = read_moves(node, start)
    moves = []
    for item, entry in zip(entry_nodes(node), entries, strict=True):
        if not isinstance(entry, Move):
            raise item.error(f"a solution holds only moves, not {quoted(str(entry))}")
        moves.append(entry)
    return tuple(moves)
