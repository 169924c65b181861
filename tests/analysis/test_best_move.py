"""The answer of best_move in every mode: its keys, its lines, and what it may depend on."""

import json
import random
from dataclasses import replace

import pytest

import mazesolve
from endgames import MODES, RULES, can_force, endgame
from mazesolve import MazeError, best_move, deal
from mazesolve.analysis.grading import grade_move
from mazesolve.budget import Budget, Interrupted
from mazesolve.engines.choice import choose
from mazesolve.game.board import Board
from mazesolve.game.hands import Hand
from mazesolve.game.tiles import Tile
from mazesolve.game.unseen import unseen_relics
from nearness import collecting_moves, one_turn_away
from referee import DATA, midgame, replay, replay_alone

NODES = 20_000
ALL_MODES = {"alone": {}, **MODES}


def check(position, answer):
    """What the interface promises of any answer."""
    data = json.loads(json.dumps(answer.to_dict(), allow_nan=False))
    assert data["move"] == data["line"][0]
    replay(position, data["line"])
    after = replay_alone(position, answer.plan)
    assert data["turns"] == (len(data["plan"]) or None)
    assert data["proven"] == (data["turns"] == data["lower_bound"])
    assert data["turns"] is None or data["lower_bound"] <= data["turns"]
    if position.is_solitaire and answer.plan:
        assert data["plan"] == data["line"]
    kinds = set()
    for option in (data["best"], *data["alternatives"]):
        played = position.play(option["move"])
        assert option["turns"] is None or option["turns"] >= data["lower_bound"]
        kinds.add((played.last_slide, played.hand_of(position.to_move), option["meets_goal"]))
    assert len(kinds) == 1 + len(data["alternatives"])
    return after


@pytest.mark.parametrize("blind", [False, True])
@pytest.mark.parametrize("mode", ALL_MODES)
def test_every_mode_and_rule_gets_a_sound_answer(mode, blind):
    for seed, rules in enumerate(RULES):
        position = midgame(seed, cards=4, rules=rules, **ALL_MODES[mode])
        answer = best_move(position, blind=blind, nodes=NODES)
        after = check(position, answer)
        assert len(answer.alternatives) == 2
        assert after.hand.left < position.hand.left
        assert answer.move == choose(answer.position, nodes=NODES)


@pytest.mark.parametrize("mode", MODES)
def test_with_known_cards_the_line_has_the_expected_replies(mode):
    for seed in range(3):
        position = midgame(seed, **MODES[mode])
        answer = best_move(position, nodes=5 * NODES, lines=1)
        assert len(answer.line) > 1
        replay(position, answer.line)


def test_the_same_nodes_give_the_same_answer_whatever_the_lines():
    position = mazesolve.load(DATA / "four-players.yaml")
    answer = best_move(position, nodes=NODES)
    assert answer.to_dict() == best_move(position, nodes=NODES).to_dict()
    assert answer.best == best_move(position, nodes=NODES, lines=1).best
    assert 10 <= len(best_move(position, nodes=NODES, lines=10**9).alternatives) < 22


@pytest.mark.parametrize("mode", ALL_MODES)
def test_a_blind_answer_ignores_what_the_mover_cannot_see(mode):
    position = midgame(3, **ALL_MODES[mode])
    unseen = [
        card for hand in position.hands for card in hand.cards if card != position.hand.cards[0]
    ]
    random.Random(1).shuffle(unseen)
    hands = []
    for hand in position.hands:
        top = hand.cards[:1] if hand is position.hand else ()
        hands.append(replace(hand, cards=top + tuple(unseen.pop() for _ in hand.cards[len(top) :])))
    shuffled = replace(position, hands=tuple(hands))
    assert shuffled != position
    first, second = (best_move(p, blind=True, nodes=NODES).to_dict() for p in (position, shuffled))
    assert first == second


def test_known_solitaire_is_par_and_ranks_the_alternatives_by_turns():
    position = deal(seed=3)
    answer = best_move(position, lines=8)
    assert check(position, answer).winner == "red"
    assert answer.turns == answer.forced_win_in == mazesolve.par(position).par
    turns = [option.turns for option in answer.alternatives]
    assert turns == sorted(turns)
    for option in answer.alternatives:
        assert option.turns == 1 + mazesolve.par(position.play(option.move)).par


def test_hidden_solitaire_counts_the_unseen_relics_near_the_end_of_its_line():
    for seed in range(4):
        view = midgame(seed, turns=2).seen_by(0)
        answer = best_move(view)
        after = check(view, answer)
        unseen = set(unseen_relics(after))
        assert answer.proven
        assert answer.unseen_near == pytest.approx(
            (len(one_turn_away(after, 0) & unseen), len(unseen))
        )


