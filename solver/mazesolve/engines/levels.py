"""Which level a player's moves resemble: the one that would lose as much in the same positions."""

import math
from collections.abc import Sequence

import numpy as np

from mazesolve.engines.beliefs import world_with_evidence
from mazesolve.engines.bots import level_moves
from mazesolve.engines.evaluation import world_of
from mazesolve.engines.lookahead import Lookahead
from mazesolve.game.entries import Move
from mazesolve.game.position import Position
from mazesolve.kernels.turn import encode_move

FEWEST_MOVES = 8
_TRIES = 6  # of each level, in each position
_MOST_LOSS = 0.6  # in cards, so that one blunder does not decide


def resembled_level(moments: Sequence[tuple[Position, Move]]) -> int | None:
    """From what the player could see and what it played. None alone, or with too few moves."""
    known = [(v, move) for v, move in moments if not v.is_solitaire and v.goal_of(v.to_move)]
    if len(known) < FEWEST_MOVES:
        return None
    played, *levels = np.sum([_losses(view, move) for view, move in known], axis=0)
    return int(np.argmin(np.abs(np.subtract(levels, played)))) + 1


def _losses(view: Position, move: Move) -> list[float]:
    """Of `move`, and of each level. A move may be good with or without reading the cards."""
    looks = [Lookahead(view, world) for world in (world_of(view), world_with_evidence(view))]

    def loss(code: int) -> float:
        return math.sqrt(min(_MOST_LOSS, *(look.cards_behind(code) for look in looks)))

    by_level = [np.mean([*map(loss, codes)]) for codes in level_moves(view, _TRIES)]
    return [loss(encode_move(view, move)), *map(float, by_level)]
