"""Variants, the races, and what the report makes of them."""

import json
import re
import shlex
from html import unescape

import numpy as np
import pandas as pd
import pytest

from mazesolve import deal, par
from mazesolve.game.layout import Layout
from mazesolve.game.tiles import Mix
from mazesolve.matches.games import play_games
from mazesolve_reports import balance, load_study, stats
from mazesolve_reports.studies.observations import ORDINALS
from mazesolve_reports.study import opening_of

HANDICAP = {"less": "cards=6/5/5/5", "twin": "", "stingy": "card_left=-300"}
FOUR = {"players": "4", "bots": "casual,greedy"}


@pytest.fixture(scope="module")
def study(tmp_path_factory):
    return balance(variants=HANDICAP, out=tmp_path_factory.mktemp("study"), deals=400, **FOUR)


def verdicts_of(study):
    return study.comparison().set_index(["variant", "mode", "players", "measure"]).sort_index()


def test_unequal_hands_follow_the_turn_order_whichever_corner_starts(study):
    games = study.games().query("variant == 'less' and mode == '4p' and rival == 'greedy'")
    rows = games[games.starts == "blue"]
    played = play_games(["greedy"] * 4, count=400, cards=(5, 5, 6, 5), first_seat=2)
    assert rows.slides.tolist() == played["slides"].tolist()
    alone = study.games().query("mode == 'solitaire'").groupby("variant").slides.sum()
    assert alone.nunique() == 1


def test_a_variant_is_the_plain_flags_with_its_own_settings(tmp_path):
    small = {"deals": 6, "players": "2", "bots": "greedy", "cards": 3}
    typed = ["x: walk_past, MIX = 13/15/6; cards: 4/2"]
    own = balance(variants=typed, baseline="x", rules="free_order", out=tmp_path / "a", **small)
    small |= {"cards": "4/2", "rules": "free_order,walk_past"}
    plain = balance("13/15/6", out=tmp_path / "b", **small)
    found, expected = (s.games().query("mode == '2p' and mix == '13/15/6'") for s in (own, plain))
    assert own.summary().variant.tolist() == ["x"]
    assert found.slides.tolist() == expected.slides.tolist()
    assert len(deal(cards=3).hand.cards) < own.summary().par_mean[0] < 7


def test_the_baseline_can_be_another_mix(tmp_path):
    small = {"deals": 5, "players": "1", "bots": "greedy"}
    usual = balance("13/15/6", out=tmp_path / "a", **small).figures()
    balance("12/16/6", baseline="13/15/6", out=tmp_path / "b", **small)
    turned = load_study(tmp_path / "b").figures()
    assert turned.variant.unique().tolist() == ["13/15/6", "12/16/6"]
    assert turned.difference.dropna().tolist() == pytest.approx((-usual.difference).dropna())


def test_the_races_are_those_of_the_games(study):
    games = np.concatenate([play_games(["greedy"] * 4, count=400, first_seat=s) for s in range(4)])
    behind = games["behind"] >= 2
    expected = {
        "4p_greedy_lead_changes": games["lead_changes"].mean(),
        "4p_greedy_comebacks": behind[np.arange(len(games)), games["winner"]].sum() / behind.sum(),
        "4p_greedy_idle_turns": games["idle"].mean(),
    }
    found = study.races().query("variant == '12/16/6'").set_index("figure").value
    assert found[list(expected)].to_dict() == pytest.approx(expected)


def test_the_levels_play_compiled_and_the_middle_one_speaks(tmp_path, monkeypatch):
    monkeypatch.delattr("mazesolve.matches.games.Referee")
    options = {"deals": 24, "players": "2", "bots": "level8,level1,level4,planner", "jobs": 2}
    study = balance(variants=["short: cards=2, walk_past"], cards=5, out=tmp_path, **options)
    assert study.headlines()[0]["note"].startswith("That is for level4")
    summary = study.summary()
    assert summary.unfinished_games.sum() == 0
    assert "2p_level1_vs_planner_wins" not in summary  # the better player might be either
    assert summary["2p_level8_vs_level4_wins"][0] > 0.5 < summary["2p_level4_vs_level1_wins"][0]


def test_the_findings_come_by_weight_with_one_figure_each(study):
    found = study.headlines()
    figures = study.figures().set_index(["variant", "figure"]).value
    first = figures["less", "4p_greedy_wins_first"]
    cut = 1 - figures["less", "4p_greedy_slides"] / figures["12/16/6", "4p_greedy_slides"]
    assert [one["sentence"] for one in found[:2]] == [
        f'With four players, "less" goes too far: the first to move wins {first:.0%} of the games.',
        f'With four players, "less" makes the game {cut:.0%} shorter.',
    ]
    assert len(found) <= 5
    assert {one["variant"] for one in found[:4]} == {"less", "12/16/6"}  # scores matter less
    for one in found:
        assert len(re.findall(r"\d[\d.,]*", one["sentence"].replace("12/16/6", ""))) == 1


