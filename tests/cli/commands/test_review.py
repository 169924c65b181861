import json
import random
import re
from dataclasses import astuple, replace

import pytest

from mazesolve import MazeError, best_move, deal, par, review
from mazesolve.analysis.hindsight import with_hindsight
from mazesolve.files.writing import dumps_record
from mazesolve.game import layout
from mazesolve.game.entries import Move, RelicFix
from mazesolve.game.hands import Hand
from mazesolve.game.notation import parse_entry
from mazesolve.game.relics import RelicMap
from mazesolve.game.rules import Rules
from mazesolve.game.step import tell, tell_line
from mazesolve.game.turn import possible_finds
from mazesolve.matches.bots import make_bot
from mazesolve.text.review import players_and_luck
from nearness import can_meet_goal
from referee import midgame, random_move, replay

NODES = 3000


def played_by(bot, position, most=200):
    line = []
    while not position.is_over and len(line) < most:
        line.append(bot(position.seen_by(position.to_move)))
        position = position.play(line[-1])
    return line


def advised(view):
    return best_move(view, lines=1, nodes=NODES).move


def as_overheard(start, line):
    """The record of an onlooker, who learns of a card only when it is collected."""
    hands = tuple(Hand(hidden=hand.left) for hand in start.hands)
    heard = first = replace(start, hands=hands, relics=RelicMap(layout.fixed_relics()))
    entries = []
    for step in tell_line(start, line):
        told = [step.move._replace(collects=step.collected)]
        if len(possible_finds(heard, told[0])) > 1:  # the walk does not show where the relic lies
            told.append(RelicFix(step.collected, step.prize_place))
        entries += told
        heard = replay(heard, told)
    return first, entries


def grades(result):
    return [move["grade"] for move in result.to_dict()["moves"]]


def wins_at_once(position):
    return any(position.play(move).is_over for move in position.legal_moves())


@pytest.mark.parametrize(
    "dealing",
    [{"players": 1}, {"players": 3}, {"teams": True}, {"rules": Rules(free_order=True)}],
)
@pytest.mark.parametrize("seed", [1, 2])
def test_hindsight_finds_the_cards_that_were_really_held(seed, dealing):
    truth = deal(seed=seed, cards=4, **dealing)
    line = played_by(make_bot("planner"), truth)
    end = replay(truth, line)
    start, entries = as_overheard(truth, line)
    pairs = zip(with_hindsight(start, entries), entries, strict=False)
    before_moves = [position for position, entry in pairs if isinstance(entry, Move)]
    for revealed, move in zip(before_moves, line, strict=True):
        for found, real, last in zip(revealed.hands, truth.hands, end.hands, strict=True):
            assert found.left == real.left
            assert found.cards == last.collected[len(real.collected) :]
            assert all(revealed.place_of(card) == truth.place_of(card) for card in found.cards)
        truth = truth.play(move)


def test_a_corrected_card_was_held_all_along_and_a_bare_count_reveals_nothing():
    start = deal(seed=1, players=2).seen_by(0)
    move = start.legal_moves()[0]
    later = start.play(move)
    news = [parse_entry(text, later) for text in ("left blue 5", "card blue ring", "card red map")]
    red, blue = with_hindsight(start, [move, *news])[0].hands
    assert (red, blue) == (Hand(("map",), 11), Hand((), 12))


@pytest.mark.parametrize("players", [1, 2])
def test_following_the_hints_is_graded_best(players):
    start = deal(seed=6, players=players, cards=4)
    result = review(start, played_by(advised, start), nodes=NODES)
    assert set(grades(result)) == {"best"}


def test_grades_do_not_depend_on_cards_that_the_player_could_not_see():
    start = deal(seed=3, players=2)
    mine, theirs = (hand.cards for hand in start.hands)
    swapped = replace(start, hands=(Hand((mine[0], *theirs[1:])), Hand(mine[:0:-1] + theirs[:1])))
    for move in start.legal_moves()[::40]:
        first, second = (review(p, [move], nodes=NODES).to_dict() for p in (start, swapped))
        assert first == second


