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

_MULTIPLIER, _HALF = np.uint64(MULTIPLIERS[0]), np.uint64(32)


@subroutine
def key_of(state: State) -> int:
    key = _mixed(_mixed(state.mover << 4 | state.last_arrow, 0), state.north)
    key = _mixed(_mixed(_mixed(key, state.east), state.south), state.west)
    held = 0
    for seat in range(MOST_SEATS):
        key = _mixed(_mixed(key, state.pawns[seat] | state.left[seat] << 57), state.cards[seat])
        held |= state.cards[seat]
    for bit in range(NUMBER_BITS):
        key = _mixed(key, state.numbers[bit] & held)
    return key


@inlined
def _mixed(key: int, word: int) -> int:
    """Unsigned, because Numba leaves the overflow of a signed product undefined."""
    product = np.uint64(key ^ word) * _MULTIPLIER
    product = (product ^ product >> _HALF) * _MULTIPLIER
    return int(np.int64(product ^ product >> _HALF))
