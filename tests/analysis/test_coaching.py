"""Severities, the moments and habits of a review, a move of one's own, and the tutor."""

import json
import random
import re
import threading
from collections import Counter
from contextlib import suppress
from dataclasses import replace

import click
import pytest

from endgames import can_force, endgame
from mazesolve import IllegalMoveError, NotationError, best_move, deal, dumps, load, review
from mazesolve.analysis.advice import Advice
from mazesolve.analysis.best_move import answer_of
from mazesolve.analysis.claims import Claim, Flaw, Reason
from mazesolve.analysis.grading import Grade, GradedMove, Grading
from mazesolve.analysis.habits import Habit, commonest_habit
from mazesolve.analysis.reasons import Comparison
from mazesolve.analysis.severity import BANDS, Severity
from mazesolve.budget import Budget, DroppedError, Effort, dropped_when, on_all_cores
from mazesolve.engines.choice import rank
from mazesolve.engines.odds import MoveTable
from mazesolve.files.loading import load_record
from mazesolve.files.reading import Record
from mazesolve.files.writing import dumps_record
from mazesolve.game.entries import HintedMove
from mazesolve.game.hands import Hand
from mazesolve.game.notation import parse_entry
from mazesolve.ladder import BEST_LEVEL
from mazesolve.matches.bots import make_bot
from mazesolve.session.review import review_record
from mazesolve.session.tutor import second_opinion
from mazesolve.text.grades import judgement
from mazesolve.text.moves import short_move
from mazesolve.text.reasons import prospects
from mazesolve_cli.screen.answer import describe_advice
from mazesolve_cli.screen.review import describe_review
from nearness import collecting_moves, collects
from referee import DATA, ROOT, midgame, random_move, replay

NODES = 3000
FAULTS = DATA / "faults"
RACE = ROOT / "examples" / "race-home.yaml"
LOSING = "a4:NS:a3"  # in the race, it lets blue get home


@pytest.fixture(scope="module")
def long_game():
    return review(FAULTS / "all-called-worse.yaml")


def test_a_slip_is_told_from_a_blunder(long_game):
    counts = Counter(move.severity for move in long_game.moves_of("red"))
    assert 0 < counts[Severity.BLUNDER] < 8 < counts[None]
    assert counts[Severity.INACCURACY]
    _, mistake, blunder = BANDS["rating"]
    for move in long_game.to_dict()["moves"]:
        assert (move["grade"] == "worse") == (move["severity"] is not None)
        if move["missed"] in ("win", "faster-win"):
            assert move["severity"] in ("mistake", "blunder")
        elif move["severity"] and move["missed"] != "defence":
            assert (move["severity"] == "inaccuracy") == (move["cost"] < mistake)
            if move["cost"] >= (mistake if move["missed"] == "goal" else blunder):
                assert move["severity"] == "blunder"


def test_to_miss_the_win_is_serious_however_little_it_costs(long_game):
    missed = long_game.moves[69]
    assert (missed.grading.win_in, missed.grading.is_serious) == (1, True)
    assert missed.reason.startswith("It misses the win.")


def test_the_review_leads_with_three_boards_and_folds_the_rest_away(long_game):
    text = describe_review(long_game)
    assert re.findall(r"Move (\d+) was", text) == [str(m.number) for m in long_game.deciding]
    assert 65 in [move.number for move in long_game.deciding]
    assert text.count("Played: ") == text.count("Better: ") == 3
    assert "as good" not in text
    assert "works out worse" not in describe_review(long_game, verbose=True)
    assert max(map(len, click.unstyle(describe_review(long_game, verbose=True)).splitlines())) <= 80


def test_each_player_gets_a_range_of_levels_and_a_habit(long_game):
    text = " ".join(describe_review(long_game).split())
    for player in long_game.to_dict()["players"].values():
        lowest, highest = player["level_range"]
        assert lowest <= player["level"] <= highest
        assert player["commonest_mistake"] in list(Habit)
    assert len(re.findall(r"level \d.*? The commonest mistake was", text)) == 2


def test_a_habit_takes_two_moves_and_mistakes_count_before_inaccuracies():
    view = deal(players=2)
    move = view.legal_moves()[0]

    def graded(flaw, severity):
        why = Reason(move, (), move, Claim(flaw))
        return GradedMove(view, move, Grading(Grade.WORSE, severity, why=why))

    slips = [graded(Flaw.FREES, Severity.INACCURACY)] * 3
    blunder = graded(Flaw.PASSES_UP, Severity.BLUNDER)
    assert commonest_habit([blunder, slips[0]]) is None
    assert commonest_habit([blunder, *slips]) == (Habit.HELPING_RIVALS, slips)
    assert commonest_habit([blunder, *slips, blunder])[0] is Habit.OVERLOOKING_GOALS


