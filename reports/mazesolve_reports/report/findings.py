"""All that the figures show, in sentences by topic.

A sentence says that something differs only on the strength of a strict interval or a difference,
which allow for all the comparisons. Otherwise it gives figures, and leaves it at that.
"""

import math
from collections.abc import Iterator

from mazesolve.words import counted, listed
from mazesolve_reports.report.phrases import (
    called,
    changed,
    each,
    full_label,
    on_target,
    percent,
    sample,
    setting,
    stated,
)
from mazesolve_reports.studies.design import SOLITAIRE, TACTICS, Mode, even
from mazesolve_reports.studies.observations import ORDINALS, RACE_MEASURES, TARGET_GROUPS
from mazesolve_reports.studies.results import Figure, Results, VariantResult
from mazesolve_reports.studies.variants import moved_relics, turned

Named = list[tuple[str, Figure]]

_EXAMPLES = 3
_FEW_DEALS = 100


def findings_of(results: Results) -> dict[str, list[str]]:
    on_baseline = {
        "Solitaire and its limit": _solitaire,
        "Turn order": _turn_order,
        "Corners": _corners,
        "The speed bonus": _bonus,
        "Skill against luck": _skill,
        "Relics and homes": _reach,
        "Wrapping and blocking": _tactics,
    }
    name = called(results.baseline)
    topics = {
        "The mixes" if results.design.has_only_mixes else "The variants": _compared(results),
        **{f"{topic}, on {name}": find(results) for topic, find in on_baseline.items()},
        "What is uncertain": caveats(results),
    }
    return {topic: found for topic, sentences in topics.items() if (found := list(sentences))}


def _by_bot(results: Results, mode: Mode, measure: str) -> Named:
    bots = results.design.bots
    return [(f"for {bot}", results.baseline.of(even(mode, bot), measure)) for bot in bots]


def _solitaire(results: Results) -> Iterator[str]:
    limit, target = results.baseline.variant.rules.slide_limit, results.target.success
    success = _by_bot(results, SOLITAIRE, "success")
    verdicts = [
        f"{verdict} {listed(bots)}"
        for side, verdict in ((-1, "too tight"), (1, "too loose"), (0, "not shown to be off"))
        if (bots := [bot for bot, figure in success if figure.strict.side_of(target) == side])
    ]
    yield f"For {percent(target)} success, the limit of {limit} slides is {'; '.join(verdicts)}."
    yield f"The share of deals that end under it is {each(success)}."
    limits = _by_bot(results, SOLITAIRE, "limit")
    if found := [item for item in limits if math.isfinite(item[1].estimate.value)]:
        yield f"The lowest limit at which {percent(target)} of games are won is {each(found)}."
    if never := [bot for bot, figure in limits if math.isinf(figure.estimate.value)]:
        yield f"No limit within the turn cap gives {percent(target)} {listed(never)}."
    par = results.baseline.figures["par"]
    if par.deals:
        yield f"Mean par, with the order of the cards known, is {stated(par)}."


def _turn_order(results: Results) -> Iterator[str]:
    for mode in results.design.rival_modes:
        places = {f"wins_{nth}": f"the {nth} to move" for nth in ORDINALS[: mode.sides]}
        unfair = [
            f"{claim} {listed([bot for bot, _ in shown])}"
            for claim, shown in _unfair(results, mode, places)
        ]
        verdict = "; ".join(unfair) or "no place in the order is shown to be unfair"
        yield (
            f"{setting(mode).capitalize()}, {verdict}. Against a fair {percent(1 / mode.sides)}, "
            f"the first to move wins {each(_by_bot(results, mode, 'wins_first'))}."
        )
        for nth in ORDINALS[1 : mode.sides] if mode.sides > 2 else ():
            shares = each(_by_bot(results, mode, f"wins_{nth}"))
            yield f"{setting(mode).capitalize()}, the {nth} to move wins {shares}."


def _corners(results: Results) -> Iterator[str]:
    level, symmetric, layout = [], [], results.baseline.variant.layout
    for mode in results.design.rival_modes:
        corners = {f"wins_{corner}": corner for corner in mode.corners}
        unfair = list(_unfair(results, mode, corners))
        for claim, shown in unfair:
            yield f"{setting(mode).capitalize()}, {claim}: {each(shown)}."
        if not unfair:
            level.append(setting(mode))
        # Three players leave a corner empty, which sets the others apart.
        elif mode.seats != 3 and turned(layout) == layout:
            symmetric.append(setting(mode))
    if symmetric:
        yield (
            f"{listed(symmetric).capitalize()}, the board and the deal look the same from each "
            "side, so that edge comes from the bot's habits and not from the game."
        )
    if level:
        yield f"No corner is shown to win more or less than its share {listed(level, 'or')}."


