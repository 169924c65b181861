"""The thread that searches, so that the server goes on answering meanwhile."""

import asyncio
import logging
import threading
from collections.abc import Callable
from concurrent.futures import Future
from queue import SimpleQueue
from typing import Any, NamedTuple, TypeVar

from starlette.concurrency import run_in_threadpool
from starlette.requests import ClientDisconnect, Request

from mazesolve.budget import dropped_when
from mazesolve_web.refusals import ChangedError, StoppingError

Result = TypeVar("Result")
_SECONDS_BETWEEN_CHECKS = 0.2


class _Job(NamedTuple):
    search: Callable[[], Any]
    outcome: Future[Any]
    stop: threading.Event


class Searcher(logging.Handler):
    """It runs one search at a time, and hears from the log when that has to compile."""

    def __init__(self) -> None:
        super().__init__()
        self._jobs: SimpleQueue[_Job | None] = SimpleQueue()
        self.compiled = 0  # how many kernels this server has begun to compile
        self.is_compiling = False  # whether the running search has had to compile
        self.is_stopping: Callable[[], bool] = lambda: False
        self._thread = threading.Thread(target=self._work, name="search", daemon=True)

    def start(self) -> None:
        compiling = logging.getLogger("mazesolve.compiling")
        compiling.setLevel(logging.INFO)
        compiling.addHandler(self)
        self._thread.start()

    def finish(self) -> None:
        logging.getLogger("mazesolve.compiling").removeHandler(self)
        self._jobs.put(None)

    def emit(self, record: logging.LogRecord) -> None:
        self.compiled += 1
        self.is_compiling |= threading.current_thread() is self._thread

    def submit(self, search: Callable[[], Any]) -> _Job:
        job = _Job(search, Future(), threading.Event())
        self._jobs.put(job)
        return job

    async def run(
        self,
        search: Callable[[], Result],
        request: Request,
        is_current: Callable[[], bool] = lambda: True,
    ) -> Result:
        """The search is dropped once the page has left, or its position is no longer current."""
        job = self.submit(search)
        outcome: asyncio.Future[Result] = asyncio.wrap_future(job.outcome)
        try:
            while not (await asyncio.wait([outcome], timeout=_SECONDS_BETWEEN_CHECKS))[0]:
                if await request.is_disconnected():
                    raise ClientDisconnect
                if self.is_stopping():  # or else the request is cancelled, with a traceback
                    raise StoppingError
                if not await run_in_threadpool(is_current):
                    raise ChangedError
            return outcome.result()
        finally:
            outcome.cancel()
            job.stop.set()

    def _work(self) -> None:
        while job := self._jobs.get():
            if job.outcome.set_running_or_notify_cancel():
                try:
                    with dropped_when(job.stop.is_set):
                        job.outcome.set_result(job.search())
                except Exception as error:
                    job.outcome.set_exception(error)
            self.is_compiling = False
