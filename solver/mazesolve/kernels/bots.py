"""The compiled bots, and the loop that deals and plays their games.

Of the cards, a bot reads only the mover's own goal. Stored studies hold these bots' results, so a
change here must leave every move, and so every draw of chance, as it is.
"""

from typing import Any

import numpy as np

from mazesolve.game.tiles import Mix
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
from mazesolve.kernels.bits import Ints, count, lowest
from mazesolve.kernels.dealing import CARDS, DECK, RELIC_INDEX, any_bit, below, chance_of, deal_maze
from mazesolve.kernels.jit import inlined, kernel, subroutine
from mazesolve.kernels.shortest import Workspace, first_step
from mazesolve.kernels.turn import (
    MOST_SEATS,
    NOBODY,
    NUMBER_BITS,
    State,
    States,
    arrows_in,
    barred_for,
    end_squares,
    goal_of,
    maze_in,
    packed,
    play,
    rotations_of,
)
from mazesolve.kernels.vectors import nonzero
from mazesolve.ladder import COMPILED_BOTS

RANDOM, CASUAL, PLANNER = map(COMPILED_BOTS.index, ("random", "casual", "planner"))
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
    if state.walk_past and reach & goal and state.left[state.sides[state.mover]] == 1:
        near = state.homes[state.mover]  # the last card is taken on the way
    while not near & ends:
        near = neighbours(near)
    chance, end = any_bit(chance, near & ends)
    return packed(arrow, tile, end, end)


RESULT = np.dtype(
    [
        ("winner", np.int64),  # the seat whose turn ended the game, or NOBODY
        ("slides", np.int64),
        ("turns", np.int64, MOST_SEATS),  # this and the next two are by seat
        ("cards_left", np.int64, MOST_SEATS),
        ("idle", np.int64, MOST_SEATS),  # turns that collected nothing, with cards still in hand
        # The race, as it stands after each whole round and at the win. A side leads when it alone
        # has the fewest cards left, or has won, and it stays the leader until another one leads.
        ("behind", np.int64, MOST_SEATS),  # by side: the most cards it ever held beyond the fewest
        ("leader", np.int64),  # a side, or NOBODY
        ("lead_changes", np.int64),
        ("unfinished", np.bool_),
    ],
    align=True,
)
Results = Any  # an array of RESULT


@kernel
def deal_games(states: States, seed: int, first: int, mix: Mix, deal: Ints) -> None:
    """Give each of `states` the board and cards of its deal. The rest must be in place."""
    for game in range(len(states)):
        state = states[game]
        state.north, state.east, state.south, state.west = deal_maze(seed, first + game, mix, deal)
        for bit in range(NUMBER_BITS):
            state.numbers[bit] = 0
        dealt, block = 0, _block_of_cards(state)
        for side in range(MOST_SEATS):
            state.cards[side] = 0
            left = state.left[side]
            for rank in range(left):
                _add_card(state, side, left - rank, deal[RELIC_INDEX, deal[DECK, dealt + rank]])
            dealt += max(left, block)


@inlined
def _block_of_cards(state: State) -> int:
    """The largest hand, or 0 if the deck has not that many for each side: see `game.dealing`."""
    largest = sides = 0
    for side in range(MOST_SEATS):
        largest = max(largest, state.left[side])
        sides += state.left[side] > 0
    return largest if largest * sides <= CARDS else 0


@inlined
def _add_card(state: State, side: int, number: int, index: int) -> None:
    state.cards[side] |= 1 << index
    for bit in range(NUMBER_BITS):
        state.numbers[bit] |= (number >> bit & 1) << index


@kernel
def play_games(
    work: Workspace,
    states: States,
    bots: Ints,
    seed: int,
    first: int,
    turn_cap: int,
    results: Results,
) -> None:
    """Fill the zeroed `results`. `bots` has a number for each seat."""
    for game in range(len(states)):
        state, result = states[game], results[game]
        opener, result.leader = state.mover, NOBODY
        while state.finished_by == NOBODY and result.slides < turn_cap:
            seat = state.mover
            chance = chance_of(seed, first + game, result.slides)
            move = simple_move(work, state, bots[seat], chance)
            has_cards = state.left[state.sides[seat]] > 0
            result.idle[seat] += not play(state, move) and has_cards
            result.turns[seat] += 1
            result.slides += 1
            if state.finished_by != NOBODY:
                _take_lead(result, state.sides[seat])
            elif state.mover == opener:
                _note_standings(state, result)
        result.winner, result.unfinished = state.finished_by, state.finished_by == NOBODY
        for seat in range(state.seats):
            result.cards_left[seat] = state.left[state.sides[seat]]


@subroutine
def _note_standings(state: State, result: Results) -> None:
    sides = 0
    for seat in range(state.seats):
        sides = max(sides, state.sides[seat] + 1)
    fewest, leader = state.left[0], 0
    for side in range(1, sides):
        if state.left[side] <= fewest:
            fewest, leader = state.left[side], side if state.left[side] < fewest else NOBODY
    for side in range(sides):
        result.behind[side] = max(result.behind[side], state.left[side] - fewest)
    if leader != NOBODY:
        _take_lead(result, leader)


@inlined
def _take_lead(result: Results, side: int) -> None:
    result.lead_changes += result.leader not in (NOBODY, side)
    result.leader = side


@kernel
def choose_move(work: Workspace, states: States, bot: int, seed: int, game: int, turn: int) -> int:
    """The move that `play_games` makes on that turn of that game."""
    return simple_move(work, states[0], bot, chance_of(seed, game, turn))
