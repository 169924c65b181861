"""Terminals in a local code page, notebooks, closed streams, and Pythons that are too new."""

import os
import runpy
import shutil
import subprocess
import sys
import tomllib
from contextlib import nullcontext

import pytest

from mazesolve import deal, load
from referee import DATA, ROOT

PROGRAM = [sys.executable, "-m", "mazesolve"]
NOTEBOOK = {"MPLBACKEND": "module://matplotlib_inline.backend_inline"}


def run(*command, environment=None, **settings):
    environment = os.environ | (environment or {})
    return subprocess.run(command, env=environment, capture_output=True, **settings)


@pytest.mark.parametrize("encoding", ["cp932", "cp949", "cp437"])
def test_a_deal_printed_in_any_encoding_reads_back(encoding, tmp_path):
    environment = {"PYTHONIOENCODING": encoding, "LC_ALL": "C.UTF-8", "TERM": "xterm"}
    (file := tmp_path / "deal.yaml").write_bytes(
        run(*PROGRAM, "deal", environment=environment).stdout
    )
    assert load(file) == deal()


def test_a_picture_is_drawn_whatever_backend_the_caller_names(tmp_path):
    picture, environment = tmp_path / "board.svg", {"MPLBACKEND": "no-such-backend"}
    done = run(*PROGRAM, "show", "first-steps", "--out", picture, environment=environment)
    assert (done.returncode, done.stderr, picture.exists()) == (0, b"", True)


def test_so_is_one_by_a_script_that_a_notebook_starts():
    done = run(
        sys.executable, "-c", "from mazesolve_reports import draw_board", environment=NOTEBOOK
    )
    assert (done.returncode, done.stderr) == (0, b"")


@pytest.mark.skipif(os.name != "posix", reason="closes the streams between fork and exec")
@pytest.mark.parametrize("closed", [(1,), (0, 1, 2)], ids=str)
def test_with_closed_streams_a_command_does_its_work_in_silence(closed, tmp_path):
    game = shutil.copy(DATA / "at-the-table.yaml", tmp_path / "game.yaml")

    def close():
        for number in closed:
            os.close(number)

    saved = run(*PROGRAM, "play", game, "left blue 3", "--save", preexec_fn=close)
    assert (saved.returncode, saved.stderr, load(game).hands[1].left) == (0, b"", 3)
    assert run(*PROGRAM, "show", game, preexec_fn=close).returncode == 0


def test_an_install_on_a_python_without_wheels_says_so(monkeypatch):
    script = runpy.run_path(ROOT / "hatch_build.py")
    major, minor = script["NEWEST"]
    project = tomllib.loads((ROOT / "pyproject.toml").read_text("utf-8"))["project"]
    assert project["requires-python"].endswith(f",<{major}.{minor + 1}")
    script["CheckPython"].initialize(None, "standard", {})
    monkeypatch.setattr(sys, "version_info", (major, minor + 1, 0))
    with pytest.raises(SystemExit, match="Numba and OR-Tools, which do not both have a wheel"):
        script["CheckPython"].initialize(None, "standard", {})


@pytest.mark.parametrize(
    ("system", "machine", "tag", "host", "lacking"),
    [
        ("darwin", "x86_64", "macosx-10.9-universal2", "x86_64-apple-darwin", "an Intel Mac"),
        ("win32", "ARM64", "win-arm64", None, "Windows on ARM"),
        ("linux", "x86_64", "linux-x86_64", "x86_64-pc-linux-musl", "Alpine"),
        ("darwin", "arm64", "macosx-10.9-universal2", "x86_64-apple-darwin", None),
        ("win32", "ARM64", "win-amd64", None, None),
        ("linux", "aarch64", "linux-aarch64", "aarch64-unknown-linux-gnu", None),
    ],
)
def test_an_install_on_a_system_without_wheels_names_those_that_work(
    monkeypatch, tmp_path, system, machine, tag, host, lacking
):
    hook = runpy.run_path(ROOT / "hatch_build.py")["CheckPython"]
    refusal = pytest.raises(SystemExit, match=f"{lacking}.* Apple silicon")
    with monkeypatch.context() as patch, refusal if lacking else nullcontext():
        patch.setattr(sys, "base_prefix", str(tmp_path))
        patch.setattr(sys, "platform", system)
        patch.setattr("platform.machine", lambda: machine)
        patch.setattr("sysconfig.get_platform", lambda: tag)
        patch.setattr("sysconfig.get_config_var", lambda _: host)
        hook.initialize(None, "standard", {})
