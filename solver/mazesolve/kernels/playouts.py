"""Solitaire with hidden cards: the shortest lines to the known ones, and playouts of what follows.

The odds of a place are a whole number up to `MOST_ODDS`. Bit k of it is stored at that place in
`odds[k]`, so that it rides with the tile.
"""

from typing import Annotated

import numpy as np

from mazesolve.kernels.ahead import (
    push_parts,
    pushes_at,
    pushes_to,
    squares_in_range,
    tiles_in_reach,
    wrapping_arrows,
)
from mazesolve.kernels.bitboard import (
    Maze,
    carry,
    flood,
    open_arrows,
    push,
    slid,
    slide_at,
)
from mazesolve.kernels.bits import Ints, count, lowest
from mazesolve.kernels.dealing import any_bit, dice_for
from mazesolve.kernels.jit import inlined, kernel, subroutine
from mazesolve.kernels.records import Records, Struct, dtype_of
from mazesolve.kernels.turn import (
    NOBODY,
    NUMBER_BITS,
    State,
    arrows_in,
    goal_of,
    make_slide,
    make_walk,
    maze_in,
    packed,
    passable_for,
    touched_squares,
    unpacked,
)

ODDS_BITS = 4
MOST_ODDS = (1 << ODDS_BITS) - 1
LONGEST_LINE = 6


class Solo(State):
    odds: Annotated[Ints, ODDS_BITS]


class _Search(Struct):
    """What stays put while games are copied."""

    no_wrap: int  # 1 if it is denied wrapping
    nodes: int  # a node is one flood, of one push or of all twelve
    dice: int


class _Option(Struct):
    """A way to begin."""

    line: Annotated[Ints, LONGEST_LINE]  # packed moves, and 0 after the last
    value: float
    total: float


SOLO, SEARCH, OPTION = dtype_of(Solo), dtype_of(_Search), dtype_of(_Option)


@subroutine
def slide_game(game: Solo, arrow: int, tile: int) -> None:
    make_slide(game, arrow, tile)
    slide = slide_at(arrow)
    for plane in range(ODDS_BITS):
        game.odds[plane] = push(game.odds[plane], slide)


@inlined
def arrows_for(search: _Search, game: Solo) -> int:
    return arrows_in(game) & ~(wrapping_arrows(game.pawns[0]) * int(search.no_wrap))


@inlined
def reach_of(search: _Search, game: Solo) -> int:
    """The tiles that are one turn away."""
    search.nodes += 2
    return tiles_in_reach(maze_in(game), game.pawns[0], arrows_for(search, game))


@subroutine
def _odds_on(game: Solo, places: int) -> int:
    """The odds that a hidden card shows a relic on any of `places`."""
    total = 0
    for bit in range(ODDS_BITS):
        total += count(places & game.unseen & game.odds[bit]) << bit
    return total


@inlined
def hidden_goals(game: Solo, known: int) -> int:
    """How many hidden cards may be collected next, beside the `known` goals."""
    left: int = game.left[0]
    return left - count(known) if game.free_order and left else int(known == 0)


@subroutine
def chance_to_meet(game: Solo, tiles: int) -> float:
    """The chance that a goal is among `tiles`."""
    known = goal_of(game, 0)
    if known & tiles:
        return 1.0
    missing = 1.0
    for _ in range(hidden_goals(game, known)):
        missing *= 1 - _odds_on(game, tiles) / max(1, _odds_on(game, -1))
    return 1 - missing


@subroutine
def drawn_card(game: Solo, fraction: float) -> int:
    """The relic that lies `fraction` of the way through the odds; 0 if none is unseen."""
    rest, relics = fraction * _odds_on(game, -1), game.unseen
    while relics:
        relic = 1 << lowest(relics)
        rest -= _odds_on(game, relic)
        if rest < 0:
            return relic
        relics ^= relic
    return 0


@inlined
def reveal(game: Solo, relic: int) -> None:
    """Make `relic`, an unseen one, the top card."""
    game.cards[0] |= relic
    game.unseen ^= relic
    for bit in range(NUMBER_BITS):
        game.numbers[bit] |= relic * (game.left[0] >> bit & 1)


