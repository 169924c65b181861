"""Going on after turns that nobody wrote down: a bare push, or the table as it is now."""

from __future__ import annotations

from dataclasses import replace
from typing import TYPE_CHECKING

from mazesolve.errors import IllegalMoveError
from mazesolve.game import turn, unseen
from mazesolve.game.board import Board
from mazesolve.game.entries import BoardFix, CatchUp, Push, RelicFix, TurnFix
from mazesolve.game.hands import Hand
from mazesolve.game.relics import Card, RelicMap
from mazesolve.game.squares import CORNERS, LOOSE_PLACES

if TYPE_CHECKING:
    from mazesolve.game.position import Position


def apply(position: Position, entry: CatchUp) -> Position:
    if position.is_over:
        raise IllegalMoveError(f"{entry}: the game is over")
    match entry:
        case Push(arrow, tile):
            turn.check_slide(position, entry)
            to_move = (position.to_move + 1) % len(position.players)
            return replace(turn.slid(position, arrow, tile), to_move=to_move)
        case BoardFix():
            return _with_board(position, entry)
        case RelicFix():
            return _with_relic(position, entry)
        case TurnFix(player, last_slide, slides_made):
            return replace(
                position,
                to_move=position.seat_of(player),
                last_slide=position.last_slide if last_slide is None else last_slide,
                slides_made=position.slides_made if slides_made is None else slides_made,
            )


def _with_board(position: Position, entry: BoardFix) -> Position:
    """Tiles look alike, so any loose relic may have moved. One in a hand keeps its old place."""
    tiles = list(position.board.tiles)
    for place, tile in zip(LOOSE_PLACES, entry.tiles, strict=True):
        tiles[place] = tile
    board = Board(tuple(tiles))
    if board == position.board:
        return position
    held = {position.place_of(card) for hand in position.hands for card in hand.cards}
    relics = {n: at for n, at in position.relics.items() if at.is_fixed or at in held}
    return replace(position, board=board, relics=RelicMap(relics), last_slide=None)


def _with_relic(position: Position, entry: RelicFix) -> Position:
    """Whatever was thought to be on the new place takes the old, so no card is left without one."""
    card, new = entry.card, entry.place
    if card in CORNERS or new in CORNERS:
        raise IllegalMoveError(f"{entry}: a corner is a home, and carries no relic")
    old = position.relics.get(card) if isinstance(card, str) else card
    other = position.relics.name_on(new)
    if other is not None and new != old and (old is None or new.is_fixed):
        raise IllegalMoveError(f"{entry}: the tile on {new} carries {other}")
    if old is None:
        if new in unseen.seen_cards(position) and card in unseen.seen_cards(position):
            raise IllegalMoveError(f"{entry}: the tile on {new} belongs to another card")
        return unseen.locating(position, card, new)
    swap = {old: new, new: old}

    def swapped(cards: tuple[Card, ...]) -> tuple[Card, ...]:
        return tuple(c if isinstance(c, str) else swap.get(c, c) for c in cards)

    return replace(
        position,
        relics=RelicMap({name: swap.get(at, at) for name, at in position.relics.items()}),
        hands=tuple(Hand(swapped(h.cards), h.hidden, swapped(h.collected)) for h in position.hands),
    )
