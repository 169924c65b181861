"""The decorators of compiled code, and the cache that saves compiling it twice.

This is the only file that touches Numba's insides. They halve the time of a first run, and shorten
every later start. They are tried on a small kernel once for each cache folder. If they are missing
or changed, everything goes through Numba's public interface instead, with the same answers.
"""

import hashlib
import logging
import os
import pickle
import stat
import sys
import tempfile
from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress
from functools import cache, wraps
from importlib import import_module
from pathlib import Path
from typing import Any, TypeVar, cast

import numba
from llvmlite import binding
from numba import types
from numba.core.imputils import lower_constant  # documented, but numba.extending leaves it out
from numba.extending import lower_builtin, register_jitable
from platformdirs import user_cache_path

__all__ = ["inlined", "kernel", "lower_constant", "subroutine"]

Function = TypeVar("Function", bound=Callable[..., Any])

log = logging.getLogger("mazesolve.compiling")

# Kernels work in arrays that their callers own, so they need no reference counting.
_OPTIONS = {"_nrt": False, "no_cfunc_wrapper": True, "error_model": "numpy"}
# So their helpers need only these of Numba's passes. The others free variables, or deal with
# closures, array expressions and the like, and LLVM inlines for them.
_HELPER_PASSES = {
    *("translate_bytecode", "fixup_args", "ir_processing", "generic_rewrites", "dead_branch_prune"),
    *("reconstruct_ssa", "nopython_type_inference", "strip_phis"),
    *("native_lowering", "nopython_backend"),
}


def kernel(function: Function) -> Function:
    """Compile `function` to be called from Python. It cannot allocate, and holds no GIL."""
    return cast(Function, _fast_kernel(function) if insides_work() else _public_kernel(function))


def inlined(function: Function) -> Function:
    """Make a small function part of each kernel that calls it."""
    (_fast_helper if insides_work() else _public_helper)(function, inline=True)
    return function


def subroutine(function: Function) -> Function:
    """Let kernels call a larger function, which LLVM need not copy into each of them.

    As with `inlined`, Python can still call it, and kernels pass all its arguments by position.
    """
    (_fast_helper if insides_work() else _public_helper)(function, inline=False)
    return function


@cache
def insides_work() -> bool:
    """Whether this release of Numba can take the fast path."""
    verdict = _cache_folder() / "insides"
    found = _read_sealed(verdict)
    if found is None:
        try:
            found = b"work" if _try_insides() else b"differ"
        except Exception:
            found = b"fail"
        _write_sealed(verdict, found)
    return found == b"work"


def _try_insides() -> bool:
    """Compile a kernel that has a helper, and load it again from the cache."""

    def doubled(number: int) -> int:
        return number + number

    def probe(number: int) -> int:
        return doubled(number) + 1

    _fast_helper(doubled, inline=True)
    first, second = (_fast_kernel(probe, announce=False) for _ in range(2))
    return bool(first(20) == second(20) == 41 and second._cache.has_loaded)


# The public way.


def _public_helper(function: Callable[..., Any], *, inline: bool) -> None:
    register_jitable(forceinline=inline, **_OPTIONS)(function)


def _public_kernel(function: Callable[..., Any]) -> Callable[..., Any]:
    """Numba's own cache, in a folder of the kernel's own, which is checked before it is used."""
    folder = _cache_folder() / _name_of(function)
    seal = _cache_folder() / f"{folder.name}.seal"

    def files() -> list[Path]:
        return sorted(folder.glob("*/*.nb[ic]"))

    def contents() -> bytes:
        return hashlib.sha256(b"".join(file.read_bytes() for file in files())).digest()

    @cache
    def compiled() -> Any:
        with suppress(OSError):
            if _read_sealed(seal) != contents():
                log.info("compiling %s", folder.name)
                for file in files():
                    file.unlink(missing_ok=True)
        usual, numba.config.CACHE_DIR = numba.config.CACHE_DIR, str(folder)
        try:
            return numba.njit(nogil=True, cache=True, **_OPTIONS)(function)
        finally:
            numba.config.CACHE_DIR = usual

    @wraps(function)
    def call(*arguments: Any) -> Any:
        known = len(compiled().signatures)
        result = compiled()(*arguments)
        if len(compiled().signatures) > known:
            with suppress(OSError):
                _write_sealed(seal, contents())
        return result

    return call