def advice_for(fault, move):
    """The reason that `move` would be given, whichever move the engine prefers there."""
    position = load(FAULTS / fault)
    table = MoveTable(position.seen_by(position.to_move))
    ranking = rank(table, Effort(NODES), compared=[parse_entry(move, position)])
    ranking = replace(ranking, best_first=ranking.compared, compared=())
    advice = Advice(answer_of(table, ranking), Comparison(table, ranking).reason(None))
    return " ".join(describe_advice(advice, verbose=True).split())


def test_a_move_that_counts_on_a_rivals_push_says_so():
    text = advice_for("contradiction.yaml", "g4:EW:g4")
    assert "counts on blue's push to open your way to the ring, as 91% of pushes do" in text
    assert "Alone, it would take 3, but a rival's push is likely to help." in text
    assert "lines you up" not in text


def test_the_risk_is_that_of_all_the_pushes_before_the_next_turn():
    text = advice_for("no-single-push.yaml", "b7:NSW:b1")
    assert "take the candelabra next turn, with a risk of 17%" in text
    assert not re.search("single push|[Ww]hatever", text)


def test_the_review_is_the_same_on_one_core(long_game, monkeypatch):
    monkeypatch.setattr("mazesolve.budget.cores", lambda: 1)
    record = load_record(FAULTS / "all-called-worse.yaml").after_moves(16)
    alone = review_record(record).to_dict()["moves"]
    assert alone == long_game.to_dict()["moves"][:16]


def test_searches_on_all_cores_stop_together(monkeypatch):
    monkeypatch.setattr("mazesolve.budget.cores", lambda: 2)
    has_started = threading.Event()

    def endless():
        has_started.set()
        while Budget(1, None, default_nodes=1).next_slice(1):
            pass

    def interrupted():
        has_started.wait()
        raise KeyboardInterrupt

    with pytest.raises(KeyboardInterrupt):
        on_all_cores([interrupted, endless])
    with pytest.raises(DroppedError), dropped_when(lambda: True):
        on_all_cores([endless])


def test_compare_rates_each_move_beside_the_best(mazesolve):
    plain = best_move(load(RACE), nodes=NODES)
    answer = best_move(load(RACE), compare=[LOSING, plain.move], nodes=NODES)
    losing, best = answer.to_dict()["compared"]
    assert answer.move == plain.move
    assert (losing["move"], losing["severity"]) == (LOSING, "blunder")
    assert losing["cost"] == pytest.approx(answer.best.rating - losing["rating"], abs=0.06)
    assert losing["reason"].startswith("It lets blue get home and win.")
    assert (best["cost"], best["severity"], best["reason"]) == (0, None, "It is the best move.")

    flags = "--compare", LOSING, "--compare", plain.move, "--nodes", NODES
    assert json.loads(mazesolve("best-move", RACE, *flags, "--json").stdout) == answer.to_dict()
    text = " ".join(mazesolve("best-move", RACE, *flags).stdout.split())
    assert re.search(rf"What about {LOSING}\? That is a blunder.* Blue pushes at .* wins\.", text)


@pytest.mark.parametrize("blind", [False, True])
@pytest.mark.parametrize("dealing", [{"players": 1}, {"players": 3}, {"teams": True}], ids=str)
def test_any_move_can_be_compared(dealing, blind):
    for seed, options in enumerate([{}, {"target": "dragon"}, {"lines": 1}]):
        position = midgame(seed, cards=3, **dealing)
        moves = [random_move(position, random.Random(number)) for number in range(3)]
        answer = best_move(position, compare=moves, blind=blind, nodes=NODES, **options)
        for move, compared in zip(moves, answer.compared, strict=True):
            assert (compared.move, compared.reason[-1]) == (move, ".")
            if compared.rating is not None:
                assert compared.cost == pytest.approx(answer.best.rating - compared.rating)
            if compared.severity is None:
                assert compared.cost is None or compared.cost <= BANDS["rating"][0]


def test_what_is_no_legal_move_cannot_be_compared(mazesolve):
    with pytest.raises(IllegalMoveError, match="no corridor"):
        best_move(load(RACE), compare="a4:NS:g1")
    with pytest.raises(NotationError, match="is no move"):
        best_move(load(RACE), compare=["left blue 2"])
    result = mazesolve("best-move", "-", "--compare", "x", stdin=dumps(load(RACE)))
    assert (result.exit_code, result.stdout) == (2, "")


def test_the_tutor_doubts_a_blunder_and_gives_the_reason_in_steps():
    view = load(RACE)
    [move] = [move for move in view.legal_moves() if str(move) == LOSING]
    opinion = second_opinion(view, move, nodes=NODES)
    assert (opinion.is_doubtful, opinion.question) == (
        True,
        "Are you sure? That looks like a blunder.",
    )
    first, second, third = opinion.steps
    assert not re.search(r"[a-g]\d|row|column", first)
    assert "lets blue get home and win" in second
    assert str(opinion.better.end) not in second
    assert third.endswith(short_move(view, opinion.better))
    assert opinion.line[-1].after.winner == "blue"

    for approved in (opinion.better, HintedMove(*move)):
        opinion = second_opinion(view, approved, nodes=NODES)
        assert (opinion.is_doubtful, opinion.question, opinion.steps) == (False, "", ())


