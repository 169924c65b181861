"""The `puzzle` of a position file."""

from functools import partial

from mazesolve.errors import MazeError, quoted
from mazesolve.files.moves import A_MOVE, entry_nodes, read_moves
from mazesolve.files.nodes import Node
from mazesolve.game.entries import Move
from mazesolve.game.notation import parse_entry
from mazesolve.game.position import Position
from mazesolve.game.puzzle import (
    MOST_TURNS,
    Difficulty,
    Puzzle,
    Tactic,
    Task,
    Word,
    check_fit,
    word_among,
)
from mazesolve.game.rules import Conditions
from mazesolve.game.squares import parse_arrow

_PUZZLE_KEYS = (
    *("task", "turns", "without_arrows", "no_wrap"),
    *("tactics", "unique", "grade", "note", "solution"),
    *("answers", "played", "reason"),
)


def read_puzzle(node: Node, start: Position) -> Puzzle:
    """The block as it is written. `puzzles.checking` tests whether its claims are true."""
    fields = node.fields(_PUZZLE_KEYS, required=("task",))
    task = _word(fields["task"], Task, "task")
    given = {key: value for key, value in fields.items() if not value.is_blank}
    if "turns" not in given and not task.is_one_move:
        raise node.error(f'the task {task} needs "turns"')

    def items(key: str) -> list[Node]:
        return given[key].items() if key in given else []

    def switch(key: str) -> bool:
        return key in given and given[key].boolean()

    def first_moves(key: str) -> tuple[Move, ...]:
        nodes = entry_nodes(given[key]) if key in given else []
        return tuple(item.parse(partial(_first_move, start), A_MOVE) for item, _ in nodes)

    closed = frozenset(item.parse(parse_arrow, "an arrow") for item in items("without_arrows"))
    puzzle = Puzzle(
        task=task,
        turns=given["turns"].integer(1, MOST_TURNS) if "turns" in given else 1,
        conditions=Conditions(without_arrows=closed, no_wrap=switch("no_wrap")),
        tactics=tuple(dict.fromkeys(_word(item, Tactic, "tactic") for item in items("tactics"))),
        unique=switch("unique"),
        grade=_word(given["grade"], Difficulty, "grade") if "grade" in given else None,
        note=given["note"].text().strip() if "note" in given else "",
        solution=_read_solution(given["solution"], start) if "solution" in given else (),
        answers=first_moves("answers"),
        played=given["played"].parse(partial(_first_move, start), A_MOVE)
        if "played" in given
        else None,
        reason=given["reason"].text().strip() if "reason" in given else "",
    )
    try:
        check_fit(puzzle, start)
    except MazeError as error:
        raise node.error(str(error)) from None
    return puzzle


def _first_move(start: Position, text: str) -> Move:
    entry = parse_entry(text, start)
    start.play(entry)  # refuses an illegal one
    if not isinstance(entry, Move):
        raise MazeError(f"{quoted(text)} is not {A_MOVE}")
    return entry


def _word(node: Node, words: type[Word], kind: str) -> Word:
    """The task, tactic or grade that `node` names."""
    return node.parse(partial(word_among, words, kind=kind), f"one of {', '.join(words)}")


def _read_solution(node: Node, start: Position) -> tuple[Move, ...]:
    entries, _ = read_moves(node, start, is_old=False)
    moves = []
    for (item, _), entry in zip(entry_nodes(node), entries, strict=True):
        if not isinstance(entry, Move):
            raise item.error(f"a solution holds only moves, not {quoted(str(entry))}")
        moves.append(entry)
    return tuple(moves)
