"""The summary of `stats`, with its histograms."""

from __future__ import annotations

from collections import Counter
from collections.abc import Iterator
from itertools import accumulate

import click

from mazesolve.words import counted
from mazesolve_cli import console
from mazesolve_cli.screen.fitting import paragraph
from mazesolve_reports.boards.summary import Spread, Summary
from mazesolve_reports.boards.survey import STRUCTURE
from mazesolve_reports.numbers import Unit, with_interval

_TITLES = {"par": "Par", "first_relic": "Turns to the first relic"}
_BAR = 40
_MOST_BARS = 10
_BULK = 0.99  # rarer values share one last bar, so that they do not squeeze the others


def describe(summary: Summary) -> str:
    survey = summary.survey
    boards = counted(summary.deals, "deal" if summary.is_dealt else "position")
    source = f" of {survey.mix} from seed {survey.seed}" if summary.is_dealt else ""
    blocks = [[paragraph(f"{boards}{source}, with 95% intervals in brackets.")]]
    blocks += [list(_search(summary, name)) for name in summary.searches]
    if "structure" in survey.measures:
        blocks += [list(_spread(summary, name, name.replace("_", " "))) for name in STRUCTURE]
    blocks += [list(_bot(summary, bot)) for bot in survey.bots]
    return "\n\n".join("\n".join(block) for block in blocks)


def _search(summary: Summary, name: str) -> Iterator[str]:
    unproven, impossible = summary.unproven(name), summary.impossible(name)
    yield from _spread(summary, name, _TITLES[name], "at least " if unproven else "")
    if unproven:
        yield f"  {unproven:,} unproven, counted at their lower bounds; try more --nodes."
    if impossible:
        yield f"  {impossible:,} proven impossible, which the mean leaves out."
    if not unproven and not impossible:
        yield "  All proven."


def _bot(summary: Summary, bot: str) -> Iterator[str]:
    yield from _spread(summary, f"{bot}_slides", f"Slides of {bot}")
    score = with_interval(summary.spreads[f"{bot}_score"].mean, Unit.POINTS)
    yield f"  Under the slide limit: {with_interval(summary.under_limit(bot), Unit.SHARE)}"
    yield f"  Mean score: {score}"
    if unfinished := summary.unfinished(bot):
        yield f"  {unfinished:,} unfinished, counted at the turn cap."


def _spread(summary: Summary, name: str, title: str, bound: str = "") -> Iterator[str]:
    spread = summary.spreads[name]
    heading = click.style(title.capitalize(), bold=True)
    if not spread.counts:
        yield heading
        return
    yield f"{heading}: mean {bound}{with_interval(spread.mean, Unit.TURNS)}"
    yield from _histogram(spread.counts)
    yield _highest(summary, spread)


def _highest(summary: Summary, spread: Spread) -> str:
    row, survey = spread.highest, summary.survey
    lead = f"  Highest, {row['value']}: "
    if not summary.is_dealt:
        return paragraph(f"{row['file']}, line {row['line']}", lead)
    flags = "".join(f" {flag}" for flag in survey.deal_flags())
    return f"{lead}mazesolve deal --seed {survey.seed} --index {row['index']}{flags}"


def _histogram(counts: Counter[int]) -> Iterator[str]:
    bars, block = _bars(counts), "█" if console.has_box_characters() else "#"
    tallest, margin = max(bars.values()), max(map(len, bars))
    for label, count in bars.items():
        bar = block * round(_BAR * count / tallest)
        figures = f"{count:>{len(f'{tallest:,}')},} {count / counts.total():6.1%}"
        yield f"  {label:>{margin}} {figures} {bar}".rstrip()


def _bars(counts: Counter[int]) -> dict[str, int]:
    values = sorted(counts)
    least, most = values[0], values[-1]
    if most - least >= _MOST_BARS:
        so_far = zip(values, accumulate(counts[value] for value in values), strict=True)
        most = next(value for value, count in so_far if count >= _BULK * counts.total())
    width = (most - least) // _MOST_BARS + 1
    bars = {}
    for low in range(least, most + 1, width):
        high = low + width - 1
        label = f"{low}-{high}" if width > 1 else str(low)
        bars[label] = sum(counts[value] for value in values if low <= value <= high)
    if rest := counts.total() - sum(bars.values()):
        bars[f"{high + 1}+"] = rest
    return bars
