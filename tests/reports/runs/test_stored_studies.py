"""The studies of every release open whole, and none goes on with other games than it began with."""

import re
import shutil

import grimp
import pandas as pd
import pytest

from mazesolve import FileError
from mazesolve_reports import balance, load_stats, load_study, stats
from mazesolve_reports.runs import fingerprint
from referee import ROOT

# Those releases wrote these, with the tables that they gave. Never make them again.
FIRST, SECOND = (ROOT / f"tests/data/release-{release}" for release in ("1.0.0", "1.1.0"))
SHARED = {"seed": 5, "cards": 2}
FIRST_BALANCE = {"deals": 4, "players": "2", "bots": "casual,greedy", **SHARED}
FIRST_STATS = {"deals": 150, "measures": "all", "bots": "greedy,planner", **SHARED}
SECOND_STATS = {"deals": 110, "measures": "all", "bots": "greedy", **SHARED}
SECOND_BALANCE = {
    "variants": {"short": "cards=1, walk_past"},
    "deals": 2,
    "players": "2",
    "bots": "greedy,level2",
    **SHARED,
}


def copy_of(folder, tmp_path):
    return shutil.copytree(folder, tmp_path / folder.name)


def contents(folder):
    return {file: file.read_bytes() for file in folder.rglob("*.*")}


def assert_holds(table, file, tmp_path):
    """Every row and column of the file is in the table, in any order.

    The ends of intervals may differ, since they are worked out afresh from the stored games.
    """
    table.to_csv(tmp_path / "now.csv", index=False)
    then, now = (pd.read_csv(path).round(6).astype(str) for path in (file, tmp_path / "now.csv"))
    assert set(now.columns) >= set(then.columns)
    kept = [name for name in then.columns if not re.search("low$|high$|^difference$", name)]
    assert len(then.merge(now.drop_duplicates(), on=kept)) == len(then) > 0


@pytest.mark.parametrize("table", ["summary", "figures", "races", "deals", "games"])
def test_a_stored_study_gives_the_tables_that_it_gave(table, tmp_path):
    opened = getattr(load_study(SECOND / "balance"), table)()
    assert_holds(opened, SECOND / f"balance.{table}.csv.gz", tmp_path)


def test_the_command_of_a_finished_study_still_gives_its_results(tmp_path):
    study = balance("13/15/6", out=copy_of(SECOND / "balance", tmp_path), **SECOND_BALANCE)
    assert_holds(study.games(), SECOND / "balance.games.csv.gz", tmp_path)
    assert "with mazesolve 1.1.0" in study.write().read_text("utf-8")
    run = copy_of(SECOND / "stats", tmp_path)
    for rows in (load_stats(run), stats(out=run, **SECOND_STATS)):
        assert_holds(rows, SECOND / "stats.csv.gz", tmp_path)


def test_an_unfinished_study_of_an_old_release_says_why_it_cannot_go_on(tmp_path):
    study, run = (copy_of(FIRST / f"unfinished-{name}", tmp_path) for name in ("balance", "stats"))
    later = copy_of(SECOND / "stats", tmp_path)
    min(later.glob("chunks/*")).unlink()
    before = contents(tmp_path)
    cause = r'release "1\.[01]\.0", and the engines have changed since.* Finish it with that'
    with pytest.raises(FileError, match=cause):
        balance("13/15/6", out=study, **FIRST_BALANCE)
    for folder, settings in ((run, FIRST_STATS), (later, SECOND_STATS)):
        with pytest.raises(FileError, match=cause):
            stats(out=folder, **settings)
    assert contents(tmp_path) == before


def test_the_finished_parts_of_an_unfinished_study_open(tmp_path):
    rows, fresh = load_stats(FIRST / "unfinished-stats"), stats(deals=100, **SHARED)
    pd.testing.assert_frame_equal(rows[fresh.columns], fresh)  # deals keep their seeds
    opened = load_study(copy_of(FIRST / "unfinished-balance", tmp_path))
    assert opened.summary().deals.tolist() == [3, 1]
    assert opened.deals()["index"].tolist() == [0, 1, 2, 0]
    slides = opened.games().query("index == 0 and mode == 'solitaire' and bot == 'casual'").slides
    changes = opened.figures().set_index(["variant", "figure"]).difference
    assert changes["13/15/6", "solitaire_casual_slides"] == slides.diff().iloc[1]
    report = opened.write().read_text("utf-8")
    assert "rest on 4 of its 8 deals" in report
    assert "did not note lead changes" in report


@pytest.mark.parametrize("bot", ["greedy", "level2"])
@pytest.mark.parametrize("part", fingerprint.PARTS)
def test_a_change_to_what_the_results_depend_on_is_named(part, bot, tmp_path, monkeypatch):
    settings = {"deals": 2, "cards": 1, "bots": bot, "out": tmp_path / "run"}
    whole = stats(**settings)
    min(settings["out"].glob("chunks/*")).unlink()
    folder, patterns = fingerprint.PARTS[part]
    upgraded = shutil.copytree(folder, tmp_path / "upgraded", ignore=lambda *_: ["__pycache__"])
    monkeypatch.setitem(fingerprint.PARTS, part, (upgraded, patterns))
    pd.testing.assert_frame_equal(stats(**settings), whole)  # another install of the same files

    min(settings["out"].glob("chunks/*")).unlink()
    with fingerprint.files_of(part)[-1].open("ab") as file:
        file.write(b"0")
    if (part, bot) == (fingerprint.NETWORK, "greedy"):
        pd.testing.assert_frame_equal(stats(**settings), whole)
    else:
        with pytest.raises(FileError, match=f"and {part} have changed since"):
            stats(**settings)


def test_the_fingerprint_covers_the_code_that_plays_and_searches():
    graph = grimp.build_graph("mazesolve", cache_dir=None)
    covered = {file for part in fingerprint.PARTS for file in fingerprint.files_of(part)}
    used = graph.find_upstream_modules("mazesolve.engines", as_package=True)
    # What the engines import from outside their own folders: the rest only words or wraps things.
    harmless = {f"mazesolve.{name}" for name in ("errors", "notebook", "typed", "words")}
    files = {
        fingerprint.SOLVER.parent / f"{module.replace('.', '/')}.py"
        for module in used - harmless
        if not graph.find_children(module)
    }
    assert len(files) > 20
    assert files <= covered
