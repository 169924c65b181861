"""Seeded choices. A *chance* is the state of the dealer's generator; each draw returns the next."""

from mazesolve.kernels.bits import count
from mazesolve.kernels.compiling import inlined, subroutine
from mazesolve.kernels.dealing import below, nth_bit, wrapped_product, wrapped_sum

_ODD = 0x2545F4914F6CDD1D


@inlined
def chance_of(seed: int, game: int, turn: int) -> int:
    """A stream for one turn, so that a choice doesn't depend on the draws of earlier ones."""
    of_game = wrapped_product(wrapped_sum(wrapped_product(seed, _ODD), game), _ODD)
    return wrapped_product(wrapped_sum(of_game, turn), _ODD)


@subroutine
def any_bit(chance: int, bits: int) -> tuple[int, int]:
    """The next chance, and the index of a random one of `bits`, of which there must be one."""
    chance, rank = below(chance, count(bits))
    return chance, nth_bit(bits, rank)
