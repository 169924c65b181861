"""Each side's chance to win after a move, by a small network that `make train` fits in self-play.

The inputs come in four blocks: the table, the push, the walk and the mover's goal. Moves that
share a block share its part of the hidden layer, which is the 64 lanes of one `Floats`. A move is
judged for many goals, so only the first `FEW` lanes see the last block.

The network corrects a plain race for the cards left. A *score* is the log of the mover's odds to
win, divided by what one card is worth, so its unit is a card.
"""

import math
from typing import Any

import numpy as np

from mazesolve.kernels.beliefs import (
    PUBLIC,
    World,
    odds_on,
    rivals_odds_on,
    sees_cards,
    share_read,
    unseen_odds,
)
from mazesolve.kernels.bitboard import (
    ALL_ARROWS,
    LOOSE,
    SPARE_INDEX,
    TILE_AFTER,
    carry,
    open_arrows,
    slide_at,
)
from mazesolve.kernels.bits import count, lowest
from mazesolve.kernels.floats import (
    FEW,
    LANES,
    Floats,
    few_in,
    floats_in,
    greater,
    nearly_exp,
    normalised,
    only,
    store_few,
    store_floats,
    total,
)
from mazesolve.kernels.jit import inlined, subroutine
from mazesolve.kernels.replies import Moves, row_of_move, row_of_other
from mazesolve.kernels.turn import MOST_SEATS, numbered, turns_to_win, unpacked, winning_ends
from mazesolve.kernels.vectors import WIDTH

# Where each block of inputs starts. The functions that fill them name the inputs.
_TABLE_SEATS, _SEAT_INPUTS, _PUSH_SEAT_INPUTS = 11, 7, 6
_PUSH = _TABLE_SEATS + MOST_SEATS * _SEAT_INPUTS
_PUSH_SEATS = _PUSH + 8
_WALK = _PUSH_SEATS + (MOST_SEATS - 1) * _PUSH_SEAT_INPUTS
GOAL = _WALK + 11
_OWN_GOAL = GOAL + 4  # those before it are of the pawn that next plays for the mover's side
INPUTS = _OWN_GOAL + 4
WEIGHT_ROWS = INPUTS + MOST_SEATS  # one for each input, then one for each side from the mover's on

WON = 100.0  # a score above any estimate
_CARD_WORTH = 1.7  # as a log of the odds, when each side is one turn from winning
_NEVER_QUITE = 1 - 1e-6  # so that lost positions still have an order

# How the next player is taken to choose its reply.
_LIKES_TO_TAKE, _LIKES_TO_BE_NEAR, _SPITE, _SPITE_AT_THE_END = 200.0, 6.0, 4.0, 3.0
# What the mover is taken to give away: it gets near its goal, and takes it if it can.
_TELLING, _PASSES_UP = 0.075, 0.03

# Much comes twice: for a move that takes no card, and for one that does.
JUDGE = np.dtype(
    [
        ("weights", np.float32, (WEIGHT_ROWS, LANES)),
        ("odds", np.float32, (MOST_SEATS, LANES)),  # on the goals, by turns after the mover
        ("fresh", np.float32, LANES),  # on a new card
        ("suspected", np.float32, (2, LANES)),  # the table's odds on the mover's goal
        ("unread", np.float32, LANES),  # those of rivals who don't read it, times their share
        ("liking", np.float32, (WIDTH, LANES)),  # by reply, and by the next player's goal
        ("liking_to_take", np.float32, (WIDTH, LANES)),  # the same where it can take; else 0
        ("shown", np.float32, (2, LANES)),  # `suspected`, once the move is seen
        ("by_place", np.float32, (2, _OWN_GOAL - GOAL, LANES)),  # inputs, were the goal there
        ("hidden", np.float32, (2 * 4, LANES)),  # the layer after each block
        ("likely", np.float32, (2, FEW)),  # this and the next two are by reply
        ("prepares", np.float32, FEW),  # it leaves its player's goal for the turn after
        ("follows_up", np.float32, FEW),  # it meets that goal, and a new card is then near
        ("inputs", np.float32, (2, INPUTS)),
        ("each", np.float32),  # one reply's share of them all
        ("read", np.float32),  # the chance that a rival reads the mover
        ("left", np.float64, (2, MOST_SEATS)),  # by side, from the mover's on
        ("race", np.float64, 2),  # the score by the cards alone
        ("any_goal", np.float64, 2),  # that, and what the lanes that see no goal add
        ("loss", np.float64),  # the chance that the next player wins at once
        ("has_push", np.int64),  # the push and the move whose blocks are in place
        ("has_move", np.int64, 2),
        ("card_worth", np.float64),
        ("knowing", np.int64),  # a view
        ("sides", np.int64),
        ("replies", np.int64),  # how many arrows are open after a slide
        ("ally", np.int64),  # turns until a partner plays; 0 without one
        ("no_block", np.bool_),  # it takes no notice of its rivals' goals
    ],
    align=True,
)
Judge = Any

