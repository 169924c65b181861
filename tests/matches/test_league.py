"""Leagues: who meets whom, forfeits, and the ratings with their intervals and anchors."""

import json
from collections import Counter
from itertools import combinations

import numpy as np
import pytest

from mazesolve import MazeError, match
from mazesolve.files.loading import read_records
from mazesolve.ladder import LEVELS
from mazesolve.matches.bots import make_bot
from mazesolve.matches.ratings import ANCHORS, fit_elo, level_at
from referee import ROOT
from simulated_leagues import coverage

SIMPLE = ["planner", "greedy", "casual", "random"]


def seated(position):
    return [seat.split(" is ")[1] for seat in position.title.partition(": ")[2].split(", ")]


@pytest.mark.parametrize(
    ("bots", "game", "sides"),
    [
        (SIMPLE, {"players": 2}, 2),
        (SIMPLE, {"players": 3}, 3),
        (SIMPLE[:3], {"players": 4, "teams": True}, 2),
    ],
)
def test_every_table_plays_every_deal_from_every_seat(tmp_path, bots, game, sides):
    hands = dict(zip(bots, (2, 1, 3, 1), strict=False))
    settings = {"games": 13, "hands": list(hands.values()), "turn_cap": 20, **game}
    result = match(bots, save=tmp_path / "games.yaml", **settings).to_dict()
    assert result == match(bots, **settings).to_dict()

    records = list(read_records(tmp_path / "games.yaml"))
    assert result["games"] == len(records) >= 13
    played, wins = Counter(), Counter()
    for record in records:
        start, names = record.start, seated(record.start)
        assert [start.hand_of(seat).left for seat in range(sides)] == [
            hands[n] for n in names[:sides]
        ]
        played.update((start.board, frozenset(names), *seat) for seat in enumerate(names[:sides]))
        wins.update([names[record.position.finished_by]] if record.position.is_over else [])
    tables = len(list(combinations(bots, sides)))
    assert list(played.values()) == [1] * (result["deals"] * tables * sides * sides)
    assert {row["name"]: row["wins"] for row in result["bots"]} == {bot: wins[bot] for bot in bots}


def test_a_league_without_levels_is_ranked_round_zero_on_any_number_of_cores(mazesolve):
    words = ["match", "--bots", ",".join(SIMPLE), "--players", 2, "--cards", 4, "--games", 900]
    one, two = (json.loads(mazesolve(*words, "--json", "--jobs", n).stdout) for n in (1, 2))
    elos = [row["elo"] for row in one["bots"]]
    assert (one, elos) == (two, sorted(elos, reverse=True))
    assert elos[0] > 0 > elos[2]
    assert all(row["elo_interval"][0] < row["elo"] < row["elo_interval"][1] for row in one["bots"])
    assert "Add a level" in mazesolve(*words).stdout


def test_a_league_of_solitaire_compares_scores_on_the_same_deals():
    bots = ["planner", "greedy"]
    league = match(bots, players=1, games=40).to_dict()["bots"]
    assert league[0] == match(bots[:1], games=20).to_dict()["bots"][0]
    assert league[0]["score"]["mean"] > league[1]["score"]["mean"]


def test_a_function_at_fault_forfeits_in_a_league():
    def cheat(view):
        return "b1:NE:z9"

    def crash(view):
        raise SystemExit("enough")

    with pytest.warns(UserWarning, match="forfeits") as caught:
        result = match([cheat, crash, make_bot("planner")], players=2, games=6)
    assert [(row.wins, row.forfeits) for row in result.standings] == [(1, 3), (1, 3), (4, 0)]
    lines = [str(warning.message) for warning in caught]
    assert any(
        line.startswith("cheat forfeits") and '"z9" is not a square' in line for line in lines
    )
    assert any("on slide 2: SystemExit: enough (test_league.py, line" in line for line in lines)


@pytest.mark.parametrize(
    ("bots", "options", "message"),
    [
        (SIMPLE[:2], {"players": 3}, "3 players need at least 3 bots, not 2"),
        (["greedy"] * 25, {"players": 2}, "at most 24 bots"),
        (SIMPLE[:3], {"players": 2, "teams": True}, "teams need 4 players"),
        (SIMPLE[:3], {"players": 2, "hands": "6/6"}, "one hand for each of the 3 bots"),
        (SIMPLE[:3], {"players": 2, "hands": "13/1/12"}, "25 cards"),
        (SIMPLE[:2], {"hands": "6/6", "cards": 6}, "not both"),
    ],
)
def test_an_impossible_league_is_refused(bots, options, message):
    with pytest.raises(MazeError, match=message):
        match(bots, **options)


def test_three_wins_in_four_are_191_points():
    beaten = np.tile([[0.0, 3000], [1000, 0]], (5, 1, 1))
    assert fit_elo(beaten, 2, {1: 1000})[0].value == pytest.approx(1000 + 190.8, abs=0.1)


def test_a_league_in_which_the_better_bot_always_wins_has_finite_ratings():
    elos = fit_elo(np.tile(np.triu(np.full((24, 24), 1000.0), 1), (9, 1, 1)), 2, {})
    values = [elo.value for elo in elos]
    assert np.isfinite([elo[:3] for elo in elos]).all()
    assert values == sorted(values, reverse=True)


@pytest.mark.parametrize(
    ("sides", "deals", "deal_luck"), [(2, 4, 0), (2, 60, 150), (3, 20, 0), (4, 20, 0)]
)
def test_the_intervals_cover_the_true_ratings_95_times_in_100(sides, deals, deal_luck):
    assert coverage(sides, deals, deal_luck, leagues=150) == pytest.approx(0.95, abs=0.03)


@pytest.mark.parametrize(("players", "sides"), ANCHORS)
def test_the_levels_come_in_their_order_and_still_play_at_their_anchors(players, sides):
    """If this fails after a change to the levels, copy new anchors from `bench/leagues.py`."""
    ladder, numbers = ANCHORS[players, sides], (1, 2, 4, 6, 8)
    bots = [LEVELS[number - 1] for number in numbers]
    result = match(bots, players=players, teams=sides < players, games=400, seed=11)
    for number, standing in zip(numbers, result.standings, strict=True):
        elo = standing.rating.elo
        assert elo.value == pytest.approx(ladder[number - 1], abs=elo.high - elo.low)
    levels = [standing.rating.level for standing in result.standings]
    assert (levels, list(ladder)) == (sorted(levels), sorted(ladder))


def test_the_manual_gives_the_anchors_of_a_duel():
    row = " | ".join(map(str, ANCHORS[2, 2]))
    assert f"| Elo | {row} |" in (ROOT / "docs" / "bots.md").read_text("utf-8")


def test_a_rating_is_placed_among_the_levels():
    ladder = (1000, 1100, 1300)
    assert [level_at(elo, ladder) for elo in (0, 950, 1200, 1300, 9000)] == [0, 0.5, 2.5, 3, 4]
