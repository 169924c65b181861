"""Play with hidden cards: a first look at every move, then playouts of the best few.

The odds of a place are a whole number up to `MOST_ODDS`. Bit k of it is stored at that place in
`odds[row + k]`, so that it rides with the tile. One row is for any hidden card, and one for the top
card of the `suspect` side, whose last move has given something away.

Each side has a strength, which grows by one factor with every goal that it meets. Its chance is its
share of all the strength.

A player takes its card when it can, and otherwise gets ready to. So its relic was probably out of
reach before that move, and is probably one turn away now. No relic is ever ruled out.

It weighs what the move collects, the goals that it leaves within everyone else's reach, and the
share of the next player's pushes after which the mover's own goal is one turn away.

Each turn adds its *chance* of meeting a goal times what that is worth, rather than whether it
did, which takes most of the luck out. Every option meets the same draws.

A depth-first search that never branches on where a wasted turn ends. Its pawn is a set of squares,
and the walks are recovered from the end of the line.
"""

from typing import Any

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
    ALL_ARROWS,
    Maze,
    carry,
    flood,
    open_arrows,
    push,
    slid,
    slide_at,
)
from mazesolve.kernels.bits import Ints, count, lowest
from mazesolve.kernels.dealing import any_bit, chance_of
from mazesolve.kernels.jit import inlined, kernel, subroutine
from mazesolve.kernels.turn import (
    MOST_SEATS,
    NOBODY,
    NUMBER_BITS,
    STATE,
    arrows_in,
    barred_for,
    end_squares,
    goal_of,
    make_slide,
    make_walk,
    maze_in,
    packed,
    touched_squares,
    unpacked,
)

ODDS_BITS = 4
MOST_ODDS = (1 << ODDS_BITS) - 1
ANY_CARD, SUSPECTED_CARD = 0, ODDS_BITS
LONGEST_LINE = 6

WORLD = np.dtype(
    [
        *((name, STATE[name]) for name in STATE.names or ()),
        ("odds", np.int64, 2 * ODDS_BITS),
        ("suspect", np.int64),  # a side, or NOBODY
    ],
    align=True,
)

# What stays put while worlds are copied.
MIND = np.dtype(
    [
        ("seat", np.int64),  # the player who is thinking,
        ("side", np.int64),
        ("no_wrap", np.int64),  # 1 if it is denied wrapping,
        ("no_block", np.int64),  # or blocking
        ("strength", np.float64, 128),  # by the goals that a side has yet to meet
        ("nodes", np.int64),  # a node is one flood, of one slide or of all twelve
        ("chance", np.int64),
    ],
    align=True,
)

# A way to begin: packed moves of the thinking player, and 0 after the last.
OPTION = np.dtype(
    [("line", np.int64, LONGEST_LINE), ("value", np.float64), ("total", np.float64)], align=True
)

World = Any
Mind = Any
Records = Any  # an array of any of the three


@subroutine
def slide_world(world: World, arrow: int, tile: int) -> None:
    make_slide(world, arrow, tile)
    slide = slide_at(arrow)
    for plane in range(2 * ODDS_BITS):
        world.odds[plane] = push(world.odds[plane], slide)


@inlined
def no_wrap_for(mind: Mind, seat: int) -> int:
    denied: int = mind.no_wrap & (seat == mind.seat)
    return denied


@inlined
def arrows_for(mind: Mind, world: World, seat: int) -> int:
    """The arrows that `seat` could use if it were to move now."""
    return arrows_in(world) & ~(wrapping_arrows(world.pawns[seat]) * no_wrap_for(mind, seat))


@inlined
def reach_of(mind: Mind, world: World, seat: int) -> int:
    """The tiles that are one turn from `seat`."""
    mind.nodes += 2
    return tiles_in_reach(maze_in(world), world.pawns[seat], arrows_for(mind, world, seat))


