"""The printed book."""

import re
from dataclasses import replace

import numpy as np
import pytest

from mazesolve import MazeError, load_puzzles, make_puzzles
from mazesolve.game.relics import RELICS
from mazesolve_reports import print_puzzles
from mazesolve_reports.pictures import lettering
from mazesolve_reports.pictures.palette import FRAME
from mazesolve_reports.pictures.puzzle_boards import starred
from mazesolve_reports.pictures.puzzle_book import book_pages


def named(*names):
    return [posed for name in names for posed in load_puzzles(name)]


def words_on(page):
    return " ".join(label.text for label in page.labels)


@pytest.mark.parametrize(
    ("name", "relics", "stars"),
    [
        ("beetle-trap", {"beetle"}, {"beetle": "B"}),
        ("two-birds", {"skull", "ring"}, {"skull": "R", "ring": "B"}),
        ("rusted-shut", {"owl", "helmet"}, {"owl": "1", "helmet": "2"}),
        ("no-escape", {"dragon", "emerald"}, {"dragon": ""}),
        ("shut-the-door", set(), {None: "B"}),  # blue's home
    ],
)
def test_a_page_marks_what_the_task_is_about_and_hides_the_other_relics(name, relics, stars):
    (posed,) = named(name)
    assert {label.text for label in book_pages([posed])[0].labels} & set(RELICS) == relics
    name_on = posed.position.relics.name_on
    assert {name_on(place): mark for place, mark in starred(posed).items()} == stars


@pytest.mark.parametrize(("per_page", "pages"), [(1, 5), (2, 3), (4, 2)])
def test_the_solutions_are_at_the_back(per_page, pages):
    book = named("first-steps", "rusted-shut", "relay", "beetle-trap", "two-birds")
    texts = [*map(words_on, book_pages(book, per_page))]
    front, back = " ".join(texts[:pages]), " ".join(texts[pages:])
    assert back.startswith("Solutions")
    assert "Teams: red and blue against yellow and green." in front
    for posed in book:
        assert posed.position.title in front
        assert posed.task in front
        for move in map(str, posed.solution):
            assert (move in front, move in back) == (False, True)


@pytest.mark.parametrize("paper", ["a4", "letter"])
@pytest.mark.parametrize("count", [1, 2, 4])
def test_the_boards_fill_the_sheet_and_nothing_leaves_it(count, paper):
    wordy = named("by-the-book", "grand-tour", "rusted-shut", "shut-the-door")[:count]
    wordy[0] = replace(wordy[0], position=replace(wordy[0].position, title="$x$ " + "long " * 12))
    pages = book_pages(wordy, 4, paper)
    millimetres = {"a4": (210, 297), "letter": (216, 279)}[paper]
    assert tuple(round(25.4 * side) for side in pages[0].inches) == millimetres
    for page in pages:
        corners = np.concatenate([shape.path.get_extents().corners() for shape in page.shapes[::9]])
        assert (corners > 0.4).all()
        assert (corners < (page.width - 0.4, page.height - 0.4)).all()
        for label in page.labels:
            width = lettering.width_of(label.text, label.size, label.bold) * (label.align == "left")
            assert label.at.real + width < page.width - 0.5
    sizes = [shape.path.get_extents().size for shape in pages[0].shapes if shape.fill == FRAME]
    assert sum(across * down for across, down in sizes) > 0.25 * pages[0].width * pages[0].height


def test_the_command_and_python_print_the_same_book(mazesolve, tmp_path):
    made = make_puzzles(par=1, count=3, out=tmp_path / "three.yaml")
    book = print_puzzles([*made, "first-steps"], tmp_path / "a.pdf", per_page=4, paper="Letter")
    flags = ("--per-page", 4, "--paper", "letter", "--out", tmp_path / "b.pdf")
    mazesolve("puzzle", "print", tmp_path / "three.yaml", "first-steps", *flags)
    assert book.read_bytes() == (tmp_path / "b.pdf").read_bytes()
    boxes = re.findall(rb"/MediaBox \[ 0 0 ([\d.]+) ([\d.]+) \]", book.read_bytes())
    assert [tuple(round(float(side)) for side in box) for box in boxes] == [(612, 792)] * 2


@pytest.mark.parametrize(
    ("wishes", "cause"),
    [
        ({"per_page": 3}, "1, 2 or 4"),
        ({"paper": "a5"}, "choose from a4, letter"),
        ({"puzzles": []}, "no puzzle"),
        ({"out": "mine.pdf"}, "force=True"),
    ],
)
def test_python_refuses_what_it_cannot_print(tmp_path, monkeypatch, wishes, cause):
    monkeypatch.chdir(tmp_path)
    (tmp_path / "mine.pdf").write_text("mine")
    with pytest.raises(MazeError, match=cause):
        print_puzzles(**{"puzzles": "first-steps"} | wishes)
    assert [file.read_text() for file in tmp_path.iterdir()] == ["mine"]
