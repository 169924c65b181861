"""What the routes answer, and that nothing is lost on the way."""

import random
import shutil
import threading
from concurrent.futures import ThreadPoolExecutor

import pytest

import mazesolve as solver
from bench.browser import serving
from mazesolve.budget import Budget, DroppedError
from mazesolve.files import editing
from mazesolve.game.rules import PRESETS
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
    def refuse(path, text):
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
        hint = tab.submit(caller.ask, "hint")
        assert begun.wait(300)
        assert caller.change("enter", entry=MOVE).status_code == 200
        assert hint.result().status_code == 409
    assert dropped.wait(30)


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


def test_a_broken_picture_is_refused_in_words_and_nothing_is_kept(caller, folder, game):
    answer = caller.post("api/scan", content=b"not a picture")
    assert answer.status_code == 400
    assert "picture" in answer.json()["error"]["message"]
    assert list(folder.iterdir()) == [game]
