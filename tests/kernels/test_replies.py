"""The list of moves, and what each reply leaves one turn away, against the readable rules."""

import pytest

from endgames import MODES, RULES
from mazesolve.game import turn
from mazesolve.game.squares import ARROWS, LANES, PLACES, tile_after
from mazesolve.game.tiles import EAST, NORTH, SOUTH, WEST, Shape, Tile
from mazesolve.kernels.bitboard import places_in
from mazesolve.kernels.replies import row_of_move, row_of_other
from nearness import one_turn_away
from referee import midgame
from weighing import listed

pytestmark = pytest.mark.kernel


def most_closed(position, arrow):
    inward = {-7: NORTH, 1: EAST, 7: SOUTH, -1: WEST}[LANES[arrow][1] - arrow]
    outward = Tile(inward).turned(2)
    return min(
        position.board.spare.rotations,
        key=lambda tile: (not tile & outward, not tile & inward, tile),
    )


def as_before(places, *arrows):
    def moved(place):
        return tile_after(tile_after(place, arrows[0]), arrows[1])

    return {place for place in PLACES if moved(place) in places}


@pytest.mark.parametrize("rules", RULES)
def test_the_full_list_is_the_legal_moves_and_the_short_one_has_every_walk(rules):
    positions = (midgame(seed, players=3, rules=rules) for seed in range(2, 99))
    position = next(p for p in positions if p.board.spare.shape is not Shape.TEE)
    legal = {move[:3] for move in position.legal_moves()}
    assert sorted(move[:3] for move in listed(position)[2]) == sorted(legal)
    short = {move[:3] for move in listed(position, is_short=True)[2]}
    assert short < legal
    assert {(arrow, end) for arrow, _, end in short} == {(arrow, end) for arrow, _, end in legal}


@pytest.mark.parametrize("mix", ["12/16/6", "2/3/3/12/14"])
@pytest.mark.parametrize(("mode", "rules"), [*zip(MODES, RULES, strict=False)])
def test_each_reply_leaves_near_what_the_readable_rules_do(mode, rules, mix):
    position = midgame(len(mode), mix=mix, rules=rules, **MODES[mode])
    works, _, moves = listed(position)
    found = works["evaluator"]["replies"][0]
    number = len(moves) // 2
    move, push, mover = moves[number], works["moves"]["push"][0, number], position.to_move
    after = position.play(move)
    for reply, arrow in enumerate(ARROWS):
        walks, near, last_near = (
            set(places_in(int(bits)))
            for bits in (
                found["walks"][push, reply],
                found["near"][row_of_move(number), reply],
                found["near"][row_of_other(push, len(position.players) - 1), reply],
            )
        )
        if arrow not in after.open_arrows:
            assert not walks | near | last_near
            continue
        replies = [turn.slid(after, arrow, tile) for tile in after.board.spare.rotations]
        reach = set().union(*(each.board.reachable(each.mover.at) for each in replies))
        assert walks == as_before(reach, move.arrow, arrow)
        replied = turn.slid(after, arrow, most_closed(after, arrow))
        assert near == as_before(one_turn_away(replied, mover), move.arrow, arrow)
        if len(position.players) > 2:
            last = (mover - 1) % len(position.players)
            assert last_near == as_before(one_turn_away(replied, last), move.arrow, arrow)
