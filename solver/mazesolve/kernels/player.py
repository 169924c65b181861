"""The one model of a player: the chance of each move, for each card that the player might hold.

It plays the levels, it is the likelihood by which cards and traits are read, and it gives the
replies in the search. On each turn a player with given `Traits` does this:

1. It draws a *way* of thinking: to wander, to walk near its goal, to plan, or to foresee.
2. If the next player is about to win, it may keep only the pushes that stop that.
3. It notices each arrow at which it could meet its goal, with the chance `sight`. If it notices
   any, it chooses among the moves that meet the goal. If not, it chooses among the pushes that
   don't reach the goal. So it can overlook a card, but it never sees one and walks past.
   Only a reader may leave a goal that it sees, when another push is clearly worth more.
4. It chooses in proportion to how much its way of thinking *likes* each move.

`Floats` are by the place of the card. Where the goal is `known`, they are the same at every place.
"""

from typing import Annotated

from mazesolve.kernels.ahead import (
    push_parts,
    pushes_at,
    pushes_to,
    squares_in_range,
    tiles_in_reach,
)
from mazesolve.kernels.beliefs import (
    PUBLIC,
    UNREAD,
    World,
    cards_left,
    is_last_goal,
    known_goal,
    seat_after,
    uncollected,
)
from mazesolve.kernels.bitboard import carry, open_arrows, push, slid, slide_at
from mazesolve.kernels.bits import Ints, lowest
from mazesolve.kernels.constants import (
    CARD_IN_HAND,
    CHOICE_TEMPERATURE,
    DISTANCE_SCALE,
    FORESIGHT_TEMPERATURE,
    READER_TEMPERATURE,
    SLIP,
    UNPLANNED,
)
from mazesolve.kernels.dealing import fraction
from mazesolve.kernels.evaluation import (
    Evaluator,
    odds_after,
    scores_of,
    start_evaluating,
)
from mazesolve.kernels.floats import (
    LANES,
    Floats,
    floats_in,
    greater,
    nearly_exp,
    only,
    store_floats,
    total,
)
from mazesolve.kernels.inputs import distances
from mazesolve.kernels.jit import inlined, subroutine
from mazesolve.kernels.listing import MOST_MOVES, MoveList, list_moves, maze_after, starts_push
from mazesolve.kernels.records import Float32s, Struct
from mazesolve.kernels.replies import list_replies
from mazesolve.kernels.traits import Traits, noticed, traits_in
from mazesolve.kernels.turn import State, arrows_in, goal_of, maze_in, unpacked
from mazesolve.kernels.vectors import WIDTH

WANDERING, WALKING_NEAR, PLANNING, FORESEEING, READING = range(WAYS := 5)
FREE, BLOCKING = range(2)  # whether a player keeps to the pushes that stop the next one winning
MISSING, MEETING = range(2)  # whether a move meets the goal

_HOPELESS = -1e6  # a score


class Policy(Struct):
    likings: Annotated[Float32s, MOST_MOVES, WAYS, LANES]
    # By move: what a reader expects it to give away. This is its chance for a player like the
    # mover who doesn't read, which keeps the reasoning from going round in a circle.
    likelihoods: Annotated[Float32s, MOST_MOVES, LANES]
    # By FREE or BLOCKING, by way, and by MISSING or MEETING: the sum of the likings,
    sums: Annotated[Float32s, 2, WAYS, 2, LANES]
    scales: Annotated[Float32s, 2, WAYS, 2, LANES]  # and what turns a liking into a chance
    slips: Annotated[Float32s, LANES]  # the chance of a move that misses and is not explained
    leaving: Annotated[Float32s, LANES]  # the chance that `leaving_way` leaves a goal that it sees
    leaving_way: int  # the way of foreseeing that was weighed last
    met_by_arrow: Annotated[Ints, 2, WIDTH]  # by FREE or BLOCKING: the cards that an arrow meets
    can_miss: Annotated[Ints, 2]  # the cards for which some push doesn't reach the goal
    known: int  # the goal, or 0
    ways: int  # the set of those that are weighed
    stopping: int  # the set of pushes that stop the next player winning; 0 if that is no choice
    wins_by_meeting: bool


class ModelWorkspace(Struct):
    """All the room that thinking about one position takes."""

    evaluator: Evaluator
    policy: Policy
    moves: MoveList
    seen: World  # what a level sees of its game


