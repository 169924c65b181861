"""The walk of a compiled turn: where it may end, and what it collects.

Each function takes integers, or vectors for all twelve slides, and has its twin in `game.turn`.
"""

from mazesolve.kernels.bitboard import CORNERS, Bits
from mazesolve.kernels.compiling import inlined


@inlined
def barred_squares(other_pawns: int, share_tiles: bool) -> int:
    """Corners never move, so the result can be carried through slides like the pawns."""
    return 0 if share_tiles else other_pawns & ~CORNERS


@inlined
def end_squares(reach: Bits, start: Bits, barred: Bits) -> Bits:
    return reach & ~barred | start


@inlined
def touched_squares(reach: Bits, end: Bits, barred: Bits) -> Bits:
    """Where a walk to `end` can collect: there, and on any barred square within reach."""
    return reach & barred | end
