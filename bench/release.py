"""Running a snippet of Python under the last release, and under the code as it is now."""

import io
import json
import os
import shutil
import subprocess
import sys
import tarfile
import tempfile
from functools import cache
from pathlib import Path
from typing import Any

RELEASE, _COMMIT = "1.0.0", "8dac509"
NO_RELEASE = f"no git history, so the comparison with {RELEASE} was skipped"

_ROOT = Path(__file__).parent.parent
_SOURCES = ("solver", "reports", "cli")


def run_now(snippet: str) -> Any:
    """The JSON on the last line that `snippet` prints, in a Python of its own."""
    return _run(snippet, _ROOT)


def run_released(snippet: str) -> Any:
    """The same under the last release; None if this checkout has no history to take that from."""
    folder = _released_folder()
    return None if folder is None else _run(snippet, folder)


def _run(snippet: str, root: Path) -> Any:
    path = os.pathsep.join(str(root / source) for source in _SOURCES)
    done = subprocess.run(
        [sys.executable, "-P", "-c", snippet],
        env=os.environ | {"PYTHONPATH": path},
        stdout=subprocess.PIPE,
        text=True,
        check=True,
    )
    return json.loads(done.stdout.splitlines()[-1])


@cache
def _released_folder() -> Path | None:
    if shutil.which("git") is None:
        return None
    archive = subprocess.run(["git", "archive", _COMMIT], cwd=_ROOT, capture_output=True)
    if archive.returncode:
        return None
    with tarfile.open(fileobj=io.BytesIO(archive.stdout)) as files:
        files.extractall(_scratch().name, filter="data")
    return Path(_scratch().name)


@cache
def _scratch() -> tempfile.TemporaryDirectory[str]:
    """Kept until the program ends. Kernels are cached by their source, wherever that lies."""
    return tempfile.TemporaryDirectory()
