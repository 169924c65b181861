"""What a record tells afterwards about the cards that were hidden when it was written.

A rival who collects the owl has known since its last card that it sought the owl, although the
record learns that only then. So the record is read backwards, and each card that comes to light
is carried back through the slides to the turns on which it was held.
"""

from collections.abc import Sequence
from itertools import accumulate
from typing import NamedTuple

from mazesolve.game import unseen
from mazesolve.game.entries import BoardFix, CardsLeft, Entry, RelicFix, TableNow, Turn
from mazesolve.game.hands import Hand
from mazesolve.game.position import Position
from mazesolve.game.relics import Card
from mazesolve.game.squares import REVERSE, Square, tile_after


class _Sighting(NamedTuple):
    name: str | None
    place: Square


_Sightings = tuple[_Sighting, ...]  # of one hand, top first


def knows_its_cards(view: Position) -> bool:
    """Whether `view` has every card that the mover could see."""
    return not view.hand.hidden or bool(view.hand.cards and not view.rules.free_order)


def with_hindsight(
    start: Position, entries: Sequence[Entry], *, open_cards: bool = False
) -> list[Position]:
    """The position before each entry and after the last, with every card listed that can be.

    In a blind game those are the viewer's and the ones collected since, unless `open_cards`.
    """
    positions = list(accumulate(entries, Position.play, initial=start))
    for index, entry in enumerate(entries):
        # A relic whose place is told just after it was collected was already there before.
        if isinstance(entry, RelicFix) and not _sighting(positions[index], entry.card):
            positions[index] = positions[index + 1]
    if start.blind and not open_cards:
        viewer = positions[-1].viewer
        positions = [position.seen_by(viewer) for position in positions]
    sides = range(len(start.hands))
    known = [_listed(positions[-1], side) for side in sides]
    revealed = [positions[-1]]
    for index in reversed(range(len(entries))):
        before, after = positions[index : index + 2]
        known = [_carried_back(known[side], side, before, entries[index], after) for side in sides]
        revealed.append(_revealing(before, known))
    return revealed[::-1]


def _sighting(position: Position, card: Card) -> _Sighting | None:
    if not isinstance(card, str):
        return _Sighting(None, card)
    return _Sighting(card, position.relics[card]) if card in position.relics else None


def _listed(position: Position, side: int) -> _Sightings:
    return tuple(filter(None, (_sighting(position, card) for card in position.hands[side].cards)))


def _carried_back(
    known: _Sightings, side: int, before: Position, entry: Entry, after: Position
) -> _Sightings:
    has_changed = before.hands[side].left != after.hands[side].left
    if isinstance(entry, CardsLeft | TableNow) and has_changed:
        return _listed(before, side)  # nobody said when those cards went
    has_moved = isinstance(entry, TableNow) and (entry.missed != 0 or bool(entry.places))
    if has_moved or (isinstance(entry, BoardFix | RelicFix) and before != after):
        return _listed(before, side)  # nobody said how the tiles got there
    if not isinstance(entry, Turn):
        return known
    if has_changed:
        taken = _sighting(after, after.hands[side].collected[-1])
        if taken is None:
            return _listed(before, side)
        known = (taken, *known)
    return tuple(_Sighting(name, tile_after(place, REVERSE[entry.arrow])) for name, place in known)


def _revealing(position: Position, known: Sequence[_Sightings]) -> Position:
    for side, sightings in enumerate(known):
        for name, place in sightings:
            if name is not None and position.relics.get(name) != place:
                position = unseen.locating(position, name, place)
        cards = tuple(place if name is None else name for name, place in sightings)
        hand = position.hands[side]
        seat = next(seat for seat, player in enumerate(position.players) if player.side == side)
        position = position.with_hand(seat, Hand(cards, hand.left - len(cards), hand.collected))
    return position
