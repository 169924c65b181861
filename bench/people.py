"""Simulated people: a child, a parent and a keen player. They are a measure, and no real players.

They share nothing with the engine's model of a player, and nothing was trained or tuned on them.
Each turn, one looks at a random few arrows, with every rotation. Among those pushes it may stop a
rival who is about to get home. Then it meets its goal if it can; or else it may look through six
pushes for a square one turn from its goal; or else it ends about nearest to it.
"""

import random
from typing import NamedTuple

from mazesolve.game.entries import Move
from mazesolve.game.position import Position
from mazesolve.kernels.ahead import push_parts, pushes_at, squares_in_range, tiles_in_reach
from mazesolve.kernels.bitboard import (
    SPARE_INDEX,
    carry,
    flood,
    open_arrows,
    push,
    slid,
    slide_at,
)
from mazesolve.kernels.bits import count, lowest
from mazesolve.kernels.dealing import any_bit, fraction
from mazesolve.kernels.jit import kernel, subroutine
from mazesolve.kernels.turn import (
    State,
    States,
    arrows_in,
    barred_for,
    decode,
    encode,
    end_squares,
    goal_of,
    maze_in,
    packed,
)


class Person(NamedTuple):
    arrows: int  # how many it looks at
    plans: float  # the chances that it does
    blocks: float


CHILD, PARENT, KEEN = FAMILY = Person(4, 0.0, 0.0), Person(8, 0.4, 0.5), Person(11, 0.9, 0.9)

_PUSHES_PLANNED, _MISJUDGED_BY, _SPARE_DISTANCE = 6, 1.5, 14


def move_of(person: Person, view: Position, generator: random.Random) -> Move:
    return decode(view, _move(encode(view), *person, generator.getrandbits(62)))


@kernel
def _move(states: States, most_arrows: int, plans: float, blocks: float, dice: int) -> int:
    state = states[0]
    arrows = arrows_in(state)
    while count(arrows) > most_arrows:
        dice, overlooked = any_bit(dice, arrows)
        arrows ^= 1 << overlooked
    pushes = pushes_at(maze_in(state), arrows)
    can_win = not state.left[state.sides[state.mover]] and _meeting(state, pushes, dice)
    dice, drawn = fraction(dice)
    if not can_win and drawn < blocks:
        pushes = _stopping(state, pushes) or pushes
    dice, drawn = fraction(dice)
    move = _meeting(state, pushes, dice)
    if not move and drawn < plans:
        move = _planned(state, pushes, dice)
    return move or _nearest(state, pushes, dice)


@subroutine
def _walks(state: State, number: int) -> tuple[int, int, int]:
    """After a push: where the mover can walk, where it may end, and where its goal is."""
    arrow, tile = push_parts(maze_in(state), number)
    slide = slide_at(arrow)
    start = carry(state.pawns[state.mover], slide)
    reach = flood(slid(maze_in(state), slide, tile), start)
    ends = end_squares(reach, start, carry(barred_for(state, state.mover), slide))
    return reach, ends, push(goal_of(state, state.mover), slide)


@subroutine
def _packed(state: State, number: int, end: int) -> int:
    arrow, tile = push_parts(maze_in(state), number)
    return packed(arrow, tile, end, end)


@subroutine
def _stopping(state: State, pushes: int) -> int:
    rival, stopping = (state.mover + 1) % state.seats, 0
    while pushes and not state.left[state.sides[rival]]:
        number, pushes = lowest(pushes), pushes & pushes - 1
        arrow, tile = push_parts(maze_in(state), number)
        slide, replies = slide_at(arrow), open_arrows(arrow, state.allow_reverse)
        after, pawn = slid(maze_in(state), slide, tile), carry(state.pawns[rival], slide)
        stopping |= (not tiles_in_reach(after, pawn, replies) & state.homes[rival]) << number
    return stopping


@subroutine
def _meeting(state: State, pushes: int, dice: int) -> int:
    while pushes:
        dice, number = any_bit(dice, pushes)
        pushes ^= 1 << number
        reach, ends, goal = _walks(state, number)
        if reach & goal:  # where another pawn bars the relic, any end will do
            return _packed(state, number, any_bit(dice, ends & goal or ends)[1])
    return 0


@subroutine
def _planned(state: State, pushes: int, dice: int) -> int:
    for _ in range(min(_PUSHES_PLANNED, count(pushes))):
        dice, number = any_bit(dice, pushes)
        pushes ^= 1 << number
        (arrow, tile), (_, ends, goal) = push_parts(maze_in(state), number), _walks(state, number)
        after = slid(maze_in(state), slide_at(arrow), tile)
        ends &= squares_in_range(after, goal, open_arrows(arrow, state.allow_reverse), 0)
        if ends:
            return _packed(state, number, any_bit(dice, ends)[1])
    return 0


@subroutine
def _nearest(state: State, pushes: int, dice: int) -> int:
    best, least = 0, 99.0
    while pushes:
        number, pushes = lowest(pushes), pushes & pushes - 1
        _, ends, goal = _walks(state, number)
        while ends:
            end, ends, there = lowest(ends), ends & ends - 1, lowest(goal)
            distance = abs(end // 8 - there // 8) + abs(end % 8 - there % 8)
            dice, drawn = fraction(dice)
            seems = _SPARE_DISTANCE if there == SPARE_INDEX else distance
            seems += _MISJUDGED_BY * (2 * drawn - 1)
            if seems < least:
                best, least = _packed(state, number, end), seems
    return best
