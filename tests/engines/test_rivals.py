"""The move among rivals: its rating, the tactics that it can be denied, and repetition."""

from dataclasses import replace
from statistics import fmean, median

import pytest

import mazesolve
from endgames import MODES, RULES, can_force, endgame
from mazesolve import best_move, deal
from mazesolve.budget import Budget
from mazesolve.engines.alphabeta import Aim, AlphaBeta
from mazesolve.engines.choice import choose
from mazesolve.engines.odds import MoveTable
from mazesolve.engines.reading import reading_of
from mazesolve.engines.search import Search
from mazesolve.game import turn
from mazesolve.game.hands import Hand
from mazesolve.game.past import Past
from mazesolve.game.rules import Rules
from mazesolve.game.squares import REVERSE
from mazesolve.kernels.turn import decode, encode_move, unpacked
from nearness import can_meet_goal, collects
from referee import DATA, midgame


def searched(position, denial=None):
    return Search(position, reading_of(position), denial)


@pytest.mark.parametrize("blind", [False, True])
@pytest.mark.parametrize("mode", MODES)
def test_the_best_move_is_rated_well_above_the_usual_one(mode, blind):
    for seed, rules in enumerate(RULES):
        position = midgame(seed, rules=rules, **MODES[mode])
        view = position.seen_by(position.to_move) if blind else position
        search = searched(view)
        best, *others = map(search.chance, search.best_first())
        assert 0 < min(others) < median(others) < best < 1


def test_each_card_of_a_lead_raises_the_rating():
    view = deal(seed=2, players=2, cards=6).seen_by(0).with_levels({"red": 4, "blue": 4})
    ratings = [
        best_move(view.with_hand(1, Hand(hidden=left)), nodes=1).best.rating
        for left in (2, 5, 8, 11)
    ]
    assert ratings == sorted(ratings)
    assert ratings[0] < 25 < 75 < ratings[-1]


@pytest.mark.parametrize("mode", MODES)
def test_the_rating_knows_who_is_playing_and_the_move_does_not_depend_on_who_asks(mode):
    view = deal(seed=2, **MODES[mode]).seen_by(0)
    rivals = [player.name for player in view.players if player.side]

    def best(own, theirs):
        levels = {"red": own, **dict.fromkeys(rivals, theirs)}
        return best_move(view, levels=levels, nodes=5000).best

    weak, equal, strong = (best(own, 4) for own in (1, 4, 8))
    assert weak.rating + 8 < equal.rating < strong.rating - 8
    assert weak.move == equal.move == strong.move
    assert best(4, 7).rating + 8 < equal.rating < best(4, 1).rating - 8


def test_a_player_who_is_far_ahead_is_told_so():
    position = mazesolve.load(DATA / "faults/far-ahead.yaml")
    levels = {player.name: 4 for player in position.players}
    assert best_move(position, blind=True).best.rating > 70
    assert 75 < best_move(position, blind=True, levels=levels).best.rating < 97


def test_the_ratings_of_a_family_game_follow_its_ups_and_downs():
    review = mazesolve.review(DATA / "faults/flat-review.yaml", nodes=5000)
    ratings = [move.rating for move in review.moves[:60]]
    assert min(ratings) < 8 < 50 < max(ratings)


def test_to_stop_one_square_past_the_relic_is_no_good():
    review = mazesolve.review(DATA / "faults/not-collecting.yaml", player="red")
    [past] = (move for move in review.moves if str(move.move) == "a6:NW:d3")
    assert collects(past.view, past.grading.better)
    assert past.grading.cost > 4


def test_a_card_that_can_be_taken_is_hardly_ever_left():
    views = (midgame(seed, players=2 + seed % 3) for seed in range(270))
    views = [view.seen_by(view.to_move) for view in views if can_meet_goal(view, view.to_move)]
    left = sum(not collects(view, choose(view, nodes=10_000)) for view in views)
    assert len(views) > 90
    assert left <= 3


@pytest.mark.parametrize("mode", MODES)
def test_a_deeper_search_changes_its_mind(mode):
    views = [midgame(seed, **MODES[mode]) for seed in range(12)]
    views = [view.seen_by(view.to_move) for view in views]
    assert any(choose(view, nodes=1) != choose(view, nodes=30_000) for view in views)


def test_in_a_duel_a_searched_move_is_rated_no_higher_on_average_for_being_searched():
    rises = []
    for seed in range(30):
        view = midgame(seed, players=2).seen_by(0).with_levels({"red": 4, "blue": 4})
        search = searched(view)
        before = {code: search.chance(code) for code in search.best_first()}
        search.deepen(Budget(20_000, None, default_nodes=1))
        rises += [search.chance(code) - chance for code, chance in before.items()]
    assert abs(fmean(filter(None, rises))) < 0.005


def test_a_close_end_gets_more_of_the_nodes_than_an_opening_or_a_game_that_is_decided():
    def stakes(own, theirs):
        view = deal(seed=2, players=2, cards=[own, theirs]).seen_by(0)
        return searched(view.with_levels({"red": 2, "blue": 2})).stakes

    assert 0 < stakes(1, 12) < 0.2 < stakes(12, 12) < stakes(4, 4) < stakes(1, 1) <= 1


