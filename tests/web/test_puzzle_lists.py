"""The shipped puzzles, the puzzle of the day and the practice list."""

import shutil
from datetime import date

import pytest
from playwright.sync_api import expect

import mazesolve as solver
from bench.browser import serving
from mazesolve.puzzles import shipped
from mazesolve_web import puzzle_lists
from mazesolve_web.folder import Folder
from referee import DATA


@pytest.fixture
def missed_win(folder):
    return shutil.copy(DATA / "missed-win.yaml", folder / "game.yaml")


@pytest.fixture
def homework(folder):
    return solver.make_puzzles(par=1, count=2, out=folder / "homework.yaml")


def practice(caller):
    listed = caller.get("api/practice").raise_for_status().json()
    return [puzzle["title"] for puzzle in listed["practice"]], listed["practised"]


def solve(caller, folder, name):
    (posed,) = solver.load_puzzles(folder / name)
    for move in posed.solution:
        state = caller.change("enter", name, entry=str(move)).raise_for_status().json()
    assert state["puzzle"]["state"] == "solved"


@pytest.mark.parametrize("is_taken_back", [False, True])
def test_a_mark_outlasts_a_new_order_of_the_shipped_puzzles(caller, folder, is_taken_back):
    (folder / "puzzle-attempts").mkdir()
    old = folder / "puzzle-attempts/77-first-steps.yaml"
    moves = "" if is_taken_back else "moves:\n  - b1:NE:a5\n"
    old.write_text(shipped.find("first-steps").read_text("utf-8") + moves, "utf-8")
    if is_taken_back:
        old.with_suffix(".yaml.solved").touch()
    listed = caller.get("api/games").json()["puzzles"]
    assert {p["name"]: p["state"] for p in listed if p["state"]} == {"first-steps": "solved"}
    assert folder / caller.start("attempt", puzzle="first-steps") == old


@pytest.mark.usefixtures("missed_win")
def test_a_mistake_is_listed_once_and_until_it_is_solved(caller, folder):
    names = [caller.change("review", route="practice").json()["name"] for _ in range(2)]
    assert practice(caller) == (["Move 1: red's mistake (game)"], 0)
    caller.change("enter", names[0], entry="g6 NE").raise_for_status()
    caller.change("undo", names[0]).raise_for_status()
    assert len(practice(caller)[0]) == 1
    solve(caller, folder, names[1])
    caller.change("undo", names[0]).raise_for_status()
    caller.change("review", route="practice").raise_for_status()
    assert practice(caller) == ([], 1)


def test_the_mistakes_of_a_bot_are_not_yours(caller, missed_win):
    text = missed_win.read_text("utf-8").replace("name: red\n", "name: red\n    bot: random\n")
    missed_win.write_text(text, "utf-8")
    refusal = caller.change("review", route="practice").json()["error"]["message"]
    assert "nothing to practise" in refusal


def test_a_file_of_puzzles_is_played_one_by_one_and_never_changes(caller, folder, homework):
    before = (folder / "homework.yaml").read_bytes()
    assert caller.get("api/games").json()["games"][0]["puzzles"] == 2
    assert practice(caller) == (["Puzzle 1 (homework)", "Puzzle 2 (homework)"], 0)
    solve(caller, folder, caller.start("attempt", puzzle="homework.yaml"))
    assert practice(caller) == (["Puzzle 2 (homework)"], 1)
    assert caller.game(caller.start("paste", text=before.decode()))["title"].startswith("Puzzle 2")
    assert (folder / "homework.yaml").read_bytes() == before


@pytest.mark.usefixtures("homework")
def test_serving_a_file_of_puzzles_opens_the_first(folder, calling):
    with serving(folder / "homework.yaml") as server, calling(server.addresses[0]) as caller:
        first = caller.get("api/status").json()["first_game"]
        assert caller.game(first)["title"] == "Puzzle 1 (homework)"


def test_the_puzzle_of_the_day_follows_from_the_date(tmp_path):
    def puzzle_on(day, where):
        (tmp_path / where).mkdir(exist_ok=True)
        name = puzzle_lists.open_daily(Folder(str(tmp_path / where)), date(2027, 3, day))
        return solver.check_puzzle(tmp_path / where / name)

    mine, yours, tomorrows = puzzle_on(1, "mine"), puzzle_on(1, "yours"), puzzle_on(2, "mine")
    assert mine.position == yours.position
    assert mine.position.board != tomorrows.position.board
    assert (mine.position.title, mine.grade, mine.ways) == (
        "The puzzle of 1 March 2027",
        "medium",
        1,
    )


@pytest.mark.browser
@pytest.mark.usefixtures("missed_win")
def test_from_a_review_to_practice_and_the_puzzle_of_the_day(visitor, folder):
    visitor.open("game.yaml", "review")
    visitor.press("Practise your mistakes")
    visitor.sees("Find the best move")
    visitor.move(solver.load_puzzles(visitor.game_file(folder))[0].solution[0])
    visitor.sees("Solved!")
    visitor.press("Next puzzle")
    visitor.sees("You have solved 1 puzzle here.")
    visitor.press("Puzzle of the day", exact=False)
    visitor.sees("The puzzle of")
    for move in solver.load_puzzles(visitor.game_file(folder))[0].solution:
        visitor.move(move)
    visitor.press("Back")
    expect(visitor.page.locator(".solved")).to_contain_text("Puzzle of the day")
