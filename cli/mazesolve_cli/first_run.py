"""The first run: saying that it compiles, and sharing that work with a second core."""

import atexit
import logging
import sys
from contextlib import suppress

from mazesolve.budget import cores
from mazesolve_cli import console

# A move among rivals compiles this kernel first, and needs those of `_compile_the_rest` next.
_FIRST_AMONG_RIVALS = "mazesolve.kernels.search.judge_listed"


class _Watcher(logging.Handler):
    _has_spoken = False

    def emit(self, record: logging.LogRecord) -> None:
        if not self._has_spoken:
            self._has_spoken = True
            console.note("Compiling the search. This happens once, and takes some seconds.")
            if record.args == (_FIRST_AMONG_RIVALS,) and cores() > 1:
                _start_helper()


def watch_compiling() -> None:
    compiling = logging.getLogger("mazesolve.compiling")
    compiling.setLevel(logging.INFO)
    compiling.addHandler(_Watcher())


def _start_helper() -> None:
    """Numba compiles on one thread. Whatever the helper has not cached in time is compiled here."""
    from subprocess import DEVNULL, Popen

    with suppress(OSError):
        command = [sys.executable, "-P", "-m", __name__]
        helper = Popen(command, stdin=DEVNULL, stdout=DEVNULL, stderr=DEVNULL)
        atexit.register(helper.wait)
        atexit.register(helper.kill)  # runs before the wait


def _compile_the_rest() -> None:
    from mazesolve import best_move, deal
    from mazesolve.engines.alphabeta import Aim, AlphaBeta
    from mazesolve.engines.reading import load_reading_kernel
    from mazesolve.engines.search import load_listing_kernel

    position = deal(players=2)
    load_listing_kernel()
    best_move(position, target="crown", lines=1, nodes=1).to_dict()
    AlphaBeta(position, Aim.WIN)
    load_reading_kernel()


if __name__ == "__main__":
    _compile_the_rest()
