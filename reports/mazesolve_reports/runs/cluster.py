"""A Dask cluster as an executor, with its failures in plain words."""

from __future__ import annotations

import logging
import pickle
from collections.abc import Callable, Iterator
from concurrent.futures import CancelledError, Executor, Future
from contextlib import contextmanager
from functools import partial
from typing import Any, TypeVar

from mazesolve import __version__
from mazesolve.errors import MazeError, printable, quoted

Result = TypeVar("Result")

CONNECT_SECONDS = 10
_OTHER_RELEASE = "another release"

log = logging.getLogger("mazesolve.cluster")


@contextmanager
def connected(address: str) -> Iterator[Cluster]:
    client = _connect(address)
    from distributed import KilledWorker
    from distributed.client import ClosedClientError
    from distributed.comm.core import CommClosedError

    try:
        cluster = Cluster(client, address)
        cluster.check_workers()
        yield cluster
    except ImportError as error:
        raise _refusal(error) or error from None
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
        raise MazeError(f"no Dask scheduler at {quoted(address)}: {_cause_of(error)}") from None


class Cluster(Executor):
    """Another release may play other games, and a study must not mix the two.

    Workers can join at any time, so each task checks its own before it unpacks the work.
    """

    def __init__(self, client: Any, address: str) -> None:
        self._client, self._address = client, address
        self._executor = client.get_executor(pure=False)
        self._had_workers = True

    def submit(self, fn: Callable[..., Result], /, *args: Any, **kwargs: Any) -> Future[Result]:
        call = pickle.dumps(partial(fn, *args, **kwargs))
        future: Future[Result] = self._executor.submit(_checking_release(), call)
        return future

    def check_workers(self) -> None:
        """Those that are there already, so that the user hears of them before any work is done."""
        try:
            answers = self._client.run(_checking_release(), pickle.dumps(int), on_error="return")
        except Exception as error:
            raise MazeError(f"cannot ask the Dask workers: {_cause_of(error)}") from None
        for worker, answer in answers.items():
            if isinstance(answer, Exception):
                raise _refusal(answer) or MazeError(
                    f"the worker {printable(worker)} failed: {_cause_of(answer)}"
                )

    def threads(self) -> int:
        try:
            threads: int = sum(self._client.nthreads().values())
        except OSError as error:
            raise CancelledError from error
        if self._had_workers and not threads:
            log.warning(
                "The Dask scheduler has no workers, so we wait. Start one with: dask worker %s",
                printable(self._address),
            )
        self._had_workers = bool(threads)
        return threads


def _checking_release() -> Callable[[bytes], Any]:
    needed, name = f"mazesolve {__version__}", _OTHER_RELEASE

    def checked(call: bytes) -> Any:  # a local function travels as code, so any worker can run it
        try:
            import mazesolve

            found = f"mazesolve {mazesolve.__version__}"
        except Exception as error:
            found = f"no working mazesolve ({type(error).__name__}: {str(error)[:100]})"
        if found != needed:
            import socket

            raise ImportError(
                f"a worker on {socket.gethostname()} has {found}, needs {needed}", name
            )
        return pickle.loads(call)()

    return checked


def _refusal(error: Exception) -> MazeError | None:
    """What `checked` raised, as our own error, which the worker may not have."""
    is_ours = isinstance(error, ImportError) and error.args[1:] == (_OTHER_RELEASE,)
    return MazeError(printable(error.args[0])) if is_ours else None


def _cause_of(error: Exception) -> str:
    return printable(str(error).partition("\n")[0][:100]) or type(error).__name__
