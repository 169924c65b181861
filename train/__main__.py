"""Fit a network for each mode, or for those named, and save them. The same seed gives the same."""

import io
import random
import sys

import numpy as np

from mazesolve.engines.evaluation import MODES, WEIGHTS_FILE
from mazesolve.files.atomic import write_bytes
from train import network, selfplay
from train.network import Array

SEED = 12
ROUNDS = {"two": 90, "three": 30, "four": 48, "teams": 20}
TURNS_A_ROUND, REMEMBERED_ROUNDS = 20_000, 30
STEPS_A_ROUND, BATCH = 1000, 1024
FIRST_RATE, LAST_RATE = 3e-3, 1e-4


def fit(mode: int) -> Array:
    generator, chance = np.random.default_rng([SEED, mode]), random.Random(SEED + mode)
    adam, rounds = network.Adam(network.first_weights(generator)), ROUNDS[MODES[mode]]
    sides, remembered = selfplay.sides_of(mode), list[Array]()
    for number in range(rounds):
        remembered.append(selfplay.play(mode, adam.weights, TURNS_A_ROUND, chance))
        # Early games are of a player that soon no longer exists.
        del remembered[: -min(REMEMBERED_ROUNDS, 1 + number // 3)]
        turns = np.concatenate(remembered)
        rate = FIRST_RATE * (LAST_RATE / FIRST_RATE) ** ((number / rounds) ** 2)
        for _ in range(STEPS_A_ROUND):
            batch = turns[generator.integers(len(turns), size=BATCH // 2)]
            left, worth = (batch[field].repeat(2, 0) for field in ("left", "card_worth"))
            inputs, target = (batch[field].reshape(BATCH, -1) for field in ("inputs", "target"))
            slopes = network.gradient(
                adam.weights, inputs, left[:, :sides], worth, target[:, :sides]
            )
            adam.step(slopes, rate)
        print(f"{MODES[mode]}: round {number + 1} of {rounds}", flush=True)
    return adam.weights


def save(mode: int, weights: Array) -> None:
    everything = np.zeros((len(MODES), *weights.shape), np.float16)
    if WEIGHTS_FILE.exists() and (stored := np.load(WEIGHTS_FILE)).shape == everything.shape:
        everything = stored
    everything[mode] = weights
    file = io.BytesIO()
    np.save(file, everything)
    write_bytes(WEIGHTS_FILE, file.getvalue())


if __name__ == "__main__":
    for name in sys.argv[1:] or MODES:
        save(MODES.index(name), fit(MODES.index(name)))
