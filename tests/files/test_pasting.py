"""What `show` prints can be pasted back as the board."""

import textwrap
from dataclasses import replace

import click
import pytest

from mazesolve import FileError, deal, dumps
from mazesolve.files.loading import loads_record
from mazesolve.game import turn
from mazesolve.game.entries import Move
from mazesolve.game.squares import SQUARES
from mazesolve_cli.screen.board import draw_position


def crowded():
    """Four pawns with odd names on the goal's square, which fills the middle of a tile."""
    position = deal(seed=5, players=4)
    square = position.goal_of(0)[0]
    names = ["#", "▒▒", "Zoë: 1", "a long name that goes on. To move: nobody."]
    players = [replace(p, name=n, at=square) for p, n in zip(position.players, names, strict=True)]
    return replace(position, players=tuple(players), last_slide=SQUARES[1], slides_made=12)


def finished():
    position = deal(seed=6, teams=True).play("left red 0")
    return position.play(Move(*turn.pushes(position)[0], position.mover.home))


POSITIONS = [
    deal(seed=1),
    replace(deal(seed=2, players=3), title="Puzzle 3"),
    crowded(),
    finished(),
]


def with_board(position, head, drawing):
    """The file of `position` with `drawing` in place of its rows."""
    before, _, rest = dumps(position).partition("board: |\n")
    return f"{before}{head}\n{drawing}\n{rest.split(chr(10), 7)[-1]}"


@pytest.fixture(params=["xterm", "dumb"], ids=["box characters", "ascii"])
def shown(request, mazesolve, monkeypatch):
    monkeypatch.setenv("TERM", request.param)
    monkeypatch.delenv("LC_ALL", raising=False)

    def show(position):
        text = mazesolve("show", "-", stdin=dumps(position)).stdout
        assert ("▓" in text) == (request.param == "xterm")
        return text

    return show


@pytest.mark.parametrize("position", POSITIONS)
@pytest.mark.parametrize(("head", "indent"), [("board: |", "  "), ("board:", ""), ("board:", "\t")])
def test_all_that_show_prints_is_a_board(shown, position, head, indent):
    drawing = textwrap.indent(shown(position), indent)
    assert loads_record(with_board(position, head, drawing)).position == position


@pytest.mark.parametrize("position", POSITIONS)
def test_so_is_the_low_drawing_of_a_small_screen(shown, position):
    drawing = click.unstyle(draw_position(position, low=True))
    assert len(drawing.splitlines()) < len(shown(position).splitlines())
    assert loads_record(with_board(position, "board:", drawing)).position == position


@pytest.mark.parametrize("left", [0, 4])
def test_the_tiles_alone_are_a_board(shown, left):
    position = POSITIONS[0]
    drawing = "\n".join(line[left:53].rstrip() for line in shown(position).splitlines()[2:23])
    assert loads_record(with_board(position, "board: |", drawing)).position == position


def test_a_key_right_under_a_pasted_drawing_counts(shown):
    position = replace(POSITIONS[1], to_move=1)
    text = with_board(position, "board:", shown(position) + "To move: yellow")
    assert loads_record(text.replace("to_move: yellow", "")).position == position


@pytest.mark.parametrize(
    ("damage", "message"),
    [
        (lambda lines: lines[:8] + lines[9:], "row 3 is incomplete"),
        (lambda lines: lines[:20], "row 7 is incomplete"),
        (lambda lines: lines[:5] + lines[8:], "row 3 is where row 2 belongs"),
        (lambda lines: [*lines[:3], lines[3].replace(" ", "", 1), *lines[4:]], "row 1 is out"),
    ],
)
def test_a_damaged_drawing_is_refused(shown, damage, message):
    drawing = "\n".join(damage(shown(POSITIONS[0]).splitlines()))
    with pytest.raises(FileError, match=message):
        loads_record(with_board(POSITIONS[0], "board: |", drawing))


def test_a_drawing_alone_is_not_a_position(shown):
    with pytest.raises(FileError, match='put it under "board:"'):
        loads_record(shown(POSITIONS[0]))
