"""The answer of `tune`, as text."""

from collections.abc import Iterator

import click

from mazesolve_cli import console
from mazesolve_cli.screen.fitting import columns, paragraph, table
from mazesolve_reports.report.tuned import Answer


def describe(answer: Answer) -> str:
    return "\n".join(
        [
            click.style(paragraph(answer.verdict), bold=True),
            *map(paragraph, answer.notes),
            *["", *_finalists(answer), ""],
            paragraph(answer.advice),
            f"  {answer.command}",  # unbroken, so that it can be copied
        ]
    )


def _finalists(answer: Answer) -> Iterator[str]:
    """A table if it fits, and otherwise a line for each figure."""
    rows = [answer.headings, *answer.rows]
    if sum(max(map(columns, column)) + 2 for column in zip(*rows, strict=True)) <= console.WIDTH:
        yield from table([[*row, ""] for row in rows])
        return
    for label, settings, *figures in answer.rows:
        yield paragraph(settings, f"{label:7}")
        for name, figure in zip(answer.headings[2:], figures, strict=True):
            yield paragraph(f"{name}: {figure}", " " * 9)
