import json
from pathlib import Path

import networkx as nx
import pandas as pd
import pytest

import mazesolve as library
from mazesolve.matches.bots import make_bot
from mazesolve_reports import stats
from referee import built

DATA = Path(__file__).parents[2] / "data"


def summary_of(result):
    return json.loads(result.stdout.splitlines()[-1])


def test_a_row_is_the_deal_that_its_index_prints(mazesolve):
    row = stats(deals=2503, seed=5, mix="10/20/4", cards=7).iloc[2502]
    printed = mazesolve("deal", "--seed", 5, "--index", 2502, "--mix", "10/20/4", "--cards", 7)
    assert (row["index"], row["par"]) == (2502, library.par(library.loads(printed.stdout)).par)


def test_the_summary_agrees_with_the_rows(mazesolve, tmp_path):
    path = tmp_path / "rows.csv"
    flags = ("--deals", 2700, "--measure", "par", "--bots", "greedy", "--csv", path, "--json")
    found, rows = summary_of(mazesolve("stats", *flags)), pd.read_csv(path)
    assert found["deals"] == len(rows) == 2700
    assert found["par"]["counts"] == {str(par): n for par, n in rows.par.value_counts().items()}
    assert found["par"]["mean"] == pytest.approx(rows.par.mean())
    assert found["par"]["high"] == pytest.approx(rows.par.mean() + 1.961 * rows.par.sem(), abs=1e-4)
    assert found["par"]["highest"] == {"value": rows.par.max(), "index": rows.par.idxmax()}
    assert found["par"]["unproven"] == 0
    assert found["bots"]["greedy"]["under_limit"]["share"] == (rows.greedy_slides < 30).mean()
    assert rows.greedy_score.tolist() == (100 * (30 - rows.greedy_slides).clip(0)).tolist()
    frame = stats(deals=2700, bots="greedy")
    pd.testing.assert_frame_equal(frame, rows, check_dtype=False)


def test_unproven_pars_and_unfinished_games_stay_in(mazesolve):
    flags = ("--deals", 50, "--mix", "0/34/0", "--nodes", 30, "--bots", "casual", "--turn-cap", 29)
    found = summary_of(mazesolve("stats", *flags, "--json"))
    assert found["par"]["unproven"] > 40
    assert sum(found["par"]["counts"].values()) == found["par"]["n"] == 50
    assert (
        found["bots"]["casual"]["unfinished"] == found["bots"]["casual"]["slides"]["counts"]["29"]
    )
    text = mazesolve("stats", *flags).stdout
    assert "Par: mean at least" in text
    assert f"{found['par']['unproven']} unproven" in text
    assert "50 unfinished" in text


@pytest.mark.parametrize("rules", ["maze-puzzle", "free_order=true,return_home=false"])
def test_printed_deals_measure_as_dealt_ones_do(mazesolve, tmp_path, rules):
    path = tmp_path / "deals.yaml"
    path.write_bytes(mazesolve("deal", "--count", 12, "--cards", 3, "--rules", rules).stdout_bytes)
    dealt = stats(deals=12, cards=3, rules=rules, measures="all").drop(columns="seed")
    pd.testing.assert_frame_equal(stats(path, measures="all")[dealt.columns], dealt)


def test_the_first_relic_is_one_turn_away_when_a_legal_move_takes_it():
    turns = stats(deals=8, measures="first-relic").first_relic
    deals = [library.deal(index=index) for index in range(8)]
    at_once = [any(d.play(move).hand.collected for move in d.legal_moves()) for d in deals]
    assert (turns == 1).tolist() == at_once
    assert len(set(at_once)) == 2


def test_a_bot_takes_the_slides_that_its_row_says():
    position, bot = library.deal(seed=2, index=1), make_bot("greedy", seed=2, game=1)
    while not position.is_over:
        position = position.play(bot(position.seen_by(0)))
    row = stats(deals=2, seed=2, measures="bots", bots="greedy").iloc[1]
    assert (row.greedy_slides, row.greedy_score) == (position.slides_made, position.scores()["red"])


