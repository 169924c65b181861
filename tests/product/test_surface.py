"""The released surface may grow, and never shrinks.

`surface.json` lists what a program written against a release can rely on. At a release, run this
file as a script to add what is new to it. Never take anything out of it.
"""

import csv
import enum
import gzip
import inspect
import json
import re
import shutil
import tempfile
from collections import defaultdict
from collections.abc import Mapping
from pathlib import Path
from typing import get_args

import click
import pytest
from click.testing import CliRunner

import mazesolve as solver
import mazesolve_reports as reports
from mazesolve_cli.main import cli
from mazesolve_web import bodies
from mazesolve_web.folder import Folder
from mazesolve_web.routes import Routes
from mazesolve_web.searcher import Searcher

ROOT = Path(__file__).parents[2]
RELEASED = Path(__file__).with_name("surface.json")
KEPT = ROOT / "tests/data/release-1.0.0"  # written by that release: never make these again
FOUR, SOLO, TEAMS, HIDDEN = (
    ROOT / f"examples/{name}.yaml"
    for name in ("four-players", "solitaire", "teams", "solitaire-hidden")
)
STUDY = ROOT / "tests/reports/studies/format-1"
KINDS = ("turns", "ways", "safety", "threat")
PROTOCOLS = {"__iter__", "__len__", "__getitem__", "__contains__", "__hash__", "__index__"}


def parameters(name, function):
    """One fact for each parameter: its name and its place, and one for those that are needed."""
    try:
        found = inspect.signature(function).parameters.values()
    except ValueError:  # the constructor of a plain exception
        return set()
    facts = {f"{name}(needs: {', '.join(p.name for p in found if is_required(p))})"}
    for place, parameter in enumerate(found):
        where = "" if parameter.kind is parameter.KEYWORD_ONLY else f"{place}: "
        facts.add(f"{name}({where}{parameter.name})")
    return facts


def is_required(parameter):
    is_open = parameter.kind in (parameter.VAR_KEYWORD, parameter.VAR_POSITIONAL)
    return parameter.default is parameter.empty and not is_open


def names(_folder):
    found = {}
    for package in (solver, reports):
        found[package.__name__] = set(package.__all__)
        for name in package.__all__:
            value = getattr(package, name)
            if value is not reports.Study:  # which only `balance` and `load_study` make
                found[f"{package.__name__}.{name}"] = parameters(name, value)
            if isinstance(value, type) and issubclass(value, Exception):
                found[f"{package.__name__}.{name}"] |= {base.__name__ for base in value.__mro__}
    return found


def is_ours(kind):
    return kind.__module__.startswith("mazesolve")


def members(value):
    """The public names that our own classes give to a value."""
    kinds = [kind for kind in type(value).__mro__ if is_ours(kind)]
    found = {name for kind in kinds for name in vars(kind)} | set(getattr(value, "__dict__", ()))
    if isinstance(value, enum.Enum):
        found |= {"name", "value"}
    return {name for name in found if not name.startswith("_")}


def describe(value, path, found, known):
    """Note the members of a value, and of all that it holds, by the way to them.

    Class names are left out, since only the public ones are promised.
    """
    if type(value) in known:
        return
    if is_ours(type(value)):
        found[path] |= {name for name in PROTOCOLS if getattr(value, name, None)}
        for name in members(value):
            member = getattr(value, name)
            found[path].add(name)
            if inspect.isroutine(member):
                found[path] |= parameters(name, member)
            else:
                describe(member, f"{path}.{name}", found, known | {type(value)})
        if isinstance(value, tuple) and hasattr(value, "_fields"):
            found[path].add(f"unpacks to {', '.join(value._fields)}")
    elif isinstance(value, Mapping | tuple | list | frozenset):
        for item in value.values() if isinstance(value, Mapping) else value:
            describe(item, f"{path}[]", found, known)


def failure(call, *arguments):
    with pytest.raises(solver.MazeError) as caught:
        call(*arguments)
    return caught.value


def objects(_folder):
    four, short = solver.load(FOUR), solver.deal(seed=98, cards=2)
    move = four.legal_moves()[0]
    basics = {"Position": four, "Move": move, "Square": move.end, "Tile": move.tile}
    maps = [solver.heatmap(four, kind=kind) for kind in KINDS]
    results = {
        "best_move()": [solver.best_move(four, nodes=2000), solver.best_move(short)],
        "par()": [solver.par(short)],
        "heatmap()": maps,
        "mean_heatmap()": [solver.mean_heatmap([one, one]) for one in maps],
        "match()": [solver.match(["greedy", "random"], games=2, cards=1)],
        "review()": [solver.review(KEPT / name, nodes=2000) for name in ("game.yaml", "solo.yaml")],
        "load_study()": [reports.load_study(STUDY)],
        "FileError": [failure(solver.loads, "board: 1")],
    }
    found, known = defaultdict(set), {type(value) for value in basics.values()}
    for name, value in basics.items():
        describe(value, name, found, known - {type(value)})
    for name, values in results.items():
        for value in values:
            describe(value, name, found, known)
    return found


def flags(_folder, command=cli, path="mazesolve"):
    facts, found = set(), {}
    for parameter in command.params:
        if isinstance(parameter, click.Argument):
            facts.add("takes many arguments" if parameter.nargs < 0 else "takes an argument")
            continue
        for flag in (*parameter.opts, *parameter.secondary_opts):
            facts.add(flag if parameter.is_flag else f"{flag} VALUE")
            facts |= {f"{flag} {choice}" for choice in getattr(parameter.type, "choices", ())}
            facts |= {f"{flag} repeats"} if parameter.multiple else set()
    if isinstance(command, click.Group):
        for name in command.list_commands(None):
            found |= flags(_folder, command.get_command(None, name), f"{path} {name}")
    return {path: facts} | found


