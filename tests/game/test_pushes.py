"""What a bot reads of a position."""

import pytest

from mazesolve.game.squares import Square
from referee import built, midgame


@pytest.mark.parametrize("rules", ["maze-puzzle", "free_order,walk_past"])
@pytest.mark.parametrize("seed", range(3))
def test_the_pushes_hold_every_move_and_say_which_can_collect(rules, seed):
    position = midgame(seed, players=4, rules=rules)
    view = position.seen_by(position.to_move)
    assert [move for push in view.pushes() for move in push.moves] == view.legal_moves()
    for push in view.pushes()[::5]:
        lefts = {view.play(move).hand_of(view.to_move).left for move in push.moves}
        assert (min(lefts) < view.hand.left) == bool(push.reach & set(push.goal))


def test_a_goal_that_is_pushed_out_is_on_no_square():
    position = built(cards=[["b7"]])
    goals = {str(push.arrow): list(map(str, push.goal)) for push in position.pushes()}
    assert (position.goal, goals["b1"], goals["b7"]) == ((Square.parse("b7"),), [], ["b6"])
    assert [str(position.tile_on(place)) for place in ("a1", "spare")] == ["ES", "NE"]
