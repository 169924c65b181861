"""Both par engines and the naive search, on mixes and layouts full of crossings and dead ends.

MAZESOLVE_NEW_TILE_DEALS=200 runs the long check.
"""

import os
import random
from itertools import count

import pytest

from errands import goals_left, naive_can_finish
from mazesolve import deal, heatmap, par
from mazesolve.engines.reach import turns_of_deals
from mazesolve.engines.shortest import pars_of_deals
from mazesolve.game.layout import FIXED_SQUARES, STANDARD_LAYOUT, Layout
from mazesolve.game.relics import RELICS
from mazesolve.game.rules import Rules
from mazesolve.game.squares import PLACES, SQUARES
from mazesolve.game.tiles import TILES, Mix
from referee import midgame, replay

pytestmark = pytest.mark.kernel

DEALS = int(os.environ.get("MAZESOLVE_NEW_TILE_DEALS", "6"))
MIXES = ("9/13/5/3/4", "0/0/0/17/17", "4/4/4/10/12", "0/0/0/10/24", "2/10/0/12/10")
RULES = (
    Rules(),
    Rules(free_order=True),
    Rules(return_home=False),
    Rules(walk_past=True, allow_reverse=True),
)
SEALED_BOOK = Layout.parse("7^89/4486/4266/1223")


def random_layout(seed):
    return Layout(random.Random(seed).choices(TILES, k=len(FIXED_SQUARES)))


def designed(seed):
    layout = random_layout(seed) if seed % 3 == 2 else STANDARD_LAYOUT
    rules = RULES[seed % len(RULES)]
    cards = 2 if rules.free_order or not rules.return_home else 1
    return midgame(seed, 3, cards=cards, mix=MIXES[seed % len(MIXES)], layout=layout, rules=rules)


def test_both_engines_and_the_naive_search_agree():
    """The naive search is too slow for a par over 4, so such a deal does not count."""
    agreed = 0
    for position in map(designed, count()):
        answer = par(position, engine="both")
        search, cpsat = (run.plan for run in answer.runs)
        assert search.impossible == cpsat.impossible
        if not answer.impossible:
            assert search.proven
            assert (cpsat.proven, cpsat.turns) == (True, search.turns)
            assert goals_left(replay(position, search.moves)) == 0
            if answer.par <= 4:
                assert not naive_can_finish(position, answer.par - 1)
                agreed += 1
        if agreed == DEALS:
            break


@pytest.mark.parametrize("seed", range(6))
def test_a_pawn_gets_to_every_square_but_the_sealed_ones(seed):
    layout = random_layout(seed)
    position = deal(seed=seed, mix="4/4/4/14/8", layout=layout).with_pawn(0, SQUARES[24])
    result = heatmap(position)
    assert result.proven
    assert tuple(place for place in PLACES if result.tiles[place] is None) == layout.sealed


@pytest.mark.parametrize("layout", [SEALED_BOOK, Layout.parse("<889/4486/4266/1223")], ids=str)
def test_a_batch_calls_impossible_the_deals_that_par_does(layout):
    dealing = {"mix": Mix.parse(MIXES[0]), "layout": layout, "cards": 8}
    batch = pars_of_deals(1, 0, 4, **dealing)
    answers = [par(deal(seed=1, index=index, **dealing)) for index in range(4)]
    assert any(answer.impossible for answer in answers)
    assert batch.lower_bound.tolist() == [-1 if a.impossible else a.par for a in answers]


def test_a_batch_of_maps_has_its_layout():
    dealing = {"mix": Mix.parse(MIXES[2]), "layout": SEALED_BOOK}
    [relics] = turns_of_deals(1, 0, 1, rules=Rules(), **dealing).relics.tolist()
    single = heatmap(deal(seed=1, **dealing)).relics
    assert relics == [single[name] or 0 for name in RELICS]
    assert single["book"] is None


def test_dealing_a_sealed_layout_warns(mazesolve):
    assert "walls in c1 for good" in mazesolve("deal", "--layout", SEALED_BOOK).stderr
    assert not mazesolve("deal", "--layout", "7889/4++6/4++6/1223").stderr
