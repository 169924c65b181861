"""The compiled bots and their game loop, against the readable rules."""

from itertools import groupby

import pytest

from endgames import MODES, RULES
from mazesolve import MazeError, best_move, deal
from mazesolve.game import turn
from mazesolve.game.squares import SPARE
from mazesolve.ladder import SIMPLE_BOTS
from mazesolve.matches.bots import make_bot
from mazesolve.matches.games import Table, play_position
from nearness import collecting_moves, collects
from referee import midgame, replay

pytestmark = pytest.mark.kernel

SEATS = {"alone": 1, "two": 2, "three": 3, "four": 4, "teams": 4}


def views(count, **dealing):
    positions = (midgame(seed, **dealing) for seed in range(count))
    return [position.seen_by(position.to_move) for position in positions]


def distance_left(position, move):
    """Rows plus columns from the end of the walk to the relic."""
    [goal] = turn.slid(position, move.arrow, move.tile).goal_of(position.to_move)
    if goal == SPARE:
        return 99
    return abs(goal.row - move.end.row) + abs(goal.column - move.end.column)


@pytest.mark.parametrize("mode", SEATS)
@pytest.mark.parametrize("rules", RULES)
def test_a_compiled_game_is_the_one_that_the_readable_rules_referee(mode, rules):
    bots = SIMPLE_BOTS[::-1][: SEATS[mode]]
    table = Table(bots=bots, seed=9, cards=3, rules=rules, teams=mode == "teams", turn_cap=60)
    rows = table.results(5, 4)
    for game, row in enumerate(rows, start=5):
        refereed, moves = table.play(table.start(game), game)
        assert row.tobytes() == refereed.tobytes()
        end = replay(table.start(game), moves)
        assert (end.slides_made, end.is_over) == (row["slides"], not row["unfinished"])
    assert not rows["unfinished"].all()


def test_the_race_is_read_off_the_hands_after_each_round():
    table = Table(bots=("casual",) * 3, seed=2, cards=4, first_seat=1)
    rows = table.results(0, 4)
    for game, row in enumerate(rows):
        position, rounds = table.start(game), []
        for move in table.play(position, game)[1]:
            position = position.play(move)
            if position.to_move == 1 and not position.is_over:
                rounds.append([hand.left for hand in position.hands])
        leaders = [left.index(min(left)) for left in rounds if left.count(min(left)) == 1]
        assert row["lead_changes"] == len(list(groupby([*leaders, position.finished_by]))) - 1
        behind = [max(left[side] - min(left) for left in rounds) for side in range(3)]
        assert row["behind"].tolist() == [*behind, 0]
    assert rows["lead_changes"].any()


def test_a_game_stops_at_the_turn_cap_and_has_no_winner():
    rows = Table(bots=("random", "random"), turn_cap=7).results(0, 3)
    assert rows[["slides", "unfinished", "winner"]].tolist() == [(7, True, -1)] * 3


@pytest.mark.parametrize("mode", MODES)
def test_greedy_collects_if_it_can_and_else_ends_nearest(mode):
    outcomes = set()
    for view in views(6, **MODES[mode]):
        move, can_collect = make_bot("greedy")(view), bool(collecting_moves(view))
        outcomes.add(can_collect)
        assert collects(view, move) == can_collect
        nearest = min(distance_left(view, other) for other in view.legal_moves())
        assert can_collect or distance_left(view, move) == nearest
    assert outcomes == {True, False}


def test_planner_starts_a_shortest_way_to_its_card():
    lengths = set()
    for view in views(8, players=2):
        target = str(view.hand.cards[0])
        turns, move = best_move(view, target=target, lines=1).turns, make_bot("planner")(view)
        lengths.add(turns)
        if turns == 1:
            assert collects(view, move)
        else:
            rest = best_move(turn.play_alone(view, move), target=target, lines=1)
            assert rest.turns == turns - 1
    assert lengths >= {1, 2}


def test_casual_finds_a_lone_good_arrow_three_times_in_eleven():
    view = next(v for v in views(40) if len({move.arrow for move in collecting_moves(v)}) == 1)
    found = sum(collects(view, make_bot("casual", game=game)(view)) for game in range(550))
    assert found == pytest.approx(550 * 3 / 11, abs=35)


def test_random_uses_every_push():
    [view] = views(1)
    moves = {make_bot("random", game=game)(view) for game in range(600)}
    assert moves <= set(view.legal_moves())
    assert {move[:2] for move in moves} == set(turn.pushes(view))


def test_the_ladder_is_in_order_of_strength():
    slides = [Table(bots=(bot,)).results(0, 50)["slides"].mean() for bot in SIMPLE_BOTS]
    assert slides == sorted(slides, reverse=True)


def test_bots_finish_only_a_position_that_lists_its_cards():
    assert play_position(deal(), ["planner"]) == Table(bots=("planner",)).results(0, 1)[0]
    with pytest.raises(MazeError, match="lists all its cards"):
        play_position(deal().seen_by(0), ["planner"])
