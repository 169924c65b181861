import os

import pytest
from click.testing import CliRunner
from hypothesis import settings

from mazesolve_cli.main import cli

os.environ["MPLBACKEND"] = "Agg"
settings.register_profile("seeded", derandomize=True, deadline=None, database=None, max_examples=30)
settings.load_profile("seeded")


@pytest.fixture
def mazesolve():
    """Run a command in this process. A crash raises, and is not taken for an exit status."""

    def run(*arguments, stdin=None):
        return CliRunner().invoke(cli, list(map(str, arguments)), stdin, catch_exceptions=False)

    return run