DISTANCE = np.array(
    [[abs(a // 8 - b // 8) + abs(a % 8 - b % 8) for b in range(64)] for a in range(64)], np.float32
)
DISTANCE[SPARE_INDEX] = 5
_CENTRE = 27
_SIXTH = np.float32(1 / 6)


@subroutine
def take_view(judge: Judge, moves: Moves, world: World, view: int) -> None:
    """Get ready to score the `moves` of `world`, knowing what `view` knows."""
    judge.knowing, judge.replies = view, count(open_arrows(0, world.allow_reverse))
    judge.each = 1 / judge.replies
    judge.ally = 2 * (world.sides[world.mover ^ 2] == world.sides[world.mover])
    judge.sides = world.seats - judge.ally
    turns = 0
    for side in range(judge.sides):
        turns += world.left[side] + 1
    judge.card_worth = _CARD_WORTH / math.sqrt(turns / judge.sides)
    store_floats(judge.fresh, unseen_odds(world, view))
    for later in range(world.seats):
        heeded = later == judge.ally or not later or not judge.no_block
        seat = _seat(world, later)
        is_guessed = view == PUBLIC and later != 0 and later != judge.ally
        odds = rivals_odds_on(world, seat) if is_guessed else odds_on(world, view, seat)
        store_floats(judge.odds[later], odds * int(heeded))
    judge.read = share_read(world, world.mover)
    store_floats(judge.unread, unseen_odds(world, PUBLIC) * (1 - judge.read))
    store_floats(judge.suspected[0], _suspected_unless_taken(judge, moves, world))
    known = _next_goal(world, 0, PUBLIC)
    store_floats(
        judge.suspected[1], normalised(only(known, 1.0) if known else unseen_odds(world, PUBLIC))
    )
    judge.has_push = -1
    for unused in range(WIDTH, FEW):
        judge.prepares[unused] = judge.follows_up[unused] = 0
    for took in range(2):
        _add_table(judge, world, took)


@subroutine
def score(judge: Judge, moves: Moves, world: World, move: int, goal: int) -> float:
    """The score of a move, if the mover's goal is any of the places in `goal`."""
    met = moves.touched[move] & goal
    took = int(met != 0 and world.left[world.sides[world.mover]] > 0)
    if met and _is_last_goal(world, world.mover):
        return WON
    _add_move(judge, moves, world, move, took)
    goal = _next_goal(world, goal ^ met & -met, judge.knowing) if took else goal
    if not goal:
        _note_fresh_goal(judge, took)
    elif goal == world.homes[world.mover]:
        _note_goal(
            judge, moves, move, took, lowest(goal), lowest(world.homes[_seat(world, judge.ally)])
        )
    else:
        place = _likeliest(judge, took, goal)
        _note_goal(judge, moves, move, took, place, place)
    return _cards(judge, took)


@subroutine
def score_hidden(
    judge: Judge, moves: Moves, world: World, move: int, places: int, scores: Any
) -> None:
    """Put in `scores` the score of a move for each of `places`, as that of a hidden card."""
    met = moves.touched[move] & places
    store_floats(scores, only(met, score(judge, moves, world, move, met & -met) if met else 0.0))
    _add_move(judge, moves, world, move, 0)
    places ^= met
    while places:
        place, places = lowest(places), places & places - 1
        _note_goal(judge, moves, move, 0, place, place)
        scores[place] = _cards(judge, 0)


@subroutine
def chance_of_side(
    judge: Judge, moves: Moves, world: World, move: int, goal: int, side: int
) -> float:
    """The chance that `side` wins after a move."""
    cards, mover = score(judge, moves, world, move, goal), world.sides[world.mover]
    own = 1.0 if cards == WON else 1 / (1 + math.exp(-cards * judge.card_worth))
    if side == mover or cards == WON or judge.sides == 2:
        return own if side == mover else 1 - own
    took = int(moves.touched[move] & goal != 0 and world.left[mover] > 0)
    asked, its, everyone = (side - mover + judge.sides) % judge.sides, 0.0, 0.0
    for later in range(1, judge.sides):
        output = _move_output(judge, took, later) + _goal_output(judge, took, later)
        odds = math.exp((output - judge.left[took, later]) * judge.card_worth)
        its, everyone = its + odds * (later == asked), everyone + odds
    loss = judge.loss
    return float((1 - own - loss) * its / everyone + loss * (asked == 1))


@inlined
def _cards(judge: Judge, took: int) -> float:
    """The score, once all the inputs are noted."""
    hidden = few_in(judge.hidden[4 * took + 2])
    for number in range(GOAL, INPUTS):
        hidden += few_in(judge.weights[number]) * judge.inputs[took, number]
    store_few(judge.hidden[4 * took + 3], hidden)
    cards, loss = judge.any_goal[took] + _goal_output(judge, took, 0), judge.loss
    if loss:
        chance = (1 - loss) / (1 + math.exp(-cards * judge.card_worth))
        cards = math.log(chance / (1 - chance)) / judge.card_worth
    return float(cards)


@inlined
def _move_output(judge: Judge, took: int, later: int) -> float:
    hidden = greater(floats_in(judge.hidden[4 * took + 2]), 0.0)
    return total(only(-1 << FEW, hidden * floats_in(judge.weights[INPUTS + later])))


@inlined
def _goal_output(judge: Judge, took: int, later: int) -> float:
    hidden = greater(few_in(judge.hidden[4 * took + 3]), 0.0)
    return total(hidden * few_in(judge.weights[INPUTS + later]))


@subroutine
def _add_move(judge: Judge, moves: Moves, world: World, move: int, took: int) -> None:
    if judge.has_push != moves.push[move]:
        _add_push(judge, moves, world, move)
    if judge.has_move[took] != move:
        _add_walk(judge, moves, world, move, took)
        judge.any_goal[took] = judge.race[took] + _move_output(judge, took, 0)


@inlined
def _add_block(judge: Judge, took: int, block: int, first: int, last: int) -> None:
    hidden = floats_in(judge.hidden[4 * took + block - 1]) if block else only(0, 0.0)
    for number in range(first, last):
        hidden += floats_in(judge.weights[number]) * judge.inputs[took, number]
    store_floats(judge.hidden[4 * took + block], hidden)


@inlined
def _seat(world: World, later: int) -> int:
    seat: int = world.mover + later
    return seat if seat < world.seats else seat - int(world.seats)


@inlined
def _is_last_goal(world: World, seat: int) -> bool:
    side = world.sides[seat]
    return bool(turns_to_win(world, side) == 1 and (world.left[side] or winning_ends(world, seat)))


@subroutine
def _next_goal(world: World, other_goals: int, view: int) -> int:
    """The mover's goal once it has taken a card; 0 if `view` doesn't know it."""
    side = world.sides[world.mover]
    if world.left[side] <= 1:
        return int(world.homes[world.mover])
    if world.free_order:
        return other_goals
    return numbered(world, side, world.left[side] - 1) if sees_cards(world, view) else 0


@inlined
def _meets(world: World, odds: Floats) -> float:
    """The chance of a goal, from the odds on the tiles that will do."""
    return 1 - math.exp(-total(odds)) if world.free_order else total(odds)


@inlined
def _ally_row(judge: Judge, moves: Moves, move: int) -> int:
    """The row of the pawn that next plays for the mover's side."""
    return row_of_other(moves.push[move], judge.ally) if judge.ally else row_of_move(move)


@inlined
def _always(judge: Judge, ways: Floats) -> Floats:
    return greater(ways - (judge.replies - 1), 0.0)


@inlined
def _ever(ways: Floats) -> Floats:
    return 1 - greater(1 - ways, 0.0)


@inlined
def _telling(ways: Floats) -> Floats:
    """By place, how much a player who is after it would like a move that has these `ways`."""
    power = 1 + ways * _TELLING
    for _ in range(3):
        power = power * power
    return power


@inlined
def _suspected_unless_taken(judge: Judge, moves: Moves, world: World) -> Floats:
    """The table's odds on the mover's goal, for each unit of a move's `_telling`."""
    all_moves = only(0, 0.0)
    for move in range(moves.count):
        all_moves += _telling(floats_in(moves.ways[_ally_row(judge, moves, move)]))
    odds = odds_on(world, PUBLIC, world.mover) / all_moves
    return only(moves.takeable, odds * _PASSES_UP) + only(~moves.takeable, odds)


@inlined
def _add_table(judge: Judge, world: World, took: int) -> None:
    inputs, mover = judge.inputs[took], world.sides[world.mover]
    tees = world.north ^ world.east ^ world.south ^ world.west
    straights = ~(world.north ^ world.south) & ~tees
    inputs[0], inputs[1] = 1, took
    inputs[2], inputs[3], inputs[4] = world.share_tiles, world.free_order, not world.return_home
    inputs[5], inputs[6], inputs[7] = world.allow_reverse, world.walk_past, world.is_open
    inputs[8] = count(tees & LOOSE) / 12 - 0.5
    inputs[9] = count(straights & LOOSE) / 12 - 1
    inputs[10] = total(floats_in(world.relics)) / 24
    for later in range(world.seats):
        seat, at = _seat(world, later), _TABLE_SEATS + later * _SEAT_INPUTS
        left = world.left[world.sides[seat]] - took * (world.sides[seat] == mover)
        judge.left[took, later] = left
        turns = left + world.return_home
        inputs[at] = min(left, 16) / 6 - 1
        inputs[at + 1], inputs[at + 2], inputs[at + 3] = turns == 1, turns == 2, turns == 3
        is_other, odds = later > 0, normalised(floats_in(judge.odds[later]))
        inputs[at + 4] = is_other and not left and world.pawns[seat] == world.homes[seat]
        suspected = normalised(rivals_odds_on(world, seat))
        inputs[at + 5] = is_other * total(odds * suspected)  # exposed
        inputs[at + 6] = is_other * total(odds * odds)  # known to this view
    rivals = 0.0
    for later in range(1, judge.sides):
        rivals += math.exp(-judge.left[took, later] * judge.card_worth)
    judge.race[took] = -judge.left[took, 0] - math.log(rivals) / judge.card_worth
    _add_block(judge, took, 0, 0, _TABLE_SEATS + world.seats * _SEAT_INPUTS)


@inlined
def _add_push(judge: Judge, moves: Moves, world: World, move: int) -> None:
    inputs, number, arrow = judge.inputs[0], moves.push[move], unpacked(moves.code[move])[0]
    slide, each = slide_at(arrow), judge.each
    fresh, heeded = floats_in(judge.fresh) * int(not judge.no_block), 0 if judge.no_block else -1
    theirs, ways_soon = floats_in(judge.odds[1]), floats_in(moves.ways[row_of_other(number, 1)])
    now, ways_now = _weigh_replies(judge, moves, world, number, arrow)
    liked = judge.replies + ways_now * _LIKES_TO_TAKE + ways_soon * _LIKES_TO_BE_NEAR
    preparing = (ways_soon - ways_now) * (1 + _LIKES_TO_BE_NEAR) / liked  # if it bore no spite
    inputs[_PUSH] = can = _meets(world, only(now, theirs))
    inputs[_PUSH + 1] = _meets(world, theirs * ways_now * each)
    inputs[_PUSH + 2] = _meets(world, only(~now, theirs) * ways_soon * each)
    inputs[_PUSH + 3] = _meets(world, theirs * preparing)
    inputs[_PUSH + 4] = total(only(now, fresh))
    inputs[_PUSH + 5] = _meets(world, only(1 << slide.exit, theirs))  # its goal is pushed out
    north, south = world.north >> slide.exit & 1, world.south >> slide.exit & 1
    is_tee = north ^ south ^ (world.east ^ world.west) >> slide.exit & 1
    inputs[_PUSH + 6], inputs[_PUSH + 7] = is_tee, north == south and not is_tee  # the new spare
    for later in range(1, world.seats):
        at, odds = _PUSH_SEATS + (later - 1) * _PUSH_SEAT_INPUTS, floats_in(judge.odds[later])
        ways = floats_in(moves.ways[row_of_other(number, later)])
        inputs[at] = _meets(world, odds * ways * each)
        inputs[at + 1] = _meets(world, odds * _always(judge, ways))
        inputs[at + 2] = _meets(world, odds * _ever(ways))
        inputs[at + 3] = total(fresh * ways) * each
        inputs[at + 4] = total(fresh * _always(judge, ways))
        inputs[at + 5] = not carry(world.pawns[_seat(world, later)], slide) & LOOSE & heeded
    judge.loss = min(can, _NEVER_QUITE) * _is_last_goal(world, _seat(world, 1))

    last = _PUSH_SEATS + (world.seats - 1) * _PUSH_SEAT_INPUTS
    allys_goal = _PUSH_SEATS + (judge.ally - 1) * _PUSH_SEAT_INPUTS
    for at in range(_PUSH, last):  # after a card is taken, a partner's goal is in the last block
        judge.inputs[1, at] = 0 if judge.ally and 0 <= at - allys_goal < 3 else inputs[at]
    for took in range(2):
        _add_block(judge, took, 1, _PUSH, last)
        judge.has_move[took] = -1
    judge.has_push = number


@inlined
def _weigh_replies(
    judge: Judge, moves: Moves, world: World, number: int, arrow: int
) -> tuple[int, Floats]:
    """What each reply to a push does for its player. Returns where any walks, and how many do."""
    theirs, heeded = floats_in(judge.odds[1]), 0 if judge.no_block else -1
    replies, now, ways = open_arrows(arrow, world.allow_reverse), 0, only(0, 0.0)
    for reply in range(WIDTH):
        walk, near = moves.walks[number, reply], moves.near[row_of_other(number, 1), reply]
        now, ways = now | walk, ways + only(walk, 1.0)
        liking = only(walk & heeded, _LIKES_TO_TAKE) + only(near & heeded, _LIKES_TO_BE_NEAR)
        store_floats(judge.liking[reply], liking + (replies >> reply & 1))
        store_floats(judge.liking_to_take[reply], only(walk, floats_in(judge.liking[reply])))
        judge.prepares[reply] = _meets(world, only(near & ~walk, theirs))
        fresh_near = total(only(near, floats_in(judge.fresh)))
        judge.follows_up[reply] = _meets(world, only(walk, theirs)) * fresh_near
    return now, ways


@inlined
def _add_walk(judge: Judge, moves: Moves, world: World, move: int, took: int) -> None:
    inputs, end = judge.inputs[took], unpacked(moves.code[move])[2]
    row, shown = _ally_row(judge, moves, move), floats_in(judge.suspected[took])
    if not took:
        shown = normalised(shown * _telling(floats_in(moves.ways[row])))
        shown = shown * judge.read + floats_in(judge.unread)
    store_floats(judge.shown[took], shown)
    inputs[_WALK] = _guess_reply(judge, moves, world, move, took)  # it takes its card
    _lay_by_place(judge, moves, move, took)
    ways, fresh = floats_in(moves.ways[row_of_move(move)]), floats_in(judge.fresh)
    likely, chances = few_in(judge.likely[took]), floats_in(judge.by_place[took, 0])
    inputs[_WALK + 1] = total(fresh * ways) * judge.each
    inputs[_WALK + 2] = total(fresh * _always(judge, ways))
    inputs[_WALK + 3] = not LOOSE >> end & 1
    inputs[_WALK + 4] = world.homes[world.mover] >> end & 1
    inputs[_WALK + 5] = DISTANCE[_CENTRE, end] / 3 - 1
    inputs[_WALK + 6] = total(shown * shown)
    inputs[_WALK + 7] = total(likely * few_in(judge.prepares))
    inputs[_WALK + 8] = total(likely * few_in(judge.follows_up))
    inputs[_WALK + 9], inputs[_WALK + 10] = total(fresh * chances), total(shown * chances)
    judge.has_move[took] = move
    _add_block(judge, took, 2, _WALK, GOAL)


@inlined
def _guess_reply(judge: Judge, moves: Moves, world: World, move: int, took: int) -> float:
    """Fill in how `likely` each reply is. Returns the chance that it meets its player's goal."""
    row, shown, likely = (
        _ally_row(judge, moves, move),
        floats_in(judge.shown[took]),
        judge.likely[took],
    )
    is_near_win = judge.left[took, 0] + world.return_home <= 1
    spite = _SPITE * (_SPITE_AT_THE_END if is_near_win else 1 / (judge.sides - 1))
    for reply in range(WIDTH):
        likely[reply] = total(only(moves.near[row, reply], shown))
    store_few(likely, nearly_exp(only(ALL_ARROWS, few_in(likely)) * -spite))
    liked = taking = only(0, 0.0)
    for reply in range(WIDTH):
        liked += floats_in(judge.liking[reply]) * likely[reply]
        taking += floats_in(judge.liking_to_take[reply]) * likely[reply]
    odds = floats_in(judge.odds[1])
    weights = normalised(odds + 1e-9) / liked
    for reply in range(WIDTH):
        likely[reply] *= total(floats_in(judge.liking[reply]) * weights)
    return _meets(world, odds * taking / liked)


@inlined
def _lay_by_place(judge: Judge, moves: Moves, move: int, took: int) -> None:
    """How the replies leave each place one turn away: likely, often, always and ever."""
    row, rows = _ally_row(judge, moves, move), judge.by_place[took]
    chances = only(0, 0.0)
    for reply in range(WIDTH):
        chances += only(moves.near[row, reply], judge.likely[took, reply])
    ways = floats_in(moves.ways[row])
    store_floats(rows[0], chances)
    store_floats(rows[1], ways * judge.each)
    store_floats(rows[2], _always(judge, ways))
    store_floats(rows[3], _ever(ways))


@inlined
def _likeliest(judge: Judge, took: int, places: int) -> int:
    """Of several goals, the one that is most often near stands for all."""
    best, chances = lowest(places), judge.by_place[took, 0]
    while places:
        place, places = lowest(places), places & places - 1
        if chances[place] > chances[best]:
            best = place
    return best


@inlined
def _note_goal(judge: Judge, moves: Moves, move: int, took: int, place: int, allys: int) -> None:
    """The mover's goal after the move is at `place`. Only a partner's home is elsewhere."""
    inputs, (arrow, _, end, _) = judge.inputs[took], unpacked(moves.code[move])
    for number in range(_OWN_GOAL - GOAL):
        inputs[GOAL + number] = judge.by_place[took, number, allys]
    inputs[_OWN_GOAL] = moves.ways[row_of_move(move), place] * judge.each
    inputs[_OWN_GOAL + 1] = DISTANCE[TILE_AFTER[arrow, place], end] * _SIXTH
    inputs[_OWN_GOAL + 2] = judge.shown[took, place]
    inputs[_OWN_GOAL + 3] = ~LOOSE >> place & 1


@inlined
def _note_fresh_goal(judge: Judge, took: int) -> None:
    """For a card that the mover has yet to turn up."""
    inputs, fresh = judge.inputs[took], floats_in(judge.fresh)
    for number in range(_OWN_GOAL - GOAL):
        inputs[GOAL + number] = total(fresh * floats_in(judge.by_place[took, number]))
    inputs[_OWN_GOAL], inputs[_OWN_GOAL + 1] = inputs[_WALK + 1], 0
    inputs[_OWN_GOAL + 2], inputs[_OWN_GOAL + 3] = 0, total(only(~LOOSE, fresh))
