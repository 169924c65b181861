"""After any save, all but `moves` and `format` is as it was, and a rewritten file loses nothing."""

import json
import random
import re
import textwrap
from dataclasses import replace

import pytest
import yaml

from mazesolve import FileError, deal
from mazesolve.files import editing
from mazesolve.files.editing import GameText
from mazesolve.files.loading import loads_record
from mazesolve.files.writing import dumps_record
from mazesolve.game.entries import HintedMove, Push, TableNow
from mazesolve.session.seating import seated
from referee import DATA, random_move
from saving import with_moves

START = (DATA / "at-the-table.yaml").read_text(encoding="utf-8")
KEYS = {"format": 1, "title": "format: 1, moves: 🦉"} | yaml.safe_load(START)
BLOCK = f"# Club night, format: 3 rounds\nformat: 1  # ours\n{START}"
LAYOUTS = {
    "block": BLOCK,
    "moves in the middle": BLOCK.replace("spare:", "moves:  # so far\n\n# then\nspare:"),
    "windows": "\ufeff" + BLOCK.replace("\n", "\r\n"),
    "mixed line ends": BLOCK.replace("|\n", "|\r\n"),
    "tabs": BLOCK.replace("  ", "\t"),
    "indented": textwrap.indent(BLOCK, "    "),
    "sloppy": BLOCK.replace("format: 1", "Format = 1").replace("{", "").replace("}", ""),
    "chat": f"Look, format: 9!\n```yaml\n{BLOCK}```\nWhat now?",
    "separators": f"Friday\n---\n{BLOCK}...\n",
    "dumped": yaml.safe_dump(KEYS),
    "names only": BLOCK.partition("players")[0] + "players: [red, blue]  # us\n",
    "names without brackets": BLOCK.partition("players")[0] + "players: red, blue  # us\n",
    "json": json.dumps(KEYS),
    "json, indented": json.dumps(KEYS, indent=3, ensure_ascii=False),
    "json, tabs": json.dumps(KEYS, indent="\t").replace("\n", "\r\n"),
    "json, tight, moves first": json.dumps({"moves": None} | KEYS, separators=(",", ":")),
    "braces": "# mine\n" + yaml.safe_dump(KEYS, default_flow_style=True),
    "text-lost": (DATA / "faults/text-lost.yaml").read_text(encoding="utf-8"),
    "comment-rewritten": (DATA / "faults/comment-rewritten.yaml").read_text(encoding="utf-8"),
}
MOVES = re.compile(
    r"""(?x) ,\s*"?moves"?:\s*\[.*?\] | "moves":(?:null|\[.*?\]),
    | ^[ \t]*moves:\r?\n | ^[ \t]*-\ (?:[a-g]\d:|\{move|push|"catchup)[^\n]*\n""",
    re.MULTILINE | re.DOTALL,
)


def without_the_game(text):
    """The text without its moves and the number of its format."""
    return re.sub(
        r"""(?im)((?:^|\{)\s*"?format"?\s*[:=]\s*|, format: )\d\b(?! r|!)""",
        r"\1",
        MOVES.sub("", text),
    )


def random_entry(position, chance):
    move = random_move(position, chance)
    table = TableNow(missed=0, board=position.board, pawns={"red": move.end})
    return chance.choice([move, move, HintedMove(*move), Push(*move[:2]), table])


def marked(entries):
    return [(type(entry), entry) for entry in entries]


@pytest.mark.parametrize("layout", LAYOUTS)
def test_any_run_of_saves_keeps_all_other_text(layout):
    original, chance = LAYOUTS[layout], random.Random(layout)
    record = loads_record(original)
    stored, entries, positions = GameText.of(original, record), [], [record.start]
    for _ in range(14):
        keep = len(entries) - chance.choice([0, 0, 0, 1, 2]) if entries[1:] else len(entries)
        del entries[keep:], positions[keep + 1 :]
        for _ in range(chance.randint(0, 2)):
            entries.append(random_entry(positions[-1], chance))
            positions.append(positions[-1].play(entries[-1]))
        stored = stored.holding(record.start, entries)
        found = loads_record(stored.text)
        assert (found.start, marked(found.entries)) == (record.start, marked(entries))
        assert without_the_game(stored.text) == without_the_game(original)
        if "json" in layout:
            assert json.loads(stored.text)["title"] == KEYS["title"]


