"""What the moves so far say about the hidden cards."""

from typing import Any, NamedTuple
from weakref import WeakKeyDictionary

import numpy as np

from mazesolve.engines.evaluation import look, mode_of, new_desk, weights, world_of
from mazesolve.game import unseen
from mazesolve.game.hands import rivals_of
from mazesolve.game.position import Position, SeenMove
from mazesolve.game.squares import Square
from mazesolve.kernels.beliefs import CARELESS, Worlds
from mazesolve.kernels.bitboard import INDEX_OF, TILE_AFTER
from mazesolve.kernels.lookahead import play_scored
from mazesolve.kernels.turn import encode_move, unpacked

_MOVES_A_SECOND = 600  # of a search's time; reading them takes less than half of it


class _Reading(NamedTuple):
    """The fields of a world after a move, and what must still hold for them to be of use."""

    evidence: Any
    habits: Any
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
    return _informed(worlds, position, reading)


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
    worlds = _informed(world_of(seen.before), seen.before, earlier)
    code, left = encode_move(seen.before, seen.move), worlds["left"][0].copy()
    if seen.took or not seen.before.hand.left:  # the evidence only rides along
        places, evidence = list(INDEX_OF), worlds["evidence"][0]
        evidence[:, TILE_AFTER[unpacked(code)[0], places]] = evidence[:, places]
    else:
        policies, _, lists = desk = new_desk(weights()[mode_of(seen.before)])
        look(desk, worlds, code)
        move = int(np.argmax(lists["code"][0] == code))
        play_scored(policies, lists, worlds, move)
    return _Reading(worlds["evidence"][0], worlds["habits"][0], left, seen.before.slides_made + 1)


def _informed(worlds: Worlds, position: Position, reading: _Reading | None) -> Worlds:
    """A side that has taken a card since has a new one, of which nothing is known."""
    if reading is not None and reading.slides_made == position.slides_made:
        is_same_card = (reading.left == worlds["left"][0])[:, None]
        worlds["evidence"][0] = np.where(is_same_card, reading.evidence, 1)
        worlds["habits"][0] = reading.habits
    return worlds
