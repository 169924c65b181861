"""The few findings that open the report, the weightiest first.

Each is one sentence with one figure. Its note says who played, and whether that matters.
"""

import math
from collections import Counter
from collections.abc import Iterator, Mapping, Sequence
from itertools import combinations
from typing import NamedTuple

from mazesolve.intervals import Estimate
from mazesolve.words import listed
from mazesolve_reports.numbers import Unit, percent_range, rounded
from mazesolve_reports.report.phrases import (
    called,
    on_target,
    percent,
    points,
    rounded_change,
    rounded_value,
    spelled,
    the_baseline,
)
from mazesolve_reports.studies import verdicts
from mazesolve_reports.studies.design import SOLITAIRE, Contest, Mode, even
from mazesolve_reports.studies.observations import ORDINALS, far_behind
from mazesolve_reports.studies.results import Figure, Results, VariantResult
from mazesolve_reports.studies.verdicts import (
    FAIR_MARGIN,
    Aspect,
    Change,
    Fairness,
    Verdict,
    scaled,
)

MOST_HEADLINES = 5
_REPEAT = 0.5  # each earlier finding on the same measure multiplies a finding's weight by this
PLACES = ("1st", "2nd", "3rd", "4th")
_SUBJECTS = {
    verdicts.SKILL: "the wins of the better player",
    verdicts.LEAD_CHANGES: "the changes of the lead in a game",
    verdicts.COMEBACKS: "the chance to win from far behind",
    verdicts.IDLE: "the share of turns that collect nothing",
    verdicts.SUCCESS: "the share of games that end under the limit",
    verdicts.UNFINISHED: "the share of games that never end",
    verdicts.BONUS: "the share of games that earn the speed bonus",
    verdicts.PENALTY: "a loser's score",
    verdicts.SCORE: "the score",
}


class Headline(NamedTuple):
    sentence: str
    note: str
    measure: str
    weight: float
    variants: Sequence[VariantResult]  # those in its picture; it is about the last one
    panels: Mapping[str, Mapping[str, str]]  # its picture: names of figures, by title and label


class _Evidence(NamedTuple):
    """What the games of one bot show, and whether that agrees with the finding."""

    who: str
    says: str
    effect: Estimate  # in margins
    agrees: bool


def headlines(results: Results) -> list[Headline]:
    left = list(_candidates(results))
    chosen: list[Headline] = []
    repeats: Counter[str] = Counter()
    while left and len(chosen) < MOST_HEADLINES:
        weights = [found.weight * _REPEAT ** repeats[found.measure] for found in left]
        chosen.append(left.pop(weights.index(max(weights))))
        repeats[chosen[-1].measure] += 1
    return chosen


def _candidates(results: Results) -> Iterator[Headline]:
    """One for each variant and measure, from the mode where it weighs most."""
    modes = results.design.modes_in_question
    found = [*_turn_order(results, modes), *_limit(results, modes)]
    if len(results.variants) == 1:
        found += [*_bonus(results), *_skill(results)]
    if results.has_many_mixes:
        found += _nearest_target(results)
    for result in results.discussed()[1:]:
        for mode in modes:
            for aspect in (*verdicts.main_aspects(mode), *verdicts.minor_aspects(mode)):
                find = _on_fairness if aspect == verdicts.FIRST_WINS else _on_change
                found += find(results, result, mode, aspect)
    weightiest: dict[tuple[str, str], Headline] = {}
    for one in sorted(found, key=lambda one: -one.weight):
        weightiest.setdefault((one.variants[-1].name, one.measure), one)
    yield from weightiest.values()


def _main_contest(results: Results, sizes: Mapping[Contest, float]) -> Contest:
    """Of the contests that show something: that of the study's main bot, or the clearest."""
    return max(sizes, key=lambda contest: (contest.bot == results.target.bot, sizes[contest]))


