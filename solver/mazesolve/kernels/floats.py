"""Sixty-four floats in one machine vector: one for each index of a bitboard, or each hidden unit.

`Floats` take + - * /, and a number stands for 64 copies. Every sum is made in a fixed order, and
nothing is fused, so all processors give the same result. Those from `few_in` are only sixteen, and
go only with their like.
"""

from __future__ import annotations

import operator
from collections.abc import Callable
from typing import TYPE_CHECKING, Any

from llvmlite import ir
from numba import types
from numba.extending import lower_builtin, models, register_model, type_callable

from mazesolve.kernels.bits import Ints
from mazesolve.kernels.jit import inlined
from mazesolve.kernels.records import Float32s
from mazesolve.kernels.vectors import WIDTH, define_memory, picked

LANES, FEW = 64, 16

if TYPE_CHECKING:

    class Floats:
        def __add__(self, other: Floats | float) -> Floats: ...

        __sub__ = __mul__ = __truediv__ = __radd__ = __rsub__ = __rmul__ = __rtruediv__ = __add__

else:
    Floats = Any


def floats_in(row: Float32s) -> Floats:
    """The contents of a contiguous array of 64 float32."""
    raise NotImplementedError("only in compiled code")


def store_floats(row: Float32s, floats: Floats) -> None:
    raise NotImplementedError("only in compiled code")


def few_in(row: Float32s) -> Floats:
    """The first `FEW` of a contiguous array of float32."""
    raise NotImplementedError("only in compiled code")


def store_few(row: Float32s, floats: Floats) -> None:
    raise NotImplementedError("only in compiled code")


def store_numbers(row: Float32s, start: int, numbers: tuple[float, ...]) -> None:
    """Put the numbers of a tuple, whatever their types, in `row` from `start` on."""
    row[start : start + len(numbers)] = numbers


def only(bits: int, floats: Floats | float) -> Floats:
    """`floats` at the indexes in `bits`, and 0 elsewhere."""
    raise NotImplementedError("only in compiled code")


def greater(floats: Floats, other: Floats | float) -> Floats:
    raise NotImplementedError("only in compiled code")


def total(floats: Floats) -> float:
    raise NotImplementedError("only in compiled code")


def highest(floats: Floats) -> float:
    raise NotImplementedError("only in compiled code")


def totals_at(sets: Ints, floats: Floats) -> Floats:
    """`FEW` sums: `total(only(bits, floats))` for each of `WIDTH` sets, and then zeros."""
    raise NotImplementedError("only in compiled code")


def positive(floats: Floats) -> int:
    """The set of indexes at which they are above 0."""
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


@inlined
def exponential(power: float) -> float:
    """e ** power, to four digits at worst. The last bits of `math.exp` depend on the processor."""
    small = min(max(power, -40.0), 40.0) / 1024
    result = 1 + small * (1 + small * (1 / 2 + small * (1 / 6)))
    for _ in range(10):
        result *= result
    return result


# The rest teaches Numba the type, as in `vectors`.

_INDEX = ir.IntType(32)


class _FloatsType(types.Type):
    def __init__(self, lanes: int) -> None:
        super().__init__(f"Floats{lanes}")
        self.machine = ir.VectorType(ir.FloatType(), lanes)


_FLOATS, _FEW = _FloatsType(LANES), _FloatsType(FEW)


@register_model(_FloatsType)
class _FloatsModel(models.PrimitiveModel):
    def __init__(self, manager: Any, kind: _FloatsType) -> None:
        super().__init__(manager, kind, kind.machine)


def _define(function: Any, emit: Callable[..., Any], *, takes_bits: bool = False) -> None:
    """A function of two operands. Each arrives as `Floats`, unless the first is a set of bits."""
    many, one = _FloatsType, types.Number
    pairs = [(one, many), (one, one)] if takes_bits else [(one, many), (many, one), (many, many)]

    def result_type(a: Any, b: Any) -> Any:
        is_defined = any(isinstance(a, x) and isinstance(b, y) for x, y in pairs)
        return (_FEW if _FEW in (a, b) else _FLOATS) if is_defined else None

    def lower(context: Any, builder: Any, signature: Any, values: Any) -> Any:
        result = signature.return_type

        def spread(value: Any, kind: Any) -> Any:
            if kind == result:
                return value
            number = context.cast(builder, value, kind, types.float32)
            first = builder.insert_element(result.machine(None), number, _INDEX(0))
            return picked(builder, first, [0] * result.machine.count)

        (a, b), (a_type, b_type) = values, signature.args
        a = context.cast(builder, a, a_type, types.int64) if takes_bits else spread(a, a_type)
        return emit(builder, a, spread(b, b_type))

    type_callable(function)(lambda context: result_type)
    for pair in pairs:
        lower_builtin(function, *pair)(lower)


