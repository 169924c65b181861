"""The entries of a record that are not moves: cards that come to light, and corrections."""

from __future__ import annotations

from dataclasses import replace
from typing import TYPE_CHECKING

from mazesolve.errors import IllegalMoveError
from mazesolve.game import catching_up, turn, unseen
from mazesolve.game.entries import (
    BoardFix,
    CardsLeft,
    News,
    PawnFix,
    Push,
    RelicFix,
    RulesFix,
    TableNow,
    TileFix,
    TopCard,
    TurnFix,
)
from mazesolve.game.hands import Hand
from mazesolve.game.squares import CORNERS, LOOSE_PLACES, PLACES, Square

if TYPE_CHECKING:
    from mazesolve.game.position import Position


class UnplacedRelicError(IllegalMoveError):
    """A card names a relic, and the position does not say where that is."""


def apply(position: Position, news: News) -> Position:
    if position.is_over:
        raise IllegalMoveError("the game is over", news)
    match news:
        case TopCard():
            return _with_top_card(position, news)
        case CardsLeft():
            return _with_cards_left(position, news)
        case TileFix(place, tile):
            return replace(position, board=position.board.with_tile(place, tile))
        case PawnFix(name, square):
            return position.with_pawn(position.seat_of(name), square)
        case RulesFix(rules):
            return replace(position, rules=rules)
        case Push():
            return _after_push(position, news)
        case BoardFix():
            return _with_board(position, news)
        case RelicFix():
            return _with_relic(position, news)
        case TurnFix(name, last_slide, slides_made):
            position = replace(position, to_move=position.seat_of(name))
            return catching_up.with_count(position, last_slide, slides_made)
        case TableNow():
            return catching_up.caught_up(position, news)


def _with_top_card(position: Position, news: TopCard) -> Position:
    card, place = news.card, news.place
    if place is not None:
        if not isinstance(card, str):
            raise IllegalMoveError("give a relic and its square, or only the square", news)
        position = unseen.with_relic_on(position, card, place, news)
    elif isinstance(card, str) and card not in position.relics:
        raise UnplacedRelicError(f'say where {card} is, as in "{news} b3"', news)
    return unseen.with_top_card(position, position.seat_of(news.player), card, news)


def _with_cards_left(position: Position, news: CardsLeft) -> Position:
    seat = position.seat_of(news.player)
    hand = position.hand_of(seat)
    if position.rules.free_order and 0 < news.count < len(hand.cards):
        reason = 'under free_order that does not say which cards are gone; "catchup" asks which'
        raise IllegalMoveError(reason, news)
    # Cards leave from the top. Under free_order the hidden ones go first.
    keeps_known = position.rules.free_order and news.count > 0
    gone = () if keeps_known else hand.cards[: max(0, hand.left - news.count)]
    cards = hand.cards[len(gone) :]
    after = position.with_hand(seat, Hand(cards, news.count - len(cards), hand.collected + gone))
    if lost := position.unconfirmed.intersection(map(position.place_of, gone)):
        after = catching_up.following(after, {at: at for at in PLACES if at not in lost})
    if news.count == 0 and not position.rules.return_home:
        return replace(after, finished_by=seat)
    return after


def _after_push(position: Position, push: Push) -> Position:
    turn.check_slide(position, push)
    to_move = (position.to_move + 1) % len(position.players)
    middle = turn.slid(position, push.arrow, push.tile)
    return replace(middle, to_move=to_move, gap=len(position.past))


def _with_board(position: Position, news: BoardFix) -> Position:
    """One changed tile is a correction. More are missed turns, which `relic` and `turn` describe.

    A relic in a hand keeps its square until `relic` moves it, or `left` says that it is collected.
    """
    board = news.laid_on(position.board)
    if sum(board[place] != position.board[place] for place in LOOSE_PLACES) <= 1:
        return replace(position, board=board)
    held = {position.place_of(card) for hand in position.hands for card in hand.cards}
    kept = {place: place for place in PLACES if place.is_fixed or place in held}
    after = catching_up.after_missed_turns(catching_up.following(position, kept))
    return replace(after, board=board, unconfirmed=frozenset(held.intersection(LOOSE_PLACES)))


def _with_relic(position: Position, news: RelicFix) -> Position:
    """Whatever was thought to be on the new place takes the old, so no card is left without one."""
    card, new = news.card, news.place
    if isinstance(card, str) and card not in position.relics:
        return unseen.with_relic_on(position, card, new, news)
    old = position.place_of(card)
    if old in CORNERS or new in CORNERS:
        raise IllegalMoveError("a corner is a home, and carries no relic", news)
    if new != old and new.is_fixed and (other := position.relics.name_on(new)):
        raise IllegalMoveError(f"the tile on {new} carries {other}", news)
    swap: dict[Square, Square] = {place: place for place in PLACES} | {old: new, new: old}
    unconfirmed = frozenset(swap[place] for place in position.unconfirmed) - {new}
    return replace(catching_up.following(position, swap), unconfirmed=unconfirmed)