def _who_plays(evidence: Sequence[_Evidence]) -> str:
    """A sentence on whether the finding depends on the bot.

    It does only if their intervals are apart. An effect that is shown for one bot and not for
    another is no proof that the two differ.
    """
    if len(evidence) == 1:
        return ""
    effects = combinations(sorted(one.effect for one in evidence), 2)
    if any(less.high < more.low and more.value - less.value > 1 for less, more in effects):
        return f" It depends on who plays: {listed([f'{v.says} for {v.who}' for v in evidence])}."
    if others := [f"{one.who} ({one.says})" for one in evidence if not one.agrees]:
        return f" It is not shown for {listed(others, 'or')}, which may be for lack of deals."
    return " It holds whoever plays."


def _by_bot(title: str, figures: Mapping[Contest, Figure]) -> dict[str, dict[str, str]]:
    return {
        title: {c.players.replace(" against ", "\nv "): f.meaning.name for c, f in figures.items()}
    }


def _by_place(judged: Sequence[Fairness]) -> dict[str, dict[str, str]]:
    return {
        one.contest.bot: {nth: f.meaning.name for nth, f in zip(PLACES, one.places, strict=False)}
        for one in judged
    }


def _all_places(order: Fairness) -> str:
    return listed([rounded_value(place) for place in order.places])


# What a variant changes.


def _on_change(
    results: Results, result: VariantResult, mode: Mode, aspect: Aspect
) -> Iterator[Headline]:
    changes = {c.contest: c for c in verdicts.changes(results, result, mode, aspect)}
    sizes = {contest: abs(c.in_margins.value) for contest, c in changes.items() if c.is_shown}
    if not sizes:
        return
    main = changes[_main_contest(results, sizes)]
    evidence = [
        _Evidence(contest.players, _change_in_figures(c), c.in_margins, c.verdict == main.verdict)
        for contest, c in changes.items()
    ]
    meaning = f" Far behind is {far_behind(mode)} cards." * (aspect == verdicts.COMEBACKS)
    unit = " slides" * (aspect == verdicts.LENGTH)
    yield Headline(
        f"{spelled(mode)}, {called(result)} {_change_in_words(main)}.",
        f"That is for {main.contest.players}. It goes from {rounded_value(main.baseline)}{unit} "
        f"with {called(results.baseline)} to {rounded_value(main.own)}."
        f"{meaning}{_who_plays(evidence)}",
        aspect.measure,
        _weight(aspect, mode, sizes[main.contest]),
        (results.baseline, result),
        _by_bot(aspect.heading, {contest: c.own for contest, c in changes.items()}),
    )


def _change_in_words(change: Change) -> str:
    is_higher = change.verdict == Verdict.HIGHER
    if change.aspect == verdicts.LENGTH:
        share = abs(change.in_margins.value) * change.aspect.margin
        return f"makes the game {rounded(share, Unit.SHARE)} {'longer' if is_higher else 'shorter'}"
    verb = "raises" if is_higher else "lowers"
    return f"{verb} {_SUBJECTS[change.aspect]} to {rounded_value(change.own)}"


def _change_in_figures(change: Change) -> str:
    if change.aspect == verdicts.LENGTH:
        return rounded(change.in_margins.value * change.aspect.margin, Unit.SHARE, "+")
    return rounded_change(change.own)


def _weight(aspect: Aspect, mode: Mode, margins: float) -> float:
    """Twice the change matters less than twice as much, and solitaire counts for half."""
    return aspect.weight * math.log2(1 + margins) * (0.5 if mode == SOLITAIRE else 1)


def _on_fairness(
    results: Results, result: VariantResult, mode: Mode, aspect: Aspect
) -> Iterator[Headline]:
    contests = verdicts.contests_for(results.design, mode, aspect)
    now, before = (
        {contest: verdicts.fairness(results, one, contest) for contest in contests}
        for one in (result, results.baseline)
    )
    sizes = {c: size for c in contests if (size := _shift_of_wins(now[c], before[c]))}
    if not sizes:
        return
    main = now[_main_contest(results, sizes)]
    place = _place_to_name(main, before[main.contest])
    sentence, doubt = _fairness_sentence(main, before[main.contest], place)
    evidence = [
        _Evidence(
            contest.bot,
            rounded_value(one.places[place]),
            scaled(one.places[place].strict, FAIR_MARGIN),
            # The sentence gives the verdict. Where that is open, it says only that the odds shift.
            contest in sizes if main.verdict == Verdict.OPEN else one.verdict == main.verdict,
        )
        for contest, one in now.items()
    ]
    yield Headline(
        f"{spelled(mode)}, {called(result)} {sentence}.",
        f"That is for {main.contest.bot}. In turn order the wins are {_all_places(main)}, and with "
        f"{called(results.baseline)} they are {_all_places(before[main.contest])}. "
        f"A fair share is {percent(1 / mode.sides)}.{doubt}{_who_plays(evidence)}",
        "fairness",
        _weight(aspect, mode, 1 + sizes[main.contest] / FAIR_MARGIN),
        (results.baseline, result),
        _by_place(list(now.values())),
    )


