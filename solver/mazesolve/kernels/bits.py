"""Counting and picking bits, each one machine instruction."""

from collections.abc import Callable
from typing import Any

import numpy as np
from llvmlite import ir
from numba import types
from numba.extending import lower_builtin, type_callable
from numpy.typing import NDArray

# Kernels keep to signed 64-bit integers: Numba makes a float of a signed and an unsigned one.
Ints = NDArray[np.int64]


def count(bits: int) -> int:
    return int(bits).bit_count()


def lowest(bits: int) -> int:
    """The index of the lowest set bit, of which there must be one."""
    return int(bits & -bits).bit_length() - 1


def unsigned(index: int) -> int:
    """An index that Numba need not test for counting from the end. Do no arithmetic with it."""
    return index


def _compile_as(function: Callable[[int], int], emit: Callable[[Any, Any], Any]) -> None:
    type_callable(function)(lambda context: lambda bits: types.int64)
    lower_builtin(function, types.int64)(lambda context, builder, _, args: emit(builder, *args))


_compile_as(count, lambda builder, bits: builder.ctpop(bits))
_compile_as(lowest, lambda builder, bits: builder.cttz(bits, ir.IntType(1)(0)))
type_callable(unsigned)(lambda context: lambda index: types.uint64)
lower_builtin(unsigned, types.int64)(lambda context, builder, _, args: args[0])
