"""Input past the limits is refused early, a batch streams, and no input crashes the reader."""

import gc
import io
import itertools
import json
import os
import random
import tracemalloc
from pathlib import Path

import pytest
import yaml

from mazesolve import FileError, IllegalMoveError, NotationError, deal, dumps
from mazesolve.files import schema
from mazesolve.files.loading import loads_record, read_records, read_text
from saving import with_moves

ROOT = Path(__file__).parents[2]
START = (ROOT / "examples/at-the-table.yaml").read_text(encoding="utf-8")
FUZZ_ROUNDS = int(os.environ.get("MAZESOLVE_FUZZ_ROUNDS", "2000"))


class Stream(io.RawIOBase):
    """Standard input that makes its blocks as they are read, and counts the bytes."""

    def __init__(self, blocks):
        self._blocks = iter(blocks)
        self.count = 0

    def readable(self):
        return True

    def readinto(self, buffer):
        block = next(self._blocks, b"")
        buffer[: len(block)] = block
        self.count += len(block)
        return len(block)


@pytest.fixture
def piped(monkeypatch):
    def pipe(blocks):
        stream = Stream(blocks)
        monkeypatch.setattr("sys.stdin", io.TextIOWrapper(io.BufferedReader(stream)))
        return stream

    return pipe


def peak_bytes(action):
    tracemalloc.start()
    try:
        action()
        return tracemalloc.get_traced_memory()[1]
    finally:
        tracemalloc.stop()


def laughs(first):
    levels = [f"a{n + 1}: &a{n + 1} [{', '.join([f'*a{n}'] * 9)}]" for n in range(30)]
    return "\n".join([f"a0: &a0 {first}", *levels])


PAST_THE_LIMITS = {
    "characters": (START + "# and so on\n" * 100_000, "limit of 500,000 characters"),
    "one line": (START + "title: " + "x" * 5_000_000, "limit of 500,000 characters"),
    "brackets": (START + "title: " + "[" * 200_000, "nest deeper"),
    "braces": ('{"a": ' * 50_000, "nest deeper"),
    "dashes": (START + "puzzle:\n" + "- " * 100_000, "nest deeper"),
    "values": (START + "relics: [" + "a," * 100_000 + "]", "limit of 60,000 values"),
    "aliases": (laughs("[x]"), "aliases written out"),
    "aliases of a long text": (laughs("x" * 100_000), "aliases written out"),
    "an alias of itself": (START + "moves: &a [*a]", "alias of nothing above it"),
    "moves": (START + "moves:\n" + "- b1:NS:a1\n" * 10_001, "the limit is 10,000"),
    "moves on one line": (START + "moves: " + "b1:NS:a1 " * 10_001, "the limit is 10,000"),
}


@pytest.mark.parametrize("case", PAST_THE_LIMITS)
def test_a_position_past_a_limit_is_refused_in_little_memory(case):
    text, message = PAST_THE_LIMITS[case]

    def refuse():
        with pytest.raises(FileError, match=message):
            loads_record(text)

    assert peak_bytes(refuse) < 20_000_000


def test_a_game_of_the_most_moves_opens():
    text = START + "moves:\n" + "- pawn red a1\n" * schema.MOST_ENTRIES
    entries = loads_record(text).entries
    assert len(entries) == schema.MOST_ENTRIES
    with pytest.raises(FileError, match="limit"):
        with_moves(text, entries + entries[:1])


@pytest.mark.parametrize("block", [b"\0" * 4096, b"x" * 4096, b"y\n" * 2048], ids=["0", "x", "y"])
def test_an_endless_stream_is_refused_at_once(piped, block):
    stream = piped(itertools.repeat(block))
    assert isinstance(next(read_records("-")), FileError)
    assert stream.count < 2 * schema.MOST_CHARACTERS


def test_a_file_too_long_for_a_game_is_refused(tmp_path):
    (path := tmp_path / "game.yaml").write_text("x" * 5 * schema.MOST_CHARACTERS)
    with pytest.raises(FileError, match="limit"):
        read_text(path)


def test_reading_an_endless_position_comes_to_an_end(piped):
    piped(itertools.repeat(b"y\n" * 2048))
    (error,) = read_records("-")
    assert str(error) == (
        "<stdin>, line 1: the position is longer than the limit of 500,000 characters"
    )


def test_a_batch_goes_on_after_a_position_that_is_too_long(piped):
    piped([b"# so on\n" * 500] * 200 + [b"---\n", START.encode()])
    error, record = read_records("-")
    assert (error.line, record.line) == (1, 100_003)


