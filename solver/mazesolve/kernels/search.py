"""One node of the search among rivals: the moves of a position, their values, and where they lead.

`engines.search` keeps the tree. For each node it calls the two kernels here in order. They are
apart so that two cores can share a first run.
"""

from typing import Annotated

from mazesolve.kernels.ahead import pushes_at, pushes_to, wrapping_arrows
from mazesolve.kernels.beliefs import (
    PRIVATE,
    PUBLIC,
    World,
    advance,
    cards_left,
    is_last_goal,
    known_goal,
    seat_after,
    uncollected,
)
from mazesolve.kernels.bits import count, lowest
from mazesolve.kernels.constants import LEAST_CHANCE, LEAST_SHARE, MOSTLY
from mazesolve.kernels.evaluation import foresee_end, start_evaluating
from mazesolve.kernels.floats import Floats, floats_in, only, total
from mazesolve.kernels.jit import inlined, kernel
from mazesolve.kernels.listing import MOST_MOVES, list_moves
from mazesolve.kernels.player import (
    FORESEEING,
    WAYS,
    ModelWorkspace,
    chance_of_move,
    likelihood_of_missing,
    set_player,
    share_of,
    weigh_moves,
)
from mazesolve.kernels.records import Float32s, Float64s, Records, Struct, dtype_of
from mazesolve.kernels.replies import list_replies
from mazesolve.kernels.shortlist import shorten
from mazesolve.kernels.traits import traits_in
from mazesolve.kernels.turn import NOBODY, arrows_in, maze_in

# What a position is looked at for.
TO_READ = 0  # a move that was made in it
TO_CHOOSE = 1  # the move that is asked for
TO_RATE = 2  # the moves that were just weighed, among other players
TO_FORESEE = 3  # the mover's choice on a later turn
TO_GO_ON = 4  # with the thinking player's best move on a later turn

# The work of a look: to keep the tree, to list the replies to a push, to value a move, and for each
# way of foreseeing to weigh it. A node is then about as much work as in the other searches.
_NODES_A_LOOK, _NODES_A_PUSH, _NODES_A_MOVE, _NODES_A_FORESIGHT = 150, 18, 2, 2


class Expansion(Struct):
    """An *outcome* is a move together with whether it meets the goal: twice its index, plus 0 or 1.

    Every value is the chance to win of the side that is thinking.
    """

    chances: Annotated[Float64s, 2 * MOST_MOVES]  # by outcome
    values: Annotated[Float64s, 2 * MOST_MOVES]
    claims: Annotated[Float64s, 2 * MOST_MOVES]  # to be a branch; below 0 for none
    # The strongest claim first. A row is the outcome, the packed move, its chance and its value.
    branches: Annotated[Float64s, MOST_MOVES, 4]


EXPANSION = dtype_of(Expansion)


@kernel
def list_open_moves(works: Records, worlds: Records, purpose: int, no_wrap: bool) -> None:
    """A later turn gets a shorter list, of the moves that may matter."""
    work: ModelWorkspace = works[0]
    world: World = worlds[0]
    state, is_later = world.state, purpose in (TO_FORESEE, TO_GO_ON)
    arrows = arrows_in(state) & ~(wrapping_arrows(state.pawns[state.mover]) * no_wrap)
    pushes = pushes_at(maze_in(state), arrows)
    goal = known_goal(world, PRIVATE if purpose == TO_GO_ON else PUBLIC, state.mover)
    must_block = is_last_goal(state, seat_after(state, 1))  # and any rotation may be the one
    if purpose == TO_GO_ON and not must_block:
        pushes = pushes & pushes_to(maze_in(state), state.pawns[state.mover], goal) or pushes
    list_moves(work.moves, state, pushes, is_later and not must_block)
    list_replies(work.evaluator.replies, work.moves, state)
    if is_later and traits_in(world.traits[state.mover]).foresees > MOSTLY:
        shorten(work.moves, work.evaluator.replies, goal or uncollected(state))


@kernel
def judge_listed(
    works: Records, expansions: Records, worlds: Records, children: Records, purpose: int, side: int
) -> tuple[int, int, float]:
    """Weigh the listed moves by the model, and unless that is only to read one, expand them.

    Returns the nodes of the whole look, and what `_expand` does.
    """
    nodes = 0 if purpose == TO_RATE else _weigh(works[0], worlds[0], purpose)
    if purpose == TO_READ:
        return nodes, 0, 0.0
    found, value = _expand(works[0], expansions[0], worlds[0], children, purpose, side)
    return nodes, found, value