def test_a_rival_is_graded_once_its_card_has_come_to_light():
    start = deal(seed=2, players=2, cards=6)
    line = played_by(make_bot("casual"), start, most=14)
    result = review(*as_overheard(start, line), nodes=NODES)
    end, position, expected = replay(start, line), start, []
    for move in line:
        never_shown = 0 < position.hand.left == end.hand_of(position.to_move).left
        expected.append(never_shown)
        position = position.play(move)
    assert [grade == "unknown" for grade in grades(result)] == expected
    assert len(set(expected)) == 2


def test_a_worse_move_comes_with_its_cost_and_a_legal_better_move():
    start, chance = deal(seed=8, players=2), random.Random(1)
    line = played_by(lambda view: random_move(view, chance), start, most=8)
    worse = [m for m in review(start, line, nodes=NODES).moves if m.grading.grade == "worse"]
    assert len(worse) >= 2
    for graded in worse:
        assert graded.grading.cost > 0
        after = tell(graded.view, graded.grading.better)
        assert (graded.grading.missed == "goal") == (after.collected is not None)


def endgames(*hands):
    return (replace(midgame(seed, players=2), hands=hands) for seed in range(200))


def test_a_missed_win(mazesolve, tmp_path):
    position = next(p for p in endgames(Hand(), Hand(hidden=5)) if wins_at_once(p))
    idle = next(move for move in position.legal_moves() if not position.play(move).is_over)
    [graded] = review(position, [idle], nodes=NODES).moves
    assert (graded.grading.missed, graded.grading.win_in) in [("win", 1), ("faster-win", 1)]
    assert position.play(graded.grading.better).winner == "red"

    path = tmp_path / "game.yaml"
    path.write_text(dumps_record(position, [idle]))
    text = " ".join(mazesolve("review", path).stdout.split())
    assert re.search(
        r"Move \d+ was a (blunder|mistake).* It misses the win\..* wins the game", text
    )
    assert f"Better: {graded.grading.better}" in text


def test_a_missed_block():
    for position in endgames(Hand(("book",), 4), Hand()):
        one_a_push = {move[:2]: move for move in position.legal_moves()}.values()
        if wins_at_once(replace(position, to_move=1)):
            loses = {move: wins_at_once(position.play(move)) for move in one_a_push}
            if len(set(loses.values())) == 2:
                break
    [graded] = review(position, [max(loses, key=loses.get)]).moves
    assert graded.grading.missed == "defence"
    assert not wins_at_once(position.play(graded.grading.better))


def test_solitaire_adds_up_and_the_hints_lose_only_by_luck():
    start = deal(seed=3, cards=6)
    hinted = review(start, played_by(advised, start), nodes=NODES).solitaire
    assert (hinted.par, hinted.proven, hinted.bad_play) == (par(start).par, True, 0)
    assert hinted.bad_luck == hinted.slides - hinted.par

    line = played_by(make_bot("casual"), start)
    casual = review(start, line, nodes=NODES).solitaire
    assert casual.bad_play > casual.bad_luck >= 0
    assert len(line) == casual.slides == casual.par + casual.bad_play + casual.bad_luck
    assert review(*as_overheard(start, line), nodes=NODES).solitaire.par == casual.par


def test_the_slides_over_par_are_the_costs_that_the_review_shows():
    start = deal(seed=3, cards=6)
    result = review(start, played_by(make_bot("casual"), start), nodes=NODES)
    cost = sum(move.grading.cost for move in result.moves)
    assert f"{round(cost, 1):g} turns" in players_and_luck(result)[-1]
    assert result.solitaire.bad_play == min(round(cost), len(result.moves) - result.solitaire.par)


def test_with_open_cards_there_is_no_luck():
    start = deal(seed=2, cards=6)
    line = played_by(make_bot("casual"), start)
    result = review(start, line, open_cards=True)
    assert result.solitaire.bad_luck == 0
    costs = sum(move.grading.cost for move in result.moves)
    assert costs == result.solitaire.bad_play == len(line) - par(start).par > 0


