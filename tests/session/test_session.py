"""Whole games through `Session`, with no terminal."""

import pytest

from mazesolve import IllegalMoveError, MazeError, load
from mazesolve.errors import NoPositionError
from mazesolve.session.game_file import dealt_game, open_game, saved_game
from mazesolve.session.session import Awaiting, NotSaved, Played, Session, TookBack
from referee import DATA


@pytest.fixture
def path(tmp_path):
    return str(tmp_path / "game.yaml")


@pytest.fixture
def duel(path):
    return Session(dealt_game(path, ["blue=greedy"], {"seed": 4, "cards": 3}), nodes=3000)


def play_a_round(session):
    return [*session.enter(session.hint().move), *session.move_bots()]


def test_a_game_is_played_taken_back_resumed_and_finished(duel, path, capsys):
    events = play_a_round(duel)
    assert events == [*map(Played, duel.game.positions, duel.game.entries)]
    assert [event.before.mover.name for event in events] == ["red", "blue"]
    after_a_round = duel.game

    second_round = tuple(event.entry for event in play_a_round(duel))
    assert duel.undo() == [TookBack(second_round)]
    assert load(path, open_cards=True) == after_a_round.position

    resumed = Session(saved_game(path), nodes=3000)
    assert resumed.game == after_a_round
    while resumed.awaiting is Awaiting.PERSON:
        play_a_round(resumed)
    assert resumed.game.entries[2:4] == second_round
    assert load(path).winner is not None
    assert capsys.readouterr() == ("", "")


def test_the_view_has_only_the_persons_top_card_also_on_a_bots_turn(duel):
    duel.enter(duel.game.position.legal_moves()[0])
    assert duel.awaiting is Awaiting.BOT
    assert [len(hand.cards) for hand in duel.view.hands] == [1, 0]
    with pytest.raises(IllegalMoveError, match="blue has yet to move"):
        duel.hint()


@pytest.mark.parametrize("entry", ["b1:NS:a1", "card red owl", "b2"])
def test_a_refused_entry_changes_nothing(duel, path, entry):
    with pytest.raises(MazeError):
        duel.enter(entry)
    assert (duel.game.entries, load(path, open_cards=True)) == ((), duel.game.start)


def test_of_two_sessions_on_one_file_the_later_does_not_overwrite(duel, path):
    other = Session(saved_game(path))
    first, second = duel.game.position.legal_moves()[:2]
    duel.enter(first)
    assert isinstance(other.enter(second)[0], NotSaved)
    assert load(path, open_cards=True) == duel.game.position


def test_a_puzzle_is_judged():
    session = Session(saved_game("first-steps"))
    assert session.game.verdict.state == "open"
    play_a_round(session)
    assert (session.awaiting, session.game.verdict.state) == (Awaiting.NOTHING, "solved")


def test_one_reader_decides_what_a_game_is_and_quotes_no_other_file(tmp_path):
    assert open_game(str(DATA / "faults/not-served.yaml")).game.position.board.spare.key == "4"
    (tmp_path / "diary.yaml").write_text("secret: the dashboard\n")
    with pytest.raises(NoPositionError) as refusal:
        open_game(str(tmp_path / "diary.yaml"))
    assert "secret" not in refusal.value.message
    (tmp_path / "slip.yaml").write_text("board: 777\nspare: NE\nplayers: [red]\n")
    with pytest.raises(MazeError, match="row 1 has 3 tiles"):
        open_game(str(tmp_path / "slip.yaml"))
