"""No output replaces a file of the user's, unless it is forced."""

import gzip
import shutil

import click
import pytest
from matplotlib.figure import Figure
from PIL import Image

import mazesolve as solver
from mazesolve.files.outputs import MATCH_GAMES, STATS_TABLE, check_output
from mazesolve_cli.main import cli
from mazesolve_cli.outputs import OutputPath
from mazesolve_reports.pictures import marks, saving
from referee import DATA

GAME = DATA / "at-the-table.yaml"
MATCH = ["match", "--bots", "greedy", "--games", "2", "--cards", "1", "--jobs", "1"]
STATS = ["stats", "--deals", "2", "--measure", "structure", "--jobs", "1"]
# The places that are written without `outputs.option`, each with a command that ends in it.
# They take only a new name or a folder of their own, which is stricter.
OWN_GUARD = {
    "enter file": ["enter"],
    "play file": ["play", "--deal"],
    "puzzle make out": ["puzzle", "make", "--out"],
    "stats out": [*STATS, "--out"],
    "balance out": ["balance", "--mix", "13/15/6", "--deals", "2", "--out"],
}
ONLY_READ = {"files", "puzzles", "photo", "picture"}  # names of parameters
EDITED_IN_PLACE = {"serve"}  # commands that open a game, as `play` does


def path_parameters(command=cli, words=()):
    """Every parameter of every command that looks as if it names a file."""
    if isinstance(command, click.Group):
        for name in command.list_commands(None):
            yield from path_parameters(command.get_command(None, name), (*words, name))
    for parameter in command.params:
        hints = f"{parameter.metavar} {parameter.name}".upper().replace("_", " ").split()
        is_named_so = {"FILE", "DIR", "OUT", "PICTURE", "PDF", "CSV", "SAVE", "PATH"} & set(hints)
        is_path = isinstance(parameter.type, click.Path | click.File)
        if is_path or (is_named_so and not getattr(parameter, "is_flag", False)):
            yield words, parameter


GUARDED = [(w, p.opts[0]) for w, p in path_parameters() if isinstance(p.type, OutputPath)]


@pytest.fixture
def mine(tmp_path):
    return shutil.copy(GAME, tmp_path / "mine.pdf")


def test_every_path_is_guarded_or_only_read():
    others = {
        " ".join([*words, parameter.name])
        for words, parameter in path_parameters()
        if not isinstance(parameter.type, OutputPath)
        and parameter.name not in ONLY_READ
        and words[0] not in EDITED_IN_PLACE
    }
    assert others == set(OWN_GUARD), "declare a flag that writes with `outputs.option`"
    assert {(("match",), "--save"), (("stats",), "--csv"), (("show",), "--out")} <= set(GUARDED)


@pytest.mark.parametrize(("words", "flag"), GUARDED, ids=str)
def test_each_writing_flag_refuses_the_users_file_unless_forced(mazesolve, mine, words, flag):
    result = mazesolve(*words, flag, mine)
    assert (result.exit_code, mine.read_bytes()) == (2, GAME.read_bytes())
    assert "it exists, and is not" in result.stderr
    assert "--force" in mazesolve(*words, "--help").stdout


@pytest.mark.parametrize("words", OWN_GUARD.values(), ids=OWN_GUARD)
def test_the_other_writers_refuse_it_too(mazesolve, mine, words):
    assert (mazesolve(*words, mine).exit_code, mine.read_bytes()) == (2, GAME.read_bytes())


@pytest.mark.parametrize(
    ("words", "name"),
    [
        ([*MATCH, "--save"], "games.yaml"),
        ([*STATS, "--csv"], "rows.csv"),
        (["stats", GAME, "--measure", "structure", "--jobs", "1", "--csv"], "rows.csv.gz"),
        *((["show", GAME, "--out"], f"board.{end}") for end in ("png", "svg", "pdf", "gif")),
        (["puzzle", "print", "1", "--out"], "book.pdf"),
    ],
    ids=lambda value: value if isinstance(value, str) else value[0],
)
def test_force_replaces_and_the_same_command_works_again(mazesolve, tmp_path, words, name):
    out = shutil.copy(GAME, tmp_path / name)
    assert mazesolve(*words, out, "--force").exit_code == 0
    assert out.read_bytes() != GAME.read_bytes()
    assert mazesolve(*words, out).exit_code == 0


def test_each_numbered_picture_is_guarded(mazesolve, tmp_path):
    second = shutil.copy(GAME, tmp_path / "2.svg")
    result = mazesolve("show", GAME, GAME, "--out", tmp_path / "{n}.svg")
    assert (result.exit_code, second.read_bytes()) == (2, GAME.read_bytes())
    assert (tmp_path / "1.svg").exists()


def test_the_games_that_the_first_release_saved_are_an_earlier_output():
    assert MATCH_GAMES.is_ours(DATA / "release-1.0.0/match.yaml")


def test_an_output_of_another_kind_or_with_the_users_notes_is_kept(mazesolve, tmp_path):
    games = tmp_path / "games.yaml"
    solver.match(["greedy"], games=2, cards=1, save=games)
    assert mazesolve(*STATS, "--csv", games).exit_code == 2
    games.write_text(games.read_text() + "# a fine finish\n")
    with pytest.raises(solver.FileError, match="force=True"):
        solver.match(["greedy"], games=2, cards=1, save=games)
    solver.match(["greedy"], games=2, cards=1, save=games, force=True)
    assert "fine finish" not in games.read_text()


@pytest.mark.parametrize("end", ["png", "svg", "pdf", "gif"])
def test_a_picture_without_the_mark_of_later_releases_is_still_ours(tmp_path, monkeypatch, end):
    as_first_released = {"png": {}, "svg": {"Date": None}, "pdf": {"CreationDate": None}}
    monkeypatch.setattr(saving, "_METADATA", as_first_released)
    monkeypatch.setattr(saving, "MAKER", "")
    saving.save_position(solver.load(GAME), old := tmp_path / f"old.{end}")
    assert marks.MAKER.encode() not in old.read_bytes()
    assert marks.PICTURE.is_ours(old)
    assert not marks.PUZZLE_BOOK.is_ours(old)


@pytest.mark.parametrize("end", ["png", "svg", "pdf", "gif"])
def test_the_users_own_chart_is_not_ours(tmp_path, end):
    chart = tmp_path / f"chart.{end}"
    if end == "gif":
        Image.new("RGB", (9, 9), "white").save(chart, loop=0)
    else:
        Figure().add_subplot().figure.savefig(chart)
    assert not marks.PICTURE.is_ours(chart)


@pytest.mark.parametrize("kind", [MATCH_GAMES, STATS_TABLE, marks.PICTURE, marks.PUZZLE_BOOK])
def test_a_damaged_file_is_kept_and_an_empty_one_is_free(tmp_path, kind):
    file = tmp_path / "file"
    for data in (gzip.compress(b"index")[:12], b"\x89PNG Software\0Matplotlib", b"---\n"):
        file.write_bytes(data)
        with pytest.raises(solver.FileError, match="it exists"):
            check_output(file, kind)
    file.write_bytes(b"")
    check_output(file, kind)
