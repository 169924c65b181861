"""The compiled model of a player, against its twin in plain NumPy on the readable rules."""

from collections import Counter
from itertools import product

import numpy as np
import pytest

from endgames import MODES, RULES, endgame
from mazesolve import load
from mazesolve.engines.reading import weigh_moves_of
from mazesolve.game import turn
from mazesolve.game.hands import Hand
from mazesolve.game.squares import LANES, SPARE, heading, pawn_after, tile_after
from mazesolve.game.tiles import EAST, NORTH, SOUTH, WEST
from mazesolve.kernels import constants
from mazesolve.kernels.beliefs import PUBLIC, UNREAD
from mazesolve.kernels.bitboard import INDEX_OF
from mazesolve.kernels.evaluation import scores_of, start_evaluating
from mazesolve.kernels.floats import floats_in, store_floats
from mazesolve.kernels.jit import kernel
from mazesolve.kernels.player import chance_of_move, set_player
from mazesolve.kernels.replies import row_of_move
from mazesolve.kernels.traits import KINDS, LADDER, Traits, traits_in
from mazesolve.matches.bots import make_bot
from nearness import can_meet_goal, collecting_moves, collects
from referee import DATA, midgame
from weighing import listed

pytestmark = pytest.mark.kernel

BLEND = Traits(sight=0.4, foresees=0.3, reads=0.4, blocks=0.6, wanders=0.2, plans=0.5)


@kernel
def fill_chances(works, traits, chances):
    work = works[0]
    set_player(work.policy, traits_in(traits))
    for move in range(len(chances)):
        store_floats(chances[move], chance_of_move(work.policy, work.moves, move))


@kernel
def fill_scores(works, worlds, viewer, took, scores):
    work = works[0]
    start_evaluating(work.evaluator, worlds[0], viewer)
    for move in range(len(scores)):
        likelihood = floats_in(work.policy.likelihoods[move])
        found = scores_of(work.evaluator, work.moves, worlds[0], move, took, likelihood)
        store_floats(scores[move], found)


def weighed(view, is_short=False):
    works, worlds, moves = listed(view, is_short)
    weigh_moves_of(works, worlds)
    return works, worlds, moves


def model_chances(view, traits, is_short=False):
    """The moves, and the chance of each by the place of the card."""
    works, _, moves = weighed(view, is_short)
    chances = np.zeros((len(moves), 64), np.float32)
    fill_chances(works, np.array(traits, np.float32), chances)
    return moves, chances


def nearly_exp(powers):
    return np.maximum(1 + np.asarray(powers) / 32, 0.5) ** 32


def distance(move, place):
    there = tile_after(place, move.arrow)
    row, column = there.row, there.column
    if there == SPARE:  # it lies just beyond the edge
        steps = {NORTH: (-1, 0), EAST: (0, 1), SOUTH: (1, 0), WEST: (0, -1)}[heading(move.arrow)]
        last = LANES[move.arrow][-1]
        row, column = last.row + steps[0], last.column + steps[1]
    return abs(row - move.end.row) + abs(column - move.end.column)


def squares_in_range(middle):
    """After a push: the squares from which the mover's goal is one turn away."""
    found = set()
    for arrow, tile in turn.pushes(middle):
        after = turn.slid(middle, arrow, tile)
        [goal] = after.goal_of(after.to_move)
        reach = () if goal == SPARE else after.board.reachable(goal)
        pawns = {end: pawn_after(end, arrow) for end in turn.end_squares(middle)}
        found |= {end for end, there in pawns.items() if there in reach}
    return found


def plain_likings(view, meets):
    """By way of thinking and move. Only the network's scores come from the kernels."""
    works, worlds, moves = weighed(view)
    [place] = view.goal_of(view.to_move)
    in_range = {push: squares_in_range(turn.slid(view, *push)) for push in turn.pushes(view)}
    closeness = nearly_exp([-distance(move, place) / constants.DISTANCE_SCALE for move in moves])
    is_prepared = np.array([move.end in in_range[move[:2]] for move in moves])
    planned = closeness * is_prepared + constants.UNPLANNED * closeness**4
    by_eye = [np.where(meets, 1, liking) for liking in (1, closeness**4, planned)]

    def scores(viewer):
        missing, meeting = np.zeros((2, len(moves), 64), np.float32)
        fill_scores(works, worlds, viewer, 1, meeting)
        fill_scores(works, worlds, viewer, 0, missing)
        fresh = works["evaluator"]["viewpoint"]["fresh"][0]
        touched = works["moves"]["touched"][0, : len(moves), None] >> np.arange(64) & (fresh > 0)
        following = fresh * (1 - touched / np.maximum(touched.sum(axis=1, keepdims=True), 1))
        if_met = np.average(meeting, axis=1, weights=following)
        return np.where(meets, if_met, missing[:, INDEX_OF[place]])

    return by_eye, [scores(UNREAD), scores(PUBLIC)]


