"""The network in plain NumPy, and Adam to fit it."""

from typing import Any

import numpy as np
from numpy.typing import NDArray

from mazesolve.kernels.evaluation import GOAL, INPUTS, WEIGHT_ROWS
from mazesolve.kernels.floats import FEW, LANES

Array = NDArray[Any]

_DECAY = 0.003  # of the weights, for each unit of the learning rate
_UNUSED = slice(GOAL, INPUTS), slice(FEW, None)  # most hidden units don't see the goal


def first_weights(generator: np.random.Generator) -> Array:
    """Its outputs are 0, so it starts as a race for cards."""
    weights = np.zeros((WEIGHT_ROWS, LANES), np.float32)
    weights[:INPUTS] = generator.normal(0, 0.2, (INPUTS, LANES))
    weights[_UNUSED] = 0
    return weights


def forward(weights: Array, inputs: Array, left: Array, card_worth: Array) -> tuple[Array, ...]:
    """The hidden layer, the mover's chance to win, and each rival side's share of the rest."""
    hidden = np.maximum(inputs @ weights[:INPUTS], 0)
    worth = card_worth[:, None]
    strength = (hidden @ weights[INPUTS : INPUTS + left.shape[1]].T - left) * worth
    race = np.exp(-left[:, 1:] * worth).sum(axis=1)
    own = 1 / (1 + race * np.exp(-strength[:, 0]))
    shares = np.exp(strength[:, 1:])
    return hidden, own, shares / shares.sum(axis=1, keepdims=True)


def gradient(weights: Array, inputs: Array, left: Array, card_worth: Array, target: Array) -> Array:
    """Of the cross-entropy between `target` and the network's chances."""
    hidden, own, shares = forward(weights, inputs, left, card_worth)
    rivals = target[:, 1:]
    errors = np.column_stack([own - target[:, 0], shares * rivals.sum(axis=1)[:, None] - rivals])
    errors *= card_worth[:, None] / len(inputs)
    outputs = slice(INPUTS, INPUTS + left.shape[1])
    slopes = np.zeros_like(weights)
    slopes[outputs] = errors.T @ hidden
    slopes[:INPUTS] = inputs.T @ (errors @ weights[outputs] * (hidden > 0))
    slopes[_UNUSED] = 0
    return slopes


class Adam:
    def __init__(self, weights: Array) -> None:
        self.weights = weights
        self._mean, self._square = np.zeros_like(weights), np.zeros_like(weights)
        self._steps = 0

    def step(self, slopes: Array, rate: float) -> None:
        self._steps += 1
        self._mean += 0.1 * (slopes - self._mean)
        self._square += max(0.002, 1 / self._steps) * (slopes * slopes - self._square)
        change = self._mean / (np.sqrt(self._square) + 1e-8) + _DECAY * self.weights
        self.weights -= np.float32(rate) * change
