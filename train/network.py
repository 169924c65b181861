"""The network in plain NumPy, and Adam to fit it. `kernels/evaluation.py` describes it."""

from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from mazesolve.kernels.evaluation import HALVES
from mazesolve.kernels.floats import FEW, LANES
from mazesolve.kernels.inputs import INPUT_COUNT
from mazesolve.kernels.turn import MOST_SEATS

Array = NDArray[Any]

_UNITS = HALVES * FEW
_FOLLOWING = 0.002  # the share of the way to the layers that their mean goes in each step


class Layers(NamedTuple):
    first: Array
    second: Array
    second_bias: Array
    last: Array
    last_bias: Array


class Batch(NamedTuple):
    """Positions after a move. Whatever is by side starts from the mover's."""

    inputs: Array
    goal: Array  # the mean of each goal input
    took: Array
    leads: Array  # by rival side: how many more cards the mover held than it, before the move
    card_worth: Array
    loss: Array  # the chance that the next player wins at once


class Pass(NamedTuple):
    first_units: Array
    second_units: Array
    own: Array  # the mover's chance, unless the next player wins at once
    shares: Array  # each rival side's share of the rest


def first_layers(generator: np.random.Generator) -> Layers:
    """Its outputs are 0, so it starts as a race for cards."""
    layers = Layers(
        first=generator.normal(0, 0.15, (INPUT_COUNT, LANES)),
        second=generator.normal(0, 0.15, (LANES, _UNITS)),
        second_bias=np.full(_UNITS, 0.1),
        last=np.zeros((_UNITS, FEW)),
        last_bias=np.zeros(FEW),
    )
    return Layers(*(layer.astype(np.float32) for layer in layers))


def forward(layers: Layers, batch: Batch) -> Pass:
    first_units = np.maximum(batch.inputs @ layers.first, 0)
    second_units = np.maximum(first_units @ layers.second + layers.second_bias, 0)
    outputs = second_units @ layers.last + layers.last_bias
    worth, sides = batch.card_worth[:, None], batch.leads.shape[1] + 1
    score = outputs[:, 0] + batch.took + np.einsum("ij,ij->i", outputs[:, MOST_SEATS:], batch.goal)
    race = np.exp(batch.leads * worth).sum(axis=1)
    own = 1 / (1 + race * np.exp(np.clip(-score * batch.card_worth, -40, 40)))
    rivals = np.exp(np.clip((batch.leads + outputs[:, 1:sides]) * worth, -40, 40))
    return Pass(first_units, second_units, own, rivals / rivals.sum(axis=1, keepdims=True))


def chances(layers: Layers, batch: Batch) -> Array:
    """By side."""
    _, _, own, shares = forward(layers, batch)
    found = np.column_stack([own, (1 - own[:, None]) * shares]) * (1 - batch.loss[:, None])
    found[:, 1] += batch.loss
    return found


def gradient(layers: Layers, batch: Batch, target: Array) -> Layers:
    """Of the cross-entropy with `target`, for when the next player does not win at once."""
    first_units, second_units, own, shares = forward(layers, batch)
    rivals, at_outputs = target[:, 1:].copy(), np.zeros((len(target), FEW), np.float32)
    rivals[:, 0] -= batch.loss
    at_outputs[:, 0] = own * (1 - batch.loss) - target[:, 0]
    at_outputs[:, 1 : target.shape[1]] = shares * rivals.sum(axis=1)[:, None] - rivals
    at_outputs[:, MOST_SEATS:] = at_outputs[:, :1] * batch.goal
    at_outputs *= batch.card_worth[:, None] / len(target)
    at_second = at_outputs @ layers.last.T * (second_units > 0)
    at_first = at_second @ layers.second.T * (first_units > 0)
    return Layers(
        first=batch.inputs.T @ at_first,
        second=first_units.T @ at_second,
        second_bias=at_second.sum(axis=0),
        last=second_units.T @ at_outputs,
        last_bias=at_outputs.sum(axis=0),
    )


class Adam:
    """The weights don't decay: the little that this takes off a turn adds up over a game."""

    def __init__(self, layers: Layers) -> None:
        self.layers = Layers(*(layer.copy() for layer in layers))
        self.averaged = Layers(*(layer.copy() for layer in layers))  # these are the ones to use
        self._means = [np.zeros_like(layer) for layer in layers]
        self._squares = [np.zeros_like(layer) for layer in layers]
        self._steps = 0

    def step(self, slopes: Layers, rate: float) -> None:
        self._steps += 1
        for layer, averaged, slope, mean, square in zip(
            self.layers, self.averaged, slopes, self._means, self._squares, strict=True
        ):
            mean += 0.1 * (slope - mean)
            square += max(0.002, 1 / self._steps) * (slope * slope - square)
            layer -= rate * mean / (np.sqrt(square) + 1e-8)
            averaged += max(_FOLLOWING, 2 / (self._steps + 1)) * (layer - averaged)
            layer[abs(layer) < 1e-15] = mean[abs(mean) < 1e-25] = 0  # tiny floats are slow
