"""Fail-soft alpha-beta on an explicit stack, so that it can pause and go on.

A *depth* is the number of turns, of all players, from a state to the horizon. A value is the depth
at which a side wins, negative for a loss, or 0 if nobody does.
The *hero* is the side that the search is for. All other sides play as one against it.

Nobody knows where a hidden card lies, so a proof assumes the worst. A *lucky* side collects one in
each turn in which it could, wherever it walks. Any other side never does.
"""

from typing import Annotated

import numpy as np

from mazesolve.game.dealing import MULTIPLIERS
from mazesolve.game.relics import RELICS
from mazesolve.game.squares import ARROWS, SQUARES
from mazesolve.game.tiles import CROSSING
from mazesolve.kernels.bitboard import (
    BOARD,
    EVERY_SLIDE,
    Bits,
    carry,
    flood,
    neighbours,
    push,
    slid,
)
from mazesolve.kernels.bits import Ints, count, lowest
from mazesolve.kernels.jit import inlined, kernel, subroutine
from mazesolve.kernels.records import Records, Struct, dtype_of
from mazesolve.kernels.turn import (
    MOST_SEATS,
    NOBODY,
    NUMBER_BITS,
    State,
    States,
    arrows_in,
    barred_for,
    count_card,
    end_squares,
    goal_of,
    maze_in,
    packed,
    passable_for,
    play,
    rotations_of,
    touched_squares,
    turns_to_win,
    winning_ends,
)
from mazesolve.kernels.vectors import nonzero

DEEPEST = 32
INFINITY = DEEPEST + 1


class Tree(Struct):
    hero: int
    lucky: int  # a set of sides
    ply: int  # where a paused search goes on
    nodes: int


TREE = dtype_of(Tree)


# How soon each side can win at best.


@inlined
def is_hero(tree: Tree, state: State, seat: int) -> bool:
    return bool(state.sides[seat] == tree.hero)


@inlined
def has_free_card(tree: Tree, state: State) -> bool:
    """Whether the mover is lucky, and may collect a hidden card this turn."""
    side = state.sides[state.mover]
    known = count(state.cards[side])
    is_in_play = known < state.left[side] and (state.free_order or known == 0)
    return bool(tree.lucky >> side & is_in_play)


@subroutine
def value_range(tree: Tree, state: State, depth: int) -> tuple[int, int]:
    """Bounds on the value to the mover: each side takes at most a card a turn."""
    low = high = 0
    turns_by_side = 0  # a byte each
    seat = state.mover
    for remaining in range(depth, 0, -1):
        side = state.sides[seat]
        turns_by_side += 1 << 8 * side
        turns = turns_by_side >> 8 * side & 255
        cards = state.left[side] if tree.lucky >> side & 1 else count(state.cards[side])
        if cards == state.left[side] and turns == max(1, turns_to_win(state, side)):
            if is_hero(tree, state, seat) == is_hero(tree, state, state.mover):
                high = max(high, remaining)
            else:
                low = min(low, -remaining)
        seat = seat + 1 if seat + 1 < state.seats else 0
    return low, high


@subroutine
def meets_goal(state: State) -> bool:
    """Whether the mover can collect, or win, this turn. No other pawn can bar either."""
    seat, maze = state.mover, maze_in(state)
    goal = goal_of(state, seat) if state.left[state.sides[seat]] else winning_ends(state, seat)
    if not goal:
        return False
    starts = carry(state.pawns[seat], EVERY_SLIDE)
    goals = push(goal, EVERY_SLIDE)
    # A crossing goes first: where that fails, so does every rotation of every tile.
    if not _connects(state, CROSSING, starts, goals):
        return False
    untried = rotations_of(maze)
    while untried and not _connects(state, lowest(untried), starts, goals):
        untried &= untried - 1
    return untried != 0


