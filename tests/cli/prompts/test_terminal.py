"""Both prompts on a real terminal of 80 by 24, and with any line that a user might type."""

import os
import random
import re
import subprocess
import sys

import click
import pytest

from mazesolve import load
from mazesolve.files.loading import load_record

WORDS = [
    *["b1", "g6", "a2", "c3", "g3", "spare", "1", "4", "5", "7", "361", "NE", "|", "-", ".", ":"],
    *["+", "+owl", "card", "left", "tile", "pawn", "red", "blue", "owl", "book", "0", "99", ","],
    *["undo", "back", "try", "ok", "row", "3:", "yes", "free_order", "²", "\x07", "\ud7ff", "#"],
]


def on_a_terminal(arguments, keys):
    """What a command shows between its prompts, as `keys` are typed one after each prompt."""
    termios = pytest.importorskip("termios")
    ours, theirs = os.openpty()
    termios.tcsetwinsize(theirs, (24, 80))
    env = {k: v for k, v in os.environ.items() if k not in ("LINES", "COLUMNS", "LC_ALL")}
    command = [sys.executable, "-m", "mazesolve_cli", *map(str, arguments)]
    screens = []
    with subprocess.Popen(command, stdin=theirs, stdout=theirs, env=env | {"TERM": "xterm"}) as run:
        os.close(theirs)
        for key in keys:
            shown = b""
            while not re.search(rb"\n.*[\w)][>:] $", shown):
                shown += os.read(ours, 1 << 16)
            screens.append(click.unstyle(shown.decode()))
            os.write(ours, key.encode())
    os.close(ours)
    return screens, run.returncode


def is_all_in_sight(screen):
    return any("a      b      c" in line for line in screen.splitlines()[-24:])


def test_play_has_completion_and_history_and_fits_the_screen(game):
    pytest.importorskip("readline")
    keys = ["b1 4\n", "und\t\n", "\x1b[A\x1b[A\n", "quit\n"]
    screens, status = on_a_terminal(["play", game], keys)
    assert "Took back b1:NES:a2" in screens[2]
    assert (status, list(map(str, load_record(game).entries))) == (0, ["b1:NES:a2"])
    assert all(map(is_all_in_sight, screens))


def test_a_hint_keeps_its_board_in_sight(game):
    screens, _ = on_a_terminal(["play", game, "--nodes", 2000], ["hint\n", "quit\n"])
    assert "Hint: " in screens[1]
    assert any(line.split()[:7] == [*"abcdefg"] for line in screens[1].splitlines()[-24:])


def test_enter_fits_the_screen(tmp_path):
    screens, status = on_a_terminal(["enter", tmp_path / "new.yaml"], ["777\n", "quit\n"])
    assert status == 130
    assert all(map(is_all_in_sight, screens))


def nonsense(seed, count):
    chance = random.Random(seed)
    return [" ".join(chance.choices(WORDS, k=chance.randint(1, 3))) for _ in range(count)]


def test_no_line_crashes_play_or_spoils_its_file(type_into, game):
    result = type_into(["play", game, "--brief"], *nonsense(1, 1500), "", "left blue 7")
    assert result.exit_code == 0
    assert "Took back" in result.stdout
    assert load(game).hands[1].left == 7


@pytest.mark.filterwarnings("ignore::UserWarning")
@pytest.mark.parametrize("seed", range(3))
def test_no_line_crashes_enter_or_spoils_its_file(type_into, tmp_path, seed):
    path, rows = tmp_path / "new.yaml", ["777", "7777777"] * 3 + ["777", "7"]
    lines = [
        line for line in nonsense(seed, 1000) if not line.startswith(("back", "undo", "row", "3:"))
    ]
    result = type_into(["enter", path], *rows, *lines)
    assert result.exit_code == 0
    assert load(path).players