@kernel
def blind_moves(searches: Records, games: Records, options: Records) -> int:
    """With no line to follow: write every move, valued by the relics that it reaches and nears."""
    search, root, game = searches[0], games[0], games[1]
    pushes, found = pushes_at(maze_in(root), arrows_for(search, root)), 0
    while pushes:
        arrow, tile = push_parts(maze_in(root), lowest(pushes))
        pushes &= pushes - 1
        games[1] = root
        slide_game(game, arrow, tile)
        ends = reach = flood(maze_in(game), game.pawns[0])
        while ends:
            end, ends = lowest(ends), ends & ends - 1
            game.pawns[0] = 1 << end
            now = chance_to_meet(game, touched_squares(reach, 1 << end, passable_for(game, 0)))
            options[found].line[0] = packed(arrow, tile, end, end)
            options[found].value = now + chance_to_meet(game, reach_of(search, game)) - 3
            found += 1
    return found


_TRIES = 6  # the pushes that a playout looks at


@subroutine
def quick_move(search: _Search, game: Solo, goal: int) -> int:
    """Meet the goal, or get within a turn of it, by the best of a few ways to."""
    maze = maze_in(game)
    legal = pushes_at(maze, arrows_for(search, game))
    meeting = legal & pushes_to(maze, game.pawns[0], goal)
    search.nodes += 4
    pushes, best, best_score = meeting or legal, 0, -1.0
    for _ in range(min(count(pushes), _TRIES)):
        search.dice, number = any_bit(search.dice, pushes)
        pushes ^= 1 << number
        arrow, tile = push_parts(maze, number)
        after = slid(maze, slide_at(arrow), tile)
        end, is_good = _walk(search, game, after, arrow, goal, meeting != 0)
        score = _next_card_share(game, after, arrow, end) if meeting else 1.0 * is_good
        if score > best_score:
            best, best_score = packed(arrow, tile, end, end), score
    return best


@inlined
def _walk(
    search: _Search, game: Solo, after: Maze, arrow: int, goal: int, meets: bool
) -> tuple[int, bool]:
    """Where to end after a push, and whether that is one turn from a goal that it can't meet."""
    slide = slide_at(arrow)
    ends, wanted = flood(after, carry(game.pawns[0], slide)), push(goal, slide)
    search.nodes += 3
    if not meets:
        arrows = open_arrows(arrow, game.allow_reverse)
        wanted = squares_in_range(after, wanted, arrows, search.no_wrap)
    search.dice, end = any_bit(search.dice, ends & wanted or ends)
    return end, ends & wanted != 0


@inlined
def _next_card_share(game: Solo, after: Maze, arrow: int, end: int) -> float:
    near = tiles_in_reach(after, 1 << end, open_arrows(arrow, game.allow_reverse))
    tiles = push(near, slide_at(arrow ^ 1))
    if game.left[0] <= 1:
        return 1.0 if tiles & game.homes[0] else 0.0
    return _odds_on(game, tiles) / max(1, _odds_on(game, -1))


# The multiples of an irrational number spread more evenly than random draws: one for each turn.
_STRIDES = np.sqrt([2, 3, 5, 7]) % 1
_GOLDEN = (5**0.5 - 1) / 2


@kernel
def play_out(
    searches: Records, games: Records, options: Records, turns: int, first: int, samples: int
) -> None:
    """Add to each option's total the values of `samples` playouts of `turns` turns after it."""
    search, game = searches[0], games[1]
    for sample in range(first, first + samples):
        for number in range(len(options)):
            games[1] = games[0]
            search.dice = dice_for(0, sample, 0)
            options[number].total += _playout(search, game, options[number].line, turns, sample)


@inlined
def _playout(search: _Search, game: Solo, line: Ints, turns: int, sample: int) -> float:
    """Minus the turns that meet no goal. Adding each one's chance takes most of the luck out."""
    value, step, turn = 0.0, 0, 0
    while game.finished_by == NOBODY:
        move = line[step] if step < LONGEST_LINE else 0
        step += move != 0
        if not move:
            value += chance_to_meet(game, reach_of(search, game)) - 1
            turn += 1
            if turn == turns:
                break
        goal = _drawn_goal(game, (sample + 0.5) * _STRIDES[turn])
        _play(search, game, move or quick_move(search, game, goal), goal)
    return value


