import _thread
import queue
import threading
from dataclasses import replace
from itertools import islice

import pytest

from mazesolve import MazeError, deal, load_all
from mazesolve.budget import Budget, Interrupted
from mazesolve.engines.cpsat import solving
from mazesolve.engines.cpsat.model import Errand
from mazesolve.engines.cpsat.solving import _is_walled_off
from mazesolve.engines.plan import all_goals
from mazesolve.engines.shortest import shortest_plan
from mazesolve.game.hands import Hand
from mazesolve.game.rules import NO_CONDITIONS, Conditions, Rules
from mazesolve.game.squares import ARROWS, SPARE, Square, parse_squares
from mazesolve.game.tiles import Tile
from referee import DATA, midgame, replay_alone


def solve(position, conditions=NO_CONDITIONS, nodes=None, seconds=None):
    budget = Budget(nodes, seconds, default_nodes=solving.CPSAT_NODES)
    return replayed(position, solving.solve(position, budget, conditions), conditions)


def replayed(position, plan, conditions=NO_CONDITIONS):
    assert plan.moves is None or replay_alone(position, plan.moves, conditions).is_over
    return plan


def searched(position, conditions=NO_CONDITIONS):
    budget = Budget(10**7, None, default_nodes=1)
    plan = shortest_plan(position, all_goals(position), budget, conditions=conditions)
    assert plan.proven
    return plan.turns


def closing(names):
    return Conditions(without_arrows=frozenset(parse_squares(names)))


@pytest.mark.parametrize("number", [0, 1, 3])
def test_proves_the_par_in_the_title(number):
    position = next(islice(load_all(DATA / "solitaire-deals.yaml"), number, None))
    plan = solve(position)
    assert plan.proven
    assert position.title.startswith(f"par {plan.turns},")


SWITCHES = {
    "free_order": (Rules(free_order=True), NO_CONDITIONS),
    "no return_home": (Rules(return_home=False), NO_CONDITIONS),
    "allow_reverse": (Rules(allow_reverse=True), NO_CONDITIONS),
    "walk_past": (Rules(walk_past=True), NO_CONDITIONS),
    "walk_past, free_order": (Rules(walk_past=True, free_order=True), NO_CONDITIONS),
    "closed arrows": (Rules(), closing("b1 d7 a2 g4")),
    "no_wrap": (Rules(), Conditions(no_wrap=True)),
    "all": (
        Rules(free_order=True, return_home=False, allow_reverse=True),
        replace(closing("b1 g4"), no_wrap=True),
    ),
}


@pytest.mark.parametrize("switch", SWITCHES)
def test_agrees_with_the_search_where_a_switch_changes_par(switch):
    rules, conditions = SWITCHES[switch]
    plain = (midgame(seed, turns=3, cards=2) for seed in range(1000))
    telling = (p for p in plain if searched(p) != searched(replace(p, rules=rules), conditions))
    for position in (next(telling) for _ in range(4)):
        position = replace(position, rules=rules)
        plan = solve(position, conditions)
        assert plan.proven
        assert plan.turns == searched(position, conditions)


def test_closed_arrows_can_make_a_deal_impossible_for_both_engines():
    conditions = closing("b1 b7 f1 f7 a2 g2 a6 g6")
    positions = (midgame(seed, turns=3, cards=2) for seed in range(30))
    walled = [p for p in positions if _is_walled_off(Errand.whole_deck(p, conditions))]
    assert solve(walled[0], conditions).impossible
    for position in walled:
        budget = Budget(10**5, None, default_nodes=1)
        plan = shortest_plan(position, all_goals(position), budget, conditions=conditions)
        assert plan.moves is None


def test_obeys_the_ban_of_the_last_slide():
    position = deal(seed=3, cards=1)
    only_d1 = Conditions(without_arrows=frozenset(ARROWS) - {Square.parse("d1")})
    assert solve(replace(position, last_slide=Square.parse("d7")), only_d1).impossible


@pytest.mark.parametrize("cards", [(), (SPARE,), (Square.parse("c3"), "crown")])
@pytest.mark.parametrize("rules", [Rules(), Rules(free_order=True, return_home=False)])
def test_odd_hands(cards, rules):
    position = midgame(4, rules=rules).with_hand(0, Hand(cards))
    plan = solve(position)
    assert plan.proven
    assert plan.turns >= len(cards) + rules.return_home


def test_a_finished_game_takes_no_slides():
    position = deal(seed=1, cards=1)
    assert solve(replay_alone(position, solve(position).moves)).moves == ()


@pytest.mark.parametrize("pawn", ["a1", "d4"])
def test_a_corner_that_opens_off_the_board_is_impossible(pawn):
    position = deal(seed=1, cards=1).with_pawn(0, Square.parse(pawn))
    sealed = replace(position, board=position.board.with_tile(Square(0), Tile.parse("NW")))
    plan = solve(sealed)
    assert plan.impossible
    assert plan.moves is None


def test_a_node_budget_repeats_exactly_and_leaves_true_bounds():
    position = deal(seed=1, index=3, cards=6)
    plan = solve(position, nodes=250)
    assert plan == solve(position, nodes=250)
    assert plan.nodes == 250
    assert plan.lower_bound <= searched(position) <= plan.turns
    assert not plan.proven


def test_a_first_try_that_runs_out_loses_nothing(monkeypatch):
    position = deal(seed=1, index=3, cards=6)
    monkeypatch.setattr(solving, "_FIRST_TRY_CONFLICTS", 1)
    plan = solve(position)
    assert (plan.proven, plan.turns) == (True, searched(position))


def test_no_time_gives_only_the_plain_bound():
    plan = solve(deal(seed=1), seconds=1e-9)
    assert (plan.moves, plan.lower_bound, plan.impossible) == (None, 13, False)


def test_ctrl_c_stops_the_solver_and_keeps_the_bounds(monkeypatch):
    position = deal(seed=1, index=3, cards=6)
    statuses, stopped = queue.Queue(), threading.Event()

    class Interrupting(solving.CpSolver):
        def solve(self, model):
            if len(model.proto.variables) < 3500:  # a leg of the quick line
                return super().solve(model)
            stopped.clear()
            _thread.interrupt_main()
            stopped.wait(60)
            return statuses.put(super().solve(model))

        def stop_search(self):
            super().stop_search()
            stopped.set()

    monkeypatch.setattr(solving, "CpSolver", Interrupting)
    with pytest.raises(Interrupted) as stop:
        solve(position, nodes=10_000)  # few enough to start with the quick line
    plan = replayed(position, stop.value.result)
    assert statuses.get(timeout=60) == solving.cp_model.UNKNOWN
    assert 7 == plan.lower_bound < plan.turns


@pytest.mark.parametrize("position", [deal(players=2), deal().seen_by(0)])
def test_refuses_rivals_and_hidden_cards(position):
    with pytest.raises(MazeError, match="one player whose cards are all known"):
        solve(position)
