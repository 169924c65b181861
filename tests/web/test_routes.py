"""What the routes answer, and that nothing is lost on the way."""

import json
import os
import random
import shutil
import signal
import subprocess
import sys
import threading
from collections import Counter
from concurrent.futures import ThreadPoolExecutor

import pytest

import mazesolve as solver
from bench.browser import serving
from mazesolve.budget import Budget, DroppedError
from mazesolve.files import editing
from mazesolve.game.rules import PRESETS
from mazesolve.game.squares import ARROWS, SQUARES
from mazesolve.session import game_file
from mazesolve_web import routes
from referee import DATA

MOVE = "b1:NES:a2"


@pytest.fixture(autouse=True)
def game(folder):
    return shutil.copy(DATA / "at-the-table.yaml", folder / "game.yaml")


@pytest.mark.parametrize("rules", [*PRESETS, "labyrinth,free_order=true,walk_past=true"])
@pytest.mark.parametrize("mode", [{"players": 1}, {"players": 3}, {"teams": True, "players": 4}])
def test_the_page_is_offered_exactly_the_legal_moves(caller, folder, mode, rules):
    name, chance = caller.start("deal", seed=3, rules=rules, **mode), random.Random(3)
    for _ in range(4):
        position = solver.load(folder / name, open_cards=True)
        game = caller.change("show", name).json()
        offered = {
            (arrow, tile, end)
            for arrow, push in game["pushes"].items()
            for tile, ends in push.get("walks", {}).items()
            for end in ends
        }
        assert offered == {tuple(map(str, move[:3])) for move in position.legal_moves()}
        move = chance.choice(position.legal_moves())
        caller.change("enter", name, entry=str(move)).raise_for_status()
        assert solver.load(folder / name, open_cards=True) == position.play(move)


def test_a_restart_comes_back_to_the_same_game(folder, calling):
    with serving(folder) as server, calling(server.addresses[0]) as caller:
        before = caller.change("enter", entry=MOVE).json()
    with serving(folder) as server, calling(server.addresses[0]) as caller:
        assert (
            caller.game() | {key: before[key] for key in ("steps", "version", "is_own")} == before
        )


def test_what_was_undone_can_be_redone_after_a_restart_but_not_in_another_game(
    folder, game, calling
):
    with serving(folder) as server, calling(server.addresses[0]) as caller:
        caller.change("enter", entry=MOVE).raise_for_status()
        played = game.read_bytes()
        caller.change("undo").raise_for_status()
    with serving(folder) as server, calling(server.addresses[0]) as caller:
        assert caller.change("redo").json()["undone"] == 0
        assert game.read_bytes() == played
        caller.change("undo").raise_for_status()
        game.write_text(solver.dumps(solver.deal(seed=1)), "utf-8")
        assert caller.change("redo").status_code == 400


def test_a_request_that_is_sent_again_is_carried_out_once(caller, folder):
    with ThreadPoolExecutor(4) as network:
        message = {"json": {"do": "deal"}, "headers": {"Idempotency-Key": "first"}}
        replies = network.map(lambda _: caller.post("api/games", **message), range(4))
        assert len({reply.json()["name"] for reply in replies}) == 1
    assert len(list(folder.glob("*.yaml"))) == 2

    move = {"entry": MOVE, "version": caller.game()["version"], "key": "second"}
    assert [caller.change("enter", **move).json()["entries"] for _ in range(2)] == [1, 1]
    caller.change("undo").raise_for_status()
    assert caller.change("enter", **move).json()["entries"] == 0  # a copy that came late
    assert caller.change("enter", **move | {"key": "third"}).status_code == 409


def test_a_move_does_not_read_the_record_again(caller, game, monkeypatch):
    position = solver.load(game).play(MOVE)
    caller.change("enter", entry=MOVE).raise_for_status()
    monkeypatch.setattr(game_file, "loads_record", None)
    monkeypatch.setattr(editing, "loads_record", None)
    assert caller.change("enter", entry=str(position.legal_moves()[0])).json()["entries"] == 2


