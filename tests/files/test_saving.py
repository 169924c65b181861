"""A game is saved into the user's own text, and a file is written whole or not at all."""

import errno
import json
import os
import textwrap
from pathlib import Path

import pytest
import yaml

from mazesolve import FileError, load, load_all
from mazesolve.files import atomic
from mazesolve.files.editing import save
from mazesolve.files.loading import loads_record, read_encoded, read_text
from saving import with_moves

START = (Path(__file__).parents[2] / "examples/at-the-table.yaml").read_text(encoding="utf-8")
ENTRIES = loads_record(START + "moves: b1:NES:a2, left blue 3, d1:NS:g4").entries
FIRST, NEWS, SECOND = ENTRIES
DATA = yaml.safe_load(START)

LAYOUTS = {
    "no moves yet": START,
    "no last line end": START.rstrip(),
    "empty list": START + "moves: []  # to come\n",
    "empty key": START + "Moves:\n",
    "brackets": START + "moves: [b1:NES:a2,  # forced\n  pawn red a2]\n",
    "no dashes": START + "moves: |\n  b1:NES:a2  # forced\n",
    "moves first": "moves:\n- b1:4:a2  # forced\n\n# the board\n" + START,
    "tabs": START + "moves:\n\t- b1:NES:a2\n",
    "indented": textwrap.indent(START, "    "),
    "first line not indented": textwrap.indent(START.partition("\n")[2], "    ").lstrip(),
    "chat": f"Look:\n```yaml\n{START}```\nWhat now?\n",
    "separators": f"Friday\n---\n{START}...\n",
    "json": json.dumps(DATA, indent=2),
    "json in a fence": f"```\n{json.dumps(DATA | {'Moves': ['b1:NES:a2']})}\n```\n",
    "braces": "# mine\n" + yaml.safe_dump(DATA, default_flow_style=True),
}


@pytest.mark.parametrize("layout", LAYOUTS)
def test_moves_are_added_and_undone_in_any_layout(layout):
    text = original = LAYOUTS[layout]
    for count in (1, 3, 2, 0, 3):
        text = with_moves(text, ENTRIES[:count])
        record = loads_record(text)
        assert (record.start, record.entries) == (loads_record(START).start, ENTRIES[:count])
    for line in original.splitlines():
        assert line.partition("#")[2] in text
        if layout != "braces" and "json" not in layout and "b1:" not in line:
            assert line in text or line.startswith(("moves", "  pawn"))


def test_the_lines_of_moves_that_stay_are_untouched():
    text = START + "moves:  # Friday\n- B1 4 A2  # forced\n  # what else?\n"
    assert with_moves(text, [FIRST, SECOND]) == text + "- d1:NS:g4\n"


def test_json_stays_json():
    assert json.loads(with_moves(LAYOUTS["json"], [FIRST])) == DATA | {"moves": ["b1:NES:a2"]}


def test_an_illegal_game_is_never_written():
    with pytest.raises(FileError):
        with_moves(START, [SECOND])


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "utf-16-be", "cp1252"])
@pytest.mark.parametrize("line_end", ["\n", "\r\n"])
def test_saving_keeps_the_encoding_and_line_ends(encoding, line_end, tmp_path):
    def encoded(text):
        return text.replace("\n", line_end).encode(encoding)

    path, text = tmp_path / "game.yaml", f"# Zoë\u00a0“v” Bob\n{START}"
    path.write_bytes(encoded(text))
    old, found = read_encoded(path)
    save(path, with_moves(old, [FIRST]), found)
    assert path.read_bytes() == encoded(text + "moves:\n  - b1:NES:a2\n")


def test_a_name_beyond_windows_1252_is_saved_in_such_a_file_too(tmp_path):
    path, text = tmp_path / "game", f"# Zoë\n{START}"
    entries = loads_record(f"{text}moves: [card red Дракон a2]").entries
    save(path, with_moves(text, entries), "cp1252")
    assert path.read_bytes().startswith(text.encode("cp1252"))
    assert load(path).hand.cards == ("Дракон",)


