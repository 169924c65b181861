"""The ladder of bots for people: the evaluation, with a person's oversights. None reads a card."""

import numpy as np

from mazesolve.kernels.beliefs import PRIVATE, World, keep_top_cards
from mazesolve.kernels.bits import count
from mazesolve.kernels.dealing import any_bit, below
from mazesolve.kernels.evaluation import score, take_view
from mazesolve.kernels.floats import only, store_floats
from mazesolve.kernels.jit import inlined, subroutine
from mazesolve.kernels.lookahead import Records
from mazesolve.kernels.replies import NO_MOVE, list_moves
from mazesolve.kernels.turn import State, arrows_in, goal_of

# By level, weakest first.
ARROWS_TRIED = np.array([3.45, 4.15, 4.9, 5.6, 6.45, 7.4, 8.6, 10.2])  # on average
WATCHFUL = np.array([0, 15, 40, 65, 82, 95, 100, 100])  # the percent of turns it heeds its rivals
NOISE = np.array([0.75, 0.69, 0.61, 0.54, 0.47, 0.43, 0.35, 0.25])  # its worst error, in cards

_GRAINS = 1 << 16


@inlined
def oversights(state: State, level: int, chance: int) -> tuple[int, int, bool]:
    """The next chance, the arrows that the player tries this turn, and whether it is watchful."""
    arrows, (chance, grains) = arrows_in(state), below(chance, _GRAINS)
    while count(arrows) > ARROWS_TRIED[level] + grains / _GRAINS:
        chance, overlooked = any_bit(chance, arrows)
        arrows ^= 1 << overlooked
    chance, percent = below(chance, 100)
    return chance, arrows, percent < WATCHFUL[level]


@subroutine
def level_move(
    desk: tuple[Records, Records, Records], world: World, level: int, chance: int
) -> int:
    """`desk` has a judge, a list of moves, and a world to hold what the mover can see."""
    judges, lists, views = desk
    views[0] = world
    judge, moves, view = judges[0], lists[0], views[0]
    relics = world.unseen | world.cards[0] | world.cards[1] | world.cards[2] | world.cards[3]
    store_floats(view.relics, only(relics, 1.0))
    keep_top_cards(view, 1 << view.sides[view.mover])
    chance, arrows, is_watchful = oversights(view, level, chance)
    view.is_open, judge.no_block = False, not is_watchful
    list_moves(moves, view, arrows, NO_MOVE)
    take_view(judge, moves, view, PRIVATE)
    goal, best, best_score = goal_of(view, view.mover) or view.unseen, 0, -np.inf
    for move in range(moves.count):
        chance, grains = below(chance, _GRAINS)
        seems = score(judge, moves, view, move, goal) + NOISE[level] * grains / _GRAINS
        if seems > best_score:
            best, best_score = moves.code[move], seems
    return best
