"""Games among players of the model, seen from every side.

After each move, every side's view of the position is one sample. It holds just what the engine
would have in that seat: its own card, and the others' cards and traits as the moves give them away.
The last view is an onlooker's, who knows no card. The search has that view after it takes a card.

A sample also has the *luck* of its turn: how much better the turn went than it would on average,
over the cards that the mover might have held and the moves that it might have made. Luck averages
to nothing, so taking it out of a game's result leaves the truth with far less noise.
"""

from typing import Annotated, NamedTuple

import numba
import numpy as np

from mazesolve.engines.evaluation import WORKSPACE, WORLD
from mazesolve.engines.reading import new_reading
from mazesolve.kernels.ahead import pushes_at
from mazesolve.kernels.beliefs import (
    PRIVATE,
    PUBLIC,
    World,
    advance,
    apart_from,
    cards_left,
    fresh_odds,
    keep_top_cards,
    known_goal,
    seat_after,
)
from mazesolve.kernels.bitboard import TILE_AFTER
from mazesolve.kernels.bits import Ints, lowest
from mazesolve.kernels.dealing import fraction
from mazesolve.kernels.evaluation import Evaluator, foresee_end, start_evaluating
from mazesolve.kernels.floats import (
    LANES,
    floats_in,
    greater,
    normalised,
    only,
    store_floats,
    total,
)
from mazesolve.kernels.inputs import GOAL_INPUTS, INPUT_COUNT, following_goal, note_table
from mazesolve.kernels.jit import kernel, subroutine
from mazesolve.kernels.listing import MOST_MOVES, list_moves
from mazesolve.kernels.player import (
    WAYS,
    ModelWorkspace,
    chance_of_move,
    meeting_cards,
    set_player,
    weigh_moves,
)
from mazesolve.kernels.reading import conclude, conclude_traits, learn
from mazesolve.kernels.records import Float32s, Float64s, Records, Struct, dtype_of, new_record
from mazesolve.kernels.replies import list_replies
from mazesolve.kernels.traits import KINDS, Traits, traits_in
from mazesolve.kernels.turn import MOST_SEATS, NOBODY, State, arrows_in, goal_of, maze_in, unpacked
from train import network, tables
from train.network import Array, Batch, Layers

MOST_TURNS = 160  # strong players can hold each other off for far longer, which teaches little
_LOPSIDED, _LOPSIDED_KEPT = 0.93, 0.2  # and so does a game whose winner is clear from the start
_UNLIKELY = 0.003  # an outcome with a smaller chance is left out of the luck


class Sample(Struct):
    """Whatever is by side starts from the mover's."""

    inputs: Annotated[Float32s, INPUT_COUNT]
    goal: Annotated[Float32s, GOAL_INPUTS]
    leads: Annotated[Float32s, MOST_SEATS - 1]
    move_luck: Annotated[Float32s, MOST_SEATS]  # by side: of the move that led here,
    card_luck: Annotated[Float32s, MOST_SEATS]  # and of the card that the mover turns up next
    took: float
    card_worth: float
    loss: float  # the chance that the next player wins at once, which the network is not asked
    side: int  # the mover's
    rivals: int  # how many other sides there are
    turns_to_end: int  # the turns that follow in its game
    winner: int  # a side, or NOBODY


class Table(Struct):
    """Three worlds, and what the mover really does."""

    game: World  # with what the table has read
    truth: World  # its evidence is exact, since it knows how each player really chooses
    seen: World  # as one side sees it
    chances: Annotated[Float32s, MOST_MOVES, LANES]  # by move and card


SAMPLE, TABLE = dtype_of(Sample), dtype_of(Table)


class Played(NamedTuple):
    samples: Records  # by turn and viewer
    worlds: Records  # before each turn


def workspace_with(layers: Layers) -> Records:
    works = new_record(WORKSPACE)
    for name, layer in layers._asdict().items():
        field = works["evaluator"]["network"][name]
        field[...] = layer.reshape(field.shape)
    return works


