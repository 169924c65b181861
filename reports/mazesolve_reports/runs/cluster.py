"""Workers on a Dask cluster. They need mazesolve, and no shared folder."""

from collections.abc import Iterator
from concurrent.futures import CancelledError
from contextlib import contextmanager
from typing import Any

from mazesolve import __version__
from mazesolve.errors import MazeError, printable, quoted
from mazesolve_reports.runs.workers import Workers

CONNECT_SECONDS = 10


@contextmanager
def cluster_workers(address: str) -> Iterator[Workers]:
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
