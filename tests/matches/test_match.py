"""Matches: the seating, the figures, the records, and bots of a user's own."""

import json
from collections import Counter
from statistics import fmean

import pytest

from mazesolve import MazeError, deal, load_all, match
from mazesolve.files.loading import read_records
from mazesolve.matches.bots import make_bot

OWN_BOTS = """
def first(view):
    print("thinking")
    return view.legal_moves()[0]

def cheat(view):
    return "b1:NE:z9"

def crash(view):
    return 1 / 0
"""


@pytest.fixture
def own_bots(tmp_path):
    (tmp_path / "mine.py").write_text(OWN_BOTS)
    return tmp_path / "mine.py"


def bot_of(position, name):
    """The bot that a record's title seats as the player `name`."""
    seats = position.title.partition(": ")[2].split(", ")
    return dict(seat.split(" is ") for seat in seats)[name]


def score_of(end, bot):
    return next(points for name, points in end.scores().items() if bot_of(end, name) == bot)


@pytest.mark.parametrize(
    ("bots", "teams"),
    [
        (["planner"], False),
        (["planner", "greedy"], False),
        (["planner", "greedy", "casual"], False),
        (["planner", "greedy"], True),
    ],
)
def test_the_figures_are_those_of_the_saved_games(tmp_path, bots, teams):
    settings = {"games": 7, "seed": 3, "cards": 3, "teams": teams}
    result = match(bots, save=tmp_path / "games.yaml", **settings).to_dict()
    assert result == match(bots, **settings).to_dict()

    ends = list(load_all(tmp_path / "games.yaml"))
    wins = Counter(bot_of(end, end.winner) for end in ends)
    assert (result["games"], result["unfinished"]) == (len(ends), 0) == (7, 0)
    assert result["slides"]["mean"] == pytest.approx(fmean(end.slides_made for end in ends))
    for row in result["bots"]:
        scores = [score_of(end, row["name"]) for end in ends]
        assert (row["wins"], row["score"]["mean"]) == (wins[row["name"]], fmean(scores))
        assert row["interval"][0] <= row["share"] <= row["interval"][1]


def test_each_deal_is_played_once_from_every_seat(tmp_path):
    match(["planner", "greedy", "casual"], games=6, seed=4, cards=1, save=tmp_path / "games.yaml")
    starts = [record.start for record in read_records(tmp_path / "games.yaml")]
    boards = [deal(seed=4, index=index, players=3).board for index in (0, 0, 0, 1, 1, 1)]
    assert [start.board for start in starts] == boards
    assert [bot_of(start, "red") for start in starts] == ["planner", "greedy", "casual"] * 2


def test_an_unfinished_game_is_counted_and_is_nobodys_win():
    result = match(["planner", "greedy"], games=10, turn_cap=5).to_dict()
    assert (result["games"], result["unfinished"], result["slides"]["mean"]) == (10, 10, None)
    assert [row["wins"] for row in result["bots"]] == [0, 0]


@pytest.mark.parametrize("teams", [False, True])
def test_best_beats_planner(teams):
    assert match(["best", "planner"], games=8, cards=6, teams=teams).standings[0].wins >= 7


def test_a_bot_sees_only_its_own_top_card():
    seen, planner = [], make_bot("planner")

    def watcher(view):
        seen.append([len(hand.cards) for hand in (view.hand, view.hand_of(1 - view.to_move))])
        return str(planner(view))

    result = match([watcher, "greedy"], games=2, cards=3)
    assert result.standings[0].name == "watcher"
    assert {tuple(counts) for counts in seen} == {(1, 0), (0, 0)}


def test_the_command_gives_one_result_for_any_number_of_workers(mazesolve):
    arguments = ("match", "--bots", "greedy,casual", "--games", 9000, "--cards", 1, "--json")
    one, two = (mazesolve(*arguments, "--jobs", jobs).stdout for jobs in (1, 2))
    assert json.loads(one) == json.loads(two)
    assert json.loads(one) == match(["greedy", "casual"], games=9000, cards=1).to_dict()


def test_a_bot_from_a_file_plays_and_its_prints_stay_out_of_the_json(mazesolve, own_bots):
    bots = f"{own_bots}:first,planner"
    result = mazesolve("match", "--bots", bots, "--games", 2, "--cards", 1, "--json")
    assert [row["wins"] for row in json.loads(result.stdout)["bots"]] == [0, 2]
    assert "thinking" in result.stderr


