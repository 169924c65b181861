import json
import re

import pytest

from mazesolve.files.loading import loads_record
from mazesolve.game.tiles import STANDARD_MIX
from mazesolve.puzzles import shipped
from mazesolve.puzzles.checking import check
from referee import replay


def text_of(name, *, solution=True):
    text = shipped.find(name).read_text("utf-8")
    return text if solution else text.partition("  solution:")[0]


def edited(name, old, new, *, solution=False):
    text = text_of(name, solution=solution)
    assert old in text
    return text.replace(old, new)


@pytest.mark.parametrize(
    ("flags", "task", "turns", "cards"),
    [
        ("--par 3 --unique", "finish", 3, 2),
        ("--par 3 --cards 1 --tactic wrap --unique", "finish", 3, 1),
        ("--par 2 --tactic pre-align", "finish", 2, 1),
        ("--par 14", "finish", 14, 12),
        ("--unique --no-wrap --without-arrows b1,g4 --rules free_order=true", "finish", 3, 2),
        ("--par 2 --rules return_home=false --unique", "finish", 2, 2),
        ("--tactic block --unique", "block", 1, 1),
        ("--tactic block --par 2", "win", 2, 1),
        ("--tactic dual-purpose --players 3 --no-wrap", "collect-and-block", 1, 1),
        ("--tactic forced-win --unique", "win", 2, 1),
        ("--teams", "win", 2, 0),
    ],
)
def test_makes_what_is_ordered(mazesolve, flags, task, turns, cards):
    record = loads_record(mazesolve("puzzle", "make", *flags.split()).stdout)
    puzzle, start = record.puzzle, record.start
    assert (puzzle.task, puzzle.turns, start.hand.left) == (task, turns, cards)
    assert set(re.findall(r"--tactic (\S+)", flags)) <= set(puzzle.tactics)
    assert puzzle.conditions.no_wrap == ("--no-wrap" in flags)
    assert start.board.mix == STANDARD_MIX
    assert not record.warnings
    assert check(record).ways == 1 or "--unique" not in flags
    assert replay(start, puzzle.solution).is_over or puzzle.task.is_block


def test_the_seed_decides_the_puzzle(mazesolve):
    one, again, other = (mazesolve("puzzle", "make", "--unique", "--seed", s) for s in (1, 1, 2))
    assert one.stdout == again.stdout != other.stdout


def test_make_writes_over_a_file_only_by_force(mazesolve, tmp_path):
    path = tmp_path / "mine.yaml"
    assert mazesolve("puzzle", "make", "--title", "No: 1", "--out", path).exit_code == 0
    refused = mazesolve("puzzle", "make", "--out", path, "--nodes", 1)
    assert refused.exit_code == 2
    assert "--force" in refused.stderr  # said before the search, which would run out
    assert loads_record(path.read_text("utf-8")).start.title == "No: 1"
    mazesolve("puzzle", "make", "--out", path, "--force")
    assert path.read_text("utf-8") == mazesolve("puzzle", "make", "--out", "-").stdout


@pytest.mark.parametrize(
    ("flags", "cause"),
    [
        ("--par 2 --cards 2", "par 2 is too low"),
        ("--tactic block --players 1", "needs a rival"),
        ("--tactic wrap --no-wrap", "both need a wrap and forbid it"),
        ("--tactic pre-align --cards 0", "at least one card"),
        ("--tactic forced-win --no-wrap", "no side conditions"),
        ("--par 9 --unique", "at most 8 turns"),
        ("--teams --players 2", "teams need 4 players"),
        ("--players 2 --cards 13", "1 to 12 cards"),
        ("--par 30 --cards 1 --nodes 50000", "found no such puzzle"),
    ],
)
def test_an_order_that_cannot_be_filled_says_why(mazesolve, flags, cause):
    result = mazesolve("puzzle", "make", *flags.split())
    assert (result.exit_code, result.stdout) == (2, "")
    assert cause in result.stderr


