"""Two commands at once, as real processes."""

import shutil
import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor

import pytest

from mazesolve import FileError
from mazesolve.files import locking
from mazesolve.files.loading import load_record
from mazesolve.files.locking import BusyError, locked
from mazesolve.game.notation import parse_entry
from mazesolve.session.game_file import saved_game
from referee import DATA

# Saving is slowed down, so that without the lock every one of the processes would read first.
SLOW_SAVER = """
import sys, time
from mazesolve.files import editing
from mazesolve_cli.main import run
import mazesolve_cli.prompts.checking
save = editing.save
editing.save = lambda *arguments: (time.sleep(0.2), save(*arguments))
print(flush=True)
input()
run()
"""
HOLDER = """
import sys
from mazesolve.files.locking import locked
with locked(sys.argv[1]):
    print(flush=True)
    input()
"""


@pytest.fixture
def game(tmp_path):
    return shutil.copy(DATA / "at-the-table.yaml", tmp_path / "game.yaml")


def started(script, *arguments):
    command = [sys.executable, "-c", script, *map(str, arguments)]
    process = subprocess.Popen(command, stdin=subprocess.PIPE, stdout=subprocess.PIPE)
    process.stdout.readline()
    return process


def entries(path):
    return [str(entry) for entry in load_record(path).entries]


def enter(file, text):
    file.game = file.game.after(parse_entry(text, file.game.position))


def test_three_saves_at_once_lose_nothing(game):
    news = ["left blue 3", "left red 4", "b1:NES:a2"]
    processes = [started(SLOW_SAVER, "play", game, entry, "--save") for entry in news]
    with ThreadPoolExecutor(3) as threads:
        list(threads.map(lambda process: process.communicate(b"\n"), processes))
    assert [process.returncode for process in processes] == [0, 0, 0]
    assert sorted(entries(game)) == sorted(news)
    assert list(game.parent.iterdir()) == [game]


def test_a_prompt_that_is_open_keeps_what_another_command_saved(game):
    program = [sys.executable, "-m", "mazesolve", "play", game]
    pipes = {"stdin": subprocess.PIPE, "stdout": subprocess.PIPE, "encoding": "utf-8"}
    with subprocess.Popen([*program, "--brief"], **pipes) as prompt:
        prompt.stdout.readline()  # it has read the file
        subprocess.run([*program, "left blue 3", "--save"], check=True, capture_output=True)
        said = prompt.communicate("left red 5\nleft red 4\n")[0]
    assert "Your last line was not carried out" in said
    assert entries(game) == ["left blue 3", "left red 4"]


def test_a_lock_holds_under_any_name_and_ends_with_its_killed_process(game):
    (link := game.with_name("link.yaml")).symlink_to(game)
    with started(HOLDER, game) as holder:
        with pytest.raises(BusyError, match="another mazesolve command"), locked(link, wait=0):
            pass
        holder.kill()
    with locked(game, wait=0), locked(link, wait=0):
        assert sorted(game.parent.iterdir()) == [game, link]


def test_an_open_game_waits_for_a_save_under_way_and_does_not_overwrite_it(game):
    first, second = saved_game(str(game)), saved_game(str(game))
    enter(first, "left blue 3")
    enter(second, "left blue 4")
    with ThreadPoolExecutor(1) as thread:
        with locked(game):
            late = thread.submit(second.save)
            with pytest.raises(TimeoutError):
                late.result(0.2)
            first.save()
        with pytest.raises(FileError, match="something else has changed it"):
            late.result()
    assert entries(game) == ["left blue 3"]


def test_an_open_game_follows_seats_that_were_changed_meanwhile(game):
    file = saved_game(str(game))
    saved_game(str(game), ["blue=greedy"]).save()
    assert file.follow_disk()
    assert [player.bot for player in file.game.position.players] == [None, "greedy"]


def test_a_home_that_cannot_be_written_does_not_stop_a_save(game, tmp_path, monkeypatch):
    monkeypatch.setattr("platformdirs.user_cache_path", lambda name: game / name)
    monkeypatch.setattr(locking.tempfile, "gettempdir", lambda: tmp_path)
    file = saved_game(str(game))
    enter(file, "left blue 3")
    file.save()
    assert entries(game) == ["left blue 3"]
