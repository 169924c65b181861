"""`play --deal` and bots: nobody sees what its player may not."""

import re
from dataclasses import replace

import pytest

from mazesolve import deal, dumps, load
from mazesolve.files.loading import load_record
from mazesolve.game.hands import Hand
from mazesolve.matches import bots
from mazesolve.session import session

SMALL = ["--nodes", "3000", "--brief"]


@pytest.fixture
def path(tmp_path):
    return tmp_path / "dealt.yaml"


def test_solitaire_by_hints_to_the_ledger(type_into, path):
    result = type_into(["play", path, "--deal", "--seed", 2, *SMALL], *["hint", "ok"] * 29)
    record = load_record(path)
    assert replace(record.start, title="", blind=False) == deal(seed=2)
    slides = record.position.slides_made
    assert record.position.winner == "red"
    assert re.search(rf"red +{slides} +12 +0 +{100 * (30 - slides)} ", result.stdout)
    assert 'type "hint" first' not in result.stdout  # the spare "ok"s are told that it is over


@pytest.mark.parametrize(
    ("flags", "names"),
    [
        (["--bot", "blue"], "red blue"),
        (["--bot", "yellow=casual"], "red yellow blue"),
        (["--bot", "green", "--rules", "free_order"], "red yellow blue green"),
        (["--teams"], "red yellow blue green"),
    ],
)
def test_a_deal_has_a_seat_for_each_bot(type_into, path, flags, names):
    assert type_into(["play", path, "--deal", *flags]).exit_code == 0
    assert [player.name for player in load(path).players] == names.split()


def test_two_deals_without_a_seed_differ(type_into, path):
    boards = set()
    for _ in range(3):
        type_into(["play", path, "--deal", "--force"])
        boards.add(load(path).board)
    assert len(boards) > 1


def test_the_screen_the_hints_and_the_bots_do_not_depend_on_unseen_cards(type_into, path):
    start = deal(seed=3, players=2)
    mine, theirs = (hand.cards for hand in start.hands)
    swapped = (Hand((mine[0], *theirs[1:])), Hand((theirs[0], *mine[1:])))
    lines = ["show", "hint", "try b1 7", "b1 7 +" + theirs[0], f"card {theirs[3]}", "d1 7", "undo"]
    screens = []
    for position in (start, replace(start, hands=swapped)):
        path.write_text(dumps(position))
        first = type_into(["play", path, "--bot", "blue", "--nodes", 3000], *lines)
        screens.append(first.stdout + type_into(["play", path], "show").stdout)
    assert screens[0] == screens[1]
    assert f"seeks the {mine[0]}" in screens[0]
    assert "Took back d1:ES:a1, " in screens[0]


def test_a_bot_is_given_only_its_own_top_card(type_into, path, monkeypatch):
    views = []

    def spy(view):
        views.append(view)
        return view.legal_moves()[0]

    monkeypatch.setattr(bots, "make_bot", lambda *_, **__: spy)
    type_into(["play", path, "--deal", "--seed", 3, "--bot", "blue"], "d1 7")
    assert [[len(hand.cards) for hand in view.hands] for view in views] == [[0, 1]]


def test_resuming_remembers_the_bots_and_gives_the_same_game(type_into, path):
    dealing = ["--deal", "--force", "--seed", 4, "--cards", 3, "--bot", "blue=casual", *SMALL]
    turn = ["hint", "ok"]
    type_into(["play", path, *dealing], *turn * 12)
    in_one_go = path.read_text()
    type_into(["play", path, *dealing], *turn * 2)
    type_into(["play", path, *SMALL], *turn, "undo", *turn * 10)
    assert path.read_text() == in_one_go
    assert load(path).is_over


def test_a_person_can_take_a_bots_seat_and_the_cards_stay_face_down(type_into, path):
    type_into(["play", path, "--deal", "--seed", 3, "--bot", "blue=greedy"])
    result = type_into(["play", path, "--bot", "blue=human", "--brief"], "d1 7", "show")
    assert "home a1; 12 hidden cards" in result.stdout
    assert "blue> " in result.stdout
    assert "blue> " in type_into(["play", path]).stdout


def test_bots_alone_play_to_the_end_or_to_the_cap(type_into, path, monkeypatch):
    seats = [f"--bot={colour}=planner" for colour in ("red", "yellow", "blue", "green")]
    result = type_into(["play", path, "--deal", "--seed", 1, "--teams", "--cards", 2, *seats])
    assert re.search(r"\w+ and \w+ win after", result.stdout)
    assert "> " not in result.stdout

    monkeypatch.setattr(session, "MOST_BOT_TURNS", 5)
    result = type_into(["play", path, "--deal", "--force", "--bot=red=random", "--players", 1])
    assert "The bots stop after 5 turns" in result.stdout
    assert load(path).slides_made == 5


@pytest.mark.parametrize(
    ("flags", "message"),
    [
        (["--deal", "--bot", "blue=bset"], 'did you mean "best"?'),
        (["--deal", "--bot", "pink"], 'no player "pink"'),
        (["--deal", "--teams", "--players", 2], "teams need 4 players"),
        (["--deal", "b1:NE:a1"], "--deal is for the prompt"),
        (["--seed", 3], "--seed needs --deal"),
        ([], "no such file"),
    ],
)
def test_bad_flags_write_nothing(type_into, path, flags, message):
    result = type_into(["play", path, *flags])
    assert result.exit_code == 2
    assert message in result.stderr
    assert not list(path.parent.iterdir())


def test_a_deal_never_replaces_a_game_by_surprise(type_into, game):
    before = game.read_bytes()
    result = type_into(["play", game, "--deal"])
    assert (result.exit_code, game.read_bytes()) == (2, before)


@pytest.mark.parametrize("note", ['{"blind": true, "bots": {"blue": "os:system"}}', "[]", "x"])
def test_a_bad_note_of_the_seating_is_refused_not_ignored(type_into, game, note):
    game.write_text(f"# mazesolve play: {note}\n{game.read_text()}")
    result = type_into(["play", game])
    assert (result.exit_code, result.stdout) == (2, "")
    assert "cannot read the comment" in result.stderr


def test_a_level_is_kept_by_a_deal_and_overrides_the_file_later(type_into, path, monkeypatch):
    levels = []

    def spy(view):
        levels.append([player.level for player in view.players])
        return view.legal_moves()[0]

    monkeypatch.setattr(bots, "make_bot", lambda *_, **__: spy)
    dealing = ["--deal", "--seed", 3, "--bot", "blue=level6", "--level", "red=2"]
    type_into(["play", path, *dealing], "d1 7", "undo")
    type_into(["play", path, "--level", "red=best"], "d1 7")
    assert levels == [[2, 6], [9, 6]]
    assert [player.level for player in load(path).players] == [2, 6]
    for flag in ("red", "red=11", "pink=3"):
        assert type_into(["play", path, "--level", flag]).exit_code == 2
