"""Which level a player's moves fit, by the same reading that the search goes by."""

from collections.abc import Sequence
from itertools import accumulate
from math import fsum
from typing import NamedTuple

from mazesolve.engines.reading import new_reading, read_world, reading_of, take_in
from mazesolve.game.entries import Move
from mazesolve.game.position import Position
from mazesolve.kernels.bitboard import INDEX_OF
from mazesolve.kernels.records import Records
from mazesolve.kernels.traits import FAMILY
from mazesolve.ladder import BEST_LEVEL, LEVELS

FEWEST_MOVES = 8
_OUTSIDE_RANGE = 0.05  # the chance that the true level lies below the range, and that it lies above


class LevelReading(NamedTuple):
    level: int
    lowest: int
    highest: int


def levels_taken(position: Position, readings: Records) -> tuple[int, ...]:
    """By seat: the level that is said, or else the one that the table has seen it play at."""
    fits = readings["fits"][0, :, :BEST_LEVEL] * FAMILY[:BEST_LEVEL]
    return tuple(
        player.level or _level_of(fits[seat].tolist()).level
        for seat, player in enumerate(position.players)
    )


def read_level(moments: Sequence[tuple[Position, Move]]) -> LevelReading | None:
    """From what one player could see, and what it played. None alone, or with too few moves.

    Here its cards are known, which tells more than the table can read. The answer is never `best`,
    who may leave a card on purpose, and would so fit a player who overlooks them.
    """
    known = [(v, move) for v, move in moments if not v.is_solitaire and v.goal_of(v.to_move)]
    if len(known) < FEWEST_MOVES:
        return None
    own = new_reading()
    for view, move in known:
        seat, worlds = view.to_move, read_world(view, reading_of(view))
        own["evidence"] = bool(view.rules.free_order or not view.hand.left)
        own["evidence"][..., INDEX_OF[view.goal_of(seat)[0]]] = 1
        took = view.play(move).hand_of(seat).left < view.hand.left
        take_in(own, worlds, view, move, took)
    return _level_of(own["fits"][0, seat, : len(LEVELS)].tolist())


def _level_of(odds: list[float]) -> LevelReading:
    """The median, and the range round it."""
    whole = fsum(odds)
    up_to = list(accumulate(each / whole for each in odds))
    limits = 0.5, _OUTSIDE_RANGE, 1 - _OUTSIDE_RANGE
    return LevelReading(*(1 + sum(share < limit for share in up_to) for limit in limits))