@inlined
def _weigh(work: ModelWorkspace, world: World, purpose: int) -> int:
    """For the search, this leaves out the ways of thinking that the mover hardly uses."""
    mover, ways = world.state.mover, 0
    traits = traits_in(world.traits[mover])
    for way in range(WAYS):
        ways |= (purpose == TO_READ or share_of(traits, way) > LEAST_SHARE) << way
    # Under free_order a hand is no single card, so the places of cards cannot stand in for it.
    known = known_goal(world, PRIVATE if world.state.free_order else PUBLIC, mover)
    # The thinking player's own moves are weighed only for what the first of them gives away.
    if purpose == TO_CHOOSE:
        ways = 0 if known else ways | 1 << FORESEEING
    elif purpose == TO_GO_ON:
        ways = 0
    weigh_moves(work, world, known, ways)
    for_moves = work.moves.count * (_NODES_A_MOVE + _NODES_A_FORESIGHT * count(ways >> FORESEEING))
    return _NODES_A_LOOK + count(work.moves.pushes) * _NODES_A_PUSH + for_moves


@inlined
def _expand(
    work: ModelWorkspace,
    expansion: Expansion,
    world: World,
    children: Records,
    purpose: int,
    side: int,
) -> tuple[int, float]:
    """Value the weighed moves for `side`, and put the worlds after some of them in `children`.

    Those are the likeliest with TO_FORESEE, or else the best. A finished game is no branch.
    Returns how many there are, and the position's value: the mean over the moves, or the best.
    """
    start_evaluating(work.evaluator, world, PRIVATE)
    set_player(work.policy, traits_in(world.traits[world.state.mover]))
    whole = weighted = best = 0.0
    for move in range(work.moves.count):
        odds = odds_before(work, move, purpose)
        for outcome in range(2 * move, 2 * move + 2):
            value_outcome(work, expansion, world, outcome, odds, side)
            chance, value = expansion.chances[outcome], expansion.values[outcome]
            whole, weighted, best = whole + chance, weighted + chance * value, max(best, value)
            claim = chance if purpose == TO_FORESEE else value
            expansion.claims[outcome] = claim if chance else -1
    value = weighted / whole if purpose == TO_FORESEE else best
    return _branch(work, expansion, world, children), value


@inlined
def odds_before(work: ModelWorkspace, move: int, purpose: int) -> Floats:
    """By place: the chance that the mover is after it, and if it is foreseen, makes this move."""
    odds = floats_in(work.evaluator.viewpoint.own)
    return odds * chance_of_move(work.policy, work.moves, move) if purpose == TO_FORESEE else odds


@inlined
def value_outcome(
    work: ModelWorkspace, expansion: Expansion, world: World, outcome: int, odds: Floats, side: int
) -> None:
    move, meets = outcome >> 1, outcome & 1 == 1
    hand, touched = known_goal(world, PRIVATE, world.state.mover), work.moves.touched[move]
    meeting = -(touched & hand != 0) if hand else touched
    odds = only(meeting if meets else ~meeting, odds)
    expansion.chances[outcome] = expansion.values[outcome] = 0
    if total(odds) > LEAST_CHANCE:
        likelihood = floats_in(work.policy.likelihoods[move])
        foresee_end(work.evaluator, work.moves, world, move, meets, hand, odds, likelihood)
        expansion.chances[outcome] = total(odds)
        expansion.values[outcome] = work.evaluator.chances[side]


@inlined
def _branch(work: ModelWorkspace, expansion: Expansion, world: World, children: Records) -> int:
    found = 0
    while found < len(children):
        best = 0
        for outcome in range(2 * work.moves.count):
            best = outcome if expansion.claims[outcome] > expansion.claims[best] else best
        if expansion.claims[best] < 0:
            break
        expansion.claims[best], move, row = -1, best >> 1, expansion.branches[found]
        row[0], row[1] = best, work.moves.code[move]
        row[2], row[3] = expansion.chances[best], expansion.values[best]
        likelihood = likelihood_of_missing(work.policy, work.moves, move)
        is_taking = best & 1 and cards_left(world.state, world.state.mover)
        odds = work.evaluator.viewpoint.own
        taken = _likeliest(odds, work.moves.touched[move]) if is_taking else 0
        children[found] = world
        advance(children[found], work.moves.code[move], taken, likelihood)
        found += children[found].state.finished_by == NOBODY
    return found


@inlined
def _likeliest(odds: Float32s, places: int) -> int:
    best = lowest(places)
    while places:
        place, places = lowest(places), places & places - 1
        best = place if odds[place] > odds[best] else best
    return 1 << best
