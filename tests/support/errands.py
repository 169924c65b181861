"""A naive search for one pawn on the readable rules, to judge both par engines."""

from collections import defaultdict

from mazesolve import Move
from mazesolve.game import turn
from mazesolve.game.rules import NO_CONDITIONS
from mazesolve.game.squares import pawn_after, wraps
from referee import replay_alone


def check_against_naive(position, plan, conditions=NO_CONDITIONS):
    assert plan.proven
    assert goals_left(replay_alone(position, plan.moves, conditions)) == 0
    assert not naive_can_finish(position, plan.turns - 1, conditions)


def goals_left(position):
    home = position.rules.return_home and not position.hand.hidden
    return 0 if position.is_over else len(position.hand.cards) + home


def naive_can_finish(position, turns, conditions=NO_CONDITIONS):
    """Try every legal move, `turns` deep. Only the count of goals cuts anything.

    Positions that differ only in the mover's square are kept as one, with a set of squares.
    """
    layer = {_parked(position): {position.mover.at}}
    for turns_left in range(turns, 0, -1):
        following = defaultdict(set)
        for before, squares in layer.items():
            if goals_left(before) <= turns_left:
                may_waste = goals_left(before) < turns_left
                for after, ends in _outcomes(before, squares, conditions, may_waste):
                    following[after] |= ends
        if any(goals_left(after) == 0 for after in following):
            return True
        layer = following
    return False


def _parked(position):
    return position.with_pawn(position.to_move, position.mover.home)


def _outcomes(before, squares, conditions, may_waste):
    """Each position that a turn from any of `squares` leads to, with the squares it can end on."""
    seat = before.to_move
    for arrow, tile in turn.pushes(before):
        if arrow in conditions.without_arrows:
            continue
        slid, tried = turn.slid(before, arrow, tile), set()
        for square in squares:
            start = pawn_after(square, arrow)
            if start in tried or (conditions.no_wrap and wraps(square, arrow)):
                continue
            middle, idle = slid.with_pawn(seat, start), set()
            ends = turn.end_squares(middle)
            tried |= ends
            goals = middle.goal_of(seat)
            if not may_waste and middle.board.reachable(start).isdisjoint(goals):
                continue
            for end in ends:
                choice = turn.collectable(middle, end)
                if not choice and end != before.mover.home:
                    idle.add(end)
                    continue
                for card in choice or [None]:
                    move = Move(arrow, tile, end, card)
                    yield _parked(turn.play_alone(before.with_pawn(seat, square), move)), {end}
            if idle:
                yield slid, idle
