"""Crossings and dead ends, in every way that a tile can be written."""

import pytest

from mazesolve import deal, dumps, loads
from mazesolve.files.loading import loads_record
from mazesolve.files.writing import dumps_record
from mazesolve.game.entries import Move
from mazesolve.game.squares import SIZE, SPARE, SQUARES, Square
from mazesolve.game.tiles import BOXED_TILES, TILES

NEW_TILES = [tile for tile in TILES if tile not in BOXED_TILES]
SPELLINGS = {"glyph": lambda tile: tile.glyph, "key": lambda tile: tile.key, "openings": str}
BOARD = deal(seed=1, mix="2/2/2/8/20", layout=">+v</>^^</>+++/>^^<").board

every_spelling = pytest.mark.parametrize("spell", SPELLINGS.values(), ids=SPELLINGS)


def typed(board, spell, gap=" "):
    symbols = [spell(board[square]) for square in SQUARES]
    rows = (gap.join(symbols[start : start + SIZE]) for start in range(0, len(SQUARES), SIZE))
    return "board: |\n" + "".join(f"  {row}\n" for row in rows) + "players: [red]\n"


@every_spelling
@pytest.mark.parametrize("spare", NEW_TILES, ids=str)
def test_a_board_is_read(spell, spare):
    board = BOARD.with_tile(SPARE, spare)
    for gap in (" ",) if spell is str else (" ", ""):
        text = typed(board, spell, gap) + f"spare: {spell(spare)}\n"
        assert loads(text).board == board


@pytest.mark.parametrize("name", ["crossing", "dead end", "Dead-End"])
def test_a_spare_may_be_named_by_its_shape(name):
    spare = loads(typed(BOARD, str) + f"spare: {name}\n").board.spare
    assert spare.shape.value == name.lower().replace("-", " ")


def test_every_row_may_start_with_the_key_that_mail_quotes_with():
    board = BOARD
    for square in SQUARES[::SIZE]:
        board = board.with_tile(square, BOARD[Square.parse("a1")])
    text = typed(board, SPELLINGS["key"]) + f"spare: {board.spare}\n"
    assert loads(text).board == board


@every_spelling
@pytest.mark.parametrize("tile", NEW_TILES, ids=str)
def test_moves_and_corrections_are_read(spell, tile):
    start = loads(typed(BOARD, str) + f"spare: {tile}\n")
    after = start.play(Move(Square.parse("d7"), tile, start.mover.at))
    for move in (f"d7:{spell(tile)}:a1", f"d7 {spell(tile)} a1", f"d7:{spell(tile)}"):
        assert start.play(move) == after
        assert loads(f"{dumps(start)}moves:\n  - {move}\n").board == after.board
    assert start.play(f"tile b3 {spell(tile)}").board[Square.parse("b3")] == tile


def test_a_claim_may_follow_a_crossing():
    start = deal(mix="0/0/0/34/0", cards=1)
    end = start.place_of(start.hand.cards[0])
    arrow = "d7" if end.column != 3 else "b7"
    assert start.play(f"{arrow}:+:{end}+{start.hand.cards[0]}").hand.left == 0


@pytest.mark.parametrize("ascii_only", [False, True])
def test_a_dealt_file_and_its_drawing_come_back(mazesolve, ascii_only):
    position = deal(seed=1, mix=BOARD.mix, layout=BOARD.layout)
    text = dumps_record(position, ascii_only=ascii_only)
    assert loads_record(text).position == position
    drawing = mazesolve("show", "-", stdin=text).stdout.split("\n\n")[0]
    pasted = "".join(f"  {line}\n" for line in ["The board:", *drawing.splitlines()])
    assert loads(f"board: |\n{pasted}spare: {BOARD.spare}\nplayers: [red]\n").board == BOARD
