"""Every map against a naive count on the readable rules."""

from collections import Counter
from dataclasses import replace

import pytest

from mazesolve import MazeError, deal, heatmap, mean_heatmap
from mazesolve.budget import Budget
from mazesolve.engines import reach
from mazesolve.engines.plan import tile_goal
from mazesolve.engines.shortest import shortest_plan
from mazesolve.game import turn
from mazesolve.game.hands import Hand
from mazesolve.game.relics import RELICS
from mazesolve.game.rules import Conditions, Rules
from mazesolve.game.squares import (
    CORNERS,
    PLACES,
    SQUARES,
    Square,
    parse_squares,
    pawn_after,
    tile_after,
)
from mazesolve.game.tiles import EAST, NORTH, SOUTH, WEST, Mix, Tile
from referee import midgame, replay_alone

pytestmark = pytest.mark.kernel

RULES = [Rules(), Rules(share_tiles=True), Rules(allow_reverse=True), Rules(free_order=True)]
STEPS = ((NORTH, -1, 0, SOUTH), (EAST, 0, 1, WEST), (SOUTH, 1, 0, NORTH), (WEST, 0, -1, EAST))


def walk(board, starts):
    """`Board.reachable` for many starts, and without the cost of a graph."""
    seen, todo = set(starts), list(starts)
    while todo:
        here = todo.pop()
        for side, down, right, facing in STEPS:
            row, column = here // 7 + down, here % 7 + right
            if board.tiles[here] & side and 0 <= row < 7 and 0 <= column < 7:
                there = SQUARES[row * 7 + column]
                if there not in seen and board.tiles[there] & facing:
                    seen.add(there)
                    todo.append(there)
    return seen


def naive_turns(position, most):
    """Every sequence of up to `most` pushes. Returns the turns by square, and by tile."""
    squares, tiles = {}, {}
    layer = [(position, {position.mover.at}, {place: place for place in PLACES})]
    for turns in range(1, most + 1):
        following = []
        for before, starts, origins in layer:
            for arrow in before.open_arrows:
                carried = {pawn_after(start, arrow) for start in starts}
                moved = {tile_after(place, arrow): origin for place, origin in origins.items()}
                middle = turn.slid(before, arrow, before.board.spare)
                barred = turn.barred_squares(middle)
                for tile in before.board.spare.rotations:
                    board = middle.board.with_tile(arrow, tile)
                    reached = walk(board, carried)
                    ends = reached - barred | carried
                    squares = dict.fromkeys(ends, turns) | squares
                    tiles = dict.fromkeys((moved[place] for place in reached), turns) | tiles
                    if turns < most:
                        following.append((replace(middle, board=board), ends, moved))
        layer = following
    return tuple(map(squares.get, SQUARES)), tuple(map(tiles.get, PLACES))


def up_to(most, figures):
    return tuple(None if turns is None or turns > most else turns for turns in figures)


def naive_ways(position, arrow=None):
    moves = {move[:3] for move in position.legal_moves() if arrow in (None, move.arrow)}
    counts = Counter(end for _, _, end in moves)
    return tuple(counts[square] for square in SQUARES)


def goal_is_a_turn_away(position):
    for arrow, tile in turn.pushes(position):
        middle = turn.slid(position, arrow, tile)
        reached = walk(middle.board, [middle.mover.at])
        if not middle.hand.left:
            reached -= turn.barred_squares(middle) - {middle.mover.at}
        if reached & set(middle.goal_of(middle.to_move)):
            return True
    return False


def naive_safety(position, move):
    after = turn.play_alone(position, move)
    is_home = not position.hand.left and move.end == position.mover.home
    if after.hand.left < position.hand.left or is_home:
        return 1
    safe = [goal_is_a_turn_away(turn.slid(after, *push)) for push in turn.pushes(after)]
    return sum(safe) / len(safe)


@pytest.mark.parametrize("seed", range(12))
def test_turns_up_to_two(seed):
    position = midgame(seed, players=1 + seed % 4, rules=RULES[seed % 3])
    result = heatmap(position)
    assert (up_to(2, result.turns), up_to(2, result.tiles)) == naive_turns(position, 2)
    assert result.relics == {name: result.tiles[at] for name, at in position.relics.items()}
    assert result.proven


