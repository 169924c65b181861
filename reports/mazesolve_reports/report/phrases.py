"""Figures as parts of sentences."""

from collections.abc import Iterable

from mazesolve.words import listed
from mazesolve_reports.numbers import difference_of, with_interval
from mazesolve_reports.studies.design import SOLITAIRE, Mode
from mazesolve_reports.studies.observations import Meaning
from mazesolve_reports.studies.results import Figure


def stated(figure: Figure) -> str:
    return "at least " * bool(figure.unproven) + with_interval(figure.estimate, figure.meaning.unit)


def changed(figure: Figure) -> str:
    """Its difference from the reference mix; empty if it is not compared."""
    return difference_of(figure.difference, figure.meaning.unit) if figure.difference else ""


def each(figures: Iterable[tuple[str, Figure]]) -> str:
    """As in `61% (51 to 70) for greedy and 99% (95 to 100) for planner`."""
    return listed([f"{stated(figure)} {which}" for which, figure in figures])


def setting(mode: Mode) -> str:
    return f"{'in' if mode == SOLITAIRE or mode.has_teams else 'with'} {mode.title}"


def full_label(meaning: Meaning) -> str:
    contest = meaning.contest
    return meaning.label + (f" ({contest.players}, {contest.mode.title})" if contest else "")


def percent(share: float) -> str:
    return f"{round(100 * share, 1):g}%"
