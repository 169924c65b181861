"""News from the table: cards that come to light, and corrections."""

from __future__ import annotations

from dataclasses import replace
from typing import TYPE_CHECKING

from mazesolve.errors import IllegalMoveError
from mazesolve.game import unseen
from mazesolve.game.entries import CardsLeft, News, PawnFix, TileFix, TopCard
from mazesolve.game.hands import Hand
from mazesolve.game.relics import Card
from mazesolve.game.squares import CORNERS

if TYPE_CHECKING:
    from mazesolve.game.position import Position


class UnplacedRelicError(IllegalMoveError):
    """A card names a relic, and the position does not say where that is."""


def apply(position: Position, news: News) -> Position:
    if position.is_over:
        raise IllegalMoveError(f"{news}: the game is over")
    match news:
        case TopCard():
            return _show_top_card(position, news)
        case CardsLeft():
            return _set_cards_left(position, news)
        case TileFix(place, tile):
            return replace(position, board=position.board.with_tile(place, tile))
        case PawnFix(name, square):
            return position.with_pawn(position.seat_of(name), square)


def _show_top_card(position: Position, news: TopCard) -> Position:
    seat = position.seat_of(news.player)
    position = _place_relic(position, news)
    card = unseen.as_held(position, news.card)
    hand = position.hand_of(seat)
    if hand.left == 0:
        raise IllegalMoveError(f"{news}: {news.player} has no cards left")
    if card not in hand.cards:
        unseen.check_unseen(position, card)
    return position.with_hand(seat, _with_top(hand, card, position.rules.free_order))


def _place_relic(position: Position, news: TopCard) -> Position:
    card, place = news.card, news.place
    if card in CORNERS or place in CORNERS:
        raise IllegalMoveError(f"{news}: a corner is a home, and carries no relic")
    if place is None:
        if isinstance(card, str) and card not in position.relics:
            raise UnplacedRelicError(f'{news}: say where {card} is, as in "{news} b3"')
        return position
    if not isinstance(card, str):
        raise IllegalMoveError(f"{news}: give a relic and its square, or only the square")
    other = position.relics.name_on(place)
    if other is not None and other != card:
        raise IllegalMoveError(f"{news}: the tile on {place} carries {other}")
    if place in unseen.seen_cards(position) and card in unseen.seen_cards(position):
        raise IllegalMoveError(f"{news}: the tile on {place} belongs to another card")
    return unseen.locating(position, card, place)


def _with_top(hand: Hand, card: Card, free_order: bool) -> Hand:
    if card in hand.cards:
        return replace(hand, cards=(card, *(other for other in hand.cards if other != card)))
    if hand.hidden and (free_order or not hand.cards):
        return Hand((card, *hand.cards), hand.hidden - 1, hand.collected)
    return replace(hand, cards=(card, *hand.cards[1:]))  # the top card was typed wrongly


def _set_cards_left(position: Position, news: CardsLeft) -> Position:
    seat = position.seat_of(news.player)
    hand = position.hand_of(seat)
    if position.rules.free_order and 0 < news.count < len(hand.cards):
        raise IllegalMoveError(f"{news}: under free_order that does not say which cards are gone")
    # Cards leave from the top. Under free_order the hidden ones go first.
    keeps_known = position.rules.free_order and news.count > 0
    gone = () if keeps_known else hand.cards[: max(0, hand.left - news.count)]
    cards = hand.cards[len(gone) :]
    after = position.with_hand(seat, Hand(cards, news.count - len(cards), hand.collected + gone))
    if news.count == 0 and not position.rules.return_home:
        return replace(after, finished_by=seat)
    return after
