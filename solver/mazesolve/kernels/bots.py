"""The compiled bots, and the loop that deals and plays their games.

Of the cards, a bot reads only the mover's own goal.
"""

from typing import Annotated, Any

import numpy as np

from mazesolve.game.tiles import Mix
from mazesolve.kernels.ahead import (
    ROTATION,
    ROTATION_COUNT,
    push_parts,
    pushes_at,
    squares_in_range,
    tiles_in_reach,
)
from mazesolve.kernels.bitboard import (
    ALL_ARROWS,
    BOARD,
    EVERY_SLIDE,
    SPARE_INDEX,
    Bits,
    Maze,
    Slide,
    carry,
    flood,
    flood_each,
    neighbours,
    open_arrows,
    push,
    pushed,
    slid,
    slide_at,
    tile_on,
    with_tile,
)
from mazesolve.kernels.bits import Ints, count, lowest, unsigned
from mazesolve.kernels.dealing import (
    CARDS,
    DECK,
    RELIC_INDEX,
    any_bit,
    below,
    deal_maze,
    dice_for,
)
from mazesolve.kernels.jit import inlined, kernel, subroutine
from mazesolve.kernels.player import FORESEEING, draw_move, draw_way
from mazesolve.kernels.records import Records, Struct, dtype_of
from mazesolve.kernels.shortest import Workspace, first_step
from mazesolve.kernels.traits import KINDS, traits_in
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
    held_relics,
    maze_in,
    packed,
    play,
    rotations_of,
)
from mazesolve.kernels.vectors import WIDTH, Vector, counts, nonzero
from mazesolve.ladder import COMPILED_BOTS

RANDOM, CASUAL, PLANNER, LEVEL1 = map(
    COMPILED_BOTS.index, ("random", "casual", "planner", "level1")
)
CASUAL_ARROWS = 3
PLANNER_NODES = 2000  # a planner that finds no line within these moves as greedy does
_TRIES_BEFORE_SEARCH = 10  # most goals are two turns away, which a few random pushes show
_FARTHEST = 13  # more than the rows plus columns between two squares

# A short list is one integer, with four bits for each item and the first lowest.
_ALL_LISTED = sum(arrow << 4 * arrow for arrow in range(WIDTH))
_LISTED_ROTATIONS = (ROTATION << 4 * np.arange(4)).sum(axis=1)  # by tile

Regions = tuple[Vector, ...]  # for each push, twelve to a vector
_ELEMENTS = Vector(range(WIDTH))
_ELEMENT_OF, _FIELD_OF = np.arange(4 * WIDTH) % WIDTH, np.arange(4 * WIDTH) // WIDTH * 16

