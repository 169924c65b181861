"""Twelve bitboards, one for each arrow, in one machine vector.

A `Vector` takes the bit operators of an integer, so the functions in `bitboard` work on either,
and one flood answers for all twelve slides at once. An integer operand stands for twelve copies.
`a != b` is true if any element differs, and `vector[i]` is one element.
"""

from __future__ import annotations

import operator
from collections.abc import Callable, Iterable
from typing import TYPE_CHECKING, Any

from llvmlite import ir
from numba import types
from numba.extending import lower_builtin, models, register_model, type_callable, typeof_impl

from mazesolve.kernels.jit import lower_constant

WIDTH = 12
_ELEMENT = ir.IntType(64)
# LLVM takes a vector apart at every branch unless its length is a power of two. The elements
# beyond WIDTH repeat the first, so they never differ on their own.
_PADDED = 16
_MACHINE_VECTOR = ir.VectorType(_ELEMENT, _PADDED)


class Vector:
    """A constant for kernels to use. The operators exist only in compiled code."""

    def __init__(self, elements: Iterable[int]) -> None:
        self.elements = list(elements)

    if TYPE_CHECKING:

        def __and__(self, other: Vector | int) -> Vector: ...
        def __invert__(self) -> Vector: ...
        def __getitem__(self, index: int) -> int: ...

        __or__ = __xor__ = __lshift__ = __rshift__ = __and__
        __rand__ = __ror__ = __rxor__ = __rlshift__ = __rrshift__ = __and__


def nonzero(vector: Vector) -> int:
    """An integer with bit i set where element i is not 0."""
    return sum(1 << index for index, element in enumerate(vector.elements) if element)


# The rest teaches Numba the type: how it is stored, and the LLVM instruction of each operator.


class _VectorType(types.Type):
    pass


_VECTOR = _VectorType("Vector")
typeof_impl.register(Vector)(lambda value, context: _VECTOR)


@register_model(_VectorType)
class _VectorModel(models.PrimitiveModel):
    def __init__(self, manager: Any, numba_type: Any) -> None:
        super().__init__(manager, numba_type, _MACHINE_VECTOR)


@lower_constant(_VectorType)
def _constant(context: Any, builder: Any, numba_type: Any, vector: Vector) -> Any:
    return ir.Constant(_MACHINE_VECTOR, vector.elements + vector.elements[:1] * (_PADDED - WIDTH))


def _define(
    function: Any, result: Any, operands: tuple[Any, ...], emit: Callable[..., Any]
) -> None:
    def result_type(*found: Any) -> Any:
        matches = len(found) == len(operands) and all(map(isinstance, found, operands))
        return result if matches else None

    def typer(context: Any) -> Callable[..., Any]:
        return (lambda a: result_type(a)) if len(operands) == 1 else lambda a, b: result_type(a, b)

    def lower(context: Any, builder: Any, signature: Any, values: Any) -> Any:
        widened = [
            value if kind == _VECTOR else context.cast(builder, value, kind, types.int64)
            for value, kind in zip(values, signature.args, strict=True)
        ]
        return emit(builder, *widened)

    type_callable(function)(typer)
    lower_builtin(function, *operands)(lower)


def _broadcast(builder: Any, value: Any) -> Any:
    if value.type == _MACHINE_VECTOR:
        return value
    first = builder.insert_element(_MACHINE_VECTOR(None), value, _ELEMENT(0))
    return builder.shuffle_vector(first, first, ir.VectorType(ir.IntType(32), _PADDED)(None))


def _elementwise(instruction: str) -> Callable[..., Any]:
    return lambda builder, a, b: getattr(builder, instruction)(
        _broadcast(builder, a), _broadcast(builder, b)
    )


def _differing(builder: Any, a: Any, b: Any) -> Any:
    flags = builder.bitcast(builder.icmp_unsigned("!=", a, b), ir.IntType(_PADDED))
    return builder.zext(builder.trunc(flags, ir.IntType(WIDTH)), _ELEMENT)


def _define_operators() -> None:
    one, two = (_VectorType,), (_VectorType, _VectorType)
    instructions = {"and": "and_", "or": "or_", "xor": "xor", "lshift": "shl", "rshift": "lshr"}
    for name, instruction in instructions.items():
        for function in (getattr(operator, f"__{name}__"), getattr(operator, f"__i{name}__")):
            for operands in (two, (_VectorType, types.Integer), (types.Integer, _VectorType)):
                _define(function, _VECTOR, operands, _elementwise(instruction))
    _define(operator.invert, _VECTOR, one, lambda builder, a: builder.not_(a))
    _define(nonzero, types.int64, one, lambda builder, a: _differing(builder, a, a.type(None)))
    _define(
        operator.ne,
        types.boolean,
        two,
        lambda builder, a, b: builder.icmp_unsigned("!=", _differing(builder, a, b), _ELEMENT(0)),
    )
    _define(
        operator.getitem,
        types.int64,
        (_VectorType, types.Integer),
        lambda builder, a, index: builder.extract_element(a, index),
    )


_define_operators()
