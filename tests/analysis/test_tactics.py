"""Each tactic has a move that earns its tag and one that does not, as the rules would judge."""

import os
from collections import Counter
from dataclasses import replace
from statistics import fmean

import pytest

from mazesolve import IllegalMoveError, best_move, deal
from mazesolve.analysis.tactics import first_try
from mazesolve.engines.odds import MoveTable
from mazesolve.game.hands import Hand
from mazesolve.game.notation import parse_entry
from mazesolve.game.squares import wraps
from mazesolve.game.unseen import unseen_relics
from nearness import can_meet_goal, collecting_moves, collects, one_turn_away
from referee import midgame
from tagging import tags_of

GAMES = int(os.environ.get("MAZESOLVE_TACTIC_GAMES", "3"))  # with -s, the test prints the shares
NODES = 4000


def tags(position, move):
    return tags_of(position, parse_entry(move, position))


def unseen_near(position, seat):
    return len(one_turn_away(position, seat) & set(unseen_relics(position)))


def a_move_a_push(position):
    return list({move[:2]: move for move in position.legal_moves()}.values())


def test_a_block_closes_a_way_that_the_obvious_move_or_a_quarter_of_all_pushes_leave():
    cases = set()
    for position in (midgame(seed, players=2) for seed in range(14)):
        ways = {move: can_meet_goal(position.play(move), 1) for move in a_move_a_push(position)}
        obvious = can_meet_goal(position.play(first_try(MoveTable(position))), 1)
        often = fmean(ways.values()) >= 1 / 4
        for way, move in {way: move for move, way in ways.items()}.items():
            assert ("block" in tags_of(position, move)) == (not way and (obvious or often))
        cases.add((obvious, often, any(ways.values())))
    assert {(False, False, True), (False, True, True)} <= cases


def test_blocking_a_hidden_card_takes_clearly_fewer_of_the_unseen_relics():
    position = midgame(5, players=2).seen_by(0)
    moves = a_move_a_push(position)
    near = {move: unseen_near(position.play(move), 1) for move in moves}
    tagged = {move for move in moves if "block" in tags_of(position, move)}
    assert tagged == {move for move in moves if near[move] <= fmean(near.values()) / 2}
    assert 0 < len(tagged) < len(moves)


def test_dual_purpose_blocks_and_collects_or_shortens_the_way():
    cases = set()
    for position in (midgame(seed, players=2) for seed in range(12)):
        fewest = best_move(position, nodes=NODES, lines=1).turns
        for move in [*collecting_moves(position)[:2], *position.legal_moves()[::12]]:
            earned = tags_of(position, move)
            if "block" in earned and fewest < 3:
                after = position.play(move)
                helps = collects(position, move) if fewest == 1 else can_meet_goal(after, 0)
                assert ("dual-purpose" in earned) == helps
                cases.add((fewest, helps))
            assert "block" in earned or "dual-purpose" not in earned
    assert len(cases) == 4


@pytest.mark.parametrize("is_only_way", [True, False])
def test_wrap_needs_a_line_that_depends_on_it(is_only_way):
    for seed in range(200):
        position = midgame(seed, turns=3)
        if position.mover.at in position.open_arrows:
            moves = collecting_moves(position)
            wrapping = [move for move in moves if wraps(position.mover.at, move.arrow)]
            if wrapping and (wrapping == moves) == is_only_way:
                break
    position = position.with_hand(0, Hand(position.hand.cards[:1], hidden=3))
    assert ("wrap" in tags_of(position, wrapping[0])) == is_only_way


def test_pre_align_goes_to_the_equally_fast_moves_that_bring_the_next_card_near():
    moves = next(
        moves
        for seed in range(50)
        if (moves := collecting_moves(position := midgame(seed, turns=0)))
        and len({can_meet_goal(position.play(move), 0) for move in moves[:6]}) == 2
    )
    for move in moves[:6]:
        assert ("pre-align" in tags_of(position, move)) == can_meet_goal(position.play(move), 0)
    last_card = position.with_hand(0, Hand(position.hand.cards[:1]))
    last_card = replace(last_card, rules=replace(position.rules, return_home=False))
    assert not any(tags_of(last_card, move) for move in moves[:6])


@pytest.mark.parametrize(
    "dealing", [*({"players": n} for n in (1, 2, 3, 4)), {"teams": True}], ids=str
)
def test_no_tactic_tags_half_of_the_moves_in_self_play(dealing):
    earned, moves = Counter(), 0
    for seed in range(GAMES):
        position = deal(seed=seed, **dealing)
        while not position.is_over and position.slides_made < 60:
            answer = best_move(position, blind=True, lines=1, nodes=NODES)
            earned.update(answer.work_out_outlooks()[0].tags)
            position, moves = position.play(answer.move), moves + 1
    print({tag: f"{count / moves:.0%}" for tag, count in earned.items()}, "of", moves)
    assert 0 < max(earned.values()) < moves / 2


def test_an_illegal_move_has_no_tags_but_an_error():
    with pytest.raises(IllegalMoveError, match="no corridor"):
        tags(midgame(0, players=2), "b1:NS:g7")
