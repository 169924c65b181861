"""The command, its folder and its report."""

import base64
import json
import math
import shutil
from html.parser import HTMLParser
from pathlib import Path

import pandas as pd
import pytest

from mazesolve import FileError, __version__
from mazesolve.game.tiles import STANDARD_MIX
from mazesolve_reports import balance, load_study, study
from mazesolve_reports.studies import design, variants

FROZEN = Path(__file__).parent / "format-1"  # never make it again: later releases must open it
SMALL = {"deals": 3, "players": "1", "bots": "greedy"}
SMALL_FLAGS = ("--mix", "13/15/6", *(f"--{name}={value}" for name, value in SMALL.items()))


class Page(HTMLParser):
    def __init__(self, path):
        super().__init__()
        self.tags, self.links, self.text = set(), [], ""
        self.feed(path.read_text(encoding="utf-8"))

    def handle_starttag(self, tag, attrs):
        self.tags.add(tag)
        self.links += [value for name, value in attrs if name in ("src", "href")]

    def handle_data(self, data):
        self.text += data

    @property
    def pictures(self):
        return [base64.b64decode(link.split(",")[1]) for link in self.links if link[0] != "#"]


def test_the_command_writes_the_tables_and_a_page_that_stands_alone(mazesolve, tmp_path):
    title, out = '<script>alert("x")</script> & Zoë', tmp_path / "new" / "study"
    flags = "--mix 13/15/6 --deals 4 --seed 9 --players teams --bots planner,greedy --cards 3"
    result = mazesolve("balance", *flags.split(), "--out", out, "--title", title)
    assert result.exit_code == 0
    assert max(map(len, result.stdout.splitlines()[:-1])) <= 80

    summary = pd.read_csv(out / "summary.csv")
    assert summary[["mix", "deals"]].values.tolist() == [["12/16/6", 4], ["13/15/6", 4]]
    pars = pd.read_csv(out / "deals.csv").groupby("mix").par.mean()
    assert summary.par_mean.tolist() == pars.tolist()
    assert len(pd.read_csv(out / "games.csv.gz")) == summary.games.sum()
    manifest = json.loads((out / "manifest.json").read_text())
    assert (manifest["format"], manifest["version"]) == (1, __version__)
    assert manifest["seeds"] == {"seed": 9, "indexes": [0, 3]}

    page = Page(out / "report.html")
    assert title in page.text
    assert not page.tags & {"script", "link", "iframe", "object"}
    assert all(link.startswith(("#", "data:image/svg+xml")) for link in page.links)
    assert len(page.pictures) == 10 + len(load_study(out).headlines())
    assert all(b"<svg" in picture for picture in page.pictures)
    assert all(text in page.text for topic in load_study(out).findings().values() for text in topic)

    command = page.text.partition("mazesolve balance")[2].partition("--out")[0]
    saved = {file: file.stat().st_mtime_ns for file in out.glob("chunks/*")}
    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(study.Study, "write", lambda *_, **__: out)
        again = mazesolve("balance", *command.split(), "--out", out, "--json")
    assert json.loads(again.stdout)["findings"] == load_study(out).findings()
    assert saved == {file: file.stat().st_mtime_ns for file in out.glob("chunks/*")}


def test_a_sweep_draws_triangles_and_ranks_the_mixes(tmp_path, monkeypatch):
    assert len({mix for mix in variants.EVERY_MIX if sum(mix) == 34 and min(mix) >= 0}) == 630
    some = (STANDARD_MIX, *variants.EVERY_MIX[40::70])
    monkeypatch.setattr(design, "EVERY_MIX", some)
    monkeypatch.setattr(study, "EVERY_MIX", some)
    options = SMALL | {"deals": 8, "turn_cap": 29, "target_success": 0.25}
    swept = balance(sweep=True, out=tmp_path, **options)
    gaps = (swept.summary().set_index("mix").solitaire_greedy_success - 0.25).abs()
    (nearest,) = [text for text in swept.findings()["The mixes"] if text.startswith("Nearest")]
    assert gaps[nearest.split(" are ")[1].split()[0]] == gaps.min()
    rates = swept.summary().filter(like="solitaire_greedy_success_")
    held = (rates.min(axis=1).le(0.25) & rates.max(axis=1).ge(0.25)).sum()
    assert f"The intervals of {held} mixes hold the target" in nearest
    assert gaps[swept.headlines()[0]["variant"]] == gaps.min()
    triangles = Page(swept.write()).pictures[len(swept.headlines())]
    assert b"the rest are straights" in triangles
    assert b"Its unfinished games" in triangles
    without_a_limit = (swept.summary().solitaire_greedy_limit == math.inf).sum()
    assert triangles.count(b"fill: #b4b4b4") == without_a_limit > 0


