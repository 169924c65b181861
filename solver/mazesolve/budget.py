"""How much work a search may do, and what Ctrl-C leaves behind."""

import math
import os
import time
from collections.abc import Callable, Iterable, Iterator
from contextlib import contextmanager
from contextvars import ContextVar, copy_context
from typing import Any, TypeVar

from mazesolve.errors import MazeError

UNLIMITED = 2**62

Result = TypeVar("Result")


class Interrupted(KeyboardInterrupt):
    """Ctrl-C stopped a search. `result` is what the search had found by then."""

    def __init__(self, result: Any) -> None:
        super().__init__()
        self.result = result


class DroppedError(Exception):
    """Nobody waits for the search any more."""


_is_dropped: ContextVar[Callable[[], bool] | None] = ContextVar("is_dropped", default=None)


@contextmanager
def dropped_when(is_dropped: Callable[[], bool]) -> Iterator[None]:
    """Make the searches in this block raise `DroppedError` once `is_dropped` returns true.

    This is how to stop a search in a thread, which Ctrl-C cannot reach.
    """
    outer = _is_dropped.get()
    token = _is_dropped.set(is_dropped if outer is None else lambda: outer() or is_dropped())
    try:
        yield
    finally:
        _is_dropped.reset(token)


def cores() -> int:
    """How many cores this process may use. In a container that can be fewer than there are."""
    return len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count() or 1


def on_all_cores(searches: Iterable[Callable[[], Result]]) -> list[Result]:
    """Run the searches side by side, and return their results in order.

    Threads are enough, since a running kernel releases the GIL.
    Ctrl-C, or an error in one search, drops all the others.
    """
    from concurrent.futures import ThreadPoolExecutor

    has_ended = False
    pool = ThreadPoolExecutor(cores())
    try:
        with dropped_when(lambda: has_ended):
            futures = [pool.submit(copy_context().run, search) for search in searches]
        return [future.result() for future in futures]
    finally:
        has_ended = True
        pool.shutdown(cancel_futures=True)


def check_budget(nodes: int | None, seconds: float | None = None) -> None:
    if nodes is not None and nodes < 1:
        raise MazeError(f"nodes must be at least 1, not {nodes}")
    if seconds is not None and not 0 < seconds < math.inf:
        raise MazeError(f"seconds must be a number above 0, not {seconds}")


class Budget:
    """A limit on nodes, on seconds, or on both. With neither, `default_nodes` applies.

    A running kernel sees neither the clock nor Ctrl-C, so callers run it in slices.
    """

    def __init__(self, nodes: int | None, seconds: float | None, *, default_nodes: int) -> None:
        check_budget(nodes, seconds)
        if nodes is None:
            nodes = default_nodes if seconds is None else UNLIMITED
        self.nodes = min(nodes, UNLIMITED)
        self.seconds = math.inf if seconds is None else seconds
        self.spent = 0
        self._started = time.perf_counter()

    def restart_clock(self) -> None:
        """Call this once the kernels are ready, so that compiling them is not charged."""
        self._started = time.perf_counter()

    @contextmanager
    def paused(self) -> Iterator[None]:
        """Stop the clock while a kernel is loaded, so that compiling it is not charged."""
        before = time.perf_counter()
        yield
        self._started += time.perf_counter() - before

    @property
    def elapsed(self) -> float:
        return time.perf_counter() - self._started

    def next_slice(self, most: int) -> int:
        """How many nodes to search before asking again; 0 once the budget is used up."""
        if (is_dropped := _is_dropped.get()) and is_dropped():
            raise DroppedError
        return 0 if self.elapsed >= self.seconds else max(0, min(most, self.nodes - self.spent))


class Effort:
    """The nodes and seconds for one answer, which its searches share out as budgets.

    After Ctrl-C every budget is as small as can be, so that the answer is put together fast.
    """

    def __init__(self, nodes: int | None = None, seconds: float | None = None) -> None:
        check_budget(nodes, seconds)
        self.nodes = nodes
        self.seconds = seconds
        self.interrupted = False

    def __copy__(self) -> "Effort":
        twin = Effort(self.nodes, self.seconds)  # ten times as fast as the default copy
        twin.interrupted = self.interrupted
        return twin

    def budget(self, share: float, default_nodes: int) -> Budget:
        """A fresh budget, with `share` of the nodes and of the seconds."""
        if self.interrupted:
            return Budget(1, None, default_nodes=1)
        whole = self.nodes or (default_nodes if self.seconds is None else UNLIMITED)
        seconds = None if self.seconds is None else max(self.seconds * share, 1e-9)
        return Budget(max(1, int(min(whole, UNLIMITED) * share)), seconds, default_nodes=1)
