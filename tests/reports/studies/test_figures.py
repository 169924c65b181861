"""The figures of a study, worked out again from its raw rows and from the readable rules."""

import math

import numpy as np
import pytest

from mazesolve import deal, heatmap, par
from mazesolve.game.scoring import turns_taken
from mazesolve.game.squares import SQUARES
from mazesolve.intervals import Tally, student_factor
from mazesolve.matches.bots import make_bot
from mazesolve_reports import balance, load_study

DEALS, SEED, OTHER = 64, 3, "6/26/2"
SIMPLE = "casual,greedy,planner"
RULES = "slide_limit=26,bonus_under=12,card_left=-70,unused_slide=30"


@pytest.fixture(scope="module")
def study(tmp_path_factory):
    out = tmp_path_factory.mktemp("study")
    return balance(
        OTHER, out=out, deals=DEALS, seed=SEED, rules=RULES, turn_cap=150, nodes=2000, bots=SIMPLE
    )


@pytest.fixture(scope="module")
def figures(study):
    return study.figures().set_index(["mix", "figure"]).sort_index()


@pytest.fixture(scope="module")
def games(study):
    return study.games()


def played(games, mode, bot, rival=None, mix=OTHER):
    chosen = (games.mix == mix) & (games["mode"] == mode)
    return games[chosen & (games.bot == bot) & (games.rival == (rival or bot))]


def test_every_side_starts_once_and_the_stronger_bot_takes_every_side(games):
    assert len(games) == 2 * DEALS * (3 + 11 * 3 + 11 * 2)
    equals, unequal = played(games, "3p", "greedy"), played(games, "teams", "planner", "greedy")
    assert equals.starts.tolist() == ["red", "yellow", "blue"] * DEALS
    assert unequal.bot_plays.tolist() == ["red+blue", "yellow+green"] * DEALS


@pytest.mark.parametrize(("mode", "bots"), [("3p", "gpg"), ("teams", "gpgp")])
def test_a_row_replays_under_the_readable_rules(games, mode, bots):
    row = played(games, mode, "planner", "greedy").query("index == 5").iloc[1]
    names = [{"g": "greedy", "p": "planner"}[letter] for letter in bots]
    position = deal(seed=SEED, index=5, players=len(bots), teams=mode == "teams", mix=OTHER)
    while not position.is_over:
        bot = make_bot(names[position.to_move], seed=SEED, game=5)
        position = position.play(bot(position.seen_by(position.to_move)))
    assert position.winner in row.winner.split("+")
    assert (row.slides, row.winner_turns) == (
        position.slides_made,
        turns_taken(position, position.finished_by),
    )
    assert [row.cards_left_1, row.cards_left_2] == [hand.left for hand in position.hands[:2]]