@pytest.mark.parametrize("players", [2, 3, 4])
def test_a_rival_about_to_get_home_is_stopped_whatever_else_is_hidden(players):
    def threatened(seed):
        position = endgame(seed, players=players, mix="17/17/0")
        rival = (position.to_move + 1) % players
        position = position.with_hand(rival, Hand())
        position = position.with_hand(position.to_move, Hand(("crown",), hidden=2))
        pushes = turn.pushes(position)
        stops = sum(not can_meet_goal(turn.slid(position, *push), rival) for push in pushes[::3])
        return position if 0 < stops <= 2 else None

    position = next(filter(None, map(threatened, range(999))))
    after = position.play(choose(position, nodes=1))
    assert not can_force(after, {after.mover.side}, 1)


@pytest.mark.parametrize("players", [3, 4])
def test_rivals_who_could_win_only_by_helping_each_other_do_not_decide_the_move(players):
    def is_lost_to_a_plot(position):
        budget = Budget(10**5, None, default_nodes=0)
        return AlphaBeta(position, Aim.SURVIVAL).deepen(position, budget, most=3).loss_ply == 3

    positions = (endgame(seed, players=players) for seed in range(999))
    position = next(p for p in positions if p.hand.left and is_lost_to_a_plot(p))
    search = searched(position)
    best = best_move(position, nodes=1).best
    assert (best.move, best.forced_loss_in) == (decode(position, search.best_first()[0]), None)
    assert best.rating > 0


def test_the_next_player_is_left_a_way_to_stop_the_one_after():
    def threatened(seed):
        position = endgame(seed, players=3, mix="17/17/0")
        for later, hand in enumerate([Hand(("crown",), hidden=1), Hand(hidden=2), Hand()]):
            position = position.with_hand((position.to_move + later) % 3, hand)
        table = MoveTable(position)
        is_unstoppable = table.odds(list(table.met), table.rivals[1], slides=1) == 1
        return position if 0.6 < is_unstoppable.mean() < 1 else None

    position = next(filter(None, map(threatened, range(999))))
    after, last = position.play(choose(position, nodes=25_000)), (position.to_move + 2) % 3
    assert not all(can_meet_goal(turn.slid(after, *push), last) for push in turn.pushes(after))


@pytest.mark.parametrize("seed", range(3))
def test_to_stand_on_a_relic_without_taking_it_is_no_bluff(seed):
    view = deal(seed=seed, players=2).seen_by(0)
    search, stood_on = Search(view, reading_of(view), compares=True), 0
    for node in search._nodes.values():
        world, end = node.worlds[node.place], unpacked(node.move)[2]
        if world["relics"][end]:
            assert world["evidence"][0, end] < 0.01
            stood_on += 1
    assert stood_on


def test_a_player_denied_wrapping_never_wraps():
    views = (midgame(seed, turns=4, players=2).seen_by(0) for seed in range(99))
    view = next(view for view in views if REVERSE.get(view.mover.at) in view.open_arrows)
    codes = searched(view, "wrap").best_first()
    arrows = {decode(view, code).arrow for code in codes}
    assert set(view.open_arrows) - arrows == {REVERSE[view.mover.at]}


def test_a_player_denied_blocking_takes_no_notice_of_its_rival():
    view = replace(midgame(7, players=2).seen_by(0), rules=Rules(share_tiles=True))
    views = view, view.with_pawn(1, view.relics["keys"])

    def chances(denial):
        searches = [searched(view, denial) for view in views]
        return [[*map(search.chance, searches[0].best_first())] for search in searches]

    assert collects(view, choose(view, denial="block"))
    here, there = chances("block")
    assert here == pytest.approx(there)
    here, there = chances(None)
    assert here != pytest.approx(there)


def test_a_move_back_to_an_earlier_position_is_marked_down():
    position = mazesolve.load(DATA / "endless.yaml")
    again, forgetful = position.past[-4].move, replace(position, past=Past())
    knowing, unknowing = (searched(p).chance(encode_move(p, again)) for p in (position, forgetful))
    assert knowing < unknowing / 2


@pytest.mark.parametrize("blind", [False, True])
def test_a_game_that_went_round_in_circles_is_brought_to_an_end(blind):
    position = mazesolve.load(DATA / "endless.yaml")
    for _ in range(40):
        if not position.is_over:
            position = position.play(best_move(position, blind=blind, lines=1, nodes=9000).move)
    assert position.is_over


def test_a_weak_player_is_told_to_take_its_card_and_that_leaving_it_costs():
    costs = []
    for seed in range(40):
        view = midgame(seed, players=2).seen_by(0).with_levels({"red": 2, "blue": 2})
        search = searched(view)
        takes = {code: collects(view, decode(view, code)) for code in search.best_first()}
        if any(takes.values()):
            best, leaving = next(iter(takes)), next(code for code in takes if not takes[code])
            assert takes[best]
            costs.append(search.chance(best) - search.chance(leaving))
    assert len(costs) > 10
    assert median(costs) > 0.03
