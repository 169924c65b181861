import shutil

import pytest

from referee import DATA


@pytest.fixture
def game(tmp_path):
    """A game beside a real board: red sees one card, and no loose relic has been placed."""
    return shutil.copy(DATA / "at-the-table.yaml", tmp_path / "game.yaml")


@pytest.fixture
def type_into(mazesolve):
    """Run a command, and type some lines into it."""

    def run(arguments, *lines):
        return mazesolve(*arguments, stdin="".join(f"{line}\n" for line in lines))

    return run
