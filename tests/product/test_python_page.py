"""docs/python.md against the real names and signatures."""

import inspect
import re

import pytest

import mazesolve
import mazesolve_reports
from mazesolve.analysis.best_move import Answer
from mazesolve.analysis.review import Review
from mazesolve.photo.scanning import Scan
from referee import ROOT

PAGE = (ROOT / "docs" / "python.md").read_text("utf-8")
KINDS = {"a position": mazesolve.Position, "an answer": Answer, "a review": Review, "a scan": Scan}
for_each_package = pytest.mark.parametrize("package", [mazesolve, mazesolve_reports])


def rows_under(heading):
    table = PAGE.partition(f"\n| {heading} |")[2].partition("\n\n")[0]
    return [row.strip("| ").split(" | ") for row in table.splitlines()[2:]]


def code_in(cell):
    return re.findall(r"`([^`]+)`", cell)


def as_the_page_writes(function, skipped=0):
    """Without annotations, and with only the defaults that tell an argument may be left out."""
    parameters = [
        p.replace(annotation=p.empty, default=p.empty if p.kind is p.KEYWORD_ONLY else p.default)
        for p in inspect.signature(function).parameters.values()
    ]
    return f"{function.__name__}{inspect.Signature(parameters[skipped:])}"


@for_each_package
def test_every_public_name_exists_and_is_documented(package):
    assert all(getattr(package, name).__doc__ for name in package.__all__)
    assert [name for name in package.__all__ if not re.search(rf"`{name}\b", PAGE)] == []


@for_each_package
def test_the_functions_have_the_signatures_shown(package):
    shown = [call for calls, _ in rows_under(f"`{package.__name__}.`") for call in code_in(calls)]
    functions = filter(inspect.isfunction, (getattr(package, name) for name in package.__all__))
    assert sorted(shown) == sorted(map(as_the_page_writes, functions))


@pytest.mark.parametrize("row", rows_under("Of"), ids=lambda row: row[1])
def test_the_members_shown_exist(row):
    kind = KINDS[row[0]]
    for shown in code_in(row[1]):
        name, is_call, _ = shown.partition("(")
        if is_call:
            assert shown == as_the_page_writes(getattr(kind, name), skipped=1)
        else:
            assert name in kind.__dataclass_fields__ or isinstance(getattr(kind, name), property)
