"""One turn: push, walk, collect, and perhaps win."""

from __future__ import annotations

from collections.abc import Iterator
from dataclasses import replace
from typing import TYPE_CHECKING

from mazesolve.errors import IllegalMoveError, MazeError
from mazesolve.game import unseen
from mazesolve.game.entries import Move, Turn
from mazesolve.game.relics import Card
from mazesolve.game.rules import Conditions
from mazesolve.game.squares import ARROWS, CORNERS, SQUARES, Square, pawn_after, wraps
from mazesolve.game.tiles import Tile

if TYPE_CHECKING:
    from mazesolve.game.position import Position

_RELIC_SQUARES = frozenset(SQUARES).difference(CORNERS)


def pushes(position: Position) -> list[tuple[Square, Tile]]:
    """Every arrow and distinct rotation that the mover may choose."""
    rotations = position.board.spare.rotations
    return [(arrow, tile) for arrow in position.open_arrows for tile in rotations]


def slid(position: Position, arrow: Square, tile: Tile) -> Position:
    """The middle of a turn: the push is made, and the same player has yet to walk."""
    return replace(
        position,
        board=position.board.pushed(arrow, tile),
        relics=position.relics.after(arrow),
        players=tuple(p.standing_on(pawn_after(p.at, arrow)) for p in position.players),
        hands=tuple(hand.after(arrow) for hand in position.hands),
        last_slide=arrow,
        last_slide_unknown=False,
        slides_made=position.slides_made + 1,
        unconfirmed=frozenset(),
    )


def barred_squares(position: Position) -> frozenset[Square]:
    """The squares that other pawns keep the mover from walking onto."""
    if position.rules.share_tiles:
        return frozenset()
    others = (player for seat, player in enumerate(position.players) if seat != position.to_move)
    return frozenset(player.at for player in others if player.at not in CORNERS)


def end_squares(middle: Position) -> frozenset[Square]:
    """Where the walk may end. Staying is always allowed."""
    start = middle.mover.at
    return middle.board.reachable(start) - barred_squares(middle) | {start}


def passable_squares(position: Position) -> frozenset[Square]:
    """Where a relic is collected by being within reach. A home must always be ended on."""
    return _RELIC_SQUARES if position.rules.walk_past else barred_squares(position)


def touched_squares(middle: Position, end: Square) -> frozenset[Square]:
    """Where a walk to `end` can collect: there, and on any passable square within reach."""
    return middle.board.reachable(middle.mover.at) & passable_squares(middle) | {end}


def collectable(middle: Position, end: Square) -> list[Card]:
    """The known cards that a walk to `end` can take. More than one needs `free_order`."""
    touched = touched_squares(middle, end)
    cards = middle.playable_cards(middle.to_move)
    return [card for card in cards if middle.place_of(card) in touched]


def naming_card(middle: Position, move: Move, preferred: Square | None = None) -> Move:
    """`move`, naming a card only if it has a choice: the one on `preferred`, or else the first."""
    cards = sorted(collectable(middle, move.end), key=middle.place_of)
    if len(cards) < 2:
        return move._replace(collects=None)
    chosen = next((card for card in cards if middle.place_of(card) == preferred), cards[0])
    return move._replace(collects=chosen)


def is_last_goal(position: Position, seat: int) -> bool:
    """Whether `seat` wins if it meets its next goal."""
    player, left = position.players[seat], position.hand_of(seat).left
    if not position.rules.return_home:
        return left <= 1
    partners = [p for p in position.players if p.side == player.side and p is not player]
    return left == 0 and all(partner.at == partner.home for partner in partners)


def legal_moves(position: Position) -> Iterator[Move]:
    if position.is_over:
        return
    for arrow, tile in pushes(position):
        middle = slid(position, arrow, tile)
        for end in sorted(end_squares(middle)):
            choice = collectable(middle, end) if position.rules.free_order else []
            if len(choice) > 1:
                yield from (Move(arrow, tile, end, card) for card in choice)
            else:
                yield Move(arrow, tile, end)


def play(position: Position, move: Move) -> Position:
    check_slide(position, move)
    middle = slid(position, move.arrow, move.tile)
    _check_walk(middle, move)
    after = _collect(middle, move).with_pawn(position.to_move, move.end)
    return replace(
        after,
        to_move=(position.to_move + 1) % len(position.players),
        finished_by=position.to_move if _finishes(position, after) else None,
    )


def play_alone(position: Position, move: Move) -> Position:
    """One step of a plan: after `move`, the same player is to move again."""
    return replace(play(position, move), to_move=position.to_move)