def _shift_of_wins(now: Fairness, before: Fairness) -> float:
    """The most that the wins of any place have moved; 0 unless some are shown to have."""
    pairs = list(zip(now.places, before.places, strict=True))
    is_shown = any(own.from_baseline for own in now.places)
    return (
        max(abs(own.estimate.value - old.estimate.value) for own, old in pairs) if is_shown else 0
    )


def _place_to_name(now: Fairness, before: Fairness) -> int:
    if now.verdict == Verdict.UNFAIR:
        return now.worst
    return max(range(len(now.places)), key=lambda at: round(abs(now.gap(at) - before.gap(at)), 9))


def _fairness_sentence(now: Fairness, before: Fairness, place: int) -> tuple[str, str]:
    wins = f"the {ORDINALS[place]} to move wins {rounded_value(now.places[place])} of the games"
    if now.verdict == Verdict.FAIR:
        return (
            f"is fair: every place in the order wins within {points(FAIR_MARGIN)} of its share",
            "",
        )
    if now.verdict == Verdict.OPEN:
        return f"shifts the odds: {wins}", " The deals are too few to tell whether that is fair."
    if before.places[place].from_fair == -now.places[place].from_fair:
        return f"goes too far: {wins}", ""
    return f"is not fair: {wins}", ""


# What is so in the baseline.


def _turn_order(results: Results, modes: Sequence[Mode]) -> Iterator[Headline]:
    """The place that is furthest from its share, or else the modes that are shown to be fair."""
    baseline, fair = results.baseline, []
    for mode in (mode for mode in modes if mode != SOLITAIRE):
        contests = verdicts.contests_for(results.design, mode, verdicts.FIRST_WINS)
        judged = {contest: verdicts.fairness(results, baseline, contest) for contest in contests}
        unfair = [one for one in judged.values() if one.verdict == Verdict.UNFAIR]
        if (own := judged[even(mode, results.target.bot)]).verdict == Verdict.FAIR:
            fair.append(own)
        if not unfair:
            continue
        main = judged[
            _main_contest(results, {one.contest: abs(one.gap(one.worst)) for one in unfair})
        ]
        shares = {contest: one.places[main.worst] for contest, one in judged.items()}
        share = shares[main.contest]
        evidence = [
            _Evidence(
                c.bot,
                rounded_value(f),
                scaled(f.strict, FAIR_MARGIN),
                f.from_fair == share.from_fair,
            )
            for c, f in shares.items()
        ]
        verb = "favours" if share.from_fair > 0 else "is hard on"
        yield Headline(
            f"{spelled(mode)}, {the_baseline(results)} {verb} the {ORDINALS[main.worst]} to move, "
            f"who wins {rounded_value(share)} of the games.",
            f"That is for {main.contest.bot}, and lies within {percent_range(share.estimate)}. In "
            f"turn order the wins are {_all_places(main)}, and a fair share is "
            f"{percent(1 / mode.sides)}.{_who_plays(evidence)}",
            "turn order",
            _weight(verdicts.FIRST_WINS, mode, abs(main.gap(main.worst)) / FAIR_MARGIN),
            (baseline,),
            _by_place(list(judged.values())),
        )
    if fair and len(results.variants) == 1:
        where = listed([spelled(one.contest.mode).lower() for one in fair]).capitalize()
        yield Headline(
            f"{where}, the turn order of {the_baseline(results)} is fair: every place wins within "
            f"{points(FAIR_MARGIN)} of its share.",
            f"That is for {results.target.bot}.",
            "fair order",
            verdicts.FIRST_WINS.weight,
            (baseline,),
            {one.contest.mode.title: _by_place([one])[one.contest.bot] for one in fair},
        )


