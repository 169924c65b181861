"""The ladder for people."""

from statistics import median

import pytest

from endgames import MODES, RULES, can_force, endgame
from mazesolve import deal, match
from mazesolve.engines.levels import resembled_level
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


def test_higher_levels_win_more_and_no_game_is_left_unfinished():
    for lower, higher in zip(LEVELS[::3], LEVELS[3::3], strict=False):
        result = match([higher, lower], games=60, seed=3).to_dict()
        assert (result["unfinished"], result["bots"][0]["share"] > 0.7) == (0, True)


def test_from_the_middle_up_they_stop_a_rival_who_is_about_to_get_home():
    def threatened(seed):
        position = endgame(seed, players=2, mix="17/17/0").with_hand(1, Hand())
        return position.with_hand(0, Hand(("crown",), hidden=2))

    def losses(bot):
        return sum(can_force(p.play(make_bot(bot)(p)), {1}, 1) for p in positions)

    positions = [p for p in map(threatened, range(120)) if p.to_move == 0]
    assert losses("level8") < losses("level5") < losses("level2")


@pytest.mark.parametrize("level", [1, 4, 8])
def test_a_level_is_known_by_its_moves(level):
    """One game can mislead by two or three levels, so this takes the median of five."""

    def moments(game):
        position, bot = deal(seed=6, index=game, players=2), make_bot(f"level{level}", game=game)
        while not position.is_over and position.slides_made < 60:
            view = position.seen_by(position.to_move)
            position = position.play(move := bot(view))
            yield view, move

    games = [list(moments(game))[::2] for game in range(5)]
    assert median(map(resembled_level, games)) == pytest.approx(level, abs=1)
    assert resembled_level(games[0][:3]) is None