def plain_chances(view, traits, temperatures):
    moves, rival = listed(view)[2], (view.to_move + 1) % len(view.players)
    meets = np.array([collects(view, move) for move in moves])
    reaching = {move[:2] for move in collecting_moves(view)}
    misses = np.array([move[:2] not in reaching for move in moves])
    stops = np.ones(len(moves), bool)
    if turn.is_last_goal(view, rival):
        stopping = [p for p in turn.pushes(view) if not can_meet_goal(turn.slid(view, *p), rival)]
        stops = np.array([move[:2] in stopping or not stopping for move in moves])

    def chosen(liking_of, is_allowed, leaves=0):
        arrows = {
            move.arrow for move, is_in in zip(moves, meets & is_allowed, strict=True) if is_in
        }
        overlooks = (1 - traits.sight) ** len(arrows)
        overlooks = (overlooks + (1 - overlooks) * leaves) * (misses & is_allowed).any()
        parts = (meets & is_allowed, 1 - overlooks), (misses & is_allowed, overlooks)
        likings = [(liking_of(among) * among, share) for among, share in parts if among.any()]
        return sum(share * liking / liking.sum() for liking, share in likings)

    by_eye, by_foresight = plain_likings(view, meets)
    _, foresees, reads, blocks, wanders, plans = traits
    shares = wanders, (1 - wanders) * (1 - plans), (1 - wanders) * plans
    chances = np.zeros(len(moves))
    for (liking, share), (is_allowed, how_often) in product(
        zip(by_eye, shares, strict=True), [(stops, blocks), (True, 1 - blocks)]
    ):
        chances += (1 - foresees) * share * how_often * chosen(lambda _, x=liking: x, is_allowed)
    for is_reader, (scores, temperature) in enumerate(zip(by_foresight, temperatures, strict=True)):

        def softmax(among, scores=scores, temperature=temperature):
            return nearly_exp(np.minimum(scores - scores[among].max(), 0) / temperature)

        missing, meeting = (scores[each & stops].max(initial=-1e6) for each in (misses, meets))
        rivals = np.array([missing, meeting + constants.CARD_IN_HAND])
        leaving, taking = nearly_exp((rivals - rivals.max()) / temperature)
        leaves = is_reader * leaving / (leaving + taking)
        chances += foresees * (reads if is_reader else 1 - reads) * chosen(softmax, stops, leaves)
    return chances


def threatened(seed):
    """The rival is about to get home, and some pushes stop that."""
    position = endgame(seed, players=2, mix="17/17/0")
    mover, rival = position.to_move, 1 - position.to_move
    view = position.with_hand(rival, Hand(hidden=0)).with_hand(mover, Hand(("crown",), hidden=2))
    stops = {not can_meet_goal(turn.slid(view, *push), rival) for push in turn.pushes(view)[::3]}
    return view if stops == {True, False} else None


def some_views():
    views = [midgame(3, players=2), midgame(5, players=3, mix="8/12/6/4/4")]
    views += [midgame(2, teams=True, rules=RULES[4])]
    return [view.seen_by(view.to_move) for view in views] + [
        next(filter(None, map(threatened, range(99))))
    ]


@pytest.mark.parametrize("number", range(4))
def test_the_chance_of_each_move_is_that_of_the_plain_model(number):
    view = some_views()[number]
    chances = model_chances(view, BLEND)[1][:, INDEX_OF[view.goal_of(view.to_move)[0]]]
    temperatures = constants.FORESIGHT_TEMPERATURE, constants.READER_TEMPERATURE
    assert chances == pytest.approx(plain_chances(view, BLEND, temperatures), abs=2e-4)


