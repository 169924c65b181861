"""No output replaces a file of the user's, unless it is forced."""

import gzip
import shutil

import click
import pytest
from matplotlib.figure import Figure
from PIL import Image

import mazesolve as solver
from mazesolve.files.outputs import MATCH_GAMES, STATS_TABLE, check_output
from mazesolve.puzzles import shipped
from mazesolve_cli.main import cli
from mazesolve_cli.outputs import OutputPath
from mazesolve_reports.pictures import marks
from mazesolve_reports.pictures.palette import FRAME
from referee import DATA

GAME = DATA / "at-the-table.yaml"
MISSED_WIN = DATA / "missed-win.yaml"
ONE_TURN = shipped.find("first-steps")
MATCH = ["match", "--bots", "greedy", "--games", "2", "--cards", "1", "--jobs", "1"]
STATS = ["stats", "--deals", "2", "--measure", "structure", "--jobs", "1"]
# A whole command for each flag that is declared with `outputs.option`, and a name for its file.
WRITERS = [
    ([*MATCH, "--save"], "games.yaml"),
    ([*STATS, "--csv"], "rows.csv"),
    (["stats", GAME, "--measure", "structure", "--jobs", "1", "--csv"], "rows.csv.gz"),
    *((["show", GAME, "--out"], f"board.{end}") for end in ("png", "svg", "pdf", "gif")),
    (["best-move", ONE_TURN, "--out"], "line.svg"),
    (["par", ONE_TURN, "--out"], "line.svg"),
    (["heatmap", GAME, "--out"], "map.svg"),
    (["scan", DATA / "photo.heic", "--out"], "seen.jpg"),
    (["review", MISSED_WIN, "--puzzles"], "practice.yaml"),
    (["puzzle", "print", "1", "--out"], "book.pdf"),
]
# The places that are written without `outputs.option`, each with a command that ends in it.
# They take only a new name or a folder of their own, which is stricter.
OWN_GUARD = {
    "enter file": ["enter"],
    "play file": ["play", "--deal"],
    "puzzle make out": ["puzzle", "make", "--out"],
    "tune out": ["tune", "--goal", "par=14", "--vary", "mix", "--out"],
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


def test_each_guarded_flag_is_tried_below():
    tried = [(" ".join(map(str, words)), words[-1]) for words, _ in WRITERS]
    for words, flag in GUARDED:
        assert any(line.startswith(" ".join(words)) and last == flag for line, last in tried), words


@pytest.mark.parametrize(("words", "name"), WRITERS, ids=[f"{w[0]} {name}" for w, name in WRITERS])
def test_the_users_file_is_refused_unless_forced_and_our_own_is_replaced(
    mazesolve, tmp_path, words, name
):
    out = shutil.copy(GAME, tmp_path / name)
    refused = mazesolve(*words, out)
    assert (refused.exit_code, out.read_bytes()) == (2, GAME.read_bytes())
    assert "it exists, and is not" in refused.stderr
    assert mazesolve(*words, out, "--force").exit_code == 0
    assert out.read_bytes() != GAME.read_bytes()
    assert mazesolve(*words, out).exit_code == 0


@pytest.mark.parametrize("words", OWN_GUARD.values(), ids=OWN_GUARD)
def test_the_other_writers_refuse_it_too(mazesolve, mine, words):
    assert (mazesolve(*words, mine).exit_code, mine.read_bytes()) == (2, GAME.read_bytes())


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
def test_the_users_own_chart_is_kept_even_if_it_looks_like_ours(mazesolve, tmp_path, end):
    chart = tmp_path / f"chart.{end}"
    if end == "gif":
        Image.new("RGB", (9, 9), FRAME).save(chart, loop=0)
    else:
        undated = {"png": {}, "svg": {"Date": None}, "pdf": {"CreationDate": None}}
        Figure(facecolor=FRAME).savefig(chart, metadata=undated[end])
    before = chart.read_bytes()
    assert (mazesolve("show", GAME, "--out", chart).exit_code, chart.read_bytes()) == (2, before)


@pytest.mark.parametrize("kind", [MATCH_GAMES, STATS_TABLE, marks.PICTURE, marks.PUZZLE_BOOK])
def test_a_damaged_file_is_kept_and_an_empty_one_is_free(tmp_path, kind):
    file = tmp_path / "file"
    for data in (gzip.compress(b"index")[:12], b"\x89PNG Software\0Matplotlib", b"---\n"):
        file.write_bytes(data)
        with pytest.raises(solver.FileError, match="it exists"):
            check_output(file, kind)
    file.write_bytes(b"")
    check_output(file, kind)