def play(mode: int, layers: Layers, turns: int, generator: np.random.Generator) -> Played:
    """Whole games, with at least so many turns in all."""
    works, games, worlds = workspace_with(layers), [], []
    while turns > 0:
        start, players = tables.draw_world(mode, generator), tables.draw_players(mode, generator)
        opening, _ = _samples_of_game(works, start, players, 1, generator)
        is_lopsided = chances_of(opening, batch_of(opening), layers).max() > _LOPSIDED
        if not is_lopsided or generator.random() < _LOPSIDED_KEPT:
            samples, passed = _samples_of_game(works, start, players, MOST_TURNS, generator)
            worlds.append(passed.view(np.uint8))
            games.append(samples.view(np.uint8))  # NumPy would copy records field by field
            turns -= len(samples)
    return Played(np.concatenate(games).view(SAMPLE), np.concatenate(worlds).view(WORLD))


def _samples_of_game(
    works: Records,
    start: Records,
    players: tuple[Array, Array],
    most_turns: int,
    generator: np.random.Generator,
) -> Played:
    sides = int(start["state"]["sides"].max()) + 1
    samples, table = np.zeros((most_turns, sides + 1), SAMPLE), np.empty(1, TABLE)
    start["evidence"] = 1
    table["game"] = table["truth"] = start
    dice = int(generator.integers(2**62))
    worlds = np.empty(most_turns, WORLD)
    played, winner = _play_game(works, new_reading(), table, *players, samples, worlds, dice)
    samples = samples[:played]
    samples["turns_to_end"], samples["winner"] = np.arange(played)[::-1, None], winner
    return Played(samples, worlds[:played])


def batch_of(samples: Records) -> Batch:
    flat = samples.ravel()
    rivals = flat["rivals"][0]
    fields = flat["inputs"], flat["goal"], flat["took"], flat["leads"][:, :rivals]
    return Batch(*(each.astype(np.float32) for each in (*fields, flat["card_worth"], flat["loss"])))


def chances_of(samples: Records, batch: Batch, layers: Layers) -> Array:
    """By turn, viewer and side, from the mover's on."""
    chances = network.chances(layers, batch).reshape(*samples.shape, -1)
    has_won = (samples["turns_to_end"] == 0) & (samples["winner"] != NOBODY)
    chances[has_won] = np.eye(chances.shape[2])[0]
    return chances


@numba.njit
def targets_of(samples: Records, chances: Array, patience: float) -> Array:
    """TD(λ), with `patience` as λ: a fading mean of the later chances and of the real result."""
    targets, (_, viewers, sides) = chances.copy(), chances.shape
    for turn in range(len(samples) - 1, -1, -1):
        for viewer in range(viewers if samples[turn, 0].turns_to_end else 0):
            now, then = samples[turn, viewer], samples[turn + 1, viewer]
            for side in range(sides):
                same = (side - 1) % sides  # the next turn counts the sides from its own mover
                later = patience * targets[turn + 1, viewer, same]
                later += (1 - patience) * chances[turn + 1, viewer, same]
                targets[turn, viewer, side] = later - then.move_luck[same] - now.card_luck[side]
    return targets