def test_the_structure_of_a_known_maze():
    # With east-west straights each row is one corridor, but a fixed T cuts rows 3 and 5 in two.
    row = stats(built(), measures="structure").iloc[0]
    assert (row.components, row.largest_region, row.dead_ends, row.loops) == (9, 7, 18, 0)


def test_loops_are_those_of_a_cycle_basis():
    deals = [library.deal(index=index, mix="4/10/20") for index in range(5)]
    loops = [len(nx.cycle_basis(deal.board.corridors())) for deal in deals]
    assert stats(deals, measures="structure").loops.tolist() == loops
    assert max(loops) > 1


def test_a_position_that_has_no_par_is_an_error_among_the_answers(mazesolve):
    files = (DATA / "four-players.yaml", DATA / "solitaire-deals.yaml", "missing.yaml")
    result = mazesolve("stats", *files, "--jobs", 1, "--json")
    *errors, found = map(json.loads, result.stdout.splitlines())
    assert {error["error"]["file"] for error in errors} == {str(files[0]), "missing.yaml"}
    assert found["deals"] == len(list(library.load_all(files[1])))
    assert result.exit_code == 2
    with pytest.raises(library.FileError, match="par is for one player"):
        stats(files[0])


def test_the_table_can_go_into_the_new_folder_of_its_run(mazesolve, tmp_path):
    out = tmp_path / "run"
    assert mazesolve("stats", "--deals", 5, "--out", out, "--csv", out / "rows.csv").exit_code == 0
    assert pd.read_csv(out / "rows.csv").par.tolist() == stats(deals=5).par.tolist()


def test_a_run_without_rows_leaves_the_old_table(mazesolve, tmp_path):
    (tmp_path / "rows.csv").write_text("earlier")
    result = mazesolve("stats", "missing.yaml", "--jobs", 1, "--csv", tmp_path / "rows.csv")
    assert (result.exit_code, (tmp_path / "rows.csv").read_text()) == (2, "earlier")


@pytest.mark.parametrize("title", ["=1+1", "+1", "-1", "@SUM(A1)", " =1"])
def test_a_title_like_a_formula_stays_text(mazesolve, tmp_path, title):
    text = f"title: {json.dumps(title + ', x')}\n{library.dumps(library.deal())}"
    mazesolve("stats", "-", "--jobs", 1, "--csv", tmp_path / "rows.csv", stdin=text)
    (cell,) = pd.read_csv(tmp_path / "rows.csv").title
    assert cell[0] == "'"
    assert cell.endswith(title.strip() + ", x")


def test_the_text_fits_a_plain_terminal_and_names_the_outlier(mazesolve, monkeypatch):
    monkeypatch.setenv("TERM", "dumb")
    text = mazesolve("stats", "--deals", 60, "--measure", "all", "--cards", 4).stdout
    assert text.isascii()
    assert max(map(len, text.splitlines())) <= 80
    bars = [
        line.split() for line in text.splitlines() if "%" in line and line[2:].lstrip()[0].isdigit()
    ]
    assert sum(int(bar[1]) for bar in bars) == 60 * text.count("Highest")
    highest, command = text.partition("Highest, ")[2].partition("\n")[0].split(": mazesolve ")
    assert library.par(library.loads(mazesolve(*command.split()).stdout)).par == int(highest)


@pytest.mark.parametrize(
    ("flags", "cause"),
    [
        ("--measure pra", 'did you mean "par"'),
        ("--bots clever", 'no bot "clever"'),
        ("--deals 99999999999999999999", "deals must be from 1 to"),
        ("--bots greedy --turn-cap 10", "slide limit of 30"),
        ("game.yaml --deals 5", "--deals is for seeded deals"),
        ("game.yaml --csv ./game.yaml", "a file that is to be read"),
        ("--csv nowhere/rows.csv", "its folder does not exist"),
        ("--scheduler=", "address is empty"),
    ],
)
def test_bad_flags_are_named(mazesolve, flags, cause):
    result = mazesolve("stats", *flags.split())
    assert (result.exit_code, result.stdout) == (2, "")
    assert cause in result.stderr
