"""What the report, the terminal and a notebook show first: findings, a table, and what is open."""

from collections.abc import Iterator, Sequence
from typing import NamedTuple

from mazesolve.game.rules import Rules
from mazesolve.game.tiles import STANDARD_MIX
from mazesolve.words import counted, listed
from mazesolve_reports.numbers import rounded
from mazesolve_reports.report.headlines import Headline, headlines
from mazesolve_reports.report.phrases import called, points, rounded_change, spelled
from mazesolve_reports.studies import verdicts
from mazesolve_reports.studies.design import SOLITAIRE, Mode, even
from mazesolve_reports.studies.results import Results, VariantResult
from mazesolve_reports.studies.variants import Variant
from mazesolve_reports.studies.verdicts import FAIR_MARGIN, Change, Fairness, Verdict

TURN_ORDER = "Turn order"


class Entry(NamedTuple):
    value: str
    change: str = ""
    verdict: Verdict | None = None
    deals_needed: int | None = None


class Line(NamedTuple):
    variant: str
    bot: str
    entries: list[Entry]


class Comparison(NamedTuple):
    """The variants against the baseline in one mode."""

    title: str
    headings: list[str]
    lines: list[Line]


class Opening(NamedTuple):
    findings: list[Headline]
    variants: dict[str, str]  # by name, what each is; the baseline first
    comparisons: list[Comparison]
    doubts: list[str]


def opening(results: Results) -> Opening:
    modes = verdicts.modes_in_question(results)
    # One mode has room for every player. With more, the main one must do.
    bots = results.design.bots if len(modes) == 1 else [results.target.bot]
    tables = {mode: _comparison(results, mode, bots) for mode in modes}
    return Opening(
        headlines(results),
        {result.name: _description(results, result) for result in results.discussed()},
        list(tables.values()),
        [*_unfinished(results), *_too_few(results, tables)],
    )


def _description(results: Results, result: VariantResult) -> str:
    design, variant = results.design, result.variant
    if result is results.baseline:
        usual = Variant("", STANDARD_MIX if variant.given_name else variant.mix, None, Rules())
        return ", ".join(["the baseline", *variant.changes_from(usual)])
    if not any(design.differs_in(variant, mode) for mode in (SOLITAIRE, *design.rival_modes)):
        return "the same game as the baseline"
    return ", ".join(variant.changes_from(results.baseline.variant))


def _comparison(results: Results, mode: Mode, bots: Sequence[str]) -> Comparison:
    design, baseline = results.design, results.baseline
    aspects = [
        a for a in verdicts.main_aspects(mode) if verdicts.changes(results, baseline, mode, a)
    ]
    shown = [r for r in results.discussed() if r is baseline or design.differs_in(r.variant, mode)]
    lines = []
    for bot in bots:
        for result in shown:
            entries = []
            if mode != SOLITAIRE:
                entries.append(_order(verdicts.fairness(results, result, even(mode, bot))))
            for aspect in aspects:
                own = [
                    c
                    for c in verdicts.changes(results, result, mode, aspect)
                    if c.contest.bot == bot
                ]
                entries.append(_entry(own[0], result is baseline) if own else Entry(""))
            lines.append(Line(result.name, bot, entries))
    headings = [TURN_ORDER] * (mode != SOLITAIRE) + [aspect.heading for aspect in aspects]
    return Comparison(spelled(mode), headings, lines)


def _order(judged: Fairness) -> Entry:
    word = "unclear" if judged.verdict == Verdict.OPEN else str(judged.verdict)
    return Entry(word, "", judged.verdict, judged.deals_needed)


def _entry(change: Change, is_baseline: bool) -> Entry:
    own, unit = change.own, change.own.meaning.unit
    if is_baseline:
        return Entry(rounded(own.estimate.value, unit))
    return Entry(
        rounded(own.estimate.value, unit), rounded_change(own), change.verdict, change.deals_needed
    )


def _unfinished(results: Results) -> Iterator[str]:
    if not results.is_finished:
        planned = results.design.deals * len(results.design.variants)
        yield (
            f"The study is unfinished: these figures rest on {results.deals_done:,} of its "
            f"{planned:,} deals. The same command finishes it."
        )


def _too_few(results: Results, tables: dict[Mode, Comparison]) -> Iterator[str]:
    """The deals that would settle the chief questions, from the widths of their intervals."""
    questions = {
        TURN_ORDER: f"whether the turn order is fair to within {points(FAIR_MARGIN)}",
        verdicts.LENGTH.heading: f"whether the length changes by {verdicts.LENGTH.margin:.0%}",
        verdicts.SUCCESS.heading: "whether success in solitaire changes by "
        f"{points(verdicts.SUCCESS.margin)}",
    }
    deals = results.design.deals
    for heading, question in questions.items():
        unsettled = [
            (line, entry)
            for table in tables.values()
            for line in table.lines
            for name, entry in zip(table.headings, line.entries, strict=True)
            if name == heading and entry.verdict == Verdict.OPEN
        ]
        if not unsettled:
            continue
        needed = max(entry.deals_needed or 0 for _, entry in unsettled)
        advice = f"About {needed:,} would do." if needed else "Try a hundred, to learn how many do."
        names = {line.variant for line, _ in unsettled}
        which = listed([called(result) for result in results.variants if result.name in names])
        yield (
            f"{counted(deals, 'deal')} {'is' if deals == 1 else 'are'} too few to tell {question}, "
            f"in {counted(len(unsettled), 'line')} of {which}. {advice}"
        )
