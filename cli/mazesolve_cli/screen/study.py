"""The opening of a balance report, as text."""

import textwrap
from collections.abc import Iterator
from itertools import groupby, zip_longest
from operator import attrgetter

import click

from mazesolve_cli import console
from mazesolve_cli.screen.fitting import clipped, columns, paragraph, table
from mazesolve_reports.report.opening import Comparison, Entry, Opening
from mazesolve_reports.studies.verdicts import Verdict

_NAME_WIDTH = 17
_SPACINGS = ((20, 2), (10, 2), (7, 1))  # the width of a heading and the gap; the first that fits
_MARKS = {Verdict.HIGHER: "+", Verdict.LOWER: "-", Verdict.SAME: "=", Verdict.OPEN: "?"}
_KEY = "Against the baseline: + higher, - lower, = about the same, ? too few deals."


def describe(opening: Opening) -> str:
    return "\n".join(_lines(opening))


def _lines(opening: Opening) -> Iterator[str]:
    has_variants = len(opening.variants) > 1
    for number, finding in enumerate(opening.findings, start=1):
        yield click.style(paragraph(finding.sentence, f"{number}. "), bold=True)
        yield paragraph(finding.note, "   ")
    if not opening.findings:
        yield "Nothing is shown that chance could not explain."
    if not opening.comparisons:
        yield from (paragraph(f"{name}: {what}.") for name, what in opening.variants.items())
    for comparison in opening.comparisons:
        yield from (
            "",
            click.style(comparison.title, bold=True),
            *_table(comparison, has_variants=has_variants),
        )
    if opening.comparisons and has_variants:
        yield _KEY
    yield ""
    yield from map(paragraph, opening.doubts)


def _table(comparison: Comparison, *, has_variants: bool) -> list[str]:
    """With variants, each group of lines stands under its name, to leave room for theirs."""
    body = []
    for group, lines in groupby(comparison.lines, attrgetter("group")):
        if has_variants:
            body.append([group, *[""] * len(comparison.headings), ""])
        for line in lines:
            label = f"  {clipped(line.variant, _NAME_WIDTH)}" if has_variants else group
            body.append([label, *(_cell(entry, has_variants) for entry in line.entries), ""])
    for width, gap in _SPACINGS:
        words = [textwrap.wrap(h, width, break_long_words=False)[::-1] for h in comparison.headings]
        head = [["", *row, ""] for row in zip_longest(*words, fillvalue="")][::-1]
        texts = table([*head, *body], right=range(1, len(body[0])), gap=gap)
        if max(map(columns, texts)) <= console.WIDTH:
            break
    return texts


def _cell(entry: Entry, has_variants: bool) -> str:
    if entry.interval:
        return f"{entry.value} ({entry.interval.replace(' to ', '-').removesuffix('%')})"
    if entry.verdict and entry.change:
        return f"{entry.value} {_MARKS[entry.verdict]}"
    return entry.value + "  " * has_variants