@inlined
def share_of(traits: Traits, way: int) -> float:
    """Of a player's turns, how many it thinks about in this way."""
    if way >= FORESEEING:
        return traits.foresees * (traits.reads if way == READING else 1 - traits.reads)
    aimed = (1 - traits.wanders) * (traits.plans if way == PLANNING else 1 - traits.plans)
    return (1 - traits.foresees) * (traits.wanders if way == WANDERING else aimed)


@inlined
def _blocking_share(traits: Traits, way: int) -> float:
    return 1.0 if way >= FORESEEING else traits.blocks


@subroutine
def _stopping_pushes(world: World, pushes: int) -> int:
    """Those of `pushes` that stop the next player winning; 0 if none does, or none is needed."""
    state, stopping, rest = world.state, 0, pushes
    rival = seat_after(state, 1)
    goal = known_goal(world, PUBLIC, rival)
    if state.seats == 1 or not goal or not is_last_goal(state, rival):
        return 0
    while rest:
        number, rest = lowest(rest), rest & rest - 1
        arrow, tile = push_parts(maze_in(state), number)
        slide, replies = slide_at(arrow), open_arrows(arrow, state.allow_reverse)
        after, pawn = slid(maze_in(state), slide, tile), carry(state.pawns[rival], slide)
        stopping |= (not tiles_in_reach(after, pawn, replies) & push(goal, slide)) << number
    return 0 if stopping == pushes else stopping


@inlined
def _cards_among(policy: Policy, places: int) -> int:
    """The cards whose goal is among `places`."""
    return -(places & policy.known != 0) if policy.known else places


@inlined
def meeting_cards(policy: Policy, moves: MoveList, move: int) -> int:
    return _cards_among(policy, moves.touched[move])


@inlined
def _missing_cards(policy: Policy, moves: MoveList, move: int) -> int:
    return ~_cards_among(policy, moves.reach[moves.push[move]])


@subroutine
def _options(policy: Policy, moves: MoveList, move: int, care: int) -> tuple[int, int]:
    """The cards with which a FREE or BLOCKING player may make the move: to miss, and to meet."""
    missing, meeting = _missing_cards(policy, moves, move), meeting_cards(policy, moves, move)
    if care == FREE or policy.stopping >> moves.push[move] & 1:
        return missing, meeting
    return 0, meeting if policy.wins_by_meeting else 0


# How much each way of thinking likes each move.


@subroutine
def _like_by_eye(policy: Policy, moves: MoveList, state: State, plans: bool) -> None:
    """For the three ways that don't foresee. All moves that meet the goal are alike to them."""
    known, in_range = policy.known, 0
    for move in range(moves.count):
        arrow, _, end, _ = unpacked(moves.code[move])
        meeting, prepared = meeting_cards(policy, moves, move), 0
        if plans and _missing_cards(policy, moves, move):
            slide, following = slide_at(arrow), open_arrows(arrow, state.allow_reverse)
            if not known:
                near = tiles_in_reach(maze_after(state, moves.code[move]), 1 << end, following)
                prepared = push(near, slide_at(arrow ^ 1))
            else:  # one flood from the goal serves all the walks of a push
                if starts_push(moves, move):
                    after = maze_after(state, moves.code[move])
                    in_range = squares_in_range(after, push(known, slide), following, 0)
                prepared = -(in_range >> end & 1)
        closeness = nearly_exp(distances(arrow, end) * (-1 / DISTANCE_SCALE))
        if known:
            closeness = only(-1, total(only(known, closeness)))
        nearness = closeness * closeness * (closeness * closeness)
        planned = only(prepared, closeness) + nearness * UNPLANNED
        likings = policy.likings[move]
        store_floats(likings[WANDERING], only(-1, 1.0))
        store_floats(likings[WALKING_NEAR], only(~meeting, nearness) + only(meeting, 1.0))
        store_floats(likings[PLANNING], only(~meeting, planned) + only(meeting, 1.0))


