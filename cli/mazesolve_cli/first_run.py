"""The first run: saying that it compiles, and sharing that work with a second core."""

import atexit
import gc
import logging
import os
import sys
from contextlib import suppress
from typing import IO

from mazesolve.budget import cores
from mazesolve_cli import console

# A move among rivals compiles this kernel first, and needs those of `_compile_the_rest` next.
_FIRST_AMONG_RIVALS = "mazesolve.kernels.search.judge_listed"
# The helper has this one in hand by the time it is needed, so waiting is quicker than compiling.
_WORTH_WAITING_FOR = "mazesolve.kernels.shortest.search"


class _Watcher(logging.Handler):
    _has_spoken = False
    _helpers_output: IO[bytes] | None = None

    def emit(self, record: logging.LogRecord) -> None:
        if not self._has_spoken:
            self._has_spoken = True
            console.note("Compiling the search. This happens once, and takes some seconds.")
            if record.args == (_FIRST_AMONG_RIVALS,) and cores() > 1:
                self._helpers_output = _start_helper()
        elif self._helpers_output and record.args == (_WORTH_WAITING_FOR,):
            self._helpers_output.read()  # until the helper closes it, or ends


def watch_compiling() -> None:
    compiling = logging.getLogger("mazesolve.compiling")
    compiling.setLevel(logging.INFO)
    compiling.addHandler(_Watcher())


def _start_helper() -> IO[bytes] | None:
    """Numba compiles on one thread. Whatever the helper has not cached in time is compiled here."""
    from subprocess import DEVNULL, PIPE, Popen

    with suppress(OSError):
        command = [sys.executable, "-P", "-m", __name__]
        helper = Popen(command, stdin=DEVNULL, stdout=PIPE, stderr=DEVNULL)
        atexit.register(helper.wait)
        atexit.register(helper.kill)  # runs before the wait
        return helper.stdout
    return None


def _compile_the_rest() -> None:
    from mazesolve import best_move, deal, par
    from mazesolve.engines.alphabeta import Aim, AlphaBeta
    from mazesolve.engines.reading import load_reading_kernel
    from mazesolve.engines.search import load_listing_kernel

    gc.disable()  # compiling makes many objects that live to the end
    position = deal(players=2)
    load_listing_kernel()
    par(deal(cards=1))
    os.close(sys.stdout.fileno())
    best_move(position, target="crown", lines=1, nodes=1).to_dict()
    AlphaBeta(position, Aim.WIN)
    load_reading_kernel()


if __name__ == "__main__":
    _compile_the_rest()
