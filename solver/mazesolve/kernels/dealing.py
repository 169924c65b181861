"""All that is left to chance: the deals of `game.dealing`, compiled, and the bots' seeded choices.

The *dice* are the state of the dealer's generator. Each draw takes them, and returns the next.
"""

import numpy as np

from mazesolve.game import dealing, tiles
from mazesolve.game.layout import STANDARD_LAYOUT, Layout, fixed_relics
from mazesolve.game.relics import CORNER_RELICS, FIXED_RELICS, RELICS, TEE_RELICS
from mazesolve.game.squares import LOOSE_PLACES
from mazesolve.game.tiles import LOOSE_TILES, Mix
from mazesolve.kernels.bitboard import INDEX_OF, Maze, bits_of, with_tile
from mazesolve.kernels.bits import Ints, count, lowest
from mazesolve.kernels.jit import inlined, subroutine

CARDS = len(RELICS)

# The rows of the array that a deal is written to.
DECK = 0  # the cards in dealt order, as indexes into RELICS
RELIC_INDEX = 1  # for each of RELICS, the bit index of its tile
_NUMBERS, _PLACE_OF_NUMBER = 2, 3
_FIXED_MAZE = 4  # the four sides of a maze that has only the fixed tiles; no deal changes it

_GAMMA, _FIRST_MULTIPLIER, _SECOND_MULTIPLIER = (
    np.array([dealing.GAMMA, *dealing.MULTIPLIERS], np.uint64).view(np.int64).tolist()
)
_ODD = 0x2545F4914F6CDD1D
_LOOSE_INDEXES = np.array([INDEX_OF[place] for place in LOOSE_PLACES])
_FIXED_RELIC_INDEXES = np.array([INDEX_OF[square] for square in fixed_relics().values()])
_TURNED = np.array(
    [
        [tiles.ROTATIONS[shape][0].turned(quarters) for quarters in range(4)]
        for shape in dealing.NUMBERED_SHAPES
    ]
)
_FIRST_CORNER_RELIC = len(FIXED_RELICS)
_FIRST_TEE_RELIC = CARDS - len(TEE_RELICS)
_RELICS_A_SHAPE = len(CORNER_RELICS)


def new_deal_array(layout: Layout = STANDARD_LAYOUT) -> Ints:
    """Where `deal_maze` writes its deals, all of which have `layout`."""
    deal, fixed = np.zeros((5, LOOSE_TILES), np.int64), layout.by_square()
    for column, side in enumerate(tiles.SIDE_BY_LETTER.values()):
        deal[_FIXED_MAZE, column] = bits_of(square for square in fixed if fixed[square] & side)
    return deal


@subroutine
def deal_maze(seed: int, index: int, mix: Mix, deal: Ints) -> Maze:
    """Return the maze of a deal, and fill the rows DECK and RELIC_INDEX of `deal`."""
    dice = _scramble(wrapped_sum(_scramble(wrapped_sum(seed, _GAMMA)), index))
    dice = _shuffle(dice, deal, _NUMBERS, LOOSE_TILES)
    fixed = deal[_FIXED_MAZE]
    maze = Maze(fixed[0], fixed[1], fixed[2], fixed[3])
    for place in range(LOOSE_TILES):
        number = deal[_NUMBERS, place]
        deal[_PLACE_OF_NUMBER, number] = _LOOSE_INDEXES[place]
        dice, quarters = below(dice, 4)
        maze = with_tile(maze, _LOOSE_INDEXES[place], _TURNED[_shape_of(number, mix), quarters])
    dice = _shuffle(dice, deal, DECK, CARDS)
    _place_relics(dice, mix, deal)
    return maze


@inlined
def _shape_of(number: int, mix: Mix) -> int:
    """The place in `NUMBERED_SHAPES` of the tile with this number."""
    first_straight, first_corner = mix.tees + mix.crossings, LOOSE_TILES - mix.corners
    return (
        (number >= mix.tees)
        + (number >= first_straight)
        + (number >= first_straight + mix.straights)
        + (number >= first_corner)
    )


@inlined
def _place_relics(dice: int, mix: Mix, deal: Ints) -> None:
    corners, tees = min(mix.corners, _RELICS_A_SHAPE), min(mix.tees, _RELICS_A_SHAPE)
    free = (1 << LOOSE_TILES - corners) - (1 << tees)  # a set of tile numbers
    free_count = LOOSE_TILES - corners - tees
    for relic in range(_FIRST_CORNER_RELIC):
        deal[RELIC_INDEX, relic] = _FIXED_RELIC_INDEXES[relic]
    for relic in range(_FIRST_CORNER_RELIC, CARDS):
        if relic < _FIRST_CORNER_RELIC + corners:
            number = LOOSE_TILES - 1 - (relic - _FIRST_CORNER_RELIC)
        elif _FIRST_TEE_RELIC <= relic < _FIRST_TEE_RELIC + tees:
            number = relic - _FIRST_TEE_RELIC
        else:
            dice, rank = below(dice, free_count)
            number = nth_bit(free, rank)
            free &= ~(1 << number)
            free_count -= 1
        deal[RELIC_INDEX, relic] = deal[_PLACE_OF_NUMBER, number]


@inlined
def nth_bit(bits: int, rank: int) -> int:
    for _ in range(rank):
        bits &= bits - 1
    return lowest(bits)


@inlined
def _shuffle(dice: int, deal: Ints, row: int, count: int) -> int:
    for number in range(count):
        deal[row, number] = number
    for last in range(count - 1, 0, -1):
        dice, other = below(dice, last + 1)
        deal[row, last], deal[row, other] = deal[row, other], deal[row, last]
    return dice


@inlined
def below(dice: int, bound: int) -> tuple[int, int]:
    """The next dice, and a random number below `bound`."""
    dice = wrapped_sum(dice, _GAMMA)
    return dice, _high_bits(_scramble(dice), 32) * bound >> 32


@inlined
def fraction(dice: int) -> tuple[int, float]:
    """The next dice, and a random number from 0 up to 1."""
    dice, number = below(dice, 1 << 30)
    return dice, number / (1 << 30)


@inlined
def _scramble(value: int) -> int:
    value = wrapped_product(value ^ _high_bits(value, 30), _FIRST_MULTIPLIER)
    value = wrapped_product(value ^ _high_bits(value, 27), _SECOND_MULTIPLIER)
    return value ^ _high_bits(value, 31)


@inlined
def wrapped_sum(a: int, b: int) -> int:
    """Unsigned: Numba tells LLVM that a signed sum never wraps round, and LLVM builds on that."""
    return int(np.int64(np.uint64(a) + np.uint64(b)))


@inlined
def wrapped_product(a: int, b: int) -> int:
    return int(np.int64(np.uint64(a) * np.uint64(b)))


@inlined
def _high_bits(value: int, shift: int) -> int:
    """An unsigned right shift."""
    return int(np.int64(np.uint64(value) >> np.uint64(shift)))


@inlined
def dice_for(seed: int, game: int, turn: int) -> int:
    """A stream for one turn, so that a choice doesn't depend on the draws of earlier ones."""
    of_game = wrapped_product(wrapped_sum(wrapped_product(seed, _ODD), game), _ODD)
    return wrapped_product(wrapped_sum(of_game, turn), _ODD)


@subroutine
def any_bit(dice: int, bits: int) -> tuple[int, int]:
    """The next dice, and the index of a random one of `bits`, of which there must be one."""
    dice, rank = below(dice, count(bits))
    return dice, nth_bit(bits, rank)
