"""What only the people at a real table can say: whether a rival collected, and the next goal."""

from dataclasses import replace

from mazesolve.game import turn, unseen
from mazesolve.game.entries import Move
from mazesolve.game.hands import Hand
from mazesolve.game.position import Position
from mazesolve.game.step import tell
from mazesolve.session.game import Game


def is_followed(game: Game) -> bool:
    """Whether the game may be on a real board, so that cards and corrections can be entered."""
    return game.puzzle is None and not game.is_dealt


def face_down(position: Position) -> Position:
    """The position as somebody sees it who holds no cards."""
    hands = (Hand((), hand.left, hand.collected) for hand in position.hands)
    return replace(position, hands=tuple(hands))


def possible_claims(game: Game) -> list[Move]:
    """The last move once for each hidden card that it may have collected, saying that it did."""
    if not is_followed(game) or not game.entries or not isinstance(move := game.entries[-1], Move):
        return []
    hand = game.positions[-2].hand
    if not hand.hidden or (hand.cards and not game.position.rules.free_order):
        return []
    told = tell(game.positions[-2], move)
    if told.collected is not None:
        return []
    view = face_down(told.after) if told.after.blind else told.after
    places = turn.touched_squares(told.middle, move.end) & unseen.unseen_relics(view).keys()
    return [move._replace(collects=view.relics.name_on(at) or at) for at in sorted(places)]


def users(game: Game) -> list[int]:
    """The people whose cards have ever been known, in turn order from the mover."""
    position = game.position

    def is_user(seat: int) -> bool:
        side = position.players[seat].side
        return any(past.hands[side].cards for past in game.positions)

    return list(filter(is_user, position.people()))


def seats_without_goal(game: Game) -> list[int]:
    """The users whose present card has not been named."""
    position = game.position
    if game.is_decided or not is_followed(game):
        return []
    # With the cards face down, only the one who has the screen can be asked.
    seats = (seat for seat in users(game) if not position.blind or seat == position.viewer)
    return [seat for seat in seats if (hand := position.hand_of(seat)).hidden and not hand.cards]
