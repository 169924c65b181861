"""Going on after turns that nobody wrote down, from the table as it is now.

Loose tiles look alike, so after missed turns a loose relic may be anywhere. Whatever a `TableNow`
does not tell becomes unknown: the position never goes on claiming what may have changed.
"""

from __future__ import annotations

from collections.abc import Mapping
from dataclasses import replace
from itertools import takewhile
from typing import TYPE_CHECKING, NamedTuple, TypeVar

from mazesolve.errors import IllegalMoveError
from mazesolve.game import unseen
from mazesolve.game.entries import TableNow
from mazesolve.game.hands import Hand
from mazesolve.game.relics import Card, RelicMap
from mazesolve.game.squares import CORNERS, PLACES, Square
from mazesolve.words import counted

if TYPE_CHECKING:
    from mazesolve.game.position import Position

Told = TypeVar("Told")


class Questions(NamedTuple):
    """What is worth asking for next, in this order. Any of it may be left unanswered."""

    which_collected: dict[str, tuple[Card, ...]]  # under free_order: the cards to choose from
    cards_to_find: list[Card]  # known cards, still in a hand, whose relics may have moved
    new_goals: list[str]  # the players whose cards were known, and who now seek an unknown one


def open_questions(view: Position, table: TableNow) -> Questions:
    """The questions that remain, once `table` has the board, the pawns and the cards left."""
    hands = [_after_collecting(view, side, table) for side in range(len(view.hands))]
    questions = Questions({}, [], [])
    for side, (before, now) in enumerate(zip(view.hands, hands, strict=True)):
        name = next(player.name for player in view.players if player.side == side)
        if before.cards and _is_unclear_which(view, side, table):
            questions.which_collected[name] = before.cards
        elif before.cards and now.hidden and not now.cards and not _of(view, side, table.cards):
            questions.new_goals.append(name)
        if table.missed != 0:
            loose = (card for card in now.cards if not view.place_of(card).is_fixed)
            questions.cards_to_find.extend(card for card in loose if card not in table.places)
    return questions


def caught_up(position: Position, table: TableNow) -> Position:
    _check_enough_is_told(position, table)
    hands = tuple(_after_collecting(position, side, table) for side in range(len(position.hands)))
    position = replace(position, hands=hands, board=table.board or position.board)
    position = _with_places(position, table)
    for name, square in table.pawns.items():
        position = position.with_pawn(position.seat_of(name), square)
    for name, cards in table.cards.items():
        for card in reversed(cards):
            if not isinstance(card, str) or card in position.relics:  # or else it stays hidden
                position = unseen.with_top_card(position, position.seat_of(name), card)
    return _with_ending(_with_turn(position, table), table)


def _of(position: Position, side: int, told: Mapping[str, Told]) -> Told | None:
    """What is told about a side, under the name of either partner."""
    sides = {position.players[position.seat_of(name)].side: value for name, value in told.items()}
    return sides.get(side)


def _check_enough_is_told(position: Position, table: TableNow) -> None:
    """A position cannot do without these, and anybody at the table can see them."""
    if table.missed == 0:
        return
    if table.board is None:
        raise IllegalMoveError("after missed turns, give the board as it is now")
    seats = {position.seat_of(name) for name in table.pawns}
    for seat, player in enumerate(position.players):
        if seat not in seats:
            raise IllegalMoveError(f"after missed turns, say where {player.name} stands")
        if _of(position, player.side, table.cards_left) is None:
            raise IllegalMoveError(f"after missed turns, say how many cards {player.name} has left")
    if table.to_move is None and table.missed is None and not position.is_solitaire:
        raise IllegalMoveError("after missed turns, say whose turn it is")


def _is_unclear_which(position: Position, side: int, table: TableNow) -> bool:
    left = _of(position, side, table.cards_left)
    has_lost_some = left is not None and 0 < left < position.hands[side].left
    is_untold = _of(position, side, table.collected) is None
    return position.rules.free_order and has_lost_some and is_untold


def _after_collecting(position: Position, side: int, table: TableNow) -> Hand:
    """The hand without the cards that have left it. Its squares still mean the old board."""
    hand, left = position.hands[side], _of(position, side, table.cards_left)
    named = [unseen.as_held(position, card) for card in _of(position, side, table.collected) or ()]
    left = max(0, hand.left - len(named)) if left is None else left
    if _is_unclear_which(position, side, table):
        return Hand((), left, hand.collected)
    if position.rules.free_order and left:
        gone = [card for card in hand.cards if card in named]
    else:
        gone = list(hand.cards[: max(0, hand.left - left)])
    cards = tuple(card for card in hand.cards if card not in gone)
    if len(cards) > left:
        raise IllegalMoveError(f"with {counted(left, 'card')} left, more must have been collected")
    for card in named:
        if card not in gone and card not in hand.collected:
            unseen.check_unseen(position, card)
            gone.append(card)
    return Hand(cards, left - len(cards), (*hand.collected, *gone))