@subroutine
def _like_by_foresight(work: ModelWorkspace, world: World, way: int, temperature: float) -> None:
    """A softmax over the network's scores, apart for the moves that meet the goal and the rest."""
    policy, moves = work.policy, work.moves
    care = BLOCKING if policy.stopping else FREE
    start_evaluating(work.evaluator, world, PUBLIC if way == READING else UNREAD)
    possible = -1 if policy.known else uncollected(world.state)
    best_missing = best_meeting = only(-1, _HOPELESS)
    for move in range(moves.count):
        missing, meeting = _options(policy, moves, move, care)
        scores = only(~(missing | meeting), _HOPELESS)
        if missing:
            scores += only(missing, _scores(work, world, move, way, MISSING))
        if meeting & possible:
            scores += only(meeting, _scores(work, world, move, way, MEETING))
        best_missing = greater(best_missing, only(missing, scores) + only(~missing, _HOPELESS))
        best_meeting = greater(best_meeting, only(meeting, scores) + only(~meeting, _HOPELESS))
        store_floats(policy.likings[move, way], scores)
    for move in range(moves.count):
        meeting = meeting_cards(policy, moves, move)
        best = only(meeting, best_meeting) + only(~meeting, best_missing)
        behind = greater(best - floats_in(policy.likings[move, way]), 0.0)
        store_floats(policy.likings[move, way], nearly_exp(behind * (-1 / temperature)))
    gain = (best_missing - best_meeting - CARD_IN_HAND) * (1 / temperature)
    leaving, taking = nearly_exp(0 - greater(0 - gain, 0.0)), nearly_exp(0 - greater(gain, 0.0))
    store_floats(policy.leaving, leaving / (leaving + taking) * int(not policy.wins_by_meeting))
    policy.leaving_way = way


@subroutine
def _scores(work: ModelWorkspace, world: World, move: int, way: int, meets: int) -> Floats:
    policy, evaluator, state = work.policy, work.evaluator, world.state
    if meets and policy.wins_by_meeting:
        return only(0, 0.0)
    took = int(meets and cards_left(state, state.mover) > 0)
    likelihood = floats_in(policy.likelihoods[move]) if way == READING else only(-1, 1.0)
    scores = scores_of(evaluator, work.moves, world, move, took, likelihood)
    if took or policy.known:
        touched = work.moves.touched[move]
        odds = odds_after(evaluator, world, touched, took, policy.known, likelihood)
        scores = only(-1, total(scores * odds))
    loss = evaluator.viewpoint.loss  # to a card that is hidden, so that no push is sure to stop it
    return scores - loss / (1 - loss) / evaluator.viewpoint.card_worth


# The chance of each move.


@subroutine
def weigh_moves(work: ModelWorkspace, world: World, known: int, ways: int) -> None:
    """Find how much a set of `ways` like the listed moves, as another player would judge it.

    After this, `set_player` and `chance_of_move` answer for any traits.
    """
    policy, moves, state = work.policy, work.moves, world.state
    policy.known, policy.wins_by_meeting = known, is_last_goal(state, state.mover)
    policy.stopping = _stopping_pushes(world, moves.pushes)
    policy.ways, policy.leaving_way = ways & ~(1 << READING), READING
    if ways & (1 << FORESEEING) - 1:
        _like_by_eye(policy, moves, state, ways >> PLANNING & 1 == 1)
    if ways >> FORESEEING & 1:
        _like_by_foresight(work, world, FORESEEING, FORESIGHT_TEMPERATURE)
    _add_up(policy, moves)
    sight, foresees, _, blocks, wanders, plans = traits_in(world.traits[state.mover])
    set_player(policy, Traits(sight, foresees, sight * 0, blocks, wanders, plans))
    for move in range(moves.count):
        store_floats(policy.likelihoods[move], likelihood_of_missing(policy, moves, move))
    if ways >> READING & 1:
        policy.ways = ways
        _like_by_foresight(work, world, READING, READER_TEMPERATURE)
        _add_up(policy, moves)


@subroutine
def _add_up(policy: Policy, moves: MoveList) -> None:
    for care in range(1 + (policy.stopping != 0)):
        policy.can_miss[care] = 0
        for arrow in range(WIDTH):
            policy.met_by_arrow[care, arrow] = 0
        for way in range(WAYS):
            if policy.ways >> way & 1:
                missing_sum = meeting_sum = only(0, 0.0)
                for move in range(moves.count):
                    missing, meeting = _options(policy, moves, move, care)
                    missing_sum += only(missing, floats_in(policy.likings[move, way]))
                    meeting_sum += only(meeting, floats_in(policy.likings[move, way]))
                    policy.can_miss[care] |= missing
                    policy.met_by_arrow[care, moves.push[move] % WIDTH] |= meeting
                store_floats(policy.sums[care, way, MISSING], missing_sum + 1e-20)
                store_floats(policy.sums[care, way, MEETING], meeting_sum + 1e-20)