@pytest.mark.parametrize(
    ("name", "message"),
    [
        ("cheat", 'the bot playing red, on slide 1: "z9" is not a square'),
        ("crash", "ZeroDivisionError: division by zero (mine.py, line 10)"),
        ("frist", 'did you mean "first"?'),
    ],
)
def test_a_faulty_bot_is_one_error_and_leaves_no_file(mazesolve, own_bots, name, message):
    games = own_bots.with_name("games.yaml")
    result = mazesolve("match", "--bots", f"{own_bots}:{name}", "--save", games)
    assert (result.exit_code, result.stdout, games.exists()) == (2, "", False)
    assert message in result.stderr


@pytest.mark.parametrize(
    ("bots", "options", "message"),
    [
        (["gredy"], {}, 'no bot "gredy"; did you mean "greedy"'),
        (["greedy"] * 5, {}, "1 to 4 players, not 5"),
        (["greedy"] * 3, {"teams": True}, "teams need 2 bots"),
        (["greedy"] * 2, {"cards": 13}, "1 to 12 cards"),
        (["greedy"], {"games": 0}, "1 to 1,000,000,000 games, not 0"),
        (["missing.py:bot"], {}, 'no file "missing.py"'),
    ],
)
def test_an_impossible_match_is_refused(bots, options, message):
    with pytest.raises(MazeError, match=message):
        match(bots, **options)


@pytest.mark.parametrize("cards", ["2/3", "1/13", "3/1/2"])
def test_compiled_games_deal_the_same_unequal_hands_as_recorded_ones(mazesolve, tmp_path, cards):
    bots = ",".join(["planner"] * len(cards.split("/")))
    words = ["match", "--bots", bots, "--cards", cards, "--games", 6, "--jobs", 1, "--json"]
    saved = tmp_path / "games.yaml"
    assert mazesolve(*words).stdout == mazesolve(*words, "--save", saved).stdout
    start = next(read_records(saved)).start
    assert "/".join(str(hand.left) for hand in start.hands) == cards


def test_equal_bots_play_another_game_in_each_seating(tmp_path):
    match(["casual"] * 4, games=8, seed=9, cards=2, save=tmp_path / "games.yaml")
    assert len({tuple(record.entries) for record in read_records(tmp_path / "games.yaml")}) == 8


@pytest.mark.parametrize(
    ("hands", "teams"),
    [({"planner": 5, "greedy": 1, "casual": 2}, False), ({"planner": 4, "greedy": 1}, True)],
)
def test_a_hand_stays_with_its_bot(tmp_path, hands, teams):
    settings = {"games": 6, "hands": list(hands.values()), "teams": teams}
    assert match(list(hands), save=tmp_path / "games.yaml", **settings) == match(
        list(hands), **settings
    )
    for start in (record.start for record in read_records(tmp_path / "games.yaml")):
        for seat, player in enumerate(start.players):
            assert start.hand_of(seat).left == hands[bot_of(start, player.name)]


@pytest.mark.parametrize("bots", [["planner"], ["planner", "casual"]])
def test_no_interval_leaves_what_is_possible(bots):
    result = match(bots, games=2 * len(bots), seed=1, cards=3, turn_cap=90).to_dict()
    assert (
        1 + 3 * len(bots)
        <= result["slides"]["interval"][0]
        <= result["slides"]["interval"][1]
        <= 90
    )
    least, most = (0, 2600) if len(bots) == 1 else (-300, 1250)
    assert all(least <= end <= most for row in result["bots"] for end in row["score"]["interval"])


def test_a_match_takes_a_layout_and_the_new_tiles(mazesolve, tmp_path):
    words = ["match", "--bots", "planner,greedy", "--games", 4, "--cards", 2, "--jobs", 1, "--json"]
    words += ["--mix", "9/13/5/3/4", "--layout", "7+89/4+86/42+6/1223"]
    assert mazesolve(*words).stdout == mazesolve(*words, "--save", tmp_path / "games.yaml").stdout
    board = next(read_records(tmp_path / "games.yaml")).start.board
    assert (str(board.mix), str(board.layout)) == (words[-3], words[-1])


def test_a_record_names_our_bots_in_their_seats_and_a_users_only_in_its_title(own_bots):
    saved, own = own_bots.with_name("games.yaml"), f"{own_bots}:first"
    for _ in range(2):  # the file is known as that of a match, and replaced
        match([own, "planner"], games=2, cards=1, save=saved)
    starts = [record.start for record in read_records(saved)]
    seats = [[player.bot for player in start.players] for start in starts]
    assert (seats, bot_of(starts[1], "blue")) == ([[None, "planner"], ["planner", None]], own)