def test_a_batch_is_read_only_as_far_as_it_is_asked_for(piped):
    stream = piped(itertools.repeat(f"{START}---\n".encode()))
    assert len(list(itertools.islice(read_records("-"), 3))) == 3
    assert stream.count < 5 * len(START)


def test_a_longer_batch_takes_no_more_memory(piped):
    piped(f"title: {n}\n{START}---\n".encode() for n in itertools.count())
    records, held = read_records("-"), []

    def read_in_two_runs():
        for count in (20, 200):
            assert all(record.position.title for record in itertools.islice(records, count))
            gc.collect()
            held.append(tracemalloc.get_traced_memory()[0])

    peak_bytes(read_in_two_runs)
    assert held[1] - held[0] < 40_000  # a fifth of what keeping only the lines would take


SAMPLES = [
    START,
    json.dumps(yaml.safe_load(START), indent=1),
    *(ROOT / "tests/files/format-1.yaml").read_text(encoding="utf-8").split("---\n"),
    dumps(deal(teams=True)),
]
PIECES = [
    *"\n\t\r :,-#|>[]{}\"'\\&*!%@`?.~+07aN┌“”\u2018\u00a0\u2028\ufeff\x85\x1b\0\ud800²٣İß🦉",
    *[
        "\n---\n",
        "\n```\n",
        "\n  - ",
        ": ",
        "null",
        "&a ",
        "*a",
        "<<: ",
        "!!set ",
        "? ",
        "[]",
        "{}",
    ],
    *["\\ud800", "\\U99999999", "9" * 30, "spare", "a1", "red", "card ", "left ", "tile ", "pawn "],
    *["\nmoves: ", "\nteams: ", "\npuzzle: ", "\nboard:", "\nfinished_by: red", "%TAG ", "!<%ff>"],
]


def mutated(text, rng):
    for _ in range(rng.randint(1, 3)):
        start = rng.randrange(len(text) + 1)
        line_end = (text + "\n").index("\n", start)
        end = rng.choice([start, start + 1, start + rng.randrange(12), line_end])
        copied = text[rng.randrange(len(text) + 1) :][: rng.randrange(40)]
        text = text[:start] + rng.choice(["", copied, *rng.choices(PIECES, k=3)]) + text[end:]
    return text


def test_a_damaged_file_is_a_position_or_an_error_with_a_line(mazesolve):
    rng = random.Random(1)
    drawing = mazesolve("show", "-", stdin=START).stdout
    samples = [*SAMPLES, f"board:\n{drawing}{START[START.index('spare') :]}"]
    errors = []
    for _ in range(FUZZ_ROUNDS):
        text = mutated(rng.choice(samples), rng)
        try:
            position = loads_record(text).position
        except FileError as error:
            errors.append((error, text.count("\n") + text.count("\r") + 1))
        else:
            assert loads_record(dumps(position)).position == position, text
    assert 0 < len(errors) < FUZZ_ROUNDS
    for error, lines in errors:
        assert 1 <= error.line <= lines
        assert error.message.isprintable()
        assert len(error.message) < 400


def test_damaged_bytes_are_a_position_or_an_error_with_a_line(piped):
    rng = random.Random(2)
    for _ in range(FUZZ_ROUNDS // 10):
        data = bytearray(rng.choice(SAMPLES).encode(rng.choice(["utf-8", "utf-16", "utf-32"])))
        start = rng.randrange(len(data))
        data[start : start + rng.randrange(3)] = rng.randbytes(rng.randrange(4))
        piped(data[start : start + 7] for start in range(0, len(data), 7))
        assert all(result.line >= 1 for result in read_records("-"))


def test_a_damaged_move_is_played_or_refused():
    rng = random.Random(3)
    start = loads_record(START).position
    entries = [
        "b1:NES:a2",
        "d7:4+owl",
        "card blue bat a2",
        "left red 3",
        "tile b3 SW",
        "pawn red g5",
    ]
    errors = []
    for _ in range(FUZZ_ROUNDS):
        try:
            position = start.play(mutated(rng.choice(entries), rng))
        except (NotationError, IllegalMoveError) as error:
            errors.append(str(error))
        else:
            assert loads_record(dumps(position)).position == position
    assert 0 < len(errors) < FUZZ_ROUNDS
    assert all(map(str.isprintable, errors))
