"""Fit the network of each mode, or of those named, and save them. The same seed gives the same.

Each round plays new games with the network as it is, judges it on them before it has learned from
them, and then learns from them and from earlier rounds.
"""

import io
import sys
from collections import deque
from typing import NamedTuple

import numpy as np

from mazesolve.engines.evaluation import MODES, NETWORK, WEIGHTS_FILE
from mazesolve.files.atomic import write_bytes
from mazesolve.kernels.records import Records
from mazesolve.kernels.turn import NOBODY
from train import games, network, siblings
from train.network import Array, Batch, Layers
from train.siblings import Siblings


class Course(NamedTuple):
    rounds: int
    patience: float  # the λ of TD(λ), for each turn
    first_rate: float
    starts_from: str | None  # the mode whose network it goes on from


SEED = 22
COURSES = {
    "two": Course(rounds=240, patience=0.8, first_rate=2e-3, starts_from=None),
    "three": Course(rounds=60, patience=0.83, first_rate=6e-4, starts_from="two"),
    "four": Course(rounds=80, patience=0.86, first_rate=6e-4, starts_from="three"),
    "teams": Course(rounds=20, patience=0.83, first_rate=6e-4, starts_from="two"),
}
# With twice as many rounds in a lesson, the network learns its games by heart.
TURNS_A_ROUND, ROUNDS_A_LESSON, BATCH = 10_000, 6, 512
SEARCHED_A_ROUND, SEARCHED_ROUNDS = 800, 10  # positions of duels, and for how long they are kept
LAST_RATE = 5e-5
_REPORT_EVERY = 5


def fit(name: str) -> None:
    mode, course = MODES.index(name), COURSES[name]
    generator = np.random.default_rng([SEED, mode])
    adam = network.Adam(_first_layers(course, generator))
    remembered, held_out = list[Records](), list[Array]()
    searched = deque[Siblings](maxlen=SEARCHED_ROUNDS)
    for number in range(1, course.rounds + 1):
        played = games.play(mode, adam.averaged, TURNS_A_ROUND, generator)
        remembered.append(played.samples)
        if not all(np.isfinite(remembered[-1][field]).all() for field in games.SAMPLE.names):
            raise FloatingPointError(f"round {number} has a number that is not finite")
        held_out.append(_forecasts(remembered[-1], adam.averaged))
        if name == "two":  # at a larger table they were found to add nothing
            searched.append(siblings.look_into(played, SEARCHED_A_ROUND, adam.averaged, generator))
        # The players who foresee get better with the network, so the earliest games are dropped.
        del remembered[: -(1 + number * 2 // 3)]
        older = generator.permutation(len(remembered) - 1)[: ROUNDS_A_LESSON - 1]
        lesson = [_part(remembered[at], adam.averaged, course.patience) for at in (-1, *older)]
        lesson += [[*each.batch, siblings.targets_of(each, adam.averaged)] for each in searched]
        falling = (LAST_RATE / course.first_rate) ** ((number / course.rounds) ** 2)
        _learn(adam, lesson, course.first_rate * falling, generator)
        if number % _REPORT_EVERY == 0 or number == course.rounds:
            print(f"{name}, round {number} of {course.rounds}: {_verdict(held_out)}", flush=True)
            held_out.clear()
            save(name, adam.averaged)


def _first_layers(course: Course, generator: np.random.Generator) -> Layers:
    fresh = network.first_layers(generator)
    if course.starts_from is None:
        return fresh
    stored = _stored()[MODES.index(course.starts_from)]
    return Layers(*(stored[name].reshape(layer.shape) for name, layer in fresh._asdict().items()))


def _part(samples: Records, layers: Layers, patience: float) -> list[Array]:
    """A part of a lesson: the fields of a batch, and targets that are worked out anew."""
    batch, taught = games.batch_of(samples), samples["turns_to_end"].ravel() > 0
    targets = games.targets_of(samples, games.chances_of(samples, batch, layers), patience)
    return [field[taught] for field in (*batch, targets.reshape(len(taught), -1))]


def _learn(
    adam: network.Adam, lesson: list[list[Array]], rate: float, generator: np.random.Generator
) -> None:
    """One pass over the samples."""
    fields = [np.concatenate(field) for field in zip(*lesson, strict=True)]
    order = generator.permutation(len(fields[0]))
    for start in range(0, len(order) - BATCH, BATCH):
        *batch, target = (field[order[start : start + BATCH]] for field in fields)
        adam.step(network.gradient(adam.layers, Batch(*batch), target), rate)


def _forecasts(samples: Records, layers: Layers) -> Array:
    """Rows: the mover's chance by the network, its chance by the cards alone, and if it won."""
    batch, race = games.batch_of(samples), Layers(*(0 * layer for layer in layers))
    ours, by_cards = (games.chances_of(samples, batch, each)[..., 0] for each in (layers, race))
    has_won = samples["winner"] == samples["side"]
    is_finished = (samples["winner"] != NOBODY) & (samples["turns_to_end"] > 0)
    return np.stack([ours, by_cards, has_won])[:, is_finished]


def _verdict(held_out: list[Array]) -> str:
    ours, by_cards, has_won = np.hstack(held_out)
    loss, plain_loss = (
        -np.log(np.where(has_won, chance, 1 - chance) + 1e-6).mean() for chance in (ours, by_cards)
    )
    tenths = np.minimum(10 * ours, 9).astype(int)
    off = [f"{100 * (has_won - ours)[tenths == tenth].mean():+.0f}" for tenth in np.unique(tenths)]
    return f"loss {loss:.4f} (by the cards {plain_loss:.4f}), points off by tenth {' '.join(off)}"


def _stored() -> Records:
    stored = np.zeros(len(MODES), NETWORK)
    if WEIGHTS_FILE.exists():
        with np.load(WEIGHTS_FILE) as layers:
            for name, weights in layers.items():
                if weights.shape == stored[name].shape:  # or else the inputs have changed
                    stored[name] = weights
    return stored


def save(name: str, layers: Layers) -> None:
    stored, file = _stored(), io.BytesIO()
    for field, layer in layers._asdict().items():
        stored[field][MODES.index(name)] = layer.reshape(stored[field].shape[1:])
    np.savez(file, **{field: stored[field] for field in layers._fields})
    write_bytes(WEIGHTS_FILE, file.getvalue())


if __name__ == "__main__":
    for name in sys.argv[1:] or MODES:
        fit(name)
