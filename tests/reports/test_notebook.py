"""What a notebook shows of positions and results."""

import base64
import io
import re
from dataclasses import replace
from html import unescape

import pytest
from PIL import Image

import mazesolve


def shown(result):
    """Its words, the cells of its table, and its pictures."""
    html = result._repr_html_()
    rows = [re.findall(r"<t[dh] [^>]*>(.*?)</t", row) for row in re.findall("<tr>.*?</tr>", html)]
    files = [base64.b64decode(data) for data in re.findall('base64,(.*?)"', html)]
    return unescape(re.sub("<.*?>", "", html)), rows, [Image.open(io.BytesIO(f)) for f in files]


def test_a_position_is_its_picture_and_names_stay_text():
    position = mazesolve.deal(players=2, cards=1)
    first, second = position.players
    position = replace(position, players=(replace(first, name='<b>$x$"'), second))
    words, _, [picture] = shown(position)
    assert words == 'To move: <b>$x$".'
    assert "<b>" not in position._repr_html_()
    assert "$x$" not in position._repr_html_()
    assert (picture.format, picture.width > picture.height > 500) == ("PNG", True)


def test_an_answer_has_its_move_its_line_and_the_next_best():
    answer = mazesolve.best_move(mazesolve.deal(cards=1), lines=2)
    words, rows, pictures = shown(answer)
    assert words.startswith(f"Best move for red: {answer.move}")
    assert [row[0] for row in rows] == ["Move", str(answer.move), str(answer.alternatives[0].move)]
    assert "Chance to win" not in rows[0]
    assert len(pictures) == 1


def test_a_par_and_the_game_that_it_ends():
    position = mazesolve.deal(cards=1)
    par = mazesolve.par(position)
    words, _, pictures = shown(par)
    assert (words.startswith(f"Par {par.par}, proven"), len(pictures)) == (True, 1)
    _, rows, _ = shown(mazesolve.review(position, par.line))
    assert [row[2] for row in rows] == ["Move", *map(str, par.line)]
    for move in par.line:
        position = position.play(move)
    assert shown(mazesolve.best_move(position))[0].startswith("The game is over")


@pytest.mark.parametrize("is_mean", [False, True])
def test_a_heatmap_is_its_picture(is_mean):
    result = mazesolve.heatmap(mazesolve.deal())
    words, rows, pictures = shown(mazesolve.mean_heatmap([result]) if is_mean else result)
    assert (words, rows, len(pictures)) == ("", [], 1)


def test_a_match_is_its_standings():
    result = mazesolve.match(["greedy", "casual"], games=20)
    _, rows, _ = shown(result)
    assert [row[:2] for row in rows[1:]] == [[s.name, str(s.wins)] for s in result.standings]
