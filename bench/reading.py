"""Reading position files: the time a position, that a batch streams, and saving a long game."""

import random
import subprocess
import sys
import tempfile
import time
from pathlib import Path

import mazesolve
from bench.measure import heading, report
from mazesolve.files.writing import dumps_record
from mazesolve.game.entries import Move
from mazesolve.game.squares import pawn_after
from mazesolve.game.turn import pushes
from mazesolve.session.game_file import open_game
from mazesolve.session.session import Session

SMALL, LARGE = 10_000, 100_000
DIFFERENT_DEALS = 1_000

# Each batch is read by a fresh process, so that the peak of its memory is its own.
_READ = """
import resource, sys, time
from mazesolve import load_all
started = time.process_time()
count = sum(1 for _ in load_all(sys.argv[1]))
print(count, time.process_time() - started, resource.getrusage(resource.RUSAGE_SELF).ru_maxrss)
"""
# On Linux a process starts with its parent's peak, so a small one stands in between.
_START = "import subprocess, sys; subprocess.run(sys.argv[1:], check=True)"


def _read_batch(texts: list[str], count: int) -> tuple[float, int]:
    """The seconds and the peak memory that reading `count` positions takes."""
    with tempfile.TemporaryDirectory() as folder:
        path = Path(folder, "deals.yaml")
        with path.open("w", encoding="utf-8") as file:
            file.writelines(f"---\ntitle: {n}\n{texts[n % len(texts)]}" for n in range(count))
        command = [sys.executable, "-c", _START, sys.executable, "-c", _READ, str(path)]
        found, seconds, memory = subprocess.check_output(command, text=True).split()
    if int(found) != count:
        raise RuntimeError(f"read {found} positions of {count}")
    return float(seconds), int(memory)


def _seconds_a_move(length: int, timed: int = 100) -> float:
    """The CPU time that entering and saving a move takes, in an open game of this length."""
    start = position = mazesolve.deal(players=2).seen_by(0)
    chance, moves = random.Random(0), []
    for _ in range(length + timed):
        arrow, tile = chance.choice(pushes(position))
        moves.append(Move(arrow, tile, pawn_after(position.mover.at, arrow)))
        position = position.play(moves[-1])
    with tempfile.TemporaryDirectory() as folder:
        path = Path(folder, "game.yaml")
        path.write_text(dumps_record(start, moves[: length - 1]), encoding="utf-8")
        session = Session(open_game(str(path)))
        session.enter(moves[length - 1])  # the first save reads the game back
        started = time.process_time()
        for move in moves[length:]:
            session.file.follow_disk()
            session.enter(move)
        return (time.process_time() - started) / timed


def run(small: int = SMALL, large: int = LARGE) -> None:
    heading("Reading position files")
    texts = [mazesolve.dumps(mazesolve.deal(index=index)) for index in range(DIFFERENT_DEALS)]
    small_seconds, small_memory = _read_batch(texts, small)
    large_seconds, large_memory = _read_batch(texts, large)
    time_ratio, memory_ratio = large_seconds / small_seconds, large_memory / small_memory
    sizes = f"{large:,} positions against {small:,}"
    most_time = 1.2 * large / small
    report("a solitaire deal", f"{large_seconds / large * 1e3:.2f} ms")
    report(f"{sizes}, time", f"{time_ratio:.1f} x", f"<= {most_time:g}", time_ratio <= most_time)
    report(f"{sizes}, memory", f"{memory_ratio:.2f} x", "<= 1.1", memory_ratio <= 1.1)
    early, late = _seconds_a_move(200), _seconds_a_move(2_000)
    report("saving move 200", f"{early * 1e3:.1f} ms")
    report("saving move 2,000 against move 200", f"{late / early:.1f} x", "<= 3", late <= 3 * early)