def test_another_study_is_refused_and_left_as_it_was(mazesolve, tmp_path):
    balance("13/15/6", out=tmp_path, **SMALL)
    before = {file: file.read_bytes() for file in tmp_path.rglob("*.*")}
    for flags, cause in {
        ("balance", *SMALL_FLAGS, "--seed", 1): "differs in seed",
        ("balance", *SMALL_FLAGS, "--rules", "bonus=0"): "differs in rules",
        ("balance", *SMALL_FLAGS, "--mix", "14/14/6"): "differs in variants",
        ("stats",): 'a study by "balance"',
    }.items():
        result = mazesolve(*flags, "--out", tmp_path)
        assert (result.exit_code, cause in result.stderr) == (2, True)
    assert before == {file: file.read_bytes() for file in tmp_path.rglob("*.*")}


@pytest.mark.parametrize(
    ("name", "text", "cause"),
    [
        ("summary.csv", "mine", "holds summary.csv but no manifest.json"),
        ("manifest.json", '{"name": "an app"}', "not the manifest of a study"),
        ("manifest.json", "[" * 5000, "not the manifest of a study"),
        ("manifest.json", '{"format": 2}', "upgrade mazesolve"),
    ],
    ids=["table", "foreign", "broken", "newer"],
)
def test_other_files_are_not_overwritten(mazesolve, tmp_path, name, text, cause):
    (tmp_path / name).write_text(text)
    result = mazesolve("balance", *SMALL_FLAGS, "--out", tmp_path)
    assert (result.exit_code, cause in result.stderr) == (2, True)
    assert [file.read_text() for file in tmp_path.iterdir()] == [text]


def test_a_damaged_chunk_is_done_again(tmp_path):
    games = balance("13/15/6", out=tmp_path, **SMALL).games()
    chunk = min(tmp_path.glob("chunks/*"))
    chunk.write_bytes(chunk.read_bytes()[:-40])
    with pytest.raises(FileError, match="missing or damaged"):
        load_study(tmp_path).summary()
    pd.testing.assert_frame_equal(balance("13/15/6", out=tmp_path, **SMALL).games(), games)


def test_a_file_that_the_user_put_in_a_study_is_left_alone(mazesolve, tmp_path):
    balance("13/15/6", out=tmp_path, **SMALL)
    (tmp_path / "report.html").write_text("my notes")
    result = mazesolve("balance", *SMALL_FLAGS, "--out", tmp_path)
    assert (result.exit_code, "not a table or report of this study" in result.stderr) == (2, True)
    assert (tmp_path / "report.html").read_text() == "my notes"


def test_a_study_of_format_1_still_opens(tmp_path):
    opened = load_study(shutil.copytree(FROZEN, tmp_path / "study"))
    expected = pd.read_csv(FROZEN / "summary.csv")
    kept = expected.filter(regex="(?<!_low)(?<!_high)$")  # intervals are cut to what is possible
    pd.testing.assert_frame_equal(opened.summary()[kept.columns], kept, check_dtype=False)
    assert set(opened.summary().columns) >= set(expected.columns)
    assert len(opened.games()) == expected.games.sum()


@pytest.mark.parametrize(
    ("flags", "cause"),
    [
        ("--deals 5 --seconds 9", "no number of deals"),
        ("--sweep --seconds 9", "no sweep"),
        ("--variant a:layout=7889", "not a layout"),
        ("--mix 13/15/6 --sweep", "either --mix"),
        ("--mix 13/15/7", "35 tiles"),
        ("--variant walk_past", "needs a name and a colon"),
        ("--variant a:walk_pst", 'in the variant "a": no rule set'),
        ("--variant a:walk_pst", 'did you mean "walk_past"'),
        ("--variant a:card=5", 'did you mean "cards"'),
        ("--variant a:6/5/5/5", "cards=6/5/5/5"),
        ("--variant a:mix=1/2/3", 'in the variant "a"'),
        ("--variant a:cards=5,cards=4", "repeated"),
        ("--variant a:cards=6/5/5/5 --players 2", "no game of this study has that many sides"),
        ("--variant a:cards=9/9/9", "27"),
        ("--variant a:slide_limit=2000", "raise the cap"),
        ("--variant a:bonus=0 --variant a:bonus=1", 'two variants have the name "a"'),
        ("--variant 12/16/6:bonus=0", "two variants have the name"),
        ("--variant short:cards=2 --baseline shrot", 'did you mean "short"'),
        ("--sweep --players 5", "choose from 1, 2, 3, 4, teams"),
        ("--sweep --target-success 80", "between 0 and 1"),
        ("--sweep --target-success nan", "between 0 and 1"),
        ("--sweep --target-bot best", "not in the study"),
        ("--sweep --turn-cap 1000000", "from 1 to 100,000"),
    ],
)
def test_bad_flags_are_named_before_a_folder_is_made(mazesolve, tmp_path, flags, cause):
    result = mazesolve("balance", *flags.split(), "--out", tmp_path / "study")
    assert (result.exit_code, cause in result.stderr) == (2, True)
    assert not (tmp_path / "study").exists()
