"""What is one turn away, by the readable rules."""

from mazesolve.game import turn
from mazesolve.game.squares import PLACES, tile_after


def one_turn_away(position, seat):
    """The places of the tiles that `seat` could walk to, were it to move now."""
    near = set()
    for arrow, tile in turn.pushes(position):
        middle = turn.slid(position, arrow, tile)
        reach = middle.board.reachable(middle.players[seat].at)
        near |= {place for place in PLACES if tile_after(place, arrow) in reach}
    return near


def can_meet_goal(position, seat):
    return bool(one_turn_away(position, seat) & set(position.goal_of(seat)))


def collects(position, move):
    return position.play(move).hand_of(position.to_move).left < position.hand.left


def collecting_moves(position):
    return [move for move in position.legal_moves() if collects(position, move)]
