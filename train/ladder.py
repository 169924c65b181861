"""How each level does against the one below it, in a duel and at a table of four.

The traits in `kernels/traits.py` were moved until each step won about seven duels in ten.
"""

import sys
from itertools import pairwise

from mazesolve import match
from mazesolve.ladder import LEVELS

SEED = 77

if __name__ == "__main__":
    games = int(sys.argv[1]) if sys.argv[1:] else 2000
    for lower, higher in pairwise(LEVELS):
        duel, table = (
            match([higher, *[lower] * others], games=games, seed=SEED).standings[0].share.value
            for others in (1, 3)
        )
        print(f"{higher}: {duel:.1%} against one {lower}, {table:.1%} against three", flush=True)