def _unfair(results: Results, mode: Mode, names: dict[str, str]) -> Iterator[tuple[str, Named]]:
    """The wins among `names` that are shown not to be a fair share. Of two, only the first."""
    for measure, name in list(names.items())[: 1 if mode.sides == 2 else None]:
        figures = _by_bot(results, mode, measure)
        for side, word in ((1, "more"), (-1, "less")):
            if shown := [item for item in figures if item[1].from_fair == side]:
                yield f"{name} wins {word} than its share", shown


def _bonus(results: Results) -> Iterator[str]:
    modes, bot = results.design.rival_modes, results.target.bot
    under = results.baseline.variant.rules.scoring.bonus_under
    if len(modes) > 1:
        by_share = sorted(_by_mode(results, "bonus"), key=lambda item: item[1].estimate.value)
        (rare, least), (common, most) = by_share[0], by_share[-1]
        if least.strict.high < most.strict.low:
            yield f"The bonus is uneven: {bot} earns it more often {common} than {rare}."
    for mode in modes:
        where, shares = setting(mode).capitalize(), each(_by_bot(results, mode, "bonus"))
        yield f"{where}, the share of games that earn it (under {under} turns) is {shares}."
    thresholds = _by_mode(results, "threshold")
    if found := [item for item in thresholds if math.isfinite(item[1].estimate.value)]:
        yield f"The lowest threshold at which {bot} earns it in half the games is {each(found)}."


def _by_mode(results: Results, measure: str) -> Named:
    modes, bot = results.design.rival_modes, results.target.bot
    return [(setting(mode), results.baseline.of(even(mode, bot), measure)) for mode in modes]


def _skill(results: Results) -> Iterator[str]:
    contests = [contest for contest in results.design.contests if contest.bot != contest.rival]
    for bot, rival in dict.fromkeys((contest.bot, contest.rival) for contest in contests):
        wins = [(setting(c.mode), results.baseline.of(c, "wins")) for c in contests if c.bot == bot]
        ahead = [where for where, figure in wins if figure.from_fair > 0]
        if len(ahead) == len(wins):
            verdict = "That is more than luck would give."
        elif ahead:
            verdict = f"That is shown to be more than luck only {listed(ahead)}."
        else:
            verdict = "That is not shown to be more than luck."
        yield f"Against {rival}, {bot} wins {each(wins)}. {verdict}"
    if modes := dict.fromkeys(contest.mode for contest in contests):
        shares = listed([f"{percent(1 / mode.sides)} {setting(mode)}" for mode in modes])
        yield f"The stronger bot plays one side, so luck alone would give it {shares}."


def _reach(results: Results) -> Iterator[str]:
    figures = results.baseline.figures
    groups = [
        (f"to {label}", figures[f"reach_{name}"]) for name, (label, _) in TARGET_GROUPS.items()
    ]
    yield f"From a random square, the mean of the fewest turns is {each(groups)}."


def _tactics(results: Results) -> Iterator[str]:
    for contest in results.design.contests:
        if not contest.denied:
            continue
        lead = f"{setting(contest.mode).capitalize()}, {contest.players}"
        if contest.mode == SOLITAIRE:
            figure = results.baseline.of(contest, "extra_slides")
            fact, worth = f"{lead} needs {stated(figure)} more slides.", figure.from_fair
        else:
            figure = results.baseline.of(contest, "wins")
            fair = percent(1 / contest.mode.sides)
            fact = f"{lead} wins {stated(figure)} against itself, where {fair} is even."
            worth = -figure.from_fair
        verdict = {1: "helps", 0: "is not shown to matter", -1: "does harm"}[worth]
        yield f"{fact} So {TACTICS[contest.denied]} {verdict} there."


def _compared(results: Results) -> Iterator[str]:
    if results.has_many_mixes:
        yield from _overview(results)
    for result in results.variants[1:]:
        if result.variant.given_name or not results.has_many_mixes:
            yield from _against_baseline(results, result)


def _against_baseline(results: Results, result: VariantResult) -> Iterator[str]:
    name, baseline = called(result), called(results.baseline)
    compared = [figure for figure in result.figures.values() if figure.difference]
    differing = [figure for figure in compared if figure.from_baseline]
    if differing:
        yield f"{name} differs from {baseline} in {len(differing)} of {len(compared)} figures."
    else:
        yield (
            f"{name} is not shown to differ from {baseline} in any of "
            f"{len(compared)} figures, which does not prove the two alike."
        )
    success = results.target_figure(result)
    if results.design.differs_in(result.variant, SOLITAIRE):
        yield from _its_solitaire(results, result)
    for figure in _clearest([figure for figure in differing if figure is not success]):
        verb = "raises" if figure.from_baseline > 0 else "lowers"
        yield (
            f"{name} {verb} {full_label(figure.meaning)} to {stated(figure)}, "
            f"a change of {changed(figure)}."
        )