@pytest.mark.parametrize(("mode", "rules"), [*zip([*MODES, "two", "three"], RULES, strict=True)])
def test_for_every_kind_and_card_the_chances_add_up_to_one(mode, rules):
    position = midgame(1, rules=rules, **MODES[mode])
    for view in (position, position.seen_by(position.to_move)):
        cards = [INDEX_OF[place] for place in view.relics.values()]
        for traits in KINDS[::6]:
            assert model_chances(view, traits)[1][:, cards].sum(axis=0) == pytest.approx(
                1, abs=1e-4
            )


def test_the_short_list_leaves_a_player_who_must_block_a_move_for_every_card():
    views = [load(DATA / "one-rotation-blocks.yaml"), *filter(None, map(threatened, range(40)))]
    for view in views:
        chances = model_chances(view, LADDER[-1], is_short=True)[1]
        cards = [INDEX_OF[place] for place in view.relics.values()]
        assert chances[:, cards].sum(axis=0) == pytest.approx(1, abs=1e-4)


@pytest.mark.parametrize(("number", "level"), [(0, 1), (1, 4), (2, 8), (3, 3), (3, 7)])
def test_a_level_makes_each_move_as_often_as_the_model_says(number, level):
    view, tries = some_views()[number], 1000
    moves = listed(view)[2]
    expected = tries * plain_chances(view, LADDER[level - 1], [constants.CHOICE_TEMPERATURE] * 2)
    made = Counter(make_bot(f"level{level}", game=game)(view) for game in range(tries))
    seen = np.array([made[move] for move in moves])
    assert not seen[expected == 0].any()
    assert (abs(seen - expected) < 4 * np.sqrt(expected) + 3).all()


@pytest.mark.parametrize("number", range(3))
def test_a_move_that_takes_nothing_rules_out_the_relics_that_it_touches(number):
    view = some_views()[number]
    works, _, moves = weighed(view)
    likelihoods, touched = works["policy"]["likelihoods"][0], works["moves"]["touched"][0]
    for move in range(len(moves)):
        is_touched = touched[move] >> np.arange(64) & 1 == 1
        assert not likelihoods[move, is_touched].any()
        assert likelihoods[move, ~is_touched].all()


@pytest.mark.parametrize("seed", range(4))
def test_a_thinker_weighs_the_walks_that_meet_a_card_or_prepare_best_for_one(seed):
    position = midgame(seed, players=2).seen_by(1)
    names = [player.name for player in position.players]
    works, _, moves = listed(position.with_levels(dict.fromkeys(names, 1)), is_short=True)
    ways = works["evaluator"]["replies"]["ways"][0, row_of_move(0) :].copy()
    taken = {card for hand in position.hands for card in hand.collected}
    cards = [place for name, place in position.relics.items() if name not in taken]

    def touches(move, place):
        middle = turn.slid(position, move.arrow, move.tile)
        return tile_after(place, move.arrow) in turn.touched_squares(middle, move.end)

    expected = {move for move, place in product(moves, cards) if touches(move, place)}
    for place in (place for place in cards if not any(touches(move, place) for move in expected)):
        promise = {
            m: ways[n, INDEX_OF[place]] - distance(m, place) / 4 for n, m in enumerate(moves)
        }
        for push in {move[:2] for move in moves}:
            walks = [move for move in moves if move[:2] == push]
            best = max(map(promise.get, walks))
            expected |= {move for move in walks if promise[move] == best}

    works, _, kept = listed(position.with_levels(dict.fromkeys(names, "best")), is_short=True)
    assert kept == [move for move in moves if move in expected] != moves
    rows = works["evaluator"]["replies"]["ways"][0, row_of_move(0) : row_of_move(len(kept))]
    assert (rows == ways[[*map(moves.index, kept)]]).all()


def test_a_level_overlooks_a_card_but_never_sees_one_and_walks_past():
    views = (midgame(seed, players=3).seen_by(2) for seed in range(12))
    outcomes = set()
    for view in filter(collecting_moves, views):
        reaching = {move[:2] for move in collecting_moves(view)}
        for level, game in product((1, 5, 8), range(8)):
            move = make_bot(f"level{level}", game=game)(view)
            assert collects(view, move) == (move[:2] in reaching)
            outcomes.add(collects(view, move))
    assert outcomes == {True, False}
