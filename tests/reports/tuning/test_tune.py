"""The search for settings, judged by studies of its answers on other deals."""

import json
import re
import shlex
from html import unescape
from random import Random

import pandas as pd
import pytest

from mazesolve_reports import balance, tune
from mazesolve_reports.studies.variants import PRINTED_GAME, parse_variant, turned
from mazesolve_reports.tuning import changes


def measured(settings, figure, tmp_path, **options):
    study = balance(
        variants={"x": settings}, baseline="x", out=tmp_path / "check", seed=77, **options
    )
    return study.figures().set_index("figure").value[figure]


def test_the_answer_meets_the_goal_in_the_study_that_it_suggests(mazesolve, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    flags = ("--goal", "4p_greedy_slides=50", "--vary", "mix", "--out", "search", "--json")
    answer = json.loads(mazesolve("tune", *flags).stdout)
    gaps = [abs(one["figures"]["4p_greedy_slides"] - 50) for one in answer["best"]]
    assert answer["met"]
    assert gaps == sorted(gaps)
    monkeypatch.setattr("mazesolve_reports.report.page.page", lambda *_: "")
    assert mazesolve(*shlex.split(answer["command"])[1:]).exit_code == 0
    summary = pd.read_csv("tuned-study/summary.csv").set_index("variant")
    assert summary["4p_greedy_slides"]["tuned"] == pytest.approx(50, abs=3)

    tried = pd.read_csv("search/tried.csv")
    is_far = (tried["4p_greedy_slides"] - 50).abs() > 15
    assert tried.deals[is_far].median() < tried.deals.max() / 10
    page = (tmp_path / "search/report.html").read_text(encoding="utf-8")
    assert "data:image/svg+xml" in page
    own = shlex.split(unescape(re.search("<code>mazesolve (tune.*) DIR</code>", page)[1]))
    assert json.loads(mazesolve(*own, "search", "--json").stdout) == answer


def test_finalists_are_measured_on_deals_that_the_search_did_not_see(tmp_path):
    tuned = tune("2p_greedy_slides=20", vary="cards", out=tmp_path, deals=100)
    seen, best = tuned.tried().deals.max(), tuned.best[0]
    study = balance(
        variants={"x": best["settings"]},
        baseline="x",
        out=tmp_path / "all",
        deals=int(seen) + best["deals"],
        players="2",
        bots="greedy",
    )
    unseen = study.games().query(f"mode == '2p' and index >= {seen}")
    assert best["figures"] == pytest.approx({"2p_greedy_slides": unseen.slides.mean()})


def test_two_goals_are_met_by_the_settings_that_move_each(tmp_path):
    goals = {"solitaire_greedy_success": "30%", "2p_greedy_bonus": "0.5+-0.05"}
    tuned = tune(goals, vary="slide_limit,bonus_under", out=tmp_path / "search", deals=500)
    study = balance(out=tmp_path / "study", deals=1000, players="2", bots="greedy", seed=5)
    shares = study.thresholds().set_index(["mode", "threshold"]).value
    rules = parse_variant(f"x: {tuned.best[0]['settings']}", PRINTED_GAME).rules
    assert abs(rules.slide_limit - (shares["solitaire"] - 0.3).abs().idxmin()) <= 1
    assert abs(rules.scoring.bonus_under - (shares["2p"] - 0.5).abs().idxmin()) <= 1
    assert tuned.write().exists()


def test_settings_that_must_move_together_are_found(tmp_path):
    """A shorter duel makes solitaire easier, unless the slide limit falls with it."""
    goals = ["2p_greedy_slides=30+-1.5", "solitaire_greedy_success=50%+-5"]
    tuned = tune(goals, vary="mix,cards,slide_limit", out=tmp_path, deals=400)
    assert tuned.to_dict()["met"]


def test_unequal_hands_are_tried_only_for_a_goal_about_the_turn_order(tmp_path):
    lead = tune("2p_planner_wins_first=0.8", vary="cards", out=tmp_path / "a", deals=200)
    found = measured(
        lead.best[0]["settings"],
        "2p_planner_wins_first",
        tmp_path,
        deals=300,
        players="2",
        bots="planner",
    )
    assert found == pytest.approx(0.8, abs=0.07)
    length = tune("2p_planner_slides=15", vary="cards", out=tmp_path / "b", deals=50)
    assert not length.tried().settings.str.contains(r"cards=\d+/").any()


def test_a_goal_that_is_out_of_reach_is_said_to_be(mazesolve, tmp_path):
    flags = ("--goal=2p_planner_slides=5", "--vary=mix,bonus_under", "--deals=100")
    text = " ".join(mazesolve("tune", *flags, "--out", tmp_path).stdout.split())
    assert text.startswith("The goal is out of reach by varying mix and bonus_under,")
    assert int(re.search(r"The nearest is mix=\d+/\d+/(\d+)\.", text)[1]) >= 28
    assert "No goal depends on bonus_under" in text


def test_a_search_resumes_and_does_not_depend_on_the_workers(tmp_path):
    options = {"goals": "par=4.5", "vary": "layout,mix", "cards": 3, "deals": 8}
    whole = tune(out=tmp_path, **options)
    files = sorted(tmp_path.glob("chunks/*"))
    for file in files[::3]:
        file.unlink()
    kept = {file: file.stat().st_mtime_ns for file in tmp_path.glob("chunks/*")}
    assert tune(out=tmp_path, jobs=2, **options).to_dict() == whole.to_dict()
    assert sorted(tmp_path.glob("chunks/*")) == files
    assert kept == {file: file.stat().st_mtime_ns for file in kept}


@pytest.mark.parametrize("mix", ["12/16/6", "9/13/5/3/4"])
def test_every_change_is_a_game_that_a_variant_can_name(tmp_path, mix):
    goals = ["3p_greedy_wins_third=0.3", "solitaire_greedy_success=1"]
    wish = tune(goals, vary="bonus_under", mix=mix, out=tmp_path, deals=2)._found.wish
    variant, random = wish.start, Random(0)
    for _ in range(500):
        setting = random.choice(changes.SETTINGS)
        variant = changes.changed(wish, variant, setting, random.random(), random)
        named = parse_variant(f"x: {changes.settings_text(variant)}", PRINTED_GAME)
        assert named._replace(given_name="") == variant
        assert turned(variant.layout) == variant.layout
        assert not variant.layout.sealed
        assert mix != "12/16/6" or variant.mix.crossings == variant.mix.dead_ends == 0


@pytest.mark.parametrize(
    ("flags", "cause"),
    [
        ("--goal 60 --vary mix", "write FIGURE=VALUE"),
        ("--goal par=nan --vary mix", "write FIGURE=VALUE"),
        ("--goal 4p_level4_slide=60 --vary mix", 'did you mean "4p_level4_slides"'),
        ("--goal 2p_level2_vs_level5_wins=0.5 --vary mix", "the stronger bot comes first"),
        ("--goal 2p_level4_wins_first=50 --vary mix", "0.6 or 60%"),
        ("--goal par=14+-0 --vary mix", "the margin is 0"),
        ("--goal par=14 --goal par=13 --vary mix", "two goals name par"),
        ("--goal par=14 --vary hands", "choose from mix, cards"),
    ],
)
def test_bad_flags_are_named_before_a_folder_is_made(mazesolve, tmp_path, flags, cause):
    result = mazesolve("tune", *flags.split(), "--out", tmp_path / "search")
    assert (result.exit_code, cause in result.stderr) == (2, True)
    assert not (tmp_path / "search").exists()


def test_the_printed_game_is_not_named_as_a_mix_when_the_cards_vary(tmp_path):
    tuned = tune("2p_greedy_slides=1000", vary="cards", deals=10, out=tmp_path)
    answer = tuned.answer()
    assert answer.verdict.endswith("The nearest is the printed game.")
    assert answer.rows[-1][:2] == ["Start", "the printed game"]
    assert tuned.best[0]["settings"] == "mix=12/16/6"  # which --variant takes
