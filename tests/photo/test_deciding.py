from itertools import product

import numpy as np
import pytest

from mazesolve import deal
from mazesolve.game.squares import LOOSE_PLACES, SPARE, Square
from mazesolve.game.tiles import BOXED_TILES, LOOSE_TILES, Shape, Tile
from mazesolve.photo.deciding import _odds_of_a_deal, _support_of_the_others, decide
from mazesolve.photo.network import NO_TILE

BOARD = deal(seed=3).board
B1, C3 = Square.parse("b1"), Square.parse("c3")


def sight(changes):
    """A perfect view of the board, but for some squares' chances of each tile."""
    seen = np.eye(NO_TILE + 1)[[BOXED_TILES.index(tile) for tile in BOARD.tiles[:SPARE]]]
    for square, chances in changes.items():
        seen[square] = [*(chances.get(tile, 0) for tile in BOXED_TILES), 1 - sum(chances.values())]
    return seen


def test_a_clear_board_has_no_doubts_and_leaves_its_spare():
    assert decide(sight({}), None) == (BOARD.tiles[:SPARE], (), BOARD.spare.shape)


def test_the_mix_settles_a_smudged_tile_which_stays_doubtful():
    right = BOARD.tiles[B1]
    other = next(tile for tile in BOXED_TILES if tile.shape is not right.shape)
    decision = decide(sight({B1: {right: 0.4, other: 0.6}}), BOARD.spare.shape)
    assert (decision.tiles[B1], decision.doubtful) == (right, (B1,))


def test_a_hidden_fixed_tile_is_taken_on_trust_and_a_loose_one_is_not():
    decision = decide(sight({Square.parse("a1"): {}, B1: {}}), None)
    assert (decision.tiles[0], decision.doubtful) == (Tile.parse("┌"), (B1,))


def test_an_inner_fixed_tile_may_be_turned():
    turned = BOARD.tiles[C3].turned(1)
    assert decide(sight({C3: {turned: 1}}), None).tiles[C3] == turned


def test_the_sum_over_mixes_agrees_with_listing_every_deal():
    unknown = 5
    shapes = [list(Shape).index(BOARD.tiles[place].shape) for place in LOOSE_PLACES]
    odds = np.eye(3)[shapes]
    odds[:unknown] = np.random.default_rng(0).random((unknown, 3))
    expected = np.zeros((unknown, 3))
    for choice in product(range(3), repeat=unknown):
        straights, _, tees = np.bincount([*choice, *shapes[unknown:LOOSE_TILES]], minlength=3)
        chance = odds[range(unknown), choice].prod() * _odds_of_a_deal()[straights, tees]
        expected[range(unknown), choice] += chance
    found = (odds * _support_of_the_others(odds))[:unknown]
    assert found / expected == pytest.approx(1)
