"""Whatever happens to the program or to the file, the last good game is kept."""

import errno
import json
import os
import signal
import sys

import pytest
import yaml

from mazesolve import load, loads
from mazesolve.files.loading import load_record
from mazesolve_cli.prompts import prompt

TURNS = ["b1:NES:a2", "g6:NS:g4", "left blue 3"]
FILE_CALLS = (open, os.open, os.chmod, os.fsync, os.replace, os.rename, os.unlink)


def entries(path):
    return [str(entry) for entry in load_record(path).entries]


@pytest.fixture
def play(mazesolve, game, monkeypatch):
    """Type each step that is text, and call each that is a function, as the prompt waits."""

    def run(*steps, flags=()):
        waiting = list(steps)

        def ask(_question):
            while waiting and callable(waiting[0]):
                waiting.pop(0)()
            if not waiting:
                raise EOFError
            return waiting.pop(0)

        monkeypatch.setattr(prompt, "ask", ask)
        return mazesolve("play", game, "--brief", *flags)

    return run


def killed_at(moment, run):
    """Call `run` in a child, and kill that after `moment` calls on files. False if it ended."""
    child = os.fork()
    if child:
        return os.WIFSIGNALED(os.waitpid(child, 0)[1])
    calls = iter(range(moment))

    def count(_frame, event, function):
        if event == "c_return" and function in FILE_CALLS and next(calls, None) is None:
            os.kill(os.getpid(), signal.SIGKILL)

    try:
        sys.setprofile(count)
        run()
    finally:
        os._exit(0)


@pytest.mark.skipif(not hasattr(os, "fork"), reason="needs fork")
@pytest.mark.filterwarnings("ignore:.*fork:DeprecationWarning")
def test_a_kill_at_any_moment_leaves_the_last_good_file(play, game):
    original = game.read_bytes()
    play(*TURNS)  # so that the children have nothing to import
    found = []
    for moment in range(1000):
        game.write_bytes(original)
        was_killed = killed_at(moment, lambda: play(*TURNS))
        found.append(entries(game))
        assert game.read_bytes().startswith(original)
        if not was_killed:
            break
    assert found == sorted(found, key=len)
    assert sorted(set(map(tuple, found)), key=len) == [tuple(TURNS[:n]) for n in range(4)]


def test_each_turn_is_on_disk_before_the_next_is_asked_for(play, game):
    seen = []
    play(*(step for turn in TURNS for step in (turn, lambda: seen.append(entries(game)))))
    assert seen == [TURNS[:1], TURNS[:2], TURNS]


def test_ctrl_c_ends_with_130_and_the_game_saved(play, game):
    result = play(TURNS[0], lambda: signal.raise_signal(signal.SIGINT))
    assert (result.exit_code, entries(game)) == (130, TURNS[:1])


def test_a_comment_added_in_an_editor_meanwhile_is_kept(play, game):
    play(TURNS[0], lambda: game.write_text(game.read_text() + "# bold\n"), TURNS[1])
    assert entries(game) == TURNS[:2]
    assert "# bold" in game.read_text()


def test_a_game_changed_in_an_editor_is_followed(play, game):
    def edit():
        game.write_text(game.read_text().replace("at: g4", "at: g5"))

    result = play(TURNS[0], edit, "g6 5", "g6 5")
    assert "Your last line was not carried out" in result.stdout
    assert entries(game) == [TURNS[0], "g6:NS:g5"]


def test_a_file_that_is_no_longer_a_game_is_left_alone(play, game):
    other = game.with_name("other.yaml")
    result = play(lambda: game.write_text("a letter"), TURNS[0], f"save {other}", TURNS[1])
    assert "Not saved" in result.stdout
    assert (game.read_text(), entries(other)) == ("a letter", TURNS[:2])


def test_a_deleted_file_is_written_again(play, game):
    play(TURNS[0], game.unlink, TURNS[1])
    assert entries(game) == TURNS[:2]


def test_save_does_not_replace_another_file(play, game):
    other = game.with_name("other.yaml")
    other.write_text("mine")
    assert "exists already" in " ".join(play(f"save {other}").stdout.split())
    assert other.read_text() == "mine"


def test_on_a_full_disk_the_game_goes_on_and_is_never_lost(play, game, monkeypatch):
    def no_space(_descriptor):
        raise OSError(errno.ENOSPC, "No space left on device")

    start, fsync = load(game), os.fsync
    fill, free = (lambda f=f: monkeypatch.setattr(os, "fsync", f) for f in (no_space, fsync))
    result = play(fill, *TURNS[:2])
    assert result.exit_code == 2
    assert (load(game), list(game.parent.iterdir())) == (start, [game])
    assert loads(result.stdout[result.stdout.index("format:") :]).slides_made == 2

    assert play(TURNS[0], free).exit_code == 0
    assert entries(game) == TURNS[:1]


@pytest.mark.parametrize("encoding", ["utf-16", "utf-8-sig"])
def test_a_file_from_notepad_stays_one(type_into, game, encoding):
    text = game.read_text().replace("\n", "\r\n")
    game.write_bytes(text.encode(encoding))
    type_into(["play", game], TURNS[0])
    assert text in game.read_bytes().decode(encoding)
    assert entries(game) == TURNS[:1]


def test_json_stays_json_and_remembers_the_bots(play, game):
    game.write_text(json.dumps(yaml.safe_load(game.read_text())))
    play(TURNS[0], flags=["--bot", "blue=greedy"])
    saved = json.loads(game.read_text())
    assert (saved["moves"], saved["blind"]) == (TURNS[:1], True)
    assert [player.get("bot") for player in saved["players"]] == [None, "greedy"]


def test_the_file_remembers_the_flags_at_once(play, game):
    play(flags=["--bot", "blue=greedy"])
    assert "- {name: blue, at: g4, hidden_cards: 11, bot: greedy}\n" in game.read_text()
    play(flags=["--bot", "blue=human"])
    position = load_record(game).position
    assert (position.blind, position.players[1].bot) == (True, None)


def test_an_edit_before_the_first_save_does_not_uncover_the_cards(play, game):
    def edit():
        game.write_text(game.read_text().replace("at: g4", "at: g5, cards: [crown]"))

    shown = play(edit, "show", "show", flags=["--blind"]).stdout
    assert "home g7; 12 hidden cards" in shown