@pytest.mark.parametrize("seed", range(4))
def test_turns_up_to_two_among_crossings_and_dead_ends(seed):
    position = midgame(seed, players=1 + seed, mix="2/2/2/12/16", layout=">+v9/4+<6/^2+6/1^2<")
    result = heatmap(position)
    assert (up_to(2, result.turns), up_to(2, result.tiles)) == naive_turns(position, 2)
    assert heatmap(position, kind="ways").ways == naive_ways(position)


@pytest.mark.parametrize(("seed", "mix"), [(3, "34/0/0"), (1, "17/17/0")])
def test_turns_up_to_three(seed, mix):
    position = midgame(seed, turns=4, players=4, mix=mix)
    result = heatmap(position)
    assert 3 in result.turns
    assert (up_to(3, result.turns), up_to(3, result.tiles)) == naive_turns(position, 3)


def test_far_tiles_agree_with_the_plan_search():
    longest = 0
    for seed in range(10):
        position = midgame(seed, turns=2, players=2, mix="0/34/0")
        for place, turns in zip(PLACES, heatmap(position).tiles, strict=True):
            if turns >= 3:
                budget = Budget(None, None, default_nodes=10**6)
                plan = shortest_plan(position, tile_goal(place), budget)
                replay_alone(position, plan.moves)
                assert (plan.turns, plan.proven) == (turns, True)
                longest = max(longest, turns)
    assert longest >= 4


@pytest.mark.parametrize("no_wrap", [False, True])
def test_closed_arrows_and_no_wrap_agree_with_the_plan_search(no_wrap):
    closed = frozenset(parse_squares("b1 b7 f1 a2 g2 g6"))
    conditions = Conditions(without_arrows=closed, no_wrap=no_wrap)
    position = deal(seed=3).with_pawn(0, Square.parse("d7"))
    found = reach.fewest_turns(position, Budget(10**5, None, default_nodes=1), conditions).tiles
    for place, turns in zip(PLACES, up_to(3, found), strict=True):
        budget = Budget(None, None, default_nodes=10**6)
        plan = shortest_plan(
            position, tile_goal(place), budget, conditions=conditions, most_turns=3
        )
        assert plan.turns == turns
    assert found != heatmap(position).tiles
    arrows = set(reach.ways_by_arrow(position, conditions))
    assert arrows == set(position.open_arrows) - closed - (
        {Square.parse("d1")} if no_wrap else set()
    )


def test_a_rival_on_a_fixed_relic_bars_the_square_and_not_the_relic():
    position = deal(seed=1, players=2).with_pawn(1, Square.parse("c1"))
    result = heatmap(position)
    assert (result.turns[Square.parse("c1")], result.relics["book"]) == (None, 1)
    assert result.proven


def test_a_sealed_corner_is_proven_out_of_reach():
    position = deal(seed=1, players=2)
    position = replace(position, board=position.board.with_tile(CORNERS[0], Tile.parse("NW")))
    inside, outside = heatmap(position), heatmap(position, player="blue")
    assert inside.turns == (1, *[None] * 48)
    assert [square for square in SQUARES if outside.turns[square] is None] == [CORNERS[0]]
    assert inside.proven
    assert outside.proven


@pytest.mark.parametrize("nodes", [1, 30, 400])
def test_a_small_budget_leaves_gaps_and_no_wrong_figure(nodes):
    position = deal(seed=2, mix="0/34/0")
    full, part = heatmap(position), heatmap(position, nodes=nodes)
    assert not part.proven
    for exact, found in zip(full.turns + full.tiles, part.turns + part.tiles, strict=True):
        assert found == exact or (found is None and exact > part.unknown_beyond)


def test_a_search_goes_on_where_it_stopped(monkeypatch):
    position = deal(seed=2, mix="0/34/0")
    at_once = heatmap(position)
    monkeypatch.setattr(reach, "_NODES_A_SLICE", 7)
    assert heatmap(position) == at_once


@pytest.mark.parametrize(("mix", "start"), [("12/16/6", CORNERS[0]), ("2/30/2", CORNERS[2])])
def test_a_batch_gives_the_maps_of_its_deals(mix, start):
    batch = reach.turns_of_deals(5, 10, 300, mix=Mix.parse(mix), rules=Rules(), start=start)
    for row in (0, 1, 255, 256, 299):
        result = heatmap(deal(seed=5, index=10 + row, mix=mix).with_pawn(0, start))
        assert tuple(batch.squares[row].ravel()) == result.turns
        assert dict(zip(RELICS, batch.relics[row], strict=True)) == result.relics


