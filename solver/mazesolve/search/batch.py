"""The pars of many seeded solitaire deals, dealt and solved without leaving compiled code."""

from typing import NamedTuple

import numpy as np

from mazesolve.budget import Budget
from mazesolve.game.dealing import check_seed, hand_sizes
from mazesolve.game.rules import DEFAULT_PRESET, NO_CONDITIONS, PRESETS, Rules
from mazesolve.game.tiles import STANDARD_MIX, Mix
from mazesolve.kernels.bits import Ints
from mazesolve.kernels.dealing import new_deal_array
from mazesolve.kernels.plans.deals import Run, solve_deals
from mazesolve.search.exact import set_task, workspace
from mazesolve.search.shortest import DEFAULT_NODES, SLICE


class Pars(NamedTuple):
    """An element for each deal. `par` is proven, or -1 where the nodes ran out."""

    par: Ints
    lower_bound: Ints
    nodes: Ints


def pars_of_deals(
    seed: int,
    first: int,
    count: int,
    *,
    mix: Mix = STANDARD_MIX,
    cards: int | None = None,
    rules: Rules = PRESETS[DEFAULT_PRESET],
    nodes: int | None = None,
) -> Pars:
    """Solve `count` deals of `seed` from index `first`, with at most `nodes` for each."""
    check_seed(seed, first)
    check_seed(seed, first + max(0, count - 1))
    _, cards = hand_sizes(1, False, cards)
    run = Run(seed, first, cards, Budget(nodes, None, default_nodes=DEFAULT_NODES).nodes)
    results, deal = np.zeros((len(Pars._fields), count), np.int64), new_deal_array()
    with workspace() as work:
        set_task(work, cards + rules.return_home, cards * rules.free_order, rules, NO_CONDITIONS)
        done = 0
        while done < count:
            done = solve_deals(work, deal, run, mix, results, done, SLICE)
    return Pars(*results)
