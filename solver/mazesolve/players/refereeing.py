"""One game under the readable rules, between bots of any kind."""

from collections.abc import Sequence

import numpy as np

from mazesolve.errors import IllegalMoveError, MazeError, NotationError, quoted
from mazesolve.game import notation
from mazesolve.game.entries import Move
from mazesolve.game.position import Position
from mazesolve.kernels.bots.games import RESULT, Results
from mazesolve.kernels.state import NOBODY
from mazesolve.players.bots import Bot


def referee(position: Position, bots: Sequence[Bot], turn_cap: int) -> tuple[Results, list[Move]]:
    """Play on from `position`, a bot a seat. Returns a row of `RESULT`, and the moves."""
    result, moves = np.zeros(1, RESULT)[0], list[Move]()
    while not position.is_over and len(moves) < turn_cap:
        seat, left = position.to_move, position.hand.left
        move, position = _take_turn(position, bots[seat])
        moves.append(move)
        result["turns"][seat] += 1
        result["idle"][seat] += 0 < left == position.hand_of(seat).left
    result["winner"] = NOBODY if position.finished_by is None else position.finished_by
    result["slides"], result["unfinished"] = len(moves), not position.is_over
    for seat in range(len(position.players)):
        result["cards_left"][seat] = position.hand_of(seat).left
    return result, moves


def _take_turn(position: Position, bot: Bot) -> tuple[Move, Position]:
    view = position.seen_by(position.to_move)
    answer = bot(view)
    try:
        move = notation.parse_entry(str(answer), view) if isinstance(answer, str | Move) else None
        if not isinstance(move, Move):
            raise NotationError(f"{quoted(str(answer))} is not a move")
        return move, position.play(move)
    except (IllegalMoveError, NotationError) as error:
        raise MazeError(
            f"the bot playing {position.mover.name}, on slide {position.slides_made + 1}: {error}"
        ) from error
