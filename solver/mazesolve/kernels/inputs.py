"""What the network is told about the position after a move. The classes below name every input.

The inputs come in blocks, so that moves which share a block share the work: the table, the push,
the walk and the mover's goal. They are facts about the replies, and say nothing of which reply a
player would choose. The network learns that from the traits.

A tile is *near* a pawn if the pawn could push and walk to it in one turn. A *share* is of the
replies, which are the arrows open to the next player. Whatever speaks of a hidden card is a mean
over the viewer's odds on it. A player's *following* goal is the one after its goal: a card that is
yet to be turned up, or its home.
"""

import math
from typing import Annotated, NamedTuple

import numpy as np

from mazesolve.kernels.beliefs import (
    PRIVATE,
    PUBLIC,
    UNREAD,
    World,
    apart_from,
    cards_left,
    fresh_odds,
    goal_with,
    is_last_goal,
    known_goal,
    odds_on,
    seat_after,
)
from mazesolve.kernels.bitboard import (
    BOARD,
    LOOSE,
    TILE_AFTER,
    carry,
    open_arrows,
    slide_at,
    tile_on,
)
from mazesolve.kernels.bits import Ints, count, lowest
from mazesolve.kernels.constants import (
    ASSUMED_OWN_LEVEL,
    ASSUMED_RIVAL_LEVEL,
    BLOCKING_SHARPNESS,
    CARD_WORTH,
)
from mazesolve.kernels.floats import (
    FEW,
    LANES,
    Floats,
    few_in,
    floats_in,
    greater,
    highest,
    nearly_exp,
    normalised,
    only,
    store_few,
    store_floats,
    store_numbers,
    total,
    totals_at,
)
from mazesolve.kernels.jit import inlined, subroutine
from mazesolve.kernels.listing import MoveList
from mazesolve.kernels.records import Float32s, Struct
from mazesolve.kernels.replies import Replies, row_of_move, row_of_other
from mazesolve.kernels.traits import KINDS, TRAIT_COUNT, Traits, noticed, traits_in
from mazesolve.kernels.turn import MOST_SEATS, State, maze_in, turns_to_win, unpacked
from mazesolve.kernels.vectors import WIDTH


class TableInputs(NamedTuple):
    one: float  # the first layer's bias
    took: float  # the move took a card
    knows_goal: float  # the viewer knows the mover's goal
    is_open: float  # the cards lie face up
    share_tiles: float
    free_order: float
    return_home: float
    allow_reverse: float
    walk_past: float
    openness: float  # how many more open sides the tiles have than those of the printed game
    straights: float  # how many of the loose tiles run straight through
    relics: float  # how many have not been collected


class SeatInputs(NamedTuple):
    """For each seat, from the mover's on. Its traits follow."""

    cards: float  # left after the move
    one_turn: float  # the fewest turns in which it can win are one,
    two_turns: float  # or two,
    three_turns: float  # or three
    waits_at_home: float  # for its partner
    known: float  # how sure the viewer is of its goal
    exposed: float  # the table's odds on the goal that the viewer believes in
    doubt: float  # about its traits
    cards_to_see: float  # a trait counts for more while many cards are left
    cards_to_plan: float
    cards_to_foresee: float


class PushInputs(NamedTuple):
    """About the next player, after the mover's push."""

    can_meet: float  # some reply meets its goal
    notices: float  # and it notices that reply
    meeting_share: float
    can_prepare: float  # no reply meets its goal, but some reply and walk leave it near
    preparing_share: float
    follows_up: float  # it meets its goal, and the following one is then near
    can_meet_following: float
    goal_pushed_out: float
    spare_sides: float  # how many open sides its spare has
    spare_is_straight: float


class PawnInputs(NamedTuple):
    """For each other seat: how the replies leave its pawn. A partner's goal is left out here."""

    near_share: float  # its goal is near
    always_near: float
    ever_near: float
    following_near_share: float
    following_always_near: float
    on_fixed_tile: float
    distance: float  # from its goal, in rows plus columns
    goal_is_fixed: float
    mobility: float  # how many of all the tiles are near


class WalkInputs(NamedTuple):
    """The *suspected* goal is what the next player takes the mover's goal to be."""

    following_near_share: float
    following_always_near: float
    mobility: float
    on_fixed_tile: float
    at_home: float
    off_centre: float
    suspicion: float  # how sure the next player is of the suspected goal
    suspected_share: float  # the replies leave the suspected goal near: on average,
    suspected_if_meeting: float  # if they meet their own goal,
    suspected_if_preparing: float  # if they prepare for it,
    suspected_if_blocking: float  # and if they block
    blocking_meets: float  # a reply that blocks also meets its player's goal,
    blocking_prepares: float  # or prepares for it