def test_a_target_replaces_the_cards_and_the_move_starts_its_plan():
    position = mazesolve.load(DATA / "four-players.yaml")
    for target in ("crown", "ghost", "g7", "Eule"):
        answer = best_move(position, target=target)
        check(position, answer)
        assert answer.proven
        assert answer.plan[0] == answer.move
        assert all(option.turns >= answer.turns for option in answer.alternatives)
    crown = best_move(position, target="crown")
    assert replay_alone(position, crown.plan).mover.at == position.relics["crown"]


@pytest.mark.parametrize("players", [1, 2])
def test_there_is_a_move_when_even_the_movers_card_is_hidden(players):
    position = deal(seed=1, players=players).with_hand(0, Hand(hidden=5))
    answer = best_move(position, nodes=NODES)
    check(position, answer)
    assert (answer.turns, answer.proven) == (None, False)


def walled_in():
    """A solitaire whose home opens onto nothing but the edge of the board."""
    position = deal(seed=1).with_hand(0, Hand()).with_pawn(0, deal(seed=1).relics["keys"])
    tiles = (Tile.parse("NW"), *position.board.tiles[1:])
    return replace(position, board=Board(tiles))


def test_there_is_a_move_when_the_goal_is_impossible():
    answer = best_move(walled_in())
    check(walled_in(), answer)
    assert answer.impossible
    assert (answer.turns, answer.forced_win_in) == (None, None)


@pytest.mark.parametrize("mode", ALL_MODES)
def test_there_is_a_move_on_the_smallest_budget(mode):
    position = midgame(2, mix="4/29/1", **ALL_MODES[mode])
    check(position, best_move(position, nodes=1))
    check(position, best_move(position, seconds=1e-12))


def test_there_is_no_move_once_the_game_is_over():
    position = deal(seed=1, cards=1)
    data = best_move(replay(position, best_move(position).line)).to_dict()
    assert (data["move"], data["line"], data["proven"]) == (None, [], False)


def test_a_forced_win_is_found_although_the_rivals_cards_are_hidden():
    def with_hidden_rival(seed):
        position = endgame(seed, players=2, mix="17/17/0")
        return position.with_hand(1 - position.to_move, Hand(hidden=4))

    answers = (best_move(with_hidden_rival(seed), nodes=NODES, lines=1) for seed in range(200))
    answer = next(answer for answer in answers if answer.forced_win_in == 2)
    position = answer.position
    assert can_force(position.play(answer.move), {position.mover.side}, 2)
    assert replay(position, answer.line).winner == position.mover.name


def test_ctrl_c_leaves_the_answer_so_far(monkeypatch):
    position, calls, next_slice = midgame(1, players=2), [], Budget.next_slice

    def interrupting(budget, most):
        calls.append(budget.nodes)
        if calls.count(budget.nodes) == 4 and budget.nodes > 10**8:
            raise KeyboardInterrupt
        return next_slice(budget, most)

    monkeypatch.setattr(Budget, "next_slice", interrupting)
    with pytest.raises(Interrupted) as stop:
        best_move(position, nodes=10**10)
    check(position, stop.value.result)
    assert 0 < stop.value.result.best.rating < 100


@pytest.mark.parametrize(
    "options", [{"lines": 0}, {"nodes": 0}, {"seconds": float("nan")}, {"target": "dragn"}]
)
def test_absurd_options_are_refused(options):
    with pytest.raises(MazeError):
        best_move(deal(), **options)


def graded(position, move):
    grading = grade_move(position, move, nodes=NODES, seconds=None)
    return grading.cost, grading.unit, grading.better


def test_a_move_is_graded_on_the_scale_of_the_best():
    position = deal(seed=3)
    worst = position.legal_moves()[0]
    wasted = 1 + mazesolve.par(position.play(worst)).par - mazesolve.par(position).par
    assert graded(position, worst)[:2] == (wasted, "turns")

    # Unless the levels are said, the random moves so far read as a game that is all but lost.
    position = midgame(7, players=2).with_levels({"red": 4, "blue": 4})
    idle = next(move for move in position.legal_moves() if move not in collecting_moves(position))
    for view in (position, position.seen_by(0)):
        cost, unit, better = graded(view, idle)
        assert (unit, cost > 0) == ("rating", True)
        assert graded(view, better)[0] == 0


def test_a_grade_shows_a_missed_win():
    positions = (endgame(seed, players=2) for seed in range(99))
    position = next(p for p in positions if can_force(p, {p.mover.side}, 1))
    idle = next(move for move in position.legal_moves() if not position.play(move).is_over)
    grading = grade_move(position, idle, nodes=NODES, seconds=None)
    assert grading.missed in ("win", "faster-win")
    assert grading.win_in == 1