@kernel
def _play_game(
    works: Records,
    readings: Records,
    all_tables: Records,
    priors: Float64s,
    kinds: Ints,
    samples: Records,
    worlds: Records,
    dice: int,
) -> tuple[int, int]:
    """Returns the turns that were played, and the winning side."""
    work, reading, table = works[0], readings[0], all_tables[0]
    world, state = table.game, table.game.state
    for turn in range(len(samples)):
        conclude(reading, priors, world)
        worlds[turn] = world
        goal = goal_of(state, state.mover)
        known = goal if state.free_order else known_goal(world, PUBLIC, state.mover)
        list_moves(work.moves, state, pushes_at(maze_in(state), arrows_in(state)), False)
        list_replies(work.evaluator.replies, work.moves, state)
        weigh_moves(work, world, known, (1 << WAYS) - 1)
        dice, move = _choose(table, work, kinds[state.mover], lowest(goal), dice)
        code, met = work.moves.code[move], work.moves.touched[move] & goal
        taken = met & -met if cards_left(state, state.mover) else 0
        if not state.free_order or known_goal(world, PUBLIC, state.mover):
            learn(reading, work, world, move, taken != 0)
        set_player(work.policy, traits_in(world.traits[state.mover]))
        for side in range(samples.shape[1]):
            table.seen = world
            if not world.is_open:
                keep_top_cards(table.seen.state, 1 << side)
            _note_move_luck(samples[turn, side], table, work, 2 * move + (met != 0))
            # A sample has the traits as they are known after the move. Or else the network would
            # take a good move for the sign of a good player, and overrate it.
            conclude_traits(reading, priors, table.seen, side, _card_after(state, side, code))
            _note_inputs(samples[turn, side], table, work, 2 * move + (met != 0))
            if taken and side == state.sides[state.mover]:
                _note_card_luck(samples[turn, side], table, work)
        untouched = only(~work.moves.touched[move], floats_in(table.chances[move]))
        advance(table.truth, code, taken, untouched)
        advance(world, code, taken, only(-1, 1.0))
        if state.finished_by != NOBODY:
            return turn + 1, state.sides[state.finished_by]
    return len(samples), NOBODY


@subroutine
def _card_after(state: State, side: int, code: int) -> int:
    """Where the goal of `side` is after a packed move. Any place will do for an onlooker."""
    goal = goal_of(state, side) if side < state.seats else 1
    return int(TILE_AFTER[unpacked(code)[0], lowest(goal)])


@subroutine
def _choose(table: Table, work: ModelWorkspace, kind: int, card: int, dice: int) -> tuple[int, int]:
    """Fill in the real chance of each move, and draw one."""
    policy, moves = work.policy, work.moves
    sight, foresees, reads, blocks, wanders, plans = traits_in(KINDS[kind])
    set_player(policy, Traits(sight, np.float32(1), reads, blocks, wanders, plans))
    meeting_share = meeting_sum = missing_sum = only(0, 0.0)
    for move in range(moves.count):
        chance, meeting = chance_of_move(policy, moves, move), meeting_cards(policy, moves, move)
        meeting_share += only(meeting, chance)
        # The moves were weighed to be read. This power takes the temperature down to that of play.
        chance = greater(chance - 1e-6, 0.0)  # tiny floats are slow
        sharper = chance * chance * chance
        if reads:
            sharper *= chance * chance
        meeting_sum += only(meeting, sharper)
        missing_sum += only(~meeting, sharper)
        store_floats(table.chances[move], sharper)
    if reads:  # it hardly overlooks a goal, so whether it leaves one is sharpened too
        meeting_share = meeting_sum / (meeting_sum + missing_sum + 1e-30)
    per_meeting = meeting_share / (meeting_sum + 1e-30)
    per_missing = greater(1 - meeting_share, 0.0) / (missing_sum + 1e-30)
    set_player(policy, Traits(sight, np.float32(0), reads, blocks, wanders, plans))
    for move in range(moves.count):
        meeting = meeting_cards(policy, moves, move)
        scale = only(meeting, per_meeting) + only(~meeting, per_missing)
        by_foresight = floats_in(table.chances[move]) * scale * foresees
        by_eye = chance_of_move(policy, moves, move) * (1 - foresees)
        store_floats(table.chances[move], by_foresight + by_eye)
    dice, drawn = fraction(dice)
    chosen = 0
    for move in range(work.moves.count):
        if drawn >= 0 and table.chances[move, card]:
            chosen, drawn = move, drawn - table.chances[move, card]
    return dice, chosen


@subroutine
def _foresee(table: Table, work: ModelWorkspace, outcome: int) -> None:
    """Evaluate a move, and whether it meets the goal, as the search would."""
    seen, move, meets = table.seen, outcome >> 1, outcome & 1 == 1
    touched, likelihood = work.moves.touched[move], floats_in(work.policy.likelihoods[move])
    odds = floats_in(work.evaluator.viewpoint.own)
    if not seen.state.free_order:
        odds *= chance_of_move(work.policy, work.moves, move) + 1e-9
    odds = only(touched if meets else ~touched, odds)
    hand = known_goal(seen, PRIVATE, seen.state.mover)
    foresee_end(work.evaluator, work.moves, seen, move, meets, hand, odds, likelihood)


