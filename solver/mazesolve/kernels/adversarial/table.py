"""The transposition table. Walks to different squares of one corridor often meet again."""

import numpy as np

from mazesolve.game.dealing import MULTIPLIERS
from mazesolve.kernels.compiling import inlined, subroutine
from mazesolve.kernels.state import MOST_SEATS, NUMBER_BITS, State

# Values depend on the depth, so an entry bounds only a search of its own depth.
ENTRY = np.dtype(
    [
        ("key", np.int64),
        ("depth", np.int32),
        ("low", np.int32),
        ("high", np.int32),
        ("move", np.int32),
    ]
)

_MULTIPLIER = MULTIPLIERS[0] - 2**64


@subroutine
def key_of(state: State) -> int:
    key = _mixed(_mixed(_mixed(state.north, state.east), state.south), state.west)
    held = 0
    for seat in range(MOST_SEATS):
        key = _mixed(_mixed(key, state.pawns[seat] | state.left[seat] << 57), state.cards[seat])
        held |= state.cards[seat]
    for bit in range(NUMBER_BITS):
        key = _mixed(key, state.numbers[bit] & held)
    return _mixed(_mixed(key, state.mover << 4 | state.last_arrow), 0)


@inlined
def _mixed(key: int, word: int) -> int:
    key *= _MULTIPLIER
    return (key ^ key >> 32 & 0xFFFFFFFF) * _MULTIPLIER >> 1 ^ word
