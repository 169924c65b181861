"""`--move N` opens any moment of a record."""

import json

import pytest

from mazesolve import deal, dumps
from mazesolve.files.writing import dumps_record
from mazesolve.game.notation import parse_entry


@pytest.fixture
def record():
    """The text of three moves with news after the first, and the position before each."""
    start = position = deal(seed=2, players=2, cards=3)
    entries, moments = [], [start]
    for number in range(3):
        news = [parse_entry("pawn blue e5", position)] * (number == 0)
        for entry in [position.legal_moves()[-1], *news]:
            position = position.play(entry)
            entries.append(entry)
        moments.append(position)
    return dumps_record(start, entries), moments


BEST_MOVE = ["best-move", "--nodes", 2000, "--level", "red=3", "--level", "blue=5"]


@pytest.mark.parametrize("command", [["show"], ["heatmap"], BEST_MOVE])
def test_the_answer_is_that_of_the_position_then(mazesolve, record, command):
    """The levels are said, or else the record's moves would tell them."""
    text, moments = record
    for count in (0, 1, 3):
        then = mazesolve(*command, "-", "--json", "--move", count, stdin=text)
        alone = mazesolve(*command, "-", "--json", stdin=dumps(moments[count]))
        assert json.loads(then.stdout) == json.loads(alone.stdout)


def test_a_move_past_the_end_is_refused(mazesolve, record):
    result = mazesolve("show", "-", "--move", 4, stdin=record[0])
    assert result.exit_code == 2
    assert "the record has 3 moves, so there is no move 4" in result.stderr
