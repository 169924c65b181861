"""The program as a shell sees it: help, start-up, the cache, and faults of its surroundings."""

import io
import json
import logging
import os
import re
import shlex
import shutil
import signal
import subprocess
import sys
from pathlib import Path

import click
import pytest

import mazesolve as library
from mazesolve.kernels import shortest
from mazesolve.kernels.odds import tally_near
from mazesolve.kernels.search import judge_listed
from mazesolve_cli import first_run
from mazesolve_cli.main import COMMANDS, cli
from referee import ROOT, replay

PROGRAM = [sys.executable, "-m", "mazesolve_cli"]
SOLITAIRE = ROOT / "examples" / "solitaire.yaml"
PIPES = {"stdout": subprocess.PIPE, "stderr": subprocess.PIPE, "text": True}


def every_command(command=cli, path=()):
    if not isinstance(command, click.Group):
        return [(path, command)]
    context = click.Context(command)
    names = command.list_commands(context)
    return [
        found
        for name in names
        for found in every_command(command.get_command(context, name), (*path, name))
    ]


each_command = pytest.mark.parametrize(
    ("path", "command"), every_command(), ids=[" ".join(path) for path, _ in every_command()]
)


def test_help_groups_the_commands_each_with_an_example(mazesolve):
    text = mazesolve("--help").stdout
    assert re.findall(r"^(\w+):$", text, re.M) == ["Options", "Solve", "Play", "Study"]
    assert re.findall(r"^ +mazesolve ([a-z-]+) ", text, re.M) == COMMANDS
    assert mazesolve("--version").stdout.split()[-1] == library.__version__


def test_a_mistyped_command_gets_the_nearest_one(mazesolve):
    result = mazesolve("bestmove", SOLITAIRE)
    assert result.exit_code == 2
    assert 'no command "bestmove"; did you mean "best-move"?' in result.stderr


def test_show_draws_a_shipped_puzzle_by_its_name(mazesolve):
    by_name = mazesolve("show", "first-steps")
    assert by_name.exit_code == 0
    assert by_name.stdout == mazesolve("show", ROOT / "puzzles" / "01-first-steps.yaml").stdout


@each_command
def test_each_command_explains_every_flag_and_gives_an_example(mazesolve, path, command):
    text = mazesolve(*path, "--help").stdout
    assert max(map(len, text.splitlines())) <= 80
    assert f"mazesolve {' '.join(path)}" in " ".join(text.partition("Example")[2].split())
    assert [p.name for p in command.params if isinstance(p, click.Option) and not p.help] == []


