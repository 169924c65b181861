"""The pushes of a turn, each with what it would allow. It is what a bot needs to choose a move."""

from __future__ import annotations

from itertools import groupby
from typing import TYPE_CHECKING, NamedTuple

from mazesolve.game import turn
from mazesolve.game.entries import Move
from mazesolve.game.squares import SPARE, Square
from mazesolve.game.tiles import Tile

if TYPE_CHECKING:
    from mazesolve.game.position import Position


class OpenPush(NamedTuple):
    """A push that the mover may make. Every square is where it is after the push."""

    arrow: Square
    tile: Tile
    goal: tuple[Square, ...]  # without a relic that is then on the spare
    reach: frozenset[Square]  # where corridors lead, even if another pawn bars the square
    moves: tuple[Move, ...]


def open_pushes(position: Position) -> list[OpenPush]:
    pushes = []
    for (arrow, tile), moves in groupby(turn.legal_moves(position), key=lambda move: move[:2]):
        middle = turn.slid(position, arrow, tile)
        goal = tuple(place for place in middle.goal_of(middle.to_move) if place != SPARE)
        reach = middle.board.reachable(middle.mover.at)
        pushes.append(OpenPush(arrow, tile, goal, reach, tuple(moves)))
    return pushes
