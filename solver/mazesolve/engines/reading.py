"""What the moves so far say about the hidden cards, and about how well each player plays."""

import math
from functools import cache
from typing import NamedTuple
from weakref import WeakKeyDictionary

import numpy as np

from mazesolve.engines.evaluation import WORKSPACE, WORLD, workspace_for, world_of
from mazesolve.game import unseen
from mazesolve.game.entries import Move
from mazesolve.game.hands import rivals_of
from mazesolve.game.past import SeenMove
from mazesolve.game.position import Position
from mazesolve.game.squares import Square
from mazesolve.kernels.bitboard import INDEX_OF
from mazesolve.kernels.constants import FOUND_OUT, MOSTLY
from mazesolve.kernels.reading import Reading, conclude_reading, learn_move
from mazesolve.kernels.records import Float64s, Records, dtype_of, new_record
from mazesolve.kernels.search import EXPANSION, TO_READ, judge_listed, list_open_moves
from mazesolve.kernels.traits import BEST_KIND, DANGER, FAMILY, FORESEES, IS_THINKER, KIND_COUNT
from mazesolve.kernels.turn import MOST_SEATS, encode_move

READING = dtype_of(Reading)

_UNKNOWN = np.tile(FAMILY, (MOST_SEATS, 1))  # the priors of players of whom nothing is said
_SAID = np.eye(KIND_COUNT)  # by level, from 0: the prior of a player who is said to have it
_MOVES_A_SECOND = 500  # of a search's time; reading them takes less than half of it
_RECENT, _CHECKPOINT = 200, 50  # a reading is kept for so many moves, and one in so many for good


class _Remembered(NamedTuple):
    """The reading after a move, and what must still hold for its evidence to be of use."""

    readings: Records
    cards_left: tuple[int, ...]
    gap: int
    is_whole: bool  # no move before it was skipped for lack of time


# Each move is read in the light of all before it, and only once.
_remembered: WeakKeyDictionary[SeenMove, _Remembered] = WeakKeyDictionary()


def new_reading() -> Records:
    readings = new_record(READING)
    readings["evidence"] = readings["fits"] = 1
    return readings


@cache
def load_reading_kernel() -> None:
    """Before any clock runs."""
    learn_move(new_reading(), new_record(WORKSPACE), np.zeros(1, WORLD), 0, False)


def reading_of(position: Position, seconds: float | None = None) -> Records:
    """If the moves that are new would take much of a search's `seconds`, it reads only the last.

    Levels that are said play no part here, so one reading serves whatever is said later.
    """
    past, known, first = position.past, None, len(position.past)
    while first and known is None:
        known = _remembered.get(past[first - 1])
        if known is None or not (known.is_whole or seconds):
            known, first = None, first - 1
    is_whole = known is None or known.is_whole
    if seconds and len(past) - first > (most := max(1, int(seconds * _MOVES_A_SECOND))):
        known = known and known._replace(gap=-1)
        first, is_whole = len(past) - most, False
    for number in range(first, len(past)):
        _remembered[past[number]] = known = _read(past[number], known, is_whole)
        if number >= _RECENT and number % _CHECKPOINT:
            _remembered.pop(past[number - _RECENT], None)
    return _what_holds(known, position)


def _read(seen: SeenMove, earlier: _Remembered | None, is_whole: bool) -> _Remembered:
    before = seen.before
    readings, worlds = _what_holds(earlier, before), world_of(before)
    # A hidden hand under free_order is no single card, so the model cannot say what it would do.
    if not before.rules.free_order or not before.hand.left:
        conclude_reading(readings, _UNKNOWN, worlds)
        take_in(readings, worlds, before, seen.move, seen.took)
    left = [hand.left for hand in before.hands]
    left[before.mover.side] -= seen.took
    return _Remembered(readings, tuple(left), before.gap, is_whole)


def take_in(readings: Records, worlds: Records, position: Position, move: Move, took: bool) -> None:
    """Add a move of `position`, whose world is given, to a reading."""
    works, code = workspace_for(position), encode_move(position, Move(*move[:3]))
    list_open_moves(works, worlds, TO_READ, False)
    weigh_moves_of(works, worlds)
    listed = works["moves"]["code"][0, : works["moves"]["count"][0]]
    learn_move(readings, works, worlds, listed.tolist().index(code), took)


