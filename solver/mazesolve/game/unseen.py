"""What a hidden card can be, and news from the table: cards that come to light, and corrections."""

from __future__ import annotations

from dataclasses import replace
from typing import TYPE_CHECKING

from mazesolve.errors import IllegalMoveError
from mazesolve.game.entries import CardsLeft, News, PawnFix, TileFix, TopCard
from mazesolve.game.hands import Hand
from mazesolve.game.relics import CORNER_RELICS, RELICS, TEE_RELICS, Card, RelicMap
from mazesolve.game.squares import CORNERS, LOOSE_PLACES, Square
from mazesolve.game.tiles import Shape

if TYPE_CHECKING:
    from mazesolve.game.position import Position

_LOOSE_RELICS = {Shape.CORNER: CORNER_RELICS, Shape.TEE: TEE_RELICS}


def seen_cards(position: Position) -> list[Card]:
    """Every card that is known to be in a hand, or collected."""
    return [card for hand in position.hands for card in (*hand.cards, *hand.collected)]


def as_held(position: Position, card: Card) -> Card:
    """`card` as the position knows it: by its tile if a hand does, or else by name if it can."""
    place = position.relics.get(card) if isinstance(card, str) else card
    if place is None:
        return card
    return place if place in seen_cards(position) else position.relics.name_on(place) or card


def check_unseen(position: Position, card: Card) -> None:
    """Refuse `card` as a hidden card if it is known to be somewhere else."""
    for player in position.players:
        hand = position.hands[player.side]
        if card in hand.collected:
            raise IllegalMoveError(f"{player.name} has already collected {card}")
        if card in hand.cards:
            raise IllegalMoveError(f"{card} is one of the cards of {player.name}")


def possible_places(position: Position, card: Card) -> frozenset[Square]:
    """Where the relic of `card` may be: one place, unless nobody has said where it is."""
    if not isinstance(card, str):
        return frozenset() if card in CORNERS else frozenset({card})
    if card in position.relics:
        return frozenset({position.relics[card]})
    taken = set(position.relics.values())
    free = frozenset(place for place in LOOSE_PLACES if place not in taken)
    for shape, names in _LOOSE_RELICS.items():
        if card in names and len(_loose_of(position, shape)) >= len(names):
            return free & _loose_of(position, shape) or free
    return free


def locating(position: Position, card: Card, place: Square) -> Position:
    """The position once it is known that the relic `card` is on `place`."""
    if not isinstance(card, str):
        return position

    def named(cards: tuple[Card, ...]) -> tuple[Card, ...]:
        return tuple(card if other == place else other for other in cards)

    others = {name: there for name, there in position.relics.items() if there != place}
    return replace(
        position,
        relics=RelicMap({**others, card: place}),
        hands=tuple(Hand(named(h.cards), h.hidden, named(h.collected)) for h in position.hands),
    )


def unseen_relics(position: Position) -> dict[Square, float]:
    """For each place, the chance that its tile carries a relic that a hidden card may show."""
    seen = seen_cards(position)
    seen_places = {position.relics.get(card) if isinstance(card, str) else card for card in seen}
    chances = {place: 1.0 for place in position.relics.values() if place not in seen_places}

    taken = {*position.relics.values(), *seen_places}
    free = {place for place in LOOSE_PLACES if place not in taken}
    box_relics = {place for name, place in position.relics.items() if name in RELICS}
    left_over = 0.0
    for shape, names in _LOOSE_RELICS.items():
        unplaced = [name for name in names if name not in position.relics]
        if not unplaced:
            continue
        tiles = _loose_of(position, shape)
        # A tile that a card points at, or that has a name of the user's own, carries one of them.
        carried = max(0, len(unplaced) - len(tiles & taken - box_relics))
        wanted = max(0, carried - sum(name in seen for name in unplaced))
        fitting = min(carried, len(tiles & free))
        if fitting:
            chances |= dict.fromkeys(tiles & free, wanted / carried * fitting / len(tiles & free))
        if carried:
            left_over += wanted / carried * (carried - fitting)
    room = {place: 1 - chances.get(place, 0.0) for place in free}
    if left_over and any(room.values()):
        share = min(1.0, left_over / sum(room.values()))
        chances |= {place: 1 - room[place] * (1 - share) for place in free}
    return {place: chance for place, chance in sorted(chances.items()) if chance > 0}


def _loose_of(position: Position, shape: Shape) -> set[Square]:
    return {place for place in LOOSE_PLACES if position.board[place].shape is shape}


class UnplacedRelicError(IllegalMoveError):
    """A card names a relic, and the position does not say where that is."""


def apply_news(position: Position, news: News) -> Position:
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
    card = as_held(position, news.card)
    hand = position.hand_of(seat)
    if hand.left == 0:
        raise IllegalMoveError(f"{news}: {news.player} has no cards left")
    if card not in hand.cards:
        check_unseen(position, card)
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
    if place in seen_cards(position) and card in seen_cards(position):
        raise IllegalMoveError(f"{news}: the tile on {place} belongs to another card")
    return locating(position, card, place)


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
