"""Every command, flag, JSON key and column that the manual names exists.

These are what a program may rely on, with the Python names that `test_python_page.py` checks.
"""

import csv
import json
import re

import click
import pytest

from mazesolve_cli.main import cli
from referee import DATA, ROOT

PAGES = {page.name: page.read_text("utf-8") for page in sorted(ROOT.glob("docs/*.md"))}
FOR_DEVELOPERS = ("code-map.md", "figures.md", "engine.md")
MANUAL = {name: text for name, text in PAGES.items() if name not in FOR_DEVELOPERS}
MANUAL["README.md"] = (ROOT / "README.md").read_text("utf-8")

FOUR, SOLO, HIDDEN = (
    ROOT / f"examples/{name}.yaml" for name in ("four-players", "solitaire", "solitaire-hidden")
)
GAMES = [DATA / f"release-1.0.0/{name}.yaml" for name in ("game", "solo")]
QUICK, SMALL = ("--nodes", 2000), ("--deals", 2, "--cards", 1, "--jobs", 1, "--bots", "greedy")
KEYS_FOLLOW = "--json` has|--json` gives|The keys are|The answer has|Each of those has"
KINDS = ("turns", "ways", "safety", "threat")
# For each page, commands whose JSON and tables between them have all the keys that it names.
SAMPLES = {
    "at-the-table.md": [("play", "first-steps", "b1:NE:a5")],
    "best-move.md": [
        ("best-move", FOUR, HIDDEN, *QUICK),
        ("best-move", FOUR, "--blind", "--compare", "b1:NES:f1", *QUICK),
    ],
    "bots.md": [
        (
            "match",
            "--bots",
            "greedy,casual,random",
            "--players",
            2,
            "--games",
            6,
            "--cards",
            1,
            "--jobs",
            1,
        )
    ],
    "par.md": [("par", SOLO, *QUICK)],
    "photo.md": [("scan", DATA / "photo.heic")],
    "pictures.md": [
        *(("heatmap", FOUR, "--kind", kind) for kind in KINDS),
        ("heatmap", FOUR, FOUR, "--average"),
        ("show", FOUR, "first-steps"),
    ],
    "puzzles.md": [("puzzle", "list"), ("puzzle", "check", "first-steps")],
    "review.md": [("review", *GAMES, *QUICK)],
    "studies.md": [
        ("stats", *SMALL, "--measure", "all", "--csv", "rows.csv"),
        ("balance", *SMALL, "--mix", "13/15/6", "--players", 2, "--out", "."),
        ("tune", "--goal=par=3", "--vary=slide_limit", "--cards=1", "--deals=2", "--out=tuned"),
        ("handicap", "greedy,casual", "--games", 2),
    ],
}


def commands(command=cli, words=()):
    """Each command by its words."""
    yield words, command
    if isinstance(command, click.Group):
        for name in command.list_commands(None):
            yield from commands(command.get_command(None, name), (*words, name))


FLAGS = {
    words: {flag for p in command.params for flag in (*p.opts, *p.secondary_opts)} | {"--help"}
    for words, command in commands()
}


def code_in(text):
    """The spans of code, and the lines of the shell's blocks."""
    blocks = re.findall(r"^```(?:sh|console)\n(.*?)^```", text, re.M | re.S)
    lines = [line for block in blocks for line in block.replace("\\\n", "").splitlines()]
    prose = re.sub(r"^```.*?^```", "", text, flags=re.M | re.S)
    return [line for line in lines if "mazesolve " in line] + re.findall(r"`([^`]+)`", prose)


def test_the_list_of_commands_has_them_all():
    table = PAGES["commands.md"].partition("| Command |")[2].partition("\n\n")[0]
    cells = " ".join(row.split(" | ")[0] for row in table.splitlines())
    assert {code.split()[0] for code in code_in(cells)} == set(cli.list_commands(None))


@pytest.mark.parametrize("page", MANUAL)
def test_each_flag_belongs_to_its_command(page):
    unknown = []
    for code in code_in(MANUAL[page]):
        for stage in code.removeprefix("$ ").split(" | "):
            words = tuple(stage.removeprefix("mazesolve ").split())
            flags = {word for word in words if re.fullmatch(r"--[a-z][a-z-]*", word)}
            if named := next((words[:n] for n in (2, 1) if words[:n] in FLAGS), None):
                unknown += flags - FLAGS[named]
            elif stage.startswith("--"):  # or else it is another program's
                unknown += flags.difference(*FLAGS.values())
    assert unknown == []


def keys_named_in(text):
    """Those in the first column of a table of keys, and in a sentence that lists keys."""
    tables = re.findall(r"^\| (?:Key|Columns of a)[^\n]*\n(.*?)(?:\n\n|\Z)", text, re.M | re.S)
    cells = [row.split(" | ")[0] for table in tables for row in table.splitlines()]
    sentences = re.findall(rf"(?:{KEYS_FOLLOW})(.*?)(?:\.\s|\Z)", text, re.S)
    return {code for code in code_in(" ".join(cells + sentences)) if re.fullmatch(r"[a-z_]+", code)}


def keys_in(data):
    if isinstance(data, dict):
        return set(data) | keys_in(list(data.values()))
    return set().union(*map(keys_in, data)) if isinstance(data, list) else set()


@pytest.mark.parametrize("page", SAMPLES)
def test_each_key_and_column_is_given(page, mazesolve, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    given = set()
    for command in SAMPLES[page]:
        result = mazesolve(*command, "--json")
        assert result.exit_code == 0, result.output
        given |= keys_in([*map(json.loads, result.stdout.splitlines())])
    for table in tmp_path.glob("*.csv"):
        given.update(next(csv.reader(table.read_text("utf-8").splitlines())))
    # What a bot is told is no output, and the tests of `exec:` check it.
    named = keys_named_in(MANUAL[page].partition("### What a program is told")[0])
    assert named
    assert named - given == set()
