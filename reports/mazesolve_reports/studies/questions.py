"""The main questions of a study, which it plays on to settle and which its report leads with."""

from collections.abc import Iterator
from enum import Enum, auto
from typing import NamedTuple

from mazesolve_reports.studies import verdicts
from mazesolve_reports.studies.design import SOLITAIRE, Contest
from mazesolve_reports.studies.results import Figure, Results, VariantResult
from mazesolve_reports.studies.verdicts import FAIR_MARGIN, Verdict


class Topic(Enum):
    TURN_ORDER = auto()  # is it fair?
    LENGTH = auto()  # does the variant change it?
    SUCCESS = auto()  # in solitaire: does the variant change it?
    PRECISION = auto()  # is the share of a seat, or of solitaire wins, known to FAIR_MARGIN?


class Question(NamedTuple):
    topic: Topic
    result: VariantResult
    contest: Contest
    figure: Figure  # the one that is most in doubt
    deals_needed: int | None


def open_questions(results: Results) -> list[Question]:
    design = results.design
    return [
        question
        for contest in design.main_contests(results.target.bot)
        for result in results.compared_in(contest.mode)
        for question in _open_in(results, result, contest)
    ]


def _open_in(results: Results, result: VariantResult, contest: Contest) -> Iterator[Question]:
    if contest.mode == SOLITAIRE:
        shares = [result.of(contest, "success")]
        aspects = {Topic.SUCCESS: verdicts.SUCCESS, Topic.LENGTH: verdicts.LENGTH}
    else:
        order = verdicts.fairness(results, result, contest)
        shares, aspects = order.places, {Topic.LENGTH: verdicts.LENGTH}
        if order.verdict == Verdict.OPEN:
            yield Question(
                Topic.TURN_ORDER, result, contest, shares[order.worst], order.deals_needed
            )
    for topic, aspect in aspects.items():
        change = verdicts.change(results, result, contest, aspect)
        if change.verdict == Verdict.OPEN:
            yield Question(topic, result, contest, change.own, change.deals_needed)
    # Where no game has ended, there is no share to make more precise.
    vaguest = max(shares, key=lambda figure: figure.estimate.high - figure.estimate.low)
    if vaguest.estimate.high - vaguest.estimate.low > 2 * FAIR_MARGIN:
        yield Question(Topic.PRECISION, result, contest, vaguest, None)
