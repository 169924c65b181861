"""A fingerprint of what a study's results depend on, so that none mixes old games with new ones.

It is taken from the files themselves, so nobody has to note a change. It errs on the safe side:
a change to a comment in one of them counts too.
"""

import hashlib
from collections.abc import Iterable, Mapping
from pathlib import Path

import mazesolve
from mazesolve.ladder import SIMPLE_BOTS
from mazesolve.words import listed

Fingerprint = Mapping[str, str]  # a digest for each part

SOLVER, REPORTS = Path(mazesolve.__file__).parent, Path(__file__).parent.parent
NETWORK = "the network's weights"
PARTS = {
    "the rules": (SOLVER, "game/*.py"),
    "the engines": (
        SOLVER,
        "kernels/**/*.py engines/**/*.py matches/*.py budget.py ladder.py",
    ),
    NETWORK: (SOLVER, "engines/**/*.np[yz]"),
    "the measures": (REPORTS, "statistics/*.py studies/*.py runs/settings.py"),
}


def fingerprint(bots: Iterable[str]) -> Fingerprint:
    """Of a study that has these bots. The simple ones play without the network."""
    uses_network = any(bot not in SIMPLE_BOTS for bot in bots)
    return {part: _digest(part) for part in PARTS if uses_network or part != NETWORK}


def files_of(part: str) -> list[Path]:
    folder, patterns = PARTS[part]
    found = (file for pattern in patterns.split() for file in folder.glob(pattern))
    return sorted(found, key=Path.as_posix)


def change_since(stored: Fingerprint, bots: Iterable[str]) -> str | None:
    """Why a study with the `stored` fingerprint might get other results now, if it might."""
    if not stored:
        return "the engines have changed"  # releases without fingerprints had other engines
    changed = [part for part, digest in fingerprint(bots).items() if stored.get(part) != digest]
    return f"{listed(changed)} have changed" if changed else None


def _digest(part: str) -> str:
    digest = hashlib.sha256()
    for file in files_of(part):
        # Source is read as text, since a checkout on Windows may have other line ends.
        is_source = file.suffix == ".py"
        digest.update(file.read_text("utf-8").encode() if is_source else file.read_bytes())
    return digest.hexdigest()[:16]