@pytest.mark.parametrize("seed", range(8))
def test_ways(seed):
    position = midgame(seed, players=1 + seed % 4, rules=RULES[seed // 2])
    result = heatmap(position, kind="ways")
    assert result.ways == naive_ways(position)
    assert result.arrows == {arrow: naive_ways(position, arrow) for arrow in position.open_arrows}


def test_another_players_map_is_drawn_as_if_it_were_to_move():
    position = midgame(1, players=3, turns=6)
    assert heatmap(position, player="BLUE") == heatmap(replace(position, to_move=2))


def going_home(position, home):
    players = (replace(position.players[0], home=Square.parse(home)), *position.players[1:])
    return replace(position, players=players).with_hand(0, Hand())


@pytest.mark.parametrize(
    "position",
    [
        *(midgame(seed, players=2 + seed % 3, rules=RULES[seed], cards=2) for seed in range(4)),
        going_home(midgame(4, players=2), "g1"),
        going_home(midgame(5, players=2), "d3").with_pawn(1, Square.parse("d3")),
    ],
)
def test_safety(position):
    result = heatmap(position, kind="safety")
    moves = position.legal_moves()
    assert set(result.refuges) == {move.end for move in moves}
    hardest_first = sorted(result.refuges, key=lambda square: result.ways[square])
    for square in hardest_first[::6]:
        assert result.safety[square] == naive_safety(position, result.refuges[square].move)
    square = next((s for s in hardest_first if result.ways[s] > 1), hardest_first[0])
    choices = [move for move in moves if move.end == square][:6]
    assert result.safety[square] >= max(naive_safety(position, move) for move in choices)


@pytest.mark.parametrize("seed", range(6))
def test_threat(seed):
    position = midgame(seed, players=4, teams=seed % 2 == 1, rules=RULES[seed % 3])
    position = position.with_hand(1, Hand()) if seed == 4 else position
    result = heatmap(position, kind="threat")
    assert [threat.seat for threat in result.threats] == ([1, 3] if seed % 2 else [1, 2, 3])
    for threat in result.threats:
        theirs = replace(position, to_move=threat.seat, last_slide=None)
        assert threat.ways == naive_ways(theirs)
        assert threat.meets_goal == goal_is_a_turn_away(theirs)


def test_the_ban_holds_for_a_rival_who_moves_at_once():
    position = midgame(0, players=2)
    (threat,) = heatmap(position.seen_by(1), kind="threat", player="blue").threats
    assert (threat.ways, threat.meets_goal) == (naive_ways(position), None)


@pytest.mark.parametrize("kind", ["turns", "ways", "safety", "threat"])
def test_a_mean_leaves_out_the_maps_without_a_figure(kind):
    maps = [heatmap(midgame(seed, players=4), kind=kind) for seed in range(3)]
    mean = mean_heatmap(iter(maps))
    for square in SQUARES:
        known = [v for one in maps if (v := getattr(one, kind)[square]) is not None]
        assert mean.values[square] == (pytest.approx(sum(known) / len(known)) if known else None)
        assert mean.counted[square] == len(known)
    assert mean.relics["owl"] == pytest.approx(sum(one.relics["owl"] for one in maps) / 3)


@pytest.mark.parametrize(
    ("ask", "cause"),
    [
        (lambda: heatmap(deal(), kind="way"), 'did you mean "ways"'),
        (lambda: heatmap(deal(), kind="threat"), "needs a rival"),
        (lambda: heatmap(deal(), player="blue"), 'no player "blue"'),
        (lambda: heatmap(deal(), nodes=0), "at least 1"),
        (lambda: heatmap(replace(deal(), finished_by=0)), "the game is over"),
        (lambda: heatmap(deal(players=2).seen_by(1), kind="safety"), "card is hidden"),
        (lambda: mean_heatmap([]), "no maps"),
        (lambda: mean_heatmap(heatmap(deal(), kind=k) for k in ("turns", "ways")), "different"),
    ],
)
def test_refusals(ask, cause):
    with pytest.raises(MazeError, match=cause):
        ask()
