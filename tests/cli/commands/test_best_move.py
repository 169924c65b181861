"""`mazesolve best-move` as a player reads it, and as a script does."""

import json
import re

import pytest

import awkward
from endgames import endgame
from mazesolve import best_move, deal, dumps, load, loads
from mazesolve.analysis.advice import advise
from mazesolve.matches.bots import make_bot
from mazesolve.text.reasons import prospects, reason_in_words
from mazesolve_cli.screen.answer import describe_advice
from referee import ROOT

EXAMPLES = sorted((ROOT / "examples").glob("*.yaml"))
NODES = 20_000


def text_of(mazesolve, position, *flags):
    result = mazesolve("best-move", "-", "--nodes", NODES, *flags, stdin=dumps(position))
    assert result.exit_code == 0
    return result.stdout


@pytest.mark.parametrize("example", EXAMPLES, ids=lambda path: path.stem)
def test_the_text_and_the_json_give_the_librarys_move(mazesolve, example):
    position = load(example)
    answer = best_move(position, nodes=NODES)
    assert json.loads(text_of(mazesolve, position, "--json")) == answer.to_dict()
    text = text_of(mazesolve, position, "--verbose")
    assert f"Best move for {position.mover.name}: {answer.move}" in text
    assert re.search(rf"Turn the spare .* \({answer.move.tile}\b", text)
    assert f"Push it in at {answer.move.arrow}," in text
    ranked = re.findall(r"^  \d  (\S+:\S+)", text.partition("The next best moves")[2], re.M)
    assert ranked == [str(option.move) for option in (answer.best, *answer.alternatives)]


@pytest.mark.parametrize("flags", [(), ("--blind",)], ids=["open", "blind"])
def test_the_answer_fits_80_columns_and_is_plain_ascii_if_need_be(mazesolve, monkeypatch, flags):
    monkeypatch.setenv("LC_ALL", "C")
    text = text_of(mazesolve, load(ROOT / "examples" / "four-players.yaml"), "--lines", 9, *flags)
    assert text.isascii()
    assert max(map(len, text.splitlines())) <= 80


def test_awkward_names_stay_harmless():
    text = describe_advice(advise(awkward.crowded(), blind=True, nodes=NODES), verbose=True)
    assert not re.search(r"\x1b\[(2J|31m\n)|\x07", text)


def test_what_is_proven_is_kept_apart_from_what_is_estimated(mazesolve):
    position = load(ROOT / "examples" / "at-the-table.yaml")
    rating = best_move(position, nodes=NODES).best.rating
    text = " ".join(text_of(mazesolve, position, "--verbose").split())
    proven, estimated = re.search("Proven (.*) Estimated (.*)", text).groups()
    assert "takes 2 turns, if nobody else played" in proven
    assert "%" not in proven
    assert "%" in estimated
    assert f"Your chance to win is about {rating:.0f}%" in text


def test_a_forced_win_is_announced(mazesolve):
    positions = (endgame(seed, players=2) for seed in range(999))
    position = next(p for p in positions if best_move(p, nodes=NODES, lines=1).forced_win_in == 2)
    assert "This move makes sure that you win next turn, whatever" in text_of(mazesolve, position)


@pytest.mark.parametrize("name", ["at-the-table", "four-players", "teams", "solitaire"])
def test_the_board_is_the_largest_that_fits_the_screen(mazesolve, monkeypatch, name):
    heights = []
    for lines in (24, 32, 50):
        monkeypatch.setenv("LINES", str(lines))
        text = text_of(mazesolve, load(ROOT / "examples" / f"{name}.yaml"), "--blind")
        heights.append(len(text.splitlines()))
        assert heights[-1] < lines
        assert max(map(len, text.splitlines())) <= 80
    assert heights[0] < heights[1] < heights[2]


def test_lines_brings_the_next_best_moves_without_the_rest(mazesolve):
    text = text_of(mazesolve, load(ROOT / "examples" / "at-the-table.yaml"), "--lines", 3)
    assert "The next best moves" in text
    assert "Proven" not in text


