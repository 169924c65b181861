"""What the moves so far say about the hidden cards, and about who is trying to guess them."""

import math
from statistics import fmean
from typing import Any, NamedTuple
from weakref import WeakKeyDictionary

import numpy as np

from mazesolve.engines.evaluation import Desk, look, mode_of, new_desk, weights, world_of
from mazesolve.game import unseen
from mazesolve.game.hands import rivals_of
from mazesolve.game.past import SeenMove
from mazesolve.game.position import Position
from mazesolve.game.squares import Square
from mazesolve.kernels.beliefs import CARELESS, Worlds
from mazesolve.kernels.bitboard import INDEX_OF, TILE_AFTER
from mazesolve.kernels.floats import LANES
from mazesolve.kernels.lookahead import play_scored
from mazesolve.kernels.turn import encode_move, unpacked

_MOVES_A_SECOND = 600  # of a search's time; reading them takes less than half of it

# A *reader* guesses its rivals' cards, and hides its own. From anybody else, hiding wastes turns.
_READER_HEAT, _OTHERS_HEAT = 0.08, 0.2  # in cards: how much worse than the best a usual choice is
_AT_RANDOM = 0.05
_WEIGHT = 0.4  # of one move's evidence, since neither picture of a player is exact
_READER_AT_FIRST, _MOST_CERTAIN = 1.0, 4.0  # as logs of the odds
_INDEXES, _LANES = list(INDEX_OF), np.arange(LANES)


class _Reading(NamedTuple):
    """What is known after a move, and what must still hold for that to be of use."""

    evidence: Any
    habits: Any
    readers: Any  # by seat: the log of the odds that it is a reader
    left: Any
    slides_made: int


# Each move is read in the light of all before it, and only once.
_readings: WeakKeyDictionary[SeenMove, _Reading] = WeakKeyDictionary()


def world_with_evidence(position: Position, seconds: float | None = None) -> Worlds:
    """If the moves that are new would take much of a search's `seconds`, it reads only the last."""
    worlds = world_of(position)
    if worlds["is_open"][0] or position.rules.free_order:
        return worlds
    past = position.past
    first = next((n for n in range(len(past), 0, -1) if past[n - 1] in _readings), 0)
    reading = _readings[past[first - 1]] if first else None
    most = len(past) if seconds is None else max(1, int(seconds * _MOVES_A_SECOND))
    is_whole = len(past) - first <= most
    first = max(first, len(past) - most)
    for seen in past[first:]:
        reading = _read(seen, reading)
        if is_whole:
            _readings[seen] = reading
    readers = _inform(worlds, position, reading)
    if rivals := rivals_of(position.players, position.to_move):
        worlds["read"][0, position.mover.side] = fmean(_chance(readers[seat]) for seat in rivals)
    return worlds


def card_odds(position: Position, seconds: float | None = None) -> dict[int, dict[Square, float]]:
    """For each rival whose goal is hidden, the chance that it is on each place, likeliest first."""
    worlds = world_with_evidence(position, seconds)
    relics, odds = unseen.unseen_relics(position), {}
    for seat in rivals_of(position.players, position.to_move):
        hand = position.hand_of(seat)
        if hand.hidden and not hand.cards:
            # If the rival is careless, all its earlier moves meant nothing either.
            careless = worlds["habits"][0, seat, CARELESS]
            evidence = worlds["evidence"][0, position.players[seat].side]
            evidence = (evidence * (1 - careless) + careless).tolist()
            weighed = {at: chance * evidence[INDEX_OF[at]] for at, chance in relics.items()}
            whole = sum(weighed.values()) / (hand.hidden if position.rules.free_order else 1)
            likeliest = sorted(weighed, key=weighed.__getitem__, reverse=True)
            odds[seat] = {place: min(1.0, weighed[place] / whole) for place in likeliest}
    return odds


def _read(seen: SeenMove, earlier: _Reading | None) -> _Reading:
    before, code = seen.before, encode_move(seen.before, seen.move)
    worlds = world_of(before)
    readers, left = _inform(worlds, before, earlier).copy(), worlds["left"][0].copy()
    if before.hand.left:
        worlds = worlds.repeat(2)  # the mover as a reader, and as any other player
        worlds["read"][1] = 0
        desk = new_desk(weights()[mode_of(before)])
        as_reader = _weigh_move(desk, worlds[:1], seen, code, _READER_HEAT)
        as_other = _weigh_move(desk, worlds[1:], seen, code, _OTHERS_HEAT)
        readers[before.to_move] += _WEIGHT * math.log(as_reader / as_other)
        readers = readers.clip(-_MOST_CERTAIN, _MOST_CERTAIN)
        share = np.float32(_chance(readers[before.to_move]))
        evidence, habits = (
            worlds[field][0] * share + worlds[field][1] * (1 - share)
            for field in ("evidence", "habits")
        )
    else:
        evidence, habits = worlds["evidence"][0], worlds["habits"][0]
    if seen.took or not before.hand.left:  # the evidence only rides along
        evidence[:, TILE_AFTER[unpacked(code)[0], _INDEXES]] = evidence[:, _INDEXES]
    return _Reading(evidence, habits, readers, left, before.slides_made + 1)


def _weigh_move(desk: Desk, worlds: Worlds, seen: SeenMove, code: int, heat: float) -> float:
    """How likely the move was, whatever the card. Unless it took one, it is then played."""
    policies, _, lists = desk
    look(desk, worlds, code)
    size, move = int(lists["count"][0]), int(np.argmax(lists["code"][0] == code))
    odds = worlds["relics"][0] * worlds["evidence"][0, seen.before.mover.side]
    is_touched = lists["touched"][0, move] >> _LANES & 1
    (cards,) = np.nonzero(odds * (is_touched == seen.took))
    scores = policies["scores"][0, :size, cards].astype(np.float64) / heat
    liking = np.exp(scores - scores.max(axis=1, keepdims=True))
    chance = odds[cards] @ (liking[:, move] / liking.sum(axis=1) + _AT_RANDOM / size)
    if not seen.took:
        play_scored(policies, lists, worlds, move)
    return float(chance) + 1e-30


def _inform(worlds: Worlds, position: Position, reading: _Reading | None) -> Any:
    """Put what still holds of a reading in `worlds`, and return its `readers`."""
    if reading is None or reading.slides_made != position.slides_made:
        return np.full(len(position.players), _READER_AT_FIRST)
    # A side that has taken a card since has a new one, of which nothing is known.
    is_same_card = (reading.left == worlds["left"][0])[:, None]
    worlds["evidence"][0] = np.where(is_same_card, reading.evidence, 1)
    worlds["habits"][0] = reading.habits
    return reading.readers


def _chance(log_odds: float) -> float:
    return 1 / (1 + math.exp(-log_odds))