class GoalInputs(NamedTuple):
    """For each place, were the mover's goal there after the move.

    The first `_SIDES_INPUTS` say how the replies leave it near the pawn that next plays for the
    mover's side, which in a team is the partner's.
    """

    near_share: Floats
    near_share_squared: Floats  # for when more replies follow
    always_near: Floats
    ever_near: Floats
    near_if_meeting: Floats  # after a reply that meets its player's goal
    near_if_preparing: Floats
    near_if_blocking: Floats
    own_near_share: Floats  # for the mover's own pawn
    distance: Floats  # in rows plus columns
    suspected: Floats  # the next player's odds on it
    is_fixed: Floats
    is_pushed_out: Floats


_SIDES_INPUTS = GoalInputs._fields.index("own_near_share")
GOAL_INPUTS = len(GoalInputs._fields)
_SEAT_INPUTS, _PAWN_INPUTS = len(SeatInputs._fields), len(PawnInputs._fields)

# Where each block starts, among the inputs of the first layer.
SEATS_AT = len(TableInputs._fields)
PER_SEAT = _SEAT_INPUTS + TRAIT_COUNT
PUSH_AT = SEATS_AT + MOST_SEATS * PER_SEAT
PAWNS_AT = PUSH_AT + len(PushInputs._fields)
WALK_AT = PAWNS_AT + (MOST_SEATS - 1) * _PAWN_INPUTS
INPUT_COUNT = WALK_AT + len(WalkInputs._fields)


class Viewpoint(Struct):
    """A world as one viewer sees it, and the inputs of the move in hand."""

    odds: Annotated[Float32s, MOST_SEATS, LANES]  # on each rival's goal, by turns after the mover
    own: Annotated[Float32s, LANES]  # on the mover's
    fresh: Annotated[Float32s, LANES]  # on a card that is yet to be turned up
    # On each following goal, by turns after the mover, and by whether the mover has taken a card.
    following: Annotated[Float32s, MOST_SEATS, 2, LANES]
    public: Annotated[Float32s, 2, LANES]  # the next player's on the mover's two goals
    unread: Annotated[Float32s, LANES]  # the odds of a rival who doesn't read the moves
    by_place: Annotated[Float32s, GOAL_INPUTS, LANES]
    # By reply to the push in hand: the chance that it meets its player's goal, or prepares for it,
    meets: Annotated[Float32s, FEW]
    prepares: Annotated[Float32s, FEW]
    # and the chance that it is chosen for that, by a player who picks any such reply.
    meeting: Annotated[Float32s, FEW]
    preparing: Annotated[Float32s, FEW]
    blocking: Annotated[Float32s, FEW]  # the chance that one who only blocks chooses it
    inputs: Annotated[Float32s, INPUT_COUNT]
    traits: Annotated[Float32s, MOST_SEATS, TRAIT_COUNT]  # by turns after the mover
    share_read: float  # of its turns, on how many the next player reads the mover
    card_worth: float  # as a log of the odds
    loss: float  # the chance that the next player wins at once, after the push in hand
    viewer: int
    sides: int
    partner: int  # turns until the mover's partner plays; 0 without one
    reply_count: int
    ignores_rivals: bool  # it takes no notice of their goals, and so never blocks