def test_unfinished_solitaire_with_a_correction_and_with_hidden_cards():
    start = deal(seed=2, cards=4)
    line = [*map(str, played_by(make_bot("casual"), start, most=3)), "left red 1"]
    account = review(start, line, nodes=NODES).solitaire
    assert account.still_needed == par(replay(start, line)).par
    assert account.corrections < 0
    assert review(start.seen_by(0), line[:1], nodes=NODES).solitaire is None


def test_the_command_agrees_with_the_function(mazesolve, tmp_path):
    start = deal(seed=4, players=2, cards=2)
    line = played_by(make_bot("casual"), start, most=6)
    path = tmp_path / "game.yaml"
    path.write_text(dumps_record(start, line))
    answer = json.loads(mazesolve("review", path, "--nodes", NODES, "--json").stdout)
    assert answer == review(path, nodes=NODES).to_dict()
    assert [move["move"] for move in answer["moves"]] == list(map(str, line))

    text = mazesolve("review", path, "--nodes", NODES, "--player", "Blue", "-v").stdout
    assert re.findall(r"^ +(\d) +(\w+)", text, re.M) == [(n, "blue") for n in "246"]
    assert max(map(len, text.splitlines())) <= 80


def test_no_moves_and_bad_options(mazesolve, game):
    assert "no move to grade" in mazesolve("review", game).stdout
    assert mazesolve("review", game, "--player", "pink").exit_code == 2
    with pytest.raises(MazeError, match="nodes must be at least 1"):
        review(game, nodes=0)


def test_the_summary_names_the_losers_mistakes_and_splits_play_from_luck(mazesolve, tmp_path):
    start, chance, planner = deal(seed=5, players=2, cards=4), random.Random(1), make_bot("planner")
    line = played_by(lambda v: planner(v) if v.to_move else random_move(v, chance), start)
    path = tmp_path / "game.yaml"
    path.write_text(dumps_record(start, line))
    result = review(path, nodes=NODES)
    costs = sorted(move.grading.cost for move in result.moves_of("red"))
    assert sorted(move.grading.cost for move in result.deciding) == costs[-3:]
    assert (result.moves[-1].grading.grade, result.moves[-1].rating) == ("best", 100)
    first = result.moves_of("blue")[0]
    assert first.rating + first.grading.cost + sum(astuple(result.won_by)) == pytest.approx(100)
    assert result.won_by.play > 0

    text = " ".join(mazesolve("review", path, "--nodes", NODES).stdout.split())
    for graded in result.deciding:
        assert re.search(
            rf"Move {graded.number} [^.]* by red[^.]*\. {re.escape(graded.reason)}", text
        )
        assert f"Played: {graded.move} Better: {graded.grading.better}" in text
    assert re.search("Play|Luck", text)


def test_to_pass_up_a_card_is_worse_also_in_a_game_that_is_all_but_won():
    graded = []
    for position in (midgame(seed, players=2) for seed in range(12)):
        view = position.with_hand(0, Hand(position.hand.cards[:1], 3)).with_hand(1, Hand((), 10))
        view = view.with_levels({"red": "best", "blue": 1})
        best = best_move(view, lines=1, nodes=NODES).best
        if best.turns == 1 and 90 < best.rating < 100:
            idle = next(move for move in view.legal_moves() if view.play(move).hands[0].left == 4)
            graded += review(view, [idle], nodes=NODES).moves
    assert any(0 < move.grading.cost < 2 and "passes up" in move.reason for move in graded)


def test_in_solitaire_any_walk_that_is_as_quick_wastes_no_turn():
    views = (midgame(seed, turns=2).seen_by(0) for seed in range(99))
    view = next(view for view in views if best_move(view, lines=1).turns == 2)
    as_quick = [move for move in view.legal_moves() if can_meet_goal(view.play(move), 0)]
    assert len({move[:2] for move in as_quick}) < len(as_quick)
    for compared in best_move(view, compare=as_quick, lines=1).compared:
        assert compared.cost != pytest.approx(1)
