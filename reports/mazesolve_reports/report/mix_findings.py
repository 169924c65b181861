"""The findings that set the mixes beside one another, and what qualifies all findings."""

import math
from collections.abc import Iterator

from mazesolve.words import counted, listed
from mazesolve_reports.mixes.contests import even
from mazesolve_reports.mixes.design import REFERENCE, moved_relics
from mazesolve_reports.mixes.results import Figure, MixResult, Results
from mazesolve_reports.report.phrases import changed, full_label, percent, setting, stated

_EXAMPLES = 3
_FEW_DEALS = 100


def compared_mixes(results: Results) -> Iterator[str]:
    if len(results.featured()) < len(results.mixes):
        yield from _overview(results)
    else:
        for result in results.mixes[1:]:
            yield from _against_reference(results, result)


def _against_reference(results: Results, result: MixResult) -> Iterator[str]:
    mix = result.mix
    compared = [figure for figure in result.figures.values() if figure.difference]
    differing = [figure for figure in compared if figure.from_reference]
    if differing:
        yield f"{mix} differs from {REFERENCE} in {len(differing)} of {len(compared)} figures."
    else:
        yield (
            f"{mix} is not shown to differ from {REFERENCE} in any of "
            f"{len(compared)} figures, which does not prove the two alike."
        )
    success = results.target_figure(result)
    verdict = {1: "easier", 0: "not shown to be easier or harder", -1: "harder"}
    yield (
        f"On {mix}, solitaire is {verdict[success.from_reference]} for {results.target.bot}: "
        f"{stated(success)} of deals end under the limit, a change of {changed(success)}."
    )
    limit = results.target_figure(result, "limit")
    if math.isfinite(limit.estimate.value):
        aim = percent(results.target.success)
        yield f"On {mix}, the least limit that gives {results.target.bot} {aim} is {stated(limit)}."
    for figure in _clearest([figure for figure in differing if figure is not success]):
        verb = "raises" if figure.from_reference > 0 else "lowers"
        yield (
            f"{mix} {verb} {full_label(figure.meaning)} to {stated(figure)}, "
            f"a change of {changed(figure)}."
        )


def _clearest(figures: list[Figure]) -> list[Figure]:
    """Those furthest from no difference for the width of their interval, and one of each kind."""

    def clearness(figure: Figure) -> float:
        assert figure.difference is not None
        value, low, high, _ = figure.difference
        return abs(value) / min(value - low, high - value)

    kinds: dict[str, Figure] = {}
    for figure in sorted(figures, key=clearness, reverse=True):
        kinds.setdefault(figure.meaning.label, figure)
    return list(kinds.values())[: _EXAMPLES - 1]


def _overview(results: Results) -> Iterator[str]:
    others, bot, target = results.mixes[1:], results.target.bot, results.target.success
    differing = sum(any(f.from_reference for f in result.figures.values()) for result in others)
    yield f"Of the {len(others)} other mixes, {differing} differ from {REFERENCE} in some figure."

    sides = [results.target_figure(result).from_reference for result in others]
    yield (
        f"For {bot}, the solitaire limit is shown to be easier to meet on {sides.count(1)} of them "
        f"and harder on {sides.count(-1)}. For the other {sides.count(0)} the data do not say."
    )
    for mode in results.design.rival_modes[:1]:
        starters = [result.of(even(mode, bot), "wins_first") for result in results.mixes]
        if favoured := [figure.estimate.value for figure in starters if figure.from_fair > 0]:
            yield (
                f"For {bot} {setting(mode)}, the first to move is shown to be favoured on "
                f"{len(favoured)} of the mixes, and wins up to {percent(max(favoured))} of games."
            )
    nearest = [
        f"{result.mix} with {stated(results.target_figure(result))}"
        for result in results.nearest_target()[:_EXAMPLES]
    ]
    estimates = [results.target_figure(result).estimate for result in results.mixes]
    plausible = sum(not estimate.side_of(target) for estimate in estimates)
    yield (
        f"Nearest the target of {percent(target)} success for {bot} are {listed(nearest)}. "
        f"The interval of {plausible} of the mixes holds the target, so luck has a part in "
        "that order: try the candidates on another seed."
    )


def caveats(results: Results) -> Iterator[str]:
    design, mixes = results.design, results.mixes
    deals = design.deals * len(mixes)
    yield (
        f"Each figure rests on {counted(design.deals, 'deal')} a mix, and has its 95% interval in "
        f"brackets. Changes and verdicts allow for {counted(results.comparisons, 'comparison')}."
    )
    if unproven := sum(result.figures["par"].unproven for result in mixes):
        yield (
            f"{unproven:,} of {counted(deals, 'par')} ran out of nodes unproven. Each counts at "
            'its lower bound, and a mean that has one says "at least".'
        )
    if unfinished := sum(result.unfinished_games for result in mixes):
        yield (
            f"{unfinished:,} of {deals * design.games_a_deal:,} games reached the cap of "
            f"{design.turn_cap:,} slides unfinished. They count at that length, with no win, "
            "score or bonus. Shares of wins are of the finished games."
        )
    if not unproven or not unfinished:
        settled = ["every par is proven"] * (not unproven) + ["every game finished"] * (
            not unfinished
        )
        yield f"{listed(settled).capitalize()}."
    yield from _moved_relics(mixes)
    if design.deals < _FEW_DEALS:
        yield "With so few deals, the intervals of means are rough."
    yield "The figures describe these bots, and people may play otherwise."


def _moved_relics(mixes: list[MixResult]) -> Iterator[str]:
    moved = {result.mix: names for result in mixes if (names := list(moved_relics(result.mix)))}
    if len(moved) > _EXAMPLES:
        yield (
            f"{len(moved)} mixes have fewer than six corners or six Ts, "
            "so some of their relics move onto other shapes."
        )
        return
    for mix, names in moved.items():
        yield f"{mix} moves relics onto other shapes, for lack of theirs: the {listed(names)}."