def weigh_moves_of(works: Records, worlds: Records) -> None:
    """After this the workspace has the chance of each listed move, for any card and traits."""
    judge_listed(works, np.empty(0, EXPANSION), worlds, worlds[:0], TO_READ, 0)


def _what_holds(known: _Remembered | None, position: Position) -> Records:
    """A copy of a reading, without the evidence on cards that may have changed unseen."""
    if known is None:
        return new_reading()
    readings = known.readings.view(np.uint8).copy().view(READING)  # faster than field by field
    for seat, player in enumerate(position.players):
        left = position.hands[player.side].left
        if known.gap != position.gap or known.cards_left[player.side] != left:
            readings["evidence"][0, seat] = 1
    return readings


def _priors_of(position: Position) -> Float64s:
    """By seat and kind of player: the odds before any move, from the levels that are said."""
    priors = _UNKNOWN.copy()
    for seat, player in enumerate(position.players):
        if player.level is not None:
            priors[seat] = _SAID[player.level - 1]
    return priors


def read_world(position: Position, readings: Records) -> Records:
    """The world of `position`, with the evidence and the traits that its mover reads."""
    worlds = world_of(position)
    conclude_reading(readings, _priors_of(position), worlds)
    return worlds


def prepared_world(position: Position, readings: Records, worlds: Records) -> Records:
    """A copy of a world with the players whom the search prepares for.

    The mover is `best`. So is a rival who seems to foresee, unless its level is said: a strong
    player whose judgement differs from our network's looks careless to it, and the search would
    count on mistakes that never come.
    """
    priors, prepared = _priors_of(position), worlds.copy()
    for seat, player in enumerate(position.players):
        if seat == position.to_move:
            priors[seat] = _SAID[BEST_KIND]
        elif player.level is None:
            fits = readings["fits"][0, seat]
            priors[seat] *= DANGER if len(position.players) == 2 else 1
            thinkers = math.fsum((priors[seat] * fits)[IS_THINKER])
            priors[seat, IS_THINKER] = 0
            priors[seat, BEST_KIND] = thinkers / fits[BEST_KIND]
    conclude_reading(readings, priors, prepared)
    _hedge(position, prepared)
    return prepared


def _hedge(position: Position, worlds: Records) -> None:
    """Guess less boldly at a thinker's card, and fear that the mover's own is guessed better.

    Otherwise the search prefers the moves that are best only if every guess is just as it thinks.
    """
    evidence, thinkers = worlds["evidence"][0], worlds["traits"][0, :, FORESEES] > MOSTLY
    rivals = rivals_of(position.players, position.to_move)
    for side in {position.players[seat].side for seat in rivals if thinkers[seat]}:
        root = np.sqrt(evidence[side])
        evidence[side] = root * np.sqrt(root)  # the power 3/4, the same on every processor
    for place in position.goal_of(position.to_move):
        evidence[position.mover.side, INDEX_OF[place]] *= FOUND_OUT


def card_odds(position: Position, readings: Records) -> dict[int, dict[Square, float]]:
    """For each rival whose goal is hidden, the chance that it is on each place, likeliest first."""
    hands = {seat: position.hand_of(seat) for seat in rivals_of(position.players, position.to_move)}
    hidden = {seat: hand for seat, hand in hands.items() if hand.hidden and not hand.cards}
    if not hidden:
        return {}
    worlds, relics, odds = read_world(position, readings), unseen.unseen_relics(position), {}
    for seat, hand in hidden.items():
        evidence = worlds["evidence"][0, position.players[seat].side].tolist()
        weighed = {at: chance * evidence[INDEX_OF[at]] for at, chance in relics.items()}
        whole = sum(weighed.values()) / (hand.hidden if position.rules.free_order else 1)
        likeliest = sorted(weighed, key=weighed.__getitem__, reverse=True)
        odds[seat] = {place: min(1.0, weighed[place] / whole) for place in likeliest}
    return odds