FALSE_CLAIMS = {
    "no solution in 2 turns": edited("buried-jewel", "turns: 3", "turns: 2"),
    "takes 3 turns, not 4": edited("buried-jewel", "turns: 3", "turns: 4"),
    "takes 2 turns, not 3": edited("no-escape", "turns: 2", "turns: 3"),
    "no solution in 1 turn": edited("off-the-edge", "unique: true", "no_wrap: true"),
    "without the tactic wrap": edited("first-steps", "unique: true", "tactics: wrap"),
    "without the tactic block": edited("first-steps", "unique: true", "tactics: block"),
    "without the tactic pre-align": edited("night-owl", "[wrap]", "[pre-align]"),
    "without the tactic dual-purpose": edited("shut-the-door", "[block]", "[dual-purpose]"),
    "not unique": edited("two-birds", "collect-and-block", "block").replace(", dual-purpose", ""),
    "solution stops": text_of("there-and-back").rsplit("    - ", 1)[0],
    "solution fails": text_of("first-steps", solution=False) + "  solution: g6 NE\n",
    'no "puzzle" block': text_of("first-steps").partition("puzzle:\n")[0],
}
BAD_BLOCKS = {
    'did you mean "finish"': edited("first-steps", "task: finish", "task: finnish"),
    'needs "turns"': edited("first-steps", "turns: 1", ""),
    "from 1 to 40": edited("first-steps", "turns: 1", "turns: 0"),
    "needs a rival": edited("first-steps", "task: finish", "task: win"),
    "needs one player": edited("no-escape", "task: win", "task: finish"),
    "none hidden": edited("no-escape", "hidden_cards: 0", "hidden_cards: 1"),
    "takes 1 turn": edited("shut-the-door", "turns: 1", "turns: 2"),
    "not an arrow": edited("first-steps", "unique: true", "without_arrows: c1"),
    "no tactic": edited("first-steps", "unique: true", "tactics: [luck]"),
    "unknown key": edited("first-steps", "unique", "uniq"),
    "only moves": text_of("first-steps", solution=False) + "  solution: [pawn red a5]\n",
    "no corridor": text_of("first-steps", solution=False) + "  solution: [b1:NE:g7]\n",
}


@pytest.mark.parametrize("cause", [*FALSE_CLAIMS, *BAD_BLOCKS])
def test_check_names_what_is_wrong(mazesolve, cause):
    result = mazesolve("puzzle", "check", "-", "--json", stdin=(FALSE_CLAIMS | BAD_BLOCKS)[cause])
    assert result.exit_code == 2
    error = json.loads(result.stdout)["error"]
    assert cause in error["message"]
    assert error["line"] >= 1


def test_check_never_passes_what_it_could_not_settle(mazesolve):
    for name in ("minotaur", "dragons-tale"):
        result = mazesolve("puzzle", "check", name, "--nodes", 20)
        assert result.exit_code == 2
        assert "ran out" in result.stderr


def test_check_shows_a_solution_only_if_the_file_has_none(mazesolve):
    key = "b1:NE:a5"
    assert key not in mazesolve("puzzle", "check", "first-steps").stdout
    assert key in mazesolve("puzzle", "check", "-", stdin=text_of("1", solution=False)).stdout


def test_check_goes_on_after_a_bad_file(mazesolve):
    result = mazesolve("puzzle", "check", "missing.yaml", "2", "--json")
    bad, good = map(json.loads, result.stdout.splitlines())
    assert result.exit_code == 2
    assert bad["error"]["file"] == "missing.yaml"
    assert (good["title"], good["solutions"], good["tactics"]) == ("Off the Edge", 1, ["wrap"])


def test_list_fits_the_screen_and_spoils_nothing(mazesolve):
    assert max(map(len, mazesolve("puzzle", "list").stdout.splitlines())) <= 80
    rows = [json.loads(row) for row in mazesolve("puzzle", "list", "--json").stdout.splitlines()]
    assert [row["name"] for row in rows] == [shipped.name_of(path) for path in shipped.paths()]
    assert "solution" not in rows[0]


def test_print_writes_a_pdf_only_if_every_puzzle_is_sound(mazesolve, tmp_path):
    path = tmp_path / "book.pdf"
    broken = FALSE_CLAIMS["not unique"]
    assert mazesolve("puzzle", "print", "1", "-", "--out", path, stdin=broken).exit_code == 2
    assert mazesolve("puzzle", "print", "1", "--out", tmp_path / "book.png").exit_code == 2
    assert not list(tmp_path.iterdir())
    assert mazesolve("puzzle", "print", "1", "--out", path).exit_code == 0
    assert path.read_bytes().startswith(b"%PDF")


def test_each_side_may_be_given_its_own_number_of_cards(mazesolve):
    made = mazesolve("puzzle", "make", "--tactic", "block", "--cards", "3/0/2").stdout
    assert [hand.left for hand in loads_record(made).start.hands] == [3, 0, 2]
    refused = mazesolve("puzzle", "make", "--tactic", "block", "--par", 2, "--cards", "1/2")
    assert "only if the next side has 0 cards" in refused.stderr
