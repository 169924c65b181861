"""One node of the search among rivals: the moves of a position, their values, and where they lead.

`engines.search` keeps the tree. For each node it calls the three kernels here in order. They are
apart so that nothing is compiled twice, and so that two cores can share a first run.
"""

from typing import Annotated

from mazesolve.kernels.ahead import pushes_at, wrapping_arrows
from mazesolve.kernels.beliefs import (
    PRIVATE,
    PUBLIC,
    World,
    advance,
    cards_left,
    known_goal,
    odds_on,
)
from mazesolve.kernels.bits import Ints, lowest
from mazesolve.kernels.constants import LEAST_CHANCE, LEAST_SHARE, SLIP
from mazesolve.kernels.evaluation import foresee_end, start_evaluating
from mazesolve.kernels.floats import LANES, Floats, floats_in, normalised, only, store_floats, total
from mazesolve.kernels.jit import inlined, kernel
from mazesolve.kernels.listing import MOST_MOVES, list_moves
from mazesolve.kernels.player import (
    FORESEEING,
    WAYS,
    ModelWorkspace,
    chance_of_move,
    set_player,
    share_of,
    weigh_moves,
)
from mazesolve.kernels.records import Float32s, Float64s, Records, Struct
from mazesolve.kernels.replies import list_replies
from mazesolve.kernels.traits import traits_in
from mazesolve.kernels.turn import NOBODY, arrows_in, maze_in

# What a position is weighed for: to read a move, to foresee the mover's choice, or to make it.
TO_READ, TO_FORESEE, TO_CHOOSE = range(3)


class Expansion(Struct):
    """An *outcome* is a move together with whether it meets the goal: twice its index, plus 0 or 1.

    Every value is the chance to win of the side that is thinking.
    """

    odds: Annotated[Float32s, LANES]  # the thinking player's, on the mover's goal
    chances: Annotated[Float64s, 2 * MOST_MOVES]  # by outcome
    values: Annotated[Float64s, 2 * MOST_MOVES]
    claims: Annotated[Float64s, 2 * MOST_MOVES]  # to be a branch; below 0 for none
    branches: Annotated[Ints, MOST_MOVES]  # outcomes, the strongest claim first
    branch_count: int
    forecast: float  # the mean value, if the mover plays as the model does


@kernel
def list_open_moves(works: Records, worlds: Records, is_short: bool, no_wrap: bool) -> None:
    work: ModelWorkspace = works[0]
    state = worlds[0].state
    arrows = arrows_in(state) & ~(wrapping_arrows(state.pawns[state.mover]) * no_wrap)
    list_moves(work.moves, state, pushes_at(maze_in(state), arrows), is_short)
    list_replies(work.evaluator.replies, work.moves, state)


@kernel
def weigh_listed(works: Records, worlds: Records, purpose: int, temperature: float) -> None:
    """For the search, this leaves out the ways of thinking that the mover hardly uses."""
    world: World = worlds[0]
    mover, ways = world.state.mover, 0
    traits = traits_in(world.traits[mover])
    for way in range(WAYS):
        share = traits.foresees if way == FORESEEING else share_of(traits, way)
        ways |= (purpose == TO_READ or share > LEAST_SHARE) << way
    # Under free_order a hand is no single card, so the places of cards cannot stand in for it.
    known = known_goal(world, PRIVATE if world.state.free_order else PUBLIC, mover)
    if purpose == TO_CHOOSE and known:  # the model is wanted only for what a move gives away
        ways = 0
    weigh_moves(works[0], world, known, ways, temperature)


@kernel
def expand(
    works: Records, expansions: Records, worlds: Records, children: Records, purpose: int, side: int
) -> None:
    """Value the weighed moves for `side`, and put the worlds after some of them in `children`.

    Those are the likeliest, or with TO_CHOOSE the best. A finished game is no branch.
    """
    work: ModelWorkspace = works[0]
    expansion: Expansion = expansions[0]
    world: World = worlds[0]
    start_evaluating(work.evaluator, world, PRIVATE)
    set_player(work.policy, traits_in(world.traits[world.state.mover]))
    store_floats(expansion.odds, normalised(odds_on(world, PRIVATE, world.state.mover)))
    whole = weighted = 0.0
    for move in range(work.moves.count):
        odds = floats_in(expansion.odds)
        if purpose == TO_FORESEE:
            odds *= chance_of_move(work.policy, work.moves, move)
        for outcome in range(2 * move, 2 * move + 2):
            _value_outcome(work, expansion, world, outcome, odds, side)
            chance, value = expansion.chances[outcome], expansion.values[outcome]
            whole, weighted = whole + chance, weighted + chance * value
            claim = chance if purpose == TO_FORESEE else value
            expansion.claims[outcome] = claim if chance else -1
    expansion.forecast = weighted / whole
    _branch(work, expansion, world, children)


@inlined
def _value_outcome(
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
def _branch(work: ModelWorkspace, expansion: Expansion, world: World, children: Records) -> None:
    found = 0
    while found < len(children):
        best = 0
        for outcome in range(2 * work.moves.count):
            best = outcome if expansion.claims[outcome] > expansion.claims[best] else best
        if expansion.claims[best] < 0:
            break
        expansion.claims[best], expansion.branches[found], move = -1, best, best >> 1
        likelihood = chance_of_move(work.policy, work.moves, move) + SLIP / work.moves.count
        is_taking = best & 1 and cards_left(world.state, world.state.mover)
        taken = _likeliest(expansion.odds, work.moves.touched[move]) if is_taking else 0
        children[found] = world
        advance(children[found], work.moves.code[move], taken, likelihood)
        found += children[found].state.finished_by == NOBODY
    expansion.branch_count = found


@inlined
def _likeliest(odds: Float32s, places: int) -> int:
    best = lowest(places)
    while places:
        place, places = lowest(places), places & places - 1
        best = place if odds[place] > odds[best] else best
    return 1 << best