def run(*arguments, status=0):
    result = CliRunner().invoke(cli, list(map(str, arguments)), catch_exceptions=False)
    assert result.exit_code == status, result.output
    return result.stdout


def keys(data, path, free):
    """Every way into some JSON. A key that is data, such as a square or a topic, is `*`."""
    if isinstance(data, list):
        return {key for item in data for key in keys(item, f"{path}[]", free)}
    found = set()
    for key, value in data.items() if isinstance(data, dict) else ():
        way = f"{path}.{'*' if free.fullmatch(key) else key}"
        found |= {way} | keys(value, way, free)
    return found


def json_keys(folder):
    four = solver.load(FOUR)
    data = [*dict(four.relics.items()), *(player.name for player in four.players)]
    free = re.compile("|".join([*data, "[a-g][1-7]", r"-?\d+", "[A-Z].* .*"]))
    small = ("--deals", 2, "--cards", 1, "--jobs", 1)
    study = ("--mix", "13/15/6", "--players", "1,2", "--bots", "greedy", "--out", folder / "study")
    commands = [
        ("show", FOUR, TEAMS, ROOT / "puzzles/01-first-steps.yaml"),
        ("best-move", FOUR, TEAMS, HIDDEN, "--nodes", 2000),
        ("par", SOLO, "--nodes", 2000),
        *(("heatmap", FOUR, "--kind", kind) for kind in KINDS),
        *(("heatmap", FOUR, FOUR, "--average", "--kind", kind) for kind in KINDS),
        ("play", KEPT / "game.yaml"),
        ("play", "first-steps", "b1:NE:a5"),
        ("review", KEPT / "game.yaml", KEPT / "solo.yaml", "--nodes", 2000),
        ("puzzle", "list"),
        ("puzzle", "check", "first-steps"),
        ("match", "--bots", "greedy,random", "--games", 4, "--cards", 1, "--jobs", 1),
        ("match", "--bots", "greedy", "--games", 4, "--cards", 1, "--jobs", 1),
        ("stats", *small, "--measure", "all", "--bots", "greedy"),
        ("balance", *small, *study),
    ]
    found = defaultdict(set)
    for command in commands:
        name = " ".join(command[: 2 if command[0] == "puzzle" else 1])
        name += " --average" * ("--average" in command)
        for line in run(*command, "--json").splitlines():
            found[name] |= keys(json.loads(line), "", free)
    (folder / "bad.yaml").write_text("board: 1\n")
    error = run("show", FOUR, folder / "bad.yaml", "--json", status=2).splitlines()[-1]
    return found | {"error": keys(json.loads(error), "", free)}


def header(path):
    with (gzip.open if path.suffix == ".gz" else open)(path, "rt", encoding="utf-8") as file:
        return set(next(csv.reader(file)))


def columns(folder):
    measures, table = "all", folder / "stats.csv"
    options = ("--measure", measures, "--bots", "greedy", "--jobs", 1, "--csv", table)
    run("stats", "--deals", 2, "--cards", 1, *options)
    found = {"stats --csv": header(table)}
    run("stats", SOLO, "--nodes", 2000, *options)
    found["stats FILE --csv"] = header(table)
    found["stats()"] = set(reports.stats(deals=2, cards=1, measures=measures, bots="greedy"))
    study = reports.load_study(shutil.copytree(STUDY, folder / "kept"))
    for name in ("summary", "figures", "thresholds", "deals", "games"):
        found[f"Study.{name}()"] = set(getattr(study, name)())
    written = study.write().parent
    return found | {path.name: header(path) for path in written.glob("*.csv*")}


def routes(folder):
    """The page's routes, and the keys of each body that they take."""
    served = Routes(Folder(str(folder)), Searcher()).application().routes
    found = {"paths": {f"{method} {route.path}" for route in served for method in route.methods}}
    for body in get_args(bodies.NewGame | bodies.Change | bodies.Question):
        found[f"do {body.__struct_config__.tag}"] = set(body.__struct_fields__)
    return found


PARTS = {part.__name__: part for part in (names, objects, flags, json_keys, columns, routes)}


@pytest.mark.parametrize("part", PARTS)
def test_nothing_released_is_gone(part, tmp_path):
    released = json.loads(RELEASED.read_text(encoding="utf-8"))[part]
    today = PARTS[part](tmp_path)

    gone = {place: set(facts) - today.get(place, set()) for place, facts in released.items()}
    assert released
    assert {place: facts for place, facts in gone.items() if facts} == {}
    assert set(released) <= set(today)


@pytest.mark.parametrize("name", ["game", "solo", "match"])
def test_records_of_the_first_release_end_as_they_did(name):
    printed = run("show", KEPT / f"{name}.yaml", "--json").splitlines()
    then = (KEPT / f"{name}.shown.jsonl").read_text(encoding="utf-8").splitlines()

    for old, new in zip(map(json.loads, then), map(json.loads, printed), strict=True):
        players = zip(old.pop("players"), new["players"], strict=True)
        for before, now in [(old, new), *players]:
            assert {key: now[key] for key in before} == before


def add_todays_surface():
    surface = json.loads(RELEASED.read_text(encoding="utf-8")) if RELEASED.exists() else {}
    for name, part in PARTS.items():
        with tempfile.TemporaryDirectory() as folder:
            pinned = surface.setdefault(name, {})
            for place, facts in part(Path(folder)).items():
                pinned[place] = sorted({*pinned.get(place, ()), *facts})
    text = json.dumps(surface, sort_keys=True).replace('], "', '],\n  "').replace("}, ", "},\n")
    RELEASED.write_text(text + "\n", encoding="utf-8")


if __name__ == "__main__":
    add_todays_surface()