def _with_places(position: Position, table: TableNow) -> Position:
    """Put each relic where it is said to be, and forget the others if they may have moved."""
    moves: dict[Square, Square] = {}
    newly_placed: dict[str, Square] = {}
    for card, new in table.places.items():
        old = position.relics.get(card) if isinstance(card, str) else card
        if new in CORNERS:
            raise IllegalMoveError("a corner is a home, and carries no relic")
        if old is None:
            newly_placed[str(card)] = new
        elif old != new and (old.is_fixed or new.is_fixed):
            raise IllegalMoveError(f"{card} cannot go from {old} to {new}: fixed tiles never move")
        elif moves.get(old) != new and (old in moves or new in moves.values()):
            raise IllegalMoveError(f"{card} cannot be on {new} as well; a tile carries one relic")
        else:
            moves[old] = new
    unmoved = (at for at in PLACES if at.is_fixed or table.missed == 0)
    position = following(position, {at: at for at in unmoved if at not in moves.values()} | moves)
    for name, place in newly_placed.items():
        position = unseen.with_relic_on(position, name, place)
    return position


def following(position: Position, moves: Mapping[Square, Square]) -> Position:
    """The position once each tile has gone where `moves` says.

    A relic on a tile that `moves` leaves out has no known place afterwards.
    """
    relics = {name: moves[at] for name, at in position.relics.items() if at in moves}

    def held(card: Card) -> Card | None:
        if isinstance(card, str):
            return card if card in relics else None
        return moves.get(card)

    def taken(card: Card) -> Card | None:
        return card if isinstance(card, str) else moves.get(card, position.relics.name_on(card))

    def follow(hand: Hand) -> Hand:
        # A hand lists its cards from the top, so those under a lost one are hidden with it.
        keep = filter if position.rules.free_order else takewhile
        cards = tuple(c for c in keep(_is_card, map(held, hand.cards)) if c is not None)
        collected = tuple(card for card in map(taken, hand.collected) if card is not None)
        return Hand(cards, hand.left - len(cards), collected)

    return replace(position, relics=RelicMap(relics), hands=tuple(map(follow, position.hands)))


def _is_card(card: Card | None) -> bool:
    return card is not None


def after_missed_turns(position: Position) -> Position:
    """The position once it is known that some turns were made, and no more."""
    return replace(
        position,
        last_slide=None,
        last_slide_unknown=True,
        slides_unknown=True,
        gap=len(position.past),
    )


def with_count(position: Position, last_slide: Square | None, slides_made: int | None) -> Position:
    """The position with this last push and this count of slides. None leaves one as it is."""
    if last_slide is not None:
        position = replace(position, last_slide=last_slide, last_slide_unknown=False)
    if slides_made is not None:
        position = replace(position, slides_made=slides_made, slides_unknown=False)
    return position


def _with_turn(before: Position, table: TableNow) -> Position:
    seats, missed = len(before.players), table.missed
    expected = (before.to_move + (missed or 0)) % seats
    to_move = expected if table.to_move is None else before.seat_of(table.to_move)
    if missed and to_move != expected:
        raise IllegalMoveError(
            f"after {counted(missed, 'missed turn')} it would be the turn of "
            f"{before.players[expected].name}, not of {table.to_move}"
        )
    position = replace(before, to_move=to_move)
    if missed != 0:
        fewest = (to_move - before.to_move) % seats or seats
        position = replace(
            after_missed_turns(position),
            slides_made=before.slides_made + (missed or fewest),
            slides_unknown=before.slides_unknown or missed is None,
        )
    return with_count(position, table.last_slide, table.slides_made)


def _with_ending(position: Position, table: TableNow) -> Position:
    if table.finished_by is not None:
        return position.ended_by(position.seat_of(table.finished_by))
    if not position.rules.return_home:
        seats = len(position.players)
        for seat in ((position.to_move - back) % seats for back in range(1, seats + 1)):
            if position.hand_of(seat).left == 0:
                return position.ended_by(seat)
    return position
