"""Handing tasks to threads, processes or a Dask cluster, a few at a time."""

from __future__ import annotations

import multiprocessing
import os
import signal
import sys
import threading
from collections.abc import Callable, Iterable, Iterator
from concurrent.futures import (
    FIRST_COMPLETED,
    BrokenExecutor,
    Executor,
    Future,
    ProcessPoolExecutor,
    wait,
)
from contextlib import AbstractContextManager, contextmanager, suppress
from dataclasses import dataclass
from itertools import islice
from multiprocessing.connection import Connection
from queue import SimpleQueue
from typing import Any, TypeVar

from mazesolve.budget import cores
from mazesolve.errors import MazeError
from mazesolve_reports.runs.cluster import connected

Job = TypeVar("Job")
Result = TypeVar("Result")

TASKS_A_WORKER = 4  # enough to keep each busy, and few enough to keep memory flat
RECOUNT_SECONDS = 2  # while no result comes, a cluster may have gained workers, or lost them all
MOST_WINDOWS_PROCESSES = 61  # ProcessPoolExecutor refuses more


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
            awaited = list(islice(running, 1 if in_order else None))
            for future in wait(awaited, RECOUNT_SECONDS, FIRST_COMPLETED).done:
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
    if sys.platform == "win32":
        count = min(count, MOST_WINDOWS_PROCESSES)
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
    with connected(address) as cluster:
        yield Workers(cluster, cluster.threads)
