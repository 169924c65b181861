import os
import signal

import pytest
from click.testing import CliRunner
from hypothesis import settings

from mazesolve_cli.main import cli

os.environ["MPLBACKEND"] = "Agg"
settings.register_profile("seeded", derandomize=True, deadline=None, database=None, max_examples=30)
settings.load_profile("seeded")


@pytest.fixture(autouse=True, scope="session")
def _ctrl_c_works():
    """A shell's background job ignores Ctrl-C, and would hand that on to the tests' processes."""
    signal.signal(signal.SIGINT, signal.default_int_handler)


@pytest.fixture
def mazesolve():
    """Run a command in this process. A crash raises, and is not taken for an exit status."""

    def run(*arguments, stdin=None):
        return CliRunner().invoke(cli, list(map(str, arguments)), stdin, catch_exceptions=False)

    return run


def pytest_addoption(parser):
    meaning = "How many steps the page's wandering test takes in each kind of game."
    parser.addoption("--wander", type=int, default=0, metavar="STEPS", help=meaning)
