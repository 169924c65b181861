"""The examples of the README and the manual run, and their links lead somewhere."""

import doctest
import re
import shlex
import shutil
from pathlib import Path

import pytest

import mazesolve as library
from referee import ROOT

PAGES = [ROOT / "README.md", *sorted(ROOT.glob("docs/*.md"))]


def blocks(page, language):
    return re.findall(rf"^```{language}\n(.*?)^```", page.read_text("utf-8"), re.M | re.S)


def pages_with(language):
    pages = [page for page in PAGES if blocks(page, language)]
    return pytest.mark.parametrize("page", pages, ids=lambda page: page.name)


@pytest.fixture
def in_a_copy(tmp_path, monkeypatch):
    for folder in ("examples", "puzzles"):
        shutil.copytree(ROOT / folder, tmp_path / folder)
    monkeypatch.chdir(tmp_path)


def run_pipeline(mazesolve, command):
    """Run `mazesolve … | mazesolve … > file` in this process, which has the kernels loaded."""
    pipeline, _, file = command.partition(" > ")
    result = None
    for stage in pipeline.split(" | "):
        program, *arguments = shlex.split(stage, comments=True)
        assert program == "mazesolve"
        result = mazesolve(*arguments, stdin=result and result.stdout)
    if file:
        Path(file).write_text(result.stdout, "utf-8")
    return result


@pages_with("console")
@pytest.mark.usefixtures("in_a_copy")
def test_commands_print_what_the_page_shows(page, mazesolve):
    for example in re.split(r"^\$ ", "".join(blocks(page, "console")), flags=re.M)[1:]:
        command, _, shown = example.replace("\\\n", "").partition("\n")
        result = run_pipeline(mazesolve, command)
        assert result.exit_code == (2 if "Error:" in shown else 0), result.output
        rest = " ".join(result.output.split())
        for part in filter(None, (" ".join(part.split()) for part in shown.split("..."))):
            assert part in rest, f"{command}\n{result.output}"
            rest = rest.partition(part)[2]


@pages_with("pycon")
@pytest.mark.usefixtures("in_a_copy")
def test_python_examples_give_what_the_page_shows(page):
    text = "\n".join(blocks(page, "pycon"))
    examples = doctest.DocTestParser().get_doctest(text, {}, page.name, None, 0)
    flags = doctest.ELLIPSIS | doctest.NORMALIZE_WHITESPACE
    assert doctest.DocTestRunner(optionflags=flags).run(examples).failed == 0


def test_the_readme_types_out_the_position_that_it_solves():
    typed = library.loads(blocks(PAGES[0], "yaml")[0])
    assert typed == library.load(ROOT / "examples" / "at-the-table.yaml")


@pytest.mark.parametrize("page", PAGES, ids=lambda page: page.name)
def test_links_lead_to_files(page):
    targets = re.findall(r'(?:\]\(|src=")([^)"#:]+)[)"#]', page.read_text("utf-8"))
    assert [target for target in targets if not (page.parent / target).exists()] == []
