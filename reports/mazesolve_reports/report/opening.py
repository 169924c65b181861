"""What the report, the terminal and a notebook show first: findings, tables, and what is open."""

import math
from collections.abc import Callable, Iterator, Sequence
from typing import NamedTuple

from mazesolve.words import counted
from mazesolve_reports.numbers import percent_range, rounded
from mazesolve_reports.report.findings import impossible_deals
from mazesolve_reports.report.headlines import PLACES, Headline, headlines
from mazesolve_reports.report.phrases import (
    called,
    points,
    rounded_change,
    rounded_value,
    setting,
    spelled,
)
from mazesolve_reports.studies import verdicts
from mazesolve_reports.studies.design import SOLITAIRE, Contest
from mazesolve_reports.studies.observations import ORDINALS
from mazesolve_reports.studies.questions import Question, Topic, open_questions
from mazesolve_reports.studies.results import Figure, Results, VariantResult
from mazesolve_reports.studies.variants import PRINTED_GAME
from mazesolve_reports.studies.verdicts import FAIR_MARGIN, Aspect, Change, Verdict

_MOST_TOLD = 3  # of the open questions on one topic
_ASKED = {
    Topic.TURN_ORDER: f"whether the turn order is fair to within {points(FAIR_MARGIN)}",
    Topic.LENGTH: f"whether the length changes by {verdicts.LENGTH.margin:.0%}",
    Topic.SUCCESS: f"whether success in solitaire changes by {points(verdicts.SUCCESS.margin)}",
}


class Entry(NamedTuple):
    value: str
    change: str = ""
    verdict: Verdict | None = None
    deals_needed: int | None = None
    interval: str = ""


class Line(NamedTuple):
    group: str  # the mode, or the bot where there is only one mode
    variant: str
    entries: list[Entry]


class Comparison(NamedTuple):
    """A table of the variants beside the baseline."""

    title: str
    headings: list[str]
    lines: list[Line]


class Opening(NamedTuple):
    findings: list[Headline]
    variants: dict[str, str]  # by name, what each is; the baseline first
    comparisons: list[Comparison]
    doubts: list[str]


def opening(results: Results) -> Opening:
    return Opening(
        headlines(results),
        {result.name: _description(results, result) for result in results.discussed()},
        list(_comparisons(results)),
        [*_unfinished(results), *impossible_deals(results), *_still_open(results)],
    )


def _description(results: Results, result: VariantResult) -> str:
    design, variant = results.design, result.variant
    if result is results.baseline:
        if variant == PRINTED_GAME:
            return "the printed game"
        usual = PRINTED_GAME if variant.given_name else PRINTED_GAME._replace(mix=variant.mix)
        return ", ".join(["the baseline", *variant.changes_from(usual)])
    if not any(design.differs_in(variant, mode) for mode in (SOLITAIRE, *design.rival_modes)):
        return "the same game as the baseline"
    return ", ".join(variant.changes_from(results.baseline.variant))


def _comparisons(results: Results) -> Iterator[Comparison]:
    main = results.design.main_contests(results.target.bot)
    has_one_mode = len(results.design.modes_in_question) == 1
    among_rivals = [contest for contest in main if contest.mode != SOLITAIRE]
    alone = [contest for contest in main if contest.mode == SOLITAIRE]
    who = f"for {results.target.bot}"

    def lines(
        contests: Sequence[Contest], entries: Callable[[VariantResult, Contest], list[Entry]]
    ) -> list[Line]:
        return [
            Line(c.bot if has_one_mode else c.mode.title, result.name, entries(result, c))
            for c in contests
            for result in results.compared_in(c.mode)
        ]

    def of_aspects(title: str, contests: Sequence[Contest]) -> Comparison:
        mode = contests[0].mode
        aspects = [
            aspect
            for aspect in verdicts.main_aspects(mode)
            if aspect != verdicts.FIRST_WINS
            and verdicts.changes(results, results.baseline, mode, aspect)
        ]
        rows = lines(contests, lambda result, c: [_of(results, result, c, a) for a in aspects])
        return Comparison(title, [aspect.heading for aspect in aspects], rows)

    if among_rivals:
        where = setting(among_rivals[0].mode) if has_one_mode else who
        places = max(contest.mode.sides for contest in among_rivals)
        yield Comparison(
            f"Wins by place in the turn order, {where}",
            ["Fair?", *PLACES[:places]],
            lines(among_rivals, lambda result, c: _of_places(results, result, c, places)),
        )
        yield of_aspects(f"How the games go, {where}", among_rivals)
    if alone:
        yield of_aspects("Solitaire" if has_one_mode else f"Solitaire, {who}", alone)