@inlined
def _drawn_goal(game: Solo, fraction: float) -> int:
    """A card stays hidden until it is collected, and is drawn afresh for each turn."""
    goal = goal_of(game, 0)
    for card in range(hidden_goals(game, goal)):
        spot = fraction + card * _GOLDEN
        goal |= drawn_card(game, spot - int(spot))
    return goal


@inlined
def _play(search: _Search, game: Solo, move: int, goal: int) -> None:
    arrow, tile, end, card = unpacked(move)
    slide_game(game, arrow, tile)
    reach = flood(maze_in(game), game.pawns[0])
    met = push(goal, slide_at(arrow)) & touched_squares(reach, 1 << end, passable_for(game, 0))
    if met and not met & goal_of(game, 0):
        reveal(game, met & -met)
    make_walk(game, reach, end, card)
    search.nodes += 3


class _Step(Struct):
    slack: int  # the turns that may yet be wasted
    pushes: int  # those still to try
    push: int  # the one in hand,
    goals: int  # the goals still to try after it,
    wasted: int  # and where it may end without one, until that is tried


STEP = dtype_of(_Step)


@kernel
def shortest_lines(
    searches: Records, games: Records, steps: Records, goals: int, most_nodes: int, options: Records
) -> int:
    """Write shortest lines that meet `goals` goals, and count them. Exact, but may miss some.

    It never branches on where a wasted turn ends. Its pawn is then a set of squares, and the walks
    are recovered from the end of the line.
    """
    search, found = searches[0], 0
    for turns in range(goals, LONGEST_LINE + 1):
        steps[0].slack = turns - goals
        turn, is_new = 0, True
        while turn >= 0 and search.nodes < most_nodes and found < len(options):
            if turn == turns:
                _write_line(search, games, steps, turns, options[found])
                found, is_new = found + 1, False
            else:
                is_new = _next_child(search, games, steps, turn, is_new)
            turn += 1 if is_new else -1
        if found:
            break
    return found


@inlined
def _next_child(search: _Search, games: Records, steps: Records, turn: int, is_new: bool) -> bool:
    """Put the next way to play `turn` in the game after it, if there is one."""
    game, child, step = games[turn], games[turn + 1], steps[turn]
    if is_new:
        step.pushes = pushes_at(maze_in(game), arrows_for(search, game))
        step.goals = step.wasted = 0
        if not step.slack:
            step.pushes &= pushes_to(maze_in(game), game.pawns[0], goal_of(game, 0))
            search.nodes += 4
    is_next_push = not step.goals and not step.wasted
    if is_next_push:
        if not step.pushes:
            return False
        step.push, step.pushes = lowest(step.pushes), step.pushes & step.pushes - 1
    games[turn + 1] = game
    arrow, tile = push_parts(maze_in(game), step.push)
    slide_game(child, arrow, tile)
    reach = flood(maze_in(child), child.pawns[0])
    search.nodes += 1
    if is_next_push:
        step.goals = reach & goal_of(child, 0)
        step.wasted = reach & ~step.goals if step.slack else 0
    if step.goals:
        make_walk(child, reach, lowest(step.goals), lowest(step.goals))
        step.goals &= step.goals - 1
        steps[turn + 1].slack = step.slack
    else:
        child.pawns[0], step.wasted = step.wasted, 0
        steps[turn + 1].slack = step.slack - 1
    return True


@inlined
def _write_line(
    search: _Search, games: Records, steps: Records, turns: int, option: _Option
) -> None:
    last = games[turns]
    is_over = last.finished_by != NOBODY
    option.value = 0.0 if is_over else chance_to_meet(last, reach_of(search, last)) - 1
    ends = last.pawns[0]
    for turn in range(turns - 1, -1, -1):
        arrow, tile = push_parts(maze_in(games[turn]), steps[turn].push)
        end = lowest(ends)
        option.line[turn] = packed(arrow, tile, end, end)
        starts = carry(flood(maze_in(games[turn + 1]), 1 << end), slide_at(arrow ^ 1))
        ends = starts & games[turn].pawns[0]