# Vectors with an element for each push at three arrows.
_FEW_RANKS = Vector(4 * (number // CASUAL_ARROWS) for number in range(WIDTH))
_FIRSTS, _SECONDS, _THIRDS = (
    Vector(-(number % CASUAL_ARROWS == place) for number in range(WIDTH)) for place in range(3)
)


@inlined
def _move_of(
    work: Workspace, level_works: Records | None, state: State, bot: int, dice: int
) -> int:
    """With None for the levels' workspace, Numba compiles none of their model."""
    if level_works is not None:  # noqa: SIM102 (Numba drops only a test that stands alone)
        if bot >= LEVEL1:
            traits = traits_in(KINDS[bot - LEVEL1])
            dice, way = draw_way(traits, dice)
            if way != FORESEEING or state.seats > 1:
                return draw_move(level_works[0], state, traits, way, dice)
            bot = PLANNER  # alone, there are no replies to foresee but one's own
    return simple_move(work, state, bot, dice)


@subroutine
def simple_move(work: Workspace, state: State, bot: int, dice: int) -> int:
    arrows = arrows_in(state)
    if bot == RANDOM:
        return _random_move(state, arrows, dice)
    goal = goal_of(state, state.mover) or state.unseen
    pawn = state.pawns[state.mover]
    if bot == PLANNER and not tiles_in_reach(maze_in(state), pawn, arrows) & goal:
        # Ties fall at random, since a fixed order favours some corners, and can go round for ever.
        move = _preparing_move(state, goal, arrows, dice, _TRIES_BEFORE_SEARCH)
        if move:
            return move
        turns, move = first_step(work, state, goal, arrows, PLANNER_NODES)
        if turns > 1:
            return _preparing_move(state, goal, arrows, dice, 4 * WIDTH) if turns == 2 else move
    if bot == CASUAL:
        return _casual_move(state, goal, arrows, dice)
    return _greedy_move(state, goal, arrows, dice)


@subroutine
def _random_move(state: State, arrows: int, dice: int) -> int:
    dice, arrow = any_bit(dice, arrows)
    dice, tile = any_bit(dice, rotations_of(maze_in(state)))
    dice, end = any_bit(dice, _walks(state, slide_at(arrow), tile)[1])
    return packed(arrow, tile, end, end)


@subroutine
def _casual_move(state: State, goal: int, arrows: int, dice: int) -> int:
    """As greedy, among a random three of `arrows`, whose pushes fill one short vector."""
    listed = _ALL_LISTED if arrows == ALL_ARROWS else _struck_out(_ALL_LISTED, lowest(~arrows))
    for length in range(count(arrows), CASUAL_ARROWS, -1):
        dice, overlooked = below(dice, length)
        listed = _struck_out(listed, overlooked)
    a, b, c = slide_at(listed & 15), slide_at(listed >> 4 & 15), slide_at(listed >> 8 & 15)
    slides = Slide(
        _in_turn(a.lane, b.lane, c.lane),
        _in_turn(a.riding, b.riding, c.riding),
        _in_turn(a.up, b.up, c.up),
        _in_turn(a.down, b.down, c.down),
        _in_turn(a.entry, b.entry, c.entry),
        _in_turn(a.exit, b.exit, c.exit),
    )
    spare = tile_on(maze_in(state), SPARE_INDEX)
    tiles = _LISTED_ROTATIONS[spare] >> _FEW_RANKS & 15
    pushes = (1 << CASUAL_ARROWS * ROTATION_COUNT[spare]) - 1
    reach, ends = _walks(state, slides, tiles)
    near = push(goal, slides) & BOARD
    number, end = _nearest_walk(state, near, (reach,), (ends,), pushes, dice)
    arrow = listed >> 4 * (number % CASUAL_ARROWS) & 15
    return packed(arrow, ROTATION[spare, number // CASUAL_ARROWS], end, end)


@inlined
def _struck_out(listed: int, place: int) -> int:
    before = (1 << 4 * place) - 1
    return listed & before | listed >> 4 & ~before


@inlined
def _in_turn(first: int, second: int, third: int) -> Vector:
    return first & _FIRSTS | second & _SECONDS | third & _THIRDS


@subroutine
def _greedy_move(state: State, goal: int, arrows: int, dice: int) -> int:
    """Collect if a push allows, or else end nearest by rows plus columns. Ties fall at random."""
    maze = maze_in(state)
    spare, start = tile_on(maze, SPARE_INDEX), carry(state.pawns[state.mover], EVERY_SLIDE)
    # Most of each flood is the same for all rotations: what is reached without the new tile.
    closed = slid(maze, EVERY_SLIDE, 0)
    common = flood_each(closed, start)
    a = c = _flood_through(closed, ROTATION[spare, 0], common)
    b = d = _flood_through(closed, ROTATION[spare, 1], common)
    if ROTATION_COUNT[spare] > 2:
        c = _flood_through(closed, ROTATION[spare, 2], common)
        d = _flood_through(closed, ROTATION[spare, 3], common)
    free = end_squares(BOARD, start, carry(barred_for(state, state.mover), EVERY_SLIDE))
    reach, ends = (a, b, c, d), (a & free, b & free, c & free, d & free)
    near, pushes = push(goal, EVERY_SLIDE) & BOARD, pushes_at(maze, arrows)
    number, end = _nearest_walk(state, near, reach, ends, pushes, dice)
    arrow, tile = push_parts(maze, number)
    return packed(arrow, tile, end, end)


@inlined
def _flood_through(closed: Maze, tile: int, start: Vector) -> Bits:
    return flood_each(with_tile(closed, EVERY_SLIDE.entry, tile), start)


@inlined
def _walks(state: State, slide: Slide, tile: Bits) -> tuple[Bits, Bits]:
    """Where the mover can walk after a push, and where it may end."""
    start = carry(state.pawns[state.mover], slide)
    reach = flood_each(with_tile(pushed(maze_in(state), slide), slide.entry, tile), start)
    return reach, end_squares(reach, start, carry(barred_for(state, state.mover), slide))


@inlined
def _nearest_walk(
    state: State, near: Vector, reach: Regions, ends: Regions, pushes: int, dice: int
) -> tuple[int, int]:
    """One of `pushes`, and the end of its walk. `near` is the goal after each."""
    tied = _touching(reach, near) & pushes
    is_met, distance = tied != 0, 0
    while not tied:
        distance += 1
        near = near | BOARD if distance == _FARTHEST else neighbours(near)
        tied = _touching(ends, near) & pushes
    dice, number = _any_tied(reach if is_met else ends, near, tied, dice)
    own_ends = _of_push(ends, number)
    best = (_of_push(reach, number) if is_met else own_ends) & near[number % WIDTH]
    return number, _end_near(state, own_ends, best, is_met, dice)


@inlined
def _touching(regions: Regions, near: Vector) -> int:
    pushes = 0
    for part in range(len(regions)):
        pushes |= nonzero(regions[part] & near) << WIDTH * part
    return pushes


@inlined
def _of_push(regions: Regions, number: int) -> int:
    return regions[number // WIDTH][number % WIDTH]


@inlined
def _any_tied(regions: Regions, near: Vector, tied: int, dice: int) -> tuple[int, int]:
    """The next dice, and one of the `tied` pushes. Each move, not each push, is as likely."""
    if not tied & tied - 1:
        return dice, lowest(tied)
    moves, sums = near & 0, 0  # with 16 bits for each of the vectors
    for part in range(len(regions)):
        unless_tied = (~tied >> WIDTH * part >> _ELEMENTS & 1) << 3  # a shift that leaves nothing
        moves |= counts(regions[part] & near) >> unless_tied << 16 * part
    for element in range(WIDTH):
        sums += moves[element]
    dice, rank = below(dice, (sums + (sums >> 16) + (sums >> 32) + (sums >> 48)) & 0xFFFF)
    while True:
        number = lowest(tied)
        rank -= moves[_ELEMENT_OF[unsigned(number)]] >> _FIELD_OF[unsigned(number)] & 0xFFFF
        if rank < 0:
            return dice, number
        tied ^= 1 << number


@inlined
def _end_near(state: State, ends: int, near: int, is_met: bool, dice: int) -> int:
    """A random one of the `ends` that are nearest to `near`."""
    if state.walk_past and is_met and state.left[state.sides[state.mover]] == 1:
        near = state.homes[state.mover]  # the last card is taken on the way
    while not near & ends:
        near = neighbours(near)
    return any_bit(dice, near & ends)[1]


@subroutine
def _preparing_move(state: State, goal: int, arrows: int, dice: int, tries: int) -> int:
    """A random push and walk that leave `goal` one turn away; 0 if so many tries find none."""
    maze = maze_in(state)
    pushes = pushes_at(maze, arrows)
    for _ in range(min(tries, count(pushes))):
        dice, number = any_bit(dice, pushes)
        pushes ^= 1 << number
        arrow, tile = push_parts(maze, number)
        slide, following = slide_at(arrow), open_arrows(arrow, state.allow_reverse)
        after, start = slid(maze, slide, tile), carry(state.pawns[state.mover], slide)
        barred = carry(barred_for(state, state.mover), slide)
        ends = end_squares(flood(after, start), start, barred)
        ends &= squares_in_range(after, push(goal, slide), following, 0)
        if ends:
            end = any_bit(dice, ends)[1]
            return packed(arrow, tile, end, end)
    return 0


class Result(Struct):
    winner: int  # the seat whose turn ended the game, or NOBODY
    slides: int
    turns: Annotated[Ints, MOST_SEATS]  # this and the next two are by seat
    cards_left: Annotated[Ints, MOST_SEATS]
    idle: Annotated[Ints, MOST_SEATS]  # turns that collected nothing, with cards still in hand
    # The race, as it stands after each whole round and at the win. A side leads when it alone has
    # the fewest cards left, or has won, and it stays the leader until another one leads.
    behind: Annotated[Ints, MOST_SEATS]  # by side: the most cards it ever held beyond the fewest
    leader: int  # a side, or NOBODY
    lead_changes: int
    unfinished: bool


RESULT = dtype_of(Result)
Results = Any  # an array of them, whose columns the studies take by name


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
        relics = 0
        for relic in range(CARDS):
            relics |= 1 << deal[RELIC_INDEX, relic]
        state.unseen = relics & ~held_relics(state)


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
    level_works: Records | None,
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
            dice = dice_for(seed, first + game, result.slides)
            move = _move_of(work, level_works, state, bots[seat], dice)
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
def _note_standings(state: State, result: Result) -> None:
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
def _take_lead(result: Result, side: int) -> None:
    result.lead_changes += result.leader not in (NOBODY, side)
    result.leader = side


@kernel
def choose_move(
    work: Workspace,
    level_works: Records | None,
    states: States,
    bot: int,
    seed: int,
    game: int,
    turn: int,
) -> int:
    """The move that `play_games` makes on that turn of that game."""
    return _move_of(work, level_works, states[0], bot, dice_for(seed, game, turn))