def test_the_tutor_never_lets_a_win_go_by():
    positions = (endgame(seed, players=2) for seed in range(40))
    winnable = [p for p in positions if can_force(p, {p.mover.side}, 1)][:5]
    assert winnable
    for position in winnable:
        idle = next(move for move in position.legal_moves() if not position.play(move).is_over)
        opinion = second_opinion(position, idle, nodes=NODES)
        assert opinion.is_doubtful
        assert position.play(opinion.better).winner == position.mover.name


def test_a_card_that_is_taken_too_soon_gets_its_due():
    position = next(p for seed in range(99) if collecting_moves(p := midgame(seed, players=2)))
    taking = collecting_moves(position)[0]
    idle = next(move for move in position.legal_moves() if not collects(position, move))
    why = Reason(idle, (), taking, Claim(Flaw.OPENS, 1, position.goal_of(1)))
    graded = GradedMove(position, taking, Grading(Grade.WORSE, Severity.MISTAKE, idle, why=why))
    assert re.match(r"It takes the \w+, but lets blue take the \w+\. ", judgement(graded))


def test_no_two_moves_have_one_caption():
    position = midgame(1, players=2)
    moves = position.legal_moves()
    assert len({short_move(position, move) for move in moves}) == len(moves)


def blind_games(players, rules):
    """A blind game after some turns, and the same with the cards shuffled that nobody has taken."""
    position = start = replace(deal(seed=4, players=players, cards=5, rules=rules), blind=True)
    bot, moves = make_bot("casual"), []
    while len(moves) < 4 * players:
        moves.append(bot(position.seen_by(position.to_move)))
        position = position.play(moves[-1])
    secret = [card for hand in position.hands for card in hand.cards]
    secret = [card for card in secret if card not in position.playable_cards(0)]
    for seed in range(99):
        other = dict(zip(secret, random.Random(seed).sample(secret, len(secret)), strict=True))
        hands = (Hand(tuple(other.get(card, card) for card in hand.cards)) for hand in start.hands)
        shuffled = replace(start, hands=tuple(hands))
        with suppress(IllegalMoveError):
            if replay(shuffled, moves).view() == position.view():
                return (start, moves), (shuffled, moves)
    raise AssertionError("no shuffle leaves the moves as they were")


@pytest.mark.parametrize(("players", "rules"), [(1, ""), (2, ""), (3, ""), (2, "free_order=true")])
def test_no_reason_gives_a_hidden_card_away(mazesolve, players, rules):
    games = blind_games(players, rules or "maze-puzzle")
    texts = [dumps_record(*game) for game in games]
    own_move = random_move(replay(*games[0]), random.Random(0))
    for command in (["review", "-v"], ["best-move", "-v", "--compare", own_move]):
        for flags in ([], ["--json"]):
            arguments = *command, "-", "--nodes", NODES, *flags
            first, second = (mazesolve(*arguments, stdin=text).stdout for text in texts)
            assert first == second != ""
    if not rules:
        arguments = "best-move", "-", "--nodes", NODES, "--json", "--open"
        assert len({mazesolve(*arguments, stdin=text).stdout for text in texts}) == 2


def test_a_review_for_a_shared_screen_uses_only_the_cards_that_were_collected():
    start, moves = blind_games(2, "maze-puzzle")[0]
    end = replay(start, moves)
    record = Record(file="", line=0, start=start, entries=tuple(moves), position=end)
    shared = review_record(record, nodes=NODES, is_shared=True)
    held = {card for hand in end.hands for card in hand.cards}
    views = [shared.position, *(move.view for move in shared.moves)]
    assert not held & {card for view in views for hand in view.hands for card in hand.cards}
    assert 0 < sum(move.grading.grade is Grade.UNKNOWN for move in shared.moves) < len(moves)


def test_the_answer_says_whom_it_takes_the_players_for():
    def words(position, **levels):
        return prospects(best_move(position, levels=levels, nodes=1, lines=1))

    start = deal(seed=1, players=3)
    assert re.match(r"Your chance to win is about \d+% in a family of mixed strength", words(start))
    assert ", taking you and yellow as average, and blue as level 2." in words(start, blue=2)
    assert ", taking everybody as level 5." in words(start, red=5, yellow=5, blue=5)
    position = load(FAULTS / "contradiction.yaml")
    level = best_move(position, levels={"red": 1}, nodes=1).levels["blue"]
    assert f"taking you as level 1, and blue as level {level}." in words(position, red=1)


def test_levels_reach_the_search(mazesolve):
    assert best_move(load(RACE), levels={"blue": 3}, nodes=NODES).position.players[1].level == 3
    [graded] = review(load(RACE), [LOSING], levels={"blue": "best"}, nodes=NODES).moves
    assert graded.view.players[1].level == BEST_LEVEL
    for command in ("best-move", "review"):
        assert mazesolve(command, RACE, "--level", "blue=3", "--nodes", 1).exit_code == 0
        assert 'no player "pink"' in mazesolve(command, RACE, "--level", "pink=3").stderr