def _its_solitaire(results: Results, result: VariantResult) -> Iterator[str]:
    name, success = called(result), results.target_figure(result)
    verdict = {1: "easier", 0: "not shown to be easier or harder", -1: "harder"}
    yield (
        f"On {name}, solitaire is {verdict[success.from_baseline]} for {results.target.bot}: "
        f"{stated(success)} of deals end under the limit, a change of {changed(success)}."
    )
    limit = results.target_figure(result, "limit")
    if math.isfinite(limit.estimate.value):
        aim = percent(results.target.success)
        yield (
            f"On {name}, the lowest limit at which {results.target.bot} wins {aim} of games "
            f"is {stated(limit)}."
        )


def _clearest(figures: list[Figure]) -> list[Figure]:
    """Those furthest from no difference for the width of their interval, and one of each kind."""

    def clearness(figure: Figure) -> float:
        assert figure.difference is not None
        value, low, high, _ = figure.difference
        # The end that faces 0, since the other may be open, or cut off at 100 points.
        return value / (value - (low if value > 0 else high))

    kinds: dict[str, Figure] = {}
    for figure in sorted(figures, key=clearness, reverse=True):
        kinds.setdefault(figure.meaning.label, figure)
    return list(kinds.values())[: _EXAMPLES - 1]


def _overview(results: Results) -> Iterator[str]:
    others = [result for result in results.mixes if result is not results.baseline]
    target, bot = results.target
    differing = sum(any(f.from_baseline for f in result.figures.values()) for result in others)
    baseline = called(results.baseline)
    yield f"Of the {len(others)} other mixes, {differing} differ from {baseline} in some figure."

    sides = [results.target_figure(result).from_baseline for result in others]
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
        f"{called(result)} with {stated(results.target_figure(result))}"
        for result in results.nearest_target()[:_EXAMPLES]
    ]
    yield (
        f"Nearest the target of {percent(target)} success for {bot} are {listed(nearest)}. "
        f"{on_target(results)}"
    )


def caveats(results: Results) -> Iterator[str]:
    design, variants, deals = results.design, results.variants, results.deals_done
    yield (
        f"Each figure rests on {sample(results)}, and has its 95% interval in "
        f"brackets. Changes and verdicts allow for {counted(results.comparisons, 'comparison')}."
    )
    if unproven := sum(result.figures["par"].unproven for result in variants):
        yield (
            f"{unproven:,} of {counted(deals, 'par')} ran out of nodes unproven. Each counts at "
            'its lower bound, and a mean that has one says "at least".'
        )
    yield from impossible_deals(results)
    if unfinished := sum(result.unfinished_games for result in variants):
        yield (
            f"{unfinished:,} of {results.games:,} games reached the cap of "
            f"{design.turn_cap:,} slides unfinished. They count at that length, with no win, "
            "score or bonus. Shares of wins are of the finished games."
        )
    exceptions = {"every par is proven": unproven, "every game finished": unfinished}
    if settled := [claim for claim, count in exceptions.items() if not count]:
        yield f"{listed(settled).capitalize()}."
    yield from _moved_relics(variants)
    if design.rival_modes and not any(name.endswith(RACE_MEASURES) for name in variants[0].figures):
        yield "The release that began this study did not note lead changes or comebacks."
    if design.deals < _FEW_DEALS:
        yield "With so few deals, the intervals of means are rough."
    yield "The figures describe these bots, and people may play otherwise."


def impossible_deals(results: Results) -> Iterator[str]:
    for result in results.discussed():
        if count := result.figures["par_impossible_share"].total:
            yield (
                f"In solitaire, {count:,} of {counted(result.deals, 'deal')} of {called(result)} "
                "cannot be finished at all. Mean par leaves them out."
            )


def _moved_relics(variants: list[VariantResult]) -> Iterator[str]:
    moved = {result.mix: names for result in variants if (names := moved_relics(result.mix))}
    if len(moved) > _EXAMPLES:
        yield (
            f"{len(moved)} mixes have fewer than six corners or six Ts, "
            "so some of their relics move onto other shapes."
        )
        return
    for mix, names in moved.items():
        yield f"{mix} moves relics onto other shapes, for lack of theirs: the {listed(names)}."