def _coordinates_after() -> tuple[Float32s, Float32s]:
    """By arrow and place: the row and the column of its tile after the push.

    The tile that is pushed out lies just beyond the edge.
    """
    after = TILE_AFTER.astype(np.float32)
    rows, columns = after // 8, after % 8
    for arrow in range(WIDTH):
        (row, column), entry = divmod(slide_at(arrow).exit, 8), slide_at(arrow).entry
        rows[arrow, 8 * row + column] = row + np.sign(row - entry // 8)
        columns[arrow, 8 * row + column] = column + np.sign(column - entry % 8)
    return rows, columns


_ROW_AFTER, _COLUMN_AFTER = _coordinates_after()
_TILES, _PRINTED_SIDES = 50, 118  # the open sides of all the tiles


@inlined
def distances(arrow: int, square: int) -> Floats:
    """By place: the rows plus columns from `square` to the tile that is there, after a push."""
    rows = floats_in(_ROW_AFTER[arrow]) - (square >> 3)
    columns = floats_in(_COLUMN_AFTER[arrow]) - (square & 7)
    return greater(rows, 0 - rows) + greater(columns, 0 - columns)


@subroutine
def take_view(view: Viewpoint, world: World, viewer: int) -> None:
    state = world.state
    view.viewer, view.reply_count = viewer, count(open_arrows(0, state.allow_reverse))
    view.partner = 2 * (state.sides[state.mover ^ 2] == state.sides[state.mover])
    view.sides = state.seats - view.partner
    turns = 0
    for side in range(view.sides):
        turns += state.left[side] + 1
    view.card_worth = CARD_WORTH / math.sqrt(turns / view.sides)
    for later in range(state.seats):
        seat = seat_after(state, later)
        is_ally = later == 0 or later == view.partner
        assumed = KINDS[(ASSUMED_OWN_LEVEL if is_ally else ASSUMED_RIVAL_LEVEL) - 1]
        for trait in range(TRAIT_COUNT):
            is_assumed = viewer == UNREAD
            view.traits[later, trait] = assumed[trait] if is_assumed else world.traits[seat, trait]
    view.share_read = traits_in(view.traits[1]).foresees * traits_in(view.traits[1]).reads
    _guess_goals(view, world)
    _guess_following_goals(view, world)


@inlined
def _guess_goals(view: Viewpoint, world: World) -> None:
    """A mover who reads its rivals knows that none of them holds the card that it does."""
    state, viewer = world.state, view.viewer
    own = normalised(odds_on(world, UNREAD if viewer == UNREAD else PRIVATE, state.mover))
    fresh = fresh_odds(world, viewer)
    store_floats(view.own, own)
    for later in range(state.seats):
        odds = only(0, 0.0)
        if later != 0 and later != view.partner and not view.ignores_rivals:
            odds = odds_on(world, viewer, seat_after(state, later))
            store_floats(view.own, apart_from(state, floats_in(view.own), odds))
            odds = apart_from(state, odds, own)
            fresh = apart_from(state, fresh, odds)
        store_floats(view.odds[later], odds)
    store_floats(view.fresh, fresh)
    store_floats(view.unread, fresh_odds(world, PUBLIC))
    public = normalised(odds_on(world, PUBLIC, state.mover))
    store_floats(view.public[0], apart_from(state, public, floats_in(view.odds[1])))


@inlined
def _guess_following_goals(view: Viewpoint, world: World) -> None:
    state = world.state
    known = following_goal(world, PUBLIC, 0)
    public = only(known, 1.0) if known else floats_in(view.unread)
    store_floats(view.public[1], apart_from(state, public, floats_in(view.odds[1])))
    fresh = apart_from(state, floats_in(view.fresh), floats_in(view.own))
    for later in range(state.seats):
        seat = seat_after(state, later)
        for took in range(1 + (later == 0)):
            left = cards_left(state, seat) - took - 1
            known = goal_with(world, view.viewer, seat, left)
            is_heeded = left >= 1 - state.return_home and not (later and view.ignores_rivals)
            odds = only(known, 1.0) if known else fresh
            store_floats(view.following[later, took], odds * int(is_heeded))


@subroutine
def following_goal(world: World, viewer: int, rest_of_hand: int) -> int:
    """The mover's goal once it has taken a card; 0 if `viewer` doesn't know it."""
    state = world.state
    left = cards_left(state, state.mover) - 1
    if state.free_order and left > 0:
        return rest_of_hand
    return goal_with(world, viewer, state.mover, left)


@inlined
def note_table(view: Viewpoint, world: World, took: int) -> None:
    state = world.state
    sides = count(state.north) + count(state.east) + count(state.south) + count(state.west)
    straights = (state.north & state.south | state.east & state.west) & LOOSE
    table = TableInputs(
        one=1,
        took=took,
        knows_goal=view.viewer != PRIVATE or known_goal(world, PRIVATE, state.mover) != 0,
        is_open=world.is_open,
        share_tiles=state.share_tiles,
        free_order=state.free_order,
        return_home=state.return_home - 1,
        allow_reverse=state.allow_reverse,
        walk_past=state.walk_past,
        openness=(sides - _PRINTED_SIDES) / 24,
        straights=count(straights) / 18 - 1,
        relics=total(floats_in(world.relics)) / 12 - 1,
    )
    store_numbers(view.inputs, 0, table)
    for later in range(state.seats):
        _note_seat(view, world, later, took if later == 0 or later == view.partner else 0)


@inlined
def _note_seat(view: Viewpoint, world: World, later: int, took: int) -> None:
    state, odds, traits = world.state, floats_in(view.odds[later]), traits_in(view.traits[later])
    seat, at = seat_after(state, later), SEATS_AT + later * PER_SEAT
    left, turns = cards_left(state, seat) - took, turns_to_win(state, state.sides[seat]) - took
    public = odds_on(world, UNREAD if view.viewer == UNREAD else PUBLIC, seat)
    cards = min(left, 18) / 6
    inputs = SeatInputs(
        cards=cards - 1,
        one_turn=turns == 1,
        two_turns=turns == 2,
        three_turns=turns == 3,
        waits_at_home=later != 0 and not left and state.pawns[seat] == state.homes[seat],
        known=_chance(odds * odds),
        exposed=_chance(odds * public),
        doubt=0 if view.viewer == UNREAD else world.doubt[seat],
        cards_to_see=cards * (1 - traits.sight),
        cards_to_plan=cards * (1 - traits.plans),
        cards_to_foresee=cards * (1 - traits.foresees),
    )
    store_numbers(view.inputs, at, inputs)
    store_numbers(view.inputs, at + _SEAT_INPUTS, _centred(traits))


@inlined
def _centred(traits: Traits) -> Traits:
    return Traits(
        sight=2 * traits.sight - 1,
        foresees=2 * traits.foresees - 1,
        reads=traits.reads * traits.foresees,
        blocks=traits.blocks - 0.5,
        wanders=traits.wanders,
        plans=traits.plans - 0.5,
    )


@inlined
def pawns_end(state: State) -> int:
    """Where the inputs of the pawns that are in the game end."""
    return PAWNS_AT + (int(state.seats) - 1) * _PAWN_INPUTS


@inlined
def note_push(view: Viewpoint, replies: Replies, state: State, number: int) -> None:
    slide, each = slide_at(number % WIDTH), 1 / view.reply_count
    theirs, following = floats_in(view.odds[1]), floats_in(view.following[1, 0])
    walks, near = replies.walks[number], replies.near[row_of_other(number, 1)]
    met, meeting_ways = 0, only(0, 0.0)
    for reply in range(WIDTH):
        met, meeting_ways = met | walks[reply], meeting_ways + only(walks[reply], 1.0)
    preparing_ways = only(~met, floats_in(replies.ways[row_of_other(number, 1)]))
    per_meeting, per_preparing = (
        theirs / greater(meeting_ways, 1.0),
        only(~met, theirs) / greater(preparing_ways, 1.0),
    )
    store_few(view.meets, _by_reply(walks, theirs))
    store_few(view.prepares, _by_reply(near, only(~met, theirs)))
    store_few(view.meeting, _by_reply(walks, per_meeting))
    store_few(view.preparing, _by_reply(near, per_preparing))
    follows_up = total(few_in(view.meeting) * _by_reply(near, following))
    notices = _chance(theirs * noticed(traits_in(view.traits[1]).sight, walks))
    view.loss = min(notices, 0.999) * is_last_goal(state, seat_after(state, 1))
    spare = tile_on(maze_in(state), slide.exit)
    inputs = PushInputs(
        can_meet=_chance(only(met, theirs)),
        notices=notices,
        meeting_share=_chance(theirs * meeting_ways * each),
        can_prepare=_chance(theirs * _ever(preparing_ways)),
        preparing_share=_chance(theirs * preparing_ways * each),
        follows_up=min(follows_up, 1.0),
        can_meet_following=total(only(met, following)),
        goal_pushed_out=_chance(only(1 << slide.exit, theirs)),
        spare_sides=count(spare) - 2,
        spare_is_straight=spare == 0b0101 or spare == 0b1010,
    )
    store_numbers(view.inputs, PUSH_AT, inputs)
    for later in range(1, state.seats):
        odds, following = floats_in(view.odds[later]), floats_in(view.following[later, 0])
        ways = floats_in(replies.ways[row_of_other(number, later)])
        pawn = carry(state.pawns[seat_after(state, later)], slide)
        pawn_inputs = PawnInputs(
            near_share=_chance(odds * ways * each),
            always_near=_chance(odds * _always(view, ways)),
            ever_near=_chance(odds * _ever(ways)),
            following_near_share=total(following * ways) * each,
            following_always_near=total(following * _always(view, ways)),
            on_fixed_tile=not pawn & LOOSE and not view.ignores_rivals,
            distance=2 * _chance(odds * distances(number % WIDTH, lowest(pawn)) * (1 / 12)),
            goal_is_fixed=_chance(only(BOARD & ~LOOSE, odds)),
            mobility=total(ways) * each / _TILES * int(not view.ignores_rivals),
        )
        store_numbers(view.inputs, PAWNS_AT + (later - 1) * _PAWN_INPUTS, pawn_inputs)


@inlined
def note_walk(
    view: Viewpoint,
    moves: MoveList,
    replies: Replies,
    world: World,
    move: int,
    took: int,
    suspected: Floats,
) -> None:
    """Note the inputs of the walk and of the goal. Those of its push must be in place."""
    state, each, following = world.state, 1 / view.reply_count, floats_in(view.following[0, took])
    arrow, _, end, _ = unpacked(moves.code[move])
    row = row_of_other(moves.push[move], view.partner) if view.partner else row_of_move(move)
    near, ways = replies.near[row], floats_in(replies.ways[row])
    own_ways = floats_in(replies.ways[row_of_move(move)])
    left_near = _by_reply(near, suspected)
    store_few(view.blocking, _blocking(left_near, open_arrows(arrow, state.allow_reverse)))
    if_meeting = if_preparing = if_blocking = only(0, 0.0)
    for reply in range(WIDTH):
        if_meeting += only(near[reply], view.meeting[reply])
        if_preparing += only(near[reply], view.preparing[reply])
        if_blocking += only(near[reply], view.blocking[reply])
    walk = WalkInputs(
        following_near_share=total(following * own_ways) * each,
        following_always_near=total(following * _always(view, own_ways)),
        mobility=total(own_ways) * each / _TILES,
        on_fixed_tile=not LOOSE >> end & 1,
        at_home=state.homes[state.mover] >> end & 1,
        off_centre=(abs((end >> 3) - 3) + abs((end & 7) - 3)) / 3 - 1,
        suspicion=total(suspected * suspected),
        suspected_share=total(suspected * ways) * each,
        suspected_if_meeting=total(left_near * few_in(view.meeting)),
        suspected_if_preparing=total(left_near * few_in(view.preparing)),
        suspected_if_blocking=total(left_near * few_in(view.blocking)),
        blocking_meets=total(few_in(view.blocking) * few_in(view.meets)),
        blocking_prepares=total(few_in(view.blocking) * few_in(view.prepares)),
    )
    store_numbers(view.inputs, WALK_AT, walk)
    goal = GoalInputs(
        near_share=ways * each,
        near_share_squared=ways * ways * (each * each),
        always_near=_always(view, ways),
        ever_near=_ever(ways),
        near_if_meeting=if_meeting,
        near_if_preparing=if_preparing,
        near_if_blocking=if_blocking,
        own_near_share=own_ways * each,
        distance=distances(arrow, end) * (1 / 6),
        suspected=suspected,
        is_fixed=only(BOARD & ~LOOSE, 1.0),
        is_pushed_out=only(1 << slide_at(arrow).exit, 1.0),
    )
    for number in range(GOAL_INPUTS):
        store_floats(view.by_place[number], goal[number])
    if view.partner:  # with no cards left, the partner heads for its own home
        home, partners = lowest(state.homes[state.mover]), lowest(state.homes[state.mover ^ 2])
        for number in range(_SIDES_INPUTS):
            view.by_place[number, home] = view.by_place[number, partners]


@subroutine
def _by_reply(places: Ints, odds: Floats) -> Floats:
    """The chance that a goal with these `odds` is among each reply's `places`."""
    return 1 - greater(1 - totals_at(places, odds), 0.0)


@inlined
def _blocking(left_near: Floats, arrows: int) -> Floats:
    """By reply, the chance that one who only blocks chooses it."""
    shut_out = only(arrows, 1 - left_near)
    worse = highest(shut_out) - shut_out
    return normalised(only(arrows, nearly_exp(worse * -BLOCKING_SHARPNESS)))


@inlined
def without_taken(view: Viewpoint, state: State, odds: Floats, touched: int) -> Floats:
    """The `odds` on the mover's new card, once it has taken one of the `touched` relics."""
    return apart_from(state, odds, normalised(only(touched, floats_in(view.unread))))


@inlined
def suspected_goal(
    view: Viewpoint, world: World, touched: int, took: int, likelihood: Floats
) -> Floats:
    """The next player's odds on the mover's goal, after a move that has this `likelihood`."""
    public = floats_in(view.public[took])
    if took:
        return without_taken(view, world.state, public, touched)
    if known_goal(world, PUBLIC, world.state.mover) or world.state.free_order:
        return public
    read = normalised(public * likelihood)
    return read * view.share_read + floats_in(view.unread) * (1 - view.share_read)


@inlined
def _chance(odds: Floats) -> float:
    """Under free_order a hand has several goals, and their odds add up to more than a chance."""
    return min(total(odds), 1.0)


@inlined
def _always(view: Viewpoint, ways: Floats) -> Floats:
    return greater(ways - (view.reply_count - 1), 0.0)


@inlined
def _ever(ways: Floats) -> Floats:
    return 1 - greater(1 - ways, 0.0)