def check_conditions(position: Position, move: Move, conditions: Conditions) -> None:
    if move.arrow in conditions.without_arrows:
        raise IllegalMoveError(f"the arrow {move.arrow} is closed", move)
    if conditions.no_wrap and wraps(position.mover.at, move.arrow):
        raise IllegalMoveError("wrapping your own pawn round the board is not allowed", move)


def check_not_over(position: Position) -> None:
    if position.is_over:
        raise MazeError("the game is over, so there is no move to make")


def check_slide(position: Position, move: Turn) -> None:
    if position.is_over:
        raise IllegalMoveError("the game is over", move)
    if move.arrow not in ARROWS:
        raise IllegalMoveError(f"there is no arrow at {move.arrow}", move)
    if move.arrow == position.banned_arrow:
        reason = f"pushing at {move.arrow} would undo the last push, at {position.last_slide}"
        raise IllegalMoveError(reason, move, "allow_reverse")
    spare = position.board.spare
    if move.tile not in spare.rotations:
        ways = ", ".join(map(str, spare.rotations))
        reason = f"the spare is a {spare.shape.value}, so it lies as one of {ways}"
        raise IllegalMoveError(reason, move)


def _check_walk(middle: Position, move: Move) -> None:
    start = middle.mover.at
    if move.end not in middle.board.reachable(start):
        reason = f"after the push, no corridor leads from {start} to {move.end}"
        raise IllegalMoveError(reason, move)
    if move.end not in end_squares(middle):
        other = next(player.name for player in middle.players if player.at == move.end)
        reason = f"{other} stands on {move.end}, and pawns may share only a corner"
        raise IllegalMoveError(reason, move, "share_tiles")


def _collect(middle: Position, move: Move) -> Position:
    choice = collectable(middle, move.end)
    if move.collects is None:
        if len(choice) > 1:
            options = " or ".join(f"+{card}" for card in choice)
            raise IllegalMoveError(f"say which card it collects, {options}", move)
        return _taking(middle, choice[0]) if choice else middle

    claim = unseen.as_held(middle, move.collects)
    if claim in choice:
        return _taking(middle, claim)
    if claim in middle.playable_cards(middle.to_move):
        raise IllegalMoveError(f"{claim} is on {middle.place_of(claim)} after the push", move)
    hand = middle.hand
    if hand.hidden and (middle.rules.free_order or not hand.cards):
        return _collect_hidden(middle, move, claim)
    # The card may be one that was known only by its square, and now shows its name.
    unnamed = unseen.possible_places(middle, claim).intersection(choice)
    if len(unnamed) == 1 and claim not in unseen.seen_cards(middle):
        return _taking(unseen.locating(middle, claim, min(unnamed)), claim)
    raise IllegalMoveError(f"{claim} is not a card that {middle.mover.name} can take", move)


def _collect_hidden(middle: Position, move: Move, claim: Card) -> Position:
    unseen.check_unseen(middle, claim)
    possible = unseen.possible_places(middle, claim)
    places = _finds(middle, move.end, claim)
    if not places:
        where = "cannot be within reach" if middle.rules.walk_past else f"cannot be on {move.end}"
        where = f"is on {min(possible)}" if len(possible) == 1 else where
        other = middle.relics.name_on(move.end) if len(possible) > 1 else None
        cause = f"; that tile carries {other}" if other else ""
        raise IllegalMoveError(f"{claim} {where} after the push{cause}", move)
    if len(places) == 1:
        middle = unseen.locating(middle, claim, min(places))
    return _taking(middle, claim)


def possible_finds(position: Position, move: Move) -> list[Square]:
    """Where the relic that `move` claims may lie after it. With several, only the table knows.

    It may be where the walk ends, but also under a pawn that barred the way onto it.
    """
    middle = slid(position, move.arrow, move.tile)
    return [] if move.collects is None else sorted(_finds(middle, move.end, move.collects))


def _finds(middle: Position, end: Square, card: Card) -> frozenset[Square]:
    places = touched_squares(middle, end) & unseen.possible_places(middle, card)
    # A tile that another card points at carries the relic of that card.
    return places.difference(unseen.seen_cards(middle)) or places


def _taking(middle: Position, card: Card) -> Position:
    return middle.with_hand(middle.to_move, middle.hand.collecting(card))


def _finishes(before: Position, after: Position) -> bool:
    if not before.rules.return_home:
        return after.hand.left == 0
    side = [player for player in after.players if player.side == before.mover.side]
    return before.hand.left == 0 and all(player.at == player.home for player in side)
