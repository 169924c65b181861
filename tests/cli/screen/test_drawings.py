"""Boards, moves and heatmaps as text."""

import io
import sys
from dataclasses import replace

import click
import pytest

from awkward import crowded, random_line
from mazesolve import deal, heatmap, load, mean_heatmap
from mazesolve.analysis.heatmap import KINDS
from mazesolve.game.entries import Move
from mazesolve.game.hands import Hand
from mazesolve.game.squares import SQUARES, Square
from mazesolve.game.step import colour_of, initials, tell
from mazesolve.game.tiles import EAST, NORTH, SOUTH, WEST, Tile
from mazesolve_cli import console
from mazesolve_cli.screen.board import draw_board, draw_move, draw_position, draw_titled
from mazesolve_cli.screen.fitting import clipped, columns, paragraph
from mazesolve_cli.screen.heatmap import describe_heatmap
from mazesolve_cli.screen.moves import line_table, move_in_words
from referee import DATA, midgame


@pytest.fixture(autouse=True)
def unicode_terminal(monkeypatch):
    for name in ("LC_ALL", "NO_COLOR"):
        monkeypatch.delenv(name, raising=False)
    monkeypatch.setenv("TERM", "xterm")


def every_text(position):
    line = random_line(position, 16)
    yield draw_titled(position)
    yield draw_move(position, line[0])
    yield move_in_words(position, line[0])
    yield line_table(position, line)
    for kind in KINDS:
        result = heatmap(position, kind=kind)
        yield describe_heatmap(result)
        yield describe_heatmap(mean_heatmap([result]))


def cell(drawing, square, down=0, width=5):
    """The characters round the middle of a tile."""
    lines = click.unstyle(drawing).splitlines()
    top = next(n for n, line in enumerate(lines) if line.split() == list("abcdefg"))
    left = 7 + 7 * square.column - width // 2
    return lines[top + 3 + 3 * square.row + down].ljust(80)[left : left + width]


def tile_drawn(drawing, square):
    middle = cell(drawing, square, width=7)
    sides = {NORTH: cell(drawing, square, -1, 1), SOUTH: cell(drawing, square, 1, 1)}
    sides |= {WEST: middle[0], EAST: middle[-1]}
    return sum(side for side, char in sides.items() if char not in "▒▓#")


def move(text):
    arrow, tile, end = text.split(":")
    return Move(Square.parse(arrow), Tile.parse(tile), Square.parse(end))


@pytest.mark.parametrize("locale", ["C.UTF-8", "C"])
@pytest.mark.parametrize("position", [crowded(), midgame(2, teams=True)])
def test_text_fits_80_columns_and_is_harmless(monkeypatch, locale, position):
    monkeypatch.setenv("LC_ALL", locale)
    for text in every_text(position):
        plain = click.unstyle(text)
        assert "\x1b[31m\n" not in text
        assert max(map(columns, plain.split("\n"))) <= 80
        assert plain.replace("\n", "").isprintable()
        assert plain.isascii() or locale != "C"


@pytest.mark.parametrize(
    ("setting", "is_terminal", "coloured"),
    [
        ({}, True, True),
        ({"NO_COLOR": "1"}, True, False),
        ({"TERM": "dumb"}, True, False),
        ({}, False, False),
    ],
)
def test_colour_only_where_it_is_wanted(monkeypatch, setting, is_terminal, coloured):
    screen = io.TextIOWrapper(io.BytesIO(), encoding="utf-8")
    screen.isatty = lambda: is_terminal
    for name, value in setting.items():
        monkeypatch.setenv(name, value)
    monkeypatch.setattr(sys, "stdout", screen)
    console.say(describe_heatmap(heatmap(deal())))
    assert (b"\x1b[" in screen.buffer.getvalue()) == coloured


@pytest.mark.parametrize("position", [crowded(), *(midgame(seed, players=4) for seed in range(3))])
def test_nothing_is_written_over_a_wall_or_an_opening(position):
    step = tell(
        position, max(position.legal_moves()[::7], key=lambda m: len(tell(position, m).route))
    )
    drawings = {
        draw_board(position): position.board,
        describe_heatmap(heatmap(position, kind="safety")): position.board,
        draw_move(position, step.move): step.middle.board,
    }
    for drawing, board in drawings.items():
        assert [tile_drawn(drawing, square) for square in SQUARES] == list(board.tiles[:49])


