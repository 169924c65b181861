import pytest

from mazesolve import deal, load, loads
from mazesolve.files import atomic
from mazesolve.game.hands import Hand
from mazesolve.game.squares import Square
from mazesolve_cli.prompts import enter as enter_prompt
from referee import DATA

EXAMPLE = load(DATA / "at-the-table.yaml")
ROWS = ["-|1", "4-777|9", "361", "11||4||", "78|", "72|3733", "|-7", "4"]
# Rules, corner, players, red's square and cards, blue's, last slide, slides, seat, card.
ANSWERS = ["", "", "", "a2", "10", "g4", "11", "f7", "", "", "b6"]


@pytest.fixture
def path(tmp_path):
    return tmp_path / "new.yaml"


@pytest.fixture
def enter(type_into, path):
    return lambda *lines: type_into(["enter", path], *lines)


def test_the_example_position_is_typed_with_one_key_a_tile(enter, path):
    result = enter(*ROWS, *ANSWERS)
    assert result.exit_code == 0
    assert load(path) == EXAMPLE
    assert "!" not in result.stdout
    assert max(map(len, result.stdout.splitlines())) <= 80


def test_the_board_grows_with_the_legend_beside_it(enter):
    drawings = enter(*ROWS).stdout.split("a      b      c")[1:10]
    unknown = [d.partition("Typed:")[0].count("?") for d in drawings]
    assert unknown == [33, 30, 23, 20, 13, 10, 3, 0, 0]
    assert all("| is 5, - is 0" in drawing for drawing in drawings)


@pytest.mark.parametrize(
    "row", ["0 5 1", "─│└", "EW ns EN", "-,|,1", ".-.|.1.", "┌ ─ ┬ │ ┬ └ ┐", "\ufeff-|1\r"]
)
def test_a_row_in_any_notation(enter, path, row):
    enter(row, *ROWS[1:], *ANSWERS)
    assert load(path) == EXAMPLE


@pytest.mark.parametrize(
    ("slip", "message"),
    [
        ("-|", "that is 2 tiles; it needs 3, for b1 d1 f1"),
        ("", "that is 0 tiles"),
        ("-x1", '"x" is not a tile'),
        ("-.1", "d1 is loose"),
        ("back", "this is the first row"),
        ("row 9 111", "the rows are 1 to 7"),
        ("\x1b[2J", '"\\x1b" is not a tile'),
    ],
)
def test_a_bad_row_is_asked_again(enter, path, slip, message):
    result = enter(slip, *ROWS, *ANSWERS)
    assert message in result.stdout
    assert "\x1b" not in result.stdout
    assert load(path) == EXAMPLE


@pytest.mark.parametrize(
    "lines",
    [
        ["777", "back", *ROWS, *ANSWERS],
        ["777", ROWS[1], "1: -|1", *ROWS[2:], *ANSWERS],
        ["777", *ROWS[1:], *ANSWERS[:5], "row 1", ROWS[0], *ANSWERS[5:]],
        [*ROWS, *ANSWERS[:5], "row 1", "", "2:", "back", *ANSWERS[5:]],
        [*ROWS[:2], "row 1", "", "row 6", *ROWS[2:], *ANSWERS],
        ["-|7", *ROWS[1:], *ANSWERS[:5], "f1 1", *ANSWERS[5:]],
        [*ROWS[:7], "7", "back", ROWS[7], *ANSWERS],
        [*ROWS, "labyrinth", "", "3", "back", "back", "back", "help", "show", *ANSWERS],
        [*ROWS, "chess", "", "pink", "", "red red", "", "h9", "a2", "99", *ANSWERS[4:]],
    ],
)
def test_slips_are_put_right(enter, path, lines):
    enter(*lines)
    assert load(path) == EXAMPLE


def test_a_count_that_differs_from_the_box_is_pointed_out(enter, path):
    words = " ".join(enter("-|8", *ROWS[1:]).stdout.split())
    assert "12 of 12 straights, 15 of 16 corners and 7 of 6 Ts" in words
    assert "That is 1 corner fewer and 1 T more than the box has." in words
    with pytest.warns(UserWarning, match="12/15/7"):
        load(path)


