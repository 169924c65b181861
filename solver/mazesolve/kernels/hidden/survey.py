"""The first look: an estimate of the chance to win after each legal move, with no sampling.

It weighs what the move collects, the goals that it leaves within everyone else's reach, and the
share of the next player's pushes after which the mover's own goal is one turn away.
"""

from mazesolve.kernels.ahead import push_parts, pushes_at, squares_in_range, tiles_in_reach
from mazesolve.kernels.bitboard import carry, flood, open_arrows, push, slid, slide_at
from mazesolve.kernels.bits import Ints, count, lowest
from mazesolve.kernels.compiling import inlined, kernel
from mazesolve.kernels.hidden.race import winning_chance
from mazesolve.kernels.hidden.suspicion import suspect_last_mover
from mazesolve.kernels.hidden.world import (
    Mind,
    Records,
    World,
    arrows_for,
    chance_to_meet,
    hidden_goals,
    reach_of,
    slide_world,
)
from mazesolve.kernels.state import (
    NOBODY,
    arrows_in,
    barred_for,
    goal_of,
    make_walk,
    maze_in,
    packed,
)
from mazesolve.kernels.turn import end_squares, touched_squares

MOST_MOVES = 48 * 49 * 4  # pushes, end squares, and cards to choose from
WON = 2.0  # above any estimate
LOST = 1e-9  # the factor of a certain loss; not 0, so that a lost game still collects cards

_FADE = 0.5  # how much of what a player can reach now survives each slide before its turn

_ROOT, _SLID, _WALKED = range(3)  # in `worlds`
_IN_RANGE, _REACH = range(2)  # in `tables`: by square, and by seat


@kernel
def survey_moves(minds: Records, worlds: Records, tables: Ints, options: Records) -> int:
    """Write the legal moves of the first of `worlds`, with values. Returns how many there are."""
    mind, root, middle = minds[0], worlds[_ROOT], worlds[_SLID]
    if root.suspect != NOBODY:
        suspect_last_mover(mind, root, tables)
    pushes, found = pushes_at(maze_in(root), arrows_for(mind, root, mind.seat)), 0
    while pushes:
        arrow, tile = push_parts(maze_in(root), lowest(pushes))
        pushes &= pushes - 1
        worlds[_SLID] = root
        slide_world(middle, arrow, tile)
        _tabulate(mind, middle, tables)
        start, barred = middle.pawns[mind.seat], barred_for(middle, mind.seat)
        reach = flood(maze_in(middle), start)
        ends = end_squares(reach, start, barred)
        while ends:
            end, ends = lowest(ends), ends & ends - 1
            touched = touched_squares(reach, 1 << end, barred)
            cards = touched & goal_of(middle, mind.seat) or 1 << end
            while cards:
                card, cards = lowest(cards), cards & cards - 1
                worlds[_WALKED] = middle
                make_walk(worlds[_WALKED], reach, end, card)
                options[found].line[0] = packed(arrow, tile, end, card)
                options[found].value = _value(mind, middle, worlds[_WALKED], touched, tables)
                found += 1
    return found


@inlined
def _replies(world: World) -> int:
    """The pushes that may come before the thinking player moves again."""
    return pushes_at(maze_in(world), arrows_in(world)) if world.seats > 1 else 0


@inlined
def _tabulate(mind: Mind, middle: World, tables: Ints) -> None:
    """What every walk after this push shares."""
    for seat in range(middle.seats):
        tables[_REACH, seat] = 0 if seat == mind.seat else reach_of(mind, middle, seat)
    for square in range(tables.shape[1]):
        tables[_IN_RANGE, square] = 0
    maze, goal, replies = maze_in(middle), goal_of(middle, mind.seat), _replies(middle)
    while goal and replies:
        arrow, tile = push_parts(maze, lowest(replies))
        replies &= replies - 1
        slide, arrows = slide_at(arrow), open_arrows(arrow, middle.allow_reverse)
        squares = squares_in_range(slid(maze, slide, tile), push(goal, slide), arrows, mind.no_wrap)
        squares = carry(squares, slide_at(arrow ^ 1))
        mind.nodes += 3
        while squares:
            tables[_IN_RANGE, lowest(squares)] += 1
            squares &= squares - 1


@inlined
def _value(mind: Mind, middle: World, world: World, touched: int, tables: Ints) -> float:
    if world.finished_by != NOBODY:
        return WON
    now = winning_chance(mind, world, NOBODY)
    own_gain = winning_chance(mind, world, mind.seat) / now - 1 if world.seats > 1 else 1.0
    value, weight = now, 1.0
    if world.left[mind.side] == middle.left[mind.side] > 0:  # it may have collected unawares
        value *= 1 + chance_to_meet(middle, mind.seat, touched) * own_gain
    for turn in range(1, world.seats):
        seat = (mind.seat + turn) % world.seats
        if not mind.no_block or world.sides[seat] == mind.side:
            gain = winning_chance(mind, world, seat) / now - 1
            value *= max(
                LOST, 1 + weight * chance_to_meet(world, seat, tables[_REACH, seat]) * gain
            )
        weight *= _FADE
    return value * (1 + _next_chance(mind, middle, world, tables) * own_gain)


@inlined
def _next_chance(mind: Mind, middle: World, world: World, tables: Ints) -> float:
    """The chance that the mover meets a goal on its next turn, after a random push in between."""
    maze, pawn, replies = maze_in(world), world.pawns[mind.seat], _replies(world)
    if not replies:
        return chance_to_meet(world, mind.seat, reach_of(mind, world, mind.seat))
    goal, total, pushes = goal_of(world, mind.seat), 0.0, count(replies)
    if goal == goal_of(middle, mind.seat) and not hidden_goals(world, mind.side, goal):
        return float(tables[_IN_RANGE, lowest(pawn)] / pushes)
    while replies:
        arrow, tile = push_parts(maze, lowest(replies))
        replies &= replies - 1
        slide, arrows = slide_at(arrow), open_arrows(arrow, world.allow_reverse)
        reach = tiles_in_reach(slid(maze, slide, tile), carry(pawn, slide), arrows)
        total += chance_to_meet(world, mind.seat, push(reach, slide_at(arrow ^ 1)))
        mind.nodes += 3
    return total / pushes
