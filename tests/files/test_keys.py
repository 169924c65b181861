"""A line that starts with a key is read, refused or warned of, and never dropped in silence."""

import random
import re
from dataclasses import replace

import click
import pytest

from mazesolve import FileError, deal, dumps
from mazesolve.files.loading import loads_record
from mazesolve.files.schema import POSITION_KEYS
from mazesolve_cli.screen.board import draw_position
from saving import with_moves

ROWS = "  .-.|.1.\n  4-777|9\n  .3.6.1.\n  11||4||\n  .7.8.|.\n  72|3733\n  .|.-.7.\n"
BASE = f"board: |\n{ROWS}spare: NES\nplayers: [red, blue]\n"
# Between them they have every key, and each key changes what is read.
GAME = {
    "title": "title: Friday night\n",
    "rules": "rules: labyrinth\n",
    "board": f"board: |\n{ROWS}",
    "spare": "spare: NES\n",
    "last_slide": "last_slide: d7\n",
    "top_left": "top_left: green\n",
    "relics": "relics: {owl: c2, dragon: spare}\n",
    "players": "players:\n  - name: red\n    at: b2\n    cards: [owl]\n    hidden_cards: 3\n"
    "    collected: [map]\n  - {name: blue, at: g4, hidden_cards: 5}\n",
    "to_move": "to_move: blue\n",
    "blind": "blind: true\n",
    "slides_made": "slides_made: 12\n",
    "moves": "moves: [f7:NES:g4, left red 2]\n",
}
TEAMS = {key: GAME[key] for key in ("board", "spare")} | {
    "format": "format: 1\n",
    "rules": "rules: {preset: labyrinth, free_order: true}\n",
    "players": "players: [red, yellow, blue, green]\n",
    "teams": "teams:\n  - {players: [red, blue], cards: []}\n  - {players: [yellow, green]}\n",
    "finished_by": "finished_by: blue\n",
}
PUZZLE = {key: GAME[key] for key in ("board", "spare")} | {
    "players": "players: [{name: red, cards: [book]}]\n",
    "puzzle": "puzzle:\n  task: finish\n  turns: 2\n  no_wrap: true\n",
}
WIDE = {code: code + 0xFEE0 for code in range(0x21, 0x7F)}
SEPARATORS = [
    *(":", " : ", "", " ", "\t", "  ", "=", " = ", ";", "; ", ", ", ". ", "::", " is "),
    *("-", " - ", " -- ", " -> ", " => ", " \u2013 ", "\u2014", " \u2015 ", " → ", "? ", " | "),
    *("\uff1a", "\uff1a ", "\u2236 ", "\ufe55", "\ua789 ", "\uff1d", "\u3000", "\u00a0:\u00a0"),
]
GAPS = ["_", "", " ", "  ", "-", ".", "\u2013", "\u2011", "\uff3f", "\u00a0", "__", "\u200d"]
LOOK_ALIKES = {
    **dict(zip("aeopcsi", "\u0430\u0435\u043e\u0440\u0441\u0455\u0456", strict=True)),
    "l": "I",
    "u": "ü",
    "v": "\u03bd",
    "t": "\U0001d42d",
    "m": "\uff4d",
}
DRESSES = ["{}"] * 6 + ["**{}**", "`{}`", '"{}"', "“{}”", "• {}", "> {}", "1. {}", "[{}]", " {}"]
WRAPPINGS = ["{}{}", "{}{}", "My game\n{}{}", "{}```\n{}```\n", "{}---\n{}", "```\n{1}```\n{0}"]


def mangled(line, chance):
    """`line`, with the first key in it typed badly."""
    lead, key, value = re.fullmatch(r"([ {-]*)(\w+): ?(.*)", line, re.S).groups()
    key = key.replace("_", chance.choice(GAPS))
    if chance.random() < 0.3:
        old = chance.choice(key)
        key = key.replace(old, LOOK_ALIKES.get(old, old), 1)
    key = chance.choice([str, str, str.upper, str.title, lambda text: text.translate(WIDE)])(key)
    return f"{lead}{chance.choice(DRESSES).format(key)}{chance.choice(SEPARATORS)}{value}"


def meaning(record):
    return record.start, record.entries, record.puzzle


def test_the_samples_have_every_key():
    assert {*GAME, *TEAMS, *PUZZLE} == set(POSITION_KEYS)


