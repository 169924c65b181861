"""The solver's part in a game: the bots' moves, a puzzle's defence, and hints.

These functions change nothing, so a front end may run them in another thread or process.
"""

from typing import NamedTuple

from mazesolve.budget import Interrupted
from mazesolve.errors import MazeError
from mazesolve.game.entries import Move
from mazesolve.game.position import Position
from mazesolve.session.game import Game
from mazesolve.session.seating import Seating


class Hint(NamedTuple):
    move: Move
    reason: str


def has_the_move(game: Game, seating: Seating) -> bool:
    if game.puzzle is None:
        return game.position.mover.name in seating.bots
    return game.position.mover.side != game.start.mover.side


def solvers_move(game: Game, seating: Seating, *, nodes: int | None = None) -> Move:
    """It takes no limit in seconds, so that it is the same after resuming."""
    position = game.position
    if game.puzzle is None:
        from mazesolve.matches.bots import make_bot

        bot = make_bot(seating.bots[position.mover.name], nodes=nodes)
        return bot(position.seen_by(position.to_move))
    from mazesolve.puzzles import attempt

    reply = attempt.reply(game.puzzle, game.start, game.entries)
    assert reply is not None  # an open puzzle, and the rival's turn
    return reply


def find_hint(
    game: Game, view: Position, *, nodes: int | None = None, seconds: float | None = None
) -> Hint:
    if game.puzzle is None:
        return _best_move(view, nodes, seconds)
    from mazesolve.puzzles import attempt

    move = attempt.hint(game.puzzle, game.start, game.entries)
    if move is None:
        raise MazeError('the puzzle cannot be solved from here; "undo" goes back')
    return Hint(move, "It keeps the puzzle on course.")


def _best_move(view: Position, nodes: int | None, seconds: float | None) -> Hint:
    from mazesolve.analysis.best_move import best_move
    from mazesolve.text import reasons

    try:
        answer = best_move(view, lines=1, nodes=nodes, seconds=seconds)
    except Interrupted as stop:  # Ctrl-C asks for the best so far, not for the game's end
        answer = stop.result
    best = answer.best
    assert best is not None  # the game is not over
    tactics = reasons.tactic_sentences(answer, best).values()
    return Hint(best.move, " ".join([*tactics, *reasons.proven_sentences(answer, best)]))
