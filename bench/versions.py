"""Running a snippet of Python under the code as it is now, or under a version from the history."""

import compileall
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

NOW, RELEASE, FIRST_NETWORK = "now", "1.0.0", "the first network"
NO_HISTORY = "no git history, so the comparison was skipped"

_COMMITS = {RELEASE: "8dac509", FIRST_NETWORK: "e1ee30e"}
_ROOT = Path(__file__).parent.parent
_SOURCES = ("solver", "reports", "cli")


def run_under(version: str, snippet: str) -> Any:
    """The JSON on the last line that `snippet` prints; None if there is no such version here."""
    if folder_of(version) is None:
        return None
    process = start_under(version, snippet)
    output, _ = process.communicate()
    if process.returncode:
        raise SystemExit(f"a snippet failed under {version}")
    return json.loads(output.splitlines()[-1])


def start_under(version: str, snippet: str) -> subprocess.Popen[str]:
    """`snippet` in a Python of its own, to talk to on its standard input and output."""
    return subprocess.Popen(
        [sys.executable, "-P", "-c", snippet],
        env=environment_of(version),
        stdin=subprocess.PIPE,
        stdout=subprocess.PIPE,
        text=True,
    )


def environment_of(version: str) -> dict[str, str]:
    path = os.pathsep.join(str(folder_of(version) / source) for source in _SOURCES)
    return os.environ | {"PYTHONPATH": path}


@cache
def folder_of(version: str) -> Path | None:
    if version == NOW:
        return _ROOT
    if shutil.which("git") is None:
        return None
    command = ["git", "archive", _COMMITS[version], *_SOURCES]
    archive = subprocess.run(command, cwd=_ROOT, capture_output=True)
    if archive.returncode:
        return None
    folder = Path(_scratch().name, _COMMITS[version])
    with tarfile.open(fileobj=io.BytesIO(archive.stdout)) as files:
        files.extractall(folder, filter="data")
    compileall.compile_dir(folder, quiet=1)  # as `make bench` does for the code of now
    return folder


@cache
def _scratch() -> tempfile.TemporaryDirectory[str]:
    """Kept until the program ends. Kernels are cached by their source, wherever that lies."""
    return tempfile.TemporaryDirectory()
