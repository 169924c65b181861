"""Studies that release 1.0.0 left unfinished."""

import json
import shutil
from pathlib import Path

import pandas as pd
import pytest

from mazesolve import FileError
from mazesolve_reports import balance, load_stats, load_study, stats
from mazesolve_reports.runs import releases

KEPT = Path(__file__).parents[2] / "data/release-1.0.0"
SHARED = {"seed": 5, "cards": 2}
BALANCE = {"deals": 4, "players": "2", "bots": "casual,greedy", **SHARED}
STATS = {"deals": 150, "measures": "all", "bots": "greedy,planner", **SHARED}


@pytest.fixture
def _a_later_release(monkeypatch):
    monkeypatch.setattr(releases, "__version__", "7.0.0")


def copy_of(name, tmp_path):
    return shutil.copytree(KEPT / f"unfinished-{name}", tmp_path / name)


def contents(folder):
    return {file: file.read_bytes() for file in folder.rglob("*.*")}


def test_a_balance_study_is_finished_as_if_unbroken(tmp_path):
    folder = copy_of("balance", tmp_path)
    before = contents(folder)
    resumed = balance("13/15/6", out=folder, **BALANCE)
    assert before.items() < contents(folder).items()
    whole = pd.read_csv(KEPT / "unfinished-balance.whole.csv")
    pd.testing.assert_frame_equal(resumed.summary()[whole.columns], whole, check_dtype=False)
    fresh = balance("13/15/6", out=tmp_path / "fresh", **BALANCE)
    for table in ("summary", "figures", "thresholds", "deals", "games"):
        pd.testing.assert_frame_equal(getattr(resumed, table)(), getattr(fresh, table)())
    assert (len(resumed.races()), len(fresh.races())) == (0, 12)
    assert "did not note lead changes" in resumed.write().read_text()


def test_a_run_of_stats_is_finished_as_if_unbroken(mazesolve, tmp_path):
    flags = [f"--{name.replace('measures', 'measure')}={value}" for name, value in STATS.items()]
    result = mazesolve("stats", *flags, "--jobs=1", "--json", "--out", copy_of("stats", tmp_path))
    whole = json.loads((KEPT / "unfinished-stats.whole.json").read_text())
    assert json.loads(result.stdout) == whole


@pytest.mark.usefixtures("_a_later_release")
def test_what_changed_is_named_and_the_finished_parts_still_open(tmp_path, monkeypatch):
    for name in ("greedy", "par", "random"):
        monkeypatch.setitem(releases.CHANGED_IN, name, "2.0.0")
    study, run = copy_of("balance", tmp_path), copy_of("stats", tmp_path)
    before = contents(tmp_path)
    cause = (
        r"and greedy changed in 2\.0\.0 and par changed in 2\.0\.0\. Finish it with that release"
    )
    with pytest.raises(FileError, match=cause):
        balance("13/15/6", out=study, **BALANCE)
    with pytest.raises(FileError, match=cause):
        stats(out=run, **STATS)
    assert contents(tmp_path) == before

    pd.testing.assert_frame_equal(load_stats(run), stats(**STATS)[:100])
    opened = load_study(study)
    assert opened.summary().deals.tolist() == [3, 1]
    assert opened.deals()["index"].tolist() == [0, 1, 2, 0]
    slides = opened.games().query("index == 0 and mode == 'solitaire' and bot == 'casual'").slides
    changes = opened.figures().set_index(["variant", "figure"]).difference
    assert changes["13/15/6", "solitaire_casual_slides"] == slides.diff().iloc[1]
    assert "rest on 4 of its 8 deals" in opened.write().read_text()


@pytest.mark.usefixtures("_a_later_release")
@pytest.mark.parametrize(
    ("release", "used", "cause"),
    [
        ("1.0.0", ["best", "greedy"], "best changed in 1.1.0"),
        ("7.1.0", ["greedy"], "cannot know"),
        ("0.9", ["greedy"], "cannot know"),
    ],
)
def test_a_study_that_cannot_go_on_says_why(release, used, cause):
    assert cause in releases.obstacle(release, used)
    assert releases.obstacle("6.0.0", used) is None


def test_this_release_does_not_go_on_with_the_first_best(mazesolve, tmp_path):
    manifest = copy_of("stats", tmp_path) / "manifest.json"
    stored = json.loads(manifest.read_text())
    stored["settings"] |= {"measures": ["bots"], "bots": ["best"]}
    manifest.write_text(json.dumps(stored))
    flags = "--deals 150 --seed 5 --cards 2 --measure bots --bots best"
    result = mazesolve("stats", *flags.split(), "--out", manifest.parent)
    assert (result.exit_code, "best changed in 1.1.0" in result.stderr) == (2, True)
