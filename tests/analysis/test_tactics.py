"""Each tactic has a move that earns its tag and one that does not, as the rules would judge."""

import os
from collections import Counter
from dataclasses import replace
from statistics import fmean

import pytest

from mazesolve import IllegalMoveError, best_move, deal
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


def test_block_needs_a_rival_that_is_stopped():
    position = midgame(0, players=2)
    assert can_meet_goal(position.play("b1:NS:c4"), 1)
    assert not can_meet_goal(position.play("f1:NS:c4"), 1)
    assert tags(position, "b1:NS:c4") == ()
    assert tags(position, "f1:NS:c4") == ("block",)


def test_there_is_no_block_where_no_slide_would_let_the_rival_through():
    position = midgame(1, players=2)
    a_move_a_push = {move[:2]: move for move in position.legal_moves()}.values()
    assert not any(can_meet_goal(position.play(move), 1) for move in a_move_a_push)
    assert not any("block" in tags_of(position, move) for move in a_move_a_push)


def test_blocking_a_hidden_card_takes_clearly_fewer_of_the_unseen_relics():
    position = midgame(5, players=2).seen_by(0)
    moves = {move[:2]: move for move in position.legal_moves()}.values()
    near = {move: unseen_near(position.play(move), 1) for move in moves}
    tagged = {move for move in moves if "block" in tags_of(position, move)}
    assert tagged == {move for move in moves if near[move] <= fmean(near.values()) / 2}
    assert 0 < len(tagged) < len(moves)


def test_dual_purpose_blocks_and_collects():
    position = midgame(7, players=2)
    assert collects(position, "a4:NS:a3")
    assert tags(position, "a4:NS:a3") == ("block", "dual-purpose")
    assert tags(position, "b1:NS:f2") == ("block",)


def test_dual_purpose_blocks_and_shortens_the_way():
    position = midgame(6, players=2)
    assert not can_meet_goal(position, 0)
    assert can_meet_goal(position.play("d1:NE:a2"), 0)
    assert not can_meet_goal(position.play("b1:NE:a3"), 0)
    assert tags(position, "d1:NE:a2") == ("block", "dual-purpose")
    assert tags(position, "b1:NE:a3") == ("block",)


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
            earned.update(answer.tags)
            position, moves = position.play(answer.move), moves + 1
    print({tag: f"{count / moves:.0%}" for tag, count in earned.items()}, "of", moves)
    assert 0 < max(earned.values()) < moves / 2


def test_an_illegal_move_has_no_tags_but_an_error():
    with pytest.raises(IllegalMoveError, match="no corridor"):
        tags(midgame(0, players=2), "b1:NS:g7")
