"""The search: round after round of successive halving, on deals that all the settings share.

A round draws new settings near the best ones so far, and plays a few deals of some. The more
promising go on to more deals, and so on, so that games are spent where they can change the answer.
The best of all are then measured on new deals, since they were chosen partly for their luck.

Every choice follows from the seed and the results. So a search that is resumed makes the same
choices again, and finds their games saved.
"""

from __future__ import annotations

import hashlib
import math
from collections.abc import Mapping, Sequence
from functools import partial
from itertools import chain
from random import Random
from typing import NamedTuple

import numpy as np

from mazesolve.intervals import RISK, Estimate, wilson
from mazesolve_reports.numbers import Unit
from mazesolve_reports.runs.chunks import Arrays, Chunk, chunks_of
from mazesolve_reports.runs.folder import Filler
from mazesolve_reports.studies.analysis import Risks, Sums
from mazesolve_reports.studies.measuring import measure_variant
from mazesolve_reports.studies.observations import meanings_of
from mazesolve_reports.studies.variants import Variant
from mazesolve_reports.tuning.changes import (
    SMALLEST_REACH,
    as_numbers,
    changed,
    restored,
    settings_text,
    size_of_change,
    useful_settings,
)
from mazesolve_reports.tuning.goals import Aim, Wish
from mazesolve_reports.tuning.guessing import guessed_misses

FINALISTS = 3

_PILOT_DEALS = 40  # of the starting game, to learn how much the deals differ
_FEWEST_DEALS = 100  # for a finalist
# For each step of a round: its deals, as a share of a finalist's, and how many settings play them.
_STEPS = ((1 / 100, 32), (1 / 32, 16), (1 / 8, 6), (1 / 2, 2))
_MOST_ROUNDS = 10
_PATIENCE = 3  # rounds without a better setting, before a goal is given up
_GAIN = 0.1  # margins; a setting that is better by less than this is not worth another round
_NEAR_REACH = 0.2  # of the changes, once the goals are met
_DRAWS = 1500  # of settings for a round, most of which are never played
# Many settings may meet a goal. Of those, one that changes little is better, and so is one whose
# games all end. Each of the two may cost up to this many margins, too few to miss the goal by.
_MOST_COST = 0.4
_HALF_COSTLY_CHANGE = 5
_MANY_UNFINISHED = 0.05


class Trial(NamedTuple):
    """Some settings, and their figures on so many deals."""

    variant: Variant
    deals: int
    estimates: list[Estimate]  # one for each goal
    distance: float  # from the goals, in margins: the root of the mean square
    change: int
    unfinished: float  # the largest share of games that reached the turn cap

    @property
    def settings(self) -> str:
        return settings_text(self.variant)

    @property
    def cost(self) -> float:
        unfinished = _MOST_COST * min(1, self.unfinished / _MANY_UNFINISHED)
        return self.distance + _cost_of_change(self.change) + unfinished

    def meets(self, aims: Sequence[Aim]) -> bool:
        return all(aim.miss(e.value) <= 1 for aim, e in zip(aims, self.estimates, strict=True))


class Found(NamedTuple):
    wish: Wish
    best: list[Trial]  # on new deals, the nearest first
    tried: list[Trial]  # as the search left them, the starting game first

    @property
    def start(self) -> Trial:
        return self.tried[0]

    @property
    def is_met(self) -> bool:
        return self.best[0].meets(self.wish.aims)


def search(wish: Wish, filler: Filler) -> Found:
    trials, random = _Trials(wish, filler), Random(wish.seed)
    (pilot,) = trials.play([wish.start], min(_PILOT_DEALS, wish.deals))
    final_deals = _deals_needed(wish, pilot)
    steps = [(max(2, round(share * final_deals)), count) for share, count in _STEPS]
    leaders, idle_rounds = trials.play([wish.start], steps[-1][0]), 0
    for _ in range(_MOST_ROUNDS):
        before = leaders[0]
        # Where few settings are new, those that were dropped, perhaps by bad luck, race again.
        dropped = _ranked([t for t in trials.latest.values() if t.deals < before.deals])
        racing = _new_settings(wish, leaders, trials.latest, random)
        racing += [trial.variant for trial in dropped]
        if not racing:
            break
        for deals, count in steps:
            racing = [trial.variant for trial in _ranked(trials.play(racing[:count], deals))]
        leaders = _ranked([t for t in trials.latest.values() if t.deals == before.deals])
        idle_rounds = 0 if leaders[0].cost < before.cost - _GAIN else idle_rounds + 1
        if idle_rounds >= (1 if leaders[0].meets(wish.aims) else _PATIENCE):
            break
    unseen = max(trial.deals for trial in trials.latest.values())
    finalists = [trial.variant for trial in leaders[:FINALISTS]]
    # The intervals allow for the nearest being picked from among the finalists.
    fresh = _Trials(wish, filler, first=unseen, risk=RISK / len(finalists))
    best = sorted(fresh.play(finalists, final_deals), key=lambda t: (t.distance, t.change))
    return Found(wish, best, list(trials.latest.values()))


def _ranked(trials: Sequence[Trial]) -> list[Trial]:
    return sorted(trials, key=lambda trial: (trial.cost, trial.change))


