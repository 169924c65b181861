"""The compiled turn in steps, for players outside the kernels: what they may do, and what they see.

A turn is a push, a walk, and, only where the walk could collect several cards, a choice of card.
Each step is one *action*. A push is 4 * arrow + rotation. After the 48 pushes come the 49 squares,
which name the end of a walk, or the relic of the card that is chosen.

Here a state's `unseen` holds every relic that nobody has collected, which the whole table knows.
"""

import numpy as np
from numpy.typing import NDArray

from mazesolve.game.squares import ARROWS, SQUARES
from mazesolve.game.tiles import TILES
from mazesolve.kernels.bitboard import (
    BOARD,
    INDEXES,
    NO_ARROW,
    SPARE_INDEX,
    flood,
    slide_at,
    tile_on,
)
from mazesolve.kernels.bits import Ints, count, lowest
from mazesolve.kernels.jit import inlined, kernel, subroutine
from mazesolve.kernels.turn import (
    NOBODY,
    State,
    States,
    arrows_in,
    barred_for,
    end_squares,
    goal_of,
    make_slide,
    make_walk,
    maze_in,
    packed,
    passable_for,
    touched_squares,
)

Bytes = NDArray[np.int8]

MOST_ROTATIONS = 4
PUSHES = len(ARROWS) * MOST_ROTATIONS
ACTIONS = PUSHES + len(SQUARES)

# A turn in progress is an array of these three. The step is one of the next three.
STEP, WALK_END, SLIDES_MADE = range(3)
PUSHING, WALKING, CHOOSING = range(3)

# The first plane of each part of an observation. A plane has a number for each square; one that is
# not about squares has the same number everywhere. Players are in turn order, from the observer.
OPENINGS = 0  # north, east, south and west
SPARE_OPENINGS = 4
GOAL, GOAL_ON_SPARE = 8, 9
RELICS_LEFT, RELIC_ON_SPARE = 10, 11  # those that nobody has collected
PAWNS = 12
HOMES = 16
CARDS_LEFT = 20
MOVER = 24
STEPS = 28  # one for each of PUSHING, WALKING and CHOOSING
REACH = 31  # where corridors lead from the observer's pawn
LAST_PUSH = 32
SLIDES = 33
PLANES = 34
MOST_SLIDES_SHOWN = 127

_SQUARE_COUNT = len(SQUARES)
# By tile and rotation: how the tile then lies, or 0 if it has fewer rotations.
_ROTATED = np.zeros((16, MOST_ROTATIONS), np.int64)
for _tile in TILES:
    _ROTATED[_tile, : len(_tile.rotations)] = _tile.rotations


