"""Game records that a release saved open, and end as they did then."""

import json

import pytest

from referee import ROOT

KEPT = ROOT / "tests/data/release-1.0.0"  # written by that release: never make these again


@pytest.mark.parametrize("name", ["game", "solo", "match"])
def test_records_of_the_first_release_end_as_they_did(mazesolve, name):
    printed = mazesolve("show", KEPT / f"{name}.yaml", "--json").stdout.splitlines()
    then = (KEPT / f"{name}.shown.jsonl").read_text(encoding="utf-8").splitlines()

    for old, new in zip(map(json.loads, then), map(json.loads, printed), strict=True):
        players = zip(old.pop("players"), new["players"], strict=True)
        for before, now in [(old, new), *players]:
            assert {key: now[key] for key in before} == before
