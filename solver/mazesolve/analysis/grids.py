"""Figures for the 49 squares, as JSON has them."""

from collections.abc import Sequence
from typing import TypeVar

from mazesolve.game.squares import SIZE

Value = TypeVar("Value")


def rows(values: Sequence[Value]) -> list[list[Value]]:
    """Seven rows of seven, from values that run from a1 to g7."""
    return [list(values[row * SIZE : (row + 1) * SIZE]) for row in range(SIZE)]
