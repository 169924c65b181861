"""Reading photos: how many tiles are right, whether the wrong ones are marked, and the time.

Real pictures are measured too if the variable PHOTOS names a folder of them. Its labels.json gives
each file's name its "board", as seven rows with ? for a hidden tile, and its four "corners".
"""

import json
import os
import subprocess
import sys
import tempfile
from pathlib import Path

import numpy as np
from PIL import Image

from bench.measure import best_seconds, heading, report

sys.path.append(str(Path(__file__).parents[1] / "tests" / "support"))

from grading import MEASURING_SEEDS, Tally, read_made_up_photos
from snapshots import Snapshot, snapshot, with_glare, with_shadow, with_tilt

SPOILERS = {
    "with a hard shadow": lambda rng, pixels, corners: (with_shadow(rng, pixels, corners), corners),
    "with glare": lambda rng, pixels, corners: (with_glare(rng, pixels, corners), corners),
    "tilted": with_tilt,
}
TRIES = 3  # of each spoiler on each real picture


def run() -> None:
    made_up_photos()
    if folder := os.environ.get("PHOTOS"):
        real_pictures(Path(folder))
    large_photo()


def made_up_photos() -> None:
    heading(f"Reading {len(MEASURING_SEEDS)} made-up photos")
    tally, rest = read_made_up_photos(MEASURING_SEEDS)
    report("boards not found", str(tally.missed))
    _report_share("boards exact", tally.exact, tally.boards, 0.95)
    _report_share("wrong tiles marked", tally.wrong - tally.unmarked, tally.wrong, 0.99)
    marked = tally.marked / tally.boards
    report("tiles marked a board", f"{marked:.2f}", "<= 3", marked <= 3)
    for name, found in rest.items():
        report(f"{name} read", f"{found.right} of {found.shown}, and {found.wrong} wrongly")


def real_pictures(folder: Path) -> None:
    labels = json.loads((folder / "labels.json").read_text("utf-8"))
    boards = {name: label for name, label in labels.items() if "board" in label}
    heading(f"Reading {len(boards)} real pictures")
    tallies = {kind: Tally() for kind in ("as they are", *SPOILERS)}
    for number, (name, label) in enumerate(boards.items()):
        tallies["as they are"].read(folder / name, label["board"], label["corners"])
        pixels = np.array(Image.open(folder / name).convert("RGB"))
        for kind, spoil in SPOILERS.items():
            for attempt in range(TRIES):
                rng = np.random.default_rng([MEASURING_SEEDS[attempt], number])
                spoiled, corners = spoil(rng, pixels, np.float32(label["corners"]))
                picture = Snapshot(spoiled, None, corners, None).encoded(quality=92)
                tallies[kind].read(picture, label["board"], corners)
    for kind, tally in tallies.items():
        _report_share(f"{kind}: tiles right", tally.tiles - tally.wrong, tally.tiles, 0.99)
        report("  wrong and not marked", str(tally.unmarked), "0", not tally.unmarked)
        report("  boards exact", f"{tally.exact} of {tally.boards}, {tally.missed} not found")
        report("  tiles marked a board", f"{tally.marked / tally.boards:.1f}")


def large_photo() -> None:
    heading("mazesolve scan on 12 megapixels, from start to exit")
    with tempfile.TemporaryDirectory() as folder:
        path = Path(folder, "table.jpg")
        path.write_bytes(snapshot(0, size=(4000, 3000)).encoded(quality=92))
        command = [sys.executable, "-m", "mazesolve", "scan", str(path)]
        seconds = best_seconds(lambda: subprocess.run(command, capture_output=True, check=True))
    report("a JPEG", f"{seconds:.2f} s", "< 2", seconds < 2)


def _report_share(label: str, part: int, whole: int, least: float) -> None:
    report(label, f"{part} of {whole}", f">= {least:.0%}", part >= least * whole)