def test_enter_for_every_default_gives_a_fresh_game_of_two(enter, path):
    enter(*ROWS, *[""] * 10)
    fresh = deal(players=2)
    position = load(path)
    assert (position.players, position.rules) == (fresh.players, fresh.rules)
    assert position.hands == (Hand(hidden=12),) * 2
    assert position.last_slide is None


def test_names_teams_a_turned_board_and_a_relic_that_needs_a_place(enter, path):
    players = ["Zoë M, No, 007, green", "yes", "yellow", "", "5", "", "d4", "", "", "", ""]
    result = enter(*ROWS, "labyrinth", "b", *players, "g2", "17", "no", "Drache", "a1", "spare")
    position = load(path)
    assert [(p.name, str(p.home), p.side) for p in position.players] == [
        ("Zoë M", "a7", 0),
        ("No", "g7", 1),
        ("007", "a1", 0),
        ("green", "g1", 1),
    ]
    assert position.hands == (Hand(hidden=5), Hand(("dragon",), 11))
    assert position.relics["dragon"] == Square.parse("spare")
    assert position.relics["book"] == Square.parse("e7")
    assert (position.rules.share_tiles, position.slides_made) == (True, 17)
    assert "a corner is a home" in result.stdout


def test_under_free_order_all_the_cards_are_asked_for(enter, path):
    enter(*ROWS, "free_order", "", "red", "", "3", "", "book, owl, d4", "b2")
    assert set(map(str, load(path).hand.cards)) == {"book", "owl", "d4"}


def test_the_end_of_input_within_the_board_writes_nothing(enter, path):
    result = enter(*ROWS[:4])
    assert result.exit_code == 2
    assert "the input ended before row 5" in result.stderr
    assert not list(path.parent.iterdir())


def test_the_end_of_input_after_the_board_keeps_the_board(enter, path):
    assert enter(*ROWS, "labyrinth").exit_code == 0
    position = load(path)
    assert (position.board, position.rules.share_tiles) == (EXAMPLE.board, True)


def test_a_row_that_is_asked_for_again_stays_until_it_is_replaced(enter, path):
    result = enter(*ROWS, "labyrinth", "row 4", "77")
    assert "Row 4 (a4 to g4) [11||4||]: " in result.stdout
    assert (result.exit_code, load(path).board) == (0, EXAMPLE.board)


@pytest.mark.parametrize("name", ["back", "help", "quit", "b3 7"])
def test_a_default_is_an_answer_even_if_it_reads_like_a_command(enter, path, name):
    enter(*ROWS, "", "", f"{name}, blue")
    assert (load(path).mover.name, load(path).board) == (name, EXAMPLE.board)


def test_an_existing_file_is_replaced_only_by_force_and_only_at_the_end(enter, type_into, path):
    path.write_text("mine")
    refused = enter(*ROWS)
    assert (refused.exit_code, refused.stdout) == (2, "")
    assert "--force" in refused.stderr
    assert type_into(["enter", path, "--force"], *ROWS, "quit").exit_code == 130
    assert path.read_text() == "mine"
    type_into(["enter", path, "--force"], *ROWS)
    assert load(path).board == EXAMPLE.board


@pytest.mark.parametrize("name", ["missing/new.yaml", ".", "x" * 300])
def test_a_path_that_cannot_be_written_is_refused_before_any_typing(type_into, tmp_path, name):
    result = type_into(["enter", tmp_path / name], *ROWS)
    assert (result.exit_code, result.stdout) == (2, "")


def test_a_file_that_appears_meanwhile_is_kept_and_so_is_the_typing(enter, path, monkeypatch):
    def drawn_while_a_file_appears(position, low):
        atomic.write_text(path, "mine")
        return ""

    monkeypatch.setattr(enter_prompt, "draw_position", drawn_while_a_file_appears)
    other = path.with_name("other.yaml")
    enter(*ROWS, *ANSWERS, other)
    assert (path.read_text(), load(other)) == ("mine", EXAMPLE)

    for giving_up in ([], ["quit"]):
        path.unlink()
        result = enter(*ROWS, *ANSWERS, *giving_up)
        assert result.exit_code == 2
        assert loads(result.stdout[result.stdout.index("format:") :]) == EXAMPLE


def test_a_terminal_without_box_characters_gets_ascii(enter, monkeypatch):
    monkeypatch.setenv("TERM", "dumb")
    assert enter(*ROWS, *ANSWERS).stdout.isascii()
