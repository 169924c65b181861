"""Spending a budget of playouts on the best few options: each round drops the worse half."""

import math

import numpy as np

from mazesolve.budget import Budget
from mazesolve.kernels.hidden.playouts import play_out
from mazesolve.kernels.hidden.world import Records
from mazesolve.players.beliefs import Beliefs

_ENTRANTS = 12
_TURNS_ALONE, _TURNS_AMONG_RIVALS = 3, 4  # the length of a playout, counting every player's turns
_FIRST_LOOK_WEIGHT = 30  # its value counts as much as so many playouts
_SLICE = 100_000  # nodes between two looks at the clock, and at Ctrl-C
_MOST_SAMPLES = 100_000  # more would not change the order


class Contest:
    """`options` come best first, and `entrants` are the numbers of those that may take part."""

    def __init__(self, options: Records, entrants: list[int], beliefs: Beliefs) -> None:
        self._options = options
        self._beliefs = beliefs
        self._entrants = np.array(entrants[:_ENTRANTS], np.int64)  # kept best first
        self._values = options["value"].copy()
        self._samples = 0

    def run(self, budget: Budget) -> None:
        budget.spent += self._beliefs.take_nodes()
        left = len(self._entrants)
        if left < 2 or not budget.next_slice(1):
            return
        with budget.paused():
            self._play(self._options[:0], 0)
        for rounds in range(math.ceil(math.log2(left)), 0, -1):
            self._round(left, budget, 1 / rounds)
            left = (left + 1) // 2

    def standings(self) -> Records:
        """All the options, best first. None has a higher value than one before it."""
        others = np.delete(np.arange(len(self._options)), self._entrants)
        order = np.concatenate([self._entrants, others])
        ranked = self._options[order]
        ranked["value"] = np.minimum.accumulate(self._values[order])
        return ranked

    def _round(self, size: int, budget: Budget, share: float) -> None:
        """Give the first `size` entrants `share` of what is left of `budget`, and sort them."""
        field = self._entrants[:size]
        options = self._options[field]
        until_nodes = budget.spent + (budget.nodes - budget.spent) * share
        until_seconds = budget.elapsed * (1 - share) + budget.seconds * share
        samples, before = 1, self._samples
        while budget.spent < until_nodes and budget.elapsed < until_seconds:
            self._play(options, samples)
            nodes = self._beliefs.take_nodes()
            budget.spent += nodes
            samples = max(1, int(min(_SLICE, until_nodes - budget.spent) * samples / nodes))
            if self._samples - before >= _MOST_SAMPLES:
                break
        self._options[field] = options

        # Playouts look further than the first look, so only their differences carry over.
        blend = options["total"] + _FIRST_LOOK_WEIGHT * options["value"]
        blend = (blend - blend.mean()) / (self._samples + _FIRST_LOOK_WEIGHT)
        if not self._beliefs.is_solitaire:  # a chance stays above 0
            blend = np.maximum(blend, -0.5 * self._values[field].mean())
        self._values[field] = self._values[field].mean() + blend
        self._entrants[:size] = field[np.argsort(-blend, kind="stable")]

    def _play(self, options: Records, samples: int) -> None:
        beliefs = self._beliefs
        turns = _TURNS_ALONE if beliefs.is_solitaire else _TURNS_AMONG_RIVALS
        play_out(beliefs.minds, beliefs.worlds, options, turns, self._samples, samples)
        self._samples += samples
