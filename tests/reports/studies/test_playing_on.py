"""A study without a number of deals, which plays on until its main questions are settled."""

import json
import shutil

import pandas as pd
import pytest

from mazesolve.intervals import Tally, anytime_risk
from mazesolve_reports import balance, load_study, study
from mazesolve_reports.studies import playing
from mazesolve_reports.studies.design import FIRST_ROUND
from mazesolve_reports.study import opening_of

QUICK = {"players": "3,4", "bots": "greedy,planner", "cards": 2}


@pytest.fixture(scope="module")
def out(tmp_path_factory):
    return tmp_path_factory.mktemp("settled")


@pytest.fixture(scope="module")
def settled(out):
    return balance(out=out, **QUICK)


def test_it_ends_with_every_seat_known_and_spends_games_only_on_that(settled):
    figures = settled.figures().set_index("figure")
    seats = figures.filter(regex="greedy_wins_(first|second|third|fourth)", axis=0)
    seats = seats[~seats.index.str.contains("_vs_")]
    assert len(seats) == 7
    assert (seats.high - seats.low).max() <= 0.06
    orders = settled.comparison().query("measure == 'turn_order' and players == 'greedy'")
    assert set(orders.verdict) <= {"fair", "unfair"}
    assert opening_of(settled).doubts == []
    assert figures.deals["3p_planner_slides"] == FIRST_ROUND < figures.deals["3p_greedy_slides"]
    assert len(settled.games()) == settled.summary().games.sum()


def test_only_what_could_go_on_has_the_wider_interval(settled):
    figures, games = settled.figures().set_index("figure"), settled.games()
    for bot in ("greedy", "planner"):
        rows = games.query(f"mode == '3p' and bot == rival == '{bot}'")
        tally = Tally.of(rows.groupby("index").slides.sum(), 3)
        risk = anytime_risk(0.05, tally.deals) if bot == "greedy" else 0.05
        found = figures.loc[f"3p_{bot}_slides", ["value", "low", "high", "n"]]
        assert found.tolist() == pytest.approx(tally.mean(risk=risk))


def test_time_stops_it_and_the_same_command_goes_on_to_the_same_end(settled, tmp_path, monkeypatch):
    stopped = balance(out=tmp_path, seconds=0, **QUICK)
    assert 0 < stopped.summary().deals[0] < FIRST_ROUND
    assert "The study is unfinished" in opening_of(stopped).doubts[0]
    with monkeypatch.context() as patch:  # a clock that runs out in the middle of the second round
        patch.setattr(playing, "monotonic", iter(range(1000)).__next__)
        stopped = balance(out=tmp_path, seconds=11, **QUICK)
    assert FIRST_ROUND < stopped.summary().deals[0] < 2 * FIRST_ROUND
    assert "The same command plays on" in opening_of(stopped).doubts[-1]
    resumed = balance(out=tmp_path, jobs=2, **QUICK)
    pd.testing.assert_frame_equal(resumed.figures(), settled.figures())


def test_another_main_bot_has_its_own_questions_settled(settled, out, tmp_path):
    folder = shutil.copytree(out, tmp_path / "study")
    assert opening_of(load_study(folder, target_bot="planner")).doubts
    assert not opening_of(balance(out=folder, target_bot="planner", **QUICK)).doubts


def test_what_is_known_comes_before_what_is_not(tmp_path):
    few = balance(out=tmp_path, deals=50, players="2", bots="greedy")
    first = few.figures().set_index("figure").loc["2p_greedy_wins_first"]
    known = f"the first to move wins {100 * first.low:.0f} to {first.high:.0%}."
    assert opening_of(few).doubts[0].startswith(f"With two players, for greedy, {known} 50 deals")


@pytest.mark.parametrize(
    ("flags", "expected"),
    [((), (1, ["level2", "level4", "level7"], True)), (("--sweep",), (630, ["level4"], False))],
)
def test_the_defaults_are_people_and_the_printed_game(
    mazesolve, tmp_path, monkeypatch, flags, expected
):
    monkeypatch.setattr(study, "play", lambda *_: None)
    mazesolve("balance", *flags, "--out", tmp_path)
    stored = json.loads((tmp_path / "manifest.json").read_text())["settings"]
    assert (len(stored["variants"]), stored["bots"], stored["plays_on"]) == expected
    assert stored["variants"][0]["mix"] == "12/16/6"