@inlined
def _connects(state: State, tile: int, starts: Bits, goals: Bits) -> bool:
    reach = flood(slid(maze_in(state), EVERY_SLIDE, tile), starts)
    return nonzero(reach & goals) & arrows_in(state) != 0


# The transposition table. Walks to different squares of one corridor often meet again.

# Values depend on the depth, so an entry bounds only a search of its own depth.
ENTRY = np.dtype(
    [
        ("key", np.int64),
        ("depth", np.int32),
        ("low", np.int32),
        ("high", np.int32),
        ("move", np.int32),
    ]
)

_MULTIPLIER, _HALF = np.uint64(MULTIPLIERS[0]), np.uint64(32)


@subroutine
def key_of(state: State) -> int:
    key = _mixed(_mixed(state.mover << 4 | state.last_arrow, 0), state.north)
    key = _mixed(_mixed(_mixed(key, state.east), state.south), state.west)
    held = 0
    for seat in range(MOST_SEATS):
        key = _mixed(_mixed(key, state.pawns[seat] | state.left[seat] << 57), state.cards[seat])
        held |= state.cards[seat]
    for bit in range(NUMBER_BITS):
        key = _mixed(key, state.numbers[bit] & held)
    return key


@inlined
def _mixed(key: int, word: int) -> int:
    """Unsigned, because Numba leaves the overflow of a signed product undefined."""
    product = np.uint64(key ^ word) * _MULTIPLIER
    product = (product ^ product >> _HALF) * _MULTIPLIER
    return int(np.int64(product ^ product >> _HALF))


# The moves of a node, likeliest first.

# Under `free_order` and `walk_past`, each walk may have a whole hand of cards to choose from.
MOST_MOVES = len(ARROWS) * 4 * len(SQUARES) * len(RELICS)


class Frame(Struct):
    depth: int
    alpha: int  # the window, and every value, is for the side that moves here
    beta: int
    best: int
    best_move: int
    key: int
    move: int  # the one being searched
    tried: int
    count: int
    killer: int  # the move that last cut off a search at this ply
    history: Annotated[Ints, 256]  # by push: how many searches it has cut off at this ply
    moves: Annotated[Ints, MOST_MOVES]  # each with its priority above it


FRAME = dtype_of(Frame)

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
    # those, because a passable relic lets a partner collect and end at home in the same turn.
    is_last_turn = frame.depth <= state.seats - has_partner
    home = state.homes[seat] if has_partner and state.left[state.sides[seat]] == 1 else 0

    starts = carry(state.pawns[seat], EVERY_SLIDE)
    barred = carry(barred_for(state, seat), EVERY_SLIDE)
    passable = carry(passable_for(state, seat), EVERY_SLIDE)
    goals = push(goal_of(state, seat), EVERY_SLIDE)
    frame.count = frame.tried = 0
    tiles = rotations_of(maze)
    while tiles:
        tile = lowest(tiles)
        tiles &= tiles - 1
        reach = flood(slid(maze, EVERY_SLIDE, tile), starts)
        every_end = end_squares(reach, starts, barred)
        passed_goals = touched_squares(reach, 0, passable) & goals
        arrows = arrows_in(state)
        while arrows:
            arrow = lowest(arrows)
            arrows &= arrows - 1
            ends, goal = every_end[arrow], goals[arrow]
            nearest = _nearest(ends, goal)
            ends &= nearest | home if is_last_turn else ends
            _add_walks(frame, arrow, tile, ends, nearest, goal, passed_goals[arrow], remembered)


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
    passed_goals: int,
    remembered: int,
) -> None:
    slide = packed(arrow, tile, 0, 0)
    shared = frame.history[slide] + (slide == frame.killer & _PUSH) * _KILLER_PUSH
    while ends:
        end = ends & -ends
        ends ^= end
        met = passed_goals | goal & end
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


# The search.

_NO_MOVE = 0


