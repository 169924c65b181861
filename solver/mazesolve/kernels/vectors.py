"""Twelve bitboards, one for each arrow, in one machine vector.

A `Vector` takes the bit operators of an integer, so the functions in `bitboard` work on either,
and one flood answers for all twelve pushes at once. An integer operand stands for twelve copies.
`a != b` is true if any element differs, and `vector[i]` is one element. A vector may also be
shorter, or up to 63 long, and then goes only with those of its own length.
"""

from __future__ import annotations

import operator
from collections.abc import Callable, Iterable
from functools import reduce
from typing import TYPE_CHECKING, Any

from llvmlite import ir
from numba import types
from numba.extending import lower_builtin, models, register_model, type_callable, typeof_impl

from mazesolve.kernels.bits import count
from mazesolve.kernels.jit import lower_constant

WIDTH, PADDED = 12, 16
_THIRD = 2 * WIDTH // 3
_ELEMENT = ir.IntType(64)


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


def counts(vector: Vector) -> Vector:
    """How many bits each element has."""
    return Vector(map(count, vector.elements))


def firsts(vector: Vector) -> Vector:
    """The lowest bit of each element."""
    return Vector(element & -element for element in vector.elements)


def where(test: Vector, vector: Vector) -> Vector:
    """`vector` where the element of `test` is not 0, and 0 elsewhere."""
    return Vector(b if a else 0 for a, b in zip(test.elements, vector.elements, strict=True))


def vector_in(row: Any) -> Vector:
    """The vector of twelve that a contiguous array of `PADDED` integers holds."""
    return Vector(row[:WIDTH])


def store_vector(row: Any, vector: Vector) -> None:
    row[:WIDTH] = vector.elements


def pair_in(row: Any) -> Vector:
    """A *pair* is two vectors of twelve, end to end. Its array has `2 * PADDED` integers."""
    return Vector(row[: 2 * WIDTH])


def store_pair(row: Any, pair: Vector) -> None:
    row[: 2 * WIDTH] = pair.elements


def doubled(vector: Vector) -> Vector:
    return Vector(2 * vector.elements)


def either_half(pair: Vector) -> Vector:
    return Vector(map(operator.or_, pair.elements[:WIDTH], pair.elements[WIDTH:]))


def thirds(pair: Vector) -> tuple[Vector, ...]:
    return tuple(Vector(pair.elements[at : at + _THIRD]) for at in range(0, 2 * WIDTH, _THIRD))


def joined(parts: tuple[Vector, ...]) -> Vector:
    """The pair that has these `thirds`."""
    return Vector(element for part in parts for element in part.elements)


# The rest teaches Numba the type: how it is stored, and the LLVM instruction of each operator.


class _VectorType(types.Type):
    """LLVM takes a vector apart at every branch unless its length is a power of two.

    So it is padded, with elements that nothing reads.
    """

    def __init__(self, width: int) -> None:
        super().__init__(f"Vector{width}")
        self.width, self.padded = width, 1 << (width - 1).bit_length()


typeof_impl.register(Vector)(lambda value, context: _VectorType(len(value.elements)))


@register_model(_VectorType)
class _VectorModel(models.PrimitiveModel):
    def __init__(self, manager: Any, kind: _VectorType) -> None:
        super().__init__(manager, kind, ir.VectorType(_ELEMENT, kind.padded))


@lower_constant(_VectorType)
def _constant(context: Any, builder: Any, kind: _VectorType, vector: Vector) -> Any:
    padding = vector.elements[:1] * (kind.padded - kind.width)
    return ir.Constant(context.get_value_type(kind), vector.elements + padding)


def _define(
    function: Any, result: Any, operands: tuple[Any, ...], emit: Callable[..., Any]
) -> None:
    """A `result` of None is a vector like the operands'. `emit` is told their type."""

    def vectors_in(found: tuple[Any, ...]) -> set[_VectorType]:
        return {kind for kind in found if isinstance(kind, _VectorType)}

    def result_type(*found: Any) -> Any:
        matches = len(found) == len(operands) and all(map(isinstance, found, operands))
        return (
            result or vectors_in(found).pop() if matches and len(vectors_in(found)) == 1 else None
        )

    def typer(context: Any) -> Callable[..., Any]:
        return (lambda a: result_type(a)) if len(operands) == 1 else lambda a, b: result_type(a, b)

    def lower(context: Any, builder: Any, signature: Any, values: Any) -> Any:
        [vector] = vectors_in(signature.args)
        widened = [
            value if kind == vector else context.cast(builder, value, kind, types.int64)
            for value, kind in zip(values, signature.args, strict=True)
        ]
        return emit(builder, vector, *widened)

    type_callable(function)(typer)
    lower_builtin(function, *operands)(lower)


def _broadcast(builder: Any, kind: _VectorType, value: Any) -> Any:
    if value.type != _ELEMENT:
        return value
    first = builder.insert_element(ir.VectorType(_ELEMENT, kind.padded)(None), value, _ELEMENT(0))
    return builder.shuffle_vector(first, first, ir.VectorType(ir.IntType(32), kind.padded)(None))


def _elementwise(instruction: str) -> Callable[..., Any]:
    return lambda builder, kind, a, b: getattr(builder, instruction)(
        _broadcast(builder, kind, a), _broadcast(builder, kind, b)
    )


def picked(builder: Any, vector: Any, indexes: Iterable[int]) -> Any:
    """For the code that emits LLVM: those elements of a machine vector."""
    wanted = list(indexes)
    return builder.shuffle_vector(
        vector, vector, ir.VectorType(ir.IntType(32), len(wanted))(wanted)
    )


