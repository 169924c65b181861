"""A Dask cluster as an executor, with its failures in plain words."""

from __future__ import annotations

import logging
import pickle
import platform
from collections.abc import Callable, Iterator
from concurrent.futures import CancelledError, Executor, Future
from contextlib import contextmanager
from dataclasses import dataclass
from functools import partial
from typing import Any, TypeVar

import mazesolve
from mazesolve import __version__
from mazesolve.errors import MazeError, printable, quoted

Result = TypeVar("Result")

CONNECT_SECONDS = 10

log = logging.getLogger("mazesolve.cluster")


@contextmanager
def connected(address: str) -> Iterator[Cluster]:
    client = _connect(address)
    from distributed import KilledWorker
    from distributed.client import ClosedClientError
    from distributed.comm.core import CommClosedError

    cluster = Cluster(client, address)
    try:
        cluster.check_versions()
        yield cluster
    except (ImportError, AttributeError, KilledWorker) as error:
        cluster.check_versions()  # a worker that has only just joined may be the cause
        if isinstance(error, KilledWorker):
            message = "a chunk was lost with several workers in a row; see their logs"
            raise MazeError(message) from None
        raise
    except (CancelledError, ClosedClientError, CommClosedError):
        raise MazeError(f"lost the Dask scheduler at {quoted(address)}") from None
    finally:
        client.close()


def _connect(address: str) -> Any:
    if not address.strip():  # Dask would take that as a wish for a new cluster
        raise MazeError("the scheduler's address is empty; it looks like tcp://HOST:8786")
    try:
        from distributed import Client
    except ImportError:
        message = "a scheduler needs the extra \"cluster\": pip install 'mazesolve[cluster]'"
        raise MazeError(message) from None
    try:
        return Client(address, timeout=CONNECT_SECONDS, set_as_default=False)  # type: ignore[no-untyped-call]
    except (OSError, ValueError, OverflowError) as error:
        raise MazeError(f"no Dask scheduler at {quoted(address)}: {_cause_of(error)}") from None


class Cluster(Executor):
    """Another release may play other games, and a study must not mix the two.

    Each worker is checked at the start, or when it joins. A late one may get a task
    before we hear of it, so a task checks the release too. It holds only names and data: Python's
    bytecode would crash a worker on another Python.
    """

    def __init__(self, client: Any, address: str) -> None:
        self._client, self._address = client, address
        self._executor = client.get_executor(pure=False)
        self._had_workers = True
        self._checked: set[str] = set()

    def submit(self, fn: Callable[..., Result], /, *args: Any, **kwargs: Any) -> Future[Result]:
        future: Future[Result] = self._executor.submit(
            pickle.loads, _task(partial(fn, *args, **kwargs))
        )
        return future

    def check_versions(self) -> None:
        """Python's first, which Dask can tell without running anything of ours. Then our own."""
        versions = _asked(self._client.get_versions)
        _check_python("the Dask scheduler", versions["scheduler"])
        for address, found in versions["workers"].items():
            _check_python(f"the worker {printable(address)}", found)
        answers = _asked(self._client.run, pickle.loads, _task(int), on_error="return")
        for address, answer in answers.items():
            if isinstance(answer, MazeError):
                raise answer
            if isinstance(answer, Exception):
                raise MazeError(
                    f"the worker {printable(address)} needs a working mazesolve {__version__}: "
                    f"{_cause_of(answer)}"
                )
        self._checked.update(versions["workers"])

    def threads(self) -> int:
        try:
            by_worker: dict[str, int] = self._client.nthreads()
        except OSError as error:
            raise CancelledError from error
        if not self._checked.issuperset(by_worker):
            self.check_versions()
        threads = sum(by_worker.values())
        if self._had_workers and not threads:
            log.warning(
                "The Dask scheduler has no workers, so we wait. Start one with: dask worker %s",
                printable(self._address),
            )
        self._had_workers = bool(threads)
        return threads


@dataclass(frozen=True)
class _Task:
    """Unpickling it does the work, so the scheduler, which only hands it on, needs no mazesolve."""

    release: str
    call: bytes

    def __reduce__(self) -> tuple[Any, ...]:
        return _run_on_worker, (self.release, self.call)


def _task(call: Callable[[], Any]) -> bytes:
    return pickle.dumps(_Task(__version__, pickle.dumps(call)))


def _run_on_worker(release: str, call: bytes) -> Any:
    if release != (found := mazesolve.__version__):
        host = printable(platform.node())
        raise MazeError(f"a worker on {host} has mazesolve {found}, needs mazesolve {release}")
    return pickle.loads(call)()


def _check_python(who: str, versions: dict[str, Any]) -> None:
    found = ".".join(versions["packages"]["python"].split(".")[:2])
    if found != (needed := ".".join(platform.python_version_tuple()[:2])):
        raise MazeError(f"{who} has Python {printable(found)}, needs Python {needed}")


def _asked(question: Callable[..., Any], *args: Any, **kwargs: Any) -> Any:
    try:
        return question(*args, **kwargs)
    except Exception as error:
        raise MazeError(f"cannot ask the Dask workers: {_cause_of(error)}") from None


def _cause_of(error: Exception) -> str:
    return printable(str(error).partition("\n")[0][:100]) or type(error).__name__