def test_a_board_shows_pawns_homes_relics_the_goal_and_the_ban():
    drawing = draw_position(load(DATA / "four-players.yaml"))
    marks = {"c5": "(R)", "g1": "[y]", "d2": "mot", "g4": "*dra*"}
    assert {name: cell(drawing, Square.parse(name)).strip(" ▒▓") for name in marks} == marks
    assert cell(drawing, Square.parse("g2"), width=11)[-1] == "x"
    assert "To move: yellow. Last push: a2." in drawing


def test_a_low_board_keeps_every_wall_in_18_lines():
    position = load(DATA / "four-players.yaml")
    assert len(draw_move(position, move("f7:NEW:e5"), low=True).splitlines()) <= 18
    lines = click.unstyle(draw_board(position, low=True)).splitlines()
    assert len(lines) == 18
    for square in SQUARES[:-7]:
        closed = (not position.board[square] & SOUTH, not position.board[square + 7] & NORTH)
        drawn = {(False, False): " ", (True, False): "▀", (False, True): "▄", (True, True): "▒▓"}
        assert lines[4 + 2 * square.row].ljust(80)[7 + 7 * square.column] in drawn[closed]


def test_four_pawns_and_the_goal_share_a_tile():
    position = crowded()
    assert cell(draw_board(position), position.mover.at) == "ABCD*"
    drawing = describe_heatmap(heatmap(position))
    assert cell(drawing, position.mover.at, -1, 7) == "AB   CD"
    assert cell(drawing, position.mover.at, 1, 7).endswith("*")


def test_each_figure_stands_on_its_square():
    result = heatmap(load(DATA / "four-players.yaml"))
    drawing = describe_heatmap(result)
    found = [cell(drawing, square, width=1) for square in SQUARES]
    assert found == [str(turns or "-") for turns in result.turns]
    assert "A dash means never" in " ".join(drawing.split())


def test_a_gap_left_by_the_budget_is_not_called_never():
    drawing = describe_heatmap(heatmap(deal(seed=2, mix="0/34/0"), nodes=1))
    assert cell(drawing, Square.parse("g7"), width=3).strip() == ">1"
    assert "stopped early" in " ".join(drawing.split())


def test_a_move_in_words():
    words = move_in_words(load(DATA / "four-players.yaml"), move("f7:NEW:e5"))
    assert " ".join(words.split()) == (
        "1. Turn the spare so that it is open at the top, right and left (NEW ┴). "
        "2. Push it in at f7, from the bottom, so that column f moves up. "
        "Your pawn is pushed off, and goes onto f7. "
        "3. Walk from f7 to e5: left 1, up 2."
    )


def test_the_last_move_of_a_game():
    position = deal(seed=1).with_hand(0, Hand())
    home = next(move for move in position.legal_moves() if move.end == position.mover.home)
    assert line_table(position, [home]).endswith("reaches home, wins")
    assert "red has won" in draw_position(position.play(home))


@pytest.mark.parametrize(
    ("names", "letters", "colours"),
    [
        (("Ann", "Bob"), "AB", ["red", "blue"]),
        (("Tim", "tom"), "AB", ["red", "blue"]),
        (("Zoë", "Red"), "ZR", ["yellow", "red"]),
        (("ß", "7"), "AB", ["red", "blue"]),
    ],
)
def test_pawns_are_told_apart(names, letters, colours):
    position = deal(players=2)
    players = (replace(one, name=name) for one, name in zip(position.players, names, strict=True))
    position = replace(position, players=tuple(players))
    assert initials(position) == letters
    assert [colour_of(position, seat) for seat in (0, 1)] == colours


def test_wide_characters_count_twice():
    assert clipped("迷路" * 10, 10) == "迷路迷..."
    text = paragraph("a" + "迷" * 100, lead="1. ")
    assert max(map(columns, text.splitlines())) <= 80
    assert text.count("迷") == 100