# The fast way.


def _fast_helper(function: Callable[..., Any], *, inline: bool) -> None:
    """Compile a helper only as far as a kernel needs to link it in.

    `register_jitable` compiles it again for each kind of caller, and optimises it and makes machine
    code that nothing ever runs.
    """
    templates = import_module("numba.core.typing.templates")

    @cache
    def compiled(argument_types: tuple[Any, ...]) -> Any:
        return _compile_for_linking(function, argument_types, inline)

    def generic(template: Any, args: tuple[Any, ...], kws: Any) -> Any:
        return None if kws else compiled(tuple(map(types.unliteral, args))).signature

    members = {"key": staticmethod(function), "generic": generic}
    typing = type("Typing", (templates.AbstractTemplate,), members)
    templates.infer_global(function, types.Function(typing))

    @lower_builtin(function, types.VarArg(types.Any))
    def call(context: Any, builder: Any, signature: Any, args: Any) -> Any:
        result = compiled(signature.args)
        context.add_linking_libs(
            [result.library, *dict.fromkeys(result.library._linking_libraries)]
        )
        return context.call_internal(builder, result.fndesc, signature, args)


def _compile_for_linking(
    function: Callable[..., Any], argument_types: tuple[Any, ...], inline: bool
) -> Any:
    from numba.core import compiler
    from numba.core.registry import cpu_target

    flags = compiler.Flags()
    flags.no_compile = flags.no_cpython_wrapper = flags.no_cfunc_wrapper = True
    flags.nrt, flags.error_model, flags.forceinline = False, "numpy", inline
    typing, target = cpu_target.typing_context, cpu_target.target_context
    library = _link_only_library()(target.codegen(), function.__qualname__)
    with _remembering_calls():
        return compiler.compile_extra(
            typing, target, function, argument_types, None, flags, {}, library, _short_pipeline()
        )


@contextmanager
def _remembering_calls() -> Iterator[None]:
    """Numba works out the type of each `a + b` anew, which is an eighth of a first run.

    Its compiler's lock is held here, so nobody else's code is compiled meanwhile.
    """
    usual = types.BaseFunction.get_call_type
    types.BaseFunction.get_call_type = _remembered_call_type()
    try:
        yield
    finally:
        types.BaseFunction.get_call_type = usual


@cache
def _remembered_call_type() -> Callable[..., Any]:
    usual, known = types.BaseFunction.get_call_type, {}

    def call_type(function: Any, context: Any, args: Any, kws: Any) -> Any:
        key = function, tuple(args), tuple(dict(kws).items())
        if key not in known:
            known[key] = usual(function, context, args, kws)
        return known[key]

    return call_type


@cache
def _short_pipeline() -> Any:
    from numba.core.compiler import CompilerBase, DefaultPassBuilder

    pipelines: list[Any] = []  # every helper has the same flags, so one will do for all

    class ShortPipeline(CompilerBase):
        def define_pipelines(self) -> list[Any]:
            if not pipelines:
                steps = DefaultPassBuilder.define_nopython_pipeline(self.state)
                steps.passes = [step for step in steps.passes if step[0].name() in _HELPER_PASSES]
                pipelines.append(steps)
            return pipelines

    return ShortPipeline


@cache
def _link_only_library() -> Any:
    from numba.core.codegen import JITCodeLibrary

    class LinkOnlyLibrary(JITCodeLibrary):
        """The kernel links all its helpers in, and optimises them, once."""

        def _optimize_functions(self, module: Any) -> None:
            """Only enough that each inlined copy is small."""
            module.data_layout = self._codegen._data_layout
            passes = binding.create_new_module_pass_manager()
            passes.add_sroa_pass()
            passes.add_simplify_cfg_pass()
            passes.add_instruction_combine_pass()
            passes.run(module, self._codegen._pass_builder())

        def finalize(self) -> None:
            self._finalized = True

    return LinkOnlyLibrary