def test_the_solitaire_figures(games, figures):
    rows = played(games, "solitaire", "greedy")
    expected = {
        "slides": rows.slides.mean(),
        "success": (rows.slides < 26).mean(),
        "score": 30 * (26 - rows.slides).clip(0).mean(),
        "unfinished": (rows.winner == "").mean(),
        "limit": sorted(rows.slides)[DEALS // 2 - 1] + 1,
    }
    found = {name: figures.value[OTHER, f"solitaire_greedy_{name}"] for name in expected}
    assert found == pytest.approx(expected)


def test_the_figures_among_rivals(games, figures):
    rows = played(games, "3p", "casual")
    done = rows[rows.winner != ""]
    after = {"red": "yellow", "yellow": "blue", "blue": "red"}
    expected = {
        "wins_first": (done.winner == done.starts).mean(),
        "wins_second": (done.winner == done.starts.map(after)).mean(),
        "wins_blue": (done.winner == "blue").mean(),
        "slides": rows.slides.mean(),
        "penalty": -70 * (done.cards_left_1 + done.cards_left_2 + done.cards_left_3).mean() / 2,
        "idle": rows.idle_turns.sum() / rows.slides.sum(),
        "unfinished": 1 - len(done) / len(rows),
    }
    assert 0 < len(done) < len(rows)
    found = {name: figures.value[OTHER, f"3p_casual_{name}"] for name in expected}
    assert found == pytest.approx(expected)
    skill = played(games, "4p", "planner", "greedy").query("winner != ''")
    assert (
        figures.value[OTHER, "4p_planner_vs_greedy_wins"]
        == (skill.winner == skill.bot_plays).mean()
    )


def test_the_bonus_at_each_threshold_counts_a_deal_as_one_cluster(study, games, figures):
    rows = played(games, "4p", "greedy")
    curve = study.thresholds().query(f"mix == '{OTHER}' and mode == '4p' and bot == 'greedy'")
    assert curve.threshold.tolist() == list(range(1, rows.winner_turns.max() + 2))
    for point in curve.itertuples():
        earned = (rows.winner_turns.fillna(999) < point.threshold).groupby(rows["index"]).sum()
        assert (point.value, point.low, point.high, point.n) == Tally.of(earned, 4).share()
    assert figures.value[OTHER, "4p_greedy_bonus"] == curve.value.iloc[12 - 1] > 0


def test_a_change_is_paired_and_allows_for_every_comparison(games, figures):
    own, reference = (
        played(games, "2p", "greedy", mix=mix).groupby("index").slides.mean()
        for mix in (OTHER, "12/16/6")
    )
    judged = figures.index.get_level_values("figure").str.contains("_success|_bonus")
    comparisons = (figures.difference.notna().sum(), figures.fair.notna().sum(), judged.sum())
    reach = student_factor(0.05 / sum(comparisons), DEALS - 1) * (own - reference).sem()
    found = figures.loc[OTHER, "2p_greedy_slides"]
    assert found.difference == pytest.approx((own - reference).mean())
    assert found.difference_high - found.difference == pytest.approx(reach, rel=1e-4)
    assert found.from_reference == 1


def test_nothing_is_claimed_beyond_its_interval(figures):
    supported = (figures.difference_low > 0).astype(int) - (figures.difference_high < 0)
    assert figures.from_reference.tolist() == supported.tolist()
    outside = (figures.low > figures.fair).astype(int) - (figures.high < figures.fair)
    claimed = figures.from_fair != 0
    assert (figures.from_fair == outside)[claimed].all()
    assert (outside != 0).sum() > claimed.sum() > 0  # a plain 95% test would have claimed more


def test_unproven_pars_count_at_their_bound_and_open_the_interval(study, figures):
    rows = study.deals().query(f"mix == '{OTHER}'")
    found, unproven = figures.loc[OTHER, "par"], rows[~rows.par_proven]
    assert found.unproven == len(unproven) == rows.par.isna().sum() > 0
    assert (found.n, found.value) == (DEALS, rows.par_lower_bound.mean())
    assert found.difference_high == math.inf
    first = unproven.iloc[0]
    assert par(deal(seed=SEED, index=int(first["index"]), mix=OTHER)).par >= first.par_lower_bound
    assert study.summary().par_unproven.tolist() == [
        figures.unproven["12/16/6", "par"],
        len(unproven),
    ]


def test_reach_is_the_mean_heatmap_over_all_starts(study):
    position = deal(seed=SEED, index=0)
    maps = [heatmap(position.with_pawn(0, square)).to_dict() for square in SQUARES]
    row = study.deals().iloc[0]
    assert row.reach_owl == pytest.approx(np.mean([m["relics"]["owl"] for m in maps]), abs=1e-3)
    assert row.reach_yellow == pytest.approx(np.mean([m["turns"][0][6] for m in maps]), abs=1e-3)


def test_the_findings_say_what_the_data_show(study, figures):
    findings = {topic.split(",")[0]: " ".join(text) for topic, text in study.findings().items()}
    differing = (figures.from_reference != 0).sum()
    assert f"{OTHER} differs from 12/16/6 in {differing} of" in findings["The mixes"]
    assert "too tight for casual; too loose for planner" in findings["Solitaire and its limit"]
    assert "more often with 4 players than with 2 players" in findings["The speed bonus"]
    assert "No corner is shown" in findings["Corners"]
    limit = figures.value[OTHER, "solitaire_greedy_limit"]
    assert (
        f"lowest limit at which greedy wins 50% of games is {limit:.0f} (" in findings["The mixes"]
    )
    bonus = 100 * figures.value[OTHER, "4p_greedy_bonus"]
    assert (
        f"lowers games with the speed bonus (greedy, 4 players) to {bonus:.1f}%"
        in findings["The mixes"]
    )
    assert "33.3% with 3 players, 25% with 4 players" in findings["Skill against luck"]
    assert f"rests on {DEALS} deals a mix" in findings["What is uncertain"]
    for doubt in ("ran out of nodes", "cap of 150 slides", "the genie, ghost, fairy and gnome"):
        assert doubt in findings["What is uncertain"]


def test_the_summary_has_the_values_of_the_figures(study, figures):
    summary = study.summary().set_index("mix")
    assert summary.index.tolist() == ["12/16/6", OTHER]
    for name in ("solitaire_greedy_limit", "teams_casual_idle", "reach_homes"):
        found = summary.loc[OTHER, [name, f"{name}_low", f"{name}_high"]]
        assert found.tolist() == figures.loc[(OTHER, name), ["value", "low", "high"]].tolist()
    assert summary.differences.tolist() == [0, (figures.from_reference != 0).sum()]


@pytest.mark.parametrize(("players", "is_the_bots"), [("2", True), ("3", False)])
def test_a_corner_that_symmetry_makes_fair_is_put_down_to_the_bot(tmp_path, players, is_the_bots):
    balance(out=tmp_path, deals=30, players=players, bots="greedy")
    for file in tmp_path.glob("chunks/*"):
        with np.load(file) as saved:
            arrays = dict(saved)
        arrays[f"{players}p_greedy"]["winner"] = 0
        np.savez(file, **arrays)
    text = " ".join(load_study(tmp_path).findings()["Corners, on 12/16/6"])
    assert "red wins more than its share: 100.0%" in text
    assert ("the bot's habits" in text) == is_the_bots


def test_one_deal_supports_no_claim(tmp_path):
    study = balance("34/0/0", out=tmp_path, deals=1, players="2", bots=SIMPLE)
    assert not study.figures()[["from_fair", "from_reference"]].any(axis=None)
    assert "is not shown to differ" in study.findings()["The mixes"][0]


def test_the_first_player_is_found_out_where_every_turn_collects(tmp_path):
    study = balance("0/0/34", out=tmp_path, deals=30, players="2", bots="planner")
    found = study.figures().set_index(["mix", "figure"]).from_fair["0/0/34"]
    assert found[["2p_planner_wins_first", "2p_planner_wins_second"]].tolist() == [1, -1]
    assert found["2p_planner_wins_red"] == 0


def test_best_is_denied_each_tactic(tmp_path):
    study = balance(
        "12/16/6", out=tmp_path, deals=2, players="2", bots="best", cards=2, bot_nodes=300
    )
    assert set(zip(study.games()["mode"], study.games().denied, strict=True)) == {
        *(("solitaire", denied) for denied in ("", "wrap")),
        *(("2p", denied) for denied in ("", "wrap", "block")),
    }
    assert len(study.findings()["Wrapping and blocking, on 12/16/6"]) == 3
    assert "best without blocking: wins" in study.write().read_text()
