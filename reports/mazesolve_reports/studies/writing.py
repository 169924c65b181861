"""Working through the saved chunks of a study, on several cores if there are enough of them."""

from __future__ import annotations

import gzip
from collections.abc import Callable, Iterator, Sequence
from functools import partial
from pathlib import Path

from mazesolve.files import atomic
from mazesolve_reports.runs.chunks import Chunk
from mazesolve_reports.runs.columns import GZIP_LEVEL, csv_lines
from mazesolve_reports.runs.folder import Folder
from mazesolve_reports.runs.workers import Pool, Workers
from mazesolve_reports.studies import tables
from mazesolve_reports.studies.analysis import Analysis, paired_chunks, variant_results
from mazesolve_reports.studies.design import Design
from mazesolve_reports.studies.results import Results, Target

_CHUNKS_A_TASK = 32
_WORTH_PROCESSES = 500  # chunks; fewer are done sooner than a process starts


def local_pool(chunks: int, jobs: int | None) -> Pool:
    """Never a cluster, whose workers cannot read the folder."""
    return Pool(jobs=jobs if chunks >= _WORTH_PROCESSES else 1, compiled=False)


def analyse(
    workers: Workers,
    design: Design,
    folder: Folder,
    target: Target,
    advance: Callable[[int], None] = lambda chunks: None,
) -> Results:
    """The variants are shared out among the workers."""
    work, variants = partial(variant_results, design, folder, target), []
    tasks = _whole_variants(paired_chunks(design, folder))
    for chunks, results in workers.results(work, tasks, in_order=True):
        variants += results
        advance(len(chunks))
    return Analysis(design, folder, target).results_of(variants)


def write_rows(
    workers: Workers,
    design: Design,
    folder: Folder,
    chunks: Sequence[Chunk],
    paths: tuple[Path, Path],
    advance: Callable[[int], None],
) -> None:
    """The tables of deals and of games, a few chunks at a time, since they grow with the deals."""
    work = partial(_rows_of, design, folder, chunks[0])
    tasks = (chunks[at : at + _CHUNKS_A_TASK] for at in range(0, len(chunks), _CHUNKS_A_TASK))
    with atomic.replacing(paths[0]) as deals, atomic.replacing(paths[1]) as games:
        for task, (deal_rows, game_rows) in workers.results(work, tasks, in_order=True):
            deals.write(deal_rows)
            games.write(game_rows)
            advance(len(task))


def _rows_of(
    design: Design, folder: Folder, first: Chunk, chunks: Sequence[Chunk]
) -> tuple[bytes, bytes]:
    """The games come compressed, since a gzip file may be made of such parts."""
    deals, games = [], []
    for chunk in chunks:
        saved = (design, chunk, folder.read(chunk))
        deals.append(csv_lines(tables.deal_rows(*saved), with_header=chunk == first))
        games.append(csv_lines(tables.game_rows(*saved), with_header=chunk == first))
    return b"".join(deals), gzip.compress(b"".join(games), GZIP_LEVEL, mtime=0)


def _whole_variants(chunks: Sequence[Chunk]) -> Iterator[list[Chunk]]:
    task: list[Chunk] = []
    for chunk in chunks:
        if len(task) >= _CHUNKS_A_TASK and chunk.variant != task[-1].variant:
            yield task
            task = []
        task.append(chunk)
    yield task