def _of_places(
    results: Results, result: VariantResult, contest: Contest, columns: int
) -> list[Entry]:
    order = verdicts.fairness(results, result, contest)
    word = {Verdict.FAIR: "yes", Verdict.UNFAIR: "no", Verdict.OPEN: "unclear"}[order.verdict]
    if order.verdict == Verdict.UNFAIR and abs(order.gap(order.worst)) <= FAIR_MARGIN:
        word = "nearly"
    shares = [*map(_share_of_a_place, order.places), *[Entry("")] * columns]
    return [Entry(word, "", order.verdict, order.deals_needed), *shares[:columns]]


def _share_of_a_place(figure: Figure) -> Entry:
    entry = Entry(rounded_value(figure), interval=percent_range(figure.estimate))
    if not figure.from_baseline:
        return entry
    verdict = Verdict.HIGHER if figure.from_baseline > 0 else Verdict.LOWER
    return entry._replace(change=rounded_change(figure), verdict=verdict)


def _of(results: Results, result: VariantResult, contest: Contest, aspect: Aspect) -> Entry:
    changes = verdicts.changes(results, result, contest.mode, aspect)
    own = [change for change in changes if change.contest.bot == contest.bot]
    return _entry(own[0], result is results.baseline) if own else Entry("")


def _entry(change: Change, is_baseline: bool) -> Entry:
    if is_baseline:
        return Entry(rounded_value(change.own))
    return Entry(
        rounded_value(change.own), rounded_change(change.own), change.verdict, change.deals_needed
    )


def _unfinished(results: Results) -> Iterator[str]:
    if not results.is_finished:
        planned = results.design.deals * len(results.design.variants)
        yield (
            f"The study is unfinished: these figures rest on {results.deals_done:,} of its "
            f"{'first ' * results.design.plays_on}{planned:,} deals. The same command finishes it."
        )


def _still_open(results: Results) -> Iterator[str]:
    """For each main question that is not settled: what is known, and then what would settle it."""
    questions = open_questions(results)
    for topic, asked in _ASKED.items():
        if not (unsettled := [question for question in questions if question.topic == topic]):
            continue
        unsettled.sort(key=lambda question: question.contest.bot != results.target.bot)
        known = " ".join(filter(None, (_known(results, q) for q in unsettled[:_MOST_TOLD])))
        deals = max(question.result.played[question.contest] for question in unsettled)
        more = len(unsettled) - _MOST_TOLD
        where = f", here and in {counted(more, 'more line')}" if more > 0 else ""
        needed = max(question.deals_needed or 0 for question in unsettled)
        yield (
            f"{known} {counted(deals, 'deal')} {'is' if deals == 1 else 'are'} too few to tell "
            f"{asked}{where}.{f' About {needed:,} would do.' if needed else ''}"
        ).lstrip()
    if not results.design.plays_on:
        if not results.design.is_sweep and any(q.topic in _ASKED for q in questions):
            yield "Without --deals, a study plays on until it can tell."
    elif questions and results.is_finished:
        yield "It stopped before all was settled. The same command plays on from here."


def _known(results: Results, question: Question) -> str:
    figure, contest = question.figure, question.contest
    game = f" in {called(question.result)}" if len(results.variants) > 1 else ""
    lead = f"{spelled(contest.mode)}, for {contest.bot}{game},"
    if question.topic == Topic.TURN_ORDER:
        order = verdicts.fairness(results, question.result, contest)
        span = percent_range(figure.estimate)
        return f"{lead} the {ORDINALS[order.worst]} to move wins {span}." if span else ""
    ends = (figure.difference or figure.estimate)[1:3]
    says_nothing = question.topic == Topic.SUCCESS and ends[1] - ends[0] >= 1
    if says_nothing or not all(map(math.isfinite, ends)):
        return ""
    low, high = (rounded(end, figure.meaning.unit, "+").removesuffix("%") for end in ends)
    if question.topic == Topic.LENGTH:
        return f"{lead} the length changes by {low} to {high} slides."
    return f"{lead} success changes by {low} to {high} points."