def _fast_kernel(function: Callable[..., Any], *, announce: bool = True) -> Any:
    compiled = numba.njit(nogil=True, **_OPTIONS)(function)
    compiled._cache = _KernelCache(function, announce)
    return compiled


class _KernelCache:
    """Stands in for Numba's cache, which loads the whole compiler: most of a warm start."""

    def __init__(self, function: Callable[..., Any], announce: bool) -> None:
        self._function = function
        self._announce = announce
        self.has_loaded = False

    def _file(self, signature: Any, codegen: Any) -> Path:
        key = repr((signature, codegen.magic_tuple(), self._function.__code__.co_code))
        digest = hashlib.sha256(key.encode()).hexdigest()[:16]
        return _cache_folder() / f"{_name_of(self._function)}-{digest}"

    def load_overload(self, signature: Any, context: Any) -> Any:
        from numba.core.compiler import CompileResult

        file = self._file(signature, context.codegen())
        stored = _read_sealed(file)
        if stored is None and self._announce:
            log.info("compiling %s", _name_of(self._function))
            stored = _read_sealed(file)  # a listener may have waited for another process's work
        if stored is None:
            return None
        self.has_loaded = True
        return CompileResult._rebuild(context, *pickle.loads(stored))

    def save_overload(self, signature: Any, result: Any) -> None:
        from numba.core.serialize import dumps

        # Numba also stores a kernel's bitcode and its helpers' environments, so that other compiled
        # code can call it. Only Python does, and reading them would take longer than the rest.
        (name, kind, (code, _)), description, *details, _ = result._reduce()
        entry = binding.parse_assembly(f'@"{description.llvm_cpython_wrapper_name}" = global i8 0')
        stored = ((name, kind, (code, entry.as_bitcode())), description, *details, ())
        _write_sealed(self._file(signature, result.codegen), dumps(stored))


# The cache folder.

_SEAL_BYTES = hashlib.sha256().digest_size


def _name_of(function: Callable[..., Any]) -> str:
    return f"{function.__module__}.{function.__name__}"


def _seal(file: Path, content: bytes) -> bytes:
    return hashlib.sha256(file.name.encode() + content).digest()


def _read_sealed(file: Path) -> bytes | None:
    """What was written, or None if it is missing or damaged. Damaged machine code would crash."""
    with suppress(OSError):
        whole = file.read_bytes()
        if whole[:_SEAL_BYTES] == _seal(file, whole[_SEAL_BYTES:]):
            return whole[_SEAL_BYTES:]
    return None


def _write_sealed(file: Path, content: bytes) -> None:
    """A cache that cannot be written only costs time."""
    draft = file.with_name(f"{file.name}.{os.urandom(8).hex()}")
    with suppress(OSError):
        try:
            draft.write_bytes(_seal(file, content) + content)
            draft.replace(file)
        finally:
            draft.unlink(missing_ok=True)


def _source_digest() -> str:
    """Kernels freeze one another, and tables from the rules. Numba's cache sees only one file."""
    package = Path(__file__).parent.parent
    digest = hashlib.sha256(f"{numba.__version__} {numba.config.BOUNDSCHECK}".encode())
    digest.update(sys.implementation.cache_tag.encode())
    tables = (f"game/{name}.py" for name in ("squares", "tiles", "layout", "relics", "dealing"))
    frozen = ("ladder.py", *tables, "kernels/**/*.py")
    for source in sorted(file for pattern in frozen for file in package.glob(pattern)):
        digest.update(source.read_bytes())
    return digest.hexdigest()[:16]


@cache
def _cache_folder() -> Path:
    chosen, digest = os.environ.get("MAZESOLVE_CACHE") or numba.config.CACHE_DIR, _source_digest()
    folder = Path(chosen or user_cache_path("mazesolve")) / digest
    try:
        folder.mkdir(parents=True, exist_ok=True)
    except OSError:
        folder = _private_temporary_folder() / digest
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