@kernel
def take_step(states: States, turn: Ints, action: int) -> int:
    """Make one of the actions. Returns the seat that acts next, or NOBODY if it is not allowed."""
    state = states[0]
    if not _is_allowed(state, turn, _open_squares(state, turn), action):
        return NOBODY
    if turn[STEP] == PUSHING:
        make_slide(state, action // MOST_ROTATIONS, _pushed_tile(state, action))
        turn[STEP] = WALKING
        turn[SLIDES_MADE] += 1
    else:
        chosen, reach = INDEXES[action - PUSHES], _reach_of(state, state.mover)
        if turn[STEP] == WALKING:
            turn[WALK_END] = chosen
        if turn[STEP] == WALKING and count(_collectable(state, reach, chosen)) > 1:
            turn[STEP] = CHOOSING
        else:
            collected = make_walk(state, reach, turn[WALK_END], chosen)
            state.unseen &= ~collected
            turn[STEP] = PUSHING
    mover: int = state.mover
    return mover


@kernel
def observe(states: States, turn: Ints, seat: int, planes: Bytes, mask: Bytes) -> None:
    """Fill the zeroed `planes`, by square and plane, and the zeroed `mask` of allowed actions.

    Of the cards, it reads the goal of `seat`, and the sizes of the hands.
    """
    state = states[0]
    for side, openings in enumerate((state.north, state.east, state.south, state.west)):
        _mark_tiles(planes, OPENINGS + side, SPARE_OPENINGS + side, openings)
    _mark_tiles(planes, GOAL, GOAL_ON_SPARE, goal_of(state, seat))
    _mark_tiles(planes, RELICS_LEFT, RELIC_ON_SPARE, state.unseen)
    for later in range(state.seats):
        other = (seat + later) % state.seats
        has_walked = other == state.mover and turn[STEP] == CHOOSING
        _mark(planes, PAWNS + later, 1 << turn[WALK_END] if has_walked else state.pawns[other])
        _mark(planes, HOMES + later, state.homes[other])
        _fill(planes, CARDS_LEFT + later, state.left[state.sides[other]])
        _fill(planes, MOVER + later, int(other == state.mover))
    _fill(planes, STEPS + turn[STEP], 1)
    _mark(planes, REACH, _reach_of(state, seat))
    if state.last_arrow != NO_ARROW:
        _mark(planes, LAST_PUSH, 1 << slide_at(state.last_arrow).entry)
    _fill(planes, SLIDES, min(turn[SLIDES_MADE], MOST_SLIDES_SHOWN))

    if seat == state.mover:
        squares = _open_squares(state, turn)
        for action in range(ACTIONS):
            mask[action] = _is_allowed(state, turn, squares, action)


@kernel
def list_legal_moves(states: States, moves: Ints) -> int:
    """Fill `moves`, and return their number. `states[1]` is room to work in.

    A move names a card only if it has a choice. Otherwise it has 0 there, which is a corner.
    """
    state, middle, found = states[0], states[1], 0
    for action in range(PUSHES):
        if state.finished_by != NOBODY or not _may_push(state, action):
            continue
        arrow, tile = action // MOST_ROTATIONS, _pushed_tile(state, action)
        states[1] = states[0]
        make_slide(middle, arrow, tile)
        reach = _reach_of(middle, middle.mover)
        ends = _ends_within(middle, reach)
        while ends:
            end = lowest(ends)
            ends ^= 1 << end
            cards = _collectable(middle, reach, end) if state.free_order else 0
            cards = cards if count(cards) > 1 else 1
            while cards:
                moves[found] = packed(arrow, tile, end, lowest(cards))
                cards &= cards - 1
                found += 1
    return found


@inlined
def _is_allowed(state: State, turn: Ints, open_squares: int, action: int) -> bool:
    if state.finished_by != NOBODY:
        return False
    if action < PUSHES:
        return bool(turn[STEP] == PUSHING and _may_push(state, action))
    return bool(open_squares >> INDEXES[action - PUSHES] & 1)


@inlined
def _may_push(state: State, action: int) -> bool:
    is_open = arrows_in(state) >> action // MOST_ROTATIONS & 1
    return bool(is_open and _pushed_tile(state, action))


@inlined
def _pushed_tile(state: State, action: int) -> int:
    tile: int = _ROTATED[tile_on(maze_in(state), SPARE_INDEX), action % MOST_ROTATIONS]
    return tile


@subroutine
def _open_squares(state: State, turn: Ints) -> int:
    """The squares that the mover's next action may name."""
    if turn[STEP] == PUSHING:
        return 0
    reach = _reach_of(state, state.mover)
    if turn[STEP] == WALKING:
        return _ends_within(state, reach)
    return _collectable(state, reach, turn[WALK_END])


@subroutine
def _reach_of(state: State, seat: int) -> int:
    reach: int = flood(maze_in(state), state.pawns[seat])
    return reach


@inlined
def _ends_within(state: State, reach: int) -> int:
    ends: int = end_squares(reach, state.pawns[state.mover], barred_for(state, state.mover))
    return ends


@subroutine
def _collectable(state: State, reach: int, end: int) -> int:
    """The goals that a walk to the index `end` meets."""
    touched: int = touched_squares(reach, 1 << end, passable_for(state, state.mover))
    return goal_of(state, state.mover) & touched


@inlined
def _mark_tiles(planes: Bytes, plane: int, spare_plane: int, tiles: int) -> None:
    _mark(planes, plane, tiles & BOARD)
    _fill(planes, spare_plane, tiles >> SPARE_INDEX & 1)


@subroutine
def _mark(planes: Bytes, plane: int, squares: int) -> None:
    for square in range(_SQUARE_COUNT):
        planes[square, plane] = squares >> INDEXES[square] & 1


@subroutine
def _fill(planes: Bytes, plane: int, number: int) -> None:
    for square in range(_SQUARE_COUNT):
        planes[square, plane] = number
