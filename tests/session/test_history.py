"""Every step can be undone and redone, and a question stays open until it is answered."""

import random

import pytest

import mazesolve
from mazesolve.game.entries import HintedMove
from mazesolve.session.game_file import open_game
from mazesolve.session.history import History
from mazesolve.session.seating import seated
from mazesolve.session.session import Awaiting, Session
from mazesolve.session.solver import solvers_move


def history_of(start, tmp_path):
    (tmp_path / "game.yaml").write_text(mazesolve.dumps(start), "utf-8")
    return History(Session(open_game(str(tmp_path / "game.yaml"))))


def state_of(history):
    """All that a step can change, with the record as its file has it."""
    entries = open_game(history.session.file.path).game.entries
    return [(type(entry), entry) for entry in entries], history.claims, history.goal_wanted


def take_a_step(history, chance):
    position = history.session.game.position
    if history.claims and chance.random() < 0.5:
        history.enter(chance.choice(history.claims), instead_of_last=True)
    elif history.claims or history.goal_wanted is not None:
        history.decline()
    elif chance.random() < 0.2:
        history.enter(chance.choice(["tile d4 NESW", "rules share_tiles", "pawn blue c3"]))
    else:
        move = chance.choice(position.legal_moves())
        history.enter(HintedMove(*move) if chance.random() < 0.3 else move)
    while history.session.awaiting is Awaiting.BOT:
        history.enter(solvers_move(history.session.game))


@pytest.mark.parametrize("kind", ["entered", "free order", "against a bot"])
def test_undo_and_redo_go_through_every_step_and_back(kind, tmp_path):
    rules = "free_order,walk_past" if kind == "free order" else "maze-puzzle"
    dealt, chance = mazesolve.deal(seed=4, players=2, rules=rules), random.Random(4)
    start = seated(dealt, ["blue=greedy"], blind=True) if "bot" in kind else dealt.seen_by(0)
    history = history_of(start, tmp_path)
    states = [state_of(history)]
    for _ in range(16):
        take_a_step(history, chance)
        states.append(state_of(history))
    assert "bot" in kind or any(claims for _, claims, _ in states)

    for state in reversed(states[:-1]):
        history.undo()
        assert state_of(history) == state
    with pytest.raises(mazesolve.MazeError, match="nothing to undo"):
        history.undo()
    for state in states[1:]:
        history.redo()
        assert state_of(history) == state
    with pytest.raises(mazesolve.MazeError, match="nothing to redo"):
        history.redo()


def test_a_goal_is_wanted_however_many_moves_follow_until_it_is_named_or_declined(tmp_path):
    history = history_of(mazesolve.deal(seed=4, players=2).seen_by(0), tmp_path)
    assert history.goal_wanted is None  # nobody has ever seen a card of blue
    history.enter("left red 11")
    for _ in range(4):
        position = history.session.game.position
        history.enter(f"push b1 {position.board.spare}")
        assert history.goal_wanted == 0
    history.decline()
    assert history.goal_wanted is None
    history.enter("left red 10")
    assert history.goal_wanted == 0
    history.enter("card red crown")
    assert history.goal_wanted is None


def test_starting_over_is_one_step(tmp_path):
    history, chance = history_of(mazesolve.deal(seed=4), tmp_path), random.Random(1)
    for _ in range(3):
        history.enter(chance.choice(history.session.game.position.legal_moves()))
    played = state_of(history)
    history.start_over()
    assert state_of(history)[0] == []
    history.redo()
    assert state_of(history) == played
