"""The moves of one position in a duel, each with the value that one look of the search gives it.

Games show only the moves that were played, by players whom the network reads better than it will
read anybody else. Siblings teach it how the moves of one position differ, among the players that
the search expects. How good the position is as a whole is left to the games.
"""

from typing import NamedTuple

import numpy as np

from mazesolve.engines.evaluation import WORLD
from mazesolve.engines.search import own_purpose
from mazesolve.kernels.beliefs import World, keep_top_cards
from mazesolve.kernels.bits import Ints
from mazesolve.kernels.constants import OTHERS_BRANCHES
from mazesolve.kernels.floats import floats_in, positive
from mazesolve.kernels.jit import kernel
from mazesolve.kernels.records import Records, new_record
from mazesolve.kernels.search import (
    EXPANSION,
    TO_CHOOSE,
    TO_FORESEE,
    judge_listed,
    list_open_moves,
    odds_before,
    value_outcome,
)
from mazesolve.kernels.traits import BEST_KIND, KINDS
from mazesolve.kernels.turn import held_relics
from train import games, network
from train.games import note_inputs
from train.network import Array, Batch, Layers

_CANDIDATES = 40  # the best moves of a position
_MOVES, _REPLIES = 8, 2  # so many of those are drawn, and so many replies to each
_DECIDED = 0.01  # a position is drawn by how open its game is, plus this


class Siblings(NamedTuple):
    batch: Batch
    values: Array  # the chance of whoever made the move
    groups: Array  # the same for the moves of one position, and for the replies to them


def look_into(
    played: games.Played, count: int, layers: Layers, generator: np.random.Generator
) -> Siblings:
    """The siblings in `count` of the positions that were played."""
    chances = games.chances_of(played.samples, games.batch_of(played.samples), layers)[:, -1, 0]
    is_searched = played.worlds["is_open"] | ~played.worlds["state"]["free_order"]
    weights = (chances * (1 - chances) + _DECIDED) * is_searched.astype(float)
    drawn = generator.choice(len(weights), count, replace=False, p=weights / weights.sum())
    looks = _Looks(layers, generator)
    for number, worlds in enumerate(played.worlds[drawn, None]):
        worlds["traits"][0, worlds["state"]["mover"]] = KINDS[BEST_KIND]
        worlds["doubt"][0, worlds["state"]["mover"]] = 0
        _hide_from_mover(worlds)
        looks.value_of(worlds, int(worlds["state"]["mover"][0]), 2 * number)
    samples = np.concatenate([each.view(np.uint8) for each in looks.samples]).view(games.SAMPLE)
    groups = np.unique(looks.groups, return_inverse=True)[1]
    return Siblings(games.batch_of(samples), np.array(looks.values), groups)


def targets_of(siblings: Siblings, layers: Layers) -> Array:
    """By side: the values, each group shifted in its odds to agree with the network on average."""
    batch, values, groups = siblings
    chances = network.chances(layers, batch)[:, 0]
    slopes = chances * (1 - chances / (1 - batch.loss)) + 1e-6
    shifts = np.bincount(groups, values - chances) / np.bincount(groups, slopes)
    own = values - slopes * shifts[groups]
    return np.column_stack([own, 1 - own]).astype(np.float32)


class _Looks:
    def __init__(self, layers: Layers, generator: np.random.Generator) -> None:
        self._works, self._expansions = games.workspace_with(layers), new_record(EXPANSION)
        self._generator = generator
        self.samples, self.values, self.groups = list[Records](), list[float](), list[int]()

    def value_of(self, worlds: Records, side: int, group: int, depth: int = 0) -> float:
        """For `side`, by one look. Above the third turn, some of the moves become samples."""
        works, expansions = self._works, self._expansions
        purpose = (TO_CHOOSE, TO_FORESEE, own_purpose(worlds, side))[depth]
        children = np.empty((_CANDIDATES, OTHERS_BRANCHES, 0)[depth], WORLD)
        list_open_moves(works, worlds, purpose, False)
        _, found, value = judge_listed(works, expansions, worlds, children, purpose, side)
        if found and value < 1:
            odds = expansions["branches"][0, :found, 2] if depth else 1 / (np.arange(found) + 3)
            most = min(found, _REPLIES if depth else _MOVES)
            drawn = self._generator.choice(found, most, replace=False, p=odds / odds.sum())
            samples = np.zeros(most, games.SAMPLE)
            _note_branches(works, expansions, worlds, purpose, side, drawn, samples)
            values = [
                self.value_of(children[each, None], side, group + 1, depth + 1) for each in drawn
            ]
            self.samples.append(samples)
            self.values += [1 - each if depth else each for each in values]
            self.groups += [group] * most
        return value


@kernel
def _hide_from_mover(worlds: Records) -> None:
    world: World = worlds[0]
    if not world.is_open:
        keep_top_cards(world.state, 1 << world.state.mover)
        world.state.unseen = positive(floats_in(world.relics)) & ~held_relics(world.state)


@kernel
def _note_branches(
    works: Records,
    expansions: Records,
    worlds: Records,
    purpose: int,
    side: int,
    branches: Ints,
    samples: Records,
) -> None:
    work, expansion, world = works[0], expansions[0], worlds[0]
    for number in range(len(branches)):
        outcome = int(expansion.branches[branches[number], 0])
        value_outcome(
            work, expansion, world, outcome, odds_before(work, outcome >> 1, purpose), side
        )
        note_inputs(samples[number], work.evaluator, world, outcome)