def _deals_needed(wish: Wish, pilot: Trial) -> int:
    """So many that each goal's interval is no wider than its margin."""
    needed = float(_FEWEST_DEALS)
    for aim, estimate in zip(wish.aims, pilot.estimates, strict=True):
        if aim.meaning.unit is Unit.SHARE:  # its spread depends on its value, so take the goal's
            estimate = wilson(
                aim.value * max(estimate.n, pilot.deals), max(estimate.n, pilot.deals)
            )
        width = estimate.high - estimate.low
        if aim.meaning.unit is Unit.TURNS and min(estimate.value, aim.value) > 0:
            width *= aim.value / estimate.value  # longer games differ more
        if math.isfinite(width):
            needed = max(needed, pilot.deals * min(width / aim.margin, wish.deals) ** 2)
    return min(wish.deals, math.ceil(needed / 50) * 50)


def _new_settings(
    wish: Wish, leaders: Sequence[Trial], tried: Mapping[Variant, Trial], random: Random
) -> list[Variant]:
    """Small changes to the leaders are drawn as often as large ones."""
    settings, best = useful_settings(wish), leaders[0]
    most_reach = _NEAR_REACH if best.meets(wish.aims) else 1
    drawn = dict.fromkeys(restored(wish, best.variant, setting) for setting in settings)
    for _ in range(_DRAWS * bool(settings)):
        variant = random.choice([best, *leaders[:FINALISTS]]).variant
        for setting in random.sample(
            settings, random.choice((1, random.randint(1, len(settings))))
        ):
            reach = SMALLEST_REACH * (most_reach / SMALLEST_REACH) ** random.random()
            variant = changed(wish, variant, setting, reach, random)
        drawn[variant] = None
    new = [variant for variant in drawn if variant not in tried]
    if len(tried) == 1 or not new:
        return new
    # The most promising alternate with random ones, since a guess is good only near what has
    # been played.
    return [*dict.fromkeys(chain(*zip(_by_promise(wish, best, tried, new), new, strict=True)))]


def _by_promise(
    wish: Wish, best: Trial, tried: Mapping[Variant, Trial], new: Sequence[Variant]
) -> list[Variant]:
    played, wanted = (
        np.array([as_numbers(wish, v) for v in variants], float) - as_numbers(wish, best.variant)
        for variants in (tried, new)
    )
    deals = np.array([trial.deals for trial in tried.values()], float)
    figures = np.array([[e.value for e in trial.estimates] for trial in tried.values()])
    misses = guessed_misses(wish.aims, played, deals, figures, wanted)
    costs = {
        variant: _distance(miss) + _cost_of_change(size_of_change(wish, variant))
        for variant, miss in zip(new, misses.tolist(), strict=True)
    }
    return sorted(new, key=costs.__getitem__)


def _distance(misses: Sequence[float]) -> float:
    return math.hypot(*misses) / math.sqrt(len(misses))


def _cost_of_change(size: int) -> float:
    return _MOST_COST * size / (size + _HALF_COSTLY_CHANGE)


class _Trials:
    """Plays settings on the deals from number `first` on, and keeps what each adds up to."""

    def __init__(self, wish: Wish, filler: Filler, first: int = 0, risk: float = RISK) -> None:
        self.latest: dict[Variant, Trial] = {}
        self._wish, self._filler, self._first, self._risk = wish, filler, first, risk
        self._sums: dict[Variant, Sums] = {}

    def play(self, variants: Sequence[Variant], deals: int) -> list[Trial]:
        """Bring each of `variants` up to so many deals."""
        wish, folder = self._wish, self._filler.folder
        by_key = {_key_of(variant): variant for variant in variants}
        chunks: list[Chunk] = []
        for key, variant in by_key.items():
            if variant not in self._sums:
                self._sums[variant] = Sums(wish, variant, meanings_of(wish, variant))
            start = self._first + self._sums[variant].played[None]
            chunks += chunks_of([key], self._first + deals, folder.chunk_deals, start)
        self._filler.fill(chunks, partial(_measure, wish, by_key))
        for chunk in chunks:
            sums = self._sums[by_key[chunk.variant]]
            seen = sums.see(chunk, folder.read(chunk))
            sums.add(seen, seen)
        self.latest |= {variant: self._trial(self._sums[variant]) for variant in variants}
        return [self.latest[variant] for variant in variants]

    def _trial(self, sums: Sums) -> Trial:
        wish, result = self._wish, sums.result(Risks(risk=self._risk))
        estimates = [result.figures[aim.meaning.name].estimate for aim in wish.aims]
        misses = [aim.miss(e.value) for aim, e in zip(wish.aims, estimates, strict=True)]
        unfinished = (result.of(contest, "unfinished").estimate.value for contest in wish.contests)
        return Trial(
            sums.variant,
            result.deals,
            estimates,
            _distance(misses),
            size_of_change(wish, sums.variant),
            max(unfinished, default=0),
        )


def _key_of(variant: Variant) -> str:
    return hashlib.sha256(settings_text(variant).encode()).hexdigest()[:16]


def _measure(wish: Wish, by_key: Mapping[str, Variant], chunk: Chunk) -> Arrays:
    return measure_variant(wish, wish.contests, by_key[chunk.variant], chunk)