def test_a_finding_says_when_it_depends_on_who_plays(study, tmp_path):
    assert "It holds whoever plays" in study.headlines()[1]["note"]
    corners = balance("4/28/2", out=tmp_path, deals=60, players="1", bots="greedy,planner")
    [length] = [one for one in corners.headlines() if "longer" in one["sentence"]]
    assert re.search(
        r"depends on who plays: \+\d{3}% for greedy and \+\d\d% for planner", length["note"]
    )


def test_a_finding_of_unfairness_agrees_with_the_table(tmp_path):
    few = balance(variants=["head start: cards=4/6/6/6"], out=tmp_path, deals=30, **FOUR)
    orders = few.comparison().query("variant == 'head start' and measure == 'turn_order'")
    assert orders.verdict.tolist() == ["unfair", "unfair"]
    [found] = [one for one in few.headlines() if "is not fair" in one["sentence"]]
    assert found["note"].endswith("It holds whoever plays.")


def test_a_share_that_goes_from_none_to_all_is_a_finding(tmp_path):
    options = {"deals": 30, "players": "2", "bots": "greedy", "rules": "bonus_under=5"}
    sure = balance(variants=["sure: bonus_under=900"], out=tmp_path, **options)
    assert re.search(
        r"raises games with the speed bonus .* a change of \+100.0 percentage points",
        sure.findings()["The variants"][-1],
    )


def test_a_limit_is_not_faulted_where_no_other_does_better(tmp_path):
    options = {"out": tmp_path, "deals": 300, "players": "1", "bots": "planner", "cards": 1}
    shares = balance("12/16/6", rules="slide_limit=4", **options).thresholds()
    under_3, under_4 = shares.set_index("threshold").value[[3, 4]]
    assert load_study(tmp_path, target_success=(under_3 + under_4) / 2).headlines() == []
    [found] = load_study(tmp_path, target_success=under_3 / 2).headlines()
    assert "too loose" in found["sentence"]


def test_the_deals_that_are_asked_for_settle_the_question(tmp_path):
    options = {"variants": ["shared: share_tiles"], "players": "2", "bots": "greedy"}
    few = verdicts_of(balance(out=tmp_path / "few", deals=60, **options))
    asked = few.loc["shared", "2p", "greedy"].loc[["turn_order", "wins_first"]]
    assert asked.verdict.tolist() == ["too few deals"] * 2
    enough = verdicts_of(
        balance(out=tmp_path / "more", deals=int(asked.deals_needed.max()), **options)
    )
    assert "too few deals" not in enough.loc["shared", "2p", "greedy"].verdict[asked.index].tolist()


def test_a_variant_that_equals_the_baseline_gives_no_finding(tmp_path):
    for seed in range(20):
        out = tmp_path / str(seed)
        twin = balance(variants=["twin: mix=12/16/6"], out=out, deals=3, seed=seed, **FOUR)
        assert twin.headlines() == []
        assert not twin.figures().from_reference.any()


def test_chance_alone_seldom_makes_a_finding(tmp_path):
    """The same game on other deals, so that every difference is luck."""
    options = {"deals": 40, "players": "2", "bots": "casual,greedy", "cards": 4}
    balance(variants=["other: win=1"], out=tmp_path, **options)
    pool = tmp_path / "pool"
    balance("12/16/6", out=pool, **options | {"deals": 40 * 20, "seed": 1})
    files = sorted(pool.glob("chunks/*"), key=lambda file: int(file.stem.split("_")[1]))
    saved = [dict(np.load(file)) for file in files]
    arrays = {name: np.concatenate([one[name] for one in saved]) for name in saved[0]}
    false = 0
    for trial in range(20):
        for file in tmp_path.glob("chunks/variant1_*"):
            first, size = map(int, file.stem.split("_")[1:])
            np.savez(file, **{name: a[40 * trial + first :][:size] for name, a in arrays.items()})
        found = load_study(tmp_path)
        assert found.figures().difference.abs().sum() > 0
        false += any(one["variant"] == "other" for one in found.headlines())
    assert false <= 1