@subroutine
def odds_on(world: World, side: int, places: int) -> int:
    """The odds that a hidden card of `side` shows a relic on any of `places`."""
    row = SUSPECTED_CARD if side == world.suspect else ANY_CARD
    total = 0
    for bit in range(ODDS_BITS):
        total += count(places & world.unseen & world.odds[row + bit]) << bit
    return total


@inlined
def hidden_goals(world: World, side: int, known: int) -> int:
    """How many hidden cards `side` may collect next, beside the `known` goals."""
    left: int = world.left[side]
    return left - count(known) if world.free_order and left else int(known == 0)


@subroutine
def chance_to_meet(world: World, seat: int, tiles: int) -> float:
    """The chance that a goal of `seat` is among `tiles`."""
    side, known = world.sides[seat], goal_of(world, seat)
    if known & tiles:
        return 1.0
    missing = 1.0
    for _ in range(hidden_goals(world, side, known)):
        missing *= 1 - odds_on(world, side, tiles) / max(1, odds_on(world, side, -1))
    return 1 - missing


@subroutine
def drawn_card(world: World, side: int, fraction: float) -> int:
    """The relic that lies `fraction` of the way through the odds; 0 if none is unseen."""
    rest, relics = fraction * odds_on(world, side, -1), world.unseen
    while relics:
        relic = 1 << lowest(relics)
        rest -= odds_on(world, side, relic)
        if rest < 0:
            return relic
        relics ^= relic
    return 0


@inlined
def reveal(world: World, side: int, relic: int) -> None:
    """Make `relic`, an unseen one, the top card of `side`."""
    world.cards[side] |= relic
    world.unseen ^= relic
    for bit in range(NUMBER_BITS):
        world.numbers[bit] |= relic * (world.left[side] >> bit & 1)
    if side == world.suspect:
        world.suspect = NOBODY


@subroutine
def winning_chance(mind: Mind, world: World, scorer: int) -> float:
    """The thinking side's chance, once the seat `scorer` has met its goal; NOBODY for as it is."""
    if world.finished_by != NOBODY:
        return 1.0 if world.sides[world.finished_by] == mind.side else 0.0
    own = everyone = 0.0
    for side in range(MOST_SEATS):
        if world.sides[side] != side:
            break  # the first seats hold the sides in order
        scoring = scorer != NOBODY and world.sides[scorer] == side
        goals = _goals_left(world, side, scorer if scoring else NOBODY)
        if scoring and not goals:
            return 1.0 if side == mind.side else 0.0
        everyone += mind.strength[goals]
        own += mind.strength[goals] if side == mind.side else 0.0
    return own / everyone


@inlined
def _goals_left(world: World, side: int, scorer: int) -> int:
    cards: int = world.left[side]
    homes = 0
    for seat in range(MOST_SEATS):
        is_there = not cards and (seat == scorer or world.pawns[seat] == world.homes[seat])
        homes += world.return_home and world.sides[seat] == side and not is_there
    return cards - (cards > 0 and scorer != NOBODY) + homes


_NOT_READY = 0.2  # the likelihood of a relic that is not one turn away, against one that is
_OVERLOOKED = 0.05  # how often a player misses its card
_CLOSED = 0  # a view doesn't say how the spare lay before it was pushed out


@inlined
def suspect_last_mover(mind: Mind, world: World, tables: Ints) -> None:
    """Fill in the odds on the suspect's card. The first row of `tables` is scratch."""
    seat = (world.mover + world.seats - 1) % world.seats
    done, undone = slide_at(world.last_arrow), slide_at(world.last_arrow ^ 1)
    maze_before = slid(maze_in(world), undone, _CLOSED)
    region, near = flood(maze_in(world), world.pawns[seat]), reach_of(mind, world, seat)
    for place in range(tables.shape[1]):
        tables[0, place] = 0
    starts = carry(region, undone)  # it walked from one of these
    while starts:
        missed = world.unseen & ~push(
            tiles_in_reach(maze_before, starts & -starts, ALL_ARROWS), done
        )
        starts &= starts - 1
        while missed:
            tables[0, lowest(missed)] += 1
            missed &= missed - 1
    relics = world.unseen
    while relics:
        place, relics = lowest(relics), relics & relics - 1
        likelihood = tables[0, place] / count(region) * (1.0 if near >> place & 1 else _NOT_READY)
        likelihood = _OVERLOOKED + (1 - _OVERLOOKED) * likelihood
        odds = max(1, int(odds_on(world, NOBODY, 1 << place) * likelihood + 0.5))
        for bit in range(ODDS_BITS):
            world.odds[SUSPECTED_CARD + bit] |= (min(odds, MOST_ODDS) >> bit & 1) << place


