"""Handing tasks to threads, processes or a Dask cluster, a few at a time."""

from __future__ import annotations

import multiprocessing
import os
import signal
import threading
from collections.abc import Callable, Iterable, Iterator
from concurrent.futures import (
    BrokenExecutor,
    CancelledError,
    Executor,
    Future,
    ProcessPoolExecutor,
    as_completed,
)
from contextlib import AbstractContextManager, contextmanager, suppress
from dataclasses import dataclass
from itertools import islice
from multiprocessing.connection import Connection
from queue import SimpleQueue
from typing import Any, TypeVar

from mazesolve import __version__
from mazesolve.budget import cores
from mazesolve.errors import MazeError, printable, quoted

Job = TypeVar("Job")
Result = TypeVar("Result")

TASKS_A_WORKER = 4  # enough to keep each busy, and few enough to keep memory flat
CONNECT_SECONDS = 10


@dataclass(frozen=True)
class Workers:
    executor: Executor
    count: Callable[[], int]  # a cluster can grow and shrink

    def results(
        self, work: Callable[[Job], Result], tasks: Iterable[Job], *, in_order: bool
    ) -> Iterator[tuple[Job, Result]]:
        """Each task with its result: in the order of `tasks`, or else as soon as it is ready."""
        waiting = iter(tasks)
        running: dict[Future[Result], Job] = {}
        while True:
            room = max(0, TASKS_A_WORKER * max(1, self.count()) - len(running))
            for task in islice(waiting, room):
                running[self.executor.submit(work, task)] = task
            if not running:
                return
            future = next(iter(running if in_order else as_completed(running)))
            yield running.pop(future), future.result()


@dataclass(frozen=True, kw_only=True)
class Pool:
    """Where to work: on the Dask cluster at `scheduler`, or else on `jobs` local cores."""

    jobs: int | None = 1  # None is one for each core
    scheduler: str | None = None
    compiled: bool  # such work holds no GIL, so it gets threads, which cost nothing to start

    def __post_init__(self) -> None:
        if self.jobs is not None and self.jobs < 1:
            raise MazeError(f"jobs must be at least 1, not {self.jobs}")

    def open(self) -> AbstractContextManager[Workers]:
        if self.scheduler is not None:
            return _cluster(self.scheduler)
        count = self.jobs or cores()
        return _threads(count) if self.compiled or count == 1 else _processes(count)


class _DaemonThreads(Executor):
    """A thread pool that Python does not wait for at exit, since no signal stops a kernel."""

    def __init__(self, count: int) -> None:
        self._count = count
        self._closed = False
        self._calls: SimpleQueue[tuple[Future[Any], Callable[[], Any]] | None] = SimpleQueue()
        for _ in range(count):
            threading.Thread(target=self._serve, daemon=True).start()

    def submit(self, fn: Callable[..., Result], /, *args: Any, **kwargs: Any) -> Future[Result]:
        future: Future[Result] = Future()
        self._calls.put((future, lambda: fn(*args, **kwargs)))
        return future

    def close(self) -> None:
        self._closed = True
        for _ in range(self._count):
            self._calls.put(None)

    def _serve(self) -> None:
        while (call := self._calls.get()) and not self._closed:
            future, function = call
            try:
                future.set_result(function())
            except BaseException as error:
                future.set_exception(error)


@contextmanager
def _threads(count: int) -> Iterator[Workers]:
    threads = _DaemonThreads(count)
    try:
        yield Workers(threads, lambda: count)
    finally:
        threads.close()


@contextmanager
def _processes(count: int) -> Iterator[Workers]:
    context = multiprocessing.get_context("spawn")  # forking is unsafe beside threads
    lifeline, held_end = context.Pipe(duplex=False)
    executor = ProcessPoolExecutor(count, context, _live_by, (lifeline,))
    try:
        yield Workers(executor, lambda: count)
        executor.shutdown()
    except BrokenExecutor:
        raise MazeError("a worker process died, perhaps for lack of memory") from None
    finally:
        held_end.close()
        executor.shutdown()
        lifeline.close()


def _live_by(lifeline: Connection) -> None:
    """Make this worker end when its parent lets go of `lifeline`, as even a killed one does."""

    def watch() -> None:
        with suppress(OSError):
            lifeline.poll(None)
        os._exit(1)

    signal.signal(signal.SIGINT, signal.SIG_IGN)
    threading.Thread(target=watch, daemon=True).start()


@contextmanager
def _cluster(address: str) -> Iterator[Workers]:
    client = _connect(address)
    from distributed import KilledWorker
    from distributed.client import ClosedClientError
    from distributed.comm.core import CommClosedError

    try:
        _check_releases(client)
        yield Workers(client.get_executor(pure=False), lambda: _threads_of(client))
    except KilledWorker:
        raise MazeError("a chunk was lost with several workers in a row; see their logs") from None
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
        raise MazeError("a scheduler needs Dask: pip install 'dask[distributed]'") from None
    try:
        return Client(address, timeout=CONNECT_SECONDS, set_as_default=False)  # type: ignore[no-untyped-call]
    except (OSError, ValueError, OverflowError) as error:
        cause = printable(str(error).partition("\n")[0][:100])
        raise MazeError(f"no Dask scheduler at {quoted(address)}: {cause}") from None


def _threads_of(client: Any) -> int:
    try:
        return sum(client.nthreads().values())
    except OSError as error:
        raise CancelledError from error


def _check_releases(client: Any) -> None:
    """Another release may play other games, and a study must not mix the two."""

    def release() -> str:  # a local function travels as code, so any worker can run it
        try:
            import mazesolve
        except ImportError:
            return "no mazesolve"
        return f"mazesolve {mazesolve.__version__}"

    needed = f"mazesolve {__version__}"
    for worker, found in client.run(release).items():
        if found != needed:
            raise MazeError(printable(f"the worker {worker} has {found}, needs {needed}"))
