"""A request that is sent twice is carried out once. Its id is its `Idempotency-Key` header."""

import threading
from collections import Counter
from collections.abc import Callable
from typing import Any, TypeVar
from weakref import WeakValueDictionary

from starlette.datastructures import Headers
from starlette.types import ASGIApp, Receive, Scope, Send

Result = TypeVar("Result")
_MOST_REMEMBERED = 2000


def id_of(scope: Scope) -> str:
    return Headers(scope=scope).get("idempotency-key", "")[:100]


class Requests:
    def __init__(self) -> None:
        self._running = Counter[str]()
        self._results: dict[str, Any] = {}
        self._locks = WeakValueDictionary[str, threading.Semaphore]()  # one for each running id
        self._lock = threading.Lock()

    def watching(self, app: ASGIApp) -> ASGIApp:
        """Middleware that lets the page tell a long search from a request that was lost."""

        async def watched(scope: Scope, receive: Receive, send: Send) -> None:
            this = Counter([id_of(scope)])
            self._running += this
            try:
                await app(scope, receive, send)
            finally:
                self._running -= this

        return watched

    def is_running(self, request_id: str) -> bool:
        return bool(request_id) and request_id in self._running

    def is_done(self, request_id: str) -> bool:
        return request_id in self._results

    def once(self, request_id: str, act: Callable[[], Result]) -> Result:
        """What `act` returns, or what it returned the first time. One that raised is tried anew."""
        if not request_id:
            return act()
        with self._lock:
            turn = self._locks.setdefault(request_id, threading.Semaphore())
        with turn:
            result: Result = self._results[request_id] if self.is_done(request_id) else act()
            with self._lock:
                self._results[request_id] = result
                if len(self._results) > _MOST_REMEMBERED:
                    del self._results[next(iter(self._results))]
            return result