MOST_MOVES = 48 * 49 * 4  # pushes, end squares, and cards to choose from
WON = 2.0  # above any estimate
LOST = 1e-9  # the factor of a certain loss; not 0, so that a lost game still collects cards

_FADE = 0.5  # how much of what a player can reach now survives each slide before its turn

_ROOT, _SLID, _WALKED = range(3)  # in `worlds`
_IN_RANGE, _REACH = range(2)  # in `tables`: by square, and by seat


@kernel
def first_look(minds: Records, worlds: Records, tables: Ints, options: Records) -> int:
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


STEP = np.dtype(
    [
        ("slack", np.int64),  # the turns that may yet be wasted
        ("pushes", np.int64),  # those still to try
        ("push", np.int64),  # the one in hand,
        ("goals", np.int64),  # the goals still to try after it,
        ("wasted", np.int64),  # and where it may end without one, until that is tried
    ]
)


@kernel
def shortest_lines(
    minds: Records, worlds: Records, steps: Records, goals: int, most_nodes: int, options: Records
) -> int:
    """Write shortest lines that meet `goals` goals, and count them. Exact, but may miss some."""
    mind, found = minds[0], 0
    for turns in range(goals, LONGEST_LINE + 1):
        steps[0].slack = turns - goals
        turn, is_new = 0, True
        while turn >= 0 and mind.nodes < most_nodes and found < len(options):
            if turn == turns:
                _write_line(mind, worlds, steps, turns, options[found])
                found, is_new = found + 1, False
            else:
                is_new = _next_child(mind, worlds, steps, turn, is_new)
            turn += 1 if is_new else -1
        if found:
            break
    return found


@inlined
def _next_child(mind: Mind, worlds: Records, steps: Records, turn: int, is_new: bool) -> bool:
    """Put the next way to play `turn` in the world after it, if there is one."""
    world, child, step = worlds[turn], worlds[turn + 1], steps[turn]
    if is_new:
        step.pushes = pushes_at(maze_in(world), arrows_for(mind, world, 0))
        step.goals = step.wasted = 0
        if not step.slack:
            step.pushes &= pushes_to(maze_in(world), world.pawns[0], goal_of(world, 0))
            mind.nodes += 4
    is_next_push = not step.goals and not step.wasted
    if is_next_push:
        if not step.pushes:
            return False
        step.push, step.pushes = lowest(step.pushes), step.pushes & step.pushes - 1
    worlds[turn + 1] = world
    arrow, tile = push_parts(maze_in(world), step.push)
    slide_world(child, arrow, tile)
    reach = flood(maze_in(child), child.pawns[0])
    mind.nodes += 1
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
def _write_line(mind: Mind, worlds: Records, steps: Records, turns: int, option: Records) -> None:
    last = worlds[turns]
    is_over = last.finished_by != NOBODY
    option.value = 0.0 if is_over else chance_to_meet(last, 0, reach_of(mind, last, 0)) - 1
    ends = last.pawns[0]
    for turn in range(turns - 1, -1, -1):
        arrow, tile = push_parts(maze_in(worlds[turn]), steps[turn].push)
        end = lowest(ends)
        option.line[turn] = packed(arrow, tile, end, end)
        starts = carry(flood(maze_in(worlds[turn + 1]), 1 << end), slide_at(arrow ^ 1))
        ends = starts & worlds[turn].pawns[0]
