"""Figures as parts of sentences."""

from collections.abc import Iterable

from mazesolve.intervals import NO_ESTIMATE
from mazesolve.words import counted, listed
from mazesolve_reports.numbers import difference_of, rounded, with_interval
from mazesolve_reports.studies.design import SOLITAIRE, Contest, Mode
from mazesolve_reports.studies.observations import Meaning
from mazesolve_reports.studies.results import Figure, Results, VariantResult
from mazesolve_reports.studies.variants import PRINTED_GAME


def stated(figure: Figure) -> str:
    return "at least " * bool(figure.unproven) + with_interval(figure.estimate, figure.meaning.unit)


def on_target(results: Results) -> str:
    """How many mixes may meet the target, and what that means for the nearest."""
    estimates = [results.target_figure(result).estimate for result in results.mixes]
    held = sum(not estimate.side_of(results.target.success) for estimate in estimates)
    if held < 2:
        return f"The interval of {'only one mix' if held else 'no mix'} holds the target."
    return (
        f"The intervals of {held} mixes hold the target, so luck has a part in which comes "
        "nearest. Try the best of them on another seed."
    )


def changed(figure: Figure) -> str:
    """Its difference from the baseline; empty if it is not compared."""
    return difference_of(figure.difference, figure.meaning.unit) if figure.difference else ""


def rounded_value(figure: Figure) -> str:
    return rounded(figure.estimate.value, figure.meaning.unit)


def rounded_change(figure: Figure) -> str:
    """As in `+3 points`, or `-4.5`."""
    change = (figure.difference or NO_ESTIMATE).value
    return rounded(change, figure.meaning.unit, "+").replace("%", " points")


def each(figures: Iterable[tuple[str, Figure]]) -> str:
    """As in `61% (51 to 70) for greedy and 99% (95 to 100) for planner`."""
    return listed([f"{stated(figure)} {which}" for which, figure in figures])


def setting(mode: Mode) -> str:
    return f"{'in' if mode == SOLITAIRE or mode.has_teams else 'with'} {mode.title}"


def spelled(mode: Mode) -> str:
    """As in `With two players`, so that the figure that follows is the only one in digits."""
    words = {"2": "two", "3": "three", "4": "four"}
    return " ".join(words.get(word, word) for word in setting(mode).split()).capitalize()


def called(result: VariantResult) -> str:
    return f'"{result.name}"' if result.variant.given_name else result.name


def the_baseline(results: Results) -> str:
    is_printed = results.design.variants == (PRINTED_GAME,)
    return "the printed game" if is_printed else called(results.baseline)


def sample(results: Results, contests: Iterable[Contest | None] | None = None) -> str:
    """The deals behind some contests, or behind all. None stands for par and reach."""
    contests = results.design.contests if contests is None else contests
    played = [results.baseline.played[contest] for contest in contests]
    fewest = f"{min(played):,} to " if min(played) < max(played) else ""
    deals = (fewest if results.is_finished else "up to ") + counted(max(played), "deal")
    if len(results.design.variants) == 1:
        return deals
    return f"{deals} a {'mix' if results.design.has_only_mixes else 'variant'}"


def points(share: float) -> str:
    return f"{100 * share:g} points"


def full_label(meaning: Meaning) -> str:
    contest = meaning.contest
    return meaning.label + (f" ({contest.players}, {contest.mode.title})" if contest else "")


def percent(share: float) -> str:
    return f"{round(100 * share, 1):g}%"