def _only(builder: Any, bits: Any, floats: Any) -> Any:
    """Each float is beside its half of `bits`, which is also fast without mask registers."""
    halves, lanes = builder.bitcast(bits, ir.VectorType(_INDEX, 2)), range(floats.type.count)
    spread = picked(builder, halves, [lane // 32 for lane in lanes])
    own_bit = builder.and_(spread, spread.type([1 << lane % 32 for lane in lanes]))
    flags = builder.icmp_unsigned("!=", own_bit, spread.type(None))
    return builder.select(flags, floats, floats.type(None))


def _greater(builder: Any, a: Any, b: Any) -> Any:
    return builder.select(builder.fcmp_ordered(">", a, b), a, b)


def _add(builder: Any, a: Any, b: Any) -> Any:
    """With no regard for the sign of a zero, `sums + only(...)` is a single instruction."""
    return builder.fadd(a, b, flags=["nsz"])


def _folded(builder: Any, floats: Any, lanes: int, combine: Callable[..., Any] = _add) -> Any:
    """Combine the upper half with the lower, until only so many `lanes` are left."""
    while (half := floats.type.count // 2) >= lanes:
        low, high = (picked(builder, floats, range(at, at + half)) for at in (0, half))
        floats = combine(builder, low, high)
    return floats


def _define_fold(function: Any, combine: Callable[..., Any]) -> None:
    def lower(context: Any, builder: Any, signature: Any, values: Any) -> Any:
        return builder.extract_element(_folded(builder, values[0], 1, combine), _INDEX(0))

    type_callable(function)(lambda context: lambda floats: types.float32)
    lower_builtin(function, _FloatsType)(lower)


@lower_builtin(totals_at, types.Array, _FLOATS)
def _totals_at(context: Any, builder: Any, signature: Any, values: Any) -> Any:
    """The same sums as `total` makes. Two vectors are folded into one, so that no lane is idle."""
    first = context.make_array(signature.args[0])(context, builder, values[0]).data
    sets = [builder.load(builder.gep(first, [_INDEX(index)])) for index in range(WIDTH)]
    sums = [_folded(builder, _only(builder, bits, values[1]), FEW) for bits in sets]
    sums += [_FEW.machine(None)] * (FEW - WIDTH)
    while half := len(sums) // 2:
        lows = [lane for lane in range(2 * FEW) if not lane & half]
        halves = [ir.VectorType(_INDEX, FEW)([low + at for low in lows]) for at in (0, half)]
        pairs = zip(sums[::2], sums[1::2], strict=True)
        sums = [_add(builder, *(builder.shuffle_vector(a, b, h) for h in halves)) for a, b in pairs]
    return sums[0]


@lower_builtin(positive, _FLOATS)
def _positive(context: Any, builder: Any, signature: Any, values: Any) -> Any:
    flags = builder.fcmp_ordered(">", values[0], _FLOATS.machine(None))
    return builder.bitcast(flags, ir.IntType(LANES))


_builders = ir.IRBuilder
_ARITHMETIC = {"add": _add, "sub": _builders.fsub, "mul": _builders.fmul, "truediv": _builders.fdiv}
for _name, _emit in _ARITHMETIC.items():
    _define(getattr(operator, _name), _emit)
    _define(getattr(operator, f"i{_name}"), _emit)
type_callable(totals_at)(lambda context: lambda sets, floats: _FEW)
type_callable(positive)(lambda context: lambda floats: types.int64)
_define(only, _only, takes_bits=True)
_define(greater, _greater)
_define_fold(total, _add)
_define_fold(highest, _greater)
define_memory(floats_in, store_floats, _FLOATS)
define_memory(few_in, store_few, _FEW)
type_callable(store_numbers)(lambda context: lambda row, start, numbers: types.none)


@lower_builtin(store_numbers, types.Array, types.Integer, types.BaseTuple)
def _store_numbers(context: Any, builder: Any, signature: Any, values: Any) -> Any:
    (row_type, _, number_types), (row, start, numbers) = signature.args, values
    first = builder.gep(context.make_array(row_type)(context, builder, row).data, [start])
    for index, kind in enumerate(number_types):
        number = context.cast(builder, builder.extract_value(numbers, index), kind, types.float32)
        builder.store(number, builder.gep(first, [_INDEX(index)]))
    return context.get_dummy_value()
