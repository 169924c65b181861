"""The ladder for people."""

from statistics import median

import pytest

from endgames import MODES, RULES, can_force, endgame
from mazesolve import best_move, deal, match
from mazesolve.engines.levels import read_level
from mazesolve.game.hands import Hand
from mazesolve.ladder import LEVELS
from mazesolve.matches.bots import make_bot
from mazesolve.matches.games import Table


@pytest.mark.kernel
@pytest.mark.parametrize(("mode", "rules"), [*zip(["alone", *MODES, "two"], RULES, strict=True)])
def test_a_compiled_game_is_the_one_that_the_readable_rules_referee(mode, rules):
    seats = {"alone": 1, "two": 2, "three": 3}.get(mode, 4)
    bots = ("level3", "level8", "level1", "level5")[:seats]
    table = Table(bots=bots, teams=mode == "teams", rules=rules, cards=3, seed=2)
    compiled, (refereed, _) = table.results(0, 1)[0], table.play(table.start(0), 0)
    assert compiled.tobytes() == refereed.tobytes()
    assert not compiled["unfinished"]


@pytest.mark.parametrize("players", [2, 4])
def test_higher_levels_win_more_at_any_table_and_no_game_is_left_unfinished(players):
    for lower, higher in zip(LEVELS[::2], LEVELS[2::2], strict=False):
        result = match([higher, *[lower] * (players - 1)], games=240, seed=3).to_dict()
        assert (result["unfinished"], result["bots"][0]["share"] > 1.3 / players) == (0, True)


def test_from_the_middle_up_they_stop_a_rival_who_is_about_to_get_home():
    def threatened(seed):
        position = endgame(seed, players=2, mix="17/17/0").with_hand(1, Hand())
        return position.with_hand(0, Hand(("crown",), hidden=2))

    def losses(bot):
        return sum(can_force(p.play(make_bot(bot)(p)), {1}, 1) for p in positions)

    positions = [p for p in map(threatened, range(120)) if p.to_move == 0]
    assert losses("level8") <= losses("level5") < losses("level1") / 2


def moments(level, game):
    """Both players' views and moves in a game of two of a level."""
    position, bot = deal(seed=6, index=game, players=2), make_bot(f"level{level}", game=game)
    while not position.is_over:
        view = position.seen_by(position.to_move)
        position = position.play(move := bot(view))
        yield view, move


def test_a_level_is_known_by_the_moves_of_one_game():
    levels = [level for level in range(1, 9) for _ in range(2)]
    read = [read_level([*moments(level, game)][::2]) for game, level in enumerate(levels)]
    pairs = list(zip(levels, read, strict=True))
    assert sum(abs(found.level - level) <= 1 for level, found in pairs) >= 12
    assert sum(found.lowest <= level <= found.highest for level, found in pairs) >= 13
    assert median(found.highest - found.lowest for found in read) <= 3
    assert read_level([*moments(4, 0)][:14:2]) is None


def test_the_answer_takes_a_player_for_what_is_said_or_else_for_what_it_has_seen():
    weak, strong = ([*moments(level, 0)][-1][0] for level in (1, 8))
    assert set(best_move(deal(players=3), nodes=1).levels.values()) == {4}
    assert max(best_move(weak, nodes=1).levels.values()) <= 3
    assert best_move(strong, nodes=1).levels["red"] in (7, 8, "best")
    answer = best_move(weak, levels={"blue": "best", "red": 6}, nodes=1)
    assert answer.to_dict()["levels"] == {"red": 6, "blue": "best"}
    assert best_move(deal()).levels == {}