def _limit(results: Results, modes: Sequence[Mode]) -> Iterator[Headline]:
    baseline, (aim, bot), margin = results.baseline, results.target, verdicts.SUCCESS.margin
    success = results.target_figure(baseline)
    if SOLITAIRE not in modes or not (side := success.strict.side_of(aim)):
        return
    fitting = results.target_figure(baseline, "limit").estimate
    if not fitting.side_of(baseline.variant.rules.slide_limit):
        return  # the limit misses the target, but no other is shown to meet it better
    contests = verdicts.contests_for(results.design, SOLITAIRE, verdicts.SUCCESS)
    figures = {contest: baseline.of(contest, "success") for contest in contests}
    evidence = [
        _Evidence(c.bot, rounded_value(f), scaled(f.strict, margin), f.strict.side_of(aim) == side)
        for c, f in figures.items()
    ]
    yield Headline(
        f"In solitaire, {the_baseline(results)} has a slide limit that is too "
        f"{'loose' if side > 0 else 'tight'} for {bot}, who meets it in "
        f"{rounded_value(success)} of games.",
        f"The target is {percent(aim)}.{_who_plays(evidence)}",
        "limit",
        _weight(verdicts.SUCCESS, SOLITAIRE, abs(success.estimate.value - aim) / margin),
        (baseline,),
        _by_bot(verdicts.SUCCESS.heading, figures),
    )


def _bonus(results: Results) -> Iterator[Headline]:
    baseline, bot = results.baseline, results.target.bot
    shares = {mode: baseline.of(even(mode, bot), "bonus") for mode in results.design.rival_modes}
    order = sorted(shares, key=lambda mode: shares[mode].estimate.value)
    if order and shares[order[0]].strict.high < shares[order[-1]].strict.low:
        rare, common = order[0], order[-1]
        yield Headline(
            f"The speed bonus is uneven: {spelled(rare).lower()}, "
            f"{rounded_value(shares[rare])} of the games earn it.",
            f"That is for {bot}. {spelled(common)}, {rounded_value(shares[common])} do.",
            "bonus",
            shares[common].estimate.value - shares[rare].estimate.value,
            (baseline,),
            {"Games with the bonus": {mode.title: f.meaning.name for mode, f in shares.items()}},
        )


def _skill(results: Results) -> Iterator[Headline]:
    for mode in results.design.rival_modes[:1]:
        contests = verdicts.contests_for(results.design, mode, verdicts.SKILL)
        wins = {contest: results.baseline.of(contest, "wins") for contest in contests}
        if sizes := {c: f.estimate.value for c, f in wins.items() if f.from_fair > 0}:
            main = _main_contest(results, sizes)
            evidence = [
                _Evidence(
                    c.players, rounded_value(f), scaled(f.strict, verdicts.SKILL.margin), c in sizes
                )
                for c, f in wins.items()
            ]
            yield Headline(
                f"{spelled(mode)}, skill counts: the better player wins "
                f"{rounded_value(wins[main])} of the games.",
                f"That is for {main.players}. Luck alone would give "
                f"{percent(1 / mode.sides)}.{_who_plays(evidence)}",
                "skill",
                sizes[main] - 1 / mode.sides,
                (results.baseline,),
                _by_bot(verdicts.SKILL.heading, wins),
            )


def _nearest_target(results: Results) -> Iterator[Headline]:
    aim, bot = results.target
    nearest = results.nearest_target()[0]
    contests = verdicts.contests_for(results.design, SOLITAIRE, verdicts.SUCCESS)
    yield Headline(
        f"In solitaire, {called(nearest)} comes nearest the target: {bot} meets the slide limit in "
        f"{rounded_value(results.target_figure(nearest))} of games.",
        f"The target is {percent(aim)}. {on_target(results)}",
        "target",
        math.inf,
        (nearest,) if nearest is results.baseline else (results.baseline, nearest),
        _by_bot(verdicts.SUCCESS.heading, {c: nearest.of(c, "success") for c in contests}),
    )