def test_of_tabs_that_move_at_once_only_one_is_heard(caller, game):
    version, moves = caller.game()["version"], solver.load(game).legal_moves()[:6]
    with ThreadPoolExecutor(len(moves)) as tabs:
        sent = tabs.map(
            lambda move: caller.change("enter", entry=str(move), version=version), moves
        )
        statuses = [answer.status_code for answer in sent]
    assert sorted(statuses) == [200] + [409] * 5
    assert solver.load(game) == solver.load(DATA / "at-the-table.yaml").play(
        moves[statuses.index(200)]
    )


def test_a_tab_does_not_overwrite_a_terminal(caller, game, mazesolve):
    version = caller.game()["version"]
    assert mazesolve("play", game, MOVE, "--save").exit_code == 0
    saved = game.read_bytes()
    assert caller.change("undo", version=version).status_code == 409
    assert game.read_bytes() == saved


def test_a_move_that_cannot_be_saved_is_not_shown_as_made(caller, monkeypatch):
    def refuse(path, *content):
        raise solver.FileError("the disk is full", path)

    monkeypatch.setattr(editing, "save", refuse)
    assert "the disk is full" in caller.change("enter", entry=MOVE).json()["error"]["message"]
    assert caller.game()["entries"] == 0


def test_a_search_lets_a_move_through_and_is_then_dropped(caller, monkeypatch):
    begun, dropped = threading.Event(), threading.Event()

    def endless_search(question, viewer):
        budget = Budget(None, 60, default_nodes=1)
        begun.set()
        try:
            while budget.next_slice(1):
                dropped.wait(0.01)
        except DroppedError:
            dropped.set()
            raise

    monkeypatch.setattr(routes, "answer", endless_search)
    with ThreadPoolExecutor() as tab:
        hint = tab.submit(caller.ask, "hint", key="long")
        assert begun.wait(300)
        asked = [caller.get(f"api/status?request={key}").json() for key in ("long", "lost")]
        assert [status["working"] for status in asked] == [True, False]
        assert caller.change("enter", entry=MOVE).status_code == 200
        assert hint.result().status_code == 409
    assert dropped.wait(30)


_SERVE_WITH_AN_ENDLESS_HINT = """
import sys, time
from mazesolve_cli.main import cli
from mazesolve_web import routes, server
server.best_move = lambda *position, **options: None
routes.answer = lambda question, viewer: (print("searching", flush=True), time.sleep(600))
cli(["serve", sys.argv[1], "--no-browser"])
"""


@pytest.mark.skipif(sys.platform == "win32", reason="it sends a signal")
def test_ctrl_c_during_a_search_prints_no_traceback(folder, calling):
    command = [sys.executable, "-c", _SERVE_WITH_AN_ENDLESS_HINT, folder]
    with subprocess.Popen(
        command, stdout=subprocess.PIPE, stderr=subprocess.PIPE, text=True
    ) as run:
        try:
            with calling(run.stdout.readline().strip()) as caller, ThreadPoolExecutor() as tab:
                hint = tab.submit(caller.ask, "hint")
                assert run.stdout.readline() == "searching\n"
                run.send_signal(signal.SIGINT)
                assert hint.result().json()["error"]["message"] == "the server is stopping"
            assert "Traceback" not in run.communicate(timeout=120)[1]
        finally:
            run.kill()
    assert run.returncode == 0


def test_a_hint_is_the_answer_of_best_move(caller, game):
    answer = solver.best_move(solver.load(game), nodes=2000)
    hint = caller.ask("hint").json()
    assert [(option["step"]["move"], option["rating"]) for option in hint["options"]] == [
        (str(option.move), option.rating) for option in (answer.best, *answer.alternatives)
    ]
    (blue,) = hint["beliefs"]
    assert [(card["card"], card["chance"]) for card in blue["cards"]] == [
        (str(card), 100 * chance) for card, chance in answer.beliefs["blue"][:3]
    ]


def test_a_rival_at_the_table_can_show_its_card_after_its_move(caller, game):
    middle = solver.load(game).play(MOVE)
    move = next(move for move in middle.legal_moves() if str(move.end) == "g3")
    caller.change("enter", entry=MOVE)
    (claim,) = caller.change("enter", entry=str(move)).json()["claims"]
    assert claim["relic"] == "skull"
    after = caller.change("enter", entry=claim["entry"], instead_of_last=True).json()
    assert (after["entries"], after["players"][1]["left"]) == (2, 10)