@pytest.mark.parametrize("layout", LAYOUTS)
def test_the_seating_is_written_into_any_layout_and_taken_out_again(layout):
    original = LAYOUTS[layout]
    record = loads_record(original)
    stored = GameText.of(original, record)
    for choices in (["blue=level3"], ["red=casual", "blue=best"], ["red=human", "blue=human"]):
        start = seated(stored.start, choices)
        stored = stored.holding(start, [])
        assert loads_record(stored.text).start == start
    for line in original.splitlines():
        assert line.partition("#")[2] in stored.text


def test_a_file_that_cannot_be_added_to_is_left_alone():
    text = json.dumps(KEYS | {"players": "red, blue"})
    record = loads_record(text, file="game.json")
    with pytest.raises(FileError, match=r"game.json: .* so it is left alone"):
        GameText.of(text, record).holding(seated(record.start, ["blue"]), [])


def test_the_format_rises_only_for_what_needs_it():
    start = loads_record(BLOCK).start
    move = start.legal_moves()[0]
    needs = [(move, 1), (Push(*move[:2]), 2), (HintedMove(*move), 3), (TableNow(missed=0), 3)]
    for entry, number in needs:
        assert f"3 rounds\nformat: {number}  # ours\n" in with_moves(BLOCK, [entry])


def test_a_long_game_is_not_read_again_for_each_move(monkeypatch):
    record, chance = loads_record(BLOCK), random.Random(1)
    position, entries = record.start, []
    for _ in range(6):
        entries.append(random_move(position, chance))
        position = position.play(entries[-1])
    stored = GameText.of(BLOCK, record).holding(record.start, entries[:1])
    monkeypatch.setattr(editing, "loads_record", None)
    for count in (2, 6, 3, 4):
        stored = stored.holding(record.start, entries[:count])
    assert loads_record(stored.text).entries == tuple(entries[:4])


@pytest.mark.parametrize("rewrite", [json.dumps, yaml.safe_dump, lambda d: yaml.dump(d, width=20)])
def test_a_tool_that_rewrites_the_file_loses_nothing(rewrite):
    start = seated(deal(seed=1, players=3).with_levels({"red": 2}), ["blue=level5"])
    start = replace(
        start, players=(replace(start.players[0], name="Ann", colour="red"), *start.players[1:])
    )
    move = HintedMove(*start.legal_moves()[0])
    entries = [move, TableNow(missed=0, board=start.play(move).board, pawns={"Ann": move.end})]
    found = loads_record(rewrite(yaml.safe_load(dumps_record(start, entries))))
    assert (found.start, marked(found.entries)) == (start, marked(entries))
    assert [player.level for player in found.position.players] == [2, None, 5]


def test_in_format_3_a_comment_is_only_a_comment():
    text = (
        '# mazesolve play: {"blind": true, "bots": {}}\n' + BLOCK + "moves:\n- b1:NES:a2 # hint\n"
    )
    old, new = loads_record(text), loads_record(text.replace("format: 1", "format: 3"))
    assert (old.start.blind, isinstance(old.entries[0], HintedMove)) == (True, True)
    assert (new.start.blind, isinstance(new.entries[0], HintedMove)) == (False, False)


@pytest.mark.parametrize("head", [BLOCK, START], ids=["with a format", "without"])
def test_the_next_save_turns_the_mark_of_a_hint_into_its_key(head):
    text = head + "moves:\n- b1:NES:a2  # forced # hint\n- d1 5 g4  # as typed\n"
    entries = loads_record(text).entries
    saved = with_moves(text, [*entries, TableNow(missed=0)])
    assert '- {move: "b1:NES:a2", hint: true}  # forced\n- d1 5 g4  # as typed\n' in saved
