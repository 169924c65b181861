"""The game loop of the simple bots: deal, then play each game to its end or to the turn cap."""

from typing import Any

import numpy as np

from mazesolve.game.tiles import Mix
from mazesolve.kernels.bits import Ints
from mazesolve.kernels.bots.chance import chance_of
from mazesolve.kernels.bots.simple import simple_move
from mazesolve.kernels.compiling import inlined, kernel
from mazesolve.kernels.dealing import DECK, RELIC_INDEX, deal_maze
from mazesolve.kernels.plans.nodes import Workspace
from mazesolve.kernels.state import MOST_SEATS, NOBODY, NUMBER_BITS, State, States, play

RESULT = np.dtype(
    [
        ("winner", np.int64),  # the seat whose turn ended the game, or NOBODY
        ("slides", np.int64),
        ("turns", np.int64, MOST_SEATS),  # this and the next two are by seat
        ("cards_left", np.int64, MOST_SEATS),
        ("idle", np.int64, MOST_SEATS),  # turns that collected nothing, with cards still in hand
        ("unfinished", np.bool_),
    ],
    align=True,
)
Results = Any  # an array of RESULT


@kernel
def deal_games(states: States, seed: int, first: int, mix: Mix, deal: Ints) -> None:
    """Give each of `states` the board and cards of its deal. The rest must be in place."""
    for game in range(len(states)):
        state = states[game]
        state.north, state.east, state.south, state.west = deal_maze(seed, first + game, mix, deal)
        for bit in range(NUMBER_BITS):
            state.numbers[bit] = 0
        dealt = 0
        for side in range(MOST_SEATS):
            state.cards[side] = 0
            for number in range(state.left[side], 0, -1):
                _add_card(state, side, number, deal[RELIC_INDEX, deal[DECK, dealt]])
                dealt += 1


@inlined
def _add_card(state: State, side: int, number: int, index: int) -> None:
    state.cards[side] |= 1 << index
    for bit in range(NUMBER_BITS):
        state.numbers[bit] |= (number >> bit & 1) << index


@kernel
def play_games(
    work: Workspace,
    states: States,
    bots: Ints,
    seed: int,
    first: int,
    turn_cap: int,
    results: Results,
) -> None:
    """Fill the zeroed `results`. `bots` has a number for each seat."""
    for game in range(len(states)):
        state, result = states[game], results[game]
        while state.finished_by == NOBODY and result.slides < turn_cap:
            seat = state.mover
            chance = chance_of(seed, first + game, result.slides)
            move = simple_move(work, state, bots[seat], chance)
            has_cards = state.left[state.sides[seat]] > 0
            result.idle[seat] += not play(state, move) and has_cards
            result.turns[seat] += 1
            result.slides += 1
        result.winner, result.unfinished = state.finished_by, state.finished_by == NOBODY
        for seat in range(state.seats):
            result.cards_left[seat] = state.left[state.sides[seat]]


@kernel
def choose_move(work: Workspace, states: States, bot: int, seed: int, game: int, turn: int) -> int:
    """The move that `play_games` makes on that turn of that game."""
    return simple_move(work, states[0], bot, chance_of(seed, game, turn))
