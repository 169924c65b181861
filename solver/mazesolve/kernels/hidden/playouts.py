"""Short playouts, with the hidden cards drawn at random.

Each turn adds its *chance* of meeting a goal times what that is worth, rather than whether it
did, which takes most of the luck out. Every option meets the same draws.
"""

import numpy as np

from mazesolve.kernels.bitboard import carry, flood, open_arrows, push, slid, slide_at
from mazesolve.kernels.bits import Ints, count
from mazesolve.kernels.bots.chance import any_bit, chance_of
from mazesolve.kernels.compiling import inlined, kernel, subroutine
from mazesolve.kernels.hidden.ahead import (
    push_parts,
    pushes_at,
    pushes_to,
    squares_in_range,
    tiles_in_reach,
)
from mazesolve.kernels.hidden.race import winning_chance
from mazesolve.kernels.hidden.world import (
    LONGEST_LINE,
    Mind,
    Records,
    World,
    arrows_for,
    chance_to_meet,
    drawn_card,
    hidden_goals,
    no_wrap_for,
    odds_on,
    reach_of,
    reveal,
    slide_world,
)
from mazesolve.kernels.state import (
    NOBODY,
    barred_for,
    goal_of,
    make_walk,
    maze_in,
    packed,
    unpacked,
)
from mazesolve.kernels.turn import end_squares, touched_squares

# The multiples of an irrational number spread more evenly than random draws: one for each turn.
_STRIDES = np.sqrt([2, 3, 5, 7, 11, 13, 17, 19, 23, 29, 31, 37, 41, 43, 47, 53]) % 1
_GOLDEN = (5**0.5 - 1) / 2


@kernel
def play_out(
    minds: Records, worlds: Records, options: Records, turns: int, first: int, samples: int
) -> None:
    """Add to each option's total the values of `samples` playouts of `turns` turns after it."""
    mind, world = minds[0], worlds[1]
    for sample in range(first, first + samples):
        for number in range(len(options)):
            worlds[1] = worlds[0]
            mind.chance = chance_of(0, sample, 0)
            options[number].total += _playout(mind, world, options[number].line, turns, sample)


@inlined
def _playout(mind: Mind, world: World, line: Ints, turns: int, sample: int) -> float:
    """Among rivals, the chance to win. Alone, minus the turns that meet no goal."""
    value, step, turn = 0.0, 0, 0
    while world.finished_by == NOBODY:
        seat = world.mover
        move = line[step] if step < LONGEST_LINE else 0
        step += move != 0
        if not move:
            if not turn and world.seats > 1:
                value = winning_chance(mind, world, NOBODY)
            value += _expected_gain(mind, world, seat)
            turn += 1
            if turn == turns:
                break
        goal = _drawn_goal(mind, world, seat, (sample + 0.5) * _STRIDES[turn])
        _play(mind, world, move or _quick_move(mind, world, goal), goal)
    return value if turn or world.seats == 1 else winning_chance(mind, world, NOBODY)


@inlined
def _is_ignored(mind: Mind, world: World, seat: int) -> bool:
    return bool(mind.no_block and world.sides[seat] != mind.side)


@inlined
def _expected_gain(mind: Mind, world: World, seat: int) -> float:
    if _is_ignored(mind, world, seat):
        return 0.0
    chance = chance_to_meet(world, seat, reach_of(mind, world, seat))
    if world.seats == 1:
        return chance - 1
    return chance * (winning_chance(mind, world, seat) - winning_chance(mind, world, NOBODY))


@inlined
def _drawn_goal(mind: Mind, world: World, seat: int, fraction: float) -> int:
    """A card stays hidden until it is collected, and is drawn afresh for each turn."""
    if _is_ignored(mind, world, seat):
        return 0
    side, goal = world.sides[seat], goal_of(world, seat)
    for card in range(hidden_goals(world, side, goal)):
        spot = fraction + card * _GOLDEN
        goal |= drawn_card(world, side, spot - int(spot))
    return goal


@inlined
def _play(mind: Mind, world: World, move: int, goal: int) -> None:
    arrow, tile, end, card = unpacked(move)
    seat = world.mover
    slide_world(world, arrow, tile)
    reach = flood(maze_in(world), world.pawns[seat])
    met = push(goal, slide_at(arrow)) & touched_squares(reach, 1 << end, barred_for(world, seat))
    if met and not met & goal_of(world, seat):
        reveal(world, world.sides[seat], met & -met)
    make_walk(world, reach, end, card)
    mind.nodes += 3


@subroutine
def _quick_move(mind: Mind, world: World, goal: int) -> int:
    """Meet the goal, or get within a turn of it. The thinking side compares a few ways to."""
    seat, maze = world.mover, maze_in(world)
    legal = pushes_at(maze, arrows_for(mind, world, seat))
    meeting = legal & pushes_to(maze, world.pawns[seat], goal)
    mind.nodes += 4
    is_careful = world.sides[seat] == mind.side
    pushes, best, best_score = meeting or legal, 0, -9.0
    for _ in range(min(count(pushes), int(mind.tune[4]))):
        mind.chance, number = any_bit(mind.chance, pushes)
        pushes ^= 1 << number
        arrow, tile = push_parts(maze, number)
        slide, arrows = slide_at(arrow), open_arrows(arrow, world.allow_reverse)
        after, start = slid(maze, slide, tile), carry(world.pawns[seat], slide)
        reach, target = flood(after, start), push(goal, slide)
        ends = end_squares(reach, start, carry(barred_for(world, seat), slide))
        mind.nodes += 3
        if meeting:
            good = ends & target
        else:
            good = ends & squares_in_range(after, target, arrows, no_wrap_for(mind, seat))
        mind.chance, end = any_bit(mind.chance, good or ends)
        score = 1.0 if meeting or good else 0.0
        if not is_careful and score:
            return packed(arrow, tile, end, end)
        if is_careful:
            back = slide_at(arrow ^ 1)
            if meeting:
                tiles = push(tiles_in_reach(after, 1 << end, arrows), back)
                score = _next_card_share(world, seat, tiles)
            rival = (seat + 1) % world.seats
            if rival != seat and not mind.no_block:
                tiles = push(tiles_in_reach(after, carry(world.pawns[rival], slide), arrows), back)
                score -= mind.tune[5] * chance_to_meet(world, rival, tiles)
                mind.nodes += 2
        if score > best_score:
            best, best_score = packed(arrow, tile, end, end), score
    return best


@inlined
def _next_card_share(world: World, seat: int, tiles: int) -> float:
    side = world.sides[seat]
    if world.left[side] <= 1:
        return 1.0 if tiles & world.homes[seat] else 0.0
    return odds_on(world, side, tiles) / max(1, odds_on(world, side, -1))
