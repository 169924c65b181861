"""Playing a study: so many deals, or round after round until its questions are settled."""

from __future__ import annotations

from collections.abc import Iterator
from functools import partial
from time import monotonic

from mazesolve_reports.runs.chunks import Chunk, Progress, chunks_of
from mazesolve_reports.runs.folder import Filler, Folder
from mazesolve_reports.runs.workers import Pool
from mazesolve_reports.studies.analysis import Analysis
from mazesolve_reports.studies.design import Design
from mazesolve_reports.studies.measuring import measure
from mazesolve_reports.studies.questions import open_questions
from mazesolve_reports.studies.results import Target

_GROWTH = 5  # a round adds about a fifth to the deals, so that few are played in vain


def play(
    design: Design, folder: Folder, target: Target, pool: Pool, progress: Progress, seconds: float
) -> None:
    """Do what the folder lacks. `seconds` limit only a study that plays on."""
    deadline = monotonic() + seconds
    chunks = chunks_of(design.by_key, design.deals, folder.chunk_deals)
    total = None if design.plays_on else design.deals * len(design.variants)
    with folder.filling(design, pool, progress, total) as filler:
        if design.plays_on:
            _play_on(design, Analysis(design, folder, target), list(chunks), filler, deadline)
        else:
            filler.fill(chunks, partial(measure, design, design.contests))


def _play_on(
    design: Design, analysis: Analysis, chunks: list[Chunk], filler: Filler, deadline: float
) -> None:
    """Each round plays only the contests that the rounds before it have left open.

    A study that is resumed goes through its saved rounds again, and so takes the same decisions.
    """
    contests = design.contests
    while contests:
        filler.fill(_until(deadline, chunks), partial(measure, design, contests))
        if not all(map(filler.has, chunks)):
            return
        for chunk in chunks:
            analysis.add(chunk)
        asked = {question.contest for question in open_questions(analysis.results())}
        contests = tuple(contest for contest in design.contests if contest in asked)
        done, size = chunks[-1].indexes.stop, chunks[-1].size
        added = max(design.deals, done // _GROWTH // size * size)
        chunks = list(chunks_of(design.by_key, done + added, size, start=done))


def _until(deadline: float, chunks: list[Chunk]) -> Iterator[Chunk]:
    """It stops only where new deals begin, so that all the variants have the same ones."""
    for chunk in chunks:
        may_stop = chunk.first > 0 and chunk.variant == chunks[0].variant
        if may_stop and monotonic() >= deadline:
            return
        yield chunk
