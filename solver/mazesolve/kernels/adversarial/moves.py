"""The moves of a node, likeliest first."""

from typing import Any

import numpy as np

from mazesolve.game.squares import ARROWS, SQUARES
from mazesolve.kernels.bitboard import (
    BOARD,
    EVERY_SLIDE,
    carry,
    flood,
    neighbours,
    push,
    slid,
)
from mazesolve.kernels.bits import lowest
from mazesolve.kernels.compiling import inlined, subroutine
from mazesolve.kernels.state import (
    MOST_SEATS,
    State,
    arrows_in,
    barred_for,
    goal_of,
    maze_in,
    packed,
    rotations_of,
)
from mazesolve.kernels.turn import end_squares, touched_squares

# A walk can choose among its end square's card, and that under each other pawn.
MOST_MOVES = len(ARROWS) * 4 * len(SQUARES) * MOST_SEATS

FRAME = np.dtype(
    [
        ("depth", np.int64),
        ("alpha", np.int64),  # the window, and every value, is for the side that moves here
        ("beta", np.int64),
        ("best", np.int64),
        ("best_move", np.int64),
        ("key", np.int64),
        ("move", np.int64),  # the one being searched,
        ("gain", np.int64),  # and the value of that turn alone
        ("tried", np.int64),
        ("count", np.int64),
        ("killer", np.int64),  # the move that last cut off a search at this ply
        ("history", np.int64, 256),  # by push: how many searches it has cut off at this ply
        ("moves", np.int64, MOST_MOVES),  # each with its priority above it
    ]
)
Frame = Any

_PUSH = packed(15, 15, 0, 0)
MOVE_BITS = 24
_SORTED_MOVES = 8  # a node that these do not cut off is seldom cut off at all

# Priorities. The history of a push ranks below them all.
_REMEMBERED, _MEETS_GOAL, _KILLER, _NEAREST_END, _KILLER_PUSH = (1 << n for n in range(36, 31, -1))


@subroutine
def list_moves(state: State, frame: Frame, remembered: int) -> None:
    """Fill `frame.moves` with every move that can matter before the horizon."""
    seat, maze = state.mover, maze_in(state)
    has_partner = state.sides[seat ^ 2] == state.sides[seat]
    # In a pawn's last turn, all ends that meet no goal are alike. A team has one turn fewer of
    # those, because a barred relic lets a partner collect and end at home in the same turn.
    is_last_turn = frame.depth <= state.seats - has_partner
    home = state.homes[seat] if has_partner and state.left[state.sides[seat]] == 1 else 0

    starts = carry(state.pawns[seat], EVERY_SLIDE)
    barred = carry(barred_for(state, seat), EVERY_SLIDE)
    goals = push(goal_of(state, seat), EVERY_SLIDE)
    frame.count = frame.tried = 0
    tiles = rotations_of(maze)
    while tiles:
        tile = lowest(tiles)
        tiles &= tiles - 1
        reach = flood(slid(maze, EVERY_SLIDE, tile), starts)
        every_end = end_squares(reach, starts, barred)
        barred_goals = touched_squares(reach, 0, barred) & goals
        arrows = arrows_in(state)
        while arrows:
            arrow = lowest(arrows)
            arrows &= arrows - 1
            ends, goal = every_end[arrow], goals[arrow]
            nearest = _nearest(ends, goal)
            ends &= nearest | home if is_last_turn else ends
            _add_walks(frame, arrow, tile, ends, nearest, goal, barred_goals[arrow], remembered)


@inlined
def _nearest(ends: int, goal: int) -> int:
    """Those of `ends` that are goals, or else one that is nearest to a goal."""
    if ends & goal:
        return ends & goal
    around = goal & BOARD or ends
    while not around & ends:
        around = neighbours(around)
    around &= ends
    return around & -around


@inlined
def _add_walks(
    frame: Frame,
    arrow: int,
    tile: int,
    ends: int,
    nearest: int,
    goal: int,
    barred_goals: int,
    remembered: int,
) -> None:
    slide = packed(arrow, tile, 0, 0)
    shared = frame.history[slide] + (slide == frame.killer & _PUSH) * _KILLER_PUSH
    while ends:
        end = ends & -ends
        ends ^= end
        met = barred_goals | goal & end
        priority = shared + (met != 0) * _MEETS_GOAL + (end & nearest != 0) * _NEAREST_END
        cards = met or end
        while cards:
            move = packed(arrow, tile, lowest(end), lowest(cards))
            cards &= cards - 1
            bonus = (move == remembered) * _REMEMBERED + (move == frame.killer) * _KILLER
            frame.moves[frame.count] = priority + bonus << MOVE_BITS | move
            frame.count += 1


@inlined
def next_move(frame: Frame) -> int:
    moves, first = frame.moves, frame.tried
    best = first
    if first < _SORTED_MOVES:
        for other in range(first + 1, frame.count):
            if moves[other] > moves[best]:
                best = other
    move: int = moves[best] & (1 << MOVE_BITS) - 1
    moves[best] = moves[first]
    frame.tried += 1
    return move


@inlined
def note_cutoff(frame: Frame) -> None:
    frame.killer = frame.move
    frame.history[frame.move & _PUSH] = min(frame.history[frame.move & _PUSH] + 1, _KILLER_PUSH - 1)
