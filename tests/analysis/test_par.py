import json
import re
from dataclasses import replace

import pytest

import mazesolve as library
from mazesolve import MazeError, deal, dumps, par
from mazesolve.budget import Interrupted
from mazesolve.engines import shortest
from mazesolve.engines.plan import Plan
from mazesolve.engines.shortest import ExactSearch
from mazesolve.game.rules import Conditions, Rules
from mazesolve.game.squares import parse_arrows
from referee import DATA, built, midgame, replay, replay_alone

HARD = deal(seed=1, index=4, mix="0/34/0", cards=24)


@pytest.mark.kernel
def test_the_fifty_published_pars():
    deals = list(library.load_all(DATA / "solitaire-deals.yaml"))
    assert len(deals) == 50
    for position in deals:
        answer = par(position)
        assert (answer.par, answer.proven) == (int(re.findall(r"\d+", position.title)[0]), True)
        assert replay(position, answer.line).scores() == {"red": answer.score}


@pytest.mark.kernel
@pytest.mark.parametrize("cards", [1, 24])
@pytest.mark.parametrize("free_order", [False, True])
def test_mid_game_counts_from_here_and_scores_the_whole_game(cards, free_order):
    position = midgame(2, turns=10, cards=cards, rules=Rules(free_order=free_order))
    answer = par(position)
    end = replay(position, answer.line)
    assert (answer.proven, end.is_over, end.slides_made) == (True, True, answer.total_slides)
    assert (answer.score, answer.within_limit) == (end.scores()["red"], cards == 1)
    assert (par(end).par, par(end).line) == (0, ())


@pytest.mark.kernel
def test_out_of_budget_there_is_a_line_and_a_bound_and_both_repeat():
    answer = par(HARD, nodes=500)
    assert (answer.proven, answer.impossible, answer.nodes) == (False, False, 500)
    assert 25 <= answer.lower_bound < answer.par
    assert replay(HARD, answer.line).is_over
    assert par(HARD, nodes=500).line == answer.line


def test_ctrl_c_prints_the_best_so_far(mazesolve, monkeypatch):
    run = ExactSearch.run

    def interrupted(search, nodes):
        if search.nodes >= shortest.SLICE:
            raise KeyboardInterrupt
        run(search, nodes)

    monkeypatch.setattr(ExactSearch, "run", interrupted)
    with pytest.raises(Interrupted):
        par(HARD)
    result = mazesolve("par", "-", "--json", stdin=dumps(HARD))
    answer = json.loads(result.stdout)
    assert (result.exit_code, answer["proven"]) == (130, False)
    assert replay(HARD, answer["line"]).is_over


@pytest.mark.kernel
def test_side_conditions_are_kept_and_never_shorten_par():
    position = deal(seed=8)
    answer = par(position, without_arrows="b1,g4,d7", no_wrap=True)
    conditions = Conditions(without_arrows=parse_arrows("b1 g4 d7"), no_wrap=True)
    assert replay_alone(position, answer.line, conditions).is_over
    assert answer.par >= par(position).par


@pytest.mark.kernel
def test_a_goal_that_nothing_can_connect_to_is_impossible():
    walled_home = built("3...... " + "." * 42, pawns="c1", cards=[["gold"]])
    answer = par(walled_home, nodes=100)
    assert (answer.impossible, answer.par, answer.proven) == (True, None, False)
    assert answer.within_limit is False
    one_lane = "b1 b7 d1 d7 f1 f7 a2 g2 a4 g4"
    assert par(built(cards=[["ring"]]), without_arrows=one_lane, nodes=100).impossible


@pytest.mark.parametrize(
    ("position", "options", "message"),
    [
        (deal().seen_by(0), {}, "needs the order of the cards, and 11 of them are hidden"),
        (deal(players=2), {}, "par is for one player"),
        (deal(), {"engine": "fast"}, 'no engine "fast"'),
        (deal(), {"without_arrows": "a1"}, '"a1" is not an arrow'),
        (deal(), {"seconds": float("nan")}, "seconds must be"),
    ],
)
def test_what_has_no_par_is_refused(position, options, message):
    with pytest.raises(MazeError, match=message):
        par(position, **options)


def test_the_command_says_par_the_score_and_the_line(mazesolve):
    position = replace(deal(seed=7), title="Monday")
    answer = par(position)
    text = mazesolve("par", "-", stdin=dumps(position)).stdout
    assert text.startswith(f"Monday\nPar {answer.par}, proven")
    assert f"under the limit of 30, and scores {answer.score:,}" in text
    assert all(str(move) in text for move in answer.line)


def test_a_finished_game_is_sent_to_the_review_for_its_par(mazesolve):
    position = deal(seed=3, cards=2)
    for move in par(position).line:
        position = position.play(move)
    text = mazesolve("par", "-", stdin=dumps(position)).stdout
    assert text.startswith("The game is over.")
    assert "mazesolve review" in text
    assert "proved" not in text


def test_both_engines_agree_or_fail_loudly(mazesolve, monkeypatch):
    text = dumps(deal(seed=3, cards=2))
    agreed = mazesolve("par", "-", "--engine", "both", stdin=text)
    assert re.findall(r"(search|CP-SAT) proved \d", agreed.stdout) == ["search", "CP-SAT"]
    monkeypatch.setattr(shortest, "finishing_plan", lambda *_: Plan(None, 20))
    differing = mazesolve("par", "-", "--engine", "both", stdin=text)
    assert (differing.exit_code, differing.stdout) == (1, "")
    assert "the engines disagree" in differing.stderr
