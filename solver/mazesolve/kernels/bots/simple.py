"""The four simple bots. Of the cards, they read only the mover's own goal."""

from mazesolve.kernels.ahead import push_parts, pushes_at, squares_in_range
from mazesolve.kernels.bitboard import (
    BOARD,
    EVERY_SLIDE,
    carry,
    flood,
    neighbours,
    open_arrows,
    push,
    slid,
    slide_at,
)
from mazesolve.kernels.bits import count, lowest
from mazesolve.kernels.bots.chance import any_bit
from mazesolve.kernels.compiling import subroutine
from mazesolve.kernels.dealing import below
from mazesolve.kernels.plans.nodes import Workspace
from mazesolve.kernels.plans.single import first_step
from mazesolve.kernels.state import (
    State,
    arrows_in,
    barred_for,
    goal_of,
    maze_in,
    packed,
    rotations_of,
)
from mazesolve.kernels.turn import end_squares
from mazesolve.kernels.vectors import nonzero

RANDOM, CASUAL, GREEDY, PLANNER = range(4)
CASUAL_ARROWS = 3
PLANNER_NODES = 2000  # a planner that finds no line within these moves as greedy does
_FARTHEST = 13  # more than the rows plus columns between two squares


@subroutine
def simple_move(work: Workspace, state: State, bot: int, chance: int) -> int:
    arrows = arrows_in(state)
    if bot == RANDOM:
        return _random_move(state, arrows, chance)
    goal = goal_of(state, state.mover) or state.unseen
    if bot == PLANNER:
        turns, move = first_step(work, state, goal, arrows, PLANNER_NODES)
        # Ties fall at random, since a fixed order favours some corners, and can go round for ever.
        if turns > 1:
            return _preparing_move(state, goal, chance) if turns == 2 else move
    if bot == CASUAL:
        while count(arrows) > CASUAL_ARROWS:
            chance, overlooked = any_bit(chance, arrows)
            arrows ^= 1 << overlooked
    return _greedy_move(state, goal, arrows, chance)


@subroutine
def _random_move(state: State, arrows: int, chance: int) -> int:
    chance, arrow = any_bit(chance, arrows)
    chance, tile = any_bit(chance, rotations_of(maze_in(state)))
    return _walk_towards(state, arrow, tile, 0, chance)


@subroutine
def _greedy_move(state: State, goal: int, arrows: int, chance: int) -> int:
    """Collect if a push allows, or else end nearest by rows plus columns. Ties fall at random."""
    maze = maze_in(state)
    start = carry(state.pawns[state.mover], EVERY_SLIDE)
    barred = carry(barred_for(state, state.mover), EVERY_SLIDE)
    nearest, tied, best_arrow, best_tile = _FARTHEST, 0, 0, 0
    tiles = rotations_of(maze)
    while tiles:
        tile, tiles = lowest(tiles), tiles & tiles - 1
        reach = flood(slid(maze, EVERY_SLIDE, tile), start)
        ends, near = end_squares(reach, start, barred), push(goal, EVERY_SLIDE) & BOARD
        distance, squares = 0, reach & near
        while not nonzero(squares) & arrows and distance < nearest:
            near, distance = neighbours(near), distance + 1
            squares = ends if distance == _FARTHEST else ends & near
        found = nonzero(squares) & arrows
        if found and distance < nearest:
            nearest, tied = distance, 0
        while found:  # each of the tied moves, not pushes, gets the same chance
            arrow, found = lowest(found), found & found - 1
            tied += count(squares[arrow])
            chance, draw = below(chance, tied)
            if draw < count(squares[arrow]):
                best_arrow, best_tile = arrow, tile
    return _walk_towards(state, best_arrow, best_tile, goal, chance)


@subroutine
def _preparing_move(state: State, goal: int, chance: int) -> int:
    """A random push and walk that leave `goal` one turn away. There must be one."""
    maze = maze_in(state)
    pushes, ends, arrow, tile = pushes_at(maze, arrows_in(state)), 0, 0, 0
    while not ends and pushes:
        chance, number = any_bit(chance, pushes)
        pushes ^= 1 << number
        arrow, tile = push_parts(maze, number)
        slide, arrows = slide_at(arrow), open_arrows(arrow, state.allow_reverse)
        after, start = slid(maze, slide, tile), carry(state.pawns[state.mover], slide)
        barred = carry(barred_for(state, state.mover), slide)
        ends = end_squares(flood(after, start), start, barred)
        ends &= squares_in_range(after, push(goal, slide), arrows, 0)
    chance, end = any_bit(chance, ends)
    return packed(arrow, tile, end, end)


@subroutine
def _walk_towards(state: State, arrow: int, tile: int, goal: int, chance: int) -> int:
    """The move of this push that ends nearest `goal`; anywhere, if that is not on the board."""
    slide = slide_at(arrow)
    start = carry(state.pawns[state.mover], slide)
    reach = flood(slid(maze_in(state), slide, tile), start)
    ends = end_squares(reach, start, carry(barred_for(state, state.mover), slide))
    goal = push(goal, slide) & BOARD
    near = reach & goal or goal or BOARD
    while not near & ends:
        near = neighbours(near)
    chance, end = any_bit(chance, near & ends)
    return packed(arrow, tile, end, end)
