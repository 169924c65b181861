"""The opening of a balance report, as text."""

import textwrap
from collections.abc import Iterator
from itertools import zip_longest

import click

from mazesolve_cli.screen.fitting import clipped, paragraph, table
from mazesolve_reports.report.opening import Comparison, Entry, Opening
from mazesolve_reports.studies.verdicts import Verdict

_NAME_WIDTH = 17
_HEADING_WIDTH = 7
_MARKS = {Verdict.HIGHER: "+", Verdict.LOWER: "-", Verdict.SAME: "=", Verdict.OPEN: "?"}
_KEY = "Against the baseline: + higher, - lower, = about the same, ? too few deals."


def describe(opening: Opening) -> str:
    return "\n".join(_lines(opening))


def _lines(opening: Opening) -> Iterator[str]:
    for number, finding in enumerate(opening.findings, start=1):
        yield click.style(paragraph(finding.sentence, f"{number}. "), bold=True)
        yield paragraph(finding.note, "   ")
    if not opening.findings:
        yield "Nothing is shown that chance could not explain."
    if not opening.comparisons:
        yield from (paragraph(f"{name}: {what}.") for name, what in opening.variants.items())
    for comparison in opening.comparisons:
        yield from ("", click.style(comparison.title, bold=True), *_table(comparison))
    if opening.comparisons and len(opening.variants) > 1:
        yield _KEY
    yield ""
    yield from map(paragraph, opening.doubts)


def _table(comparison: Comparison) -> list[str]:
    headings = [
        textwrap.wrap(heading, _HEADING_WIDTH, break_long_words=False)[::-1]
        for heading in comparison.headings
    ]
    rows = [["", "", *words, ""] for words in zip_longest(*headings, fillvalue="")][::-1]
    rows += [
        [line.bot, clipped(line.variant, _NAME_WIDTH), *map(_cell, line.entries), ""]
        for line in comparison.lines
    ]
    return table(rows, right=range(2, len(rows[0])), gap=1)


def _cell(entry: Entry) -> str:
    mark = _MARKS[entry.verdict] if entry.verdict and entry.change else " "
    return f"{entry.value} {mark}"
