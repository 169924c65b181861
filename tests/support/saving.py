"""Editing the text of a game, as a save does."""

from mazesolve.files.editing import GameText
from mazesolve.files.loading import loads_record


def with_moves(text, entries):
    record = loads_record(text)
    return GameText.of(text, record).holding(record.start, entries).text
