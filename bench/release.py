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


def start_released(snippet: str) -> subprocess.Popen[str]:
    """`snippet` under the last release, to talk to on its standard input and output."""
    return _start(snippet, _released_folder())


def has_release() -> bool:
    return _released_folder() is not None


def _start(snippet: str, root: Path) -> subprocess.Popen[str]:
    path = os.pathsep.join(str(root / source) for source in _SOURCES)
    return subprocess.Popen(
        [sys.executable, "-P", "-c", snippet],
        env=os.environ | {"PYTHONPATH": path},
        stdin=subprocess.PIPE,
        stdout=subprocess.PIPE,
        text=True,
    )


def _run(snippet: str, root: Path) -> Any:
    process = _start(snippet, root)
    output, _ = process.communicate()
    if process.returncode:
        raise SystemExit(f"a snippet failed under {root}")
    return json.loads(output.splitlines()[-1])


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
