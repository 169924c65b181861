"""Short playouts, with the hidden cards drawn at random.

Each turn adds its *chance* of meeting a goal times what that is worth, rather than whether it
did, which takes most of the luck out. Every option meets the same draws.
"""

import numpy as np

from mazesolve.kernels.bitboard import flood, push, slide_at
from mazesolve.kernels.bits import Ints
from mazesolve.kernels.bots.chance import chance_of
from mazesolve.kernels.compiling import inlined, kernel
from mazesolve.kernels.hidden.policy import quick_move
from mazesolve.kernels.hidden.race import winning_chance
from mazesolve.kernels.hidden.world import (
    LONGEST_LINE,
    Mind,
    Records,
    World,
    chance_to_meet,
    drawn_card,
    hidden_goals,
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
    unpacked,
)
from mazesolve.kernels.turn import touched_squares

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
        _play(mind, world, move or quick_move(mind, world, goal), goal)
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
