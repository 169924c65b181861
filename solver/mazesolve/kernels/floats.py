"""Sixty-four floats in one machine vector: one for each index of a bitboard, or each hidden unit.

`Floats` take + - * /, and a number stands for 64 copies. Every sum is made in a fixed order, and
nothing is fused, so all processors give the same result.
"""

from __future__ import annotations

import operator
from collections.abc import Callable
from typing import TYPE_CHECKING, Any

from llvmlite import ir
from numba import types
from numba.extending import lower_builtin, models, register_model, type_callable

from mazesolve.kernels.jit import inlined
from mazesolve.kernels.vectors import define_memory

LANES = 64

if TYPE_CHECKING:

    class Floats:
        def __add__(self, other: Floats | float) -> Floats: ...

        __sub__ = __mul__ = __truediv__ = __radd__ = __rsub__ = __rmul__ = __rtruediv__ = __add__

else:
    Floats = Any


def floats_in(row: Any) -> Floats:
    """The contents of a contiguous array of 64 float32."""
    raise NotImplementedError("only in compiled code")


def store_floats(row: Any, floats: Floats) -> None:
    raise NotImplementedError("only in compiled code")


def only(bits: int, floats: Floats | float) -> Floats:
    """`floats` at the indexes in `bits`, and 0 elsewhere."""
    raise NotImplementedError("only in compiled code")


def greater(floats: Floats, other: Floats | float) -> Floats:
    raise NotImplementedError("only in compiled code")


def total(floats: Floats) -> float:
    raise NotImplementedError("only in compiled code")


@inlined
def normalised(floats: Floats) -> Floats:
    return floats * (1 / (total(floats) + 1e-20))


@inlined
def nearly_exp(floats: Floats) -> Floats:
    """(1 + x/32) ** 32, for x up to 0. It stops above the tiny floats, which are slow."""
    power = greater(1 + floats * (1 / 32), 0.5)
    for _ in range(5):
        power = power * power
    return power


# The rest teaches Numba the type, as in `vectors`.

_MACHINE_FLOATS = ir.VectorType(ir.FloatType(), LANES)
_INDEX = ir.IntType(32)


class _FloatsType(types.Type):
    pass


_FLOATS = _FloatsType("Floats")


@register_model(_FloatsType)
class _FloatsModel(models.PrimitiveModel):
    def __init__(self, manager: Any, numba_type: Any) -> None:
        super().__init__(manager, numba_type, _MACHINE_FLOATS)


def _picked(builder: Any, floats: Any, indexes: list[int]) -> Any:
    return builder.shuffle_vector(floats, floats, ir.VectorType(_INDEX, len(indexes))(indexes))


def _define(function: Any, emit: Callable[..., Any], *, takes_bits: bool = False) -> None:
    """A function of two operands. Each arrives as `Floats`, unless the first is a set of bits."""
    many, one = _FloatsType, types.Number
    pairs = [(one, many), (one, one)] if takes_bits else [(one, many), (many, one), (many, many)]

    def result_type(a: Any, b: Any) -> Any:
        return _FLOATS if any(isinstance(a, x) and isinstance(b, y) for x, y in pairs) else None

    def lower(context: Any, builder: Any, signature: Any, values: Any) -> Any:
        def spread(value: Any, kind: Any) -> Any:
            if kind == _FLOATS:
                return value
            number = context.cast(builder, value, kind, types.float32)
            first = builder.insert_element(_MACHINE_FLOATS(None), number, _INDEX(0))
            return _picked(builder, first, [0] * LANES)

        (a, b), (a_type, b_type) = values, signature.args
        a = context.cast(builder, a, a_type, types.int64) if takes_bits else spread(a, a_type)
        return emit(builder, a, spread(b, b_type))

    type_callable(function)(lambda context: result_type)
    for pair in pairs:
        lower_builtin(function, *pair)(lower)


def _only(builder: Any, bits: Any, floats: Any) -> Any:
    """Each float is beside its half of `bits`, which is also fast without mask registers."""
    halves = builder.bitcast(bits, ir.VectorType(_INDEX, 2))
    spread = _picked(builder, halves, [lane // 32 for lane in range(LANES)])
    own_bit = builder.and_(spread, spread.type([1 << lane % 32 for lane in range(LANES)]))
    flags = builder.icmp_unsigned("!=", own_bit, spread.type(None))
    return builder.select(flags, floats, _MACHINE_FLOATS(None))


def _greater(builder: Any, a: Any, b: Any) -> Any:
    return builder.select(builder.fcmp_ordered(">", a, b), a, b)


def _total(builder: Any, floats: Any) -> Any:
    while half := floats.type.count // 2:
        low, high = (_picked(builder, floats, [*range(at, at + half)]) for at in (0, half))
        floats = builder.fadd(low, high)
    return builder.extract_element(floats, _INDEX(0))


for _name in ("add", "sub", "mul", "truediv"):
    for _operator in (getattr(operator, _name), getattr(operator, f"i{_name}")):
        _define(_operator, getattr(ir.IRBuilder, f"f{_name[-3:]}"))
_define(only, _only, takes_bits=True)
_define(greater, _greater)
type_callable(total)(lambda context: lambda floats: types.float32)
lower_builtin(total, _FloatsType)(lambda context, builder, _, values: _total(builder, *values))
define_memory(floats_in, store_floats, _FLOATS)
