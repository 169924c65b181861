"""A small convolutional network that says what lies on each square of a straightened picture.

It sees a square and its neighbours, and knows nothing of the fixed tiles or the mix. Its weights
come from `train/tile_reader.py`, which shows it only boards that this project draws.
"""

from __future__ import annotations

from collections.abc import Iterable
from dataclasses import dataclass
from functools import cache
from importlib.resources import files

import cv2
import numpy as np
from numpy.lib.stride_tricks import sliding_window_view

from mazesolve.game.layout import COLOURS
from mazesolve.game.tiles import BOXED_TILES
from mazesolve.photo.grid import Array

TILE_SIZE = 16  # in pixels; the four strides of 2 leave one output for each tile
INPUTS = 6
LAYERS = ((4, 2, 24), (3, 1, 32), (4, 2, 48), (3, 1, 48), (4, 2, 64), (4, 2, 96))
"""The width of each layer's kernel, its stride and its channels. A linear layer follows."""

NO_TILE, NO_COLOUR = len(BOXED_TILES), len(COLOURS)
OUTPUTS = (NO_TILE + 1, NO_COLOUR + 1, NO_COLOUR + 1, 2)  # as in `Sight`
_TURNED = [
    [*(BOXED_TILES.index(tile.turned(n)) for tile in BOXED_TILES), NO_TILE] for n in range(4)
]


@dataclass(frozen=True, eq=False)
class Sight:
    """What the network sees. Each array is indexed by row and column first."""

    tiles: Array  # the chance of each of BOXED_TILES, then of NO_TILE, a missing or crooked one
    pawns: Array  # the chance of a pawn of each of COLOURS, then of none
    homes: Array  # likewise for the mark of a home
    offsets: Array  # from the square's centre to its tile's, across and down, in tiles

    def __getitem__(self, part: tuple[slice, slice]) -> Sight:
        return Sight(self.tiles[part], self.pawns[part], self.homes[part], self.offsets[part])


def look(view: Array) -> Sight:
    """`view` has RGB pixels, TILE_SIZE to a tile."""
    weights = _weights()
    signal = features(view)
    for layer, (width, stride, _) in enumerate(LAYERS):
        padded = np.pad(signal, ((1, 1), (1, 1), (0, 0)))
        patches = sliding_window_view(padded, (width, width), axis=(0, 1))[::stride, ::stride]
        sums = np.tensordot(patches.transpose(0, 1, 3, 4, 2), weights[f"kernel{layer}"], axes=3)
        signal = np.maximum(sums + weights[f"bias{layer}"], 0)
    outputs = signal @ weights["kernel"] + weights["bias"]
    tiles, pawns, homes, offsets = np.split(outputs, np.cumsum(OUTPUTS)[:-1], axis=-1)
    return Sight(_softmax(tiles), _softmax(pawns), _softmax(homes), offsets)


def look_four_ways(view: Array) -> Sight:
    """As `look`, but averaged over the view's four quarter turns, which make different errors."""
    sights = [look(np.ascontiguousarray(np.rot90(view, -quarters))) for quarters in range(4)]

    def turned_back(parts: Iterable[Array]) -> Array:
        mean: Array = np.mean([np.rot90(part, n) for n, part in enumerate(parts)], axis=0)
        return mean

    return Sight(
        turned_back(sight.tiles[..., _TURNED[n]] for n, sight in enumerate(sights)),
        turned_back(sight.pawns for sight in sights),
        turned_back(sight.homes for sight in sights),
        sights[0].offsets,
    )


def features(view: Array) -> Array:
    """Each pixel's contrast with its surroundings, and its hue. A shadow changes neither much."""
    light = np.log(view.astype(np.float32) + 12)
    detail = light - cv2.blur(light, (2 * TILE_SIZE + 1,) * 2)
    average = np.full((3, 3), 1 / 3, np.float32)
    energy = cv2.blur((detail * detail) @ average, (TILE_SIZE + 1,) * 2)
    return np.dstack([detail / np.sqrt(energy + 0.05**2), 2 * (light - light @ average)])


def _softmax(scores: Array) -> Array:
    odds = np.exp(scores.astype(float) - scores.max(axis=-1, keepdims=True))
    chances: Array = odds / odds.sum(axis=-1, keepdims=True)
    return chances


@cache
def _weights() -> dict[str, Array]:
    with files(__package__).joinpath("weights.npz").open("rb") as file, np.load(file) as stored:
        return {name: stored[name].astype(np.float32) for name in stored}