@each_command
@pytest.mark.parametrize("value", ["-1", "nan", "1e999", "\x1b[2J"])
def test_an_absurd_number_is_refused(mazesolve, path, command, value, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    numbers = (click.types.IntParamType, click.types.FloatParamType)
    copy = shutil.copy(SOLITAIRE, tmp_path)
    files = [copy for param in command.params if isinstance(param, click.Argument)][:1]
    for option in (param for param in command.params if isinstance(param.type, numbers)):
        result = mazesolve(*path, *files, f"{option.opts[0]}={value}")
        assert (result.exit_code, result.stdout) == (2, ""), option.name
        assert option.opts[0] in result.stderr
        assert "\x1b" not in result.stderr


@pytest.mark.parametrize(
    ("arguments", "unused"),
    [
        ("--help", "numpy yaml networkx rich"),
        ("deal", "numpy networkx"),
        (f"par {shlex.quote(str(SOLITAIRE))} --json", "ortools pandas matplotlib networkx"),
    ],
    ids=["help", "deal", "par"],
)
def test_a_command_imports_only_what_it_uses(arguments, unused):
    command = [sys.executable, "-X", "importtime", *PROGRAM[1:], *shlex.split(arguments)]
    imported = set(re.findall(r"\| +(\w+)$", subprocess.run(command, **PIPES).stderr, re.M))
    assert imported & {"click", *unused.split()} == {"click"}


def test_two_first_runs_at_once_then_a_warm_one_with_no_cache_folder_to_write(tmp_path):
    (tmp_path / "file").touch()
    environment = os.environ | {
        "MAZESOLVE_CACHE": str(tmp_path / "file" / "cache"),  # not even root can make this
        "TMPDIR": str(tmp_path),
    }

    def start():
        return subprocess.Popen([*PROGRAM, "par", SOLITAIRE, "--json"], env=environment, **PIPES)

    firsts = [process.communicate() for process in (start(), start())]
    warm = start().communicate()
    assert [json.loads(out)["par"] for out, _ in (*firsts, warm)] == [13, 13, 13]
    assert "Compiling" in firsts[0][1] + firsts[1][1]
    assert warm[1] == ""


def test_a_first_run_among_rivals_starts_a_helper_that_fills_the_cache(tmp_path, monkeypatch):
    started = []
    monkeypatch.setattr(first_run, "_start_helper", lambda: started.append(True))
    monkeypatch.setattr(first_run, "cores", lambda: 2)
    name = f"{judge_listed.__module__}.{judge_listed.__qualname__}"
    first_run._Watcher().emit(logging.makeLogRecord({"args": (name,)}))
    assert started

    environment = os.environ | {"MAZESOLVE_CACHE": str(tmp_path)}
    subprocess.run([sys.executable, "-m", first_run.__name__], env=environment, check=True)
    command = [*PROGRAM, "best-move", ROOT / "examples" / "teams.yaml", "--target", "crown"]
    done = subprocess.run(command, env=environment, **PIPES)
    assert (done.returncode, done.stderr) == (0, "")


def test_a_first_run_waits_for_the_kernel_that_its_helper_has_in_hand(monkeypatch):
    output, watcher = io.BytesIO(b"."), first_run._Watcher()
    monkeypatch.setattr(first_run, "_start_helper", lambda: output)
    monkeypatch.setattr(first_run, "cores", lambda: 2)
    for kernel, has_waited in ((judge_listed, False), (tally_near, False), (shortest.search, True)):
        name = f"{kernel.__module__}.{kernel.__qualname__}"
        watcher.emit(logging.makeLogRecord({"args": (name,)}))
        assert bool(output.tell()) == has_waited


def test_a_closed_pipe_ends_quietly():
    with subprocess.Popen([*PROGRAM, "deal", "--count", "100000"], **PIPES) as process:
        process.stdout.readline()
        process.stdout.close()
        assert (process.stderr.read(), process.wait()) == ("", 1)


@pytest.mark.skipif(not Path("/dev/full").exists(), reason="needs a device that is always full")
def test_a_full_disk_is_one_line():
    with Path("/dev/full").open("w") as full:
        done = subprocess.run([*PROGRAM, "deal"], **PIPES | {"stdout": full})
    assert (done.returncode, done.stderr) == (2, "Error: cannot write: No space left on device\n")


def test_a_real_ctrl_c_stops_a_long_search_with_its_bounds(tmp_path):
    easy, hard = library.deal(), library.deal(seed=1, index=4, mix="0/34/0", cards=24)
    (tmp_path / "deals.yaml").write_text("---\n".join(map(library.dumps, (easy, *[hard] * 99))))
    command = [*PROGRAM, "par", tmp_path / "deals.yaml", "--json"]
    with subprocess.Popen(command, **PIPES) as process:
        process.stdout.readline()
        with pytest.raises(subprocess.TimeoutExpired):
            process.wait(0.5)
        process.send_signal(signal.SIGINT)
        out, errors = process.communicate()
    assert (process.returncode, "Traceback" in errors) == (130, False)
    for answer in map(json.loads, out.splitlines()):
        assert answer["lower_bound"] >= 25
        assert answer["par"] is None or replay(hard, answer["line"]).is_over


def test_the_shell_can_complete_commands_and_flags():
    def completions(words):
        asked = {"COMP_WORDS": words, "COMP_CWORD": str(words.count(" "))}
        environment = os.environ | asked | {"_MAZESOLVE_COMPLETE": "bash_complete"}
        return subprocess.run(PROGRAM, env=environment, **PIPES).stdout.split()

    assert completions("mazesolve be") == ["plain,best-move"]
    assert completions("mazesolve par --eng") == ["plain,--engine"]
