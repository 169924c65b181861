"""The kernels for hidden cards, against counts on the readable rules."""

from dataclasses import replace
from statistics import fmean

import numpy as np
import pytest

from endgames import MODES, can_force, endgame
from mazesolve.engines.playouts import Beliefs, rank_lines, rank_moves
from mazesolve.game import turn
from mazesolve.game.hands import Hand
from mazesolve.game.rules import Rules
from mazesolve.game.squares import ARROWS, REVERSE, SPARE, SQUARES
from mazesolve.game.tiles import Tile
from mazesolve.game.unseen import unseen_relics
from mazesolve.kernels.ahead import push_parts, pushes_to, squares_in_range, tiles_in_reach
from mazesolve.kernels.bitboard import Maze, bits_of, maze_of, places_in
from mazesolve.kernels.jit import kernel
from mazesolve.kernels.playouts import OPTION, SUSPECTED_CARD, odds_on, play_out
from mazesolve.kernels.turn import NOBODY, encode_move
from mazesolve.matches.bots import make_bot
from nearness import can_meet_goal, collecting_moves, collects, one_turn_away
from referee import midgame, replay

pytestmark = pytest.mark.kernel


@kernel
def look_ahead(maze, pawn, goal, arrows):
    return (
        tiles_in_reach(maze, pawn, arrows),
        squares_in_range(maze, goal, arrows, 0),
        pushes_to(maze, pawn, goal),
    )


def unseen_share(position):
    """Of the unseen relics, the share that is one turn from a lone pawn."""
    unseen = set(unseen_relics(position))
    return len(one_turn_away(position, 0) & unseen) / len(unseen)


def solitaire_view(turns):
    """One whose top card takes so many turns."""
    views = (midgame(seed, turns=3).seen_by(0) for seed in range(99))
    return next(view for view in views if len(rank_lines(view, nodes=1)[0][0]) == turns)


@pytest.mark.parametrize("spare", ["NS", "NE", "NES"])
def test_one_turn_ahead_is_what_trying_every_push_finds(spare):
    position = midgame(len(spare))
    position = replace(position, board=position.board.with_tile(SPARE, Tile.parse(spare)))
    maze, [goal] = Maze(*maze_of(position.board)), position.goal_of(0)
    arrows = sum(1 << ARROWS.index(arrow) for arrow in position.open_arrows)
    tiles, squares, pushes = look_ahead(maze, bits_of([position.mover.at]), bits_of([goal]), arrows)
    assert set(places_in(tiles)) == one_turn_away(position, 0)
    assert places_in(squares) == [s for s in SQUARES if can_meet_goal(position.with_pawn(0, s), 0)]
    parts = (push_parts(maze, number) for number in range(48) if pushes >> number & 1)
    unbanned = replace(position, last_slide=None)
    assert {(ARROWS[arrow], tile) for arrow, tile in parts} == {
        move[:2] for move in collecting_moves(unbanned)
    }


@pytest.mark.parametrize("mode", MODES)
@pytest.mark.parametrize("rules", [Rules(), Rules(share_tiles=True, free_order=True)])
def test_the_first_look_ranks_exactly_the_legal_moves(mode, rules):
    position = midgame(6, rules=rules, **MODES[mode])
    view = position.seen_by(position.to_move)
    moves, values = zip(*rank_moves(view, nodes=5000), strict=True)
    assert sorted(moves, key=str) == sorted(view.legal_moves(), key=str)
    assert list(values) == sorted(values, reverse=True)
    assert 0 < values[-1] < values[0] < 1


def test_alone_the_first_look_takes_the_collecting_move_that_leaves_most_relics_near():
    view = solitaire_view(1)
    ranking = dict(rank_moves(view, nodes=1))
    shares = {move: unseen_share(view.play(move)) for move in collecting_moves(view)}
    assert ranking == pytest.approx({move: share - 2 for move, share in shares.items()})


def test_alone_every_line_is_a_shortest_one_and_has_the_value_of_its_end():
    view = solitaire_view(2)
    assert not can_meet_goal(view, 0)
    ranking = rank_lines(view, nodes=1)
    for line, value in ranking[::5]:
        end = replay(view, line)
        assert (len(line), end.hand.left) == (2, view.hand.left - 1)
        assert value == pytest.approx(unseen_share(end) - 3)


def test_a_playout_of_one_turn_is_the_chance_of_wasting_it():
    view = solitaire_view(1)
    move, beliefs, options = collecting_moves(view)[0], Beliefs(view, None), np.zeros(1, OPTION)
    options["line"][0, 0] = encode_move(view, move)
    play_out(beliefs.minds, beliefs.worlds, options, 1, 0, 10)
    assert options["total"][0] / 10 == pytest.approx(unseen_share(view.play(move)) - 1)


def test_a_rivals_idle_move_makes_the_relics_that_it_got_near_likelier():
    positions = (midgame(seed, turns=7, players=2) for seed in range(99))
    afters = (p.play(make_bot("planner")(p.seen_by(1))) for p in positions)
    idle = (p for p in afters if p.players[1].at not in p.relics.values())
    view = next(idle).seen_by(0)
    beliefs = Beliefs(view, None)
    beliefs.survey()
    world = beliefs.worlds.view(np.recarray)[0]
    assert world.odds[SUSPECTED_CARD:].any()
    odds = {place: odds_on(world, 1, bits_of([place])) for place in unseen_relics(view)}
    near = one_turn_away(view, 1)
    assert min(odds.values()) > 0
    assert all(odds[place] <= odds_on(world, NOBODY, bits_of([place])) for place in odds)
    assert fmean(odds[p] for p in odds if p in near) > fmean(odds[p] for p in odds if p not in near)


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
    after = position.play(rank_moves(position, nodes=1)[0][0])
    assert not can_force(after, {after.mover.side}, 1)


def test_a_player_denied_wrapping_never_wraps():
    views = (midgame(seed, turns=4, players=2).seen_by(0) for seed in range(99))
    view = next(view for view in views if REVERSE.get(view.mover.at) in view.open_arrows)
    arrows = {move.arrow for move, _ in rank_moves(view, nodes=1, denial="wrap")}
    assert set(view.open_arrows) - arrows == {REVERSE[view.mover.at]}


def test_a_player_denied_blocking_takes_no_notice_of_its_rival():
    view = midgame(7, players=2).seen_by(0)
    elsewhere = view.with_pawn(1, view.players[1].home)
    views = [replace(v, rules=Rules(share_tiles=True)) for v in (view, elsewhere)]
    here, there = (rank_moves(v, nodes=5000, denial="block") for v in views)
    assert here == there
    assert collects(view, here[0][0])
    assert rank_moves(views[0], nodes=5000) != rank_moves(views[1], nodes=5000)
