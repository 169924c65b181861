"""The decorators of compiled code, and the cache that saves compiling it twice.

Numba's `register_jitable` does the same job in over twice the time: it compiles a helper again for
each kind of caller, and optimises it and makes machine code that nothing ever runs.
"""

import hashlib
import logging
import os
import pickle
import stat
import sys
import tempfile
from collections.abc import Callable
from contextlib import suppress
from functools import cache
from pathlib import Path
from typing import Any, TypeVar, cast

import numba
from numba import types
from numba.core import caching, compiler
from numba.core.codegen import JITCodeLibrary
from numba.core.registry import cpu_target
from numba.core.typing.templates import AbstractTemplate, infer_global
from numba.extending import lower_builtin
from platformdirs import user_cache_path

Function = TypeVar("Function", bound=Callable[..., Any])

log = logging.getLogger("mazesolve.compiling")

# Kernels work in arrays that their callers own, so they need no reference counting.
_OPTIONS = {"_nrt": False, "no_cfunc_wrapper": True, "error_model": "numpy"}


def kernel(function: Function) -> Function:
    """Compile `function` to be called from Python. It cannot allocate, and holds no GIL."""
    compiled = numba.njit(nogil=True, **_OPTIONS)(function)
    compiled._cache = _KernelCache(function)
    return cast(Function, compiled)


def inlined(function: Function) -> Function:
    """Make a small function part of each kernel that calls it."""
    let_kernels_call(function, inline=True)
    return function


def subroutine(function: Function) -> Function:
    """Let kernels call a larger function, which LLVM need not copy into each of them."""
    let_kernels_call(function, inline=False)
    return function


class _KernelCache(caching.FunctionCache):
    """Numba's cache, except that it notices a change in any source, and that it never fails."""

    def __init__(self, function: Callable[..., Any]) -> None:
        self._name = f"{function.__module__}.{function.__qualname__}"
        self._py_func = function
        self._enabled = True

    def _file(self) -> Any:
        return caching.IndexDataCacheFile(str(_cache_folder()), self._name, _source_digest())

    def load_overload(self, sig: Any, target_context: Any) -> Any:
        # Unlike Numba, skip loading the whole compiler: that is most of a warm start.
        with suppress(OSError, EOFError, pickle.UnpicklingError):
            stored = self._file().load(self._index_key(sig, target_context.codegen()))
            if stored is not None:
                return numba.core.compiler.CompileResult._rebuild(target_context, *stored)
        log.info("compiling %s", self._name)
        return None

    def save_overload(self, sig: Any, data: Any) -> None:
        key = self._index_key(sig, data.codegen)
        with suppress(OSError):
            file = self._file()
            try:
                file.save(key, data._reduce())
            except (EOFError, pickle.UnpicklingError):
                file.flush()  # the index was damaged, so start it afresh
                file.save(key, data._reduce())


@cache
def _source_digest() -> str:
    """Kernels freeze one another, and tables from the rules, so all of those are in the key."""
    package = Path(__file__).parent.parent
    digest = hashlib.sha256(f"{numba.__version__} {numba.config.BOUNDSCHECK}".encode())
    digest.update(sys.implementation.cache_tag.encode())
    for source in sorted(
        (package / "ladder.py", *package.glob("game/*.py"), *package.glob("kernels/*.py"))
    ):
        digest.update(source.read_bytes())
    return digest.hexdigest()[:16]


@cache
def _cache_folder() -> Path:
    chosen = os.environ.get("MAZESOLVE_CACHE") or numba.config.CACHE_DIR
    folder = Path(chosen or user_cache_path("mazesolve")) / _source_digest()
    try:
        folder.mkdir(parents=True, exist_ok=True)
    except OSError:
        folder = _private_temporary_folder() / _source_digest()
        folder.mkdir(exist_ok=True)
    return folder


def _private_temporary_folder() -> Path:
    user = os.getuid() if hasattr(os, "getuid") else 0
    folder = Path(tempfile.gettempdir()) / f"mazesolve-{user}"
    folder.mkdir(mode=0o700, exist_ok=True)
    found = folder.lstat()
    # The cache holds machine code, so never load one that another user could have put there.
    if found.st_uid != user or not stat.S_ISDIR(found.st_mode) or (user and found.st_mode & 0o022):
        raise PermissionError(f"{folder} is not private")
    return folder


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
