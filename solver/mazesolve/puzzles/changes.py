"""Random changes to a position, after which the box can still set it up."""

from dataclasses import replace

from mazesolve.game.dealing import Generator
from mazesolve.game.position import Position
from mazesolve.game.relics import RelicMap
from mazesolve.game.squares import LOOSE_PLACES, SQUARES, Square


def scattered(position: Position, chance: Generator) -> Position:
    """`position` with each pawn on a random square of its own, as in the middle of a game."""
    for seat in range(len(position.players)):
        free = _free_squares(position)
        position = position.with_pawn(seat, free[chance.below(len(free))])
    return position


def changed(position: Position, chance: Generator) -> Position:
    """`position` with a loose tile turned, two of them swapped, or a pawn moved.

    The mix stays as it is, and each relic stays on its tile, so the box can set the result up.
    """
    place, other = (LOOSE_PLACES[chance.below(len(LOOSE_PLACES))] for _ in range(2))
    kind = chance.below(8)
    if kind < 4:
        tile = position.board[place].turned(1 + chance.below(3))
        return replace(position, board=position.board.with_tile(place, tile))
    if kind < 7:
        return _swapped(position, place, other)
    seat = chance.below(len(position.players))
    if position.has_teams and position.players[seat].at == position.players[seat].home:
        return _swapped(position, place, other)  # it waits there for its partner
    free = _free_squares(position)
    return position.with_pawn(seat, free[chance.below(len(free))])


def _free_squares(position: Position) -> list[Square]:
    taken = {square for player in position.players for square in (player.at, player.home)}
    return [square for square in SQUARES if square not in taken]


def _swapped(position: Position, one: Square, other: Square) -> Position:
    board, trade = position.board, {one: other, other: one}
    return replace(
        position,
        board=board.with_tile(one, board[other]).with_tile(other, board[one]),
        relics=RelicMap({name: trade.get(at, at) for name, at in position.relics.items()}),
    )