@pytest.mark.parametrize("seed", range(4))
def test_no_mangled_key_is_dropped_without_a_word(seed):
    chance, read = random.Random(seed), 0
    for _ in range(500):
        sections = chance.choice([GAME, GAME, TEAMS, PUZZLE])
        clean = loads_record("".join(sections.values()))
        key, *others = chance.sample(list(sections), len(sections))
        lines = sections[key].splitlines(keepends=True)
        index = chance.choice([0, *(n for n, line in enumerate(lines) if ":" in line)])
        lines[index] = mangled(lines[index], chance)
        cut = chance.choice([0, 0, chance.randrange(len(sections))])
        before, after = ("".join(map(sections.get, part)) for part in (others[:cut], others[cut:]))
        text = chance.choice(WRAPPINGS).format(before + "".join(lines), after)
        try:
            record = loads_record(text)
        except FileError:
            continue
        if meaning(record) == meaning(clean):
            read += 1
        else:  # only a title may be passed over, or else be read with a stray mark in it
            assert key in ("title", "puzzle"), text
            assert record.start.title or "passed over" in "".join(record.warnings), text
    assert read > 75, "to refuse everything would pass the rest of this test"


@pytest.mark.parametrize(
    "line",
    [
        *("last slide - f7", "Last Slide = f7", "last slide \u2014 f7", "last_slide\uff1af7"),
        *("LAST\u2013SLIDE: f7", "l\u0430st slide: f7", "last_slide: f7".translate(WIDE)),
    ],
)
@pytest.mark.parametrize("place", ["{}\n{}", "{1}{0}\n", "{}\n```\n{}```", "```\n{1}```\n{0}"])
def test_a_key_whose_meaning_is_plain_is_read(line, place):
    record = loads_record(place.format(line, BASE))
    assert (str(record.start.last_slide), record.warnings) == ("f7", ())


@pytest.mark.parametrize(
    "line", ["last slide was f7", "Rules used here: labyrinth", "- last slide: f7", "to move blue"]
)
@pytest.mark.parametrize("place", ["{}\n{}", "{}\n---\n{}", "{}\n```\n{}```"])
def test_a_key_whose_meaning_is_not_plain_is_refused(line, place):
    with pytest.raises(FileError, match=f'line 1: cannot read "{line}": expected "key: value"'):
        loads_record(place.format(line, BASE))


@pytest.mark.parametrize("line", ["Rules as we play them at home", "Board 3", "Puzzle - hard"])
def test_a_title_that_starts_like_a_key_still_opens_with_a_warning(line):
    (warning,) = loads_record(f"{line}\n{BASE}").warnings
    assert f'line 1: "{line}" is passed over' in warning


@pytest.mark.parametrize("line", ["last slide - f7", "  last_slide: f7", "  last slide f7"])
def test_a_key_under_a_pasted_drawing_is_not_taken_for_its_caption(line):
    position = deal(seed=1)
    drawing = "".join(f"  {row}\n" for row in click.unstyle(draw_position(position)).splitlines())
    text = re.sub(r"(?<=board: \|\n)(.*\n){7}", lambda _: f"{drawing}{line}\n", dumps(position))
    if line.startswith(" "):
        with pytest.raises(FileError, match="is inside the drawing"):
            loads_record(text)
    else:
        assert str(loads_record(text).start.last_slide) == "f7"


def test_a_file_typed_wholly_in_full_width_is_read_and_keeps_its_title():
    title = "第\uff11局\uff1a開始"
    text = "".join(section for key, section in GAME.items() if key != "title")
    wide = loads_record(f"title: {title}\n{text.translate(WIDE).replace(' ', chr(0x3000))}")
    assert wide.position == replace(loads_record(text).position, title=title)


def test_full_width_marks_in_a_name_stay():
    name = "赤\uff08あか\uff09\uff0c\uff11"
    text = BASE.replace("[red, blue]", f"[{{name: {name}, home: a1}}]")
    assert loads_record(text).start.mover.name == name


@pytest.mark.parametrize("key", ["moves\uff1a", "Moves -"])
def test_saving_keeps_the_lines_as_they_were_typed(key):
    head = f"rules = labyrinth  # ours\n{BASE}"
    longer = loads_record(f"{head}moves: [left red 2, left blue 3]").entries
    saved = with_moves(f"{head}{key}\n  - left red 2\n", longer)
    assert saved.startswith(head)
    assert loads_record(saved).entries == longer
