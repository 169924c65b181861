"""Timing, and the table that the benchmarks print."""

import time
from collections.abc import Callable


def heading(title: str) -> None:
    print(f"\n{title}", flush=True)


def report(label: str, value_text: str, target_text: str = "", met: bool | None = None) -> None:
    verdict = "" if met is None else "ok" if met else "MISSED"
    print(f"  {label:44} {value_text:30} {target_text:14} {verdict}".rstrip(), flush=True)


def best_seconds(action: Callable[[], object], repeats: int = 3) -> float:
    """The fastest of some runs, since a busy machine only ever adds time."""
    times = []
    for _ in range(repeats):
        started = time.perf_counter()
        action()
        times.append(time.perf_counter() - started)
    return min(times)


def cpu_seconds(action: Callable[[], object]) -> float:
    """The time of one run, without the time that other programs had the core."""
    started = time.process_time()
    action()
    return time.process_time() - started
