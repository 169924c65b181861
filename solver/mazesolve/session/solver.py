"""The solver's part in a game: the bots' moves, a puzzle's defence, and hints.

These functions change nothing, so a front end may run them in another thread or process.
"""

from __future__ import annotations

from collections.abc import Mapping
from typing import TYPE_CHECKING, NamedTuple

from mazesolve.budget import Interrupted
from mazesolve.errors import MazeError
from mazesolve.game.entries import Move
from mazesolve.game.position import Position
from mazesolve.game.step import Step, tell
from mazesolve.session.game import Game
from mazesolve.text.moves import nudge, only_the_push
from mazesolve.text.news import unknown_ban

if TYPE_CHECKING:
    from mazesolve.analysis.best_move import Answer


class Hint(NamedTuple):
    move: Move
    reason: str
    nudge: str  # the first step, which only says where to look
    push: str  # the second, which leaves the walk to be found
    prospects: str = ""  # the chance to win, and what the rivals seem to be after
    answer: Answer | None = None  # none in a puzzle
    line: tuple[Step, ...] = ()  # the move that the reason warns of, and what would follow it


def has_the_move(game: Game) -> bool:
    """Whether the solver is to move, as a bot or as the defence of a puzzle."""
    if game.puzzle is None:
        return game.position.mover.bot is not None
    return game.position.mover.side != game.start.mover.side


def solvers_move(
    game: Game, *, nodes: int | None = None, levels: Mapping[str, int | str] | None = None
) -> Move:
    """A bot's move or a puzzle's defence. It has no time limit, so it is repeatable."""
    position = game.position
    if game.puzzle is None:
        from mazesolve.matches.bots import make_bot

        assert position.mover.bot is not None
        bot = make_bot(position.mover.bot, nodes=nodes)
        return bot(position.seen_by(position.to_move).with_levels(levels or {}))
    from mazesolve.puzzles import attempt

    reply = attempt.reply(game.puzzle, game.start, game.entries)
    assert reply is not None  # an open puzzle, and the rival's turn
    return reply


def find_hint(
    game: Game,
    view: Position,
    *,
    lines: int = 1,
    nodes: int | None = None,
    seconds: float | None = None,
) -> Hint:
    if game.puzzle is None:
        return _best_move(view, lines, nodes, seconds)
    from mazesolve.puzzles import attempt

    move = attempt.hint(game.puzzle, game.start, game.entries)
    if move is None:
        raise MazeError('the puzzle cannot be solved from here; "undo" goes back')
    return _in_steps(view, move, "It is part of a solution.")


def _best_move(view: Position, lines: int, nodes: int | None, seconds: float | None) -> Hint:
    from mazesolve.analysis.advice import advise
    from mazesolve.text.reasons import prospects, reason_in_words

    try:
        advice = advise(view, lines=lines, nodes=nodes, seconds=seconds)
    except Interrupted as stop:  # Ctrl-C asks for the best so far, not for the game's end
        advice = stop.result
    answer = advice.answer
    assert answer.move is not None  # the game is not over
    hint = _in_steps(view, answer.move, reason_in_words(advice))
    outlook = " ".join(filter(None, (prospects(answer), unknown_ban(view))))
    why = advice.reason
    line = (tell(view, why.other), *why.line) if why and why.other and why.line else ()
    return hint._replace(prospects=outlook, answer=answer, line=line)


def _in_steps(view: Position, move: Move, reason: str) -> Hint:
    return Hint(move, reason, nudge(move), only_the_push(view, move))
