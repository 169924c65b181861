"""Helpers of kernels, compiled only as far as a kernel needs to link them in.

Numba's `register_jitable` does the same job in over twice the time: it compiles a helper again for
each kind of caller, and optimises it and makes machine code that nothing ever runs.
"""

from collections.abc import Callable
from functools import cache
from typing import Any

from numba import types
from numba.core import compiler
from numba.core.codegen import JITCodeLibrary
from numba.core.registry import cpu_target
from numba.core.typing.templates import AbstractTemplate, infer_global
from numba.extending import lower_builtin


def let_kernels_call(function: Callable[..., Any], *, inline: bool) -> None:
    """`function` stays as it is for Python. Kernels must pass all its arguments, by position."""

    @cache
    def compiled(argument_types: tuple[Any, ...]) -> Any:
        return _compile(function, argument_types, inline)

    class Typing(AbstractTemplate):
        key = staticmethod(function)

        def generic(self, args: tuple[Any, ...], kws: Any) -> Any:
            return None if kws else compiled(tuple(map(types.unliteral, args))).signature

    infer_global(function, types.Function(Typing))

    @lower_builtin(function, types.VarArg(types.Any))
    def call(context: Any, builder: Any, signature: Any, args: Any) -> Any:
        result = compiled(signature.args)
        context.add_linking_libs([result.library])
        return context.call_internal(builder, result.fndesc, signature, args)


def _compile(function: Callable[..., Any], argument_types: tuple[Any, ...], inline: bool) -> Any:
    flags = compiler.Flags()
    flags.no_compile = flags.no_cpython_wrapper = flags.no_cfunc_wrapper = True
    flags.nrt, flags.error_model, flags.forceinline = False, "numpy", inline
    typing, target = cpu_target.typing_context, cpu_target.target_context
    library = _LinkOnlyLibrary(target.codegen(), function.__qualname__)
    return compiler.compile_extra(
        typing, target, function, argument_types, None, flags, {}, library=library
    )


class _LinkOnlyLibrary(JITCodeLibrary):
    def _optimize_final_module(self) -> None:
        """The kernel optimises all that it has linked in."""

    def _finalize_final_module(self) -> None:
        self._finalized = True
