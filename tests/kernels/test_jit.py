"""Compiling with and without Numba's insides, and a cache that has been damaged."""

import os
import re
import subprocess
import sys

import pytest

from mazesolve import deal, par
from mazesolve.engines.reach import ways_by_arrow
from mazesolve.kernels import jit
from referee import ROOT

PROGRAM = """
import logging, numba.core.codegen, numba.core.compiler
{fault}
logging.getLogger("mazesolve.compiling").addHandler(logging.StreamHandler())
logging.getLogger("mazesolve.compiling").setLevel(logging.INFO)
from mazesolve import deal, par
from mazesolve.engines.reach import ways_by_arrow
from mazesolve.kernels import jit
print(jit.insides_work(), {question})
"""
MISSING = "del numba.core.codegen.JITCodeLibrary"
CHANGED = "numba.core.codegen.JITCodeLibrary = type('Library', (), {})"
WAYS = "ways_by_arrow(deal(seed=3))"  # the smallest kernel that has helpers and vectors


def start(cache, fault, question):
    """What a new process prints, and whether it had to compile."""
    done = subprocess.run(
        [sys.executable, "-c", PROGRAM.format(fault=fault, question=question)],
        env=os.environ | {"MAZESOLVE_CACHE": str(cache)},
        capture_output=True,
        text=True,
    )
    assert done.returncode == 0, done.stderr
    return done.stdout.strip(), "compiling" in done.stderr


def test_the_installed_numba_takes_the_fast_path():
    """A new release that fails here still gives right answers, but is slower to start."""
    assert jit.insides_work()


def test_without_the_insides_a_search_is_the_same_node_for_node(tmp_path):
    printed, _ = start(tmp_path, MISSING, "par(deal(seed=3, mix='4/29/1')).runs[0].plan")
    assert printed == f"False {par(deal(seed=3, mix='4/29/1')).runs[0].plan}"


@pytest.mark.parametrize("fault", ["", CHANGED], ids=["fast", "public"])
def test_a_damaged_cache_is_rebuilt(fault, tmp_path):
    right = f"{not fault} {ways_by_arrow(deal(seed=3))}"
    assert start(tmp_path, fault, WAYS) == (right, True)
    code = max((f for f in tmp_path.rglob("*") if f.is_file()), key=lambda f: f.stat().st_size)
    content = bytearray(code.read_bytes())
    machine_code = content.index(b"\x7fELF") + 64 if b"\x7fELF" in content else 500
    content[machine_code : machine_code + 200] = b"\xcc" * 200  # the pickle around it stays whole
    code.write_bytes(content)
    assert start(tmp_path, fault, WAYS) == (right, True)
    assert start(tmp_path, fault, WAYS) == (right, False)


def test_only_a_whole_file_under_its_own_name_is_read(tmp_path):
    file = tmp_path / "kernel"
    jit._write_sealed(file, b"code")
    whole = file.read_bytes()
    assert jit._read_sealed(file) == b"code"
    assert jit._read_sealed(file.rename(tmp_path / "other")) is None
    for damaged in (b"", whole[:-1], whole + b"\0", bytes(len(whole)), b"\1" + whole[1:]):
        file.write_bytes(damaged)
        assert jit._read_sealed(file) is None


def test_one_file_touches_the_insides():
    pattern = re.compile(r"numba\.core|numba import core")
    sources = (ROOT / "solver").rglob("*.py")
    assert [file.name for file in sources if pattern.search(file.read_text("utf-8"))] == ["jit.py"]
