import json

import numpy as np
import pytest

from mazesolve import handicap
from mazesolve.matches.games import play_games


def share_of_first(bots, hands):
    """On other deals than the search's, from each seat."""
    as_given = play_games(bots, cards=hands, count=1000, seed=9)["winner"] == 0
    swapped = play_games(bots[::-1], cards=hands[::-1], count=1000, seed=9)["winner"] == 1
    return np.mean([as_given, swapped])


@pytest.mark.parametrize("bots", [("greedy", "planner"), ("greedy", "casual")])
def test_the_hands_are_fair_on_other_deals(bots):
    answer = handicap(bots)
    found = share_of_first(bots, answer.cards)
    assert abs(share_of_first(bots, (12, 12)) - 0.5) > 0.2
    assert found == pytest.approx(0.5, abs=0.05)
    assert answer.shares[0] == pytest.approx(found, abs=0.04)
    assert answer.is_fair


def test_equal_players_hold_equal_hands_and_the_order_is_kept():
    answer = handicap("planner,greedy,planner,casual", games=800)
    strong, middle, twin, weak = answer.cards
    assert weak < middle <= strong == twin
    assert answer.shares == pytest.approx([0.25] * 4, abs=0.1)
    assert handicap("greedy,greedy,greedy", games=30).cards == (8, 8, 8)


def test_the_answer_does_not_depend_on_the_workers():
    assert handicap([2, "5"], games=20, jobs=1) == handicap("level2, level5", games=20, jobs=2)


def test_the_command_says_when_no_hands_are_fair(mazesolve):
    flags = ("handicap", "random,planner,planner,planner", "--games", 200)
    answer = json.loads(mazesolve(*flags, "--json").stdout)
    assert (answer["cards"], answer["fair"]) == ([1, 7, 7, 7], False)
    assert answer["shares"][0] < 0.2
    text = mazesolve(*flags).stdout
    assert text.startswith("Give 1 card to random and 7 cards to each planner.")
    assert "These hands come nearest" in text


@pytest.mark.parametrize(
    ("levels", "cause"),
    [("level2", "2 to 4 players"), ("1,2,3,4,5", "2 to 4 players"), ("2,nine", "not a level")],
)
def test_bad_levels_are_named(mazesolve, levels, cause):
    result = mazesolve("handicap", levels)
    assert (result.exit_code, cause in result.stderr) == (2, True)
