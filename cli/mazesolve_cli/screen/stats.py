"""The summary of `stats`, with its histograms."""

from __future__ import annotations

from collections import Counter
from collections.abc import Iterator
from itertools import accumulate

import click

from mazesolve.words import counted
from mazesolve_cli import console
from mazesolve_cli.screen.fitting import paragraph
from mazesolve_reports.numbers import Unit, with_interval
from mazesolve_reports.statistics.measures import STRUCTURE
from mazesolve_reports.statistics.totals import Spread, Totals

_TITLES = {"par": "Par", "first_relic": "Turns to the first relic"}
_BAR = 40
_MOST_BARS = 10
_BULK = 0.99  # rarer values share one last bar, so that they do not squeeze the others


def describe(totals: Totals) -> str:
    settings = totals.settings
    boards = counted(totals.deals, "deal" if totals.is_dealt else "position")
    source = f" of {settings.mix} from seed {settings.seed}" if totals.is_dealt else ""
    blocks = [[paragraph(f"{boards}{source}, with 95% intervals in brackets.")]]
    blocks += [list(_search(totals, name)) for name in totals.searches]
    if "structure" in settings.measures:
        blocks += [list(_spread(totals, name, name.replace("_", " "))) for name in STRUCTURE]
    blocks += [list(_bot(totals, bot)) for bot in settings.bots]
    return "\n\n".join("\n".join(block) for block in blocks)


def _search(totals: Totals, name: str) -> Iterator[str]:
    unproven, impossible = totals.unproven(name), totals.impossible(name)
    yield from _spread(totals, name, _TITLES[name], "at least " if unproven else "")
    if unproven:
        yield f"  {unproven:,} unproven, counted at their lower bounds; try more --nodes."
    if impossible:
        yield f"  {impossible:,} proven impossible, which the mean leaves out."
    if not unproven and not impossible:
        yield "  All proven."


def _bot(totals: Totals, bot: str) -> Iterator[str]:
    yield from _spread(totals, f"{bot}_slides", f"Slides of {bot}")
    score = with_interval(totals.spreads[f"{bot}_score"].mean, Unit.POINTS)
    yield f"  Under the slide limit: {with_interval(totals.under_limit(bot), Unit.SHARE)}"
    yield f"  Mean score: {score}"
    if unfinished := totals.unfinished(bot):
        yield f"  {unfinished:,} unfinished, counted at the turn cap."


def _spread(totals: Totals, name: str, title: str, bound: str = "") -> Iterator[str]:
    spread = totals.spreads[name]
    heading = click.style(title.capitalize(), bold=True)
    if not spread.counts:
        yield heading
        return
    yield f"{heading}: mean {bound}{with_interval(spread.mean, Unit.TURNS)}"
    yield from _histogram(spread.counts)
    yield _highest(totals, spread)


def _highest(totals: Totals, spread: Spread) -> str:
    row, settings = spread.highest, totals.settings
    lead = f"  Highest, {row['value']}: "
    if not totals.is_dealt:
        return paragraph(f"{row['file']}, line {row['line']}", lead)
    flags = "".join(f" {flag}" for flag in settings.deal_flags())
    return f"{lead}mazesolve deal --seed {settings.seed} --index {row['index']}{flags}"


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
