"""The tables of the report, as text for its template."""

from collections.abc import Iterable, Sequence
from typing import NamedTuple

from mazesolve_reports.numbers import Unit, with_interval
from mazesolve_reports.report.phrases import changed, stated
from mazesolve_reports.studies.design import Contest, moved_relics
from mazesolve_reports.studies.results import Figure, MixResult, Results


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


def figure_grid(caption: str, mixes: Sequence[MixResult], names: Iterable[str]) -> Grid:
    rows = []
    for name in names:
        meaning = mixes[0].figures[name].meaning
        label = f"{meaning.contest.players}: {meaning.label}" if meaning.contest else meaning.label
        rows.append((label, [_cell(result.figures[name]) for result in mixes]))
    return Grid(caption, ["", *(str(result.mix) for result in mixes)], rows)


def threshold_grid(caption: str, mixes: Sequence[MixResult], contest: Contest) -> Grid:
    """Each threshold at which the share changes."""
    lines = [result.curves[contest].estimates() for result in mixes]
    steps = {step for line in lines for step in line if step == 1 or line[step] != line[step - 1]}
    rows = [
        (
            f"under {step}",
            [Cell(with_interval(line[min(step, len(line))], Unit.SHARE)) for line in lines],
        )
        for step in sorted(steps - {1})
    ]
    return Grid(f"{caption}; n = {lines[0][1].n:,}", ["", *(str(r.mix) for r in mixes)], rows)


def nearest_grid(caption: str, results: Results, count: int) -> Grid:
    headings = ["mix", "success", "limit for the target", "par", "relics moved"]
    rows = []
    for result in results.nearest_target()[:count]:
        figures = [results.target_figure(result, measure) for measure in ("success", "limit")]
        cells = [_cell(figure) for figure in (*figures, result.figures["par"])]
        rows.append(
            (str(result.mix), [*cells, Cell(", ".join(moved_relics(result.mix)) or "none")])
        )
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
    return Cell(stated(figure), ", ".join(notes), change, bool(figure.from_reference))
