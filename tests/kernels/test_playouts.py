"""The kernels for solitaire with hidden cards, against counts on the readable rules."""

from dataclasses import replace

import numpy as np
import pytest

from mazesolve.engines.playouts import _Solitaire, rank_lines
from mazesolve.game.hands import Hand
from mazesolve.game.squares import ARROWS, SPARE, SQUARES
from mazesolve.game.tiles import Tile
from mazesolve.game.unseen import unseen_relics
from mazesolve.kernels.ahead import push_parts, pushes_to, squares_in_range, tiles_in_reach
from mazesolve.kernels.bitboard import Maze, bits_of, maze_of, places_in
from mazesolve.kernels.jit import kernel
from mazesolve.kernels.playouts import OPTION, play_out
from mazesolve.kernels.turn import encode_move
from nearness import can_meet_goal, collecting_moves, one_turn_away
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


@pytest.mark.parametrize("spare", ["NS", "NE", "NES", "NESW", "N"])
def test_one_turn_ahead_is_what_trying_every_push_finds(spare):
    position = midgame(len(spare), mix="7/8/7/8/4")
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


def test_with_its_own_card_hidden_every_legal_move_is_ranked():
    view = midgame(6).with_hand(0, Hand(hidden=5))
    lines, values = zip(*rank_lines(view, nodes=5000), strict=True)
    assert sorted(line[0] for line in lines) == sorted(view.legal_moves())
    assert list(values) == sorted(values, reverse=True)


def test_every_line_is_a_shortest_one_and_has_the_value_of_its_end():
    view = solitaire_view(2)
    assert not can_meet_goal(view, 0)
    ranking = rank_lines(view, nodes=1)
    for line, value in ranking[::5]:
        end = replay(view, line)
        assert (len(line), end.hand.left) == (2, view.hand.left - 1)
        assert value == pytest.approx(unseen_share(end) - 3)


def test_a_playout_of_one_turn_is_the_chance_of_wasting_it():
    view = solitaire_view(1)
    move, game, options = collecting_moves(view)[0], _Solitaire(view, False), np.zeros(1, OPTION)
    options["line"][0, 0] = encode_move(view, move)
    play_out(game.searches, game.games, options, 1, 0, 10)
    assert options["total"][0] / 10 == pytest.approx(unseen_share(view.play(move)) - 1)
