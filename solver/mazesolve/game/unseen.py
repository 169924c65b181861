"""What a hidden card can be, and what follows when a card or a relic comes to light."""

from __future__ import annotations

from dataclasses import replace
from typing import TYPE_CHECKING

from mazesolve.errors import IllegalMoveError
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
    if all(name in position.relics for names in _LOOSE_RELICS.values() for name in names):
        return dict(sorted(chances.items()))

    # A relic with no known place is equally likely on each free tile of its shape. If the mix has
    # too few of those, the relics that are left over are spread over all the free tiles.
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


def with_relic_on(position: Position, name: str, place: Square, entry: object = None) -> Position:
    """The position once `entry` has said where a relic is, if that can be true."""
    if place in CORNERS:
        raise IllegalMoveError("a corner is a home, and carries no relic", entry)
    other = position.relics.name_on(place)
    if other is not None and other != name:
        raise IllegalMoveError(f"the tile on {place} carries {other}", entry)
    if place in seen_cards(position) and name in seen_cards(position):
        raise IllegalMoveError(f"the tile on {place} belongs to another card", entry)
    return locating(position, name, place)


def with_top_card(position: Position, seat: int, card: Card, entry: object = None) -> Position:
    """The position once `entry` has said that `card`, whose place is known, is the one on top."""
    if card in CORNERS:
        raise IllegalMoveError("a corner is a home, and carries no relic", entry)
    card, hand = as_held(position, card), position.hand_of(seat)
    if hand.left == 0:
        raise IllegalMoveError(f"{position.players[seat].name} has no cards left", entry)
    if card in hand.cards:
        under = tuple(other for other in hand.cards if other != card)
    else:
        check_unseen(position, card)
        was_hidden = hand.hidden and (position.rules.free_order or not hand.cards)
        under = hand.cards if was_hidden else hand.cards[1:]  # or else it was typed wrongly
    return position.with_hand(
        seat, Hand((card, *under), hand.left - len(under) - 1, hand.collected)
    )
