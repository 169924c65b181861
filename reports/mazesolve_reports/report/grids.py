"""The tables of the report, as text for its template."""

from collections.abc import Iterable, Sequence
from typing import NamedTuple

from mazesolve_reports.numbers import Unit, with_interval
from mazesolve_reports.report.phrases import changed, stated
from mazesolve_reports.studies.design import Contest
from mazesolve_reports.studies.results import Figure, Results, VariantResult
from mazesolve_reports.studies.variants import moved_relics


class Cell(NamedTuple):
    text: str
    note: str = ""
    change: str = ""
    is_shown: bool = False  # the change is more than chance


class Grid(NamedTuple):
    caption: str
    headings: Sequence[str]
    rows: Sequence[tuple[str, Sequence[Cell]]]
    is_open: bool = False


def figure_grid(caption: str, variants: Sequence[VariantResult], names: Iterable[str]) -> Grid:
    rows = []
    for name in names:
        meaning = variants[0].figures[name].meaning
        label = f"{meaning.contest.players}: {meaning.label}" if meaning.contest else meaning.label
        rows.append((label, [_cell(result.figures[name]) for result in variants]))
    return Grid(caption, ["", *(result.name for result in variants)], rows)


def threshold_grid(caption: str, variants: Sequence[VariantResult], contest: Contest) -> Grid:
    """Each threshold at which the share changes."""
    lines = [result.curves[contest].estimates() for result in variants]
    steps = {step for line in lines for step in line if step == 1 or line[step] != line[step - 1]}
    rows = [
        (
            f"under {step}",
            [Cell(with_interval(line[min(step, len(line))], Unit.SHARE)) for line in lines],
        )
        for step in sorted(steps - {1})
    ]
    return Grid(f"{caption}; n = {lines[0][1].n:,}", ["", *(r.name for r in variants)], rows)


def nearest_grid(caption: str, results: Results, count: int) -> Grid:
    headings = ["mix", "success", "limit for the target", "par", "relics moved"]
    rows = []
    for result in results.nearest_target()[:count]:
        figures = [results.target_figure(result, measure) for measure in ("success", "limit")]
        cells = [_cell(figure) for figure in (*figures, result.figures["par"])]
        rows.append((result.name, [*cells, Cell(", ".join(moved_relics(result.mix)) or "none")]))
    return Grid(caption, headings, rows, is_open=True)


def _cell(figure: Figure) -> Cell:
    notes = [f"n = {figure.estimate.n:,}"]
    if figure.deals != figure.estimate.n:
        notes[0] += f" on {figure.deals:,} deals"
    if figure.unproven:
        notes.append(f"{figure.unproven:,} unproven")
    if figure.from_fair:
        notes.append(f"{'above' if figure.from_fair > 0 else 'below'} chance")
    change = changed(figure).replace(" percentage points", " pp")
    return Cell(stated(figure), ", ".join(notes), change, bool(figure.from_baseline))
