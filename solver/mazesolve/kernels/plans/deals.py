"""The entry point for a run of seeded solitaire deals, where only the pars are wanted."""

from typing import NamedTuple

from mazesolve.game import layout
from mazesolve.game.tiles import Mix
from mazesolve.kernels.bitboard import ALL_ARROWS, INDEX_OF
from mazesolve.kernels.bits import Ints
from mazesolve.kernels.compiling import inlined, kernel
from mazesolve.kernels.dealing import DECK, RELIC_INDEX, deal_maze
from mazesolve.kernels.plans.deepening import advance, begin
from mazesolve.kernels.plans.nodes import FOUND, GAVE_UP, SEARCHING, Workspace

PAR, LOWER_BOUND, NODES = range(3)  # the rows of the results
NO_PAR = -1

_HOME = INDEX_OF[layout.homes()[layout.DEFAULT_COLOURS[1][0]]]


class Run(NamedTuple):
    seed: int
    first: int
    cards: int
    nodes_a_deal: int


@kernel
def solve_deals(
    work: Workspace, deal: Ints, run: Run, mix: Mix, results: Ints, done: int, more_nodes: int
) -> int:
    """Go on from deal `done`, perhaps in mid-search, for `more_nodes`. Returns the new `done`."""
    task = work.tasks[0]
    while done < results.shape[1] and more_nodes > 0:
        if task.status != SEARCHING:
            _begin_deal(work, deal, run, mix, run.first + done)
        before = task.nodes
        advance(work, min(run.nodes_a_deal, before + more_nodes))
        more_nodes -= task.nodes - before
        if task.status == SEARCHING and task.nodes == run.nodes_a_deal:
            task.status = GAVE_UP
        if task.status != SEARCHING:
            results[PAR, done] = task.turns if task.status == FOUND else NO_PAR
            results[LOWER_BOUND, done], results[NODES, done] = task.turns, task.nodes
            done += 1
    return done


@inlined
def _begin_deal(work: Workspace, deal: Ints, run: Run, mix: Mix, index: int) -> None:
    task = work.tasks[0]
    maze = deal_maze(run.seed, index, mix, deal)
    pool = 0
    for card in range(run.cards):
        task.goals[card] = deal[RELIC_INDEX, deal[DECK, card]]
        pool |= 1 << task.goals[card]
    task.goals[run.cards] = _HOME
    begin(work, maze, 1 << _HOME, 0, pool if task.pooled else 0, ALL_ARROWS)