def test_the_first_letter_beyond_ascii_may_come_late_in_a_batch(tmp_path):
    text = f"{START}---\n" * 300 + f"title: Zoë\n{START}"
    (tmp_path / "many").write_bytes(text.encode("cp1252"))
    assert list(load_all(tmp_path / "many"))[-1].title == "Zoë"


@pytest.mark.parametrize("read", [load, read_text])
@pytest.mark.parametrize(("name", "cause"), [("missing", "no such file"), ("", "it is a folder")])
def test_a_path_that_cannot_be_read_is_named(read, name, cause, tmp_path):
    with pytest.raises(FileError, match=cause) as caught:
        read(tmp_path / name)
    assert caught.value.file == str(tmp_path / name)


def failing_with(code):
    def fail(*arguments, **options):
        raise OSError(code, os.strerror(code))

    return fail


def test_a_file_without_permission_is_named(monkeypatch):
    monkeypatch.setattr(Path, "open", failing_with(errno.EACCES))  # root may read anything
    with pytest.raises(FileError, match="game: cannot read it: permission denied"):
        load("game")


@pytest.mark.parametrize(
    ("name", "cause"),
    [("no/game", "its folder does not exist"), ("", "it is a folder"), ("x" * 300, "too long")],
    ids=["no folder", "a folder", "long name"],
)
def test_a_path_that_cannot_be_written_is_named(name, cause, tmp_path):
    with pytest.raises(FileError, match=cause):
        atomic.write_text(tmp_path / name, "new")
    assert list(tmp_path.iterdir()) == []


@pytest.fixture
def old_file(tmp_path):
    """A file that must come through the test unchanged, with nothing left beside it."""
    path = tmp_path / "game"
    path.write_text("old")
    yield path
    assert path.read_text() == "old"
    assert list(tmp_path.iterdir()) == [path]


def test_a_full_disk_leaves_the_old_file(old_file, monkeypatch):
    monkeypatch.setattr(os, "fsync", failing_with(errno.ENOSPC))
    with pytest.raises(FileError, match="no space left"):
        atomic.write_text(old_file, "new")


def test_a_file_that_is_open_for_a_moment_is_replaced_when_it_is_free(tmp_path, monkeypatch):
    attempts = [failing_with(errno.EACCES), failing_with(errno.EACCES), Path.replace]
    monkeypatch.setattr(Path, "replace", lambda *paths: attempts.pop(0)(*paths))
    atomic.write_text(tmp_path / "game", "new")
    assert (tmp_path / "game").read_text() == "new"


def test_a_file_that_stays_open_is_left_as_it_was(old_file, monkeypatch):
    monkeypatch.setattr(Path, "replace", failing_with(errno.EACCES))
    monkeypatch.setattr(atomic.time, "sleep", lambda seconds: None)
    with pytest.raises(FileError, match="permission denied"):
        atomic.write_text(old_file, "new")


def test_a_read_only_file_is_left_alone(old_file, monkeypatch):
    monkeypatch.setattr(os, "access", lambda *arguments: False)  # root may write anything
    with pytest.raises(FileError, match="read-only"):
        atomic.write_text(old_file, "new")


def test_ctrl_c_leaves_the_old_file(old_file):
    with pytest.raises(KeyboardInterrupt), atomic.replacing(old_file) as file:  # noqa: PT012
        file.write(b"half")
        raise KeyboardInterrupt


def test_a_new_file_does_not_take_the_place_of_an_old_one(old_file):
    with pytest.raises(FileError, match="exists"):
        atomic.write_text(old_file, "new", replace=False)


def test_links_and_permissions_survive(tmp_path):
    path, link = tmp_path / "game", tmp_path / "link"
    atomic.write_text(path, "old", replace=False)
    path.chmod(0o640)
    link.symlink_to(path)
    atomic.write_text(link, "new")
    assert link.is_symlink()
    assert (path.read_text(), path.stat().st_mode & 0o777) == ("new", 0o640)