@kernel
def search(trees: Records, states: States, frames: Records, table: Records, nodes: int) -> bool:
    """Search `states[0]` to the depth and window in `frames[0]`, for at most `nodes` more nodes.

    The root tries the moves in its frame, or every move if that has none. Once this returns true,
    `frames[0].best` is the value: exact inside the window, and otherwise a bound on the side where
    it fell. Of moves with equal values, `frames[0].best_move` is the one that was tried first.
    """
    tree = trees[0]
    ply, stop = tree.ply, tree.nodes + nodes
    if frames[0].count == 0 and nodes:
        list_moves(states[0], frames[0], _NO_MOVE)
    while tree.nodes < stop:
        frame = frames[ply]
        if frame.tried < frame.count and frame.best < frame.beta:
            tree.nodes += 1
            states[ply + 1] = states[ply]
            _play_next(tree, states[ply + 1], frame, frames[ply + 1])
            ply += 1
            _open(tree, states[ply], frames[ply], table)
        elif ply == 0:
            return True
        else:
            _remember(frame, table)
            ply -= 1
            is_ally = _are_allies(tree, states[ply], states[ply + 1].mover, states[ply].mover)
            _back_up(frames[ply], frame.best if is_ally else -frame.best)
    tree.ply = ply
    return False


@inlined
def _are_allies(tree: Tree, state: State, seat: int, other: int) -> bool:
    return is_hero(tree, state, seat) == is_hero(tree, state, other)


@inlined
def _play_next(tree: Tree, state: State, frame: Frame, child: Frame) -> None:
    """Play the frame's next move on `state`, and give the child its window."""
    seat = state.mover
    frame.move = next_move(frame)
    is_lucky = has_free_card(tree, state)
    if not play(state, frame.move) and is_lucky:
        count_card(state, seat)
    child.depth = frame.depth - 1
    alpha, beta = max(frame.alpha, frame.best), frame.beta
    is_ally = _are_allies(tree, state, seat, state.mover)
    child.alpha, child.beta = (alpha, beta) if is_ally else (-beta, -alpha)


@subroutine
def _open(tree: Tree, state: State, frame: Frame, table: Records) -> None:
    """List the node's moves; or list none, if its value is known well enough without them."""
    frame.tried = frame.count = 0
    if state.finished_by != NOBODY:
        is_won = _are_allies(tree, state, state.finished_by, state.mover)
        frame.best = frame.depth + 1 if is_won else -frame.depth - 1
        return
    low, high = value_range(tree, state, frame.depth)
    remembered = _NO_MOVE
    if frame.depth > 1 and _is_open(frame, low, high):
        frame.key = key_of(state)
        entry = table[frame.key & len(table) - 1]
        if entry.key == frame.key:
            remembered = entry.move
            if entry.depth == frame.depth:
                low, high = max(low, entry.low), min(high, entry.high)

    if not _is_open(frame, low, high):
        frame.best = low if low >= frame.beta else high
    elif frame.depth == 1:
        frame.best = high if has_free_card(tree, state) or meets_goal(state) else low
    else:
        frame.best, frame.beta = -INFINITY, min(frame.beta, high)
        list_moves(state, frame, remembered)


@inlined
def _is_open(frame: Frame, low: int, high: int) -> bool:
    return bool(max(low, frame.alpha) < min(high, frame.beta))


@inlined
def _remember(frame: Frame, table: Records) -> None:
    if frame.count:
        entry = table[frame.key & len(table) - 1]
        entry.key, entry.depth, entry.move = frame.key, frame.depth, frame.best_move
        entry.low = frame.best if frame.best > frame.alpha else -INFINITY
        entry.high = frame.best if frame.best < frame.beta else INFINITY


@inlined
def _back_up(frame: Frame, value: int) -> None:
    # Values up to alpha are only bounds, so among those the first move stays the likeliest.
    if value > max(frame.best, frame.alpha) or frame.tried == 1:
        frame.best_move = frame.move
    frame.best = max(frame.best, value)
    if value >= frame.beta:
        note_cutoff(frame)
