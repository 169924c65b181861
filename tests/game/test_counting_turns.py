"""Whose goal is the last one, and how many turns each player has had, against games played out."""

from collections import Counter

import pytest

from mazesolve import deal
from mazesolve.game import scoring, turn


def meeting_move(position):
    """One that ends on the mover's goal, if there is any."""
    for arrow, tile in turn.pushes(position):
        middle = turn.slid(position, arrow, tile)
        if ends := turn.end_squares(middle).intersection(middle.goal_of(middle.to_move)):
            return f"{arrow}:{tile}:{min(ends)}"
    return None


@pytest.mark.parametrize("rules", ["maze-puzzle", "return_home=false"])
@pytest.mark.parametrize("table", [{"players": 3}, {"teams": True}], ids=str)
def test_the_last_goal_ends_the_game_and_the_turns_add_up(table, rules):
    position, taken = deal(seed=2, cards=2, rules=rules, **table), Counter()
    while not position.is_over:
        seat, move = position.to_move, meeting_move(position)
        arrow, tile = turn.pushes(position)[position.slides_made * 7 % len(turn.pushes(position))]
        after = position.play(move or f"{arrow}:{tile}:{turn.slid(position, arrow, tile).mover.at}")
        if move:
            assert turn.is_last_goal(position, seat) == after.is_over
        assert after.past[-1].took == bool(move and position.hand.left)
        position = after
        taken[seat] += 1
        assert {seat: scoring.turns_taken(position, seat) for seat in taken} == taken
        assert position.slides_made < 400