@subroutine
def set_player(policy: Policy, traits: Traits) -> None:
    meets = only(0, 0.0)
    for care in range(1 + (policy.stopping != 0)):
        overlooks = only(
            policy.can_miss[care], 1 - noticed(traits.sight, policy.met_by_arrow[care])
        )
        for way in range(WAYS):
            if policy.ways >> way & 1:
                blocking = _blocking_share(traits, way) if policy.stopping else 0.0
                share = share_of(traits, way) * (blocking if care == BLOCKING else 1 - blocking)
                sums, scales = policy.sums[care, way], policy.scales[care, way]
                leaves = only(policy.can_miss[care], floats_in(policy.leaving))
                misses = overlooks + (1 - overlooks) * leaves * int(way == policy.leaving_way)
                store_floats(scales[MISSING], misses * share / floats_in(sums[MISSING]))
                store_floats(scales[MEETING], (1 - misses) * share / floats_in(sums[MEETING]))
                meets += (1 - misses) * share
    store_floats(policy.slips, (greater(1 - meets, 0.0) + SLIP) * SLIP)


@subroutine
def chance_of_move(policy: Policy, moves: MoveList, move: int) -> Floats:
    """By card, the chance that the player who was last set makes `move`."""
    chance = only(0, 0.0)
    for care in range(1 + (policy.stopping != 0)):
        missing, meeting = _options(policy, moves, move, care)
        for way in range(WAYS):
            if policy.ways >> way & 1:
                scales = policy.scales[care, way]
                scale = only(missing, floats_in(scales[MISSING]))
                scale += only(meeting, floats_in(scales[MEETING]))
                chance += scale * floats_in(policy.likings[move, way])
    return chance


@inlined
def likelihood_of_missing(policy: Policy, moves: MoveList, move: int) -> Floats:
    """By card, how well it fits that `move` is made and takes nothing, which all can see."""
    slips = floats_in(policy.slips) / moves.count
    return only(~moves.touched[move], chance_of_move(policy, moves, move) + slips)


# Playing as the model does. It takes the same steps, but works out only the branch that is drawn.
# `dealing` explains the `dice`.


@inlined
def draw_way(traits: Traits, dice: int) -> tuple[int, int]:
    """The dice, and a way of thinking."""
    dice, drawn = fraction(dice)
    for way in range(WAYS - 1, 0, -1):
        drawn -= share_of(traits, way)
        if drawn < 0:
            return dice, way
    return dice, WANDERING


@subroutine
def draw_move(work: ModelWorkspace, game: State, traits: Traits, way: int, dice: int) -> int:
    """A packed move of a player who reads nothing, and sees no card but its own."""
    policy, moves, world = work.policy, work.moves, work.seen
    world.state, world.is_open = game, False
    state = world.state
    store_floats(world.relics, only(uncollected(state), 1.0))
    goal = goal_of(state, state.mover) or state.unseen
    policy.known, policy.wins_by_meeting = goal, is_last_goal(state, state.mover)
    policy.stopping = 0  # the list will have no other pushes than those that may be chosen
    dice, pushes = _draw_pushes(world, traits, way, goal, dice)
    list_moves(moves, state, pushes, False)
    if way == FORESEEING:
        list_replies(work.evaluator.replies, moves, state)
        _like_by_foresight(work, world, way, CHOICE_TEMPERATURE)
    else:
        _like_by_eye(policy, moves, state, way == PLANNING)
    liked = 0.0
    for move in range(moves.count):
        missing, meeting = _options(policy, moves, move, FREE)
        liked += policy.likings[move, way, 0] if missing | meeting else 0
        policy.likings[move, way, 0] = liked
    drawn = fraction(dice)[1] * policy.likings[moves.count - 1, way, 0]
    move = 0
    while policy.likings[move, way, 0] <= drawn:
        move += 1
    return int(moves.code[move])


@inlined
def _draw_pushes(world: World, traits: Traits, way: int, goal: int, dice: int) -> tuple[int, int]:
    """The dice, and the pushes that the player chooses among."""
    state, maze = world.state, maze_in(world.state)
    allowed = legal = pushes_at(maze, arrows_in(state))
    dice, drawn = fraction(dice)
    if drawn < _blocking_share(traits, way):
        allowed = _stopping_pushes(world, legal) or legal
    meeting = pushes_to(maze, state.pawns[state.mover], goal)
    meeting &= legal if is_last_goal(state, state.mover) else allowed
    for arrow in range(WIDTH):
        if meeting & pushes_at(maze, 1 << arrow):
            dice, drawn = fraction(dice)
            if drawn < traits.sight:
                return dice, meeting
    return dice, allowed & ~meeting or meeting
