"""How the players of a playout move: fast, and well enough to stand for real ones."""

from mazesolve.kernels.ahead import (
    push_parts,
    pushes_at,
    pushes_to,
    squares_in_range,
    tiles_in_reach,
)
from mazesolve.kernels.bitboard import Maze, carry, flood, open_arrows, push, slid, slide_at
from mazesolve.kernels.bits import count
from mazesolve.kernels.bots.chance import any_bit
from mazesolve.kernels.compiling import inlined, subroutine
from mazesolve.kernels.hidden.world import (
    Mind,
    World,
    arrows_for,
    chance_to_meet,
    no_wrap_for,
    odds_on,
)
from mazesolve.kernels.state import barred_for, maze_in, packed
from mazesolve.kernels.turn import end_squares

_TRIES = 6  # the pushes that a player looks at
_BELOW_ANY_SCORE = -2.0


@subroutine
def quick_move(mind: Mind, world: World, goal: int) -> int:
    """Meet the goal, or get within a turn of it. The thinking side compares a few ways to."""
    seat, maze = world.mover, maze_in(world)
    legal = pushes_at(maze, arrows_for(mind, world, seat))
    meeting = legal & pushes_to(maze, world.pawns[seat], goal)
    mind.nodes += 4
    pushes, best, best_score = meeting or legal, 0, _BELOW_ANY_SCORE
    for _ in range(min(count(pushes), _TRIES)):
        mind.chance, number = any_bit(mind.chance, pushes)
        pushes ^= 1 << number
        arrow, tile = push_parts(maze, number)
        after = slid(maze, slide_at(arrow), tile)
        end, is_good = _walk(mind, world, after, arrow, goal, meeting != 0)
        score = 1.0 if is_good else 0.0
        if world.sides[seat] == mind.side:
            score = _next_card_share(world, after, arrow, end) if meeting else score
            score -= _rival_chance(mind, world, after, arrow)
        elif is_good:
            return packed(arrow, tile, end, end)
        if score > best_score:
            best, best_score = packed(arrow, tile, end, end), score
    return best


@inlined
def _walk(
    mind: Mind, world: World, after: Maze, arrow: int, goal: int, meets: bool
) -> tuple[int, bool]:
    """Where to end after a push, and whether that meets the goal or is one turn from it."""
    seat, slide = world.mover, slide_at(arrow)
    start, wanted = carry(world.pawns[seat], slide), push(goal, slide)
    ends = end_squares(flood(after, start), start, carry(barred_for(world, seat), slide))
    mind.nodes += 3
    if not meets:
        arrows = open_arrows(arrow, world.allow_reverse)
        wanted = squares_in_range(after, wanted, arrows, no_wrap_for(mind, seat))
    mind.chance, end = any_bit(mind.chance, ends & wanted or ends)
    return end, meets or ends & wanted != 0


@inlined
def _near(world: World, after: Maze, arrow: int, pawn: int) -> int:
    """The tiles that are one turn from `pawn` after a push, by their places before it."""
    tiles = tiles_in_reach(after, pawn, open_arrows(arrow, world.allow_reverse))
    near: int = push(tiles, slide_at(arrow ^ 1))
    return near


@inlined
def _next_card_share(world: World, after: Maze, arrow: int, end: int) -> float:
    side, tiles = world.sides[world.mover], _near(world, after, arrow, 1 << end)
    if world.left[side] <= 1:
        return 1.0 if tiles & world.homes[world.mover] else 0.0
    return odds_on(world, side, tiles) / max(1, odds_on(world, side, -1))


@inlined
def _rival_chance(mind: Mind, world: World, after: Maze, arrow: int) -> float:
    """The chance that the next player can meet its goal."""
    rival = (world.mover + 1) % world.seats
    if rival == world.mover or mind.no_block:
        return 0.0
    mind.nodes += 2
    tiles = _near(world, after, arrow, carry(world.pawns[rival], slide_at(arrow)))
    return chance_to_meet(world, rival, tiles)