def test_a_puzzle_defends_itself_and_its_hints_solve_it(caller):
    name = caller.start("attempt", puzzle="no-escape")
    for _ in range(2):
        move = caller.ask("hint", name).json()["options"][0]["step"]["move"]
        if caller.change("enter", name, entry=move).json()["awaiting"] == "bot":
            caller.change("bot", name).raise_for_status()
    assert caller.game(name)["puzzle"]["state"] == "solved"


def test_the_maps_of_a_puzzle_leave_out_what_it_forbids(caller, folder, game, mazesolve):
    closed = [str(arrow) for arrow in ARROWS if str(arrow) not in ("b1", "g2")]
    start = solver.deal(seed=1, cards=1).play("pawn red a2")  # which g2 would wrap
    puzzle = (
        f"puzzle: {{task: finish, turns: 9, no_wrap: true, without_arrows: [{', '.join(closed)}]}}"
    )
    game.write_text(f"{solver.dumps(start)}{puzzle}\n", "utf-8")
    ways = Counter(move.end for move in start.legal_moves() if str(move.arrow) == "b1")

    printed = json.loads(
        mazesolve("heatmap", game, "--kind", "ways", "--nodes", 9, "--json").stdout
    )
    assert (list(printed["arrows"]), printed["pushes"]) == (
        ["b1"],
        len(start.board.spare.rotations),
    )
    assert [count for row in printed["ways"] for count in row] == [ways[s] for s in SQUARES]
    shown = caller.ask("heatmap", kind="turns").json()["squares"]
    assert {square for square in SQUARES if shown[str(square)]["text"] == "1"} == set(ways)


def test_a_solved_puzzle_keeps_its_mark_when_it_is_played_again(caller, folder):
    name = caller.start("attempt", puzzle="first-steps")
    start = solver.load(folder / name, open_cards=True)
    moves = {start.play(move).is_over: str(move) for move in start.legal_moves()}
    for solves, listed in ((False, "open"), (True, "solved"), (False, "solved")):
        caller.change("enter", name, entry=moves[solves]).raise_for_status()
        assert caller.change("undo", name).json()["puzzle"]["state"] == "open"
        assert caller.get("api/games").json()["puzzles"][0]["state"] == listed
    shutil.rmtree((folder / name).parent)
    assert caller.get("api/games").json()["puzzles"][0]["state"] is None


def test_a_broken_file_is_listed_with_its_fault(caller, game):
    game.write_text(game.read_text("utf-8").replace("at: a2", "at: z9"), "utf-8")
    (listed,) = caller.get("api/games").json()["games"]
    assert "z9" in listed["error"]
    assert "z9" in caller.get("api/games/game.yaml").json()["error"]["message"]


def test_whatever_the_reader_reads_is_served(caller, folder, game):
    names = {"not-served.yaml": b"not-served.yaml", "game 19:30.yaml": b"game 19:30.yaml"}
    if sys.platform == "linux":  # where a name need not be text
        names["caf\\udce9.yaml"] = b"caf\xe9.yaml"
    for name in names.values():
        shutil.copy(DATA / "faults/not-served.yaml", folder / os.fsdecode(name))
    (folder / "diary.yaml").write_text("dear: my secret\n")
    listing = caller.get("api/games")
    errors = {listed["name"]: listed.get("error") for listed in listing.json()["games"]}
    assert "holds no position" in errors.pop("diary.yaml")
    assert errors == dict.fromkeys([*names, game.name])
    assert "secret" not in listing.text + caller.get("api/games/diary.yaml").text
    for name in names:
        assert caller.change("enter", name, entry=MOVE).json()["entries"] == 1


def test_a_name_that_is_taken_overwrites_nothing(caller, folder):
    name = caller.start("deal")
    assert caller.post(f"api/files/{name}", json={"label": "game"}).json() == {
        "name": "game 2.yaml"
    }
    assert solver.load(folder / "game.yaml") == solver.load(DATA / "at-the-table.yaml")


def test_a_broken_picture_is_refused_in_words_and_nothing_is_kept(caller, folder, game):
    answer = caller.post("api/scan", content=b"not a picture")
    assert answer.status_code == 400
    assert "picture" in answer.json()["error"]["message"]
    assert list(folder.iterdir()) == [game]
