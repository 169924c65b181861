"""In a blind game, shuffling what the viewer cannot see changes nothing that is shown."""

import json
import random
import shutil
from dataclasses import replace

import pytest

import mazesolve as solver
from mazesolve.files.loading import load_record
from mazesolve.files.writing import dumps_record
from mazesolve.game.rules import parse_rules
from mazesolve.session.seating import seated
from referee import DATA, random_move
from shuffling import with_unseen_cards_shuffled

BUDGET = ["--nodes", 300]
COMMANDS = [
    ["show"],
    ["show", "--json"],
    ["show", "--move", 1],
    ["best-move", "--verbose", *BUDGET],
    ["best-move", "--json", "--move", 1, *BUDGET],
    ["heatmap", "--kind", "threat"],
    ["heatmap", "--kind", "safety", "--player", "blue", "--json"],
    ["review", "--json", *BUDGET],
    ["par"],
    ["stats", "--json", "--jobs", 1],
    ["play", "--json"],
    ["play", "pawn red a1"],
]
GAMES = {
    "against a bot": ({"players": 2}, ["blue=casual"], 4),
    "on the bot's turn": ({"players": 2}, ["blue=casual"], 3),
    "on one screen": ({"players": 3, "rules": parse_rules("free_order")}, [], 3),
    "solitaire": ({"players": 1}, [], 2),
}


def twins(dealing, bots, turns):
    """The texts of two games that differ only in what the viewer cannot see."""
    start = position = seated(solver.deal(seed=5, cards=5, **dealing), bots, blind=True)
    chance, moves = random.Random(1), []
    for _ in range(turns):
        moves.append(random_move(position, chance))
        position = position.play(moves[-1])
    assert not any(hand.collected for hand in position.hands)
    other = with_unseen_cards_shuffled(start, position.viewer, seed=1)
    titled = replace(start, title="Dealt with seed 5"), replace(other, title="Dealt with seed 6")
    return [dumps_record(first, moves) for first in titled]


@pytest.fixture(params=GAMES)
def for_both(request, tmp_path):
    """What `look` finds in each of the two games, which take turns under one name."""

    def run(look):
        found = []
        for text in twins(*GAMES[request.param]):
            (tmp_path / "game.yaml").write_text(text, encoding="utf-8")
            found.append(look(tmp_path / "game.yaml"))
        return found

    return run


@pytest.mark.parametrize("command", COMMANDS, ids=lambda words: " ".join(map(str, words)))
def test_no_command_tells_the_two_apart(mazesolve, for_both, command):
    one, other = for_both(lambda path: mazesolve(command[0], path, *command[1:]).output)
    assert one == other


def test_nor_does_python(for_both):
    def look(path):
        positions = [
            solver.load(path),
            solver.loads(path.read_text("utf-8")),
            *solver.load_all(path),
        ]
        return positions, solver.review(path, nodes=300).position

    one, other = for_both(look)
    assert one == other


def test_nor_does_a_picture_or_a_save(mazesolve, tmp_path):
    shown = []
    for text in twins(*GAMES["against a bot"]):
        (path := tmp_path / "game.yaml").write_text(text, encoding="utf-8")
        mazesolve("show", path, "--out", tmp_path / "board.png")
        saved = mazesolve("play", path, "pawn red a1", "--save")
        shown.append(((tmp_path / "board.png").read_bytes(), saved.output, saved.exit_code))
    assert shown[0] == shown[1]


def test_open_tells_them_apart(mazesolve, for_both):
    one, other = for_both(lambda path: mazesolve("show", path, "--open").stdout)
    assert one != other
    one, other = for_both(lambda path: solver.load(path, open_cards=True))
    assert one != other


def test_play_prints_the_viewers_position_and_with_open_the_whole_file(mazesolve, tmp_path):
    text = twins(*GAMES["against a bot"])[0]
    (path := tmp_path / "game.yaml").write_text(text, encoding="utf-8")
    seen = mazesolve("play", path, "pawn red g1")
    assert solver.loads(seen.stdout) == solver.load(path).play("pawn red g1")
    assert "only what red can see" in seen.stderr
    assert mazesolve("play", path, "pawn red g1", "--open").stdout == f"{text}  - pawn red g1\n"
    assert "--open goes with MOVEs" in mazesolve("play", path, "--open").stderr


def test_the_seed_is_told_only_once_the_game_is_over(mazesolve, tmp_path):
    path = tmp_path / "game.yaml"
    begun = mazesolve("play", path, "--deal", "--seed", 3, "--cards", 1, stdin="show\nhint\n")
    assert "with seed" not in begun.stdout
    assert "Dealt with seed 3" in mazesolve("show", path, "--open").stdout
    assert "Dealt with seed 3" in mazesolve("play", path, stdin="hint\nok\n" * 5).stdout
    assert "Dealt with seed 3" in mazesolve("show", path).stdout


def test_the_duel_in_progress_keeps_the_bots_cards_face_down(mazesolve, tmp_path):
    path = shutil.copy(DATA / "faults/duel-in-progress.yaml", tmp_path / "game.yaml")
    red, blue = json.loads(mazesolve("show", path, "--json").stdout)["players"]
    assert (len(red["cards"]), blue["cards"], blue["bot"]) == (1, [], "casual")
    threat = ["heatmap", path, "--kind", "threat", "--json"]
    assert mazesolve(*threat).stdout != mazesolve(*threat, "--open").stdout


def test_an_earlier_moment_shows_another_persons_card_only_once_it_is_collected(tmp_path):
    path = shutil.copy(DATA / "faults/duel-in-progress.yaml", tmp_path / "game.yaml")
    record = load_record(path)
    start = seated(record.start, ["blue=human"])
    path.write_text(dumps_record(start, record.entries), encoding="utf-8")
    record = load_record(path)
    assert record.position.hands[1].collected == ("fairy",)
    assert record.view(1).hands[1].cards == ("fairy",)
    assert replace(record, position=record.after_moves(2).position).view(1).hands[1].cards == ()