def test_names_stay_text_and_the_report_gives_its_command(mazesolve, tmp_path):
    name = '=<b>$x^$, "五" it\'s'
    flags = ("--variant", f"{name}: cards=2/1", "--mix=13/15/6", "--baseline=13/15/6", "--cards=2")
    flags += ("--deals=30", "--players=2", "--bots=greedy", "--out", tmp_path)
    result = mazesolve("balance", *flags)
    assert result.exit_code == 0
    assert "too few to tell" in result.stdout
    assert max(map(len, result.stdout.splitlines()[:-1])) <= 80
    for table in ("summary.csv", "figures.csv", "races.csv", "deals.csv", "games.csv.gz"):
        assert pd.read_csv(tmp_path / table).variant.unique().tolist() == ["13/15/6", f"'{name}"]
    page = (tmp_path / "report.html").read_text(encoding="utf-8")
    assert "<b>$x" not in page + load_study(tmp_path)._repr_html_()
    assert page.index("<ol>") < page.index("<table>") < page.index("<details")

    command = shlex.split(unescape(re.search("<code>mazesolve (.*) DIR</code>", page)[1]))
    again = mazesolve(*command, tmp_path, "--json")
    assert json.loads(again.stdout)["headlines"] == load_study(tmp_path).headlines() != []


def test_every_seat_is_shown_and_compared(study):
    figures = study.figures().set_index(["variant", "figure"]).loc["less"]
    seats = figures.loc[[f"4p_greedy_wins_{nth}" for nth in ORDINALS]]
    assert seats.from_reference.tolist()[:2] == [-1, 1]
    line = opening_of(study).comparisons[0].lines[1]
    assert (line.group, line.variant) == ("4 players", "less")
    assert [entry.value for entry in line.entries] == ["no", *(f"{v:.0%}" for v in seats.value)]
    assert "4p_greedy_wins_fourth" in study.summary()


def test_named_variants_are_not_counted_or_ranked_as_mixes(tmp_path):
    mixes = [f"{12 - tees}/16/{6 + tees}" for tees in range(1, 6)]
    named = {"exact": "slide_limit=26", "short": "cards=3"}
    many = balance(mixes, variants=named, out=tmp_path, deals=20, players="1", bots="greedy")
    success = many.summary().set_index("variant").solitaire_greedy_success
    aimed = load_study(tmp_path, target_success=success["exact"])
    overview = aimed.findings()["The variants"]
    assert overview[0].startswith("Of the 5 other mixes")
    assert "exact" not in next(text for text in overview if text.startswith("Nearest"))


def test_new_tiles_and_a_layout_reach_the_games_the_pars_and_the_command(mazesolve, tmp_path):
    mix, layout = "9/13/5/3/4", "7+89/4<86/42+6/1223"
    options = {"deals": 4, "players": "2", "bots": "greedy", "cards": 2, "out": tmp_path}
    study = balance(mix, variants={"odd": f"mix={mix}, layout={layout}"}, **options)
    games = study.games().query("variant == 'odd' and mode == '2p' and starts == 'red'")
    game = {"mix": Mix.parse(mix), "layout": Layout.parse(layout), "cards": 2}
    assert games.slides.tolist() == play_games(["greedy"] * 2, count=4, **game)["slides"].tolist()
    pars = [par(deal(index=index, **game)).par for index in range(4)]
    assert study.deals().query("variant == 'odd'").par.tolist() == pars
    assert stats(deals=4, **game).par.tolist() == pars
    page = study.write().read_text(encoding="utf-8")
    command = shlex.split(unescape(re.search("<code>mazesolve (.*) DIR</code>", page)[1]))
    assert mazesolve(*command, tmp_path).exit_code == 0


@pytest.mark.parametrize("seed", range(4))
def test_no_interval_leaves_what_is_possible(tmp_path, seed):
    options = {"deals": 2, "seed": seed, "bots": "greedy", "cards": 3, "turn_cap": 90}
    rows = balance("6/26/2", out=tmp_path, players="2", **options).figures().set_index("figure")
    possible = {
        "par": (4, np.inf),
        "solitaire_greedy_slides": (4, 90),
        "solitaire_greedy_score": (0, 2600),
        "solitaire_greedy_limit": (5, np.inf),
        "2p_greedy_slides": (7, 90),
        "2p_greedy_penalty": (-300, 0),
    }
    for name, (least, most) in possible.items():
        own = rows.loc[name]
        assert ((least <= own.low) & (own.low <= own.value) & (own.high <= most)).all()
        assert not (own[["difference_low", "difference_high"]].abs() > most - least).any(axis=None)
    assert not (rows.low[~rows.index.str.endswith("penalty")] < 0).any()


def test_deals_that_cannot_be_finished_are_said_to_be_so_and_have_no_par(tmp_path):
    game = {"layout": "7^89/4486/4266/1223", "cards": 6, "deals": 12}  # c1 is sealed
    study = balance(out=tmp_path, players="1", bots="greedy", turn_cap=40, **game)
    pars = stats(**game).par
    assert 0 < pars.isna().sum() < 12
    assert study.deals().par.equals(pars)
    assert study.summary().par_mean[0] == pars.mean()
    assert f"{pars.isna().sum()} of 12 deals of 12/16/6 cannot be" in opening_of(study).doubts[0]