def _unpadded(builder: Any, kind: _VectorType, vector: Any) -> Any:
    """LLVM then never computes a machine vector that holds only padding."""
    return picked(builder, vector, range(kind.width))


def _doubled(builder: Any, kind: _VectorType, a: Any) -> Any:
    return picked(builder, a, [index % WIDTH for index in range(2 * PADDED)])


def _either_half(builder: Any, kind: _VectorType, a: Any) -> Any:
    halves = ([at + index % WIDTH for index in range(PADDED)] for at in (0, WIDTH))
    return builder.or_(*(picked(builder, a, half) for half in halves))


def _nonzero(builder: Any, kind: _VectorType, a: Any) -> Any:
    a = _unpadded(builder, kind, a)
    flags = builder.icmp_unsigned("!=", a, a.type(None))
    return builder.zext(builder.bitcast(flags, ir.IntType(kind.width)), _ELEMENT)


def _differs(builder: Any, kind: _VectorType, a: Any, b: Any) -> Any:
    difference = builder.xor(a, b)
    parts = (picked(builder, difference, range(at, at + 4)) for at in range(0, kind.width, 4))
    folded = reduce(builder.or_, parts)
    return builder.icmp_unsigned("!=", builder.bitcast(folded, ir.IntType(256)), ir.IntType(256)(0))


def _where(builder: Any, kind: _VectorType, test: Any, a: Any) -> Any:
    return builder.select(builder.icmp_unsigned("!=", test, a.type(None)), a, a.type(None))


def _counts(builder: Any, kind: _VectorType, a: Any) -> Any:
    name, shape = f"llvm.ctpop.v{kind.padded}i64", ir.FunctionType(a.type, [a.type])
    return builder.call(
        builder.module.globals.get(name) or ir.Function(builder.module, shape, name), [a]
    )


def _define_operators() -> None:
    one, two = (_VectorType,), (_VectorType, _VectorType)
    instructions = {"and": "and_", "or": "or_", "xor": "xor", "lshift": "shl", "rshift": "lshr"}
    for name, instruction in instructions.items():
        for function in (getattr(operator, f"__{name}__"), getattr(operator, f"__i{name}__")):
            for operands in (two, (_VectorType, types.Integer), (types.Integer, _VectorType)):
                _define(function, None, operands, _elementwise(instruction))
    _define(operator.invert, None, one, lambda builder, kind, a: builder.not_(a))
    _define(counts, None, one, _counts)
    _define(firsts, None, one, lambda builder, kind, a: builder.and_(a, builder.neg(a)))
    _define(doubled, _PAIR, one, _doubled)
    _define(either_half, _TWELVE, one, _either_half)
    _define(where, None, two, _where)
    _define(nonzero, types.int64, one, _nonzero)
    _define(operator.ne, types.boolean, two, _differs)
    _define(
        operator.getitem,
        types.int64,
        (_VectorType, types.Integer),
        lambda builder, kind, a, index: builder.extract_element(a, index),
    )


def define_memory(load: Any, store: Any, kind: Any) -> None:
    """Compile the two functions that move a whole vector from and to a contiguous array."""

    def address(context: Any, builder: Any, array_type: Any, array: Any) -> Any:
        data = context.make_array(array_type)(context, builder, array).data
        return builder.bitcast(data, context.get_value_type(kind).as_pointer())

    type_callable(load)(lambda context: lambda row: kind)
    type_callable(store)(lambda context: lambda row, vector: types.none)

    @lower_builtin(load, types.Array)
    def lower_load(context: Any, builder: Any, signature: Any, values: Any) -> Any:
        return builder.load(address(context, builder, signature.args[0], values[0]), align=4)

    @lower_builtin(store, types.Array, kind)
    def lower_store(context: Any, builder: Any, signature: Any, values: Any) -> Any:
        vector = _unpadded(builder, kind, values[1]) if isinstance(kind, _VectorType) else values[1]
        at = address(context, builder, signature.args[0], values[0])
        builder.store(vector, builder.bitcast(at, vector.type.as_pointer()), align=4)
        return context.get_dummy_value()


_TWELVE, _PAIR = _VectorType(WIDTH), _VectorType(2 * WIDTH)
_THIRDS = types.UniTuple(_VectorType(_THIRD), 3)


@lower_builtin(thirds, _PAIR)
def _thirds(context: Any, builder: Any, signature: Any, values: Any) -> Any:
    parts = [picked(builder, values[0], range(n * _THIRD, (n + 1) * _THIRD)) for n in range(3)]
    return context.make_tuple(builder, _THIRDS, parts)


@lower_builtin(joined, _THIRDS)
def _joined(context: Any, builder: Any, signature: Any, values: Any) -> Any:
    def end_to_end(a: Any, b: Any) -> Any:
        both = list(range(2 * a.type.count))
        return builder.shuffle_vector(a, b, ir.VectorType(ir.IntType(32), len(both))(both))

    first, second, third = (builder.extract_value(values[0], n) for n in range(3))
    return end_to_end(end_to_end(first, second), end_to_end(third, third))


type_callable(thirds)(lambda context: lambda pair: _THIRDS)
type_callable(joined)(lambda context: lambda parts: _PAIR)
_define_operators()
define_memory(vector_in, store_vector, _TWELVE)
define_memory(pair_in, store_pair, _PAIR)