def on_the_board_of_the_faults(players):
    rows = [".-.7.7.", "1-643||", ".4.3.|.", "-9337||", ".1.7.9.", "288|91-", ".-.3.7."]
    board = "".join(f"  {row}\n" for row in rows)
    return loads(f"board: |\n{board}spare: straight\nlast_slide: a4\nplayers: [{players}]")


def test_a_move_that_loses_at_once_is_no_block():
    position = on_the_board_of_the_faults(
        "{name: red, at: e5, cards: [d2], hidden_cards: 3}, {name: yellow, at: g3, cards: []}, "
        "{name: blue, at: f7, hidden_cards: 2}, {name: green, at: c7, hidden_cards: 1}"
    )
    options = best_move(position, lines=12).to_dict()["alternatives"]
    losing = [option for option in options if option["forced_loss_in"] == 1]
    assert any(rival["blocked"] for option in losing for rival in option["rivals"])
    assert not any("block" in option["tags"] for option in losing)


def test_a_goal_has_one_name(mazesolve):
    players = "{name: red, at: e5, cards: [f1], hidden_cards: 4}, {name: blue, at: f7}"
    text = " ".join(text_of(mazesolve, on_the_board_of_the_faults(players), "--verbose").split())
    assert "your relic" in text
    assert not re.search("the tile on|spare tile|the relic on", text)


def test_a_pawn_that_bars_the_relic_is_named(mazesolve):
    players = "{name: red, at: e5, cards: [keys], hidden_cards: 3}, {name: yellow, at: e3}"
    text = " ".join(text_of(mazesolve, on_the_board_of_the_faults(players), "--verbose").split())
    assert "collects the keys (yellow is in the way, so a path there is enough)" in text
    assert "keys is" not in text


def test_a_race_home_is_not_told_in_cards(mazesolve):
    players = "{name: red, at: e5, cards: []}, {name: blue, at: f7, cards: []}"
    text = " ".join(text_of(mazesolve, on_the_board_of_the_faults(players), "--verbose").split())
    assert "closes blue's way home" in text
    assert "but lets blue get home and win" in text
    assert "Blue is heading home." in text
    assert "card" not in text


def test_a_goal_that_is_passed_up_is_named_first():
    passed_up = 0
    for position in (endgame(seed, players=2) for seed in range(60)):
        advice = advise(position, nodes=NODES // 10, lines=1)
        if advice.answer.turns == 1 and advice.answer.best.turns != 1:
            passed_up += 1
            words = reason_in_words(advice)
            assert re.match(r"You could .* now.*, (but|and) that ", words)
    assert passed_up


def test_a_rivals_goal_is_named_once_its_moves_point_to_it():
    position, bot = deal(seed=3, players=2), make_bot("best", nodes=1)
    words = prospects(best_move(position, blind=True, nodes=1))
    assert words.endswith("There is no sign yet of what blue is after.")
    named = []
    while position.slides_made < 80 and all(hand.left for hand in position.hands):
        if position.to_move == 0:
            answer = best_move(position, blind=True, nodes=1, lines=1)
            if found := re.search(r"Blue is probably after the (\w+) \((\d+)%", prospects(answer)):
                card, chance = answer.beliefs["blue"][0]
                assert (found[1], int(found[2])) == (card, pytest.approx(100 * chance, abs=1))
                named.append(card == position.hands[1].cards[0])
        position = position.play(bot(position.seen_by(position.to_move)))
    assert any(named)


def test_many_deals_of_a_designers_mix_are_warned_of_once(mazesolve):
    mixes = "20/10/4", "20/10/4", "10/20/4"
    deals = (dumps(deal(index=index, cards=1, mix=mix)) for index, mix in enumerate(mixes))
    warnings = mazesolve("best-move", "-", "--json", stdin="---\n".join(deals)).stderr
    assert [warnings.count(mix) for mix in mixes] == [1, 1, 1]
