"""How far a long run has got, and how long it has left, on standard error."""

import sys
import time
from collections.abc import Callable, Iterator
from contextlib import AbstractContextManager, contextmanager
from datetime import timedelta

from mazesolve_cli import console

Advance = Callable[[int], None]

SECONDS_BETWEEN_LINES = 10


def progress(
    label: str, total: int | None, *, done: int = 0, unit: str = "deals"
) -> AbstractContextManager[Advance]:
    """Gives a function to call with each amount done: a bar on a terminal, lines in a log."""
    show = _bar if sys.stderr.isatty() else _lines
    return show(label, total, done, unit)


@contextmanager
def _bar(label: str, total: int | None, done: int, unit: str) -> Iterator[Advance]:
    from rich.console import Console
    from rich.progress import (
        BarColumn,
        MofNCompleteColumn,
        Progress,
        ProgressColumn,
        TimeRemainingColumn,
    )

    columns: list[str | ProgressColumn] = [label, BarColumn(), MofNCompleteColumn(), unit]
    if total:
        columns += [TimeRemainingColumn(), "left"]
    with Progress(
        *columns,
        console=Console(stderr=True),
        transient=True,
        redirect_stdout=False,
        refresh_per_second=4,
        speed_estimate_period=300,
    ) as bar:
        task = bar.add_task(label, total=total, completed=done)
        yield lambda amount: bar.advance(task, amount)


@contextmanager
def _lines(label: str, total: int | None, done: int, unit: str) -> Iterator[Advance]:
    started = last_line = time.monotonic()
    done_before = done

    def advance(amount: int) -> None:
        nonlocal done, last_line
        done += amount
        now = time.monotonic()
        if now - last_line < SECONDS_BETWEEN_LINES or done == done_before:
            return
        last_line = now
        if total is None:
            console.note(f"{label}: {done:,} {unit}")
        else:
            left = timedelta(seconds=round((now - started) * (total - done) / (done - done_before)))
            console.note(f"{label}: {done:,} of {total:,} {unit}, {left} left")

    yield advance
