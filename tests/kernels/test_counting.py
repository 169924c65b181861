from dataclasses import replace

import pytest

from mazesolve import IllegalMoveError, deal
from mazesolve.budget import Budget
from mazesolve.engines import counting
from mazesolve.game import turn
from mazesolve.game.entries import Move
from mazesolve.game.hands import Hand
from mazesolve.game.puzzle import UndecidedError
from mazesolve.game.rules import NO_CONDITIONS, Conditions, Rules
from mazesolve.game.squares import ARROWS, parse_squares
from referee import midgame

pytestmark = pytest.mark.kernel


def counted(position, turns, conditions=NO_CONDITIONS, nodes=10**7, most=2000):
    budget = Budget(nodes, None, default_nodes=1)
    return counting.finishing_arrows(position, turns, conditions, budget, most=most)


def naive(position, turns, conditions):
    """Every legal move is played under the readable rules."""
    if position.is_over or not turns:
        return {()} if position.is_over and not turns else set()
    if position.hand.left + position.rules.return_home > turns:
        return set()
    sequences = set()
    for arrow, tile in turn.pushes(position):
        if arrow in conditions.without_arrows:
            continue
        for move in moves_of(position, arrow, tile):
            try:
                turn.check_conditions(position, move, conditions)
            except IllegalMoveError:
                break
            rests = naive(position.play(move), turns - 1, conditions)
            sequences |= {(arrow, *rest) for rest in rests}
    return sequences


def moves_of(position, arrow, tile):
    middle = turn.slid(position, arrow, tile)
    return [Move(arrow, tile, end) for end in turn.end_squares(middle)]


FEW_ARROWS = Conditions(without_arrows=frozenset(ARROWS) - set(parse_squares("b1 b7 g2")))
CASES = {
    "all arrows": (1, Rules(), NO_CONDITIONS, 2),
    "ordered": (2, Rules(), FEW_ARROWS, 3),
    "a wasted turn": (1, Rules(return_home=False), FEW_ARROWS, 2),
    "free_order": (2, Rules(free_order=True), FEW_ARROWS, 3),
    "allow_reverse": (1, Rules(allow_reverse=True), FEW_ARROWS, 3),
    "walk_past": (2, Rules(walk_past=True), FEW_ARROWS, 3),
    "no_wrap": (1, Rules(), replace(FEW_ARROWS, no_wrap=True), 2),
}


@pytest.mark.parametrize(
    ("case", "mix"), [*((case, "12/16/6") for case in CASES), ("a wasted turn", "2/2/2/10/18")]
)
def test_lists_what_the_readable_rules_list(case, mix):
    cards, rules, conditions, turns = CASES[case]
    positions = (midgame(seed, turns=2, cards=cards, mix=mix, rules=rules) for seed in range(400))
    at_par = (
        position
        for position in positions
        if counted(position, turns, conditions) and not counted(position, turns - 1, conditions)
    )
    for position in (next(at_par), next(at_par)):
        assert set(counted(position, turns, conditions)) == naive(position, turns, conditions)
        assert not naive(position, turns - 1, conditions)


def test_no_wrap_drops_the_sequences_that_wrap():
    homeward = deal(seed=0).with_pawn(0, ARROWS[1]).with_hand(0, Hand())
    assert (ARROWS[0],) in counted(homeward, 1)
    assert (ARROWS[0],) not in counted(homeward, 1, Conditions(no_wrap=True))


def test_pausing_changes_nothing(monkeypatch):
    position = deal(seed=2, cards=2)
    whole = counted(position, 4)
    monkeypatch.setattr(counting, "_NODES_PER_SLICE", 7)
    assert counted(position, 4) == whole != []


def test_stops_at_most_and_at_the_budget():
    position = deal(seed=2, cards=2)
    assert len(counted(position, 4, most=3)) == 3
    with pytest.raises(UndecidedError):
        counted(position, 4, nodes=5)
