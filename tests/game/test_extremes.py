import pytest

from mazesolve.game.extremes import fewest_slides, score_range
from mazesolve.game.rules import parse_rules
from mazesolve.game.tiles import Mix
from mazesolve.matches.games import play_games


@pytest.mark.parametrize("rules", ["maze-puzzle", "return_home=false"])
@pytest.mark.parametrize("hands", [(3,), (2, 3), (2, 2, 2), (1, 2, 2, 2)])
def test_the_shortest_of_many_easy_games_has_the_fewest_slides(rules, hands):
    rules, bots = parse_rules(rules), ["planner"] * len(hands)
    games = play_games(bots, count=100, mix=Mix.parse("0/0/34"), cards=hands, rules=rules)
    assert games["slides"].min() == fewest_slides(rules, hands)


@pytest.mark.parametrize(
    ("rules", "hands", "expected"),
    [
        ("maze-puzzle", (12, 12), (-1200, 1250)),
        ("maze-puzzle", (12,), (0, 1700)),
        ("bonus=-1500,card_left=400", (6, 5, 5, 5), (-500, 2400)),
    ],
)
def test_the_range_of_scores(rules, hands, expected):
    assert score_range(parse_rules(rules), hands) == expected