@subroutine
def _note_move_luck(sample: Sample, table: Table, work: ModelWorkspace, played: int) -> None:
    state, evaluator = table.seen.state, work.evaluator
    start_evaluating(evaluator, table.seen, PRIVATE)
    hand = known_goal(table.seen, PRIVATE, state.mover)
    evidence = floats_in(table.truth.evidence[state.sides[state.mover]])
    odds = normalised(only(hand, 1.0) if hand else fresh_odds(table.seen, PRIVATE) * evidence)
    for later in range(1, state.seats):
        odds = apart_from(state, odds, floats_in(evaluator.viewpoint.odds[later]))
    whole, is_counted, sides = 0.0, False, evaluator.viewpoint.sides
    for outcome in range(2 * work.moves.count):
        meeting = meeting_cards(work.policy, work.moves, outcome >> 1)
        chances = odds * floats_in(table.chances[outcome >> 1])
        chance = total(only(meeting if outcome & 1 else ~meeting, chances))
        if chance > _UNLIKELY:
            _foresee(table, work, outcome)
            whole, is_counted = whole + chance, is_counted or outcome == played
            for later in range(sides):
                sample.move_luck[later] += chance * _chance_of(evaluator, state, later)
    _foresee(table, work, played)
    for later in range(sides):
        luck = _chance_of(evaluator, state, later) - sample.move_luck[later] / whole
        sample.move_luck[later] = luck if is_counted else 0


@subroutine
def _chance_of(evaluator: Evaluator, state: State, later: int) -> float:
    return evaluator.chances[state.sides[seat_after(state, later)]]


@subroutine
def _note_inputs(sample: Sample, table: Table, work: ModelWorkspace, played: int) -> None:
    start_evaluating(work.evaluator, table.seen, PRIVATE)
    _foresee(table, work, played)
    note_inputs(sample, work.evaluator, table.seen, played)


@subroutine
def note_inputs(sample: Sample, evaluator: Evaluator, world: World, played: int) -> None:
    """Those of the outcome that was last evaluated."""
    view, state = evaluator.viewpoint, world.state
    took = int(played & 1 and cards_left(state, state.mover) > 0)
    note_table(view, world, took)
    for number in range(INPUT_COUNT):
        sample.inputs[number] = view.inputs[number]
    for number in range(GOAL_INPUTS):
        by_place = floats_in(view.by_place[number])
        sample.goal[number] = total(by_place * floats_in(evaluator.goal_odds))
    for later in range(1, view.sides):
        rival = seat_after(state, later)
        sample.leads[later - 1] = cards_left(state, state.mover) - cards_left(state, rival)
    sample.took, sample.card_worth, sample.loss = took, view.card_worth, view.loss
    sample.side, sample.rivals = state.sides[state.mover], view.sides - 1


@subroutine
def _note_card_luck(sample: Sample, table: Table, work: ModelWorkspace) -> None:
    """To first order: what the new card adds to the mover's score, times what that is worth."""
    evaluator, view, state = work.evaluator, work.evaluator.viewpoint, table.seen.state
    if following_goal(table.seen, PRIVATE, 1):  # the mover knew what comes next
        return
    card, gain = lowest(following_goal(table.game, PRIVATE, 0)), 0.0
    for number in range(GOAL_INPUTS):
        weight = evaluator.outputs[MOST_SEATS + number]
        gain += weight * (view.by_place[number, card] - sample.goal[number])
    own = _chance_of(evaluator, state, 0)
    for later in range(view.sides):
        slope = own * (int(later == 0) - _chance_of(evaluator, state, later))
        sample.card_luck[later] = gain * view.card_worth * slope * (1 - view.loss)
