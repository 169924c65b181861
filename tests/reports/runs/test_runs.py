"""Whoever does the chunks, and however often a run is stopped, the tables are the same."""

import os
import signal
import socket
import subprocess
import sys
import time
from contextlib import nullcontext
from itertools import count, islice

import pandas as pd
import pytest

from mazesolve import MazeError
from mazesolve_reports import balance, stats
from mazesolve_reports.runs import workers

SETTINGS = {"deals": 96, "seed": 4, "players": "2", "bots": "greedy,planner"}
FLAGS = ["--mix=4/28/2", *(f"--{name}={value}" for name, value in SETTINGS.items())]


def run(out, **options):
    return balance("4/28/2", out=out, **SETTINGS, **options)


def tables_of(study):
    tables = (study.summary(), study.figures(), study.thresholds(), study.deals(), study.games())
    return [table.to_csv() for table in tables]


@pytest.fixture(scope="module")
def from_one_worker(tmp_path_factory):
    return tables_of(run(tmp_path_factory.mktemp("one"), jobs=1))


def chunks_in(out):
    return {file: file.stat().st_mtime_ns for file in out.glob("chunks/*.npz")}


def start_until_a_chunk(out, *arguments):
    command = [sys.executable, "-m", "mazesolve_cli", *arguments, "--out", out]
    process = subprocess.Popen(command, stderr=subprocess.PIPE, text=True, start_new_session=True)
    while not chunks_in(out):
        assert process.poll() is None, process.stderr.read()
        time.sleep(0.002)
    return process


def test_two_threads(tmp_path, from_one_worker):
    assert tables_of(run(tmp_path, jobs=2)) == from_one_worker


def test_a_run_that_is_killed_and_resumed(tmp_path, from_one_worker):
    with start_until_a_chunk(tmp_path, "balance", *FLAGS, "--jobs=1") as process:
        process.kill()
    saved, begun = chunks_in(tmp_path), []
    resumed = run(tmp_path, progress=lambda _, done: begun.append(done) or nullcontext(int))
    assert tables_of(resumed) == from_one_worker
    assert saved.items() < chunks_in(tmp_path).items()  # none was done twice, and some were missing
    assert begun == [13 * len(saved)]


def test_two_processes_stop_at_ctrl_c_and_their_run_resumes(tmp_path):
    flags = ("stats", "--deals=1500", "--measure=par,structure", "--jobs=2")
    with start_until_a_chunk(tmp_path, *flags) as process:
        os.killpg(process.pid, signal.SIGINT)  # as a terminal does, to the workers too
        errors = process.stderr.read()  # which ends only once every worker has gone
    assert process.returncode == 130
    assert "The same command goes on" in errors
    assert "Traceback" not in errors
    options = {"deals": 1500, "measures": "par,structure"}
    pd.testing.assert_frame_equal(stats(**options, out=tmp_path), stats(**options))


def test_a_worker_process_that_dies_is_reported():
    pool = workers.Pool(jobs=2, compiled=False)
    with pytest.raises(MazeError, match="worker process died"), pool.open() as opened:
        list(opened.results(os._exit, [1], in_order=True))


def test_only_a_few_tasks_are_taken_ahead():
    tasks = count()
    with workers.Pool(jobs=2, compiled=True).open() as opened:
        results = list(islice(opened.results(str, tasks, in_order=True), 50))
    assert results == [(number, str(number)) for number in range(50)]
    assert next(tasks) <= 50 + 2 * workers.TASKS_A_WORKER


def test_a_dask_cluster_that_loses_a_worker(tmp_path, from_one_worker):
    distributed = pytest.importorskip("distributed")
    with distributed.LocalCluster(
        host="127.0.0.1",
        n_workers=2,
        threads_per_worker=1,
        dashboard_address=None,
        scheduler_kwargs={"dashboard_address": "127.0.0.1:0"},  # its health checks; no dashboard
        local_directory=tmp_path / "dask",
    ) as local:
        rows = stats(deals=6000, scheduler=local.scheduler_address)
        nanny = next(iter(local.workers.values()))
        alive = []

        def kill_at_the_first_chunk(deals):
            alive.append(len(local.scheduler.workers))
            if len(alive) == 1:
                os.kill(nanny.pid, signal.SIGKILL)

        study = run(
            tmp_path / "study",
            scheduler=local.scheduler_address,
            progress=lambda *_, done: nullcontext(kill_at_the_first_chunk),
        )
    assert (alive[0], min(alive)) == (2, 1)
    assert tables_of(study) == from_one_worker
    pd.testing.assert_frame_equal(rows, stats(deals=6000))


def test_a_scheduler_that_is_not_there_is_named(mazesolve, monkeypatch):
    pytest.importorskip("distributed")
    monkeypatch.setattr(workers, "CONNECT_SECONDS", 0.2)
    with socket.socket() as silent:
        silent.bind(("127.0.0.1", 0))
        result = mazesolve("stats", "--scheduler", f"tcp://127.0.0.1:{silent.getsockname()[1]}")
    assert (result.exit_code, "no Dask scheduler at" in result.stderr) == (2, True)


def test_a_scheduler_without_dask_names_the_extra(mazesolve, monkeypatch):
    monkeypatch.setitem(sys.modules, "distributed", None)
    assert "dask[distributed]" in mazesolve("stats", "--scheduler", "unused").stderr
