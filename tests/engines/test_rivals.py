"""The move among rivals: its rating, the tactics that it can be denied, and repetition."""

from dataclasses import replace

import pytest

import mazesolve
from endgames import MODES, RULES, can_force, endgame
from mazesolve import best_move, deal
from mazesolve.budget import Budget
from mazesolve.engines.alphabeta import Aim, AlphaBeta
from mazesolve.engines.choice import choose
from mazesolve.engines.evaluation import world_of
from mazesolve.engines.lookahead import Lookahead
from mazesolve.engines.odds import MoveTable
from mazesolve.engines.rivals import calibrated
from mazesolve.game import turn
from mazesolve.game.hands import Hand
from mazesolve.game.rules import Rules
from mazesolve.game.squares import REVERSE
from mazesolve.kernels.turn import decode, encode_move
from nearness import can_meet_goal, collects
from referee import DATA, midgame


@pytest.mark.parametrize("blind", [False, True])
@pytest.mark.parametrize("mode", MODES)
def test_every_move_has_a_rating_and_the_best_the_highest(mode, blind):
    for seed, rules in enumerate(RULES):
        answer = best_move(midgame(seed, rules=rules, **MODES[mode]), blind=blind, nodes=5000)
        ratings = [option.rating for option in (answer.best, *answer.alternatives)]
        assert ratings == sorted(ratings, reverse=True)
        assert 0 < ratings[-1] <= ratings[0] < 100


def test_each_card_of_a_lead_raises_the_rating():
    view = deal(seed=2, players=2, cards=6).seen_by(0)
    ratings = [
        best_move(view.with_hand(1, Hand(hidden=left)), nodes=1).best.rating
        for left in (2, 5, 8, 11)
    ]
    assert ratings == sorted(ratings)
    assert ratings[0] < 15 < 85 < ratings[-1]


@pytest.mark.parametrize("mode", MODES)
def test_calibration_keeps_the_order_of_moves_and_what_is_certain(mode):
    chances = [calibrated(percent / 100, deal(**MODES[mode])) for percent in range(101)]
    assert chances == sorted(set(chances))
    assert (chances[0], chances[-1]) == (0, 1)


def test_a_lead_among_four_counts_for_less_early_than_late():
    early, late = (calibrated(0.6, deal(players=4, cards=cards)) for cards in (6, 1))
    assert 0.25 < early < late < 0.6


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
    lookahead = Lookahead(position, world_of(position))
    best = best_move(position, nodes=1).best
    assert (best.move, best.forced_loss_in) == (decode(position, lookahead.best_first()[0]), None)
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


def test_a_player_denied_wrapping_never_wraps():
    views = (midgame(seed, turns=4, players=2).seen_by(0) for seed in range(99))
    view = next(view for view in views if REVERSE.get(view.mover.at) in view.open_arrows)
    codes = Lookahead(view, world_of(view), "wrap").best_first()
    arrows = {decode(view, code).arrow for code in codes}
    assert set(view.open_arrows) - arrows == {REVERSE[view.mover.at]}


def test_a_player_denied_blocking_takes_no_notice_of_its_rival():
    view = replace(midgame(7, players=2).seen_by(0), rules=Rules(share_tiles=True))
    views = view, view.with_pawn(1, view.relics["keys"])

    def chances(denial):
        looks = [Lookahead(view, world_of(view), denial) for view in views]
        return [[*map(look.chance, looks[0].best_first())] for look in looks]

    assert collects(view, choose(view, denial="block"))
    here, there = chances("block")
    assert here == pytest.approx(there)
    here, there = chances(None)
    assert here != pytest.approx(there)


def test_a_move_back_to_an_earlier_position_is_marked_down():
    position = mazesolve.load(DATA / "endless.yaml")
    again, forgetful = position.past[-4].move, replace(position, past=())
    knowing, unknowing = (
        Lookahead(p, world_of(p)).chance(encode_move(p, again)) for p in (position, forgetful)
    )
    assert knowing < unknowing / 2


@pytest.mark.parametrize("blind", [False, True])
def test_a_game_that_went_round_in_circles_is_brought_to_an_end(blind):
    position = mazesolve.load(DATA / "endless.yaml")
    for _ in range(40):
        if not position.is_over:
            position = position.play(best_move(position, blind=blind, lines=1, nodes=9000).move)
    assert position.is_over
